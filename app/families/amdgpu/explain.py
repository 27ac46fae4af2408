"""AMD values in words: what `s_waitcnt` waits for, where a branch goes, and which float a literal is."""

from ...codec.instruction import Instruction
from ...codec.tokens import Token
from ...editing.explain import Meanings
from ...isa.floats import float_of
from .types.macros import WaitCounts
from .types.numbers import BranchOffset, Literal, signed
from .types.operands import Operand


class AmdMeanings(Meanings):
    def operand(self, instruction: Instruction, token: Token) -> str | None:
        if (value := token.value) is None:
            return None
        raw = value.bits.extract(instruction.word)
        match value.type:
            case WaitCounts() as counts:
                return _wait_sentence(counts, raw)
            case BranchOffset(width=width):
                return (
                    f"Goes to {instruction.branch_target:#x}: {signed(raw, width):+} dwords from the next instruction."
                )
            case Literal(kind=kind) if kind.float_bits == 16 and kind.bits == 32:
                return f"As two 16-bit floats, {_half(raw)} (low) and {_half(raw >> 16)} (high)."
            case Literal(kind=kind) if kind.float_bits == 16:
                return f"As a 16-bit float, {_half(raw)}."
            case Literal(kind=kind) if kind.is_float and kind.bits == 64:
                return f"The high half of the 64-bit float {float_of(raw << 32, 64)!r}."
            case Operand() as operand if any(file == "a" for file, _, _ in operand.registers(raw, instruction.context)):
                return "In the accumulation registers, a second file of vector registers."
        return None


def _wait_sentence(counts: WaitCounts, value: int) -> str:
    clauses = [
        f"{f'at most {count}' if count else 'no'} {counts.counted[name].format(s='s' * (count != 1))} "
        f"{'is' if count == 1 else 'are'} outstanding"
        for name, count in counts.limits(value).items()
    ]
    return f"Waits until {', and '.join(clauses)}." if clauses else "Waits for nothing."


def _half(bits: int) -> str:
    return f"{float_of(bits & 0xFFFF, 16):.5g}"
