"""A word's text as fast as Python gives it: each part of a template remembers what it printed."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, TypeAlias

from ..isa.model import Variant
from ..isa.template import Part, Value, mask_read_by, render, ungrouped, values_in
from ..isa.types.base import Context
from .memo import Memo, Step

if TYPE_CHECKING:
    from .word_batch import WordBatch

Printer: TypeAlias = Callable[[int, Context], str | None]

_NO_CONTEXT = Context()
_ILLEGAL = "\0"  # stands for an undefined value, so that texts can be joined first and checked after
_BLANK: Step[str] = (0, Memo(lambda _: ""))


def _text_of(part: Part, context: Context, word: int) -> str:
    text = part.text(word, context) if isinstance(part, Value) else render([part], word, context)
    return _ILLEGAL if text is None else text


def _verdict_of(constraint: Value, context: Context, word: int) -> str:
    return _ILLEGAL if constraint.text(word, context) is None else ""


@cache
def _step_of(spell: Callable[..., str], part: Part) -> Step[str] | None:
    """None where the text depends on the context."""
    if any(value.type.uses_context for value in values_in([part])):
        return None
    return mask_read_by([part]), Memo(partial(spell, part, _NO_CONTEXT))


@cache
def _steps_of(variant: Variant) -> tuple[list[Step[str]], list[tuple[int, "partial[str]"]]]:
    """What can be remembered; and what cannot, with its place among that."""
    jobs: list[tuple[Callable[..., str], Part]] = [(_text_of, part) for part in ungrouped(variant.syntax)]
    jobs += [(_verdict_of, constraint) for constraint in variant.legal]
    found = [_step_of(*job) for job in jobs]
    in_context = [(place, partial(spell, part)) for place, (spell, part) in enumerate(jobs) if not found[place]]
    return [step or _BLANK for step in found], in_context


@cache
def printer_of(variant: Variant) -> Printer:
    """Gives the text of a word with the variant's fixed bits, or None where a table or constraint rules it out."""
    steps, in_context = _steps_of(variant)

    def print_word(word: int, context: Context) -> str | None:
        pieces = [memo[word & mask] for mask, memo in steps]
        for place, spell in in_context:
            pieces[place] = spell(context, word)
        text = "".join(pieces)
        return None if _ILLEGAL in text else text.strip()

    return print_word


def print_words(variant: Variant, words: "WordBatch", context: Context) -> list[str | None]:
    """`printer_of` for many words, a part at a time."""
    steps, in_context = _steps_of(variant)
    steps = steps.copy()
    for place, spell in in_context:
        steps[place] = (-1, Memo(partial(spell, context)))
    return [None if _ILLEGAL in text else text.strip() for text in words.join(steps)]


def print_control(variant: Variant, word: int) -> str:
    """The scheduling fields as the family spells them; empty where it has none."""
    mask, memo = _control_step_of(variant)
    return memo[word & mask]


@cache
def _control_step_of(variant: Variant) -> Step[str]:
    return _control_step(variant.control)


@cache
def _control_step(parts: tuple[Part, ...]) -> Step[str]:
    return mask_read_by(parts), Memo(lambda word: render(parts, word, _NO_CONTEXT) or "")
