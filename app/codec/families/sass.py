"""NVIDIA SASS: 16-byte words that carry their own scheduling."""

import re

from ...isa.bits import Bits
from ...isa.target import Target, all_targets
from ...isa.template import render
from ...isa.types.base import Context
from ..encoder import Encoding
from ..instruction import Instruction, Problem
from .base import Family
from .sass_control import BARRIERS, NO_BARRIER, READ_BARRIER, STALL, WRITE_BARRIER, take_control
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

    def encoding_notes(self, encoding: Encoding) -> list[Problem]:
        variant, word = encoding.variant, encoding.word
        notes = super().encoding_notes(encoding)
        if encoding.open_bits & STALL.mask and not encoding.is_edit:
            missing = "control code" if encoding.open_bits & BARRIERS == BARRIERS else "stall"
            control = render(variant.control, word, Context())
            notes.append(Problem("note", f"no {missing} was given, so it is {control}", variant.control_mask))
        needed = variant.facts.get("barrier", "")
        barrier = WRITE_BARRIER if needed == "write" else READ_BARRIER
        if needed and encoding.open_bits & barrier.mask and barrier.extract(word) == NO_BARRIER:
            message = (
                f"warning: {variant.mnemonic} finishes at no fixed time and has no barrier, so later instructions "
                f"will not wait for it: set a {needed} barrier and make them wait on it"
            )
            notes.append(Problem("note", message, barrier.mask))
        return notes


FAMILY = Sass()
