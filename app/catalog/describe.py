"""From the loaded model to what people see of it: which variant leads, what it is called, and its records."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from ..isa import template
from ..isa.fields import Condition, Field, Role
from ..isa.model import Variant
from ..isa.template import AnyOrder, Choice, Literal, Value
from ..isa.types.base import Context, OperandType, Row
from ..isa.types.basic import Integer
from .records import Arithmetic, FieldRecord, Json, Part, TypeRecord, shared_field, shared_type

_WIDEST_WITH_HOLES = 5


def commonest_first(variants: Iterable[Variant]) -> list[Variant]:
    return sorted(variants, key=lambda variant: (-variant.seen, variant.size, variant.rank))


@cache
def table_rows(operand_type: OperandType) -> Sequence[Row]:
    return sorted(operand_type.rows(), key=lambda row: row.value)


@cache
def type_record(found: OperandType) -> TypeRecord:
    rows, accepts = tuple(table_rows(found)), found.expected()
    # The slug is for URLs. Files name their types independently, so it also depends on the values.
    content = repr((found.width, [(row.pattern, row.text) for row in rows] or accepts))
    slug = f"{found.name}-{zlib.crc32(content.encode()):08x}"
    arithmetic = (
        Arithmetic(found.signed, found.scale, found.bias, found.relative) if isinstance(found, Integer) else None
    )
    about = (slug, found.name, type(found).__name__, found.width, accepts, arithmetic)
    return shared_type(*about, rows, _holes(found), bool(found.cubes()))


def _holes(found: OperandType) -> tuple[int, ...] | None:
    if found.width > _WIDEST_WITH_HOLES or found.uses_context:
        return None
    holes = tuple(value for value in range(1 << found.width) if found.format(value, Context()) is None)
    return holes if len(holes) <= len(table_rows(found)) else None


@cache
def field_record(field: Field, printed_as: OperandType) -> FieldRecord:
    return shared_field(field.name, field.role, field.bits, type_record(field.type), type_record(printed_as))


@lru_cache(maxsize=512)
def field_records(variant: Variant) -> dict[Field, FieldRecord]:
    named = {value.fields[0]: value.type for value in reversed(variant.values) if not value.picked}
    return {field: field_record(field, named.get(field, field.type)) for field in variant.fields}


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


def shown_facts(facts: Mapping[str, str]) -> dict[str, str]:
    """Leaves out the facts whose names start with `_`, which are only for the family's code."""
    return {name: value for name, value in facts.items() if not name.startswith("_")}


def part_json(part: template.Part) -> Part:
    if isinstance(part, Literal):
        return part.text
    if isinstance(part, Value):
        names = [field.name for field in part.fields]
        return {"fields": names, "bits": part.bits.slices, "type": type_record(part.type).slug}
    if isinstance(part, AnyOrder):
        return {"any_order": list(map(part_json, part.parts))}
    return {
        "first_of": [
            {"when": condition_json(b.condition), "parts": list(map(part_json, b.parts))} for b in part.branches
        ]
    }


def condition_json(condition: Condition) -> list[list[Json]]:
    return [
        [{"field": term.field.name, "not_in" if term.negated else "in": sorted(term.values)} for term in alternative]
        for alternative in condition.alternatives
    ]
