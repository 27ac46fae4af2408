"""SASS assembly: guards, control codes, symbols and the order of modifiers."""

import re
from collections.abc import Iterator, Sequence

from ...codec.diagnosis import EncodeError, unknown_mnemonic
from ...codec.encoder import Encoding, unconfirmed_notes
from ...codec.exact import exact_text, written_text
from ...codec.family import Syntax
from ...codec.instruction import Instruction, Problem
from ...codec.memo import Step
from ...codec.parser import Parser
from ...isa.model import Variant
from ...isa.types.base import Source
from .control import REUSE
from .control_notation import take_control
from .encoding_notes import encoding_notes
from .lossless import lossless_for
from .shortcut import shortcut_of

_UNEXPECTED_MODIFIER = re.compile(r"unexpected '\.(\w+)'")
_SYMBOL = re.compile(r"((?:`|32@\w++)\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))")  # 32@lo((k + .L_x_0@srel))
_CONSTANT_BY_SYMBOL = re.compile(r"\bc(?=\[[^\[\]`]*+`[^\[\]]*+\](?!\[))")
_MODIFIERS = re.compile(r"(?:@!?\w+ )?(\w+)((?:\.\w+){2,10})")


class SassSyntax(Syntax):
    comment_marks = ("//", "#")
    separator = ";"
    mnemonic_pattern = re.compile(r"(?:@!?\w+ )?(\w+)")

    def mnemonic_of(self, source: Source) -> str:
        """The statement's first word, less any `_suffix`."""
        if not (found := self.mnemonic_pattern.match(source.text)):
            raise EncodeError(source.offset_in_original(0), "expected an instruction's name")
        named = self.target.mnemonic_named
        if not (mnemonic := named(found[1]) or named(found[1].rpartition("_")[0])):
            raise unknown_mnemonic(self.target, source, found.start(1), source.cased[found.start(1) : found.end(1)])
        return mnemonic

    def exact(self, instruction: Instruction) -> str:
        variant, word = instruction.variant, instruction.word
        if variant and not instruction.has_error and lossless_for(self.target, variant)(word):
            return written_text(variant, word, instruction.text)
        return exact_text(instruction)

    def doubt_steps(self, variant: Variant) -> list[Step[str]]:
        return [lossless_for(self.target, variant).doubt_step()]

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        return super().rivals(variant) if lossless_for(self.target, variant).has_rivals else ()

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        return [*unconfirmed_notes(encoding), *encoding_notes(encoding, instruction)]

    def shortcut(self, text: str, address: int) -> Instruction | None:
        return shortcut_of(self.target)(text, address)

    def take_control(self, text: str) -> tuple[str, int, int]:
        return take_control(text)

    def split_at_symbols(self, text: str) -> list[str]:
        """In c[`(table)], the one symbol gives both the bank and the offset."""
        return _SYMBOL.split(_CONSTANT_BY_SYMBOL.sub("c[`(bank)]", text))

    def carried_over(self, word: int) -> int:
        return word & ~REUSE

    def unprinted_values(
        self, code: Sequence[Instruction | None], addresses: Sequence[int]
    ) -> Iterator[tuple[int, int | str]]:
        from .descriptors import descriptors_in  # few targets need it

        return descriptors_in(code, addresses)

    def improve_error(self, source: Source, mnemonic: str, message: str) -> str:
        """A modifier is not moved for the writer, since its place can be its meaning: `F2F.F32.F64`."""
        unexpected, head = _UNEXPECTED_MODIFIER.match(message), _MODIFIERS.match(source.cased)
        modifiers = head[2].split(".")[1:] if head else []
        if not head or not unexpected or unexpected[1] not in modifiers:
            return message
        modifiers.remove(unexpected[1])
        for place in range(len(modifiers) + 1):
            name = ".".join([head[1], *modifiers[:place], unexpected[1], *modifiers[place:]])
            moved = Source(source.cased[: head.start(1)] + name + source.cased[head.end() :], source.context)
            if any(Parser(moved).readings(self.target, mnemonic)):
                return f".{unexpected[1]} is out of place: did you mean {name}?"
        return message
