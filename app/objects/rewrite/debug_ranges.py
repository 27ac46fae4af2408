"""Moves the ranges of code that `.debug_info` and its lists state, in place.

pyelftools finds the attributes. Its readers of the lists do not tell where each number's bytes are.
"""

import struct
from typing import Any

from ..elf import Section
from ..metadata.debug_info import reading
from ..metadata.line_program import leb128, to_leb128
from .debug import Debug
from .model import StaleError

_CODE_ADDRESSES = ("DW_AT_low_pc", "DW_AT_high_pc", "DW_AT_entry_pc", "DW_AT_call_return_pc", "DW_AT_call_pc")
_LENGTH_BYTES = {"DW_FORM_data1": 1, "DW_FORM_data2": 2, "DW_FORM_data4": 4, "DW_FORM_data8": 8}
_LOCATIONS = ("DW_AT_location", "DW_AT_frame_base", "DW_AT_LLVM_lane_pc", "DW_AT_LLVM_active_lane")
_LIST_FORMS = ("DW_FORM_sec_offset", "DW_FORM_rnglistx", "DW_FORM_loclistx")
_END, _BASE_INDEX, _INDEX_AND_LENGTH, _OFFSET_PAIR = 0, 1, 3, 4  # the kinds of entry that LLVM writes in DWARF 5
_NEW_BASE = (1 << 64) - 1


def move_ranges(debug: Debug, section: Section) -> None:
    with reading(section.name, 0):
        for unit in debug.info.dwarf().iter_CUs():
            _Unit(debug, section, unit).move()


class _Unit:
    def __init__(self, debug: Debug, section: Section, unit: Any) -> None:
        self._debug, self._section, self._unit = debug, section, unit
        self._sections, self._top = debug.copy.image.named_sections(), unit.get_top_DIE().attributes

    def move(self) -> None:
        if self._unit["version"] < 4 or "DW_AT_dwo_name" in self._top or "DW_AT_GNU_dwo_name" in self._top:
            raise StaleError("section '.debug_info' is split or older than DWARF 4, and isaview cannot update it")
        debug = self._debug
        for entry in self._unit.iter_DIEs():
            for name, found in entry.attributes.items():
                if name in _CODE_ADDRESSES and found.form == "DW_FORM_addr":
                    self._address(self._section, found.offset, found.value, name == "DW_AT_high_pc")
                elif name in _CODE_ADDRESSES and found.form.startswith("DW_FORM_addrx"):
                    self._indexed(found.raw_value)
                elif name == "DW_AT_high_pc":
                    start = entry.attributes["DW_AT_low_pc"].value
                    length = debug.moved(start + found.value, is_end=True) - debug.moved(start)
                    debug.copy.write(self._section, found.offset, _LENGTH_BYTES[found.form], length)
                elif found.form in _LIST_FORMS and name in ("DW_AT_ranges", *_LOCATIONS):
                    base = self._top["DW_AT_low_pc"].value if "DW_AT_low_pc" in self._top else 0
                    (self._list if self._unit["version"] >= 5 else self._old_list)(
                        found.value, base, name in _LOCATIONS
                    )

    def _address(self, section: Section, at: int, position: int, is_end: bool = False) -> None:
        if (offset := self._debug.offset_of(position)) is not None:
            self._debug.move_address(section, at, offset, is_end)

    def _indexed(self, index: int) -> int:
        at = self._top["DW_AT_addr_base"].value + 8 * index
        position = int.from_bytes(self._debug.info.section(".debug_addr")[at : at + 8], "little")
        self._address(self._sections[".debug_addr"], at, position)
        return position

    def _list(self, at: int, base: int, has_locations: bool) -> None:
        section = self._sections[".debug_loclists" if has_locations else ".debug_rnglists"]
        data = self._debug.info.section(section.name)
        while (kind := data[at]) != _END:
            if kind in (_BASE_INDEX, _INDEX_AND_LENGTH):
                index, at = leb128(data, at + 1)
                start = self._indexed(index)
                if kind == _BASE_INDEX:
                    base = start
                    continue
                at = self._distance(section, at, start, is_end=True)
            elif kind == _OFFSET_PAIR:
                is_empty = leb128(data, at + 1)[0] == leb128(data, leb128(data, at + 1)[1])[0]
                at = self._distance(section, self._distance(section, at + 1, base, False), base, not is_empty)
            else:
                raise StaleError(f"section {section.name!r} has an entry of kind {kind}, which isaview cannot update")
            at = sum(leb128(data, at)) if has_locations else at

    def _distance(self, section: Section, at: int, base: int, is_end: bool) -> int:
        """Moves a number that counts from an address, and gives the offset after it."""
        debug = self._debug
        old, after = leb128(debug.info.section(section.name), at)
        new = debug.moved(base + old, is_end) - debug.moved(base)
        if new >> 7 * (after - at):
            raise StaleError(
                f"section {section.name!r} has no room for a longer distance; `llvm-strip --strip-debug` removes it"
            )
        debug.copy.contents(section)[at:after] = to_leb128(new, after - at)
        return after

    def _old_list(self, at: int, base: int, has_locations: bool) -> None:
        debug, section = self._debug, self._sections[".debug_loc" if has_locations else ".debug_ranges"]
        data = debug.info.section(section.name)
        while any(pair := struct.unpack("<QQ", data[at : at + 16].ljust(16, b"\0"))):
            if pair[0] == _NEW_BASE:
                self._address(section, at + 8, base := pair[1])
                at += 16
                continue
            for place, old, is_end in ((at, pair[0], False), (at + 8, pair[1], pair[0] != pair[1])):
                if base:
                    debug.copy.write(section, place, 8, debug.moved(base + old, is_end) - debug.moved(base))
                else:
                    self._address(section, place, old, is_end)
            at += 16 + (2 + int.from_bytes(data[at + 16 : at + 18], "little")) * has_locations
