"""Encodings as JSON, for people who write decoders. Masks and words are hex text, as they pass 53 bits."""

from collections.abc import Sequence

from ..isa.notes import Note
from .meanings import Meaning
from .records import FieldRecord, FormatRecord, Json, Layout, Part, Template, TypeRecord, VariantRecord
from .reference import Reference

_PROSE = ("title", "category", "description", "certainty", "source", "pseudocode")


class Exporter:
    """Collects the types that what it exports refers to, so that each table is written once."""

    def __init__(self) -> None:
        self.types: dict[str, Json] = {}
        self._fields: dict[tuple[FieldRecord, int], Json] = {}

    def whole(self, reference: Reference) -> Json:
        target, notes = reference.target, reference.notes()
        instructions = [(own, notes.get(name)) for name, own in reference.instructions().items()]
        meanings = zip(instructions, reference.meanings(instructions), strict=True)
        return {
            "arch": target.id,
            "name": target.name,
            "product": target.product,
            "vendor": target.vendor,
            "family": target.family,
            "formats": [self.format(found) for found in reference.formats.values()],
            "instructions": [self.instruction(*own, meaning) for own, meaning in meanings],
            "definitions": reference.definitions(variant for own, _ in instructions for variant in own),
            "types": self.types,
        }

    def instruction(self, variants: Sequence[VariantRecord], note: Note | None, meaning: Meaning) -> Json:
        return {
            "mnemonic": variants[0].mnemonic,
            **{name: getattr(note, name, "") for name in _PROSE},
            "checked_against": meaning.checks,
            "undefined_because": meaning.reason,
            "variants": [self.variant(variant) for variant in variants],
        }

    def variant(self, variant: VariantRecord) -> Json:
        return {
            "key": variant.key,
            "mnemonic": variant.mnemonic,
            "format": variant.format,
            "kind": variant.kind,
            "signature": variant.signature,
            "size": variant.size,
            "tail": variant.tail,
            "mask": hex(variant.mask),
            "match": hex(variant.match),
            "after": variant.after,
            "example": hex(variant.example),
            "confirmed": variant.confirmed,
            "seen": variant.seen,
            "facts": variant.facts,
            "fields": self._layout(variant.fields, variant.default),
            "syntax": self._template(variant.syntax),
            "legal": self._template(variant.legal),
            "checks": variant.checks,
            "operands": [operand._asdict() for operand in variant.effects.operands],
            "flow": variant.effects.flow,
            "operands_complete": variant.effects.is_complete,
            "definitions": variant.definitions,
        }

    def format(self, found: FormatRecord) -> Json:
        fields = self._layout(found.fields, found.default)
        return {"name": found.name, "size": found.size, "kind": found.kind, "facts": found.facts, "fields": fields}

    def _layout(self, fields: Layout, default: int) -> list[Json]:
        keys = [(field, default & field.bits.mask) for field in fields]
        return [self._fields.get(key) or self._fields.setdefault(key, self._field(*key)) for key in keys]

    def _field(self, field: FieldRecord, default: int) -> Json:
        self._add_type(field.type)
        return {
            "name": field.name,
            "role": field.role.value,
            "bits": field.bits.slices,
            "mask": hex(field.bits.mask),
            "default": hex(field.bits.extract(default)),
            "type": field.type.slug,
        }

    def _template(self, template: Template) -> Sequence[Part]:
        for value in template.values:
            self._add_type(value.type)
        return template.parts

    def _add_type(self, found: TypeRecord) -> None:
        if found.slug not in self.types:
            about: Json = {"kind": found.kind, "width": found.width, "accepts": found.accepts}
            if found.arithmetic:
                about |= found.arithmetic._asdict()
            if found.rows:
                about["values"] = [row._asdict() for row in found.rows]
            self.types[found.slug] = about
