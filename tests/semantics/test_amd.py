"""AMD's definitions: that every one runs, and what the shared modifiers and MODE do."""

# ruff: noqa: E501

import re
import shutil
from random import Random

import isaview
import pytest
from isaview.codec.api import decode
from isaview.codec.registry import family_of, part_of
from isaview.derive.random_functions import random_dword
from isaview.families.amdgpu.derive.constant_folder import compare_with_folder
from isaview.families.amdgpu.derive.semantics import measure_semantics
from isaview.isa.target import all_targets, find_target
from isaview.semantics.machine import Machine
from isaview.semantics.run import run

TARGETS = [target.id for target in all_targets() if target.family == "amdgpu"]
NEEDS_MORE = re.compile(
    r"s_(c?branch|call|s(et|wap)pc|subvector|trap|rfe|endpgm|code_end|set(halt|kill)|sendmsg|[gs]etreg|alloc_vgpr)"
    r"|s_(barrier_(signal_isfirst|leave)|get_barrier_state)|v_illegal"
)
MATRIX = re.compile(r"v_s?(mfma|wmma)")
FLUSHING, ROUNDING_UP, GRAPHICS = 0x300, 0x3F5, 0x100
ONE, NAN, SIGNALLING = 0x3F800000, 0x7FC00000, 0x7F800001
needs_llvm = pytest.mark.skipif(not shutil.which("llc-22"), reason="needs llvm-22")


def instruction_of(target, word):
    size = family_of(target).size_of(word, "")
    return next(decode(target, (word % (1 << 8 * size)).to_bytes(size, "little"), is_trial=True))


def random_instruction(target, variant, random, share=0.6):
    """The example, with about that share of its fields changed where it stays legal."""
    word = variant.example
    for field in variant.fields:
        if not field.is_constant and random.random() < share:
            changed = word & ~field.bits.mask | field.bits.deposit(random.getrandbits(field.bits.width))
            found = instruction_of(target, changed)
            word = changed if found.variant is variant and not found.has_error else word
    return instruction_of(target, word)


def register_only(target):
    for variant in target.variants:
        is_alu = variant.format.startswith(("SOP", "VOP", "VINTERP")) and "ATTR" not in variant.by_name
        is_listed = NEEDS_MORE.match(variant.mnemonic) or MATRIX.match(variant.mnemonic)
        if (is_alu and not is_listed) or re.match("ds_(b?permute|swizzle|nop)", variant.mnemonic):
            yield variant


@pytest.mark.parametrize("arch", [*TARGETS, "gfx1030:wave64", "gfx1200:wave64"])
def test_every_register_only_variant_runs_its_example(arch):
    """Of the variants that a target inherits with their definitions unchanged, one in eight will do."""
    target, random = find_target(arch), Random(arch)
    machine, parent = part_of(Machine, target), target.parent if target is target.usual else target.usual
    for variant in register_only(target):
        assert machine.definitions_of(variant), variant.key
        example = instruction_of(target, variant.example)
        if not (parent and variant.key in parent.keys_of(variant.mnemonic) and random.random() > 1 / 8):
            assert example.has_error or not run(target, [example], {"exec": 2}).stop, variant.key


@pytest.mark.parametrize("arch", [*TARGETS, "gfx1030:wave64", "gfx1200:wave64"])
def test_random_words_write_only_what_their_effects_say(arch):
    target, random = find_target(arch), Random(arch)
    lanes, ran = part_of(Machine, target).lanes, 0
    for variant in random.sample(list(register_only(target)), 60):
        found = random_instruction(target, variant, random)
        given = {name: random_dword(random) for name in found.reads or () if name != "scc"}
        given |= {"exec_lo": 1 | 1 << random.randrange(32), "exec_hi": lanes // 64, "mode": random.getrandbits(24)}
        result = run(target, [found], given)
        ran += not result.stop
        assert found.writes is None or result.written.keys() <= {*found.writes, "mode"}, found.text
    assert ran > 30  # of the others, most have a stray op_sel or read an aperture


# The target, the code, the registers before, and some of those after: a vector register's first lanes.
CASES = [
    # Constants take the operand's type
    ("vega", "v_mov_b32 v0, 0.5\nv_add_f16 v1, 0.5, v9\nv_add_f64 v[2:3], -4.0, 0", {}, {"v0": 0x3F000000, "v1": 0x3800, "v3": 0xC0100000}),
    ("vega", "s_mov_b64 s[0:1], -2\ns_mov_b64 s[2:3], 0x80000000\ns_ashr_i64 s[4:5], 0x80000000, 4", {}, {"s1": 0xFFFFFFFF, "s3": 0, "s5": 0xFFFFFFFF}),
    ("vega", "v_trunc_f64 v[0:1], 0x40240000", {}, {"v0": 0, "v1": 0x40240000}),
    ("gfx1150", "s_ceil_f16 s0, 0.5", {"s0": -1}, {"s0": 0x3C00}),
    ("gfx906", "v_fma_mix_f32 v0, v1, 2.0, -|v1| op_sel:[1,0,0] op_sel_hi:[1,0,1]", {"v1": "f16(-1, 3)"}, {"v0": 0x40A00000}),
    ("gfx1100", "v_pk_fmac_f16 v0, 0x40004000, v1", {"v1": "f16(1, 2)"}, {"v0": 0x44004000}),
    # Masks
    ("vega", "v_add_co_u32 v0, vcc, v1, v1", {"v1": "0x80000000, 1", "exec": 0xE, "vcc": -1}, {"v0": [0, 2, 0, 2, 0], "vcc_lo": 4, "vcc_hi": 0}),
    ("vega", "v_cmpx_lt_u32 vcc, v1, v2", {"v1": "lane", "v2": 3}, {"exec_lo": 7, "vcc_lo": 7}),
    ("gfx1030", "v_cmpx_lt_u32 v1, v2\nv_mov_b32 v0, 1", {"v1": "lane", "v2": 2}, {"v0": [1, 1, 0], "vcc_lo": None}),
    ("gfx1030", "v_cndmask_b32 v0, 1, -v1, s4", {"v1": 2.0, "s4": 2}, {"v0": [1, 0xC0000000]}),
    ("gfx1100", "s_add_u32 null, -1, 1", {}, {"scc": 1}),
    ("vega", "s_and_saveexec_b64 s[0:1], s[2:3]", {"s[2:3]": 1 << 32}, {"s0": 0xFFFFFFFF, "exec_lo": 0, "exec_hi": 1, "scc": 1}),
    ("vega", "s_max_i32 s0, 1, 1", {}, {"scc": 0}),
    ("gfx1200", "s_max_i32 s0, 1, 1", {}, {"scc": 1}),
    # The other half
    ("vega", "v_add_u16 v0, 1, v9\nv_mad_u16 v1, 1, 1, 1\nv_mad_legacy_u16 v2, 1, 1, 1", {"v[0:2]": -1}, {"v0": 1, "v1": 0xFFFF0002, "v2": 2}),
    ("gfx1030", "v_add_f16 v0, 1.0, v9", {"v0": -1}, {"v0": 0xFFFF3C00}),
    ("gfx1100", "v_add_f16 v0.h, v1.h, v1.l", {"v0": 7, "v1": "f16(1, 2)"}, {"v0": 0x42000007}),
    ("vega", "v_pk_add_f16 v0, v1, v1 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]", {"v1": "f16(1, 2)"}, {"v0": 0xBC004200}),
    ("gfx90a", "v_pk_mul_f32 v[0:1], v[2:3], 2.0 op_sel_hi:[1,0]", {"v2": 1.0, "v3": 2.0}, {"v0": 0x40000000, "v1": 0x40800000}),
    # SDWA
    ("vega", "v_add_u32_sdwa v0, sext(v1), v1 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_3 src1_sel:WORD_0", {"v1": 0xF0000001}, {"v0": 0xFFFFF100}),
    ("vega", "v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1", {"v0": -1, "v1": 0x1234}, {"v0": 0x12FFFF}),
    # Results' modifiers
    ("vega", "v_add_u32 v0, -1, 2 clamp\nv_sub_i16 v1, v2, 1 clamp", {"v2": 0x8000}, {"v0": 0xFFFFFFFF, "v1": 0x8000}),
    ("vega", "v_add_f32 v0, v1, v1 clamp", {"v1": "nan, 3.0, -0.0, 0.25"}, {"v0": [0, ONE, 0, 0x3F000000]}),
    ("vega", "v_add_f32 v0, v1, 1.0 clamp", {"v1": "nan", "mode": 0x2F0}, {"v0": NAN}),
    ("vega", "v_add_f32 v0, 1.0, 0 mul:2", {}, {"v0": ONE}),
    ("vega", "v_add_f32 v0, 1.0, 0 mul:2", {"mode": GRAPHICS}, {"v0": 0x40000000}),
    ("gfx1200", "v_add_f32 v0, 1.0, 0 div:2", {}, {"v0": 0x3F000000}),
    ("gfx1100", "v_dot2_f32_f16 v0, v1, v1, 0 clamp", {"v1": "f16(1, 1)"}, {"v0": 0x40000000}),
    # MODE
    ("vega", "v_add_f32 v0, 1, v1", {"v1": 1}, {"v0": 2}),
    ("vega", "v_add_f32 v0, 1, v1", {"v1": 1, "mode": FLUSHING}, {"v0": 0}),
    ("vega", "v_mad_f32 v0, v1, 1.0, 0", {"v1": 1}, {"v0": 0}),
    ("vega", "v_add_f32 v0, 1.0, v1", {"v1": 1, "mode": ROUNDING_UP}, {"v0": ONE + 1}),
    ("gfx1030", "s_round_mode 0x2\nv_sub_f32 v0, 1.0, v1", {"v1": 1.0}, {"v0": 0x80000000, "mode": 0x3F2}),
    ("vega", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 23, 1), 1\nv_cvt_f16_f32 v0, v1", {"v1": "1e9, inf"}, {"v0": [0x7BFF, 0x7C00]}),
    ("vega", "s_set_gpr_idx_on s0, gpr_idx(SRC0)\nv_mov_b32 v0, v1\ns_set_gpr_idx_off", {"s0": 2, "v3": 9}, {"v0": 9}),
    ("vega", "s_setvskip 1, 0\nv_cmp_eq_u32 vcc, 0, v0", {}, {"vcc_lo": None}),
    ("gfx1030", "v_movrelsd_2_b32 v5, v7", {"m0": 20 << 16 | 10, "v17": 9}, {"v25": 9}),
    # NaNs
    ("vega", "v_mul_f32 v0, v1, v2", {"v1": f"inf, {SIGNALLING}"}, {"v0": [0xFFC00000, NAN + 1]}),
    ("vega", "v_max_f32 v0, 1.0, v1", {"v1": [NAN, SIGNALLING]}, {"v0": [ONE, NAN + 1]}),
    ("vega", "v_max_f32 v0, 1.0, v1", {"v1": SIGNALLING, "mode": GRAPHICS}, {"v0": ONE}),
    ("gfx1200", "v_max_num_f32 v0, 1.0, v1\nv_maximum_f32 v2, 1.0, v1", {"v1": SIGNALLING}, {"v0": ONE, "v2": NAN + 1}),
    # Short floats
    ("gfx942", "v_cvt_pk_fp8_f32 v0, v1, v2 op_sel:[0,0,1]", {"v0": 5, "v1": 1.0, "v2": 300.0}, {"v0": 0x80400005}),
    ("gfx950", "v_cvt_pk_fp8_f32 v0, v1, v2", {"v1": 1.0, "v2": -500.0, "mode": 1 << 23}, {"v0": 0xFE38}),
    ("gfx1200", "v_cvt_f32_bf8 v0, v1 byte_sel:1", {"v1": 0x3C00}, {"v0": ONE}),
    ("gfx950", "v_cvt_sr_fp8_f32 v0, v1, v2 op_sel:[0,0,1,0]", {"v1": 1.03125, "v2": [0xBFFFFFFF, 0xC0000000]}, {"v0": [0x3800, 0x3900]}),
    ("gfx950", "v_cvt_scalef32_pk_fp4_f32 v0, v1, v2, 4.0 op_sel:[0,0,0,1]", {"v1": 6.0, "v2": -99.0}, {"v0": 0xF30000}),
    ("gfx950", "v_cvt_scalef32_pk32_f32_fp6 v[8:39], v[0:5], 2.0", {"v0": 1 << 31 | 8, "v1": 7}, {"v8": 0x40000000, "v13": 0x41600000}),
    # Lanes
    ("vega", "v_mov_b32 v0, v1 row_shr:1", {"v0": 9, "v1": "lane", "exec": 0b1101}, {"v0": [9, 9, 9, 2]}),
    ("vega", "v_mov_b32 v0, v1 row_shl:15 bank_mask:0x1 bound_ctrl:1", {"v0": 9, "v1": "lane"}, {"v0": [15, 0, 0, 0, 9]}),
    ("gfx1030", "v_mov_b32 v0, v1 dpp8:[1,0,7,0,0,0,0,0]\nv_mov_b32 v2, v1 dpp8:[1,0,7,0,0,0,0,0] fi:1", {"v1": "lane + 1", "exec": 7}, {"v0": [2, 1, 0], "v2": [2, 1, 8]}),
    ("gfx1030", "v_permlanex16_b32 v0, v1, s0, s1", {"v1": "lane", "s0": 0x53}, {"v0": [19, 21, 16]}),
    ("gfx950", "v_permlane32_swap_b32 v0, v1", {"v0": "lane", "v1": "lane + 100"}, {"v0": [*range(32), 100], "v1": [32, 33]}),
    ("vega", "ds_swizzle_b32 v0, v1 offset:0xe010", {"v1": "lane + 1"}, {"v0": [1, 9, 5, 13]}),
    ("vega", "ds_permute_b32 v0, v1, v2", {"v1": "0, 0, 12, 4", "v2": "lane + 1", "exec": 15}, {"v0": [2, 4, 0, 3]}),
    ("gfx1030:wave64", "ds_bpermute_b32 v0, v1, v2 offset:4", {"v1": 160, "v2": "lane"}, {"v0": [9] * 32 + [41]}),
    ("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_lshlrev_b32 v1, 1, v2", {"v1": 5, "v2": 3}, {"v0": 5, "v1": 6}),
    ("gfx908", "v_accvgpr_write_b32 a3, v1\nv_accvgpr_read_b32 v0, a3", {"v1": 5}, {"a3": 5, "v0": 5}),
    # Others
    ("vega", "v_sin_f32 v0, v1", {"v1": "0.5, -0.0, 0.75, inf"}, {"v0": [0, 0x80000000, 0xBF800000, 0xFFC00000]}),
    ("vega", "v_screen_partition_4se_b32 v0, v1", {"v1": "lane"}, {"v0": [1, 3, 7, 15, 5, 15, 15, 15, 7]}),
    ("vega", "v_mov_b32 v0, 1\ns_waitcnt 0\ns_setpc_b64 s[4:5]\nv_mov_b32 v0, 2", {}, {"v0": 1}),
]  # fmt: skip


@pytest.mark.parametrize(("arch", "code", "before", "after"), CASES)
def test_results(arch, code, before, after):
    written = isaview.run(arch, code, before)
    for name, expected in after.items():
        found = written.get(name)
        if isinstance(found, list):
            found = found[: len(expected)] if isinstance(expected, list) else found[0]
        assert found == expected, name


def test_dpp_sums_the_lanes_up_to_each():
    steps = [f"row_shr:{n} bound_ctrl:1" for n in (1, 2, 4, 8)] + [
        "row_bcast:15 row_mask:0xa",
        "row_bcast:31 row_mask:0xc",
    ]
    written = isaview.run("gfx942", "\n".join(f"v_add_u32 v0, v0, v0 {step}" for step in steps), {"v0": "lane"})
    assert written["v0"] == [lane * (lane + 1) // 2 for lane in range(64)]
    assert not written.notes


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("global_load_dword v0, v[2:3], off", "memory"),
        ("s_cbranch_scc1 4", "branches"),
        ("v_mov_b32 v0, src_shared_base", "src_shared_base"),
        ("s_getreg_b32 s0, hwreg(HW_REG_HW_ID)", "only MODE"),
        ("v_dot4_u32_u8 v0, v1, v2, v3 neg_lo:[1,0,0]", "NEG no meaning"),
    ],
)
def test_stops(code, reason):
    with pytest.raises(isaview.UserError, match=reason):
        isaview.run("gfx906", code, {})


def test_what_is_approximate_says_so():
    assert [note.kind for note in isaview.run("vega", "v_rcp_f32 v0, 2.0", {}).notes] == ["approximate"]


@needs_llvm
@pytest.mark.parametrize("arch", ["vega", "gfx950", "gfx1030", "gfx1100:wave64", "gfx1200"])
def test_random_functions_give_the_cpus_results(arch):
    figure = measure_semantics(find_target(arch), Random(arch), 24, set())
    assert not figure.failures
    assert figure.total > 20


@needs_llvm
def test_intrinsics_give_what_llvm_folds_them_to():
    figure = compare_with_folder(find_target("gfx1200"), Random(0), 1, set())
    assert not figure.failures
    assert figure.total > 700
