"""ATI R700: a control-flow list that points at ALU and fetch clauses. A word does not say which it belongs to."""

from ...codec.family import Family
from ...codec.instruction import Problem
from ...isa.bits import Bits
from ...isa.model import Variant
from ...isa.types.base import Context
from . import checks
from .words import ALU, CF, FETCH, FETCH_SIZE, PROGRAM, SLOT_SIZE, size_of

_OP3_MARK = Bits.parse("49:47")
_CHECKS = {"reserved": checks.reserved, "sources": checks.sources}  # by the names that variants list


class R700(Family):
    unit = SLOT_SIZE
    longest = FETCH_SIZE
    printed_word_size = 4
    kinds = (CF, ALU, FETCH, PROGRAM)
    program_kind = PROGRAM

    def size_of(self, word: int, kind: str) -> int:
        return size_of(kind)

    def unknown_opcode(self, data: bytes, kind: str) -> Problem:
        word = int.from_bytes(data, "little")
        if kind == ALU:
            name, bits = ("OP3", "49:45") if _OP3_MARK.extract(word) else ("OP2", "49:39")
        else:
            name, bits = ("ALU clause", "61:58") if word >> 61 & 1 else ("control-flow", "61:55")
        field = Bits.parse(bits)
        message = f"no {self.target.name} {name} instruction has the opcode {field.extract(word)} ({field.describe()})"
        return Problem("error", message, field.mask)

    def check(self, variant: Variant, word: int, context: Context) -> list[Problem]:
        return [problem for name in variant.checks for problem in _CHECKS[name](variant, word, context)]
