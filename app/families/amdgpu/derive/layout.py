"""A format as the prober sees it, and LLVM's text for its words cut into pieces."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....isa.bits import Bits
from ....isa.fields import Role
from ....isa.target import Target
from ..lengths import DWORD
from ..types.codes import codes_of
from .llvm import OBJECTION, Asking

_SUFFIX = re.compile(r"_(e32|e64|sdwa|dpp|e64_dpp)$")
_PIECES = re.compile(r"(?:\([^()]*\)|/\*.*?\*/|\[(?:[^\[\]]|\[[^\]]*\])*\]|[^\s,])+|,")
_MODIFIER_ONLY = re.compile(r"\w+:|gds$|s?c[01]$")
_ONE_OPERAND_WITH_BLANKS = {"s_waitcnt", "s_waitcnt_depctr", "s_wait_alu", "s_delay_alu"}


class Text(NamedTuple):
    name: str
    operands: list[str]
    modifiers: list[str]

    @staticmethod
    def of(line: str) -> "Text":
        name, *pieces = _PIECES.findall(line) or [""]
        if name in _ONE_OPERAND_WITH_BLANKS:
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
        return (self.round_trips or self.overloads_bus) and OBJECTION not in "".join(self.text.operands)


class Layout:
    """A format or one of its shapes."""

    def __init__(self, target: Target, name: str) -> None:
        self.name = name
        self.spec, self.fields = target.shared_scope.layout(name)
        self.pieces: Mapping[str, str] = self.spec["pieces"]
        self.size: int = self.spec["size"]
        self.longest: int = self.size + self.spec.get("tail", {}).get("size", 0)
        self.codes = codes_of(target)
        self.may_omit_vcc = self.size == DWORD or bool(target.modes)  # the one that it implies
        self.find_type, self.type_names = target.shared_scope.find_type, target.shared_scope.type_specs.keys()
        tags = [field for field in self.fields.values() if field.role is Role.OPCODE]
        self.opcode_mask = sum(field.bits.mask for field in tags)
        self._numbering = Bits.join(field.bits for field in tags if field.name in ("OP", "OPX", "OPY"))
        self._formats = target.shared_scope.formats

    @property
    def opcodes(self) -> list[int]:
        """The numbers that it can hold, less those that make the ENCODING of another format."""
        own = self.fields["ENCODING"].bits.mask
        tags = [field for found in self._formats() for field in found.fields if field.name == "ENCODING"]
        longer = [tag for tag in tags if tag.bits.mask & ~own and not tag.bits.mask & ~self.opcode_mask]
        words = {number: self.start(number, {}) for number in range(1 << self._numbering.width)}
        return [
            number for number, word in words.items() if all(tag.bits.extract(word) != tag.default for tag in longer)
        ]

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
        return self.put(self._numbering.replace(word, opcode), seed)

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
