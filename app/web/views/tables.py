"""Value tables, and what a field's type says in a few words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ...catalog.records import Layout, TypeRecord, ValueRecord
from ...isa.fields import Bitfield, Role
from ...isa.notes import Notes
from ...isa.types.base import Row

MOST_LINES_INLINE = 40  # a longer table has only its own page
_SHORTEST_RANGE = 9
_SAMPLE_LETTERS = 56
_NUMBER = re.compile(r"\d+")


class Line(NamedTuple):
    pattern: str
    number: str  # empty where the pattern leaves bits open
    text: str | None  # None for an undefined value
    name: str = ""
    meaning: str = ""


class ValueTable(NamedTuple):
    names: tuple[str, ...]  # of its fields, the most significant first
    bits: str
    slug: str
    lines: tuple[Line, ...]

    @property
    def is_inline(self) -> bool:
        return len(self.lines) <= MOST_LINES_INLINE


def value_tables(values: Sequence[ValueRecord], fields: Layout, notes: Notes, mnemonic: str = "") -> list[ValueTable]:
    """The values worth a table. A one-bit switch fits in the field table, and so does what scheduling bits print."""
    scheduling = {field.name for field in fields if field.role is Role.CONTROL}
    tables: dict[tuple[tuple[str, ...], str], ValueTable] = {}
    for names, bits, found in values:
        if bits.width > 1 and names[0] not in scheduling and any(row.text for row in found.rows):
            lines = _type_lines(found, notes, mnemonic)
            if len(lines) > 1:
                tables.setdefault((names, found.slug), ValueTable(names, str(bits), found.slug, lines))
    return list(tables.values())


@lru_cache(maxsize=512)
def _type_lines(found: TypeRecord, notes: Notes, mnemonic: str) -> tuple[Line, ...]:
    lines = table_lines(found.rows, notes, mnemonic)
    if found.holes is not None:
        lines += [Line(f"{value:0{found.width}b}", str(value), None) for value in found.holes]
        lines.sort(key=lambda line: line.pattern.replace("x", "0"))
    return tuple(lines)


def table_lines(rows: Sequence[Row], notes: Notes | None = None, *mnemonics: str) -> list[Line]:
    """A long run of numbered values, such as registers, takes one line. The notes give the meanings."""

    def meaning(row: Row) -> str:
        terms = (notes.term(name.strip(" ,"), *mnemonics) for name in (row.text, row.name) if notes)
        return next(filter(None, terms), "")

    width = max((len(row.pattern) for row in rows if not row.pattern.strip("01x")), default=0)
    lines = []
    for run in _runs(rows):
        texts = [row.text.strip(" ,") for row in run]
        if len(run) >= _SHORTEST_RANGE:
            first, last = run[0], run[-1]
            spans = f"{first.pattern} to {last.pattern}", f"{first.value} to {last.value}", f"{texts[0]} to {texts[-1]}"
            lines.append(Line(*spans, first.name, meaning(first)))
            continue
        for row, text in zip(run, texts, strict=True):
            lines.append(Line(*_pattern_and_number(row, width), text, row.name, meaning(row)))
    return lines


def split_pattern(pattern: str, widths: Sequence[int]) -> list[str]:
    """Each field's share of a line's bits. A range of values cannot be shared out, and stays whole."""
    if len(pattern) != sum(widths):
        return [pattern]
    return [pattern[end - width : end] for width, end in zip(widths, accumulate(widths), strict=True)]


def _pattern_and_number(row: Row, width: int) -> tuple[str, str]:
    if ".." in row.pattern:
        ends = [int(end, 0) for end in row.pattern.split("..")]
        return " to ".join(f"{end:0{width}b}" for end in ends), " to ".join(map(str, ends))
    return row.pattern, "" if row.pattern.strip("01") else str(row.value)


def _runs(rows: Sequence[Row]) -> Iterator[list[Row]]:
    run: list[Row] = []
    for row in rows:
        if run and not _follows(run[-1], row):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _follows(row: Row, after: Row) -> bool:
    counted_on = _NUMBER.sub(lambda number: str(int(number[0]) + 1).zfill(len(number[0])), row.text)
    return after.value == row.value + 1 and after.text == counted_on != row.text and after.name == row.name


def arithmetic(found: TypeRecord) -> str:
    """How raw bits become the number that is printed."""
    if not found.arithmetic:
        return ""
    signed, scale, bias, relative = found.arithmetic
    steps = (
        "signed" * signed,
        f"\N{MULTIPLICATION SIGN} {scale}" * (scale != 1),
        f"{bias:+}" * bool(bias),
        "from the instruction's address" * relative,
    )
    return ", ".join(filter(None, steps))


@cache
def accepted(found: TypeRecord) -> str:
    rows = [row for row in found.rows if row.text.strip(" ,")]
    if found.width == 1 and rows:
        return ", ".join(f"{row.pattern} prints {row.text.strip(' ,')}" for row in rows)
    if found.width == 1 and found.arithmetic and not arithmetic(found):
        return "0 or 1"
    return sample(rows) if rows else found.accepts


def sample(rows: Sequence[Row]) -> str:
    texts = list(dict.fromkeys(line.text for line in table_lines(rows) if line.text))
    count = max(1, sum(length <= _SAMPLE_LETTERS for length in accumulate(len(text) + 2 for text in texts)))
    return ", ".join(texts[:count]) + (f" and {len(texts) - count} more" if texts[count:] else "")


def slices(field: Bitfield) -> list[tuple[str, str]]:
    """Each slice's bits in the word and, for a split value, in the value."""
    if len(field.bits.slices) == 1 or field.role in (Role.UNUSED, Role.FIXED):
        return [(str(field.bits).replace(",", ", "), "")]
    found, top = [], field.bits.width - 1
    for high, low in field.bits.slices:
        bottom = top - (high - low)
        found.append((str(high), f"[{top}]") if high == low else (f"{high}:{low}", f"[{top}:{bottom}]"))
        top = bottom - 1
    return found
