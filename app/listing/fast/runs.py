"""Many short runs of numbers in one array."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Growing, Indices


class Runs(NamedTuple):
    items: Indices
    """One run after another."""
    counts: Indices


def side_by_side(columns: Sequence[Runs | Indices | int], count: int) -> Runs:
    """Each row's runs as one. A column may also have a single item for each row, or the same for all."""
    counts = np.zeros(count, np.intp)
    for column in columns:
        counts += column.counts if isinstance(column, Runs) else 1
    starts, items = counts.cumsum() - counts, np.empty(counts.sum(), np.intp)
    for column in columns:
        if isinstance(column, Runs):
            items[_places(starts, column.counts)] = column.items
            starts += column.counts
        else:
            items[starts] = column
            starts += 1
    return Runs(items, counts)


class RunTable:
    """Runs, numbered from 1. The one at 0 is `first`."""

    def __init__(self, first: Sequence[int] = ()) -> None:
        self._items, self._spans = Growing(np.intp), Growing(np.intp, 2)
        self.extend(Runs(np.array(first, np.intp), np.array([len(first)])))

    def extend(self, runs: Runs) -> None:
        self._spans.extend([runs.counts.cumsum() - runs.counts + len(self._items), runs.counts])
        self._items.extend(runs.items)

    def take(self, numbers: Indices) -> Runs:
        starts, counts = self._spans.take(numbers)
        return Runs(self._items.take(_places(starts, counts)), counts)


def _places(starts: Indices, counts: Indices) -> Indices:
    places: Indices = (starts + counts - counts.cumsum()).repeat(counts)
    places += np.arange(len(places))
    return places
