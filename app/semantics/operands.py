"""Operands as definitions see them: `S0.f32`, `S0[1].f16` for the second half, `S0.at(3).u32` for another lane's.

Arithmetic on what they give is exact. Storing rounds a float once, and wraps an integer.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import gmpy2

from .formats import FloatFormat, Format, IntegerFormat, Real, Rounding, format_named
from .registers import Registers

_DWORD = 32
_set_slot = object.__setattr__


class CannotRunError(Exception):
    """The message says why this word has no result here."""


class Scope:
    """One instruction as it runs. A family's subclass says how its hardware treats floats."""

    rounding: Rounding = "nearest"
    tells_lanes_apart = False
    """Set by whatever makes a lane's result depend on its number, and not only on what its registers hold."""

    def __init__(self, registers: Registers) -> None:
        self.registers, self.lane = registers, 0
        self.nans: list[tuple[FloatFormat, int]] = []  # those that this lane has read since its last float result
        self.caveats: dict[str, None] = {}

    def flushes_input(self, kind: FloatFormat) -> bool:
        """Whether a denormal is read as a zero of its sign."""
        return False

    def flushes_output(self, kind: FloatFormat) -> bool:
        return False

    def nan_for(self, kind: FloatFormat) -> int:
        """The bits of a NaN result. `nans` has the inputs that it may come from."""
        return kind.nan or 0

    def float_of(self, kind: FloatFormat, pattern: int) -> Real:
        value = kind.number(pattern)
        if gmpy2.is_nan(value):
            self.nans.append((kind, pattern))
        return _flushed(kind, value) if self.flushes_input(kind) else value

    def pattern_of(self, kind: FloatFormat, value: Real) -> int:
        value = kind.rounded(gmpy2.mpfr(value), self.rounding)
        if gmpy2.is_nan(value):
            pattern = self.nan_for(kind)
        else:
            pattern = kind.pattern(_flushed(kind, value) if self.flushes_output(kind) else value)
        self.nans = []
        return pattern


def _flushed(kind: FloatFormat, value: Real) -> Real:
    return gmpy2.copy_sign(gmpy2.zero(), value) if abs(value) < kind.smallest_normal else value


class Storage:
    """Where an operand's bits are. A family wraps one to apply its modifiers, by overriding `load` or `store`."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def get(self, lane: int, low: int, width: int) -> int:
        raise CannotRunError("its definition reads an operand that holds nothing")

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        """By default the result is dropped."""

    def load(self, lane: int, kind: Format, index: int) -> Any:
        """The number in the `index`th piece of this format's size."""
        pattern = self.get(lane, index * kind.bits, kind.bits)
        return kind.number(pattern) if isinstance(kind, IntegerFormat) else self.scope.float_of(kind, pattern)

    def store(self, lane: int, kind: Format, index: int, value: Any) -> None:
        pattern = (
            int(value) % (1 << kind.bits) if isinstance(kind, IntegerFormat) else self.scope.pattern_of(kind, value)
        )
        self.put(lane, index * kind.bits, kind.bits, pattern)


class Constant(Storage):
    def __init__(self, scope: Scope, bits: int) -> None:
        super().__init__(scope)
        self._bits = bits

    def get(self, lane: int, low: int, width: int) -> int:
        return self._bits >> low & (1 << width) - 1


class Dwords(Storage):
    """A run of registers or constants, the lowest first. A predicate is one whose value is 0 or 1."""

    def __init__(self, scope: Scope, names: Sequence[str]) -> None:
        super().__init__(scope)
        self._names = names

    def get(self, lane: int, low: int, width: int) -> int:
        if low % _DWORD + width <= _DWORD and (place := low // _DWORD) < len(self._names):
            return self.scope.registers.read(self._names[place], lane) >> low % _DWORD & (1 << width) - 1
        bits = sum(self.scope.registers.read(name, lane) << _DWORD * n for n, name in enumerate(self._span(low, width)))
        return bits >> low % _DWORD & (1 << width) - 1

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        bits, mask = bits << low % _DWORD, (1 << width) - 1 << low % _DWORD
        for number, name in enumerate(self._span(low, width)):
            self.scope.registers.write(name, lane, bits >> _DWORD * number, mask >> _DWORD * number & 0xFFFFFFFF)

    def _span(self, low: int, width: int) -> Sequence[str]:
        if low + width > _DWORD * len(self._names):
            raise CannotRunError(f"its definition reaches past {self._names[-1]}")
        return self._names[low // _DWORD : (low + width - 1) // _DWORD + 1]


class Operand:
    """A view of a storage. Each format's name is an attribute."""

    __slots__ = ("_index", "_lane", "_storage")
    _storage: Storage
    _index: int
    _lane: int | None

    def __init__(self, storage: Storage, index: int = 0, lane: int | None = None) -> None:
        _set_slot(self, "_storage", storage)
        _set_slot(self, "_index", index)
        _set_slot(self, "_lane", lane)

    def __getitem__(self, index: int) -> "Operand":
        return Operand(self._storage, index, self._lane)

    def at(self, lane: int) -> "Operand":
        self._storage.scope.tells_lanes_apart = True
        return Operand(self._storage, self._index, lane)

    def through(self, wrap: Callable[[Storage], Storage]) -> "Operand":
        """The same view of a storage that stands in for its own."""
        return Operand(wrap(self._storage), self._index, self._lane)

    def get(self, name: str) -> Any:
        """For a format that a modifier chooses."""
        storage, lane = self._storage, self._lane
        return storage.load(storage.scope.lane if lane is None else lane, _format(name), self._index)

    def set(self, name: str, value: Any) -> None:
        storage, lane = self._storage, self._lane
        storage.store(storage.scope.lane if lane is None else lane, _format(name), self._index, value)

    __getattr__, __setattr__ = get, set

    def gather(self, name: str, places: Iterable[tuple[int, int]]) -> list[Any]:
        """`at(lane)[piece].get(name)` for each lane and piece."""
        load, kind, self._storage.scope.tells_lanes_apart = self._storage.load, _format(name), True
        return [load(lane, kind, piece) for lane, piece in places]

    def scatter(self, name: str, places: Iterable[tuple[int, int]], values: Iterable[Any]) -> None:
        store, kind, self._storage.scope.tells_lanes_apart = self._storage.store, _format(name), True
        for (lane, piece), value in zip(places, values, strict=True):
            store(lane, kind, piece, value)


@cache
def _format(name: str) -> Format:
    if not (kind := format_named(name)):
        raise AttributeError(f"{name} is no number format")
    return kind
