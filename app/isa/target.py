"""Targets: finding them by name, and loading their variants as they are needed."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from graphlib import TopologicalSorter
from importlib import import_module
from itertools import chain, groupby
from pathlib import Path

import rtoml

from .checks import undeclared_overlaps, yields_to
from .errors import DataError, UserError
from .gpu_names import GpuNames
from .index import FILE_NAME, Entry, Index, IndexedFile, OpcodeTree, format_index, parse_index
from .lazy import cached_property, lasting
from .loader import Document, Scope
from .model import Format, Variant

DATA = Path(import_module("isaview.data").__path__[0])
_SHARED_FILES = ("common", "types", "fields")
_NUMBER = re.compile(r"\d")
_SHORTEST_RANGE = 3
_USUAL_PREFERENCE = 100
_SPECIAL_FILES = {"target", *_SHARED_FILES}


class Target:
    """One GPU's instruction set. With an index, a variant is loaded only when an input needs it.

    Some GPUs run the same words in several modes, which change their text and their effects. A target in another
    mode is another `Target` with the same id and index, so whatever is worked out for a target holds for one mode.
    """

    def __init__(self, folder: Path, mode: str = "", relative: "Callable[[Path], Target] | None" = None) -> None:
        """`relative` gives the target that this one extends, where that may be loaded already."""
        self.folder = folder
        self.id = folder.name
        about = _in_mode(_read(folder, "target"), mode)
        self.name: str = about["name"]
        self.product: str = about["product"]
        self.vendor: str = about["vendor"]
        self.family: str = about["family"]
        self.generation: str = about.get("generation", "")  # where a family has several
        self.architecture: str = about.get("architecture", self.generation)  # the vendor's name, which groups lists
        self.gpus: list[str] = about.get("gpus", [])  # products, as people write them
        self.covers: list[str] = about.get("covers", [])  # other architectures with this very encoding
        further_names = map(_as_alias, (*self.gpus, *self.covers))
        self.aliases: list[str] = list(dict.fromkeys([*about.get("aliases", []), *further_names]))
        self.order: int = about.get("order", 0)  # in lists, the oldest first
        self.preference: float = about.get("preference", _USUAL_PREFERENCE)  # of those that fit, the lowest leads
        self.redirects: dict[str, str] = about.get("redirects", {})  # released keys that are gone
        relative = relative or partial(Target, mode=mode)
        self.parent: Target | None = relative(folder.with_name(about["extends"])) if "extends" in about else None
        self.modes: list[str] = about.get("modes", self.parent.modes if self.parent else [])  # the usual one first
        self.mode: str = mode or next(iter(self.modes), "")
        self._only_mode: str = about.get("only_mode", self.parent._only_mode if self.parent else "")
        self._by_mode = {self.mode: self}
        self.facts: dict[str, str] = (self.parent.facts if self.parent else {}) | about.get("facts", {})
        inherited = self.parent.spellings if self.parent else {}
        self.spellings: dict[str, str] = inherited | about.get("spellings", {})  # other tools' names for mnemonics
        self._includes: list[str] = about.get("includes", self.parent._includes if self.parent else [])
        self._scopes: dict[str, Scope] = {}
        self._versions: dict[str, list[Document]] = {}
        self._candidates: dict[OpcodeTree[Entry], list[Variant]] = {}

    def unload(self) -> None:
        """Drops all that it has loaded, in every mode. Nothing may still hold a part of that."""
        for target in self._by_mode.values():
            for name, member in vars(Target).items():
                if isinstance(member, cached_property):
                    vars(target).pop(name, None)
            target._scopes, target._versions, target._candidates = {}, {}, {}
            if target.parent:
                target.parent.unload()

    def runs_in(self, mode: str) -> bool:
        """No mode at all suits every target."""
        return not mode or mode in (self.modes or [self._only_mode])

    def in_mode(self, mode: str) -> "Target":
        """The same target in one of its `modes`. One that has no such choice stays as it is."""
        if mode not in self.modes:
            return self
        if mode not in self._by_mode:
            twin = Target(self.folder, mode)
            twin._by_mode = self._by_mode
            self._by_mode.setdefault(mode, twin)  # two threads must end up with the same object
        return self._by_mode[mode]

    @property
    def usual(self) -> "Target":
        """The same target in its usual mode: the one that `all_targets` lists."""
        return self.in_mode(self.modes[0]) if self.modes else self

    @property
    def full_id(self) -> str:
        """What `find_target` takes for this very object: the id, with the mode if that is not the usual one."""
        return self.id if self is self.usual else f"{self.id}:{self.mode}"

    @property
    def full_name(self) -> str:
        """With its mode, where it has a choice."""
        return f"{self.name} {self.mode}".rstrip()

    @property
    def mnemonics(self) -> list[str]:
        return sorted(self._entries_by_mnemonic)

    @cached_property
    def variants(self) -> list[Variant]:
        """All of them, checked against each other."""
        return list(self._files_by_variant)

    @cached_property
    def formats(self) -> dict[str, Format]:
        scopes = [self.shared_scope, *(self.scope(name) for name in self.file_names)]
        return {found.name: found for scope in scopes for found in scope.formats()}

    def mnemonic_named(self, name: str) -> str | None:
        """The mnemonic in its own letter case and spelling."""
        return self._mnemonics_by_lower_case.get(name.lower())

    def variants_of(self, mnemonic: str) -> list[Variant]:
        return [self._load(entry) for entry in self._entries_by_mnemonic.get(mnemonic, ())]

    def keys_of(self, mnemonic: str) -> list[str]:
        """Of `variants_of`, without loading them."""
        return [entry.key for entry in self._entries_by_mnemonic.get(mnemonic, ())]

    def variant(self, mnemonic: str, key: str) -> Variant:
        return next(self._load(entry) for entry in self._entries_by_mnemonic[mnemonic] if entry.key == key)

    @cached_property
    def opcode_masks(self) -> list[int]:
        return list(dict.fromkeys(entry.mask for entry in self.index))

    def candidates(self, word: int) -> list[Variant]:
        """The variants that have this word's opcode, those that win an overlap first."""
        return self.candidates_at(self._index.leaf(word))

    def mnemonics_at(self, word: int) -> list[str]:
        """Of `candidates`, without loading them."""
        return [entry.mnemonic for entry in self._index.leaf(word).entries]

    @property
    def opcode_tree(self) -> OpcodeTree[Entry]:
        """Its leaves give `candidates_at`."""
        return self._index.tree

    def summarise(self) -> list[Entry]:
        """The index, worked out from the definitions."""
        return [
            Entry(name, variant.key, variant.mnemonic, variant.opcode_mask, variant.match & variant.opcode_mask)
            for variant, name in self._files_by_variant.items()
        ]

    @property
    def index(self) -> list[Entry]:
        return self._index.entries

    @cached_property
    def _index(self) -> Index:
        try:
            files = self._indexed_files
        except FileNotFoundError:
            files = parse_index(format_index(self.summarise()))
        return Index(files.values())

    @cached_property
    def _indexed_files(self) -> dict[str, IndexedFile]:
        own = parse_index((self.folder / FILE_NAME).read_text(encoding="utf-8"))
        return self.parent._indexed_files | own if self.parent else own

    def candidates_at(self, leaf: OpcodeTree[Entry]) -> list[Variant]:
        if leaf not in self._candidates:
            self._candidates[leaf] = _winners_first(map(self._load, leaf.entries))
        return self._candidates[leaf]

    @cached_property
    def _entries_by_mnemonic(self) -> dict[str, list[Entry]]:
        entries: dict[str, list[Entry]] = {}
        for entry in self.index:
            entries.setdefault(entry.mnemonic, []).append(entry)
        return entries

    @cached_property
    def _mnemonics_by_lower_case(self) -> dict[str, str]:
        respelled = {other.lower(): own for other, own in self.spellings.items() if own in self._entries_by_mnemonic}
        return respelled | {mnemonic.lower(): mnemonic for mnemonic in self._entries_by_mnemonic}

    @cached_property
    def _files_by_variant(self) -> dict[Variant, str]:
        files = {variant: name for name in self.file_names for variant in self.scope(name).variants()}
        for variant, other in undeclared_overlaps(list(files)):
            complaint = f"it overlaps {other.key}, and neither lists the other in `after`"
            raise DataError(f"{self.id}/{files[variant]}.toml: {variant.key}: {complaint}")
        return files

    @cached_property
    def _folders(self) -> list[Path]:
        return [*(self.parent._folders if self.parent else ()), self.folder]

    @cached_property
    def file_names(self) -> list[str]:
        return sorted({path.stem for folder in self._folders for path in folder.glob("*.toml")} - _SPECIAL_FILES)

    @cached_property
    def shared_scope(self) -> Scope:
        """What every file can name: the family's common and included files, and then each target's shared ones."""
        family = [_read(self.folder.parent, name) for name in ("common", *self._includes)]
        by_target = zip(*map(self._versions_of, _SHARED_FILES), strict=True)
        return Scope(f"{self.id}/common.toml", self._layers(chain(family, *by_target)))

    def scope(self, name: str) -> Scope:
        if name not in self._scopes:
            layers = self._layers(self._versions_of(name))
            # Two threads must end up with the same objects.
            self._scopes.setdefault(name, Scope(f"{self.id}/{name}.toml", layers, self.shared_scope))
        return self._scopes[name]

    def _versions_of(self, name: str) -> list[Document]:
        """A file in each target that this one extends, and then its own."""
        if name not in self._versions:
            self._versions[name] = [*(self.parent._versions_of(name) if self.parent else ()), _read(self.folder, name)]
        return self._versions[name]

    def _layers(self, documents: Iterable[Document]) -> list[Document]:
        return [_in_mode(document, self.mode) for document in documents if document]

    def _load(self, entry: Entry) -> Variant:
        return self.scope(entry.file).variant(entry.key)

    def __repr__(self) -> str:
        return f"<Target {self.full_id}>"


@lasting
@cache
def all_targets() -> list[Target]:
    """The likeliest first."""
    targets = map(_shipped, _folders_by_id().values())
    return sorted(targets, key=lambda target: (target.preference, target.order, target.id))


@lasting
@cache
def _folders_by_id() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in DATA.glob("*/*/target.toml")}


@lasting
@cache
def _shipped(folder: Path) -> Target:
    return Target(folder, relative=_shipped)


@cache
def gpu_names() -> GpuNames:
    gpus = ((target.vendor, gpu, target.id) for target in all_targets() for gpu in target.gpus)
    return GpuNames(DATA / "notes" / "gpu_names.toml", gpus)


def find_target(name: str, mode: str = "") -> Target:
    """By id, alias or a GPU's name, which `:` and a mode may follow."""
    alias, _, named_mode = _as_alias(name).partition(":")
    mode = mode or named_mode
    wanted = {name.strip().lower(), alias, alias.replace("-", "").replace("_", "")}
    if target := _target_among(wanted):
        if not target.runs_in(mode):
            own = " and ".join(target.modes) or target._only_mode
            raise UserError(f"{target.name} has no {mode[:40]!r}: " + (f"it runs {own}" if own else "it has no modes"))
        return target.in_mode(mode)
    if alias and (named := gpu_names().target_of(alias)):
        return find_target(named, mode)
    is_gpu = _NUMBER.search(alias) and _series(alias).rstrip("_") in (_series(target.id) for target in all_targets())
    why = "that GPU is not supported; the targets are" if is_gpu else "expected one of"
    raise UserError(f"unknown target {name[:40]!r}: {why} {name_targets(all_targets(), by_id=True)}")


def _target_among(names: set[str]) -> Target | None:
    """An id is found without reading about the other targets."""
    if ids := names & _folders_by_id().keys():
        return _shipped(_folders_by_id()[min(ids)])
    return next((target for target in all_targets() if not names.isdisjoint([target.id, *target.aliases])), None)


def oldest_first(targets: Iterable[Target]) -> list[Target]:
    return sorted(targets, key=lambda target: (target.order, target.id))


def name_targets(targets: Iterable[Target], by_id: bool = False) -> str:
    """Their names, with a range ("A to C") for numbered targets that follow each other."""
    named = {target.usual for target in targets}
    parts = []
    for _, run in groupby(oldest_first(all_targets()), lambda target: (target in named, _series(target.id))):
        names = [target.id if by_id else target.name for target in run if target in named]
        parts += [f"{names[0]} to {names[-1]}"] if len(names) >= _SHORTEST_RANGE else names
    return ", ".join(parts)


def _series(name: str) -> str:
    """The letters before a GPU's number."""
    return _NUMBER.split(name)[0]


def _as_alias(name: str) -> str:
    return "".join(name.lower().split())


def _winners_first(variants: Iterable[Variant]) -> list[Variant]:
    listed = list(variants)
    if len(listed) == 1 or not any(variant.after for variant in listed):
        return listed
    winners = {variant: [other for other in listed if yields_to(variant, other)] for variant in listed}
    return list(TopologicalSorter(winners).static_order())


def _in_mode(document: Document, mode: str) -> Document:
    """A file's table that is named after the mode says what is different in it."""
    return _merged(document, document[mode]) if mode in document else document


def _merged(base: Document, changes: Document) -> Document:
    tables = (key for key, value in changes.items() if isinstance(value, dict) and isinstance(base.get(key), dict))
    return {**base, **changes, **{key: _merged(base[key], changes[key]) for key in tables}}


@lru_cache(maxsize=128)
def _parse(data: bytes) -> Document:
    """A target's other modes read the same files, and none changes what it has read."""
    return rtoml.loads(data.decode())


def _read(folder: Path, name: str) -> Document:
    """Empty where there is no such file."""
    try:
        with open(f"{folder}/{name}.toml", "rb", buffering=0) as file:  # noqa: PTH123 (a third of `read_text`'s time)
            return _parse(file.read())
    except FileNotFoundError:
        return {}
    except rtoml.TomlParsingError as error:
        raise DataError(f"{folder.name}/{name}.toml: {error}") from error
