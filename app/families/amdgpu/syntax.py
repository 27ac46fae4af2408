"""AMD assembly as LLVM writes it: suffixes that choose an encoding, older spellings and symbols."""

import re

from ...codec.diagnosis import EncodeError, read_mnemonic
from ...codec.encoder import Encoding
from ...codec.exact import exact_text
from ...codec.family import Syntax
from ...codec.instruction import Instruction, Problem
from ...codec.memo import Step
from ...isa.model import Variant
from ...isa.types.base import Source
from .mistakes import only_second, plainer_reason
from .shortcut import shortcut_of
from .spellings import SUFFIXED_NAME, in_todays_syntax

_SYMBOL = re.compile(r"(?<![\w.$])([\w.$]++(?:@\w++){1,2}(?:[-+]\d++)?)")  # table@rel32@lo+4


class AmdSyntax(Syntax):
    def mnemonic_of(self, source: Source) -> str:
        if reason := only_second(self.target, source.text):
            raise EncodeError(source.offset_in_original(0), reason)
        return read_mnemonic(self.target, source, SUFFIXED_NAME)

    def exact(self, instruction: Instruction) -> str:
        # It prints as its text, so where it has no problem, a guess that gives its word needs no check.
        is_plain = not instruction.problems and shortcut_of(instruction.target).gives_back(instruction)
        return instruction.text if is_plain else exact_text(instruction)

    def doubt_steps(self, variant: Variant) -> list[Step[str]]:
        return shortcut_of(self.target).doubt_steps(variant)

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        others = [f"{other.variant.key} ({other.variant.size_of(other.word)} bytes)" for other in encoding.others]
        notes = [f"the text also fits {', '.join(others)}"] if others else []
        written, mnemonic = SUFFIXED_NAME.match(encoding.text), encoding.variant.mnemonic
        if written and written[1] != mnemonic:
            notes.append(f"on {self.target.name}, {written[1]} is named {mnemonic}")
        return [Problem("note", message) for message in notes]

    def shortcut(self, text: str, address: int) -> Instruction | None:
        return shortcut_of(self.target)(text, address)

    def take_control(self, text: str) -> tuple[str, int, int]:
        return in_todays_syntax(self.target, text), 0, 0

    def split_at_symbols(self, text: str) -> list[str]:
        return _SYMBOL.split(text)

    def improve_error(self, source: Source, mnemonic: str, message: str) -> str:
        return plainer_reason(self.target, source, mnemonic, message)
