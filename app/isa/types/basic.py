"""The operand types that any family may use: tables, registers and integers."""

from collections.abc import Iterable, Mapping, Sequence

from ..lazy import cached_property, lazy_pattern
from .base import Context, OperandType, Parsed, Row, Source, Spelling

_LABEL = lazy_pattern(r"`\(([^()\s]+)\)|([a-z_.$][\w.$]*)")
_NUMBERED = lazy_pattern(r"[0-9]{1,9}(?!\w)")
_LISTED_CHOICES = 12


class Table(OperandType):
    """An enumeration. A value that no row covers is undefined.

    `rows` maps binary patterns (`"1x0"`) to text. `values` lists the texts from 0 up, or maps numbers
    and ranges (`"0..127"`, with `{n}` counting from the range's start) to text. `allow` lists patterns
    with no text, for constraints. `names` gives numbers the vendor's names.
    """

    def __init__(
        self,
        width: int,
        rows: Mapping[str, str] | None = None,
        values: Sequence[str] | Mapping[str, str] = (),
        allow: str = "",
        names: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(width)
        self._names = names or {}
        self._entries: list[tuple[int, int, str]] = []
        for pattern, text in {**(rows or {}), **dict.fromkeys(allow.split(), "")}.items():
            if len(pattern) != width:
                raise ValueError(f"the pattern {pattern} does not have {width} bits")
            care = int(pattern.replace("0", "1").replace("x", "0"), 2)
            self._entries.append((care, int(pattern.replace("x", "0"), 2), text))
        numbered = values if isinstance(values, Mapping) else {str(n): text for n, text in enumerate(values)}
        for span, text in numbered.items():
            ends = [int(end, 0) for end in span.split("..")]
            if ends[-1] >> width:
                raise ValueError(f"the value {span} does not fit {width} bits")
            for count, value in enumerate(range(ends[0], ends[-1] + 1)):
                self._entries.append(((1 << width) - 1, value, text.replace("{n}", str(count))))

    @cached_property
    def _by_care(self) -> dict[int, dict[int, str]]:
        grouped: dict[int, dict[int, str]] = {}
        for care, value, text in self._entries:
            grouped.setdefault(care, {})[value] = text
        return grouped

    @cached_property
    def _by_initial(self) -> dict[str, list[tuple[Spelling, int, int]]]:
        grouped: dict[str, list[tuple[Spelling, int, int]]] = {"": []}
        for care, value, text in self._entries:
            spelling = Spelling(text)
            grouped.setdefault(spelling.core[:1], []).append((spelling, value, care))
        return {initial: entries + grouped[""] if initial else entries for initial, entries in grouped.items()}

    def format(self, value: int, context: Context) -> str | None:
        for care, texts in self._by_care.items():
            if (text := texts.get(value & care)) is not None:
                return text
        return None

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text = source.text
        initial = text[start : start + 2].lstrip()[:1]
        return [
            Parsed(end, value, care)
            for spelling, value, care in self._by_initial.get(initial) or self._by_initial[""]
            if (end := spelling.end(text, start)) >= 0
        ]

    def expected(self) -> str:
        choices = list(dict.fromkeys(text.strip(" ,") for text in self.suggestions()))
        more = len(choices) - _LISTED_CHOICES
        return ", ".join(choices[:_LISTED_CHOICES]) + (f" or {more} more" if more > 0 else "")

    def rows(self) -> Sequence[Row]:
        return [
            Row(self._pattern(care, value), text, value, self._names.get(str(value), ""))
            for care, value, text in self._entries
        ]

    def cubes(self) -> Sequence[tuple[int, int]]:
        return [(care, value) for care, value, _ in self._entries]

    def _pattern(self, care: int, value: int) -> str:
        return "".join(str(value >> bit & 1) if care >> bit & 1 else "x" for bit in reversed(range(self.width)))


class Register(OperandType):
    """`prefix` and a number, which is `(value ^ invert) * scale + bias`. `names` renames some values."""

    def __init__(
        self,
        width: int,
        prefix: str,
        names: Mapping[str, str] | None = None,
        invert: int = 0,
        scale: int = 1,
        bias: int = 0,
    ) -> None:
        super().__init__(width)
        self._prefix, self._invert, self._scale, self._bias = prefix, invert, scale, bias
        self._names = {int(value): name for value, name in (names or {}).items()}
        self._lower_prefix = prefix.lower()
        self._lower_names = [(name.lower(), value) for value, name in self._names.items()]

    def format(self, value: int, context: Context) -> str:
        return self._names.get(value) or f"{self._prefix}{self._number(value)}"

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int, int]]:
        """The prefix is the register file. A renamed value, such as RZ, is a constant."""
        return () if value in self._names else ((self._prefix, self._number(value), 1),)

    def end_of_run(self, first: int) -> int | None:
        """A run of registers stops short of the number that a constant has, such as URZ's."""
        constants = (self._number(value) - self._bias for value in self._names)
        return min((number for number in constants if number >= first), default=None)

    def _number(self, value: int) -> int:
        return (value ^ self._invert) * self._scale + self._bias

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text = source.text
        digits = text.startswith(self._lower_prefix, start) and _NUMBERED.match(text, start + len(self._prefix))
        if not digits:
            return [
                Parsed(start + len(name), value) for name, value in self._lower_names if text.startswith(name, start)
            ]
        steps, rest = divmod(int(digits[0]) - self._bias, self._scale)
        value = steps ^ self._invert
        if rest or steps >> self.width or value in self._names:
            return source.refuse(start, digits.end(), f"is out of range: expected {self.expected()}")
        return (Parsed(digits.end(), value),)

    @cached_property
    def _numbered_ends(self) -> tuple[str, str]:
        values = [step ^ self._invert for step in range(1 << self.width) if step ^ self._invert not in self._names]
        return self.format(values[0], Context()), self.format(values[-1], Context())

    def expected(self) -> str:
        steps = f" in steps of {self._scale}" if self._scale > 1 else ""
        return " or ".join([" to ".join(self._numbered_ends) + steps, *self._names.values()])

    def suggestions(self) -> Sequence[str]:
        return [self._numbered_ends[0], *self._names.values()]


class Integer(OperandType):
    """The number `value * scale + bias`, in hexadecimal unless `decimal`.

    A `relative` one adds the instruction's address, and takes labels. One that `wraps` is a bit pattern
    to the hardware, so it may be written signed or unsigned.
    """

    def __init__(
        self,
        width: int,
        signed: bool = False,
        scale: int = 1,
        bias: int = 0,
        decimal: bool = False,
        relative: bool = False,
        wraps: bool = False,
    ) -> None:
        super().__init__(width)
        self.signed, self.scale, self.bias, self.relative = signed, scale, bias, relative
        self.uses_context = relative
        self.decimal = decimal
        self._lowest = -(1 << width - 1) if signed or wraps else 0
        self._highest = (1 << width - (signed and not wraps)) - 1

    def number(self, value: int, context: Context) -> int:
        """It has no branch, so that it serves an array of values as well."""
        sign = self.signed << self.width - 1
        return ((value ^ sign) - sign) * self.scale + self._origin(context)

    def format(self, value: int, context: Context) -> str:
        return self._spell(self.number(value, context))

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        found = source.integer(start) or (read_label(source, start) if self.relative else None)
        if not found:
            return ()
        end, number = found
        origin = self._origin(source.context)
        steps, rest = divmod(number - origin, self.scale)
        if rest or not self._lowest <= steps <= self._highest:
            return source.refuse(start, end, f"is out of range: expected {self._range(origin)}")
        return (Parsed(end, steps & (1 << self.width) - 1),)

    def expected(self) -> str:
        return "an address or a label" if self.relative else self._range(self.bias)

    def _origin(self, context: Context) -> int:
        return self.bias + (context.address if self.relative else 0)

    def _spell(self, number: int) -> str:
        return str(number) if self.decimal else f"{number:#x}"

    def _range(self, origin: int) -> str:
        low, high = (self._spell(end * self.scale + origin) for end in (self._lowest, self._highest))
        return f"a number from {low} to {high}" + (f" in steps of {self.scale}" if self.scale > 1 else "")


def read_label(source: Source, start: int) -> tuple[int, int] | None:
    """The end and the address of a label at `start`, bare or in nvdisasm's backquote form."""
    found = _LABEL.match(source.text, start)
    if not found:
        return None
    name = source.cased[slice(*found.span(1 if found[1] else 2))]
    if name not in source.context.labels:
        source.refuse(start, found.end(), "is not a label that this text defines")
        return None
    return found.end(), source.context.labels[name]
