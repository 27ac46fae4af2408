"""An operand that the vendor's text leaves out and that has no default, such as SM80's descriptor.

A note after the text gives it: `LDG.E R0, [R2.64] {desc=UR4}`.
"""

import re
from dataclasses import dataclass, replace

from ..isa.model import Variant
from ..isa.template import Value
from ..isa.types.base import Context, Source
from .diagnosis import EncodeError
from .instruction import Instruction

OPERAND_NOTE = re.compile(r"\{\s*([a-z]+)\s*=\s*(\w*)\s*\}", re.IGNORECASE)


@dataclass
class Incomplete(Instruction):
    """Text that did not give its unprinted operand. `data` has a stand-in for that, and is never given out."""

    def at(self, address: int) -> Instruction:
        return replace(self, address=address)

    @property
    def operand(self) -> Value:
        assert self.variant and self.variant.unprinted_operand
        return self.variant.unprinted_operand

    @property
    def unknown_bits(self) -> int:
        return self.operand.bits.mask

    @property
    def reads_anywhere(self) -> bool:
        return False

    def completed(self, value: int) -> Instruction:
        data = self.operand.bits.replace(self.word, value).to_bytes(len(self.data), "little")
        return Instruction(self.target, self.address, data, self.variant, self.text, self.problems.copy())

    def refusal(self, reason: str = "") -> str:
        """Why it cannot be encoded, and how to write it."""
        assert self.variant
        example = f"{self.text} {operand_note(self.operand, self.variant.example)}"
        subject = f"on {self.target.name}, {self.mnemonic} reads an operand that its text leaves out"
        return f"{subject}{reason and ', and '}{reason}: name it, as in {example}"


def operand_note(operand: Value, word: int) -> str:
    return f"{{{operand.fields[0].name}={operand.text(word, Context())}}}"


def read_operand_note(variant: Variant, note: re.Match[str]) -> int:
    """The value that the note gives to the variant's unprinted operand."""
    operand = variant.unprinted_operand
    if not operand or operand.fields[0].name != note[1].lower():
        raise EncodeError(note.start(), f"this form of {variant.mnemonic} has no unprinted operand {note[1][:40]}")
    for reading in operand.type.parse(Source(note[2], Context()), 0):
        if reading.end == len(note[2]):
            return reading.value
    raise EncodeError(note.start(2), f"expected {operand.type.expected()}")
