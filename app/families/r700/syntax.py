"""One line of R700 assembly, which may start with its slot."""

import re

from ...codec.diagnosis import read_mnemonic
from ...codec.encoder import Encoding, unconfirmed_notes
from ...codec.exact import exact_text
from ...codec.family import Syntax
from ...codec.instruction import Instruction, Problem
from ...isa.types.base import Source
from .source import COMMENT_MARKS


class R700Syntax(Syntax):
    comment_marks = COMMENT_MARKS
    mnemonic_pattern = re.compile(r"(?:[xyzwt]:)?(\w+)")

    def mnemonic_of(self, source: Source) -> str:
        return read_mnemonic(self.target, source, self.mnemonic_pattern)

    def exact(self, instruction: Instruction) -> str:
        return exact_text(instruction)

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        return unconfirmed_notes(encoding)
