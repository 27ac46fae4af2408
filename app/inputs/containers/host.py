"""Where host files keep GPU code: sections of ELF and PE files, and members of static libraries."""

from collections.abc import Iterator

from .elf import Elf
from .parts import Skipped
from .window import DamagedError, Window

ARCHIVE_MAGIC = b"!<arch>\n"
PE_MAGIC = b"MZ"
_LINKED = ".nv_fatbin"
_RELOCATABLE = "__nv_relfatbin"
_SECTIONS = (_LINKED, _RELOCATABLE, ".hip_fatbin")
_PE_NAME_BYTES = 8


def elf_sections(elf: Elf) -> Iterator[Window | Skipped]:
    sections = [section for section in elf.sections() if section.kind != "SHT_NOBITS"]
    yield from _choose([(s.name, elf.contents(s)) for s in sections if s.name in _SECTIONS])
    for section in sections:
        if section.name.startswith(("__CLANG_OFFLOAD_BUNDLE__hip", ".llvm.offloading")):
            yield Skipped(f"section {section.name}", "device code that is not linked yet")


def pe_sections(window: Window) -> Iterator[Window | Skipped]:
    [header] = window.unpack("<I", 0x3C, "the DOS header")
    count, optional_size = window.unpack("<6xH12xH2x", header, "the PE header")
    full_names = {name[:_PE_NAME_BYTES].encode(): name for name in _SECTIONS}
    found = []
    for index in range(count):
        at = header + 24 + optional_size + 40 * index
        short_name, size, offset = window.unpack("<8s8xII", at, "the PE section table")
        if name := full_names.get(short_name):
            found.append((name, window.part(offset, size, f"section {name!r}")))
    yield from _choose(found)


def is_pe(window: Window) -> bool:
    header = int.from_bytes(window.read(0x3C, 4), "little")
    return window.read(0, 2) == PE_MAGIC and window.read(header, 4) == b"PE\0\0"


def _choose(sections: list[tuple[str, Window]]) -> Iterator[Window | Skipped]:
    """Like cuobjdump, leave out the linker's input where its output is there too."""
    linked = any(name == _LINKED for name, _ in sections)
    end = 0
    for name, window in sorted(sections, key=lambda section: section[1].start):
        if window.size and window.start < end:
            raise DamagedError(f"damaged file: section {name!r} overlaps another")
        end = max(end, window.start + window.size)
        if linked and name == _RELOCATABLE:
            yield Skipped(f"section {name}", f"relocatable code; its linked form in {_LINKED} is used")
        else:
            yield window


def archive_members(window: Window) -> Iterator[Window]:
    offset = len(ARCHIVE_MAGIC)
    while offset < window.size:
        size_text, end_mark = window.unpack("48x10s2s", offset, "an archive member's header")
        if end_mark != b"`\n" or not size_text.strip().isdigit():
            raise DamagedError(f"damaged archive: no member header at offset {offset:#x}")
        size = int(size_text)
        yield window.part(offset + 60, size, "an archive member")
        offset += 60 + size + size % 2
