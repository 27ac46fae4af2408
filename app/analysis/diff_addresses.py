"""The bits of a function's words that hold an address, and so change when code only moves."""

from typing import ClassVar, NamedTuple

from ..codec.family import FamilyPart
from ..isa.template import Value, printed
from ..isa.types.basic import Integer
from .function import Function


class Reference(NamedTuple):
    mask: int
    address: int | None
    """None where another line tells, as for the upper half of an offset."""
    is_computed: bool = False
    """It is added to the program counter, and may lead to data or another function."""


class CodeAddresses(FamilyPart):
    module = "code_addresses"
    reach_other_functions: ClassVar[bool] = False
    """Whether equal bytes with equal relocations may still name different functions or variables."""

    def references(self, function: Function) -> dict[int, Reference]:
        """By line. Bits that a linker is yet to write hold no address."""
        found = {}
        for line, step in enumerate(function.steps):
            if step.distance is not None and step.variant and function.symbol_in(line) is None:
                values = (part for part in printed(step.variant.syntax, step.word) if isinstance(part, Value))
                mask = sum(
                    value.bits.mask for value in values if isinstance(value.type, Integer) and value.type.relative
                )
                found[line] = Reference(mask, function.addresses[line] + step.distance)
        return found


def field_mask(function: Function, line: int, name: str) -> int:
    variant = function.steps[line].variant
    return variant.by_name[name].bits.mask if variant and name in variant.by_name else 0
