"""Lines of exact text, and what that adds to the texts of many words."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...codec.decoder import decode_one
from ...codec.exact import DOUBTED, bits_note, unprinted_text
from ...codec.memo import Memo, Step
from ...codec.printer import final_address, print_control
from ...codec.registry import family_of, syntax_of
from ...isa.model import Variant
from ...isa.target import Target
from ..lines import INDENT, Output
from .arrays import Flags, Growing, as_integers
from .formatters import Found, NewWords
from .framing import Batch
from .plain_lines import Plain
from .reader import UNREAD
from .steps import VariantSteps
from .texts import Bytes, Pieces, TextPool, Texts


class ExactNotes:
    """Works out what stands behind the reference tool's text, such as `{desc=UR4}` or `{bits 83:81=0x0}`."""

    def __init__(self, target: Target, pool: TextPool, new: NewWords) -> None:
        self._target, self._pool, self._variants = target, pool, new.variants_by_number
        self._steps = VariantSteps(len(new.words), self._steps_of, "")
        self._pieces = Pieces(pool)

    def of(self, new: NewWords) -> Texts:
        """Marks as `UNREAD` the words whose exact text is not their control code, their text and these."""
        notes = self._pieces.joined(*self._steps.run(new.variants, new.words))
        if len(doubted := self._pool.containing(notes, DOUBTED)):
            found = list(map(self._notes_on, as_integers(new.words.take(doubted, axis=1))))
            notes[:, doubted] = self._pool.add([note or "" for note in found])
            new.variants[doubted[[note is None for note in found]]] = UNREAD
        new.variants[ends_in_address(new) & (notes[1] > 0)] = UNREAD
        return notes

    def _steps_of(self, number: int) -> list[Step[str]]:
        if not (variant := self._variants.get(number)):
            return []
        steps = list(syntax_of(self._target).doubt_steps(variant))
        if operand := variant.unprinted_operand:
            steps.append((operand.bits.mask, Memo(partial(unprinted_text, variant))))
        if idle := family_of(self._target).idle_mask(variant):
            steps.append((idle, Memo(lambda bits: bits_note(variant, bits, bits ^ variant.default & idle))))
        return steps

    def _notes_on(self, word: int) -> str | None:
        found = decode_one(self._target, word.to_bytes(family_of(self._target).longest, "little"), is_trial=True)
        start = f"{found.control} {found.text}".lstrip()
        return found.exact[len(start) :] if found.exact.startswith(start) else None


def ends_in_address(new: NewWords) -> Flags:
    by_variant = np.zeros(len(new.variants_by_number) + 1, bool)
    by_variant[[number for number, variant in new.variants_by_number.items() if final_address(variant)]] = True
    return by_variant.take(new.variants)


def rivals_for_text(target: Target, variant: Variant) -> Sequence[Variant]:
    return [*target.candidates(variant.match), *syntax_of(target).rivals(variant)]


class Exact(Plain):
    """A line's head is its indent and its control code."""

    takes_any_note = False

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._notes: ExactNotes | None = None
        self._has_address = Growing(bool, size=1)  # by the entry

    def learn(self, new: NewWords) -> None:
        self._notes = self._notes or ExactNotes(self._target, self.pool, new)
        texts, notes = new.texts, self._notes.of(new)
        has_notes = notes[1].nonzero()[0]
        self.pool.append(texts, has_notes, notes.take(has_notes, axis=1))
        self.pool.append(texts, new.noted, new.comments)
        self._entries.extend(texts)
        self._has_address.extend(ends_in_address(new))

    def learn_schedule(self, variant: Variant, word: int) -> None:
        self._controls.append(f"{INDENT}{print_control(variant, word)} ".encode())

    def lines(self, batch: Batch, rows: slice, found: Found, digits: int, inserted: dict[int, bytes]) -> Output:
        is_printed = self._has_address.take(found.entries.take(found.branches))
        found = found._replace(branches=found.branches[is_printed], targets=found.targets[is_printed])
        return super().lines(batch, rows, found, digits, inserted)

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        return rivals_for_text(self._target, variant)

    def _heads(self, batch: Batch, rows: slice, found: Found, digits: int) -> Bytes:
        if not self._controls:
            return np.full((len(found.entries), len(INDENT)), ord(" "), np.uint8)
        return np.array([self._controls[0], *self._controls]).take(found.schedules)[:, None].view(np.uint8)
