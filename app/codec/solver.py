"""Fills in the bits that a statement leaves open, so that the word is legal and prints as it was written."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple, Protocol

from ..isa.bits import overwrite
from ..isa.fields import Field, Role, Term
from ..isa.model import Variant
from ..isa.template import Choice, Value, mask_read_by, values_in
from ..isa.types.base import Context
from .parser import State, Taken

_MOST_TRIED_VALUES = 32


class Goal(Protocol):
    def holds(self, word: int) -> bool: ...

    def repairs(self, word: int, known: int) -> Iterator[tuple[int, int]]:
        """Words that may meet it, and the bits that each one decides."""


class _BranchTaken(NamedTuple):
    """The word would print this branch.

    A relaxed goal also takes what people write and no tool prints: an operand at the value at which it
    vanishes (`[R2+0x0]`), or another spelling of the same bits (`IMAD` for `IMAD.MOV`).
    """

    choice: Choice
    branch: int
    waived: int | None  # if relaxed, the written fields whose values no longer count in conditions

    def holds(self, word: int) -> bool:
        if self.choice.taken(word) == self.branch:
            return True
        if (waived := self.waived) is None:
            return False

        def could_be(term: Term, outcome: bool) -> bool:
            return term.holds(word) == outcome or bool(term.field.bits.mask & waived)

        branches = self.choice.branches
        if not any(all(could_be(t, True) for t in terms) for terms in branches[self.branch].condition.alternatives):
            return False
        earlier = (terms for branch in branches[: self.branch] for terms in branch.condition.alternatives)
        is_only_a_spelling = not values_in([self.choice])
        return is_only_a_spelling or all(not terms or any(could_be(t, False) for t in terms) for terms in earlier)

    def repairs(self, word: int, known: int) -> Iterator[tuple[int, int]]:
        options: dict[Field, set[int]] = {}
        for branch in self.choice.branches[: self.branch + 1]:
            for term in branch.condition.terms:
                # Scheduling is never changed for the sake of a spelling.
                if term.field.bits.mask & ~known and term.field.role is not Role.CONTROL:
                    unlisted = next(value for value in range(len(term.values) + 1) if value not in term.values)
                    options.setdefault(term.field, {term.field.bits.extract(word)}).update(term.values, [unlisted])
        decided = sum(field.bits.mask for field in options) & ~known
        for values in product(*(self._worth_trying(field, own, word, decided) for field, own in options.items())):
            placed = sum(field.bits.deposit(value) for field, value in zip(options, values, strict=True))
            yield overwrite(word, decided, placed), decided

    def _worth_trying(self, field: Field, values: set[int], word: int, decided: int) -> Iterable[int]:
        """Of many values that every term takes alike, such as a range of registers, only the nearest."""
        if len(values) <= _MOST_TRIED_VALUES:
            return values
        terms = [term for branch in self.choice.branches for term in branch.condition.terms if term.field is field]
        words = {overwrite(word, decided & field.bits.mask, field.bits.deposit(value)) for value in values}
        nearest: dict[tuple[bool, ...], int] = {}
        for found in sorted(words, key=lambda found: _distance(found, word)):
            nearest.setdefault(tuple(term.holds(found) for term in terms), field.bits.extract(found))
        return nearest.values()


class _Defined(NamedTuple):
    constraint: Value
    context: Context

    def holds(self, word: int) -> bool:
        return self.constraint.text(word, self.context) is not None

    def repairs(self, word: int, known: int) -> Iterator[tuple[int, int]]:
        bits = self.constraint.bits
        for care, value in self.constraint.type.cubes():
            decided = bits.deposit(care) & ~known
            yield overwrite(word, decided, bits.deposit(value)), decided


def complete_word(variant: Variant, state: State, start: int, context: Context, relaxed: bool) -> int | None:
    """The legal word nearest to `start` that has what the text decided."""
    _, decided, known, taken = state
    if (decided ^ variant.match) & known & variant.mask:
        return None
    word = overwrite(start, known, decided)
    waived = _written_in_own_choice(taken) if relaxed else None
    goals: list[Goal] = [_BranchTaken(choice, branch, waived) for choice, branch in taken]
    goals += [_Defined(constraint, context) for constraint in variant.legal]
    return _meet(goals, word, known | variant.mask)


def _written_in_own_choice(taken: Taken) -> int:
    """The fields that were written in a part whose presence depends on them."""
    return reduce(
        or_, (mask_read_by(choice.branches[branch].parts) & choice.condition_mask for choice, branch in taken), 0
    )


def decided_bits(state: State) -> int:
    """The bits that the text gave, by printing them or by leaving out the part that would."""
    known = state[2]
    for choice, _ in state[3]:
        known |= choice.vanishing_mask
    return known


def _distance(repaired: int, word: int) -> tuple[int, int]:
    """Of two that are as near, the higher wins: that keeps the longest legal stall."""
    return (repaired ^ word).bit_count(), -repaired


def _meet(goals: Sequence[Goal], word: int, known: int) -> int | None:
    failing = next((goal for goal in goals if not goal.holds(word)), None)
    if failing is None:
        return word
    repairs = [repair for repair in failing.repairs(word, known) if failing.holds(repair[0])]
    for repaired, decided in sorted(repairs, key=lambda repair: _distance(repair[0], word)):
        if (solved := _meet(goals, repaired, known | decided)) is not None:
            return solved
    return None
