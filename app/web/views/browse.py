"""What the reference pages show, all from the catalog: targets, instructions, formats, value tables and primers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import islice
from operator import or_
from typing import Any, NamedTuple

from sqlalchemy import RowMapping

from ...catalog import queries
from ...catalog.opcodes import opcode_maps
from ...catalog.records import FormatRecord, ValueRecord, VariantRecord
from ...catalog.reference import Reference, reference_of
from ...catalog.store import Catalog
from ...catalog.words import StoredWord
from ...isa.evidence import evidence_for
from ...isa.fields import Role
from ...isa.notes import CATEGORIES, Example, equivalents, notes_for, notes_of
from ...isa.target import Target, all_targets, find_target
from .. import links
from .availability import family_members, neighbours, runs_of
from .grid import format_grid
from .tables import ValueTable, sample, value_tables
from .word import field_info, note_of

_MOST_LINES_REPEATED = 8  # a longer table stands once on a page


@dataclass
class VariantView:
    variant: VariantRecord
    tables: list[tuple[ValueTable, str]]  # each with the key of an earlier variant that shows it, if any
    constraints: list[tuple[str, str]]  # fields that are legal only in some combinations, and their table's slug
    formats: list[str]


class ListedVariant(NamedTuple):
    """One of those on an instruction's page."""

    view: VariantView
    example: StoredWord
    share: float  # of the instruction's uses in open code

    @property
    def terms(self) -> str:
        """What the page's filter looks through."""
        variant = self.view.variant
        return f"{variant.key} {variant.name} {variant.signature} {self.example.text}"


class Counterpart(NamedTuple):
    job: str
    caveat: str
    instructions: list[tuple[Target, str]]
    without: list[Target]  # those known to have no instruction for the job


def variant_views(reference: Reference, variants: Sequence[VariantRecord]) -> list[VariantView]:
    first_shown: dict[str, str] = {}
    views = []
    for variant in variants:
        tables = []
        for table in value_tables(variant.syntax.values, variant.fields, notes_of(reference.target), variant.mnemonic):
            is_long = len(table.lines) > _MOST_LINES_REPEATED
            earlier = first_shown.setdefault(table.slug, variant.key) if is_long else variant.key
            tables.append((table, "" if earlier == variant.key else earlier))
        constraints = [
            (", ".join(value.names), value.type.slug) for value in variant.legal.values if value.type.restricts
        ]
        found = reference.formats.get(variant.format) if variant.format else None
        views.append(VariantView(variant, tables, constraints, [found.name, *found.words] if found else []))
    return views


def instruction_page(reference: Reference, mnemonic: str) -> dict[str, Any]:
    catalog, target = reference.catalog, reference.target
    variants, evidence = reference.variants(mnemonic), evidence_for(target.id).get(mnemonic)
    total, runs = sum(variant.seen for variant in variants), runs_of(catalog, target, mnemonic)
    homes = [home for run in runs if run.mnemonic for home in run.targets]
    pairs = zip(variant_views(reference, variants), reference.own_examples(mnemonic), strict=True)
    return {
        "target": target,
        "mnemonic": mnemonic,
        "note": (note := reference.note(mnemonic)),
        "meaning": reference.meanings([(variants, note)])[0],
        "timing": reference.timing(mnemonic),
        "variants": variants,
        "listed": [ListedVariant(view, example, view.variant.seen / (total or 1)) for view, example in pairs],
        "runs": runs,
        "homes": homes,
        "pair": neighbours(target, homes),
        "counterparts": _counterparts(catalog, target, mnemonic),
        "evidence": evidence,
        "lacks_evidence": bool(evidence_for(target.id)) and not evidence,
        "evidence_link": evidence and links.code(target, bytes.fromhex(evidence.bytes), evidence.address),
    }


def _counterparts(catalog: Catalog, target: Target, mnemonic: str) -> list[Counterpart]:
    found = []
    for job in equivalents(target.family, mnemonic):
        others = [
            (family, name) for family, names in job.mnemonics.items() if family != target.family for name in names
        ]
        instructions = [(home, name) for family, name in others if (home := _first_with(catalog, family, name))]
        without = list(map(find_target, queries.targets_without(catalog, job.name)))
        found.append(Counterpart(job.name, job.caveat, instructions, without))
    return found


def _first_with(catalog: Catalog, family: str, mnemonic: str) -> Target | None:
    homes = queries.mnemonics_named(catalog, mnemonic)
    return next((target for target in all_targets() if target.family == family and target.id in homes), None)


def target_page(reference: Reference) -> dict[str, Any]:
    catalog, target = reference.catalog, reference.target
    variants = queries.list_variants(catalog, target.id)
    by_category: dict[str, list[RowMapping]] = {category: [] for category in (*CATEGORIES, "")}
    for instruction in queries.list_instructions(catalog, target.id):
        by_category[instruction["category"]].append(instruction)
    uses = Counter(variant["format"] for variant in variants)
    for found in reference.formats.values():
        uses.update(dict.fromkeys(found.words, uses[found.name]))
    return {
        "target": target,
        "categories": {category: members for category, members in by_category.items() if members},
        "variant_count": len(variants),
        "formats": [(found, uses[found.name]) for found in reference.formats.values()],
        "maps": opcode_maps(variants),
        "pair": neighbours(target, family_members(target)),
        "has_primer": bool(notes_for(target.family).primer),
    }


def format_variants(reference: Reference, found: FormatRecord) -> list[RowMapping]:
    """The variants laid out by the format, or by one that has it as one of its words."""
    names = [other.name for other in reference.formats.values() if found.name in (other.name, *other.words)]
    return [row for name in names for row in queries.list_variants(reference.catalog, reference.target.id, format=name)]


def format_page(reference: Reference, found: FormatRecord) -> dict[str, Any]:
    target, variants = reference.target, format_variants(reference, found)
    wholes = [other.name for other in reference.formats.values() if found.name in other.words]
    # An opcode field is the format's own tag if no variant is numbered by it, or gives it another value.
    numbering = {variant["opcode_bits"] for variant in variants}
    varying = reduce(or_, (int(variant["default"], 16) ^ found.default for variant in variants), 0)
    constants = [
        field
        for field in found.fields
        if field.is_constant and str(field.bits) not in numbering and not field.bits.mask & varying and not wholes
    ]
    free = [
        ValueRecord((f.name,), f.bits, f.type) for f in found.fields if not f.is_constant and f.role is not Role.UNUSED
    ]
    return {
        "target": target,
        "format": found,
        "introduction": notes_of(target).format(found.name) or "",
        "grid": format_grid(target, found, constants),
        "infos": [field_info(field, notes_of(target)) for field in found.fields],
        "constants": constants,
        "tables": value_tables(free, found.fields, notes_of(target)),
        "wholes": wholes,
        "variants": variants,
        "maps": opcode_maps(variants),
    }


def shared_tables(reference: Reference) -> list[dict[str, Any]]:
    """The tables that serve several instructions and are more than a switch. Instruction pages have the rest."""
    every = queries.list_tables(reference.catalog, reference.target.id)
    shared = [row for row in every if row["instructions"] > 1 and row["rows"] > 2]
    types = reference.types(row["slug"] for row in shared)
    return [{**row, "sample": sample(types[row["slug"]].rows)} for row in shared]


def example_words(catalog: Catalog, example: Example) -> list[StoredWord]:
    return reference_of(catalog, find_target(example.arch)).primer_words(example.text)


@cache
def home_examples(catalog: Catalog) -> list[StoredWord]:
    """One for each family, from its primer: the first that is plain arithmetic."""
    found: list[StoredWord] = []
    for family in dict.fromkeys(target.family for target in all_targets()):
        written = (
            example_words(catalog, example) for section in notes_for(family).primer for example in section.examples
        )
        lone = (words[0] for words in written if len(words) == 1)
        arithmetic = (word for word in lone if (note := note_of(word)) and note.category == "float")
        found += islice(arithmetic, 1)
    return found


def table_users(reference: Reference, slug: str) -> list[str]:
    return [row["mnemonic"] for row in queries.table_users(reference.catalog, reference.target.id, slug)]
