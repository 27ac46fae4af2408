"""Says where a query's words occur in an instruction's prose, from the marks that FTS5 puts around its matches."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

COLUMNS = ("mnemonic", "title", "aliases", "jobs", "description")
MARK = "\x01"
_SHORTEST_STEM = 3
_MARKED = re.compile(f"{MARK}(.*?){MARK}", re.DOTALL)

# Each word of the query, followed by the synonyms that may stand for it.
Terms = tuple[tuple[str, ...], ...]


class Reason(NamedTuple):
    text: str
    missing: int  # how many of the query's words it does not account for


class _Passage(NamedTuple):
    says: str
    found: Mapping[str, str]  # for each word of the query that it holds, that word or its synonym


def reason(terms: Terms, marked: Sequence[str]) -> Reason:
    """The passage with most of the words. The title may help another, but words strewn further do not add up."""
    best = max(_passages(terms, marked), key=lambda passage: len(passage.found))
    stand_ins = [f"“{other}” for “{word}”" for word, other in best.found.items() if other != word]
    missing = [f"“{word}”" for word, *_ in terms if word not in best.found]
    remarks = (stand_ins and f"with {', '.join(stand_ins)}", missing and f"but without {', '.join(missing)}")
    said = ", ".join(remark for remark in remarks if remark)
    text = f"{best.says} ({said})" if said else best.says
    return Reason(text.replace(MARK, "").replace("`", ""), len(missing))


def _passages(terms: Terms, marked: Sequence[str]) -> Iterator[_Passage]:
    """The plainest first, since it wins a tie."""

    def passage(says: str, text: str) -> _Passage:
        pairs = [pair for mark in _MARKED.findall(text) for pair in _matched(terms, mark.lower())]
        return _Passage(says, dict(sorted(pairs, key=lambda pair: pair[0] == pair[1])))

    mnemonic, title, aliases, jobs, description = marked
    lines = [(f"also known as {alias}", alias) for alias in aliases.splitlines() if MARK in alias]
    for job in (line.split("; ") for line in jobs.splitlines()):
        lines += [(f"does the job “{job[0]}”", name) for name in job if MARK in name]
    lines += [(sentence, sentence) for sentence in description.splitlines() if MARK in sentence]
    yield passage("the title matches", title)
    yield passage("the name matches", mnemonic)
    yield from (passage(says, text) for says, text in lines)
    yield passage("the name and the title match together", f"{mnemonic} {title}")
    in_title = passage("", title).found
    for says, text in lines if in_title else ():
        yield passage(f"the title has {', '.join(f'“{w}”' for w in in_title.values())}; {says}", f"{title} {text}")


@lru_cache(maxsize=1024)
def _matched(terms: Terms, mark: str) -> list[tuple[str, str]]:
    """The query's words that a marked word matched, each with the form that did."""
    pairs = [(forms[0], form) for forms in terms for form in forms]
    if same := [pair for pair in pairs if pair[1] == mark]:
        return same
    # Otherwise they have a stem in common. A short one is chance: the stemmer takes `LDS` for the plural of `ld`.
    shared = {pair: len(commonprefix([mark, pair[1]])) for pair in pairs}  # noqa: RUF071 (these are no paths)
    longest = max(_SHORTEST_STEM, *shared.values())
    return [pair for pair, length in shared.items() if length == longest]
