"""NVIDIA SASS: 16-byte words that carry their own scheduling."""

import re
from typing import TYPE_CHECKING

from ...codec.encoder import Encoding
from ...codec.family import Family
from ...codec.instruction import Instruction, Problem
from ...codec.parser import Parser
from ...isa.bits import Bits
from ...isa.model import Variant
from ...isa.target import Target, all_targets
from ...isa.types.base import Source
from . import changes
from .control import BARRIERS, STALL, take_control
from .hazards import hazards
from .shortcut import shortcut_of

if TYPE_CHECKING:
    from ...editing.edit_rules import EditRules

_UNEXPECTED_MODIFIER = re.compile(r"unexpected '\.(\w+)'")
_SYMBOL = re.compile(r"((?:`|32@\w++)\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))")  # 32@lo((k + .L_x_0@srel))
_CONSTANT_BY_SYMBOL = re.compile(r"\bc(?=\[[^\[\]`]*+`[^\[\]]*+\](?!\[))")
_MODIFIERS = re.compile(r"(?:@!?\w+ )?(\w+)((?:\.\w+){2,10})")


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

    def traits(self, variant: Variant) -> list[str]:
        return changes.traits(variant)

    def edit_rules(self) -> "EditRules":
        from .edit_rules import SassRules

        return SassRules()

    def spell_word(self, digits: str) -> str:
        return f"0x{digits}"

    def take_control(self, text: str) -> tuple[str, int, int]:
        return take_control(text)

    def split_at_symbols(self, text: str) -> list[str]:
        """In c[`(table)], the one symbol gives both the bank and the offset."""
        return _SYMBOL.split(_CONSTANT_BY_SYMBOL.sub("c[`(bank)]", text))

    def reword(self, target: Target, source: Source, mnemonics: list[str], message: str) -> str:
        """A modifier is not moved for the writer, since its place can be its meaning: `F2F.F32.F64`."""
        unexpected, head = _UNEXPECTED_MODIFIER.match(message), _MODIFIERS.match(source.cased)
        modifiers = head[2].split(".")[1:] if head else []
        if not head or not unexpected or unexpected[1] not in modifiers:
            return message
        modifiers.remove(unexpected[1])
        for place in range(len(modifiers) + 1):
            name = ".".join([head[1], *modifiers[:place], unexpected[1], *modifiers[place:]])
            moved = Source(source.cased[: head.start(1)] + name + source.cased[head.end() :], source.context)
            if any(Parser(moved).readings(target, mnemonics[0])):
                return f".{unexpected[1]} is out of place: did you mean {name}?"
        return message

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        return [*super().encoding_notes(encoding, instruction), *hazards(encoding, instruction)]


FAMILY = Sass()
