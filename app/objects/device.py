"""GPU ELF files: NVIDIA cubins and AMD code objects."""

import re
from collections import defaultdict
from functools import partial

from . import code_object as amdgpu
from . import magic
from .elf import CodeSection, Elf, Symbol
from .metadata.reader import ElfReader
from .parts import Function, IncompleteError, Module, Part, Skipped, enumerated
from .window import DamagedError, Window

_SYMBOL_KINDS = ("STT_FUNC", "STT_NOTYPE", amdgpu.HSA_KERNEL)
# What marks `sm_90a`: a flag in ABI 7, another in ABI 8, and since CUDA 13 a record of `.nv.compat`.
_ACCELERATED_IN_ABI_7, _ACCELERATED_IN_ABI_8 = 0x800, 0x8
_ACCELERATED_RECORD = bytes.fromhex("02090100")
_OTHER_CODE = {
    b"BC\xc0\xde": "LLVM bitcode, which becomes machine code only when it is linked",
    bytes.fromhex("03022307"): "SPIR-V, not machine code",
}


def part(payload: Window, what: str, details: str = "") -> Part:
    """The module that some bytes are, or why they are none. `details` end its title."""
    if payload.read(0, 4) == magic.ELF and is_device_file(elf := Elf(payload)):
        return module(elf, details)
    return Skipped(what, other_code(payload, "not GPU machine code"))


def other_code(payload: Window, otherwise: str) -> str:
    return _OTHER_CODE.get(payload.read(0, 4), otherwise)


def is_device_file(elf: Elf) -> bool:
    return elf.header.e_machine in ("EM_CUDA", "EM_AMDGPU")


def module(elf: Elf, details: str = "") -> Module:
    if elf.header.e_machine == "EM_CUDA":
        return Module(_cuda_machine(elf), f"cubin{details}", partial(functions, elf))
    wave_size = partial(amdgpu.common_wave_size, elf)
    return Module(amdgpu.machine(elf), f"code object{details}", partial(functions, elf), wave_size)


def functions(elf: Elf) -> list[Function]:
    sections, reader = _code_sections(elf), ElfReader(elf)
    if elf.header.e_machine == "EM_CUDA":
        found = [_cuda_function(elf, section, reader) for section in sections if section.contents.size == section.size]
    else:
        found = [function for section in sections for function in amdgpu.functions(elf, section, reader)]
    cut_off = [section for section in sections if section.contents.size < section.size]
    if not (cut_off or elf.missing):
        return found
    whole = {name for function in found for name in (function.name, *function.aliases)}
    lost = [s.name for section in cut_off for s in section.symbols if s.size and s.name not in whole]
    message = elf.missing or f"cut off or damaged: section {cut_off[0].name!r} runs past the end of the file"
    if lost:
        message += f"; not listed: {enumerated(lost)}"
    elif not found:
        message += "; no function could be found without it"
    raise IncompleteError(message, found)


def _code_sections(elf: Elf) -> list[CodeSection]:
    if not elf.has_sections:
        from . import salvage

        return salvage.code_sections(elf, _SYMBOL_KINDS)
    sections = elf.sections()
    symbols: dict[int, list[Symbol]] = defaultdict(list)
    for symbol in elf.symbols(sections, _SYMBOL_KINDS):
        symbols[symbol.section].append(symbol)
    is_stripped = all(section.kind != "SHT_SYMTAB" for section in sections)
    code = []
    for section in sections:
        if section.holds_code and not section.name.startswith((".nv.capmerc", ".nv.merc")):
            header = section.header
            contents = elf.window.clipped(header.sh_offset, header.sh_size)
            code.append(
                CodeSection(
                    section.name, header.sh_addr, header.sh_size, contents, symbols[section.number], is_stripped
                )
            )
    if sum(section.contents.size for section in code) > elf.window.size:
        raise DamagedError("damaged ELF file: its code sections overlap")
    return code


def _cuda_function(elf: Elf, section: CodeSection, reader: ElfReader) -> Function:
    """A section is one kernel. Device functions that it calls follow it there, and are its labels."""
    name = section.name.removeprefix(".text.")
    labels = {symbol.value: symbol.name for symbol in section.symbols if symbol.value}
    aliases = tuple(s.name for s in section.symbols if s.kind == "STT_FUNC" and not s.value and s.name != name)
    return Function(name, 0, section.contents, labels, elf.window, aliases, reader=reader)


def _cuda_machine(elf: Elf) -> str:
    flags = elf.header.e_flags
    if elf.header.EI_ABIVERSION < 8:
        return f"sm_{flags & 0xFF}{'a' * bool(flags & _ACCELERATED_IN_ABI_7)}"
    name = f"sm_{flags >> 8 & 0xFF}"
    if elf.has_sections:
        wanted = (".nv.compat", ".note.nv.tkinfo")
        sections = {section.name: section for section in elf.sections() if section.name in wanted}
        compat, tools = (elf.contents(sections[key]).read() if key in sections else b"" for key in wanted)
    else:
        compat, tools = b"", elf.window.read()
    if flags & _ACCELERATED_IN_ABI_8 or _ACCELERATED_RECORD in compat:
        return f"{name}a"
    # Only the tools' own command lines tell `sm_100f` from `sm_100`.
    option = re.search(rf"-arch {name}({'f' if compat else '[af]'}) ".encode(), tools)
    return name + (option[1].decode() if option else "")
