"""Decodes each distinct word of a long listing once.

Compiled code repeats itself, above all once scheduling bits are left out. So a word is split into its
entry (all other bits) and its schedule, each of which is formatted once. Illegal words and most words
with problems are left to be decoded in full.
"""

from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np

from ...codec.printer import final_address
from ...codec.registry import family_of
from ...isa.bits import Bits
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context
from ...isa.types.basic import Integer
from ...objects.binary import Code
from ..lines import LONGEST_WORD
from .arrays import Growing, Indices, Words, as_words, extract
from .formatters import Formatter, Found, NewWords
from .framing import Batch, batches_of, parts_for
from .numbering import Numbering
from .reader import UNREAD, WordReader
from .schedules import IN_FULL, Schedules
from .steps import ByVariant, Sums
from .suspects import Suspects

_NO_BRANCH = np.iinfo(np.int64).min


class WordTable:
    """What is known of the words seen so far. Its formatter has their texts, by the number of the entry."""

    def __init__(self, target: Target, style: type[Formatter]) -> None:
        self._target, self._style, self._family = target, style, family_of(target)
        self._parts = parts_for(self._family)
        self._entry_mask = as_words([~self._family.scheduling_mask], self._parts)
        self._forget()

    def _forget(self) -> None:
        target, parts = self._target, self._parts
        self.formatter = formatter = self._style(target)
        self._entries, self._reader = Numbering(parts), WordReader(target, parts, formatter.pool)
        variants = self._reader.variants
        self._suspects = Suspects(target, variants, parts, formatter.pool, formatter.spell_problems)
        self._schedules = Schedules(target, formatter) if self._family.scheduling_mask else None
        self._rule_of = self._schedules and Sums(variants, parts, self._schedules.rule_steps)
        self._branch_operands: dict[tuple[Bits, Integer] | None, int] = {None: 0}
        self._operand_numbers = ByVariant(variants, self._number_of_branch_operand)
        # By the entry:
        self._variants = Growing(np.intp, size=1)
        self._rules = Growing(np.intp, size=1)  # which schedules leave it legal
        self._distances = Growing(np.int64, size=1)  # from a branch to its target

    def read(self, functions: Iterable[Code]) -> Iterator[tuple[Batch, Found]]:
        """What is found in one batch holds until the next."""
        for batch in batches_of(functions, self._style.batch_units * self._family.unit):
            if len(self._entries) > self._style.capacity:
                self._forget()
            yield batch, self._look_up(batch)
            del batch  # see `batches_of`

    def _look_up(self, batch: Batch) -> Found:
        words = np.ascontiguousarray(batch.words.T)
        entries, new = self._entries.numbers_of(words & self._entry_mask if self._schedules else words)
        if len(new):
            self._learn(words.take(new, axis=1))
        if self._schedules:
            schedules = self._schedules.look_up(words, self._rules.take(entries))
        else:
            schedules = self._variants.take(entries)  # no formatter looks at them
        in_full = (schedules == IN_FULL) | (batch.sizes > LONGEST_WORD)
        in_full[batch.cut_off] = True

        distances = self._distances.take(entries)
        branches = (distances != _NO_BRANCH).nonzero()[0]
        distances, addresses = distances.take(branches), batch.addresses.take(branches)
        targets = addresses + distances.view(np.uint64)
        in_full[branches[(targets < addresses) != (distances < 0)]] = True  # it leaves the address space
        return Found(entries, schedules, in_full, branches, targets)

    def count_variants(self, entries: Indices) -> list[tuple[Variant, int]]:
        counts = np.bincount(self._variants.take(entries)).tolist()
        return [(self._reader.variants[number], count) for number, count in enumerate(counts) if count]

    def _learn(self, words: Words) -> None:
        variants, texts = self._reader.read(words)
        distances = self._branch_distances(variants, words)
        noted, comments, has_error, is_idle = self._suspects.problems(variants, words)
        is_listed = (is_idle | self.formatter.takes_any_note) & ~has_error & (distances.take(noted) == _NO_BRANCH)
        variants[noted[~is_listed]] = UNREAD
        self.formatter.learn(NewWords(words, variants, self._reader.variants, texts, distances, noted, comments))
        self._variants.extend(variants)
        if self._rule_of:
            self._rules.extend(self._rule_of.of(variants, words))
        self._distances.extend(distances)

    def _branch_distances(self, variants: Indices, words: Words) -> Indices:
        distances, numbers = np.full(len(variants), _NO_BRANCH), self._operand_numbers.take(variants)
        for operand, number in self._branch_operands.items():
            if operand and len(places := (numbers == number).nonzero()[0]):
                bits, offset = operand
                distances[places] = offset.number(cast(int, extract(bits, words.take(places, axis=1))), Context())
        return distances

    def _number_of_branch_operand(self, variant: Variant) -> int:
        return self._branch_operands.setdefault(
            final_address(variant) or variant.raw_offset, len(self._branch_operands)
        )
