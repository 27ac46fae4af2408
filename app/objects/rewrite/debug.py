"""What the rewriters of a file's debugging tables share."""

from collections.abc import Callable

from ..elf import Section
from ..metadata.debug_info import DebugInfo, reading
from .elf_copy import ElfCopy
from .model import Layout


class Debug:
    """They read the original, with its relocations applied, and write to the copy."""

    def __init__(self, copy: ElfCopy, code: Section, layout: Layout) -> None:
        self.copy, self.layout, self.info = copy, layout, DebugInfo(copy.image)
        self.base = copy.image.position(code.number, code.header.sh_addr * copy.image.is_placed)
        """The position of the code's section."""
        self._size = code.header.sh_size

    def offset_of(self, position: int) -> int | None:
        """In the code's section, if it is there."""
        return position - self.base if 0 <= position - self.base <= self._size else None

    def moved(self, position: int, is_end: bool = False) -> int:
        offset = self.offset_of(position)
        return position if offset is None else self.base + self.layout.moved(offset, is_end)

    def move_address(self, section: Section, at: int, offset: int, is_end: bool = False) -> None:
        """Only a linked code object has bare addresses. Elsewhere a relocation gives them, and has followed."""
        if self.copy.image.is_placed:
            self.copy.write(section, at, 8, self.base + self.layout.moved(offset, is_end))

    def move_line_units(self, moved: Callable[[int], int]) -> None:
        """Points each compilation unit to where its line program now is."""
        if not (section := self.copy.image.named_sections().get(".debug_info")):
            return
        entries = {entry.offset: entry for table in self.copy.tables_for(section) for entry in table}
        with reading(section.name, 0):
            for unit in self.info.dwarf().iter_CUs():
                if found := unit.get_top_DIE().attributes.get("DW_AT_stmt_list"):
                    place, change = (found.offset, unit.dwarf_format() // 8), moved(found.value) - found.value
                    if (entry := entries.get(found.offset)) and entry.addend is not None:
                        entry.addend += change
                    else:
                        self.copy.write(section, *place, self.copy.number(section, *place) + change)
