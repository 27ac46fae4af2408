"""Writes an interpreted paste out again: as a listing, as a link, or as text to edit."""

import re
from collections.abc import Iterator

from ..paste.interpretation import Interpretation
from ..paste.links import pack, spell_bytes
from ..paste.pieces import PastedBlock
from . import lines
from .lines import Style

# A request line must stay under the 8 KB that proxies allow, with room for the path and other parameters.
MAX_LINK_CHARACTERS = 7600
_SHORT_LINK_BYTES = 64
_MOST_EDITABLE_INSTRUCTIONS = 20_000  # a longer listing could pass the site's limits on a paste
_EDITABLE_ROW_BYTES = 16
_UNSAFE_IN_HEADING = r"\\|&(?=#)|(?<=[0-9a-f]{4}):(?=\s)"


def list_paste(interpretation: Interpretation, style: Style, names_target: bool = False) -> Iterator[str]:
    """The lines that the command prints. Where the blocks have several targets, those are always named."""
    headings = lines.Headings(style)
    digits = lines.address_digits(max(block.address + len(block.data) for block in interpretation.blocks))
    names_target = names_target or interpretation.is_mixed
    for block in interpretation.blocks:
        title = block.arch if names_target else None
        mode = lines.mode_heading(block.target, block.is_mode_assumed)
        yield headings.before(title, _heading_name(block), None, block.address, len(block.data), mode)
        writer = lines.LineWriter(style, digits, {"function": block.function} if block.function else {})
        for instruction, repeats in lines.rows(block.instructions, block.target, style):
            yield writer.line(instruction, instruction.address) + lines.REPEAT * bool(repeats)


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
