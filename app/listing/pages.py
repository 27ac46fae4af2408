"""Random access to a long function: the instruction at an address, and any run of its lines."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..codec.api import decode
from ..codec.instruction import Instruction
from ..codec.registry import family_of, programs_of
from ..isa.errors import UserError
from ..isa.lazy import cached_property
from ..objects.binary import Code

if TYPE_CHECKING:
    from .fast.framing import Starts


class Lines:
    """The lines of a function's listing, decoded only as far as each question needs."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self._family, self._is_program = family_of(code.target), bool(programs_of(code.target))

    def __len__(self) -> int:
        return len(self._starts)

    def between(self, first: int, stop: int) -> list[Instruction]:
        if self._is_program:
            return self._program[first:stop]
        if first >= len(self):
            return []
        start, code = self._starts[first], self.code
        end = self._starts[stop] if stop < len(self) else code.window.size
        return list(decode(code.target, code.window.read(start, end - start), code.address + start, code.kind))

    def index_of(self, address: int) -> int:
        """The line that holds the byte at this address."""
        offset = address - self.code.address
        if not 0 <= offset < self.code.window.size:
            raise UserError(f"there is no code at address {address:#x}")
        if not self._is_program:
            return bisect_right(self._starts, offset) - 1
        return next(index for index, line in enumerate(self._program) if 0 <= address - line.address < len(line.data))

    def at(self, address: int) -> Instruction:
        index = self.index_of(address)
        [instruction] = self.between(index, index + 1)
        if instruction.address != address:
            raise UserError(f"{address:#x} is inside the instruction at {instruction.address:#x}")
        return instruction

    @property
    def mix(self) -> Counter[str | None]:
        """How often each mnemonic occurs. None counts the data."""
        if self._is_program:
            return Counter(instruction.mnemonic for instruction in self._program)
        from .fast.bulk import count_mnemonics

        return count_mnemonics(self.code)

    @cached_property
    def _starts(self) -> "Sequence[int] | Starts":
        if self._is_program:
            return [instruction.address - self.code.address for instruction in self._program]
        if self._family.unit == self._family.longest:
            return range(0, self.code.window.size, self._family.unit)
        from .fast.framing import Starts

        return Starts(self.code)

    @cached_property
    def _program(self) -> list[Instruction]:
        code = self.code
        return list(decode(code.target, code.window.read(), code.address, code.kind))
