"""Find instructions by name, other names, plain words, modifiers, fields or opcode, with typos forgiven.

Each way of matching is a generator of rows, best first. `_Query.matches` tries them from the surest to the
loosest, and the search stops as soon as it has enough.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, Row

from .search_index import Entry, Kind, build_index, words

__all__ = ["Entry", "Hit", "build_index", "search"]

# The rest of a longer query is ignored.
_MAX_CHARACTERS = 300
_MAX_WORDS = 12
_MAX_GUESSES = 4  # at what a misspelt query meant
_FILLER = frozenset(
    words("a an the of to from in into on for by with how do does i what is which instruction instructions op")
)
# What precedes the mnemonic in a pasted line: an address, control codes, a guard.
_LINE_PREFIX = re.compile(r"^(?:\s*(?:/\*\w*\*/|\[[^\]]*\]|@\S+))*")
_OPCODE = re.compile(r"(?:op(?:code)?\W*)?(0x[0-9a-f]{1,8}|[0-9]{1,8})")
_WHY = {
    Kind.MNEMONIC: "exact name",
    Kind.SPELLING: "also spelt {}",
    Kind.ALIAS: "also known as {}",
    Kind.TITLE: "exact title",
    Kind.OPCODE: "opcode {}",
    Kind.COUNTERPART: "does the job of {}",
    Kind.TERM: "takes {}",
    Kind.FIELD: "has the field {}",
}
_COLUMNS = "e.id, e.family, e.mnemonic, e.title, e.category, e.uses"
# The commonest in open code come first, and then:
_AS_WRITTEN = "e.uses DESC, e.id"
_SHORTEST = "e.uses DESC, length(e.mnemonic), e.id"

_Row = Row[*tuple[Any, ...]]
_Match = tuple[_Row, str]  # an instruction, and why


@dataclass(frozen=True)
class Hit:
    arch: str
    mnemonic: str
    title: str
    category: str
    url: str
    why: str
    also: tuple[str, ...]  # the other targets where it matches


def _mixed(rows: Iterable[_Row]) -> list[_Row]:
    """Equally good rows with the families taking turns, so that none crowds out the others."""
    turns: Counter[str] = Counter()

    def turn(row: _Row) -> int:
        turns[row.family] += 1
        return turns[row.family]

    return sorted(rows, key=turn)


def _unless_empty(matches: Iterator[_Match]) -> Iterator[_Match] | None:
    first = next(matches, None)
    return chain([first], matches) if first else None


class _Query:
    def __init__(self, connection: Connection, text: str, arch: str | None, limit: int) -> None:
        self.connection = connection
        self.text = text
        self.words = words(text)[:_MAX_WORDS]
        self.arch = arch
        self.limit = limit
        self._kinds: dict[str, set[int]] = {}  # what each name is known as, to spare queries that find nothing

    def _rows(self, sql: str, **values: object) -> list[_Row]:
        """`HERE(column)` in the statement keeps the rows of the chosen target."""
        sql = re.sub(r"HERE\(([\w.]+)\)", r"instr(' ' || \1 || ' ', :arch)", sql)
        values |= {"arch": f" {self.arch} " if self.arch else " ", "limit": self.limit}
        return list(self.connection.exec_driver_sql(sql, values))

    def _names(self, condition: str, order: str, **values: object) -> list[_Row]:
        """The best rows of each family whose name meets a condition."""
        return _mixed(
            self._rows(
                f"SELECT * FROM (SELECT {_COLUMNS}, n.archs, n.shown,"
                f" row_number() OVER (PARTITION BY e.family ORDER BY {order}) AS place"
                " FROM search_names n JOIN search_entries e ON e.id = n.entry"
                f" WHERE {condition} AND HERE(n.archs)) WHERE place <= :limit ORDER BY place, id",
                **values,
            )
        )

    def named(self, name: list[str], *kinds: Kind) -> Iterator[_Match]:
        key = " ".join(name)
        if key not in self._kinds:
            rows = self._rows("SELECT DISTINCT kind FROM search_names WHERE name = :name", name=key)
            self._kinds[key] = {row.kind for row in rows}
        for kind in filter(self._kinds[key].__contains__, kinds):
            for row in self._names("n.name = :name AND n.kind = :kind", _AS_WRITTEN, name=key, kind=int(kind)):
                yield row, _WHY[kind].format(row.shown)

    def leading_name(self) -> Iterator[_Match]:
        """The longest known name that the first word starts with: `IMAD.WIDE`, `ld.global.nc.f32`."""
        first = words("".join(self.text.split()[:1]))[:_MAX_WORDS]
        for length in range(len(first), 0, -1):
            if found := list(self.named(first[:length], Kind.MNEMONIC, Kind.SPELLING, Kind.ALIAS)):
                yield from ((row, f"the query starts with {row.shown}") for row, _ in found)
                return

    def partial_names(self, anywhere: bool) -> Iterator[_Match]:
        condition = "instr(n.name, :part)" if anywhere else "n.name >= :part AND n.name < :part || '~'"
        part = " ".join(self.words) + " " * self.text.endswith("_")
        for row in self._names(f"n.kind = {Kind.MNEMONIC} AND {condition}", _SHORTEST, part=part):
            yield row, f"name {'contains' if anywhere else 'starts with'} {self.text}"

    def _expression(self, operator: str) -> str:
        """Only quoted runs of letters and digits reach FTS5. The last word may be half typed."""
        terms = [word for word in self.words if word not in _FILLER] or self.words
        phrases = [f'"{word}"' for word in terms]
        if len(terms[-1]) > 2:
            phrases[-1] = f"({phrases[-1]} OR {phrases[-1]}*)"
        return f" {operator} ".join(phrases)

    def prose(self, operator: str, columns: str = "") -> Iterator[_Match]:
        match = f"{columns}({self._expression(operator)})"
        rows = self._rows(
            f"SELECT {_COLUMNS}, e.archs, bm25(search_prose, 4, 10, 6, 1) AS score"
            " FROM search_prose JOIN search_entries e ON e.id = search_prose.rowid"
            " WHERE search_prose MATCH :match AND HERE(e.archs) ORDER BY score LIMIT 150",
            match=match,
        )
        asked = {word[:5] for word in self.words}
        ordered = re.compile(".*".join(rf"\b{word[:5]}" for word in self.words), re.IGNORECASE)

        def merit(row: _Row) -> float:
            # A title that says little beyond the query is the plain form of the operation.
            title = [word[:5] for word in words(row.title) if word not in _FILLER]
            covered = sum(word in asked for word in title) / (len(title) or 1)
            # Order tells "int to float" from "float to int".
            in_order = 1.5 if ordered.search(row.title) else 1
            return float(-row.score * in_order * (1 + covered) * (1 + math.log1p(row.uses) / 60))

        # Each result from a family makes its next one count for less.
        seen: Counter[str] = Counter()
        ranked = []
        for score, row in sorted(((merit(row), row) for row in rows), key=lambda pair: -pair[0]):
            ranked.append((score * 0.85 ** seen[row.family], row))
            seen[row.family] += 1
        for _, row in sorted(ranked, key=lambda pair: -pair[0]):
            yield row, self._passage(row)

    def _passage(self, row: _Row) -> str:
        """Where the query's words occur in an instruction's prose."""
        stems = {word[: max(4, len(word) - 3)] for word in self.words if word not in _FILLER}
        if all(stem in row.title.lower() for stem in stems):
            return "the title matches"
        aliases, description = self._rows("SELECT aliases, description FROM search_prose WHERE rowid = :id", id=row.id)[
            0
        ]
        passages = [
            ("the title matches", row.title),
            ("the name matches", row.mnemonic),
            *((f"also known as {alias}", alias) for alias in aliases.split("; ")),
            *((sentence.replace("`", ""), sentence) for sentence in re.split(r"(?<=\.)\s+", description)),
        ]
        return str(max(passages, key=lambda passage: sum(stem in passage[1].lower() for stem in stems))[0])

    def explained_terms(self) -> Iterator[_Match]:
        """Instructions that take a modifier whose explanation has the words: "flush to zero"."""
        sql = "SELECT * FROM search_glossary WHERE search_glossary MATCH :match ORDER BY rank LIMIT 3"
        for line, shown, family in self._rows(sql, match=self._expression("AND")):
            for row, why in self.named(words(shown), Kind.TERM):
                if row.family == family:
                    yield row, f"{why}: {line.replace('`', '')}"

    def _similar(self, word: str) -> list[str]:
        """Known words and names a slip or two away, nearest and commonest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 6 else 2 if len(word) < 10 else 3
        sql = "SELECT words FROM search_words WHERE abs(length - :length) <= :slips ORDER BY abs(length - :length)"
        known = [found for row in self._rows(sql, length=len(word), slips=slips) for found in row.words.split(",")]
        return [found for found, _, _ in process.extract(word, known, scorer=OSA.distance, score_cutoff=slips)]

    def _is_known(self, word: str) -> bool:
        sql = "SELECT 1 FROM search_prose WHERE search_prose MATCH :match LIMIT 1"
        return len(word) < 4 or word in _FILLER or bool(self._rows(sql, match=f'"{word}"'))

    def corrections(self) -> Iterator[_Match]:
        if len(self.text.split()) == 1:
            name = " ".join(words(self.text.strip(".").split(".")[0])[:_MAX_WORDS])
            guesses = self._similar(name) if len(name) > 2 else []
            # Guesses that are names come before those that are only words.
            for guess in guesses:
                for row, _ in self.named(guess.split(), Kind.MNEMONIC, Kind.ALIAS):
                    yield row, f"spelt nearly as {row.shown}"
        # Each correction reads the vocabulary, so only the first few are made.
        unknown = [word for word in self.words if not self._is_known(word)][:2]
        similar = {word: found for word in unknown if (found := self._similar(word))}
        for choice in islice(product(*similar.values()), _MAX_GUESSES if similar else 0):
            fixes = dict(zip(similar, choice, strict=True))
            text = " ".join(fixes.get(word, word) for word in self.words)
            if matches := _unless_empty(_Query(self.connection, text, self.arch, self.limit).sure_matches()):
                yield from ((row, f"matches “{text}”") for row, _ in matches)
                return

    def sure_matches(self) -> Iterator[_Match]:
        is_code = len(self.text.split()) == 1 or bool(re.search(r"[,;(\[]|\b0x", self.text))
        if self.text.startswith("."):
            yield from self.named(self.words, Kind.TERM)
        yield from self.named(self.words, Kind.MNEMONIC, Kind.SPELLING)
        if "_" in self.text.lstrip("_"):
            yield from self.partial_names(anywhere=False)
        yield from self.named(self.words, Kind.TITLE, Kind.ALIAS)
        if number := _OPCODE.fullmatch(self.text.lower()):
            yield from self.named([hex(int(number[1], 16 if "x" in number[1] else 10))], Kind.OPCODE)
        yield from self.partial_names(anywhere=False)
        if len(self.words) > 1:
            yield from self.named(self.words, Kind.TERM, Kind.FIELD)
            if is_code:
                yield from self.leading_name()
        yield from self.named(self.words, Kind.COUNTERPART)
        yield from self.prose("AND", "{mnemonic title aliases}: ")
        yield from self.named(self.words, Kind.TERM, Kind.FIELD)
        yield from self.partial_names(anywhere=True)
        yield from self.explained_terms()
        yield from self.prose("AND")
        if not is_code:
            yield from self.leading_name()

    def matches(self) -> Iterator[_Match]:
        return _unless_empty(self.sure_matches()) or _unless_empty(self.corrections()) or self.prose("OR")


def search(connection: Connection, query: str, arch: str | None = None, limit: int = 30) -> list[Hit]:
    """The best instructions for any text at all, on one target (by its id) or on all."""
    text = query[:_MAX_CHARACTERS].encode(errors="replace").decode().strip()
    text = _LINE_PREFIX.sub("", text).strip() or text
    hits: dict[int, Hit] = {}
    if not words(text):
        return []
    for row, why in _Query(connection, text, arch, limit).matches():
        if row.id not in hits:
            first = arch or row.archs.split()[0]
            also = tuple(other for other in row.archs.split() if other != first)
            url = f"/isa/{first}/{quote(row.mnemonic)}"
            hits[row.id] = Hit(first, row.mnemonic, row.title, row.category, url, why, also)
            if len(hits) >= limit:
                break
    return list(hits.values())
