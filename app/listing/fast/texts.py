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
        ends = (texts[1] + 1).cumsum()
        lines = np.empty(ends[-1] + SPARE, np.uint8)
        self.copy(texts, lines, ends - texts[1] - 1)
        lines[ends - 1] = ord("\n")
        return lines[: ends[-1] - 1].tobytes().decode().split("\n")

    def join(self, pieces: Texts, counts: Indices) -> Texts:
        """A new text for each count, of that many pieces in turn."""
        bounds = np.zeros(pieces.shape[1] + 1, np.intp)
        pieces[1].cumsum(out=bounds[1:])
        bounds += self._bytes.claim(int(bounds[-1]), SPARE)
        self.copy(pieces, self._bytes.buffer, bounds[:-1], block=16)
        ends = counts.cumsum()
        starts = bounds.take(ends - counts)
        return np.array([starts, bounds.take(ends) - starts])

    def appended(self, texts: Texts, endings: Texts) -> Texts:
        """Each text with its ending, or all with the same."""
        pieces = np.stack(np.broadcast_arrays(texts, endings), axis=-1).reshape(2, -1)
        return self.join(pieces, np.full(texts.shape[1], 2))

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

    def copy(self, texts: Texts, buffer: Bytes, places: Indices, block: int = SPARE) -> None:
        """Writes the texts at their places, which ascend. Up to `block` bytes behind each are overwritten too.

        Every text is copied as a whole block. NumPy assigns items in order, so the next text overwrites the excess.
        """
        source, destination = blocks_of(self._bytes.buffer, block), blocks_of(buffer, block)
        starts, lengths = texts
        destination[places] = source[starts]
        while len(longer := (lengths > block).nonzero()[0]):  # their further blocks go from the end, with no excess
            starts, places, lengths = starts.take(longer), places.take(longer), lengths.take(longer) - block
            destination[places + lengths] = source[starts + lengths]
