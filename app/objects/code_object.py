"""AMD code objects: which GPU they are for, and how symbols divide their code."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from .elf import CodeSection, Elf, Symbol
from .parts import Function, MetadataReader
from .window import DamagedError, Window

# In version 2 code objects a kernel's symbol has this type and points at a header, not at code.
HSA_KERNEL = "STT_LOOS"
HSA_KERNEL_HEADER_BYTES = 256
DESCRIPTOR_SUFFIX = ".kd"
DESCRIPTOR_BYTES = 64

# The low byte of e_flags, as LLVM's AMDGPU usage guide lists it.
_MACHINES = {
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
_ISA_VERSION_NOTE, _ISA_NAME_NOTE = 3, 11

_FILLER_WORDS = (bytes(4), bytes.fromhex("000080bf"), bytes.fromhex("00009fbf"))  # zero, s_nop 0, s_code_end
_FILLER_STEP = 1 << 16
_LAST_WORDS = (bytes.fromhex("000081bf"), bytes.fromhex("1e1d80be"))  # s_endpgm, s_setpc_b64 s[30:31]


def machine(elf: Elf) -> str:
    number = elf.header.e_flags & 0xFF
    if _is_gcn(elf) and number < _FIRST_GCN_MACHINE:
        return _noted_machine(elf)
    return _MACHINES.get(number, f"AMD GPU {number:#x}")


def _is_gcn(elf: Elf) -> bool:
    return bool(elf.layouts.bits == 64 or elf.header.e_flags & 0xFF >= _FIRST_GCN_MACHINE)


def _noted_machine(elf: Elf) -> str:
    """In version 2, e_flags holds only features, and a note names the GPU."""
    for kind, note in elf.notes(b"AMD"):
        if kind == _ISA_NAME_NOTE and (name := note.read(0, 256).partition(b"-gfx")[2]):
            return "gfx" + name.replace(b"+", b":").partition(b":")[0].rstrip(b"\0").decode(errors="replace")
        if kind == _ISA_VERSION_NOTE:
            major, minor, stepping = note.unpack("<4xIII", 0, "the ISA version note")
            if (major, minor) == (9, 0) and stepping < 8:
                stepping &= ~1  # the odd steppings stand for XNACK
            return f"gfx{major}{minor}{stepping:x}"
    if elf.missing:
        raise DamagedError(elf.missing)
    return "an unnamed AMD GPU"


def descriptor_bytes(elf: Elf, symbol: Symbol) -> bytes:
    """A kernel's descriptor, or the header of a version 2 kernel."""
    section = elf.sections()[symbol.section]
    if (offset := symbol.value - section.header.sh_addr) < 0:
        raise DamagedError(f"the symbol {symbol.name[:200]} lies outside its section")
    size = HSA_KERNEL_HEADER_BYTES if symbol.kind == HSA_KERNEL else DESCRIPTOR_BYTES
    return elf.contents(section).part(offset, size, "a kernel descriptor").read()


def wave_size_in(descriptor: bytes) -> int:
    """On a GPU that has a choice. The bit is ENABLE_WAVEFRONT_SIZE32."""
    return 32 if descriptor[57] & 4 else 64


def common_wave_size(elf: Elf) -> int | None:
    """That of all the descriptors, and so of the functions that their kernels call. None if they do not tell."""
    try:
        sections = elf.sections()
        sizes = {
            wave_size_in(descriptor_bytes(elf, symbol))
            for symbol in elf.symbols(sections, ("STT_OBJECT", HSA_KERNEL))
            if 0 < symbol.section < len(sections)
            and (symbol.kind == HSA_KERNEL or symbol.name.endswith(DESCRIPTOR_SUFFIX))
        }
    except DamagedError:
        return None  # each function's metadata reports its own damage
    return sizes.pop() if len(sizes) == 1 else None


def functions(elf: Elf, section: CodeSection, reader: MetadataReader) -> list[Function]:
    """Those that are cut off are left out."""
    entries, labels = _entries(section)
    found, is_gcn = [], _is_gcn(elf)
    for offset, limit in pairwise([*sorted(entries), section.size]):
        for name, start, end, aliases in _pieces(section, entries[offset], offset, limit):
            # R600-style code counts addresses from the start of its own program.
            address = section.address + start if is_gcn else 0
            code = section.contents.part(start, end - start, "code")
            left_out = "" if code.size else "an empty function"
            found.append(Function(name, address, code, labels[offset], elf.window, aliases, left_out, reader))
    return found


def _entries(section: CodeSection) -> tuple[dict[int, list[Symbol]], dict[int, dict[int, str]]]:
    """By offset: the symbols that start a function there, and that function's labels."""
    entries: dict[int, list[Symbol]] = {}
    labels: dict[int, dict[int, str]] = defaultdict(dict)
    typed = any(symbol.kind != "STT_NOTYPE" for symbol in section.symbols)
    current = 0
    for symbol in sorted(section.symbols, key=lambda s: (s.value, s.kind == "STT_NOTYPE")):
        offset = symbol.value - section.address
        if not 0 <= offset <= section.size:
            continue
        if symbol.kind != "STT_NOTYPE" or (not typed and offset == 0):
            entries.setdefault(current := offset, []).append(symbol)
        elif offset not in entries:
            labels[current][symbol.value] = symbol.name
    entries.setdefault(0, [Symbol(section.name, "STT_NOTYPE", 0, section.address, 0)])
    return entries, labels


def _pieces(
    section: CodeSection, symbols: list[Symbol], offset: int, limit: int
) -> Iterator[tuple[str, int, int, tuple[str, ...]]]:
    """The name, start, end and aliases of what lies between some symbols' offset and the next ones'.

    The code is the longest symbol's, and runs to `limit` less any filler.
    """
    symbol, *others = sorted(symbols, key=lambda symbol: -symbol.size)
    contents = section.contents
    start = min(offset + HSA_KERNEL_HEADER_BYTES, limit) if symbol.kind == HSA_KERNEL else offset
    stated_end = max(min(offset + symbol.size, limit), start)
    aliases = tuple(other.name for other in others if other.size or not symbol.size)
    if limit > contents.size:
        if symbol.size and stated_end <= contents.size:
            yield symbol.name, start, stated_end, aliases
        return
    end = stated_end + _without_filler(contents.part(stated_end, limit - stated_end, "code"))
    if not symbol.size and end > start and contents.read(max(end - 4, 0), 4) not in _LAST_WORDS:
        end = limit  # what looks like filler may be an instruction's operand
    # In a stripped file, more code is that of functions which have lost their symbols.
    own_end = stated_end if section.is_stripped and symbol.size else end
    if own_end > start or symbol.kind != "STT_NOTYPE":
        yield symbol.name, start, own_end, aliases
    if own_end < end:
        yield f"{section.name}+{own_end:#x}", own_end, end, ()
    if symbol.size:
        yield from ((other.name, start, start, ()) for other in others if not other.size)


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
