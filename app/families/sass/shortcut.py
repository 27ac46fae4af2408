"""Encodes lines that differ from an earlier one only in their numbers, which is nearly all of a listing.

The first line of each shape goes through the encoder, which shows where each number's bits are. Filling in those
of another line is only a guess: it counts if the word prints as that line. Anything else is left to the encoder.
"""

import re
from functools import cache, lru_cache, partial
from itertools import islice
from operator import getitem
from typing import NamedTuple

from ...codec.decoder import identify
from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one, read_back
from ...codec.instruction import Instruction, Problem
from ...codec.memo import Bounded, Memo
from ...codec.printer import Printer, printer_of
from ...codec.unprinted import Incomplete
from ...isa.effects import effects_for
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, printed
from ...isa.types.base import Context, Source
from ...isa.types.basic import Integer, Register
from .alignment import misalignments
from .control import REUSE
from .control_notation import take_control
from .types import Float

# Zero stays part of the shape, like RZ and PT: such values choose among variants.
_NUMBER = re.compile(r"(?<![\w.])(U?[RP]\d+|-?0x[1-9a-f][0-9a-f]*|-?(?:[1-9]|0\.0*[1-9])[\d.]*(?:e[-+]\d+)?)\b")
_LINE = re.compile(r"(\[[-\w:]{19}\] )?([@A-Z][^&?{`]{1,200})")
_REMEMBERED_SHAPES = 1 << 15
_NO_CONTEXT = Context()
_CONTROLS = Memo(take_control)


def _kind_of(number: re.Match[str]) -> str:
    return "{hex}" if "x" in number[0] else "{" + number[0].rstrip("0123456789") * (number[0][0] > "9") + "}"


_OUTLINES = Memo[str, str](partial(_NUMBER.sub, _kind_of))
"""Of a token, which is the text between two blanks: `[R2+0x10],` has the outline `[{R}+{hex}],`."""


class _Shape(NamedTuple):
    variant: Variant
    word: int  # less the numbers
    bits: list[Memo[str, int]]  # of each token's numbers, by its text
    relative: list[tuple[int, tuple[Value, ...]]]  # the tokens whose numbers' bits depend on the address
    misaligning: int  # the bits that would put a run of registers or a constant where the encoder objects to it
    notes: list[Problem]
    print: Printer


class Shortcut:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._shapes: Bounded[tuple[object, ...], _Shape | None] = Bounded(_REMEMBERED_SHAPES)

    def __call__(self, line: str, address: int) -> Instruction | None:
        if not (parts := _LINE.fullmatch(line)):
            return None
        control, text = parts.groups("")
        tokens = text.split(" ")
        key = (not control, *map(_OUTLINES.__getitem__, tokens))
        try:
            _, control_mask, control_word = _CONTROLS[control]
            if not (shape := self._shapes.get(key)) and key not in self._shapes:
                shape = self._shapes.remember(key, self._learn(control, text, Context(address)))
        except EncodeError:
            return None
        if not shape:
            return None
        variant, word, bits, relative, misaligning, notes, print_word = shape
        word = word & ~control_mask | control_word
        for own in map(getitem, bits, tokens):
            word |= own
        for place, values in relative:
            word |= _bits_of(values, address, tokens[place])
        context = Context(address) if variant.uses_context else _NO_CONTEXT
        if word & misaligning or print_word(word, context) != text:
            return None
        if variant.after and identify(self._target, word, context) != (variant, text):
            return None
        kind = Incomplete if variant.unprinted_operand else Instruction
        return kind(self._target, address, word.to_bytes(16, "little"), variant, text, notes)

    def _learn(self, control: str, text: str, context: Context) -> _Shape | None:
        """Only a shape that leaves no choice of variant or of defaults, whatever its numbers, will do."""
        encoding = encode_one(self._target, control + text, context)
        variant, word = encoding.variant, encoding.word
        if not encoding.is_only_reading or not variant.confirmed:
            return None
        first = read_back(self._target, encoding, context)
        values = [part for part in printed(variant.syntax, word) if isinstance(part, Value)]
        texts = {value: value.text(word, context) or "" for value in values}
        values = [value for value in values if _NUMBER.fullmatch(texts[value])]
        numbers = [_NUMBER.findall(token) for token in text.split(" ")]
        mask = sum({value.bits.mask for value in values})
        if (
            (first.variant, first.text) != (variant, text)
            or [texts[value] for value in values] != [number for own in numbers for number in own]
            or not all(isinstance(value.type, Register | Integer | Float) for value in values)
            or any(preset.condition.mask & mask for preset in variant.presets)
            or _has_sizing_number(self._target, variant, values)
        ):
            return None
        low_bits = {value.bits.deposit(1 << place) for value in values for place in range(min(4, value.bits.width))}
        misaligning = sum(bit for bit in low_bits if misalignments(self._target, variant, word & ~mask | bit))
        is_repaired = ((word ^ variant.default) & REUSE).bit_count() > text.count(".reuse")  # to suit its stall
        if is_repaired or misalignments(self._target, variant, word):
            raise EncodeError(0, "this is not so for other lines of its shape")
        remaining = iter(values)
        by_token = [tuple(islice(remaining, len(own))) for own in numbers]
        relative = {place: own for place, own in enumerate(by_token) if any(value.type.uses_context for value in own)}
        bits = [_remembered_bits(() if place in relative else own) for place, own in enumerate(by_token)]
        return _Shape(
            variant, word & ~mask, bits, [*relative.items()], misaligning, first.problems, printer_of(variant)
        )


def _has_sizing_number(target: Target, variant: Variant, values: list[Value]) -> bool:
    """Such as a texture's channel mask, which changes how wide its result is and so how it must be aligned."""
    effects = effects_for(target)[variant]
    deciding = {name for slot in effects.slots for name in effects.deciding_fields(slot.name)}
    return any(isinstance(value.type, Integer) and value.fields[0].name in deciding for value in values)


def _bits_of(values: tuple[Value, ...], address: int, token: str) -> int:
    """Zero for a number that does not fit: the word will not print as the line."""
    word = 0
    for value, number in zip(values, _NUMBER.findall(token) if values else (), strict=True):
        word |= _number_bits(value, address, number)
    return word


@lru_cache(maxsize=1 << 13)
def _number_bits(value: Value, address: int, number: str) -> int:
    readings = value.type.parse(Source(number, Context(address)), 0)
    return next((value.bits.deposit(reading.value) for reading in readings), 0)


@cache
def _remembered_bits(values: tuple[Value, ...]) -> Memo[str, int]:
    return Memo(partial(_bits_of, values, 0))


shortcut_of = cache(Shortcut)
