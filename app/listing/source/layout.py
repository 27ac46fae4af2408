"""Gives the rows of a listing their addresses, which are the listed ones until an edit moves them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...codec.diagnosis import EncodeError
from ...codec.instruction import Instruction
from ...isa.lazy import cached_property
from .words import Encoded

USE_A_LABEL = "branch to a label instead"


class Function:
    """Rows that follow one another, but for the listing's gaps. Lines that are added move no other function."""

    def __init__(self, rows: Sequence[Encoded], start: int, closes_gaps: bool) -> None:
        """`start` counts where no row has an address."""
        self.rows = rows
        self._solid = [row for row in rows if row.size]
        addressed = [(row.listed, row) for row in self._solid if row.listed is not None]
        self.by_listed = dict(addressed)
        starts = sorted(self.by_listed)
        self.start = self.end = starts[0] if starts else start
        self.last_listed = starts[-1] if starts else None
        self.gaps = {new: end for old, new in pairwise(starts) if (end := old + self.by_listed[old].listed_size) < new}
        """Where the listed rows resume, and where they had left off."""
        self._unsure = {address for pair in pairwise(a for a, _ in addressed) if pair[0] >= pair[1] for address in pair}
        self._unsure.update(address for address, row in addressed if self.by_listed[address] is not row)
        apart = set(self.gaps) | set(starts[:1] if starts[1:] and starts[1] in self.gaps else ())
        self._place(set() if closes_gaps else apart)
        self.has_moves = any(row.address != address for address, row in addressed)

    def _place(self, apart: set[int]) -> None:
        """A row that stands `apart` keeps its address, unless new rows have taken that."""
        last = -1
        for row in self.rows:
            if row.listed is not None and row.size:
                if row.listed in apart and (row.listed > self.end or row.listed < last):
                    self.end = row.listed
                last = row.listed
            row.address = self.end
            self.end += row.size
        following = self.end
        for row in reversed(self.rows):
            if row.row.statement.is_label:
                row.gap_after, row.address = max(following - row.address, 0), following
            elif row.size or row.is_elision:
                following = row.address

    @property
    def is_resized(self) -> bool:
        """Whether rows were added, dropped or changed in size, as against only put in another order."""
        sizes = [row.listed is not None and row.size == row.listed_size for row in self._solid]
        return not all(sizes) or len(sizes) != len(self.by_listed) or bool(self.gaps)

    @cached_property
    def labelled(self) -> set[int]:
        return {row.address for row in self.rows if row.row.statement.is_label}

    def new_address(self, listed: int) -> int:
        """Where what the listing has at an address now is. Code that the listing leaves out stays where it was."""
        if not self.has_moves:
            return listed
        if listed in self._unsure:
            raise EncodeError(0, f"the lines around {listed:#x} have changed places: {USE_A_LABEL}")
        if row := self.by_listed.get(listed) or self._replacements.get(listed):
            return row.address
        before = self._in_memory[max(bisect_right(self._in_memory, listed, key=lambda row: row.address) - 1, 0)]
        if 0 <= listed - before.address < before.size or self.end <= listed < (self.last_listed or 0):
            raise EncodeError(0, f"lines have moved, and none is listed at {listed:#x}: {USE_A_LABEL}")
        return listed

    @cached_property
    def _in_memory(self) -> list[Encoded]:
        return sorted(self._solid, key=lambda row: row.address)

    @cached_property
    def _replacements(self) -> dict[int, Encoded]:
        """New rows that stand where a listed one was deleted, by its address."""
        gap_starts = set(self.gaps.values())
        return {
            end: row
            for before, row in pairwise(self._solid)
            if row.listed is None and isinstance(row.result, Instruction) and before.listed is not None
            if (end := before.listed + before.listed_size) in gap_starts
        }


def cut_at_restarts(rows: Sequence[Encoded]) -> Iterator[Sequence[Encoded]]:
    """An excerpt may have lost its headings. A row that was merely moved or copied starts no function."""
    addressed = [(index, row.listed, row) for index, row in enumerate(rows) if row.listed is not None]
    begin = lowest = highest = end = count = jumps = 0
    for place, (index, address, row) in enumerate(addressed):
        starts_over = address <= lowest and place + 1 < len(addressed) and addressed[place + 1][1] <= highest
        is_sparse = 2 * jumps > count  # such as the lines that a search has found
        if count and address < end and (starts_over or is_sparse):
            while rows[index - 1].row.statement.is_label:
                index -= 1
            yield rows[begin:index]
            begin, count, jumps = index, 0, 0
        lowest, highest = (min(lowest, address), max(highest, address)) if count else (address, address)
        jumps += bool(count) and address > end
        count, end = count + 1, address + row.listed_size
    yield rows[begin:]
