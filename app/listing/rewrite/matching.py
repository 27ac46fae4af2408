"""Works out which old line each line of an edited function is."""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...analysis.diff_alignment import align


class Likeness(NamedTuple):
    """A line's keys, strictest first. None of them has the bits that hold an address."""

    written: Hashable
    """Its word, its marks and the labels that it names."""
    marked: Hashable
    unscheduled: Hashable
    """Its word without a control code."""
    mnemonic: Hashable
    anything: None = None


class Matching:
    """Lines that kept their order are paired before those that moved, and those before lines that were changed."""

    def __init__(self, old: Sequence[Likeness], new: Sequence[Likeness], padding: Collection[int]) -> None:
        """`padding` are the old lines that are never taken to have moved."""
        self._old, self._new, self._padding = old, new, padding
        self.old_line: dict[int, int] = {}
        """By new line."""
        self.new_line: dict[int, int] = {}
        self.in_order: dict[int, int] = {}
        """The part of `new_line` in which no two pairs cross."""
        self._pair_in_order("written")
        self._pair_moved("written")
        self._pair_in_order("marked")
        self._pair_moved("marked")
        self._pair_in_order("unscheduled")
        self._pair_moved("unscheduled")
        self._pair_in_order("mnemonic", "anything")

    def _pair_in_order(self, *keys: str) -> None:
        """Within each gap between the pairs so far."""
        levels = [Likeness._fields.index(key) for key in (keys[0], *keys)]  # the first only takes long runs
        fixed = [(-1, -1), *sorted(self.in_order.items()), (len(self._old), len(self._new))]
        for (old_before, new_before), (old_after, new_after) in pairwise(fixed):
            old = [line for line in range(old_before + 1, old_after) if line not in self.new_line]
            new = [line for line in range(new_before + 1, new_after) if line not in self.old_line] if old else []
            if new:
                sides = ((self._old, old), (self._new, new))
                columns = ([[side[line][level] for line in lines] for level in levels] for side, lines in sides)
                for before, after in align(*columns):
                    self._pair(old[before], new[after])
                    self.in_order[old[before]] = new[after]

    def _pair_moved(self, key: str) -> None:
        level, left = Likeness._fields.index(key), defaultdict[Hashable, deque[int]](deque)
        for line, likeness in enumerate(self._old):
            if line not in self.new_line and line not in self._padding:
                left[likeness[level]].append(line)
        for line, likeness in enumerate(self._new):
            if line not in self.old_line and (same := left.get(likeness[level])):
                self._pair(same.popleft(), line)

    def _pair(self, old: int, new: int) -> None:
        self.new_line[old], self.old_line[new] = new, old
