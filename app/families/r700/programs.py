"""R700 code as whole programs, or as runs of words of one kind."""

from collections.abc import Iterator

from ...asm.assembler import Assembly
from ...codec.family import Programs
from ...codec.instruction import Instruction
from ...codec.watch import Watch
from .assembly import ProgramAssembler
from .kinds import legal_kinds, read_as
from .lines import Line
from .retyping import retype
from .words import CF


class R700Programs(Programs):
    def decode(self, data: bytes, address: int, kind: str) -> Iterator[Instruction]:
        first, *others = [kind] if kind else legal_kinds(self.target, data)
        for line in read_as(self.target, data, address, first):
            if others and line.address == address:
                line.add_note(f"read as {first}, but these bytes are also legal as {' and as '.join(others)}")
            yield line

    def legal_kinds(self, data: bytes) -> list[str]:
        return legal_kinds(self.target, data)

    def assemble(self, text: str, address: int, kind: str, watch: Watch) -> Assembly:
        return ProgramAssembler(self.target, kind, watch).assemble(text, address)

    def retype(self, instruction: Instruction, text: str) -> bytes:
        if not isinstance(instruction, Line):
            kind = instruction.variant.kind if instruction.variant else CF
            instruction = next(read_as(instruction.target, instruction.data, instruction.address, kind))
        return retype(instruction, text)
