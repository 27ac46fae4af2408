"""What an input's bytes stand for. Its first bytes choose among the lists here, so their order gives it its meaning."""

import gzip
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from isaview.asm.assembler import Assembly
from isaview.codec.registry import part_of
from isaview.codec.watch import Watch
from isaview.isa.errors import UserError
from isaview.isa.target import all_targets, find_target
from isaview.listing.source.api import assemble
from isaview.listing.writer import list_with_labels
from isaview.objects.binary import Binary, Code
from isaview.objects.elf import Elf
from isaview.objects.source_format import SourceFormat
from isaview.objects.window import Window

T = TypeVar("T")

TESTS = Path(__file__).parent.parent / "tests"
ARCHES = tuple(target.id for target in all_targets())
R700_KINDS = ("program", "", "cf", "alu", "fetch")
MOST_GENERATED = 500  # lines, so that a text which grows without end is soon stopped
SAMPLES = (
    *((TESTS / "inputs/metadata" / name).read_bytes() for name in ("linked.cubin", "unlinked.cubin", "linked.co")),
    *((TESTS / "inputs/metadata" / name).read_bytes() for name in ("unlinked.o", "wave32.o")),
    *((TESTS / "inputs/binaries" / name).read_bytes() for name in ("printing.cubin", "family.cubin", "symbols.co")),
    gzip.decompress((TESTS / "analysis/samples/sm120.cubin.gz").read_bytes()),
)
"""Small ELF files."""
_LONGEST_FUNCTION = 2048
_SECTION_HEADER_BYTES, _SECTION_PLACE = 64, 24


def choose(options: Sequence[T], data: bytes) -> tuple[T, bytes]:
    return options[sum(data[:1]) % len(options)], data[1:]


@cache
def sample_functions() -> list[Code]:
    functions = (code for sample in SAMPLES for code in Binary(BytesIO(sample)).select())
    return [code for code in functions if code.window.size <= _LONGEST_FUNCTION]


@cache
def section_spans(sample: bytes) -> list[tuple[str, int, int]]:
    """Each section's name, offset and size. The first, which ELF leaves empty, stands for the section table."""
    elf = Elf(Window.of_file(BytesIO(sample)))
    spans = [
        (own.name, own.header.sh_offset, own.header.sh_size * (own.kind != "SHT_NOBITS")) for own in elf.sections()
    ]
    return [("section table", elf.header.e_shoff, len(spans) * _SECTION_HEADER_BYTES), *spans[1:]]


def with_section(data: bytes) -> tuple[bytes, str, bytes]:
    """A sample, a section's name, and the sample with the input as that section. A longer one moves to the end."""
    sample, rest = choose(SAMPLES, data)
    spans = section_spans(sample)
    number, contents = choose(range(len(spans)), rest)
    (name, start, size), file = spans[number], bytearray(sample)
    if not number:
        contents = contents[:size]
    else:
        start = start if len(contents) <= size else len(file)
        place = spans[0][1] + number * _SECTION_HEADER_BYTES + _SECTION_PLACE
        struct.pack_into("<QQ", file, place, start, len(contents))
    file[start : start + len(contents)] = contents
    return sample, name, bytes(file)


def exact_listing(functions: Iterable[Code]) -> str:
    return b"".join(listed.text for listed in list_with_labels(functions)).decode()


def shader_file(text: str) -> bytes | None:
    """The `.gsh` that `encode` writes. None if it refuses, as it must with the places of the errors."""
    target = find_target("r700")

    def assembled(source: str) -> Assembly:
        assembly = assemble(target, source, watch=Watch(most_generated=MOST_GENERATED), for_file=True)
        if not assembly.results:
            raise UserError("there is nothing to encode")
        return assembly

    try:
        file = part_of(SourceFormat, target).file(text, ".gsh", assembled)
    except UserError:
        return None
    if isinstance(file, bytes):
        return file
    assert file and all(error.line >= 1 and error.column >= 1 and error.error for error in file), file
    return None
