"""Encodes lines that differ from an earlier one only in their numbers, which is nearly all of a listing.

The first line of each shape goes through the encoder, which shows where each number's bits are. Filling in those
of another line is only a guess: it counts if the word prints as that line. Anything else is left to the encoder.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ...isa.bits import overwrite
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, printed
from ...isa.types.base import Context, Source
from ..assembler import assemble_one
from ..decoder import identify
from ..diagnosis import EncodeError
from ..instruction import Instruction, Problem
from ..parser import Parser
from . import family_of

# Zero stays part of the shape, like RZ and the predicates: such values choose among variants.
_NUMBER = re.compile(r"(?<![\w.])(U?R\d+|-?0x[1-9a-f][0-9a-f]*)\b")
_LINE = re.compile(r"(\[[-\w:]{19}\] )?([@A-Z][^&?{]{1,200})")
_REMEMBERED_SHAPES = 1 << 15
_YIELD_MARK = slice(15, 16)


class _Shape(NamedTuple):
    variant: Variant
    word: int
    numbers: list[Value]
    notes: list[Problem]


class Shortcut:
    def __init__(self, target: Target) -> None:
        self._target, self._family = target, family_of(target)
        self._shapes: dict[tuple[str, ...], _Shape | None] = {}
        self._read_control = lru_cache(maxsize=4096)(self._family.take_control)

    def __call__(self, line: str, address: int) -> Instruction | None:
        if not (parts := _LINE.fullmatch(line)):
            return None
        control, text = parts.groups("")
        pieces = _NUMBER.split(text)
        numbers = pieces[1::2]
        pieces[1::2] = [number[0] if number[0] in "RU" else "" for number in numbers]
        key = (control[_YIELD_MARK], *pieces)
        try:
            _, control_mask, control_word = self._read_control(control)
            if key not in self._shapes:
                if len(self._shapes) >= _REMEMBERED_SHAPES:
                    self._shapes.clear()
                self._shapes[key] = self._learn(line, text, numbers, address)
        except EncodeError:
            return None
        if not (shape := self._shapes.get(key)):
            return None
        word = overwrite(shape.word, control_mask, control_word)
        for value, number in zip(shape.numbers, numbers, strict=True):
            word |= _bits_of(value, number, address if value.type.uses_context else 0)
        if identify(self._target, word, Context(address)) != (shape.variant, text):
            return None
        return Instruction(self._target, address, word.to_bytes(16, "little"), shape.variant, text, shape.notes)

    def _learn(self, line: str, text: str, numbers: list[str], address: int) -> _Shape | None:
        """Only a shape that leaves no choice of variant, whatever its numbers, will do."""
        context = Context(address)
        first = assemble_one(self._target, line, context)
        variant, word = first.variant, first.word
        if not variant or not variant.confirmed or first.text != text:
            return None
        source = Source(text, context)
        if {found for found, _ in Parser(source).readings(self._target, variant.mnemonic)} != {variant}:
            return None
        values = [part for part in printed(variant.syntax, word) if isinstance(part, Value)]
        values = [value for value in values if _NUMBER.fullmatch(value.text(word, context) or "")]
        if source.refusals or [value.text(word, context) for value in values] != numbers:
            return None
        return _Shape(variant, word & ~sum({value.bits.mask for value in values}), values, first.problems)


@lru_cache(maxsize=1 << 15)
def _bits_of(value: Value, number: str, address: int) -> int:
    """Zero for a number that does not fit: the word will not print as the line."""
    readings = value.type.parse(Source(number, Context(address)), 0)
    return next((value.bits.deposit(reading.value) for reading in readings), 0)


shortcut_of = cache(Shortcut)
