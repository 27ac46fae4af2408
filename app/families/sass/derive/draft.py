"""A variant on its way to a definition file."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ....isa.bits import Bits, overwrite
from .layout import TypeSpec


@dataclass
class DraftField:
    name: str
    role: str
    bits: Bits
    type: str = ""  # a name in the draft's `types`


@dataclass
class Draft:
    mnemonic: str
    opcode: int
    fields: list[DraftField]  # all but the scheduling fields, the opcode, and the bits of `unprinted`
    types: dict[str, TypeSpec]
    syntax: str
    legal: list[str]
    operands: list[str]  # the signature; `?` ends an operand that may be left out
    modifiers: list[str]  # those that it always prints
    mask: int
    unprinted: int
    default: int
    example: int
    key: str = ""
    after: list[str] = field(default_factory=list)
    presets: list[str] = field(default_factory=list)
    confirmed: bool = False
    has_precedent: bool = False  # its unprinted bits are those of the same variant in the parent target
    seen: int = 0
    barrier: str = ""
    unprinted_operand: str = ""  # the name of a field that the syntax leaves out and that has no default
    unprinted_names: dict[int, str] = field(default_factory=dict)  # by mask

    def set_default(self, mask: int, word: int) -> None:
        """The example follows in its unprinted bits, so that its text encodes to it."""
        self.default = overwrite(self.default, mask, word)
        self.example = overwrite(self.example, mask & self.unprinted, word)


def by_mnemonic(drafts: Iterable[Draft]) -> dict[str, list[Draft]]:
    siblings = defaultdict(list)
    for draft in drafts:
        siblings[draft.mnemonic].append(draft)
    return siblings
