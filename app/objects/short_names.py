"""C++ names as a list of functions shows them: short, told apart, and found again by what is shown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from typing import NamedTuple

_NAMESPACE = re.compile(r"(?:\b\w++|\(anonymous namespace\))::")
_WORD = re.compile(r"\w+")
_LAST_WORD = re.compile(r"\w{0,40}\W{0,2}\w{0,40}\Z")
_ELLIPSIS = "…"
_LONGEST_READ = 1 << 15
_LONGEST_OWN = 120
_LONGEST_ARGUMENTS = 160
_EXCERPT = 40
_MOST_EXCERPTS = 12
_MOST_TERMS = 32


class ShortName(NamedTuple):
    own: str
    arguments: str
    differences: tuple[str, ...] = ()
    """Excerpts from the rest of the name, where that alone tells it from another."""


def without_namespaces(name: str) -> str:
    return _NAMESPACE.sub("", name[:_LONGEST_READ]).removeprefix("void ")


def short_name(name: str) -> ShortName:
    brief = without_namespaces(name)
    own = brief.partition("<")[0].partition("(")[0]
    return ShortName(_cut(own, _LONGEST_OWN), _cut(brief[len(own) :], _LONGEST_ARGUMENTS))


def distinct_short_names(names: Iterable[tuple[str, str]]) -> dict[str, ShortName]:
    """From each function's symbol and demangled name, a short name for the symbol that no other here has."""
    alike: dict[ShortName, dict[str, str]] = defaultdict(dict)
    for symbol, name in names:
        alike[short_name(name)][symbol] = "\n".join([without_namespaces(name), name, symbol])
    return {
        symbol: short._replace(differences=differences)
        for short, spellings in alike.items()
        for symbol, differences in _differences(spellings)
    }


def _differences(spellings: dict[str, str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Splits the symbols by the first place where their spellings differ, and again until each stands alone."""
    groups: list[tuple[list[str], tuple[str, ...]]] = [(list(spellings), ())]
    while groups:
        symbols, excerpts = groups.pop()
        if len(symbols) == 1 or len(excerpts) == _MOST_EXCERPTS:
            yield from ((symbol, excerpts) for symbol in symbols)
            continue
        common = commonprefix([spellings[symbol] for symbol in symbols])  # noqa: RUF071 (they are no paths)
        context = next(_LAST_WORD.finditer(common[-2 * _EXCERPT :].rpartition("\n")[2]))[0]
        parts: dict[str, list[str]] = defaultdict(list)
        for symbol in symbols:
            parts[spellings[symbol][len(common) : len(common) + _EXCERPT].partition("\n")[0]].append(symbol)
        groups += [(part, (*excerpts, context + rest)) for rest, part in parts.items()]


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + _ELLIPSIS


class NameFilter:
    """Each term of a text must occur in a function's symbol, or in its name with or without namespaces.

    Space parts terms, except after a comma: `<1, 2, 3>` must not find `<1, 3, 2>`. A text of very many terms is a
    whole name that was pasted, and is looked for in one piece.
    """

    def __init__(self, text: str) -> None:
        pieces = _comparable(" ".join(text.split())).split(_ELLIPSIS)
        terms = {term for piece in pieces for term in piece.split()}
        self._terms = terms if len(terms) <= _MOST_TERMS else {piece.strip() for piece in pieces[:_MOST_TERMS]}
        self._longest_words = sorted(set(_WORD.findall(" ".join(self._terms))), key=len)[-4:]

    def finds(self, symbol: str, name: str) -> bool:
        if not self._terms:
            return True
        full = _comparable(f"{symbol}\n{name}")
        if not all(word in full for word in self._longest_words):  # far cheaper than taking the namespaces out
            return False
        missing = [term for term in self._terms if term not in full]
        brief = _comparable(without_namespaces(name)) if missing else ""
        return all(term in brief for term in missing)


def _comparable(text: str) -> str:
    return text.lower().replace(", ", ",")
