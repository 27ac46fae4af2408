"""A function's own `.nv.info` section, as a list of attributes to change."""

from collections.abc import Iterator, Mapping, Sequence

from .. import nv_info
from ..nv_info import Attribute, Entry, Record
from .model import JumpTable, StaleError

_MOST_DWORDS = 0xFFFF // 4
# Those with a value that is no place in the code, as `cuobjdump -elf` names and prints them.
_HARMLESS = {
    *(0x02, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A, 0x0B, 0x0C, 0x0E, 0x0F, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17),
    *(0x18, 0x19, 0x1B, 0x1E, 0x23, 0x26, 0x29, 0x2F, 0x32, 0x36, 0x37, 0x38, 0x3B, 0x3D, 0x3F, 0x42, 0x45, 0x49, 0x4A),
    *(0x4C, 0x4F, 0x50, 0x54, 0x58, 0x5C, 0x5E, 0x5F, 0x64, 0x66, 0x68, 0x6B),
}
_NAMES = {
    0x03: "JUMPTABLE_RELOCS",
    0x0D: "SYNC_STACK",
    0x3A: "COROUTINE_RESUME_ID_OFFSETS",
    0x55: "ANNOTATIONS",
    0x6A: "RT_LIVESTATE_SASS_MAP",
    0x6C: "INSTR_OFFSETS",
}


class Attributes:
    def __init__(self, records: Sequence[Record]) -> None:
        self._records = list(records)

    def packed(self) -> bytes:
        return b"".join(record.packed() for record in self._records)

    def get(self, attribute: int) -> Record | None:
        return next((record for record in self._records if record.attribute == attribute), None)

    def set(self, attribute: int, record: Record | None) -> None:
        """In the place of the first of its kind, or else last."""
        kinds = [own.attribute for own in self._records]
        place = kinds.index(attribute) if attribute in kinds else len(kinds)
        self._records = [own for own in self._records if own.attribute != attribute]
        self._records[place:place] = [record] if record else []

    def set_entries(self, old: Sequence[Entry], new: Sequence[Entry]) -> None:
        for attribute, (name, _) in nv_info.LISTS.items():
            entries = [entry for entry in new if entry.name == name]
            if sorted(entries) == sorted(entry for entry in old if entry.name == name):
                continue
            rows: list[tuple[int, ...]]
            if attribute == Attribute.COOP_GROUP_INSTR_OFFSETS:
                masks = [(*entry.details, nv_info.NO_MASK_REGISTER)[0] for entry in entries]
                self._set_dwords(Attribute.COOP_GROUP_MASK_REGIDS, masks)
                rows = [(entry.offset,) for entry in entries]
            elif attribute == Attribute.ANNOTATIONS:
                rows = [(nv_info.SPILL_OR_REFILL, entry.offset) for entry in entries]
            else:
                rows = [(entry.offset, *entry.details) for entry in entries]
            self._set_dwords(attribute, [dword for row in rows for dword in row])

    def set_jump_tables(self, tables: Mapping[int, JumpTable]) -> None:
        dwords: list[int] = []
        for record in self._records:
            if record.attribute == Attribute.INDIRECT_BRANCH_TARGETS:
                values, index = record.values, 0
                for branch, cases in nv_info.indirect_branches(values):
                    if table := tables.get(branch):
                        dwords += [table.branch, values[index + 1], len(table.cases), *table.cases]
                    index += 3 + len(cases)
        self._set_dwords(Attribute.INDIRECT_BRANCH_TARGETS, dwords)

    def _set_dwords(self, attribute: int, dwords: Sequence[int]) -> None:
        if len(dwords) > _MOST_DWORDS:
            raise StaleError(f"{_name(attribute)} has no room for so many instructions")
        self.set(attribute, Record.of_dwords(attribute, dwords) if dwords else None)

    def unknown(self) -> Iterator[str]:
        """The names of those that may hold offsets, in a layout that is not known."""
        for record in self._records:
            kind = record.attribute
            if kind == Attribute.ANNOTATIONS:
                is_known = nv_info.are_spills(record.values)
            else:
                is_known = kind in _HARMLESS or kind in nv_info.LISTS or kind == Attribute.INDIRECT_BRANCH_TARGETS
            if not is_known and record.form > nv_info.BYTE_FORMAT and record.value:
                yield _name(kind)


def _name(attribute: int) -> str:
    if attribute in _NAMES:
        return f"EIATTR_{_NAMES[attribute]}"
    return nv_info.LISTS[attribute][0] if attribute in nv_info.LISTS else f"attribute {attribute:#04x}"
