"""What a GPU ELF file records about a function, besides its code. Offsets count from the function's start."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from elftools.elf.constants import SH_FLAGS

from . import code_object as amdgpu
from . import kernel_descriptors, nv_info
from .elf import Elf, Section
from .register_counts import RegisterCounts
from .window import DamagedError, Window

# Bytes that AMD's relocations write, by type, where that is not a dword: NONE, ABS64, REL64, RELATIVE64 and REL16.
_AMD_RELOCATION_BYTES = {0: 0, 3: 8, 5: 8, 13: 8, 14: 2}
_SASS_WORD_BYTES = 16


class Records(NamedTuple):
    relocations: tuple[range, ...] = ()
    entries: frozenset[int] = frozenset()
    """Where the functions of its section start, some of them outside it."""
    registers: RegisterCounts | None = None
    """Its own, which an AMD device function lacks."""
    kernels: tuple[RegisterCounts, ...] = ()
    """Those of the kernels that could call it, where it has none of its own."""
    listed: dict[str, set[int]] | None = None
    """A cubin's lists of instruction offsets, by name."""
    is_rebuilt_when_linked: bool = False


def read_records(image: Window, code: Window) -> Records:
    """For the function whose bytes are `code`, in the ELF file `image`. Raises `DamagedError`."""
    elf = Elf(image)
    sections, place = elf.sections(), code.start - image.start
    section = next((s for s in sections if s.holds_code and 0 <= place - s.header.sh_offset < s.header.sh_size), None)
    if section is None:
        raise DamagedError("no section of the ELF file holds this code")
    address = section.header.sh_addr + place - section.header.sh_offset
    relocated = (range(span.start - address, span.stop - address) for span in _relocated(elf, sections, section))
    symbols = elf.symbols(sections, ("STT_FUNC",))
    entries = frozenset(symbol.value - address for symbol in symbols if symbol.section == section.number)
    records = Records(tuple(span for span in relocated if span.stop > 0 and span.start < code.size), entries)
    if elf.header.e_machine == "EM_CUDA":
        # From SM100 on, nvlink makes a function anew from this second copy. It passes over linked cubins.
        has_second_copy = any(other.name == f".nv.capmerc{section.name}" for other in sections)
        return records._replace(
            registers=nv_info.register_counts(elf, sections, section),
            listed=nv_info.listed_offsets(elf, sections, section),
            is_rebuilt_when_linked=has_second_copy and elf.header.e_type != "ET_EXEC",
        )
    kernels = dict(kernel_descriptors.register_counts(elf, sections, amdgpu.machine(elf)))
    if own := kernels.get((section.number, address)):
        return records._replace(registers=own)
    return records._replace(kernels=tuple(kernels.values()))


def _relocated(elf: Elf, sections: list[Section], code: Section) -> Iterator[range]:
    """The addresses that a linker or a loader is yet to write."""
    is_cubin, is_wide = elf.header.e_machine == "EM_CUDA", elf.header.e_ident.EI_CLASS == "ELFCLASS64"
    is_shared_object = elf.header.e_type == "ET_DYN"
    for table in sections:
        if table.kind not in ("SHT_REL", "SHT_RELA"):
            continue
        # A shared object's loaded tables give addresses. Any others that it keeps have been applied.
        if not (
            table.header.sh_flags & SH_FLAGS.SHF_ALLOC if is_shared_object else table.header.sh_info == code.number
        ):
            continue
        layout = struct.Struct("<" + ("Q" if is_wide else "I") * (3 if table.kind == "SHT_RELA" else 2))
        data = elf.contents(table).read()
        if len(data) % layout.size:
            raise DamagedError(f"section {table.name!r} ends inside a relocation")
        for offset, info, *_ in layout.iter_unpack(data):
            start = offset if is_shared_object else code.header.sh_addr + offset
            if is_cubin:  # the type says which bits of the word
                start, size = start - start % _SASS_WORD_BYTES, _SASS_WORD_BYTES
            else:
                size = _AMD_RELOCATION_BYTES.get(info & 0xFF, 4)
            if size:
                yield range(start, start + size)
