"""Many words, worked on a field at a time."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..isa.bits import Bits
from ..isa.lazy import cached_property
from .memo import Step

Rows = NDArray[np.uint64]
"""A row for each word, as 64-bit parts, the lowest first."""
Indices = NDArray[np.intp]
Group = TypeVar("Group", bound=Hashable)

_PART = (1 << 64) - 1


class WordBatch:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self._by_mask: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def words(self) -> list[int]:
        return self.under(-1)

    @cached_property
    def first(self) -> int:
        return _joined(self.rows[0])

    @cached_property
    def varying(self) -> int:
        """The bits in which they are not all alike."""
        return _joined([np.bitwise_or.reduce(part ^ part[0]) for part in self.rows.T])

    def only(self, wanted: Sequence[bool] | NDArray[np.bool_]) -> "WordBatch":
        return WordBatch(self.rows.compress(wanted, axis=0))

    def matches(self, mask: int, match: int) -> NDArray[np.bool_]:
        found = np.ones(len(self), bool)
        for number, part in enumerate(self.rows.T):
            found &= part & (mask >> 64 * number & _PART) == match >> 64 * number & _PART
        return found

    def under(self, mask: int) -> list[int]:
        """Each word's bits under the mask."""
        if mask not in self._by_mask:
            found = self.rows[:, 0] & (mask & _PART)
            for number in range(1, self.rows.shape[1]):
                if kept := (mask & (self.varying | self.first)) >> 64 * number & _PART:
                    # Python's integers are slow, so only the words with bits up there get them.
                    places = np.flatnonzero(part := self.rows[:, number] & kept)
                    found = found.astype(object, copy=False)
                    found[places] |= part[places].astype(object) << 64 * number
            self._by_mask[mask] = found.tolist()
        return self._by_mask[mask]

    def values_under(self, mask: int) -> set[int]:
        return set(self.under(mask)) if mask & self.varying else {self.first & mask}

    def split(self, mask: int, group_of: Callable[[int], Group]) -> Iterator[tuple[Group, Self]]:
        """The words of each group, where their bits under the mask decide the group."""
        bits = Bits.of_mask(mask)
        values, value_of = distinct(self._extract(bits))
        numbers: dict[Group, int] = {}
        by_value = [numbers.setdefault(group_of(bits.deposit(value)), len(numbers)) for value in values.tolist()]
        if len(numbers) == 1:
            yield next(iter(numbers)), self
            return
        by_word = np.array(by_value, np.uint16)[value_of]
        rows, start = self.rows.take(by_word.argsort(kind="stable"), axis=0), 0
        for group, count in zip(numbers, np.bincount(by_word).tolist(), strict=True):
            yield group, type(self)(rows[start : (start := start + count)])

    def join(self, steps: Sequence[Step[str]]) -> list[str]:
        """For each word, the steps' texts in a row. Most are the same in all the words, and are looked up once."""
        columns, constant = [], ""
        for mask, memo in steps:
            if mask & self.varying:
                columns += [[constant] * len(self)] if constant else []
                columns.append(list(map(memo.__getitem__, self.under(mask))))
                constant = ""
            else:
                constant += memo[self.first & mask]
        if constant or not columns:
            columns.append([constant] * len(self))
        return list(map("".join, zip(*columns, strict=True)))

    def _extract(self, bits: Bits) -> Indices:
        """Each word's value in these bits, of which there are fewer than 64."""
        values: NDArray[Any] = np.zeros(len(self), np.uint64)
        for high, low in bits.slices:
            for number in range(high // 64, low // 64 - 1, -1):
                start = max(low, 64 * number)
                width = min(high, 64 * number + 63) - start + 1
                values = values << width | self.rows[:, number] >> start % 64 & (1 << width) - 1
        return values.view(np.intp)


def distinct(values: Indices) -> tuple[Indices, Indices]:
    """As `np.unique` with the inverse. Small numbers can be ticked off, which is faster than sorting."""
    if (limit := values.max() + 1) > 1 << 20:
        return np.unique(values, return_inverse=True)
    is_present, places = np.zeros(limit, bool), np.empty(limit, np.intp)
    is_present[values] = True
    found = np.flatnonzero(is_present)
    places[found] = np.arange(len(found))
    return found, places[values]


def _joined(parts: Any) -> int:
    return sum(int(part) << 64 * number for number, part in enumerate(parts))
