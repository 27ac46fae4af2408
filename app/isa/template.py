"""Syntax templates, which serve both printing and parsing. `docs/definitions.md` has the notation."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from .bits import Bits
from .fields import Condition, Field, Role, Term, find_field
from .lazy import Shared, cached_property
from .types.base import Context, OperandType, Spelling

_LEXEME = re.compile(r"\{[^{}]*\}|<\*|[<;](?:[\w=!&|,.]*\?)?|>|[^{}<>;]+|.")

TypeLookup: TypeAlias = Callable[[str, int], OperandType]


class Literal(metaclass=Shared):
    def __init__(self, text: str, is_mnemonic: bool = False) -> None:
        self.text, self.is_mnemonic = text, is_mnemonic

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.text)


class Value(metaclass=Shared):
    """The joined bits of one or more fields, the first the most significant, spelled by a type."""

    def __init__(self, fields: tuple[Field, ...], type: OperandType, picked: Bits | None = None) -> None:
        self.fields, self.type = fields, type
        self.picked = picked  # where it takes only some bits of its fields
        self.bits = picked or _joined(*[field.bits for field in fields])

    def text(self, word: int, context: Context) -> str | None:
        return self.type.format(self.bits.extract(word), context)


class Branch(NamedTuple):
    condition: Condition
    parts: tuple["Part", ...]


class Choice(metaclass=Shared):
    """Prints its first branch whose condition holds. The last always holds."""

    def __init__(self, branches: tuple[Branch, ...]) -> None:
        self.branches = branches

    @cached_property
    def inner_parts(self) -> list["Part"]:
        return every_part([part for branch in self.branches for part in branch.parts])

    def taken(self, word: int) -> int:
        index = 0
        while not self.branches[index].condition.holds(word):
            index += 1
        return index

    @cached_property
    def condition_mask(self) -> int:
        return reduce(or_, (branch.condition.mask for branch in self.branches))

    @cached_property
    def vanishing_mask(self) -> int:
        """The fields that are printed here at every value but one, so that their absence tells that one."""
        alternatives = self.branches[0].condition.alternatives
        lone_terms = [terms[0] for terms in alternatives if len(terms) == 1]
        return reduce(or_, (term.field.bits.mask for term in lone_terms if term.negated and len(term.values) == 1), 0)


class AnyOrder(metaclass=Shared):
    """Parts that print in this order and may be written in any."""

    def __init__(self, parts: tuple["Part", ...]) -> None:
        self.parts = parts

    @cached_property
    def inner_parts(self) -> list["Part"]:
        return every_part(self.parts)


Part: TypeAlias = Literal | Value | Choice | AnyOrder
_NESTING = (Choice, AnyOrder)
_ALWAYS = Condition(((),))


def printed(parts: Sequence[Part], word: int) -> Iterator[Literal | Value]:
    """The literals and values that this word prints, in order."""
    for part in parts:
        if isinstance(part, Choice):
            yield from printed(part.branches[part.taken(word)].parts, word)
        elif isinstance(part, AnyOrder):
            yield from printed(part.parts, word)
        else:
            yield part


def ungrouped(parts: Sequence[Part]) -> list[Part]:
    """With each `AnyOrder` replaced by its parts, as it prints."""
    return [inner for part in parts for inner in (part.parts if isinstance(part, AnyOrder) else [part])]


def every_part(parts: Sequence[Part]) -> list[Part]:
    """Each part, followed by all those within it."""
    found = []
    for part in parts:
        found.append(part)
        if isinstance(part, _NESTING):
            found += part.inner_parts
    return found


def values_in(parts: Sequence[Part]) -> list[Value]:
    return [part for part in every_part(parts) if isinstance(part, Value)]


def mask_read_by(parts: Sequence[Part]) -> int:
    """Every bit that can change what the parts print."""
    mask = 0
    for part in every_part(parts):
        if isinstance(part, Value):
            mask |= part.bits.mask
        elif isinstance(part, Choice):
            mask |= part.condition_mask
    return mask


def render(parts: Sequence[Part], word: int, context: Context) -> str | None:
    """The text, or None where a value is undefined."""
    pieces = []
    for part in printed(parts, word):
        piece = part.text if isinstance(part, Literal) else part.text(word, context)
        if piece is None:
            return None
        pieces.append(piece)
    return "".join(pieces)


class TemplateReader:
    """Turns notation into parts, for one set of fields."""

    def __init__(self, fields: Mapping[str, Field], find_type: TypeLookup, mnemonic: str) -> None:
        self._fields, self._find_type, self._mnemonic = fields, find_type, mnemonic
        self._lexemes: list[str] = []

    def read(self, text: str) -> tuple[Part, ...]:
        self._lexemes = _LEXEME.findall(text)[::-1]
        parts = self._sequence()
        if self._lexemes:
            raise ValueError(f"a stray {self._lexemes[-1]!r} in the template {text!r}")
        return parts

    def value(self, text: str) -> Value:
        """Read `a,b:type`; a lone field may leave its type out. `a.2` and `a.6-0` take some of a field's bits."""
        if field := self._fields.get(text):
            return Value((field,), field.type)
        names, _, type_name = text.partition(":")
        if "." in names and any("." in name and name not in self._fields for name in names.split(",")):
            picks = [self._pick(name) for name in names.split(",")]
            bits = _joined(*[bits for _, bits in picks])
            return Value(tuple(dict(picks)), self._find_type(type_name, bits.width), bits)
        fields = tuple(find_field(name, self._fields) for name in names.split(","))
        if not type_name:
            raise ValueError(f"{{{text}}} joins fields, so it must name a type")
        return Value(fields, self._find_type(type_name, sum(field.bits.width for field in fields)))

    def _pick(self, text: str) -> tuple[Field, Bits]:
        name, span = (text, "") if text in self._fields else text.rsplit(".", 1)
        field = find_field(name, self._fields)
        return field, _span_of(field, span) if span else field.bits

    def _sequence(self) -> tuple[Part, ...]:
        parts: list[Part] = []
        while self._lexemes and self._lexemes[-1][0] not in ";>" and self._lexemes[-1] not in "{}":
            lexeme = self._lexemes.pop()
            if lexeme == "{mnemonic}":
                parts.append(Literal(self._mnemonic, is_mnemonic=True))
            elif lexeme.startswith("{mnemonic:"):
                parts.append(Literal(lexeme[len("{mnemonic:") : -1], is_mnemonic=True))
            elif lexeme[0] == "{":
                parts.append(self.value(lexeme[1:-1]))
            elif lexeme == "<*":
                if usable := tuple(part for part in self._sequence() if not _is_switched_off(part)):
                    parts.append(AnyOrder(usable))
                self._close()
            elif lexeme[0] == "<":
                parts.append(self._choice(lexeme))
            else:
                parts.append(Literal(lexeme))
        return tuple(parts)

    def _choice(self, opening: str) -> Choice:
        branches: list[Branch] = []
        while True:
            parts = self._sequence()
            if opening == "<":
                branches.append(Branch(_any_off_default(parts), parts))
            else:
                branches.append(Branch(Condition.parse(opening[1:-1], self._fields), parts))
            if not self._lexemes or self._lexemes[-1][0] != ";":
                break
            opening = self._lexemes.pop()
        self._close()
        if opening != ";":
            branches.append(Branch(_ALWAYS, ()))
        return Choice(tuple(branches))

    def _close(self) -> None:
        if not self._lexemes or self._lexemes.pop() != ">":
            raise ValueError("a '<' in the template is never closed")


@cache
def _joined(*parts: Bits) -> Bits:
    return Bits.join(parts)


@cache
def _span_of(field: Field, span: str) -> Bits:
    return Bits.of_mask(field.bits.deposit(Bits.parse(span.replace("-", ":")).mask))


@cache
def _is_switched_off(part: Part) -> bool:
    """A format lists all its modifiers, and an opcode drops one by leaving its fields unused or fixed at nothing."""
    if not isinstance(part, Value) or any(field.role not in (Role.UNUSED, Role.FIXED) for field in part.fields):
        return False
    default = sum(field.bits.deposit(field.default) for field in part.fields)
    return part.fields[0].role is Role.UNUSED or not part.text(default, Context())


@cache
def _any_off_default(parts: tuple[Part, ...]) -> Condition:
    fields = dict.fromkeys(
        field for value in values_in(parts) for field in value.fields if field.role is not Role.CONTROL
    )
    if not fields:
        raise ValueError("an optional part with no condition must print a field")
    return Condition(tuple((Term(field, frozenset([field.default]), negated=True),) for field in fields))
