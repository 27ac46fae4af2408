"""Sets of registers as integers, with a bit for each."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

from ..isa.effects import effects_for
from ..isa.errors import UserError
from ..isa.target import Target

UNKNOWN = 1
"""The bit that stands for registers which are not known."""


class RegisterSpace:
    """Gives each register of a target its bit."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._bits: dict[str, int] = {}
        self.files: dict[str, int] = {}
        """The set of each register file."""
        for file, names in effects_for(target).table.files.items():
            first = 1 + len(self._bits)
            self._bits |= {name: 1 << place for place, name in enumerate(names, first)}
            self.files[file] = (1 << len(names)) - 1 << first
        self.width = 1 + len(self._bits)

    def set_of(self, names: Iterable[str]) -> int:
        return sum({self._bits[name] for name in names})

    def run(self, file: str, numbers: Iterable[int]) -> int:
        """The registers of a file that have these numbers. A damaged count may give far more than there are."""
        whole = self.files[file]
        return sum((whole & -whole) << number for number in islice(numbers, whole.bit_count())) & whole

    def named(self, name: str) -> int:
        """The set of one register, as a user spells it."""
        wanted = name.strip().lower()
        if bit := self._bits.get(name) or next((bit for own, bit in self._bits.items() if own.lower() == wanted), 0):
            return bit
        raise UserError(f"{name[:40]!r} is no single register of {self._target.name}")

    def names_in(self, registers: int) -> list[str]:
        return [name for name, bit in self._bits.items() if registers & bit]

    def up_to_highest(self, registers: int) -> int:
        """In each file, all the registers up to the highest of these."""
        return sum(whole & (1 << (registers & whole).bit_length()) - 1 for whole in self.files.values())


space_of = cache(RegisterSpace)
