"""Replacing a GFX9 instruction in compiled code."""

import re
from collections.abc import Iterator

from ...edit_rules import EditRules, RegisterRun
from ...instruction import Instruction

_REGISTERS = re.compile(r"\b([vas])(?:(\d+)\b|\[(\d+):(\d+)\])")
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
