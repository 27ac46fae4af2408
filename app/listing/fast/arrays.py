"""Words as arrays, and arrays that grow."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from ...isa.bits import Bits

Item = TypeVar("Item", bound=np.generic)
NDArray: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[Item]]
"""As in `numpy.typing`, whose import takes as long as listing 10,000 instructions."""
Words: TypeAlias = NDArray[np.uint64]
"""A column for each word, and a row for each of its 64-bit parts, the lowest first."""
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

_LEAST_ROOM = 1 << 10


def as_words(numbers: Iterable[int], parts: int) -> Words:
    """Bits past the last part are dropped."""
    kept = (1 << 64 * parts) - 1
    data = b"".join([(number & kept).to_bytes(8 * parts, "little") for number in numbers])
    return np.frombuffer(data, "<u8").reshape(-1, parts).T


def as_integers(words: Words) -> list[int]:
    numbers: list[int] = words[0].tolist()
    for place, part in enumerate(words[1:], 1):
        numbers = [low | high << 64 * place if high else low for low, high in zip(numbers, part.tolist(), strict=True)]
    return numbers


def extract(bits: Bits, words: Words) -> NDArray[np.int64]:
    """`Bits.extract` of each word, for fewer than 64 bits."""
    values: NDArray[Any] = np.zeros(words.shape[1], np.uint64)
    for high, low in bits.slices:
        for part in range(high // 64, low // 64 - 1, -1):
            start = max(low, 64 * part)
            width = min(high, 64 * part + 63) - start + 1
            values = values << width | words[part] >> start % 64 & (1 << width) - 1
    return values.view(np.int64)


def differ(words: Words, others: Words) -> Flags:
    found: Flags = words[0] != others[0]
    for part, other in zip(words[1:], others[1:], strict=True):
        found |= part != other
    return found


def runs_of(numbers: Indices) -> tuple[Indices, Indices]:
    """The order that brings equal numbers together, and where each run starts in it. They are below 65,536."""
    order = numbers.astype(np.uint16).argsort(kind="stable")  # a radix sort
    ordered = numbers.take(order)
    return order, np.append(0, (ordered[1:] != ordered[:-1]).nonzero()[0] + 1)


class Growing:
    """An array whose last axis grows at its end. It starts with `size` zeros."""

    def __init__(self, dtype: type[Any] | str, rows: int | None = None, size: int = 0) -> None:
        self.buffer: NDArray[Any] = np.zeros((size,) if rows is None else (rows, size), dtype)
        """The items, and then spare room."""
        self._size = size

    def __len__(self) -> int:
        return self._size

    def take(self, indices: Indices) -> NDArray[Any]:
        return self.buffer.take(indices, axis=-1)

    def extend(self, items: Sequence[object] | NDArray[Any]) -> None:
        items = np.asarray(items, self.buffer.dtype)
        start = self.claim(items.shape[-1])
        self.buffer[..., start : self._size] = items

    def claim(self, count: int, spare: int = 0) -> int:
        """Adds items of any value, with room for `spare` more behind them, and gives the index of the first."""
        start, self._size = self._size, self._size + count
        if self._size + spare > self.buffer.shape[-1]:
            room = max(4 * (self._size + spare), _LEAST_ROOM)  # it takes no memory until it is used
            old, self.buffer = self.buffer, np.empty((*self.buffer.shape[:-1], room), self.buffer.dtype)
            self.buffer[..., :start] = old[..., :start]
        return start
