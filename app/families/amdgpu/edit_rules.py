"""Replacing a GFX9 instruction in compiled code."""

import re
from collections.abc import Iterator, Sequence

from ...codec.instruction import Instruction
from ...editing.edit_rules import EditRules, Move, RegisterRun

_REGISTERS = re.compile(r"\b([vas])(?:(\d+)\b|\[(\d+):(\d+)\])")
_LONG_JUMP = 4  # instructions: s_getpc_b64, s_add_u32, s_addc_u32, s_setpc_b64
_NOT_A_REGISTER = re.compile(r"(?<!,) a16\b(?!,)")  # an image instruction's modifier


class Gfx9Rules(EditRules):
    def registers(self, instruction: Instruction) -> Iterator[RegisterRun]:
        text = instruction.text if instruction.variant else ""
        if text.startswith("image_"):
            text = _NOT_A_REGISTER.sub("", text)
        for file, single, first, last in _REGISTERS.findall(text):
            yield RegisterRun(file, int(single or first), 1 if single else int(last) - int(first) + 1)

    def leaves_function(self, instruction: Instruction) -> bool:
        return instruction.mnemonic == "s_call_b64"

    def broken_by(self, moves: Sequence[Move], is_resized: bool) -> Iterator[tuple[int, str]]:
        for index, (instruction, old, new) in enumerate(moves):
            if instruction.mnemonic == "s_getpc_b64":
                jumps = any(move.instruction.mnemonic == "s_setpc_b64" for move in moves[index : index + _LONG_JUMP])
                if old != new or (jumps and is_resized):
                    yield index, "the offset that is added to this address would not follow them"
