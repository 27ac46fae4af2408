"""What the prober is told about each format: where its opcodes go, which words to start from, which shapes it has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

Seed: TypeAlias = Mapping[str, int]


class Recipe(NamedTuple):
    format: str
    file: str
    opcodes: int
    seeds: Sequence[Seed] = ({},)  # field values under which an opcode may decode, those that show most operands first
    shapes: Mapping[str, str] = {}  # by a pattern of mnemonics, the group or format that they have instead
    fallback: str = ""  # the shape to try for an opcode of which LLVM assembles no word


_FROM_VGPRS = {"SRC0": 256, "SRC1": 256, "SRC2": 256}
_SMALL_LOAD = "load_([us]byte|[us]short|dword)$"
_FLAT_SEEDS = ({"GLC": 1, "SC0": 1, "SVE": 1}, {"GLC": 1, "SC0": 1})

RECIPES = (
    Recipe("SOP2", "sop2", 96),
    Recipe("SOPK", "sopk", 29, shapes={"imm32": "SOPK_constant"}),
    Recipe("SOP1", "sop1", 256),
    Recipe("SOPC", "sopc", 128),
    Recipe("SOPP", "sopp", 128, shapes={"s_endpgm$": "SOPP_end"}),
    Recipe("SMEM", "smem", 256, ({"IMM": 1}, {}), {"buffer": "SMEM_buffer"}),
    Recipe("VOP1", "vop1", 256, (_FROM_VGPRS, {})),
    Recipe(
        "VOP2", "vop2", 62, (_FROM_VGPRS,), {"(ak|mk)_f32": "VOP2_constant_f32", "(ak|mk)_f16": "VOP2_constant_f16"}
    ),
    Recipe("VOPC", "vopc", 256, (_FROM_VGPRS,)),
    Recipe("VOP3A", "vop3", 896, (_FROM_VGPRS, {}), {"_co_|div_scale|mad_.64": "VOP3B", "interp": "VOP3A_interpolate"}),
    Recipe("VOP3P", "vop3p", 128, (_FROM_VGPRS,), {"mfma_f64": "VOP3P_MAI_f64", "mfma": "VOP3P_MAI"}),
    Recipe("VOP1_SDWA", "sdwa", 256, ({}, {"SRC0_SEL": 0, "DST_SEL": 0, "DST_U": 0})),
    Recipe("VOP2_SDWA", "sdwa", 62),
    Recipe("VOPC_SDWA", "sdwa", 256, ({"SD": 1},)),
    Recipe("VOP1_DPP", "dpp", 256, fallback="VOP1_DPP_wide"),
    Recipe("VOP2_DPP", "dpp", 62, fallback="VOP2_DPP_wide"),
    Recipe("VINTRP", "vintrp", 4),
    Recipe("DS", "ds", 256, ({}, {"GDS": 1}), {"(read|write|xchg)2": "DS_two_offsets", "swizzle": "DS_swizzle"}),
    Recipe(
        "MUBUF", "mubuf", 128, ({"OFFEN": 1}, {}, {"LDS": 1}), {"store_lds": "MUBUF_from_lds", "load": "MUBUF_load"}
    ),
    Recipe("MTBUF", "mtbuf", 16, ({"OFFEN": 1},)),
    Recipe("MIMG", "mimg", 128, shapes={"gather": "MIMG_gather", "cmpswap": "MIMG_swap", "atomic": "MIMG_atomic"}),
    Recipe("EXP", "exp", 1),
    Recipe("FLAT", "flat", 128, _FLAT_SEEDS),
    Recipe("GLOBAL", "global", 128, _FLAT_SEEDS, {_SMALL_LOAD: "GLOBAL_to_lds", "_lds_": "GLOBAL_only_to_lds"}),
    Recipe("SCRATCH", "scratch", 128, _FLAT_SEEDS, {_SMALL_LOAD: "SCRATCH_to_lds"}),
)

# AMD's manual allows DPP on every comparison that SDWA allows. LLVM lacks it, so the shape goes by the name.
COMPARISON_DPP_SHAPES = {"class": "VOPC_DPP_class", "_f16$|_f32$": "VOPC_DPP", "": "VOPC_DPP_integer"}

# The types that an operand may have when it is no register, tried in this order.
IMMEDIATE_TYPES = (
    "bit_pattern", "count", "branch", "wait_counts", "hardware_register", "message", "index_mode", "parameter",
)  # fmt: skip

# Fields with a bit for each operand.
BITWISE_FIELDS = {"ABS", "NEG", "NEG_HI", "OPSEL", "OPSEL_HI", "ACC"}
LIST_ORDER = ("op_sel", "op_sel_hi", "neg_lo", "neg_hi")
