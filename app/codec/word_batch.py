"""Many words of one variant, worked on a field at a time."""

from collections.abc import Sequence

import numpy as np

from .memo import Step


class WordBatch:
    def __init__(self, words: list[int]) -> None:
        self.words = words
        try:
            self._array, self._whole = np.array(words, np.uint64), (1 << 64) - 1
        except OverflowError:  # longer words stay Python's integers, which are slower
            self._array, self._whole = np.array(words, object), -1
        self._by_mask: dict[int, list[int]] = {}
        self.varying = int(np.bitwise_or.reduce(self._array ^ self._array[0]))
        """The bits in which they are not all alike."""

    def under(self, mask: int) -> list[int]:
        """Each word's bits under the mask."""
        if mask not in self._by_mask:
            self._by_mask[mask] = (self._array & (mask & self._whole)).tolist()
        return self._by_mask[mask]

    def values_under(self, mask: int) -> set[int]:
        return set(self.under(mask)) if mask & self.varying else {self.words[0] & mask}

    def join(self, steps: Sequence[Step[str]]) -> list[str]:
        """For each word, the steps' texts in a row. Most are the same in all the words, and are looked up once."""
        columns, constant = [], ""
        for mask, memo in steps:
            if mask & self.varying:
                columns += [[constant] * len(self.words)] if constant else []
                columns.append(list(map(memo.__getitem__, self.under(mask))))
                constant = ""
            else:
                constant += memo[self.words[0] & mask]
        if constant or not columns:
            columns.append([constant] * len(self.words))
        return list(map("".join, zip(*columns, strict=True)))
