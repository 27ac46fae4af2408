"""What the prober is told about each format: where its opcodes go, which words to start from, which shapes it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from ....isa.target import Target

Seed: TypeAlias = Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Recipe:
    format: str
    file: str
    seeds: Sequence[Seed] = ({},)  # field values under which an opcode may decode, those that show most operands first
    # For each group or format that some opcodes have instead, a pattern of their mnemonics. The first that fits and
    # that the target has is taken.
    shapes: Mapping[str, str] = field(default_factory=dict)
    fallback: str = ""  # the shape to try for an opcode of which LLVM assembles no word


_FROM_VGPRS = {"SRC0": 256, "SRC1": 256, "SRC2": 256}
_SMALL_LOAD = "load_([us]byte|[us]short|dword)$"
_CARRY_OUT = "_co_|div_scale|mad_.64"
_RETURNING = {"GLC": 1, "SC0": 1, "TH": 1}
_FLAT_SEEDS: Sequence[Seed] = (_RETURNING | {"SVE": 1}, _RETURNING, {})
_BUFFER_SEEDS: Sequence[Seed] = ({"OFFEN": 1}, {}, {"LDS": 1}, {"OFFEN": 1} | _RETURNING)
_DS_SHAPES = {"DS_two_offsets": "(read|write|xchg)2|_2addr", "DS_swizzle": "swizzle", "DS_any_register": "tr_b6"}
_GLOBAL_SHAPES = {"GLOBAL_by_lane": "addtid", "GLOBAL_to_lds": _SMALL_LOAD, "GLOBAL_only_to_lds": "_lds_"}
_SMEM_SHAPES = {"SMEM_buffer_prefetch": "buffer_prefetch", "SMEM_prefetch": "prefetch", "SMEM_buffer": "buffer"}
_SOP1_SHAPES = {
    "SOP1_message": "sendmsg",
    "SOP1_barrier_state": "get_barrier_state",
    "SOP1_barrier_signal": "barrier",
}
_VOP2_SHAPES = {"VOP2_constant_f32": "(ak|mk)_f32", "VOP2_constant_f16": "(ak|mk)_f16"}
_VOP3A_SHAPES = {"VOP3B": _CARRY_OUT, "VOP3A_interpolate": "interp", "VOP3A_truth_table": "bitop3"}
_VOP3P_SHAPES = {"VOP3P_scale": "ld_scale", "VOP3P_MAI_f64": "mfma_f64", "VOP3P_MAI": "mfma"}

# Those of every generation. A target is probed by the ones whose format it has.
RECIPES = (
    Recipe("SOP2", "sop2", shapes={"SOP2_constant": "(ak|mk)_f32"}),
    Recipe("SOPK", "sopk", shapes={"SOPK_constant": "imm32", "SOPK_wait": "waitcnt"}),
    Recipe("SOP1", "sop1", shapes=_SOP1_SHAPES),
    Recipe("SOPC", "sopc"),
    Recipe("SOPP", "sopp", shapes={"SOPP_end": "s_endpgm$"}),
    Recipe("SMEM", "smem", ({"IMM": 1}, {}), _SMEM_SHAPES),
    Recipe("VOP1", "vop1", (_FROM_VGPRS, {})),
    Recipe("VOP2", "vop2", (_FROM_VGPRS, {}), _VOP2_SHAPES),
    Recipe("VOPC", "vopc", (_FROM_VGPRS,)),
    Recipe("VOP3A", "vop3", (_FROM_VGPRS, {}), _VOP3A_SHAPES),
    Recipe("VOP3", "vop3", (_FROM_VGPRS, {}), {"VOP3SD": _CARRY_OUT}),
    Recipe("VOP3P", "vop3p", (_FROM_VGPRS,), _VOP3P_SHAPES),
    Recipe("VOPD", "vopd"),
    Recipe("VOP1_SDWA", "sdwa", ({}, {"SRC0_SEL": 0, "DST_SEL": 0, "DST_U": 0})),
    Recipe("VOP2_SDWA", "sdwa"),
    Recipe("VOPC_SDWA", "sdwa", ({"SD": 1}, {})),
    Recipe("VOP1_DPP", "dpp", fallback="VOP1_DPP_wide"),
    Recipe("VOP2_DPP", "dpp", fallback="VOP2_DPP_wide"),
    *(Recipe(f"{base}_DPP16", "dpp") for base in ("VOP1", "VOP2", "VOPC")),
    *(Recipe(f"{base}_DPP8", "dpp8") for base in ("VOP1", "VOP2", "VOPC")),
    Recipe("VOP3_DPP16", "vop3_dpp", (_FROM_VGPRS | {"SRC0": 0},), {"VOP3SD_DPP16": _CARRY_OUT}),
    Recipe("VOP3P_DPP16", "vop3_dpp", (_FROM_VGPRS | {"SRC0": 0},)),
    Recipe("VOP3_DPP8", "vop3_dpp8", (_FROM_VGPRS | {"SRC0": 0},), {"VOP3SD_DPP8": _CARRY_OUT}),
    Recipe("VOP3P_DPP8", "vop3_dpp8", (_FROM_VGPRS | {"SRC0": 0},)),
    Recipe("VINTRP", "vintrp"),
    Recipe("VINTERP", "vinterp", (_FROM_VGPRS,)),
    Recipe("LDSDIR", "ldsdir"),
    Recipe("VDSDIR", "vdsdir"),
    Recipe("DS", "ds", ({}, {"GDS": 1}), _DS_SHAPES),
    Recipe("VDS", "vds", shapes=_DS_SHAPES),
    Recipe("MUBUF", "mubuf", _BUFFER_SEEDS, {"MUBUF_from_lds": "store_lds", "MUBUF_load": "load"}),
    Recipe("MTBUF", "mtbuf", ({"OFFEN": 1},)),
    Recipe("VBUFFER", "vbuffer", _BUFFER_SEEDS),
    Recipe("MIMG", "mimg", shapes={"MIMG_gather": "gather", "MIMG_swap": "cmpswap", "MIMG_atomic": "atomic"}),
    *(Recipe(f"MIMG_NSA{dwords}", "mimg_nsa") for dwords in (1, 2, 3)),
    Recipe("VIMAGE", "vimage"),
    Recipe("VSAMPLE", "vsample"),
    Recipe("EXP", "exp"),
    Recipe("VEXPORT", "vexport"),
    Recipe("FLAT", "flat", _FLAT_SEEDS),
    Recipe(
        "GLOBAL",
        "global",
        _FLAT_SEEDS,
        _GLOBAL_SHAPES,
    ),
    Recipe("SCRATCH", "scratch", _FLAT_SEEDS, {"SCRATCH_to_lds": _SMALL_LOAD}),
    Recipe("VFLAT", "vflat", _FLAT_SEEDS),
    Recipe("VGLOBAL", "vglobal", _FLAT_SEEDS, _GLOBAL_SHAPES),
    Recipe("VSCRATCH", "vscratch", _FLAT_SEEDS),
)

# On GFX9, AMD's manual allows DPP on every comparison that SDWA allows. LLVM lacks it, so the shape goes by the name.
COMPARISON_DPP_SHAPES = {"VOPC_DPP_class": "class", "VOPC_DPP": "_f16$|_f32$", "VOPC_DPP_integer": ""}

# The types that an operand may have when it is no register, tried in this order.
IMMEDIATE_TYPES = (
    "bit_pattern", "count", "branch", "wait_counts", "hardware_register", "message", "index_mode", "parameter",
    "dependency_counts", "alu_delay", "version",
)  # fmt: skip

# Fields with a bit for each operand, and the modifiers that spell their bits, in the order in which they print.
BITWISE_FIELDS = {"ABS", "NEG", "NEG_HI", "OPSEL", "OPSEL_HI", "ACC"}
LIST_ORDER = ("byte_sel", "index_key", "bound_ctrl", "fi", "op_sel", "op_sel_hi", "neg_lo", "neg_hi")


def recipes_of(target: Target) -> list[Recipe]:
    return [recipe for recipe in RECIPES if recipe.format in target.shared_scope.layout_names]
