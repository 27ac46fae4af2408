"""Which field each piece of a word's text comes from, and what each field shows."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ..isa.fields import Bitfield, Field, Role
from ..isa.model import Variant
from ..isa.template import Literal, Part, Value, every_part, mask_read_by, printed, values_in
from ..isa.types.base import Context, OperandType
from .memo import Memo

UNDEFINED = "???"
_NO_CONTEXT = Context()


class Token(NamedTuple):
    """A piece of the text, and the fields that it comes from. It counts as the text of the first."""

    text: str
    fields: tuple[Field, ...] = ()
    value: Value | None = None  # the part of the template that printed it, unless it is fixed text


class FieldValue(NamedTuple):
    field: Field
    value: int
    text: str

    def to_json(self) -> dict[str, Any]:
        return field_json(*self)


def field_json(field: Bitfield, value: int, text: str) -> dict[str, Any]:
    bits = [list(piece) for piece in field.bits.slices]
    return {"name": field.name, "role": field.role.value, "bits": bits, "value": value, "text": text}


def tokenize(variant: Variant, word: int, context: Context) -> list[Token]:
    """Values that print nothing give empty tokens, and undefined ones `???`."""
    return _tokens(variant.syntax, _opcode_fields(variant), word, context)


class FieldReader:
    """Gives one field's value and text. `parts` are those of the template that may show it."""

    def __init__(self, field: Field, parts: tuple[Part, ...]) -> None:
        self.field, self._parts = field, parts
        self.mask = field.bits.mask | mask_read_by(parts)
        """The bits that can change the result."""
        self._uses_context = field.type.uses_context or any(value.type.uses_context for value in values_in(parts))
        self._memo = Memo[int, FieldValue](lambda word: self.work_out(word, _NO_CONTEXT))

    def read(self, word: int, context: Context) -> FieldValue:
        return self.work_out(word, context) if self._uses_context else self._memo[word & self.mask]

    def work_out(self, word: int, context: Context) -> FieldValue:
        field = self.field
        tokens = _tokens(self._parts, (field,) if field.role is Role.OPCODE else (), word, context)
        shown = [token.text for token in tokens if token.fields[:1] == (field,)]
        value = field.bits.extract(word)
        text = "".join(shown) if shown else field.type.format(value, context)
        return FieldValue(field, value, UNDEFINED if text is None else text.strip(" ,"))


_shared_reader = cache(FieldReader)


@cache
def field_readers(variant: Variant, size: int) -> list[FieldReader]:
    """For the fields that a word of so many bytes has, lowest bit first."""
    showing: dict[Field, list[Part]] = {field: [] for field in variant.fields}
    for part in variant.syntax:
        owners: set[Field] = set()
        for inner in every_part([part]):
            if isinstance(inner, Value):
                owners.add(inner.fields[0])
            elif isinstance(inner, Literal) and inner.is_mnemonic:
                owners.update(_opcode_fields(variant)[:1])
        for field in owners:
            showing[field].append(part)
    return [_shared_reader(field, tuple(parts)) for field, parts in showing.items() if not field.bits.mask >> 8 * size]


@cache
def _opcode_fields(variant: Variant) -> tuple[Field, ...]:
    """The one that numbers the instruction first."""
    fields = (field for field in variant.fields if field.role is Role.OPCODE)
    return tuple(sorted(fields, key=lambda field: field.name != variant.opcode_name))


def _tokens(parts: Sequence[Part], opcode: tuple[Field, ...], word: int, context: Context) -> list[Token]:
    tokens = []
    for part in printed(parts, word):
        if isinstance(part, Value):
            text = part.text(word, context)
            tokens.append(Token(_mark_undefined(part.type) if text is None else text, part.fields, part))
        else:
            tokens.append(Token(part.text, opcode if part.is_mnemonic else ()))
    return tokens


@cache
def _mark_undefined(kind: OperandType) -> str:
    """`???`, after the dot or blank that the type's other spellings start with."""
    sample = next(iter(kind.suggestions()), "")
    return sample[: len(sample) - len(sample.lstrip(" ,."))] + UNDEFINED
