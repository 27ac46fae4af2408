"""The pieces from which the bulk path builds each style of line. They must add up to those of `lines.py`."""

import json
from collections.abc import Sequence
from json.encoder import encode_basestring_ascii as _quote
from typing import Any

from ..codec.instruction import Instruction
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import mask_read_by, values_in
from .distinct import STAND_IN_ADDRESS
from .lines import Style

_REMEMBERED_VALUES = 1024

Columns = Sequence[Sequence[Any]]


class Plain:
    capacity = 1 << 18
    entry_pieces = schedule_pieces = 1

    def __init__(self, target: Target) -> None:
        self._target = target

    def entries(self, variant: Variant, words: list[int], texts: list[str]) -> Columns:
        return [[f"{text}\n".encode() for text in texts]]

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        return (f"{self._instruction(variant, word).control}  ".encode(),)

    def _instruction(self, variant: Variant, word: int, text: str = "") -> Instruction:
        data = word.to_bytes(variant.size_of(word), "little")
        return Instruction(self._target, STAND_IN_ADDRESS, data, variant, text)


class Exact(Plain):
    def entries(self, variant: Variant, words: list[int], texts: list[str]) -> Columns:
        rows = [self._entry(self._instruction(variant, *pair)) for pair in zip(words, texts, strict=True)]
        return [[row and row[piece] for row in rows] for piece in range(self.entry_pieces)]

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        return (self._instruction(variant, word).control.encode(),)

    def _entry(self, instruction: Instruction) -> tuple[bytes, ...] | None:
        if not instruction.exact.startswith(control := instruction.control):
            return None
        return (f"{instruction.exact.removeprefix(control)}\n".encode(),)


class Json(Exact):
    """The object from `mnemonic` on, with holes for the control code in `exact` and for its fields."""

    capacity = 1 << 16
    entry_pieces, schedule_pieces = 3, 2

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._fields: dict[Variant, _FieldSpeller] = {}

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        instruction, speller = self._instruction(variant, word), self._field_speller(variant)
        return instruction.control.encode(), ", ".join(speller.spell(instruction)[speller.scheduling]).encode()

    def _entry(self, instruction: Instruction) -> tuple[bytes, ...] | None:
        variant, control = instruction.variant, instruction.control
        if variant is None or not instruction.exact.startswith(control):
            return None
        speller = self._field_speller(variant)
        fields = speller.spell(instruction)
        start = (
            f'"mnemonic": {_quote(variant.mnemonic)}, "variant": {_quote(variant.key)}, '
            f'"text": {_quote(instruction.text)}, "exact": "'
        )
        middle = f'{_quote(instruction.exact.removeprefix(control))[1:]}, "fields": ['
        end = '], "problems": []'
        if not control:
            return f"{start}{middle}{', '.join(filter(None, fields))}{end}".encode(), b"", b""
        before, after = fields[: speller.scheduling.start], fields[speller.scheduling.stop :]
        return start.encode(), (middle + ", ".join([*before, ""])).encode(), (", ".join(["", *after]) + end).encode()

    def _field_speller(self, variant: Variant) -> "_FieldSpeller":
        if variant not in self._fields:
            self._fields[variant] = _FieldSpeller(variant)
        return self._fields[variant]


class _FieldSpeller:
    """Remembers each field's JSON by the bits that can change it: its own, and those of the parts that print it."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        masks = {field: field.bits.mask for field in variant.fields}
        for part in variant.syntax:
            for value in values_in([part]):
                masks[value.fields[0]] |= mask_read_by([part])
        size_mask = variant.tail.condition.mask if variant.tail else 0
        self._memos: list[tuple[int, dict[int, str]]] = [
            (mask | size_mask * bool(field.bits.mask >> 8 * variant.size), {}) for field, mask in masks.items()
        ]
        control = mask_read_by(variant.control)
        places = [place for place, field in enumerate(variant.fields) if field.bits.mask & control] or [0]
        self.scheduling = slice(places[0], places[-1] + 1)

    def spell(self, instruction: Instruction) -> list[str]:
        """An empty string for a field that these bytes do not have."""
        word = instruction.word
        try:
            return [memo[word & mask] for mask, memo in self._memos]
        except KeyError:
            values = {value.field: value for value in instruction.fields}
        for field, (mask, memo) in zip(self._variant.fields, self._memos, strict=True):
            if word & mask not in memo:
                if len(memo) >= _REMEMBERED_VALUES:
                    memo.clear()
                memo[word & mask] = json.dumps(values[field].to_json()) if field in values else ""
        return self.spell(instruction)


class Mnemonics(Plain):
    def entries(self, variant: Variant, words: list[int], texts: list[str]) -> Columns:
        return [[variant.mnemonic] * len(words)]


SPELLERS = {Style.PLAIN: Plain, Style.EXACT: Exact, Style.JSON: Json}
