"""The registers of AMD kernels: from a 64-byte descriptor, or from the header of a version 2 kernel.

The fields are those of LLVM's AMDGPU usage guide.
"""

from collections.abc import Iterator

from .elf import Elf, Section, Symbol
from .register_counts import RegisterCount, RegisterCounts
from .window import DamagedError

# In version 2 code objects a kernel's symbol has this type and points at a header, not at code.
HSA_KERNEL = "STT_LOOS"
HSA_KERNEL_HEADER_BYTES = 256

_FIELDS = "<44xII4xI"  # RSRC3, RSRC1 and the code properties; both layouts have the last two there
_FLAT_SCRATCH_INIT, _V2_XNACK = 1 << 5, 1 << 22
_ARCHITECTED_FLAT_SCRATCH = ("gfx94", "gfx95", "gfx9-4")
_UNIFIED_REGISTERS = ("gfx90a", *_ARCHITECTED_FLAT_SCRATCH)  # AGPRs follow the VGPRs in one file
_XNACK_BIT = 0x100  # of e_flags: "on" up to version 3, and later "on" or "any"


def register_counts(elf: Elf, sections: list[Section], gpu: str) -> Iterator[tuple[tuple[int, int], RegisterCounts]]:
    """For each kernel, with the section and the address of its code."""
    symbols = list(elf.symbols(sections, ("STT_FUNC", "STT_OBJECT", HSA_KERNEL)))
    descriptors = {symbol.name: symbol for symbol in symbols if symbol.kind == "STT_OBJECT"}
    for symbol in symbols:
        if symbol.kind == HSA_KERNEL and _is_defined(sections, symbol):
            yield (symbol.section, symbol.value + HSA_KERNEL_HEADER_BYTES), _counts(elf, sections, symbol, gpu)
        elif (descriptor := descriptors.get(f"{symbol.name}.kd")) and _is_defined(sections, descriptor):
            yield (symbol.section, symbol.value), _counts(elf, sections, descriptor, gpu)


def _is_defined(sections: list[Section], symbol: Symbol) -> bool:
    return 0 < symbol.section < len(sections)


def _counts(elf: Elf, sections: list[Section], descriptor: Symbol, gpu: str) -> RegisterCounts:
    section = sections[descriptor.section]
    if (offset := descriptor.value - section.header.sh_addr) < 0:
        raise DamagedError(f"the symbol {descriptor.name[:200]} lies outside its section")
    rsrc3, rsrc1, properties = elf.contents(section).unpack(_FIELDS, offset, "a kernel descriptor")
    vector_blocks, scalar_blocks = (rsrc1 & 0x3F) + 1, (rsrc1 >> 6 & 0xF) + 1

    # VCC, XNACK_MASK and FLAT_SCRATCH are the top three pairs of SGPRs. A kernel pays down to the last that it needs.
    has_xnack = elf.header.e_flags & _XNACK_BIT or (descriptor.kind == HSA_KERNEL and properties & _V2_XNACK)
    has_flat_scratch = properties & _FLAT_SCRATCH_INIT or gpu.startswith(_ARCHITECTED_FLAT_SCRATCH)
    scalar = RegisterCount(8 * scalar_blocks, 6 if has_flat_scratch else 4 if has_xnack else 2)

    is_unified = gpu.startswith(_UNIFIED_REGISTERS)
    vgprs = agprs = vector_blocks * (8 if is_unified else 4)
    if is_unified and descriptor.kind != HSA_KERNEL:  # a version 2 header has no RSRC3
        accum_offset = min(4 * ((rsrc3 & 0x3F) + 1), vgprs)
        vgprs, agprs = accum_offset, vgprs - accum_offset
    return {"s": scalar, "v": RegisterCount(vgprs), "a": RegisterCount(agprs)}
