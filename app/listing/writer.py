"""Lists a file's functions, in bulk where that is faster."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ..codec.api import decode
from ..codec.families import family_of
from ..inputs.containers import demangled
from . import lines
from .binary import Code
from .lines import Listed, Style


def list_functions(functions: Iterable[Code], style: Style, in_bulk: bool) -> Iterator[Listed]:
    """The listing in pieces. It is the same in bulk, which first costs the import of NumPy."""
    headings = lines.Headings(style)
    listers = {}
    for target, codes in groupby(functions, lambda code: code.target):
        headed = ((_heading(headings, code), code) for code in codes if code.window.size)
        if not (in_bulk and family_of(target).is_sequential):
            for heading, code in headed:
                yield Listed(heading.encode(), 0, 0)
                yield from _in_full(code, style)
            continue
        if target not in listers:
            from .bulk import BulkLister

            listers[target] = BulkLister(target, style)
        for heading, code in headed:
            yield from listers[target].add(heading, code)
        yield from listers[target].finish()


def _heading(headings: lines.Headings, code: Code) -> str:
    title = str(code.source) if code.source else None
    readable = code.function and demangled(code.function)
    return headings.before(title, code.function, readable, code.address, code.window.size)


def _in_full(code: Code, style: Style) -> Iterator[Listed]:
    digits = lines.address_digits(code.address + code.window.size)
    instructions = decode(code.target, code.window.read(), code.address, code.kind)
    for instruction, repeats in lines.rows(instructions, code.target, style):
        name = code.labels.get(instruction.address)
        text = lines.label(name, style) if name else ""
        text += lines.line(instruction, style, digits, lines.place_in(code, instruction.address))
        text += lines.REPEAT * bool(repeats)
        yield Listed(text.encode(), len(instruction.data) * (1 + repeats), instruction.has_error)
