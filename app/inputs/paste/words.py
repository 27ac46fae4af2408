"""Decides which numbers are machine words: those written like most others, in lines that look like code."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from .model import Remark, Word
from .rows import Number, Row

_WIDTHS = (2, 4, 8, 16, 32)
_STREAM = 0
"""The width of bare digits that run together without regard to words."""
_SHORTEST_NARROW_RUN = 4
_LIST_OPENS = re.compile(r"""[{\[(]\s*+["']?$""")
_DIGITS = re.compile(r"(?:0[xX])?[0-9a-fA-F]*\d[0-9a-fA-F]*|\s")
_LINE_END = re.compile(r"\w++[\s,]*+$")
_SKELETON_CHARACTERS = 120


class Shape(NamedTuple):
    in_comment: bool
    digits: int


class Run(NamedTuple):
    """Neighbouring numbers that could be words."""

    row: Row
    numbers: list[Number]
    shape: Shape
    in_prose: bool


@dataclass
class Choice:
    words: dict[int, list[Word]]
    """By the `id` of their row."""
    word_bytes: int
    notation: str
    remarks: list[Remark]


def choose_words(rows: list[Row]) -> Choice:
    links = [row for row in rows if row.is_link]
    if links and all(len(number.digits) % 2 == 0 and not number.mistyped for row in links for number in row.numbers):
        return Choice({id(r): [Word(bytes.fromhex(n.digits), r.line) for n in r.numbers] for r in links}, 1, "hex", [])
    notation = _respell_other_bases(rows)
    runs = [run for row in rows for run in _runs(row)]
    if not runs:
        return Choice({}, 0, "hex", [])
    shape = _usual_shape(runs)
    kept, left_out = _sort_runs(runs, shape)
    numbers = [number for run in kept for number in run.numbers]
    prefixed = 2 * sum(number.prefixed for number in numbers) >= len(numbers)
    reader = _WordReader(numbers)
    words: dict[int, list[Word]] = {}
    for run in kept:
        width = run.shape.digits if run.row.assembly and run.shape.digits else shape.digits
        words.setdefault(id(run.row), []).extend(reader.read(run, width))
    lines = sorted({run.row.line for run in left_out})
    if lines:
        listed = ", ".join(map(str, lines[:8])) + (", ..." if len(lines) > 8 else "")
        where = f"line{'s' * (len(lines) > 1)} {listed}"
        reader.remarks.append(Remark(f"numbers on {where} were not taken as code"))
    sizes = Counter(len(word.written) for row in words.values() for word in row)
    word_bytes = max(sizes, key=lambda size: size * sizes[size], default=0)
    return Choice(words, word_bytes, notation or ("0x" if prefixed else "hex"), reader.remarks)


def _respell_other_bases(rows: list[Row]) -> str | None:
    """Rewrite binary numbers, and a list that can only be decimal, in hex."""
    notation = None
    octets = [number.digits for row in rows for number in row.numbers if len(number.digits) >= 8]
    in_octets = len(octets) >= 4 and all(len(digits) == 8 and not digits.strip("01") for digits in octets)
    in_octets = in_octets and any("1" in digits[1:4] for digits in octets)
    for row in rows:
        for index, number in enumerate(row.numbers):
            digits = "0b" * in_octets + number.digits
            if len(digits) >= 10 and not number.prefixed and (bits := _bits(digits)):
                row.numbers[index] = _in_hex(number, int(bits, 2), len(bits) // 4)
                notation = "binary"
    listed = [row for row in rows if row.numbers and ("," in row.text or not row.prose) and not row.assembly]
    numbers = [(row, number) for row in listed for number in row.numbers if not number.in_comment]
    if notation or not numbers or not all(_is_decimal(number) for _, number in numbers):
        return notation
    if any(n.prefixed or len(n.digits) in (8, 16) for row in rows for n in row.numbers if row.assembly):
        return None
    lengths = {len(number.digits) for _, number in numbers}
    values = [int(n.digits) * (-1 if row.text.endswith("-", 0, n.column - 1) else 1) for row, n in numbers]
    size = next(
        (size for size in (1, 4, 8, 16) if -(1 << 8 * size - 1) <= min(values) <= max(values) < 1 << 8 * size), 0
    )
    is_list = any("," in row.text for row in listed) or (size == 1 and 3 in lengths) or min(lengths) in (10, 33, 35, 37)
    if not size or not is_list or size * len(values) < 4 or any(lengths == {width} for width in _WIDTHS):
        return None
    respelled = iter(values)
    for row in listed:
        row.numbers = [
            _in_hex(number, next(respelled) % (1 << 8 * size), 2 * size)
            for number in row.numbers
            if not number.in_comment
        ]
    return "decimal"


def _bits(digits: str) -> str | None:
    bits = digits.lower().removeprefix("0b")
    lengths = (32, 64, 128) if len(bits) == len(digits) else (8, 32, 64, 128)
    return bits if len(bits) in lengths and not bits.strip("01") and digits.strip("0") else None


def _is_decimal(number: Number) -> bool:
    digits = number.digits
    return not number.prefixed and digits.isdecimal() and len(digits) <= 39 and (digits[0] != "0" or digits == "0")


def _in_hex(number: Number, value: int, digits: int) -> Number:
    return number._replace(digits=f"{value:0{digits}x}", prefixed=True)


def _width(number: Number) -> int:
    length = len(number.digits)
    if number.prefixed:
        return next((width for width in _WIDTHS if width >= length), _STREAM)
    return length if length in _WIDTHS else _STREAM


def _runs(row: Row) -> list[Run]:
    runs = []
    for _, group in groupby(row.numbers, key=lambda number: number.run):
        numbers = list(group)
        alone = not row.prose and not row.assembly and not numbers[0].in_comment
        if (digits := _run_width(numbers, alone)) is not None:
            runs.append(Run(row, numbers, Shape(numbers[0].in_comment, digits), _in_prose(row, numbers)))
    return runs


def _run_width(numbers: list[Number], alone: bool) -> int | None:
    """The width that covers most digits of a run; None for a run that holds no word."""
    if len(numbers) == 1:
        width = _width(numbers[0])
        length = len(numbers[0].digits)
        is_word = width >= 8 or (length >= 24 and length % 8 == 0)
        return width if is_word or (alone and (length >= 6 or not numbers[0].mistyped)) else None
    covered: Counter[int] = Counter()
    for number in numbers:
        if not number.mistyped or len(number.digits) in _WIDTHS:
            covered[_width(number)] += len(number.digits)
    if not covered:
        return None
    width = max(covered, key=lambda width: (covered[width], width))
    if width == _STREAM and covered[2] and all(len(number.digits) <= 2 for number in numbers):
        width = 2
    if alone or width >= 8:
        return width
    if width == _STREAM:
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


def _usual_shape(runs: list[Run]) -> Shape:
    """Words beside assembly outrank lists of numbers, which outrank numbers in comments and prose."""
    votes: dict[Shape, list[int]] = {}
    for run in runs:
        tier = 0 if run.row.assembly else 3 if run.in_prose else 2 if run.shape.in_comment else 1
        if tier == 1 and len(run.numbers) == 1 and len(run.numbers[0].digits) < 5:
            tier = 4  # a stray number on a line of its own
        digits = sum(len(number.digits) for number in run.numbers)
        # In prose, 0x marks a word better than length does: hashes and dates are bare.
        votes.setdefault(run.shape, [0] * 5)[tier] += digits * (4 if run.numbers[0].prefixed and tier == 3 else 1)
    return max(votes, key=lambda shape: (votes[shape], not shape.in_comment, shape.digits))


def _sort_runs(runs: list[Run], shape: Shape) -> tuple[list[Run], list[Run]]:
    """The runs that are code, and those that look like it but were left out."""
    usual_rows = {id(run.row) for run in runs if run.shape == shape}
    in_listing = any(run.row.assembly for run in runs if run.shape == shape)
    fitting, left_out = [], []
    for run in runs:
        if run.shape == shape or _continues_list(run, shape, in_listing, id(run.row) in usual_rows):
            fitting.append(run)
        elif id(run.row) not in usual_rows and _looks_like_code(run, shape):
            left_out.append(run)
    listed = [run for run in fitting if run.row.assembly]
    if listed and all(run.row.address for run in listed):
        # Every instruction has its address, so other rows are second halves or no code, like a dump of registers.
        strays = {id(run) for run in fitting if not run.row.address and not _could_follow(run, listed[0])}
        left_out += [run for run in fitting if id(run) in strays]
        fitting = [run for run in fitting if id(run) not in strays]
    firm = [run for run in fitting if not run.in_prose]
    if not firm and any(run.numbers[0].prefixed for run in fitting):
        firm = [run for run in fitting if run.numbers[0].prefixed]
    if not firm or len(firm) == len(fitting):
        return fitting, left_out
    firm_ids = {id(run) for run in firm}
    # Lines of one form stand or fall together: a log's prefix or `code[3] =` is not prose.
    forms = Counter(_skeleton(run) for run in {id(run.row): run for run in fitting}.values())
    firm_forms = {_skeleton(run) for run in firm}
    code_lines = {run.row.line for run in firm}
    kept = []
    for run in fitting:
        form = _skeleton(run)
        labelled = run.row.prose == 1 and not code_lines.isdisjoint(range(run.row.line - 1, run.row.line + 2))
        repeated = form in firm_forms or (not listed and forms[form] > max(len(firm), 2))
        if id(run) in firm_ids or (run.row.prose and repeated) or labelled:
            kept.append(run)
            code_lines.add(run.row.line)
        else:
            left_out.append(run)
    return kept, left_out


def _continues_list(run: Run, shape: Shape, in_listing: bool, row_has_words: bool) -> bool:
    """Whether a run of another shape is code all the same."""
    row = run.row
    if run.shape.in_comment == shape.in_comment and run.numbers[0].prefixed and not in_listing:
        # Numbers printed without their leading zeros.
        return not run.in_prose and not row.assembly
    if row_has_words or run.in_prose:
        return False
    if row.assembly:
        return True
    if run.shape.in_comment != shape.in_comment:
        return run.shape.digits == shape.digits and (shape.in_comment or (in_listing and row.address is not None))
    longest = max(len(number.digits) for number in run.numbers)
    if in_listing:
        return abs(longest - shape.digits) <= 2 and shape.digits >= 8
    return not row.prose and (longest >= 5 or longest * 2 >= shape.digits or row.address is not None)


def _could_follow(run: Run, listed: Run) -> bool:
    is_short = sum(len(number.digits) for number in run.numbers) <= 32
    is_alike = run.numbers[0].prefixed == listed.numbers[0].prefixed
    return is_short and is_alike and (run.shape.in_comment or run.row.prose <= 1)


def _looks_like_code(run: Run, shape: Shape) -> bool:
    if run.in_prose:
        return run.shape.digits == shape.digits
    return sum(len(number.digits) for number in run.numbers) >= 8


def _skeleton(run: Run) -> str:
    return _DIGITS.sub("", run.row.text[: min(run.row.numbers[0].column - 1, _SKELETON_CHARACTERS)])


class _WordReader:
    """Turns the numbers of the chosen runs into words, and reports those that do not fit."""

    def __init__(self, numbers: list[Number]) -> None:
        self.remarks: list[Remark] = []
        self._last = numbers[-1] if numbers else None
        lengths = Counter(len(n.digits) for n in numbers if n.prefixed and not n.mistyped)
        self._padded = any(n.prefixed and n.digits[:1] == "0" and len(n.digits) in _WIDTHS for n in numbers)
        self._whole_dwords = all(length % 8 == 0 for length in lengths)
        widest = max(lengths, default=0)
        self._unpadded_width = next((width for width in _WIDTHS if width >= widest), _STREAM)
        self._mostly = lengths.most_common(1)[0][0] if lengths else 0

    def read(self, run: Run, width: int) -> list[Word]:
        row, numbers = run.row, run.numbers
        if not self._padded and not row.assembly and numbers[0].prefixed and self._mostly not in _WIDTHS[2:]:
            width = self._unpadded_width
        words = []
        for index, number in enumerate(numbers):
            length = len(number.digits)
            at_edge = index in (0, len(numbers) - 1) or bool(row.prose or row.assembly)
            is_stray = not number.prefixed and 2 * length <= width and width >= 8 and at_edge
            if is_stray and self._is_stray(row, number, index):
                continue
            size = self._digits_of(number, width)
            if size is None:
                self.remarks.append(Remark(_complaint(number, width), row.line, number.column, is_error=True))
                words.append(Word(bytes((width or length + 1) // 2), row.line, readable=False))
            else:
                words.append(Word(bytes.fromhex(number.digits.zfill(size)), row.line))
        return words

    @staticmethod
    def _is_stray(row: Row, number: Number, index: int) -> bool:
        """A short bare number beside words is a counter or a word of prose, unless it is a list's `0`."""
        if (
            number.digits == "0"
            and "," in row.text[max(number.column - 40, 0) : number.column + 40]
            and not row.assembly
        ):
            return False
        is_counter = index == 0 and number.digits.isdecimal() and len(number.digits) < 8
        return is_counter or bool(row.prose or row.assembly)

    def _digits_of(self, number: Number, width: int) -> int | None:
        """How many digits the number stands for; None if it cannot be a word among words of this width."""
        length = len(number.digits)
        if number.mistyped or _is_fixup(number, width):
            return None
        if length == width or (length % 8 == 0 and (self._whole_dwords or not number.prefixed)):
            return length
        if length < width and (number.prefixed or number.digits == "0" or width == 2):
            return width
        ends_early = number is self._last and length < width
        return length if length % 2 == 0 and (width == _STREAM or ends_early) else None


def _is_fixup(number: Number, width: int) -> bool:
    """LLVM shows a byte that it does not know yet as a letter: `[0xff,0x02,0x00,0x7e,A,A,A,A]`."""
    return width == 2 and number.in_comment and not number.prefixed and number.digits in ("A", "B")


def _complaint(number: Number, width: int) -> str:
    if _is_fixup(number, width):
        return f"'{number.digits}' stands for a byte that the assembler or linker fills in later"
    spelled = "0x" * number.prefixed + (number.digits if len(number.digits) <= 40 else number.digits[:36] + "...")
    if number.mistyped:
        wrong = number.digits.strip("0123456789abcdefABCDEF")[:1]
        reason = f"'{wrong}' is not a hex digit" if wrong else "it has no digits"
        return f"cannot read '{spelled}': {reason}; expected 0-9 and a-f"
    if width == _STREAM:
        return f"'{spelled}' has an odd number of hex digits ({len(number.digits)}); expected two for each byte"
    return f"'{spelled}' has {len(number.digits)} hex digits; expected {width}, like the words around it"
