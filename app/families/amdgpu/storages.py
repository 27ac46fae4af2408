"""Where a running instruction's operands are: each wrapper here is one kind of modifier.

The rules themselves are functions of `data/amdgpu/semantics/modifiers.toml`, so that pages can show them.
"""

from collections.abc import Callable, Sequence
from typing import Any

from ...isa.expressions import signed
from ...semantics.formats import FloatFormat, Format, IntegerFormat
from ...semantics.operands import CannotRunError, Constant, Storage

_DWORD, _HALF = 32, 16


class Wrapper(Storage):
    def __init__(self, inner: Storage) -> None:
        super().__init__(inner.scope)
        self.inner = inner

    def get(self, lane: int, low: int, width: int) -> int:
        return self.inner.get(lane, low, width)

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        self.inner.put(lane, low, width, bits)


class Literal(Constant):
    """A 64-bit signed operation extends its sign."""

    def load(self, lane: int, kind: Format, index: int) -> Any:
        value = super().load(lane, kind, index)
        return signed(value, _DWORD) if kind.name == "i64" else value


class Repeated(Wrapper):
    """A constant that every piece of the operand holds."""

    def get(self, lane: int, low: int, width: int) -> int:
        return self.inner.get(lane, 0, width)


class LaneMask(Wrapper):
    """Scalar registers in which each lane has one bit."""

    def __init__(self, inner: Storage) -> None:
        super().__init__(inner)
        self.scope.tells_lanes_apart = True

    def get(self, lane: int, low: int, width: int) -> int:
        return self.inner.get(0, lane, 1)

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        self.inner.put(0, lane, 1, bits)


class Moved(Wrapper):
    """DPP: each lane reads another's register, or zero."""

    def __init__(self, inner: Storage, sources: Sequence[int | None]) -> None:
        super().__init__(inner)
        self._sources, self.scope.tells_lanes_apart = sources, True

    def get(self, lane: int, low: int, width: int) -> int:
        source = self._sources[lane]
        return 0 if source is None else self.inner.get(source, low, width)


class HighHalf(Wrapper):
    def get(self, lane: int, low: int, width: int) -> int:
        return self.inner.get(lane, _in_high_half(low, width), width)

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        self.inner.put(lane, _in_high_half(low, width), width, bits)


def _in_high_half(low: int, width: int) -> int:
    if low + width > _HALF:
        raise CannotRunError("op_sel picks a half of an operand of more than 16 bits, which the manuals leave open")
    return low + _HALF


class ZeroExtended(Wrapper):
    """A 16-bit result that clears the other half of its register."""

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        self.inner.put(lane, low, _DWORD if (low, width) == (0, _HALF) else width, bits)


class Selected(Wrapper):
    """SDWA's source: a byte or a half of each register, extended to 32 bits."""

    def __init__(self, inner: Storage, piece: tuple[int, int], is_signed: bool) -> None:
        super().__init__(inner)
        (self._low, self._width), self._is_signed = piece, is_signed

    def get(self, lane: int, low: int, width: int) -> int:
        bits = self.inner.get(lane, low - low % _DWORD + self._low, self._width)
        return (signed(bits, self._width) if self._is_signed else bits) >> low % _DWORD & (1 << width) - 1


class Placed(Wrapper):
    """SDWA's result. `place` gives the lowest bit, the width and the bits that are written for it."""

    def __init__(self, inner: Storage, place: Callable[[int], tuple[int, int, int]]) -> None:
        super().__init__(inner)
        self._place = place

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        if low % _DWORD == 0:  # the upper one of two packed results does not fit
            start, width, bits = self._place(bits)
            self.inner.put(lane, low + start, width, bits)


class Signed(Wrapper):
    """NEG and ABS, on the top bit of whatever is read."""

    def __init__(self, inner: Storage, change: Callable[[int, int], int]) -> None:
        super().__init__(inner)
        self._change = change

    def get(self, lane: int, low: int, width: int) -> int:
        return self._change(self.inner.get(lane, low, width), width)


class Packed(Wrapper):
    """Two pieces of `size` bits. `picks` has for each the piece that is read instead, and whether it is negated."""

    def __init__(self, inner: Storage, size: int, picks: Sequence[tuple[int, int]]) -> None:
        super().__init__(inner)
        self._size, self._picks = size, picks

    def get(self, lane: int, low: int, width: int) -> int:
        if width > self._size:  # a dot product's accumulator
            return self.inner.get(lane, low, width) ^ self._picks[0][1] << width - 1
        piece, is_negated = self._picks[low // self._size]
        return self.inner.get(lane, piece * self._size, width) ^ is_negated << width - 1

    def load(self, lane: int, kind: Format, index: int) -> Any:
        if isinstance(kind, IntegerFormat) and any(is_negated for _, is_negated in self._picks):
            self.scope.caveats["The manuals give neg_lo and neg_hi only for floats. Here they flip the top bit."] = None
        return super().load(lane, kind, index)


class Finished(Wrapper):
    """OMOD and CLAMP, on a float result."""

    def __init__(self, inner: Storage, finish: Callable[[Any, str], Any]) -> None:
        super().__init__(inner)
        self._finish = finish

    def store(self, lane: int, kind: Format, index: int, value: Any) -> None:
        super().store(lane, kind, index, self._finish(value, kind.name) if isinstance(kind, FloatFormat) else value)
