"""Sections and symbols of an ELF file.

pyelftools gives the records. Its section objects are left out: they read whole tables that we never
need, follow links without bounds, and take most of the time on a cubin with thousands of sections.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from elftools.elf.constants import SH_FLAGS, SHN_INDICES

from .elf_layouts import Table, layouts
from .window import DamagedError, Window

MAGIC = b"\x7fELF"
# Names may share their bytes, but not so heavily that a small file fills the memory.
_MAX_NAME_SHARING = 16
# A record takes far more time and memory than its bytes suggest, and a table of zeros packs to almost nothing.
MAX_RECORDS = 500_000
_RECORDS_PER_PACKED_BYTE = 4
_PLAUSIBLE_EXPANSION = 64


class Section(NamedTuple):
    number: int
    name: str
    kind: str | None
    header: Any

    @property
    def holds_code(self) -> bool:
        executable = self.header.sh_flags & SH_FLAGS.SHF_EXECINSTR
        return bool(executable) and self.kind == "SHT_PROGBITS" and self.header.sh_size > 0


class Symbol(NamedTuple):
    name: str
    kind: str
    section: int
    value: int
    size: int


class Elf:
    def __init__(self, window: Window) -> None:
        self.window = window
        packed_size = int(window.size / max(window.expansion, 1))
        self._most_records = min(1 + _RECORDS_PER_PACKED_BYTE * packed_size, MAX_RECORDS)
        self._name_allowance = _MAX_NAME_SHARING * min(window.size, _PLAUSIBLE_EXPANSION * packed_size)
        ident = window.part(0, 16, "the ELF header").read()
        if not ident.startswith(MAGIC) or ident[4] not in (1, 2) or ident[5] not in (1, 2):
            raise DamagedError(f"damaged ELF header (it starts with {ident[:6].hex(' ')})")
        self._layouts = layouts(little_endian=ident[5] == 1, bits=32 * ident[4])
        layout = self._layouts.header
        self.header = layout.parse(window.part(0, layout.sizeof(), "the ELF header").read())

    def sections(self) -> list[Section]:
        header = self.header
        if not header.e_shoff:
            raise DamagedError("the ELF file has no section table")
        table, kinds, what = self._layouts.sections, self._layouts.section_kinds, "the ELF section table"
        [first] = self._records(table, header.e_shoff, 1, what)
        headers = list(self._records(table, header.e_shoff, header.e_shnum or first.sh_size, what))
        names_index = first.sh_link if header.e_shstrndx == SHN_INDICES.SHN_XINDEX else header.e_shstrndx
        names = self._strings(headers, names_index)
        return [Section(n, self._name(names, h.sh_name), kinds.get(h.sh_type), h) for n, h in enumerate(headers)]

    def contents(self, section: Section) -> Window:
        return self.window.part(section.header.sh_offset, section.header.sh_size, f"section {section.name!r}")

    def symbols(self, sections: list[Section], kinds: tuple[str, ...]) -> Iterator[Symbol]:
        """The named symbols of these kinds in the full table, or in the dynamic one of a stripped file."""
        headers = {section.kind: section.header for section in sections}
        header = headers.get("SHT_SYMTAB") or headers.get("SHT_DYNSYM")
        if header is None:
            return
        names = self._strings([section.header for section in sections], header.sh_link)
        table = self._layouts.symbols
        for entry in self._records(table, header.sh_offset, header.sh_size // table.record_bytes, "the symbol table"):
            kind = self._layouts.symbol_kinds.get(entry.st_info & 0xF, "")
            if kind in kinds and (name := self._name(names, entry.st_name)):
                yield Symbol(name, kind, entry.st_shndx, entry.st_value, entry.st_size)

    def _records(self, table: Table, offset: int, count: int, what: str) -> Iterator[Any]:
        window = self.window.part(offset, count * table.record_bytes, what)
        if count > self._most_records:
            raise DamagedError(f"{what} has {count:,} entries; the limit for this file is {self._most_records:,}")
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
