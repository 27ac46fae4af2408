"""NVIDIA SASS: 16-byte words that carry their own scheduling."""

from ...codec.family import Family
from ...codec.instruction import Problem
from ...isa.bits import Bits
from ...isa.target import Target, all_targets, name_targets
from .control import BARRIERS, STALL


class Sass(Family):
    unit = longest = 16
    printed_word_size = 8
    scheduling_mask = STALL.mask | BARRIERS

    def unknown_opcode(self, data: bytes, kind: str) -> Problem:
        word, bits = int.from_bytes(data, "little"), Bits.of_mask(self.target.opcode_masks[0])
        message = f"no {self.target.name} instruction has the opcode {bits.extract(word):#x} ({bits.describe()})"
        homes: dict[str, list[Target]] = {}
        for relative in all_targets():
            if relative.family == self.target.family and (mnemonics := relative.mnemonics_at(word)):
                homes.setdefault(mnemonics[0], []).append(relative)
        message += "".join(f"; on {name_targets(targets)} it is {mnemonic}" for mnemonic, targets in homes.items())
        return Problem("error", message, bits.mask)

    def spell_word(self, digits: str) -> str:
        return f"0x{digits}"
