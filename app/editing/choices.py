"""What one field of a word shows, and what else it could hold."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..codec.instruction import Instruction
from ..isa.fields import Field
from ..isa.model import Variant
from ..isa.template import Choice, Part, Value, mask_read_by, printed, render, values_in
from ..isa.types.base import Context


class Option(NamedTuple):
    """A value that a field could take in this word."""

    value: int
    text: str | None  # None where it is undefined
    is_legal: bool


def spelling_of(instruction: Instruction, field: Field) -> Value:
    """The part of the text that shows this field, or else the field by its own type."""
    shown = (token.value for token in instruction.tokens_by_field.get(field, ()))
    return next((part for part in shown if part and _holds(part, field)), None) or Value((field,), field.type)


def options(instruction: Instruction, field: Field) -> tuple[Option, ...]:
    """Every value of a narrow field, with what it would print here."""
    if instruction.variant is None:
        return ()
    readers = _readers(instruction.variant, field)
    if readers.uses_context:
        return readers.options(instruction.word, instruction.context)
    return _remembered_options(readers, instruction.word & readers.others)


class _Readers:
    """The parts of a variant that read one field."""

    def __init__(self, variant: Variant, field: Field) -> None:
        self._field = field
        self._syntax = [part for part in variant.syntax if mask_read_by([part]) & field.bits.mask]
        self._choosing = [
            part for part in self._syntax if isinstance(part, Choice) and part.condition_mask & field.bits.mask
        ]
        self._control = [part for part in variant.control if mask_read_by([part]) & field.bits.mask]
        self._judges = [*self._syntax, *(value for value in variant.legal if value.bits.mask & field.bits.mask)]
        self.others = mask_read_by([*self._judges, *self._control]) & ~field.bits.mask
        self.uses_context = any(value.type.uses_context for value in values_in(self._judges))

    def options(self, word: int, context: Context) -> tuple[Option, ...]:
        shown, bits = self._showing(word), self._field.bits
        words = [bits.replace(word, value) for value in range(1 << bits.width)]
        texts = [self._text(shown, each, context) for each in words]
        return tuple(
            Option(value, text, render(self._judges, each, context) is not None)
            for value, (each, text) in enumerate(zip(words, texts, strict=True))
        )

    def _text(self, shown: Sequence[Part], word: int, context: Context) -> str | None:
        """A value with no spelling of its own may choose other text: WRITE_MASK=1 prints the destination."""
        if (text := _listed(render([part], word, context) for part in shown)) is not None:
            return text
        choosing = [part for part in self._choosing if any(value in shown for value in values_in([part]))]
        return _listed(render([part], word, context) for part in choosing) if choosing else None

    def _showing(self, word: int) -> Sequence[Part]:
        """The least text that shows what the field does."""
        field = self._field
        values = [part for part in printed(self._syntax, word) if isinstance(part, Value)]
        if holding := [v for v in (*values, *values_in([*self._control, *self._syntax])) if _holds(v, field)]:
            return [min(holding, key=lambda value: len(value.fields) > 1)]
        return self._syntax if self._syntax and not field.type.rows() else [Value((field,), field.type)]


_readers = lru_cache(maxsize=1 << 14)(_Readers)


@lru_cache(maxsize=1 << 14)
def _remembered_options(readers: _Readers, word: int) -> tuple[Option, ...]:
    return readers.options(word, Context())


def _listed(texts: Iterable[str | None]) -> str | None:
    """One field may show in several operands."""
    found = list(texts)
    return None if None in found else ", ".join(core for text in found if text and (core := text.strip(" ,")))


def _holds(value: Value, field: Field) -> bool:
    return not field.bits.mask & ~value.bits.mask
