"""The modifiers that follow the operands of an AMD instruction: `glc`, `offset:16`, `op_sel:[0,1]`, `row_shl:1`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ....isa.lazy import cached_property
from ....isa.types.base import Context, OperandType, Parsed, Row, Source
from ....isa.types.basic import Table
from .numbers import Immediate, read_integer

_WORD = re.compile(r"\b[a-z_]\w*")
_LONGEST_LIST = 4


def read_word(text: str, start: int) -> tuple[int, int, str]:
    """The start, end and text of the word after a blank or a comma, if there is one."""
    start += text[start : start + 1] in (" ", ",")
    found = _WORD.match(text, start)
    return (start, found.end(), found[0]) if found else (start, start, "")


def read_integers(text: str, start: int) -> tuple[int, list[int]] | None:
    """`[1,0]`."""
    numbers: list[int] = []
    while text[start : start + 1] == ("," if numbers else "[") and (found := read_integer(text, start + 1)):
        start = found[0]
        numbers.append(found[1])
    return (start + 1, numbers) if numbers and text.startswith("]", start) else None


class Keyword(Table):
    """A modifier with listed spellings, each `word` or `word:argument`. `also` maps other spellings to values.

    The value whose text is empty, or else `omitted`, is the one that it has when left out.
    """

    def __init__(
        self,
        width: int,
        values: Sequence[str] | Mapping[str, str],
        omitted: int | None = None,
        also: Mapping[str, int] | None = None,
    ) -> None:
        numbered = values if isinstance(values, Mapping) else {str(n): text for n, text in enumerate(values)}
        super().__init__(width, values={value: text and f" {text}" for value, text in numbered.items()})
        self._by_text = {text.strip().lower(): value for _, value, text in self._entries} | dict(also or {})
        self._omitted = self._by_text.pop("", omitted)
        self._labels = {text.partition(":")[0] for text in self._by_text}

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text = source.text
        begin, end, word = read_word(text, start)
        if word not in self._labels:
            return () if self._omitted is None else (Parsed(start, self._omitted),)
        if text.startswith(":", end):
            end, argument = self._read_argument(text, end + 1)
            word += f":{argument}"
        if word not in self._by_text:
            return source.refuse(begin, end, f"is unknown: expected {super().expected()}")
        return (Parsed(end, self._by_text[word]),)

    def expected(self) -> str:
        labels = list(dict.fromkeys(text.strip().partition(":")[0] for text in self.suggestions()))
        return super().expected() if len(labels) != 1 or len(self._entries) < 4 else f"{labels[0]}:..."

    def _read_argument(self, text: str, start: int) -> tuple[int, str]:
        if number := read_integer(text, start):
            return number[0], str(number[1])
        if numbers := read_integers(text, start):
            return numbers[0], str(numbers[1]).replace(" ", "")
        return read_word(text, start)[1:]


class Flag(Keyword):
    def __init__(self, width: int, text: str) -> None:
        super().__init__(width, ["", text], also={f"no{text}": 0})


class DppControl(Keyword):
    """Which lane each lane reads. With `rows_only`, the one pattern that 64-bit operands allow."""

    def __init__(self, width: int, broadcast: bool = False, rows_only: bool = False) -> None:
        values = {code: f"quad_perm:[{code & 3},{code >> 2 & 3},{code >> 4 & 3},{code >> 6}]" for code in range(256)}
        for base, name in ((0x100, "row_shl"), (0x110, "row_shr"), (0x120, "row_ror")):
            values |= {base + count: f"{name}:{count}" for count in range(1, 16)}
        values |= {0x130: "wave_shl:1", 0x134: "wave_rol:1", 0x138: "wave_shr:1", 0x13C: "wave_ror:1"}
        values |= {0x140: "row_mirror", 0x141: "row_half_mirror", 0x142: "row_bcast:15", 0x143: "row_bcast:31"}
        if rows_only:
            values = {}
        if broadcast:
            values |= {0x150 + lane: f"row_newbcast:{lane}" for lane in range(16)}
        super().__init__(width, {str(code): text for code, text in values.items()})

    def suggestions(self) -> Sequence[str]:
        return list({text.partition(":")[0]: text for text in reversed(super().suggestions())}.values())[::-1]


class Labelled(OperandType):
    """`label:argument`, which has the value `omitted` when left out, and prints nothing then unless `always`."""

    def __init__(self, width: int, label: str, omitted: int = 0, always: bool = False) -> None:
        super().__init__(width)
        self._label, self._omitted, self._always = label, omitted, always

    def format(self, value: int, context: Context) -> str | None:
        if value == self._omitted and not self._always:
            return ""
        argument = self.format_argument(value)
        return argument and f" {self._label}:{argument}"

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        begin, end, word = read_word(source.text, start)
        if word != self._label or not source.text.startswith(":", end):
            return (Parsed(start, self._omitted),)
        refusals = len(source.refusals)
        if (readings := self.parse_argument(source, end + 1)) or len(source.refusals) > refusals:
            return readings
        return source.refuse(begin, end + 1, f"has no valid value: expected {self.expected()}")

    def suggestions(self) -> Sequence[str]:
        return [f" {self._label}:{self.format_argument(self._omitted ^ 1)}"]

    def format_argument(self, value: int) -> str | None:
        raise NotImplementedError

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        raise NotImplementedError


class Setting(Labelled):
    """`offset:16`. The other arguments are those of `Immediate`."""

    def __init__(self, width: int, label: str, omitted: int = 0, always: bool = False, **number: Any) -> None:
        super().__init__(width, label, omitted, always)
        self._number = Immediate(width, **number)

    def format_argument(self, value: int) -> str | None:
        return self._number.format(value, Context())

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        return self._number.parse(source, start)

    def expected(self) -> str:
        return f"{self._label}: and {self._number.expected()}"


class BitList(Labelled):
    """`op_sel:[1,0,0]`: a bit for each operand, lowest first. `gap` is a place in the list that has no bit."""

    def __init__(self, width: int, label: str, omitted: int = 0, gap: int | None = None) -> None:
        super().__init__(width, label, omitted)
        self._gap = gap
        self._length = width + (gap is not None)

    def format_argument(self, value: int) -> str:
        digits = [str(value >> bit & 1) for bit in range(self.width)]
        if self._gap is not None:
            digits.insert(self._gap, "0")
        return f"[{','.join(digits)}]"

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        if not (found := read_integers(source.text, start)) or len(found[1]) > _LONGEST_LIST:
            return ()
        end, digits = found[0], found[1] + [0] * self._length
        ignored = digits[self._length :]
        if set(digits) - {0, 1} or (any(ignored) and not self._omitted):
            return ()
        if self._gap is not None and digits.pop(self._gap):
            return ()
        return (Parsed(end, sum(digit << bit for bit, digit in enumerate(digits[: self.width]))),)

    def expected(self) -> str:
        return f"{self._label}:{self.format_argument(0)} with each 0 or 1"


class BufferFormat(Setting):
    """NFMT and DFMT of a typed buffer access, by name or as one number."""

    def __init__(self, width: int, data: Sequence[str], number: Sequence[str]) -> None:
        super().__init__(width, "format", omitted=1)
        self._data = [f"BUF_DATA_FORMAT_{name}" for name in data]
        self._numeric = [f"BUF_NUM_FORMAT_{name}" for name in number]

    def format_argument(self, value: int) -> str:
        numeric, data = divmod(value, len(self._data))
        return f"[{','.join([self._data[data]] * (data != self._omitted) + [self._numeric[numeric]] * (numeric > 0))}]"

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        if not source.text.startswith("[", start):
            return super().parse_argument(source, start)
        end = source.text.find("]", start)
        names = source.text[start + 1 : end].upper().split(",")
        data = [self._data.index(name) for name in names if name in self._data]
        numeric = [self._numeric.index(name) for name in names if name in self._numeric]
        if end < 0 or len(data) > 1 or len(numeric) > 1 or len(data) + len(numeric) < len(names):
            return ()
        return (Parsed(end + 1, sum(numeric) * len(self._data) + (data[0] if data else self._omitted)),)

    def expected(self) -> str:
        return "format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT] or the like"

    def rows(self) -> Sequence[Row]:
        return self._rows

    @cached_property
    def _rows(self) -> list[Row]:
        return [Row(f"xxx{value:04b}", name, value) for value, name in enumerate(self._data)] + [
            Row(f"{value:03b}xxxx", name, value << 4) for value, name in enumerate(self._numeric)
        ]
