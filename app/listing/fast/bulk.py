"""Whole listings at speed: lines are put together in arrays from pieces that were each formatted once."""

import json
from binascii import hexlify
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...codec.registry import family_of
from ...isa.target import Target
from ...objects.binary import Code
from .. import lines
from ..lines import Style
from .distinct import BatchTexts, WordTable
from .formatters import FORMATTERS, Mnemonics
from .framing import Batch, batches_of

# So many lines stay in the processor's cache while they are put together.
LINES_AT_ONCE = {Style.PLAIN: 1 << 12, Style.EXACT: 1 << 12, Style.JSON: 1 << 9}


class BulkLister:
    """Lists functions of one target, remembering their words from one batch to the next."""

    def __init__(self, target: Target, style: Style) -> None:
        self._target, self._style = target, style
        self._formatter = FORMATTERS[style](target)
        self._table = WordTable(target, self._formatter)
        self._headings: deque[str] = deque()  # of the functions that are read and not yet listed

    def list_functions(self, headed: Iterable[tuple[Code, str]]) -> Iterator[lines.Listed]:
        def functions() -> Iterator[Code]:
            for code, heading in headed:
                self._headings.append(heading)
                yield code

        for batch in batches_of(functions(), self._formatter.batch_units * family_of(self._target).unit):
            found, above = self._table.look_up(batch), self._lines_above(batch)
            digits = [lines.address_digits(span.code.address + span.code.window.size) for span in batch.spans]
            wider = [row for row, pair in zip(batch.bounds[1:], pairwise(digits), strict=False) if pair[0] != pair[1]]
            cuts = sorted({*range(0, len(batch), LINES_AT_ONCE[self._style]), *wider, len(batch)})
            for start, stop in pairwise(cuts):
                yield self._text(batch, found, slice(start, stop), digits[batch.span_number(start)], above)

    def _lines_above(self, batch: Batch) -> list[tuple[int, bytes]]:
        """Headings and labels with their rows, the last first."""
        above: dict[int, str] = defaultdict(str)
        for span, (start, stop) in zip(batch.spans, pairwise(batch.bounds), strict=True):
            if not span.offset:
                above[start] = self._headings.popleft()
            for address, name in span.code.labels.items():
                if 0 <= address - span.code.address - span.offset < len(span.data):
                    row = start + int(batch.addresses[start:stop].searchsorted(np.uint64(address)))
                    if row < stop and batch.addresses[row] == address:
                        above[row] += lines.label(name, self._style)
        return sorted(((row, text.encode()) for row, text in above.items()), reverse=True)

    def _text(
        self, batch: Batch, found: BatchTexts, rows: slice, digits: int, above: list[tuple[int, bytes]]
    ) -> lines.Listed:
        entries, schedules = found.entries.columns(rows), found.schedules.columns(rows)
        self._fill_in_addresses(entries, batch, found, rows)
        if self._style is Style.PLAIN:
            columns = [_addresses_and_words(batch, rows, digits), *schedules, *entries]
        elif self._style is Style.EXACT:
            columns = [[lines.INDENT.encode()] * len(entries[0]), *schedules, *entries]
        else:
            alternating = filter(None, chain.from_iterable(zip_longest(entries, schedules)))
            columns = [_json_openings(batch, rows), *alternating, *_json_endings(batch, rows)]

        errors, in_full = 0, found.in_full[rows]
        if self._style is Style.PLAIN:  # an instruction too long for the column of words pushes its text aside
            in_full = in_full | (batch.sizes[rows] > _bytes_in_column(self._target))
        for index in np.flatnonzero(in_full).tolist():
            instruction = batch.decode(rows.start + index)
            errors += instruction.has_error
            for column in columns:
                column[index] = b""
            place = lines.place_in(batch.spans[batch.span_number(rows.start + index)].code, instruction.address)
            columns[0][index] = lines.line(instruction, self._style, digits, place).encode()
        while above and above[-1][0] < rows.stop:
            row, text = above.pop()
            columns[0][row - rows.start] = text + columns[0][row - rows.start]

        pieces: list[bytes] = [b""] * (len(columns) * len(entries[0]))
        for start, column in enumerate(columns):
            pieces[start :: len(columns)] = column
        return lines.Listed(b"".join(pieces), int(batch.sizes[rows].sum()), errors)

    def _fill_in_addresses(self, columns: list[list[bytes]], batch: Batch, found: BatchTexts, rows: slice) -> None:
        places = np.flatnonzero(found.is_relative[rows])
        entries, addresses = found.entries.numbers[rows][places].tolist(), batch.addresses[rows][places].tolist()
        relatives = list(map(self._table.relatives.__getitem__, entries))
        for column in columns:
            for index, (stand_in, distance), address in zip(places.tolist(), relatives, addresses, strict=True):
                column[index] = column[index].replace(stand_in, b"%#x" % (address + distance))


def _bytes_in_column(target: Target) -> int:
    """How many bytes of code the column of words has room for."""
    size = family_of(target).printed_word_size
    return (lines.word_column_width(target) + len(" ")) // (2 * size + len(" ")) * size


def _addresses_and_words(batch: Batch, rows: slice, digits: int) -> list[bytes]:
    family, addresses = family_of(batch.target), batch.addresses[rows]
    size, start = family.printed_word_size, digits + len(":  ")
    matrix = np.full((len(addresses), start + lines.word_column_width(batch.target) + len("  ")), ord(" "), np.uint8)
    _put(matrix, 0, _hex(addresses.astype(">u4" if digits <= 8 else ">u8"))[:, -digits:])
    matrix[:, digits] = ord(":")
    filled = min(_bytes_in_column(batch.target), max(int(batch.sizes[rows].max()), family.unit))
    for part, words in enumerate(batch.words[rows].view(f"<u{size}").T[: -(-filled // size)]):
        hexed = _hex(words.astype(f">u{size}"))
        if part * size >= family.unit:
            as_numbers, blank = hexed.view(f"u{2 * size}")[:, 0], np.frombuffer(b" " * 2 * size, f"u{2 * size}")
            hexed = np.where(batch.sizes[rows] > part * size, as_numbers, blank)[:, None].view(np.uint8)
        _put(matrix, start + part * (2 * size + 1), hexed)
    texts: list[bytes] = _rows(matrix).tolist()
    return texts


def _hex(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """A row of digits for each row of numbers, in the order of their bytes."""
    return np.frombuffer(hexlify(numbers.data), np.uint8).reshape(len(numbers), -1)


def _rows(matrix: NDArray[np.uint8], kind: str = "V") -> NDArray[Any]:
    """Each row as one item. The kind `S` drops closing NULs."""
    return matrix.view(f"{kind}{matrix.shape[1]}")[:, 0]


def _put(matrix: NDArray[np.uint8], column: int, text: NDArray[np.uint8]) -> None:
    """Writes a text into each row at `column`. Copying it as one item is several times faster than byte by byte."""
    _rows(matrix[:, column : column + text.shape[1]])[:] = _rows(text)


def _json_openings(batch: Batch, rows: slice) -> list[bytes]:
    digits = _hex(batch.words[rows])
    digits = digits * (np.arange(digits.shape[1]) < 2 * batch.sizes[rows, None])
    opening = b'{"arch": "%s", "address": %%d, "bytes": "%%s", ' % batch.target.id.encode()
    return [opening % pair for pair in zip(batch.addresses[rows].tolist(), _rows(digits, "S").tolist(), strict=True)]


def _json_endings(batch: Batch, rows: slice) -> tuple[list[bytes], list[bytes]]:
    """Two columns that close the JSON objects: the keys that a whole function shares, and each file offset."""
    shared: list[bytes] = []
    own: list[bytes] = []
    for number in range(batch.span_number(rows.start), batch.span_number(rows.stop - 1) + 1):
        code = batch.spans[number].code
        addresses = batch.addresses[max(rows.start, batch.bounds[number]) : min(rows.stop, batch.bounds[number + 1])]
        place = lines.place_in(code, code.address)
        ending = (", " + json.dumps(place)[1:] if place else "}").encode()
        if place.get("file_offset") is None:
            own += [b"\n"] * len(addresses)
        else:
            ending, shift = ending.rpartition(b" ")[0], place["file_offset"] - code.address
            own += [b" %d}\n" % (address + shift) for address in addresses.tolist()]
        shared += [ending] * len(addresses)
    return shared, own


def count_mnemonics(code: Code) -> Counter[str | None]:
    table = WordTable(code.target, Mnemonics(code.target))
    mix: Counter[str | None] = Counter()
    for batch in batches_of([code], Mnemonics.batch_units):
        found = table.look_up(batch)
        [mnemonics] = found.entries.columns(slice(None))
        for row in np.flatnonzero(found.in_full).tolist():
            mnemonics[row] = batch.decode(row).mnemonic
        mix.update(mnemonics)
    return mix
