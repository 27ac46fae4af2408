"""Sections and symbols of an ELF file.

pyelftools parses each record. Its section objects are left out: they read whole tables that we never
need, follow links without bounds, and take most of the time on a cubin with thousands of sections.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from elftools.common.exceptions import ELFError
from elftools.common.utils import struct_parse
from elftools.elf.constants import SH_FLAGS
from elftools.elf.structs import ELFStructs

from .window import DamagedError, Window

MAGIC = b"\x7fELF"
_EXTENDED_INDEX = 0xFFFF
# Names may share their bytes, but not so heavily that a small file fills the memory.
_MAX_NAME_SHARING = 16
# A record takes far more time and memory than its bytes suggest, and a table of zeros packs to almost nothing.
MAX_RECORDS = 500_000
_RECORDS_PER_PACKED_BYTE = 4
_PLAUSIBLE_EXPANSION = 64


@dataclass(frozen=True)
class Section:
    index: int
    name: str
    header: Any

    @property
    def holds_code(self) -> bool:
        executable = self.header.sh_flags & SH_FLAGS.SHF_EXECINSTR
        return bool(executable) and self.header.sh_type == "SHT_PROGBITS" and self.header.sh_size > 0


@dataclass(frozen=True)
class Symbol:
    name: str
    kind: str | int
    section: int | str
    value: int
    size: int


class Elf:
    def __init__(self, window: Window) -> None:
        self.window = window
        packed_size = int(window.size / max(window.expansion, 1))
        self._most_records = min(1 + _RECORDS_PER_PACKED_BYTE * packed_size, MAX_RECORDS)
        self._name_allowance = _MAX_NAME_SHARING * min(window.size, _PLAUSIBLE_EXPANSION * packed_size)
        self.ident = window.part(0, 16, "the ELF header").read()
        if not self.ident.startswith(MAGIC) or self.ident[4] not in (1, 2) or self.ident[5] not in (1, 2):
            raise DamagedError(f"damaged ELF header (it starts with {self.ident[:6].hex(' ')})")
        self._structs: Any = ELFStructs(little_endian=self.ident[5] == 1, elfclass=32 * self.ident[4])
        self._structs.create_basic_structs()
        [self.header] = self._records(self._structs.Elf_Ehdr, 0, 1, "the ELF header")

    def sections(self) -> list[Section]:
        header = self.header
        if not header.e_shoff:
            raise DamagedError("the ELF file has no section table")
        self._structs.create_advanced_structs(header.e_type, header.e_machine, header.e_ident.EI_OSABI)
        layout, what = self._structs.Elf_Shdr, "the ELF section table"
        [first] = self._records(layout, header.e_shoff, 1, what)
        headers = list(self._records(layout, header.e_shoff, header.e_shnum or first.sh_size, what))
        names_index = first.sh_link if header.e_shstrndx == _EXTENDED_INDEX else header.e_shstrndx
        names = self._strings(headers, names_index)
        return [Section(index, self._name(names, h.sh_name), h) for index, h in enumerate(headers)]

    def contents(self, section: Section) -> Window:
        return self.window.part(section.header.sh_offset, section.header.sh_size, f"section {section.name!r}")

    def symbols(self, sections: list[Section]) -> Iterator[Symbol]:
        """The named symbols of the full table, or of the dynamic one in a stripped file."""
        tables = {section.header.sh_type: section.header for section in sections}
        table = tables.get("SHT_SYMTAB") or tables.get("SHT_DYNSYM")
        if table is None:
            return
        names = self._strings([section.header for section in sections], table.sh_link)
        layout = self._structs.Elf_Sym
        count = table.sh_size // (24 if self.ident[4] == 2 else 16)
        for entry in self._records(layout, table.sh_offset, count, "the symbol table"):
            if name := self._name(names, entry.st_name):
                yield Symbol(name, entry.st_info.type, entry.st_shndx, entry.st_value, entry.st_size)

    def _records(self, layout: Any, offset: int, count: int, what: str) -> Iterator[Any]:
        table = self.window.part(offset, count * layout.sizeof(), what)
        if count > self._most_records:
            raise DamagedError(f"{what} has {count:,} entries; the limit for this file is {self._most_records:,}")
        stream = io.BytesIO(table.read())
        try:
            for _ in range(count):
                yield struct_parse(layout, stream)
        except ELFError as error:
            raise DamagedError(f"{what} is damaged ({error})") from error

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
