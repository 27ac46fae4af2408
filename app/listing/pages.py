"""Random access to a long function: the instruction at an address, and any run of its lines."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from ..codec.api import decode
from ..codec.families import family_of
from ..codec.instruction import Instruction
from ..isa.errors import UserError
from .binary import Code

Survey = tuple[Sequence[int], Counter[str | None]]


def survey_of(code: Code) -> Survey:
    """Where each instruction starts, and how often each mnemonic occurs. This reads all of the code."""
    from .bulk import survey

    starts, mix = survey(code)
    return starts.data, mix


class Lines:
    """The lines of a function's listing, decoded only as far as each question needs."""

    def __init__(self, code: Code, surveyor: Callable[[Code], Survey] = survey_of) -> None:
        self.code = code
        self._surveyor = surveyor
        self._family = family_of(code.target)

    def __len__(self) -> int:
        return len(self._starts)

    def between(self, first: int, stop: int) -> list[Instruction]:
        if not self._family.is_sequential:
            return self._program[first:stop]
        if first >= len(self):
            return []
        start, code = self._starts[first], self.code
        end = self._starts[stop] if stop < len(self) else code.window.size
        # A word that is illegal is told from one that is cut off by what follows it.
        data = code.window.read(start, end - start + self._family.longest)
        found = decode(code.target, data, code.address + start, code.kind)
        return [instruction for instruction in found if instruction.address < code.address + end]

    def index_of(self, address: int) -> int:
        """The line that holds the byte at this address."""
        offset = address - self.code.address
        if not 0 <= offset < self.code.window.size:
            raise UserError(f"there is no code at address {address:#x}")
        if self._family.is_sequential:
            return bisect_right(self._starts, offset) - 1
        return self._starts.index(max(start for start in self._starts if start <= offset))

    def at(self, address: int) -> Instruction:
        index = self.index_of(address)
        [instruction] = self.between(index, index + 1)
        if instruction.address != address:
            raise UserError(f"{address:#x} is inside the instruction at {instruction.address:#x}")
        return instruction

    @property
    def mix(self) -> Counter[str | None]:
        """How often each mnemonic occurs. None counts the data."""
        if not self._family.is_sequential:
            return Counter(instruction.mnemonic for instruction in self._program)
        return self._survey[1]

    @cached_property
    def _starts(self) -> Sequence[int]:
        if not self._family.is_sequential:
            return [instruction.address - self.code.address for instruction in self._program]
        if self._family.unit == self._family.longest:
            return range(0, self.code.window.size, self._family.unit)
        return self._survey[0]

    @cached_property
    def _survey(self) -> Survey:
        return self._surveyor(self.code)

    @cached_property
    def _program(self) -> list[Instruction]:
        code = self.code
        return list(decode(code.target, code.window.read(), code.address, code.kind))
