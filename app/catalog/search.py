"""Find instructions by name, other names, plain words, modifiers, fields, format or opcode, with typos forgiven."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from sqlalchemy import Connection

from ..isa.renames import other_names
from ..isa.target import find_target, oldest_first
from .search_lexicon import Kind, joined, lexicon_of, words
from .search_matching import Matcher, Way
from .search_query import Query, parse

_MAX_CHARACTERS = 300  # the rest of a longer query is ignored
_MOST_ELSEWHERE = 5
# What precedes the mnemonic in a pasted line: an address, control codes, a guard.
_LINE_PREFIX = re.compile(r"^(?:\s*(?:/\*\w*\*/|\[[^\]]*\]|@\S+))*")


@dataclass(frozen=True)
class OtherName:
    mnemonic: str
    archs: tuple[str, ...]
    url: str


@dataclass(frozen=True)
class Hit:
    arch: str
    mnemonic: str
    title: str
    category: str
    url: str
    why: str
    also: tuple[str, ...]  # the other targets where it matches
    renamed: tuple[OtherName, ...] = ()  # what other targets call it


@dataclass(frozen=True)
class Page:
    """A format or a target that the query names."""

    name: str
    about: str
    url: str


@dataclass(frozen=True)
class Answer:
    results: Sequence[Hit] = ()
    notice: str = ""  # such as that the target has no instruction for the job
    elsewhere: Sequence[Hit] = ()  # what other targets have instead
    pages: Sequence[Page] = ()
    is_on_all_targets: bool = True


def search(connection: Connection, text: str, arch: str | None = None, limit: int = 30, root: str = "") -> Answer:
    """The best instructions for any text at all, on one target (by its id) or on all. URLs start with `root`."""
    text = text[:_MAX_CHARACTERS].encode(errors="replace").decode()
    text = " ".join((_LINE_PREFIX.sub("", text).strip() or text).split())
    if not words(text):
        return Answer()
    return _Search(connection, text, arch, limit, root).answer()


class _Search:
    def __init__(self, connection: Connection, text: str, arch: str | None, limit: int, root: str) -> None:
        self._connection, self._limit, self._root = connection, limit, root
        self._lexicon = lexicon = lexicon_of(connection)
        query = parse(text, lexicon)
        # A name stays whole even if a part of it is a format's: "exp 2", "Hopper matmul".
        if query.text and query.text != text and any(Matcher(connection, Query(text, query.archs), 1).exact()):
            query = Query(text, query.archs)
        self._notices = []
        if query.unknown_target:
            known = lexicon.names(lexicon.everywhere)
            self._notices.append(f"{query.unknown_target} is not one of the targets: {known}.")
        if arch:
            chosen = lexicon.target_names[joined(arch)]
            if not query.archs & chosen:
                self._notices.append(f"The search is kept to {lexicon.targets[arch]}, not the target in the query.")
            query = replace(query, archs=chosen)
        self._query = query

    def answer(self) -> Answer:
        results, elsewhere, notice = self._find()
        notices = " ".join(filter(None, [*self._notices, notice]))
        return Answer(results, notices, elsewhere, self._pages(), self._query.archs == self._lexicon.everywhere)

    def _find(self) -> tuple[list[Hit], list[Hit], str]:
        query, lexicon = self._query, self._lexicon
        here, targets = Matcher(self._connection, query, self._limit), lexicon.names(query.archs)
        jobs = lexicon.job_names.get(joined(query.text), [])
        if jobs and all(query.archs & ~lexicon.missing[job] == 0 for job in jobs) and not any(here.parts()):
            verb = "have" if query.archs.bit_count() > 1 else "has"
            lack = f"{targets} {verb} no instruction for the job “{jobs[0]}”."
            return self._hits(here, Matcher.exact), self._elsewhere(), lack
        if query.unknown_target and not (query.text or query.formats):
            return [], [], ""
        if results := self._hits(here, Matcher.sure, Matcher.reworded):
            return results, [], ""
        # What matches well on another target is no typo, and its words alone would find unrelated instructions here.
        if elsewhere := self._elsewhere():
            return [], elsewhere, f"Nothing matches on {targets}."
        if query.opcode is not None:
            return [], [], f"No {' or '.join(query.formats)} instruction has that opcode." if query.formats else ""
        if not query.text or (results := self._hits(here, Matcher.corrected)):
            return results, [], ""
        results = self._hits(here, Matcher.loose)
        return results, [], "Nothing matches the whole query. These match a part of it." if results else ""

    def _elsewhere(self) -> list[Hit]:
        others = replace(self._query, archs=self._lexicon.everywhere & ~self._query.archs)
        matcher = Matcher(self._connection, others, _MOST_ELSEWHERE)
        return self._hits(matcher, Matcher.exact, Matcher.sure) if others.archs else []

    def _hits(self, matcher: Matcher, *ways: Way) -> list[Hit]:
        """The results of the first way of matching that has any."""
        hits: dict[int, Hit] = {}
        covered: set[str] = set()  # a renamed instruction is one result, unless the query is one of its names
        for way in ways:
            for row, why in way(matcher):
                if row.id not in hits and row.mnemonic not in covered:
                    names = other_names(row.family, row.mnemonic)
                    covered.update(() if matcher.query.text.lower() in (row.mnemonic, *names) else names)
                    archs = matcher.archs_of(row)
                    first = self._lexicon.ids(archs & matcher.query.archs)[0]
                    also = tuple(other for other in self._lexicon.ids(archs) if other != first)
                    url, renamed = self._url(first, row.mnemonic), tuple(self._other_names(names))
                    hits[row.id] = Hit(first, row.mnemonic, row.title, row.category, url, why, also, renamed)
                    if len(hits) >= matcher.limit:
                        break
            if hits:
                break
        return list(hits.values())

    def _url(self, arch: str, mnemonic: str) -> str:
        return f"{self._root}/isa/{arch}/{quote(mnemonic)}"

    def _other_names(self, names: Sequence[str]) -> Iterator[OtherName]:
        statement = "SELECT archs FROM search_names WHERE joined = ? AND kind = ? AND shown = ?"
        for name in names:
            if found := self._connection.exec_driver_sql(statement, (joined(name), int(Kind.MNEMONIC), name)).scalar():
                archs = self._lexicon.ids(found)
                yield OtherName(name, tuple(archs), self._url(archs[0], name))

    def _pages(self) -> list[Page]:
        query, lexicon = self._query, self._lexicon
        if not (query.text or query.formats) and query.archs != lexicon.everywhere:
            return [
                Page(target.name, f"{target.product}: its instructions and opcodes.", f"{self._root}/isa/{target.id}")
                for target in oldest_first(map(find_target, lexicon.ids(query.archs)))
            ]
        return [
            Page(name, lexicon.formats[name], f"{self._root}/formats/{arch}/{name}")
            for name in query.formats or query.possible_formats
            for arch in lexicon.ids(lexicon.format_archs[name] & query.archs)[:1]
        ]
