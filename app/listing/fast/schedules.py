"""Formats each distinct setting of the scheduling bits once, and knows under which of them a word stays legal."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...codec.registry import family_of
from ...codec.word_batch import Indices, distinct
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, mask_read_by
from ...isa.types.base import Context
from .formatters import Plain
from .numbering import UNKNOWN

IN_FULL = UNKNOWN  # the entry, the rule and the schedule of whatever must be decoded in full


class _Rule(NamedTuple):
    """A class of entries that are legal under the same schedules, with an example and the constraints it meets."""

    variant: Variant
    example: int
    constraints: Sequence[Value]
    met: tuple[bool, ...]


class Schedules(dict[int, int]):
    """From a rule and scheduling bits to the number of their spelling."""

    def __init__(self, target: Target, formatter: Plain) -> None:
        self._target, self._formatter = target, formatter
        mask = self._mask = family_of(target).scheduling_mask
        # From the lowest scheduling bit to the highest: a control code spells all of that.
        self._shift = max((mask & -mask).bit_length() - 1, 0)
        self._width = mask.bit_length() - self._shift
        self._constraints: dict[Variant, tuple[Sequence[Value], int]] = {}
        self._constraint_sets: dict[frozenset[Any], list[Value]] = {}  # so that equal ones share their rules
        self._rule_numbers: dict[tuple[int, int, tuple[bool, ...]], int] = {}
        self._rules_by_bits: dict[int, dict[int, int]] = defaultdict(dict)
        self._rules: list[_Rule] = []
        self._spelling_numbers: dict[int, int] = {}
        self._spellings: list[tuple[Any, ...]] = [(b"",) * formatter.schedule_pieces]

    def rules_of(self, variant: Variant, words: list[int]) -> list[int]:
        constraints, mask = self._constraints_on(variant)
        numbers = self._rules_by_bits[id(constraints)]
        for bits, word in {word & mask: word for word in words}.items():
            if bits not in numbers:
                met = _met(constraints, word)
                key = (id(constraints), bits & ~self._mask, met)
                if key not in self._rule_numbers:
                    self._rules.append(_Rule(variant, word, constraints, met))
                    self._rule_numbers[key] = len(self._rules)
                numbers[bits] = self._rule_numbers[key]
        return [numbers[word & mask] for word in words]

    def look_up(self, words: NDArray[np.uint64], rules: Indices) -> tuple[NDArray[Any], Indices]:
        """A row of spellings for each piece, and the number of each word's."""
        part, shift = divmod(self._shift, 64)
        settings, setting_of = distinct((words[:, part] >> np.uint64(shift)).view(np.intp) & (1 << self._width) - 1)
        pairs, pair_of = distinct(rules * len(settings) + setting_of)
        keys = pairs // len(settings) << self._width | settings[pairs % len(settings)]
        numbers = np.fromiter(map(self.__getitem__, keys.tolist()), np.intp, len(keys))
        return np.array(self._spellings, object).T, numbers[pair_of]

    def _constraints_on(self, variant: Variant) -> tuple[Sequence[Value], int]:
        """The constraints that read scheduling bits, and all the bits that they read.

        Those of the variant's rivals count too: under another schedule, a rival could win its bits or its text.
        """
        if variant not in self._constraints:
            rivals = self._formatter.rivals(variant)
            found = {(c.bits, c.type): c for rival in rivals for c in rival.legal if c.bits.mask & self._mask}
            constraints = self._constraint_sets.setdefault(frozenset(found), list(found.values()))
            self._constraints[variant] = constraints, mask_read_by(constraints)
        return self._constraints[variant]

    def __missing__(self, key: int) -> int:
        number = self[key] = self._add(*divmod(key, 1 << self._width))
        return number

    def _add(self, rule_number: int, bits: int) -> int:
        if rule_number == IN_FULL:
            return IN_FULL
        rule = self._rules[rule_number - 1]
        word = rule.example & ~((1 << self._width) - 1 << self._shift) | bits << self._shift
        if _met(rule.constraints, word) != rule.met:
            return IN_FULL
        if bits not in self._spelling_numbers:
            self._spelling_numbers[bits] = len(self._spellings)
            self._spellings.append(self._formatter.schedule(rule.variant, word))
        return self._spelling_numbers[bits]


def _met(constraints: Sequence[Value], word: int) -> tuple[bool, ...]:
    context = Context()
    return tuple([constraint.text(word, context) is not None for constraint in constraints])
