"""A GPU ELF file's source lines. Addresses here are positions: see `Image.position`.

Paths are only ever text. No source file is opened.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple

from elftools.common.exceptions import DWARFError, ELFError
from elftools.construct import ConstructError, OneOf
from elftools.dwarf.dwarfinfo import DebugSectionDescriptor, DwarfConfig, DWARFInfo
from elftools.dwarf.structs import DWARFStructs

from ...isa.errors import UserError
from ..window import DamagedError
from .image import Image, once
from .line_program import SET_ADDRESS, Rows, run_sequence, sequence_start

# Bytes of the relocations that hold an address or an offset, by kind.
_CUDA_ABSOLUTE, _AMD_ABSOLUTE = {1: 4, 2: 8, 3: 4, 4: 8}, {3: 8, 6: 4}
_LONG_UNIT = 0xFFFFFFFF
_LONGEST_NAME = 1 << 16
_FILE_COUNTS: Any = range(1 << 16)  # LLVM numbers a table's files in 16 bits
# DWARFInfo takes every section, but reads only those that it is asked about.
_READ_SECTIONS = ("info", "abbrev", "str", "line", "line_str", "str_offsets", "addr", "ranges", "rnglists", "loclists")
_BAD_DWARF = (DWARFError, ELFError, ConstructError, ArithmeticError, AssertionError, LookupError, ValueError, TypeError)


@contextmanager
def reading(section: str, offset: int) -> Iterator[None]:
    """pyelftools trusts its input, so damage shows as any of Python's own errors."""
    try:
        yield
    except UserError:
        raise
    except (*_BAD_DWARF, AttributeError, NotImplementedError, RecursionError) as error:
        raise DamagedError(f"section {section!r} is damaged after offset {offset:#x}") from error


class LineStructs(DWARFStructs):
    """A DWARF 5 header's files may take no bytes each, so the section's end would never stop a false count of them."""

    _structs_cache: ClassVar[dict[tuple[bool, int, int, int], Any]] = {}

    def _create_lineprog_header(self) -> None:
        number = self.Dwarf_uleb128
        self.Dwarf_uleb128: Any = lambda name: OneOf(number(name), _FILE_COUNTS) if "count" in name else number(name)
        super()._create_lineprog_header()
        self.Dwarf_uleb128 = number

    @classmethod
    def of_unit(cls, data: bytes, offset: int) -> "LineStructs":
        is_long = int.from_bytes(data[offset : offset + 4], "little") == _LONG_UNIT
        return cls(little_endian=True, dwarf_format=64 if is_long else 32, address_size=8)

    def opcodes_start(self, offset: int, header: Any) -> int:
        before_header = (22 if self.dwarf_format == 64 else 10) + 2 * (header["version"] >= 5)
        return int(offset + before_header + header["header_length"])


def absolute_sizes(image: Image) -> dict[int, int]:
    return _CUDA_ABSOLUTE if image.is_cubin else _AMD_ABSOLUTE


def unit_offsets(data: bytes) -> list[int]:
    """Where each unit of a section starts, and where the last one ends."""
    offsets = [0]
    while offsets[-1] < len(data):
        length = int.from_bytes(data[offsets[-1] : offsets[-1] + 4], "little")
        if length == _LONG_UNIT:
            length = 8 + int.from_bytes(data[offsets[-1] + 4 : offsets[-1] + 12], "little")
        offsets.append(offsets[-1] + 4 + length)
    return offsets


class LineUnit(NamedTuple):
    header: Any
    start: int
    """Of its opcodes."""
    end: int
    files: dict[int, str]
    names: int
    """Where the names of NVIDIA's inlined functions start in `.debug_str`."""


class DebugInfo:
    def __init__(self, image: Image) -> None:
        self.image = image
        self._sections: dict[str, bytes] = {}
        self._units: dict[int, LineUnit] = {}
        self._sequences: dict[int, tuple[Rows, int]] = {}
        self._names: dict[int, str] = {}

    def section(self, name: str) -> bytes:
        """Its contents, with relocations applied."""
        if name not in self._sections:
            image, data = self.image, bytearray(self.image.read(name))
            sizes = absolute_sizes(image)
            for offset, kind, symbol, addend in image.fixups(image.named_sections()[name]) if data else ():
                if (size := sizes.get(kind)) and offset + size <= len(data):
                    held = int.from_bytes(data[offset : offset + size], "little") if addend is None else addend
                    value = image.position(symbol.section, symbol.value) + held
                    data[offset : offset + size] = (value % (1 << 8 * size)).to_bytes(size, "little")
            self._sections[name] = bytes(data)
        return self._sections[name]

    @once
    def dwarf(self) -> Any:
        sections: dict[str, Any] = dict.fromkeys(
            name for name in DWARFInfo.__init__.__annotations__ if name.endswith("_sec")
        )
        for name in _READ_SECTIONS:
            if data := self.section(f".debug_{name}"):
                sections[f"debug_{name}_sec"] = DebugSectionDescriptor(BytesIO(data), name, 0, len(data), 0)
        return DWARFInfo(DwarfConfig(little_endian=True, machine_arch="", default_address_size=8), **sections)

    def lines(self, section_start: int, start: int, size: int, report: Callable[[object], None]) -> Rows:
        """Where the line changes in `size` bytes of code. A sequence may start with an earlier function."""
        starts = self._sequence_starts()
        first, stop = (bisect_right(starts, end, key=itemgetter(0)) for end in (start, start + size - 1))
        if first and starts[first - 1][0] >= section_start:
            first = bisect_left(starts, starts[first - 1][0], key=itemgetter(0))
        found: dict[int, Any] = {}
        done = -1
        for offset in sorted(offset for _, offset in starts[first:stop]):
            if offset < done:
                continue
            try:
                rows, done = self._sequence(offset)
            except DamagedError as error:
                report(error)
                break
            low, high = (bisect_right(rows, end, key=itemgetter(0)) for end in (start, start + size - 1))
            for address, line in rows[max(low - 1, 0) : high]:
                if line or max(address, start) not in found or (len(rows) > 1 and rows[-2][0] == address):
                    found[max(address, start)] = line
        changes: Rows = []
        for address, line in sorted(found.items()):
            if line != (changes[-1][1] if changes else None):
                changes.append((address, line))
        return changes

    @once
    def _sequence_starts(self) -> list[tuple[int, int]]:
        """The address and offset of each opcode that sets the address, by address."""
        found = SET_ADDRESS.finditer(self.section(".debug_line"))
        return sorted((int.from_bytes(match[1], "little"), match.start()) for match in found)

    @once
    def _unit_offsets(self) -> list[int]:
        return unit_offsets(self.section(".debug_line"))

    def _sequence(self, offset: int) -> tuple[Rows, int]:
        """The one that holds the opcode at an offset."""
        offsets, data = self._unit_offsets(), self.section(".debug_line")
        unit = self.line_unit(offsets[bisect_right(offsets, offset) - 1])
        start = sequence_start(data, unit.start, offset)
        if start not in self._sequences:
            with reading(".debug_line", start):
                self._sequences[start] = run_sequence(
                    data, start, unit.end, unit.header, unit.files, lambda name: self._name(unit.names + name)
                )
        return self._sequences[start]

    def line_unit(self, offset: int) -> LineUnit:
        if offset not in self._units:
            data = self.section(".debug_line")
            with reading(".debug_line", offset):
                structs = LineStructs.of_unit(data, offset)
                program = self.dwarf()._parse_line_program_at_offset(offset, structs)
                header = program.header
                start = structs.opcodes_start(offset, header)
                # NVIDIA's header ends with one more number.
                names = int.from_bytes(data[program.program_start_offset : start][:4], "little")
                self._units[offset] = LineUnit(
                    header, start, program.program_end_offset, self._files(header, offset), names
                )
        return self._units[offset]

    def _files(self, header: Any, offset: int) -> dict[int, str]:
        folders = [_text(folder) for folder in header["include_directory"]]
        is_from_zero = header["version"] >= 5
        if not is_from_zero:
            folders.insert(0, self._unit_folders().get(offset, ""))
        return {
            number: _joined(folders[0] if entry.dir_index else "", folders[entry.dir_index], _text(entry.name))
            for number, entry in enumerate(header["file_entry"], not is_from_zero)
        }

    @once
    def _unit_folders(self) -> dict[int, str]:
        """Where each unit was compiled, by its line program's offset. Before DWARF 5 only `.debug_info` says."""
        if self.image.is_cubin or not self.section(".debug_info"):  # nvdisasm goes by the line table alone
            return {}
        with reading(".debug_info", 0):
            units = [unit.get_top_DIE().attributes for unit in self.dwarf().iter_CUs()]
            named = (unit for unit in units if "DW_AT_stmt_list" in unit and "DW_AT_comp_dir" in unit)
            return {unit["DW_AT_stmt_list"].value: _text(unit["DW_AT_comp_dir"].value) for unit in named}

    def _name(self, offset: int) -> str:
        if offset not in self._names:
            names = self.section(".debug_str")
            self._names[offset] = _text(names[offset : names.index(0, offset, offset + _LONGEST_NAME)])
        return self._names[offset]


def _text(name: bytes) -> str:
    return name.decode(errors="replace")


def _joined(*parts: str) -> str:
    """A path from its last absolute part on. It may be from Windows, whatever this machine is."""
    first = max((n for n, part in enumerate(parts) if re.match(r"[/\\]|[A-Za-z]:[/\\]", part)), default=0)
    return "/".join([*(part.rstrip("/") for part in parts[first:-1] if part), parts[-1]])
