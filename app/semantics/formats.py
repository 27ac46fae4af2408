"""Number formats. A float is an exact real, with signed zeros, infinities and NaN, until it is stored in a format."""

import math
import re
import struct
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias

import gmpy2

from ..codec.memo import Memo
from ..isa.expressions import signed
from ..isa.lazy import cached_property

Real: TypeAlias = Any  # gmpy2.mpfr
Rounding: TypeAlias = Literal["nearest", "zero", "up", "down", "away"]
"""Ties go to even under `nearest`, and away from zero under `away`."""

_EXACT_BITS = 4400  # enough for a product of two doubles, added to a third
_MODES = {"zero": gmpy2.RoundToZero, "up": gmpy2.RoundUp, "down": gmpy2.RoundDown}
_INTEGER_NAME = re.compile(r"([iu])([1-9]\d{0,2})")


@cache
def exact_arithmetic(rounding: Rounding) -> Any:
    """A context in which sums and products lose nothing. Its rounding only decides the sign of x - x."""
    return gmpy2.context(precision=_EXACT_BITS, round=gmpy2.RoundDown if rounding == "down" else gmpy2.RoundToNearest)


@dataclass(frozen=True, eq=False)
class IntegerFormat:
    name: str
    bits: int
    is_signed: bool

    @property
    def lowest(self) -> int:
        return -(self.is_signed << self.bits - 1)

    @property
    def highest(self) -> int:
        return (1 << self.bits - self.is_signed) - 1

    def number(self, pattern: int) -> int:
        return signed(pattern, self.bits) if self.is_signed else pattern


@dataclass(frozen=True, eq=False)
class FloatFormat:
    name: str
    bits: int
    precision: int  # with the leading one
    least_exponent: int  # of a normal number
    dtype: str  # NumPy's or ml_dtypes' name
    padding: int = 0  # low bits that are zero, where a short format stands in a longer one's place

    @property
    def sign_bit(self) -> int:
        return 1 << self.bits - 1

    @cached_property
    def smallest_normal(self) -> Real:
        return gmpy2.mpfr(2.0**self.least_exponent, 53)

    @cached_property
    def largest(self) -> Real:
        if self.bits <= 8:
            return gmpy2.mpfr(max(filter(math.isfinite, self._values)), 53)
        return gmpy2.mpfr((2 - 2.0 ** (1 - self.precision)) * 2.0 ** (1 - self.least_exponent), 53)

    @cached_property
    def has_infinity(self) -> bool:
        return self.bits > 8 or math.inf in self._values

    @cached_property
    def nan(self) -> int | None:
        """The positive quiet NaN with no payload; in a short format, the highest NaN without a sign bit if any."""
        if self.bits > 8:
            return self._pack(math.inf) | self.quiet_bit
        nans = [pattern for pattern, value in enumerate(self._values) if math.isnan(value)]
        return max((pattern for pattern in nans if pattern < self.sign_bit), default=next(iter(nans), None))

    @property
    def quiet_bit(self) -> int:
        return 1 << self.precision + self.padding - 2

    def number(self, pattern: int) -> Real:
        return self._numbers[pattern]

    @cached_property
    def _numbers(self) -> Memo[int, Real]:
        return Memo(self._number)

    def _number(self, pattern: int) -> Real:
        if self.bits <= 8:
            return gmpy2.mpfr(self._values[pattern], 53)
        code, shift = self._container
        data = (pattern >> self.padding << self.padding + shift).to_bytes(struct.calcsize(code), "little")
        return gmpy2.mpfr(struct.unpack(code, data)[0], 53)

    def rounded(self, value: Real, rounding: Rounding) -> Real:
        """The nearest value in that direction. Past the largest, it is infinite where IEEE 754 says so."""
        if rounding == "away" and gmpy2.is_regular(value):
            value = gmpy2.next_toward(gmpy2.mpfr(value, _EXACT_BITS), value * math.inf)  # so that nothing is a tie
        result = self._context(rounding).plus(value)
        if not gmpy2.is_finite(value) or abs(result) <= self.largest:
            return result
        stops = rounding == "zero" or rounding == ("down" if value > 0 else "up")
        return gmpy2.copy_sign(self.largest if stops else gmpy2.inf(), value)

    def pattern(self, value: Real) -> int:
        """Of a value that `rounded` gave. An infinity that the format lacks is its NaN, or else its largest."""
        if gmpy2.is_nan(value) or (gmpy2.is_infinite(value) and not self.has_infinity):
            if self.nan is None:
                return self._pack(math.copysign(self.largest, value))
            return self.nan | (self.sign_bit if value < 0 else 0)
        return self._pack(float(value))

    def _pack(self, value: float) -> int:
        if self.bits <= 8:
            return self._patterns.get(value.hex(), 0)  # a format with one zero has no other entry to miss
        code, shift = self._container
        return int.from_bytes(struct.pack(code, value), "little") >> shift

    @cached_property
    def _container(self) -> tuple[str, int]:
        return {"float16": ("<e", 0), "bfloat16": ("<f", 16), "float32": ("<f", 0), "float64": ("<d", 0)}[self.dtype]

    @cached_property
    def _values(self) -> list[float]:
        return [self._short_value(pattern) for pattern in range(1 << self.bits)]

    def _short_value(self, pattern: int) -> float:
        """A `dtype` that ends in `fn` has no infinity, in `uz` one zero, and in `u` neither a sign nor a zero."""
        if self.dtype.endswith("fnu"):
            return math.nan if pattern == 0xFF else 2.0 ** (pattern + self.least_exponent)
        is_negative, size = divmod(pattern, self.sign_bit)
        exponent, fraction = divmod(size, one := 1 << self.precision - 1)
        value = math.ldexp(fraction / one + bool(exponent), self.least_exponent + max(exponent - 1, 0))
        if self.dtype.endswith("fnuz"):
            value = math.nan if pattern == self.sign_bit else value
        elif self.dtype.endswith("fn"):
            value = math.nan if size == 0x7F else value
        elif size >= self.sign_bit - one:
            value = math.nan if fraction else math.inf
        return -value if is_negative else value

    @cached_property
    def _patterns(self) -> dict[str, int]:
        return {value.hex(): pattern for pattern, value in enumerate(self._values)}

    @cache  # noqa: B019
    def _context(self, rounding: Rounding) -> Any:
        least = self.least_exponent - self.precision + 2  # MPFR's significands lie in [1/2, 1)
        mode = _MODES.get(rounding, gmpy2.RoundToNearest)
        return gmpy2.context(precision=self.precision, emin=least, subnormalize=True, round=mode)


Format: TypeAlias = IntegerFormat | FloatFormat

FLOATS = {
    kind.name: kind
    for kind in (
        FloatFormat("f64", 64, 53, -1022, "float64"),
        FloatFormat("f32", 32, 24, -126, "float32"),
        FloatFormat("tf32", 32, 11, -126, "float32", padding=13),
        FloatFormat("f16", 16, 11, -14, "float16"),
        FloatFormat("bf16", 16, 8, -126, "bfloat16"),
        FloatFormat("e4m3", 8, 4, -6, "float8_e4m3fn"),
        FloatFormat("e5m2", 8, 3, -14, "float8_e5m2"),
        FloatFormat("e4m3fnuz", 8, 4, -7, "float8_e4m3fnuz"),
        FloatFormat("e5m2fnuz", 8, 3, -15, "float8_e5m2fnuz"),
        FloatFormat("e8m0", 8, 1, -127, "float8_e8m0fnu"),
        FloatFormat("e2m3", 6, 4, 0, "float6_e2m3fn"),
        FloatFormat("e3m2", 6, 3, -2, "float6_e3m2fn"),
        FloatFormat("e2m1", 4, 2, 0, "float4_e2m1fn"),
    )
}


@cache
def format_named(name: str) -> Format | None:
    """`f32`, `e4m3`, `u24`, `i4`, or `bit`."""
    if found := _INTEGER_NAME.fullmatch(name):
        return IntegerFormat(name, int(found[2]), found[1] == "i")
    return IntegerFormat(name, 1, False) if name == "bit" else FLOATS.get(name)
