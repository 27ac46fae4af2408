"""Numbering variants by all that describes them but the name and the opcode, so that like pairs are compared once."""

from collections.abc import Hashable
from functools import cache
from itertools import count

from ...codec.registry import part_of
from ...isa.fields import Condition, Role
from ...isa.template import AnyOrder, Choice, Part, Value
from .traits import Traits
from .values import identity
from .witnesses import Side

_numbers = count()


@cache
def _number(*description: Hashable) -> int:
    return next(_numbers)


@cache
def shape_of(side: Side) -> int:
    variant = side.variant
    parts = (tuple(map(_part, parts)) for parts in (variant.syntax, variant.control, variant.legal))
    masks = variant.opcode_mask, variant.mask, variant.mask_of(Role.UNUSED), variant.default & ~variant.opcode_mask
    presets = tuple((_condition(preset.condition), preset.mask, preset.word) for preset in variant.presets)
    traits = part_of(Traits, side.target)
    rules = tuple(traits.rules(variant)), traits.quirks(variant)
    return _number(*parts, masks, presets, rules, variant.confirmed)


@cache
def _part(part: Part) -> int:
    if isinstance(part, Value):
        return _number(identity(part), *((field.name, field.role, field.bits) for field in part.fields))
    if isinstance(part, Choice):
        return _number(tuple((_condition(when), *map(_part, parts)) for when, parts in part.branches))
    if isinstance(part, AnyOrder):
        return _number(tuple(map(_part, part.parts)))
    return _number(None if part.is_mnemonic else part.text)


def _condition(condition: Condition) -> Hashable:
    return tuple(tuple((term.field.bits, *term[1:]) for term in terms) for terms in condition.alternatives)
