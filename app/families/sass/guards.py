"""Guards as numbers, to tell when two instructions never both run in one thread."""

from functools import cache

from ...analysis.registers import RegisterSpace
from ...analysis.step import Step
from ...isa.bits import Bits

_GUARD = Bits.parse("15:12")
_TRUE, _NEGATED = 7, 8


class Guards:
    """A guard is its predicate's set of registers, or the negative of that under `!`. Without one it is 0."""

    def __init__(self, space: RegisterSpace) -> None:
        self._by_field = {
            field: [space.run(file, [value & _TRUE]) * (-1 if value & _NEGATED else 1) for value in range(16)]
            for field, file in (("Pg", "P"), ("UPg", "UP"))
        }

    def of(self, step: Step) -> int:
        if not step.conditional or not step.variant:
            return 0
        return self._by_field["UPg" if "UPg" in step.variant.by_name else "Pg"][_GUARD.extract(step.word)]


guards_of = cache(Guards)


def never_runs(step: Step) -> bool:
    """It is under `@!PT`, so only its control code counts."""
    return step.conditional and _GUARD.extract(step.word) == _TRUE | _NEGATED
