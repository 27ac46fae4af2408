"""Finds the machine words in pasted text, with their addresses, functions and assembly."""

from itertools import groupby, pairwise

from ...isa.errors import UserError
from . import links
from .clean import clean_lines
from .columns import resolve_addresses, take_leading_columns
from .headings import Headings
from .model import Paste, Stretch, Word
from .rows import Row, split_rows
from .words import choose_words

MAX_PASTE_CHARACTERS = 64 << 20
MAX_CODE_BYTES = 8 << 20
MAX_REPEATED_BYTES = 1 << 20


def extract(text: str, max_code: int = MAX_CODE_BYTES) -> Paste:
    """The limits on lines and tokens follow from `max_code`, so that too much is refused before it is all read."""
    if len(text) > MAX_PASTE_CHARACTERS:
        raise UserError(f"the text is longer than the limit of {MAX_PASTE_CHARACTERS >> 20} MiB; open the binary")
    lines = clean_lines(links.unpack(text))
    if len(lines) > max_code // 4:
        raise UserError(f"the text has more than {max_code // 4:,} lines; open the binary")
    headings = Headings()
    rows = split_rows(lines, headings, most_tokens=5 * max_code // 4)
    if any(row.scope.holds_code and (row.assembly or row.numbers) and not row.prose for row in rows):
        rows = [row for row in rows if row.scope.holds_code]
    take_leading_columns(rows)
    choice = choose_words(rows)
    if not any(choice.words.values()):
        raise UserError(_why_empty(text, rows))
    _attach_lone_assembly(rows, choice.words)
    rows = [row for row in rows if choice.words.get(id(row)) or (row.address and not row.prose)]
    words = [choice.words.get(id(row), []) for row in rows]
    addresses = resolve_addresses(rows, [sum(len(word.written) for word in row) for row in words])
    stretches = _in_memory_order(_stretches(rows, words, addresses))
    if sum(stretch.size for stretch in stretches) > max_code:
        raise UserError(f"the paste holds more than {max_code >> 10:,} KiB of code: open the binary instead")
    if len(headings.options) == 1 and not any(stretch.machine for stretch in stretches):
        for stretch in stretches:
            [stretch.machine] = headings.options
    return Paste(
        stretches,
        choice.word_bytes,
        choice.notation,
        known_order=next((row.known_order for row in rows if row.known_order), None),
        mentions=list(headings.mentions),
        remarks=choice.remarks,
    )


def _why_empty(text: str, rows: list[Row]) -> str:
    if not text.strip():
        return "there is nothing to decode: expected hex words or a listing"
    if row := next((row for row in rows if row.assembly), None):
        return (
            f"line {row.line} is assembly, with no machine words beside it. Encode it instead, or list it "
            "with its words (cuobjdump -sass, nvdisasm -hex, llvm-objdump -d)"
        )
    line, first = next((n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip())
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


def _stretches(rows: list[Row], words: list[list[Word]], addresses: list[int | None]) -> list[Stretch]:
    stretches: list[Stretch] = []
    previous: Row | None = None
    previous_words: list[Word] = []
    end: int | None = None
    repeated = 0
    for row, row_words, address in zip(rows, words, addresses, strict=True):
        if previous and previous.repeats and address is not None and end is not None and address > end:
            repeated += address - end
            if repeated > MAX_REPEATED_BYTES:
                raise UserError(f"line {row.line}: the dump's `*` lines stand for more than the limit of 1 MiB")
            size = sum(len(word.written) for word in previous_words)
            stretches[-1].words += previous_words * ((address - end) // size)
            end += (address - end) // size * size
        if not row_words:
            continue
        scope = row.scope
        function = row.symbol or scope.function
        new_scope = previous is None or scope is not previous.scope or function != stretches[-1].function
        if new_scope or (address is not None and address != end):
            if address is None and new_scope and scope.starts_at_zero:
                address = 0
            stretches.append(Stretch(scope.machine, function, address))
            end = address if address is not None else end
        stretches[-1].words += [row_words[0]._replace(assembly=row.assembly), *row_words[1:]]
        if end is not None:
            end += sum(len(word.written) for word in row_words)
        previous, previous_words = row, row_words
    return stretches


def _in_memory_order(stretches: list[Stretch]) -> list[Stretch]:
    """Join the stretches of a function that fit together exactly: an R700 listing jumps from clause to clause."""
    joined = []
    for (machine, function), group in groupby(stretches, lambda stretch: (stretch.machine, stretch.function)):
        listed = list(group)
        ordered = sorted(listed, key=lambda stretch: stretch.address or 0)
        if ordered != listed and all((a.address or 0) + a.size == b.address for a, b in pairwise(ordered)):
            listed = [Stretch(machine, function, ordered[0].address, [w for stretch in ordered for w in stretch.words])]
        joined += listed
    return joined
