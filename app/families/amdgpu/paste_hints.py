"""How AMD's words are pasted: as dwords, of which almost any is some instruction."""

from ...codec.instruction import Instruction
from ...paste.hints import UNKNOWN_WORD_COST, PasteHints

_CUT_OFF_COST = 1
_UNKNOWN_OPCODE_COST = 5


class AmdPasteHints(PasteHints):
    keeps_illegal_words = True
    telling_opcode_bits = 12  # more than VOP2, SOP2 and SOPK have
    never_compiled = frozenset({"s_setkill"})  # a debugger's; from GFX11 on it has the opcode that `s_endpgm` had

    def unknown_word_cost(self, instruction: Instruction) -> int:
        """A dword that lacks only its second, or a new opcode in a long format, is more like code than noise is."""
        if len(instruction.data) == 4 and self.target.candidates(instruction.word):
            return _CUT_OFF_COST
        return _UNKNOWN_OPCODE_COST if len(instruction.data) >= 8 else UNKNOWN_WORD_COST
