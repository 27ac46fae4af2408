"""A generation with longer instructions, other operand codes and other wait counters joins as data alone.

The tests that run over every target run over this one too: see `any_target` in `tests/conftest.py`.
"""

import shutil
from random import Random

import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.editing.explain import explain_token
from isaview.families.amdgpu.derive.llvm import PROGRAM, Llvm
from isaview.isa.types.base import Context
from isaview.listing.lines import Style
from isaview.listing.writer import list_functions
from isaview.objects.binary import Code
from isaview.objects.window import Window

SAMPLING = "s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG"
ANSWERS = [
    ("gfx1100", "ff00fdbe 78563412", "s_mov_b32 m0, 0x12345678"),
    ("gfx1100", "6900fcbe", "s_mov_b32 null, s105"),
    ("gfx1100", "7b00ebbe", "s_mov_b32 vcc_hi, ttmp15"),
    ("gfx1100", "870e89bf", "s_waitcnt vmcnt(3) lgkmcnt(40)"),
    ("gfx1100", "f1ff89bf", "s_waitcnt expcnt(1)"),
    ("gfx1100", "0300a0bf", "s_branch 3"),
    ("gfx1100", "7d02027e", "v_mov_b32_e32 v1, m0"),
    ("gfx1100", "000013d6 01050e04", "v_fma_f32 v0, v1, v2, v3"),
    ("gfx1100", "000013d6 0104f001", "v_fma_f32 v0, s1, s2, null"),
    ("gfx1100", "000013d6 ff040e04 db0f4940", "v_fma_f32 v0, 0x40490fdb, v2, v3"),
    ("gfx1100", "000013d6 fffe1100 db0f4940", "v_fma_f32 v0, 0x40490fdb, 0x40490fdb, s4"),
    ("gfx1100", "008013d6 01fbfc03 feffff7f", "v_fma_f32 v0, v1, m0, 0x7ffffffe clamp"),
    ("gfx1030", "0a0f80f0 04008200 09000000", f"image_sample v[0:3], [v4, v9], {SAMPLING}_2D"),
    (
        "gfx1030",
        "0c0f88f0 04008200 0906141e ff000000",
        f"image_sample_d v[0:3], [v4, v9, v6, v20, v30, v255], {SAMPLING}_2D",
    ),
    (
        "gfx1030",
        "160fa8f0 04008200 0906141e 0102034d c8000000",
        f"image_sample_c_d v[0:3], [v4, v9, v6, v20, v30, v1, v2, v3, v77, v200], {SAMPLING}_3D",
    ),
    ("gfx1100", "0000b0bf", "s_endpgm"),
]
REFUSALS = [
    ("v_fma_f32 v0, s1, s2, s3", "only 2 scalar registers or literals"),
    ("v_fma_f32 v0, s1, s2, 0x1234", "only 2 scalar registers or literals"),
    ("v_fma_f32 v0, 0x1234, 0x1235, v1", "a second literal"),
    ("s_mov_b32 flat_scratch_lo, 0", "expected an SGPR, m0, null or exec"),
    ("s_mov_b32 s106, 0", "expected s0 to s105"),
    ("s_waitcnt lgkmcnt(64)", "from 0 to 63"),
]
CODE = bytes.fromhex("".join(digits for _, digits, _ in ANSWERS))
TEXTS = [text for _, _, text in ANSWERS]


@pytest.mark.skipif(not shutil.which(PROGRAM), reason="needs Debian's llvm-22")
def test_the_answers_are_llvms():
    for cpu in ("gfx1100", "gfx1030"):
        cases = {bytes.fromhex(digits): text for own, digits, text in ANSWERS if own == cpu}
        assert Llvm(cpu).assemble(list(cases.values())) == list(cases)
    assert all(isinstance(answer, str) for answer in Llvm("gfx1100").assemble([text for text, _ in REFUSALS]))


def test_code_decodes_and_encodes(invented):
    found = list(decode(invented, CODE))
    assert [(line.text, line.exact, line.problems) for line in found] == [(text, text, []) for text in TEXTS]
    assert {len(line.data) for line in found} == {4, 8, 12, 16, 20}
    assert [line.data for line in encode(invented, "\n".join(TEXTS))] == [line.data for line in found]


def test_a_label_counts_long_instructions(invented):
    branch, *_ = encode(invented, "\n".join(["s_branch end", *TEXTS, "end: s_endpgm"]))
    assert branch.text == f"s_branch {len(CODE) // 4}"


@pytest.mark.parametrize(("text", "reason"), REFUSALS)
def test_a_refusal_follows_the_targets_data(invented, text, reason):
    (result,) = encode(invented, text)
    assert reason in result.error


@pytest.mark.parametrize(
    ("digits", "message"),
    [
        ("0000ffd7 ff040e04 db0f4940", "Invented has no VOP3 opcode 1023"),
        ("160ffcf1 04008200 0906141e 0102034d c8000000", "Invented has no MIMG opcode 127"),
        ("0e0f80f0 04008200 09000000 00000000 00000000", "bit 2 must be 0 in image_sample"),
        ("0a0fa8f0 04008200 09000000", "bit 2 must be 1 in image_sample_c_d"),
        ("000013d6 e9040e04 01773905", "v_fma_f32 has no DPP8 form"),
        ("000013d6 0104fc03 db0f4940", "it reads s1, s2 and a literal"),
        ("0a0f80f0 04008200 09000080", "RESERVED holds"),
        ("160fa8f0 04008200 0906141e 0102034d c8000080", "does not give bit 159 back"),
    ],
)
def test_a_long_word_with_a_problem_keeps_its_length_and_its_bits(invented, digits, message):
    data = bytes.fromhex(digits)
    found, end = decode(invented, data + CODE[-4:])
    assert (found.data, end.text) == (data, "s_endpgm")
    assert any(message in problem.message for problem in found.problems)
    assert b"".join(line.data for line in encode(invented, found.exact)) == data


def test_counters_and_registers_mean_what_the_target_says(invented):
    wait, move = encode(invented, "s_waitcnt vmcnt(1)\ns_mov_b32 null, m0")
    assert "at most 1 vector memory load is outstanding" in explain_token(wait, wait.tokens[-1])
    source = move.variant.by_name["SSRC0"].type
    named = [list(source.registers(code, Context())) for code in (103, 124, 125)]
    assert named == [[("s", 103, 1)], [], [("m0", 0, 1)]]


@pytest.mark.parametrize("style", Style)
def test_every_size_lists_the_same_in_bulk(invented, style):
    """Runs of one long first dword are the hard case: only counting from the start tells where a word begins."""
    random, words = Random(0), [bytes.fromhex(digits) for _, digits, _ in ANSWERS]
    runs = [random.choice(words)[:4] * random.randrange(70) + random.choice(words) for _ in range(40)]
    functions = [Code(invented, 0, Window.of_unpacked(CODE + b"".join(runs)))]
    fast, slow = (b"".join(piece.text for piece in list_functions(functions, style, bulk)) for bulk in (True, False))
    assert fast.splitlines() == slow.splitlines()
