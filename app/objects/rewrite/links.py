"""Symbols and relocations follow a function's lines."""

from dataclasses import replace
from functools import cache

from ..elf import Section, Symbol
from ..metadata.debug_info import absolute_sizes
from .elf_copy import ElfCopy, RelocationEntry
from .model import Carried, Layout, StaleError

_CUBIN_WORD = 16
_DESCRIPTOR_ENTRY, _DESCRIPTOR_BIAS = 5, 16  # R_AMDGPU_REL64, and its place in a kernel's descriptor


def is_for_debuggers(section: Section) -> bool:
    return section.name.startswith((".debug_", ".nv_debug_", ".eh_frame"))


def move_symbols(copy: ElfCopy, code: Section, layout: Layout) -> None:
    image, base = copy.image, code.header.sh_addr * copy.image.is_placed
    records = copy.elf.layouts.symbols
    for table in (section for section in image.sections() if section.kind in ("SHT_SYMTAB", "SHT_DYNSYM")):
        contents = copy.contents(table)
        for number, symbol in enumerate(copy.elf.symbols_of(image.sections(), table, None)):
            if symbol.section == code.number and symbol.kind != "STT_SECTION":
                place = slice(number * records.record_bytes, (number + 1) * records.record_bytes)
                [record] = records.records(bytes(contents[place]))
                start = layout.moved(symbol.value - base)
                size = symbol.size and layout.moved(symbol.value - base + symbol.size, is_end=True) - start
                contents[place] = records.packed([record._replace(st_value=base + start, st_size=size)])


class Relocator:
    def __init__(self, copy: ElfCopy, code: Section, layout: Layout) -> None:
        self._copy, self._code, self._layout = copy, code, layout
        self._image, self._is_shared = copy.image, cache(copy.is_shared)

    def in_code(self) -> None:
        """Each goes with its instruction, and is dropped or copied with it."""
        layout, unit = self._layout, _CUBIN_WORD if self._image.is_cubin else 1
        for entries in self._copy.tables_for(self._code):
            kept = []
            for entry in entries:
                offset = entry.offset - layout.start
                bias = layout.code.biases.get(offset)
                if not layout.holds(entry.offset):
                    moved = replace(entry, offset=layout.moved(entry.offset))
                    kept.append(self._aimed(moved, self._code, self._change(entry, self._code, bias)))
                for new in layout.code.relocations.get(offset - offset % unit, ()):
                    change = self._change(entry, self._code, bias, new) + new.bias - (bias or 0)
                    moved = replace(entry, offset=layout.start + new.offset + offset % unit)
                    kept.append(self._aimed(moved, self._code, change))
            entries[:] = kept

    def elsewhere(self) -> None:
        sections = self._image.sections()
        for table, entries in self._copy.relocations.items():
            if (number := table.header.sh_info) != self._code.number and number < len(sections):
                section = sections[number]
                entries[:] = [self._aimed(entry, section, self._change(entry, section)) for entry in entries]

    def _change(
        self, entry: RelocationEntry, section: Section, bias: int | None = None, carried: Carried | None = None
    ) -> int:
        """What must be added to the addend for it to name the same code. Its symbol moves too."""
        symbol, layout = self._image.symbol(entry.symbol, "a relocation"), self._layout
        if symbol.section != self._code.number:
            return 0
        addend = self._addend(entry, section)
        if bias is None and not self._is_absolute(entry) and not is_for_debuggers(section):
            if symbol.kind != "STT_SECTION" or symbol.value + addend <= layout.start:
                return 0
            if entry.kind != _DESCRIPTOR_ENTRY or section.holds_code:
                raise self._stale(entry, section, symbol)
            bias = _DESCRIPTOR_BIAS
        old = symbol.value + addend - (bias or 0)
        if carried and carried.target is not None and layout.holds(old):
            new = layout.start + carried.target
        else:
            new = layout.moved(old, is_end=layout.holds(symbol.value) and symbol.kind != "STT_SECTION")
            is_unnamed = layout.start < old < layout.end and old != symbol.value
            if is_unnamed and layout.code.moves_lines and not is_for_debuggers(section):
                raise self._stale(entry, section, symbol)
        return new - old - (layout.moved(symbol.value) - symbol.value)

    def _is_absolute(self, entry: RelocationEntry) -> bool:
        return self._image.is_cubin or entry.kind in (1, 2, *absolute_sizes(self._image))

    def _addend(self, entry: RelocationEntry, section: Section) -> int:
        if entry.addend is not None or section.holds_code:
            return entry.addend or 0
        return self._copy.number(section, entry.offset, absolute_sizes(self._image).get(entry.kind, 8))

    def _aimed(self, entry: RelocationEntry, section: Section, change: int) -> RelocationEntry:
        if not change:
            return entry
        addend = self._addend(entry, section)
        size = None if section.holds_code else absolute_sizes(self._image).get(entry.kind)
        if entry.addend is None and not size:
            raise self._stale(entry, section, self._image.symbols()[entry.symbol])
        is_held = entry.addend is None or (addend and not self._is_shared(section))  # ptxas writes it there as well
        if size and is_held and self._copy.number(section, entry.offset, size) == addend:
            self._copy.write(section, entry.offset, size, addend + change)
        return entry if entry.addend is None else replace(entry, addend=addend + change)

    @staticmethod
    def _stale(entry: RelocationEntry, section: Section, symbol: Symbol) -> StaleError:
        return StaleError(
            f"the relocation at {entry.offset:#x} of section {section.name!r} names a place in {symbol.name[:80]}, "
            "and cannot be made to follow it"
        )
