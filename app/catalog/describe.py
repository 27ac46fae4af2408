"""What browsing asks of a description: which variant leads, which field is the opcode, which values a type has."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache

from ..isa.fields import Field, Role
from ..isa.model import Variant
from ..isa.types.base import OperandType, Row


def commonest_first(variants: Iterable[Variant]) -> list[Variant]:
    return sorted(variants, key=lambda variant: -variant.seen)


def opcode_field(variant: Variant) -> Field:
    """The field that numbers the instruction. Where a format's own tag is an opcode too, that one lies above it."""
    return next(field for field in variant.fields if field.role is Role.OPCODE)


@cache
def table_rows(operand_type: OperandType) -> Sequence[Row]:
    return sorted(operand_type.rows(), key=lambda row: row.value)


@cache
def table_slug(operand_type: OperandType) -> str:
    """A name for URLs. Files name their types independently, so it also depends on the values."""
    content = repr((operand_type.width, [(row.pattern, row.text) for row in table_rows(operand_type)]))
    return f"{operand_type.name}-{zlib.crc32(content.encode()):08x}"
