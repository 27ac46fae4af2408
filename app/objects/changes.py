"""A file as it reads with changes laid over it. The file itself is only read."""

import io
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import BinaryIO, NamedTuple, TypeAlias, cast

_Piece: TypeAlias = range | bytes  # of the original, or new


class Change(NamedTuple):
    """`data` takes the place of `size` bytes. The offset is in the file as earlier changes have left it."""

    offset: int
    size: int
    data: bytes

    @property
    def growth(self) -> int:
        return len(self.data) - self.size


def changed_file(original: BinaryIO, changes: Iterable[Change]) -> BinaryIO:
    """To be read from its start."""
    return cast(BinaryIO, _ChangedFile(original, changes))


def difference(offset: int, old: bytes, new: bytes) -> list[Change]:
    """The change from `old` at an offset to `new`, without the ends that they share."""
    if old == new:
        return []
    first = _shared_length(old, new)
    last = _shared_length(old[first:][::-1], new[first:][::-1])
    return [Change(offset + first, len(old) - first - last, new[first : len(new) - last])]


def _shared_length(one: bytes, other: bytes) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_right(lengths, False, key=lambda length: one[:length] != other[:length])


class _ChangedFile(io.RawIOBase):
    def __init__(self, original: BinaryIO, changes: Iterable[Change]) -> None:
        self._original, self._position = original, 0
        self._pieces: list[_Piece] = [range(original.seek(0, io.SEEK_END))]
        self._starts = [0, len(self._pieces[0])]
        for offset, size, data in changes:
            first, last = self._piece_at(offset), self._piece_at(offset + size)
            before = self._pieces[first][: offset - self._starts[first]]
            self._pieces[first : last + 1] = before, data, self._pieces[last][offset + size - self._starts[last] :]
            self._starts[first:] = accumulate(map(len, self._pieces[first:]), initial=self._starts[first])

    def _piece_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._pieces)) - 1

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._starts[-1])[whence]
        return self._position

    def read(self, size: int = -1) -> bytes:
        end, parts = self._starts[-1] if size < 0 else min(self._position + size, self._starts[-1]), []
        while self._position < end:
            index = self._piece_at(self._position)
            piece = self._pieces[index][self._position - self._starts[index] : end - self._starts[index]]
            self._position += len(piece)
            if isinstance(piece, range):
                self._original.seek(piece.start)
                piece = self._original.read(len(piece))
            parts.append(piece)
        return b"".join(parts)
