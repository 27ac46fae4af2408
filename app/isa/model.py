"""Variants and formats: what a definition becomes once it is loaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .bits import Bits, overwrite
from .fields import Condition, Field, Role
from .lazy import cached_property
from .template import Part, Value, values_in
from .types.basic import Integer


class Preset(NamedTuple):
    """Defaults that hold only for some modifiers."""

    condition: Condition
    mask: int
    word: int


class Tail(NamedTuple):
    """Bytes that follow the word only under a condition, such as a literal."""

    condition: Condition
    size: int


class Format(NamedTuple):
    """A layout that the vendor names and that many opcodes share."""

    name: str
    size: int
    kind: str
    fields: tuple[Field, ...]
    facts: Mapping[str, str]
    words: tuple[str, ...] = ()  # the formats that it is made of, lowest first


@dataclass(eq=False, repr=False)
class Variant:
    """One encoding of one instruction. Its fields own every bit of the word, and of the tail."""

    key: str
    mnemonic: str
    format: str
    kind: str  # which stream it belongs to, where a word alone does not tell
    size: int
    tail: Tail | None
    fields: tuple[Field, ...]
    syntax: tuple[Part, ...]
    control: tuple[Part, ...]  # how scheduling fields are spelled; the vendor's text leaves them out
    legal: tuple[Value, ...]  # constraints: each must be defined
    checks: tuple[str, ...]  # constraints that the family has in code
    presets: tuple[Preset, ...]
    after: tuple[str, ...]  # the variants and formats that overlap it and win
    signature: str
    given_example: int | None
    confirmed: bool  # by compiled code or a reference assembler, so its defaults are known
    seen: int  # how often it occurs in the open code that was counted
    facts: Mapping[str, str]
    rank: int = 0  # of encodings of one size that fit a text, the lowest wins
    opcode_name: str = ""

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {field.name: field for field in self.fields}

    @property
    def opcode_field(self) -> Field:
        """The field that numbers the instruction within its format."""
        return self.by_name.get(self.opcode_name) or next(f for f in self.fields if f.role is Role.OPCODE)

    def mask_of(self, *roles: Role) -> int:
        return sum([field.bits.mask for field in self.fields if field.role in roles])

    @cached_property
    def opcode_mask(self) -> int:
        return self.mask_of(Role.OPCODE)

    @cached_property
    def control_mask(self) -> int:
        return self.mask_of(Role.CONTROL)

    @cached_property
    def mask(self) -> int:
        return self.mask_of(Role.OPCODE, Role.FIXED)

    @cached_property
    def match(self) -> int:
        return self.default & self.mask

    @cached_property
    def default(self) -> int:
        return sum([field.bits.deposit(field.default) for field in self.fields if field.default])

    @property
    def example(self) -> int:
        return self.default if self.given_example is None else self.given_example

    @cached_property
    def values(self) -> list[Value]:
        """Everything that it may print, in order."""
        return values_in(self.syntax)

    @cached_property
    def unprinted_operand(self) -> Value | None:
        """The one that its fact `unprinted` names: the text leaves it out, and no default is right for it."""
        field = self.by_name.get(self.facts.get("unprinted", ""))
        return Value((field,), field.type) if field else None

    @cached_property
    def uses_context(self) -> bool:
        return any(value.type.uses_context for value in (*self.values, *self.legal))

    @cached_property
    def raw_offset(self) -> tuple[Bits, Integer] | None:
        """The operand of a branch whose text has the distance to its target, and not the address."""
        return next(filter(None, map(_raw_offset_in, self.syntax)), None)

    def default_for(self, word: int) -> int:
        """The defaults that go with this word's modifiers."""
        default = self.default
        for preset in self.presets:
            if preset.condition.holds(word):
                default = overwrite(default, preset.mask, preset.word)
        return default

    def size_of(self, word: int) -> int:
        tail = self.tail
        return self.size + tail.size if tail and tail.condition.holds(word) else self.size

    def __repr__(self) -> str:
        return f"<Variant {self.key}>"


@cache
def _raw_offset_in(part: Part) -> tuple[Bits, Integer] | None:
    for value in values_in([part]):
        if isinstance(value.type, Integer) and value.type.relative and not value.type.uses_context:
            return value.bits, value.type
    return None
