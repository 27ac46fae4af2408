"""Walks code in chunks and decodes each distinct word once.

Compiled code repeats itself, above all once scheduling bits are left out. So a word is split into its
entry (all other bits) and its schedule, each of which is spelled once. What the split cannot vouch for
(illegal words, words with problems) is decoded in full, one at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..codec.decoder import decode_one, identify
from ..codec.families import family_of
from ..codec.instruction import Instruction
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import Value, mask_read_by, printed
from ..isa.types.base import Context
from .binary import Code
from .framing import CHUNK_BYTES, Frames, frame_in_chunks

# Words are spelled at this address, so that a branch's target is text that occurs nowhere else in a line.
STAND_IN_ADDRESS = 0x5A5A_5A5A_5A5A_0000
_CONTEXT = Context(STAND_IN_ADDRESS)
_UNSEEN = -1
_IN_FULL = 0  # the entry, rule and schedule of whatever must be decoded in full


class Speller(Protocol):
    """Makes the pieces of a line. They alternate: the entry's, the schedule's, the entry's and so on."""

    capacity: int
    """How many entries to keep, which bounds the memory."""

    def entry(self, variant: Variant, word: int, text: str) -> tuple[Any, ...] | None: ...

    def schedule(self, variant: Variant, word: int) -> tuple[Any, ...]: ...


@dataclass
class Chunk:
    address: int
    frames: Frames
    entries: NDArray[np.intp]
    schedules: NDArray[np.intp] | None
    in_full: dict[int, Instruction]
    """By their place in the chunk."""
    size: int


class WordTable:
    def __init__(self, target: Target, speller: Speller, pieces: int) -> None:
        self._target, self._speller = target, speller
        self._family = family_of(target)
        self._scheduling = self._family.scheduling_mask
        # The span from the lowest scheduling bit to the highest: a control code spells all of it.
        self._shift = (self._scheduling & -self._scheduling).bit_length() - 1
        self._span = self._scheduling.bit_length() - self._shift
        capacity = speller.capacity + CHUNK_BYTES // self._family.unit
        self.entry_pieces = [np.empty(capacity, object) for _ in range(pieces)]
        self.is_relative = np.zeros(capacity, bool)
        self._entry_rules = np.zeros(capacity, np.intp)
        self._forget()

    def _forget(self) -> None:
        self._entries: dict[Any, int] = {}
        self._next_entry = _IN_FULL + 1
        self.relatives: dict[int, tuple[Value, int, bytes]] = {}
        """For an entry that prints an address: the operand, its bits and its text at the stand-in address."""
        self._rules: dict[Any, int] = {}
        self._rule_examples: list[tuple[Variant, int]] = []
        self._schedules = _Schedules(self)
        self.schedule_pieces: list[tuple[Any, ...]] = [()]

    def chunks(self, code: Code) -> Iterator[Chunk]:
        """Each is valid until the next is asked for. Every byte is in exactly one."""
        for offset, data, frames in frame_in_chunks(code):
            if self._next_entry > self._speller.capacity or len(self._entries) > 2 * self._speller.capacity:
                self._forget()
            entries = self._look_up(frames, data)
            schedules = self._look_up_schedules(frames, entries) if self._scheduling else None
            address = code.address + offset
            in_full = {}
            for index in np.flatnonzero((entries if schedules is None else schedules) == _IN_FULL).tolist():
                start, size = int(frames.offsets[index]), int(frames.sizes[index])
                in_full[index] = decode_one(self._target, data[start : start + size], address + start)
            yield Chunk(address, frames, entries, schedules, in_full, len(data))

    def _look_up(self, frames: Frames, data: bytes) -> NDArray[np.intp]:
        words = frames.words
        if words.shape[1] == 1:
            keys = words.ravel().tolist()
        else:
            kept = np.array([~self._scheduling >> 64 * part & (1 << 64) - 1 for part in range(words.shape[1])], "u8")
            keys = (words & kept).view(f"V{8 * words.shape[1]}").ravel().tolist()
        if frames.is_cut_off:
            return np.full(1, _IN_FULL)
        known = self._entries
        entries = np.fromiter(map(known.get, keys, repeat(_UNSEEN)), np.intp, len(keys))
        unseen = np.flatnonzero(entries == _UNSEEN)
        found = []
        places = zip(unseen.tolist(), frames.offsets[unseen].tolist(), frames.sizes[unseen].tolist(), strict=True)
        for index, offset, size in places:
            entry = known.get(keys[index])
            if entry is None:
                entry = known[keys[index]] = self._add(int.from_bytes(data[offset : offset + size], "little"), size)
            found.append(entry)
        entries[unseen] = found
        return entries

    def _add(self, word: int, size: int) -> int:
        identified = identify(self._target, word, _CONTEXT)
        if not identified:
            return _IN_FULL
        variant, text = identified
        if variant.size_of(word) != size or not _splits(self._target, variant):
            return _IN_FULL
        if not self._scheduling and self._family.check(variant, word, _CONTEXT):
            return _IN_FULL
        entry = self._next_entry
        relative = self._relative_operand(variant, word) if variant.uses_context else None
        pieces = self._speller.entry(variant, word, text)
        if pieces is None or (variant.uses_context and relative is None):
            return _IN_FULL
        for column, piece in zip(self.entry_pieces, pieces, strict=True):
            column[entry] = piece
        self.is_relative[entry] = relative is not None
        if relative:
            self.relatives[entry] = relative
        if self._scheduling:
            self._entry_rules[entry] = self._rule(variant, word)
        self._next_entry += 1
        return entry

    @staticmethod
    def _relative_operand(variant: Variant, word: int) -> tuple[Value, int, bytes] | None:
        operands = [
            part for part in printed(variant.syntax, word) if isinstance(part, Value) and part.type.uses_context
        ]
        if len(operands) != 1 or len(text := operands[0].text(word, _CONTEXT) or "") < 16:
            return None
        return operands[0], operands[0].bits.extract(word), text.encode()

    def _rule(self, variant: Variant, word: int) -> int:
        """Entries of one rule are legal under the same schedules."""
        constraints, mask = _scheduling_constraints(self._target, variant, self._scheduling)
        key = (constraints, word & mask)
        rule = self._rules.get(key)
        if rule is None:
            self._rule_examples.append((variant, word))
            rule = self._rules[key] = len(self._rule_examples)
        return rule

    def _look_up_schedules(self, frames: Frames, entries: NDArray[np.intp]) -> NDArray[np.intp]:
        part, shift = divmod(self._shift, 64)
        bits = (frames.words[:, part] >> np.uint64(shift)).astype(np.intp) & (1 << self._span) - 1
        keys = (self._entry_rules[entries] << self._span | bits).tolist()
        return np.fromiter(map(self._schedules.__getitem__, keys), np.intp, len(keys))

    def add_schedule(self, key: int) -> int:
        rule, bits = divmod(key, 1 << self._span)
        if rule == _IN_FULL:
            return _IN_FULL
        variant, example = self._rule_examples[rule - 1]
        word = example & ~((1 << self._span) - 1 << self._shift) | bits << self._shift
        for constraint in _scheduling_constraints(self._target, variant, self._scheduling)[0][1]:
            if (constraint.text(word, _CONTEXT) is None) != (constraint.text(example, _CONTEXT) is None):
                return _IN_FULL
        self.schedule_pieces.append(self._speller.schedule(variant, word))
        return len(self.schedule_pieces) - 1


class _Schedules(dict[int, int]):
    def __init__(self, table: WordTable) -> None:
        self._add = table.add_schedule

    def __missing__(self, key: int) -> int:
        schedule = self[key] = self._add(key)
        return schedule


@cache
def _splits(target: Target, variant: Variant) -> bool:
    """Whether only constraints and the control code look at the scheduling bits, and only text at the address."""
    family = family_of(target)
    scheduling = family.scheduling_mask
    always_remarked = family.remarks(Instruction(target, 0, bytes(variant.size), variant, ""))
    if always_remarked or any(constraint.type.uses_context for constraint in variant.legal):
        return False
    return not scheduling or not (variant.checks or (variant.mask | mask_read_by(variant.syntax)) & scheduling)


@cache
def _scheduling_constraints(target: Target, variant: Variant, scheduling: int) -> tuple[Any, int]:
    """What a change of schedule could turn in this variant's family of encodings, and the other bits involved."""
    rivals = dict.fromkeys([*target.candidates(variant.match), *target.variants_of(variant.mnemonic)])
    constraints = dict.fromkeys(c for rival in rivals for c in rival.legal if c.bits.mask & scheduling)
    return _interned((variant.control, tuple(constraints))), mask_read_by(list(constraints)) & ~scheduling


class _Interned(tuple[Any, ...]):
    """Equal only to itself, so that it hashes at once."""

    __hash__ = object.__hash__


@cache
def _interned(value: tuple[Any, ...]) -> _Interned:
    return _Interned(value)
