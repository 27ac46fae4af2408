"""Rewrites the sequences of a DWARF line table, so that each instruction keeps its source line wherever it goes."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby
from typing import Any, NamedTuple

from ..elf import Section
from ..metadata.debug_info import LineStructs, reading, unit_offsets
from ..metadata.line_program import (
    END_SEQUENCE,
    SET_ADDRESS,
    Extended,
    Opcode,
    Row,
    read_rows,
    sequence_start,
    to_leb128,
)
from .debug import Debug
from .model import StaleError

_SET_ADDRESS_BYTES = 11


class _Unit(NamedTuple):
    offset: int
    header: Any
    start: int
    """Of its opcodes."""
    end: int
    is_long: bool


def rewrite_lines(debug: Debug, section: Section) -> None:
    data, copy, layout = debug.info.section(section.name), debug.copy, debug.layout
    units, splices, done = unit_offsets(data), [], 0
    for found in SET_ADDRESS.finditer(data):
        at, first = found.start(), debug.offset_of(int.from_bytes(found[1], "little"))
        if first is None or at < done:
            continue
        with reading(section.name, at):
            unit = _unit(data, units[bisect_right(units, at) - 1])
            start = sequence_start(data, unit.start, at)
            rows, done = read_rows(data, start, unit.end, unit.header)
        debug.move_address(section, at + 3, first)
        if any(debug.offset_of(row.address) is None for row in rows[:-1]):
            raise StaleError("a sequence of a line table has rows for the code of two sections")
        rows = [row._replace(address=row.address - debug.base) for row in rows]
        if rows[-1].address > layout.start and first < layout.end:
            opcodes = _Writer(unit.header, layout.moved(first), rows).write(_placed(debug, rows))
            splices.append((unit, start, at, done, opcodes))
    growths = [
        (unit.offset, len(opcodes) + _SET_ADDRESS_BYTES - stop + start) for unit, start, _, stop, opcodes in splices
    ]
    if section.name == ".debug_line" and any(growth and offset < units[-2] for offset, growth in growths):
        debug.move_line_units(lambda old: old + sum(growth for offset, growth in growths if offset < old))
    for (unit, start, at, stop, opcodes), (_, growth) in zip(splices[::-1], growths[::-1], strict=True):
        copy.splice(section, at + _SET_ADDRESS_BYTES, stop, opcodes)
        copy.splice(section, start, at, b"")
        length = (unit.offset + 4, 8) if unit.is_long else (unit.offset, 4)
        copy.write(section, *length, copy.number(section, *length) + growth)


def _unit(data: bytes, offset: int) -> _Unit:
    structs, stream = LineStructs.of_unit(data, offset), BytesIO(data)
    stream.seek(offset)
    header = structs.Dwarf_lineprog_header.parse_stream(stream)
    end = offset + structs.initial_length_field_size() + header["unit_length"]
    return _Unit(offset, header, structs.opcodes_start(offset, header), end, structs.dwarf_format == 64)


def _placed(debug: Debug, rows: list[Row]) -> Iterator[tuple[int, int]]:
    """The new address and the index of each row to write. The last one ends the sequence."""
    layout, last = debug.layout, len(rows) - 1
    groups = [list(own) for _, own in groupby(range(last), lambda index: rows[index].address)]
    addresses = [rows[group[0]].address for group in groups]
    start, end = layout.moved(rows[0].address), layout.moved(rows[last].address, is_end=True)
    yield from ((rows[index].address, index) for index in range(last) if rows[index].address < layout.start)
    current = bisect_right(addresses, layout.start - 1) - 1
    for new, old in layout.code.origins if groups else ():
        group = bisect_right(addresses, min(layout.start + old, rows[last].address - 1)) - 1
        if start <= layout.start + new < end and current != (current := max(group, 0)):
            yield from ((layout.start + new, index) for index in groups[current])
    later = (index for index in range(last) if rows[index].address >= layout.end)
    yield from ((min(layout.moved(rows[index].address), end), index) for index in later)
    yield end, last


class _Writer:
    def __init__(self, header: Any, address: int, rows: list[Row]) -> None:
        self._header, self._rows, self._opcodes = header, rows, bytearray()
        self._state = Row(address)
        self._numbers: dict[int, int] = {}  # from an old row's index to the number of its latest copy
        self._count = 0

    def write(self, placed: Iterable[tuple[int, int]]) -> bytes:
        for address, index in placed:
            if index < len(self._rows) - 1:
                self._row(address, index)
            else:
                self._opcodes += bytes([Opcode.ADVANCE_PC]) + _unsigned(self._steps(address)) + END_SEQUENCE
        return bytes(self._opcodes)

    def _steps(self, address: int) -> int:
        steps, rest = divmod(address - self._state.address, self._header["minimum_instruction_length"])
        if rest or steps < 0:
            raise StaleError("a line table's addresses are out of order, or finer than it can state")
        return int(steps)

    def _row(self, address: int, index: int) -> None:
        row, header = self._rows[index], self._header
        if row.is_unknown:
            raise StaleError("a line table has an opcode that isaview does not know")
        if row.context and row.context - 1 not in self._numbers:  # the call that inlined it was deleted, or comes later
            self._row(address, row.context - 1)
        row = row._replace(address=address, context=row.context and self._numbers[row.context - 1])
        state, opcodes = self._state, self._opcodes
        if row.file != state.file:
            opcodes += bytes([Opcode.SET_FILE]) + _unsigned(row.file)
        if row.column != state.column:
            opcodes += bytes([Opcode.SET_COLUMN]) + _unsigned(row.column)
        if row.negates_statement != state.negates_statement:
            opcodes.append(Opcode.NEGATE_STATEMENT)
        if (row.context, row.name) != (state.context, state.name):
            operands = _unsigned(row.context) + _unsigned(row.name)
            opcodes += bytes([0, len(operands) + 1, Extended.NVIDIA_INLINED_CALL]) + operands
        opcodes += row.marks * (index not in self._numbers)
        lines, steps = row.line - state.line, self._steps(address)
        special = header["opcode_base"] + lines - header["line_base"] + header["line_range"] * steps
        if steps and 0 <= lines - header["line_base"] < header["line_range"] and special < 0x100:
            opcodes.append(special)
        else:
            opcodes += (bytes([Opcode.ADVANCE_LINE]) + _signed(lines)) * bool(lines)
            opcodes += (bytes([Opcode.ADVANCE_PC]) + _unsigned(steps)) * bool(steps)
            opcodes.append(Opcode.COPY)
        self._count += 1
        self._state, self._numbers[index] = row, self._count


def _unsigned(number: int) -> bytes:
    return to_leb128(number, max(-(-number.bit_length() // 7), 1))


def _signed(number: int) -> bytes:
    return to_leb128(number, max(number, ~number).bit_length() // 7 + 1)
