"""Cuts a whole array of code into instructions at once, for the families whose words give their own length."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..codec.families import family_of
from ..isa.target import Target


class Frames(NamedTuple):
    offsets: NDArray[np.intp]
    sizes: NDArray[np.intp]
    words: NDArray[np.uint64]
    """A row for each instruction, low part first, filled up with zeros."""


def can_frame(target: Target) -> bool:
    family = family_of(target)
    return family.unit == family.longest or target.family == "gfx9"


def frame(target: Target, data: bytes) -> Frames:
    """The whole instructions at the start of `data`, as they are if all are legal."""
    family = family_of(target)
    if family.unit == family.longest:
        count = len(data) // family.unit
        words = np.frombuffer(data, "<u8", count * family.unit // 8).reshape(count, family.unit // 8)
        return Frames(np.arange(count) * family.unit, np.full(count, family.unit), words)
    return _frame_gfx9(data)


def _frame_gfx9(data: bytes) -> Frames:
    from ..codec.families.gfx9_framing import has_second_dword

    count = len(data) // 4
    dwords = np.frombuffer(data[: 4 * count] + bytes(4), "<u4")
    is_long = has_second_dword(dwords[:count])
    # Whatever a dword that asks for no second one is itself, an instruction starts after it.
    # From there, starts alternate for as long as each dword asks for a second.
    index = np.arange(count)
    sure_start = np.zeros(count, np.intp)
    sure_start[1:] = np.where(is_long[:-1], 0, index[1:])
    starts = np.flatnonzero((index - np.maximum.accumulate(sure_start)) % 2 == 0)
    if count and starts[-1] == count - 1 and is_long[-1]:
        starts = starts[:-1]
    is_long = is_long[starts]
    words = dwords[starts].astype(np.uint64) | (dwords[starts + 1] * is_long).astype(np.uint64) << np.uint64(32)
    return Frames(4 * starts, 4 + 4 * is_long, words.reshape(-1, 1))
