"""Replacing an AMD instruction in compiled code."""

from collections.abc import Iterator, Sequence

from ...codec.instruction import Instruction
from ...editing.edit_rules import EditRules, Move, RegisterRun
from ...isa.operands import Flow
from ...isa.template import Value, printed
from .types.operands import Operand

_COUNTED_FILES = ("v", "a", "s")  # a kernel's descriptor says how many it has of each
_LONG_JUMP = 4  # instructions: s_getpc_b64, s_add_u32, s_addc_u32, s_setpc_b64


class AmdEditRules(EditRules):
    def registers(self, instruction: Instruction) -> Iterator[RegisterRun]:
        """The registers that the word holds: a relative move's base, and the least that an image address takes."""
        word = instruction.word
        for part in printed(instruction.variant.syntax if instruction.variant else (), word):
            if isinstance(part, Value) and isinstance(part.type, Operand):
                for file, first, count in part.type.registers(part.bits.extract(word), instruction.context):
                    if file in _COUNTED_FILES:
                        yield RegisterRun(file, first, count or part.type.dwords)

    def leaves_function(self, instruction: Instruction) -> bool:
        return instruction.flow is Flow.CALL

    def broken_by(self, moves: Sequence[Move], is_resized: bool) -> Iterator[tuple[int, str]]:
        for index, (instruction, old, new) in enumerate(moves):
            if instruction.mnemonic == "s_getpc_b64":
                jumps = any(move.instruction.mnemonic == "s_setpc_b64" for move in moves[index : index + _LONG_JUMP])
                if old != new or (jumps and is_resized):
                    yield index, "the offset that is added to this address would not follow them"
