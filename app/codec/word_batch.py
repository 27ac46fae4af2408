"""Many words, worked on a field at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..isa.lazy import cached_property
from .memo import Step

Rows = NDArray[np.uint64]
"""A row for each word, as 64-bit parts, the lowest first."""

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


def _joined(parts: Any) -> int:
    return sum(int(part) << 64 * number for number, part in enumerate(parts))
