"""Cuts long code into chunks of whole instructions, for the families whose words give their own length."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..codec.decoder import decode_one
from ..codec.families import family_of
from ..codec.families.gfx9_framing import has_second_dword
from ..codec.instruction import Instruction
from .binary import Code

CHUNK_BYTES = 1 << 17

_Frames = tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint64]]


class Chunk(NamedTuple):
    code: Code
    address: int
    data: bytes
    offsets: NDArray[np.intp]
    sizes: NDArray[np.intp]
    words: NDArray[np.uint64]
    """A row for each instruction, low part first, filled up with zeros."""
    is_cut_off: bool = False
    """Its one row stands for what is left after the last whole instruction."""

    def decode(self, index: int) -> Instruction:
        start, size = int(self.offsets[index]), int(self.sizes[index])
        return decode_one(self.code.target, self.data[start : start + size], self.address + start)


def chunks_of(code: Code, offset: int = 0) -> Iterator[Chunk]:
    """Every byte is in exactly one row."""
    family = family_of(code.target)
    while data := code.window.read(offset, CHUNK_BYTES):
        offsets, sizes, words = _frame_evenly(data, family.unit) if family.unit == family.longest else _frame_gfx9(data)
        if len(offsets):
            chunk = Chunk(code, code.address + offset, data[: offsets[-1] + sizes[-1]], offsets, sizes, words)
        else:
            nothing = np.zeros((1, words.shape[1]), np.uint64)
            chunk = Chunk(code, code.address + offset, data, np.array([0]), np.array([len(data)]), nothing, True)
        yield chunk
        offset += len(chunk.data)


class Starts:
    """The offset of each instruction. It keeps only where each chunk starts, since a function may have a gigabyte."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._offsets, self._counts_before = [0], [0]
        for chunk in chunks_of(code):
            self._offsets.append(self._offsets[-1] + len(chunk.data))
            self._counts_before.append(self._counts_before[-1] + len(chunk.offsets))

    def __len__(self) -> int:
        return self._counts_before[-1]

    def __getitem__(self, index: int) -> int:
        number = bisect_right(self._counts_before, index) - 1
        chunk = next(chunks_of(self._code, self._offsets[number]))
        return self._offsets[number] + int(chunk.offsets[index - self._counts_before[number]])


def _frame_evenly(data: bytes, size: int) -> _Frames:
    count = len(data) // size
    words = np.frombuffer(data, "<u8", count * size // 8).reshape(count, size // 8)
    return np.arange(0, count * size, size), np.full(count, size), words


def _frame_gfx9(data: bytes) -> _Frames:
    count = len(data) // 4
    dwords = np.frombuffer(data[: 4 * count] + bytes(4), "<u4")
    is_long = has_second_dword(dwords[:count])
    # Whatever a dword that asks for no second one is itself, an instruction starts after it.
    # From there, starts alternate for as long as each dword asks for a second.
    index = np.arange(count, dtype=np.int32)
    sure_start = np.zeros(count, np.int32)
    sure_start[1:] = index[1:] * ~is_long[:-1]
    starts = np.flatnonzero(~(index - np.maximum.accumulate(sure_start)) & 1)
    if count and starts[-1] == count - 1 and is_long[-1]:
        starts = starts[:-1]
    is_long = is_long[starts]
    words = np.stack([dwords[starts], dwords[starts + 1] * is_long], axis=1)
    return 4 * starts, 4 + 4 * is_long, words.view("<u8")
