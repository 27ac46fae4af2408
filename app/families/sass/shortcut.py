"""Encodes lines that differ from an earlier one only in their numbers, which is nearly all of a listing.

The first line of each shape goes through the encoder, which shows where each number's bits are. Filling in those
of another line is only a guess: it counts if the word prints as that line. Anything else is left to the encoder.
"""

import re
from functools import cache, partial
from typing import NamedTuple

from ...codec.decoder import identify
from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one, read_back
from ...codec.instruction import Instruction, Problem
from ...codec.memo import Bounded, Memo
from ...codec.unprinted import Incomplete
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, printed
from ...isa.types.base import Context, Source
from ...isa.types.basic import Integer, Register
from .alignment import misalignments
from .control_notation import take_control
from .types import Float

# Zero stays part of the shape, like RZ and PT: such values choose among variants.
_NUMBER = re.compile(r"(?<![\w.])(U?[RP]\d+|-?0x[1-9a-f][0-9a-f]*|-?(?:[1-9]|0\.0*[1-9])[\d.]*(?:e[-+]\d+)?)\b")
_LINE = re.compile(r"(\[[-\w:]{19}\] )?([@A-Z][^&?{`]{1,200})")
_REMEMBERED_SHAPES = 1 << 15
_YIELD_MARK = slice(15, 16)
_KINDS = Memo[str, str](lambda number: "hex" if "x" in number else number.rstrip("0123456789") * (number[0] > "9"))
_CONTROLS = Memo(take_control)


class _Shape(NamedTuple):
    variant: Variant
    word: int
    numbers: list[Value]
    bits: list[Memo[str, int] | None]  # of each number, by its text; None where they depend on the address
    misaligning: int  # the bits that would put a run of registers or a constant where the encoder objects to it
    notes: list[Problem]


class Shortcut:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._shapes: Bounded[tuple[str, ...], _Shape | None] = Bounded(_REMEMBERED_SHAPES)

    def __call__(self, line: str, address: int) -> Instruction | None:
        if not (parts := _LINE.fullmatch(line)):
            return None
        control, text = parts.groups("")
        if not (guess := self.guess(control, text, address)):
            return None
        shape, word = guess
        if word & shape.misaligning or identify(self._target, word, Context(address)) != (shape.variant, text):
            return None
        kind = Incomplete if shape.variant.unprinted_operand else Instruction
        return kind(self._target, address, word.to_bytes(16, "little"), shape.variant, text, shape.notes)

    def guess(self, control: str, text: str, address: int) -> tuple[_Shape, int] | None:
        pieces = _NUMBER.split(text)
        numbers = pieces[1::2]
        pieces[1::2] = map(_KINDS.__getitem__, numbers)
        key = (control[_YIELD_MARK], *pieces)
        try:
            _, control_mask, control_word = _CONTROLS[control]
            if key not in self._shapes:
                self._shapes.remember(key, self._learn(control, text, numbers, Context(address)))
        except EncodeError:
            return None
        if not (shape := self._shapes.get(key)):
            return None
        word = shape.word & ~control_mask | control_word
        for value, bits, number in zip(shape.numbers, shape.bits, numbers, strict=True):
            word |= _bits_of(value, address, number) if bits is None else bits[number]
        return shape, word

    def _learn(self, control: str, text: str, numbers: list[str], context: Context) -> _Shape | None:
        """Only a shape that leaves no choice of variant or of defaults, whatever its numbers, will do."""
        encoding = encode_one(self._target, control + text, context)
        variant, word = encoding.variant, encoding.word
        if not encoding.is_only_reading or not variant.confirmed:
            return None
        first = read_back(self._target, encoding, context)
        values = [part for part in printed(variant.syntax, word) if isinstance(part, Value)]
        texts = {value: value.text(word, context) or "" for value in values}
        values = [value for value in values if _NUMBER.fullmatch(texts[value])]
        mask = sum({value.bits.mask for value in values})
        if (
            (first.variant, first.text) != (variant, text)
            or [texts[value] for value in values] != numbers
            or not all(isinstance(value.type, Register | Integer | Float) for value in values)
            or any(preset.condition.mask & mask for preset in variant.presets)
            or self._has_sizing_number(variant, values)
        ):
            return None
        low_bits = {value.bits.deposit(1 << place) for value in values for place in range(min(4, value.bits.width))}
        misaligning = sum(bit for bit in low_bits if misalignments(self._target, variant, word & ~mask | bit))
        if misalignments(self._target, variant, word):
            raise EncodeError(0, "its fault is not for other lines of this shape")
        bits = [_remembered_bits(value) for value in values]
        return _Shape(variant, word & ~mask, values, bits, misaligning, first.problems)

    def _has_sizing_number(self, variant: Variant, values: list[Value]) -> bool:
        """Such as a texture's channel mask, which changes how wide its result is and so how it must be aligned."""
        from ...isa.effects import effects_for  # a plain listing does without the tables

        effects = effects_for(self._target)[variant]
        deciding = {name for slot in effects.slots for name in effects.deciding_fields(slot.name)}
        return any(isinstance(value.type, Integer) and value.fields[0].name in deciding for value in values)


def _bits_of(value: Value, address: int, number: str) -> int:
    """Zero for a number that does not fit: the word will not print as the line."""
    readings = value.type.parse(Source(number, Context(address)), 0)
    return next((value.bits.deposit(reading.value) for reading in readings), 0)


@cache
def _remembered_bits(value: Value) -> Memo[str, int] | None:
    return None if value.type.uses_context else Memo(partial(_bits_of, value, 0))


shortcut_of = cache(Shortcut)
