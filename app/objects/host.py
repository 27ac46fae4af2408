"""The sections in which ELF, PE and COFF files for the host keep GPU code."""

from collections.abc import Iterator
from typing import NamedTuple

from . import magic
from .elf import Elf
from .parts import Skipped
from .window import DamagedError, Window

LINKED = ".nv_fatbin"
RELOCATABLE = "__nv_relfatbin"
ONE_IMAGE = "__CLANG_OFFLOAD_BUNDLE__"  # and the target: a bundle's entry as a section of its own
_SECTIONS = (LINKED, RELOCATABLE, ".hip_fatbin", ".llvm.offloading")
IMPORTS = Skipped("imports", "an import library only names what is in its DLL; open the DLL")
_LINKING_SYMBOL = "__cudaRegisterLinkedBinary"
_COFF_NAME_BYTES = 8
_COFF_SECTION_BYTES = 40


class HostSection(NamedTuple):
    name: str
    contents: Window


def elf_sections(elf: Elf) -> Iterator[HostSection | Skipped]:
    for section in elf.sections():
        if name := _known_name(section.name):
            if section.kind == "SHT_NOBITS":
                yield Skipped(f"section {name}", "its contents were left out of this file")
            else:
                yield from _section(elf.window, name, section.header.sh_offset, section.header.sh_size)
    if elf.missing:
        yield Skipped.damage(elf.missing)


def is_device_linked(elf: Elf) -> bool:
    """Whether all relocatable code has been through nvlink, whose output defines a symbol that each part needs."""
    if elf.header.e_type == "ET_REL":
        return False
    dynamic = [s._replace(kind=None) if s.kind == "SHT_SYMTAB" else s for s in elf.sections()]
    return not any(s.name.startswith(_LINKING_SYMBOL) and not s.section for s in elf.symbols(dynamic, ("STT_NOTYPE",)))


def is_coff(window: Window) -> bool:
    """Whether this is a COFF object, or a PE file."""
    start = window.read(0, magic.START_BYTES)
    if (header := magic.pe_header_offset(start)) is not None:
        return window.read(header, 4) == b"PE\0\0"
    return magic.is_coff(start) or magic.is_big_coff(start)


def coff_sections(window: Window) -> Iterator[HostSection | Skipped]:
    start = window.read(0, magic.START_BYTES)
    if magic.is_big_coff(start):
        count, symbols, symbol_count = window.unpack("<44xIII", 0, "the COFF header")
        table, names = 56, symbols + 20 * symbol_count
    else:
        header = 0 if (signature := magic.pe_header_offset(start)) is None else signature + 4
        count, symbols, symbol_count, optional_size = window.unpack("<2xH4xIIH2x", header, "the COFF header")
        table, names = header + 20 + optional_size, symbols + 18 * symbol_count
    end = names + max(int.from_bytes(window.read(names, 4), "little"), 4) if symbols else 0
    for number in range(count):
        name, size, offset = window.unpack("<8s8xII", table + _COFF_SECTION_BYTES * number, "the COFF section table")
        name = name.rstrip(b"\0")
        if name.startswith(b"/") and name[1:].isdigit():
            name, found, _ = window.read(names + int(name[1:]), 256).partition(b"\0")
            if not found and window.read(offset, magic.START_BYTES).startswith(magic.PACKS):
                name = _SECTIONS[-1].encode()  # the names are cut off, and any will do
        if name.startswith(b".idata$"):
            yield IMPORTS
        elif offset:
            end = max(end, offset + size)
            if known := _known_name(name.decode(errors="replace")):
                yield from _section(window, known, offset, size)
    if end > window.size:
        yield Skipped.damage(window.shortfall(0, end, "the file"))


def without_overlap(sections: list[HostSection]) -> list[HostSection]:
    """In the order of the file."""
    end = 0
    for name, window in (ordered := sorted(sections, key=lambda section: section.contents.start)):
        if window.start < end:
            raise DamagedError(f"damaged file: section {name!r} overlaps another")
        end = window.start + window.size
    return ordered


def _known_name(name: str) -> str | None:
    """A PE file keeps only the start of a name."""
    if name.startswith(ONE_IMAGE):
        return None if name.startswith(f"{ONE_IMAGE}host") else name
    return next((full for full in _SECTIONS if name.startswith(full) or name == full[:_COFF_NAME_BYTES]), None)


def _section(window: Window, name: str, offset: int, size: int) -> Iterator[HostSection | Skipped]:
    if (contents := window.clipped(offset, size)).size:
        yield HostSection(name, contents)
    if contents.size < size:
        yield Skipped.damage(window.shortfall(offset, size, f"section {name!r}"))
