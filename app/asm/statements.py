"""Cuts assembly text into labels, directives and instructions."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..codec.instruction import LineError
from .tool_text import tool_texts

PAST_THE_END = "this lies beyond the highest address"
STRING = r'"(?:[^"\\\n]|\\.)*+"'

_MOST_QUOTED = 120
_LINE_END = re.compile(r"\r\n?")
LABEL = r"\s*+([A-Za-z_.$][\w.$]*+(?=\s*+:(?!:))|\d{1,9}(?=:(?![-\d:])))\s*+:"  # `1:`, but not maxas's `01:-:2:Y:4`
_LABEL = re.compile(LABEL)


class Statement(NamedTuple):
    line: int
    column: int  # of the start of `text`, from 0
    text: str
    is_label: bool = False
    origin: str = ""  # what `text` is, if it does not stand so at this place: "line 3 of the macro clear"

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def error(self, message: str, offset: int = 0) -> LineError:
        if not self.origin:
            return LineError(self.line, self.column + offset + 1, message)
        quoted = " ".join(self.text[: 4 * _MOST_QUOTED].split())[:_MOST_QUOTED]
        return LineError(self.line, self.column + 1, f"{message} ({self.origin} reads: {quoted})")

    def reading(self, text: str, origin: str = "") -> "Statement":
        """Other text in its place. Errors in that point to the statement's start, and quote it."""
        column = self.column if self.origin else self.column + self.indent
        return Statement(self.line, column, text, False, origin or self.origin or "this line")

    def standing_for(self, other: "Statement", holder: str) -> "Statement":
        return self.reading(other.text, f"line {other.line} of {holder}")

    def up_to(self, end: int) -> "Statement":
        return self._replace(text=self.text[:end])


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
            "|".join([STRING, "'[;#]'", r"/\*(?s:.*?\*/|.*)", *annotations.values(), *line_comments, "\ufeff"])
        )
        text = comment.sub(_keep_places, text)
    return text.split("\n")


def split_statements(text: str, comment_marks: tuple[str, ...], separator: str = "") -> Iterator[Statement]:
    for number, line in enumerate(uncommented_lines(text, comment_marks), 1):
        yield from statements_in(number, line, separator)


def statements_in(number: int, line: str, separator: str, column: int = 0) -> list[Statement]:
    """Of one uncommented line, or of its part from `column` on."""
    pieces = pieces_in(number, line, separator, column)
    return [statement for piece in pieces for statement in split_labels(piece)] if ":" in line else pieces


def pieces_in(number: int, line: str, separator: str, column: int = 0) -> list[Statement]:
    """The statements of a line, with their labels still on them."""
    if not (separator and separator in line):
        return [Statement(number, column, line)] if line.strip() else []
    pieces = []
    for piece in line.split(separator):
        if piece.strip():
            pieces.append(Statement(number, column, piece))
        column += len(piece) + 1
    return pieces


def split_labels(piece: Statement) -> list[Statement]:
    number, column, text, _, origin = piece
    statements, start, step = list[Statement](), 0, not origin
    while ":" in text and (label := _LABEL.match(text, start)):
        statements.append(Statement(number, column + step * label.start(1), label[1], True, origin))
        start = label.end()
    if not start:
        return [piece]
    if text[start:].strip():
        statements.append(Statement(number, column + step * start, text[start:], False, origin))
    return statements


def label_names(lines: Iterable[str], separator: str) -> set[str]:
    may_define = [line for line in set(lines) if (separator and separator in line) or _LABEL.match(line)]
    return {found.text for line in may_define for found in statements_in(0, line, separator) if found.is_label}


def _keep_places(comment: re.Match[str]) -> str:
    """Blanks a comment out, but not a string. One that is never closed stays visible, to be reported."""
    if comment[0][0] in "\"'" or (comment[0].startswith("/*") and not comment[0].endswith("*/", 2)):
        return comment[0]
    if "\n" not in comment[0]:
        return " " * len(comment[0])
    return "\n".join(" " * len(line) for line in comment[0].split("\n"))
