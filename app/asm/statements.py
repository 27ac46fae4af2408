"""Cuts assembly text into labels, directives and instructions."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..codec.addresses import ADDRESS_SPACE
from ..codec.diagnosis import EncodeError
from ..codec.instruction import LineError
from .tool_text import in_any_family, tool_texts

PAST_THE_END = "this lies beyond the highest address"

_LINE_END = re.compile(r"\r\n?")
_LABEL = re.compile(r"\s*([A-Za-z_.$][\w.$]*)\s*:(?!:)")
_DIRECTIVE = re.compile(r"\s*(\.[A-Za-z_]\w*)")
_ITEM = re.compile(r"[^\s,]+")
_DATA_WIDTHS = {".byte": 1, ".short": 2, ".long": 4, ".quad": 8}
_DESCRIPTIVE = (
    r"text|section|global|globl|weak|protected|hidden|type|size|target|local|no_dead_strip|file|loc|ident"
    r"|cfi_\w+|addrsig(_sym)?"
)


class Statement(NamedTuple):
    line: int
    column: int  # of the start of `text`, from 0
    text: str
    is_label: bool = False

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def error(self, message: str, offset: int = 0) -> LineError:
        return LineError(self.line, self.column + offset + 1, message)


def with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text) if "\r" in text else text


def uncommented_lines(text: str, comment_marks: tuple[str, ...]) -> list[str]:
    """The lines with their comments blanked out, so that columns stay."""
    annotations = {opening: note for tools in tool_texts() for opening, note in tools.annotations.items()}
    text = with_plain_line_ends(text)
    openings = (*(mark[0] for mark in comment_marks), *annotations, "/", "`", "\ufeff")
    if any(opening in text for opening in openings):
        line_comments = [re.escape(mark) + r"[^\n]*" for mark in (*comment_marks, "```")]
        comment = re.compile(
            "|".join([r"/\*(?:.*?\*/|.*)", *annotations.values(), *line_comments, "\ufeff"]), re.DOTALL
        )
        text = comment.sub(_keep_places, text)
    return text.split("\n")


def split_statements(text: str, comment_marks: tuple[str, ...], separator: str = "") -> Iterator[Statement]:
    for number, line in enumerate(uncommented_lines(text, comment_marks), 1):
        yield from statements_in(number, line, separator)


def statements_in(number: int, line: str, separator: str, column: int = 0) -> list[Statement]:
    """Of one uncommented line, or of its part from `column` on."""
    if ":" not in line and not (separator and separator in line):
        return [Statement(number, column, line)] if line.strip() else []
    statements = []
    for piece in line.split(separator) if separator else (line,):
        start = 0
        while ":" in piece and (label := _LABEL.match(piece, start)):
            statements.append(Statement(number, column + label.start(1), label[1], is_label=True))
            start = label.end()
        if piece[start:].strip():
            statements.append(Statement(number, column + start, piece[start:]))
        column += len(piece) + 1
    return statements


def label_names(lines: Iterable[str], separator: str) -> set[str]:
    may_define = [line for line in set(lines) if (separator and separator in line) or _LABEL.match(line)]
    return {found.text for line in may_define for found in statements_in(0, line, separator) if found.is_label}


def _keep_places(comment: re.Match[str]) -> str:
    """Blanks a comment out. One that is never closed stays visible, to be reported."""
    if comment[0].startswith("/*") and not comment[0].endswith("*/", 2):
        return comment[0]
    if "\n" not in comment[0]:
        return " " * len(comment[0])
    return "\n".join(" " * len(line) for line in comment[0].split("\n"))


def read_directive(text: str, address: int) -> tuple[int, bytes] | None:
    """The address and the bytes that a directive gives, or None for an instruction."""
    if text.strip() == "...":
        raise EncodeError(text.index("."), "the listing leaves zero bytes out here: llvm-objdump -z prints them")
    if not (directive := _DIRECTIVE.match(text)):
        return None
    name = directive[1].lower()
    items = list(_ITEM.finditer(text, directive.end()))
    if _descriptive_directive().fullmatch(name):
        return address, b""
    if name in _DATA_WIDTHS and items:
        width = _DATA_WIDTHS[name]
        numbers = [_number(item, -(1 << 8 * width - 1), 1 << 8 * width) for item in items]
        return address, b"".join((number % (1 << 8 * width)).to_bytes(width, "little") for number in numbers)
    if name == ".org" and len(items) == 1:
        return _number(items[0], 0, ADDRESS_SPACE), b""
    if boundary := read_boundary(text):
        if address % boundary:
            raise EncodeError(directive.start(1), f"{name} would add padding here: write the padding out")
        return address, b""
    raise EncodeError(
        directive.start(1), "expected .byte, .short, .long or .quad with numbers, or .org with an address"
    )


@cache
def _descriptive_directive() -> re.Pattern[str]:
    """These directives only name or describe things, so skipping them changes no byte."""
    of_families = in_any_family(lambda tools: tools.header_directives + tools.descriptive_directives)
    return re.compile(rf"\.(?:{_DESCRIPTIVE}|{of_families})")


def read_boundary(text: str) -> int | None:
    """What an alignment directive makes the address a multiple of."""
    directive = _DIRECTIVE.match(text)
    if not directive or not (item := _ITEM.search(text, directive.end())):
        return None
    name = directive[1].lower()
    return _number(item, 1, 1 << 32) if name == ".align" else 1 << _number(item, 0, 32) if "p2align" in name else None


def _number(item: re.Match[str], lowest: int, limit: int) -> int:
    try:
        number = int(item[0], 0)
    except ValueError:
        raise EncodeError(item.start(), f"expected a number, not {item[0][:40]!r}") from None
    if not lowest <= number < limit:
        raise EncodeError(item.start(), f"{item[0][:40]} is out of range: expected {lowest:#x} to {limit - 1:#x}")
    return number
