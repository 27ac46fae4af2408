"""The modifiers that follow the operands of an AMD instruction: `glc`, `offset:16`, `op_sel:[0,1]`, `row_shl:1`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ....isa.expressions import read_integer
from ....isa.lazy import cached_property, lazy_pattern
from ....isa.types.base import Context, OperandType, Parsed, Row, Source
from ....isa.types.basic import Table
from .numbers import Immediate

_WORD = lazy_pattern(r"\b[a-z_]\w*")
_ARGUMENT = lazy_pattern(r"\w+")
_HIGH_HALF = lazy_pattern(r"\.h\b")
_SCOPE = lazy_pattern(r"\bscope:(\w+)")
_LONGEST_LIST = 4

# For each DPP pattern but quad_perm: its first code, and the arguments of that code and those that follow.
_DPP_PATTERNS: dict[str, tuple[int, Sequence[int]]] = {
    "row_shl": (0x101, range(1, 16)),
    "row_shr": (0x111, range(1, 16)),
    "row_ror": (0x121, range(1, 16)),
    "wave_shl": (0x130, [1]),
    "wave_rol": (0x134, [1]),
    "wave_shr": (0x138, [1]),
    "wave_ror": (0x13C, [1]),
    "row_mirror": (0x140, []),
    "row_half_mirror": (0x141, []),
    "row_bcast": (0x142, [15, 31]),
    "row_newbcast": (0x150, range(16)),
    "row_share": (0x150, range(16)),
    "row_xmask": (0x160, range(16)),
}
_GFX9_PATTERNS = (
    "quad_perm row_shl row_shr row_ror wave_shl wave_rol wave_shr wave_ror row_mirror row_half_mirror row_bcast"
)

# The names of TH from 0 up, by the kind of access. Those that the scope changes are in `TemporalHint`.
_HINTS = {
    "load": ("RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", ""),
    "store": ("RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"),
    "atomic": ("RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "", "CASCADE_NT", ""),
}
_SCOPES = ("SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS")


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
        self._by_text = {text.strip().lower(): value for _, value, text in self._entries} | {
            text.lower(): value for text, value in (also or {}).items()
        }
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

    def objection(self, value: int) -> str:
        return f"it takes {Table.expected(self)}"

    def _read_argument(self, text: str, start: int) -> tuple[int, str]:
        if number := read_integer(text, start):
            return number[0], str(number[1])
        if numbers := read_integers(text, start):
            return numbers[0], str(numbers[1]).replace(" ", "")
        return (word.end(), word[0]) if (word := _ARGUMENT.match(text, start)) else (start, "")


class Flag(Keyword):
    def __init__(self, width: int, text: str) -> None:
        super().__init__(width, ["", text], also={f"no{text}": 0})


class DppControl(Keyword):
    """Which lane each lane reads, by one of the `patterns` that the target has."""

    def __init__(self, width: int, patterns: str = _GFX9_PATTERNS) -> None:
        values: dict[int, str] = {}
        for name in patterns.split():
            if name == "quad_perm":
                values |= {
                    code: f"{name}:[{code & 3},{code >> 2 & 3},{code >> 4 & 3},{code >> 6}]" for code in range(256)
                }
            else:
                first, arguments = _DPP_PATTERNS[name]
                values |= dict(enumerate([f"{name}:{argument}" for argument in arguments] or [name], first))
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

    def objection(self, value: int) -> str:
        return self._number.objection(value)


class LaneSelects(Labelled):
    """`dpp8:[7,6,5,4,3,2,1,0]`: for each of eight lanes, the lane that it reads. It cannot be left out."""

    _LANES, _BITS = 8, 3

    def __init__(self, width: int) -> None:
        super().__init__(width, "dpp8", always=True)

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        return [reading for reading in super().parse(source, start) if reading.end > start]

    def lanes(self, value: int) -> list[int]:
        return [value >> self._BITS * lane & 7 for lane in range(self._LANES)]

    def format_argument(self, value: int) -> str:
        return f"[{','.join(map(str, self.lanes(value)))}]"

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        end, lanes = read_integers(source.text, start) or (start, [])
        if len(lanes) != self._LANES or not all(0 <= lane < self._LANES for lane in lanes):
            return ()
        return (Parsed(end, sum(lane << self._BITS * place for place, lane in enumerate(lanes))),)

    def expected(self) -> str:
        return "dpp8:[0,1,2,3,4,5,6,7] with eight lanes, each from 0 to 7"

    def suggestions(self) -> Sequence[str]:
        return [" dpp8:[0,1,2,3,4,5,6,7]"]


class Scope(Keyword):
    """`scope:SCOPE_DEV`, or its number."""

    def __init__(self, width: int) -> None:
        also = {f"scope:{spelling}": value for value, name in enumerate(_SCOPES) for spelling in (value, name)}
        super().__init__(width, ["", *(f"scope:{name}" for name in _SCOPES[1:])], also=also)

    def expected(self) -> str:
        return f"scope:{', '.join(_SCOPES)}"


class TemporalHint(OperandType):
    """`th:TH_LOAD_NT`, from TH joined with SCOPE: some values have their name or their meaning only at some scopes."""

    def __init__(self, width: int, access: str) -> None:
        super().__init__(width)
        self._access, self._prefix = access, f"TH_{access.upper()}_"

    def format(self, value: int, context: Context) -> str | None:
        name = self._name(value)
        return name and (f" th:{name}" if value >> 2 else "")

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        text, hint_bits = source.text, (1 << self.width) - 4
        begin, end, word = read_word(text, start)
        if word != "th" or not text.startswith(":", end):
            return (Parsed(start, 0, hint_bits),)
        _, end, word = read_word(text, end + 1)
        name = word.upper().replace("TH_DEFAULT", f"{self._prefix}RT").replace("RT_RETURN", "RETURN")
        if not (values := self._values_by_name.get(name)):
            return source.refuse(begin, end, f"is not a hint for this instruction: expected {self.expected()}")
        if len(values) == len(_SCOPES):
            return (Parsed(end, values[0], hint_bits),)
        scope = written[1].upper() if (written := _SCOPE.search(text)) else _SCOPES[0]
        if not any(scope in (_SCOPES[value & 3], str(value & 3)) for value in values):
            scopes = " or ".join(f"scope:{_SCOPES[value & 3]}" for value in values)
            return source.refuse(begin, end, f"goes only with {scopes}")
        return [Parsed(end, value) for value in values]

    def expected(self) -> str:
        return "th:" + ", ".join(self._values_by_name)

    def objection(self, value: int) -> str:
        if self._access == "atomic":
            return "a cascading atomic returns nothing, and needs scope:SCOPE_DEV or scope:SCOPE_SYS"
        return f"a {self._access} has no such hint"

    def rows(self) -> Sequence[Row]:
        rows = []
        for values in self._values_by_name.values():
            text, digits = self.format(values[0], Context()) or "", f"{values[0] >> 2:0{self.width - 2}b}"
            scopes = ["xx"] if len(values) == len(_SCOPES) else [f"{value & 3:02b}" for value in values]
            rows += [Row(digits + scope, text, value) for scope, value in zip(scopes, values, strict=False)]
        return rows

    def _name(self, value: int) -> str | None:
        name, scope = _HINTS[self._access][value >> 2], _SCOPES[value & 3]
        if name in ("LU", "WB") and scope == "SCOPE_SYS":
            name = "BYPASS"
        is_defined = name and not (name.startswith("CASCADE") and scope in _SCOPES[:2])
        return self._prefix + name if is_defined else None

    @cached_property
    def _values_by_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for value in range(1 << self.width):
            if name := self._name(value):
                found.setdefault(name, []).append(value)
        return found


class BitList(Labelled):
    """`op_sel:[1,0,0]`: a bit for each operand, lowest first. `gap` is the places in the list that have no bit."""

    def __init__(
        self, width: int, label: str, omitted: int = 0, gap: int | Sequence[int] = (), always: bool = False
    ) -> None:
        super().__init__(width, label, omitted, always)
        gaps = [gap] if isinstance(gap, int) else gap
        self._length = width + len(gaps)
        self._places = [place for place in range(self._length) if place not in gaps]

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        readings = super().parse(source, start)
        highs = len(_HIGH_HALF.findall(source.text)) if self._label == "op_sel" else 0
        if highs and any(reading.end == start for reading in readings):
            # `v1.h` says the same, so the list may be left out. Those operands rule out all of these values but one.
            return [Parsed(start, value) for value in range(1 << self.width) if value.bit_count() <= highs]
        return readings

    def format_argument(self, value: int) -> str:
        digits = {place: value >> bit & 1 for bit, place in enumerate(self._places)}
        return f"[{','.join(str(digits.get(place, 0)) for place in range(self._length))}]"

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        if not (found := read_integers(source.text, start)) or len(found[1]) > _LONGEST_LIST:
            return ()
        end, digits = found
        # LLVM ignores spare places at the end of a list whose default is ones.
        ones = {place for place, digit in enumerate(digits[: self._length if self._omitted else None]) if digit}
        if set(digits) - {0, 1} or ones - set(self._places):
            return ()
        return (Parsed(end, sum(1 << bit for bit, place in enumerate(self._places) if place in ones)),)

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


class UnifiedFormat(Setting):
    """The one FORMAT field of a typed buffer access since GFX10, by name or as a number.

    `layouts` lists each run of values from 1 up: the components' bits, then the number formats that they come in.
    """

    def __init__(self, width: int, layouts: Sequence[str]) -> None:
        super().__init__(width, "format", omitted=1)
        names = [f"{data}_{number}" for data, *numbers in map(str.split, layouts) for number in numbers]
        self._names = [f"BUF_FMT_{name}" for name in ("INVALID", *names)]

    def format_argument(self, value: int) -> str:
        return f"[{self._names[value]}]" if value < len(self._names) else str(value)

    def parse_argument(self, source: Source, start: int) -> Iterable[Parsed]:
        if not source.text.startswith("[", start):
            return super().parse_argument(source, start)
        end = source.text.find("]", start)
        name = source.text[start + 1 : end].upper()
        parts = dict(item.partition("_FORMAT_")[::2] for item in name.split(","))
        if parts.keys() <= {"BUF_DATA", "BUF_NUM"} and len(parts) > name.count(","):  # GFX9's two names
            name = f"BUF_FMT_{parts.get('BUF_DATA', '8')}_{parts.get('BUF_NUM', 'UNORM')}"
        return (Parsed(end + 1, self._names.index(name)),) if end > 0 and name in self._names else ()

    def expected(self) -> str:
        return "format:[BUF_FMT_32_FLOAT] or the like"

    def rows(self) -> Sequence[Row]:
        return [Row(f"{value:0{self.width}b}", name, value) for value, name in enumerate(self._names)]

    def suggestions(self) -> Sequence[str]:
        return [f" format:[{name}]" for name in self._names[1:]]
