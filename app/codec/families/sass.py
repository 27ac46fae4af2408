"""NVIDIA SASS: 16-byte words that carry their own scheduling."""

import re

from ...isa.bits import Bits
from ...isa.target import Target, all_targets
from ..encoder import Encoding
from ..instruction import Instruction, Problem
from .base import Family
from .sass_control import BARRIERS, STALL, take_control
from .sass_hazards import hazards
from .sass_shortcut import shortcut_of


class Sass(Family):
    unit = longest = size_of_bad_line = 16
    printed_word_size = 8
    scheduling_mask = STALL.mask | BARRIERS
    comment_marks = ("//", "#")
    separator = ";"
    mnemonic_pattern = re.compile(r"(?:@!?\w+ )?(\w+)")

    def unknown_opcode(self, target: Target, data: bytes, kind: str) -> Problem:
        word, bits = int.from_bytes(data, "little"), Bits.of_mask(target.opcode_masks[0])
        message = f"no {target.name} instruction has the opcode {bits.extract(word):#x} ({bits.describe()})"
        for relative in all_targets():
            if relative.family == target.family and (found := relative.candidates(word)):
                message += f"; on {relative.name} it is {found[0].mnemonic}"
        return Problem("error", message, bits.mask)

    def shortcut(self, target: Target, text: str, address: int) -> Instruction | None:
        return shortcut_of(target)(text, address)

    def exact(self, instruction: Instruction) -> str:
        if not instruction.has_error:
            # It prints as its text, so a guess that gives its word needs no check.
            control, text = f"{instruction.control} ", instruction.text
            guess = shortcut_of(instruction.target).guess(control, text, instruction.address)
            if guess and guess[1] == instruction.word:
                return control + text
        return super().exact(instruction)

    def spell_word(self, digits: str) -> str:
        return f"0x{digits}"

    def take_control(self, text: str) -> tuple[str, int, int]:
        return take_control(text)

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        return [*super().encoding_notes(encoding, instruction), *hazards(encoding, instruction)]


FAMILY = Sass()
