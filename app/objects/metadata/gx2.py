"""The header of a Wii U shader: GX2's structure, big-endian, followed by its tables and their names. Read and written.

The layouts are those of wut's `gx2/shaders.h`.
"""

import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...isa.lazy import cached_property
from ..window import DamagedError, Window
from .model import Metadata, Resources, tolerant

_OFFSET_MASK = 0xFFFFF  # of a pointer. Its high bits say whether it points at data or at text
_TO_DATA, _TO_TEXT = 0xD0600000, 0xCA700000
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
# In the order in which they follow the structure. A row that has a name starts with a pointer to it.
ROW_FORMATS = {
    "uniform_blocks": ">III",  # name, location, size
    "uniforms": ">IIIii",  # name, type, count, offset, block
    "initial_values": ">4fI",
    "loops": ">II",
    "samplers": ">III",  # name, type, location
    "attributes": ">IIIi",  # name, type, count, location
}
_NAMED_TABLES = ("uniform_blocks", "uniforms", "samplers", "attributes")


def members_in(layout: str) -> dict[str, int]:
    """The number of dwords of each."""
    return {name: int(dwords or 1) for name, _, dwords in (member.partition(":") for member in layout.split())}


class Header(NamedTuple):
    """All that a header says, as plain numbers and names."""

    stage: str
    dwords: dict[str, list[int]]
    """The registers and members. Writing fills in the counts and pointers of the tables."""
    tables: dict[str, list[tuple[Any, ...]]]
    name_alignment: int = 4

    def packed(self) -> bytes:
        """The structure, the tables, the names, the places of all pointers, and a record of where those are."""
        data, places = bytearray(), dict[str, int]()
        for member, values in self.dwords.items():
            places[member] = len(data)
            data += struct.pack(f">{len(values)}I", *([0, 0] if member in ROW_FORMATS else values))
        pointers, names = list[int](), dict[int, str]()
        for table, row_format in ROW_FORMATS.items():
            if rows := self.tables.get(table):
                struct.pack_into(">II", data, places[table], len(rows), _TO_DATA | len(data))
                pointers.append(_TO_DATA | places[table] + 4)
            for first, *rest in rows or ():
                if table in _NAMED_TABLES:
                    names[len(data)] = first
                data += struct.pack(row_format, 0 if table in _NAMED_TABLES else first, *rest)
        text_start = len(data)
        for place, name in names.items():
            struct.pack_into(">I", data, place, _TO_TEXT | len(data))
            pointers.append(_TO_TEXT | place)
            data += name.encode() + b"\0"
            data += bytes(-len(data) % self.name_alignment)
        size = len(data)
        record = (40, 0, size, _TO_DATA, size - text_start, _TO_DATA | text_start, 0, len(pointers), _TO_DATA | size)
        return bytes(data) + struct.pack(f">{len(pointers)}I4s9I", *pointers, b"}BLK", *record)


class FileLayout(NamedTuple):
    """What differs between the tools that write the blocks of a file."""

    header: Sequence[int] = (7, 1, 2, 0, 0, 0)  # version, GPU, whether programs are aligned, and two unknown
    block_ids: Sequence[int] = ()  # where they do not simply count the blocks
    program_alignment: int = 1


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
    def __init__(self, stage: str, header: Window, file_layout: Callable[[], FileLayout]) -> None:
        """`stage` may be `geometry_copy`, whose header is its geometry shader's."""
        super().__init__()
        self.file_layout, self._has_odd_names = file_layout, False
        self._is_copy, self._stage, self._header = stage.endswith("_copy"), stage.removesuffix("_copy"), header

    @cached_property
    @tolerant
    def _structure(self) -> list[dict[str, tuple[int, ...]]] | None:
        parts: list[dict[str, tuple[int, ...]]] = []
        offset = 0
        for layout in LAYOUTS[self._stage]:
            parts.append({})
            for name, dwords in members_in(layout).items():
                parts[-1][name] = self._header.unpack(f">{dwords}I", offset, f"a {self._stage} shader's header")
                offset += 4 * dwords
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
    def header(self) -> Header | None:
        if not self._structure or self._is_copy:
            return None
        dwords = {name: list(values) for part in self._structure for name, values in part.items()}
        tables = {table: list(self._rows(table, *dwords[table])) for table in ROW_FORMATS if table in dwords}
        return Header(self._stage, dwords, tables, 1 if self._header.size % 4 or self._has_odd_names else 4)

    @cached_property
    def shader(self) -> Shader | None:
        if not self._structure or not self.header:
            return None
        tables = self.header.tables
        return Shader(
            self._stage,
            self._structure[0],
            self._structure[1],
            [UniformBlock(*row) for row in tables["uniform_blocks"]],
            [
                Variable(name, _type(VARIABLE_TYPES, kind), offset, count, None if block == _NO_BLOCK else block)
                for name, kind, count, offset, block in tables["uniforms"]
            ],
            [
                Variable(name, _type(VARIABLE_TYPES, kind), location, count)
                for name, kind, count, location in tables.get("attributes", ())
            ],
            [Variable(name, _type(SAMPLER_TYPES, kind), location) for name, kind, location in tables["samplers"]],
            [(offset, tuple(values)) for *values, offset in tables["initial_values"]],
            [(offset, value) for offset, value in tables["loops"]],
        )

    def _rows(self, table: str, count: int, pointer: int) -> Iterator[tuple[Any, ...]]:
        what, row_format = f"the table of {table.replace('_', ' ')} of a {self._stage} shader", ROW_FORMATS[table]
        try:
            data = self._header.part(pointer & _OFFSET_MASK, count * struct.calcsize(row_format), what).read()
        except DamagedError as error:
            if count:
                self.report(error)
            return
        for first, *rest in struct.iter_unpack(row_format, data):
            yield (self._name(first) if table in _NAMED_TABLES else first, *rest)

    def _name(self, pointer: int) -> str:
        offset = pointer & _OFFSET_MASK
        self._has_odd_names |= bool(offset % 4)
        name, end, _ = self._header.read(offset, _LONGEST_NAME).partition(b"\0")
        if pointer and not end:
            self.report(f"damaged shader file: no name ends after offset {self._header.start + offset:#x}")
        return name.decode(errors="replace") if pointer and end else ""


def _type(names: Mapping[int, str], kind: int) -> str:
    return names.get(kind, f"type {kind}")
