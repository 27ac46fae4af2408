"""AMD values in words: what a wait or a delay waits for, where a branch goes, and which float a literal is."""

from ...codec.instruction import Instruction
from ...codec.tokens import Token
from ...editing.explain import Meanings, float32_text
from ...isa.expressions import signed
from ...isa.floats import float_of
from .types.codes import FIRST_VGPR
from .types.macros import AluDelay
from .types.modifiers import LaneSelects
from .types.numbers import BranchOffset, Literal, NumberKind
from .types.operands import Operand
from .waits import Limit, limits_of

_ORDINALS = ("", "", "second", "third", "fourth", "fifth", "sixth")


class AmdMeanings(Meanings):
    def operand(self, instruction: Instruction, token: Token) -> str | None:
        if (value := token.value) is None:
            return None
        raw = value.bits.extract(instruction.word)
        if value.fields[0].name == "SIMM16" and (sentence := self._wait(instruction, raw)):
            return sentence
        match value.type:
            case AluDelay() as delay:
                return _delay_sentence(*delay.parts(raw))
            case BranchOffset(width=width):
                return (
                    f"Goes to {instruction.branch_target:#x}: {signed(raw, width):+} dwords from the next instruction."
                )
            case Literal() as literal:
                return _literal_sentence(literal.kind, literal.dword(raw), is_bare=token.text.startswith("0x"))
            case LaneSelects() as selects:
                return f"In each group of eight, lanes 0 to 7 read lanes {', '.join(map(str, selects.lanes(raw)))}."
            case Operand() as operand:
                return _register_sentence(operand, raw, instruction)
        return None

    def _wait(self, instruction: Instruction, immediate: int) -> str | None:
        if instruction.mnemonic == "s_wait_event":
            # GFX11 has a bit that turns the wait off, and GFX12 another that turns it on.
            waits = not immediate & 1 if self.target.generation.startswith("gfx11") else immediate & 2
            return "Waits until earlier overlapping pixel waves have exported." if waits else "Waits for nothing."
        if (limits := limits_of(instruction)) is None:
            return None
        in_sdst = (token.text for token in instruction.tokens if token.fields and token.fields[0].name == "SDST")
        register = next(in_sdst, "null")
        added = f" The value of `{register}` is added to that count." * (register != "null")
        return _wait_sentence(limits) + added


def _wait_sentence(limits: list[Limit]) -> str:
    clauses = [
        f"{f'at most {most}' if most else 'no'} {counted.format(s='s' * (most != 1))} "
        f"{'is' if most == 1 else 'are'} outstanding"
        for _, most, counted in limits
    ]
    return f"Waits until {', and '.join(clauses)}." if clauses else "Waits for nothing."


def _delay_sentence(first: int, skip: int, second: int) -> str | None:
    if max(first, second) >= len(AluDelay.CAUSES) or skip >= len(AluDelay.SKIPS):
        return None
    if not (first or second):
        return "Delays nothing."
    if first and second and not skip:
        return f"The next instruction waits for {_cause(first)}, and for {_cause(second)}."
    later = f"The {_ORDINALS[skip + 1]} instruction after this one" if skip else "The next instruction"
    waits = [("The next instruction", first), (later, second)]
    return " ".join(f"{subject} waits for {_cause(cause)}." for subject, cause in waits if cause)


def _cause(number: int) -> str:
    unit, _, digit = AluDelay.CAUSES[number].rpartition("_")
    count = int(digit)
    if unit.endswith("CYCLE"):
        source = "a scalar ALU result" if unit.startswith("SALU") else "an FMA's accumulation"
        return f"{count} cycle{'s' * (count > 1)} after {source}"
    kind = "vector ALU" if unit.startswith("VALU") else "transcendental"
    which = f"{_ORDINALS[count]}-last" if count > 1 else "last"
    return f"the result of the {which} {kind} instruction before it"


def _literal_sentence(kind: NumberKind, dword: int, is_bare: bool) -> str | None:
    """A bare 32-bit number is explained as in any family."""

    def half(bits: int) -> str:
        return f"{float_of((bits & 0xFFFF) << 16) if kind.is_bfloat else float_of(bits & 0xFFFF, 16):.5g}"

    name = "bfloat16" if kind.is_bfloat else "16-bit float"
    if kind.float_bits == 16 and kind.bits == 32:
        return f"As two {name}s, {half(dword)} (low) and {half(dword >> 16)} (high)."
    if kind.float_bits == 16:
        return f"As a {name}, {half(dword)}."
    if kind.is_float and kind.bits == 64:
        return f"The high half of the 64-bit float {float_of(dword << 32, 64)!r}."
    return f"As a 32-bit float, {text}." if kind.is_float and not is_bare and (text := float32_text(dword)) else None


def _register_sentence(operand: Operand, value: int, instruction: Instruction) -> str | None:
    code, form = operand.split(value)
    if operand.has_halves and code >= FIRST_VGPR:
        return f"Bits {'31:16' if form.high else '15:0'} of `v{code - FIRST_VGPR}`."
    if any(file == "a" for file, _, _ in operand.registers(value, instruction.context)):
        return "In the accumulation registers, a second file of vector registers."
    return None
