"""Finds the few words that have a problem, and what their lines say of it."""

from collections.abc import Callable
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from ...codec.decoder import decode_one
from ...codec.family import Family
from ...codec.instruction import Instruction
from ...codec.registry import family_of
from ...isa.target import Target
from .arrays import Flags, Growing, Indices, Words, as_integers, as_words
from .numbering import Numbering
from .steps import ByVariant, Sums, Variants
from .texts import TextPool, Texts


class Suspicion:
    """Which words may have a problem. Few differ in more than their registers, and only those few are weighed."""

    def __init__(self, family: Family, variants: Variants, parts: int) -> None:
        steps_of, as_masks = family.suspicion_steps, partial(as_words, parts=parts)
        self._masks = ByVariant(variants, lambda own: reduce(or_, (mask for mask, _ in steps_of(own)), 0), as_masks)
        self._marks = ByVariant(variants, family.register_marks, as_masks)
        self._shapes, self._sums = Numbering(1 + parts), Sums(variants, parts, steps_of)
        self._is_suspect = Growing(bool, size=1)  # by the shape

    def of(self, variants: Indices, words: Words) -> Flags:
        found = np.zeros(len(variants), bool)
        places = self._sums.with_steps(variants)
        variants, words = variants.take(places), words.take(places, axis=1)
        marks = words & self._marks.take(variants)
        words &= self._masks.take(variants) & ~(marks - (marks >> 8))
        shapes, new = self._shapes.numbers_of(np.vstack([variants.view(np.uint64), words]))
        self._is_suspect.extend(self._sums.of(variants.take(new), words.take(new, axis=1)) > 0)
        found[places] = self._is_suspect.take(shapes)
        return found


class Noted(NamedTuple):
    """The words that have problems."""

    places: Indices
    comments: Texts
    has_error: Flags
    is_idle: Flags
    """Whether it has only notes on its `Family.idle_mask`."""


class Suspects:
    """`spell` gives what a line says of its instruction's problems, which is nothing if it has none."""

    def __init__(
        self, target: Target, variants: Variants, parts: int, pool: TextPool, spell: Callable[[Instruction], str]
    ) -> None:
        self._target, self._family, self._pool, self._spell = target, family_of(target), pool, spell
        self._suspicion = Suspicion(self._family, variants, parts)
        self._idle_masks = ByVariant(variants, self._family.idle_mask, lambda masks: as_words(masks, parts))
        self._defaults = ByVariant(variants, lambda variant: variant.default, lambda words: as_words(words, parts))
        # Suspects that must have the same problems are one case.
        self._cases = Numbering(1 + parts)
        self._comments = Growing(np.intp, 2, size=1)
        self._has_error, self._is_idle = Growing(bool, size=1), Growing(bool, size=1)

    def problems(self, variants: Indices, words: Words) -> Noted:
        places = self._suspicion.of(variants, words).nonzero()[0]
        cases = self._cases_of(variants.take(places), words.take(places, axis=1)) if len(places) else places
        has_any = self._comments.take(cases)[1] > 0
        by_case = self._comments, self._has_error, self._is_idle
        return Noted(places[has_any], *(table.take(cases[has_any]) for table in by_case))

    def _cases_of(self, variants: Indices, words: Words) -> Indices:
        idle = self._idle_masks.take(variants)
        is_idle = ~self._suspicion.of(variants, words & ~idle | self._defaults.take(variants) & idle)
        keys = np.vstack([(variants * is_idle).view(np.uint64), np.where(is_idle, words & idle, words)])
        cases, new = self._cases.numbers_of(keys)
        examples = (word.to_bytes(self._family.longest, "little") for word in as_integers(words.take(new, axis=1)))
        decoded = [decode_one(self._target, example) for example in examples]
        self._comments.extend(self._pool.add(list(map(self._spell, decoded))))
        self._has_error.extend([instruction.has_error for instruction in decoded])
        self._is_idle.extend(is_idle.take(new))
        return cases
