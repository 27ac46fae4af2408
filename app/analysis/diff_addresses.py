"""The bits of a function's words that hold an address, and so change when code only moves."""

from collections.abc import Iterable
from enum import Enum
from typing import ClassVar, NamedTuple

from ..codec.family import FamilyPart
from ..isa.template import Value, printed
from ..isa.types.basic import Integer
from .function import Function


class Anchor(Enum):
    """What an address belongs to, which decides where it goes when lines move."""

    TARGET = "x"  # wherever its label is put
    START = "start"  # the function
    RETURN = "return"  # the call before it
    PC = "pc"  # the instruction before it, which reads the program counter


class Place(NamedTuple):
    anchor: Anchor
    address: int


class Reference(NamedTuple):
    mask: int
    address: int | None
    """None where another line tells, as for the upper half of an offset."""
    spelling: str = ""
    """The operand in assembly, with `{}` for the label of each place."""
    places: tuple[Place, ...] = ()
    is_computed: bool = False
    """It is added to the program counter, and may lead to data or another function."""


class CodeAddresses(FamilyPart):
    module = "code_addresses"
    reach_other_functions: ClassVar[bool] = False
    """Whether equal bytes with equal relocations may still name different functions or variables."""
    branch_spelling: ClassVar[str] = "{}"

    def references(self, function: Function) -> dict[int, Reference]:
        """By line. Bits that a linker is yet to write hold no address."""
        found = {}
        for line, step in enumerate(function.steps):
            if step.distance is not None and step.variant and function.symbol_in(line) is None:
                values = (part for part in printed(step.variant.syntax, step.word) if isinstance(part, Value))
                mask = sum(
                    value.bits.mask for value in values if isinstance(value.type, Integer) and value.type.relative
                )
                address = function.addresses[line] + step.distance
                found[line] = Reference(mask, address, self.branch_spelling, (Place(Anchor.TARGET, address),))
        return found

    def anchor_after(self, function: Function, line: int) -> Anchor | None:
        """What the address after a line is, if the line is a call or reads the program counter."""
        return None

    def unfollowed(self, function: Function, references: dict[int, Reference]) -> Iterable[tuple[int, str]]:
        """The lines that depend on where code lies in a way that neither these nor the file's records tell, and why."""
        return ()

    def program_counters(self, function: Function) -> dict[int, int]:
        """By line: the address to which it adds its constant."""
        return {}

    def may_reach_far(self, code: bytes) -> bool:
        """False if the code cannot name an address that is beyond a branch's reach. This is quick."""
        return True


def field_mask(function: Function, line: int, name: str) -> int:
    variant = function.steps[line].variant
    return variant.by_name[name].bits.mask if variant and name in variant.by_name else 0
