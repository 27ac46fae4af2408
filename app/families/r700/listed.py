"""Reads the words of a plain listing: each line that still says what its words say gets its exact text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...codec.watch import Watch
from ...isa.target import Target
from ...isa.types.base import squeeze
from .kinds import read_as
from .lines import END, Line
from .words import ALU, CF, FETCH, PROGRAM

LISTING_COLUMNS = re.compile(r"\s*([0-9a-f]{4,16}): +((?:(?:[0-9a-f]{2}){1,4} )+) ", re.IGNORECASE)
_MOST_FOLDED_BYTES = 1 << 20


class _Row(NamedTuple):
    place: int  # among the lines
    columns: str
    address: int
    data: bytes
    text: str


def restore_exact_text(target: Target, lines: list[str], kind: str, watch: Watch) -> None:
    """Changes the uncommented `lines` in place."""
    folded = 0
    for rows in _programs(lines):
        start, end = rows[0].address, max(row.address + len(row.data) for row in rows)
        if (folded := folded + max(end - start - sum(len(row.data) for row in rows), 0)) > _MOST_FOLDED_BYTES:
            return
        image = bytearray(end - start)
        for row in rows:
            image[row.address - start : row.address - start + len(row.data)] = row.data
        best: list[tuple[_Row, Line]] = []
        is_whole = False
        for each in [kind] if kind else [PROGRAM, ALU, FETCH, CF]:
            watch.checkpoint()
            decoded = {line.address: line for line in read_as(target, bytes(image), start, each)}
            same = [(row, line) for row in rows if (line := decoded.get(row.address)) and _says(row, line)]
            best = max(best, same, key=len)
            if len(same) == len(rows):
                is_whole = sum(bool(line.variant) for _, line in same) == sum(bool(x.variant) for x in decoded.values())
                break
        for row, line in best:
            watch.checkpoint()
            # Only data gives an illegal word back, but an edit may be what made it illegal, or have mended it.
            if line.variant and is_whole:
                lines[row.place] = row.columns + _own_line_of(line.exact)
            elif line.variant and line.statement:
                lines[row.place] = row.columns + line.place.prefix + line.statement


def _programs(lines: list[str]) -> Iterator[list[_Row]]:
    """A program's first row has its lowest address."""
    rows: list[_Row] = []
    for place, line in enumerate(lines):
        if columns := LISTING_COLUMNS.match(line):
            data = b"".join(bytes.fromhex(word)[::-1] for word in columns[2].split())
            row = _Row(place, columns[0], int(columns[1], 16), data, line[columns.end() :])
            if rows and (row.address <= rows[0].address or row.text.split()[:1] == ["00"]):
                yield rows
                rows = []
            rows.append(row)
    if rows:
        yield rows


def _says(row: _Row, line: Line) -> bool:
    return row.data == line.data and squeeze(row.text) == squeeze(line.place.prefix + line.text)


def _own_line_of(exact: str) -> str:
    """A plain listing has addresses for `.org`, and the end of the program on its own line."""
    return next(line for line in exact.split("\n") if line != END and not line.startswith(".org")).partition(";")[0]
