"""Targets: finding them by name, and loading their descriptions a file at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, reduce
from graphlib import TopologicalSorter
from importlib import import_module
from operator import and_
from pathlib import Path
from typing import Any, NamedTuple

import rtoml

from .checks import undeclared_overlaps, yields_to
from .errors import DescriptionError, UserError
from .loader import Scope
from .model import Format, Variant

DATA = Path(import_module("isaview.data").__path__[0])
_SHARED_FILES = ("common", "types")
_SPECIAL_FILES = {"target", "index", *_SHARED_FILES}


class FileSummary(NamedTuple):
    """What the index says of one description file."""

    mnemonics: list[str]
    opcodes: dict[int, list[int]]  # the values under each opcode mask


class Target:
    """One GPU's instruction set. With an `index.toml`, a file is read only when an input needs it."""

    def __init__(self, folder: Path) -> None:
        about = _read(folder / "target.toml")
        self.folder = folder
        self.id = folder.name
        self.name: str = about["name"]
        self.product: str = about["product"]
        self.vendor: str = about["vendor"]
        self.family: str = about["family"]
        self.aliases: list[str] = about.get("aliases", [])
        self.order: int = about.get("order", 0)
        self.redirects: dict[str, str] = about.get("redirects", {})  # released keys that are gone
        self.spellings: dict[str, str] = about.get("spellings", {})  # other tools' names for mnemonics
        self.parent = Target(folder.parent / about["extends"]) if "extends" in about else None
        self._scopes: dict[str, Scope] = {}
        self._loaded: dict[str, list[Variant]] = {}
        self._by_opcode: dict[tuple[int, int], list[Variant]] = {}

    @property
    def mnemonics(self) -> list[str]:
        return sorted(self._files_by_mnemonic)

    @cached_property
    def variants(self) -> list[Variant]:
        """All of them, checked against each other."""
        variants = [variant for name in self._file_names for variant in self._variants_in(name)]
        self._check_overlaps(variants)
        return variants

    @cached_property
    def formats(self) -> dict[str, Format]:
        scopes = [self.shared_scope, *(self._scope(name) for name in self._file_names)]
        return {found.name: found for scope in scopes for found in scope.formats()}

    def mnemonic_named(self, name: str) -> str | None:
        """The mnemonic in its own letter case and spelling."""
        return self._mnemonics_by_lower_case.get(name.lower())

    def variants_of(self, mnemonic: str) -> list[Variant]:
        names = self._files_by_mnemonic.get(mnemonic, ())
        return [variant for name in names for variant in self._variants_in(name) if variant.mnemonic == mnemonic]

    @property
    def opcode_masks(self) -> list[int]:
        return list(self._files_by_opcode)

    def candidates(self, word: int) -> list[Variant]:
        """The variants that have this word's opcode, those that win an overlap first."""
        found: list[Variant] = []
        common, masks_by_start = self._masks_by_start
        for mask, files in masks_by_start.get(word & common, ()):
            if (opcode := word & mask) in files:
                if (mask, opcode) not in self._by_opcode:
                    self._by_opcode[mask, opcode] = _winners_first(
                        variant
                        for name in files[opcode]
                        for variant in self._variants_in(name)
                        if variant.opcode_mask == mask and variant.match & mask == opcode
                    )
                same_opcode = self._by_opcode[mask, opcode]
                found = _winners_first([*found, *same_opcode]) if found else same_opcode
        return found

    def summarise(self) -> dict[str, FileSummary]:
        """The index, worked out from the descriptions."""
        summaries = {}
        for name in self._file_names:
            variants = self._variants_in(name)
            opcodes: dict[int, set[int]] = defaultdict(set)
            for variant in variants:
                opcodes[variant.opcode_mask].add(variant.match & variant.opcode_mask)
            mnemonics = sorted({variant.mnemonic for variant in variants})
            summaries[name] = FileSummary(mnemonics, {mask: sorted(found) for mask, found in opcodes.items()})
        return summaries

    @cached_property
    def index(self) -> dict[str, FileSummary]:
        if not (self.folder / "index.toml").exists():
            return self.summarise()
        summaries = {}
        for name, (mnemonics, *opcode_lists) in _read(self.folder / "index.toml").items():
            numbers = [[int(number, 16) for number in listed.replace(":", "").split()] for listed in opcode_lists]
            summaries[name] = FileSummary(mnemonics.split(), {mask: values for mask, *values in numbers})
        return summaries

    @cached_property
    def _files_by_mnemonic(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for name, summary in self.index.items():
            for mnemonic in summary.mnemonics:
                files.setdefault(mnemonic, []).append(name)
        return files

    @cached_property
    def _mnemonics_by_lower_case(self) -> dict[str, str]:
        respelled = {spelling.lower(): mnemonic for spelling, mnemonic in self.spellings.items()}
        return respelled | {mnemonic.lower(): mnemonic for mnemonic in self._files_by_mnemonic}

    @cached_property
    def _files_by_opcode(self) -> dict[int, dict[int, list[str]]]:
        files: dict[int, dict[int, list[str]]] = {}
        for name, summary in self.index.items():
            for mask, opcodes in summary.opcodes.items():
                for opcode in opcodes:
                    files.setdefault(mask, {}).setdefault(opcode, []).append(name)
        return files

    @cached_property
    def _masks_by_start(self) -> tuple[int, dict[int, list[tuple[int, dict[int, list[str]]]]]]:
        """The bits that every opcode has, and for each of their values the opcode masks that are left to try."""
        common = reduce(and_, self._files_by_opcode, -1)
        by_start = defaultdict(list)
        for mask, files in self._files_by_opcode.items():
            for start in {opcode & common for opcode in files}:
                by_start[start].append((mask, files))
        return common, by_start

    @cached_property
    def _folders(self) -> list[Path]:
        return [*(self.parent._folders if self.parent else ()), self.folder]

    @cached_property
    def _file_names(self) -> list[str]:
        return sorted({path.stem for folder in self._folders for path in folder.glob("*.toml")} - _SPECIAL_FILES)

    @cached_property
    def shared_scope(self) -> Scope:
        return Scope(f"{self.id}/common.toml", [layer for name in _SHARED_FILES for layer in self._layers(name)])

    def _layers(self, name: str) -> list[dict[str, Any]]:
        return [_read(path) for folder in self._folders if (path := folder / f"{name}.toml").exists()]

    def _scope(self, name: str) -> Scope:
        if name not in self._scopes:
            self._scopes[name] = Scope(f"{self.id}/{name}.toml", self._layers(name), self.shared_scope)
        return self._scopes[name]

    def _variants_in(self, name: str) -> list[Variant]:
        if name not in self._loaded:
            variants = self._scope(name).variants()
            self._check_overlaps(variants, name)
            self._loaded.setdefault(name, variants)  # two threads must end up with the same objects
        return self._loaded[name]

    def _check_overlaps(self, variants: Sequence[Variant], file_name: str = "") -> None:
        for variant, other in undeclared_overlaps(variants):
            name = file_name or next(name for name, loaded in self._loaded.items() if variant in loaded)
            raise DescriptionError(
                f"{self.id}/{name}.toml: {variant.key}: it overlaps {other.key}, and neither lists the other in `after`"
            )

    def __repr__(self) -> str:
        return f"<Target {self.id}>"


@cache
def all_targets() -> list[Target]:
    targets = [Target(path.parent) for path in DATA.glob("*/target.toml")]
    return sorted(targets, key=lambda target: (target.order, target.id))


def find_target(name: str) -> Target:
    wanted = name.strip().lower()
    for target in all_targets():
        if wanted == target.id or wanted in target.aliases:
            return target
    known = ", ".join(target.id for target in all_targets())
    raise UserError(f"unknown target {name[:40]!r}: expected one of {known}")


def _winners_first(variants: Iterable[Variant]) -> list[Variant]:
    listed = list(variants)
    winners = {variant: [other for other in listed if yields_to(variant, other)] for variant in listed}
    return list(TopologicalSorter(winners).static_order())


def _read(path: Path) -> dict[str, Any]:
    try:
        return rtoml.loads(path.read_text(encoding="utf-8"))
    except rtoml.TomlParsingError as error:
        raise DescriptionError(f"{path.parent.name}/{path.name}: {error}") from error
