"""What AMD's instructions read and write: cases from the manuals, and every opcode against LLVM."""

from pathlib import Path

import pytest
from isaview.codec.api import decode
from isaview.codec.encoder import encode_one
from isaview.families.amdgpu.derive import effects as oracle
from isaview.isa.effects import effects_for
from isaview.isa.target import all_targets, find_target
from isaview.isa.types.base import Context

TARGETS = [target for target in all_targets() if target.family == "amdgpu"]
PAIRS = {name: f"{name}_lo {name}_hi" for name in ("exec", "vcc", "flat_scratch")}
OTHERWISE_KEPT = ("v_fmac", "v_pk_fmac", "v_dot2acc", "v_swap", "v_writelane", "v_permlane")
IMAGE = "s0 s1 s2 s3 s4 s5 s6 s7"

# The target, the text, what it reads, what it writes and, unless it is `next`, its flow. `?` is not known.
CASES = f"""
vega | s_addc_u32 s0, s1, 5 | s1 scc | s0 scc
vega | s_mul_i32 s0, s1, s2 | s1 s2 | s0
vega | s_mulk_i32 s0, 0x3 | s0 | s0
vega | s_addk_i32 ttmp2, 0x3 | ttmp2 | ttmp2 scc
vega | s_cmpk_eq_i32 s4, 0x3 | s4 | scc
vega | s_cmov_b64 s[0:1], vcc | s0 s1 vcc scc | s0 s1
vega | s_bitset1_b64 s[2:3], m0 | s2 s3 m0 | s2 s3
vega | s_mov_b32 exec_hi, src_scc | scc | exec_hi
vega | s_and_saveexec_b64 s[0:1], vcc | vcc exec | s0 s1 exec scc
vega | s_movrels_b32 s0, s1 | ? | s0
vega | s_movreld_b32 s0, s1 | s1 m0 | ?
vega | s_set_gpr_idx_mode gpr_idx(SRC0) | m0 | m0
vega | s_branch 1 | | | jump
vega | s_cbranch_execz 1 | exec | | branch
vega | s_setpc_b64 s[4:5] | s4 s5 | | jump
vega | s_setpc_b64 s[30:31] | s30 s31 | | return
vega | s_swappc_b64 s[30:31], s[4:5] | s4 s5 | s30 s31 | call
vega | s_getpc_b64 s[4:5] | | s4 s5
vega | s_trap 2 | | ttmp0 ttmp1 | call
vega | s_rfe_b64 ttmp[0:1] | ttmp0 ttmp1 | | return
vega | s_endpgm | | | exit
vega | s_cbranch_i_fork s[0:1], 1 | s0 s1 exec | ? | branch
vega | s_cbranch_join s0 | ? | exec | branch
vega | s_load_dwordx2 s[0:1], s[2:3], s4 | s2 s3 s4 | s0 s1
vega | s_atomic_cmpswap s[0:1], s[2:3], 0x0 glc | s0 s1 s2 s3 | s0
vega | v_add_f32_e32 v0, src_lds_direct, v2 | m0 v2 exec | v0
vega | v_addc_co_u32_e32 v0, vcc, v1, v2, vcc | v1 v2 vcc exec | v0 vcc
vega | v_addc_co_u32_e64 v0, s[0:1], v1, v2, s[2:3] | v1 v2 s2 s3 exec | v0 s0 s1
vega | v_cmpx_lt_f32_e32 vcc, v0, v1 | v0 v1 exec | vcc exec
vega | v_cmp_lt_f32_dpp vcc, v0, v1 row_shl:1 row_mask:0xf bank_mask:0xf | v0 v1 exec | vcc
vega | v_cmp_class_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD | v0 v1 exec | s0 s1
vega | v_mac_f32_e32 v0, v1, v2 | v0 v1 v2 exec | v0
vega | v_readlane_b32 s0, v1, s2 | v1 s2 | s0
vega | v_writelane_b32 v0, s1, 3 | v0 s1 | v0
vega | v_swap_b32 v0, v1 | v0 v1 exec | v0 v1
vega | v_mad_f16 v0, v1, v2, v3 | v0 v1 v2 v3 exec | v0
vega | v_mad_legacy_f16 v0, v1, v2, v3 | v1 v2 v3 exec | v0
vega | v_min3_i16 v0, v1, v2, v3 op_sel:[0,0,0,1] | v0 v1 v2 v3 exec | v0
vega | v_pack_b32_f16 v0, v1, v2 | v1 v2 exec | v0
vega | v_mad_mixhi_f16 v0, v1, v2, v3 | v0 v1 v2 v3 exec | v0
vega | v_cvt_pkaccum_u8_f32 v0, v1, v2 | v0 v1 v2 exec | v0
vega | v_interp_p2_f16 v0, v1, attr0.x, v2 | v0 v1 v2 m0 exec | v0
vega | v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:DWORD | v0 v1 exec | v0
vega | v_mov_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD | v1 exec | v0
vega | v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD | v1 exec | v0
vega | v_mov_b32_dpp v0, v1 row_shl:1 row_mask:0xf bank_mask:0xf | v0 v1 exec | v0
vega | v_mov_b32_dpp v0, v1 row_shl:1 row_mask:0xf bank_mask:0xf bound_ctrl:1 | v1 exec | v0
vega | v_mov_b32_dpp v0, v1 row_shl:1 row_mask:0x3 bank_mask:0xf bound_ctrl:1 | v0 v1 exec | v0
vega | ds_read_b64 v[0:1], v2 | v2 exec | v0 v1
vega | ds_swizzle_b32 v0, v2 gds | v2 m0 exec | v0
vega | ds_append v0 | m0 exec | v0
vega | buffer_atomic_add v0, off, s[0:3], 0 | v0 s0 s1 s2 s3 exec |
vega | buffer_atomic_cmpswap v[0:1], off, s[0:3], 0 glc | v0 v1 s0 s1 s2 s3 exec | v0
vega | buffer_atomic_cmpswap_x2 v[0:3], off, s[0:3], 0 glc | v0 v1 v2 v3 s0 s1 s2 s3 exec | v0 v1
vega | buffer_load_dword v[0:1], off, s[0:3], 0 tfe | v0 v1 s0 s1 s2 s3 exec | v0 v1
vega | buffer_load_dword v[4:5], s[0:3], 0 idxen offen lds | v4 v5 s0 s1 s2 s3 m0 exec |
vega | buffer_load_format_d16_xyz v[0:1], off, s[0:3], 0 | v1 s0 s1 s2 s3 exec | v0 v1
vega | buffer_wbinvl1 | |
vega | flat_atomic_cmpswap v0, v[2:3], v[4:5] glc | v2 v3 v4 v5 flat_scratch exec | v0
vega | global_load_short_d16_hi v0, v2, s[0:1] | v0 v2 s0 s1 exec | v0
vega | scratch_load_dword v0, off lds | v0 flat_scratch m0 exec |
vega | image_load v[0:2], v4, s[0:7] dmask:0xb | ? | v0 v1 v2
vega | image_load v0, v4, s[0:7] dmask:0x1 lwe | ? | ?
vega | image_atomic_add v0, v4, s[0:7] dmask:0x1 | ? |
vega | image_atomic_cmpswap v[0:3], v4, s[0:7] dmask:0xf glc | ? | v0 v1
vega | image_get_resinfo v[0:1], v4, s[0:7] dmask:0x3 | v4 {IMAGE} exec | v0 v1
vega | exp mrt0 v0, off, off, v3 | v0 v3 exec |
vega | exp mrt0 off, off, v1, v1 compr | v1 exec |
gfx90a | v_pk_fmac_f16_e32 v0, v1, v2 | v0 v1 v2 exec | v0
gfx90a | v_mfma_f32_4x4x1f32 a[0:3], v0, a9, a[4:7] | v0 a9 a4 a5 a6 a7 exec | a0 a1 a2 a3
gfx90a | global_store_dword v0, a3, s[0:1] | v0 a3 s0 s1 exec |
gfx942 | v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[4:7], v8 | a0 a1 a2 a3 v0 v1 v4 v5 v6 v7 v8 exec | a0 a1 a2 a3
gfx942 | v_cvt_pk_fp8_f32 v0, v1, v2 | v0 v1 v2 exec | v0
gfx942 | buffer_atomic_cmpswap v[0:1], off, s[0:3], 0 sc0 | v0 v1 s0 s1 s2 s3 exec | v0
gfx942 | global_load_lds_dword v[2:3], off | v2 v3 m0 exec |
gfx950 | v_permlane32_swap_b32 v0, v1 | v0 v1 exec | v0 v1
gfx950 | v_cvt_scalef32_pk_fp4_f32 v0, v1, v2, v3 | v0 v1 v2 v3 exec | v0
gfx950 | v_cvt_scalef32_pk_f32_fp4 v[0:1], v2, v3 | v2 v3 exec | v0 v1
gfx1030 | v_cmp_lt_f32_e32 vcc_lo, v0, v1 | v0 v1 exec_lo | vcc_lo
gfx1030:wave64 | v_cmp_lt_f32_e32 vcc, v0, v1 | v0 v1 exec | vcc
gfx1030 | v_cmpx_lt_f32_e32 v0, v1 | v0 v1 exec_lo | exec_lo
gfx1030:wave64 | v_cmpx_lt_f32_e64 v0, s1 | v0 s1 exec | exec
gfx1030 | v_add_co_ci_u32_e64 v0, s0, v1, v2, s2 | v1 v2 s2 exec_lo | v0 s0
gfx1030 | s_and_saveexec_b32 s0, vcc_lo | vcc_lo exec_lo | s0 exec_lo scc
gfx1030 | s_and_saveexec_b64 s[0:1], vcc | vcc exec | s0 s1 exec scc
gfx1030:wave64 | s_and_saveexec_b32 s0, s1 | s1 exec_lo | s0 exec_lo scc
gfx1030 | s_cbranch_vccz 1 | vcc_lo | | branch
gfx1030 | s_subvector_loop_end s0, 1 | s0 exec | s0 exec | branch
gfx1030 | s_waitcnt_vscnt null, 0x0 | |
gfx1030 | s_code_end | | | exit
gfx1030 | v_add_f16_e32 v0, v1, v2 | v0 v1 v2 exec_lo | v0
gfx1030 | v_cvt_f32_f16_e32 v0, v1 | v1 exec_lo | v0
gfx1030 | v_movrels_b32_e32 v0, v1 | ? | v0
gfx1030 | v_mov_b32_dpp v0, v1 dpp8:[1,0,3,2,5,4,7,6] | v1 exec_lo | v0
gfx1030 | v_permlanex16_b32 v0, v1, s0, s1 | v0 v1 s0 s1 exec_lo | v0
gfx1030 | v_permlanex16_b32 v0, v1, s0, s1 op_sel:[1,0] | v1 s0 s1 exec_lo | v0
gfx1030 | flat_load_dword v0, v[2:3] | v2 v3 exec_lo | v0
gfx1030 | image_load v0, [v7, v4], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D | v7 v4 {IMAGE} exec_lo | v0
gfx1100 | v_mov_b16_e32 v0.h, v1.l | v0 v1 exec_lo | v0
gfx1100 | v_dual_fmac_f32 v0, v4, v6 :: v_dual_cndmask_b32 v1, v5, v7 | v0 v4 v5 v6 v7 vcc_lo exec_lo | v0 v1
gfx1100 | v_dual_mov_b32 v1, s4 :: v_dual_fmac_f32 v2, v5, v7 | s4 v2 v5 v7 exec_lo | v1 v2
gfx1100 | v_interp_p2_f32 v0, v1, v2, v3 wait_exp:0 | v1 v2 v3 exec_lo | v0
gfx1100 | lds_param_load v0, attr0.x wait_vdst:0 | m0 exec_lo | v0
gfx1100 | exp pos0 v0, off, off, off row_en | v0 m0 exec_lo |
gfx1100 | s_setpc_b64 s[30:31] | s30 s31 | | return
gfx1150 | s_fmac_f32 s0, s1, s2 | s0 s1 s2 | s0
gfx1200 | s_add_nc_u64 s[0:1], s[2:3], 4 | s2 s3 | s0 s1
gfx1200 | s_add_co_ci_u32 s0, s1, 0 | s1 scc | s0 scc
gfx1200 | v_s_rcp_f32 s0, s1 | s1 | s0
gfx1200 | buffer_atomic_cmpswap_b32 v[0:1], off, s[0:3], null th:TH_ATOMIC_RETURN | v0 v1 s0 s1 s2 s3 exec_lo | v0
gfx1200 | buffer_atomic_add_u32 v0, off, s[0:3], null th:TH_ATOMIC_NT | v0 s0 s1 s2 s3 exec_lo |
gfx1200 | global_load_d16_hi_b16 v0, v2, s[0:1] | v0 v2 s0 s1 exec_lo | v0
gfx1200 | global_inv scope:SCOPE_DEV | |
gfx1200:wave64 | v_swmmac_f16_16x16x32_f16 v[0:1], v[2:3], v[4:7], v8 | v0 v1 v2 v3 v4 v5 v6 v7 v8 exec | v0 v1
"""


def names(text):
    return None if text == "?" else sorted(" ".join(PAIRS.get(name, name) for name in text.split()).split())


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_effects_are_those_of_the_manual(case):
    name, text, reads, writes, flow = [*(cell.strip() for cell in case.split("|")), "next"][:5]
    target = find_target(name)
    found = next(decode(target, encode_one(target, text, Context()).data))
    listed = [None if side is None else sorted(side) for side in (found.reads, found.writes)]
    assert (*listed, found.flow) == (names(reads), names(writes), flow)


def example_of(variant):
    return variant.example.to_bytes(variant.size_of(variant.example), "little")


@pytest.mark.parametrize("target", TARGETS, ids=str)
def test_only_what_the_word_does_not_hold_is_unknown(target):
    for variant in target.variants:
        found = next(decode(target, example_of(variant)))
        assert found.flow, found.text
        if not variant.mnemonic.startswith(
            ("image_", "s_movrel", "v_movrel", "v_swaprel")
        ) and not variant.mnemonic.endswith(("fork", "join")):
            assert None not in (found.reads, found.writes), found.text


def test_a_result_that_llvm_prints_as_a_half_keeps_the_other_half():
    """LLVM's descriptions do not tie the other half, so its text for RDNA 3 says which results have 16 bits."""
    target, halves = find_target("gfx1150"), 0
    for variant in target.variants:
        if variant.format in ("VOP1", "VOP2", "VOP3", "VINTERP"):
            found = next(decode(target, example_of(variant)))
            named = [slot for slot in effects_for(target)[variant].slots if slot.name == "VDST"]
            is_half = any(slot.value.type.has_halves for slot in named)
            is_kept = any(own.read and own.written and own.file == "v" for own in found.operands)
            halves += is_half
            assert is_kept == is_half or variant.mnemonic.startswith(OTHERWISE_KEPT), found.text
    assert halves > 100


def test_recorded_words_agree_with_llvm():
    rows = [line.split("\t") for line in Path(__file__).with_name("llvm-effects.tsv").read_text().splitlines()]
    assert {name for name, *_ in rows} >= {"vega", "gfx950", "gfx1010", "gfx1100:wave64", "gfx1200"}
    for name, data, reads, writes, flow in rows:
        described = oracle.Described(set(reads.split()), set(writes.split()), flow)
        assert oracle.disagreement(find_target(name), bytes.fromhex(data), described) is None


@pytest.fixture
def llvm():
    if not oracle.is_available():
        pytest.skip("needs g++ and Debian's llvm-22-dev")


@pytest.mark.usefixtures("llvm")
@pytest.mark.parametrize("target", TARGETS, ids=str)
def test_every_opcode_agrees_with_llvm(target):
    words = [example_of(variant) for variant in target.variants if variant.confirmed]
    outcomes = list(oracle.disagreements(target, words))
    assert len(outcomes) > 1500
    assert [outcome for outcome in outcomes if outcome] == []


@pytest.mark.usefixtures("llvm")
def test_the_comparison_notices_a_difference(monkeypatch):
    monkeypatch.setattr(oracle, "SETTLED", ())
    (outcome,) = oracle.disagreements(find_target("vega"), [bytes.fromhex("010280be")])
    assert outcome == "010280be: s_cmov_b32 s0, s1: reads+SDST=reads+s"
