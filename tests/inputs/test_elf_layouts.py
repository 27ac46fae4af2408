"""Our records of an ELF file are pyelftools'."""

import random

import pytest
from elftools.elf import constants, enums
from elftools.elf.structs import ELFStructs
from isaview.objects import elf_layouts

PYELFTOOLS_NAMES = {"header": "Elf_Ehdr", "sections": "Elf_Shdr", "segments": "Elf_Phdr", "symbols": "Elf_Sym"}


@pytest.mark.parametrize("little_endian", [True, False])
@pytest.mark.parametrize("bits", [32, 64])
@pytest.mark.parametrize("table", PYELFTOOLS_NAMES)
def test_each_field_has_its_place(little_endian, bits, table):
    structs = ELFStructs(little_endian, bits)
    structs.create_basic_structs()
    structs.create_advanced_structs()
    theirs, ours = getattr(structs, PYELFTOOLS_NAMES[table]), getattr(elf_layouts.layouts(little_endian, bits), table)
    data = random.Random(bits).randbytes(theirs.sizeof())
    expected, offset = {}, 0
    for field in theirs.subcons:
        piece = data[offset : offset + field.sizeof()]
        if field.name == "e_ident":
            expected["EI_ABIVERSION"] = piece[8]
        else:
            expected[field.name] = int.from_bytes(piece, "little" if little_endian else "big")
        offset += len(piece)
    assert [record._asdict() for record in ours.records(data)] == [expected]


def test_each_name_has_its_number():
    known = enums.ENUM_E_TYPE | enums.ENUM_E_MACHINE | enums.ENUM_SH_TYPE_BASE | enums.ENUM_ST_INFO_TYPE
    for names in (elf_layouts.FILE_KINDS, elf_layouts.MACHINES, elf_layouts.SECTION_KINDS, elf_layouts.SYMBOL_KINDS):
        assert [known[name] for name in names.values()] == list(names)
    flags = {**vars(constants.SH_FLAGS), **vars(constants.SHN_INDICES), **vars(constants.P_FLAGS)}
    ours = {name: value for name, value in vars(elf_layouts).items() if name.startswith(("SHF_", "SHN_", "PF_"))}
    assert ours and ours.items() <= flags.items()
