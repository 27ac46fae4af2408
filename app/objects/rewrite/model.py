"""A function's new code, and how it stands to the old. Offsets count from the function's start unless they say so."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...isa.errors import UserError
from ...isa.lazy import cached_property
from ..nv_info import Entry


class StaleError(UserError):
    """Something holds an offset into the function, and cannot be made to follow."""


class NoRoomError(UserError):
    """The new code cannot go into this file at all."""


class Carried(NamedTuple):
    """Where the relocations at an old offset now apply."""

    offset: int
    bias: int = 0
    """For one that is relative to the program counter: how far it now lies past that address."""
    target: int | None = None
    """The place in the function that it now names."""


class JumpTable(NamedTuple):
    branch: int
    cases: tuple[int, ...]


class Needs(NamedTuple):
    """What some code asks of its launch."""

    registers: int = 0
    barriers: int = 0
    has_grid_depth: bool = False
    """It reads the block's index along z."""


@dataclass
class NewCode:
    data: bytes
    origins: Sequence[tuple[int, int]]
    """The offset of each line, and that of the old line whose place in the source it takes."""
    bounds: Mapping[int, int]
    """For the start of each old line, and the end: where a range of code that began or ended there now does."""
    moves_lines: bool
    relocations: Mapping[int, Sequence[Carried]] = field(default_factory=dict)
    biases: Mapping[int, int] = field(default_factory=dict)
    """`Carried.bias` as it was, by a relocation's offset. It may be another function's."""
    entries: Sequence[Entry] = ()
    jump_tables: Mapping[int, JumpTable] = field(default_factory=dict)
    """By the old offset of their branch."""
    has_pointers: bool = False
    """It calls its own subroutines through a register."""
    needs: tuple[Needs, Needs] = (Needs(), Needs())
    """Those of the old code, and of the new."""
    filler: bytes = b"\0"


@dataclass
class Layout:
    """Where the offsets of a code section go."""

    code: NewCode
    start: int
    end: int
    """Of the old function, in its section."""
    shift: int
    """How far all that follows moves."""
    is_adjoined: bool = False
    """Another function starts at `end`."""

    def moved(self, offset: int, is_end: bool = False) -> int:
        """Both count from the section's start. `is_end` says that a range stops there."""
        if offset <= self.start:
            return offset
        if offset > self.end or (offset == self.end and self.is_adjoined and not is_end):
            return offset + self.shift
        return self.start + self.code.bounds[self._bounds[bisect_left(self._bounds, offset - self.start)]]

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    @cached_property
    def _bounds(self) -> list[int]:
        return sorted(self.code.bounds)
