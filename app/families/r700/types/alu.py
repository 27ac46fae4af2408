"""R700's ALU operands, whose spelling depends on the instruction's group."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....isa.floats import bits_of, float_of, shortest_decimal
from ....isa.types.base import Context, OperandType, Parsed, Row, Source, Spelling

CHANNELS = "xyzw"
TRANS = "t"
KCACHE_FIRST, KCACHE_SIZE, CONSTANT_FILE = 128, 32, 256
ZERO, ONE, INTEGER_ONE, MINUS_ONE, HALF, LITERAL, PV, PS = range(248, 256)
INLINE_FLOATS = {0x00000000: ZERO, 0x3F800000: ONE, 0x3F000000: HALF}

_FILES = {"r": (0, 128), "kc0": (128, 32), "kc1": (160, 32), "c": (256, 256)}  # the first select, and how many
_INLINE = dict(enumerate(("1.0_L", "1.0_M", "0.5_L", "0.5_M", "0.0f", "1.0f", "1", "-1", "0.5f"), 244))
_NAMED = {"1.0_l": 244, "1.0_m": 245, "0.5_l": 246, "0.5_m": 247, "(1)": INTEGER_ONE, "(-1)": MINUS_ONE}
_INDEXES = ("[AR.x]", "[AR.y]", "[AR.z]", "[AR.w]", "[AL]", "[GLOBAL]", "[GLOBAL+AR.x]")
_INDEX_MODES = {text.lower(): mode for mode, text in enumerate(_INDEXES)}
_LOOP_INDEX, _GLOBAL = _INDEXES.index("[AL]"), _INDEXES.index("[GLOBAL]")
VECTOR_SWIZZLES = ("VEC_012", "VEC_021", "VEC_120", "VEC_102", "VEC_201", "VEC_210")
SCALAR_SWIZZLES = ("SCL_210", "SCL_122", "SCL_212", "SCL_221")
_SMALL_INTEGER = 1 << 23  # below it, the bits would be a denormal or a NaN

_SLOT = re.compile(r"([xyzwt]):")
_INDEX = r"(?P<index>\[[a-z.+]{1,20}\])?"
_CHANNEL = r"(?:\.(?P<channel>[xyzw]))?"
_OPERAND_END = r"(?!\.)(?:(?<!\w)|(?!\w))"  # no blank is left after a bracket
_DESTINATION = re.compile(rf"r(?P<number>[0-9]{{1,9}}){_INDEX}{_CHANNEL}{_OPERAND_END}")
_DECIMAL = r"(?:[0-9]{1,60}(?:\.[0-9]{0,60})?|\.[0-9]{1,60})(?:e[-+]?[0-9]{1,3})?"
_SOURCE = re.compile(
    r"(?P<minus>-)?(?P<bar>\|)?(?:"
    rf"(?:(?P<file>[rc])|(?P<cache>kc[01])\[)(?P<number>[0-9]{{1,9}})(?(cache)\]){_INDEX}"
    r"|(?P<previous>p[vs])[0-9]{0,9}"
    r"|(?P<named>(?:1\.0|0\.5)_[lm]|\(-?1\)|literal)"
    r"|\((?P<pattern>0x[0-9a-f]{1,40})(?:,(?P<gloss>[^(),]{1,80}))?\)"
    r"|(?P<hex>0x[0-9a-f]{1,40})"
    rf"|(?P<decimal>-?{_DECIMAL}f?)"
    rf"){_CHANNEL}(?(bar)\|(?:\.(?P<outer_channel>[xyzw]))?|{_OPERAND_END})"
)
_GLOSS = re.compile(rf"([-+]?{_DECIMAL})f?")


class Constant(NamedTuple):
    """A number in the text, which must become a literal or an inline constant."""

    value: int
    is_decimal: bool  # as opposed to a bit pattern
    channel: int | None  # the literal that the text asks for


@dataclass(slots=True)
class GroupScope:
    """What one ALU instruction knows of its group."""

    slot: str = ""
    previous: int | None = None  # the number of the group before it in the clause
    literals: Sequence[int] = ()
    # When given, numbers are collected here by their place in the text, and each literal reads as `literal.x`.
    constants: dict[int, Constant] | None = None


def scope_of(context: Context) -> GroupScope:
    return context.scope if isinstance(context.scope, GroupScope) else GroupScope()


def has_channel(select: int) -> bool:
    return is_indexable(select) or select == PV


def is_kcache(select: int) -> bool:
    return KCACHE_FIRST <= select < KCACHE_FIRST + 2 * KCACHE_SIZE


def is_indexable(select: int) -> bool:
    return select < KCACHE_FIRST + 2 * KCACHE_SIZE or select >= CONSTANT_FILE


class Slot(OperandType):
    """`x: ` before the name. It `decides` DST_ELEM only where no destination does; `trans` is for opcodes of t."""

    uses_context = True

    def __init__(self, width: int, decides: bool = False, trans: bool = False) -> None:
        super().__init__(width)
        self._decides, self._trans = decides, trans

    def format(self, value: int, context: Context) -> str:
        return f"{self._letter(value, context)}: "

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int, int]]:
        """Where the next group finds the slot's result."""
        letter = self._letter(value, context)
        return [("PS", 0, 1) if letter == TRANS else ("PV", CHANNELS.index(letter), 1)]

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        end = found.end() if (found := _SLOT.match(source.text, start)) else start
        channel = _slot_channel(source) if self._decides else None
        return (Parsed(end, 0, care=0) if channel is None else Parsed(end, channel),)

    def expected(self) -> str:
        return "x:, y:, z:, w: or t:"

    def _letter(self, value: int, context: Context) -> str:
        return scope_of(context).slot or (TRANS if self._trans else CHANNELS[value])


class Destination(OperandType):
    """DST_GPR, DST_ELEM, DST_REL and INDEX_MODE: `R2[AL].x`."""

    def format(self, value: int, context: Context) -> str | None:
        index = _index_text(value >> 3 & 1, value & 7)
        return None if index is None else f"R{value >> 6}{index}.{CHANNELS[value >> 4 & 3]}"

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int | None, int]]:
        return [("R", None if value >> 3 & 1 else value >> 4, 1)]

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        if not (found := _DESTINATION.match(source.text, start)):
            return ()
        channel = CHANNELS.index(found["channel"]) if found["channel"] else _slot_channel(source)
        try:
            value, care = _read_index(found["index"])
            number = _register("r", int(found["number"]))
            if channel is None:
                raise _UnencodableError("needs a channel, such as .x")
        except _UnencodableError as error:
            return source.refuse(start, found.end(), str(error))
        return (Parsed(found.end(), number << 6 | channel << 4 | value, 0x1FF << 4 | care),)

    def expected(self) -> str:
        return "a register and its channel, such as R1.x"

    def suggestions(self) -> Sequence[str]:
        return ["R0.x"]


class AluSource(OperandType):
    """SEL, CHAN, REL, INDEX_MODE, NEG and, in OP2, ABS: `-|C3[AR.x].y|`.

    The opcode `reads` a `float`, an `integer` or mere `bits`, which decides what a bare number means.
    """

    uses_context = True

    def __init__(self, width: int, reads: str) -> None:
        super().__init__(width)
        self.reads = reads
        self._abs_bits = width - 16

    def format(self, value: int, context: Context) -> str | None:
        absolute, value = value & self._abs_bits, value >> self._abs_bits
        select, channel, negated = value >> 7, value >> 5 & 3, value & 1
        text = self._plain(select, channel, _index_text(value >> 4 & 1, value >> 1 & 7), scope_of(context))
        if text is None:
            return None
        if absolute:
            text = f"|{text}|"
        elif negated and select in (INTEGER_ONE, MINUS_ONE):
            text = f"({text})"  # negation flips the sign bit, so -(1) is not -1
        return f"-{text}" if negated else text

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int | None, int]]:
        """The channel that it reads, and the index that it adds. A constant has only the index."""
        value >>= self._abs_bits
        select, channel, is_relative, mode = value >> 7, value >> 5 & 3, value >> 4 & 1, value >> 1 & 7
        if not is_indexable(select):
            return [("PV", channel, 1)] if select == PV else [("PS", 0, 1)] if select == PS else []
        is_gpr = select < KCACHE_FIRST
        runs = [("R", None if is_relative else select * len(CHANNELS) + channel, 1)] if is_gpr else []
        if is_relative and mode == _LOOP_INDEX:
            runs.append(("AL", 0, 1))
        elif is_relative and mode != _GLOBAL:  # a GPR takes AR.x, whichever channel the mode names
            runs.append(("AR", 0 if is_gpr or mode > _GLOBAL else mode, 1))
        return runs

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        if not (found := _SOURCE.match(source.text, start)):
            return ()
        letter = found["channel"] or found["outer_channel"]
        channel = CHANNELS.index(letter) if letter else None
        negated = bool(found["minus"])
        try:
            if found["bar"] and not self._abs_bits:
                raise _UnencodableError("cannot be encoded: an instruction with three sources takes no absolute value")
            index, index_care = _read_index(found["index"]) if found["number"] else (0, 0)
            if found["number"] or found["previous"] or found["named"]:
                select, channel = _read_name(found, channel, source)
            else:
                select, channel, negated = self._read_number(found, channel, source)
        except _UnencodableError as error:
            return source.refuse(start, found.end(), str(error))
        value = select << 7 | (channel or 0) << 5 | index << 1 | negated
        care = 0x1FF << 7 | (0 if channel is None else 3 << 5) | index_care << 1 | 1
        shift = self._abs_bits
        return (Parsed(found.end(), value << shift | bool(found["bar"]), care << shift | shift),)

    def expected(self) -> str:
        return "a source, such as R1.x, C3.y, KC0[5].z, PV.w, PS or 2.5"

    def suggestions(self) -> Sequence[str]:
        return ["R0.x", "C0.x", "KC0[0].x", "KC1[0].x", "PV.x", "PS", "0.0f", "0.5f", "1.0f", "1", "-1"]

    def _plain(self, select: int, channel: int, index: str | None, scope: GroupScope) -> str | None:
        letter = CHANNELS[channel]
        if is_indexable(select):
            return None if index is None else f"{register_name(select)}{index}.{letter}"
        if select == LITERAL:
            if channel >= len(scope.literals):
                return f"literal.{letter}"
            value = scope.literals[channel]
            return f"(0x{value:08X}, {literal_text(value, self.reads)})"
        number = "" if scope.previous is None else scope.previous
        return f"PV{number}.{letter}" if select == PV else f"PS{number}" if select == PS else _INLINE.get(select)

    def _read_number(self, found: re.Match[str], channel: int | None, source: Source) -> tuple[int, int | None, bool]:
        """The select, the channel and the negation."""
        negated, decimal = bool(found["minus"]), found["decimal"]
        is_integer = decimal == "1" or (decimal and decimal.isdigit() and self.reads == "integer")
        if negated and is_integer and not found["bar"]:
            negated, decimal = False, f"-{decimal}"
        if decimal in ("1", "-1"):
            return (INTEGER_ONE if decimal == "1" else MINUS_ONE), None, negated
        value = (
            self._decimal_bits(decimal) if decimal else _pattern_bits(found["pattern"] or found["hex"], found["gloss"])
        )
        scope = scope_of(source.context)
        if scope.constants is not None:
            scope.constants[found.start()] = Constant(value, bool(decimal), channel)
        if decimal and value in INLINE_FLOATS:
            return INLINE_FLOATS[value], None, negated
        if scope.constants is not None:
            return LITERAL, 0, negated
        if value not in scope.literals:
            if scope.literals:
                raise _UnencodableError("is not in the .long line after the group: change that too, or delete it")
            raise _UnencodableError("needs a literal slot, which one word alone does not have")
        return LITERAL, scope.literals.index(value), negated

    def _decimal_bits(self, text: str) -> int:
        if self.reads == "integer" and text.lstrip("-").isdigit():
            if not -(1 << 31) <= int(text) < 1 << 32:
                raise _UnencodableError("does not fit 32 bits")
            return int(text) & 0xFFFFFFFF
        bits = bits_of(float(text.removesuffix("f")))
        if bits is None:
            raise _UnencodableError("is too large for a 32-bit float")
        return bits


class BankSwizzle(OperandType):
    """Named SCL in slot t and VEC elsewhere. Either name is read, since decaf prints VEC in both."""

    uses_context = True

    def __init__(self, width: int, trans: bool = False) -> None:
        super().__init__(width)
        self._trans = trans
        self._spellings = [
            (Spelling(f" {name}"), value)
            for names in (VECTOR_SWIZZLES, SCALAR_SWIZZLES)
            for value, name in enumerate(names)
            if not trans or value < len(SCALAR_SWIZZLES)
        ]

    def format(self, value: int, context: Context) -> str | None:
        names = SCALAR_SWIZZLES if self._trans or scope_of(context).slot == TRANS else VECTOR_SWIZZLES
        return None if value >= len(names) else f" {names[value]}" if value else ""

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        named = [Parsed(end, value) for name, value in self._spellings if (end := name.end(source.text, start)) >= 0]
        return [Parsed(start, 0), *named]

    def expected(self) -> str:
        return "a bank swizzle, such as " + ("SCL_122" if self._trans else "VEC_021")

    def rows(self) -> Sequence[Row]:
        names = list(SCALAR_SWIZZLES if self._trans else VECTOR_SWIZZLES)
        texts = ["", *(f" {name}" for name in names[1:])]
        for value, name in enumerate(() if self._trans else SCALAR_SWIZZLES):
            names[value] += f"; in t, {name}"
        return [Row(f"{value:03b}", text, value, names[value]) for value, text in enumerate(texts)]


class _UnencodableError(Exception):
    """The message follows the operand's text."""


def register_name(select: int) -> str:
    if select >= CONSTANT_FILE:
        return f"C{select - CONSTANT_FILE}"
    if select < KCACHE_FIRST:
        return f"R{select}"
    return "KC{}[{}]".format(*divmod(select - KCACHE_FIRST, KCACHE_SIZE))


def literal_text(value: int, reads: str = "bits") -> str:
    is_integer = reads == "integer" or (reads == "bits" and abs(_signed(value)) < _SMALL_INTEGER)
    return str(_signed(value)) if is_integer else shortest_decimal(value)


def _slot_channel(source: Source) -> int | None:
    found = _SLOT.match(source.text)
    return CHANNELS.index(found[1]) if found and found[1] != TRANS else None


def _index_text(relative: int, mode: int) -> str | None:
    return "" if not relative else _INDEXES[mode] if mode < len(_INDEXES) else None


def _read_index(text: str | None) -> tuple[int, int]:
    """REL and INDEX_MODE, joined, and which of those bits the text decides."""
    if not text:
        return 0, 0b1000
    if text not in _INDEX_MODES:
        raise _UnencodableError(f"has an unknown index: expected {', '.join(_INDEXES)}")
    return 0b1000 | _INDEX_MODES[text], 0b1111


def _register(file: str, number: int) -> int:
    first, count = _FILES[file]
    if number >= count:
        raise _UnencodableError(
            f"is out of range: expected {register_name(first)} to {register_name(first + count - 1)}"
        )
    return first + number


def _read_name(found: re.Match[str], channel: int | None, source: Source) -> tuple[int, int | None]:
    if found["number"]:
        select = _register(found["file"] or found["cache"], int(found["number"]))
    else:
        select = {"pv": PV, "ps": PS, "literal": LITERAL, **_NAMED}[found["previous"] or found["named"]]
    if not has_channel(select) and select != LITERAL:
        return select, None
    if channel is None and (channel := _slot_channel(source)) is None:
        raise _UnencodableError("needs a channel, such as .x")
    return select, channel


def _pattern_bits(pattern: str, gloss: str | None) -> int:
    """The bits of `(0x40200000, 2.5)`. Someone who changes only the second number is told."""
    value = int(pattern, 16)
    if value >> 32:
        raise _UnencodableError("does not fit 32 bits")
    if said := _GLOSS.fullmatch(gloss or ""):
        number, meant = float_of(value), float(said[1])
        decimals = 0 if "e" in said[1] else len(said[1].partition(".")[2])
        rounding = 0.5 * 10.0**-decimals if decimals > 2 else 1e-37  # some tools print %f, or flush denormals
        if not math.isclose(number, meant, rel_tol=1e-3, abs_tol=rounding) and meant not in (value, _signed(value)):
            raise _UnencodableError(
                f"disagrees with itself: the bits are {shortest_decimal(value)}. Write one number only"
            )
    return value


def _signed(value: int) -> int:
    return value - (value >> 31 << 32)
