"""A dictionary from words to numbers that is asked a whole array at a time."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .framing import Indices, parts_for

UNKNOWN = 0
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)

Rows = NDArray[np.uint64]
"""A row for each word, low part first."""


class Numbering:
    """Numbers words from 1, in the order of adding. Words that differ only in `ignored` bits share a number."""

    def __init__(self, longest: int, ignored: int) -> None:
        parts = parts_for(longest)
        self._kept = [np.uint64(~ignored >> 64 * part & (1 << 64) - 1) for part in range(parts)]
        self._rows = np.zeros((1, parts), np.uint64)
        self._sorted_keys, self._numbers = np.zeros(0, np.uint64), np.zeros(0, np.intp)

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers_of(self, rows: Rows, admit: Callable[[list[int]], list[int]]) -> Indices:
        """Each row's number. `admit` picks which of the new words to add; the others stay `UNKNOWN`."""
        keys, places = np.unique(self._keys(rows), return_inverse=True)
        examples = np.empty(len(keys), np.intp)
        examples[places] = np.arange(len(rows))
        self._add(admit(_as_integers(rows[examples[self._find(keys) == UNKNOWN]])))
        numbers = self._find(keys)[places]
        if len(self._kept) > 1:  # words of several parts may share a key
            for kept, asked, known in zip(self._kept, rows.T, self._rows.T, strict=True):
                numbers[(asked ^ known[numbers]) & kept != 0] = UNKNOWN
        return numbers

    def _keys(self, rows: Rows) -> NDArray[np.uint64]:
        keys = rows[:, 0] & self._kept[0]
        for part, kept in zip(rows.T[1:], self._kept[1:], strict=True):
            mixed = (part & kept) * _GOLDEN_RATIO
            keys += (mixed ^ mixed >> np.uint64(32)) * _GOLDEN_RATIO
        return keys

    def _find(self, keys: NDArray[np.uint64]) -> Indices:
        if not len(self):
            return np.full(len(keys), UNKNOWN)
        places = np.minimum(self._sorted_keys.searchsorted(keys), len(self) - 1)
        return np.where(self._sorted_keys[places] == keys, self._numbers[places], UNKNOWN)

    def _add(self, words: list[int]) -> None:
        rows = _as_rows(words, len(self._kept))
        keys = self._keys(rows)
        order = keys.argsort()
        places = self._sorted_keys.searchsorted(keys[order])
        self._sorted_keys = np.insert(self._sorted_keys, places, keys[order])
        self._numbers = np.insert(self._numbers, places, order + len(self._rows))
        self._rows = np.vstack([self._rows, rows])


def _as_integers(rows: Rows) -> list[int]:
    if rows.shape[1] == 1:
        numbers: list[int] = rows.ravel().tolist()
        return numbers
    return [int.from_bytes(row, "little") for row in rows.view(f"V{8 * rows.shape[1]}").ravel().tolist()]


def _as_rows(words: list[int], parts: int) -> Rows:
    if parts == 1:
        return np.array(words, np.uint64)[:, None]
    return np.frombuffer(b"".join([word.to_bytes(8 * parts, "little") for word in words]), "<u8").reshape(-1, parts)
