"""Decoding: layouts, bad words, hidden bits and relatives."""

from random import Random

import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.editing.explain import explain_token
from isaview.isa.notes import notes_of
from isaview.isa.target import find_target

VEGA = find_target("vega")


def read(digits, arch="vega"):
    (found,) = decode(find_target(arch), bytes.fromhex(digits))
    return found


def said(found):
    return "; ".join(f"{problem.severity}: {problem.message}" for problem in found.problems)


def test_vop1_has_amds_fields():
    layout = [(field.name, str(field.bits)) for field in VEGA.formats["VOP1"].fields]
    assert layout == [("SRC0", "8:0"), ("OP", "16:9"), ("VDST", "24:17"), ("ENCODING", "31:25"), ("LITERAL", "63:32")]
    assert [value.field.name for value in read("0202007e").fields] == ["SRC0", "OP", "VDST", "ENCODING"]


@pytest.mark.parametrize(
    ("digits", "arch", "words"),
    [
        ("ff02027e", "vega", "error: the code is cut off"),
        (
            "010041d1ff000000",
            "vega",
            "error: SRC0=255 asks for a literal, and on GFX9 the 64-bit VOP3A format has none",
        ),
        ("f902027e01070600", "vega", "error: DST_SEL=7"),
        ("fa4a007e02e400ff", "vega", "error: v_rcp_f64 has no DPP form"),
        ("030180be", "vega", "error: SSRC0=3 is misaligned"),
        ("000001d101040000", "vega", "error: it reads s1 and s2, but the constant bus"),
        ("014b007e", "gfx90a", "error: SRC0=257 is misaligned"),
        ("ffffffff", "vega", "error: no Vega format starts with the bits 111111"),
        ("00fe017e", "vega", "error: Vega has no VOP1 opcode 255"),
        ("01a5007e", "vega", "note: on gfx90a to gfx950 it is v_accvgpr_mov_b32 a0, a1"),
        ("0271007e", "vega", "note: on gfx942 and gfx950 it is v_mov_b64_e32 v[0:1], v[2:3]"),
        ("0f0000c400010203", "gfx942", "note: on Vega, gfx906 and gfx908 it is exp mrt0"),
        ("008050de00007f00", "vega", "note: on gfx942 and gfx950 it is global_load_dword v0, v[0:1], off sc1"),
        ("fa02847c00e400ff", "vega", "note: unconfirmed"),
        ("000128f100004000", "vega", "note: unconfirmed"),
    ],
)
def test_a_word_with_a_problem_says_which(digits, arch, words):
    assert words in said(read(digits, arch))


@pytest.mark.parametrize(
    ("digits", "text", "field"),
    [
        ("80008cbf", "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)", "SIMM16"),
        ("008002c000000000", "s_load_dword s0, s[0:1], 0x0", "NV"),
        ("00008fd301050218", "v_pk_add_f16 v0, v1, v2", "OPSEL_HI2"),
        ("000041d101030000", "v_mov_b32_e64 v0, v1", "SRC1"),
        ("f002004c", "v_add_u16_e32 v0, 0x3800, v1", "SRC0"),
        ("ff4a007e0000f03f", "v_rcp_f64_e32 v[0:1], 1.0", "LITERAL"),
        ("ff02003e34127856", "v_add_f16_e32 v0, 0x1234, v1", "LITERAL"),
        ("000050e005000080", "buffer_load_dword v0, off, s[0:3], 0", "VADDR"),
    ],
)
def test_bits_that_llvms_text_loses_are_shown_and_kept(digits, text, field):
    found = read(digits)
    assert found.text == text
    assert said(found).startswith(f"note: {field} holds")
    assert found.exact.startswith(f"{text} {{bits ")
    assert encode(VEGA, found.exact)[0].data == found.data


def test_the_stream_goes_on_after_bad_words():
    found = list(decode(VEGA, bytes.fromhex("ffffffff 0080c0d300030204 010041d1ff000000 000081bf 7e")))
    assert [len(result.data) for result in found] == [4, 8, 8, 4, 1]
    assert [result.has_error for result in found] == [True, True, True, False, True]


def test_any_bytes_survive_an_exact_listing(target):
    data = Random(target.id).randbytes(6001)
    listing = "\n".join(found.exact for found in decode(target, data))
    assert b"".join(result.data for result in encode(target, listing)) == data


def test_every_format_and_field_has_a_line(target):
    notes = notes_of(target)
    assert {v.format for v in target.variants if not notes.format(v.format)} == set()
    fields = {(field.name, v.mnemonic, field.role) for v in target.variants for field in v.fields}
    assert {name for name, *place in fields if not notes.field(name, *place) and not notes.field(name)} == set()


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("s_waitcnt vmcnt(1)", "Waits until at most 1 vector memory operation is outstanding."),
        ("s_waitcnt lgkmcnt(0)", "Waits until no LDS, GDS, scalar memory or message operations are outstanding."),
        ("s_waitcnt 0xcf7f", "Waits for nothing."),
        ("s_branch 3", "Goes to 0x10"),
        ("v_rcp_f16 v0, 1.5", "As a 16-bit float, 1.5."),
        ("v_rcp_f64 v[0:1], 1.5", "The high half of the 64-bit float 1.5."),
    ],
)
def test_a_value_is_put_into_words(text, sentence):
    (found,) = encode(VEGA, text)
    assert sentence in explain_token(found, found.tokens[-1])
