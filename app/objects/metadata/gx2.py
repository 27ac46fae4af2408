"""The header of a Wii U shader: GX2's structure, big-endian, followed by its tables and their names.

The layouts are those of wut's `gx2/shaders.h`.
"""

import struct
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...isa.lazy import cached_property
from ..window import DamagedError, Window
from .model import Metadata, Resources, tolerant

_OFFSET_MASK = 0xFFFFF  # of a pointer. Its high bits say whether it points at data or at text
_LONGEST_NAME = 1024
_NO_BLOCK = -1

MODES = ("UniformRegister", "UniformBlock", "GeometryShader", "ComputeShader")
_VECTORS = [f"{prefix}vec{size}" for prefix in ("", "b", "i", "u", "d") for size in (2, 3, 4)]
_MATRICES = [f"{p}mat{c}" + f"x{r}" * (r != c) for p in ("", "d") for c in (2, 3, 4) for r in (2, 3, 4)]
VARIABLE_TYPES = dict(
    enumerate(["void", "bool", "int", "uint", "float", "double", *_VECTORS[12:], *_VECTORS[:12], *_MATRICES])
)
SAMPLER_TYPES = {0: "sampler1D", 1: "sampler2D", 3: "sampler3D", 4: "samplerCube"}

_VS_OUTPUTS = "spi_vs_out_config num_spi_vs_out_id spi_vs_out_id:10"
_TABLES = "uniform_blocks:2 uniforms:2 initial_values:2 loops:2 samplers:2"  # each a count and a pointer
_STREAM_OUT = "ring_item_size has_stream_out stream_out_stride:4"
# Each stage's registers, then its other members. A name is followed by its number of dwords, if that is not one.
LAYOUTS = {
    "vertex": (
        f"sq_pgm_resources_vs vgt_primitiveid_en {_VS_OUTPUTS} pa_cl_vs_out_cntl sq_vtx_semantic_clear "
        "num_sq_vtx_semantic sq_vtx_semantic:32 vgt_strmout_buffer_en vgt_vertex_reuse_block_cntl vgt_hos_reuse_depth",
        f"size program mode {_TABLES} attributes:2 {_STREAM_OUT} buffer:4",
    ),
    "pixel": (
        "sq_pgm_resources_ps sq_pgm_exports_ps spi_ps_in_control_0 spi_ps_in_control_1 num_spi_ps_input_cntl "
        "spi_ps_input_cntl:32 cb_shader_mask cb_shader_control db_shader_control spi_input_z",
        f"size program mode {_TABLES} buffer:4",
    ),
    "geometry": (
        "sq_pgm_resources_gs vgt_gs_out_prim_type vgt_gs_mode pa_cl_vs_out_cntl sq_pgm_resources_vs "
        f"sq_gs_vert_itemsize {_VS_OUTPUTS} vgt_strmout_buffer_en",
        f"size program copy_size copy_program mode {_TABLES} {_STREAM_OUT} buffer:4",
    ),
}


class Variable(NamedTuple):
    """A uniform, an attribute or a sampler."""

    name: str
    type: str
    location: int
    """For a uniform, its offset in dwords, in its block or in the constant registers."""
    elements: int = 1
    block: int | None = None
    """A uniform's index in `Shader.uniform_blocks`."""


class UniformBlock(NamedTuple):
    name: str
    location: int
    size: int
    """In bytes."""


class Shader(NamedTuple):
    stage: str
    registers: dict[str, tuple[int, ...]]
    members: dict[str, tuple[int, ...]]
    """The rest of the structure, as `LAYOUTS` names it."""
    uniform_blocks: list[UniformBlock]
    uniforms: list[Variable]
    attributes: list[Variable]
    samplers: list[Variable]
    initial_values: list[tuple[int, tuple[float, ...]]]
    """Each a uniform's offset and four floats."""
    loops: list[tuple[int, int]]
    """Each a loop constant's offset and value."""

    @property
    def mode(self) -> str:
        [mode] = self.members["mode"]
        return MODES[mode] if mode < len(MODES) else f"mode {mode}"


class ShaderFunction(Metadata):
    def __init__(self, stage: str, header: Window) -> None:
        """`stage` may be `geometry_copy`, whose header is its geometry shader's."""
        super().__init__()
        self._is_copy, self._stage, self._header = stage.endswith("_copy"), stage.removesuffix("_copy"), header

    @cached_property
    @tolerant
    def _structure(self) -> list[dict[str, tuple[int, ...]]] | None:
        parts: list[dict[str, tuple[int, ...]]] = []
        offset = 0
        for layout in LAYOUTS[self._stage]:
            parts.append({})
            for name, _, dwords in (member.partition(":") for member in layout.split()):
                parts[-1][name] = self._header.unpack(f">{dwords}I", offset, f"a {self._stage} shader's header")
                offset += 4 * int(dwords or 1)
        return parts

    @cached_property
    def summary(self) -> Resources:
        if not self._structure:
            return {"registers": None, "stack": None}
        [word] = self._structure[0][f"sq_pgm_resources_{'v' if self._is_copy else self._stage[0]}s"]
        return {"registers": word & 0xFF, "stack": word >> 8 & 0xFF}

    @cached_property
    def resources(self) -> Resources:
        return self.summary

    @cached_property
    def shader(self) -> Shader | None:
        if not self._structure or self._is_copy:
            return None
        registers, members = self._structure

        def rows(table: str, layout: str) -> Iterator[tuple[int, ...]]:
            count, pointer = members.get(table, (0, 0))
            what = f"the table of {table.replace('_', ' ')} of a {self._stage} shader"
            try:
                if count:
                    size = count * struct.calcsize(layout)
                    yield from struct.iter_unpack(layout, self._header.part(pointer & _OFFSET_MASK, size, what).read())
            except DamagedError as error:
                self.report(error)

        name = self._name
        return Shader(
            self._stage,
            registers,
            members,
            [UniformBlock(name(text), location, size) for text, location, size in rows("uniform_blocks", ">III")],
            [
                Variable(name(text), _type(VARIABLE_TYPES, kind), offset, count, None if block == _NO_BLOCK else block)
                for text, kind, count, offset, block in rows("uniforms", ">IIIii")
            ],
            [
                Variable(name(text), _type(VARIABLE_TYPES, kind), location, count)
                for text, kind, count, location in rows("attributes", ">IIIi")
            ],
            [Variable(name(text), _type(SAMPLER_TYPES, kind), place) for text, kind, place in rows("samplers", ">III")],
            [(offset, tuple(values)) for *values, offset in rows("initial_values", ">4fI")],
            [(offset, value) for offset, value in rows("loops", ">II")],
        )

    def _name(self, pointer: int) -> str:
        offset = pointer & _OFFSET_MASK
        name, end, _ = self._header.read(offset, _LONGEST_NAME).partition(b"\0")
        if pointer and not end:
            self.report(f"damaged shader file: no name ends after offset {self._header.start + offset:#x}")
        return name.decode(errors="replace") if pointer and end else ""


def _type(names: Mapping[int, str], kind: int) -> str:
    return names.get(kind, f"type {kind}")
