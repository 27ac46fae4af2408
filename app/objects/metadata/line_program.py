"""Runs one sequence of a DWARF line program.

pyelftools runs only whole programs, slowly, and drops NVIDIA's opcodes for inlining. It does read the headers.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, Final, NamedTuple

from .model import SourceLine

END_SEQUENCE, _SET_ADDRESS_OPCODE = b"\0\x01\x01", b"\0\x09\x02"
SET_ADDRESS = re.compile(rb"(?s)(?=%b(.{8}))" % _SET_ADDRESS_OPCODE)
DEEPEST_INLINING = 256
_MOST_MARK_BYTES = 64
_LINE_NUMBERS = 1 << 32  # the register is unsigned, and wraps

Rows = list[tuple[int, SourceLine | None]]


class Opcode:
    """Plain numbers, since an enum's members are slower to compare."""

    COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, SET_COLUMN, NEGATE_STATEMENT = range(1, 7)
    CONST_ADD_PC, FIXED_ADVANCE_PC = 8, 9
    MARKS: Final = (7, 10, 11)  # the start of a block, the prologue's end and the epilogue's start


class Extended:
    END_SEQUENCE, SET_ADDRESS, SET_DISCRIMINATOR = 1, 2, 4
    NVIDIA_INLINED_CALL = 0x90  # the number of the sequence's row that holds the call, and the callee's name
    NVIDIA_FUNCTION_NAME = 0x91


class Row(NamedTuple):
    address: int
    file: int = 1
    line: int = 1
    column: int = 0
    context: int = 0
    """The number, from 1, of the row that holds the call which inlined this one."""
    name: int = 0
    negates_statement: bool = False
    marks: bytes = b""
    """The opcodes that hold for this row alone."""
    is_unknown: bool = False
    """An opcode that is not understood has come before it."""


def leb128(data: bytes, offset: int, signed: bool = False) -> tuple[int, int]:
    """The number, and the offset after it."""
    value = 0
    for shift in range(0, 70, 7):
        byte = data[offset]
        offset += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value - (0x80 << shift if signed and byte & 0x40 else 0), offset
    raise ValueError("a number has no end")


def to_leb128(number: int, size: int) -> bytes:
    return bytes(number >> 7 * index & 0x7F | 0x80 * (index < size - 1) for index in range(size))


def sequence_start(data: bytes, first: int, offset: int) -> int:
    """Of the one that sets its address at `offset`, in a program whose opcodes start at `first`."""
    before = data.rfind(END_SEQUENCE, first, offset)
    return first if before < 0 else before + len(END_SEQUENCE)


def run_sequence(
    data: bytes, offset: int, end: int, header: Any, files: Mapping[int, str], name_at: Callable[[int], str]
) -> tuple[Rows, int]:
    """Its source lines, of which the last is None, and the offset after it."""
    (*found, last), offset = read_rows(data, offset, end, header)
    rows: Rows = []
    for row in found:
        inlining = (name_at(row.name), rows[row.context - 1][1]) if row.context else (None, None)
        rows.append((row.address, SourceLine(files[row.file], row.line % _LINE_NUMBERS, row.column, *inlining)))
    return [*rows, (last.address, None)], offset


def read_rows(data: bytes, offset: int, end: int, header: Any) -> tuple[list[Row], int]:
    """A sequence's rows, of which the last is its end, and the offset after it. Raises LookupError or ValueError."""
    step, base, line_base, line_range = (
        header[key] for key in ("minimum_instruction_length", "opcode_base", "line_base", "line_range")
    )
    rows: list[Row] = []
    depths: list[int] = []
    first, address = offset, 0
    column = context = name = 0
    file = line = 1
    marks, negates_statement, is_unknown = b"", False, False
    while offset < end:
        opcode = data[offset]
        offset += 1
        if opcode >= base or opcode == Opcode.COPY:
            if opcode >= base:
                advance, lines = divmod(opcode - base, line_range)
                address += step * advance
                line += line_base + lines
            depths.append(depths[context - 1] + 1 if context else 0)
            if depths[-1] > DEEPEST_INLINING:
                raise ValueError(f"inlining is deeper than the limit of {DEEPEST_INLINING}")
            rows.append(Row(address, file, line, column, context, name, negates_statement, marks, is_unknown))
            marks = b""
        elif not opcode:
            size, start = leb128(data, offset)
            whole, offset = data[offset - 1 : min(start + size, end)], start + size
            kind, operands = data[start], data[start + 1 : min(offset, end)]
            if kind == Extended.END_SEQUENCE:
                if sequence_start(data, first, max(data.rfind(_SET_ADDRESS_OPCODE, first, offset), first)) != first:
                    raise ValueError("a sequence runs past its end, into the next")
                return [*rows, Row(address)], offset
            if kind == Extended.SET_ADDRESS:
                address = int.from_bytes(operands, "little")
            elif kind == Extended.NVIDIA_INLINED_CALL:
                context, after = leb128(operands, 0)
                name = leb128(operands, after)[0]
            elif kind == Extended.NVIDIA_FUNCTION_NAME:
                name = leb128(operands, 0)[0]
            elif kind == Extended.SET_DISCRIMINATOR:
                marks += whole * (len(marks) < _MOST_MARK_BYTES)
            else:
                is_unknown = True
        elif opcode == Opcode.ADVANCE_PC:
            advance, offset = leb128(data, offset)
            address += step * advance
        elif opcode == Opcode.ADVANCE_LINE:
            lines, offset = leb128(data, offset, signed=True)
            line += lines
        elif opcode == Opcode.SET_FILE:
            file, offset = leb128(data, offset)
        elif opcode == Opcode.SET_COLUMN:
            column, offset = leb128(data, offset)
        elif opcode == Opcode.NEGATE_STATEMENT:
            negates_statement = not negates_statement
        elif opcode == Opcode.CONST_ADD_PC:
            address += step * ((255 - base) // line_range)
        elif opcode == Opcode.FIXED_ADVANCE_PC:
            address += int.from_bytes(data[offset : offset + 2], "little")
            offset += 2
        elif opcode in Opcode.MARKS:
            marks += bytes([opcode]) * (len(marks) < _MOST_MARK_BYTES)
        else:
            is_unknown = True
            for _ in range(header["standard_opcode_lengths"][opcode - 1]):
                offset = leb128(data, offset)[1]
    raise ValueError("a sequence has no end")
