"""The records of an ELF file, under the specification's names.

pyelftools has them too, but importing it takes longer than listing a small file. A test holds the two equal.
"""

import struct
from collections import namedtuple
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import repeat
from typing import Any

SHF_ALLOC, SHF_EXECINSTR = 0x2, 0x4
SHN_LORESERVE, SHN_XINDEX = 0xFF00, 0xFFFF
PF_X = 0x1

# Only the values that are told apart anywhere have names.
FILE_KINDS = {1: "ET_REL", 2: "ET_EXEC", 3: "ET_DYN"}
MACHINES = {190: "EM_CUDA", 224: "EM_AMDGPU"}
SECTION_KINDS = {
    0: "SHT_NULL", 1: "SHT_PROGBITS", 2: "SHT_SYMTAB", 3: "SHT_STRTAB", 4: "SHT_RELA", 7: "SHT_NOTE", 8: "SHT_NOBITS",
    9: "SHT_REL", 11: "SHT_DYNSYM", 17: "SHT_GROUP", 18: "SHT_SYMTAB_SHNDX",
}  # fmt: skip
SYMBOL_KINDS = {0: "STT_NOTYPE", 1: "STT_OBJECT", 2: "STT_FUNC", 3: "STT_SECTION", 10: "STT_LOOS"}

_HEADER = (
    "EI_ABIVERSION e_type e_machine e_version e_entry e_phoff e_shoff e_flags"
    " e_ehsize e_phentsize e_phnum e_shentsize e_shnum e_shstrndx"
)
_SECTION = "sh_name sh_type sh_flags sh_addr sh_offset sh_size sh_link sh_info sh_addralign sh_entsize"


class Table:
    """Reads and packs records of one layout."""

    def __init__(self, layout: str, names: str) -> None:
        self._format = struct.Struct(layout)
        self._record: Any = namedtuple("Record", names)  # type: ignore[misc]
        self.record_bytes = self._format.size

    def records(self, data: bytes) -> Iterator[Any]:
        return map(tuple.__new__, repeat(self._record), self._format.iter_unpack(data))

    def packed(self, records: Iterable[Any]) -> bytes:
        return b"".join([self._format.pack(*record) for record in records])


class Layouts:
    def __init__(self, little_endian: bool, bits: int) -> None:
        self.little_endian, self.bits = little_endian, bits
        order, word = "<" if little_endian else ">", "Q" if bits == 64 else "I"
        self.header = Table(f"{order}8xB7xHHI3{word}I6H", _HEADER)
        self.sections = Table(f"{order}II4{word}II2{word}", _SECTION)
        if bits == 64:
            self.segments = Table(f"{order}II6Q", "p_type p_flags p_offset p_vaddr p_paddr p_filesz p_memsz p_align")
            self.symbols = Table(f"{order}IBBHQQ", "st_name st_info st_other st_shndx st_value st_size")
        else:
            self.segments = Table(f"{order}8I", "p_type p_offset p_vaddr p_paddr p_filesz p_memsz p_flags p_align")
            self.symbols = Table(f"{order}IIIBBH", "st_name st_value st_size st_info st_other st_shndx")


layouts = cache(Layouts)
