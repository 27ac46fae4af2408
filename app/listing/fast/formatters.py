"""What the bulk path asks of each style of line. The lines must be those of `lines.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...codec.instruction import Instruction
from ...isa.model import Variant
from ...isa.target import Target
from ..lines import Output, problem_comment
from .arrays import Flags, Indices, NDArray, Words
from .framing import Batch
from .texts import TextPool, Texts


class NewWords(NamedTuple):
    """The next entries, in the order of their numbers."""

    words: Words
    variants: Indices
    """A formatter sets to `UNREAD` those that it leaves to be decoded in full."""
    variants_by_number: Mapping[int, Variant]
    texts: Texts
    """In the formatter's pool. One that ends in an address lacks its digits."""
    distances: Indices
    """From a branch to its target."""
    noted: Indices
    """The places of the words that have problems."""
    comments: Texts
    """What their lines say of those."""


class Found(NamedTuple):
    """The numbers of each row's entry and schedule, and whether it must be decoded in full instead."""

    entries: Indices
    schedules: Indices
    in_full: Flags
    branches: Indices
    """The rows whose lines have a branch's target."""
    targets: NDArray[np.uint64]

    def part(self, rows: slice) -> "Found":
        own = slice(*self.branches.searchsorted([rows.start, rows.stop]))
        by_row = self.entries[rows], self.schedules[rows], self.in_full[rows]
        return Found(*by_row, self.branches[own] - rows.start, self.targets[own])


class Formatter(ABC):
    """Keeps the texts of entries and of schedules, both numbered from 1, and puts lines together from them."""

    capacity = 1 << 18
    """How many entries to keep, which bounds the memory."""
    batch_units = 3 << 15
    """So many stay in the processor's cache, and make up for what a batch costs however small it is."""
    lines_at_once = 1 << 14
    takes_any_note = False
    """Whether notes change nothing else in its lines. Otherwise it takes only notes on idle bits."""

    def __init__(self, target: Target) -> None:
        self._target, self.pool = target, TextPool()

    @abstractmethod
    def learn(self, new: NewWords) -> None: ...

    @abstractmethod
    def learn_schedule(self, variant: Variant, word: int) -> None: ...

    @abstractmethod
    def lines(self, batch: Batch, rows: slice, found: Found, digits: int, inserted: dict[int, bytes]) -> Output:
        """`found` and `inserted` count from the first of the rows. A row's inserted text comes before its line.

        A row that is decoded in full has only that.
        """

    def spell_problems(self, instruction: Instruction) -> str:
        """For `NewWords.comments`. It is empty if there are none."""
        return problem_comment(instruction)

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        """Those whose constraints can change an entry."""
        return self._target.candidates(variant.match)
