"""Values put into words."""

from random import Random

import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.editing.explain import explain_control, explain_token, explain_value, float32_text
from isaview.families.sass.explain import formula
from isaview.isa.target import all_targets, find_target


def assembled(arch, text):
    (instruction,) = encode(find_target(arch), text)
    return instruction


def test_every_formula_has_its_truth_table():
    for table in range(256):
        assert eval(formula(table), {"a": 0xF0, "b": 0xCC, "c": 0xAA}) & 0xFF == table


@pytest.mark.parametrize(
    ("table", "text"), [(0xC0, "a & b"), (0x96, "a ^ b ^ c"), (0x30, "a & ~b"), (0xCA, "(a & b) | (~a & c)")]
)
def test_common_formulas_are_the_familiar_ones(table, text):
    assert formula(table) == text


@pytest.mark.parametrize(
    ("bits", "text"),
    [(0x3F800000, "1.0"), (0xBDCCCCCD, "-0.1"), (0xFF800000, "-infinity"), (0xFF, None), (2**32 - 1, None)],
)
def test_bits_are_shown_as_a_float_only_when_that_is_plausible(bits, text):
    assert float32_text(bits) == text


@pytest.mark.parametrize(
    ("arch", "text", "piece", "meaning"),
    [
        ("sm90", "LOP3.LUT R0, R1, 0xff, RZ, 0xf8, !PT", "0xf8", "`a | (b & c)`, which here is `R1`"),
        ("sm100", "LOP3.LUT P0, RZ, R1, R2, R3, 0xc0, !PT", "0xc0", "which here is `R1 & R2`"),
        ("sm90", "PLOP3.LUT P0, PT, P1, P2, PT, 0x80, 0x0", "0x80", "which here is `P1 & P2`"),
        ("sm90", "MOV R0, 0x3fc00000", "0x3fc00000", "as a 32-bit float, 1.5"),
        ("sm90", "FMUL R0, R1, 1.5", "1.5", "0x3fc00000"),
        ("sm90", "IMAD.WIDE R2, R5, R6, R8", "R2", "Writes `R2` to `R3` (64 bits)"),
        ("sm90", "IMAD.WIDE R2, R5, R6, R8", "R5", "Reads `R5` (32 bits)"),
        ("sm90", "IMAD.WIDE R2, R5, R6, R8", "R8", "Reads `R8` to `R9`"),
        ("sm100", "STG.E.128 desc[UR4][R2.64], R8", "R8", "Reads `R8` to `R11`"),
        ("sm100", "STG.E.128 desc[UR4][R2.64], R8", "desc", "cache policy"),
        ("sm90", "@P1 ISETP.GE.AND P0, PT, R0, R2, PT", "P0", "Writes `P0`"),
        ("sm90", "FADD.FTZ R0, R1, R2", ".FTZ", "Flush to zero"),
        ("sm90", "FADD.FTZ R0, R1, R2", "FADD", "Float add"),
        ("sm90", "S2R R0, SR_TID.X", "SR_TID.X", "threadIdx.x"),
        ("vega", "v_mov_b32 v0, 0x3fc00000", "0x3fc00000", "as a 32-bit float, 1.5"),
        ("vega", "s_waitcnt vmcnt(2)", "vmcnt", "at most 2"),
    ],
)
def test_a_piece_of_text_and_its_field_are_explained(arch, text, piece, meaning):
    instruction = assembled(arch, text)
    token = next(token for token in instruction.tokens if piece in token.text)
    assert meaning in explain_token(instruction, token)
    for field in instruction.fields:
        if token.fields[:1] == (field.field,):
            assert meaning in explain_value(instruction, field)


@pytest.mark.parametrize(
    ("arch", "text", "piece", "own", "borrowed"),
    [
        ("sm90", "BSYNC B0", "B0", "convergence barrier", "Byte"),
        ("sm90", "R2P PR, R0.B1, 0x7f", ".B1", "Byte 1", "barrier"),
        ("sm90", "BPT.TRAP 0x1", ".TRAP", "trap handler", "surface"),
        ("sm90", "SULD.D.2D.TRAP R0, [R2], UR4, 0x0", ".TRAP", "surface", "trap handler"),
        ("sm90", "BMOV.32 R0, ATEXIT_PC.HI", "ATEXIT_PC", "high 32 bits", "result"),
        ("sm90", "ATOMS.POPC.INC.32 RZ, [UR4]", "POPC", "active threads", "Add one"),
        ("sm90", "BAR.SYNC 0x0", ".SYNC", "Arrive and wait", "ARV"),
        ("sm90", "DADD R0, R2, R4", "R4", "second source", "third"),
        ("sm90", "I2FP.F32.S32 R0, R1", ".S32", "source", "result"),
        ("sm100", "STG.E.ENL2.256 desc[UR4][R4.64], R8, R12", "R12", "to store", "result"),
        ("sm100", "UTMALDG.3D.W [UR8], [UR4], UR6", ".W", "im2col", "clamp"),
        ("vega", "ds_bpermute_b32 v0, v1, v2", "v1", "lane's number", "address"),
        ("vega", "image_gather4 v[0:3], v4, s[0:7], s[8:11] dmask:0x2", "dmask", "gathered", "transferred"),
        ("gfx942", "v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v6 abid:1", "abid", "sparsity", "broadcast"),
    ],
)
def test_a_meaning_belongs_to_the_instruction_at_hand(arch, text, piece, own, borrowed):
    instruction = assembled(arch, text)
    said = explain_token(instruction, next(token for token in instruction.tokens if piece in token.text))
    assert own in said
    assert borrowed not in said


def test_a_control_code_is_a_few_sentences():
    assert explain_control(assembled("sm90", "[B0---4-:R-:W1:Y:S04] LDS R0, [R1]")) == (
        "Waits first for barriers 0 and 4. Holds barrier 1 until its result is written. "
        "The next instruction issues at least 4 cycles later. Another warp may go first."
    )
    assert explain_control(assembled("vega", "s_nop 0")) == ""


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_damaged_words_are_explained_without_failing(target):
    random = Random(target.id)
    sentences = []
    for variant in random.sample(target.variants, 150):
        bits = 8 * variant.size_of(variant.example)
        word = variant.example ^ random.getrandbits(bits) & random.getrandbits(bits) & ~variant.opcode_mask
        for instruction in decode(target, word.to_bytes(bits // 8, "little"), kind=variant.kind):
            sentences += [explain_control(instruction)]
            sentences += [explain_token(instruction, token) for token in instruction.tokens]
            sentences += [explain_value(instruction, field) for field in instruction.fields]
    assert sum(map(bool, sentences)) > 500
