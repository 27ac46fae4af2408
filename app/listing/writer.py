"""Lists a file's functions, in bulk where that is faster."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from ..codec.api import decode
from ..codec.registry import part_of, programs_of
from ..objects.binary import Code
from ..objects.names import Demangler
from ..objects.source_format import SourceFormat
from . import lines
from .lines import Listed, Style


def list_functions(functions: Iterable[Code], style: Style, in_bulk: bool) -> Iterator[Listed]:
    """The listing in pieces. It is the same in bulk, which first costs the import of NumPy."""
    listers = {}
    for target, headed in groupby(_headed(functions, style), lambda pair: pair[0].target):
        if not in_bulk or programs_of(target):
            for code, heading in headed:
                yield Listed(heading.encode(), 0, 0)
                yield from _in_full(code, style)
            continue
        if target not in listers:
            from .fast.bulk import BulkLister

            listers[target] = BulkLister(target, style)
        yield from listers[target].list_functions(headed)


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
