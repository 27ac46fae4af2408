"""Encoding what people write for LLVM. The expected bytes are LLVM's."""

import pytest
from isaview.asm.api import encode
from isaview.codec.instruction import LineError
from isaview.isa.target import find_target

VEGA = find_target("vega")


def test_spellings_give_llvms_bytes(table):
    rows = table("spellings.tsv")
    results = {row["text"]: encode(find_target(row["target"]), row["text"])[0] for row in rows}
    found = {
        text: "refused" if isinstance(result, LineError) else result.data.hex() for text, result in results.items()
    }
    cut_short_by_llvm = dict.fromkeys(["v_rcp_f64 v[0:1], 0.1", "v_rcp_f64 v[0:1], 0.15915494"], "refused")
    assert found == {row["text"]: row["bytes"] for row in rows} | cut_short_by_llvm


@pytest.mark.parametrize(
    ("text", "key", "others"),
    [
        ("v_add_f32 v0, v1, v2", "v_add_f32_e32", "v_add_f32_e64 (8 bytes), v_add_f32_sdwa (8 bytes)"),
        ("v_add_f32 v0, v1, s2", "v_add_f32_e64", "v_add_f32_sdwa (8 bytes)"),
        ("v_add_f32 v0, v1, v2 row_shl:1", "v_add_f32_dpp", None),
        ("v_add_f32_e64 v0, v1, v2", "v_add_f32_e64", None),
    ],
)
def test_the_shortest_encoding_wins_and_the_others_are_listed(text, key, others):
    (found,) = encode(VEGA, text)
    assert found.variant.key == key
    assert [problem.message for problem in found.problems] == ([f"the text also fits {others}"] if others else [])


@pytest.mark.parametrize(
    ("arch", "text", "column", "reason"),
    [
        ("vega", "v_add_f32 v0, s1, s2", 1, "reads s1 and s2, but the constant bus"),
        ("vega", "v_cndmask_b32 v0, 0x1234, v1, vcc", 1, "reads a literal and vcc"),
        ("vega", "v_div_fmas_f32 v0, s1, v2, v3", 1, "reads s1 and vcc"),
        ("vega", "s_mov_b64 s[1:2], 0", 11, "s[1:2] is misaligned"),
        ("vega", "v_fma_f32 v0, v1, 1.5, v2", 19, "1.5 would need a literal"),
        ("vega", "s_add_u32 s0, 0x1234, 0x1235", 23, "a second literal"),
        ("vega", "v_mov_b32 v0, 4294967296", 15, "32-bit"),
        ("vega", "v_add_u16 v0, 1.5, v1", 15, "is a float, and this operand is a 16-bit integer"),
        ("vega", "buffer_load_dword v1, off, s[4:7], 0 offset:4096", 45, "0 to 4095"),
        ("vega", "global_load_dword v0, v0, off", 1, "a VGPR pair and off"),
        ("vega", "ds_gws_init v0", 1, "needs gds"),
        ("vega", "v_rcp_f64_dpp v[0:1], v[2:3] row_shr:1", 1, "no _dpp encoding"),
        ("vega", "v_mov_b64_e32 v[0:1], 0", 1, "it exists on gfx942"),
        ("vega", "global_load_dword v0, v[0:1], off sc1", 35, "valid on gfx942"),
        ("vega", "v_mov_b32 v0, 1/0", 15, "divides by zero"),
        ("vega", "v_mov_b32 v0, " + "(" * 2000, 15, "unexpected"),
        ("gfx90a", "v_add_f64 v[1:2], v[2:3], v[4:5]", 1, "must start at an even number"),
        ("gfx90a", "v_mfma_f32_16x16x1f32 a[0:15], v0, v1, a[2:17]", 1, "SRC2 must be the destination's"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_refusal_gives_its_place_and_reason(arch, text, column, reason):
    (error,) = encode(find_target(arch), text)
    assert (error.column, reason in error.error) == (column, True), error


def test_a_double_that_loses_bits_in_a_literal_is_refused():
    numbers = ["0.1", "-|0.1|", "lit(0.1)", "1e-320", "1.5", "0x3fb99999"]
    *refused, whole, as_printed = encode(VEGA, "\n".join(f"v_rcp_f64_e32 v[0:1], {number}" for number in numbers))
    assert all("needs more than the high 32 bits" in error.error for error in refused), refused
    assert "write 0x3fb99999, which is 0.0999999" in refused[0].error
    assert (whole.data.hex(), as_printed.data.hex()) == ("ff4a007e0000f83f", "ff4a007e9999b93f")


def test_labels_and_comments():
    program = """
        .text
    loop:   s_add_u32 s0, s0, 0x1234   ; a literal makes this 8 bytes
            s_cbranch_scc1 .Ldone      // forward
            s_branch loop              /* back */
            s_branch loop
    .Ldone: s_endpgm
    """
    results = encode(VEGA, program, address=0x100)
    assert b"".join(result.data for result in results).hex() == "00ff008034120000020085bffcff82bffbff82bf000081bf"
    assert [result.branch_target for result in results] == [None, 0x114, 0x100, 0x100, None]


def test_a_label_out_of_reach_is_refused():
    error, _ = encode(VEGA, "s_branch far\n.org 0x20004\nfar: s_endpgm")
    assert "out of reach" in error.error
