"""AMD assembly as LLVM writes it: suffixes that choose an encoding, older spellings and symbols."""

import re

from ...codec.diagnosis import read_mnemonic
from ...codec.encoder import Encoding
from ...codec.exact import exact_text
from ...codec.family import Syntax
from ...codec.instruction import Instruction, Problem
from ...isa.types.base import Source
from .shortcut import shortcut_of
from .spellings import in_todays_syntax, plainer_reason

_NAME = re.compile(r"(\w+?)(?:_e32|_e64_dpp|_e64|_sdwa|_dpp)?\b")
_SYMBOL = re.compile(r"(?<![\w.$])([\w.$]++(?:@\w++){1,2}(?:[-+]\d++)?)")  # table@rel32@lo+4


class AmdSyntax(Syntax):
    def mnemonic_of(self, source: Source) -> str:
        return read_mnemonic(self.target, source, _NAME)

    def exact(self, instruction: Instruction) -> str:
        # It prints as its text, so where it has no problem, a guess that gives its word needs no check.
        reader, word = shortcut_of(instruction.target).guess(instruction.text)
        is_plain = reader and reader.variant is instruction.variant and word == instruction.word
        return instruction.text if is_plain and not instruction.problems else exact_text(instruction)

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        others = [f"{other.variant.key} ({other.variant.size_of(other.word)} bytes)" for other in encoding.others]
        notes = [f"the text also fits {', '.join(others)}"] if others else []
        return [Problem("note", message) for message in notes]

    def shortcut(self, text: str, address: int) -> Instruction | None:
        return shortcut_of(self.target)(text, address)

    def take_control(self, text: str) -> tuple[str, int, int]:
        return in_todays_syntax(text), 0, 0

    def split_at_symbols(self, text: str) -> list[str]:
        return _SYMBOL.split(text)

    def improve_error(self, source: Source, mnemonic: str, message: str) -> str:
        return plainer_reason(self.target, source, mnemonic, message)
