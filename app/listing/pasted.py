"""Writes an interpreted paste out again: as a listing, as a link, or as text to edit."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING

from ..codec.instruction import Instruction
from ..isa.target import Target
from ..paste.interpretation import Interpretation
from ..paste.links import pack, spell_bytes
from ..paste.pieces import PastedBlock, Span
from . import lines
from .lines import Style

if TYPE_CHECKING:
    from ..objects.binary import Code
    from .fast.bulk import BulkLister

# A request line must stay under the 8 KB that proxies allow, with room for the path and other parameters.
MAX_LINK_CHARACTERS = 7600
_SHORT_LINK_BYTES = 64
_MOST_EDITABLE_INSTRUCTIONS = 20_000  # a longer listing could pass the site's limits on a paste
_EDITABLE_ROW_BYTES = 16
_LINES_AT_ONCE = 1024
_UNSAFE_IN_HEADING = r"\\|&(?=#)|(?<=[0-9a-f]{4}):(?=\s)"


def list_paste(interpretation: Interpretation, style: Style, names_target: bool = False) -> Iterator[str]:
    """The lines that the command prints. Where the blocks have several targets, those are always named."""
    digits = _address_digits(interpretation)
    for block, heading in _headed(interpretation, style, names_target):
        yield heading
        yield from _lines_of(block, block.instructions, style, digits)


class PasteLister:
    """Lists a paste of any length. The words of a long one are decoded in bulk, once for its survey and its listing."""

    def __init__(self) -> None:
        self._listers: dict[tuple[Target, Style], BulkLister] = {}

    def texts(self, target: Target, blocks: Iterable[PastedBlock]) -> Iterator[Span]:
        """What `read_paste` takes as `bulk_texts`."""
        waiting: deque[tuple[Code, PastedBlock]] = deque()

        def functions() -> "Iterator[Code]":
            for block in blocks:
                waiting.append((_as_code(block, block.address, block.read()), block))
                yield waiting[-1][0]

        for code, data, addresses, texts in self._lister(target, Style.PLAIN).texts(functions()):
            while waiting[0][0] is not code:
                waiting.popleft()
            yield Span(waiting[0][1], data, addresses, texts)

    def listing(self, interpretation: Interpretation, style: Style) -> Iterator[lines.Output]:
        """The same text as `list_paste`, in pieces."""
        if not interpretation.is_in_bulk:
            yield from _in_pieces(list_paste(interpretation, style))
            return
        digits = _address_digits(interpretation)
        for target, headed in groupby(
            _headed(interpretation, style), lambda pair: pair[0].suits_bulk and pair[0].target
        ):
            if target:
                yield from self._in_bulk(target, headed, style, digits)
            else:
                for block, heading in headed:
                    yield from _in_pieces(chain([heading], _lines_of(block, block.instructions, style, digits)))

    def _in_bulk(
        self, target: Target, headed: Iterable[tuple[PastedBlock, str]], style: Style, digits: int
    ) -> Iterator[lines.Output]:
        above: list[str] = []

        def functions() -> "Iterator[tuple[Code, str]]":
            """An instruction with a note on the paste's text is cut out, and its line heads the code after it."""
            for block, heading in headed:
                above.append(heading)
                data, start = block.read(), 0
                for noted in [*(block.noted[address] for address in sorted(block.noted)), None]:
                    stop = noted.address - block.address if noted else len(data)
                    if start < stop:
                        yield _as_code(block, block.address + start, data[start:stop]), "".join(above)
                        above.clear()
                    if noted:
                        above.extend(_lines_of(block, [noted], style, digits))
                        start = stop + len(noted.data)

        yield from (listed.text for listed in self._lister(target, style).list_functions(functions(), digits))
        yield "".join(above).encode()

    def _lister(self, target: Target, style: Style) -> "BulkLister":
        from .fast.bulk import BulkLister

        if (target, style) not in self._listers:
            self._listers[target, style] = BulkLister(target, style)
        return self._listers[target, style]


def _as_code(block: PastedBlock, address: int, data: bytes) -> "Code":
    from ..objects.binary import Code
    from ..objects.window import Window

    return Code(block.target, address, Window.of_unpacked(data), block.function)


def _address_digits(interpretation: Interpretation) -> int:
    return lines.address_digits(max(block.address + block.size for block in interpretation.blocks))


def _headed(
    interpretation: Interpretation, style: Style, names_target: bool = False
) -> Iterator[tuple[PastedBlock, str]]:
    headings, names_target = lines.Headings(style), names_target or interpretation.is_mixed
    for block in interpretation.blocks:
        title = block.arch if names_target else None
        mode = lines.mode_heading(block.target, block.is_mode_assumed)
        yield block, headings.before(title, _heading_name(block), None, block.address, block.size, mode)


def _lines_of(block: PastedBlock, instructions: Iterable[Instruction], style: Style, digits: int) -> Iterator[str]:
    writer = lines.LineWriter(style, digits, {"function": block.function} if block.function else {})
    for instruction, repeats in lines.rows(instructions, block.target, style):
        yield writer.line(instruction, instruction.address) + lines.REPEAT * bool(repeats)


def _in_pieces(texts: Iterator[str]) -> Iterator[bytes]:
    """Many lines at a time, which is quicker to write."""
    while piece := list(islice(texts, _LINES_AT_ONCE)):
        yield "".join(piece).encode()


def link_text(interpretation: Interpretation) -> str | None:
    """What a link's query holds in place of the paste, beside `arch`, `wave` and `kind`. None if that is too long."""
    blocks = interpretation.blocks
    if len(blocks) == 1 and not blocks[0].address and len(blocks[0].data) <= _SHORT_LINK_BYTES:
        return spell_bytes(blocks[0].data)
    if sum(len(block.data) for block in blocks) > 32 * MAX_LINK_CHARACTERS:
        return None
    link = pack(_as_bytes(blocks, interpretation.is_mixed))
    return link if len(link) <= MAX_LINK_CHARACTERS else None


def packed_text(interpretation: Interpretation) -> str:
    """The `z:` spelling at any length, with targets, addresses and function names. Only `kind` travels apart."""
    return pack(_as_bytes(interpretation.blocks, names_target=True))


def editable_text(interpretation: Interpretation) -> str:
    """A paste that gives the same blocks again: their listing, or rows of bytes where that would be too long."""
    if sum(len(block.instructions) for block in interpretation.blocks) > _MOST_EDITABLE_INSTRUCTIONS:
        return _as_bytes(interpretation.blocks, names_target=True, row_bytes=_EDITABLE_ROW_BYTES)
    return "".join(list_paste(interpretation, Style.PLAIN, names_target=True))


def _as_bytes(blocks: list[PastedBlock], names_target: bool, row_bytes: int | None = None) -> str:
    text = []
    target = function = None
    names_mode = names_target or len({block.target.mode for block in blocks}) > 1
    for block in blocks:
        if names_target and block.target.usual is not target:
            target, function = block.target.usual, None
            text.append(f".target {block.arch}")
        if block.function != function:
            function = block.function
            text.append(f"// Function: {_heading_name(block) or ''}")
        if names_mode and block.target.mode:
            text.append(lines.comment(lines.mode_heading(block.target, block.is_mode_assumed)))
        step = row_bytes or len(block.data)
        rows = (spell_bytes(block.data[start : start + step]) for start in range(0, len(block.data), step))
        text.append(f"address={block.address:#x} " + "\n".join(rows))
    return "\n".join(text)


def _heading_name(block: PastedBlock) -> str | None:
    """A function's name, without what would read as an escape, a line break or an address when it is pasted."""
    return block.function and re.sub(_UNSAFE_IN_HEADING, "_", lines.printable(block.function))
