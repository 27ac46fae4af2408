"""An ELF file's sections, symbols and relocations as things to change. What is left alone keeps its very bytes.

No library does that: LIEF and objcopy lay a file out afresh, and pyelftools only reads.
"""

import struct
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from ...isa.lazy import cached_property
from ..changes import Change, difference
from ..elf import Section
from ..elf_layouts import SHF_ALLOC
from ..metadata.image import Image
from .model import NoRoomError

_TABLE_PLACES = struct.Struct("<QQI")  # e_phoff, e_shoff and e_flags
_TABLE_PLACES_AT = 0x20
_LEAST_ALIGNMENT, MOST_ALIGNMENT = 8, 1 << 16


@dataclass
class RelocationEntry:
    offset: int
    symbol: int
    kind: int
    addend: int | None

    def packed(self) -> bytes:
        place = struct.pack("<QII", self.offset, self.kind, self.symbol)
        return place if self.addend is None else place + struct.pack("<q", self.addend)


class ElfCopy:
    def __init__(self, image: Image) -> None:
        self.image, self.elf = image, image.elf
        if self.elf.layouts.bits != 64 or not self.elf.layouts.little_endian:
            raise NoRoomError("only 64-bit little-endian ELF files can be rewritten")
        self.flags: int = self.elf.header.e_flags
        self.headers = [section.header for section in image.sections()]
        self._contents: dict[int, bytearray] = {}

    def contents(self, section: Section) -> bytearray:
        """What is done to these bytes goes into the copy."""
        if section.number not in self._contents:
            self._contents[section.number] = bytearray(self.elf.contents(section).read())
        return self._contents[section.number]

    @cached_property
    def relocations(self) -> dict[Section, list[RelocationEntry]]:
        """By their table. Those that a shared object keeps for its loader are not here."""
        tables = [s for s in self.image.sections() if s.kind in ("SHT_REL", "SHT_RELA") and not self.is_loaded(s)]
        return {table: [RelocationEntry(*entry) for entry in self.elf.relocations(table)] for table in tables}

    def is_loaded(self, section: Section) -> bool:
        return self.image.is_placed and bool(section.header.sh_flags & SHF_ALLOC)

    def tables_for(self, section: Section) -> list[list[RelocationEntry]]:
        return self._tables_by_section.get(section.number, [])

    @cached_property
    def _tables_by_section(self) -> dict[int, list[list[RelocationEntry]]]:
        found = defaultdict(list)
        for table, entries in self.relocations.items():
            found[table.header.sh_info].append(entries)
        return found

    def number(self, section: Section, offset: int, size: int) -> int:
        return int.from_bytes(self.contents(section)[offset : offset + size], "little")

    def write(self, section: Section, offset: int, size: int, number: int) -> None:
        if offset + size <= len(contents := self.contents(section)):
            contents[offset : offset + size] = (number % (1 << 8 * size)).to_bytes(size, "little")

    def splice(self, section: Section, start: int, stop: int, data: bytes) -> None:
        """Replaces some bytes. Their relocations go, and later ones follow their bytes."""
        self.contents(section)[start:stop] = data
        for entries in self.tables_for(section):
            entries[:] = [entry for entry in entries if not start <= entry.offset < stop]
            for entry in entries:
                entry.offset += (len(data) - stop + start) * (entry.offset >= stop)

    def is_shared(self, section: Section) -> bool:
        """Whether a header or another section is the same bytes of the file, as many of `.nv.merc.*` are."""
        start, size, layouts = section.header.sh_offset, section.header.sh_size, self.elf.layouts
        others = [(own.header.sh_offset, own.header.sh_size) for own in self._stored if own.number != section.number]
        others.append((0, layouts.header.record_bytes))
        others.append((self.elf.header.e_shoff, len(self.headers) * layouts.sections.record_bytes))
        return any(start < offset + length and offset < start + size for offset, length in others)

    @cached_property
    def _stored(self) -> list[Section]:
        """NVIDIA's sections for shared and global memory have kinds of their own, and no bytes either."""
        sections = (s for s in self.image.sections() if s.kind not in ("SHT_NOBITS", "SHT_NULL") and s.header.sh_size)
        memory = (".nv.shared", ".nv.local", ".nv_debug.shared", ".nv.merc.nv.shared", ".nv.merc.nv.local")
        return [s for s in sections if not s.name.startswith(memory) and not s.name.endswith(".nv.global")]

    def changes(self) -> list[Change]:
        """From the original to the copy, the last in the file first."""
        elf, sections = self.elf, self.image.sections()
        for table, entries in self.relocations.items():
            self._contents[table.number] = bytearray().join(entry.packed() for entry in entries)
        changes: list[Change] = []
        resized: list[tuple[Any, int, int]] = []  # the old header, the new size, and how far the rest moves
        for number, contents in self._contents.items():
            section, data = sections[number], bytes(contents)
            if len(data) != section.header.sh_size:
                self.headers[number] = self.headers[number]._replace(sh_size=len(data))
                data += bytes((section.header.sh_size - len(data)) % self._alignment_after(section))
                resized.append((section.header, len(contents), len(data) - section.header.sh_size))
            changes += difference(section.header.sh_offset, elf.contents(section).read(), data)

        def moved(offset: int) -> int:
            return offset + sum(shift for old, _, shift in resized if old.sh_offset + old.sh_size <= offset)

        def moved_segment(segment: Any) -> Any:
            start, end = moved(segment.p_offset), segment.p_offset + segment.p_filesz
            ends = (moved(old.sh_offset) + size for old, size, _ in resized if old.sh_offset + old.sh_size == end)
            growth = next(ends, moved(end)) - start - segment.p_filesz if segment.p_filesz else 0
            sizes = {"p_filesz": segment.p_filesz + growth, "p_memsz": segment.p_memsz + growth}
            return segment._replace(p_offset=start, **sizes)

        header, layouts = elf.header, elf.layouts
        for offset, data in (
            (_TABLE_PLACES_AT, _TABLE_PLACES.pack(moved(header.e_phoff), moved(header.e_shoff), self.flags)),
            (header.e_shoff, layouts.sections.packed(h._replace(sh_offset=moved(h.sh_offset)) for h in self.headers)),
            (header.e_phoff, layouts.segments.packed(map(moved_segment, elf.segments()))),
        ):
            changes += difference(offset, elf.window.read(offset, len(data)), data)
        return sorted(changes, reverse=True)

    def _alignment_after(self, section: Section) -> int:
        later = [other for other in self._stored if other.header.sh_offset >= section.header.sh_offset]
        has_addresses = any(other.header.sh_addr or self.is_loaded(other) for other in later)
        alignment = max([_LEAST_ALIGNMENT, *(other.header.sh_addralign for other in later)])
        if has_addresses or alignment > MOST_ALIGNMENT or self.is_shared(section):
            raise NoRoomError(f"section {section.name!r} would change its size, and the sections after it cannot move")
        return int(alignment)
