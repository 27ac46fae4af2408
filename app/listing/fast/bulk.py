"""Whole listings at speed: lines are put together in arrays from pieces that were each formatted once."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from ...isa.target import Target
from ...objects.binary import Code
from .. import lines
from ..lines import Style
from .distinct import WordTable
from .formatters import Formatter, Found
from .framing import Batch
from .plain_lines import Plain

_HEAP_BYTES = 31 << 20


def formatter_for(style: Style) -> type[Formatter]:
    """Imports only what the style needs: plain text does without the encoder and the tables of effects."""
    if style is Style.EXACT:
        from .exact_lines import Exact

        return Exact
    if style is Style.JSON:
        from .json_lines import Json

        return Json
    return Plain


@cache
def _reserve_heap() -> None:
    """Spares a listing a fifth of its time, which would go into page faults on arrays that live for one batch.

    Once glibc has freed a block of this size, it keeps smaller ones in its heap, and keeps that from shrinking.
    The second block then lies in the heap, and NumPy asks for huge pages there. Neither is ever touched.
    """
    for _ in range(2):
        np.empty(_HEAP_BYTES, np.uint8)


class BulkLister:
    """Lists functions of one target, remembering their words from one batch to the next."""

    def __init__(self, target: Target, style: Style) -> None:
        _reserve_heap()
        self._target, self._style = target, style
        self._table = WordTable(target, formatter_for(style))
        self._headings: deque[str] = deque()  # of the functions that are read and not yet listed

    def list_functions(self, headed: Iterable[tuple[Code, str]], fewest_digits: int = 0) -> Iterator[lines.Listed]:
        """Addresses have as many digits as their function needs, and at least `fewest_digits`."""

        def functions() -> Iterator[Code]:
            for code, heading in headed:
                self._headings.append(heading)
                yield code

        for batch, found in self._table.read(functions()):
            above = self._lines_above(batch)
            digits = [lines.address_digits(span.code.address + span.code.window.size) for span in batch.spans]
            digits = [max(own, fewest_digits) for own in digits]
            wider = [row for row, pair in zip(batch.bounds[1:], pairwise(digits), strict=False) if pair[0] != pair[1]]
            cuts = sorted({*range(0, len(batch), self._table.formatter.lines_at_once), *wider, len(batch)})
            for start, stop in pairwise(cuts):
                yield self._text(batch, found, slice(start, stop), digits[batch.span_number(start)], above)
            del batch, found  # see `batches_of`

    def texts(self, functions: Iterable[Code]) -> Iterator[tuple[Code, bytes, list[int], list[str]]]:
        """For each span: its function, its bytes, and its instructions' addresses and texts. The style must be plain.

        A text has its line's remark and notes. It is empty for a word that must be decoded in full.
        """
        for batch, found in self._table.read(functions):
            assert isinstance(self._table.formatter, Plain)
            texts = self._table.formatter.texts(found)
            for span, (start, stop) in zip(batch.spans, pairwise(batch.bounds), strict=True):
                data = span.data[: int(batch.sizes[start:stop].sum())]
                yield span.code, data, batch.addresses[start:stop].tolist(), texts[start:stop]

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
        self, batch: Batch, found: Found, rows: slice, digits: int, above: list[tuple[int, bytes]]
    ) -> lines.Listed:
        found, inserted, errors = found.part(rows), dict[int, bytes](), 0
        while above and above[-1][0] < rows.stop:
            row, text = above.pop()
            inserted[row - rows.start] = text
        for index in found.in_full.nonzero()[0].tolist():
            instruction = batch.decode(rows.start + index)
            errors += instruction.has_error
            place = lines.place_in(batch.spans[batch.span_number(rows.start + index)].code, instruction.address)
            inserted[index] = inserted.get(index, b"") + lines.line(instruction, self._style, digits, place).encode()
        output = self._table.formatter.lines(batch, rows, found, digits, inserted)
        return lines.Listed(output, int(batch.sizes[rows].sum()), errors)


def count_mnemonics(code: Code) -> Counter[str | None]:
    table = WordTable(code.target, Plain)
    mix: Counter[str | None] = Counter()
    for batch, found in table.read([code]):
        for variant, count in table.count_variants(found.entries[~found.in_full]):
            mix[variant.mnemonic] += count
        mix.update(batch.decode(row).mnemonic for row in found.in_full.nonzero()[0].tolist())
    return mix
