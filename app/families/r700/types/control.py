"""R700's control-flow and fetch operands: `NAME(n)` properties, options, swizzles and constant-cache locks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ....isa.types.base import Context, OperandType, Parsed, Source, Spelling
from ....isa.types.basic import Register, Table, read_label
from .alu import CHANNELS

LOCK_1, LOCK_2, LOCK_LOOP_INDEX = 1, 2, 3
CONSTANTS_PER_LINE = 16

_FRACTION = re.compile(r"([-+]?(?:[0-9]{1,9}(?:\.[0-9]{0,12})?|\.[0-9]{1,12}))f?")
_AFTER_DOT = re.compile(r"\.\w*$")
_LOCK = re.compile(r"cb([0-9]{1,9}):(al\+)?([0-9]{1,9})-(?:al\+)?([0-9]{1,9})\)")
_SWIZZLE_LENGTH = len(".xyzw")


class Gpr(Register):
    """A whole GPR. The rules in `effects.toml` say which of its channels an instruction uses."""

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int, int]]:
        return [("R", value * len(CHANNELS), len(CHANNELS))]


class Option(Table):
    """A table that `also` reads other spellings, and with `numbers` the bare values."""

    def __init__(self, width: int, also: Mapping[str, int] | None = None, numbers: bool = False, **table: Any) -> None:
        super().__init__(width, **table)
        self._also = [(Spelling(text), value) for text, value in (also or {}).items()]
        self._numbers = numbers

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        found = list(super().parse(source, start))
        found += [
            Parsed(end, value) for spelling, value in self._also if (end := spelling.end(source.text, start)) >= 0
        ]
        if self._numbers and (number := source.integer(start)) and 0 <= number[1] < 1 << self.width:
            found.append(Parsed(*number))
        return found


class Select(Table):
    """One letter of a swizzle. Left out, it keeps its default, or is `short` where the swizzle has other letters."""

    def __init__(self, width: int, short: int | None = None, **table: Any) -> None:
        super().__init__(width, **table)
        self._short = short

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text = source.text
        has_dot = _AFTER_DOT.search(text, max(start - _SWIZZLE_LENGTH, 0), start)
        if text[start : start + 1] not in ("", " ", ",", ")") and (has_dot or text[start] == "."):
            return super().parse(source, start)
        if text[start - 1] == ".":
            return ()
        return (Parsed(start, self._short) if has_dot and self._short is not None else Parsed(start, 0, care=0),)


class Property(OperandType):
    """` NAME(n)`, where n is the value plus `bias`, or a signed value in so many `steps` to the unit.

    Zero prints only with `always` or `required`. Text may leave out one that `always` prints, and then its bits
    stay open. One that is `required` must be written, and takes a label.
    """

    def __init__(
        self,
        width: int,
        names: Sequence[str],
        bias: int = 0,
        steps: int = 1,
        always: bool = False,
        required: bool = False,
    ) -> None:
        super().__init__(width)
        self._name, self._bias, self._steps = names[0], bias, steps
        self._always, self._required = always or required, required
        self._openings = [Spelling(f" {name}(") for name in names]
        self._lowest = -(1 << width - 1) if steps > 1 else 0
        self._highest = self._lowest + (1 << width) - 1

    def format(self, value: int, context: Context) -> str:
        signed = value - (1 << self.width) if value > self._highest else value
        return f" {self._name}({self._spell(signed)})" if value or self._always else ""

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        absent = [] if self._required else [Parsed(start, 0, care=0 if self._always else -1)]
        inside = max(opening.end(source.text, start) for opening in self._openings)
        found = self._number(source, max(inside, 0)) if inside >= 0 or start == 0 else None
        first = start + (source.text[start : start + 1] == " ")
        if inside < 0:
            if not found:
                return absent
            end = found[0]  # a form's box for this one field holds the bare number
        elif found and source.text[found[0] : found[0] + 1] == ")":
            end = found[0] + 1
        else:
            source.refuse(first, inside, f"needs {self._range()}, and then a closing bracket")
            return absent
        steps = (found[1] - self._bias) * self._steps
        if steps.denominator != 1 or not self._lowest <= steps <= self._highest:
            source.refuse(first, end, f"is out of range: expected {self._range()}")
            return absent
        return [*absent, Parsed(end, int(steps) & (1 << self.width) - 1)]

    def expected(self) -> str:
        return f"{self._name}(n)"

    def suggestions(self) -> Sequence[str]:
        return [f" {self._name}({self._spell(0 if self._always else 1)})"]

    def _number(self, source: Source, start: int) -> tuple[int, Fraction] | None:
        if self._steps > 1:
            found = _FRACTION.match(source.text, start)
            return (found.end(), Fraction(found[1])) if found else None
        whole = source.integer(start) or (read_label(source, start) if self._required else None)
        return (whole[0], Fraction(whole[1])) if whole else None

    def _spell(self, steps: int) -> str:
        return f"{steps / self._steps:g}" if self._steps > 1 else str(steps + self._bias)

    def _range(self) -> str:
        steps = f" in steps of {self._spell(1)}" if self._steps > 1 else ""
        return f"a number from {self._spell(self._lowest)} to {self._spell(self._highest)}{steps}"


class Kcache(OperandType):
    """KCACHE_MODE, KCACHE_BANK and KCACHE_ADDR as the constants that a clause locks: ` KCACHE0(CB1:32-63)`."""

    def __init__(self, width: int, number: int) -> None:
        super().__init__(width)
        self._name = f"KCACHE{number}"
        self._opening = Spelling(f" {self._name}(")

    def format(self, value: int, context: Context) -> str:
        mode, bank, first = value >> 12, value >> 8 & 0xF, (value & 0xFF) * CONSTANTS_PER_LINE
        index = "AL+" if mode == LOCK_LOOP_INDEX else ""
        return f" {self._name}(CB{bank}:{index}{first}-{index}{first + locked_count(mode) - 1})" if mode else ""

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        readings = [Parsed(start, 0, care=3 << 12)]
        if (inside := self._opening.end(source.text, start)) < 0:
            return readings
        name_start = inside - len(self._name) - 1
        if not (found := _LOCK.match(source.text, inside)):
            source.refuse(name_start, inside, "needs a buffer and a range, such as CB1:32-63")
            return readings
        bank, first, last = int(found[1]), int(found[3]), int(found[4])
        line, rest = divmod(first, CONSTANTS_PER_LINE)
        modes = (LOCK_LOOP_INDEX,) if found[2] else (LOCK_1, LOCK_2)
        mode = next((mode for mode in modes if locked_count(mode) == last - first + 1), None)
        if mode is None or rest or line > 0xFF or bank > 0xF:
            reason = "expected CB0 to CB15, and 16 or 32 constants (32 with AL) from a multiple of 16 up to 4080"
            source.refuse(name_start, found.end(), f"cannot be locked: {reason}")
            return readings
        return [*readings, Parsed(found.end(), mode << 12 | bank << 8 | line)]

    def expected(self) -> str:
        return f"{self._name}(CBn:first-last)"

    def suggestions(self) -> Sequence[str]:
        return [f" {self._name}(CB0:0-15)"]


def locked_count(mode: int) -> int:
    """How many constants a KCACHE_MODE locks."""
    return CONSTANTS_PER_LINE * min(mode, LOCK_2)
