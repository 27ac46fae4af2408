"""Builds the search tables from the encodings and the notes.

A column called `archs` is a set of targets, with a bit for each in the order of `Lexicon.targets`.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sqlalchemy import Connection

from ..isa.notes import CATEGORIES, FAMILIES, Note, equivalents, jobs, notes_for, notes_of, shared_notes
from ..isa.target import Target
from .search_lexicon import Kind, Lexicon, joined, words
from .search_terms import SearchTerms

_SCHEMA = (
    "CREATE TABLE search_entries (id INTEGER PRIMARY KEY, family, mnemonic, title, category, archs, uses, has_job)",
    # Everything that is matched whole. `name` has blanks between its words, and `shown` is its spelling for people.
    "CREATE TABLE search_names (joined, kind, entry, name, shown, archs, PRIMARY KEY (joined, kind, entry))"
    " WITHOUT ROWID",
    "CREATE INDEX search_mnemonics ON search_names (kind, name) WHERE kind = 0",
    "CREATE TABLE search_encodings (format, opcode, entry, archs, PRIMARY KEY (format, opcode, entry)) WITHOUT ROWID",
    "CREATE INDEX search_encodings_by_entry ON search_encodings (entry)",
    # Aliases, jobs and sentences take a line each. A job's line is its name and its aliases, parted by "; ".
    "CREATE VIRTUAL TABLE search_prose USING fts5(mnemonic, title, aliases, jobs, description, tokenize=porter)",
    # `entries` is a JSON array of those on which the term has this meaning.
    "CREATE VIRTUAL TABLE search_glossary USING fts5(line, shown UNINDEXED, entries UNINDEXED, tokenize=porter)",
    "CREATE TABLE search_lexicon (json)",
)


def build_index(
    connection: Connection, entries: Sequence[SearchTerms], formats: Mapping[Target, Sequence[str]]
) -> None:
    """Create and fill the search tables. Targets of one family share a result; the first given leads."""
    groups: dict[tuple[str, str], list[SearchTerms]] = defaultdict(list)
    for entry in entries:
        groups[entry.family, entry.mnemonic].append(entry)
    index = _Index(formats)
    for number, name in enumerate(_in_written_order(groups)):
        index.add(number, groups[name])

    for statement in _SCHEMA:
        connection.exec_driver_sql(statement)
    for table, rows in index.tables().items():
        if rows:
            connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def _in_written_order(names: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Notes describe the main instruction of a kind first, so their order breaks ties."""
    written = [(family, mnemonic) for family in FAMILIES for mnemonic in notes_for(family).instructions]
    places = {name: place for place, name in enumerate(written)}
    return sorted(names, key=lambda name: (FAMILIES.index(name[0]), places.get(name, len(places)), len(name[1])))


def _encoded_names(entry: SearchTerms) -> Iterator[tuple[Kind, str, str]]:
    """Each name's kind, the name, and what a result shows for it."""
    own = {
        Kind.MNEMONIC: [entry.mnemonic],
        Kind.SPELLING: entry.spellings,
        Kind.OPCODE: [hex(opcode) for opcode in entry.opcodes],
        Kind.FIELD: entry.fields,
        # A compound modifier such as `.STRONG.GPU` is also found by its parts.
        Kind.TERM: [*entry.terms, *(f".{p}" for term in entry.terms if "." in term[1:] for p in term.split(".")[1:])],
    }
    return ((kind, name, name) for kind, names in own.items() for name in names)


def _written_names(family: str, mnemonic: str, note: Note | None) -> Iterator[tuple[Kind, str, str]]:
    """As `_encoded_names`, for the names in the notes, which hold on every target."""
    if note:
        yield Kind.TITLE, note.title, note.title
        yield from ((Kind.ALIAS, alias, alias) for alias in note.aliases)
    for job in equivalents(family, mnemonic):
        yield from ((Kind.JOB, name, job.name) for name in (job.name, *job.aliases))
        for other, mnemonics in job.mnemonics.items():
            if other != family:
                yield from ((Kind.COUNTERPART, name, name) for name in mnemonics)


class _Index:
    def __init__(self, formats: Mapping[Target, Sequence[str]]) -> None:
        self._targets, self._formats = list(formats), formats
        self._bits = {target.id: 1 << place for place, target in enumerate(formats)}
        self._notes = {target.id: notes_of(target) for target in formats}
        self._entries: list[tuple[object, ...]] = []
        self._names: list[tuple[object, ...]] = []
        self._prose: list[tuple[object, ...]] = []
        self._encodings: dict[tuple[str, int, int], int] = defaultdict(int)
        self._glossary: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._vocabulary: Counter[str] = Counter()
        self._naming_words: set[str] = set()  # those of mnemonics, titles and aliases

    def add(self, number: int, group: Sequence[SearchTerms]) -> None:
        family, mnemonic = group[0].family, group[0].mnemonic
        note = self._notes[group[0].arch].instruction(mnemonic)
        title, category, aliases = (note.title, note.category, note.aliases) if note else ("", "", ())
        archs = sum(self._bits[entry.arch] for entry in group)
        uses, own_jobs = max(entry.uses for entry in group), equivalents(family, mnemonic)
        self._entries.append((number, family, mnemonic, title, category, archs, uses, bool(own_jobs)))

        alike: dict[SearchTerms, int] = defaultdict(int)  # most of a family's targets have the same
        for entry in group:
            alike[entry._replace(arch="", encodings=(), uses=0)] |= self._bits[entry.arch]
            for name, opcode in entry.encodings:
                self._encodings[name, opcode, number] |= self._bits[entry.arch]
        holders: dict[tuple[Kind, str, str], int] = defaultdict(int)
        for entry, holding in alike.items():
            for found in _encoded_names(entry):
                holders[found] |= holding
        holders |= dict.fromkeys(_written_names(family, mnemonic, note), archs)
        names: dict[tuple[str, Kind], tuple[object, ...]] = {}
        for (kind, name, shown), holding in holders.items():
            if key := joined(name):
                names.setdefault((key, kind), (key, int(kind), number, " ".join(words(name)), shown, holding))
            if kind is Kind.TERM:
                holder = next(entry.arch for entry in group if self._bits[entry.arch] & holding)
                if line := self._notes[holder].term(name, mnemonic):
                    self._glossary[line, name].append(number)
        self._names += names.values()

        job_lines = ["; ".join((job.name, *job.aliases)) for job in own_jobs]
        description = f"{' '.join(note.description.split())} {CATEGORIES[category]}." if note else ""
        prose = (mnemonic, title, "\n".join(aliases), "\n".join(job_lines), description.replace(". ", ".\n"))
        self._prose.append((number, *prose))
        self._vocabulary.update({" ".join(words(mnemonic)), *words(" ".join(prose))})
        self._naming_words.update(words(" ".join((mnemonic, title, *aliases))))

    def tables(self) -> dict[str, list[tuple[object, ...]]]:
        return {
            "search_entries": self._entries,
            "search_names": self._names,
            "search_encodings": [(*encoding, archs) for encoding, archs in self._encodings.items()],
            "search_prose (rowid, mnemonic, title, aliases, jobs, description)": self._prose,
            "search_glossary": [(*term, json.dumps(entries)) for term, entries in self._glossary.items()],
            "search_lexicon": [(json.dumps(vars(self._lexicon())),)],
        }

    def _archs(self, names: str) -> int:
        """The targets that some ids and families stand for."""
        return sum(self._bits[target.id] for target in self._targets if {target.id, target.family} & {*names.split()})

    def _lexicon(self) -> Lexicon:
        written = shared_notes("search.toml")
        target_names = {joined(name): self._archs(archs) for name, archs in written["targets"].items()}
        formats: dict[str, str] = {}
        format_names: dict[str, list[str]] = {}
        for target in self._targets:
            notes = self._notes[target.id]
            names = (target.id, target.name, *target.product.split(","), *target.aliases)
            target_names |= dict.fromkeys(map(joined, names), self._bits[target.id])
            if generation := joined(target.generation):
                target_names[generation] = target_names.get(generation, 0) | self._bits[target.id]
            formats |= {name: notes.format(name) or "" for name in self._formats[target] if name not in formats}
            format_names |= {joined(name): [name] for name in self._formats[target]}
            format_names |= {joined(name): covered for name, covered in notes.format_names.items()}
        format_archs = dict.fromkeys(formats, 0)
        for (name, _, _), archs in self._encodings.items():
            format_archs[name] |= archs
        job_names = defaultdict(list)
        for job in jobs():
            mnemonics = (mnemonic for own in job.mnemonics.values() for mnemonic in own)
            for name in dict.fromkeys(map(joined, (job.name, *job.aliases, *mnemonics))):
                job_names[name].append(job.name)
        groups = [group.split(", ") for group in written["synonyms"]]
        return Lexicon(
            targets={target.id: target.name for target in self._targets},
            target_names=target_names,
            prefixes={prefix: self._archs(archs) for prefix, archs in written["prefixes"].items()},
            formats=formats,
            format_archs=format_archs,
            format_names=format_names,
            plain_format_names=sorted(format_names.keys() & self._naming_words),
            job_names=job_names,
            missing={job.name: sum(self._bits[t.id] for t in self._targets if job.is_missing_on(t)) for job in jobs()},
            synonyms={word: [other for other in group if other != word] for group in groups for word in group},
            optional_words=written["optional_words"],
            vocabulary=dict(sorted(self._vocabulary.items(), key=lambda pair: (-pair[1], pair[0]))),
        )
