"""What browsing asks of a description: which variant leads, what it is called, which values a type has."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache

from ..isa.fields import Field, Role
from ..isa.model import Variant
from ..isa.template import Choice, Literal, Value
from ..isa.types.base import OperandType, Row


def commonest_first(variants: Iterable[Variant]) -> list[Variant]:
    return sorted(variants, key=lambda variant: (-variant.seen, variant.size, variant.rank))


@cache
def table_rows(operand_type: OperandType) -> Sequence[Row]:
    return sorted(operand_type.rows(), key=lambda row: row.value)


@cache
def table_slug(operand_type: OperandType) -> str:
    """A name for URLs. Files name their types independently, so it also depends on the values."""
    rows = [(row.pattern, row.text) for row in table_rows(operand_type)]
    content = repr((operand_type.width, rows or operand_type.expected()))
    return f"{operand_type.name}-{zlib.crc32(content.encode()):08x}"


def variant_name(variant: Variant) -> str:
    """The mnemonic with the modifiers and suffix that every word of the variant prints: `I2I.S32.SAT`."""
    name = ""
    for part in variant.syntax:
        if isinstance(part, Choice) and not part.condition_mask:
            part = next(iter(part.branches[0].parts), part)
        if isinstance(part, Literal) and (name or part.is_mnemonic):
            name += part.text
            if " " in name:
                break
        elif name and isinstance(part, Value) and part.fields[0].role is Role.OPERAND:
            break
    return name.split(" ")[0] or variant.mnemonic


def printed_types(variant: Variant) -> dict[Field, OperandType]:
    """The type that spells each field. A template may name another than the field's own, or join fields."""
    named = {value.fields[0]: value.type for value in reversed(variant.values) if not value.picked}
    return {field: named.get(field, field.type) for field in variant.fields}
