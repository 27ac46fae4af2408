"""The pieces from which the bulk path builds each style of line. They must add up to those of `lines.py`."""

import json
from collections.abc import Sequence
from typing import Any

from ..codec.instruction import Instruction
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import mask_read_by
from .distinct import STAND_IN_ADDRESS
from .lines import Style

_HOLE = "\0"
_JSON_HOLE = json.dumps(_HOLE)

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

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        instruction = self._instruction(variant, word)
        fields = [instruction.fields[place].to_json() for place in _scheduling_places(instruction)]
        return instruction.control.encode(), json.dumps(fields)[1:-1].encode()

    def _entry(self, instruction: Instruction) -> tuple[bytes, ...] | None:
        found = {key: value for key, value in instruction.to_json().items() if key not in ("arch", "address", "bytes")}
        if not (control := instruction.control):
            return json.dumps(found)[1:-1].encode(), b"", b""
        places = _scheduling_places(instruction)
        if not found["exact"].startswith(control) or places[-1] - places[0] != len(places) - 1:
            return None
        found["exact"] = _HOLE + found["exact"].removeprefix(control)
        found["fields"][places[0] : places[-1] + 1] = [_HOLE]
        before_fields, after_fields = json.dumps(found)[1:-1].split(_JSON_HOLE)
        return *(piece.encode() for piece in before_fields.split(_JSON_HOLE[1:-1])), after_fields.encode()


class Mnemonics(Plain):
    def entries(self, variant: Variant, words: list[int], texts: list[str]) -> Columns:
        return [[variant.mnemonic] * len(words)]


SPELLERS = {Style.PLAIN: Plain, Style.EXACT: Exact, Style.JSON: Json}


def _scheduling_places(instruction: Instruction) -> list[int]:
    mask = mask_read_by(instruction.variant.control if instruction.variant else ())
    return [place for place, value in enumerate(instruction.fields) if value.field.bits.mask & mask]
