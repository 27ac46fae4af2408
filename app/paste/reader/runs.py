"""Groups a row's numbers into runs of one width, and tells runs in prose from those in lists."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from .rows import Number, Row

WIDTHS = (2, 4, 8, 16, 32)
STREAM = 0
"""The width of bare digits that run together without regard to words."""
_SHORTEST_NARROW_RUN = 4
_LIST_OPENS = re.compile(r"""[{\[(]\s*+["']?$""")
_LINE_END = re.compile(r"\w++[\s,]*+$")


class Shape(NamedTuple):
    in_comment: bool
    digits: int


class Run(NamedTuple):
    """Neighbouring numbers that could be words."""

    row: Row
    numbers: list[Number]
    shape: Shape
    in_prose: bool


def runs_of(row: Row) -> list[Run]:
    runs = []
    for _, group in groupby(row.numbers, key=lambda number: number.run):
        numbers = list(group)
        alone = not row.prose and not row.assembly and not numbers[0].in_comment
        if (digits := _run_width(numbers, alone)) is not None:
            runs.append(Run(row, numbers, Shape(numbers[0].in_comment, digits), _in_prose(row, numbers)))
    return runs


def _width(number: Number) -> int:
    length = len(number.digits)
    if number.prefixed:
        return next((width for width in WIDTHS if width >= length), STREAM)
    return length if length in WIDTHS else STREAM


def _run_width(numbers: list[Number], alone: bool) -> int | None:
    """The width that covers most digits of a run; None for a run that holds no word."""
    if len(numbers) == 1:
        width = _width(numbers[0])
        length = len(numbers[0].digits)
        is_word = width >= 8 or (length >= 24 and length % 8 == 0)
        return width if is_word or (alone and (length >= 6 or not numbers[0].mistyped)) else None
    covered: Counter[int] = Counter()
    for number in numbers:
        if not number.mistyped or len(number.digits) in WIDTHS:
            covered[_width(number)] += len(number.digits)
    if not covered:
        return None
    width = max(covered, key=lambda width: (covered[width], width))
    if width == STREAM and covered[2] and all(len(number.digits) <= 2 for number in numbers):
        width = 2
    if alone or width >= 8:
        return width
    if width == STREAM:
        return width if all(len(number.digits) % 8 == 0 for number in numbers) else None
    return width if covered[width] >= 2 * _SHORTEST_NARROW_RUN and len(numbers) * width >= 8 else None


def _in_prose(row: Row, numbers: list[Number]) -> bool:
    if row.assembly or row.address or (not row.prose and not numbers[0].in_comment):
        return False
    before = row.text[max(numbers[0].column - 12, 0) : numbers[0].column - 1]
    if numbers[0].in_comment:
        return bool(row.prose) or not before.rstrip().endswith(("/*", "//", ";", "[", "#"))
    ends_line = _LINE_END.match(row.text, numbers[-1].column - 1)
    return not _LIST_OPENS.search(before) and not (len(numbers) > 1 and ends_line)
