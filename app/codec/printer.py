"""A word's text as fast as Python gives it: each part of a template remembers what it printed."""

from collections.abc import Callable
from functools import cache, partial, reduce
from operator import and_, or_
from typing import TypeAlias

from ..isa.model import Variant
from ..isa.template import Literal, Part, Value, mask_read_by, render, values_in
from ..isa.types.base import Context

Printer: TypeAlias = Callable[[int, Context], str | None]

_REMEMBERED_TEXTS = 1024  # for each part, so that immediates cannot fill the memory
_NO_CONTEXT = Context()


class _Memo(dict[int, str | None]):
    def __init__(self, compute: Callable[[int], str | None]) -> None:
        self._compute = compute

    def __missing__(self, word: int) -> str | None:
        text = self._compute(word)
        if len(self) < _REMEMBERED_TEXTS:
            self[word] = text
        return text


@cache
def _part_memo(part: Part) -> tuple[int, _Memo]:
    return mask_read_by([part]), _Memo(partial(render, [part], context=_NO_CONTEXT))


@cache
def _constraint_memo(constraint: Value) -> tuple[int, _Memo]:
    return constraint.bits.mask, _Memo(lambda word: None if constraint.text(word, _NO_CONTEXT) is None else "")


@cache
def _steps_of(variant: Variant) -> tuple[list[tuple[int, _Memo]], list[tuple[int, Part]], list[Value]]:
    """What can be remembered; the parts that cannot, with their places among those; and such constraints."""
    steps = [_constraint_memo(constraint) for constraint in variant.legal if not constraint.type.uses_context]
    constraints_in_context = [constraint for constraint in variant.legal if constraint.type.uses_context]
    parts_in_context = []
    for part in variant.syntax:
        if any(value.type.uses_context for value in values_in([part])):
            parts_in_context.append((len(steps), part))
            part = Literal("")
        steps.append(_part_memo(part))
    return steps, parts_in_context, constraints_in_context


@cache
def printer_of(variant: Variant) -> Printer:
    """Gives the text of a word with the variant's fixed bits, or None where a table or constraint rules it out."""
    steps, parts_in_context, constraints_in_context = _steps_of(variant)

    def print_word(word: int, context: Context) -> str | None:
        pieces = [memo[word & mask] for mask, memo in steps]
        for index, part in parts_in_context:
            pieces[index] = render([part], word, context)
        for constraint in constraints_in_context:
            if constraint.text(word, context) is None:
                return None
        return None if None in pieces else "".join(pieces).strip()  # type: ignore[arg-type]

    return print_word


def print_words(variant: Variant, words: list[int], context: Context) -> list[str | None]:
    """`printer_of` for many words, a part at a time. Most parts are the same in all of them."""
    steps, parts_in_context, constraints_in_context = _steps_of(variant)
    if parts_in_context or constraints_in_context:
        return [printer_of(variant)(word, context) for word in words]
    varying = reduce(or_, words) ^ reduce(and_, words)
    columns = [
        [memo[word & mask] for word in words] if mask & varying else [memo[words[0] & mask]] * len(words)
        for mask, memo in steps
    ]
    try:
        return list(map(str.strip, map("".join, zip(*columns, strict=True))))
    except TypeError:  # a piece is None
        return [printer_of(variant)(word, context) for word in words]
