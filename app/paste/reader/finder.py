"""Finds the machine words in pasted text, with their addresses, functions and assembly."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

from ...asm.modes import Modes
from ...isa.errors import UserError
from .address_columns import take_leading_columns
from .clean import clean_text
from .model import MAX_CODE_BYTES, MAX_HELD_CHARACTERS, SIDES, Message, Paste, Side, Stretch
from .rows import Row
from .scanner import Scanner, too_much_code
from .stretches import lay_out
from .words import Words, choose_words

OPENING_CHARACTERS = 8 << 20  # these are kept, in case the text proves to be a diff
MAX_STRETCH_BYTES = 64 << 20
_LINE_MARK = re.compile(r"\n[ \t>]*+(?:[-+<@]|\*\*)")
_LINK_LINES_PER_BLOCK = 3  # its target, its function and its bytes


def find_words(chunks: Iterable[str], max_code: int, is_link: bool = False) -> Paste:
    """The chunks are whole lines. A text of very many short lines is refused before it is all read."""
    cleaned, opening, size = map(clean_text, chunks), [], 0
    while size < OPENING_CHARACTERS and (chunk := next(cleaned, None)) is not None:
        opening.append(chunk)
        size += len(chunk)
    most_lines = min(max_code, MAX_CODE_BYTES) // 4 * (_LINK_LINES_PER_BLOCK if is_link else 1)
    if sum(chunk.count("\n") for chunk in opening) >= most_lines:
        raise UserError(f"the text has more than {most_lines:,} lines; open the binary")
    paste = _read_chunks(opening, cleaned, max_code)
    if paste.size > max_code:
        raise UserError(too_much_code(max_code))
    if long := next((stretch for stretch in paste.stretches if stretch.size > MAX_STRETCH_BYTES), None):
        raise UserError(f"from line {long.words[0].line} on, without a break, {too_much_code(MAX_STRETCH_BYTES)}")
    return paste


def _read_chunks(opening: list[str], rest: Iterator[str], max_code: int) -> Paste:
    scanner = Scanner(max_code)
    for number, chunk in enumerate(chain(opening, rest)):
        lines_before = scanner.line_count
        if _has_marks_of_a_diff(scanner.read(chunk)) and (sides := _sides_of(chunk)):
            if number >= len(opening):
                raise UserError(f"a diff starts too far into the text, after line {lines_before:,}: paste it alone")
            text = _whole_diff(chain(opening, rest))
            if text != chunk and not (sides := _sides_of(text)):
                raise UserError(f"only the text after line {lines_before:,} reads as a diff: paste it alone")
            return _read_diff(sides, max_code)
    return _read(scanner, opening)


def _whole_diff(chunks: Iterable[str]) -> str:
    held, size = [], 0
    for chunk in chunks:
        held.append(chunk)
        if (size := size + len(chunk)) > MAX_HELD_CHARACTERS:
            raise UserError(f"the diff is longer than the limit of {MAX_HELD_CHARACTERS >> 20} MiB; use isaview diff")
    return "".join(held)


class _NoWords(UserError):
    """The text holds no machine words, which is allowed for one side of a diff."""


def _has_marks_of_a_diff(text: str) -> bool:
    """Most pastes have none, which spares compiling the patterns for diffs."""
    return bool(_LINE_MARK.search(text)) or text.endswith(" <") or any(mark in text for mark in ("|\t", ">\t", " <\n"))


def _sides_of(text: str) -> tuple[Side, Side] | None:
    from .diffs import split_diff

    return split_diff(text.split("\n"))


def _read_side(side: Side, max_code: int) -> Paste:
    scanner, text = Scanner(max_code, side.hunks), "\n".join(side.lines)
    scanner.read(text)
    return _read(scanner, [text])


def _read(scanner: Scanner, opening: list[str]) -> Paste:
    rows, headings = scanner.finish(), scanner.headings
    if any(row.scope.holds_code and (row.assembly or row.numbers) and not row.prose for row in rows):
        rows = [row for row in rows if row.scope.holds_code]
    take_leading_columns(rows)
    choice = choose_words(rows)
    if not any(choice.words.values()):
        raise _NoWords(_why_empty("".join(opening).split("\n"), rows))
    _attach_lone_assembly(rows, choice.words)
    rows = [row for row in rows if choice.words.get(id(row)) or (row.address and not row.prose)]
    stretches = lay_out(rows, [choice.words.get(id(row), []) for row in rows])
    if len(headings.options) == 1 and not any(stretch.machine for stretch in stretches):
        for stretch in stretches:
            [stretch.machine] = headings.options
    modes = Modes(scanner.mode_signs)
    return Paste(
        [piece for stretch in stretches for piece in _cut_by_mode(stretch, modes)],
        choice.word_bytes,
        choice.notation,
        known_order=next((row.known_order for row in rows if row.known_order), None),
        mentions=list(headings.mentions),
        messages=choice.messages,
        is_own=all(row.is_link or (row.own_words and row.scope.machine) for row in rows),
    )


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
            pastes[name] = _read_side(side, max_code)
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


def _attach_lone_assembly(rows: list[Row], words: Words) -> None:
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
