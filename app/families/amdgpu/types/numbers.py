"""Numbers as AMD assembly spells them, and how they become inline constants or a literal."""

from collections.abc import Iterable
from dataclasses import dataclass

from ....isa.expressions import read_integer, signed
from ....isa.floats import bits_of, float_of
from ....isa.lazy import cached_property, lazy_pattern
from ....isa.types.base import Context, OperandType, Parsed, Source
from ....isa.types.basic import Integer, read_label
from .wrappers import flags_set, read_wrappers, wrap

INLINE_INTEGERS = {128 + n: n for n in range(65)} | {192 + n: -n for n in range(1, 17)}
INLINE_FLOATS = dict(enumerate((0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 0.15915494309189532), 240))
ONE_OVER_TWO_PI = 248

_FLOAT = lazy_pattern(
    r"[-+]?(?:(0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)p[-+]?\d{1,3})|(?:\d+\.\d*|\.\d+|\d+(?=e))(?:e[-+]?\d+)?)(?![\w.])"
)
_FOLDED = lazy_pattern(r"neg\(|abs\(|-?\||-(?=abs\()")


def fits(number: int, bits: int) -> bool:
    """As a signed or as an unsigned number."""
    return -(1 << bits - 1) <= number < 1 << bits


def read_number(text: str, start: int) -> tuple[int, int | float] | None:
    if found := _FLOAT.match(text, start):
        return found.end(), float.fromhex(found[0]) if found[1] else float(found[0])
    return read_integer(text, start)


def read_folded(text: str, start: int, bits: int, depth: int = 0) -> tuple[int, int | float] | None:
    """A number inside `neg()`, `abs()` or bars, with those applied: the short encodings have no bits for them.

    An integer is the pattern of a float of so many `bits`. A double's literal has no such reading.
    """
    if depth > 2 or not (opening := _FOLDED.match(text, start)):
        found = read_number(text, start)
        return found if found and (isinstance(found[1], float) or (bits < 64 and fits(found[1], bits))) else None
    mark = opening[0]
    closing = {"(": ")", "|": "|", "-": ""}[mark[-1]]
    if not (inner := read_folded(text, opening.end(), bits, depth + 1)) or not text.startswith(closing, inner[0]):
        return None
    end, number, sign = inner[0] + len(closing), inner[1], 1 << bits - 1
    clears, flips = mark in ("abs(", "|", "-|"), mark in ("neg(", "-|", "-")
    if isinstance(number, int):
        return end, number % (sign if clears else 2 * sign) ^ sign * flips
    number = abs(number) if clears else number
    return end, -number if flips else number


def _float_bits(number: float, bits: int) -> int | None:
    """None where the number overflows the format, or is too small to keep its precision."""
    if (pattern := bits_of(number, bits)) is None:
        return None
    rounded, smallest_normal = float_of(pattern, bits), {16: 2.0**-14, 32: 2.0**-126, 64: 0}[bits]
    return None if rounded != number and abs(rounded) < smallest_normal else pattern


def _bfloat_bits(number: float) -> int | None:
    """The upper half of a single, rounded to even. The inline 1/(2*pi) is cut off instead."""
    if (single := _float_bits(number, 32)) is None:
        return None
    if single == bits_of(INLINE_FLOATS[ONE_OVER_TWO_PI]):
        return single >> 16
    rounded = single + 0x7FFF + (single >> 16 & 1) >> 16
    return None if rounded & 0x7FFF == 0x7F80 else rounded


@dataclass(eq=False, repr=False)
class NumberKind:
    """How an operand reads constants."""

    bits: int  # of an integer
    float_bits: int  # the format that a float is converted to
    is_float: bool
    floats_as_bits: bool = False  # LLVM prints an inline float as the bits of a half, which do not read back as it
    is_bfloat: bool = False
    fills_both_halves: bool = False  # an inline constant does, and a float in the text only the low half of a literal

    def pattern(self, number: int | float) -> int | None:
        """The operand's bits for a number, if it can hold it."""
        if isinstance(number, float):
            return _bfloat_bits(number) if self.is_bfloat else _float_bits(number, self.float_bits)
        if not fits(number, self.bits):
            return None
        if self.is_float and self.bits == 64 and fits(number, 32) and not -16 <= number <= 64:
            return number % (1 << 32) << 32  # an integer gives a double's high half
        # LLVM inlines -1 on a 16-bit integer operand, but not 0xffff.
        return number % (1 << max(self.bits, self.float_bits))

    def objection(self, number: int | float) -> str | None:
        """Why not even a literal can give the operand this number."""
        if isinstance(number, int):
            bits = min(self.bits, 32)
            return None if fits(number, bits) else f"does not fit this operand's {bits}-bit literal"
        if not self.is_float and self.bits != 32:
            return f"is a float, and this operand is a {self.bits}-bit integer"
        if (pattern := self.pattern(number)) is None:
            return f"is out of range for a {self.float_bits}-bit float"
        if self.float_bits == 64 and pattern % (1 << 32):
            kept = f"{pattern >> 32:#x}, which is {float_of(pattern >> 32 << 32, 64)!r}"
            return f"needs more than the high 32 bits that a double's literal has: write {kept}, or use registers"
        return None

    @cached_property
    def inline(self) -> dict[int | None, int]:
        """The operand code of each pattern that needs no literal."""
        constants = {**INLINE_INTEGERS, **INLINE_FLOATS}
        patterns = {self.pattern(number): code for code, number in constants.items()}
        if not self.fills_both_halves:
            return patterns
        integers = {pattern: code for pattern, code in patterns.items() if code in INLINE_INTEGERS}
        return integers | {half * 0x10001: code for half, code in patterns.items() if half and half < 1 << 16}

    def constant_text(self, code: int) -> str:
        if code in INLINE_INTEGERS:
            return str(INLINE_INTEGERS[code])
        if self.floats_as_bits:
            return f"{_float_bits(INLINE_FLOATS[code], self.bits):#x}"
        return "0.15915494" if code == ONE_OVER_TWO_PI and self.bits < 64 else str(INLINE_FLOATS[code])

    def read(self, text: str, start: int, fold: bool) -> tuple[int, int | float] | None:
        return read_number(text, start) or (read_folded(text, start, self.bits) if fold and self.is_float else None)


NUMBER_KINDS = {
    "b32": NumberKind(32, 32, is_float=False),
    "f32": NumberKind(32, 32, is_float=True),
    "b16": NumberKind(16, 32, is_float=False, floats_as_bits=True),
    "exponent16": NumberKind(16, 32, is_float=False),
    "f16": NumberKind(16, 16, is_float=True),
    "pk_f16": NumberKind(32, 16, is_float=False),
    "both_f16": NumberKind(32, 16, is_float=False, fills_both_halves=True),
    "bf16": NumberKind(16, 16, is_float=True, is_bfloat=True),
    "pk_bf16": NumberKind(32, 16, is_float=False, is_bfloat=True),
    "b64": NumberKind(64, 64, is_float=False),
    "f64": NumberKind(64, 64, is_float=True),
}


class Literal(OperandType):
    """The dword after an instruction, for an operand with the literal code. `lit(1)` forces one on a small number.

    `flags` names the source modifiers that are joined below it, as for a register operand.
    """

    def __init__(self, width: int, number: str, flags: str = "") -> None:
        super().__init__(width)
        self.kind, self._flags = NUMBER_KINDS[number], flags.split()

    def dword(self, value: int) -> int:
        return value >> len(self._flags)

    def format(self, value: int, context: Context) -> str:
        text = self._spell(self.dword(value))
        return wrap(text, flags_set(self._flags, value)) if self._flags else text

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text = source.text
        begin, wrappers, closing = read_wrappers(text, start, self._flags)
        forced = text.startswith("lit(", begin)
        closing = ")" * forced + closing
        found = self.kind.read(text, begin + 4 * forced, fold="neg" not in self._flags)
        if not found or not text.startswith(closing, found[0]):
            return ()
        if not forced and self.kind.pattern(found[1]) in self.kind.inline:
            return ()
        flags = sum(1 << bit for bit, name in enumerate(reversed(self._flags)) if name in wrappers)
        readings = self._read(source, start, found[0] + len(closing), found[1])
        return [Parsed(end, dword << len(self._flags) | flags) for end, dword, _ in readings]

    def expected(self) -> str:
        return "a number"

    def _spell(self, dword: int) -> str:
        kind = self.kind
        if kind.is_float and kind.bits == 64:
            code = kind.inline.get(dword << 32)
            return f"{dword:#x}" if code is None else kind.constant_text(code)
        low = dword % (1 << kind.bits)
        if (low if kind.is_float else dword) in kind.inline:
            return f"lit({dword:#x})"
        return f"{dword if kind.is_bfloat else low:#x}"

    def _read(self, source: Source, start: int, end: int, number: int | float) -> Iterable[Parsed]:
        kind = self.kind
        if reason := kind.objection(number):
            return source.refuse(start, end, reason)
        if isinstance(number, int):
            return (Parsed(end, number % (1 << (min(kind.bits, 32) if kind.is_float else 32))),)
        return (Parsed(end, (kind.pattern(number) or 0) >> 32 * (kind.bits == 64)),)


class Constant(Literal):
    """A dword that an instruction always has. With `inline`, numbers that have an inline constant print as it does."""

    def __init__(self, width: int, number: str, inline: bool = False) -> None:
        super().__init__(width, number)
        self._inline = inline

    def format(self, value: int, context: Context) -> str:
        code = self.kind.inline.get(value) if self._inline else None
        return f"{value:#x}" if code is None else self.kind.constant_text(code)

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        found = read_number(source.text, start)
        return self._read(source, start, *found) if found else ()


class Immediate(OperandType):
    """An integer that prints in hexadecimal from `hex_from` up. An `optional` one is 0 when left out.

    One that `wraps` is a bit pattern to the hardware, so it may be written signed or unsigned.
    """

    def __init__(
        self,
        width: int,
        hex_from: int | None = None,
        signed: bool = False,
        wraps: bool = False,
        highest: int | None = None,
        optional: bool = False,
    ) -> None:
        super().__init__(width)
        self._hex_from, self._signed, self._optional = hex_from, signed, optional
        self._lowest = -(1 << width - 1) if signed or wraps else 0
        self._highest = (1 << width - signed) - 1 if highest is None else highest

    def format(self, value: int, context: Context) -> str | None:
        number = signed(value, self.width) if self._signed else value
        return self._spell(number) if number <= self._highest else None

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        if not (found := read_integer(source.text, start)):
            return (Parsed(start, 0),) if self._optional else ()
        end, number = found
        if not self._lowest <= number <= self._highest:
            return source.refuse(start, end, f"is out of range: expected {Immediate.expected(self)}")
        return (Parsed(end, number % (1 << self.width)),)

    def expected(self) -> str:
        return f"a number from {self._spell(self._lowest)} to {self._spell(self._highest)}"

    def objection(self, value: int) -> str:
        return f"it takes {Immediate.expected(self)}"

    def _spell(self, number: int) -> str:
        return f"{number:#x}" if self._hex_from is not None and abs(number) >= self._hex_from else str(number)


class BranchOffset(Integer):
    """Dwords from the next instruction. LLVM prints the bits unsigned, so only a label makes the address matter."""

    def __init__(self, width: int) -> None:
        super().__init__(width, signed=True, scale=4, bias=4, relative=True)
        self.uses_context = False
        self._raw = Immediate(width, wraps=True)

    def format(self, value: int, context: Context) -> str:
        return str(value)

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        if read_integer(source.text, start):
            return self._raw.parse(source, start)
        if not (found := read_label(source, start)):
            return ()
        dwords, rest = divmod(found[1] - source.context.address - self.bias, self.scale)
        if rest or dwords != signed(dwords, self.width):
            return source.refuse(start, found[0], "is out of reach: a branch spans whole dwords, 32,768 either way")
        return (Parsed(found[0], dwords % (1 << self.width)),)

    def expected(self) -> str:
        return "a label, or a count of dwords from the next instruction"
