"""A cubin's `.nv.info` attributes. Their numbers and layouts are as `cuobjdump -elf` shows them."""

import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from .elf import Elf, Section
from .window import DamagedError

RESERVED_REGISTERS = 2  # ptxas never names the last two of a kernel's count
_SIZED_FORMAT = 4  # the other formats hold their value in the header
_SPILL_OR_REFILL = 1

# Each list's name, and the dwords in one of its records, of which the first is an instruction's offset.
_LISTS = {
    0x1C: ("EXIT_INSTR_OFFSETS", 1),
    0x1D: ("S2RCTAID_INSTR_OFFSETS", 1),
    0x25: ("LD_CACHEMOD_INSTR_OFFSETS", 1),
    0x27: ("ATOM_SYS_INSTR_OFFSETS", 1),
    0x28: ("COOP_GROUP_INSTR_OFFSETS", 1),
    0x2D: ("ATOMF16_EMUL_INSTR_OFFSETS", 1),
    0x2E: ("ATOM16_EMUL_INSTR_REG_MAP", 2),
    0x31: ("INT_WARP_WIDE_INSTR_OFFSETS", 1),
    0x39: ("MBARRIER_INSTR_OFFSETS", 4),
    0x40: ("INSTR_REG_MAP", 3),
    0x44: ("UNUSED_LOAD_BYTE_OFFSET", 2),
    0x46: ("SYSCALL_OFFSETS", 1),
    0x57: ("STACK_CANARY_TRAP_OFFSETS", 1),
    0x59: ("LOCAL_CTA_ASYNC_STORE_OFFSETS", 1),
    0x65: ("IGNOREOOB_CP_ASYNC_BULK_INSTR_OFFSETS", 1),
}


class Attribute(IntEnum):
    MAX_THREADS = 0x05
    PARAM_CBANK = 0x0A
    REQNTID = 0x10
    FRAME_SIZE = 0x11
    MIN_STACK_SIZE = 0x12
    KPARAM_INFO = 0x17
    MAXREG_COUNT = 0x1B
    REGCOUNT = 0x2F
    INDIRECT_BRANCH_TARGETS = 0x34
    CTA_PER_CLUSTER = 0x3D
    KPARAM_INFO_V2 = 0x45
    NUM_BARRIERS = 0x4C
    ANNOTATIONS = 0x55


def attributes(elf: Elf, section: Section) -> Iterator[tuple[int, Sequence[int]]]:
    """Each attribute's number, and its dwords or its one small value."""
    data, offset = elf.contents(section).read(), 0
    for _ in range(elf.most_records):
        if offset + 4 > len(data):
            return
        form, attribute, size = struct.unpack_from("<BBH", data, offset)
        if not 0 < form <= _SIZED_FORMAT:
            raise DamagedError(f"section {section.name!r} has no attribute at offset {offset:#x}")
        if form < _SIZED_FORMAT:
            yield attribute, (size,)
        elif offset + 4 + size > len(data):
            raise DamagedError(f"section {section.name!r} ends inside an attribute, at offset {offset:#x}")
        else:
            yield attribute, struct.unpack_from(f"<{size // 4}I", data, offset + 4)
            offset += size
        offset += 4
    raise DamagedError(f"section {section.name!r} is past this file's limit of {elf.most_records:,} attributes")


def listed_offsets(found: Mapping[int, list[Sequence[int]]]) -> dict[str, set[int]]:
    """The instructions that a function's attributes name, by the attribute's name."""
    lists: dict[str, set[int]] = defaultdict(set)
    for attribute, records in found.items():
        for values in records:
            if attribute in _LISTS:
                name, dwords = _LISTS[attribute]
                lists[f"EIATTR_{name}"].update(values[::dwords])
            elif attribute == Attribute.INDIRECT_BRANCH_TARGETS:
                lists["EIATTR_INDIRECT_BRANCH_TARGETS"].update(branch for branch, _ in indirect_branches(values))
            elif attribute == Attribute.ANNOTATIONS and set(values[::2]) == {_SPILL_OR_REFILL}:
                lists["EIATTR_ANNOTATIONS"].update(values[1::2])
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
