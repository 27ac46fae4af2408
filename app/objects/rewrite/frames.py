"""Moves the ranges and rows of a table of call frames, in place. pyelftools does not tell where their bytes are."""

from collections.abc import Iterator

from ...isa.expressions import signed
from ..elf import Section
from ..metadata.debug_info import reading
from ..metadata.line_program import leb128
from .debug import Debug
from .model import StaleError

_LONG_ENTRY = 0xFFFFFFFF
_RELATIVE_ADDRESSES = b"zR\0", 0x1B  # LLVM's `.eh_frame`: 4 bytes that count from their own place
_ADVANCE, _OFFSET = 1, 2  # in an opcode's top two bits
_ADVANCE_BYTES = {2: 1, 3: 2, 4: 4}
# Of the other instructions: `n` is a LEB128 number, and `b` a block.
_OPERANDS = {
    **dict.fromkeys((0x00, 0x0A, 0x0B), ""),
    **dict.fromkeys((0x06, 0x07, 0x08, 0x0D, 0x0E, 0x13, 0x2E), "n"),
    **dict.fromkeys((0x05, 0x09, 0x0C, 0x11, 0x12, 0x14, 0x15), "nn"),
    **{0x0F: "b", 0x10: "nb", 0x16: "nb", 0x30: "nnn", 0x31: "nnn"},
}


def move_frames(debug: Debug, section: Section) -> None:
    """Each description takes the last common entry before it, since ptxas's own pointers to those are often wrong."""
    data, is_for_unwinding = debug.info.section(section.name), section.name == ".eh_frame"
    relocated = {fixup.offset: fixup for fixup in debug.copy.image.fixups(section)} if is_for_unwinding else {}
    factor = offset = 0

    def number(at: int, size: int) -> int:
        return int.from_bytes(data[at : at + size], "little")

    while length := number(offset, 4):
        width = 8 if length == _LONG_ENTRY else 4
        start = offset + (12 if width == 8 else 4)
        body, offset = start + width, start + number(start - width, width)
        with reading(section.name, start):
            if number(start, width) == (0 if is_for_unwinding else (1 << 8 * width) - 1):
                factor = _code_factor(data[body:offset], section)
                continue
            size, position = 8, number(body, 8)
            if fixup := relocated.get(body):
                size = 4
                position = debug.copy.image.position(fixup.symbol.section, fixup.symbol.value) + (fixup.addend or 0)
            elif is_for_unwinding:
                size, position = 4, section.header.sh_addr + body + signed(number(body, 4), 32)
            if (first := debug.offset_of(position)) is None:
                continue
            layout, copy = debug.layout, debug.copy
            if copy.image.is_placed:
                copy.write(section, body, size, number(body, size) + layout.moved(first) - first)
            end = layout.moved(first + number(body + size, size), is_end=True)
            copy.write(section, body + size, size, end - layout.moved(first))
            program = body + 2 * size
            if is_for_unwinding:
                program = sum(leb128(data, program))
            _move_rows(debug, section, _advances(data, program, offset, section), first, factor)


def _code_factor(entry: bytes, section: Section) -> int:
    after = entry.index(0, 1) + 1
    augmentation, (factor, at) = entry[1:after], leb128(entry, after + 2 * (entry[0] >= 4))
    if section.name == ".eh_frame":
        for _ in range(3):  # the data's factor, the return register and the augmentation's length
            at = leb128(entry, at)[1]
        if (augmentation, entry[at]) != _RELATIVE_ADDRESSES:
            raise StaleError(f"section {section.name!r} has addresses in a form that isaview cannot update")
    return factor


def _advances(data: bytes, offset: int, end: int, section: Section) -> Iterator[tuple[int, int, int]]:
    """The offset and the width in bits of each number that advances the address, and that number."""
    while offset < end:
        opcode = data[offset]
        offset += 1
        if opcode >> 6 == _ADVANCE:
            yield offset - 1, 6, opcode & 0x3F
        elif size := _ADVANCE_BYTES.get(opcode):
            yield offset, 8 * size, int.from_bytes(data[offset : offset + size], "little")
            offset += size
        elif opcode >> 6 or opcode in _OPERANDS:
            for operand in "n" if opcode >> 6 == _OFFSET else _OPERANDS.get(opcode, ""):
                value, offset = leb128(data, offset)
                offset += value * (operand == "b")
        else:
            raise StaleError(f"section {section.name!r} has the instruction {opcode:#x}, which isaview cannot update")


def _move_rows(debug: Debug, section: Section, advances: Iterator[tuple[int, int, int]], old: int, factor: int) -> None:
    """ptxas sometimes steps back, by a distance that wraps at 32 bits."""
    for at, bits, steps in advances:
        before, old = debug.layout.moved(old), (old + steps * factor) % (1 << 32)
        steps, rest = divmod((debug.layout.moved(old) - before) % (1 << 32), factor)
        if rest or steps >> bits:
            raise StaleError(f"section {section.name!r} has no room for the new distance between two of its rows")
        debug.copy.write(section, at, max(bits // 8, 1), steps | _ADVANCE << 6 if bits == 6 else steps)
