"""A number for an instruction's encoding, equal on targets that encode it alike.

It covers the fixed bits, what each other bit prints, and the constraints. Names of variants, fields and types do not
count, and neither do the defaults of unprinted bits.
"""

from collections.abc import Iterable
from zlib import crc32

from ..codec.registry import part_of
from ..editing.changes.traits import Traits
from ..isa.fields import Condition
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import AnyOrder, Choice, Part, Value
from .describe import type_record


class Fingerprints:
    def __init__(self, target: Target) -> None:
        self._traits = part_of(Traits, target)
        self._parts: dict[Part, int] = {}

    def of(self, variants: Iterable[Variant]) -> int:
        return _checksum(sorted(_checksum(self._variant(variant)) for variant in variants))

    def _variant(self, variant: Variant) -> object:
        syntax, legal = list(map(self._part, variant.syntax)), sorted(map(self._part, variant.legal))
        return variant.mask, variant.match, sorted(self._traits.rules(variant)), syntax, legal

    def _part(self, part: Part) -> int:
        if part not in self._parts:
            self._parts[part] = _checksum(self._content(part))
        return self._parts[part]

    def _content(self, part: Part) -> object:
        if isinstance(part, Value):
            found = type_record(part.type)
            return part.bits.slices, found.slug.removeprefix(found.name), found.arithmetic
        if isinstance(part, AnyOrder):
            return list(map(self._part, part.parts))
        if isinstance(part, Choice):
            return [(_condition(when), *map(self._part, parts)) for when, parts in part.branches]
        return part.text


def _condition(condition: Condition) -> object:
    return [[(t.field.bits.slices, t.negated, sorted(t.values)) for t in terms] for terms in condition.alternatives]


def _checksum(content: object) -> int:
    return crc32(repr(content).encode())
