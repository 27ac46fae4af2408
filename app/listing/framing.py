"""Cuts a whole array of code into instructions at once, for the families whose words give their own length."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..codec.families import family_of
from ..codec.families.gfx9_framing import has_second_dword
from ..isa.target import Target
from .binary import Code

CHUNK_BYTES = 1 << 17


class Frames(NamedTuple):
    offsets: NDArray[np.intp]
    sizes: NDArray[np.intp]
    words: NDArray[np.uint64]
    """A row for each instruction, low part first, filled up with zeros."""
    is_cut_off: bool = False
    """The one frame holds what is left after the last whole instruction."""


def frame_in_chunks(code: Code) -> Iterator[tuple[int, bytes, Frames]]:
    """The offset, bytes and frames of each chunk. Every byte is in exactly one frame."""
    offset = 0
    while data := code.window.read(offset, CHUNK_BYTES):
        frames = _frame(code.target, data)
        if len(frames.offsets):
            data = data[: frames.offsets[-1] + frames.sizes[-1]]
        else:
            words = np.zeros((1, frames.words.shape[1]), np.uint64)
            frames = Frames(np.zeros(1, np.intp), np.full(1, len(data)), words, is_cut_off=True)
        yield offset, data, frames
        offset += len(data)


def starts_of(code: Code) -> Sequence[int]:
    """The offset of each instruction."""
    starts = [frames.offsets + offset for offset, _, frames in frame_in_chunks(code)]
    return np.concatenate(starts).data if starts else ()


def _frame(target: Target, data: bytes) -> Frames:
    family = family_of(target)
    if family.unit != family.longest:
        return _frame_gfx9(data)
    count = len(data) // family.unit
    words = np.frombuffer(data, "<u8", count * family.unit // 8).reshape(count, family.unit // 8)
    return Frames(np.arange(count) * family.unit, np.full(count, family.unit), words)


def _frame_gfx9(data: bytes) -> Frames:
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
