"""Learns how a listing or dump lays out its lines, and then reads thousands of them with one pattern.

The pattern is made from lines that the general reader has read, and from that reader's own patterns. The first and
last records of each run still go to the general reader, and whatever it decides about them holds for those between.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, compress, count, pairwise, repeat, takewhile
from operator import add, mul, ne

from ...asm.tool_text import HEX
from .address_columns import best_scale, take_leading_columns
from .clean import shown_beside
from .like_lines import LikeLines, Spool
from .model import Lines
from .own_listing import REMARKS, could_be_demangled
from .rows import CONTROL_CODE, LOCAL_LABEL, MARGIN_NOTE, SYMBOL, Row, RowSplitter, assembly_like
from .words import choose_words

_DIGITS = {16: HEX, 10: "[0-9]", 8: "[0-7]"}
_LAST_SYMBOL = re.compile(rf"[ \t]*+{SYMBOL}\s*+$")
_ASIDES = re.compile(rf"(?:\n[ \t]*+(?:{LOCAL_LABEL})?[ \t]*+(?:{MARGIN_NOTE}.*+)?)*+")
_VARYING = re.compile(rf"( ++|\t++|{CONTROL_CODE})")
_BETWEEN_WORDS = re.compile(r"(?:\W|0[xX]|[uUlL])++")
_NO_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789abcdefABCDEF")
_HALF_DIGITS = 16  # instructions that are printed in shorter words vary in length
_DWORD_DIGITS = 8
_MARGIN_ROWS = 4  # of a dump: enough to tell a column of addresses
_MARGIN_BYTES = 32  # of a dump: a mistyped word outside the run then spoils no instruction within it


@dataclass(frozen=True)
class LineShape:
    """The layout of a record. Its pattern names the groups `address`, `assembly`, `gutter`, and `words0` onwards."""

    pattern: re.Pattern[str]
    height: int
    """The lines of a record."""
    width: int
    """The bytes of a word."""
    lines_below: tuple[int, ...]
    """For each word of a record, on which of its lines it stands."""
    separator: int | None
    """Where records vary in their number of words, the characters between two."""
    scale: tuple[int, int]
    """The radix and unit of addresses."""

    def split(self, lines: Lines, spool: Spool) -> Iterator[Lines | LikeLines]:
        """The runs of records, and the text between them."""
        found, step = self.pattern.split(lines.text), self.pattern.groups + 1
        gaps, records = found[::step], found[1::step]
        columns = {name: found[group::step] for name, group in self.pattern.groupindex.items()}
        written, sizes = self._words(columns)
        offsets = list(accumulate(sizes, initial=0))
        breaks, heights = {0, len(records), *self._breaks(columns, written, sizes)}, [self.height] * len(gaps)
        for index in compress(count(), gaps):
            heights[index] += gaps[index].count("\n")
            if not _ASIDES.fullmatch(gaps[index]):
                breaks.add(index)
        starts = list(accumulate(heights, initial=lines.lines_before + 1 - self.height))[1:]

        def text_between(first: int, last: int, end: str = "") -> Lines:
            text = "".join(chain.from_iterable(zip(gaps[first:last], records[first:last], strict=True)))
            return Lines(text + end, starts[first] - 1 - heights[first] + self.height)

        margin, done = self._margin(), 0
        for start, stop in pairwise(sorted(breaks)):
            if (first := start + margin) < (last := stop - margin):
                yield text_between(done, first)
                run, texts = written[offsets[first] : offsets[last]], columns.get("assembly", [])[first:last]
                yield LikeLines(spool, run, self.width, sizes[first:last], starts[first:last], self.lines_below, texts)
                done = last
        yield text_between(done, len(records), gaps[-1])

    def _margin(self) -> int:
        if "assembly" in self.pattern.groupindex:
            return 1
        return max(_MARGIN_ROWS, _MARGIN_BYTES // (self.width * len(self.lines_below)))

    def _words(self, columns: dict[str, list[str]]) -> tuple[bytes, list[int]]:
        """The records' words in the order of their digits, and the size of each record."""
        groups = [columns[f"words{line}"] for line in range(self.height)]
        digits = "".join(chain.from_iterable(zip(*groups, strict=True)) if groups[1:] else groups[0]).encode()
        if b"x" in digits or b"X" in digits:
            digits = digits.replace(b"0x", b"").replace(b"0X", b"")
        written = bytes.fromhex(digits.translate(None, _NO_DIGITS).decode())
        if self.separator is None:
            return written, [self.width * len(self.lines_below)] * len(groups[0])
        step = 2 * self.width + self.separator
        return written, [(length + self.separator) // step * self.width for length in map(len, groups[0])]

    def _breaks(self, columns: dict[str, list[str]], written: bytes, sizes: list[int]) -> Iterator[int]:
        """The records that do not continue the one before: their address jumps, or a gutter shows other bytes."""
        if "address" in columns:
            radix, unit = self.scale
            addresses = list(map(int, columns["address"], repeat(radix)))
            addresses = list(map(mul, addresses, repeat(unit))) if unit > 1 else addresses
            yield from compress(count(1), map(ne, map(add, addresses, sizes), addresses[1:]))
        if "gutter" in columns:
            shown = shown_beside(written)
            for index, (gutter, size) in enumerate(zip(columns["gutter"], sizes, strict=True)):
                if gutter and not shown.startswith(gutter, index * size):
                    yield from (index, index + 1)


def learn_shape(lines: Sequence[str]) -> LineShape | None:
    """The shape of these adjacent lines, if nothing is in doubt about their words and most have the same."""
    splitter = RowSplitter()
    for number, line in enumerate(lines, 1):
        splitter.read(number, line)
    rows = splitter.rows
    take_leading_columns(rows)
    choice = choose_words(rows)
    if [row.line for row in rows] != list(range(1, len(lines) + 1)) or choice.messages:
        return None
    if choice.notation not in ("hex", "0x"):
        return None
    words = {row.line: [word.written.hex() for word in choice.words.get(id(row), ())] for row in rows}
    records = _records(rows)
    marked = [record for record in records if record[0].address]
    sizes = [sum(len(word) // 2 for row in record for word in words[row.line]) for record in marked]
    heads = [record[0] for record in marked]
    scale, _ = best_scale([row.address or "" for row in heads], sizes, heads)
    plain = [record for record in records if all(_is_plain(row, words[row.line]) for row in record)]
    if not plain:
        return None
    # The longest shows what parts two words, and a dump's gutter counts only where it proves the order.
    example = max(plain, key=lambda record: (sum(len(row.numbers) for row in record), bool(record[0].known_order)))
    shape = _shape_of(example, [lines[row.line - 1] for row in example], scale)
    covered = len(shape.pattern.findall("\n".join(["", *lines]))) * shape.height if shape else 0
    return shape if 2 * covered > len(lines) else None


def _records(rows: list[Row]) -> list[list[Row]]:
    """In a listing, a line without assembly or an address continues the one above. The last may be cut off."""
    if not any(row.assembly for row in rows):
        return [[row] for row in rows]
    return [
        [row, *takewhile(lambda below: not below.assembly and not below.address, rows[row.line :])]
        for row in rows
        if row.assembly
    ][:-1]


def _is_plain(row: Row, words: list[str]) -> bool:
    """Whether the row's numbers are its words as they are written, with nothing about it to read otherwise."""
    is_special = row.prose or row.is_link or row.symbol or row.copies or could_be_demangled(row.text)
    numbers = row.own_words or [number.digits.lower() for number in row.numbers]
    return bool(words) and words == numbers and not is_special


def _shape_of(record: list[Row], lines: list[str], scale: tuple[int, int]) -> LineShape | None:
    widths = {len(number.digits) for row in record for number in row.numbers}
    digits = max(widths)
    may_vary = bool(record[0].assembly) and len(record) == 1 and digits < _HALF_DIGITS
    patterns, separator = [], None
    for index, (row, line) in enumerate(zip(record, lines, strict=True)):
        text = _LAST_SYMBOL.sub("", row.text).rstrip()
        starts = [text.find(number.digits, number.column - 1) for number in row.numbers]
        separators = [text[before + digits : after] for before, after in pairwise(starts)]
        if len(widths) > 1 or -1 in starts or not all(map(_BETWEEN_WORDS.fullmatch, separators)):
            return None
        word = f"{HEX}{{{digits}}}"
        words = word + "".join(re.escape(between) + word for between in separators)
        if may_vary:
            between = separators[0] if separators else " "
            words, separator = (
                f"{word}(?:{re.escape(between)}{word}){{{_DWORD_DIGITS // digits - 1},15}}+",
                len(between),
            )
        holes = {(starts[0], starts[-1] + digits): rf"(?P<words{index}>{words})"}
        if row.assembly:
            start = text.find(row.assembly)
            holes[start, start + len(row.assembly)] = rf"(?P<assembly>{assembly_like(text[start:])}) *+"
        if row.address and not _add_address(holes, text, row.address, _DIGITS[scale[0]]):
            return None
        if row.own_words:
            text = text[: max(end for _, end in holes)]
        patterns.append(_filled(text, holes) + _ending(row, line))
    pattern = re.compile(r"(\n" + r"\n".join(patterns) + r")(?![^\n])")
    below = tuple(index for index, row in enumerate(record) for _ in (row.numbers[:1] if may_vary else row.numbers))
    return LineShape(pattern, len(record), digits // 2, below, separator, scale)


def _add_address(holes: dict[tuple[int, int], str], text: str, address: str, digit: str) -> bool:
    for found in re.finditer(re.escape(address.lower().removeprefix("0x")), text.lower()):
        if not any(start < found.end() and found.start() < end for start, end in holes):
            holes[found.span()] = f"(?P<address>{digit}{{1,16}}+)"
            return True
    return False


def _filled(text: str, holes: dict[tuple[int, int], str]) -> str:
    """The text as a pattern, with the patterns of its holes in their places."""
    pattern, position = " *+", 0
    for (start, end), hole in [*sorted(holes.items()), ((len(text), len(text)), "")]:
        for index, piece in enumerate(_VARYING.split(text[position:start])):
            pattern += re.escape(piece) if index % 2 == 0 else f"{piece[0]}*+" if piece.isspace() else CONTROL_CODE
        pattern, position = pattern + hole, end
    return pattern.replace(" *+ *+", " *+")


def _ending(row: Row, line: str) -> str:
    """What may follow the words and the assembly."""
    if row.own_words:
        return REMARKS
    if row.assembly or not row.known_order:
        return rf" *+(?:(?:{SYMBOL}|{MARGIN_NOTE}.*+) *+)?+"
    shown = shown_beside(bytes.fromhex("".join(number.digits for number in row.numbers)))
    before, _, after = line[len(row.text) :].rpartition(shown)
    return f"(?:{re.escape(before)}(?P<gutter>.{{{len(shown)}}}){re.escape(after.rstrip())})?+ *+"
