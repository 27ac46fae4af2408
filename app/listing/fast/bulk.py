"""Whole listings at speed: lines are put together in arrays from pieces that were each formatted once."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, zip_longest

import numpy as np
from numpy.typing import NDArray

from ...codec.registry import family_of
from ...isa.target import Target
from ...objects.binary import Code
from .. import lines
from ..lines import Style
from .digits import as_items, hex_digits
from .distinct import BatchTexts, WordTable
from .formatters import Mnemonics, Plain
from .framing import Batch, batches_of

# So many lines stay in the processor's cache while they are put together.
LINES_AT_ONCE = {Style.PLAIN: 1 << 12, Style.EXACT: 1 << 12, Style.JSON: 1 << 9}


def formatter_for(style: Style) -> type[Plain]:
    """Imports only what the style needs: plain text does without the encoder and the tables of effects."""
    if style is Style.EXACT:
        from .exact_lines import Exact

        return Exact
    if style is Style.JSON:
        from .json_lines import Json

        return Json
    return Plain


class BulkLister:
    """Lists functions of one target, remembering their words from one batch to the next."""

    def __init__(self, target: Target, style: Style) -> None:
        self._target, self._style = target, style
        self._formatter = formatter_for(style)(target)
        self._table = WordTable(target, self._formatter)
        self._headings: deque[str] = deque()  # of the functions that are read and not yet listed

    def list_functions(self, headed: Iterable[tuple[Code, str]], fewest_digits: int = 0) -> Iterator[lines.Listed]:
        """Addresses have as many digits as their function needs, and at least `fewest_digits`."""

        def functions() -> Iterator[Code]:
            for code, heading in headed:
                self._headings.append(heading)
                yield code

        for batch in batches_of(functions(), self._formatter.batch_units * family_of(self._target).unit):
            found, above = self._table.look_up(batch), self._lines_above(batch)
            digits = [lines.address_digits(span.code.address + span.code.window.size) for span in batch.spans]
            digits = [max(own, fewest_digits) for own in digits]
            wider = [row for row, pair in zip(batch.bounds[1:], pairwise(digits), strict=False) if pair[0] != pair[1]]
            cuts = sorted({*range(0, len(batch), LINES_AT_ONCE[self._style]), *wider, len(batch)})
            for start, stop in pairwise(cuts):
                yield self._text(batch, found, slice(start, stop), digits[batch.span_number(start)], above)

    def texts(self, functions: Iterable[Code]) -> Iterator[tuple[Code, bytes, list[int], list[str]]]:
        """For each span: its function, its bytes, and its instructions' addresses and texts. The style must be plain.

        A text has its line's remark and notes. It is empty for a word that must be decoded in full.
        """
        for batch in batches_of(functions, self._formatter.batch_units * family_of(self._target).unit):
            found, rows = self._table.look_up(batch), slice(0, len(batch))
            entries = found.entries.columns(rows)
            self._fill_in_addresses(entries, batch, found, rows)
            for row in np.flatnonzero(found.in_full).tolist():
                entries[0][row] = b"\n"
            for span, (start, stop) in zip(batch.spans, pairwise(batch.bounds), strict=True):
                data, texts = span.data[: int(batch.sizes[start:stop].sum())], b"".join(entries[0][start:stop])
                yield span.code, data, batch.addresses[start:stop].tolist(), texts.decode()[:-1].split("\n")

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
            from .json_lines import json_endings, json_openings

            alternating = filter(None, chain.from_iterable(zip_longest(entries, schedules)))
            columns = [json_openings(batch, rows), *alternating, *json_endings(batch, rows)]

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
    _put(matrix, 0, hex_digits(addresses.astype(">u4" if digits <= 8 else ">u8"))[:, -digits:])
    matrix[:, digits] = ord(":")
    filled = min(_bytes_in_column(batch.target), max(int(batch.sizes[rows].max()), family.unit))
    for part, words in enumerate(batch.words[rows].view(f"<u{size}").T[: -(-filled // size)]):
        hexed = hex_digits(words.astype(f">u{size}"))
        if part * size >= family.unit:
            as_numbers, blank = hexed.view(f"u{2 * size}")[:, 0], np.frombuffer(b" " * 2 * size, f"u{2 * size}")
            hexed = np.where(batch.sizes[rows] > part * size, as_numbers, blank)[:, None].view(np.uint8)
        _put(matrix, start + part * (2 * size + 1), hexed)
    texts: list[bytes] = as_items(matrix).tolist()
    return texts


def _put(matrix: NDArray[np.uint8], column: int, text: NDArray[np.uint8]) -> None:
    """Writes a text into each row at `column`. Copying it as one item is several times faster than byte by byte."""
    as_items(matrix[:, column : column + text.shape[1]])[:] = as_items(text)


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
