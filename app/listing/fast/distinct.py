"""Decodes each distinct word of a long listing once.

Compiled code repeats itself, above all once scheduling bits are left out. So a word is split into its
entry (all other bits) and its schedule, each of which is formatted once. Illegal words and words with
problems are left to be decoded in full.
"""

from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...codec.instruction import Instruction
from ...codec.printer import print_words
from ...codec.registry import family_of
from ...codec.word_batch import WordBatch
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, mask_read_by, printed
from ...isa.types.basic import Integer
from .formatters import STAND_IN, Plain
from .framing import Batch, Indices
from .numbering import Numbering
from .schedules import IN_FULL, Schedules


class Relative(NamedTuple):
    """An address in a line: its text at the stand-in address, and how far it is from the instruction's own."""

    stand_in: bytes
    distance: int


class Formatted(NamedTuple):
    """The distinct texts, a row for each piece of a line, and which column of them each word has."""

    pieces: NDArray[Any]
    numbers: Indices

    def columns(self, rows: slice) -> list[list[Any]]:
        return [texts[self.numbers[rows]].tolist() for texts in self.pieces]


class BatchTexts(NamedTuple):
    """The texts of a batch's rows, and which rows print an address or must be decoded in full."""

    entries: Formatted
    schedules: Formatted
    is_relative: NDArray[np.bool_]
    in_full: NDArray[np.bool_]


class WordTable:
    """The texts of the words seen so far, forgotten when they pass the formatter's capacity."""

    def __init__(self, target: Target, formatter: Plain) -> None:
        self._target, self._formatter = target, formatter
        self._family = family_of(target)
        self._scheduling = self._family.scheduling_mask
        self._forget()

    def _forget(self) -> None:
        self._entries = Numbering(self._family.longest, self._scheduling)
        self._pieces = np.full((self._formatter.entry_pieces, 1), b"", object)
        self._rules = np.full(1, IN_FULL)
        self._schedules = Schedules(self._target, self._formatter)
        self.relatives: dict[int, Relative] = {}
        """By the number of the entry."""

    def look_up(self, batch: Batch) -> BatchTexts:
        if len(self._entries) > self._formatter.capacity:
            self._forget()
        entries = self._entries.numbers_of(batch.words, self._learn)
        entries[batch.cut_off] = IN_FULL
        schedules = Formatted(np.empty((0, 0), object), entries)
        if self._scheduling:
            schedules = Formatted(*self._schedules.look_up(batch.words, self._rules[entries]))
        is_relative = np.zeros(len(self._rules), bool)
        is_relative[list(self.relatives)] = True
        in_full = schedules.numbers == IN_FULL
        return BatchTexts(Formatted(self._pieces, entries), schedules, is_relative[entries], in_full)

    def _learn(self, new_words: list[int]) -> list[int]:
        """Formats the words that need not be decoded in full, and returns them in the order of their entries."""
        learnt: list[int] = []
        rules: list[int] = []
        pieces: list[list[Any]] = [[] for _ in self._pieces]
        for variant, found, texts in self._identify(new_words):
            if _splits(self._target, variant):
                words, *columns = self._format(variant, found, texts, len(self._rules) + len(learnt))
                learnt += words
                rules += self._schedules.rules_of(variant, words) if self._scheduling else ()
                for all_texts, column in zip(pieces, columns, strict=True):
                    all_texts.extend(column)
        self._pieces = np.hstack([self._pieces, np.vstack([np.fromiter(texts, object) for texts in pieces])])
        self._rules = np.hstack([self._rules, np.array(rules, np.intp) if rules else np.ones(len(learnt), np.intp)])
        return learnt

    def _format(self, variant: Variant, found: WordBatch, texts: list[str], first_entry: int) -> list[list[Any]]:
        """The words that have no problem and at most one address, and then a column for each piece of their text."""
        words, refused = (
            found.words,
            set() if self._scheduling else set(self._family.words_with_problems(variant, found)),
        )
        relatives = {word: _relatives_in(variant, word) for word in words} if variant.uses_context else {}
        if variant.raw_offset and self._formatter.has_remarks:
            bits, offset = variant.raw_offset
            relatives = {word: [_relative(offset.number(bits.extract(word), STAND_IN))] for word in words}
        refused.update(word for word, own in relatives.items() if len(own) > 1 or None in own)
        if refused:
            words, texts = _only([word not in refused for word in words], words, texts)
        columns = self._formatter.entries(variant, words, texts) if words else [[]] * len(self._pieces)
        if None in columns[0]:
            words, *columns = _only([piece is not None for piece in columns[0]], words, *columns)
        for entry, word in enumerate(words if relatives else (), first_entry):
            for relative in filter(None, relatives[word]):
                self.relatives[entry] = relative
        return [words, *columns]

    def _identify(self, words: list[int]) -> Iterator[tuple[Variant, WordBatch, list[Any]]]:
        """What `decoder.identify` gives for each word, worked out a variant at a time."""
        for candidates, left in self._target.sort_by_opcode(words):
            for variant in candidates:
                matching, mask, match = left, variant.mask, variant.match
                if mask != variant.opcode_mask:
                    matching = [word for word in left if word & mask == match]
                if not matching:
                    continue
                texts = print_words(variant, columns := WordBatch(matching), STAND_IN)
                if None not in texts:
                    yield variant, columns, texts
                else:
                    matching, texts = _only([text is not None for text in texts], matching, texts)
                    if matching:
                        yield variant, WordBatch(matching), texts
                if len(matching) == len(left):
                    break
                taken = set(matching)
                left = [word for word in left if word not in taken]


def _only(wanted: list[bool], *columns: list[Any]) -> list[list[Any]]:
    return [list(compress(column, wanted)) for column in columns]


def _relative(address: int) -> Relative:
    return Relative(b"%#x" % address, address - STAND_IN.address)


def _relatives_in(variant: Variant, word: int) -> list[Relative | None]:
    """The addresses that the word prints. None marks an operand that depends on its place in another way."""
    found: list[Relative | None] = []
    for part in printed(variant.syntax, word):
        if isinstance(part, Value) and part.type.uses_context:
            number = part.type.number(part.bits.extract(word), STAND_IN) if isinstance(part.type, Integer) else 0
            is_address = part.text(word, STAND_IN) == f"{number:#x}" and number.bit_length() > 60
            found.append(_relative(number) if is_address else None)
    return found


@cache
def _splits(target: Target, variant: Variant) -> bool:
    """Whether the variant's words can be formatted as an entry and a schedule, whatever their address.

    Its text and checks must ignore the scheduling bits, its constraints the address, and it must carry no note.
    """
    family = family_of(target)
    always_has_notes = family.decode_notes(Instruction(target, 0, bytes(variant.size), variant, ""))
    if always_has_notes or any(constraint.type.uses_context for constraint in variant.legal):
        return False
    scheduling = family.scheduling_mask
    return not scheduling or not (variant.checks or (variant.mask | mask_read_by(variant.syntax)) & scheduling)
