"""What the reference pages show: a target, an instruction, a format, a primer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import RowMapping

from ...asm.api import encode
from ...catalog import queries
from ...catalog.describe import commonest_first, table_slug, variant_name
from ...catalog.opcodes import opcode_maps
from ...catalog.store import Catalog
from ...codec.api import decode
from ...codec.instruction import Instruction
from ...editing.edit import own_example
from ...isa.evidence import evidence_for
from ...isa.fields import Role
from ...isa.model import Format, Variant
from ...isa.notes import CATEGORIES, Example, equivalents, notes_for
from ...isa.target import Target, all_targets, find_target
from ...isa.template import Value
from .grid import layout_grid
from .tables import ValueTable, sample, value_tables
from .word import field_info, note_of

_MOST_LINES_REPEATED = 8  # a longer table stands once on a page


@dataclass
class VariantView:
    variant: Variant
    name: str
    example: Instruction
    tables: list[tuple[ValueTable, str]]  # each with the key of an earlier variant that shows it, if any
    constraints: list[tuple[str, str]]  # fields that are legal only in some combinations, and their table's slug
    formats: list[str]
    share: float  # of the instruction's uses in open code

    @property
    def terms(self) -> str:
        """What the page's filter looks through."""
        return f"{self.variant.key} {self.name} {self.variant.signature} {self.example.text}"


class Counterpart(NamedTuple):
    job: str
    caveat: str
    instructions: list[tuple[Target, str]]
    without: list[Target]  # those known to have no instruction for the job


def relatives_of(target: Target, mnemonic: str = "") -> list[Target]:
    """Its family's other targets, or those of them that have the instruction."""
    family = [other for other in all_targets() if other.family == target.family and other is not target]
    return [other for other in family if not mnemonic or other.mnemonic_named(mnemonic)]


def formats_of(target: Target, variant: Variant) -> list[str]:
    found = target.formats.get(variant.format) if variant.format else None
    return [found.name, *found.words] if found else []


def variant_views(target: Target, variants: Sequence[Variant]) -> list[VariantView]:
    total = sum(variant.seen for variant in target.variants_of(variants[0].mnemonic))
    first_shown: dict[str, str] = {}
    views = []
    for variant in commonest_first(variants):
        tables = []
        for table in value_tables(variant.values, target.family, variant.mnemonic):
            is_long = len(table.lines) > _MOST_LINES_REPEATED
            earlier = first_shown.setdefault(table.slug, variant.key) if is_long else variant.key
            tables.append((table, "" if earlier == variant.key else earlier))
        constraints = [
            (", ".join(field.name for field in value.fields), table_slug(value.type))
            for value in variant.legal
            if value.type.cubes()
        ]
        example = own_example(target, variant)
        formats, share = formats_of(target, variant), variant.seen / (total or 1)
        views.append(VariantView(variant, variant_name(variant), example, tables, constraints, formats, share))
    return views


def instruction_page(target: Target, mnemonic: str) -> dict[str, Any]:
    evidence = evidence_for(target.id).get(mnemonic)
    return {
        "target": target,
        "mnemonic": mnemonic,
        "note": notes_for(target.family).instruction(mnemonic),
        "views": variant_views(target, target.variants_of(mnemonic)),
        "relatives": relatives_of(target, mnemonic),
        "counterparts": _counterparts(target, mnemonic),
        "evidence": evidence,
        "compiled": evidence and next(decode(target, bytes.fromhex(evidence.bytes), evidence.address)),
    }


def _counterparts(target: Target, mnemonic: str) -> list[Counterpart]:
    found = []
    for job in equivalents(target.family, mnemonic):
        homes = (
            next(((home, name) for home in all_targets() if home.family == family and home.mnemonic_named(name)), None)
            for family, names in job.mnemonics.items()
            if family != target.family
            for name in names
        )
        without = list(filter(job.is_missing_on, all_targets()))
        found.append(Counterpart(job.name, job.caveat, list(filter(None, homes)), without))
    return found


def target_page(catalog: Catalog, target: Target) -> dict[str, Any]:
    variants = queries.list_variants(catalog, target.id)
    by_category: dict[str, list[RowMapping]] = {category: [] for category in (*CATEGORIES, "")}
    for instruction in queries.list_instructions(catalog, target.id):
        by_category[instruction["category"]].append(instruction)
    uses = Counter(variant["format"] for variant in variants)
    for found in target.formats.values():
        uses.update(dict.fromkeys(found.words, uses[found.name]))
    return {
        "target": target,
        "categories": {category: members for category, members in by_category.items() if members},
        "variant_count": len(variants),
        "formats": [(found, uses[found.name]) for found in target.formats.values()],
        "maps": opcode_maps(variants),
        "relatives": relatives_of(target),
        "has_primer": bool(notes_for(target.family).primer),
    }


def format_variants(catalog: Catalog, target: Target, found: Format) -> list[RowMapping]:
    """Those laid out by it, or by a format that has it as one of its words."""
    names = [other.name for other in target.formats.values() if other is found or found.name in other.words]
    return [variant for name in names for variant in queries.list_variants(catalog, target.id, format=name)]


def format_page(catalog: Catalog, target: Target, found: Format) -> dict[str, Any]:
    variants = format_variants(catalog, target, found)
    notes = notes_for(target.family)
    # An opcode field is the format's own tag if no variant is numbered by it.
    numbering = {variant["opcode_bits"] for variant in variants}
    is_word = any(found.name in other.words for other in target.formats.values())
    constants = [f for f in found.fields if f.is_constant and str(f.bits) not in numbering and not is_word]
    free = [Value((f,), f.type) for f in found.fields if not f.is_constant and f.role is not Role.UNUSED]
    return {
        "target": target,
        "format": found,
        "introduction": notes.format(found.name) or "",
        "grid": layout_grid(target, found.fields, constants),
        "infos": [field_info(field, field.type, target.family) for field in found.fields],
        "constants": constants,
        "tables": value_tables(free, target.family),
        "wholes": [other.name for other in target.formats.values() if found.name in other.words],
        "variants": variants,
        "maps": opcode_maps(variants),
    }


def shared_tables(catalog: Catalog, target: Target) -> list[dict[str, Any]]:
    """Those that serve several instructions and are more than a switch. The rest stand on their instruction's page."""
    tables = []
    for row in queries.list_tables(catalog, target.id):
        if row["instructions"] > 1 and row["rows"] > 2:
            values = sample(queries.table_values(catalog, row["id"]))
            tables.append({**{name: value for name, value in row.items() if name != "id"}, "sample": values})
    return tables


def example_instructions(example: Example) -> list[Instruction]:
    results = encode(find_target(example.arch), example.text)
    return [found for found in results if isinstance(found, Instruction) and found.variant]


@cache
def home_examples() -> list[Instruction]:
    """One for each family, from its primer: the first that is plain arithmetic."""
    found: list[Instruction] = []
    for family in dict.fromkeys(target.family for target in all_targets()):
        written = (example for section in notes_for(family).primer for example in section.examples)
        lone = (one[0] for one in map(example_instructions, written) if len(one) == 1)
        arithmetic = (one for one in lone if (note := note_of(one)) and note.category == "float")
        found += islice(arithmetic, 1)
    return found
