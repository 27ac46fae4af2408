"""16-bit immediates that AMD assembly spells as calls: `vmcnt(0)`, `hwreg(...)`, `sendmsg(...)`, `swizzle(...)`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

from ....isa.bits import Bits
from ....isa.expressions import read_integer
from ....isa.lazy import lazy_pattern
from ....isa.types.base import Context, Parsed, Row, Source
from .modifiers import Setting
from .numbers import Immediate, fits

_CALL = lazy_pattern(r"(\w+)\(")
_WHOLE_CALLS = lazy_pattern(r"(?:\w+\([^()]*\)[|&,]?)*")
_SYMBOL = lazy_pattern(r'[a-z_]\w*|"[^"]*"')

Argument: TypeAlias = int | str


class Call(NamedTuple):
    end: int
    name: str
    arguments: list[Argument]  # names in upper case


def read_call(text: str, start: int) -> Call | None:
    if not (opening := _CALL.match(text, start)):
        return None
    position, arguments = opening.end(), list[Argument]()
    while not text.startswith(")", position):
        if arguments and not text.startswith(",", position):
            return None
        position += bool(arguments)
        if symbol := _SYMBOL.match(text, position):
            position = symbol.end()
            arguments.append(symbol[0].upper())
        elif number := read_integer(text, position):
            position = number[0]
            arguments.append(number[1])
        else:
            return None
    return Call(position + 1, opening[1], arguments)


def _after_calls(text: str, start: int) -> int:
    return found.end() if (found := _WHOLE_CALLS.match(text, start)) else start


def _number(argument: Argument, names: Mapping[int, str], limit: int) -> int | None:
    """A number below `limit`, given as itself or by name."""
    found = next((number for number, name in names.items() if name == argument), argument)
    return found if isinstance(found, int) and 0 <= found < limit else None


def _pattern(width: int, bits: Bits, number: int) -> str:
    """A row's pattern for the values that have this number in these bits."""
    digits = f"{bits.deposit(number):0{width}b}"
    return "".join(digit if bits.mask >> width - 1 - place & 1 else "x" for place, digit in enumerate(digits))


class _Macro(Immediate):
    """One call of the name `macro`, or a plain number."""

    macro: str

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        call = read_call(source.text, start)
        if not call or call.name != self.macro:
            return super().parse(source, start)
        if (value := self.value_of(call.arguments)) is None:
            return source.refuse(start, call.end, f"is not valid: expected {self.expected()}")
        return (Parsed(call.end, value),)

    def value_of(self, arguments: Sequence[Argument]) -> int | None:
        raise NotImplementedError


class WaitCounts(Immediate):
    """The operand of `s_waitcnt`. A counter at its highest value is not waited for.

    Each of `counters` has its `bits`, and says what it `counts`, with `{s}` where a plural ends.
    """

    def __init__(self, width: int, counters: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__(width, wraps=True)
        self.counters = {name: Bits.parse(counter["bits"]) for name, counter in counters.items()}
        self.counted = {name: counter["counts"] for name, counter in counters.items()}
        self.used_mask = sum(bits.mask for bits in self.counters.values())

    def limits(self, value: int) -> dict[str, int]:
        """The counters that the value waits for, and how far each must fall."""
        return {name: bits.extract(value) for name, bits in self.counters.items() if ~value & bits.mask}

    def format(self, value: int, context: Context) -> str:
        shown = self.limits(value) or {name: bits.extract(value) for name, bits in self.counters.items()}
        return " ".join(f"{name}({count})" for name, count in shown.items())

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text, value, end = source.text, self.used_mask, start
        while call := read_call(text, end + (end > start and text[end : end + 1] in (",", "&"))):
            if not (bits := self.counters.get(call.name.removesuffix("_sat"))):
                break
            highest = (1 << bits.width) - 1
            count = _number(call.arguments[0], {}, 1 << 64) if len(call.arguments) == 1 else None
            if count is None or (count > highest and call.name in self.counters):
                return source.refuse(end, call.end, f"is out of range: expected a count from 0 to {highest}")
            value, end = bits.replace(value, min(count, highest)), call.end
        return (Parsed(end, value),) if end > start else super().parse(source, start)

    def expected(self) -> str:
        return ", ".join(f"{name}(N)" for name in self.counters) + " or a number"

    def suggestions(self) -> Sequence[str]:
        return [f"{name}(0)" for name in self.counters]

    def last_item(self, text: str, start: int) -> int:
        return _after_calls(text, start)


class DependencyCounts(WaitCounts):
    """The operand of `s_waitcnt_depctr` and `s_wait_alu`. With a bit set outside its counters it prints as a number."""

    def format(self, value: int, context: Context) -> str:
        return f"{value:#x}" if value & ~self.used_mask else super().format(value, context)


class AluDelay(Immediate):
    """The operand of `s_delay_alu`: what the next instruction waits for, and what a later one does."""

    CAUSES = (
        "NO_DEP", "VALU_DEP_1", "VALU_DEP_2", "VALU_DEP_3", "VALU_DEP_4", "TRANS32_DEP_1", "TRANS32_DEP_2",
        "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1", "SALU_CYCLE_1", "SALU_CYCLE_2", "SALU_CYCLE_3",
    )  # fmt: skip
    SKIPS = ("SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4")
    _PARTS: ClassVar[Mapping[str, tuple[Bits, Sequence[str]]]] = {
        "instid0": (Bits.parse("3:0"), CAUSES),
        "instskip": (Bits.parse("6:4"), SKIPS),
        "instid1": (Bits.parse("10:7"), CAUSES),
    }
    used_mask = sum(bits.mask for bits, _ in _PARTS.values())

    def __init__(self, width: int) -> None:
        super().__init__(width, wraps=True)

    def parts(self, value: int) -> list[int]:
        """The first cause, how many instructions later the second applies, and the second cause."""
        return [bits.extract(value) for bits, _ in self._PARTS.values()]

    def format(self, value: int, context: Context) -> str | None:
        calls = []
        for label, (bits, names) in self._PARTS.items():
            if (number := bits.extract(value)) >= len(names):
                return None
            calls += [f"{label}({names[number]})"] * (number > 0)
        return " | ".join(calls) or "0"

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text, value, end, given = source.text, 0, start, set()
        while (end == start or text.startswith("|", end)) and (call := read_call(text, end + (end > start))):
            if call.name not in self._PARTS or call.name in given:
                return source.refuse(end + (end > start), call.end, f"does not belong here: expected {self.expected()}")
            bits, names = self._PARTS[call.name]
            if len(call.arguments) != 1 or (name := call.arguments[0]) not in names:
                return source.refuse(end + (end > start), call.end, f"is unknown: expected {', '.join(names)}")
            value, end = value | bits.deposit(names.index(name)), call.end
            given.add(call.name)
        return (Parsed(end, value),) if end > start else super().parse(source, start)

    def expected(self) -> str:
        return "instid0(...) | instskip(...) | instid1(...), each at most once, or a number"

    def last_item(self, text: str, start: int) -> int:
        after = _after_calls(text, start)
        return after if text.endswith("|", 0, after) else start

    def objection(self, value: int) -> str:
        return f"instid0 and instid1 go up to {len(self.CAUSES) - 1}, and instskip to {len(self.SKIPS) - 1}"

    def rows(self) -> Sequence[Row]:
        return [
            Row(_pattern(self.width, bits, number), f"{label}({name})", bits.deposit(number))
            for label, (bits, names) in self._PARTS.items()
            for number, name in enumerate(names)
        ]


class Version(Immediate):
    """The operand of `s_version`: a generation, and flags for the wave sizes and for MDP."""

    _GENERATIONS: ClassVar = {0: "UC_VERSION_GFX7", 4: "UC_VERSION_GFX10", 6: "UC_VERSION_GFX11", 9: "UC_VERSION_GFX12"}
    _FLAGS: ClassVar = {0x2000: "UC_VERSION_W64_BIT", 0x4000: "UC_VERSION_W32_BIT", 0x8000: "UC_VERSION_MDP_BIT"}
    _SPARE = 0x1F00

    def __init__(self, width: int) -> None:
        super().__init__(width, hex_from=0, wraps=True)

    def format(self, value: int, context: Context) -> str | None:
        if value & self._SPARE:
            return super().format(value, context)
        text = self._GENERATIONS.get(value & 0xFF) or str(value & 0xFF)
        for name in (name for bit, name in self._FLAGS.items() if value & bit):
            text = f"({text})|{name}" if "|" in text else f"{text}|{name}"
        return text

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text = source.text
        for number, name in (self._GENERATIONS | self._FLAGS).items():  # padded, so that positions stay
            text = re.sub(rf"\b{name.lower()}\b", f"{number:#0{len(name)}x}", text)
        found = read_integer(text, start)
        return (Parsed(found[0], found[1] % (1 << self.width)),) if found and fits(found[1], self.width) else ()

    def expected(self) -> str:
        return "a version such as UC_VERSION_GFX11|UC_VERSION_W32_BIT, or a 16-bit number"

    def suggestions(self) -> Sequence[str]:
        return list(self._GENERATIONS.values())


class HardwareRegister(_Macro):
    """A register's number, and the offset and size of a run of its bits. `also` has a register's older names."""

    macro = "hwreg"

    def __init__(self, width: int, names: Mapping[str, str], also: Mapping[str, int] | None = None) -> None:
        super().__init__(width)
        self._older: dict[Argument, Argument] = {f"HW_REG_{name}": number for name, number in (also or {}).items()}
        self._names = {int(number): f"HW_REG_{name}" for number, name in names.items()}

    def format(self, value: int, context: Context) -> str:
        register, offset, size = value & 63, value >> 6 & 31, (value >> 11) + 1
        run = "" if (offset, size) == (0, 32) else f", {offset}, {size}"
        return f"hwreg({self._names.get(register, register)}{run})"

    def value_of(self, arguments: Sequence[Argument]) -> int | None:
        match [*arguments, 0, 32] if len(arguments) == 1 else arguments:
            case [name, int(offset), int(size)] if 0 <= offset < 32 and 1 <= size <= 32:
                register = _number(self._older.get(name, name), self._names, 64)
                return None if register is None else register | offset << 6 | size - 1 << 11
        return None

    def expected(self) -> str:
        return "hwreg(REGISTER) or hwreg(REGISTER, offset 0 to 31, size 1 to 32), such as hwreg(HW_REG_MODE, 0, 4)"

    def rows(self) -> Sequence[Row]:
        return [Row(f"{'x' * 10}{number:06b}", f"hwreg({name})", number) for number, name in self._names.items()]


class Message(_Macro):
    """A message, its operation and, for geometry operations but the first, a stream.

    A target whose messages have no `operations` gives all of the low byte to the message.
    """

    macro = "sendmsg"

    def __init__(
        self, width: int, names: Mapping[str, str], operations: Mapping[str, Mapping[str, str]] | None = None
    ) -> None:
        super().__init__(width)
        self._message_count, self._used_bits = (16, 0x37F) if operations else (256, 0xFF)
        self._names = {int(number): name for number, name in names.items()}
        self._operations = {
            number: {int(code): text for code, text in (operations or {}).get(name, {}).items()}
            for number, name in self._names.items()
        }

    def format(self, value: int, context: Context) -> str:
        rest, message = divmod(value & self._used_bits, self._message_count)
        operation, stream = rest & 7, rest >> 4
        if named := self._named(message, operation, stream):
            return f"sendmsg({', '.join(named)})"
        return str(value) if value & ~self._used_bits else f"sendmsg({message}, {operation}, {stream})"

    def value_of(self, arguments: Sequence[Argument]) -> int | None:
        first, second, third = [*arguments, 0, 0, 0][:3]
        if not 1 <= len(arguments) <= 3 or (message := _number(first, self._names, self._message_count)) is None:
            return None
        operation, stream = _number(second, self._operations.get(message, {}), 8), _number(third, {}, 4)
        if operation is None or stream is None:
            return None
        if isinstance(first, str):
            named = self._named(message, operation, stream)
            if not min(len(named), 2) <= len(arguments) <= len(named):
                return None
        return message | operation << 4 | stream << 8

    def expected(self) -> str:
        if not any(self._operations.values()):
            return "sendmsg(MESSAGE), such as sendmsg(MSG_INTERRUPT)"
        return "sendmsg(MESSAGE), with an operation and a stream where it has them: sendmsg(MSG_GS, GS_OP_EMIT, 0)"

    def rows(self) -> Sequence[Row]:
        values = [message | code << 4 for message, codes in self._operations.items() for code in codes or [0]]
        return [Row(f"{value:0{self.width}b}", self.format(value, Context()), value) for value in values]

    def _named(self, message: int, operation: int, stream: int) -> list[str]:
        """The arguments by name; none if the combination has no meaning."""
        operations = self._operations.get(message)
        if operations is None or operation not in (operations or [0]):
            return []
        named = [self._names[message], *([operations[operation]] if operations else [])]
        if operation and named[-1].startswith("GS_"):
            return [*named, str(stream)]
        return [] if stream else named


class IndexMode(_Macro):
    """Which operands M0 indexes."""

    macro = "gpr_idx"
    _OPERANDS = ("SRC0", "SRC1", "SRC2", "DST")

    def __init__(self, width: int) -> None:
        super().__init__(width, highest=15)

    def format(self, value: int, context: Context) -> str | None:
        names = [name for bit, name in enumerate(self._OPERANDS) if value >> bit & 1]
        return None if value >> len(self._OPERANDS) else f"gpr_idx({','.join(names)})"

    def value_of(self, arguments: Sequence[Argument]) -> int | None:
        value = sum(1 << bit for bit, name in enumerate(self._OPERANDS) if name in arguments)
        return value if value.bit_count() == len(arguments) else None

    def expected(self) -> str:
        return "gpr_idx() around any of SRC0, SRC1, SRC2 and DST"

    def rows(self) -> Sequence[Row]:
        return [Row(f"{value:0{self.width}b}", self.format(value, Context()) or "", value) for value in range(16)]


class Swizzle(Setting):
    """The offset of `ds_swizzle_b32`. Below 0x8000 a lane reads lane `(own & AND | OR) ^ XOR`, of 5 bits each."""

    _QUAD, _ROTATE, _FFT = 0x8000, 0xC000, 0xE000
    _GROUP_SIZES = (2, 4, 8, 16, 32)

    def __init__(self, width: int) -> None:
        super().__init__(width, "offset")

    def format_argument(self, value: int) -> str:
        if value >= self._FFT:
            return f"swizzle(FFT,{value & 31})"
        if value >= self._ROTATE:
            return f"swizzle(ROTATE,{value >> 10 & 1},{value >> 5 & 31})"
        if value & 0xFF00 == self._QUAD:
            return f"swizzle(QUAD_PERM,{value & 3},{value >> 2 & 3},{value >> 4 & 3},{value >> 6 & 3})"
        if value > self._QUAD:
            return str(value)
        keep, force, flip = value & 31, value >> 5 & 31, value >> 10
        if keep == 31 and not force and flip.bit_count() == 1:
            return f"swizzle(SWAP,{flip})"
        if keep == 31 and not force and flip + 1 in self._GROUP_SIZES:
            return f"swizzle(REVERSE,{flip + 1})"
        if 32 - keep in self._GROUP_SIZES and force < 32 - keep and not flip:
            return f"swizzle(BROADCAST,{32 - keep},{force})"
        of_zero, of_one = force ^ flip, (keep | force) ^ flip
        marks = "".join("0pi1"[(of_zero >> bit & 1) * 2 + (of_one >> bit & 1)] for bit in reversed(range(5)))
        return f'swizzle(BITMASK_PERM,"{marks}")'

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        call = read_call(source.text, start)
        if not call or call.name != "swizzle":
            return super().parse_argument(source, start)
        value = self._value_of(call.arguments)
        return () if value is None else (Parsed(call.end, value),)

    def expected(self) -> str:
        return (
            'offset: and a number, swizzle(QUAD_PERM,0,1,2,3), swizzle(BITMASK_PERM,"01pip"), swizzle(SWAP,16), '
            "swizzle(REVERSE,8), swizzle(BROADCAST,8,0), swizzle(ROTATE,0,1) or swizzle(FFT,0)"
        )

    def _value_of(self, arguments: Sequence[Argument]) -> int | None:
        match arguments:
            case ["FFT", int(mask)] if 0 <= mask < 32:
                return self._FFT | mask
            case ["ROTATE", 0 | 1 as right, int(count)] if 0 <= count < 32:
                return self._ROTATE | right << 10 | count << 5
            case ["QUAD_PERM", *lanes] if len(lanes) == 4 and set(lanes) <= {0, 1, 2, 3}:
                return self._QUAD | sum(int(lane) << 2 * place for place, lane in enumerate(lanes))
            case ["SWAP", int(size)] if 2 * size in self._GROUP_SIZES:
                return 31 | size << 10
            case ["REVERSE", int(size)] if size in self._GROUP_SIZES:
                return 31 | size - 1 << 10
            case ["BROADCAST", int(size), int(lane)] if size in self._GROUP_SIZES and 0 <= lane < size:
                return 32 - size | lane << 5
            case ["BITMASK_PERM", str(marks)] if re.fullmatch('"[01PI]{5}"', marks):
                bits = {"0": 0, "1": 1 << 5, "P": 1, "I": 1 | 1 << 10}
                return sum(bits[mark] << place for place, mark in enumerate(reversed(marks[1:-1])))
        return None
