"""What a paste was found to hold, before anyone decides which GPU it is for."""

from dataclasses import dataclass, field
from typing import NamedTuple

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
    words: list[Word] = field(default_factory=list)
    side: str | None = None
    """In a diff, `before` or `after`."""
    mode: str = ""
    """The mode that the user chose or the text tells, should its target have several."""

    @property
    def title(self) -> str | None:
        """The name that its code is listed under."""
        return f"{self.function} ({self.side})" if self.function and self.side else self.function or self.side

    @property
    def size(self) -> int:
        return sum(len(word.written) for word in self.words)

    def data(self, order: str) -> bytes:
        group = ORDERS[order]
        if not group:
            return b"".join(word.written[::-1] for word in self.words)
        written = b"".join(word.written for word in self.words)
        if group == 1:
            return written
        return b"".join(written[start : start + group][::-1] for start in range(0, len(written), group))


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
