"""Writes the listing of a paste or of a file's functions to a stream."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, BinaryIO

from ..codec.api import decode
from ..codec.families import family_of
from ..inputs.containers import demangled
from ..isa.target import Target
from . import lines
from .binary import Code
from .lines import Style

if TYPE_CHECKING:
    from .bulk import BulkLister

# Below this much code, importing NumPy takes longer than it saves.
_BULK_FROM_BYTES = 16 << 10


class ListingWriter:
    def __init__(self, output: BinaryIO, style: Style, bulk_from: int = _BULK_FROM_BYTES) -> None:
        self._output, self._style = output, style
        self._headings = lines.Headings(style)
        self._until_bulk = bulk_from
        self._listers: dict[Target, BulkLister] = {}
        self.errors = 0

    def write(self, functions: Iterable[Code], advance: Callable[[int], object] = lambda size: None) -> None:
        """`advance` is told of each run of code bytes that has been listed."""
        for code in functions:
            title = str(code.source) if code.source else None
            readable = code.function and demangled(code.function)
            heading = self._headings.before(title, code.function, readable, code.address, code.window.size)
            self._output.write(heading.encode())
            self._until_bulk -= code.window.size
            in_bulk = self._until_bulk < 0 and family_of(code.target).is_sequential
            pieces = self._lister(code.target).text(code, self._headings) if in_bulk else self._in_full(code)
            for text, size, errors in pieces:
                self._output.write(text)
                self.errors += errors
                advance(size)

    def _lister(self, target: Target) -> "BulkLister":
        if target not in self._listers:
            from .bulk import BulkLister

            self._listers[target] = BulkLister(target, self._style)
        return self._listers[target]

    def _in_full(self, code: Code) -> Iterator[tuple[bytes, int, int]]:
        digits = lines.address_digits(code.address + code.window.size)
        for instruction in decode(code.target, code.window.read(), code.address, code.kind):
            label = code.labels.get(instruction.address)
            text = self._headings.label(label) if label else ""
            text += lines.line(instruction, self._style, digits, lines.place_in(code, instruction.address))
            yield text.encode(), len(instruction.data), instruction.has_error
