"""The words of many like lines, kept in a temporary file once they pass a few megabytes."""

import marshal
from collections.abc import Iterator
from itertools import accumulate
from math import gcd
from tempfile import SpooledTemporaryFile

from .model import Statements, Word, reverse_groups

_MOST_BYTES_IN_MEMORY = 8 << 20


class Spool(SpooledTemporaryFile[bytes]):
    """It lasts as long as anything that it holds is wanted."""

    def __init__(self) -> None:
        super().__init__(_MOST_BYTES_IN_MEMORY)

    def __del__(self) -> None:
        self.close()

    def put(self, data: bytes) -> range:
        start = self.seek(0, 2)
        return range(start, start + self.write(data))

    def get(self, place: range) -> bytes:
        self.seek(place.start)
        return self.read(len(place))


class LikeLines:
    """Stands in a stretch for the words of adjacent records. A record is one instruction, or one row of a dump.

    It answers as a `Word` does, so most code need not tell them apart.
    """

    __slots__ = ("_columns", "_spool", "_written", "assembly", "grain", "line", "size", "statement_count", "width")
    readable = True

    def __init__(
        self,
        spool: Spool,
        written: bytes,
        width: int,
        sizes: list[int],
        lines: list[int],
        lines_below: tuple[int, ...],
        texts: list[str],
    ) -> None:
        """`sizes`, `lines` and any `texts` are by record. `lines_below` is by word, as far as a record has lines."""
        self._spool, self._written = spool, spool.put(written)
        self._columns = spool.put(marshal.dumps((sizes, lines, lines_below, "\n".join(texts))))
        self.size, self.width, self.line = len(written), width, lines[0]
        self.assembly, self.statement_count = texts[0] if texts else None, len(texts)
        self.grain = gcd(*set(sizes)) if texts else 0
        """Statements start at multiples of this many bytes."""

    @property
    def written(self) -> bytes:
        return self._spool.get(self._written)

    @property
    def as_numbers(self) -> bytes:
        return reverse_groups(self.written, self.width)

    def statements(self, address: int) -> Statements:
        sizes, lines, _, texts = self._load()
        return Statements(list(accumulate(sizes[:-1], initial=address)), texts, lines)

    def words(self) -> Iterator[Word]:
        (sizes, lines, lines_below, texts), written = self._load(), self.written
        for record, (start, size) in enumerate(zip(accumulate(sizes, initial=0), sizes, strict=False)):
            for index, at in enumerate(range(start, start + size, self.width)):
                line = lines[record] + lines_below[min(index, len(lines_below) - 1)]
                yield Word(written[at : at + self.width], line, texts[record] if texts and not index else None)

    def _load(self) -> tuple[list[int], list[int], tuple[int, ...], list[str]]:
        sizes, lines, lines_below, texts = marshal.loads(self._spool.get(self._columns))
        return sizes, lines, lines_below, texts.split("\n") if texts else []
