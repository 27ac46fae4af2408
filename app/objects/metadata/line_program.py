"""Runs one sequence of a DWARF line program.

pyelftools runs only whole programs, slowly, and drops NVIDIA's opcodes for inlining. It does read the headers.
"""

from collections.abc import Callable, Mapping
from typing import Any

from .model import SourceLine

_COPY, _ADVANCE_PC, _ADVANCE_LINE, _SET_FILE, _SET_COLUMN, _CONST_ADD_PC, _FIXED_ADVANCE_PC = 1, 2, 3, 4, 5, 8, 9
_END_SEQUENCE, _SET_ADDRESS = 1, 2
_NVIDIA_INLINED_CALL = 0x90  # the number of the sequence's row that holds the call, and the callee's name
_NVIDIA_FUNCTION_NAME = 0x91
DEEPEST_INLINING = 256

Rows = list[tuple[int, SourceLine | None]]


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


def run_sequence(
    data: bytes, offset: int, end: int, header: Any, files: Mapping[int, str], name_at: Callable[[int], str]
) -> tuple[Rows, int]:
    """Its rows, of which the last has no line, and the offset after it. Damage raises LookupError or ValueError."""
    step, base, line_base, line_range = (
        header[key] for key in ("minimum_instruction_length", "opcode_base", "line_base", "line_range")
    )
    rows: Rows = []
    depths: list[int] = []
    address = column = context = name = 0
    file = line = 1
    while offset < end:
        opcode = data[offset]
        offset += 1
        if opcode >= base or opcode == _COPY:
            if opcode >= base:
                advance, lines = divmod(opcode - base, line_range)
                address += step * advance
                line += line_base + lines
            depths.append(depths[context - 1] + 1 if context else 0)
            if depths[-1] > DEEPEST_INLINING:
                raise ValueError(f"inlining is deeper than the limit of {DEEPEST_INLINING}")
            inlining = (name_at(name), rows[context - 1][1]) if context else (None, None)
            rows.append((address, SourceLine(files[file], line, column, *inlining)))
        elif not opcode:
            size, offset = leb128(data, offset)
            kind, operands = data[offset], data[offset + 1 : min(offset + size, end)]
            offset += size
            if kind == _END_SEQUENCE:
                return [*rows, (address, None)], offset
            if kind == _SET_ADDRESS:
                address = int.from_bytes(operands, "little")
            elif kind == _NVIDIA_INLINED_CALL:
                context, after = leb128(operands, 0)
                name = leb128(operands, after)[0]
            elif kind == _NVIDIA_FUNCTION_NAME:
                name = leb128(operands, 0)[0]
        elif opcode == _ADVANCE_PC:
            advance, offset = leb128(data, offset)
            address += step * advance
        elif opcode == _ADVANCE_LINE:
            lines, offset = leb128(data, offset, signed=True)
            line += lines
        elif opcode == _SET_FILE:
            file, offset = leb128(data, offset)
        elif opcode == _SET_COLUMN:
            column, offset = leb128(data, offset)
        elif opcode == _CONST_ADD_PC:
            address += step * ((255 - base) // line_range)
        elif opcode == _FIXED_ADVANCE_PC:
            address += int.from_bytes(data[offset : offset + 2], "little")
            offset += 2
        else:
            for _ in range(header["standard_opcode_lengths"][opcode - 1]):
                offset = leb128(data, offset)[1]
    raise ValueError("a sequence has no end")
