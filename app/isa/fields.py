"""Fields, and conditions on their values."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import NamedTuple

from .bits import Bits
from .lazy import cached_property
from .types.base import OperandType


class Role(StrEnum):
    OPCODE = "opcode"
    FIXED = "fixed"  # not part of the opcode, but this variant allows only one value
    GUARD = "guard"
    OPERAND = "operand"
    MODIFIER = "modifier"
    CONTROL = "control"
    UNUSED = "unused"  # never printed; hardware may still read it, so it has a default


@dataclass(frozen=True, slots=True, eq=False)
class Bitfield:
    """As much of a field as it takes to draw it."""

    name: str
    role: Role
    bits: Bits

    @property
    def is_constant(self) -> bool:
        return self.role in (Role.OPCODE, Role.FIXED)


@dataclass(frozen=True, slots=True, eq=False)
class Field(Bitfield):
    type: OperandType
    default: int = 0  # the only value of an opcode or fixed field


class Term(NamedTuple):
    """A field holds one of `values`, or none of them."""

    field: Field
    values: frozenset[int]
    negated: bool = False

    def holds(self, word: int) -> bool:
        return (self.field.bits.extract(word) in self.values) != self.negated


@dataclass(frozen=True)
class Condition:
    """Alternatives, each a run of terms that must all hold: `a=1&b!=7|c=2,4..6`. Empty is always true."""

    alternatives: tuple[tuple[Term, ...], ...]

    @staticmethod
    def parse(text: str, fields: Mapping[str, Field]) -> "Condition":
        return Condition(
            tuple(
                tuple(_parse_term(term, fields) for term in alternative.split("&") if term)
                for alternative in text.split("|")
            )
        )

    @cached_property
    def terms(self) -> list[Term]:
        return [term for alternative in self.alternatives for term in alternative]

    @cached_property
    def mask(self) -> int:
        return reduce(or_, (term.field.bits.mask for term in self.terms), 0)

    @cached_property
    def _in_place(self) -> list[list[tuple[int, set[int], bool]]]:
        """The terms with their values where they stand in a word, so that testing one takes no call."""
        return [
            [(field.bits.mask, set(map(field.bits.deposit, values)), negated) for field, values, negated in terms]
            for terms in self.alternatives
        ]

    def holds(self, word: int) -> bool:
        for alternative in self._in_place:
            for mask, placed, negated in alternative:
                if (word & mask in placed) == negated:
                    break
            else:
                return True
        return False


def find_field(name: str, fields: Mapping[str, Field]) -> Field:
    if name not in fields:
        raise ValueError(f"there is no field {name!r}")
    return fields[name]


def _parse_term(text: str, fields: Mapping[str, Field]) -> Term:
    name, _, listed = text.partition("=")
    spans = [[int(end, 0) for end in span.split("..")] for span in listed.split(",")]
    values = frozenset(value for span in spans for value in range(span[0], span[-1] + 1))
    return Term(find_field(name.removesuffix("!"), fields), values, name.endswith("!"))
