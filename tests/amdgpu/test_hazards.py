"""`check` on AMD's code. The expected counts are the manuals', or what LLVM 22's passes added."""

import io
import re
from pathlib import Path

import pytest
from isaview.analysis.function import Function, Piece
from isaview.analysis.hazards import HazardRules
from isaview.codec.registry import part_of
from isaview.families.amdgpu.hazard_table import table_of
from isaview.isa.target import all_targets, find_target
from isaview.listing.functions import Opener
from isaview.listing.source.api import encode

AMD = [target for target in all_targets() if target.family == "amdgpu"]
HSACO = Path(__file__).parents[1] / "inputs" / "metadata" / "linked.co"
ROCRAND = Path("/usr/lib/x86_64-linux-gnu/librocrand.so.1")
LOAD, LDS = "global_load_dword v{}, v[10:11], off", "ds_read_b32 v{}, v10"
MFMA = "v_mfma_f32_32x32x8_f16 v[16:31], v[8:9], v[8:9], v[16:31]"


def function_of(arch, text):
    opener = Opener(arch)
    [function] = opener.of_text(text.replace(" | ", "\n"))
    assert opener.errors == []
    return function


def found(arch, text):
    return [(own.line, own.cause, own.rule, *re.findall("`(.*?)`", own.fix)) for own in function_of(arch, text).hazards]


def severities(arch, text):
    return [own.severity for own in function_of(arch, text).hazards]


@pytest.mark.parametrize(
    ("arch", "text", "rule", "fix"),
    [
        ("vega", f"{LOAD.format(1)} | v_mov_b32 v2, v1", "read-before-wait", "s_waitcnt vmcnt(0)"),
        ("vega", f"{LOAD.format(1)} | {LOAD.format(2)} | v_mov_b32 v1, 0", "write-before-wait", "s_waitcnt vmcnt(1)"),
        ("vega", f"{LOAD.format(1)} | {LDS.format(1)}", "write-before-wait", "s_waitcnt vmcnt(0)"),
        ("vega", f"{LOAD.format(10)} | {LOAD.format(10)}", "read-before-wait", "s_waitcnt vmcnt(0)"),
        ("vega", "flat_load_dword v1, v[2:3] | v_mov_b32 v2, v1", "read-before-wait", "s_waitcnt vmcnt(0) lgkmcnt(0)"),
        ("vega", "exp mrt0 v1, v1, v1, v1 | v_mov_b32 v1, 0", "write-before-wait", "s_waitcnt expcnt(0)"),
        ("vega", "exp mrt0 v1, v1, v1, v1 | s_mov_b64 exec, 0", "write-before-wait", "s_waitcnt expcnt(0)"),
        ("vega", "ds_write_b32 v0, v1 gds | v_mov_b32 v1, 0", "write-before-wait", "s_waitcnt expcnt(0)"),
        (
            "vega",
            "s_load_dword s0, s[2:3], 0 | s_load_dword s1, s[2:3], 4 | s_waitcnt lgkmcnt(1) | s_mov_b32 s4, s0",
            "read-before-wait",
            "s_waitcnt lgkmcnt(0)",
        ),
        # From GFX10 on, a store does not push a load out of vmcnt.
        (
            "gfx1030",
            f"{LOAD.format(1)} | global_store_dword v[10:11], v3, off | s_waitcnt vmcnt(1) | v_mov_b32 v2, v1",
            "read-before-wait",
            "s_waitcnt vmcnt(0)",
        ),
        ("gfx1030", f"{LOAD.format(9)} | v_movrels_b32 v1, v9", "read-before-wait", "s_waitcnt vmcnt(0)"),
        ("gfx1200", f"{LOAD.format(1)} | {LOAD.format(1)}", "write-before-wait", "s_wait_loadcnt 0x0"),
        ("vega", "v_mov_b32 v1, 0 | s_nop 0 | v_mov_b32_dpp v2, v1 row_shl:1", "dpp", "s_nop 0"),
        ("vega", "v_cmpx_eq_u32 vcc, v0, v1 | v_mov_b32_dpp v2, v1 row_shl:1", "dpp", "s_nop 4"),
        ("vega", "v_cmp_eq_u32 vcc, v0, v1 | v_div_fmas_f32 v0, v1, v2, v3", "div-fmas", "s_nop 3"),
        ("vega", "v_cmp_eq_u32 vcc, v0, v1 | v_mov_b32 v0, src_vccz", "zero-flag", "s_nop 4"),
        ("vega", "v_readfirstlane_b32 s0, v0 | v_readlane_b32 s1, v1, s0", "lane-select", "s_nop 3"),
        ("vega", "v_readfirstlane_b32 s0, v0 | global_load_dword v1, v0, s[0:1]", "sgpr-to-memory", "s_nop 4"),
        ("vega", "s_mov_b32 m0, 1 | s_sendmsg sendmsg(MSG_INTERRUPT)", "m0", "s_nop 0"),
        ("gfx942", "s_mov_b32 m0, 1 | global_load_lds_dword v[0:1], off", "m0", "s_nop 0"),
        ("vega", "s_setreg_b32 hwreg(1, 0, 4), s0 | s_getreg_b32 s1, hwreg(1)", "setreg", "s_nop 1"),
        ("vega", "s_setreg_b32 hwreg(1, 28, 1), s0 | v_mov_b32 v0, 0", "setreg", "s_nop 1"),
        ("vega", "global_store_dwordx4 v[0:1], v[4:7], off | v_mov_b32 v7, 0", "store-data", "s_nop 0"),
        ("gfx942", "global_store_dwordx4 v[0:1], v[4:7], off | v_mov_b32 v7, 0", "store-data", "s_nop 1"),
        ("gfx942", f"{MFMA} | s_nop 9 | v_mov_b32 v0, v31", "mfma", "s_nop 0"),
        ("gfx950", f"{MFMA} | v_mov_b32 v0, v31", "mfma", "s_nop 11"),
        ("gfx942", "v_rcp_f32 v0, v1 | v_fmac_f32 v0, v2, v3", "trans", "s_nop 0"),
        ("gfx1100", "v_sqrt_f16 v3.h, v0.h | v_rcp_f16 v4.l, v3.h", "trans", "s_waitcnt_depctr 0xfff"),
        ("gfx1200", "v_mov_b32 v0, s1 | s_mov_b32 s0, 66 | s_mov_b32 s2, s0", "sgpr", "s_wait_alu 0xfffe"),
        ("gfx1010", f"{LDS.format(1)} | s_branch 0 | {LOAD.format(2)}", "lds-branch", "s_waitcnt_vscnt null, 0x0"),
        (
            "gfx1100:wave64",
            "v_mov_b32 v0, 0 | s_mov_b64 exec, -1 | v_mov_b32 v1, 0 | v_add_f32 v2, v0, v1",
            "forwarding",
            "s_waitcnt_depctr 0xfff",
        ),
        (
            "gfx1150:wave64",
            "v_mov_b16 v1.l, 0 | s_mov_b64 exec, -1 | v_mov_b16 v1.h, 0 | v_add_f16 v2.l, v1.l, v1.h",
            "forwarding",
            "s_waitcnt_depctr 0xfff",
        ),
        ("gfx950", "buffer_store_dwordx4 v[4:7], v0, s[0:3], s4 offen | v_mov_b32 v5, 0", "store-data", "s_nop 0"),
        ("gfx90a", "ds_gws_barrier v2 gds | s_waitcnt lgkmcnt(1)", "gws", "s_waitcnt 0"),
        ("gfx1100", "ds_gws_barrier v2 gds | s_mov_b32 s0, 0", "gws", "s_waitcnt lgkmcnt(0)"),
    ],
)
def test_the_last_line_comes_too_early_and_its_fix_mends_that(arch, text, rule, fix):
    *lines, last = text.split(" | ")
    [(line, cause, *finding)] = found(arch, text)
    assert (line, finding) == (len(lines), [rule, fix])
    assert cause < line
    assert found(arch, " | ".join([*lines, fix, last])) == []


@pytest.mark.parametrize(
    ("arch", "text"),
    [
        ("vega", f"{LOAD.format(1)} | {LOAD.format(1)}"),
        ("vega", "global_load_short_d16 v1, v[2:3], off | global_load_short_d16_hi v1, v[2:3], off"),
        ("vega", f"{LOAD.format(1)} | v_mov_b32 v10, 0"),
        (
            "vega",
            f"{LDS.format(1)} | s_load_dword s0, s[2:3], 0 | {LDS.format(2)} | s_waitcnt lgkmcnt(1) | v_mov_b32 v3, v1",
        ),
        ("vega", "buffer_store_dwordx4 v[4:7], off, s[0:3], s4 | v_mov_b32 v7, 0"),
        ("vega", "s_setreg_b32 hwreg(1, 0, 4), s0 | v_mov_b32 v0, 0 | s_getreg_b32 s1, hwreg(2)"),
        ("gfx942", f"{MFMA} | {MFMA}"),
        ("gfx90a", "v_dot2_f32_f16 v0, v1, v2, v0 | v_dot2_f32_f16 v0, v3, v4, v0"),
        ("gfx1030", "v_mov_b32 v1, 0 | v_mov_b32_dpp v2, v1 row_shl:1"),
        ("gfx1100", "v_sqrt_f16 v3.h, v0.h | v_rcp_f16 v3.l, v3.l"),
        ("gfx1100", "lds_param_load v1, attr0.x wait_vdst:0 | v_interp_p10_f32 v2, v1, v0, v1 wait_exp:0"),
        ("gfx1150", "v_rcp_f32 v0, v1 | v_mov_b32 v2, v0"),
        ("gfx1200", "s_mov_b32 s0, 66 | s_mov_b32 s2, s0"),
    ],
)
def test_what_the_hardware_orders_is_no_finding(arch, text):
    assert found(arch, text) == []


@pytest.mark.parametrize(
    ("arch", "text"),
    [
        ("gfx942", "v_add_co_u32 v0, vcc, v1, v2 | v_addc_co_u32 v3, vcc, v4, v5, vcc"),
        ("gfx942", "v_pk_add_f16 v0, v1, v2 | v_mov_b32 v3, v0"),
        ("vega", f"{LDS.format(1)} | {LDS.format(1)}"),
        ("vega", " | ".join(LDS.format(number) for number in range(20, 36)) + " | v_mov_b32 v0, v20"),
        ("gfx90a", "ds_write_b32 v0, v1 | s_barrier"),
    ],
)
def test_what_only_llvm_waits_for_is_a_note(arch, text):
    assert severities(arch, text) == ["note"]


def test_every_path_counts():
    skipped = f"{LOAD.format(1)} | s_cbranch_scc0 on | s_waitcnt vmcnt(0) | on: | v_mov_b32 v2, v1"
    assert found("vega", skipped) == [(3, 0, "read-before-wait", "s_waitcnt vmcnt(0)")]
    loop = "top: | v_mov_b32_dpp v2, v1 row_shl:1 bound_ctrl:1 | s_nop 7 | v_mov_b32 v1, 0 | s_cbranch_scc0 top"
    assert found("vega", loop) == [(0, 2, "dpp", "s_nop 0")]
    called = (
        f"{LOAD.format(1)} | s_call_b64 s[30:31], .Lsub | s_endpgm | .Lsub: | v_mov_b32 v2, v1 | s_setpc_b64 s[30:31]"
    )
    assert found("vega", called) == [(3, 0, "read-before-wait", "s_waitcnt vmcnt(0)")]


def test_one_missing_wait_is_one_finding():
    text = f"{LOAD.format(1)} | v_mov_b32 v2, v1 | s_cbranch_scc0 on | v_mov_b32 v3, v1 | on: | v_mov_b32 v4, v1"
    assert [own[0] for own in found("vega", text)] == [1]
    assert [own[0] for own in found("gfx942", f"{MFMA} | v_mov_b32 v0, v16 | v_mov_b32 v1, v17")] == [1]


def test_registers_that_an_index_picks_are_listed_as_not_judged():
    assert found("gfx1030", f"{LOAD.format(12)} | v_movrels_b32 v1, v9") == [(1, 0, "not-judged")]
    assert found("gfx1030", "s_load_dword s0, s[2:3], 0 | v_movrels_b32 v1, v9") == []


def test_added_lines_leave_nothing_to_find():
    lines = [LOAD.format(7), "v_mul_f32 v8, v7, v7", "v_mov_b32_dpp v9, v8 row_shl:2", MFMA, "v_max_f32 v10, v16, v17"]
    rules = part_of(HazardRules, find_target("gfx942"))
    while added := rules.added_lines(function_of("gfx942", " | ".join(lines))):
        lines = [text for line, own in enumerate(lines) for text in (*added.get(line, ()), own)]
    assert lines[1::2] == ["s_waitcnt vmcnt(0)", "s_nop 1", "s_nop 1", "s_nop 10"]


def edited_kernel(text):
    """A compiled kernel that starts with other lines."""
    data = HSACO.read_bytes()
    kernel = next(own for own in Opener().of_file(io.BytesIO(data)) if own.metadata.is_kernel)
    kernel.pieces = [Piece(kernel.address, b"".join(own.data for own in encode(kernel.target, text)))]
    return kernel


def test_a_register_past_the_descriptors_count():
    count = edited_kernel("s_endpgm").metadata.register_counts["v"].allocated
    assert edited_kernel(f"v_mov_b32 v{count - 1}, 0").hazards == []
    [hazard] = edited_kernel(f"v_mov_b32 v{count}, 0").hazards
    assert (hazard.rule, hazard.severity) == ("register-count", "error")
    assert [own.rule for own in edited_kernel("s_mov_b32 s100, 0").hazards] == ["register-count"]


@pytest.mark.parametrize("has_xnack", [False, True])
def test_a_clause_that_may_be_replayed_keeps_its_sources(has_xnack):
    kernel = edited_kernel("s_load_dword s4, s[0:1], 0\ns_load_dword s0, s[2:3], 0")
    kernel.metadata.has_xnack = has_xnack
    assert [own.rule for own in kernel.hazards] == ["xnack-clause"] * has_xnack


def test_a_device_function_waits_as_it_starts_and_returns():
    def rules(text):
        function = function_of("vega", f"{text} | s_setpc_b64 s[30:31]")
        function.metadata.is_kernel = False
        return [own.rule for own in function.hazards]

    assert rules("s_waitcnt 0 | v_mov_b32 v0, v1") == []
    assert rules("s_waitcnt vmcnt(0) | v_mov_b32 v0, v1") == ["calling-convention"]
    assert rules(f"s_waitcnt 0 | {LOAD.format(0)}") == ["read-before-wait"]


def test_llvms_passes_first_add_something_at_the_same_place():
    for row in (Path(__file__).parent / "hazards.tsv").read_text().splitlines():
        arch, code, *lack = row.split("\t")
        function = Function(find_target(arch), None, [Piece(0, bytes.fromhex(code))])
        hazards = [own for own in function.hazards if own.rule != "not-judged"]
        assert [function.addresses[own.line] for own in hazards[:1]] == [int(offset) for offset in lack[:1]], row
        if lack and int(lack[1]):
            fixes = " ".join(own.fix for own in hazards if own.line == hazards[0].line)
            assert sum(int(count) + 1 for count in re.findall(r"s_nop (\d+)", fixes)) == int(lack[1]), row


@pytest.mark.parametrize("target", AMD, ids=lambda target: target.id)
def test_the_table_fits_the_target(target):
    table = table_of(target)
    for row in table.rows:
        assert row.source
        assert row.states or function_of(target.id, row.fix)
    for counter, highest in table.highest.items():
        spelling = "s_wait_{} {}" if target.id.startswith("gfx12") else "s_waitcnt {}({})"
        if hasattr(encode(target, spelling.format(counter, 0))[0], "data"):
            waits = [
                function_of(target.id, spelling.format(counter, most)).steps[0].sync for most in (highest - 1, highest)
            ]
            assert (waits[0].waits, waits[1]) == (((counter, highest - 1),), None)


@pytest.mark.skipif(not ROCRAND.exists(), reason="librocrand1 is not installed")
def test_compiled_code_has_no_findings():
    with ROCRAND.open("rb") as stream:
        assert [own for function in Opener("gfx90a").of_file(stream) for own in function.hazards] == []


def test_hundreds_of_unfinished_stores_hide_no_load():
    stores = " | ".join(["global_store_dword v[10:11], v3, off"] * 600)
    assert found("gfx1030", f"{LOAD.format(1)} | {stores} | v_mov_b32 v2, v1")[0][:3] == (601, 0, "read-before-wait")
    assert found("vega", f"{stores} | {LOAD.format(1)} | s_waitcnt vmcnt(1) | v_mov_b32 v3, 0") == []


def test_a_half_that_is_not_read_is_not_forwarded():
    text = "v_mov_b16 v0.h, 0 | s_mov_b64 exec, -1 | v_mov_b32 v1, 0 | v_add_f16 v2.l, v0.{}, v1.l"
    assert [severities("gfx1150:wave64", text.format(half)) for half in "lh"] == [[], ["error"]]


@pytest.mark.parametrize(
    ("switch", "after", "expected"),
    [
        ("s_and_not1_saveexec_b32 s0, s0", "s_endpgm", "note"),
        ("s_or_b32 exec_lo, exec_lo, s0", "s_endpgm", "error"),
        ("s_and_not1_saveexec_b32 s0, s0 | s_or_b32 exec_lo, exec_lo, s0", "s_endpgm", "error"),
        ("s_and_not1_saveexec_b32 s0, s0", "s_or_b32 exec_lo, exec_lo, s0 | s_cbranch_scc1 top", "error"),
    ],
)
def test_loads_in_the_two_arms_of_one_if_fill_different_lanes(switch, after, expected):
    load = "global_load_b32 v4, v[0:1], off"
    text = f"top: | s_and_saveexec_b32 s0, s1 | s_xor_b32 s0, exec_lo, s0 | {load} | {switch} | {load} | {after}"
    assert set(severities("gfx1200", text)) == {expected}
