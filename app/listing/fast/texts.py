"""Many short texts in one array of bytes, which are joined and copied without a Python object for each."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .arrays import Growing, Indices, NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Texts: TypeAlias = NDArray[np.intp]
"""A column for each text: where it starts in its pool, and its length."""

SPARE = 64
"""Texts are copied in blocks of at most this many bytes, so a buffer needs that much room after its last."""
_PIECE_BYTES = 16


def blocks_of(buffer: Bytes, size: int) -> NDArray[Any]:
    """A view with an item for each offset: the `size` bytes from there on. NumPy copies an item in one go."""
    return np.ndarray(len(buffer) - size + 1, f"V{size}", buffer.data, strides=1)


class TextPool:
    def __init__(self) -> None:
        self._bytes = Growing(np.uint8)
        self._bytes.claim(1, SPARE)  # an empty text has a first and a last byte to look at, too

    def add(self, texts: Sequence[str]) -> Texts:
        data = "".join(texts).encode()
        lengths = np.fromiter(map(len, texts if data.isascii() else map(str.encode, texts)), np.intp, len(texts))
        start = self._bytes.claim(len(data), SPARE)
        self._bytes.buffer[start : start + len(data)] = np.frombuffer(data, np.uint8)
        return np.array([lengths.cumsum() - lengths + start, lengths])

    def strings(self, texts: Texts) -> list[str]:
        """The texts have no line breaks."""
        if not texts.size:
            return []
        ends = (texts[1] + 1).cumsum()
        lines = np.empty(ends[-1] + SPARE, np.uint8)
        self.copy(texts, lines, ends - texts[1] - 1)
        lines[ends - 1] = ord("\n")
        return lines[: ends[-1] - 1].tobytes().decode().split("\n")

    def join(self, pieces: Texts, counts: Indices, first_blocks: NDArray[Any] | None = None) -> Texts:
        """A new text for each count, of that many pieces in turn. `first_blocks` are theirs, if those are at hand."""
        bounds = np.zeros(pieces.shape[1] + 1, np.intp)
        pieces[1].cumsum(out=bounds[1:])
        bounds += self._bytes.claim(int(bounds[-1]), SPARE)
        self.copy(pieces, self._bytes.buffer, bounds[:-1], first_blocks)
        ends = counts.cumsum()
        starts = bounds.take(ends - counts)
        return np.array([starts, bounds.take(ends) - starts])

    def append(self, texts: Texts, places: Indices, endings: Texts) -> None:
        """Gives each of the texts at these places its ending, or all the same."""
        if len(places):
            pieces = np.stack(np.broadcast_arrays(texts.take(places, axis=1), endings), axis=-1).reshape(2, -1)
            texts[:, places] = self.join(pieces, np.full(len(places), 2))

    def containing(self, texts: Texts, character: str) -> Indices:
        """Which of the texts have it. They are those that `join` has just made."""
        starts, lengths = texts
        places = (self._bytes.buffer[starts[0] : starts[-1] + lengths[-1]] == ord(character)).nonzero()[0]
        found: Indices = starts.searchsorted(places + starts[0], "right") - 1
        return found[np.diff(found, prepend=-1) > 0] if len(found) else found

    def strip(self, texts: Texts) -> None:
        starts, lengths = texts
        while (is_blank := (self._bytes.take(starts) == ord(" ")) & (lengths > 0)).any():
            starts += is_blank
            lengths -= is_blank
        while (is_blank := (self._bytes.take(starts + lengths - 1) == ord(" ")) & (lengths > 0)).any():
            lengths -= is_blank

    def first_blocks(self, texts: Texts, size: int = SPARE) -> NDArray[Any]:
        """So many bytes from the start of each, as one item."""
        blocks: NDArray[Any] = blocks_of(self._bytes.buffer, size)[texts[0]]
        return blocks

    def copy(self, texts: Texts, buffer: Bytes, places: Indices, first_blocks: NDArray[Any] | None = None) -> None:
        """Writes the texts at their places, which ascend. Up to a block behind each is overwritten too.

        Every text is copied as a whole block. NumPy assigns items in order, so the next text overwrites the excess.
        """
        first_blocks = self.first_blocks(texts) if first_blocks is None else first_blocks
        (starts, lengths), block = texts, first_blocks.itemsize
        source, destination = blocks_of(self._bytes.buffer, block), blocks_of(buffer, block)
        destination[places] = first_blocks
        while len(longer := (lengths > block).nonzero()[0]):  # their further blocks go from the end, with no excess
            starts, places, lengths = starts.take(longer), places.take(longer), lengths.take(longer) - block
            destination[places + lengths] = source[starts + lengths]


class Pieces:
    """Short texts, numbered from 1, that are joined again and again."""

    def __init__(self, pool: TextPool) -> None:
        self._pool, self._texts = pool, Growing(np.intp, 2, size=1)
        self._blocks = Growing(f"V{_PIECE_BYTES}", size=1)  # taking these is six times as fast as reading the pool

    def joined(self, numbers: Indices, counts: Indices, new: Sequence[str]) -> Texts:
        """A text for each count, of that many pieces in turn. `new` are those that have got the next numbers."""
        self._texts.extend(texts := self._pool.add(new))
        self._blocks.extend(self._pool.first_blocks(texts, _PIECE_BYTES))
        return self._pool.join(self._texts.take(numbers), counts, self._blocks.take(numbers))
