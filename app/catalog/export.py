"""Descriptions as JSON, for people who write decoders. Masks and words are hex text, as they pass 53 bits."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ..isa.fields import Condition, Field
from ..isa.model import Format, Variant
from ..isa.notes import notes_for
from ..isa.target import Target
from ..isa.template import AnyOrder, Literal, Part, Value
from ..isa.types.base import OperandType
from ..isa.types.basic import Integer
from .describe import commonest_first, table_rows, table_slug

Json: TypeAlias = dict[str, Any]


class Exporter:
    """Collects the types that what it exports refers to, so that each table is written once."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self.types: dict[str, Json] = {}

    def whole(self) -> Json:
        target = self._target
        return {
            "arch": target.id,
            "name": target.name,
            "product": target.product,
            "vendor": target.vendor,
            "family": target.family,
            "formats": [self.format(found) for found in target.formats.values()],
            "instructions": [self.instruction(mnemonic) for mnemonic in target.mnemonics],
            "types": self.types,
        }

    def instruction(self, mnemonic: str) -> Json:
        note = notes_for(self._target.family).instruction(mnemonic)
        prose = ("title", "category", "description", "certainty", "pseudocode")
        return {
            "mnemonic": mnemonic,
            **{name: getattr(note, name, "") for name in prose},
            "variants": [self.variant(variant) for variant in commonest_first(self._target.variants_of(mnemonic))],
        }

    def variant(self, variant: Variant) -> Json:
        tail = variant.tail
        return {
            "key": variant.key,
            "mnemonic": variant.mnemonic,
            "format": variant.format,
            "kind": variant.kind,
            "signature": variant.signature,
            "size": variant.size,
            "tail": {"size": tail.size, "when": _condition(tail.condition)} if tail else None,
            "mask": hex(variant.mask),
            "match": hex(variant.match),
            "after": variant.after,
            "example": hex(variant.example),
            "confirmed": variant.confirmed,
            "seen": variant.seen,
            "facts": shown_facts(variant.facts),
            "fields": [self._field(field) for field in variant.fields],
            "syntax": self._parts(variant.syntax),
            "legal": self._parts(variant.legal),
            "checks": variant.checks,
        }

    def format(self, found: Format) -> Json:
        fields = [self._field(field) for field in found.fields]
        facts = shown_facts(found.facts)
        return {"name": found.name, "size": found.size, "kind": found.kind, "facts": facts, "fields": fields}

    def _field(self, field: Field) -> Json:
        return {
            "name": field.name,
            "role": field.role.value,
            "bits": field.bits.slices,
            "mask": hex(field.bits.mask),
            "default": hex(field.default),
            "type": self._type(field.type),
        }

    def _parts(self, parts: Iterable[Part]) -> list[Any]:
        return [self._part(part) for part in parts]

    def _part(self, part: Part) -> Any:
        if isinstance(part, Literal):
            return part.text
        if isinstance(part, Value):
            names = [field.name for field in part.fields]
            return {"fields": names, "bits": part.bits.slices, "type": self._type(part.type)}
        if isinstance(part, AnyOrder):
            return {"any_order": self._parts(part.parts)}
        return {"first_of": [{"when": _condition(b.condition), "parts": self._parts(b.parts)} for b in part.branches]}

    def _type(self, found: OperandType) -> str:
        slug = table_slug(found)
        if slug not in self.types:
            about: Json = {"kind": type(found).__name__, "width": found.width, "accepts": found.expected()}
            if isinstance(found, Integer):
                about |= {"signed": found.signed, "scale": found.scale, "bias": found.bias, "relative": found.relative}
            if rows := table_rows(found):
                about["values"] = [row._asdict() for row in rows]
            self.types[slug] = about
        return slug


def shown_facts(facts: Mapping[str, str]) -> dict[str, str]:
    """Those whose name starts with `_` are only for the family's code."""
    return {name: value for name, value in facts.items() if not name.startswith("_")}


def _condition(condition: Condition) -> list[list[Json]]:
    return [
        [{"field": term.field.name, "not_in" if term.negated else "in": sorted(term.values)} for term in alternative]
        for alternative in condition.alternatives
    ]
