"""Decodes each distinct word of a long listing once.

Compiled code repeats itself, above all once scheduling bits are left out. So a word is split into its
entry (all other bits) and its schedule, each of which is spelled once. What the split cannot vouch for
(illegal words, words with problems) is left to be decoded in full.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..codec.families import family_of
from ..codec.instruction import Instruction
from ..codec.printer import print_words
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import Value, mask_read_by, printed
from ..isa.types.base import Context

# Words are spelled at this address, so that a branch's target is text that occurs nowhere else in a line.
STAND_IN_ADDRESS = 0x5A5A_5A5A_5A5A_0000
_CONTEXT = Context(STAND_IN_ADDRESS)
_IN_FULL = 0  # the rule and the schedule of whatever must be decoded in full

Indices = NDArray[np.intp]


class Speller(Protocol):
    """Makes the pieces of a line: those that an entry gives, and those that a schedule gives."""

    capacity: int
    """How many entries to keep, which bounds the memory."""
    entry_pieces: int
    schedule_pieces: int

    def entries(self, variant: Variant, words: list[int], texts: list[str]) -> Sequence[Sequence[Any]]:
        """A column for each piece. None in the first means that the word must be decoded in full."""

    def schedule(self, variant: Variant, word: int) -> tuple[Any, ...]: ...


class Relative(NamedTuple):
    """An operand that prints an address."""

    operand: Value
    bits: int
    stand_in: bytes


class Pieces(NamedTuple):
    """Of a run of words: a column for each piece, and the places that need more work."""

    entries: list[list[Any]]
    schedules: list[list[Any]]
    relatives: list[tuple[int, Relative]]
    in_full: list[int]


class WordTable:
    def __init__(self, target: Target, speller: Speller) -> None:
        self._target, self._speller = target, speller
        self._family = family_of(target)
        self._scheduling = self._family.scheduling_mask
        self._opcode_bits = reduce(or_, target.opcode_masks)
        self._candidates: dict[int, tuple[Variant, ...]] = {}
        self._forget()

    def _forget(self) -> None:
        self._entries: dict[Any, int] = defaultdict(count().__next__)
        self._pieces = np.empty((self._speller.entry_pieces, 0), object)
        self._rules = np.zeros(0, np.intp)
        self._is_relative = np.zeros(0, bool)
        self._relatives: dict[int, Relative] = {}
        self._schedules = _Schedules(self._target, self._speller)

    def spell(self, words: NDArray[np.uint64]) -> Pieces:
        """`words` has a row for each instruction, low part first."""
        if len(self._entries) > self._speller.capacity:
            self._forget()
        entries = self._look_up(words)
        rules = self._rules[entries]
        schedules, usable = self._schedules.spell(words, rules) if self._scheduling else ([], rules)
        places = np.flatnonzero(self._is_relative[entries])
        relatives = zip(places.tolist(), map(self._relatives.__getitem__, entries[places].tolist()), strict=True)
        in_full = np.flatnonzero(usable == _IN_FULL).tolist()
        return Pieces([column[entries].tolist() for column in self._pieces], schedules, list(relatives), in_full)

    def _look_up(self, words: NDArray[np.uint64]) -> Indices:
        if words.shape[1] == 1:
            keys: list[Any] = words.ravel().tolist()
        else:
            kept = np.frombuffer((~self._scheduling).to_bytes(8 * words.shape[1], "little", signed=True), "<u8")
            keys = _as_bytes(words & kept)
        known = len(self._entries)
        entries = np.fromiter(map(self._entries.__getitem__, keys), np.intp, len(keys))
        if added := len(self._entries) - known:
            # Entries are numbered as they first occur, so each new one raises the highest number so far.
            firsts = np.maximum.accumulate(entries).searchsorted(np.arange(known, known + added))
            self._pieces = np.hstack([self._pieces, np.full((len(self._pieces), added), b"", object)])
            self._rules = np.pad(self._rules, (0, added))
            self._is_relative = np.pad(self._is_relative, (0, added))
            self._learn([int.from_bytes(word, "little") for word in _as_bytes(words[firsts])], known)
        return entries

    def _learn(self, new_words: list[int], first_entry: int) -> None:
        entry_of = dict(zip(new_words, count(first_entry)))
        for variant, texts_by_word in self._identify(new_words):
            if not _splits(self._target, variant):
                continue
            if not self._scheduling:
                for word in self._family.doubtful(variant, list(texts_by_word)):
                    del texts_by_word[word]
            if variant.uses_context:
                texts_by_word = {w: text for w, text in texts_by_word.items() if self._place(variant, w, entry_of[w])}
            words = list(texts_by_word)
            entries = np.fromiter(map(entry_of.__getitem__, words), np.intp, len(words))
            columns = self._speller.entries(variant, words, list(texts_by_word.values()))
            for pieces, column in zip(self._pieces, columns, strict=True):
                pieces[entries] = np.array(column, object)
            self._rules[entries] = self._schedules.rules_of(variant, words) if self._scheduling else 1
            if None in columns[0]:
                refused = entries[[piece is None for piece in columns[0]]]
                self._rules[refused], self._is_relative[refused] = _IN_FULL, False

    def _identify(self, words: list[int]) -> Iterator[tuple[Variant, dict[int, str]]]:
        """What `decoder.identify` gives for each word, worked out a variant at a time."""
        by_opcode = defaultdict(list)
        for word in words:
            by_opcode[word & self._opcode_bits].append(word)
        by_candidates: dict[tuple[Variant, ...], list[int]] = defaultdict(list)
        for opcode, group in by_opcode.items():
            if opcode not in self._candidates:
                self._candidates[opcode] = tuple(self._target.candidates(opcode))
            by_candidates[self._candidates[opcode]] += group
        for candidates, left in by_candidates.items():
            for variant in candidates:
                mask, match = variant.mask, variant.match
                if matching := [word for word in left if word & mask == match]:
                    texts = zip(matching, print_words(variant, matching, _CONTEXT), strict=True)
                    found = {word: text for word, text in texts if text is not None}
                    left = [word for word in left if word not in found] if len(found) < len(left) else []
                    yield variant, found

    def _place(self, variant: Variant, word: int, entry: int) -> bool:
        """Notes the word's relative operand, if it has just one and that prints the whole address."""
        operands = [p for p in printed(variant.syntax, word) if isinstance(p, Value) and p.type.uses_context]
        if not operands:
            return True
        text = operands[0].text(word, _CONTEXT) or ""
        if len(operands) > 1 or len(text) < len(f"{STAND_IN_ADDRESS:x}"):
            return False
        self._is_relative[entry] = True
        self._relatives[entry] = Relative(operands[0], operands[0].bits.extract(word), text.encode())
        return True


class _Rule(NamedTuple):
    """Entries of one rule are legal under the same schedules."""

    variant: Variant
    example: int
    constraints: Sequence[Value]
    met: tuple[bool, ...]


class _Schedules(dict[int, int]):
    """From a rule and scheduling bits to the number of their spelling."""

    def __init__(self, target: Target, speller: Speller) -> None:
        self._target, self._speller = target, speller
        mask = self._mask = family_of(target).scheduling_mask
        # From the lowest scheduling bit to the highest: a control code spells all of that.
        self._shift = max((mask & -mask).bit_length() - 1, 0)
        self._width = mask.bit_length() - self._shift
        self._rule_numbers: dict[tuple[int, int, tuple[bool, ...]], int] = {}
        self._rules_by_bits: dict[int, dict[int, int]] = defaultdict(dict)
        self._rules: list[_Rule] = []
        self._spelling_numbers: dict[int, int] = {}
        self._spellings: list[tuple[Any, ...]] = [(b"",) * speller.schedule_pieces]

    def rules_of(self, variant: Variant, words: list[int]) -> list[int]:
        constraints, mask = _scheduling_constraints(self._target, variant)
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

    def spell(self, words: NDArray[np.uint64], rules: Indices) -> tuple[list[list[Any]], Indices]:
        part, shift = divmod(self._shift, 64)
        bits = (words[:, part] >> np.uint64(shift)).astype(np.intp) & (1 << self._width) - 1
        keys = (rules << self._width | bits).tolist()
        numbers = np.fromiter(map(self.__getitem__, keys), np.intp, len(keys))
        return [column[numbers].tolist() for column in np.array(self._spellings, object).T], numbers

    def __missing__(self, key: int) -> int:
        number = self[key] = self._add(*divmod(key, 1 << self._width))
        return number

    def _add(self, rule_number: int, bits: int) -> int:
        if rule_number == _IN_FULL:
            return _IN_FULL
        rule = self._rules[rule_number - 1]
        word = rule.example & ~((1 << self._width) - 1 << self._shift) | bits << self._shift
        if _met(rule.constraints, word) != rule.met:
            return _IN_FULL
        if bits not in self._spelling_numbers:
            self._spelling_numbers[bits] = len(self._spellings)
            self._spellings.append(self._speller.schedule(rule.variant, word))
        return self._spelling_numbers[bits]


def _as_bytes(words: NDArray[np.uint64]) -> list[bytes]:
    rows: list[bytes] = words.view(f"V{8 * words.shape[1]}").ravel().tolist()
    return rows


def _met(constraints: Sequence[Value], word: int) -> tuple[bool, ...]:
    return tuple([constraint.text(word, _CONTEXT) is not None for constraint in constraints])


@cache
def _splits(target: Target, variant: Variant) -> bool:
    """Whether only constraints and the control code look at the scheduling bits, and only text at the address."""
    family = family_of(target)
    always_remarked = family.remarks(Instruction(target, 0, bytes(variant.size), variant, ""))
    if always_remarked or any(constraint.type.uses_context for constraint in variant.legal):
        return False
    scheduling = family.scheduling_mask
    return not scheduling or not (variant.checks or (variant.mask | mask_read_by(variant.syntax)) & scheduling)


@cache
def _scheduling_constraints(target: Target, variant: Variant) -> tuple[Sequence[Value], int]:
    """Those that a change of schedule could turn, here or in a rival for its bits or text; and their bits."""
    scheduling = family_of(target).scheduling_mask
    rivals = [*target.candidates(variant.match), *target.variants_of(variant.mnemonic)]
    found = {(c.bits, c.type): c for rival in rivals for c in rival.legal if c.bits.mask & scheduling}
    constraints = _CONSTRAINT_SETS.setdefault(frozenset(found), list(found.values()))
    return constraints, mask_read_by(constraints)


_CONSTRAINT_SETS: dict[frozenset[Any], list[Value]] = {}
