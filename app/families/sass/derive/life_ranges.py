"""Asks nvdisasm which registers words read and write, by reading its chart of life ranges."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from ....codec.instruction import Instruction
from ....isa.operands import Flow, Operand
from .ptx import Case, compile_cases, disassemble
from .snippets import Snippet
from .word import SIZE

_FILES = {"GPR": "R", "PRED": "P", "UGPR": "UR", "UPRED": "UP"}
_ADDRESS = re.compile(r"\s*/\*([0-9a-f]+)\*/")
_HALF = re.compile(r"/\* 0x(\w{16}) \*/\s*$")
_READ, _WRITTEN = re.compile("[vx]"), re.compile("[x^]")
_UNCHARTED = {f"UR{number}" for number in (*range(4), *range(63, 255))}
_BATCH = 8000  # words in one kernel


class Marks(NamedTuple):
    """The single registers that the chart marks on one line."""

    reads: frozenset[str]
    writes: frozenset[str]


def charted(cubin: bytes) -> Iterator[tuple[int, int, Marks]]:
    """The address, word and marks of each instruction that can be reached."""
    files: list[str] = []
    starts: list[int] = []
    address = low = 0
    for line in disassemble(cubin, "-hex", "-plr", "-lrm", "narrow").splitlines():
        code, _, chart = line.partition("// |")
        cells = chart.split("|")[:-1]
        if not cells:
            continue
        if half := _HALF.search(code):
            if start := _ADDRESS.match(code):
                address, low = int(start[1], 16), int(half[1], 16)
            else:
                rows = [(file, cell[start:]) for file, cell, start in zip(files, cells, starts, strict=True)]
                yield address, int(half[1], 16) << 64 | low, Marks(_marked(_READ, rows), _marked(_WRITTEN, rows))
        elif cells[0].strip() in _FILES:
            files = [_FILES[cell.strip()] for cell in cells]
        elif "#" in cells[0]:
            starts = [cell.index("#") + 2 for cell in cells]


def _marked(mark: re.Pattern[str], rows: list[tuple[str, str]]) -> frozenset[str]:
    return frozenset([f"{file}{found.start()}" for file, row in rows for found in mark.finditer(row)])


class LifeRanges:
    """Charts any words that go on to the next one, by writing them over the code of a kernel of ours."""

    def __init__(self, sm: int) -> None:
        self._sm = sm

    def ask(self, words: Sequence[int]) -> list[Marks]:
        return [marks for start in range(0, len(words), _BATCH) for marks in self._ask(words[start : start + _BATCH])]

    def _ask(self, words: Sequence[int]) -> list[Marks]:
        cubin, start = self._kernel
        code = b"".join(word.to_bytes(SIZE, "little") for word in words)
        found = {address: marks for address, _, marks in charted(cubin[:start] + code + cubin[start + len(code) :])}
        return [found[SIZE * index] for index in range(len(words))]

    @cached_property
    def _kernel(self) -> tuple[bytes, int]:
        """A cubin with room for a batch, and where its code starts."""
        body = "pmevent 1; " * _BATCH
        cubin, _ = compile_cases([Case(Snippet("", body, (), ""), body, {})], self._sm, "-O0")
        return cubin, next(s["sh_offset"] for s in ELFFile(io.BytesIO(cubin)).iter_sections() if s.name == ".text.k0")


def disagreement(instruction: Instruction, marks: Marks) -> str | None:
    """How an instruction's effects differ from its marks.

    The chart has nothing for `PR`, nor for some uniform registers and the operands that start at one, so those are
    left out. It marks a call with all that the ABI lets the callee use, so a call's own need only be among the marks.
    """
    if instruction.reads is None or instruction.writes is None:
        return f"{instruction.text}: its registers are not known"
    operands = [found for found in instruction.operands if found.fields or not found.file.endswith("P")]
    reads = _in_chart([found for found in operands if found.read], marks.reads)
    writes = _in_chart([found for found in operands if found.written], marks.writes)
    if (reads == marks.reads and writes == marks.writes) or (
        instruction.flow is Flow.CALL and reads <= marks.reads and not writes
    ):
        return None
    return (
        f"{instruction.text}: reads differ in {sorted(reads ^ marks.reads)}, writes in {sorted(writes ^ marks.writes)}"
    )


def _in_chart(operands: Sequence[Operand], marked: frozenset[str]) -> set[str]:
    """After an uncharted first register the rest may be marked: `LDGSTS [UR3]` takes its descriptor from UR4."""
    return {
        name
        for operand in operands
        for name in operand.names or ()
        if name not in _UNCHARTED and (name in marked or f"{operand.file}{operand.first}" not in _UNCHARTED)
    }
