"""Finds the machine words in pasted text, with their addresses, functions and assembly."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ...asm.modes import Modes
from ...isa.errors import UserError
from .. import links
from .address_columns import take_leading_columns
from .clean import clean_lines
from .headings import AFTER_REPORT, REPORT, Headings
from .model import SIDES, Message, Paste, Side, Stretch, Word
from .rows import Row, split_rows
from .stretches import lay_out
from .words import choose_words

_LINE_MARK = re.compile(r"\n[ \t>]*+(?:[-+<@]|\*\*)")
_REPORT_BOUNDARY = re.compile(rf"[\s>]*+(?:(?P<end>{AFTER_REPORT})|{REPORT})")
_LINK_LINES_PER_BLOCK = 3  # its target, its function and its bytes


def find_words(text: str, max_code: int) -> Paste:
    """The limits on lines and tokens follow from `max_code`, so a long text is refused before it is all read."""
    lines = clean_lines(links.unpack(text))
    most_lines = max_code // 4 * (_LINK_LINES_PER_BLOCK if links.is_packed(text) else 1)
    if len(lines) > most_lines:
        raise UserError(f"the text has more than {most_lines:,} lines; open the binary")
    paste = _read_diff(sides, max_code) if (sides := _sides_of(lines)) else _read(Side(lines, set()), max_code)
    if sum(stretch.size for stretch in paste.stretches) > max_code:
        raise UserError(f"the paste holds more than {max_code >> 10:,} KiB of code: open the binary instead")
    return paste


class _NoWords(UserError):
    """The text holds no machine words, which is allowed for one side of a diff."""


def _sides_of(lines: list[str]) -> tuple[Side, Side] | None:
    """The two sides, if the paste is a diff. Most pastes have none of its marks, which spares compiling patterns."""
    text = "\n".join(["", *lines, ""])
    if not _LINE_MARK.search(text) and not any(mark in text for mark in ("|\t", ">\t", " <\n")):
        return None
    from .diffs import split_diff

    return split_diff(lines)


def _read(side: Side, max_code: int) -> Paste:
    headings = Headings()
    rows = split_rows(_without_reports(side.lines), headings, most_tokens=5 * max_code // 4, gaps=side.hunks)
    if any(row.scope.holds_code and (row.assembly or row.numbers) and not row.prose for row in rows):
        rows = [row for row in rows if row.scope.holds_code]
    take_leading_columns(rows)
    choice = choose_words(rows)
    if not any(choice.words.values()):
        raise _NoWords(_why_empty(side.lines, rows))
    _attach_lone_assembly(rows, choice.words)
    rows = [row for row in rows if choice.words.get(id(row)) or (row.address and not row.prose)]
    stretches = lay_out(rows, [choice.words.get(id(row), []) for row in rows])
    if len(headings.options) == 1 and not any(stretch.machine for stretch in stretches):
        for stretch in stretches:
            [stretch.machine] = headings.options
    modes = Modes("\n".join(side.lines))
    return Paste(
        [piece for stretch in stretches for piece in _cut_by_mode(stretch, modes)],
        choice.word_bytes,
        choice.notation,
        known_order=next((row.known_order for row in rows if row.known_order), None),
        mentions=list(headings.mentions),
        messages=choice.messages,
        is_own=all(row.is_link or (row.own_words and row.scope.machine) for row in rows),
    )


def _without_reports(lines: list[str]) -> list[str]:
    """Blanks out the tables and dumps that a tool prints before its listing. With none, they may be the code."""
    kept, start = list(lines), None
    for index, boundary in enumerate(map(_REPORT_BOUNDARY.match, lines)):
        if boundary and start is None and not boundary["end"]:
            start = index
        elif boundary and start is not None and boundary["end"]:
            kept[start:index], start = [""] * (index - start), None
    return kept


def _cut_by_mode(stretch: Stretch, modes: Modes) -> Iterator[Stretch]:
    """A driver's shaders may follow each other with no name between them."""
    if not modes.switches:
        yield replace(stretch, mode=modes.at(1))
        return
    address = stretch.address
    for mode, words in groupby(stretch.words, lambda word: modes.at(word.line)):
        yield replace(stretch, address=address, words=list(words), mode=mode)
        address = None


def _read_diff(sides: tuple[Side, Side], max_code: int) -> Paste:
    """Two programs, each read as if it had been pasted alone."""
    pastes = {}
    for name, side in zip(SIDES, sides, strict=True):
        try:
            pastes[name] = _read(side, max_code)
        except _NoWords:
            if side is sides[-1] and not pastes:
                raise
    found = list(pastes.values())
    first, last = found[0], found[-1]
    if SIDES[-1] in pastes and _code_of(first) == _code_of(last):
        return last  # the code is new, or only its comments changed
    messages = list(dict.fromkeys(first.messages + last.messages))
    if any(stretch.address is None for stretch in first.stretches + last.stretches):
        messages.append(Message("the diff may leave code out: lines without addresses are counted as they are shown"))
    stretches = []
    for name, paste in pastes.items():
        paste.stretches[0].address = paste.stretches[0].address or 0
        stretches += [replace(stretch, side=name) for stretch in paste.stretches]
    mentions = list(dict.fromkeys(first.mentions + last.mentions))
    return replace(last, stretches=stretches, mentions=mentions, messages=messages)


def _code_of(paste: Paste) -> list[tuple[str | None, int | None, bytes]]:
    return [(stretch.machine, stretch.address, stretch.data("bytes")) for stretch in paste.stretches]


def _why_empty(lines: list[str], rows: list[Row]) -> str:
    if not any(map(str.strip, lines)):
        return "there is nothing to decode: expected hex words or a listing"
    if row := next((row for row in rows if row.assembly), None):
        return (
            f"line {row.line} is assembly, with no machine words beside it. Encode it instead, or list it "
            "with its words (cuobjdump -sass, nvdisasm -hex, llvm-objdump -d)"
        )
    line, first = next((n, line) for n, line in enumerate(lines, 1) if line.strip())
    return (
        f"line {line}, column {len(first) - len(first.lstrip()) + 1}: found no machine words in "
        f"{first.strip()[:40]!r}; expected hex such as 0x7e000202, a list of bytes, or a listing"
    )


def _attach_lone_assembly(rows: list[Row], words: dict[int, list[Word]]) -> None:
    """Give words the assembly on the line above them, or below, where a paste keeps to that pattern."""
    if any(row.assembly and words.get(id(row)) for row in rows):
        return
    rows = [row for row in rows if words.get(id(row)) or row.assembly]
    groups: list[list[Row]] = []
    for row in rows:
        if groups and not row.assembly and not groups[-1][0].assembly:
            groups[-1].append(row)
        else:
            groups.append([row])
    pairs = list(zip(groups[::2], groups[1::2], strict=False))
    if len(groups) % 2 or any(bool(a[0].assembly) == bool(b[0].assembly) for a, b in pairs):
        return
    for first, second in pairs:
        [text], (row, *_) = (first, second) if first[0].assembly else (second, first)
        if abs(text.line - row.line) <= 2:
            row.assembly = text.assembly
