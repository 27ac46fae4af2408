"""Reads one target's records from the catalog. A page takes a few queries, however many variants it has."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import Column, Row, Select, Table, bindparam, func, select

from ..codec.tokens import field_json
from ..isa.bits import Bits
from ..isa.effect_summary import EffectSummary, OperandSummary
from ..isa.fields import Role
from ..isa.lazy import cached_property
from ..isa.manuals import edition_of
from ..isa.notes import Note
from ..isa.target import Target
from ..isa.types import base
from . import schema
from .meanings import Meaning, meaning_of
from .records import (
    Arithmetic,
    FieldRecord,
    FormatRecord,
    Json,
    Layout,
    Part,
    Template,
    TypeRecord,
    ValueRecord,
    VariantRecord,
    shared_field,
    shared_type,
    values_of,
)
from .store import Catalog
from .words import ExplainedField, ExplainedToken, StoredWord

_Row: TypeAlias = "Row[*tuple[Any, ...]]"
_Select: TypeAlias = "Select[*tuple[Any, ...]]"
_KEYS = select(func.json_each(bindparam("keys")).table_valued("value").c.value)


def _of_target(table: Table) -> _Select:
    return select(table).where(table.c.arch == bindparam("arch")).order_by(*table.primary_key)


def _among(column: Column[Any]) -> _Select:
    """The rows whose column is one of `keys`: a JSON array, so that one statement serves any number."""
    return _of_target(column.table).where(column.in_(_KEYS))


_BITFIELDS = _among(schema.bitfields.c.id)
_DECODINGS = _among(schema.decodings.c.id)
_EXAMPLES = _among(schema.examples.c.id)
_FIELD_TEXTS = _among(schema.field_texts.c.id)
_LAYOUTS = _among(schema.layouts.c.id).with_only_columns(schema.layouts.c.id, schema.layouts.c.bitfield)
_OPERANDS = _among(schema.operands.c.id)
_PARTS = _among(schema.parts.c.id)
_TOKENS = _among(schema.tokens.c.id)
_TYPES = _among(schema.types.c.slug)
_TYPE_VALUES = _among(schema.type_values.c.type)
_PRIMER_WORDS = _of_target(schema.primer_words).where(schema.primer_words.c.assembly == bindparam("assembly"))
_FORMATS = _of_target(schema.formats)
_ALL_VARIANTS = _of_target(schema.variants)
_VARIANTS = _ALL_VARIANTS.where(schema.variants.c.mnemonic == bindparam("mnemonic"))
_VARIANT = _VARIANTS.where(schema.variants.c.key == bindparam("key"))
_EXAMPLE_IDS = _VARIANTS.with_only_columns(*schema.variants.c["key", "own_example", "decoded_example"])
_CHECKS = _among(schema.instructions.c.mnemonic).with_only_columns(*schema.instructions.c["mnemonic", "checks"])
_TIMINGS = _among(schema.timings.c.mnemonic)
_DEFINITIONS = select(schema.definitions).where(schema.definitions.c.key.in_(_KEYS))
_ALL_NOTES = (
    select(
        *schema.instructions.c["mnemonic", "title", "category"],
        *schema.notes.c["description", "certainty", "pseudocode", "source"],
    )
    .join(schema.notes, schema.notes.c.mnemonic == schema.instructions.c.mnemonic)
    .where(schema.instructions.c.arch == bindparam("arch"), schema.notes.c.edition == bindparam("edition"))
)
_NOTES = _ALL_NOTES.where(schema.instructions.c.mnemonic == bindparam("mnemonic"))


class Reference:
    """Keeps the types, bitfields and layouts that it has read, which are few and serve many pages."""

    def __init__(self, catalog: Catalog, target: Target) -> None:
        self.catalog, self.target = catalog, target
        self._types: dict[str, TypeRecord] = {}
        self._bitfields: dict[int, FieldRecord] = {}
        self._layouts: dict[int, Layout] = {}

    @cached_property
    def formats(self) -> dict[str, FormatRecord]:
        rows = self._rows(_FORMATS)
        layouts = self._read_layouts(row.layout for row in rows)
        return {
            row.name: FormatRecord(
                row.name, row.size, row.kind, row.facts, row.words, int(row.default, 16), layouts[row.layout]
            )
            for row in rows
        }

    def instructions(self) -> dict[str, list[VariantRecord]]:
        """`variants` for every mnemonic, in alphabetical order."""
        by_mnemonic = defaultdict(list)
        for variant in self._variants(self._rows(_ALL_VARIANTS)):
            by_mnemonic[variant.mnemonic].append(variant)
        return by_mnemonic

    def variants(self, mnemonic: str) -> list[VariantRecord]:
        """The commonest first."""
        return self._variants(self._rows(_VARIANTS, mnemonic=mnemonic))

    def variant(self, mnemonic: str, key: str) -> VariantRecord:
        return self._variants(self._rows(_VARIANT, mnemonic=mnemonic, key=key))[0]

    def keys(self, mnemonic: str) -> list[str]:
        return [row.key for row in self._rows(_EXAMPLE_IDS, mnemonic=mnemonic)]

    def note(self, mnemonic: str) -> Note | None:
        rows = self._rows(_NOTES, edition=edition_of(self.target), mnemonic=mnemonic)
        return Note(*rows[0][1:]) if rows else None

    def notes(self) -> dict[str, Note]:
        return {row.mnemonic: Note(*row[1:]) for row in self._rows(_ALL_NOTES, edition=edition_of(self.target))}

    def definitions(self, variants: Iterable[VariantRecord]) -> dict[str, Json]:
        keys = {key for variant in variants for key in variant.definitions}
        return {row.key: row.definition for row in self._rows_among(_DEFINITIONS, keys)} if keys else {}

    def meanings(self, instructions: Iterable[tuple[Sequence[VariantRecord], Note | None]]) -> list[Meaning]:
        """Of each instruction, from its variants and its note."""
        instructions = list(instructions)
        found = self.definitions(variant for variants, _ in instructions for variant in variants)
        rows = self._rows_among(_CHECKS, (own[0].mnemonic for own, _ in instructions)) if found else ()
        checks = {row.mnemonic: row.checks for row in rows}
        return [
            meaning_of(
                [(variant.key, [found[key] for key in variant.definitions]) for variant in variants],
                checks.get(variants[0].mnemonic, []),
                note,
            )
            for variants, note in instructions
        ]

    def timing(self, mnemonic: str) -> Json | None:
        return next((row.notes for row in self._rows_among(_TIMINGS, [mnemonic])), None)

    def own_examples(self, mnemonic: str) -> list[StoredWord]:
        """One for each of `variants`, as that variant prints it."""
        return self._words([row.own_example for row in self._rows(_EXAMPLE_IDS, mnemonic=mnemonic)])

    def primer_words(self, assembly: str) -> list[StoredWord]:
        """What an example in the family's primer encodes to."""
        return self._words([row.example for row in self._rows(_PRIMER_WORDS, assembly=assembly)])

    def decoded_example(self, variant: VariantRecord) -> Json:
        """What the API would answer if it were asked to decode the variant's example."""
        rows = self._rows(_EXAMPLE_IDS, mnemonic=variant.mnemonic)
        ids = [row.decoded_example for row in rows if row.key == variant.key]
        [example], [decoding] = self._words(ids), self._rows_among(_DECODINGS, ids)
        fields = [field_json(found.field, found.value, found.text) for found in example.fields]
        return {**decoding.instruction, "fields": fields}

    def _words(self, ids: Sequence[int]) -> list[StoredWord]:
        rows = {row.id: row for row in self._rows_among(_EXAMPLES, ids)}
        layouts = self._read_layouts(row.layout for row in rows.values())
        token_rows = self._rows_among(_TOKENS, {number for row in rows.values() for number in row.tokens})
        tokens = {number: ExplainedToken(*cells) for _, number, *cells in token_rows}
        text_rows = self._rows_among(_FIELD_TEXTS, {number for row in rows.values() for number in row.field_texts})
        texts = {number: (text, meaning) for _, number, text, meaning in text_rows}

        def example(row: _Row) -> StoredWord:
            word, layout = int.from_bytes(row.data, "little"), layouts[row.layout]
            reached = [field for field in layout if not field.bits.mask >> 8 * len(row.data)]
            return StoredWord(
                *(self.target, row.address, row.data, (row.bundle_address, row.bundle), row.mnemonic, row.text),
                *(row.kind, int(row.error_mask, 16), layout, [tokens[number] for number in row.tokens]),
                [
                    ExplainedField(field, field.bits.extract(word), *texts[number])
                    for field, number in zip(reached, row.field_texts, strict=True)
                ],
            )

        return [example(rows[number]) for number in ids]

    def types(self, slugs: Iterable[str]) -> Mapping[str, TypeRecord]:
        """These, and possibly more."""
        if missing := {slug for slug in slugs if slug not in self._types}:
            values = defaultdict(list)
            for _, slug, _, pattern, text, value, name in self._rows_among(_TYPE_VALUES, missing):
                values[slug].append(base.Row(pattern, text, int(value, 16), name))
            for row in self._rows_among(_TYPES, missing):
                self._types[row.slug] = shared_type(
                    *(row.slug, row.name, row.kind, row.width, row.accepts),
                    Arithmetic(*row.arithmetic) if row.arithmetic else None,
                    *(tuple(values[row.slug]), None if row.holes is None else tuple(row.holes), row.restricts),
                )
        return self._types

    def _variants(self, rows: Sequence[_Row]) -> list[VariantRecord]:
        cells = [row._mapping for row in rows]
        layouts = self._read_layouts(row["layout"] for row in cells)
        parts = self._read_parts({number for row in cells for number in (*row["syntax"], *row["legal"])})
        operand_rows = self._rows_among(_OPERANDS, {number for row in cells for number in row["operands"]})
        operands = {number: OperandSummary(*summary) for _, number, *summary in operand_rows}

        def template(ids: Sequence[int]) -> Template:
            return Template([parts[number][0] for number in ids], [v for number in ids for v in parts[number][1]])

        records = []
        for row in cells:
            mask, default = int(row["mask"], 16), int(row["default"], 16)
            records.append(
                VariantRecord(
                    *(row["key"], row["mnemonic"], row["name"], row["format"], row["kind"], row["signature"]),
                    *(row["size"], row["tail"], row["opcode"], mask, default & mask, default, int(row["example"], 16)),
                    *(row["after"], row["checks"], row["confirmed"], row["seen"], row["facts"]),
                    *(layouts[row["layout"]], template(row["syntax"]), template(row["legal"])),
                    EffectSummary(tuple([operands[n] for n in row["operands"]]), row["flow"], row["operands_complete"]),
                    row["definitions"],
                )
            )
        return records

    def _read_parts(self, ids: Iterable[int]) -> dict[int, tuple[Part, list[ValueRecord]]]:
        parts = [(number, part, list(values_of(part))) for _, number, part in self._rows_among(_PARTS, ids)]
        types = self.types(value["type"] for _, _, values in parts for value in values)
        return {
            number: (
                part,
                [ValueRecord(tuple(v["fields"]), _bits(*map(tuple, v["bits"])), types[v["type"]]) for v in values],
            )
            for number, part, values in parts
        }

    def _read_layouts(self, ids: Iterable[int]) -> Mapping[int, Layout]:
        if missing := {number: list[int]() for number in ids if number not in self._layouts}:
            for number, bitfield in self._rows_among(_LAYOUTS, missing):
                missing[number].append(bitfield)
            fields = self._read_bitfields(bitfield for layout in missing.values() for bitfield in layout)
            self._layouts |= {number: tuple([fields[own] for own in layout]) for number, layout in missing.items()}
        return self._layouts

    def _read_bitfields(self, ids: Iterable[int]) -> Mapping[int, FieldRecord]:
        if missing := {number for number in ids if number not in self._bitfields}:
            rows = self._rows_among(_BITFIELDS, missing)
            types = self.types(slug for row in rows for slug in (row.type, row.printed_as))
            for _, number, name, role, bits, own, printed_as in rows:
                self._bitfields[number] = shared_field(
                    name, Role(role), Bits.parse(bits), types[own], types[printed_as]
                )
        return self._bitfields

    def _rows_among(self, statement: _Select, keys: Iterable[int | str]) -> Sequence[_Row]:
        return self._rows(statement, keys=json.dumps(list(keys)))

    def _rows(self, statement: _Select, **parameters: str) -> Sequence[_Row]:
        with self.catalog.connect() as connection:
            return connection.execute(statement, {"arch": self.target.id, **parameters}).all()


@cache
def _bits(*slices: tuple[int, int]) -> Bits:
    return Bits(slices)


@cache
def reference_of(catalog: Catalog, target: Target) -> Reference:
    return Reference(catalog, target)
