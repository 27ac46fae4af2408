"""What pages and JSON know of the encodings: plain values that need no loaded target.

`describe.py` makes them from the model, `rows.py` stores them, and `reference.py` reads them back.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from ..isa.bits import Bits
from ..isa.effect_summary import EffectSummary
from ..isa.fields import Bitfield, Role
from ..isa.types.base import Row

Json: TypeAlias = dict[str, Any]
Part: TypeAlias = str | Json  # of a syntax template, as the export spells it


class Arithmetic(NamedTuple):
    """How an integer type's raw bits become the number that is printed."""

    signed: bool
    scale: int
    bias: int
    relative: bool


@dataclass(frozen=True, eq=False)
class TypeRecord:
    slug: str
    name: str
    kind: str
    width: int
    accepts: str
    arithmetic: Arithmetic | None
    rows: tuple[Row, ...]
    holes: tuple[int, ...] | None  # the undefined values; None where they are too many to list
    restricts: bool  # as a constraint, it has a table of the legal values


class FieldRecord(Bitfield):
    """Its default is a part of its variant's or format's default word, so that many of those can share it."""

    __slots__ = ("printed_as", "type")

    def __init__(self, name: str, role: Role, bits: Bits, type: TypeRecord, printed_as: TypeRecord) -> None:
        super().__init__(name, role, bits)
        self.type = type
        self.printed_as = printed_as  # a template may name another type than the field's own, or join fields


Layout: TypeAlias = tuple[FieldRecord, ...]  # lowest bit first

# Equal records are one object, so what has been drawn for one serves every variant and target that has it.
shared_type = cache(TypeRecord)
shared_field = cache(FieldRecord)


class ValueRecord(NamedTuple):
    """The joined bits of some fields, and the type that spells or constrains them."""

    names: tuple[str, ...]
    bits: Bits
    type: TypeRecord


class Template(NamedTuple):
    parts: Sequence[Part]
    values: Sequence[ValueRecord]  # everything that it may print, in order


class FormatRecord(NamedTuple):
    name: str
    size: int
    kind: str
    facts: Mapping[str, str]
    words: Sequence[str]  # the formats that it is made of, lowest first
    default: int
    fields: Layout


class VariantRecord(NamedTuple):
    key: str
    mnemonic: str
    name: str
    format: str
    kind: str
    signature: str
    size: int
    tail: Json | None
    opcode: int
    mask: int
    match: int
    default: int
    example: int
    after: Sequence[str]
    checks: Sequence[str]
    confirmed: bool
    seen: int
    facts: Mapping[str, str]
    fields: Layout
    syntax: Template
    legal: Template
    effects: EffectSummary
    definitions: Sequence[str]  # their keys


def values_of(part: Part) -> Iterator[Json]:
    """Those within a template part, in order."""
    if isinstance(part, str):
        return
    if "type" in part:
        yield part
    for inner in (*part.get("any_order", ()), *(p for branch in part.get("first_of", ()) for p in branch["parts"])):
        yield from values_of(inner)
