"""A shader's header from its lines and its code, and the fewest lines that give a header.

What the lines leave out takes the value that decaf's assembler gives it, since public sources rely on those.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ....codec.api import decode
from ....codec.diagnosis import EncodeError
from ....codec.instruction import LineError
from ....isa.bits import Bits
from ....isa.expressions import signed
from ....isa.target import Target
from ....objects.metadata.gx2 import LAYOUTS, ROW_FORMATS, Header, members_in
from .settings import Setting, spelled, unknown
from .vocabulary import FIELDS, INDEX, NEXT_INDEX, TABLES, VALUE_NAMES, Column

NAME_ALIGNMENT = "GFD_NAME_ALIGNMENT"
_MOST_ROWS = 4096
_WHOLE = Bits.parse("31:0")
_COMPUTED = {"size", "copy_size", *ROW_FORMATS}
_FIRST_TEMPORARY = 124  # the registers from here on live only within a clause, and are not allocated
_REGISTER = re.compile(r"\bR(\d+)")
_DEFAULTS = {
    "sq_pgm_resources_vs": 0x100,  # a stack of 1, for the fetch shader's call
    "spi_vs_out_id": 0xFFFFFFFF,
    "sq_vtx_semantic": 0xFF,
    "vgt_vertex_reuse_block_cntl": 14,
    "vgt_hos_reuse_depth": 16,
    "sq_pgm_exports_ps": 2,  # one colour
    "spi_ps_in_control_0": 0x14000000,  # perspective gradients, at pixel centres
    "cb_shader_mask": 0xF,
    "cb_shader_control": 1,
    "db_shader_control": 0x10,  # early, then late depth test
}


class Needs(NamedTuple):
    """What a program asks of its header."""

    size: int
    registers: int
    has_uniform_blocks: bool

    @classmethod
    def of(cls, target: Target, program: bytes) -> "Needs":
        """From the bytes, for a listing and its source alike: the listing leaves out what the writer works out."""
        code = list(decode(target, program))
        used = {operand.first for line in code for operand in line.operands if operand.file == "R"}
        named = {int(number) for line in code if line.variant for number in _REGISTER.findall(line.text)}
        numbers = named | {first // 4 for first in used if first is not None}  # a burst goes past what it names
        caches = (value for line in code for value in line.fields if value.field.name.startswith("KCACHE_MODE"))
        count = 1 + max((number for number in numbers if number < _FIRST_TEMPORARY), default=0)
        return cls(len(program), count, any(cache.value for cache in caches))


def members_of(stage: str) -> dict[str, int]:
    return members_in(" ".join(LAYOUTS[stage]))


def names_of(stage: str) -> set[str]:
    """All that its header lines may set."""
    members = members_of(stage)
    tables = {name for name, (table, _) in TABLES.items() if table in members}
    return {member.upper() for member in members if member not in _COMPUTED} | tables | {NAME_ALIGNMENT}


class HeaderBuilder:
    def __init__(self, stage: str, needs: Needs, settings: Iterable[Setting]) -> None:
        self._stage, self._needs, self._names = stage, needs, names_of(stage)
        self._dwords = {member: [_DEFAULTS.get(member, 0)] * count for member, count in members_of(stage).items()}
        self._given = {member: [0] * len(values) for member, values in self._dwords.items()}  # masks
        self._rows: dict[str, list[list[Any]]] = {table: [] for table in ROW_FORMATS if table in self._dwords}
        self._name_alignment = 4
        self.errors: list[LineError] = []
        for setting in settings:
            try:
                self._apply(setting)
            except EncodeError as error:
                self.errors.append(LineError(setting.line, setting.column, error.message))
        self._derive()

    @property
    def header(self) -> Header:
        tables = {table: list(map(tuple, rows)) for table, rows in self._rows.items()}
        return Header(self._stage, self._dwords, tables, self._name_alignment)

    def _apply(self, setting: Setting) -> None:
        if setting.name not in self._names:
            raise unknown(f"a {self._stage} shader", setting.name, self._names)
        if setting.name == NAME_ALIGNMENT:
            if (alignment := setting.integer(32, {})) not in (1, 4):
                raise EncodeError(0, "expected 1 or 4")
            self._name_alignment = alignment
        elif setting.name in TABLES:
            self._set_cell(setting, *TABLES[setting.name])
        else:
            self._set_bits(setting, setting.name.lower())

    def _set_bits(self, setting: Setting, member: str) -> None:
        count, fields = len(self._dwords[member]), FIELDS.get(member, {})
        place = _place_in(setting, count) if count > 1 or setting.place else 0
        if setting.member and setting.member not in fields:
            raise unknown(setting.name, setting.member, fields)
        bits = fields.get(setting.member, _WHOLE)
        value = setting.integer(bits.width, VALUE_NAMES.get(setting.member or setting.name, {}))
        if member == self._resources and setting.member == "NUM_GPRS" and value < self._needs.registers:
            raise EncodeError(0, f"the program uses {self._needs.registers} registers: leave NUM_GPRS out, or raise it")
        self._dwords[member][place] = bits.replace(self._dwords[member][place], value)
        self._given[member][place] |= bits.mask

    def _set_cell(self, setting: Setting, table: str, columns: list[Column]) -> None:
        rows, place, names = self._rows[table], _place_in(setting, _MOST_ROWS), [c.name.upper() for c in columns]
        if setting.member not in names:
            raise unknown(f"a row of {setting.name}", setting.member or "value of its own", names)
        rows += ([_default_of(column, index) for column in columns] for index in range(len(rows), place + 1))
        column = columns[number := names.index(setting.member)]
        if column.name == "name":
            rows[place][number] = setting.text[:1000].partition("\0")[0]
        elif isinstance(column.default, float):
            rows[place][number] = setting.real()
        else:
            value = setting.integer(32, column.values)
            rows[place][number] = signed(value, 32) if column.is_signed else value

    @property
    def _resources(self) -> str:
        return f"sq_pgm_resources_{self._stage[0]}s"

    def _derive(self) -> None:
        self._dwords["size"] = [self._needs.size]
        self._unless_given(self._resources, "NUM_GPRS", self._needs.registers)
        self._unless_given("mode", "", 2 if self._stage == "geometry" else self._needs.has_uniform_blocks)
        if self._stage == "pixel":
            self._unless_given("spi_ps_in_control_0", "NUM_INTERP", self._dwords["num_spi_ps_input_cntl"][0] % 64)
        if self._stage == "vertex":
            attributes = self._rows["attributes"][: len(self._dwords["sq_vtx_semantic"])]
            self._unless_given("num_sq_vtx_semantic", "", len(attributes))
            self._unless_given("sq_vtx_semantic_clear", "", (-1 << len(attributes)) % (1 << 32))
            for index, (*_, location) in enumerate(attributes):
                self._unless_given("sq_vtx_semantic", "SEMANTIC_ID", location % 256, index)
            [outputs] = self._dwords["pa_cl_vs_out_cntl"]
            for field, mask in _VECTORS_NEEDED_BY.items():
                self._unless_given("pa_cl_vs_out_cntl", field, bool(outputs & mask))

    def _unless_given(self, member: str, field: str, value: int, place: int = 0) -> None:
        bits = FIELDS[member][field] if field else _WHOLE
        if not self._given[member][place] & bits.mask:
            self._dwords[member][place] = bits.replace(self._dwords[member][place], int(value))


# The outputs of PA_CL_VS_OUT_CNTL that travel in each vector.
_VECTORS_NEEDED_BY = {
    "VS_OUT_MISC_VEC_ENA": 0x21F0000,
    "VS_OUT_MISC_SIDE_BUS_ENA": 0x21F0000,
    "VS_OUT_CCDIST0_VEC_ENA": 0x00FF,
    "VS_OUT_CCDIST1_VEC_ENA": 0xFF00,
}


def _place_in(setting: Setting, count: int) -> int:
    if setting.place is None or setting.place >= count:
        raise EncodeError(
            0, f"{setting.name} takes " + (f"an index from 0 to {count - 1}" if count > 1 else "no index")
        )
    return setting.place


def _default_of(column: Column, index: int) -> int | float | str:
    return {INDEX: index, NEXT_INDEX: index + 1}.get(str(column.default), column.default)


def settings_for(header: Header, needs: Needs) -> list[Setting]:
    """The mode and the tables, and then whatever a header built from those would get wrong."""
    settings = [Setting("MODE", None, "", spelled(header.dwords["mode"][0], VALUE_NAMES["MODE"]))]
    if header.name_alignment != 4:
        settings.append(Setting(NAME_ALIGNMENT, None, "", str(header.name_alignment)))
    for name, (table, columns) in TABLES.items():
        for index, row in enumerate(header.tables.get(table, ())):
            settings += (
                Setting(name, index, column.name.upper(), spelled(value, column.values))
                for column, value in zip(columns, row, strict=True)
            )
    for _ in range(2):  # what the first round sets may change what is derived
        built = HeaderBuilder(header.stage, needs, settings).header.dwords
        for member in (member for member in built if member not in _COMPUTED):
            settings += _differences(member, header.dwords[member], built[member], needs)
    return settings


def _differences(member: str, wanted: list[int], built: list[int], needs: Needs) -> Iterator[Setting]:
    """By field, or as a whole dword where no field has the bits, or where NUM_GPRS would be refused."""
    fields = FIELDS.get(member, {})
    for index, value in enumerate(wanted):
        place, changed = index if len(wanted) > 1 else None, value ^ built[index]
        too_few = "NUM_GPRS" in fields and fields["NUM_GPRS"].extract(value) < needs.registers
        if changed and (too_few or changed & ~sum(bits.mask for bits in fields.values())):
            yield Setting(member.upper(), place, "", spelled(value, {}))
            continue
        for name, bits in fields.items():
            if changed & bits.mask:
                text = spelled(bits.extract(value), VALUE_NAMES.get(name, {}), bits.width)
                yield Setting(member.upper(), place, name, text)
