"""The directives that give bytes or move the address: data, filler, alignment and `.org`."""

import codecs
import re
import struct
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ..codec.addresses import ADDRESS_SPACE
from ..codec.diagnosis import EncodeError
from ..isa.expressions import NAME, Expression, parse_expression
from .statements import STRING
from .symbol_table import Symbols, is_constant
from .tool_text import in_any_family

_DIRECTIVE = re.compile(r"\s*(\.\w[\w.]*)")
_SEPARATOR = re.compile(r"\s*+,?\s*+")
_RELOCATED = re.compile(rf"{NAME}@")
_STRINGS = re.compile(rf"\s*+(?:{STRING}\s*+,?\s*+)++")
_WIDTHS = {
    ".byte": 1,
    ".short": 2,
    ".hword": 2,
    ".2byte": 2,
    ".long": 4,
    ".int": 4,
    ".4byte": 4,
    ".quad": 8,
    ".8byte": 8,
}
_FLOAT_FORMATS = {".float": "<f", ".single": "<f", ".double": "<d"}
_ALIGNMENT = re.compile(r"\.(?:(p2)align|balign|align(?![wl]))([wl]?)")
_DESCRIPTIVE = (
    r"text|section|global|globl|extern|weak|protected|hidden|internal|type|size|target|local|no_dead_strip|file|loc"
    r"|ident|cfi_\w+|addrsig(_sym)?|comm|lcomm|print|warning|line|symver|cg_profile"
)


class LateValue(NamedTuple):
    offset: int
    width: int
    expression: Expression


@dataclass
class Layout:
    """What a directive does: it moves to `address`, and there gives `data` so many `times`."""

    address: int
    data: bytes = b""
    times: int = 1
    late: list[LateValue] = field(default_factory=list)  # zeros stand in for these in `data`
    code_padding: int = 0  # bytes that are to be filled with instructions, where they are code
    boundary: int = 0  # that it aligns to


def read_directive(text: str, address: int) -> tuple[int, bytes] | None:
    """For a listing or a patch, which has no symbols or filler: the address and the bytes. None for an instruction."""
    symbols = Symbols({})
    if not (layout := lay_out(text, address, symbols)):
        return None
    if layout.code_padding or layout.times > 1:
        raise EncodeError(text.index("."), f"{text.split()[0]} would add padding here: write the padding out")
    return layout.address, settle(layout, symbols) * layout.times


def read_boundary(text: str) -> int | None:
    """What an alignment directive makes the address a multiple of."""
    directive = _DIRECTIVE.match(text)
    if directive and (alignment := _ALIGNMENT.fullmatch(directive[1].lower())):
        return _boundary(alignment, _Arguments(text, directive.end(), Symbols({})))
    return None


def lay_out(text: str, address: int, symbols: Symbols, is_source: bool = False) -> Layout | None:
    """None for an instruction. A text `is_source` once it has named a section."""
    if text.strip() == "...":
        raise EncodeError(text.index("."), "the listing leaves zero bytes out here: llvm-objdump -z prints them")
    if not (directive := _DIRECTIVE.match(text)):
        return None
    name, arguments = directive[1].lower(), _Arguments(text, directive.end(), symbols)
    if name in _WIDTHS:
        return _integers(Layout(address), _WIDTHS[name], arguments, symbols)
    if _descriptive_directive().fullmatch(name):
        return Layout(address)
    if name in _FLOAT_FORMATS:
        return Layout(address, _floats(text, directive.end(), _FLOAT_FORMATS[name]))
    if name in (".ascii", ".asciz", ".string"):
        return Layout(address, _strings(text, directive.end(), b"" if name == ".ascii" else b"\0"))
    if alignment := _ALIGNMENT.fullmatch(name):
        layout = _align(address, alignment, arguments)
    elif name == ".org":
        layout = _move(address, arguments, symbols, is_source)
    elif name in (".zero", ".space", ".skip"):
        count = arguments.number(0, ADDRESS_SPACE)
        layout = Layout(address, _bytes(arguments.optional(1) or 0, 1), count)
    elif name == ".fill":
        count, width = arguments.number(0, ADDRESS_SPACE), arguments.number(0, 9) if arguments.remain else 1
        layout = Layout(address, _bytes((arguments.optional(8) or 0) % (1 << 32), width), count)
    else:
        reason = "isaview writes no relocations" if name == ".reloc" else "it is no macro of this text either"
        raise EncodeError(directive.start(1), f"the directive {directive[1][:40]} is not supported: {reason}")
    if arguments.remain:
        raise EncodeError(arguments.start, f"{name} takes nothing more")
    return layout


def settle(layout: Layout, symbols: Symbols) -> bytes:
    """Its data, once all symbols are defined."""
    data = bytearray(layout.data)
    for offset, width, expression in layout.late:
        data[offset : offset + width] = _bytes(_fitting(symbols.number(expression), width, 0), width)
    return bytes(data)


class _Arguments:
    """Expressions, with commas or blanks between them."""

    def __init__(self, text: str, start: int, symbols: Symbols) -> None:
        self._text, self._symbols = text.rstrip(), symbols
        self.start = len(self._text) - len(self._text[start:].lstrip())

    @property
    def remain(self) -> bool:
        return self.start < len(self._text)

    def expression(self, ahead: int = 0) -> Expression:
        """`.` stands for the place so many bytes `ahead` of the directive."""
        text, start = self._text, self.start
        if _RELOCATED.match(text, start):
            raise EncodeError(start, "this needs a relocation, which only a linker can fill in")
        found = parse_expression(text, start, bool)
        if not found or text[found[0] : found[0] + 1].strip(", \t"):
            raise EncodeError(start, f"expected a number, not {text[start:].partition(',')[0][:40]!r}")
        self._pass_separator(found[0])
        return self._symbols.bind(found[1], ahead)

    def number(self, lowest: int, limit: int) -> int:
        start = self.start
        return _in_range(self._symbols.number(self.expression(), start), lowest, limit, start)

    def optional(self, width: int) -> int | None:
        if self.remain and self._text[self.start] != ",":
            return self.number(-(1 << 8 * width - 1), 1 << 8 * width)
        self._pass_separator(self.start)
        return None

    def _pass_separator(self, start: int) -> None:
        separator = _SEPARATOR.match(self._text, start)
        self.start = separator.end() if separator else start


def _integers(layout: Layout, width: int, arguments: _Arguments, symbols: Symbols) -> Layout:
    items = list[bytes]()
    while arguments.remain or not items:
        start, expression = arguments.start, arguments.expression(len(items) * width)
        if not (is_known := is_constant(expression)):
            layout.late.append(LateValue(len(items) * width, width, expression))
        items.append(_bytes(_fitting(symbols.number(expression, start), width, start) if is_known else 0, width))
    layout.data = b"".join(items)
    return layout


def _floats(text: str, start: int, struct_format: str) -> bytes:
    try:
        return b"".join(struct.pack(struct_format, float(item)) for item in text[start:].split(","))
    except (ValueError, OverflowError):
        raise EncodeError(start + 1, "expected floats that fit, with commas between them") from None


def _strings(text: str, start: int, ending: bytes) -> bytes:
    try:
        if _STRINGS.fullmatch(text, start):
            strings = re.findall(STRING, text[start:])
            return b"".join(codecs.escape_decode(string[1:-1].encode())[0] + ending for string in strings)
    except ValueError:
        pass
    raise EncodeError(start + 1, "expected strings in double quotes")


def _boundary(alignment: re.Match[str], arguments: _Arguments) -> int:
    start = arguments.start
    boundary = 1 << arguments.number(0, 32) if alignment[1] else arguments.number(0, 1 << 32) or 1
    if boundary.bit_count() > 1:
        raise EncodeError(start, f"{boundary} is not a power of 2")
    return boundary


def _align(address: int, alignment: re.Match[str], arguments: _Arguments) -> Layout:
    width = {"": 1, "w": 2, "l": 4}[alignment[2]]
    boundary, fill, most = _boundary(alignment, arguments), arguments.optional(width), arguments.optional(8)
    gap = -address % boundary
    if most and gap > most:
        return Layout(address)
    if fill is None or not gap:
        return Layout(address, code_padding=gap, boundary=boundary)
    if gap % width:
        raise EncodeError(0, f"the {gap} bytes of padding are no multiple of the filler's {width}")
    return Layout(address, _bytes(fill, width), gap // width, boundary=boundary)


def _move(address: int, arguments: _Arguments, symbols: Symbols, is_source: bool) -> Layout:
    """In an exact listing `.org` only says where the code was. In a source it pads, as it does in llvm-mc."""
    start, place = arguments.start, arguments.expression()
    by_label = None if is_constant(place) else symbols.address_in(symbols.section_here, place)
    wanted = _in_range(symbols.number(place) if by_label is None else by_label, -(1 << 63), ADDRESS_SPACE, start)
    fill = arguments.optional(1)
    if not is_source and by_label is None and fill is None:
        return Layout(wanted % ADDRESS_SPACE)
    if wanted < address:
        raise EncodeError(start, f"the code has already reached {address:#x}, and .org cannot go back")
    symbols.has_measured = True
    return Layout(address, _bytes(fill or 0, 1), wanted - address)


def _fitting(number: int, width: int, offset: int) -> int:
    return _in_range(number, -(1 << 8 * width - 1), 1 << 8 * width, offset)


def _in_range(number: int, lowest: int, limit: int, offset: int) -> int:
    if not lowest <= number < limit:
        raise EncodeError(offset, f"{number:#x} is out of range: expected {lowest:#x} to {limit - 1:#x}")
    return number


def _bytes(number: int, width: int) -> bytes:
    return (number % (1 << 8 * width)).to_bytes(width, "little")


@cache
def _descriptive_directive() -> re.Pattern[str]:
    """These directives only name or describe things, so skipping them changes no byte."""
    of_families = in_any_family(lambda tools: tools.header_directives + tools.descriptive_directives)
    return re.compile(rf"\.(?:{_DESCRIPTIVE}|{of_families})")
