"""A cubin's `.nv.info` attributes. Their numbers and layouts are as `cuobjdump -elf` shows them."""

import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .elf import Elf, Section
from .register_counts import RegisterCount, RegisterCounts
from .window import DamagedError

RESERVED_REGISTERS = 2  # ptxas never names the last two of a kernel's count
_SIZED_FORMAT = 4  # the other formats hold their value in the header
_REGCOUNT, _INDIRECT_BRANCH_TARGETS, _ANNOTATIONS = 0x2F, 0x34, 0x55
_SPILL_OR_REFILL = 1
_SYMBOL_MASK = 0xFFFFFF  # of a code section's sh_info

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


def register_counts(elf: Elf, sections: list[Section], code: Section) -> RegisterCounts | None:
    symbol = code.header.sh_info & _SYMBOL_MASK
    for attribute, values in _attributes(elf, [section for section in sections if section.name == ".nv.info"]):
        if attribute == _REGCOUNT and len(values) == 2 and values[0] == symbol:
            return {"R": RegisterCount(values[1], RESERVED_REGISTERS)}
    return None


def listed_offsets(elf: Elf, sections: list[Section], code: Section) -> dict[str, set[int]]:
    own = [s for s in sections if s.name.startswith(".nv.info.") and s.header.sh_info == code.number]
    lists: dict[str, set[int]] = defaultdict(set)
    for attribute, values in _attributes(elf, own):
        if attribute in _LISTS:
            name, dwords = _LISTS[attribute]
            lists[f"EIATTR_{name}"].update(values[::dwords])
        elif attribute == _INDIRECT_BRANCH_TARGETS:
            lists["EIATTR_INDIRECT_BRANCH_TARGETS"].update(_indirect_branches(values))
        elif attribute == _ANNOTATIONS and set(values[::2]) == {_SPILL_OR_REFILL}:
            lists["EIATTR_ANNOTATIONS"].update(values[1::2])
    return dict(lists)


def _indirect_branches(values: Sequence[int]) -> Iterator[int]:
    """Each record is the branch's offset, a dword of flags, the number of its targets, and those."""
    index = 0
    while index + 3 <= len(values):
        yield values[index]
        index += 3 + values[index + 2]


def _attributes(elf: Elf, sections: list[Section]) -> Iterator[tuple[int, Sequence[int]]]:
    for section in sections:
        data, offset = elf.contents(section).read(), 0
        while offset + 4 <= len(data):
            form, attribute, size = struct.unpack_from("<BBH", data, offset)
            offset += 4
            if form == _SIZED_FORMAT:
                if offset + size > len(data):
                    raise DamagedError(f"section {section.name!r} ends inside an attribute")
                yield attribute, struct.unpack_from(f"<{size // 4}I", data, offset)
                offset += size
