"""Operand types of SASS that no table can hold."""

import re
from collections.abc import Iterable

from ...isa.floats import bits_of, float_of
from ...isa.types.base import Context, OperandType, Parsed, Source

# The bits of each format's container, and of its exponent.
_LAYOUTS = {"f16": (16, 5), "f32": (32, 8), "f64": (64, 11)}
_NUMBER = re.compile(r"([-+]?)(?:(inf|qnan|snan|nan)|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?!\w)")
_RAW_BITS = re.compile(r"0([xfd])([0-9a-f]{1,16})(?!\w)")
_SCIENTIFIC_FROM = 1e9


class Float(OperandType):
    """The top `width` bits of an IEEE number: bfloat16 is 16 bits of f32, and a double's immediate 32 of f64."""

    def __init__(self, width: int, layout: str) -> None:
        super().__init__(width)
        self._container_bits, exponent_bits = _LAYOUTS[layout]
        self._dropped = self._container_bits - width
        self._sign = 1 << width - 1
        self._quiet = 1 << width - exponent_bits - 2
        self._infinity = self._sign - (self._quiet << 1)

    def number(self, value: int) -> float:
        return float_of(value << self._dropped, self._container_bits)

    def format(self, value: int, context: Context) -> str:
        magnitude = value & ~self._sign
        if magnitude >= self._infinity:
            name = "INF" if magnitude == self._infinity else "QNAN" if magnitude & self._quiet else "SNAN"
            return ("-" if value & self._sign else "+") + name
        if value == self._sign:
            return "-0.0"
        number = self.number(value)
        return f"{number:.20e}" if abs(number) >= _SCIENTIFIC_FROM else f"{number:.20g}"

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        if raw := _RAW_BITS.match(source.text, start):
            return self._from_bits(source, start, raw)
        if not (found := _NUMBER.match(source.text, start)):
            return ()
        sign = self._sign if found[1] == "-" else 0
        if found[2]:
            payload = {"inf": 0, "snan": 1}.get(found[2], self._quiet)
            return (Parsed(found.end(), sign | self._infinity | payload),)
        number = abs(float(found[0]))
        magnitude = self._nearest(number)
        if magnitude >= self._infinity:
            largest = self.number(self._infinity - 1)
            return source.refuse(start, found.end(), f"is out of range: expected at most {largest:.6g} either way")
        # Rounding to the instruction's own type is expected. Losing half of a double is not.
        if self._container_bits == 64 and self.number(magnitude) != number:
            reason = f"needs more than the {self.width} bits that this immediate has: the nearest is "
            return source.refuse(start, found.end(), reason + self.format(sign | magnitude, Context()))
        return (Parsed(found.end(), sign | magnitude),)

    def _from_bits(self, source: Source, start: int, raw: re.Match[str]) -> Iterable[Parsed]:
        """PTX's `0f3F800000` and `0d3FF0000000000000`."""
        code, digits = raw.groups()
        if {"f": 8, "d": 16}.get(code) != len(digits):
            reason = "could be a number or bits: write it in decimal, or as 0f and 8 hex digits, or 0d and 16"
            return source.refuse(start, raw.end(), reason)
        bits = int(digits, 16)
        if 4 * len(digits) != self._container_bits or bits & (1 << self._dropped) - 1:
            return source.refuse(start, raw.end(), f"is not one of this operand's {self.width}-bit numbers")
        return (Parsed(raw.end(), bits >> self._dropped),)

    def expected(self) -> str:
        return "a floating-point number"

    def _nearest(self, number: float) -> int:
        """Rounds to nearest, ties to even."""
        if (container := bits_of(number, self._container_bits)) is None:
            return self._infinity
        below = container >> self._dropped
        if not self._dropped or below >= self._infinity:
            return below
        step = (
            self.number(below) - self.number(below - 1)
            if below + 1 == self._infinity
            else self.number(below + 1) - self.number(below)
        )
        excess = 2 * (number - self.number(below))
        return below + (excess > step or (excess == step and below & 1))


class BarrierSet(OperandType):
    """The wait mask in CuAssembler's notation: `0---4-`."""

    def format(self, value: int, context: Context) -> str:
        return "".join(str(bit) if value >> bit & 1 else "-" for bit in range(self.width))

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        marks = source.text[start : start + self.width]
        if len(marks) < self.width or any(mark not in ("-", str(bit)) for bit, mark in enumerate(marks)):
            return ()
        return (Parsed(start + self.width, sum(1 << bit for bit, mark in enumerate(marks) if mark != "-")),)

    def expected(self) -> str:
        return "each barrier's number or a dash, such as 0---4-"
