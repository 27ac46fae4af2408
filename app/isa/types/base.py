"""What every operand type provides, and the text that it reads from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, NamedTuple, Self

from ..lazy import cached_property, lazy_pattern

_SPACE_BESIDE_PUNCTUATION = lazy_pattern(r" (?!\w)|(?<!\w) ")
_ASCII_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")
_NO_LABELS: Mapping[str, int] = MappingProxyType({})
_INTEGER = lazy_pattern(r"([-+]?)(0x[0-9a-f]{1,40}|0b[01]{1,160}|[0-9]{1,40})(?!\w)")


class Context:
    """What a value's spelling may depend on besides the word."""

    __slots__ = ("address", "labels", "scope")

    def __init__(self, address: int = 0, labels: Mapping[str, int] = _NO_LABELS, scope: object = None) -> None:
        self.address, self.labels = address, labels
        self.scope = scope  # the family's own, such as an ALU group


class Parsed(NamedTuple):
    """One way to read the text up to `end`. It decides only the bits of `value` that are in `care`."""

    end: int
    value: int
    care: int = -1


class Row(NamedTuple):
    """A line of a value table: one value, a range, or a pattern in which `x` is either bit."""

    pattern: str
    text: str
    value: int  # the lowest that the row covers
    name: str = ""


class Refusal(NamedTuple):
    """Text of the right kind that cannot be encoded, such as a number out of range."""

    start: int
    end: int
    reason: str


def squeeze(text: str) -> str:
    """Drop all white space but one blank between two words."""
    return _SPACE_BESIDE_PUNCTUATION.sub("", " ".join(text.split()))


class Source:
    """One statement being read. Types see `text`: squeezed, in lower case."""

    __slots__ = ("cased", "context", "name", "original", "refusals", "text")

    def __init__(self, original: str, context: Context) -> None:
        self.original = original
        self.cased = squeeze(original)
        self.text = self.cased.translate(_ASCII_LOWER)
        self.context = context
        self.refusals: list[Refusal] = []
        self.name: tuple[int, int] | None = None  # where the mnemonic stands, if it may be in another spelling

    def refuse(self, start: int, end: int, reason: str) -> tuple[()]:
        """Record why `text[start:end]` will not do; the reason follows that text in the message."""
        self.refusals.append(Refusal(start, end, f"{self.cased[start:end]} {reason}"))
        return ()

    def integer(self, start: int) -> tuple[int, int] | None:
        """The end and the value of a decimal, `0x` or `0b` number at `start`."""
        found = _INTEGER.match(self.text, start)
        if not found:
            return None
        value = int(found[2], 10 if found[2].isdigit() else 0)
        return found.end(), -value if found[1] == "-" else value

    def offset_in_original(self, position: int) -> int:
        remaining = position - self.text.count(" ", 0, position)
        for offset, character in enumerate(self.original):
            if not character.isspace():
                if remaining == 0:
                    return offset
                remaining -= 1
        return len(self.original.rstrip())


class Spelling:
    """Fixed text, matched in any letter case and with any spacing that keeps words apart."""

    __slots__ = ("_blank_after", "_blank_before", "core")

    def __init__(self, text: str) -> None:
        self.core = squeeze(text).lower()
        self._blank_before = text[:1].isspace()
        self._blank_after = text[-1:].isspace() and bool(self.core)

    def end(self, text: str, start: int) -> int:
        """Where it ends if it stands at `start`, or else -1."""
        if self._blank_before and (start := _pass_blank(text, start)) < 0:
            return -1
        if not text.startswith(self.core, start):
            # People write [R2-8] for [R2+-8].
            return start if self.core == "+" and text.startswith("-", start) else -1
        end = start + len(self.core)
        return _pass_blank(text, end) if self._blank_after else end


def _pass_blank(text: str, position: int) -> int:
    if text[position : position + 1] == " ":
        return position + 1
    inside_a_word = 0 < position < len(text) and text[position - 1 : position + 1].replace("_", "a").isalnum()
    return -1 if inside_a_word else position


class OperandType(ABC):
    """Prints and reads `width` bits. A definition gives the other arguments of the constructor."""

    name = ""  # set by the loader
    uses_context = False  # otherwise its text may be remembered by value
    tables: ClassVar[tuple[str, ...]] = ()  # the target's tables that the constructor takes, as named arguments
    _arguments: tuple[object, ...]

    def __new__(cls, *arguments: object, **named: object) -> Self:
        made = super().__new__(cls)
        made._arguments = arguments, named
        return made

    def __init__(self, width: int) -> None:
        self.width = width

    @cached_property
    def definition(self) -> str:
        """Types with the same definition behave alike, whatever they are called."""
        return f"{type(self)}{self._arguments}"

    @abstractmethod
    def format(self, value: int, context: Context) -> str | None:
        """The text, or None where the value is undefined."""

    @abstractmethod
    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        """Every way to read a value at `start`."""

    @abstractmethod
    def expected(self) -> str:
        """What it accepts, to follow the word "expected"."""

    def objection(self, value: int) -> str:
        """The rule that an undefined value breaks, where the type can tell."""
        return ""

    def rows(self) -> Sequence[Row]:
        """Its value table, if it has one."""
        return ()

    def suggestions(self) -> Sequence[str]:
        """Spellings to offer while someone types."""
        return [row.text for row in self.rows() if row.text]

    def last_item(self, text: str, start: int) -> int:
        """Where `suggestions` belong in text that is being typed: a list of them goes on after those that are whole."""
        return start

    def cubes(self) -> Sequence[tuple[int, int]]:
        """Its defined values as (care, value) pairs, for the encoder to satisfy a constraint with."""
        return ()
