"""The steps that cubins and code objects share."""

import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ..changes import Change
from ..elf import Section
from ..metadata.elf_function import ElfFunction
from ..window import DamagedError
from .debug import Debug
from .elf_copy import ElfCopy
from .frames import move_frames
from .line_tables import rewrite_lines
from .links import Relocator, move_symbols
from .model import Layout, NewCode, NoRoomError, StaleError

_Function = TypeVar("_Function", bound=ElfFunction[Any])
Updater = Callable[[Debug, Section], None]


class Written(NamedTuple):
    changes: list[Change]
    """Their offsets count from the start of the ELF file."""
    risks: list[str]
    """What was left stale, or is past a limit."""
    notes: list[str]
    layout: Layout


class Writer(Generic[_Function]):
    """Raises `NoRoomError`."""

    updaters: ClassVar[Mapping[str, Updater]] = {
        ".debug_line": rewrite_lines,
        ".debug_frame": move_frames,
        ".eh_frame": move_frames,
    }
    """For the sections that hold offsets into code, other than by relocations."""

    def __init__(self, function: _Function, code: NewCode) -> None:
        self.function, self.code, self.image = function, code, function.image
        self.copy = ElfCopy(function.image)
        self.risks: list[str] = []
        self.notes: list[str] = []

    def write(self) -> Written:
        try:
            return self._write()
        except struct.error as error:
            raise NoRoomError(
                "an offset or a size would not fit its field, so the file's tables are damaged"
            ) from error

    def _write(self) -> Written:
        section, layout = self.function.section, self.place_code()
        move_symbols(self.copy, section, layout)
        if not self.image.is_placed:
            for step in (Relocator.in_code, Relocator.elsewhere):
                with self.noting_risks():
                    step(Relocator(self.copy, section, layout))
        self.update_records(layout)
        debug = Debug(self.copy, section, layout)
        # A line table comes last, since it changes the offsets at which the others' relocations point into it.
        for other in sorted(self.image.sections(), key=lambda s: s.name == ".debug_line") * self.code.moves_lines:
            with self.noting_risks():
                if update := self.updaters.get(other.name):
                    update(debug, other)
                elif other.header.sh_size and not self.is_harmless(other):
                    raise StaleError(f"section {other.name!r} may hold offsets into the code; isaview cannot update it")
        return Written(self.copy.changes(), list(dict.fromkeys(self.risks)), self.notes, layout)

    @contextmanager
    def noting_risks(self) -> Iterator[None]:
        """The other steps still run, so that all that is in the way is named at once."""
        try:
            yield
        except (StaleError, DamagedError) as error:
            self.risks.append(str(error))

    def place_code(self) -> Layout:
        raise NotImplementedError

    def update_records(self, layout: Layout) -> None:
        raise NotImplementedError

    def is_harmless(self, section: Section) -> bool:
        """It holds no offset into the function, but through symbols and relocations."""
        raise NotImplementedError
