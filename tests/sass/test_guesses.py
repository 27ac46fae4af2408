"""Unprinted bits: those that ptxas gives, and how they are guessed where it gives none."""

import isaview
import pytest
from isaview.families.sass.derive.draft import Draft, DraftField
from isaview.families.sass.derive.guesses import guess_unprinted, same_operation, wrongly_guessed
from isaview.isa.bits import Bits

CARRY = Bits.parse("89:87")


@pytest.mark.parametrize(
    ("arch", "text", "high_half"),
    [
        ("sm90", "UIADD3.64 UR14, UR8, 0x40, URZ", 0x000FC4000FFFE03F),
        ("sm90", "UIADD3.64 UR4, UR4, UR6, URZ", 0x000FC4000FFFE03F),
        ("sm100", "UIADD3.64 UR14, UPT, UPT, UR8, 0x40, URZ", 0x000FC4000FFFE0FF),
        ("sm100", "FMUL2 R2, R2.F32x2.HI_LO, 3", 0x000FC40001000000),
        ("sm100", "FFMA2 R2, R2.F32x2.HI_LO, R8.F32x2.HI_LO, 3", 0x000FC40000200008),
    ],
)
def test_rare_forms_have_the_high_half_that_ptxas_gives(arch, text, high_half):
    [instruction] = isaview.encode(arch, f"[B------:R-:W-:Y:S02] {text}")
    assert int.from_bytes(instruction.bytes[8:], "little") == high_half


def with_and_without_operand(mnemonic, opcode, switch, compiled=None, name="Pp", bits=CARRY):
    """A variant that hides an operand, which the compiler sets to `compiled`, and a sibling that prints it."""
    same = {"types": {}, "syntax": "", "legal": [], "operands": [], "mask": 0, "example": 0}
    hiding = Draft(
        mnemonic,
        opcode,
        [],
        modifiers=[],
        unprinted=bits.mask,
        default=bits.deposit(compiled or 0),
        key=mnemonic,
        **same,
    )
    hiding.confirmed = compiled is not None
    field = DraftField(name, "operand", bits)
    return [hiding, Draft(mnemonic, opcode, [field], modifiers=[switch], unprinted=0, default=0, **same)]


@pytest.mark.parametrize(
    ("mnemonic", "switch", "expected"),
    [
        pytest.param("IADD3", "WIDE", 7, id="another opcode of the mnemonic"),
        pytest.param("UIADD3", "WIDE", 7, id="its uniform twin"),
        pytest.param("IADD", "X", 7, id="a stranger that prints it with the same modifier"),
        pytest.param("BAR", "RED", 0, id="a stranger that only has the same bits"),
    ],
)
def test_a_hidden_operand_follows_precedent(mnemonic, switch, expected):
    unknown = with_and_without_operand(mnemonic, 0x97, switch)
    guess_unprinted([*unknown, *with_and_without_operand("IADD3", 0x10, "X", 7)])
    assert CARRY.extract(unknown[0].default) == expected


def test_a_zero_register_keeps_its_meaning_at_another_width():
    unknown = with_and_without_operand("LEA", 0x11, "HI", None, "Rc", Bits.parse("71:64"))
    guess_unprinted([*unknown, *with_and_without_operand("ULEA", 0x91, "HI", 0x3F, "URc", Bits.parse("69:64"))])
    assert unknown[0].default == 0xFF << 64


def test_the_measure_hides_a_variant_from_its_own_guess():
    drafts = [*with_and_without_operand("IADD3", 0x10, "X", 7), *with_and_without_operand("BAR", 0x11D, "RED", 0)]
    assert wrongly_guessed(drafts, same_operation) == ["IADD3"]
