"""The records of an ELF file, as pyelftools defines them."""

import struct
from collections import namedtuple
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

_UNSIGNED = {1: "B", 2: "H", 4: "I", 8: "Q"}


class Table:
    """Reads many records of one flat layout as plain numbers. pyelftools' own way, field by field, is far slower."""

    def __init__(self, layout: Any, little_endian: bool) -> None:
        codes = "".join(_UNSIGNED[field.sizeof()] for field in layout.subcons)
        self._format = struct.Struct(("<" if little_endian else ">") + codes)
        self._record: Any = namedtuple("Record", [field.name for field in layout.subcons])  # type: ignore[misc]
        self.record_bytes = self._format.size

    def records(self, data: bytes) -> Iterator[Any]:
        return map(self._record._make, self._format.iter_unpack(data))

    def packed(self, records: Iterable[Any]) -> bytes:
        return b"".join([self._format.pack(*record) for record in records])


class Layouts:
    def __init__(self, little_endian: bool, bits: int) -> None:
        from elftools.elf.enums import ENUM_SH_TYPE_BASE, ENUM_ST_INFO_TYPE
        from elftools.elf.structs import ELFStructs

        structs = ELFStructs(little_endian, bits)
        structs.create_basic_structs()
        structs.create_advanced_structs()
        self.header: Any = structs.Elf_Ehdr
        self.sections = Table(structs.Elf_Shdr, little_endian)
        self.segments = Table(structs.Elf_Phdr, little_endian)
        self.symbols = Table(structs.Elf_Sym, little_endian)
        self.section_kinds = {number: name for name, number in ENUM_SH_TYPE_BASE.items()}
        self.symbol_kinds = {number: name for name, number in ENUM_ST_INFO_TYPE.items()}


layouts = cache(Layouts)
