"""GPU ELF files: NVIDIA cubins and AMD code objects."""

from collections import defaultdict

from .elf import Elf, Section, Symbol
from .parts import Function
from .window import DamagedError, Window

# The low byte of e_flags, as LLVM's AMDGPU usage guide lists it.
_AMD_MACHINES = {
    0x01: "r600", 0x02: "r630", 0x03: "rs880", 0x04: "rv670", 0x05: "rv710", 0x06: "rv730", 0x07: "rv770",
    0x08: "cedar", 0x09: "cypress", 0x0A: "juniper", 0x0B: "redwood", 0x0C: "sumo", 0x0D: "barts",
    0x0E: "caicos", 0x0F: "cayman", 0x10: "turks", 0x20: "gfx600", 0x21: "gfx601", 0x22: "gfx700",
    0x23: "gfx701", 0x24: "gfx702", 0x25: "gfx703", 0x26: "gfx704", 0x28: "gfx801", 0x29: "gfx802",
    0x2A: "gfx803", 0x2B: "gfx810", 0x2C: "gfx900", 0x2D: "gfx902", 0x2E: "gfx904", 0x2F: "gfx906",
    0x30: "gfx908", 0x31: "gfx909", 0x32: "gfx90c", 0x33: "gfx1010", 0x34: "gfx1011", 0x35: "gfx1012",
    0x36: "gfx1030", 0x37: "gfx1031", 0x38: "gfx1032", 0x39: "gfx1033", 0x3A: "gfx602", 0x3B: "gfx705",
    0x3C: "gfx805", 0x3D: "gfx1035", 0x3E: "gfx1034", 0x3F: "gfx90a", 0x40: "gfx940", 0x41: "gfx1100",
    0x42: "gfx1013", 0x43: "gfx1150", 0x44: "gfx1103", 0x45: "gfx1036", 0x46: "gfx1101", 0x47: "gfx1102",
    0x48: "gfx1200", 0x49: "gfx1250", 0x4A: "gfx1151", 0x4B: "gfx941", 0x4C: "gfx942", 0x4E: "gfx1201",
    0x4F: "gfx950", 0x51: "gfx9-generic", 0x52: "gfx10-1-generic", 0x53: "gfx10-3-generic",
    0x54: "gfx11-generic", 0x55: "gfx1152", 0x58: "gfx1153", 0x59: "gfx12-generic", 0x5A: "gfx1251",
    0x5F: "gfx9-4-generic",
}  # fmt: skip
_FIRST_GCN_MACHINE = 0x20

# In version 2 code objects a kernel's symbol has this type and points at a header, not at code.
_HSA_KERNEL = "STT_LOOS"
_HSA_KERNEL_HEADER_BYTES = 256
_FILLER_WORDS = (bytes(4), bytes.fromhex("00009fbf"))  # zero, and the s_code_end of later GPUs
_FILLER_STEP = 1 << 16


def machine(elf: Elf) -> str | None:
    """The GPU that an ELF file is for; None for a host file."""
    flags = elf.header.e_flags
    if elf.header.e_machine == "EM_CUDA":
        abi = elf.header.e_ident.EI_ABIVERSION
        return f"sm_{(flags >> 8 if abi >= 8 else flags) & 0xFF}"
    if elf.header.e_machine == "EM_AMDGPU":
        return _AMD_MACHINES.get(flags & 0xFF, f"AMD GPU {flags & 0xFF:#x}")
    return None


def functions(elf: Elf) -> list[Function]:
    sections = elf.sections()
    code = [s for s in sections if s.holds_code and not s.name.startswith((".nv.capmerc", ".nv.merc"))]
    if sum(elf.contents(section).size for section in code) > elf.window.size:
        raise DamagedError("damaged ELF file: its code sections overlap")
    symbols: dict[int, list[Symbol]] = defaultdict(list)
    for symbol in elf.symbols(sections, ("STT_FUNC", "STT_NOTYPE", _HSA_KERNEL)):
        symbols[symbol.section].append(symbol)
    if elf.header.e_machine == "EM_CUDA":
        return [_cuda_function(elf, section, symbols[section.number]) for section in code]
    return [function for s in code for function in _amd_functions(elf, s, symbols[s.number])]


def _cuda_function(elf: Elf, section: Section, symbols: list[Symbol]) -> Function:
    """A section is one kernel. Device functions that it calls follow it there, and are its labels."""
    labels = {symbol.value: symbol.name for symbol in symbols if symbol.value}
    return Function(section.name.removeprefix(".text."), 0, elf.contents(section), labels, elf.window)


def _amd_functions(elf: Elf, section: Section, symbols: list[Symbol]) -> list[Function]:
    """Each function runs to the next one, less the filler that follows its stated size."""
    contents = elf.contents(section)
    base = section.header.sh_addr
    entries: dict[int, Symbol] = {}
    labels: dict[int, dict[int, str]] = defaultdict(dict)
    typed = any(symbol.kind != "STT_NOTYPE" for symbol in symbols)
    current = 0
    for symbol in sorted(symbols, key=lambda s: (s.value, s.kind == "STT_NOTYPE")):
        offset = symbol.value - base
        if not 0 <= offset < contents.size or offset in entries:
            continue
        if symbol.kind != "STT_NOTYPE" or (not typed and offset == 0):
            entries[current := offset] = symbol
        else:
            labels[current][symbol.value] = symbol.name
    entries.setdefault(0, Symbol(section.name, "STT_NOTYPE", section.number, base, 0))

    found = []
    starts = sorted(entries)
    for offset, end in zip(starts, [*starts[1:], contents.size], strict=True):
        symbol = entries[offset]
        start = min(offset + _HSA_KERNEL_HEADER_BYTES, end) if symbol.kind == _HSA_KERNEL else offset
        if 0 < symbol.size < end - offset:
            stated_end = max(offset + symbol.size, start)
            end = stated_end + _without_filler(contents.part(stated_end, end - stated_end, "code"))
        # R600-style code counts addresses from the start of its own program.
        address = base + start if elf.header.e_flags & 0xFF >= _FIRST_GCN_MACHINE else 0
        code = contents.part(start, end - start, "code")
        found.append(Function(symbol.name, address, code, labels[offset], elf.window))
    return found


def _without_filler(gap: Window) -> int:
    """Reads from the end in steps, since a false size can leave nearly the whole file as the gap."""
    end = gap.size
    while end:
        start = max(end - _FILLER_STEP, 0)
        step = gap.read(start, end - start)
        kept = len(step) - (len(step) - len(step.rstrip(b"\0"))) // 4 * 4
        while step.endswith(_FILLER_WORDS, 0, kept):
            kept -= 4
        end = start + kept
        if kept:
            break
    return end
