"""Formats each distinct setting of the scheduling bits once, and knows under which of them a word stays legal."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ...codec.memo import Memo, Step
from ...codec.registry import family_of
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, mask_read_by
from ...isa.types.base import Context
from .arrays import Growing, Indices, Words
from .formatters import Formatter
from .numbering import Numbering
from .reader import UNREAD

IN_FULL = UNREAD  # the rule and the schedule of whatever must be decoded in full


class _Rule(NamedTuple):
    """A class of entries that are legal under the same schedules, with an example and the constraints it meets."""

    variant: Variant
    example: int  # with no schedule
    verdicts: Step[tuple[bool, ...]]
    met: tuple[bool, ...]


class Schedules:
    """From a rule and scheduling bits to the number of their spelling."""

    def __init__(self, target: Target, formatter: Formatter) -> None:
        self._formatter = formatter
        mask = self._mask = family_of(target).scheduling_mask
        # From the lowest scheduling bit to the highest: a control code spells all of that.
        self._shift = (mask & -mask).bit_length() - 1
        self._width = mask.bit_length() - self._shift
        self._rule_steps: dict[frozenset[object], Step[int]] = {}  # so that equal constraints share their rules
        self._steps_by_variant: dict[Variant, Step[int]] = {}
        self._rule_numbers: dict[tuple[int, int, tuple[bool, ...]], int] = {}
        self._rules: list[_Rule] = []
        self._spelling_numbers: dict[int, int] = {}
        self._pairs, self._spellings = Numbering(1), Growing(np.intp, size=1)  # of each pair of a rule and bits

    def rule_steps(self, variant: Variant) -> list[Step[int]]:
        """One, which gives a word's rule from the constraints that read scheduling bits.

        Those of the variant's rivals count too: under another schedule, a rival could win its bits or its text.
        """
        if variant not in self._steps_by_variant:
            rivals = self._formatter.rivals(variant)
            found = {(c.bits, c.type): c for rival in rivals for c in rival.legal if c.bits.mask & self._mask}
            if (key := frozenset(found)) not in self._rule_steps:
                constraints = list(found.values())
                verdicts = mask_read_by(constraints), Memo(partial(_met, constraints))
                self._rule_steps[key] = verdicts[0], Memo(partial(self._rule_of, variant, verdicts))
            self._steps_by_variant[variant] = self._rule_steps[key]
        return [self._steps_by_variant[variant]]

    def look_up(self, words: Words, rules: Indices) -> Indices:
        part, shift = divmod(self._shift, 64)
        pairs = words[part] >> shift
        pairs &= (1 << self._width) - 1
        pairs |= (rules << self._width).view(np.uint64)
        numbers, new = self._pairs.numbers_of(pairs[None])
        self._spellings.extend([self._spelling_of(*divmod(pair, 1 << self._width)) for pair in pairs[new].tolist()])
        return self._spellings.take(numbers)

    def _rule_of(self, variant: Variant, verdicts: Step[tuple[bool, ...]], word: int) -> int:
        met = verdicts[1][word]
        if (key := (id(verdicts), word & ~self._mask, met)) not in self._rule_numbers:
            self._rules.append(_Rule(variant, word & ~((1 << self._width) - 1 << self._shift), verdicts, met))
            self._rule_numbers[key] = len(self._rules)
        return self._rule_numbers[key]

    def _spelling_of(self, rule_number: int, bits: int) -> int:
        if rule_number == IN_FULL:
            return IN_FULL
        variant, example, (mask, verdicts), met = self._rules[rule_number - 1]
        word = example | bits << self._shift
        if verdicts[word & mask] != met:
            return IN_FULL
        if bits not in self._spelling_numbers:
            self._formatter.learn_schedule(variant, word)
            self._spelling_numbers[bits] = len(self._spelling_numbers) + 1
        return self._spelling_numbers[bits]


def _met(constraints: Sequence[Value], word: int) -> tuple[bool, ...]:
    context = Context()
    return tuple([constraint.text(word, context) is not None for constraint in constraints])
