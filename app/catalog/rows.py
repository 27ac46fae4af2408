"""One target's rows of the catalog, from its encodings and its family's notes."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from ..analysis.timing_notes import TimingDescriber
from ..asm.api import encode
from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..editing.edit import example_of, own_example
from ..isa import template
from ..isa.effect_summary import summarise_effects
from ..isa.manuals import edition_of
from ..isa.model import Format, Variant
from ..isa.notes import cited_note, notes_for
from ..isa.target import Target, find_target
from ..semantics.explained import checks_of, explained_definitions
from .describe import (
    commonest_first,
    condition_json,
    field_record,
    field_records,
    part_json,
    shown_facts,
    type_record,
    variant_name,
)
from .fingerprints import Fingerprints
from .records import FieldRecord, Json, Layout, TypeRecord
from .search_terms import SearchTerms, search_terms
from .words import error_mask, explained_fields, explained_tokens, kind_of, layout_of

_json = json.JSONEncoder(separators=(",", ":")).encode
_names = cache(_json)


class TargetRows(NamedTuple):
    arch: str
    tables: dict[str, list[tuple[object, ...]]]  # by name, each row in the order of the columns in `schema.py`
    formats: list[str]
    search_terms: list[SearchTerms]


def rows_of(target: Target, with_examples: bool = True) -> TargetRows:
    """Decoding the examples is half of the work, and an export does without them."""
    by_mnemonic: dict[str, list[Variant]] = defaultdict(list)
    for variant in target.variants:
        by_mnemonic[variant.mnemonic].append(variant)
    instructions = [commonest_first(variants) for _, variants in sorted(by_mnemonic.items())]
    writer = _Writer(target, with_examples)
    writer.add_target(list(by_mnemonic))
    for variants in instructions:
        writer.add_instruction(variants)
    for position, found in enumerate(target.formats.values()):
        writer.add_format(position, found)
    if with_examples:
        writer.add_primer()
    return TargetRows(target.id, writer.rows, list(target.formats), [search_terms(target, own) for own in instructions])


class _Writer:
    def __init__(self, target: Target, with_examples: bool) -> None:
        self._target = target
        self._fingerprints = Fingerprints(target)
        self.rows: dict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._ids: dict[str, dict[Hashable, int]] = defaultdict(dict)
        self._with_examples = with_examples
        self._definitions: dict[int, str] = {}  # keys, by the identity of objects that are kept for good
        self._parts: dict[int, int] = {}  # by the object's identity: variants share parts, and a part's hash is slow

    def add_target(self, mnemonics: Sequence[str]) -> None:
        target = self._target
        about = (target.order, target.name, target.product, target.vendor, target.family)
        self._add("targets", *about, len(mnemonics), len(target.variants))
        for spelling in {name.lower() for name in (*target.spellings, *mnemonics) if target.mnemonic_named(name)}:
            self.rows["spellings"].append((spelling, target.id, target.mnemonic_named(spelling)))

    def add_primer(self) -> None:
        target = self._target
        examples = (example for section in notes_for(target.family).primer for example in section.examples)
        for text in dict.fromkeys(example.text for example in examples if find_target(example.arch) is target):
            for position, found in enumerate(encode(target, text)):
                if isinstance(found, Instruction) and found.variant:
                    self._add("primer_words", text, position, self._example(found))

    def add_instruction(self, variants: Sequence[Variant]) -> None:
        mnemonic = variants[0].mnemonic
        note = cited_note(self._target, mnemonic)
        prose = (note.title, note.category) if note else ("", "")
        counts = (len(variants), sum(variant.seen for variant in variants))
        checks = _json(checks_of(self._target, mnemonic))
        self._add("instructions", mnemonic, *prose, *counts, self._fingerprints.of(variants), checks)
        if timing := part_of(TimingDescriber, self._target).describe(variants):
            self._add("timings", mnemonic, _json(timing))
        if note:
            rest = (note.description, note.certainty, note.pseudocode, note.source)
            self.rows["notes"].append((edition_of(self._target), mnemonic, *rest))
        for position, variant in enumerate(variants):
            self._add_variant(position, variant)
        joined = [value for variant in variants for value in variant.values if len(value.fields) > 1]
        constraints = [constraint for variant in variants for constraint in variant.legal]
        uses = ((type_record(value.type), _joined_fields(value)) for value in (*joined, *constraints))
        for position, (found, fields) in enumerate(dict.fromkeys(uses)):
            if found.rows:
                self._add("combinations", found.slug, mnemonic, position, fields)

    def add_format(self, position: int, found: Format) -> None:
        default = sum(field.bits.deposit(field.default) for field in found.fields)
        layout = self._layout(tuple(field_record(field, field.type) for field in found.fields))
        about = (found.name, found.size, found.kind, _json(shown_facts(found.facts)), _json(found.words))
        self._add("formats", position, *about, f"{default:x}", layout)

    def _add_variant(self, position: int, variant: Variant) -> None:
        tail, opcode, effects = variant.tail, variant.opcode_field, summarise_effects(self._target, variant)
        self._add(
            "variants",
            *(variant.mnemonic, position, variant.key, variant_name(variant), variant.format, variant.kind),
            *(variant.signature, variant.size),
            _json({"size": tail.size, "when": condition_json(tail.condition)}) if tail else None,
            *(str(opcode.bits), opcode.default, f"{variant.mask:x}", f"{variant.default:x}", f"{variant.example:x}"),
            *(_names(variant.after), _names(variant.checks), variant.confirmed, variant.seen),
            _json(shown_facts(variant.facts)),
            self._layout(tuple(field_records(variant).values())),
            *(self._template(variant.syntax), self._template(variant.legal)),
            *(self._shared("operands", effects.operands), effects.flow, effects.is_complete),
            _names(tuple(map(self._definition, explained_definitions(self._target, variant)))),
            *(self._examples(variant) if self._with_examples else (None, None)),
        )

    def _definition(self, definition: Json) -> str:
        if id(definition) not in self._definitions:
            text = _json(definition)
            self._definitions[id(definition)] = key = sha256(text.encode()).hexdigest()[:12]
            self.rows["definitions"].append((key, text))
        return self._definitions[id(definition)]

    def _examples(self, variant: Variant) -> tuple[int, int]:
        """The ids of its example as it prints itself, and as a decoder reads it."""
        decoded = example_of(self._target, variant).instruction
        number = self._example(decoded)
        self._add("decodings", number, _json(decoded.to_json(with_fields=False)))
        return number if decoded.variant is variant else self._example(own_example(self._target, variant)), number

    def _example(self, word: Instruction) -> int:
        number = len(self.rows["examples"])
        self._add(
            "examples",
            *(number, word.address, word.data, *word.bundle, word.mnemonic, word.text, kind_of(word)),
            *(f"{error_mask(word):x}", self._layout(layout_of(word))),
            self._shared("tokens", explained_tokens(word)),
            self._shared("field_texts", [(found.text, found.meaning) for found in explained_fields(word)]),
        )
        return number

    def _layout(self, fields: Layout) -> int:
        ids = self._ids["layouts"]
        if fields not in ids:
            ids[fields] = number = len(ids)
            for position, field in enumerate(fields):
                self._add("layouts", number, position, self._bitfield(field))
        return ids[fields]

    def _bitfield(self, field: FieldRecord) -> int:
        ids = self._ids["bitfields"]
        if field not in ids:
            ids[field] = number = len(ids)
            printed_as, own_type = self._type(field.printed_as), self._type(field.type)
            self._add("bitfields", number, field.name, field.role.value, str(field.bits), own_type, printed_as)
        return ids[field]

    def _template(self, parts: Sequence[template.Part]) -> str:
        for part in parts:
            if id(part) not in self._parts:
                for value in template.values_in([part]):
                    self._type(type_record(value.type))
                self._parts[id(part)] = self._id("parts", (_json(part_json(part)),))
        return _id_list([self._parts[id(part)] for part in parts])

    def _type(self, found: TypeRecord) -> str:
        ids = self._ids["types"]
        if found.slug not in ids:
            ids[found.slug] = position = len(ids)
            about = (found.name, found.kind, found.width, found.accepts, _json(found.arithmetic), _json(found.holes))
            self._add("types", found.slug, position, *about, found.restricts, len(found.rows))
            for place, row in enumerate(found.rows):
                self._add("type_values", found.slug, place, row.pattern, row.text, f"{row.value:x}", row.name)
        return found.slug

    def _shared(self, table: str, rows: Iterable[tuple[object, ...]]) -> str:
        return _id_list([self._id(table, row) for row in rows])

    def _id(self, table: str, row: tuple[object, ...]) -> int:
        """Adds the row, unless the table has it."""
        ids = self._ids[table]
        if row not in ids:
            ids[row] = len(ids)
            self._add(table, ids[row], *row)
        return ids[row]

    def _add(self, table: str, *cells: object) -> None:
        self.rows[table].append((self._target.id, *cells))


def _id_list(ids: list[int]) -> str:
    """As JSON, in a fraction of the encoder's time."""
    return str(ids).replace(" ", "")


@cache
def _joined_fields(value: template.Value) -> str:
    owners = (field.name for bit in value.bits.positions for field in value.fields if field.bits.mask >> bit & 1)
    return json.dumps([(name, len(list(bits))) for name, bits in groupby(owners)])
