"""A dictionary from words to numbers that is asked a whole array at a time."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...codec.word_batch import Indices, Rows
from .framing import parts_for

UNKNOWN = 0
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


class Numbering:
    """Numbers words from 1, in the order of adding. Words that differ only in `ignored` bits share a number."""

    def __init__(self, longest: int, ignored: int) -> None:
        parts = parts_for(longest)
        self._kept = [np.uint64(~ignored >> 64 * part & (1 << 64) - 1) for part in range(parts)]
        self._rows = np.zeros((1, parts), np.uint64)
        self._sorted_keys, self._numbers = np.zeros(0, np.uint64), np.zeros(0, np.intp)

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers_of(self, rows: Rows, admit: Callable[[Rows], Rows]) -> Indices:
        """Each row's number. `admit` picks which of the new words to add; the others stay `UNKNOWN`."""
        keys, places = np.unique(self._keys(rows), return_inverse=True)
        examples = np.empty(len(keys), np.intp)
        examples[places] = np.arange(len(rows))
        if len(new := examples[self._find(keys) == UNKNOWN]):
            self._add(admit(rows.take(new, axis=0)))
        numbers = self._find(keys)[places]
        if len(self._kept) > 1:  # words of several parts may share a key
            for kept, asked, known in zip(self._kept[1:], rows.T[1:], self._rows.T[1:], strict=True):
                if asked.any() or known.any():  # with the same key and the same higher parts, the lowest is the same
                    numbers[(asked ^ known[numbers]) & kept != 0] = UNKNOWN
        return numbers

    def _keys(self, rows: Rows) -> NDArray[np.uint64]:
        keys = rows[:, 0] & self._kept[0]
        for part, kept in zip(rows.T[1:], self._kept[1:], strict=True):
            if part.any():  # zeros add nothing
                mixed = (part & kept) * _GOLDEN_RATIO
                keys += (mixed ^ mixed >> np.uint64(32)) * _GOLDEN_RATIO
        return keys

    def _find(self, keys: NDArray[np.uint64]) -> Indices:
        if not len(self):
            return np.full(len(keys), UNKNOWN)
        places = np.minimum(self._sorted_keys.searchsorted(keys), len(self) - 1)
        return np.where(self._sorted_keys[places] == keys, self._numbers[places], UNKNOWN)

    def _add(self, rows: Rows) -> None:
        keys = self._keys(rows)
        order = keys.argsort()
        places = self._sorted_keys.searchsorted(keys[order])
        self._sorted_keys = np.insert(self._sorted_keys, places, keys[order])
        self._numbers = np.insert(self._numbers, places, order + len(self._rows))
        self._rows = np.vstack([self._rows, rows])
