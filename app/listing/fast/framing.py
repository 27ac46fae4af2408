"""Cuts long code into batches of whole instructions, for the families whose words give their own length."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...codec.decoder import StreamDecoder
from ...codec.instruction import Instruction
from ...codec.registry import family_of
from ...families.amdgpu.framing import has_second_dword
from ...objects.binary import Code

PAGING_BYTES = 1 << 17

Indices = NDArray[np.intp]
_Frames = tuple[Indices, NDArray[np.uint8], NDArray[np.uint64]]  # offsets, sizes and words


class Span(NamedTuple):
    """Some or all of one function."""

    code: Code
    offset: int
    data: bytes

    @property
    def is_last(self) -> bool:
        return self.offset + len(self.data) >= self.code.window.size


class Batch:
    """Spans of one target, with a row for each instruction. All but the last reach the end of their function."""

    def __init__(self, spans: list[Span]) -> None:
        self.spans, self.target = spans, spans[0].code.target
        family, self._decoder = family_of(self.target), StreamDecoder(self.target)
        padded = [span.data + bytes(-len(span.data) % family.unit) for span in spans]
        self._data = b"".join(padded)
        starts = np.array([0, *accumulate(map(len, padded))])
        if family.unit == family.longest:
            offsets, sizes, words = _frame_evenly(self._data, family.unit)
        else:
            offsets, sizes, words = _frame_gfx9(self._data, starts)

        bounds = offsets.searchsorted(starts)
        last_rows = bounds[1:] - 1
        room = starts[:-1] + [len(span.data) for span in spans] - offsets[last_rows]
        is_cut_off = sizes[last_rows] > room
        sizes[last_rows] = np.minimum(sizes[last_rows], room)
        if is_cut_off[-1] and not spans[-1].is_last and bounds[-1] - bounds[-2] > 1:  # the next batch has all of it
            is_cut_off[-1] = False
            bounds[-1] -= 1

        count, lengths = bounds[-1], np.diff(bounds)
        self._offsets, self.sizes = offsets[:count], sizes[:count]
        self.words = words[:count]
        """Low part first, filled up with zeros."""
        self.bounds: list[int] = bounds.tolist()
        """The first row of each span, and then the number of rows."""
        self.cut_off: list[int] = last_rows[is_cut_off].tolist()
        """The rows that hold what is left after a function's last whole instruction."""
        shifts = np.array([span.code.address + span.offset for span in spans], np.uint64) - starts[:-1].view(np.uint64)
        self.addresses = np.repeat(shifts, lengths)
        self.addresses += self._offsets.view(np.uint64)
        self.next_offset = spans[-1].offset + int(self._offsets[-1] + self.sizes[-1] - starts[-2])
        """Where the last span's function goes on."""

    def __len__(self) -> int:
        return self.bounds[-1]

    def span_number(self, row: int) -> int:
        return bisect_right(self.bounds, row) - 1

    def decode(self, row: int) -> Instruction:
        start = self._offsets[row]
        return self._decoder.decode(self._data[start : start + self.sizes[row]], int(self.addresses[row]))


def batches_of(functions: Iterable[Code], size: int, offset: int = 0) -> Iterator[Batch]:
    """Each of about `size` bytes, from `offset` in the first function. Every byte is in exactly one row."""
    spans: list[Span] = []
    room = size
    for code in functions:
        while data := code.window.read(offset, room + family_of(code.target).longest):
            spans.append(Span(code, offset, data))
            if (room := room - len(data)) > 0:
                break
            yield (batch := Batch(spans))
            spans, room, offset = [], size, batch.next_offset
        offset = 0
    if spans:
        yield Batch(spans)


class Starts:
    """The offset of each instruction. It keeps only where each batch starts, since a function may have a gigabyte."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._offsets, self._counts_before = [0], [0]
        for batch in batches_of([code], PAGING_BYTES):
            self._offsets.append(batch.next_offset)
            self._counts_before.append(self._counts_before[-1] + len(batch))

    def __len__(self) -> int:
        return self._counts_before[-1]

    def __getitem__(self, index: int) -> int:
        number = bisect_right(self._counts_before, index) - 1
        batch = next(batches_of([self._code], PAGING_BYTES, self._offsets[number]))
        return int(batch.addresses[index - self._counts_before[number]]) - self._code.address


def _frame_evenly(data: bytes, size: int) -> _Frames:
    words = np.frombuffer(data, "<u8").reshape(-1, size // 8)
    return np.arange(0, len(data), size), np.full(len(words), size, np.uint8), words


def _frame_gfx9(data: bytes, span_starts: Indices) -> _Frames:
    dwords = np.frombuffer(data + bytes(4), "<u4")
    is_long = has_second_dword(*np.frombuffer(data, "<u2").reshape(-1, 2).T.copy())
    # Whatever a dword that asks for no second one is itself, an instruction starts after it.
    # From there, starts alternate for as long as each dword asks for a second.
    is_sure_start = np.concatenate([[True], ~is_long[:-1]])
    is_sure_start[span_starts[:-1] // 4] = True
    since_sure = np.arange(len(is_long), dtype=np.int32)
    since_sure -= np.maximum.accumulate(since_sure * is_sure_start)
    starts = np.flatnonzero(~since_sure.astype(np.uint8) & 1 != 0)
    is_long = is_long[starts]
    words = np.empty((len(starts), 2), "<u4")
    words[:, 0], words[:, 1] = dwords[starts], dwords[1:][starts] * is_long
    starts *= 4
    return starts, np.uint8(4) << is_long, words.view("<u8")
