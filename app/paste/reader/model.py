"""What a paste was found to hold, before anyone decides which GPU it is for."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ...isa.errors import UserError
from ...isa.lazy import cached_property

if TYPE_CHECKING:
    from .like_lines import LikeLines

MAX_CODE_BYTES = 8 << 20
"""Of code that is handled word by word. The limits on lines and numbers that are read one by one follow from it."""
MAX_HELD_CHARACTERS = 64 << 20
"""Of text that must be in memory at once: a line, a diff, or a tool's report at the end."""

# How written digits become memory: each order reverses the bytes in groups of this size.
# `numbers` has no fixed size, as it reverses each number as it was written.
ORDERS = {"numbers": 0, "bytes": 1, "words32": 4, "words64": 8, "words128": 16}
SIDES = ("before", "after")


class Word(NamedTuple):
    """One number of the paste, with its bytes in the order of its digits."""

    written: bytes
    line: int
    assembly: str | None = None
    """The instruction that the paste gives beside it, on the first word of a line."""
    readable: bool = True
    """False for a mistyped number, which only keeps its place."""

    @property
    def size(self) -> int:
        return len(self.written)

    @property
    def width(self) -> int:
        return len(self.written)

    @property
    def as_numbers(self) -> bytes:
        return self.written[::-1]


class Statements(NamedTuple):
    """Assembly that stands beside words, in columns."""

    addresses: list[int]
    texts: list[str]
    lines: list[int]


class Lines(NamedTuple):
    """Text in which a line break comes before each line."""

    text: str
    lines_before: int


class Side(NamedTuple):
    """One version of a diff's text. Lines keep their numbers and columns; those of the other version are blank."""

    lines: list[str]
    hunks: set[int]
    """The numbers of the lines at which text was left out."""


class Message(NamedTuple):
    """Something to tell the user about a place in the paste."""

    text: str
    line: int | None = None
    column: int | None = None
    is_error: bool = False

    def __str__(self) -> str:
        if self.line is None:
            return self.text
        return f"line {self.line}{f', column {self.column}' if self.column else ''}: {self.text}"


@dataclass
class Stretch:
    """Words that lie next to each other in memory."""

    machine: str | None
    function: str | None
    address: int | None
    """None where the paste gives none: it then follows the stretch before it."""
    words: "list[Word | LikeLines]" = field(default_factory=list)
    side: str | None = None
    """In a diff, `before` or `after`."""
    mode: str = ""
    """The mode that the user chose or the text tells, should its target have several."""

    @property
    def title(self) -> str | None:
        """The name that its code is listed under."""
        return f"{self.function} ({self.side})" if self.function and self.side else self.function or self.side

    @cached_property
    def size(self) -> int:
        return sum(word.size for word in self.words)

    @cached_property
    def statement_count(self) -> int:
        return sum(1 if isinstance(word, Word) else word.statement_count for word in self.words if word.assembly)

    def data(self, order: str) -> bytes:
        if group := ORDERS[order]:
            return reverse_groups(b"".join([word.written for word in self.words]), group)
        return b"".join([word.as_numbers for word in self.words])

    def head(self, size: int) -> "Stretch":
        """Its first words, which cover at least so many bytes."""
        ends = enumerate(accumulate(word.size for word in self.words), 1)
        count = next((count for count, end in ends if end >= size), None)
        return replace(self, words=self.words[:count]) if count else self

    def spelled_out(self) -> "Stretch":
        """With a `Word` for each number."""
        if self.size > MAX_CODE_BYTES:
            limit = f"{MAX_CODE_BYTES >> 20} MiB"
            raise UserError(f"from line {self.words[0].line} on, more than {limit} of code is not whole instructions")
        return replace(self, words=list(self.each_word()))

    def each_word(self) -> Iterator[Word]:
        for word in self.words:
            yield from [word] if isinstance(word, Word) else word.words()

    def statements(self, address: int, wanted: range) -> Statements:
        """Those at the wanted addresses, if the stretch is placed at `address`."""
        found = Statements([], [], [])
        for word in self.words:
            if address >= wanted.stop:
                break
            start, address = address, address + word.size
            if not word.assembly or address <= wanted.start:
                continue
            columns = ([start], [word.assembly], [word.line]) if isinstance(word, Word) else word.statements(start)
            within = slice(bisect_left(columns[0], wanted.start), bisect_left(columns[0], wanted.stop))
            found.addresses.extend(columns[0][within])
            found.texts.extend(columns[1][within])
            found.lines.extend(columns[2][within])
        return found


def reverse_groups(data: bytes, size: int) -> bytes:
    """Reverses each group of so many bytes, and the shorter one that may be left at the end."""
    whole, result = len(data) - len(data) % size, bytearray(data)
    for place in range(size if whole else 0):
        result[place:whole:size] = data[size - 1 - place : whole : size]
    result[whole:] = data[whole:][::-1]
    return bytes(result)


@dataclass
class Paste:
    stretches: list[Stretch]
    word_bytes: int
    """The usual size of one written number."""
    notation: str
    """`0x`, `hex` (bare digits), `decimal`, `binary`, or `file` for code out of a pasted container."""
    known_order: str | None
    """The order, where the paste leaves no doubt about it."""
    mentions: list[str]
    """GPUs that are named in passing, not in a header."""
    messages: list[Message]
    is_own: bool = False
    """Whether isaview itself settled the target, as in a link or its own listing under a header."""

    @property
    def size(self) -> int:
        return sum(stretch.size for stretch in self.stretches)
