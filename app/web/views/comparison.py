"""Two words side by side, and one instruction on two targets."""

from typing import Any, NamedTuple

from ...catalog.changes import InstructionChange, VariantChange, changes
from ...catalog.store import Catalog
from ...codec.edit import Draft, own_example
from ...codec.instruction import Instruction
from ...isa.errors import UserError
from ...isa.target import Target, find_target
from . import lookup
from .code import assembled, draft_named, guess_target, lone_draft
from .intent import intent_of


class Side(NamedTuple):
    example: Instruction
    marked: int  # the bits of the fields that differ


def read_pair(form: dict[str, str]) -> list[Draft | UserError | None]:
    """Each of `a` and `b` is hex or assembly. With no target given, the first decides it for both."""
    settings = {name: form.get(name, "") for name in ("arch", "address", "kind")}
    sides: list[Draft | UserError | None] = []
    for name in "ab":
        try:
            sides.append(draft := _read_side(form[name], settings) if form.get(name, "").strip() else None)
            settings |= {"arch": draft.target.id, "kind": draft.kind} if draft else {}
        except UserError as error:
            sides.append(UserError(str(error)))  # its traceback would keep all that was decoded
    return sides


def _read_side(text: str, settings: dict[str, str]) -> Draft:
    is_one_name = len(text.split()) == 1 and not any(map(str.isdigit, text)) and len(text.strip()) != 8
    target = find_target(settings["arch"]) if settings["arch"] else guess_target(text)
    if not target or not (is_one_name or intent_of(text).page != "decode"):
        return draft_named({**settings, "hex": text})
    result = assembled(target, text, settings["address"], settings["kind"])
    if result.errors:
        raise UserError(f"column {result.errors[0][0].column}: {result.errors[0][0].error}")
    if draft := lone_draft(result.instructions):
        return draft
    raise UserError(f"expected one instruction, but this is {len(result.instructions)}")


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
