"""How AMD's tools, Mesa, LLVM and the Wii U's tools write R700 code."""

import re
from collections.abc import Mapping
from typing import ClassVar

from ...asm.tool_text import ToolText
from ...codec.instruction import Instruction

_SWIZZLE = r"[\d\]]\.[xyzw01_?]{4}"
_PADDING = 18  # after two dwords, in a column for four


class R700ToolText(ToolText):
    numbered_gpus = (r"rv\d{3}", "r[67]00")
    gpu_names: ClassVar[Mapping[str, str]] = {
        "r700": "r7xx latte",
        "Evergreen": "evergreen cedar redwood juniper cypress barts turks caicos cayman",
    }
    before_gpu_in_header = (r"\b[a-z]s/\w++/",)  # Mesa's PS/RV770/R700

    operand_starts = (r"[RT]\d|_{4}|\*",)
    assembly_sign = r"(?i)\b(?:[RTC]|PV)\d*\.[xyzw_01]{1,4}\b|\b(?:ADDR|CNT)\(|____|\bKC\d\["
    has_unsigned_lines = True

    mnemonic = r"(?:[xyzwt]: *)?(\w+)"
    compares_operands = False

    def is_own_line(self, words: list[str], padding: int, text: str) -> bool:
        return padding >= _PADDING if len(words) == 2 else len(words) == 4 and bool(re.search(_SWIZZLE, text))

    def names_another(self, instruction: Instruction, assembly: str) -> bool:
        """The dialects' names differ at the end: EXPORT for EXPORT_DONE."""
        name = re.match(self.mnemonic, assembly)
        said, decoded = name and self.target.mnemonic_named(name[1]), instruction.mnemonic
        return bool(said and decoded and said not in decoded and decoded not in said)
