"""A word cut into rows, as every drawing of its bits needs it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .bits import Bits
from .fields import Bitfield, Role


class Run(NamedTuple):
    """Adjacent bits of one field, in one row."""

    low: int
    high: int
    field: Bitfield

    @property
    def width(self) -> int:
        return self.high - self.low + 1

    @property
    def label(self) -> str:
        """With the value's bits that it holds, where it is only a part of an opcode or operand."""
        field = self.field
        if self.width == field.bits.width or field.role in (Role.UNUSED, Role.FIXED):
            return field.name
        held = field.bits.extract((2 << self.high) - (1 << self.low))
        return f"{field.name}[{Bits.of_mask(held)}]"


def runs(fields: Sequence[Bitfield], size: int, width: int) -> Iterator[Run]:
    """In the order of their bits. Bytes that no definition explains make one nameless field."""
    spans = [(low, high, field) for field in fields or [_blank(size)] for high, low in field.bits.slices]
    for low, high, field in sorted(spans, key=lambda span: span[0]):
        while low <= high and low < 8 * size:
            end = min(high, low // width * width + width - 1)
            yield Run(low, end, field)
            low = end + 1


@lru_cache(maxsize=64)
def _blank(size: int) -> Bitfield:
    return Bitfield("unknown", Role.UNUSED, Bits(((8 * size - 1, 0),)))
