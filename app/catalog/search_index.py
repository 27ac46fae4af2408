"""The search tables: what is indexed, and how names are normalised."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from sqlalchemy import Connection

from ..isa.notes import CATEGORIES, FAMILIES, Note, equivalents, notes_for

_SCHEMA = (
    "CREATE TABLE search_entries (id INTEGER PRIMARY KEY, family, mnemonic, title, category, archs, uses)",
    # Everything that is matched whole. `shown` is its spelling for people.
    "CREATE TABLE search_names (name, kind, entry, shown, archs, PRIMARY KEY (name, kind, entry)) WITHOUT ROWID",
    "CREATE INDEX search_names_by_kind ON search_names (kind, name) WHERE kind = 0",
    "CREATE VIRTUAL TABLE search_prose USING fts5(mnemonic, title, aliases, description, tokenize=porter)",
    "CREATE VIRTUAL TABLE search_glossary USING fts5(line, shown UNINDEXED, family UNINDEXED, tokenize=porter)",
    # The vocabulary for correcting typos: all words of one length in a row, the commonest first.
    "CREATE TABLE search_words (length INTEGER PRIMARY KEY, words)",
)


@dataclass(frozen=True)
class Entry:
    """One instruction of one target, as its description has it. The prose comes from the notes."""

    arch: str
    family: str
    mnemonic: str
    spellings: Sequence[str] = ()  # other printed names
    terms: Sequence[str] = ()  # modifiers and named values
    fields: Sequence[str] = ()
    opcodes: Sequence[int] = ()
    uses: int = 0  # in open code


class Kind(IntEnum):
    """What a name is to its instruction."""

    MNEMONIC = 0
    SPELLING = 1
    ALIAS = 2
    TITLE = 3
    OPCODE = 4
    COUNTERPART = 5
    TERM = 6
    FIELD = 7


def words(text: str) -> list[str]:
    """Letter case and punctuation carry nothing: `__popc()`, `POPC` and `.popc` are one name."""
    return re.findall(r"[a-z0-9]+", text.lower())


def _names(entry: Entry, note: Note | None) -> Iterator[tuple[Kind, str]]:
    yield Kind.MNEMONIC, entry.mnemonic
    yield from ((Kind.SPELLING, name) for name in entry.spellings)
    yield from ((Kind.OPCODE, hex(opcode)) for opcode in entry.opcodes)
    yield from ((Kind.FIELD, name) for name in entry.fields)
    yield from ((Kind.TERM, term) for term in entry.terms)
    # A compound modifier such as `.STRONG.GPU` is also found by its parts.
    yield from ((Kind.TERM, f".{part}") for term in entry.terms if "." in term[1:] for part in term.split("."))
    if note:
        yield Kind.TITLE, note.title
        yield from ((Kind.ALIAS, alias) for alias in note.aliases)
    for job in equivalents(entry.family, entry.mnemonic):
        for family, mnemonics in job.mnemonics.items():
            if family != entry.family:
                yield from ((Kind.COUNTERPART, mnemonic) for mnemonic in mnemonics)


def _in_written_order(names: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Notes describe the main instruction of a kind first, so their order breaks ties."""
    written = [(family, mnemonic) for family in FAMILIES for mnemonic in notes_for(family).instructions]
    places = {name: place for place, name in enumerate(written)}
    return sorted(names, key=lambda name: (FAMILIES.index(name[0]), places.get(name, len(places)), len(name[1])))


def build_index(connection: Connection, entries: Iterable[Entry]) -> None:
    """Create and fill the search tables. Targets of one family share a result; the first given leads."""
    groups: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.family, entry.mnemonic].append(entry)
    rows: dict[str, list[tuple[object, ...]]] = defaultdict(list)
    vocabulary: dict[str, int] = defaultdict(int)
    glossary: set[tuple[str, str]] = set()
    for number, (family, mnemonic) in enumerate(_in_written_order(groups)):
        group = groups[family, mnemonic]
        note = notes_for(family).instruction(mnemonic)
        title, category = (note.title, note.category) if note else ("", "")
        archs = " ".join(entry.arch for entry in group)
        uses = max(entry.uses for entry in group)
        rows["search_entries"].append((number, family, mnemonic, title, category, archs, uses))

        holders: dict[tuple[Kind, str], list[str]] = defaultdict(list)
        for entry in group:
            for name in dict.fromkeys(_names(entry, note)):
                holders[name].append(entry.arch)
        names: dict[tuple[str, Kind], tuple[object, ...]] = {}
        for (kind, shown), holding in holders.items():
            if key := " ".join(words(shown)):
                names.setdefault((key, kind), (key, int(kind), number, shown, " ".join(holding)))
        rows["search_names"] += names.values()
        glossary.update((family, shown) for kind, shown in holders if kind is Kind.TERM)

        aliases = [*(note.aliases if note else ()), *(job.name for job in equivalents(family, mnemonic))]
        description = f"{note.description} {CATEGORIES[category]}." if note else ""
        rows["search_prose"].append((number, mnemonic, title, "; ".join(aliases), description))
        for word in {" ".join(words(mnemonic)), *words(f"{title} {' '.join(aliases)} {description}")}:
            vocabulary[word] += 1
    by_length = groupby(sorted(vocabulary, key=lambda word: (len(word), -vocabulary[word], word)), key=len)
    rows["search_words"] = [(length, ",".join(group)) for length, group in by_length]
    for family, shown in sorted(glossary):
        if line := notes_for(family).term(shown):
            rows["search_glossary"].append((line, shown, family))

    for statement in _SCHEMA:
        connection.exec_driver_sql(statement)
    for table, values in rows.items():
        if values:
            columns = "(rowid, mnemonic, title, aliases, description)" if table == "search_prose" else ""
            marks = ", ".join("?" * len(values[0]))
            connection.exec_driver_sql(f"INSERT INTO {table} {columns} VALUES ({marks})", values)
