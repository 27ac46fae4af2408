"""What differs between two targets, for the pages and their JSON twins."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from ...catalog.store import Catalog
from ...codec.decoder import decode_one
from ...codec.instruction import Instruction
from ...editing.changes.difference import Difference
from ...editing.changes.findings import common_changes, instruction_finding, summaries, target_finding
from ...editing.changes.instructions import InstructionChange, VariantChange, instruction_change, target_changes
from ...editing.edit import own_example
from ...isa.model import Variant
from ...isa.notes import notes_of
from ...isa.target import Target
from ..not_found import NotFound
from . import lookup


class Comparison(NamedTuple):
    before: Target
    after: Target

    @staticmethod
    def named(arch: str, other: str) -> "Comparison":
        return Comparison(lookup.target_named(arch), lookup.target_named(other))

    def mnemonic(self, catalog: Catalog, name: str) -> str:
        try:
            return self.before.mnemonic_named(name) or lookup.mnemonic_named(catalog, self.after, name)
        except NotFound:
            return lookup.mnemonic_named(catalog, self.before, name)

    def instruction(self, mnemonic: str) -> InstructionChange:
        return instruction_change(self.before, self.after, mnemonic)

    def title(self, change: InstructionChange) -> str:
        home = self.before if change.status == "removed" else self.after
        note = notes_of(home).instruction(change.mnemonic)
        return note.title if note else ""

    def summaries(self, change: InstructionChange) -> list[str]:
        return list(summaries(self.before, self.after, change)) if change.status == "changed" else []

    def witness(self, change: VariantChange, difference: Difference) -> list[Instruction]:
        """As each target reads it."""
        sides = zip(self, (change.before, change.after), _witness_bytes(change, difference), strict=True)
        return [decode_one(target, data, kind=variant.kind) for target, variant, data in sides]


def _witness_bytes(change: VariantChange, difference: Difference) -> list[bytes]:
    sides = list(zip((change.before, change.after), difference.witness, strict=True))
    size = max(variant.size_of(word) for variant, word in sides)
    return [(word % (1 << 8 * size)).to_bytes(size, "little") for _, word in sides]


def targets_page(sides: Comparison) -> dict[str, Any]:
    changes = target_changes(*sides)
    return {
        "sides": sides,
        "changes": changes,
        "finding": target_finding(*sides, changes),
        "common": [(summary, count) for summary, count in common_changes(*sides, changes) if count > 1],
    }


def instruction_page(sides: Comparison, name: str) -> dict[str, Any]:
    change = sides.instruction(name)

    def examples(found: VariantChange) -> list[Instruction]:
        return [own_example(*side) for side in zip(sides, (found.before, found.after), strict=True)]

    return {
        "sides": sides,
        "change": change,
        "finding": instruction_finding(*sides, change),
        "changed": [
            (found, examples(found), reduce(or_, (d.mask for d in found.differences))) for found in change.changed
        ],
        "removed": [own_example(sides.before, variant) for variant in change.removed],
        "added": [own_example(sides.after, variant) for variant in change.added],
    }


def targets_json(sides: Comparison) -> dict[str, Any]:
    changes = target_changes(*sides)
    differing = [instruction_json(sides, change) for change in changes if change.status != "same"]
    return {"finding": target_finding(*sides, changes), "instructions": differing}


def instruction_json(sides: Comparison, change: InstructionChange) -> dict[str, Any]:
    differing = {found.after for found in change.changed}
    return {
        "mnemonic": change.mnemonic,
        "mnemonic_before": change.mnemonic_before,
        "title": sides.title(change),
        "status": change.status,
        "finding": instruction_finding(*sides, change),
        "added": _keys(change.added),
        "removed": _keys(change.removed),
        "changed": list(map(_variant_json, change.changed)),
        "same": _keys(found.after for found in change.same if found.after not in differing),
    }


def _keys(variants: Iterable[Variant]) -> list[str]:
    return list(dict.fromkeys(variant.key for variant in variants))


def _variant_json(change: VariantChange) -> dict[str, Any]:
    return {
        "key": change.after.key,
        "key_before": change.before.key,
        "opcodes": [variant.opcode_field.default for variant in (change.before, change.after)],
        "fields": [found.field._asdict() for found in change.differences if found.field],
        "differences": [
            {
                "kind": found.kind,
                "summary": found.summary,
                "detail": found.detail,
                "witness": [data.hex() for data in _witness_bytes(change, found)],
            }
            for found in change.differences
        ],
    }
