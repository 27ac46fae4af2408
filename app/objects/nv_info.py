"""A cubin's `.nv.info` attributes. Their numbers and layouts are as `cuobjdump -elf` shows them."""

import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import chain, repeat
from typing import NamedTuple

from .elf import Elf, Section
from .window import DamagedError

RESERVED_REGISTERS = 2  # ptxas never names the last two of a kernel's count
FLAG_FORMAT, BYTE_FORMAT, SIZED_FORMAT = 1, 2, 4  # all but the last hold their value in the header
SPILL_OR_REFILL = 1
NO_MASK_REGISTER = 0xFFFFFFFF

# Each list's name, and the dwords in one of its records, of which the first is an instruction's offset.
LISTS = {
    0x1C: ("EIATTR_EXIT_INSTR_OFFSETS", 1),
    0x1D: ("EIATTR_S2RCTAID_INSTR_OFFSETS", 1),
    0x25: ("EIATTR_LD_CACHEMOD_INSTR_OFFSETS", 1),
    0x27: ("EIATTR_ATOM_SYS_INSTR_OFFSETS", 1),
    0x28: ("EIATTR_COOP_GROUP_INSTR_OFFSETS", 1),
    0x2D: ("EIATTR_ATOMF16_EMUL_INSTR_OFFSETS", 1),
    0x2E: ("EIATTR_ATOM16_EMUL_INSTR_REG_MAP", 2),
    0x31: ("EIATTR_INT_WARP_WIDE_INSTR_OFFSETS", 1),
    0x39: ("EIATTR_MBARRIER_INSTR_OFFSETS", 4),
    0x40: ("EIATTR_INSTR_REG_MAP", 3),
    0x44: ("EIATTR_UNUSED_LOAD_BYTE_OFFSET", 2),
    0x46: ("EIATTR_SYSCALL_OFFSETS", 1),
    0x55: ("EIATTR_ANNOTATIONS", 2),  # here the offset is the second
    0x57: ("EIATTR_STACK_CANARY_TRAP_OFFSETS", 1),
    0x59: ("EIATTR_LOCAL_CTA_ASYNC_STORE_OFFSETS", 1),
    0x65: ("EIATTR_IGNOREOOB_CP_ASYNC_BULK_INSTR_OFFSETS", 1),
}


class Attribute(IntEnum):
    CTAIDZ_USED = 0x04
    MAX_THREADS = 0x05
    PARAM_CBANK = 0x0A
    REQNTID = 0x10
    FRAME_SIZE = 0x11
    MIN_STACK_SIZE = 0x12
    KPARAM_INFO = 0x17
    MAXREG_COUNT = 0x1B
    COOP_GROUP_INSTR_OFFSETS = 0x28
    COOP_GROUP_MASK_REGIDS = 0x29
    REGCOUNT = 0x2F
    INDIRECT_BRANCH_TARGETS = 0x34
    CTA_PER_CLUSTER = 0x3D
    KPARAM_INFO_V2 = 0x45
    NUM_BARRIERS = 0x4C
    REG_RECONFIG = 0x54
    ANNOTATIONS = 0x55


class Record(NamedTuple):
    """An attribute as its section has it."""

    form: int
    attribute: int
    value: int
    """Its one small value, or the size of its data."""
    data: bytes = b""

    @classmethod
    def of_dwords(cls, attribute: int, dwords: Sequence[int]) -> "Record":
        return cls(SIZED_FORMAT, attribute, 4 * len(dwords), struct.pack(f"<{len(dwords)}I", *dwords))

    @property
    def values(self) -> Sequence[int]:
        return struct.unpack_from(f"<{self.value // 4}I", self.data) if self.form == SIZED_FORMAT else (self.value,)

    def packed(self) -> bytes:
        return struct.pack("<BBH", self.form, self.attribute, self.value) + self.data


class Entry(NamedTuple):
    """An instruction in one of a function's lists."""

    name: str
    offset: int
    details: tuple[int, ...]
    """What else is recorded about it."""


def records(elf: Elf, section: Section) -> Iterator[Record]:
    data, offset = elf.contents(section).read(), 0
    for _ in range(elf.most_records):
        if offset + 4 > len(data):
            return
        form, attribute, value = struct.unpack_from("<BBH", data, offset)
        if not 0 < form <= SIZED_FORMAT:
            raise DamagedError(f"section {section.name!r} has no attribute at offset {offset:#x}")
        end = offset + 4 + value * (form == SIZED_FORMAT)
        if end > len(data):
            raise DamagedError(f"section {section.name!r} ends inside an attribute, at offset {offset:#x}")
        yield Record(form, attribute, value, data[offset + 4 : end])
        offset = end
    raise DamagedError(f"section {section.name!r} is past this file's limit of {elf.most_records:,} attributes")


def attributes(elf: Elf, section: Section) -> Iterator[tuple[int, Sequence[int]]]:
    """Each attribute's number, and its dwords or its one small value."""
    return ((record.attribute, record.values) for record in records(elf, section))


def entries(found: Mapping[int, list[Sequence[int]]]) -> Iterator[Entry]:
    """Those of all the lists among a function's attributes, but for its jump tables."""
    for attribute, lists in found.items():
        values = [value for own in lists for value in own]
        if attribute == Attribute.ANNOTATIONS:
            offsets = values[1::2] if are_spills(values) else ()
            yield from (Entry(LISTS[attribute][0], offset, ()) for offset in offsets)
        elif attribute == Attribute.COOP_GROUP_INSTR_OFFSETS:
            masks = chain(*found.get(Attribute.COOP_GROUP_MASK_REGIDS, ()), repeat(NO_MASK_REGISTER))
            for offset, mask in zip(values, masks, strict=False):
                yield Entry(LISTS[attribute][0], offset, () if mask == NO_MASK_REGISTER else (mask,))
        elif attribute in LISTS:
            name, dwords = LISTS[attribute]
            yield from (
                Entry(name, values[n], tuple(values[n + 1 : n + dwords])) for n in range(0, len(values), dwords)
            )


def has_details(name: str) -> bool:
    """Whether a list's entries are more than offsets."""
    return any(own == name and dwords > 1 for own, dwords in LISTS.values())


def are_spills(annotations: Sequence[int]) -> bool:
    """Other kinds of annotation have other layouts."""
    return set(annotations[::2]) <= {SPILL_OR_REFILL}


def listed_offsets(found: Mapping[int, list[Sequence[int]]]) -> dict[str, set[int]]:
    """The instructions that a function's attributes name, by the attribute's name."""
    lists: dict[str, set[int]] = defaultdict(set)
    for entry in entries(found):
        lists[entry.name].add(entry.offset)
    for values in found.get(Attribute.INDIRECT_BRANCH_TARGETS, ()):
        lists["EIATTR_INDIRECT_BRANCH_TARGETS"].update(branch for branch, _ in indirect_branches(values))
    return dict(lists)


def indirect_branches(values: Sequence[int]) -> Iterator[tuple[int, Sequence[int]]]:
    """Each record is the branch's offset, a dword of flags, the number of its targets, and those.

    A record that is cut short has no targets.
    """
    index = 0
    while index + 3 <= len(values):
        end = index + 3 + values[index + 2]
        yield values[index], values[index + 3 : end] if end <= len(values) else ()
        index = end
