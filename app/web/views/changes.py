"""One instruction on two targets."""

from typing import Any, NamedTuple

from ...catalog.changes import InstructionChange, VariantChange, changes
from ...catalog.store import Catalog
from ...codec.edit import own_example
from ...codec.instruction import Instruction
from ...isa.target import Target
from . import lookup


class Side(NamedTuple):
    example: Instruction
    marked: int  # the bits of the fields that differ


def instruction_change(catalog: Catalog, before: Target, after: Target, name: str) -> InstructionChange:
    mnemonic = before.mnemonic_named(name) or lookup.mnemonic_named(after, name)
    return changes(catalog, before.id, after.id, mnemonic)[0]


def instruction_comparison(catalog: Catalog, before: Target, after: Target, name: str) -> dict[str, Any]:
    change = instruction_change(catalog, before, after, name)
    variants = [{v.key: v for v in target.variants_of(change.mnemonic)} for target in (before, after)]

    def side(index: int, key: str, changed: VariantChange | None = None) -> Side:
        variant = variants[index][key]
        names = [field.name for field in changed.fields] if changed else []
        if changed and changed.opcodes[0] != changed.opcodes[1]:
            names.append(variant.opcode_field.name)
        marked = sum(field.bits.mask for field in variant.fields if field.name in names)
        return Side(own_example((before, after)[index], variant), marked)

    return {
        "before": before,
        "after": after,
        "change": change,
        "changed": [(found, side(0, found.key, found), side(1, found.key, found)) for found in change.changed],
        "removed": [side(0, key).example for key in change.removed],
        "added": [side(1, key).example for key in change.added],
    }
