"""Written prose about instructions, from `data/<family>/notes/*.toml`. Deriving never touches it.

`docs/notes.md` describes the files. Everything here is looked up by plain names, so the
notes and the encodings can change apart.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase, translate
from functools import cache, partial
from typing import Any

import rtoml

from .errors import DataError
from .fields import Role
from .lazy import cached_property
from .manuals import Manual, citation, manual_of
from .renames import other_names, renamed_on
from .target import DATA, Target, all_targets

FAMILIES = tuple(dict.fromkeys(target.family for target in all_targets()))

# Id and heading, in the order in which pages list them.
CATEGORIES = {
    "float": "Floating point",
    "double": "Double precision",
    "half": "Half precision and packed",
    "integer": "Integer",
    "bits": "Logic and bit operations",
    "compare": "Comparison and predicates",
    "convert": "Conversion",
    "move": "Move and select",
    "lanes": "Across lanes",
    "matrix": "Matrix and dot product",
    "memory": "Load and store",
    "atomic": "Atomics and reductions",
    "async": "Asynchronous copy",
    "cache": "Cache control",
    "texture": "Texture, image and surface",
    "graphics": "Graphics pipeline",
    "flow": "Control flow",
    "sync": "Synchronisation",
    "system": "System and debugging",
}

# How far a meaning can be trusted, and how pages say so.
CERTAINTIES = {
    "documented": "The vendor documents what this instruction does.",
    "observed": "The meaning follows from the source code that compiles to it.",
    "inferred": "The meaning is inferred from the name and operands, and is unconfirmed.",
    "unknown": "The meaning is unknown.",
}

# A name is looked up only among those of its role: the operand `B0` is a barrier, and the modifier `.B0` a byte.
_GLOSSARIES = ("terms", "modifiers", "fields", "idle_fields", "formats")
_PLACEHOLDER = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_PHRASE = re.compile(r"\$(\w+)")
_BLANKS = re.compile(r"(?<=\S)  +")  # as an empty phrase or part leaves between two sentences


@dataclass(frozen=True)
class Note:
    """What one instruction does. In prose, `backticks` mark code and a blank line ends a paragraph."""

    title: str
    category: str
    description: str
    certainty: str = ""  # where empty, the manual decides: see `cited_note`
    pseudocode: str = ""
    source: str = ""  # a sentence that cites the manual
    aliases: tuple[str, ...] = ()  # other names that search should know: PTX, CUDA, plain words

    def __post_init__(self) -> None:
        if self.category not in CATEGORIES and not _PLACEHOLDER.fullmatch(self.category):
            raise ValueError(f"unknown category {self.category!r}")
        if self.certainty and self.certainty not in CERTAINTIES:
            raise ValueError(f"unknown certainty {self.certainty!r}")


@dataclass(frozen=True)
class Example:
    """Assembly that a page encodes and draws as a live grid."""

    arch: str
    text: str
    caption: str = ""


@dataclass(frozen=True)
class Section:
    """A part of a family's primer."""

    heading: str
    paragraphs: tuple[str, ...]
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Job:
    """Instructions of several families that do the same thing."""

    name: str
    mnemonics: Mapping[str, tuple[str, ...]]  # by family
    none: tuple[str, ...]  # the families known to have no instruction for it
    caveat: str
    aliases: tuple[str, ...]  # its names in other instruction sets, in languages and in plain words

    def is_missing_on(self, target: Target) -> bool:
        """Whether the target is known to have no instruction for it."""
        if target.family in self.mnemonics:
            names = self.mnemonics[target.family]
            return not any(target.mnemonic_named(name) or renamed_on(target, name) for name in names)
        return target.family in self.none


class _Pattern:
    """A regular group of instructions, such as `v_cmp_{test}_{type}`, described once from its parts."""

    def __init__(self, name: str, template: Note, parts: Mapping[str, Mapping[str, Any]]) -> None:
        self._template = template
        self._parts = parts

        def alternatives(match: re.Match[str]) -> str:
            return f"(?P<{match[1]}>{'|'.join(map(re.escape, parts[match[1]]))})"

        self._source = _PLACEHOLDER.sub(alternatives, name)
        self.prefix = name.partition("{")[0]  # spares most patterns from being compiled or tried

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def describe(self, mnemonic: str) -> Note | None:
        if not (found := self._regex.fullmatch(mnemonic)):
            return None

        def wording(match: re.Match[str]) -> str:
            if match[1] not in found.re.groupindex:
                return match[0]  # the braces are part of the prose
            key = found[match[1]]
            entry = self._parts[match[1]][key]
            attributes = {"key": key, **(entry if isinstance(entry, dict) else {"text": entry})}
            if (attribute := match[2] or "text") not in attributes:
                raise DataError(f"notes: part {match[1]}.{key} lacks {attribute!r}, for {mnemonic}")
            return str(attributes[attribute])

        def fill(text: str) -> str:
            # Twice, because a part's wording may mention another part.
            return _tidy(_PLACEHOLDER.sub(wording, _PLACEHOLDER.sub(wording, text)))

        note = self._template
        title, description = fill(note.title), fill(note.description)
        return replace(
            note,
            title=title[:1].upper() + title[1:],
            description=description[:1].upper() + description[1:],
            category=fill(note.category),
            pseudocode=fill(note.pseudocode),
            aliases=tuple(filter(None, map(fill, note.aliases))),
        )


class _Lines:
    """One table of a glossary. A whole name wins, then the first wildcard that fits."""

    def __init__(self, lines: Mapping[str, str]) -> None:
        self.lines = dict(lines)

    @cached_property
    def _wildcards(self) -> tuple[re.Pattern[str], list[str]]:
        keys = [key for key in self.lines if "*" in key or "?" in key]
        either = "|".join(f"(?P<n{number}>{translate(key)})" for number, key in enumerate(keys))
        return re.compile(either or "(?!)"), keys

    def find(self, name: str) -> str | None:
        regex, keys = self._wildcards
        if name not in self.lines and (found := regex.match(name)):
            name = keys[int(str(found.lastgroup)[1:])]
        return self.lines.get(name)


class Glossary:
    """A line of prose per name. Names may hold `*` and `?`. Lines for some mnemonics only win over the rest.

    An empty line says that the general one does not hold for those mnemonics.
    """

    def __init__(self) -> None:
        self._general = _Lines({})
        self._scoped: list[tuple[list[str], _Lines]] = []
        self._by_mnemonic: dict[str, list[_Lines]] = {}

    def add(self, table: Mapping[str, Any]) -> None:
        for key, value in table.items():
            if isinstance(value, dict):
                self._scoped.append((key.split(), _Lines(value)))
            elif key in self._general.lines:
                raise ValueError(f"{key} is explained twice")
            else:
                self._general.lines[key] = value

    def explain(self, name: str, mnemonic: str = "") -> str | None:
        return next((line for lines in self.tables(mnemonic) if (line := lines.find(name)) is not None), None)

    def names(self, name: str, mnemonic: str) -> bool:
        """Whether the name has a line of its own, and not through a wildcard."""
        return any(name in lines.lines for lines in self.tables(mnemonic))

    def tables(self, mnemonic: str) -> list[_Lines]:
        if mnemonic not in self._by_mnemonic:
            own = [lines for scope, lines in self._scoped if any(fnmatchcase(mnemonic, m) for m in scope)]
            self._by_mnemonic[mnemonic] = [*own, self._general]
        return self._by_mnemonic[mnemonic]


class Notes:
    """All the prose of one family, as it holds for the manual that has these `names`."""

    def __init__(
        self,
        sources: Iterable[tuple[str, Mapping[str, Any]]],
        names: Collection[str] = (),
        other_names: Callable[[str], Iterable[str]] = lambda mnemonic: (),
    ) -> None:
        self._other_names = other_names
        self.instructions: dict[str, Note] = {}
        self.format_names: dict[str, list[str]] = {}  # further names for search, and the formats that each covers
        self._glossaries = {table: Glossary() for table in _GLOSSARIES}
        self.primer: list[Section] = []
        self._scopes: dict[tuple[str, ...], Iterable[str]] = {}
        self._patterns: list[_Pattern] = []
        self._described: dict[str, Note | None] = {}  # what `instruction` has found so far
        documents = _with_phrases([(name, _for_manual(document, names)) for name, document in sources])
        parts = {name: table for _, doc in documents for name, table in doc.get("parts", {}).items()}
        for name, document in documents:
            try:
                self._add(document, {**parts, **document.get("parts", {})})
            except (KeyError, TypeError, ValueError) as error:
                raise DataError(f"{name}: {type(error).__name__}: {error}") from error

    def _add(self, document: Mapping[str, Any], parts: Mapping[str, Mapping[str, Any]]) -> None:
        known = {"defaults", "instructions", "patterns", "parts", "phrases", "primer", "format_names", *_GLOSSARIES}
        if unknown := document.keys() - known:
            raise ValueError(f"unknown tables {sorted(unknown)}")

        def note(name: str, entry: Mapping[str, Any]) -> Note:
            merged = {**document.get("defaults", {}), **entry}
            try:
                return Note(**{**merged, "aliases": tuple(merged.get("aliases", ()))})
            except (TypeError, ValueError) as error:
                raise ValueError(f"{name}: {error}") from error

        for mnemonic, entry in document.get("instructions", {}).items():
            if mnemonic in self.instructions:
                raise ValueError(f"{mnemonic} is described twice")
            self.instructions[mnemonic] = note(mnemonic, entry)
        for name, entry in document.get("patterns", {}).items():
            self._patterns.append(_Pattern(name, note(name, entry), parts))
        for table, glossary in self._glossaries.items():
            glossary.add(document.get(table, {}))
        self.format_names |= {name: formats.split() for name, formats in document.get("format_names", {}).items()}
        for entry in document.get("primer", ()):
            paragraphs = tuple(" ".join(text.split()) for text in entry["text"].split("\n\n"))
            examples = tuple(Example(**example) for example in entry.get("examples", ()))
            self.primer.append(Section(entry["heading"], paragraphs, examples))

    def instruction(self, mnemonic: str) -> Note | None:
        """An instruction with no note under this name shares that of its other name."""
        if mnemonic not in self._described:
            notes = map(self._written_for, (mnemonic, *self._other_names(mnemonic)))
            self._described[mnemonic] = next(filter(None, notes), None)
        return self._described[mnemonic]

    def _written_for(self, mnemonic: str) -> Note | None:
        """The name's own entry, or else what the first pattern that fits makes of it."""
        notes = (pattern.describe(mnemonic) for pattern in self._patterns if mnemonic.startswith(pattern.prefix))
        return self.instructions.get(mnemonic) or next(filter(None, notes), None)

    def term(self, text: str, *mnemonics: str) -> str | None:
        """The line for a modifier or named value, as it prints: `.FTZ`, `SR_TID.X`, `glc`, `row_shl:1`.

        With several mnemonics, as for a value table that they share, it is the line that holds for them all.
        """
        lines = (self._term(text.strip(), mnemonic) for mnemonic in self._one_for_each_scope(mnemonics or ("",)))
        first = next(lines)
        return first if first and all(line == first for line in lines) else None

    def _one_for_each_scope(self, mnemonics: tuple[str, ...]) -> Iterable[str]:
        """A thousand instructions may share a table, but few differ in the lines that apply to them."""
        if mnemonics not in self._scopes:
            terms, modifiers = self._glossaries["terms"], self._glossaries["modifiers"]
            self._scopes[mnemonics] = {(*terms.tables(m), *modifiers.tables(m)): m for m in mnemonics}.values()
        return self._scopes[mnemonics]

    def _term(self, text: str, mnemonic: str) -> str:
        terms = self._glossaries["terms"]
        if not text.startswith(".") and (line := terms.explain(text, mnemonic)):
            return line
        name, *modifiers = text.split(":")[0].split(".")
        lines = [name and terms.explain(name, mnemonic), *self._modifiers(modifiers, mnemonic)]
        return " ".join(filter(None, lines))

    def _modifiers(self, names: list[str], mnemonic: str) -> Iterator[str | None]:
        """A line for each of `.STRONG.GPU`, or one for a pair that has its own, as `.POPC.INC` has."""
        modifiers = self._glossaries["modifiers"]
        while names:
            pair = ".".join(names[:2])
            length = 2 if modifiers.names(pair, mnemonic) else 1
            yield modifiers.explain(".".join(names[:length]), mnemonic)
            names = names[length:]

    def field(self, name: str, mnemonic: str = "", role: Role | None = None) -> str | None:
        """The line for a field's name. A second field of one name, such as `type2`, can share the first's.

        A field that is fixed or unused here does not get the line that it has where it is at work.
        """
        if role in (Role.FIXED, Role.UNUSED):
            return self._glossaries["idle_fields"].explain(name, mnemonic)
        for key in (name, name.rstrip("23456789")):
            if (line := self._glossaries["fields"].explain(key, mnemonic)) is not None:
                return line
        return None

    def format(self, name: str) -> str | None:
        return self._glossaries["formats"].explain(name)


def _tidy(text: str) -> str:
    return _BLANKS.sub(" ", text).strip()


def _for_manual(table: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """A key such as `"glc@rdna3 rdna4"` replaces the plain one for the manuals that it names, and only for them."""
    chosen = {}
    for written, value in table.items():
        key, _, wanted = written.partition("@")
        if not wanted or any(name in names for name in wanted.split()):
            chosen[key] = _for_manual(value, names) if isinstance(value, dict) else value
    return chosen


def _with_phrases(documents: list[tuple[str, dict[str, Any]]]) -> list[tuple[str, dict[str, Any]]]:
    """Puts each file's `[phrases]` in place of `$name`, in the prose of all files."""
    phrases = {name: text for _, document in documents for name, text in document.get("phrases", {}).items()}

    def filled(value: Any, file: str) -> Any:
        if isinstance(value, dict):
            return {key: filled(own, file) for key, own in value.items()}
        if not isinstance(value, str) or "$" not in value:
            return value
        try:
            return _tidy(_PHRASE.sub(lambda match: filled(phrases[match[1]], file), value))
        except KeyError as error:
            raise DataError(f"{file}: there is no phrase {error}") from error

    return [(name, filled(document, name)) for name, document in documents] if phrases else documents


@cache
def _documents(family: str) -> list[tuple[str, dict[str, Any]]]:
    documents = []
    for path in sorted((DATA / family / "notes").glob("*.toml")):
        name = f"notes/{path.name}"
        try:
            documents.append((name, rtoml.load(path)))
        except rtoml.TomlParsingError as error:
            raise DataError(f"{name}: {error}") from error
    return documents


@cache
def _notes(family: str, manual: Manual | None) -> Notes:
    return Notes(_documents(family), manual.names if manual else (), partial(other_names, family))


def notes_for(family: str) -> Notes:
    """For what a family's targets share, such as the primer. Prose about one target comes from `notes_of`."""
    return _notes(family, None)


def notes_of(target: Target) -> Notes:
    return _notes(target.family, manual_of(target))


def cited_note(target: Target, mnemonic: str) -> Note | None:
    """The note with its certainty settled: one that states none is documented only where a manual can be cited."""
    note = notes_of(target).instruction(mnemonic)
    if not note or note.certainty:
        return note
    source = citation(target, mnemonic)
    return replace(note, certainty="documented" if source else "inferred", source=source)


def shared_notes(name: str) -> dict[str, Any]:
    """A file that belongs to no family."""
    return rtoml.load(DATA / "notes" / name)


@cache
def jobs() -> tuple[Job, ...]:
    return tuple(
        Job(
            name,
            {family: tuple(entry[family].split()) for family in FAMILIES if family in entry},
            tuple(entry.get("none", "").split()),
            entry.get("caveat", ""),
            tuple(entry.get("aliases", ())),
        )
        for name, entry in shared_notes("equivalents.toml").items()
    )


@cache
def equivalents(family: str, mnemonic: str) -> list[Job]:
    """The jobs that this instruction does under any of its names, each with its counterparts in the other families."""
    names = {mnemonic, *other_names(family, mnemonic)}
    return [job for job in jobs() if not names.isdisjoint(job.mnemonics.get(family, ()))]
