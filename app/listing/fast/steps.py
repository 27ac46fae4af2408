"""Steps for many words of many variants at once. Python runs only for a value of a step's bits that is new."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np

from ...codec.memo import Step
from ...isa.model import Variant
from .arrays import Growing, Indices, NDArray, Words, as_integers, as_words, differ, runs_of
from .numbering import Numbering

Result = TypeVar("Result")
Sum = TypeVar("Sum", str, int)
Variants: TypeAlias = Mapping[int, Variant]
"""Those met so far, by their numbers from 1."""

_LONGEST_SEPARATOR = 4
_KEYS_AT_ONCE = 1 << 15  # so many stay in the processor's cache, and need only a small table


class ByVariant:
    """An array of one number for each variant, which is worked out when a word first needs it. No variant has 0."""

    def __init__(
        self,
        variants: Variants,
        number_of: Callable[[Variant], int],
        as_array: Callable[[list[int]], NDArray[Any]] = np.array,
    ) -> None:
        self._variants, self._number_of, self._as_array = variants, number_of, as_array
        self._array, self._is_known = as_array([0]), np.ones(1, bool)

    def take(self, variants: Indices) -> NDArray[Any]:
        if (more := len(self._variants) + 1 - len(self._is_known)) > 0:
            self._array = np.concatenate([self._array, self._as_array([0] * more)], axis=-1)
            self._is_known = np.concatenate([self._is_known, np.zeros(more, bool)])
        if not (is_known := self._is_known.take(variants)).all():
            new = np.bincount(variants[~is_known]).nonzero()[0]
            self._array[..., new] = self._as_array([self._number_of(self._variants[number]) for number in new.tolist()])
            self._is_known[new] = True
        return self._array.take(variants, axis=-1)


class StepTable(Generic[Result]):
    """Numbers the results of functions that each read the bits of a word under a mask."""

    def __init__(self, parts: int) -> None:
        self._parts, self._numbering = parts, Numbering(1 + parts)
        self._functions: list[Callable[[int], Result]] = []
        self._masks, self._new_masks = Growing(np.uint64, parts), list[int]()

    def add(self, mask: int, function: Callable[[int], Result]) -> int:
        self._functions.append(function)
        self._new_masks.append(mask)
        return len(self._functions) - 1

    def look_up(self, steps: Indices, words: Words) -> tuple[Indices, list[Result]]:
        """The number, from 1, of each step's result for its word; and the new results, in the order of theirs."""
        self._masks.extend(as_words(self._new_masks, self._parts))
        self._new_masks.clear()
        numbers, results, functions = np.empty(len(steps), np.intp), list[Result](), self._functions
        for start in range(0, len(steps), _KEYS_AT_ONCE):
            own = slice(start, start + _KEYS_AT_ONCE)
            keys = np.empty((1 + self._parts, len(steps[own])), np.uint64)
            keys[0] = steps[own]
            np.bitwise_and(words[:, own], self._masks.take(steps[own]), out=keys[1:])
            numbers[own], new = self._numbering.numbers_of(keys)
            keys = keys.take(new, axis=1)
            results += [
                functions[step](bits) for step, bits in zip(keys[0].tolist(), as_integers(keys[1:]), strict=True)
            ]
        return numbers, results


class VariantSteps(Generic[Sum]):
    """Runs on each word the steps of its variant, whose results are to be added up.

    Most steps give the same for all of a variant's words so far, and its plan has only the sums of those. It is made
    anew when a word differs in their bits.
    """

    def __init__(self, parts: int, steps_of: Callable[[int], Sequence[Step[Sum]]], nothing: Sum) -> None:
        self._parts = parts
        self._table: StepTable[Sum] = StepTable(parts)
        self._steps_of: Callable[[int], Sequence[Step[Sum]]] = steps_of
        self._nothing: Sum = nothing
        self._step_numbers: dict[tuple[Sum, int, object], int] = {}
        self._plans = Growing(np.intp)  # the numbers of their steps, one plan after another
        # By the variant's number:
        self._plan_spans = Growing(np.intp, 2)  # its plan's start and length, which is 0 until it has one
        self._assumed_masks, self._assumed_bits = Growing(np.uint64, parts), Growing(np.uint64, parts)
        self._seen: dict[int, tuple[int, int]] = {}  # the bits that all its words have, and those that any has

    def run(self, variants: Indices, words: Words) -> tuple[Indices, Indices, list[Sum]]:
        """The numbers of the results, word after word; how many each word has, at least one; and the new results."""
        self._revise_plans(variants, words)
        starts, counts = self._plan_spans.take(variants)
        ends = counts.cumsum()
        places = (starts + counts - ends).repeat(counts)
        places += np.arange(len(places))
        numbers, results = self._table.look_up(self._plans.take(places), words.repeat(counts, axis=1))
        return numbers, counts, results

    def _revise_plans(self, variants: Indices, words: Words) -> None:
        if (more := int(variants.max()) + 1 - len(self._plan_spans)) > 0:
            for table in (self._plan_spans, self._assumed_masks, self._assumed_bits):
                table.extend(np.zeros((len(table.buffer), more)))
        is_unforeseen = differ(words & self._assumed_masks.take(variants), self._assumed_bits.take(variants))
        if not len(unforeseen := (is_unforeseen | (self._plan_spans.buffer[1].take(variants) == 0)).nonzero()[0]):
            return
        order, starts = runs_of(variants.take(unforeseen))
        unforeseen = unforeseen.take(order)
        revised, words = variants.take(unforeseen.take(starts)), words.take(unforeseen, axis=1)
        in_all, in_any = (as_integers(join.reduceat(words, starts, axis=1)) for join in (np.bitwise_and, np.bitwise_or))
        plans, masks, bits = zip(*map(self._plan, revised.tolist(), in_all, in_any), strict=True)
        lengths = np.array(list(map(len, plans)))
        self._plan_spans.buffer[:, revised] = lengths.cumsum() - lengths + len(self._plans), lengths
        self._plans.extend([step for plan in plans for step in plan])
        self._assumed_masks.buffer[:, revised] = as_words(masks, self._parts)
        self._assumed_bits.buffer[:, revised] = as_words(bits, self._parts)

    def _plan(self, variant: int, in_all: int, in_any: int) -> tuple[list[int], int, int]:
        """Its steps, and the mask and the value of the bits that it takes for granted."""
        earlier = self._seen.get(variant, (-1, 0))
        in_all, in_any = self._seen[variant] = in_all & earlier[0], in_any | earlier[1]
        varying, plan, assumed, constant = in_all ^ in_any, [], 0, self._nothing
        for mask, memo in self._steps_of(variant):
            if not mask & varying:
                assumed |= mask
                constant += memo[in_all & mask]
                continue
            # A separator joins the step behind it. A mnemonic would make each of that step's results new.
            if isinstance(constant, str) and len(constant) > _LONGEST_SEPARATOR:
                plan.append(self._step_number(constant, 0, None))
                constant = self._nothing
            plan.append(self._step_number(constant, mask, memo.compute))
            constant = self._nothing
        if constant or not plan:
            plan.append(self._step_number(constant, 0, None))
        return plan, assumed, in_all & assumed

    def _step_number(self, constant: Sum, mask: int, compute: Callable[[int], Sum] | None) -> int:
        """The table asks for each result only once, so it does without the step's memo."""
        if (key := (constant, mask, compute)) not in self._step_numbers:
            self._step_numbers[key] = self._table.add(mask, _with_constant(constant, compute))
        return self._step_numbers[key]


class Sums:
    """For each word, the sum of its variant's steps."""

    def __init__(self, variants: Variants, parts: int, steps_of: Callable[[Variant], Sequence[Step[int]]]) -> None:
        self._step_counts = ByVariant(variants, lambda variant: len(steps_of(variant)))
        self._steps = VariantSteps(parts, lambda number: steps_of(variants[number]), 0)
        self._results = Growing(np.intp, size=1)

    def with_steps(self, variants: Indices) -> Indices:
        """The places of those that have any. The others' sum is 0."""
        return self._step_counts.take(variants).nonzero()[0]

    def of(self, variants: Indices, words: Words) -> Indices:
        sums = np.zeros(len(variants), np.intp)
        if len(places := self.with_steps(variants)):
            numbers, counts, results = self._steps.run(variants.take(places), words.take(places, axis=1))
            self._results.extend(results)
            sums[places] = np.add.reduceat(self._results.take(numbers), counts.cumsum() - counts)
        return sums


def _with_constant(constant: Sum, compute: Callable[[int], Sum] | None) -> Callable[[int], Sum]:
    if compute is None:
        return lambda bits: constant
    return (lambda bits: constant + compute(bits)) if constant else compute
