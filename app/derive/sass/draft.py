"""A variant on its way to a description file."""

from dataclasses import dataclass, field

from ...isa.bits import Bits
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
    seen: int = 0
    barrier: str = ""
    unprinted_names: dict[int, str] = field(default_factory=dict)  # by mask
