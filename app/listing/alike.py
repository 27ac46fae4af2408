"""Finds the equal rows of an array several times faster than sorting would."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .framing import Indices

_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


def representatives(columns: Sequence[NDArray[np.uint64]]) -> tuple[Indices, Indices]:
    """Some of the rows; and for every row, the place among those of an equal one.

    Rows are hashed into a table. One that loses its slot to a different row stands for itself, so a few of those
    chosen may be equal too.
    """
    count = len(columns[0])
    slot_bits = count.bit_length() + 1
    hashes = columns[0] * _GOLDEN_RATIO
    for column in columns[1:]:
        hashes = (hashes ^ hashes >> np.uint64(32) ^ column) * _GOLDEN_RATIO
    slots = (hashes >> np.uint64(64 - slot_bits)).view(np.intp)
    own, table = np.arange(count), np.empty(1 << slot_bits, np.int32)
    table[slots] = own
    winners = table[slots].astype(np.intp)
    for column in columns:
        lost = np.flatnonzero(column[winners] != column)
        winners[lost] = lost
    chosen = np.flatnonzero(winners == own)
    own[chosen] = np.arange(len(chosen))
    return chosen, own[winners]
