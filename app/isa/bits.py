"""Ordered slices of a word, and moving values in and out of them."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache


class Bits:
    """`(high, low)` slices, the value's most significant slice first."""

    __slots__ = ("_moves", "lowest", "mask", "slices", "width")

    def __init__(self, slices: tuple[tuple[int, int], ...]) -> None:
        width, mask, moves = 0, 0, []
        for high, low in reversed(slices):
            if not 0 <= low <= high:
                raise ValueError(f"bits {high}:{low} are not written high:low")
            ones = (1 << high - low + 1) - 1
            moves.append((low, ones, width))
            mask |= ones << low
            width += high - low + 1
        self.slices, self.width, self.mask, self._moves = slices, width, mask, tuple(moves)
        self.lowest = (mask & -mask).bit_length() - 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits) and self.slices == other.slices

    def __hash__(self) -> int:
        return hash(self.mask)

    def __repr__(self) -> str:
        return f"<Bits {self}>"

    @staticmethod
    @cache
    def parse(text: str) -> "Bits":
        """Read `91,11:0`."""
        ends = [piece.split(":") for piece in text.split(",")]
        return Bits(tuple((int(end[0]), int(end[-1])) for end in ends))

    @staticmethod
    def of(positions: Iterable[int]) -> "Bits":
        """From single positions, most significant first."""
        slices: list[tuple[int, int]] = []
        for position in positions:
            if slices and slices[-1][1] == position + 1:
                slices[-1] = (slices[-1][0], position)
            else:
                slices.append((position, position))
        return Bits(tuple(slices))

    @staticmethod
    @lru_cache(maxsize=1024)
    def of_mask(mask: int) -> "Bits":
        slices = []
        while mask:
            high = mask.bit_length() - 1
            low = (~mask & (1 << high) - 1).bit_length()
            slices.append((high, low))
            mask &= (1 << low) - 1
        return Bits(tuple(slices))

    @staticmethod
    def join(parts: Iterable["Bits"]) -> "Bits":
        return Bits(tuple(piece for part in parts for piece in part.slices))

    @property
    def positions(self) -> list[int]:
        return [bit for high, low in self.slices for bit in range(high, low - 1, -1)]

    def extract(self, word: int) -> int:
        value = 0
        for low, ones, shift in self._moves:
            value |= (word >> low & ones) << shift
        return value

    def extractor(self) -> Callable[[int], int]:
        """`extract`, with the loop unrolled for the usual numbers of slices."""
        match self._moves:
            case [(low, ones, _)]:
                return lambda word: word >> low & ones
            case [(low, ones, _), (low2, ones2, shift2), (low3, ones3, shift3)]:
                return lambda word: (
                    word >> low & ones | (word >> low2 & ones2) << shift2 | (word >> low3 & ones3) << shift3
                )
        return self.extract

    def deposit(self, value: int) -> int:
        word = 0
        for low, ones, shift in self._moves:
            word |= (value >> shift & ones) << low
        return word

    def replace(self, word: int, value: int) -> int:
        return word & ~self.mask | self.deposit(value)

    def describe(self) -> str:
        return f"bit {self}" if self.width == 1 else f"bits {self}"

    def __str__(self) -> str:
        return ",".join(str(high) if high == low else f"{high}:{low}" for high, low in self.slices)


def overwrite(word: int, mask: int, source: int) -> int:
    """`word`, with the bits of `mask` taken from `source`."""
    return word & ~mask | source & mask
