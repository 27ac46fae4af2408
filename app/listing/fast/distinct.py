"""Decodes each distinct word of a long listing once.

Compiled code repeats itself, above all once scheduling bits are left out. So a word is split into its
entry (all other bits) and its schedule, each of which is formatted once. Illegal words and most words
with problems are left to be decoded in full.
"""

from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...codec.decoder import decode_one
from ...codec.instruction import Instruction
from ...codec.printer import print_words
from ...codec.registry import family_of
from ...codec.word_batch import Indices, Rows, WordBatch
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, mask_read_by, printed
from ...isa.types.basic import Integer
from ..lines import problem_comment
from .formatters import STAND_IN, Plain
from .framing import Batch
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

    def _learn(self, new_words: Rows) -> Rows:
        """Formats the words that need not be decoded in full, and returns them in the order of their entries."""
        learnt, count = [new_words[:0]], 0
        rules: list[int] = []
        pieces: list[list[Any]] = [[] for _ in self._pieces]
        for variant, found, texts in self._identify(WordBatch(new_words)):
            if _splits(self._target, variant):
                kept, columns = self._format(variant, found, texts, len(self._rules) + count)
                learnt.append(kept.rows)
                count += len(kept)
                rules += self._schedules.rules_of(variant, kept.words) if self._scheduling and len(kept) else ()
                for all_texts, column in zip(pieces, columns, strict=True):
                    all_texts.extend(column)
        self._pieces = np.hstack([self._pieces, np.vstack([np.fromiter(texts, object) for texts in pieces])])
        self._rules = np.hstack([self._rules, np.array(rules, np.intp) if rules else np.ones(count, np.intp)])
        return np.vstack(learnt)

    def _format(
        self, variant: Variant, found: WordBatch, texts: list[str], first_entry: int
    ) -> tuple[WordBatch, list[list[Any]]]:
        """The words that need no full decoding, and a column for each piece of their text."""
        refused = set() if self._scheduling else set(self._family.words_with_problems(variant, found))
        if refused and self._formatter.has_remarks and not (variant.uses_context or variant.raw_offset):
            notes = self._notes_on(variant, refused)
            texts = [text + notes.get(word, "") for word, text in zip(found.words, texts, strict=True)]
            refused -= notes.keys()
        relatives = {word: _relatives_in(variant, word) for word in found.words} if variant.uses_context else {}
        if variant.raw_offset and self._formatter.has_remarks:
            bits, offset = variant.raw_offset
            relatives = {word: [_relative(offset.number(bits.extract(word), STAND_IN))] for word in found.words}
        refused.update(word for word, own in relatives.items() if len(own) > 1 or None in own)
        if refused:
            found, [texts] = _only([word not in refused for word in found.words], found, texts)
        columns = self._formatter.entries(variant, found, texts) if texts else [[]] * len(self._pieces)
        if None in columns[0]:
            found, columns = _only([piece is not None for piece in columns[0]], found, *columns)
        for entry, word in enumerate(found.words if relatives and len(found) else (), first_entry):
            for relative in filter(None, relatives[word]):
                self.relatives[entry] = relative
        return found, columns

    def _notes_on(self, variant: Variant, words: set[int]) -> dict[int, str]:
        """The comment of each word that has no error. One compiler may leave the same unused bits in every kernel."""
        decoded = (decode_one(self._target, word.to_bytes(variant.size_of(word), "little")) for word in words)
        return {instruction.word: problem_comment(instruction) for instruction in decoded if not instruction.has_error}

    def _identify(self, words: WordBatch) -> Iterator[tuple[Variant, WordBatch, list[Any]]]:
        """What `decoder.identify` gives for each word, worked out a variant at a time."""
        for candidates, left in self._target.sort_by_opcode(words):
            for variant in candidates:
                is_taken = left.matches(variant.mask, variant.match)
                if not is_taken.any():
                    continue
                matching = left if is_taken.all() else left.only(is_taken)
                texts = print_words(variant, matching, STAND_IN)
                if None in texts:
                    is_taken[is_taken.copy()] = is_printed = [text is not None for text in texts]
                    matching, [texts] = _only(is_printed, matching, texts)
                if texts:
                    yield variant, matching, texts
                if len(matching) == len(left):
                    break
                left = left.only(~is_taken)


def _only(wanted: list[bool], words: WordBatch, *columns: list[Any]) -> tuple[WordBatch, list[list[Any]]]:
    return words.only(wanted), [list(compress(column, wanted)) for column in columns]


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
