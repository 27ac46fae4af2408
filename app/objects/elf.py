"""Sections and symbols of an ELF file.

pyelftools' section objects read whole tables that we never need, follow links without bounds, and take most of the
time on a cubin with thousands of sections.
"""

import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..isa.lazy import cached_property
from . import magic
from .elf_layouts import (
    FILE_KINDS,
    MACHINES,
    SECTION_KINDS,
    SHF_EXECINSTR,
    SHN_LORESERVE,
    SHN_XINDEX,
    SYMBOL_KINDS,
    Table,
    layouts,
)
from .window import DamagedError, Window

# Names may share their bytes, but not so heavily that a small file fills the memory.
_MAX_NAME_SHARING = 16
# A record takes far more time and memory than its bytes suggest, and a table of zeros packs to almost nothing.
MAX_RECORDS = 500_000
_RECORDS_PER_PACKED_BYTE = 4
_PLAUSIBLE_EXPANSION = 64
_MOST_NOTES = 64
_PT_NOTE = 4


class Section(NamedTuple):
    number: int
    name: str
    kind: str | None
    header: Any

    @property
    def holds_code(self) -> bool:
        executable = self.header.sh_flags & SHF_EXECINSTR
        return bool(executable) and self.kind == "SHT_PROGBITS" and self.header.sh_size > 0


class Symbol(NamedTuple):
    name: str
    kind: str
    section: int
    value: int
    size: int


class CodeSection(NamedTuple):
    name: str
    address: int
    size: int
    contents: Window
    """Shorter than `size` in a file that is cut off."""
    symbols: list[Symbol]
    is_stripped: bool = False
    """Whether only exported symbols are left."""


class Elf:
    def __init__(self, window: Window) -> None:
        self.window = window
        packed_size = int(window.size / max(window.expansion, 1))
        self.most_records = min(1 + _RECORDS_PER_PACKED_BYTE * packed_size, MAX_RECORDS)
        self._name_allowance = _MAX_NAME_SHARING * min(window.size, _PLAUSIBLE_EXPANSION * packed_size)
        ident = window.part(0, 16, "the ELF header").read()
        if not ident.startswith(magic.ELF) or ident[4] not in (1, 2) or ident[5] not in (1, 2):
            raise DamagedError(f"damaged ELF header (it starts with {ident[:6].hex(' ')})")
        self.layouts = layouts(little_endian=ident[5] == 1, bits=32 * ident[4])
        [header] = self._records(self.layouts.header, 0, 1, "the ELF header")
        self.header = header._replace(e_type=FILE_KINDS.get(header.e_type), e_machine=MACHINES.get(header.e_machine))

    @property
    def has_sections(self) -> bool:
        """Whether the section table is there. It comes last, so a file that is cut off lacks it."""
        header = self.header
        return bool(0 < header.e_shoff <= self.window.size - self._section_table_bytes)

    @property
    def _section_table_bytes(self) -> int:
        return int(max(self.header.e_shnum, 1) * self.layouts.sections.record_bytes)

    @property
    def missing(self) -> str:
        """What the file lacks of its tables, as a message. Empty if they are whole."""
        header = self.header
        for what, offset, size in (
            ("the ELF section table", header.e_shoff, self._section_table_bytes),
            ("the ELF program header table", header.e_phoff, header.e_phnum * self.layouts.segments.record_bytes),
        ):
            if offset and offset + size > self.window.size:
                return self.window.shortfall(offset, size, what)
        return "" if header.e_shoff else "the ELF file has no section table"

    def sections(self) -> list[Section]:
        return self._sections

    @cached_property
    def _sections(self) -> list[Section]:
        header = self.header
        if not header.e_shoff:
            raise DamagedError("the ELF file has no section table")
        table, what = self.layouts.sections, "the ELF section table"
        [first] = self._records(table, header.e_shoff, 1, what)
        headers = list(self._records(table, header.e_shoff, header.e_shnum or first.sh_size, what))
        names_index = first.sh_link if header.e_shstrndx == SHN_XINDEX else header.e_shstrndx
        names = self._strings(headers, names_index)
        return [
            Section(n, self._name(names, h.sh_name), SECTION_KINDS.get(h.sh_type), h) for n, h in enumerate(headers)
        ]

    def segments(self) -> list[Any]:
        """The program headers, or none if they are cut off."""
        header, table = self.header, self.layouts.segments
        if header.e_phoff + header.e_phnum * table.record_bytes > self.window.size:
            return []
        return list(self._records(table, header.e_phoff, header.e_phnum, "the ELF program header table"))

    def notes(self, owner: bytes) -> Iterator[tuple[int, Window]]:
        """The type and contents of this owner's notes."""
        if self.has_sections:
            tables = [self.contents(section) for section in self.sections() if section.kind == "SHT_NOTE"]
        else:
            tables = [self.window.clipped(s.p_offset, s.p_filesz) for s in self.segments() if s.p_type == _PT_NOTE]
        for table in tables[:_MOST_NOTES]:
            for _ in range(_MOST_NOTES):
                if table.size < 12:
                    break
                owner_size, size, kind = table.unpack("<III", 0, "a note")
                start = 12 + owner_size + -owner_size % 4
                if table.read(12, min(owner_size, 64)).rstrip(b"\0") == owner:
                    yield kind, table.clipped(start, size)
                table = table.after(start + size + -size % 4)

    def contents(self, section: Section) -> Window:
        return self.window.part(section.header.sh_offset, section.header.sh_size, f"section {section.name!r}")

    def symbols(
        self, sections: list[Section], kinds: tuple[str, ...] | None, dynamic: bool = False
    ) -> Iterator[Symbol]:
        """The named symbols of these kinds, or every symbol, in the full table. A stripped file has the dynamic one."""
        tables = {section.kind: section for section in sections}
        table = (None if dynamic else tables.get("SHT_SYMTAB")) or tables.get("SHT_DYNSYM")
        return iter(()) if table is None else self.symbols_of(sections, table, kinds)

    def symbols_of(self, sections: list[Section], table: Section, kinds: tuple[str, ...] | None) -> Iterator[Symbol]:
        names = self._strings([section.header for section in sections], table.header.sh_link)
        extension = next(
            (s for s in sections if s.kind == "SHT_SYMTAB_SHNDX" and s.header.sh_link == table.number), None
        )
        return self.symbols_in(self.contents(table), names, kinds, extension and self.contents(extension))

    def symbols_in(
        self, table: Window, names: bytes, kinds: tuple[str, ...] | None, extension: Window | None = None
    ) -> Iterator[Symbol]:
        """`extension` holds the section numbers that do not fit in 16 bits. An absolute symbol's section is -1."""
        layout = self.layouts.symbols
        count = table.size // layout.record_bytes
        for number, entry in enumerate(
            self._records(layout, table.start - self.window.start, count, "the symbol table")
        ):
            kind = SYMBOL_KINDS.get(entry.st_info & 0xF, "")
            if (kinds is None or kind in kinds) and ((name := self._name(names, entry.st_name)) or kinds is None):
                section = entry.st_shndx
                if section == SHN_XINDEX and extension:
                    [section] = extension.unpack("<I", 4 * number, "the table of symbols' sections")
                elif section >= SHN_LORESERVE:
                    section = -1
                yield Symbol(name, kind, section, entry.st_value, entry.st_size)

    def relocations(self, table: Section) -> Iterator[tuple[int, int, int, int | None]]:
        """The offset, symbol number, kind and addend of each. A table of SHT_REL has no addends."""
        is_wide = self.layouts.bits == 64
        layout = struct.Struct(("<QQq" if is_wide else "<IIi")[: 4 if table.kind == "SHT_RELA" else 3])
        kind_bits, contents = 32 if is_wide else 8, self.contents(table)
        count, rest = divmod(contents.size, layout.size)
        if rest:
            raise DamagedError(f"section {table.name!r} ends inside a relocation")
        self._check_count(count, f"section {table.name!r}")
        for offset, info, *addend in layout.iter_unpack(contents.read()):
            yield offset, info >> kind_bits, info & (1 << kind_bits) - 1, addend[0] if addend else None

    def _check_count(self, count: int, what: str) -> None:
        if count > self.most_records:
            raise DamagedError(f"{what} has {count:,} entries; the limit for this file is {self.most_records:,}")

    def _records(self, table: Table, offset: int, count: int, what: str) -> Iterator[Any]:
        window = self.window.part(offset, count * table.record_bytes, what)
        self._check_count(count, what)
        return table.records(window.read())

    def _strings(self, headers: list[Any], index: int) -> bytes:
        if index >= len(headers):
            raise DamagedError(f"damaged ELF file: names are in section {index}, of {len(headers)} sections")
        return self.window.part(headers[index].sh_offset, headers[index].sh_size, "a table of names").read()

    def _name(self, table: bytes, offset: int) -> str:
        end = table.find(b"\0", offset)
        name = table[offset : end if end >= 0 else None]
        self._name_allowance -= len(name)
        if self._name_allowance < 0:
            raise DamagedError("damaged ELF file: its names overlap")
        return name.decode(errors="replace")
