"""RDNA and gfx950 assembly as people write it. The bytes are llvm-mc's."""

import shutil

import isaview
import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.codec.registry import syntax_of
from isaview.editing.complete import complete
from isaview.editing.edit import Draft
from isaview.editing.explain import explain_token
from isaview.editing.repair import repairs
from isaview.families.amdgpu.derive.llvm import PROGRAM, Llvm
from isaview.isa.target import find_target
from isaview.listing.lines import Style
from isaview.listing.writer import list_functions
from isaview.objects.binary import Code
from isaview.objects.window import Window

PAIR = "v_dual_mul_f32 v0, v2, v3 :: v_dual_add_f32 v1, v5, v4"
DPP8 = "v_mov_b32_dpp v0, v1 dpp8:[7,6,5,4,3,2,1,0]"
SAMPLING = "s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D"
NSA = f"image_sample v0, [v4, v9], {SAMPLING}"
HALVES = "v_add_f16_e64 v1.h, -v2.h, v3.l op_sel:[1,0,1]"
LOAD = "global_load_b32 v0, v[0:1], off"
WRITTEN = [
    ("gfx1100", "v_add_f16 v1.h, v2.h, v3.l", "82070265"),
    ("gfx1100", "v_add_f16 v1, v2, v3", "02070264"),
    ("gfx1100", "v_add_f16 v200.l, v2.h, v3.l", "c80832d502070200"),
    ("gfx1100", "v_add_f16_e64 v1.h, s2, v3.l op_sel:[1,0,1]", "014832d502060200"),
    ("gfx1100", "v_fma_f16 v1, v2, v3, v4 op_sel:[1,0,0,1]", "014848d602071204"),
    ("gfx1100", "v_add_f32_e64 v0, neg(0x1234), |0x1234|", "000203d5fffe012034120000"),
    ("gfx1100", "v_mul_f32 v0, -|0x416b|, v2", "ff0400106b410080"),
    ("gfx1100", "v_mov_b32 v0, v1 row_shl:1 bound_ctrl:0", "fa02007e010101ff"),
    ("gfx1100", "v_add_f32_e64 v0, -1.5, v1", "000003d5ff0202000000c0bf"),
    ("gfx1100", "v_ldexp_f64 v[0:1], 0x1234, 0x1234", "00002bd7fffe010034120000"),
    ("gfx1100", "v_dot2_bf16_bf16 v0.l, 1.01, v1, 0.15915494", "000067d6ff02e203813f0000"),
    ("gfx1100", "v_mov_b32 v0, v1 dpp8:[0,1,2,3,4,5,6,7] fi:1", "ea02007e0188c6fa"),
    ("gfx1100", "v_mov_b32_e64_dpp v0, v1 row_share:1 fi:0", "000081d5fa000000015101ff"),
    ("gfx1100", "v_fma_f32 v0, v1, v2, v3 row_xmask:1", "000013d6fa040e04016101ff"),
    ("gfx1100", "v_dual_add_f32 v0 v2 v3::v_dual_add_f32 v1 v5 v4", "020708c905090000"),
    ("gfx1100", "v_dual_add_f32 v1, 1.5, v3 :: v_dual_mov_b32 v0, 0x3fc00000", "ff0610c9ff0000010000c03f"),
    ("gfx1100", "v_dual_fmamk_f32 v0, v2, 0x1234, v3 :: v_dual_add_f32 v1, v5, v7", "020788c8050f000034120000"),
    ("gfx1100", "image_load v0, [v1], s[0:7] dmask:1 dim:1d", "000100f001000000"),
    ("gfx1100", "image_load v0, [v1,v2], s[0:7] dmask:1 dim:2d", "050100f00100000002000000"),
    ("gfx1100", "image_sample_d v0, v[1:8], s[0:7], s[8:11] dmask:1 dim:2d", "040170f001000008"),
    ("gfx1100", "image_sample_d v0, [v1,v2,v3,v4,v[5:6]], s[0:7], s[8:11] dmask:1 dim:2d", "050170f00100000802030405"),
    ("gfx1100", "s_delay_alu instid1(NO_DEP)|instid0(VALU_DEP_1)", "010087bf"),
    ("gfx1100", "s_waitcnt_depctr depctr_sa_sdst(0) & depctr_va_vdst(1)", "9e1f88bf"),
    ("gfx1100", "s_version UC_VERSION_GFX11 | UC_VERSION_W32_BIT", "064080b0"),
    ("gfx1100", "s_load_b128 null, s[0:1], null", "001f08f4000000f8"),
    (
        "gfx1100",
        "tbuffer_load_format_x v0, off, s[0:3], s0 format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT]",
        "0000b0e800000000",
    ),
    ("gfx1100", "tbuffer_load_format_x v0, off, s[0:3], format:22, s0", "0000b0e800000000"),
    ("gfx1200", "global_load_b32 v0, v[0:1], off th:TH_DEFAULT scope:2", "7c0005ee0000080000000000"),
    ("gfx1200", "global_load_b32 v0, v[0:1], off scope:SCOPE_SYS th:TH_LOAD_BYPASS", "7c0005ee00003c0000000000"),
    ("gfx1200", "global_atomic_add_u32 v0, v[0:1], v0, off th:TH_ATOMIC_RT_RETURN", "7c400dee0000100000000000"),
    ("gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_MODE)", "01f880b8"),
    ("gfx1200", "v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v6", "020110ca06010000"),
    ("gfx1200", "v_add_f16 v200, v2, v3", "c80032d502070200"),
    ("gfx950", "v_cvt_f32_bf16 v0, 1.5", "ffb6007ec03f0000"),
    ("gfx950", "v_bitop3_b32 v0, v1, v2, v3 bitop3:0x80", "000034d201050e14"),
]
REFUSED = [
    ("gfx1100", "v_add_f16_e32 v200.l, v2.h, v3.l", "v0 to v127"),
    ("gfx1100", "v_add_f32 v1.l, v2, v3", "half of a register"),
    ("gfx1100", "v_add_f16_e64 v1.l, v2.l, v3.l op_sel:[1,0,0]", "must agree with the registers' halves"),
    ("gfx1100", "v_fma_f32 v0, s0, s1, s2", "reads s0, s1 and s2"),
    ("gfx1100", "v_add_f32_e64 v0, -|0x1234|, -|1.5|", "second literal"),
    ("gfx1100", "v_lshlrev_b64 v[0:1], 0x1234, 0x1234", "a literal at two widths"),
    ("gfx1100", "v_fma_f32 v0, v1, s2, v3 row_share:1", "DPP does not go with these operands"),
    ("gfx1100", "v_add_f64 v[0:1], v[2:3], v[4:5] row_share:1", "has no DPP form"),
    ("gfx1100", "v_mov_b32 v0, v1 dpp8:[0,1,2,3,4,5,6,8]", "each from 0 to 7"),
    ("gfx1100", PAIR.replace("v5", "v6"), "SRCX0 and SRCY0 are both in VGPR bank 2"),
    ("gfx1100", PAIR.replace("v4", "v7"), "VSRCX1 and VSRCY1 are both in VGPR bank 3"),
    ("gfx1100", PAIR.replace("v1", "v8"), "one must be an even VGPR"),
    ("gfx1100", "v_dual_fmamk_f32 v0, v2, 0x1234, v3 :: v_dual_fmac_f32 v1, v5, v8", "both odd"),
    ("gfx1100", "v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v6", "bank 2"),
    ("gfx1100", "v_dual_cndmask_b32 v0, s2, v3 :: v_dual_add_f32 v1, s5, v4", "s2, s5 and vcc"),
    ("gfx1100", "v_dual_add_nc_u32 v0, v2, v3 :: v_dual_add_f32 v1, v5, v4", "only be the second"),
    ("gfx1100", "v_dual_add_f32 v0, v2, v3", "only the first of a pair"),
    ("gfx1100", PAIR.replace("v_dual_add", "v_add"), "v_add_f32 cannot be the second"),
    ("gfx1100", PAIR.replace("v_dual_mul", "v_mul"), "write v_dual_mul_f32"),
    ("gfx1100", NSA.replace("v9", "v9, v3"), "the address is 2 registers"),
    ("gfx1100", NSA.replace("0x1", "0x7"), "the data is 3 registers"),
    ("gfx1100", "s_delay_alu instid0(VALU_DEP_9)", "VALU_DEP_4"),
    ("gfx1100", "tbuffer_load_format_x v0, off, s[0:3], dfmt:4, nfmt:7, s0", "dfmt"),
    ("gfx1200", f"image_sample v0, v[4:5], {SAMPLING}", "as in [v0, v1]"),
    ("gfx1200", f"{LOAD} th:TH_LOAD_BYPASS", "only with scope:SCOPE_SYS"),
    ("gfx1200", f"{LOAD} th:TH_STORE_NT", "not a hint for this instruction"),
]


def encoded(name, text):
    (result,) = encode(find_target(name), text)
    return result


def said(instruction):
    return "; ".join(problem.message for problem in instruction.problems)


@pytest.mark.parametrize(("name", "text", "digits"), WRITTEN)
def test_written_text_gives_llvms_bytes(name, text, digits):
    assert encoded(name, text).data.hex() == digits


@pytest.mark.parametrize(("name", "text", "reason"), REFUSED)
def test_a_refusal_names_its_rule(name, text, reason):
    assert reason in encoded(name, text).error


@pytest.mark.skipif(not shutil.which(PROGRAM), reason="needs Debian's llvm-22")
def test_the_answers_are_llvms():
    for cpu in {name for name, *_ in WRITTEN}:
        answers = {text: bytes.fromhex(digits) for name, text, digits in WRITTEN if name == cpu}
        assert Llvm(cpu).assemble(list(answers)) == list(answers.values())
        # Of a list that contradicts the halves, it complains and still prints bytes.
        refused = [text for name, text, _ in REFUSED if name == cpu and "op_sel" not in text]
        assert all(isinstance(answer, str) for answer in Llvm(cpu).assemble(refused))


@pytest.mark.parametrize(
    "text", [PAIR, DPP8, NSA, HALVES, "v_fma_f32 v0, -|0x1234|, v1, s2", "s_sendmsg sendmsg(18, 0, 0)"]
)
def test_the_shortcut_takes_printed_text(text):
    target = find_target("gfx1100")
    (found,) = decode(target, syntax_of(target).shortcut(text, 0).data)
    assert (found.text, found.problems) == (text, [])


@pytest.mark.parametrize(
    ("name", "digits", "rule"),
    [
        ("gfx1100:wave64", "0207c8c805090000", "runs only in wave32"),
        ("gfx1100", "0207f0c805090000", "has no VOPD opcode 3 :: 24"),
        ("gfx1100", "0c0087bf", "instid0 and instid1 go up to 11"),
        ("gfx1200", "7c400dee0000400000000000", "needs scope:SCOPE_DEV or scope:SCOPE_SYS"),
        ("gfx1030", "023e63f3b40510815426b800", "does not take d16 with tfe"),
        ("gfx950", "001040d0061001e0", "takes no neg on SRC2"),
        ("gfx950", "00ffed7d", "would run past the last one"),
    ],
)
def test_a_word_that_llvm_refuses_names_its_rule(name, digits, rule):
    (found,) = decode(find_target(name), bytes.fromhex(digits))
    assert rule in said(found)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        (
            "gfx1100",
            "s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(SALU_CYCLE_1)",
            "second-last vector ALU instruction before it. The third instruction after this one waits for 1 cycle",
        ),
        ("gfx1100", "s_delay_alu instid0(TRANS32_DEP_1) | instid1(VALU_DEP_3)", "before it, and for the result"),
        ("gfx1100", "s_waitcnt_depctr 0xfff", "Waits until no vector ALU writes of a VGPR are outstanding."),
        ("gfx1100", "s_waitcnt_vscnt null, 0", "Waits until no vector memory stores are outstanding."),
        ("gfx1030", "s_waitcnt_lgkmcnt s3, 2", "`s3` is added"),
        ("gfx1200", "s_wait_loadcnt_dscnt 0x100", "at most 1 vector memory load is outstanding, and no LDS"),
        ("gfx1200", "s_wait_kmcnt 0x1f", "Waits for nothing."),
        ("gfx1100", "s_wait_event 1", "Waits for nothing."),
        ("gfx1200", "s_wait_event 2", "have exported"),
        ("gfx1100", "v_mov_b16 v0.l, v1.h", "Bits 31:16 of `v1`."),
        ("gfx1100", "v_add_f32_e64 v0, v1, -|1.5|", "32-bit float, 1.5."),
        ("gfx950", "v_cvt_f32_bf16 v0, 1.5", "As a bfloat16, 1.5."),
    ],
)
def test_the_last_operand_is_explained(name, text, words):
    instruction = encoded(name, text)
    assert words in explain_token(instruction, [token for token in instruction.tokens if token.text.strip()][-1])


@pytest.mark.parametrize(
    ("text", "field", "typed", "old", "new"),
    [
        (PAIR, "VDSTY", "v9", "v1,", "v9,"),
        (PAIR, "SRCY0", "1.5", "v5", "0x3fc00000"),
        (DPP8, "LANE_SEL7", "3", "1,0]", "1,3]"),
        (NSA, "VADDR", "v7", "v4", "v7"),
        (NSA, "ADDR1", "v7", "v9", "v7"),
        (HALVES, "SRC1", "v7.h", "v3.l op_sel:[1,0,1]", "v7.h op_sel:[1,1,1]"),
    ],
)
def test_a_field_takes_what_is_typed(text, field, typed, old, new):
    draft = Draft.of(encoded("gfx1100", text))
    assert draft.set_text(draft.instruction.variant.by_name[field], typed).instruction.text == text.replace(old, new)


def test_retyping_without_op_sel_keeps_no_stale_half():
    retyped = Draft.of(encoded("gfx1100", HALVES)).retype("v_add_f16_e64 v1.h, s2, v3.l")
    assert retyped.instruction.text == "v_add_f16_e64 v1.h, s2, v3.l op_sel:[0,0,1]"


def test_gfx12_prints_halves_only_in_a_word_with_a_high_one():
    draft = Draft.of(encoded("gfx1200", "v_add_f16_e64 v1.h, v2.h, v3.h"))
    assert (draft.instruction.text, said(draft.instruction)) == ("v_add_f16_e64 v1.h, v2.h, v3.h op_sel:[1,1,1]", "")
    assert draft.retype("v_add_f16_e64 v1, v2, v3").instruction.text == "v_add_f16_e64 v1, v2, v3"
    assert encoded("gfx1200", "v_add_f16_e64 v1, v2.h, v3").text == "v_add_f16_e64 v1.l, v2.h, v3.l op_sel:[1,0,0]"


def test_an_older_name_encodes_with_a_note():
    found = encoded("gfx1100", "global_load_dword v0, v[0:1], off")
    assert (found.text, said(found)) == (LOAD, "on gfx1100, global_load_dword is named global_load_b32")


def test_a_bank_conflict_is_repaired_with_another_vgpr():
    draft = Draft.of(encoded("gfx1100", PAIR))
    broken = draft.set_text(draft.instruction.variant.by_name["SRCY0"], "v6")
    assert [repair.draft.instruction.text for repair in repairs(broken)] == [PAIR.replace("v5", "v4")]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("v_dual_mul_f32 v0, v2, v3 :: ", "v_dual_mul_f32 v0, v2, v3 :: v_dual_add_f32"),
        ("v_mov_b32 v0, v1 dp", "v_mov_b32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]"),
        ("v_mov_b32_e64_d", "v_mov_b32_e64_dpp"),
        ("v_add_f16 v1.h, ", "v_add_f16 v1.h, v0.h"),
        ("image_sample v0, ", "image_sample v0, [v0, v1]"),
        ("s_delay_alu instid0(VALU_DEP_1) | insts", "s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT)"),
        ("s_waitcnt vmcnt(0) ", "s_waitcnt vmcnt(0) lgkmcnt(0)"),
    ],
)
def test_completion(typed, completed):
    assert completed in [typed[:start] + text for start, text in complete(find_target("gfx1100"), typed).suggestions]


def test_a_whole_wait_is_not_continued_without_a_blank():
    assert complete(find_target("gfx1100"), "s_waitcnt vmcnt(0)").suggestions == []


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_listing_shows_where_a_branch_goes_and_still_encodes(in_bulk):
    target, data = find_target("gfx1100"), bytes.fromhex("0100a0bf 0100a0bf fdffa1bf 0000b0bf")
    code = Code(target, 0x100, Window.of_unpacked(data))
    listing = b"".join(listed.text for listed in list_functions([code], Style.PLAIN, in_bulk)).decode()
    assert [line.partition("  s_")[2] for line in listing.splitlines()[-4:]] == [
        "branch 1  ; to 0x108",
        "branch 1  ; to 0x10c",
        "cbranch_scc0 65533  ; to 0x100",
        "endpgm",
    ]
    assert b"".join(bytes.fromhex(result.to_json()["bytes"]) for result in isaview.encode("gfx1100", listing)) == data
