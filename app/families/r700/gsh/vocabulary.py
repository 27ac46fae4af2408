"""The names in header lines. They are AMD's for the registers, and otherwise those that homebrew sources use."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from ....isa.bits import Bits
from ....objects.metadata.gx2 import MODES, SAMPLER_TYPES, VARIABLE_TYPES


def _fields(text: str) -> dict[str, Bits]:
    return {name: Bits.parse(bits) for name, _, bits in (field.partition("@") for field in text.split())}


def _each(name: str, count: int, first: int = 0, width: int = 1) -> str:
    lows = range(first, first + count * width, width)
    return " ".join(f"{name.format(number)}@{low + width - 1}:{low}" for number, low in enumerate(lows))


_RESOURCES = (
    "NUM_GPRS@7:0 STACK_SIZE@15:8 DX10_CLAMP@21 PRIME_CACHE_PGM_EN@22 PRIME_CACHE_ON_DRAW@23 FETCH_CACHE_LINES@26:24 "
    "UNCACHED_FIRST_INST@28 PRIME_CACHE_ENABLE@29 PRIME_CACHE_ON_CONST@30"
)
FIELDS = {
    register: _fields(fields)
    for register, fields in {
        "sq_pgm_resources_vs": _RESOURCES,
        "sq_pgm_resources_gs": _RESOURCES,
        "sq_pgm_resources_ps": f"{_RESOURCES} CLAMP_CONSTS@31",
        "vgt_primitiveid_en": "PRIMITIVEID_EN@0",
        "spi_vs_out_config": "VS_PER_COMPONENT@0 VS_EXPORT_COUNT@5:1 VS_EXPORTS_FOG@8 VS_OUT_FOG_VEC_ADDR@13:9",
        "spi_vs_out_id": _each("SEMANTIC_{}", 4, width=8),
        "pa_cl_vs_out_cntl": (
            f"{_each('CLIP_DIST_ENA_{}', 8)} {_each('CULL_DIST_ENA_{}', 8, first=8)} USE_VTX_POINT_SIZE@16 "
            "USE_VTX_EDGE_FLAG@17 USE_VTX_RENDER_TARGET_INDX@18 USE_VTX_VIEWPORT_INDX@19 USE_VTX_KILL_FLAG@20 "
            "VS_OUT_MISC_VEC_ENA@21 VS_OUT_CCDIST0_VEC_ENA@22 VS_OUT_CCDIST1_VEC_ENA@23 VS_OUT_MISC_SIDE_BUS_ENA@24 "
            "USE_VTX_GS_CUT_FLAG@25"
        ),
        "sq_vtx_semantic_clear": "CLEAR@31:0",
        "sq_vtx_semantic": "SEMANTIC_ID@7:0",
        "vgt_strmout_buffer_en": _each("BUFFER_{}_EN", 4),
        "vgt_vertex_reuse_block_cntl": "VTX_REUSE_DEPTH@7:0",
        "vgt_hos_reuse_depth": "REUSE_DEPTH@7:0",
        "sq_pgm_exports_ps": "EXPORT_MODE@4:0",
        "spi_ps_in_control_0": (
            "NUM_INTERP@5:0 POSITION_ENA@8 POSITION_CENTROID@9 POSITION_ADDR@14:10 PARAM_GEN@18:15 "
            "PARAM_GEN_ADDR@25:19 BARYC_SAMPLE_CNTL@27:26 PERSP_GRADIENT_ENA@28 LINEAR_GRADIENT_ENA@29 "
            "POSITION_SAMPLE@30 BARYC_AT_SAMPLE_ENA@31"
        ),
        "spi_ps_in_control_1": (
            "GEN_INDEX_PIX@0 GEN_INDEX_PIX_ADDR@7:1 FRONT_FACE_ENA@8 FRONT_FACE_CHAN@10:9 FRONT_FACE_ALL_BITS@11 "
            "FRONT_FACE_ADDR@16:12 FOG_ADDR@23:17 FIXED_PT_POSITION_ENA@24 FIXED_PT_POSITION_ADDR@29:25 POSITION_ULC@30"
        ),
        "spi_ps_input_cntl": (
            "SEMANTIC@7:0 DEFAULT_VAL@9:8 FLAT_SHADE@10 SEL_CENTROID@11 SEL_LINEAR@12 CYL_WRAP@16:13 PT_SPRITE_TEX@17 "
            "SEL_SAMPLE@18"
        ),
        "cb_shader_mask": _each("OUTPUT{}_ENABLE", 8, width=4),
        "cb_shader_control": _each("RT{}_ENABLE", 8),
        "db_shader_control": (
            "Z_EXPORT_ENABLE@0 STENCIL_REF_EXPORT_ENABLE@1 Z_ORDER@5:4 KILL_ENABLE@6 COVERAGE_TO_MASK_ENABLE@7 "
            "MASK_EXPORT_ENABLE@8 DUAL_EXPORT_ENABLE@9 EXEC_ON_HIER_FAIL@10 EXEC_ON_NOOP@11 ALPHA_TO_MASK_DISABLE@12"
        ),
        "spi_input_z": "PROVIDE_Z_TO_SPI@0",
    }.items()
}

Names = Mapping[int, str]
VALUE_NAMES: Mapping[str, Names] = {
    "MODE": dict(enumerate(MODES)),
    "BARYC_SAMPLE_CNTL": dict(enumerate(["CENTROIDS_ONLY", "CENTERS_ONLY", "CENTROIDS_AND_CENTERS"])),
    "Z_ORDER": dict(enumerate(["LATE_Z", "EARLY_Z_THEN_LATE_Z", "RE_Z", "EARLY_Z_THEN_RE_Z"])),
}
OLDER_TYPE_NAMES = {"matrix4x4": "mat4"} | {
    f"{scalar}{size}": f"{prefix}vec{size}"
    for scalar, prefix in {"float": "", "int": "i", "uint": "u", "bool": "b", "double": "d"}.items()
    for size in (2, 3, 4)
}
OLDER_TYPE_NAMES |= {f"{prefix}mat{size}x{size}": f"{prefix}mat{size}" for prefix in ("", "d") for size in (2, 3, 4)}

INDEX, NEXT_INDEX = "index", "index + 1"  # defaults that follow from a row's place


class Column(NamedTuple):
    name: str
    default: int | float | str = 0
    values: Names = MappingProxyType({})
    is_signed: bool = False


_NAME, _TYPE = Column("name", ""), Column("type", 11, VARIABLE_TYPES)  # vec4
TABLES = {
    "UNIFORM_BLOCKS": ("uniform_blocks", [_NAME, Column("offset", NEXT_INDEX), Column("size", 16)]),
    "UNIFORM_VARS": (
        "uniforms",
        [_NAME, _TYPE, Column("count", 1), Column("offset", is_signed=True), Column("block", -1, is_signed=True)],
    ),
    "INITIAL_VALUES": ("initial_values", [*(Column(f"value[{index}]", 0.0) for index in range(4)), Column("offset")]),
    "LOOP_VARS": ("loops", [Column("offset", INDEX), Column("value")]),
    "SAMPLER_VARS": ("samplers", [_NAME, Column("type", 1, SAMPLER_TYPES), Column("location", INDEX)]),
    "ATTRIB_VARS": ("attributes", [_NAME, _TYPE, Column("count"), Column("location", INDEX, is_signed=True)]),
}
