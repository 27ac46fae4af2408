"""A format as the prober sees it, and LLVM's text for its words cut into pieces."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....isa.target import Target
from ..types.codes import codes_of
from .llvm import Asking

_SUFFIX = re.compile(r"_(e32|e64|sdwa|dpp)$")
_PIECES = re.compile(r"(?:\([^()]*\)|/\*.*?\*/|\[[^\]]*\]|[^\s,])+|,")
_MODIFIER_ONLY = re.compile(r"\w+:|gds$|s?c[01]$")


class Text(NamedTuple):
    name: str
    operands: list[str]
    modifiers: list[str]

    @staticmethod
    def of(line: str) -> "Text":
        name, *pieces = _PIECES.findall(line) or [""]
        if name == "s_waitcnt":  # its one operand has blanks
            return Text(name, [" ".join(pieces)], [])
        count = 0 if not pieces or _MODIFIER_ONLY.match(pieces[0]) else 2 * pieces.count(",") + 1
        return Text(name, pieces[:count:2], pieces[count:])

    @property
    def mnemonic(self) -> str:
        return _SUFFIX.sub("", self.name)

    def with_operand(self, place: int, operand: str) -> "Text":
        return self._replace(operands=[*self.operands[:place], operand, *self.operands[place + 1 :]])


class Trial(NamedTuple):
    word: int
    text: Text  # with no name where LLVM does not decode the word
    assembled: int | str  # a string is the reason to refuse

    @property
    def round_trips(self) -> bool:
        return self.assembled == self.word

    def keeps(self, mask: int) -> bool:
        return isinstance(self.assembled, int) and not (self.assembled ^ self.word) & mask

    @property
    def overloads_bus(self) -> bool:
        return "constant bus" in str(self.assembled)

    @property
    def is_accepted(self) -> bool:
        """The constant bus is a rule about all the operands, so it says nothing against this one."""
        return self.round_trips or self.overloads_bus


class Layout:
    """A format or one of its shapes."""

    def __init__(self, target: Target, name: str) -> None:
        self.name = name
        self.spec, self.fields = target.shared_scope.layout(name)
        self.pieces: Mapping[str, str] = self.spec["pieces"]
        self.size: int = self.spec["size"]
        self.longest: int = self.size + self.spec.get("tail", {}).get("size", 0)
        self.codes = codes_of(target)
        self.find_type = target.shared_scope.find_type

    def get(self, word: int, name: str) -> int:
        return self.fields[name].bits.extract(word)

    def put(self, word: int, values: Mapping[str, int]) -> int:
        """Passes over fields that it lacks or that are constant."""
        for name, value in values.items():
            if name in self.fields and not self.fields[name].is_constant:
                word = self.fields[name].bits.replace(word, value)
        return word

    def start(self, opcode: int, seed: Mapping[str, int]) -> int:
        word = sum(field.bits.deposit(field.default) for field in self.fields.values())
        if "OP" in self.fields:
            word = self.fields["OP"].bits.replace(word, opcode)
        return self.put(word, seed)

    def read(self, words: Sequence[int], size: int = 0) -> Asking[list[Text]]:
        lines = yield [word.to_bytes(size or self.size, "little") for word in words]
        return [Text.of(str(line)) for line in lines]

    def assemble(self, texts: Sequence[Text]) -> Asking[list[int | str]]:
        answers = yield [self._line(text) for text in texts]
        return [answer if isinstance(answer, str) else int.from_bytes(answer, "little") for answer in answers]

    def _line(self, text: Text) -> str:
        """LLVM prints no suffix where there is no operand, but needs it to keep to this format."""
        name = text.name if text.operands else (text.mnemonic or "undecoded") + self.pieces["suffix"]
        return " ".join([name, ", ".join(text.operands), *text.modifiers])

    def try_out(self, words: Sequence[int], size: int = 0) -> Asking[list[Trial]]:
        texts = yield from self.read(words, size)
        assembled = yield from self.assemble(texts)
        return [Trial(*found) for found in zip(words, texts, assembled, strict=True)]
