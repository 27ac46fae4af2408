"""The ways in which a query can match an instruction.

Each is a generator of rows with their reasons, best first, so that search stops as soon as it has enough.
"""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from typing import Any

from sqlalchemy import Connection, Row

from .search_lexicon import FILLER, Kind, joined, lexicon_of, words
from .search_query import Query
from .search_reasons import COLUMNS, MARK, Terms, reason

_MAX_WORDS = 12  # the rest of a longer query is ignored
_MAX_GUESSES = 4  # at what a misspelt query meant
_LEAST_SHARE = 0.6  # of the query's words, in a loose match
_SPARE_ROWS = 10
_WHY = {
    Kind.MNEMONIC: "written {}",
    Kind.SPELLING: "also spelt {}",
    Kind.ALIAS: "also known as {}",
    Kind.TITLE: "exact title",
    Kind.OPCODE: "opcode {}",
    Kind.COUNTERPART: "does the job of {}",
    Kind.TERM: "takes {}",
    Kind.FIELD: "has the field {}",
    Kind.JOB: "does the job “{}”",
}
_NAMES = (Kind.MNEMONIC, Kind.SPELLING, Kind.TITLE, Kind.ALIAS, Kind.JOB)
_SELECTED = "e.id, e.family, e.mnemonic, e.title, e.category, e.uses, e.has_job"
_IN_FORMATS = "x.format IN (SELECT value FROM json_each(:formats)) AND x.archs & :archs"
_BUT_DESCRIPTION = "{mnemonic title aliases jobs}: "
# The commonest in open code come first, and then:
_AS_WRITTEN = "e.uses DESC, e.id"
_SHORTEST = "e.uses DESC, length(e.mnemonic), e.id"
# One word, operands, or a first word with modifiers: an instruction or a call rather than a description.
_CODE = re.compile(r"^\S+$|^\S*\w[._]\w|[,;(\[]|\b0x")
_C_SUFFIX = re.compile(r"(?<=\w{3})(?:f|ll?)$")  # as in `floorf` and `__clzll`
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")

_Row = Row[*tuple[Any, ...]]
Match = tuple[_Row, str]  # an instruction, and why
Way = Callable[["Matcher"], Iterator[Match]]


def _mixed(rows: Iterable[_Row]) -> list[_Row]:
    """Equally good rows with the families taking turns, so that none crowds out the others."""
    turns: Counter[str] = Counter()

    def turn(row: _Row) -> int:
        turns[row.family] += 1
        return turns[row.family]

    return sorted(rows, key=turn)


def _ranked(rows: Iterable[_Row], terms: Terms) -> list[_Row]:
    """Matches in prose, best first."""
    asked = {form[:5] for forms in terms for form in forms}
    patterns = ("|".join(form[:5] for form in forms) for forms in terms)
    ordered = re.compile(".*".join(rf"\b(?:{pattern})" for pattern in patterns), re.IGNORECASE)

    def merit(row: _Row) -> float:
        # A title that says little beyond the query is the plain form of the operation.
        title = [word[:5] for word in words(row.title) if word not in FILLER]
        covered = sum(word in asked for word in title) / (len(title) or 1)
        # Order tells "int to float" from "float to int".
        in_order = 1.5 if ordered.search(row.title) else 1
        synonyms = sum(word[:4] not in f"{row.mnemonic} {row.title}".lower() for word, *others in terms if others)
        # Jobs name the usual instruction of a kind.
        weight = in_order * 0.8**synonyms * (1.3 if row.has_job else 1)
        return float(-row.score * weight * (1 + covered) * (1 + math.log1p(row.uses) / 60))

    # Each result from a family makes its next one count for less.
    seen: Counter[str] = Counter()
    ranked = []
    for score, row in sorted(((merit(row), row) for row in rows), key=lambda pair: -pair[0]):
        ranked.append((score * 0.85 ** seen[row.family], row))
        seen[row.family] += 1
    return [row for _, row in sorted(ranked, key=lambda pair: -pair[0])]


class Matcher:
    def __init__(self, connection: Connection, query: Query, limit: int) -> None:
        self._connection = connection
        self._lexicon = lexicon_of(connection)
        self.query = query
        self._text = query.text
        self._words = words(query.text)[:_MAX_WORDS]
        self.limit = limit
        self._kinds: dict[str, set[int]] = {}  # what each name is known as, to spare queries that find nothing

    @property
    def _is_job(self) -> bool:
        return bool(self._known_as(self._words, [Kind.JOB]))

    @cached_property
    def _in_formats(self) -> dict[int, int]:
        archs: dict[int, int] = defaultdict(int)
        for row in self._rows(f"SELECT entry, archs FROM search_encodings x WHERE {_IN_FORMATS}"):
            archs[row.entry] |= row.archs
        return archs

    def archs_of(self, row: _Row) -> int:
        """The targets on which a match holds. An instruction may have a format on only some of its targets."""
        return int(row.archs & self._in_formats[row.id] if self.query.formats else row.archs)

    def exact(self) -> Iterator[Match]:
        """The instructions of which the whole text is a name."""
        return self._named(self._words, *_NAMES)

    def parts(self) -> Iterator[Match]:
        """Those with a modifier, value or field of this name. "pop count" is a job, and only `POP_COUNT` the field."""
        for row, why in self._named(self._words, Kind.TERM, Kind.FIELD):
            if not self._is_job or row.shown.lower().lstrip(".") == self._text.lower():
                yield row, why

    def sure(self) -> Iterator[Match]:
        """Those that account for the whole query, from the surest way of matching to the weakest."""
        opcode = self.query.opcode
        if not self._words or (self.query.formats and opcode is not None):
            yield from self._encoded(self.query.formats, opcode) if self.query.formats else self._commonest()
            return
        if self._text.startswith("."):
            yield from self._named(self._words, Kind.TERM)
        yield from self._named(self._words, Kind.MNEMONIC, Kind.SPELLING)
        if "_" in self._text.lstrip("_"):
            yield from self._partial_names(anywhere=False)
        yield from self._named(self._words, Kind.TITLE, Kind.ALIAS, Kind.JOB)
        if opcode is not None:
            yield from self._named([hex(opcode)], Kind.OPCODE)
            if not self._text.isdigit():
                return
        yield from self._partial_names(anywhere=False)
        if len(self._words) > 1:
            yield from self.parts()
            if "_" in self._text:
                yield from self._partial_names(anywhere=True)
            if _CODE.search(self._text):
                yield from self._leading_name()
        yield from self._named(self._words, Kind.COUNTERPART)
        if len(self._words) == 1:  # a rare synonym would outrank the word itself
            yield from self._prose(self._terms(synonyms=False), _BUT_DESCRIPTION)
        if self.query.possible_formats:
            yield from self._encoded(self.query.possible_formats)
        yield from self._prose(self._terms(synonyms=True), _BUT_DESCRIPTION)
        yield from self.parts()
        yield from self._partial_names(anywhere=True)
        # A sentence that has the words of "number of set bits" is rarely about that job.
        if not self._is_job:
            yield from self._explained_terms(self._terms(synonyms=False))
            yield from self._prose(self._terms(synonyms=False))

    def reworded(self) -> Iterator[Match]:
        """The query in another form: without a C suffix, with run-together words parted, or without optional words."""
        if len(self._words) == 1 and (stem := _C_SUFFIX.sub("", self._words[0])) != self._words[0]:
            yield from self._as([stem], Matcher.exact)
        humps = words(_CAMEL_HUMP.sub(" ", self._text))[:_MAX_WORDS]
        if (parted := [part for word in humps for part in self._split(word)]) != self._words:
            yield from self._as(parted)
        kept = [word for word in parted if word not in self._lexicon.optional_words]
        if kept != parted and not FILLER.issuperset(kept):
            yield from self._as(kept)

    def corrected(self) -> Iterator[Match]:
        """The query with its slips mended."""
        name = " ".join(words(self._text.strip(".").split(".")[0])[:_MAX_WORDS])
        if " " not in self._text and len(name) > 2:
            # Guesses that are names come before those that are only words.
            for guess in self._similar(name):
                for row, _ in self._named(guess.split(), Kind.MNEMONIC, Kind.ALIAS):
                    yield row, f"spelt nearly as {row.shown}"
        # Each correction reads the vocabulary, so only the first few are made.
        unknown = [word for word in self._words if not self._is_known(word)][:2]
        similar = {word: found for word in unknown if (found := self._similar(word))}
        for choice in islice(product(*similar.values()), _MAX_GUESSES if similar else 0):
            fixes = dict(zip(similar, choice, strict=True))
            if matches := list(islice(self._as([fixes.get(word, word) for word in self._words]), self.limit)):
                yield from matches
                return

    def loose(self) -> Iterator[Match]:
        """Those that match most of the query. Their reasons say what is left out."""
        terms = self._terms(synonyms=True)
        if len(terms) > 2:
            yield from self._prose(terms, _BUT_DESCRIPTION, may_miss=int(len(terms) * (1 - _LEAST_SHARE)))
        elif len(terms) == 2:
            # One word of two is too little unless it is a whole name. The rarer one says more.
            both = sorted((word for word, *_ in terms), key=lambda word: self._lexicon.vocabulary.get(word, 0))
            for kept, dropped in (both, both[::-1]):
                if self._known_as([kept], _NAMES):
                    yield from ((row, f"{why} (but without “{dropped}”)") for row, why in self._named([kept], *_NAMES))
                    break
        if self._text.split()[0].isupper():
            yield from self._leading_name()

    def _as(self, others: list[str], way: Way = sure) -> Iterator[Match]:
        text = " ".join(others)
        other = Matcher(self._connection, replace(self.query, text=text), self.limit)
        return ((row, f"read as “{text}”: {why}") for row, why in way(other))

    def _rows(self, sql: str, **values: object) -> list[_Row]:
        """`HERE(column)` in the statement keeps the entries `e` to the query's targets and formats."""
        here = r"\1 & :archs"
        if self.query.formats:
            here += (
                rf" AND EXISTS (SELECT 1 FROM search_encodings x WHERE entry = e.id AND x.archs & \1 AND {_IN_FORMATS})"
            )
        known = {"archs": self.query.archs, "formats": json.dumps(self.query.formats), "limit": self.limit}
        return list(self._connection.exec_driver_sql(re.sub(r"\bHERE\(([\w.]+)\)", here, sql), known | values))

    def _commonest(self) -> Iterator[Match]:
        sql = (
            f"SELECT {_SELECTED}, e.archs FROM search_entries e WHERE HERE(e.archs) ORDER BY {_AS_WRITTEN} LIMIT :limit"
        )
        for row in self._rows(sql):
            yield row, f"on {self._lexicon.names(row.archs & self.query.archs)}"

    def _encoded(self, formats: tuple[str, ...], opcode: int | None = None) -> Iterator[Match]:
        rows = self._rows(
            f"SELECT {_SELECTED}, x.archs, x.format, x.opcode FROM search_encodings x JOIN search_entries e"
            f" ON e.id = x.entry WHERE {_IN_FORMATS} AND (:opcode IS NULL OR x.opcode = :opcode)"
            " ORDER BY x.opcode, x.format LIMIT 2 * :limit",
            formats=json.dumps(formats),
            opcode=opcode,
        )
        return ((row, f"{row.format} opcode {row.opcode} ({row.opcode:#x})") for row in rows)

    def _names(self, condition: str, order: str, **values: object) -> list[_Row]:
        """The best rows of each family whose name meets a condition."""
        return _mixed(
            self._rows(
                f"SELECT * FROM (SELECT {_SELECTED}, n.archs, n.kind, n.name, n.shown,"
                f" row_number() OVER (PARTITION BY e.family ORDER BY {order}) AS place"
                " FROM search_names n JOIN search_entries e ON e.id = n.entry"
                f" WHERE {condition} AND HERE(n.archs)) WHERE place <= :limit ORDER BY place, id",
                **values,
            )
        )

    def _known_as(self, name: list[str], kinds: Iterable[Kind]) -> list[Kind]:
        """Those of the kinds that the name has on any target."""
        key = "".join(name)
        if key not in self._kinds:
            rows = self._rows("SELECT DISTINCT kind FROM search_names WHERE joined = :key", key=key)
            self._kinds[key] = {row.kind for row in rows}
        return [kind for kind in kinds if kind in self._kinds[key]]

    def _named(self, name: list[str], *kinds: Kind) -> Iterator[Match]:
        """However the name's words are parted; but those parted as in the query come first."""
        spaced = " ".join(name)
        for kind in self._known_as(name, kinds):
            order = f"n.name != :name, {_AS_WRITTEN}"
            rows = self._names(
                "n.joined = :key AND n.kind = :kind", order, key="".join(name), kind=int(kind), name=spaced
            )
            for row in sorted(rows, key=lambda row: row.name != spaced):
                is_exact = kind is Kind.MNEMONIC and row.name == spaced
                yield row, "exact name" if is_exact else _WHY[kind].format(row.shown)

    def _leading_name(self) -> Iterator[Match]:
        """The longest known name that the first word starts with: `IMAD.WIDE`, `ld.global.nc.f32`."""
        first = words(self._text.split()[0])[:_MAX_WORDS]
        kinds = (Kind.MNEMONIC, Kind.SPELLING, Kind.ALIAS, Kind.JOB, Kind.COUNTERPART)
        names = [first[:end] for end in range(len(first), 0, -1) if self._known_as(first[:end], kinds)]
        for row, why in self._named(names[0], *kinds) if names else ():
            yield row, f"the query starts with {row.shown}" if row.kind in (Kind.MNEMONIC, Kind.SPELLING) else why
        # A shorter one counts only as a job: `__shfl_down` is a shuffle, but `ld.const` is not R700's `LD`.
        if shorter := next((name for name in names[1:] if self._known_as(name, [Kind.JOB])), None):
            yield from self._named(shorter, Kind.JOB)

    def _partial_names(self, anywhere: bool) -> Iterator[Match]:
        if anywhere:  # "wait cnt" is in `s_waitcnt`
            condition, says = "(instr(n.name, :part) OR instr(n.name, replace(:part, ' ', '')))", "contains"
        else:
            condition, says = "n.name >= :part AND n.name < :part || '~'", "starts with"
        part = " ".join(self._words) + " " * self._text.endswith("_")
        for row in self._names(f"n.kind = {Kind.MNEMONIC} AND {condition}", _SHORTEST, part=part):
            yield row, f"name {says} {self._text}"

    def _terms(self, synonyms: bool) -> Terms:
        chosen = dict.fromkeys([word for word in self._words if word not in FILLER] or self._words)
        return tuple((word, *(self._lexicon.synonyms.get(word, ()) if synonyms else ())) for word in chosen)

    def _expression(self, terms: Terms, operator: str = "AND") -> str:
        """Of the query, only quoted runs of letters and digits reach FTS5."""
        groups = [[f'"{form}"' for form in forms] for forms in terms]
        # The last word may be half typed, unless it is a word already: "add" does not ask for "address".
        if len(last := terms[-1][0]) > 2 and last not in self._lexicon.vocabulary:
            groups[-1].append(f'"{last}"*')
        return f" {operator} ".join(f"({' OR '.join(group)})" for group in groups)

    def _prose(self, terms: Terms, columns: str = "", may_miss: int = 0) -> Iterator[Match]:
        match = f"{columns}({self._expression(terms, 'OR' if may_miss else 'AND')})"
        rows = self._rows(
            f"SELECT {_SELECTED}, e.archs, bm25(search_prose, 4, 10, 6, 6, 1) AS score"
            " FROM search_prose JOIN search_entries e ON e.id = search_prose.rowid"
            " WHERE search_prose MATCH :match AND HERE(e.archs) ORDER BY score LIMIT 150",
            match=match,
        )
        # Some will turn out to have the words only strewn about.
        if not (rows := _ranked(rows, terms)[: self.limit + _SPARE_ROWS]):
            return
        marks = ", ".join(f"highlight(search_prose, {column}, :mark, :mark)" for column in range(len(COLUMNS)))
        marked = self._rows(
            f"SELECT rowid, {marks} FROM search_prose"
            " WHERE search_prose MATCH :match AND +rowid IN (SELECT value FROM json_each(:ids))",
            match=match,
            mark=MARK,
            ids=json.dumps([row.id for row in rows]),
        )
        reasons = {entry: reason(terms, texts) for entry, *texts in marked}
        for row in sorted(rows, key=lambda row: reasons[row.id].missing):
            if reasons[row.id].missing <= may_miss:
                yield row, reasons[row.id].text

    def _explained_terms(self, terms: Terms) -> Iterator[Match]:
        """Instructions that take a modifier whose explanation has the words: "flush to zero"."""
        sql = "SELECT * FROM search_glossary WHERE search_glossary MATCH :match ORDER BY rank LIMIT 3"
        condition = "n.joined = :key AND n.kind = :kind AND n.entry IN (SELECT value FROM json_each(:entries))"
        for line, shown, entries in self._rows(sql, match=self._expression(terms)):
            for row in self._names(condition, _AS_WRITTEN, key=joined(shown), kind=int(Kind.TERM), entries=entries):
                yield row, f"takes {shown}: {line.replace('`', '')}"

    def _split(self, word: str) -> tuple[str, ...]:
        """Two known words that were run together: "leftshift"."""
        known = self._lexicon.vocabulary
        halves = ((word[:at], word[at:]) for at in range(3, len(word) - 2) if word not in known)
        return next((pair for pair in halves if all(half in known for half in pair)), (word,))

    def _similar(self, word: str) -> list[str]:
        """Known words and names a slip or two away, nearest and commonest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 6 else 2 if len(word) < 10 else 3
        near = process.extract(word, self._lexicon.vocabulary.keys(), scorer=OSA.distance, score_cutoff=slips)
        return [found for found, _, _ in near]

    def _is_known(self, word: str) -> bool:
        sql = "SELECT 1 FROM search_prose WHERE search_prose MATCH :match LIMIT 1"
        return (
            len(word) < 4
            or word in FILLER
            or word in self._lexicon.synonyms
            or bool(self._rows(sql, match=f'"{word}"'))
        )
