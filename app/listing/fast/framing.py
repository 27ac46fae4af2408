"""Cuts long code into batches of whole instructions, for the families whose words give their own length."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...codec.decoder import StreamDecoder
from ...codec.family import Family
from ...codec.instruction import Instruction
from ...codec.registry import family_of
from ...objects.binary import Code
from ..lines import LONGEST_WORD
from .arrays import Indices, NDArray

PAGING_BYTES = 1 << 17
_KEPT_BATCHES = 8  # a page looks up each block and loop of its function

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
            offsets, sizes, words = _frame_unevenly(family, self._data, starts)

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
        """Each instruction as 64-bit parts, the lowest first, filled up with zeros or cut to `LONGEST_WORD`."""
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
    """Batches of about `size` bytes, from `offset` in the first function. Every byte is in exactly one row."""
    spans: list[Span] = []
    room = size
    for code in functions:
        while data := code.window.read(offset, room + family_of(code.target).longest):
            spans.append(Span(code, offset, data))
            if (room := room - len(data)) > 0:
                break
            yield (batch := Batch(spans))
            spans, room, offset = [], size, batch.next_offset
            del batch  # the next takes its memory, which is still in the processor's cache
        offset = 0
    if spans:
        yield Batch(spans)


class Starts:
    """The offset of each instruction. It keeps only where each batch starts, since a function may have a gigabyte."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._addresses_from = lru_cache(_KEPT_BATCHES)(lambda at: next(batches_of([code], PAGING_BYTES, at)).addresses)
        self._offsets, self._counts_before = [0], [0]
        for batch in batches_of([code], PAGING_BYTES):
            self._offsets.append(batch.next_offset)
            self._counts_before.append(self._counts_before[-1] + len(batch))

    def __len__(self) -> int:
        return self._counts_before[-1]

    def __getitem__(self, index: int) -> int:
        number = bisect_right(self._counts_before, index) - 1
        addresses = self._addresses_from(self._offsets[number])
        return int(addresses[index - self._counts_before[number]]) - self._code.address


def parts_for(family: Family) -> int:
    """How many 64-bit parts hold a word."""
    return -(-min(family.longest, LONGEST_WORD) // 8)


def _frame_evenly(data: bytes, size: int) -> _Frames:
    words = np.frombuffer(data, "<u8").reshape(-1, size // 8)
    return np.arange(0, len(data), size), np.full(len(words), size, np.uint8), words


def _frame_unevenly(family: Family, data: bytes, span_starts: Indices) -> _Frames:
    unit, most_units = family.unit, family.longest // family.unit
    units = np.frombuffer(data + bytes(family.longest), f"<u{unit}")
    sizes = family.sizes_at(units, len(data) // unit)
    steps = sizes // np.uint8(unit)
    for left in range(1, most_units):  # each span starts afresh, even if the one before is cut off
        near_the_end = np.maximum(span_starts[1:] // unit - left, 0)
        steps[near_the_end] = np.minimum(steps[near_the_end], left)
    starts = _walk(steps, int(steps.max()))
    sizes = sizes.take(starts)
    words = np.zeros((len(starts), parts_for(family)), "<u8")
    columns = words.view(units.dtype)
    columns[:, 0] = units.take(starts)
    np.multiply(units[1:].take(starts), sizes > unit, out=columns[:, 1])
    for place in range(2, min(int(sizes.max()), LONGEST_WORD) // unit):  # few words are this long
        rows = np.flatnonzero(sizes > place * unit)
        columns[rows, place] = units.take(starts[rows] + place)
    starts *= unit
    return starts, sizes, words


def _walk(steps: NDArray[np.uint8], longest_step: int) -> Indices:
    """The places that a walk from 0 visits, if it moves on by `steps[place]` from each. No step passes the end."""
    count = len(steps)
    # The walk must visit any place that no step passes over. In compiled code that is nearly every instruction.
    is_passed = np.zeros(count + longest_step, bool)
    for distance in range(1, longest_step):
        is_passed[distance : distance + count] |= steps > distance
    is_visited = ~is_passed[:count]

    # The other places are reached only along chains of steps that each land on one of them.
    lands_on_passed = np.zeros(count, bool)
    for step in range(1, longest_step + 1):
        lands_on_passed |= (steps == step) & is_passed[step : step + count]
    origins = np.flatnonzero(lands_on_passed)
    landings, chain_end = origins + steps[origins], len(origins)
    ahead = np.append(np.where(lands_on_passed[landings], origins.searchsorted(landings), chain_end), chain_end)
    is_taken = np.append(is_visited[origins], False)
    while (ahead < chain_end).any():  # each round looks twice as far ahead, so even a very long chain takes few
        is_taken[ahead[is_taken]] = True
        ahead = ahead[ahead]
    is_visited[landings[is_taken[:-1]]] = True
    return np.flatnonzero(is_visited)
