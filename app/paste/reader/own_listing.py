"""isaview's own listings. Their layout says where the words are, so nothing else on a line is taken for one."""

import re
from typing import NamedTuple

from ...asm.tool_text import tool_texts

_LINE = re.compile(
    r"(?<!\w)(?P<address>[0-9a-f]{4,16}):  (?P<words>[0-9a-f]{2,16}+(?: [0-9a-f]{2,16}+)*+)  (?P<padding> *+)"
    r"(?![0-9a-fA-F]{8}|0[xX])(?P<control>\[B[-0-5]{6}:[^\]]{12}\]  )?"
)
_HEADING = re.compile(r"[\s>]*+// Function:(?!.*[0-9a-f]{4}:\s)(.*+)")  # with an address, it lost its line break
_MANGLED = re.compile(r"(?:__?[ZR]|\?)\S++")
_COPIES = re.compile(r"; and (\d{1,9}) more like it")  # how a page folds rows of padding
REMARKS = r"(?:; to 0x[0-9a-f]++ *+)?+(?:// (?:note|error): (?:[^:\n]++|:(?!  ))*+)?+"
"""What may follow a line's assembly without being more code, as a line that lost its line break would be."""
_DEMANGLED = re.compile(r"[\s>]*+// [^\s/](?![0-9a-f]*+:\s)")


class OwnLine(NamedTuple):
    address: str
    words: list[str]
    column: int
    """The column of the first word, from 1."""
    text: str
    """What follows the words, less the control code and the comment."""
    proves_order: bool
    copies: int
    """How many more times the line stands."""


def own_line(line: str) -> OwnLine | None:
    found = _LINE.search(line) if ":  " in line else None
    if not found or _LINE.search(line, found.end()):
        return None
    words, text = found["words"].split(), line[found.end() :].partition("  // ")[0]
    # Other tools may lay a line out alike and write bytes, but not with these marks.
    is_spelled_again = f".long 0x{words[0][-8:]}" in text or f".byte 0x{words[0][-2:]}" in text
    is_whole = all(len(word) in (8, 16) for word in words)
    is_cut_off = is_spelled_again and not any(len(word) % 2 for word in words) and len(words[-1]) <= len(words[0])
    if not text or not (is_whole or is_cut_off):
        return None
    padding = len(found["padding"])
    proves_order = bool(found["control"] or is_spelled_again) or any(
        tools.is_own_line(words, padding, text) for tools in tool_texts()
    )
    copies = _COPIES.search(text)
    return OwnLine(
        found["address"], words, found.start("words") + 1, text, proves_order, int(copies[1]) if copies else 0
    )


def function_heading(line: str) -> str | None:
    """The name in a function's heading. An empty one ends the function before it."""
    found = _HEADING.fullmatch(line)
    return found[1].strip() if found else None


def is_mangled(name: str) -> bool:
    """Whether a heading with this name is likely to be followed by the demangled one."""
    return bool(_MANGLED.fullmatch(name))


def could_be_demangled(line: str) -> bool:
    return bool(_DEMANGLED.match(line))


def has_copies(line: str) -> bool:
    return bool(_COPIES.search(line))
