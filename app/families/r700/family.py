"""ATI R700: a control-flow list that points at ALU and fetch clauses. A word does not say which it belongs to."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from ...asm.assembler import Assembly
from ...asm.watch import Watch
from ...codec.diagnosis import EncodeError, unknown_mnemonic
from ...codec.family import Check, Family
from ...codec.instruction import Instruction, Problem
from ...isa.bits import Bits
from ...isa.target import Target
from ...isa.types.base import Source
from . import checks
from .assembly import ProgramAssembler
from .kinds import legal_kinds, read_as
from .lines import Line
from .retyping import retype
from .source import COMMENT_MARKS
from .words import ALU, CF, FETCH, FETCH_SIZE, PROGRAM, SLOT_SIZE, size_of

_OP3_MARK = Bits.parse("49:47")


class R700(Family):
    unit = size_of_bad_line = SLOT_SIZE
    longest = FETCH_SIZE
    printed_word_size = 4
    kinds = (CF, ALU, FETCH, PROGRAM)
    program_kind = PROGRAM
    is_sequential = False
    comment_marks = COMMENT_MARKS
    checks: ClassVar[Mapping[str, Check]] = {"reserved": checks.reserved, "sources": checks.sources}
    mnemonic_pattern = re.compile(r"(?:[xyzwt]:)?(\w+)")

    def walk(self, target: Target, data: bytes, address: int, kind: str = "") -> Iterator[Instruction]:
        first, *others = [kind] if kind else legal_kinds(target, data)
        for line in read_as(target, data, address, first):
            if others and line.address == address:
                line.remark(f"read as {first}, but these bytes are also legal as {' and as '.join(others)}")
            yield line

    def readings(self, target: Target, data: bytes) -> list[str]:
        return legal_kinds(target, data)

    def assemble(self, target: Target, text: str, address: int, kind: str, watch: Watch) -> Assembly:
        results = ProgramAssembler(target, kind, watch).assemble(text, address)
        return Assembly(results, [result.address if isinstance(result, Instruction) else 0 for result in results])

    def retype(self, instruction: Instruction, text: str) -> bytes:
        if not isinstance(instruction, Line):
            kind = instruction.variant.kind if instruction.variant else CF
            instruction = next(read_as(instruction.target, instruction.data, instruction.address, kind))
        return retype(instruction, text)

    def size_of(self, word: int, kind: str) -> int:
        return size_of(kind)

    def unknown_opcode(self, target: Target, data: bytes, kind: str) -> Problem:
        word = int.from_bytes(data, "little")
        if kind == ALU:
            name, bits = ("OP3", "49:45") if _OP3_MARK.extract(word) else ("OP2", "49:39")
        else:
            name, bits = ("ALU clause", "61:58") if word >> 61 & 1 else ("control-flow", "61:55")
        field = Bits.parse(bits)
        message = f"no {target.name} {name} instruction has the opcode {field.extract(word)} ({field.describe()})"
        return Problem("error", message, field.mask)

    def mnemonics_for(self, target: Target, source: Source) -> list[str]:
        found = self.mnemonic_pattern.match(source.text)
        if not found:
            raise EncodeError(source.offset_in_original(0), "expected an instruction's name")
        if not (mnemonic := target.mnemonic_named(found[1])):
            raise unknown_mnemonic(target, source, found.start(1), source.cased[slice(*found.span(1))])
        source.name = found.span(1)
        return [mnemonic]


FAMILY = R700()
