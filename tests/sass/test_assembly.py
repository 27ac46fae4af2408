"""Control codes, defaults, labels and messages. Words are high half first, as one 128-bit number."""

import isaview
import pytest
from isaview.editing.edit import Draft
from isaview.isa.evidence import evidence_for
from isaview.isa.target import find_target


def encode(text, arch="sm90", address=0):
    (result,) = isaview.encode(arch, text, address)
    return result


def word_of(text, **options):
    return encode(text, **options).bytes[::-1].hex()


def field(instruction, name):
    return next(found for found in instruction.fields if found.name == name)


def notes(instruction):
    return " ".join(problem.message for problem in instruction.problems if problem.severity == "note")


@pytest.mark.parametrize(
    ("arch", "text", "word"),
    [
        ("sm90", "[B------:R-:W-:-:S01] LDC R1, c[0x0][0x28]", "000fe2000000080000000a00ff017b82"),
        ("sm90", "[B-1----:R-:W-:Y:S03] UIMAD UR4, UR4, UR5, URZ", "002fc6000f8e023f00000005040472a4"),
        ("sm100", "[B-1----:R-:W-:Y:S06] UIMAD UR4, UR4, UR5, URZ", "002fcc000f8e02ff00000005040472a4"),
        ("sm90", "[B------:R-:W-:-:S01] IADD3 R2, -R3, UR5, R2", "000fe2000fffe1020000000503027c10"),
        ("sm90", "[B------:R-:W-:-:S02] LEA.HI R3, R2.reuse, 0x1, RZ, 0x14", "040fe400078fa0ff0000000102037811"),
        ("sm90", "[B------:R-:W-:Y:S13] ISETP.GE.AND P0, PT, R0, UR5, PT", "000fda000bf062700000000500007c0c"),
        ("sm100", "[B------:R-:W1:Y:S07] LDCU UR5, c[0x0][0x360]", "000e4e000800080000006c00ff0577ac"),
    ],
)
def test_text_gives_the_compilers_word(arch, text, word):
    assert word_of(text, arch=arch) == word
    assert isaview.decode(arch, bytes.fromhex(word)[::-1])[0].exact == text


def test_a_plain_imad_has_the_unprinted_bits_without_which_an_h100_stops():
    word = int(word_of("IMAD R1, R2, R3, R4"), 16)
    assert (word >> 81 & 7, word >> 87 & 15) == (7, 15)


def test_cleared_unprinted_bits_show_in_the_exact_text():
    word = int(word_of("IMAD R1, R2, R3, R4"), 16) & ~(7 << 81)
    (instruction,) = isaview.decode("sm90", word.to_bytes(16, "little"))
    assert instruction.text == "IMAD R1, R2, R3, R4"
    assert instruction.exact.endswith("R4 {bits 83:81=0x0}")


def test_both_notations_give_one_control_code():
    assert word_of("[B0---4-:R-:W1:Y:S04] S2R R0, SR_TID.X") == word_of(
        "S2R R0, SR_TID.X &req={0,4} &wr=0x1 ?WAIT4_END_GROUP;"
    )
    assert word_of("[B------:R2:W-:-:S01] STS [R0], R1") == word_of("STS [R0], R1 &rd=0x2 ?trans1")


def test_the_write_barrier_is_below_the_read_barrier():
    instruction = encode("[B------:R2:W1:-:S01] LDS R0, [R1]")
    assert (field(instruction, "write_barrier").bits, field(instruction, "write_barrier").value) == ([[112, 110]], 1)
    assert (field(instruction, "read_barrier").bits, field(instruction, "read_barrier").value) == ([[115, 113]], 2)


def test_without_a_control_code_the_default_is_stated():
    assert notes(encode("FADD R0, R1, R2")) == "no control code was given, so it is [B------:R-:W-:Y:S15]"
    assert "[B------:R-:W-:-:S11]" in notes(encode("FADD R0, R1.reuse, R2"))
    assert notes(encode("[B------:R-:W-:-:S01] FADD R0, R1, R2")) == ""


def test_an_unconfirmed_variant_says_so():
    assert "no compiled code confirms" in notes(encode("I2I.U8.S32.SAT R0, cx[UR4][0x10]"))


def test_labels_reach_forwards_and_back_past_a_bad_line():
    results = isaview.encode("sm90", "top: NOP\n@P0 BRA `(.L_x_1)\nFOO R1\n.L_x_1:\n  BRA top;", 0x100)
    assert [getattr(result, "text", None) for result in results] == ["NOP", "@P0 BRA 0x130", None, "BRA 0x100"]


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("imad.u32 r1,rz,rz,r2", "IMAD.MOV.U32 R1, RZ, RZ, R2"),
        ("/*0010*/ MOV R1, 16 ; /* 0x0000001000017802 */", "MOV R1, 0x10"),
        ("LDS R0, [R2 + 0x0]", "LDS R0, [R2]"),
        ("LDS R0, [R2-0x8]", "LDS R0, [R2+-0x8]"),
        ("LDS R0, [0x0]", "LDS R0, [RZ]"),
        ("LDS R0, [RZ+0x10]", "LDS R0, [0x10]"),
        ("LDC R0, c[0x0][0x0]", "LDC R0, c[0x0][RZ]"),
        ("IADD3 R0, PT, PT, R1, R2, R3", "IADD3 R0, R1, R2, R3"),
        ("MOV R1, -1", "MOV R1, 0xffffffff"),
        ("FADD R0, R1, 0.1", "FADD R0, R1, 0.10000000149011611938"),
        ("FADD R0, R1, 0f3FC00000", "FADD R0, R1, 1.5"),
        ("DADD R0, R2, 0d3FF8000000000000", "DADD R0, R2, 1.5"),
        ("@PT NOP", "NOP"),
    ],
)
def test_text_as_people_write_it(written, printed):
    assert encode(written).text == printed


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("FADD R0, R256, R2", 10, "R256 is out of range: expected R0 to R254 or RZ"),
        ("UMOV UR63, 0x1", 6, "UR63 is out of range"),
        ("  FADDD R0, R1, R2", 3, "did you mean FADD?"),
        ("LDCU UR4, c[0x0][0x0]", 1, "it exists on SM100"),
        ("FADD.FZT R0, R1, R2", 5, "Did you mean .FTZ?"),
        ("FADD R0, R1, 1e39", 14, "out of range"),
        ("FADD R0, R1, 0x3f800000", 14, "could be a number or bits"),
        ("DADD R0, R2, 0.1", 14, "needs more than the 32 bits"),
        ("FADD R0, R1, c[0x0][0x2]", 21, "in steps of 4"),
        ("BRA nowhere", 5, "nowhere is not a label"),
        ("IMAD.MOV R1, R2, R3, R4", 1, ".MOV does not go with these operands"),
        ("[B------:R-:W-:Y:S16] NOP", 1, "expected a control code"),
        ("[B------:R-:W-:-:S12] FFMA R0, R1, R2, R3", 23, "not a legal combination"),
        ("[B------:R-:W-:Y:S01] FADD R0, R1.reuse, R2", 34, "conflicts with the control code over bit 109"),
        ("[B------:R-:W1:Y:S01] S2R R0, SR_TID.X &wr=0x2", 40, "contradicts"),
    ],
)
def test_an_error_has_its_place_and_reason(text, column, message):
    error = encode(text)
    assert message in error.error
    assert (error.line, error.column) == (1, column)


def test_the_same_branch_at_another_address_is_another_word():
    text = "[B------:R-:W-:-:S05] BRA 0x100\n" * 3
    code = b"".join(result.bytes for result in isaview.encode("sm90", text))
    assert [found.text for found in isaview.decode("sm90", code)] == ["BRA 0x100"] * 3


@pytest.mark.parametrize(
    ("aligned", "misaligned"),
    [
        ("DADD R8, R16, R24", "DADD R8, R17, R24"),
        ("DADD R8, R16, c[0x0][0x228]", "DADD R8, R16, c[0x0][0x224]"),
        ("IMAD.WIDE R8, R1, R3, R4", "IMAD.WIDE R9, R1, R3, R4"),
        ("HMMA.16816.F32 R8, R4, R2, R12", "HMMA.16816.F32 R10, R4, R2, R12"),
        ("LDG.E R1, desc[UR4][R2.64]", "LDG.E R1, desc[UR4][R3.64]"),
    ],
)
def test_a_misaligned_operand_needs_a_control_code_whichever_line_comes_first(aligned, misaligned):
    texts = [misaligned, aligned, f"{misaligned} ;"]
    first, good, last = isaview.encode("sm90", "\n".join(texts))
    assert "misaligned" in first.error and "misaligned" in last.error and good.text == aligned
    lines = isaview.encode("sm90", "\n".join(f"[B------:R-:W-:Y:S15] {text}" for text in texts))
    assert [notes(line).count("misaligned") for line in lines] == [1, 0, 1]


@pytest.mark.parametrize("arch", ["sm90", "sm100"])
def test_no_compiled_instruction_is_called_misaligned(arch):
    for compiled in evidence_for(arch).values():
        [decoded] = isaview.decode(arch, bytes.fromhex(compiled.bytes))
        assert "misaligned" not in notes(encode(decoded.text, arch)), decoded.text


def test_a_nan_says_which_bits_it_became_unless_they_are_given():
    assert "this is 0xffc00000" in notes(encode("FSEL R21, R5, -QNAN, P1"))
    for given in ("FSEL R21, R5, 0fFFF00000, P1", "FSEL R21, R5, -QNAN, P1 {bits 63:32=0xfff00000}"):
        assert "bit patterns" not in notes(encode(given))


def test_editing_another_operand_keeps_a_nans_payload():
    draft = Draft(find_target("sm90"), encode("FSEL R21, R5, 0fFFF00000, P1").bytes)
    assert draft.retype("FSEL R20, R5, -QNAN, P1").data == encode("FSEL R20, R5, 0fFFF00000, P1").bytes
    assert draft.retype("FSEL R20, R5, +QNAN, P1").data == encode("FSEL R20, R5, 0f7FC00000, P1").bytes


def test_nothing_lies_past_the_highest_address():
    first, second = isaview.encode("sm90", "NOP\nNOP", (1 << 64) - 16)
    assert first.text == "NOP"
    assert second == (2, 1, "this lies beyond the highest address")


def test_a_label_is_no_immediate():
    [result] = isaview.encode("sm90", "top: MOV R1, `(top)", 0x40)
    assert (result.bytes, "a linker fills it in" in result.problems[0].message) == (None, True)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("@P0 LDG.64.E R2, desc[UR4][R2.64]", "LDG.E.64"),
        ("ISETP.AND.GE.U32 P0, PT, R1, R2, PT", "ISETP.GE.U32.AND"),
        ("fadd.sat.ftz r1, r2, r3", "fadd.ftz.sat"),
    ],
)
def test_a_modifier_out_of_place_is_shown_its_place(text, meant):
    [error] = isaview.encode("sm90", text)
    assert error.error.endswith(f"is out of place: did you mean {meant}?")
