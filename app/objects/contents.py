"""A file's table of contents, kept so that any function can be opened again without walking the file."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from ..isa.errors import UserError
from .binary import Binary, Code, Source, reopen
from .names import Demangler
from .short_names import NameFilter

MAX_FUNCTIONS = 500_000
MAX_NAME_CHARACTERS = 128 << 20
_CHECKPOINT_FUNCTIONS = 256


class ListedFunction(NamedTuple):
    arch: str
    symbol: str
    name: str
    """The symbol, demangled."""
    address: int
    size: int
    file_offset: int | None
    source: int
    """Which of `Contents.sources` holds it."""
    place: int
    """How many functions come before it there."""
    resources: Mapping[str, int | None] = {}
    """See `Metadata.summary`."""


@dataclass(frozen=True)
class Contents:
    functions: list[ListedFunction]
    sources: list[Source]
    skipped: list[str]
    damage: list[str]

    @classmethod
    def of(cls, stream: BinaryIO, checkpoint: Callable[[], None]) -> "Contents":
        binary, demangled = Binary(stream), Demangler()
        functions: list[ListedFunction] = []
        sources: list[Source] = []
        characters = place = 0
        for code in binary.select():
            checkpoint()
            assert code.source, "only containers have contents"
            if sources[-1:] != [code.source]:
                sources.append(code.source)
                place = 0
            symbol, window = code.function or "", code.window
            name = demangled(symbol)
            where = code.address, window.size, window.file_offset, len(sources) - 1, place
            functions.append(ListedFunction(code.target.full_id, symbol, name, *where, code.metadata.summary))
            place += 1
            characters += len(symbol) + len(name)
            if len(functions) > MAX_FUNCTIONS or characters > MAX_NAME_CHARACTERS:
                raise UserError(
                    f"the file is past the limit of {MAX_FUNCTIONS:,} functions or {MAX_NAME_CHARACTERS >> 20} MiB "
                    "of names; `isaview disasm` has no such limit"
                )
        return cls(functions, sources, binary.skipped_lines(), binary.damage)

    def open(self, stream: BinaryIO, number: int) -> Code:
        entry = self.functions[number]
        return reopen(stream, self.sources[entry.source], entry.place)

    def matching(self, arch: str, text: str, checkpoint: Callable[[], None]) -> list[tuple[int, ListedFunction]]:
        """The functions with their numbers. `checkpoint` is called now and then, and may raise."""
        wanted, found = NameFilter(text), []
        for number, entry in enumerate(self.functions):
            if not number % _CHECKPOINT_FUNCTIONS:
                checkpoint()
            if arch in ("", entry.arch, entry.arch.partition(":")[0]) and wanted.finds(entry.symbol, entry.name):
                found.append((number, entry))
        return found

    def to_json(self) -> str:
        return json.dumps([self.functions, [source._asdict() for source in self.sources], self.skipped, self.damage])

    @classmethod
    def from_json(cls, text: str) -> "Contents":
        functions, sources, skipped, damage = json.loads(text)
        return cls(
            [ListedFunction(*row) for row in functions], [Source(**source) for source in sources], skipped, damage
        )
