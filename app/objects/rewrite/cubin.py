"""Puts a function back into a cubin."""

import re
import struct
from collections.abc import Mapping
from typing import ClassVar

from .. import nv_info
from ..elf import Section
from ..metadata.cubin import CubinFunction
from ..metadata.debug_info import reading
from .attributes import Attributes
from .cubin_resources import Resources
from .debug import Debug
from .line_tables import rewrite_lines
from .model import Layout, StaleError
from .writer import Updater, Writer

# Of e_flags. nvlink makes the code anew from a cubin's second copy, unless the cubin says that it is plain SASS.
_SECOND_COPY, _PLAIN_SASS = 0x2, 0x4
_HARMLESS = re.compile(
    r"\.(?:shstrtab|strtab|symtab|symtab_shndx|note\.nv\.\w+|(?:text|rela?|nv\.merc|nv\.capmerc)\..*"
    r"|nv\.(?:info|shared|local|global|constant\w*|uft|udt)(?:\..*)?"
    r"|nv\.(?:compat|callgraph|prototype|rel\.action|metadata|host|ptx\.const0\.size)"
    r"|nv_debug(?:\.shared|_ptx_txt.*|_info_reg_type)"
    r"|debug_(?:abbrev|str|macinfo|pubnames|pubtypes|info|loc|ranges))",  # the last three are relocated
    re.DOTALL,
)


def _move_register_ranges(debug: Debug, section: Section) -> None:
    """For each function: its name and a count, then where each PTX register is held, from an offset to another."""
    data, offset = debug.info.section(section.name), 0
    own = {symbol.name.encode() for symbol in debug.copy.image.definitions(debug.base, 1)}
    with reading(section.name, offset):
        while offset < len(data):
            name, offset = data[offset : (end := data.index(0, offset))], end + 5
            for _ in range(int.from_bytes(data[end + 1 : offset], "little")):
                offset = data.index(0, offset + 4) + 13
                for at in (offset - 8, offset - 4) if name in own else ():
                    debug.copy.write(section, at, 4, debug.layout.moved(debug.copy.number(section, at, 4)))


class CubinWriter(Writer[CubinFunction]):
    updaters: ClassVar[Mapping[str, Updater]] = {
        **Writer.updaters,
        ".nv_debug_line_sass": rewrite_lines,
        ".nv_debug_info_reg_sass": _move_register_ranges,
    }

    def place_code(self) -> Layout:
        size = self.function.code.size
        self.copy.contents(self.function.section)[:] = self.code.data
        return Layout(self.code, 0, size, len(self.code.data) - size)

    def is_harmless(self, section: Section) -> bool:
        return bool(_HARMLESS.fullmatch(section.name))

    def update_records(self, layout: Layout) -> None:
        function, code, section = self.function, self.code, self.function.owned.get("info")
        attributes = Attributes(list(nv_info.records(self.copy.elf, section)) if section else [])
        before, resources = attributes.packed(), Resources(self.copy, function, attributes)
        with self.noting_risks():
            attributes.set_entries(list(nv_info.entries(function.attributes)), code.entries)
            attributes.set_jump_tables(code.jump_tables)
        with self.noting_risks():
            for note in resources.follow_registers(code.needs[0].registers, code.needs[1].registers):
                self.notes.append(note)
        with self.noting_risks():
            resources.follow_launch(*code.needs)
        with self.noting_risks():
            self._rewrite_jump_tables()
        with self.noting_risks():
            self._rewrite_pointers(layout)
        if code.moves_lines:
            self._check_attributes(attributes)
        if attributes.packed() != before:
            if section:
                self.copy.contents(section)[:] = attributes.packed()
            else:
                self.risks.append("the function has no `.nv.info` section to list its instructions in")
        self._disown_second_copy()

    def _check_attributes(self, own: Attributes) -> None:
        common = self.image.named_sections().get(".nv.info")
        for attributes in (own, Attributes(list(nv_info.records(self.copy.elf, common)) if common else [])):
            self.risks += [
                f"{name} of `.nv.info` may hold offsets into the code; isaview cannot update it"
                for name in attributes.unknown()
            ]

    @property
    def _constants(self) -> list[Section]:
        """The compiler's own constants for this function."""
        return [own for kind, own in self.function.owned.items() if kind.startswith("constant") and kind != "constant0"]

    def _rewrite_jump_tables(self) -> None:
        """The code loads a case's offset from a constant bank, which has the tables in their attribute's order."""
        base, new = self.function.address, self.code.jump_tables
        old = {branch - base: tuple(case - base for case in own) for branch, own in self.function.jump_tables.items()}
        if all(table.cases == old[branch] for branch, table in new.items()):
            return
        banks = {section: bytearray(self.copy.elf.contents(section).read()) for section in self._constants}
        for cases in sorted(set(old.values()), key=len, reverse=True):
            branches, pattern = [branch for branch in old if old[branch] == cases], _dwords(cases)
            places = []
            for section, bank in banks.items():
                for at in range(0, len(bank), 4):
                    if bank.startswith(pattern, at):
                        places.append((section, at))
                        bank[at : at + len(pattern)] = b"\xff" * len(pattern)
            wanted = {new[branch].cases for branch in branches if branch in new}
            if wanted - {cases} and (len(wanted) > 1 or not 0 < len(places) <= len(branches)):
                raise StaleError(
                    f"the table of the jump at {base + branches[0]:#x} is not found once in a constant bank"
                )
            for section, at in places if wanted else ():
                self.copy.contents(section)[at : at + len(pattern)] = _dwords(*wanted)

    def _rewrite_pointers(self, layout: Layout) -> None:
        """A call through a pointer takes its subroutine's offset from a table of 64-bit numbers."""
        entries = {own.address - self.function.address for own in self.function.subroutines}
        if not self.code.has_pointers or all(layout.moved(entry) == entry for entry in entries):
            return
        is_found = False
        for section in self._constants:
            bank = self.copy.elf.contents(section).read()
            for at in range(0, len(bank) - 7, 8):
                if (entry := int.from_bytes(bank[at : at + 8], "little")) in entries:
                    self.copy.write(section, at, 8, layout.moved(entry))
                    is_found = True
        if not is_found:
            raise StaleError("the function calls its subroutines through pointers, and their table is not found")

    def _disown_second_copy(self) -> None:
        if f".nv.capmerc{self.function.section.name}" not in self.image.named_sections():
            return
        if self.copy.elf.header.e_type == "ET_EXEC":
            self.notes.append("the cubin's second copy of the function (.nv.capmerc) stays as it was")
        elif self.copy.flags & _SECOND_COPY:
            self.copy.flags = self.copy.flags & ~_SECOND_COPY | _PLAIN_SASS
            self.notes.append(
                "the cubin is now marked as plain SASS, or nvlink would rebuild the function from its second copy "
                "(.nv.capmerc); what nvlink makes of it runs on this SM only"
            )


def _dwords(values: tuple[int, ...]) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)
