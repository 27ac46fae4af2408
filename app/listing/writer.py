"""Lists a file's functions, in bulk where that is faster."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, groupby
from typing import TYPE_CHECKING

from ..codec.api import decode, words_of
from ..codec.decoder import StreamDecoder
from ..codec.registry import part_of, programs_of
from ..isa.target import Target
from ..objects.binary import Code
from ..objects.names import Demangler
from ..objects.source_format import SourceFormat
from . import lines
from .lines import Listed, Style

if TYPE_CHECKING:
    from .fast.bulk import BulkLister

# For less code, importing NumPy takes longer than it saves.
_BULK_FROM_BYTES = {Style.PLAIN: 64 << 10, Style.EXACT: 16 << 10, Style.JSON: 8 << 10}


def list_functions(functions: Iterable[Code], style: Style, in_bulk: bool | None = None) -> Iterator[Listed]:
    """The listing in pieces. It is the same in bulk, which by default is for much code."""
    if in_bulk is None:
        functions, in_bulk = _has_more_than(_BULK_FROM_BYTES[style], iter(functions))
    listers: dict[Target, BulkLister | _WordLister] = {}
    for target, headed in groupby(_headed(functions, style), lambda pair: pair[0].target):
        if target not in listers:
            listers[target] = (
                _bulk_lister(target, style) if in_bulk and not programs_of(target) else _WordLister(target, style)
            )
        yield from listers[target].list_functions(headed)


def _has_more_than(size: int, functions: Iterator[Code]) -> tuple[Iterable[Code], bool]:
    """The same functions, of which it has looked at the first few, and whether they have more bytes than this."""
    first = []
    for code in functions:
        first.append(code)
        if (size := size - code.window.size) < 0:
            break
    return chain(first, functions), size < 0


def _bulk_lister(target: Target, style: Style) -> "BulkLister":
    from .fast.bulk import BulkLister

    return BulkLister(target, style)


class _WordLister:
    """Lists functions of one target word by word, and makes the line of a word that recurs only once."""

    def __init__(self, target: Target, style: Style) -> None:
        self._target, self._style, self._decoder = target, style, StreamDecoder(target)
        self._writer_for = cache(lambda digits: lines.LineWriter(style, digits, {}))

    def list_functions(self, headed: Iterable[tuple[Code, str]]) -> Iterator[Listed]:
        for code, heading in headed:
            yield Listed(heading.encode(), 0, 0)
            if programs_of(self._target) or self._style is Style.JSON:  # each object has its own file offset
                yield from _in_full(code, self._style)
            else:
                yield self._list(code)

    def _list(self, code: Code) -> Listed:
        decode_word, line = (
            self._decoder.shared,
            self._writer_for(lines.address_digits(code.address + code.window.size)).line,
        )
        texts, errors, address = [], 0, code.address
        for word in words_of(self._target, code.window.read()):
            if name := code.labels.get(address):
                texts.append(lines.label(name, self._style))
            instruction = decode_word(word, address)
            texts.append(line(instruction, address))
            errors += bool(instruction.problems) and instruction.has_error
            address += len(word)
        return Listed("".join(texts).encode(), code.window.size, errors)


def list_with_labels(functions: Iterable[Code]) -> Iterator[Listed]:
    """An exact listing whose lines can be moved. A program's own text places itself, and needs no labels."""
    from ..analysis.decoding import StepTable
    from ..analysis.function import MAX_CODE_BYTES, Function
    from .labelled import LabelledListing, Names

    names, table_of = Names(), cache(StepTable)
    for code, heading in _headed(functions, Style.EXACT):
        yield Listed(heading.encode(), 0, 0)
        if programs_of(code.target) or code.window.size > MAX_CODE_BYTES:
            yield from _in_full(code, Style.EXACT)
            continue
        function = Function.of_code(code)
        function.table = table_of(code.target)
        text, errors = LabelledListing(function, names).text()
        yield Listed(text.encode(), code.window.size, errors)


def _headed(functions: Iterable[Code], style: Style) -> Iterator[tuple[Code, str]]:
    """Names are demangled a module at a time, which is much quicker than one by one."""
    headings = lines.Headings(style)
    for source, module in groupby((code for code in functions if code.window.size), lambda code: code.source):
        codes, title = list(module), str(source) if source else None
        symbols = [code.function or "" for code in codes]
        for code, name in zip(codes, symbols if style is Style.JSON else Demangler().each(symbols), strict=True):
            mode = lines.mode_heading(code.target, code.is_mode_assumed)
            heading = headings.before(title, code.function, name, code.address, code.window.size, mode)
            yield (
                code,
                heading + (part_of(SourceFormat, code.target).header_lines(code) if style is Style.EXACT else ""),
            )


def _in_full(code: Code, style: Style) -> Iterator[Listed]:
    digits = lines.address_digits(code.address + code.window.size)
    instructions = decode(code.target, code.window.read(), code.address, code.kind)
    for instruction, repeats in lines.rows(instructions, code.target, style):
        name = code.labels.get(instruction.address)
        text = lines.label(name, style) if name else ""
        text += lines.line(instruction, style, digits, lines.place_in(code, instruction.address))
        text += lines.REPEAT * bool(repeats)
        yield Listed(text.encode(), len(instruction.data) * (1 + repeats), instruction.has_error)
