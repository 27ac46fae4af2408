"""Fields, and conditions on their values."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache, reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from .bits import Bits
from .lazy import Shared, cached_property
from .types.base import OperandType


class Role(StrEnum):
    OPCODE = "opcode"
    FIXED = "fixed"  # not part of the opcode, but this variant allows only one value
    GUARD = "guard"
    OPERAND = "operand"
    MODIFIER = "modifier"
    CONTROL = "control"
    UNUSED = "unused"  # never printed; hardware may still read it, so it has a default


class Bitfield:
    """As much of a field as it takes to draw it."""

    __slots__ = ("bits", "name", "role")

    def __init__(self, name: str, role: Role, bits: Bits) -> None:
        self.name, self.role, self.bits = name, role, bits

    def __repr__(self) -> str:
        return f"<{self.name} {self.role} {self.bits}>"

    @property
    def is_constant(self) -> bool:
        return self.role in (Role.OPCODE, Role.FIXED)


class Field(Bitfield):
    __slots__ = ("default", "type")

    def __init__(self, name: str, role: Role, bits: Bits, type: OperandType, default: int = 0) -> None:
        super().__init__(name, role, bits)
        self.type = type
        self.default = default  # the only value of an opcode or fixed field


class Term(NamedTuple):
    """A field holds one of `values`, or none of them."""

    field: Field
    values: frozenset[int]
    negated: bool = False

    def holds(self, word: int) -> bool:
        return (self.field.bits.extract(word) in self.values) != self.negated


class Condition(metaclass=Shared):
    """Alternatives, each a run of terms that must all hold: `a=1&b!=7|c=2,4..6`. Empty is always true."""

    def __init__(self, alternatives: tuple[tuple[Term, ...], ...]) -> None:
        self.alternatives = alternatives

    @staticmethod
    def parse(text: str, fields: Mapping[str, Field]) -> "Condition":
        names, _ = _read_condition(text)
        return _condition(text, *[find_field(name, fields) for name in names])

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

    @property
    def lone_term(self) -> tuple[int, set[int], bool] | None:
        """Where it has only one: its mask, its values as they stand in a word, and whether it is negated."""
        return self._in_place[0][0] if len(self.terms) == len(self.alternatives) == 1 else None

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


@cache
def _read_condition(text: str) -> tuple[list[str], list[list[tuple[str, frozenset[int], bool]]]]:
    """The fields that it names, and its alternatives."""
    alternatives = [[_read_term(term) for term in alternative.split("&") if term] for alternative in text.split("|")]
    return list({name: None for terms in alternatives for name, _, _ in terms}), alternatives


def _read_term(text: str) -> tuple[str, frozenset[int], bool]:
    name, _, listed = text.partition("=")
    spans = [[int(end, 0) for end in span.split("..")] for span in listed.split(",")]
    values = frozenset(chain.from_iterable(range(span[0], span[-1] + 1) for span in spans))
    return name.removesuffix("!"), values, name.endswith("!")


@cache
def _condition(text: str, *fields: Field) -> Condition:
    names, alternatives = _read_condition(text)
    named = dict(zip(names, fields, strict=True))
    return Condition(
        tuple(tuple(Term(named[name], values, negated) for name, values, negated in terms) for terms in alternatives)
    )
