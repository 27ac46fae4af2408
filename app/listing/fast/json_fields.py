"""A variant's `fields` as steps that give their JSON."""

import json
from functools import cache
from json.encoder import encode_basestring_ascii as quote
from typing import NamedTuple

from ...codec.memo import Memo, Step
from ...codec.printer import final_address
from ...codec.tokens import FieldReader, field_json, field_readers
from ...isa.bits import Bits
from ...isa.fields import Condition, Field
from ...isa.model import Variant
from ...isa.template import mask_read_by
from ...isa.types.base import Context
from ...isa.types.basic import Integer

TARGET = "\1"
"""Stands for the digits of a branch's target. JSON has no such character."""
_STAND_IN = Context(0x5A5A_5A5A_5A5A_0000)  # the digits of a target near this occur nowhere else in a field


class FieldSteps(NamedTuple):
    """The fields before the control code's, those, and the rest, with commas between."""

    before: list[Step[str]]
    control: list[Step[str]]
    after: list[Step[str]]


@cache
def field_steps(variant: Variant) -> FieldSteps:
    always, address = field_readers(variant, variant.size), final_address(variant)
    steps = [
        _step(reader, ", " if place else "", address if address and address[0].mask & reader.mask else None)
        for place, reader in enumerate(always)
    ]
    if tail := variant.tail:
        in_tail = field_readers(variant, variant.size + tail.size)[len(always) :]
        steps += [_tail_step(tail.condition, reader) for reader in in_tail]
    control = mask_read_by(variant.control)
    if not (places := [place for place, reader in enumerate(always) if reader.field.bits.mask & control]):
        return FieldSteps(steps, [], [])
    return FieldSteps(steps[: places[0]], steps[places[0] : places[-1] + 1], steps[places[-1] + 1 :])


@cache
def _step(reader: FieldReader, comma: str, address: tuple[Bits, Integer] | None) -> Step[str]:
    template, read = comma + _template(reader.field), reader.work_out

    def spell(word: int) -> str:
        _, value, text = read(word, _STAND_IN)
        spelled = template % (value, quote(text))
        if address:
            return spelled.replace(f"{address[1].number(address[0].extract(word), _STAND_IN):x}", TARGET)
        return spelled

    return reader.mask, Memo(spell)


@cache
def _tail_step(condition: Condition, reader: FieldReader) -> Step[str]:
    mask, memo = _step(reader, ", ", None)
    return mask | condition.mask, Memo(lambda word: memo[word & mask] if condition.holds(word) else "")


def _template(field: Field) -> str:
    """With holes for the value and the text."""
    return json.dumps(field_json(field, -1, "\0")).replace("%", "%%").replace("-1", "%d").replace(quote("\0"), "%s")
