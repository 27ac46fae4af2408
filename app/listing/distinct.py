"""Decodes each distinct word of a long listing once.

Compiled code repeats itself, above all once scheduling bits are left out. So a word is split into its
entry (all other bits) and its schedule, each of which is spelled once. What the split cannot vouch for
(illegal words, words with problems) is left to be decoded in full.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain, compress, count, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..codec.families import family_of
from ..codec.instruction import Instruction
from ..codec.printer import print_words
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import Value, mask_read_by, printed
from .alike import representatives
from .framing import Batch, Indices
from .schedules import IN_FULL, Schedules
from .spellers import STAND_IN, Plain


class Relative(NamedTuple):
    """An operand that prints an address."""

    operand: Value
    bits: int
    stand_in: bytes


class Spelled(NamedTuple):
    """Texts, a row for each piece of a line; and for each word, the number of its texts."""

    pieces: NDArray[Any]
    numbers: Indices

    def columns(self, rows: slice) -> list[list[Any]]:
        return [texts[self.numbers[rows]].tolist() for texts in self.pieces]


class Found(NamedTuple):
    """What a table knows of a batch."""

    entries: Spelled
    schedules: Spelled
    is_relative: NDArray[np.bool_]
    in_full: NDArray[np.bool_]


class _Learnt(NamedTuple):
    """New entries of one variant."""

    columns: list[list[Any]]
    rules: list[int]


class WordTable:
    def __init__(self, target: Target, speller: Plain) -> None:
        self._target, self._speller = target, speller
        self._family = family_of(target)
        self._scheduling = self._family.scheduling_mask
        self._forget()

    def _forget(self) -> None:
        self._entries: dict[int, int] = {}
        self._pieces = np.full((self._speller.entry_pieces, 1), b"", object)
        self._rules = np.full(1, IN_FULL)
        self._schedules = Schedules(self._target, self._speller)
        self.relatives: dict[int, Relative] = {}
        """By the number of the entry."""

    def look_up(self, batch: Batch) -> Found:
        if len(self._entries) > self._speller.capacity:
            self._forget()
        entries = self._entries_of(batch.words)
        entries[batch.cut_off] = IN_FULL
        schedules = Spelled(np.empty((0, 0), object), entries)
        if self._scheduling:
            schedules = Spelled(*self._schedules.look_up(batch.words, self._rules[entries]))
        is_relative = np.zeros(len(self._rules), bool)
        is_relative[list(self.relatives)] = True
        return Found(Spelled(self._pieces, entries), schedules, is_relative[entries], schedules.numbers == IN_FULL)

    def _entries_of(self, rows: NDArray[np.uint64]) -> Indices:
        kept, entries = ~self._scheduling, self._entries
        chosen, places = representatives(
            [part & np.uint64(kept >> 64 * n & (1 << 64) - 1) for n, part in enumerate(rows.T)]
        )
        keys = words = _as_integers(rows[chosen])
        if self._scheduling:
            keys = [word & kept for word in words]
        self._learn(list({key: word for key, word in zip(keys, words, strict=True) if key not in entries}.values()))
        return np.fromiter(map(entries.get, keys, repeat(IN_FULL)), np.intp, len(keys))[places]

    def _learn(self, new_words: list[int]) -> None:
        learnt = [self._add(*found) for found in self._identify(new_words) if _splits(self._target, found[0])]
        rules = np.fromiter(chain.from_iterable(each.rules for each in learnt), np.intp)
        pieces = np.empty((len(self._pieces), len(rules)), object)
        for piece, texts in enumerate(pieces):
            texts[:] = np.fromiter(chain.from_iterable(each.columns[piece] for each in learnt), object, len(rules))
        self._pieces, self._rules = np.hstack([self._pieces, pieces]), np.hstack([self._rules, rules])

    def _add(self, variant: Variant, words: list[int], texts: list[str]) -> _Learnt:
        """Numbers those words that need not be decoded in full."""
        refused = set() if self._scheduling else set(self._family.doubtful(variant, words))
        relatives = {word: _relatives_in(variant, word) for word in words} if variant.uses_context else {}
        refused.update(word for word, found in relatives.items() if not _can_be_filled_in(found))
        if refused:
            words, texts = _only([word not in refused for word in words], words, texts)
        columns = self._speller.entries(variant, words, texts) if words else [[]] * len(self._pieces)
        if None in columns[0]:
            words, *columns = _only([piece is not None for piece in columns[0]], words, *columns)
        first = len(self._entries) + 1
        self._entries.update(zip([w & ~self._scheduling for w in words] if self._scheduling else words, count(first)))
        if relatives:
            self.relatives |= {entry: relatives[word][0] for entry, word in enumerate(words, first) if relatives[word]}
        return _Learnt(columns, self._schedules.rules_of(variant, words) if self._scheduling else [1] * len(words))

    def _identify(self, words: list[int]) -> Iterator[tuple[Variant, list[int], list[Any]]]:
        """What `decoder.identify` gives for each word, worked out a variant at a time."""
        for candidates, left in self._target.sort_by_opcode(words):
            for variant in candidates:
                matching, mask, match = left, variant.mask, variant.match
                if mask != variant.opcode_mask:
                    matching = [word for word in left if word & mask == match]
                if not matching:
                    continue
                texts = print_words(variant, matching, STAND_IN)
                if None in texts:
                    matching, texts = _only([text is not None for text in texts], matching, texts)
                if matching:
                    yield variant, matching, texts
                if len(matching) == len(left):
                    break
                taken = set(matching)
                left = [word for word in left if word not in taken]


def _only(wanted: list[bool], *columns: list[Any]) -> list[list[Any]]:
    return [list(compress(column, wanted)) for column in columns]


def _as_integers(rows: NDArray[np.uint64]) -> list[int]:
    if rows.shape[1] == 1:
        numbers: list[int] = rows.ravel().tolist()
        return numbers
    return list(map(int.from_bytes, rows.view(f"V{8 * rows.shape[1]}").ravel().tolist(), repeat("little")))


def _relatives_in(variant: Variant, word: int) -> list[Relative]:
    operands = [part for part in printed(variant.syntax, word) if isinstance(part, Value) and part.type.uses_context]
    return [Relative(part, part.bits.extract(word), (part.text(word, STAND_IN) or "").encode()) for part in operands]


def _can_be_filled_in(relatives: list[Relative]) -> bool:
    """There is at most one, and it prints the whole address."""
    return len(relatives) <= 1 and all(len(found.stand_in) >= len(f"{STAND_IN.address:x}") for found in relatives)


@cache
def _splits(target: Target, variant: Variant) -> bool:
    """Whether only constraints and the control code look at the scheduling bits, and only text at the address."""
    family = family_of(target)
    always_remarked = family.remarks(Instruction(target, 0, bytes(variant.size), variant, ""))
    if always_remarked or any(constraint.type.uses_context for constraint in variant.legal):
        return False
    scheduling = family.scheduling_mask
    return not scheduling or not (variant.checks or (variant.mask | mask_read_by(variant.syntax)) & scheduling)
