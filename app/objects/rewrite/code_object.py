"""Puts a function back into an AMD code object."""

import re
from collections.abc import Mapping
from typing import ClassVar

from ...isa.lazy import cached_property
from .. import device
from ..elf import Section
from ..elf_layouts import SHF_ALLOC
from ..metadata.hsa import CodeObjectFunction
from .debug_ranges import move_ranges
from .elf_copy import MOST_ALIGNMENT
from .model import Layout, NoRoomError
from .writer import Updater, Writer

_PAGE, _MOST_PREFETCHED = 4096, 1024
_PRELOAD_ENTRY = 256  # where firmware that preloads a kernel's arguments starts it
_HARMLESS = re.compile(
    r"\.(?:comment|llvm_addrsig|llvm\.offloading|llvmbc|llvmcmd|AMDGPU\.(?:config|csdata|gpr_maximums|disasm|comment.*)"
    r"|debug_(?:abbrev|str|line_str|str_offsets|names|macinfo|(?:gnu_)?pub(?:names|types)"
    r"|addr|ranges|rnglists|loc|loclists))"  # the last five are updated with `.debug_info`
)
_TABLES = ("SHT_SYMTAB", "SHT_SYMTAB_SHNDX", "SHT_STRTAB", "SHT_NOTE", "SHT_GROUP", "SHT_NULL")


class CodeObjectWriter(Writer[CodeObjectFunction]):
    updaters: ClassVar[Mapping[str, Updater]] = {**Writer.updaters, ".debug_info": move_ranges}

    @cached_property
    def _padding_end(self) -> int:
        """The offset of the next function, or else the section's size."""
        function = self.function
        end, size = function.offset + function.code.size, function.section.header.sh_size
        base = function.section.header.sh_addr * self.image.is_placed
        symbols = (s for s in self.image.symbols() if s.section == function.section.number and s.kind != "STT_NOTYPE")
        # In a stripped file, a function may have no symbol.
        others = (own.window.start - function.code.start + function.offset for own in device.functions(self.copy.elf))
        return int(min([size, *(at for at in (*others, *(s.value - base for s in symbols)) if at >= end)]))

    def place_code(self) -> Layout:
        function, data, limit = self.function, self.code.data, self._padding_end
        header, contents = function.section.header, self.copy.contents(function.section)
        start, end = function.offset, function.offset + function.code.size
        padding, room = bytes(contents[end:limit]), limit - start
        if limit == header.sh_size:
            # Instructions are fetched ahead, so the padding after the last function must stay, or at least its page.
            spare = -(header.sh_addr + limit) % _PAGE if self.image.is_placed else 0
            room -= max(min(len(padding), _MOST_PREFETCHED) - spare, 0)
        shift = 0
        if len(data) > room:
            if self.image.is_placed:
                raise NoRoomError(
                    f"the function has grown to {len(data):,} bytes, and with its padding it has room for {room:,}: "
                    "a linked code object cannot grow, so patch the unlinked object and link that"
                )
            if header.sh_addralign > MOST_ALIGNMENT:
                raise NoRoomError(f"the function has grown, and its section's alignment is {header.sh_addralign:,}")
            shift = len(data) - room + (room - len(data)) % max(header.sh_addralign, 4)
        filler = padding[-4:] or self.code.filler
        tail = filler * ((limit + shift - start) // len(filler)) + padding
        contents[start:limit] = data + tail[len(tail) - (limit + shift - start - len(data)) :]
        return Layout(self.code, start, end, shift, is_adjoined=end == limit < header.sh_size)

    def update_records(self, layout: Layout) -> None:
        function = self.function
        descriptor, entry = function.descriptor, layout.start + _PRELOAD_ENTRY
        if descriptor and descriptor.values.get("KERNARG_PRELOAD_SPEC_LENGTH") and layout.moved(entry) != entry:
            self.risks.append("this kernel's descriptor preloads arguments, so its second entry must stay at +0x100")
        if self.image.is_placed and self.code.moves_lines:
            with self.noting_risks():
                self._check_loader_relocations()

    def _check_loader_relocations(self) -> None:
        function = self.function
        inside = range(function.position + 1, function.position + function.code.size)
        if function.relocations:
            self.risks.append("the loader writes into this function, and its relocations cannot follow their lines")
        for section in filter(self.copy.is_loaded, self.image.sections()):
            for fixup in self.image.fixups(section):
                if fixup.addend and fixup.symbol.value + fixup.addend in inside:
                    self.risks.append(f"section {section.name!r} holds an address inside the function")

    def is_harmless(self, section: Section) -> bool:
        if section.kind in ("SHT_REL", "SHT_RELA"):  # a linker's `--emit-relocs` keeps those that it has applied
            return not self.image.is_placed or self.copy.is_loaded(section)
        is_program = section.header.sh_flags & SHF_ALLOC
        return bool(is_program or section.kind in _TABLES or _HARMLESS.fullmatch(section.name))
