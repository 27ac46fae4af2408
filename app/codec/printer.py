"""A word's text as fast as Python gives it: each part of a template remembers what it printed."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain
from typing import TypeAlias

from ..isa.bits import Bits
from ..isa.model import Variant
from ..isa.template import AnyOrder, Choice, Literal, Part, Value, mask_read_by, render, values_in
from ..isa.types.base import Context, OperandType
from ..isa.types.basic import Integer
from .memo import Memo, Result, Step, constant_step

Printer: TypeAlias = Callable[[int, Context], str | None]

ILLEGAL = "\0"  # stands for an undefined value, so that texts can be joined first and checked after
_NO_CONTEXT = Context()
_WIDEST_REMEMBERED = 12  # wider values are immediates, which seldom recur in another field


@cache
def _texts_of(operand_type: OperandType) -> Memo[int, str]:
    """By the value, wherever in a word it stands."""
    spell = operand_type.format
    return Memo(lambda value: ILLEGAL if (text := spell(value, _NO_CONTEXT)) is None else text)


def by_branch(choice: Choice, functions: Sequence[Callable[[int], Result]]) -> Callable[[int], Result]:
    """Gives a word to the function of the branch that it takes."""
    if len(functions) != 2:
        return lambda word: functions[choice.taken(word)](word)
    condition, (first, second) = choice.branches[0].condition, functions
    if lone_term := condition.lone_term:
        mask, placed, negated = lone_term
        return lambda word: second(word) if (word & mask in placed) == negated else first(word)
    holds = condition.holds
    return lambda word: first(word) if holds(word) else second(word)


def _speller(parts: Sequence[Part]) -> Callable[[int], str]:
    """`render` for parts that use no context, with the walk over the template done in advance."""
    match parts:
        case [Literal(text=text)]:
            return lambda word: text
        case [Value() as value]:
            texts, extract = _texts_of(value.type), value.bits.extractor()
            if value.bits.width > _WIDEST_REMEMBERED:
                spell = texts.compute
                return lambda word: spell(extract(word))
            return lambda word: texts[extract(word)]
        case [Choice() as choice]:
            return by_branch(choice, [_speller(branch.parts) for branch in choice.branches])
        case [AnyOrder(parts=inner)]:
            return _speller(inner)
    spellers = [_speller([part]) for part in parts]
    return lambda word: "".join([spell(word) for spell in spellers])


@cache
def _text_steps(part: Part) -> list[Step[str] | Part]:
    """A part whose text depends on the context stays as it is."""
    if isinstance(part, AnyOrder):
        return [step for inner in part.parts for step in _text_steps(inner)]
    if isinstance(part, Literal):
        return [constant_step(part.text)]
    if any(value.type.uses_context for value in values_in([part])):
        return [part]
    return [(mask_read_by([part]), Memo(_speller([part])))]


@cache
def _verdict_step(constraint: Value) -> Step[str] | None:
    return (
        None
        if constraint.type.uses_context
        else (constraint.bits.mask, Memo(partial(_verdict, constraint, _NO_CONTEXT)))
    )


def _text(part: Part, context: Context, word: int) -> str:
    return ILLEGAL if (text := render([part], word, context)) is None else text


def _verdict(constraint: Value, context: Context, word: int) -> str:
    return ILLEGAL if constraint.text(word, context) is None else ""


@cache
def _steps_of(variant: Variant) -> tuple[list[Step[str]], list[tuple[int, "partial[str]"]]]:
    """What can be remembered; and what cannot, with its place among that. The constraints come first."""
    steps: list[Step[str]] = []
    in_context = []
    for constraint in variant.legal:
        if not (step := _verdict_step(constraint)):
            in_context.append((len(steps), partial(_verdict, constraint)))
        steps.append(step or constant_step(""))
    for found in chain.from_iterable(map(_text_steps, variant.syntax)):
        if not isinstance(found, tuple):
            in_context.append((len(steps), partial(_text, found)))
            found = constant_step("")
        steps.append(found)
    return steps, in_context


@cache
def printer_of(variant: Variant) -> Printer:
    """Gives the text of a word with the variant's fixed bits, or None where a table or constraint rules it out."""
    steps, in_context = _steps_of(variant)

    def print_word(word: int, context: Context) -> str | None:
        pieces = [memo[word & mask] for mask, memo in steps]
        for place, spell in in_context:
            pieces[place] = spell(context, word)
        text = "".join(pieces)
        return None if ILLEGAL in text else text.strip()

    return print_word


def steps_before_address(variant: Variant) -> list[Step[str]] | None:
    """The steps of a text, up to the digits of its `final_address`. None if the context bears on more than those."""
    steps, in_context = _steps_of(variant)
    if not in_context:
        return steps
    return [*steps[:-1], constant_step("0x")] if len(in_context) == 1 and final_address(variant) else None


def final_address(variant: Variant) -> tuple[Bits, Integer] | None:
    """The operand that ends the text with a branch's target, in hexadecimal."""
    match variant.syntax[-1]:
        case Value(type=Integer(uses_context=True, decimal=False) as offset) as value if type(offset) is Integer:
            return value.bits, offset
    return None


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
