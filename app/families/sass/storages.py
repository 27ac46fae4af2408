"""Where a SASS operand's bits are, and what its sign and suffix do to them."""

import re
from collections.abc import Sequence
from typing import Any

from ...isa.expressions import signed
from ...semantics.formats import FLOATS, FloatFormat, Format
from ...semantics.operands import CannotRunError, Constant, Dwords, Scope, Storage
from .statement import Argument

LANES = 32
_REGISTER = re.compile(r"(U?[RP])(\d+)")
_CONSTANT = re.compile(r"(cx?\[\w+\])\[(U?R\w+)?\+?(-?0x[0-9a-f]+)?\]")
_BANK_SIZE = 1 << 16
# For a suffix: the size of the pieces that it moves, and which piece each place gets.
_PICKS = {
    **{f"B{byte}": (8, (byte,) * 4) for byte in range(4)},
    "B3210": (8, (0, 1, 2, 3)),
    "N3210": (4, (0, 1, 2, 3)),
    "N7654": (4, (4, 5, 6, 7)),
    "N6420": (4, (0, 2, 4, 6)),
    "24": (24, (0,)),
    "28": (28, (0,)),
    "H0": (16, (0,)),
    "H1": (16, (1,)),
    "H0_H0": (16, (0, 0)),
    "H1_H1": (16, (1, 1)),
    "H0_NH1": (16, (1, 0)),
    "F32": (32, (0, 0)),
    "F32x2.HI_LO": (32, (0, 1)),
    "F32x2.LO_HI": (32, (1, 0)),
    "SIGN": (1, (31,)),
}
_WHOLE = ("", "ROW", "COL")  # a matrix product always prints these for A and B
_NEGATED_PIECES = {"H0_NH1": 0, "NP": 1}  # by the end of a suffix


class _Run(Storage):
    """The registers of a file from one on."""

    def __init__(self, scope: Scope, names: Sequence[str], first: int) -> None:
        super().__init__(scope)
        self._name, self._first, self._dwords = names[first], first, Dwords(scope, names[first:])

    def get(self, lane: int, low: int, width: int) -> int:
        if low + width <= 32:
            return self.scope.registers.read(self._name, lane) >> low & (1 << width) - 1
        return self._aligned().get(lane, low, width)

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        (self._dwords if low + width <= 32 else self._aligned()).put(lane, low, width, bits)

    def _aligned(self) -> Dwords:
        if self._first % 2:
            raise CannotRunError(f"several registers cannot start at {self._name}, which is odd")
        return self._dwords


class _Bank(Storage):
    """Constants from a byte on. Each is named by its dword's address: `c[0x0][0x210]`."""

    def __init__(self, scope: Scope, bank: str, index: str | None, offset: int) -> None:
        super().__init__(scope)
        self._bank, self._index, self._offset = bank, None if index in ("RZ", "URZ") else index, offset

    def get(self, lane: int, low: int, width: int) -> int:
        read = self.scope.registers.read
        start = signed(read(self._index, lane), 32) + self._offset if self._index else self._offset % _BANK_SIZE
        size = max(width // 8, 1)
        if not 0 <= start < _BANK_SIZE or start % size:
            raise CannotRunError(f"{start:#x} is no address of {size} aligned bytes in {self._bank}")
        first, shift = divmod(8 * start + low, 32)
        names = [f"{self._bank}[{4 * dword:#x}]" for dword in range(first, first + (shift + width + 31) // 32)]
        return Dwords(self.scope, names).get(lane, shift, width)


class _Predicates(Storage):
    """`PR`: a bit for each predicate, and then PT."""

    def __init__(self, scope: Scope, names: Sequence[str]) -> None:
        super().__init__(scope)
        self._names = names

    def get(self, lane: int, low: int, width: int) -> int:
        if low < len(self._names):
            return self.scope.registers.read(self._names[low], lane)
        self.scope.caveats["The eighth predicate is taken to be PT."] = None
        return 1

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        if low < len(self._names):
            self.scope.registers.write(self._names[low], lane, bits)


class _FloatImmediate(Constant):
    """It is a double's high word, or both singles of a pair."""

    def get(self, lane: int, low: int, width: int) -> int:
        return super().get(lane, 0, 32) << 32 if width == 64 else super().get(lane, low % 32, width)


class _Picked(Storage):
    def __init__(self, inner: Storage, suffix: str) -> None:
        super().__init__(inner.scope)
        if suffix not in _PICKS:
            raise CannotRunError(f"what .{suffix} does to an operand is not known")
        self._inner, self._suffix, (self._size, self._order) = inner, suffix, _PICKS[suffix]

    def get(self, lane: int, low: int, width: int) -> int:
        place, within = divmod(low, self._size)
        if within + width > self._size or place >= len(self._order) or (self._size == 32 and width != 32):
            raise CannotRunError(f"what .{self._suffix} does to an operand of this type is not known")
        return self._inner.get(lane, self._order[place] * self._size + within, width)


class _Numbers(Storage):
    """A float's sign bit is cleared or flipped. An integer's `-x` is `~x + 1`, so that `-0` carries."""

    def __init__(self, inner: Storage, argument: Argument, holds_floats: bool) -> None:
        super().__init__(inner.scope)
        self._inner, self._argument, self._holds_floats = inner, argument, holds_floats
        self._negated_piece = _NEGATED_PIECES.get(argument.suffix.rpartition(".")[2])

    def get(self, lane: int, low: int, width: int) -> int:
        return self._inner.get(lane, low, width)

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        self._inner.put(lane, _padded(low, width), width, bits)

    def load(self, lane: int, kind: Format, index: int) -> Any:
        sign, is_absolute = self._argument.sign, self._argument.is_absolute
        bits, top = self._bits(lane, kind, index), 1 << kind.bits - 1
        if isinstance(kind, FloatFormat) or self._holds_floats:
            if kind.name == "e8m0" and (sign or is_absolute):
                raise CannotRunError("an E8 has no sign to change")
            bits = (bits & ~top if is_absolute else bits) ^ top * (bool(sign) != (index == self._negated_piece))
            return self.scope.float_of(kind, bits) if isinstance(kind, FloatFormat) else kind.number(bits)
        if is_absolute:
            raise CannotRunError("what bars do to an integer is not known")
        return kind.number(bits ^ 2 * top - 1) + (sign == "-") if sign else kind.number(bits)

    def _bits(self, lane: int, kind: Format, index: int) -> int:
        if self._argument.suffix == "F32" and kind.name == "f16":
            self.scope.caveats["A source with .F32 is taken to be cut to a half, toward zero."] = None
            single, half = FLOATS["f32"], FLOATS["f16"]
            return half.pattern(half.rounded(single.number(self.get(lane, 0, 32)), "zero"))
        return self.get(lane, _padded(index * kind.bits, kind.bits), kind.bits)


def _padded(low: int, width: int) -> int:
    """A 6-bit float has a byte to itself."""
    return low // 6 * 8 if width == 6 else low


def storage_of(scope: Scope, argument: Argument, files: dict[str, Sequence[str]], holds_floats: bool) -> Storage:
    """`holds_floats` is for definitions that handle floats as bits."""
    storage, picks = _place(scope, argument, files), argument.suffix.removesuffix("NP").rstrip(".")
    return _Numbers(_Picked(storage, picks) if picks not in _WHOLE else storage, argument, holds_floats)


def _place(scope: Scope, argument: Argument, files: dict[str, Sequence[str]]) -> Storage:
    place = argument.place
    if not place:
        return (_FloatImmediate if argument.is_float else Constant)(scope, argument.number)
    if place in ("RZ", "URZ", "SRZ", "PT", "UPT"):
        return Constant(scope, int(place.endswith("T")))
    if place in ("PR", "UPR"):
        return _Predicates(scope, files[place[:-1]])
    if found := _REGISTER.fullmatch(place):
        return _Run(scope, files[found[1]], int(found[2]))
    if found := _CONSTANT.fullmatch(place):
        return _Bank(scope, found[1], found[2], int(found[3] or "0", 16))
    if place in files["SR"]:
        return Dwords(scope, files["SR"][files["SR"].index(place) :])
    raise CannotRunError("it reads memory, which a run does not have" if "[" in place else f"{place} has no value here")
