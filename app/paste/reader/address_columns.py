"""Tells addresses and line numbers from words by how they advance from row to row."""

import re
from collections import Counter
from itertools import pairwise

from ...codec.registry import each_family
from ..hints import PasteHints
from .rows import Number, Row

# (radix, bytes per unit): bytes in hex, octal (od) and decimal; then dwords, as Mesa counts them.
_SCALES = ((16, 1), (8, 1), (10, 1), (10, 4), (16, 4))
_MAX_ADDRESS_DIGITS = 16
_HALF_SIZES = {hints.half_size for hints in each_family(PasteHints) if hints.half_size}
_PROSE = re.compile(r"[g-wyzG-WYZ]")  # letters that no number has


def take_leading_columns(rows: list[Row]) -> None:
    """Move a first column of unmarked addresses out of the rows' numbers, and drop line numbers."""
    _drop_line_numbers(rows)
    unmarked = [row for row in rows if row.address is None and row.numbers and _opens_line(row)]
    full = [row for row in unmarked if len(row.numbers) > 1]
    if not full or any(len(row.numbers[0].digits) > _MAX_ADDRESS_DIGITS for row in full):
        return
    if not _is_address_column(full):
        return
    shapes = {(len(row.numbers[0].digits), row.numbers[0].prefixed) for row in full}
    word_widths = {len(_words_of(row)[0].digits) for row in full}
    for row in unmarked:
        first = row.numbers[0]
        # A dump ends with its length, alone on a line.
        closes = (len(first.digits), first.prefixed) in shapes and (
            row is unmarked[-1] or len(first.digits) not in word_widths
        )
        if (len(row.numbers) > 1 or closes) and not first.mistyped:
            row.address = row.numbers.pop(0).digits


def _opens_line(row: Row) -> bool:
    """Whether nothing but punctuation stands before the row's first number."""
    column = row.numbers[0].column
    return column < 200 and not any(map(str.isalnum, row.text[: column - 1]))


def _drop_line_numbers(rows: list[Row]) -> None:
    numbered = [
        row
        for row in rows
        if row.numbers
        and not row.numbers[0].prefixed
        and row.numbers[0].digits.isdecimal()
        and len(row.numbers[0].digits) < 8
        and _opens_line(row)
    ]
    steps = [
        int(after.numbers[0].digits) - int(before.numbers[0].digits) == after.line - before.line
        for before, after in pairwise(numbered)
    ]
    if len(steps) >= 2 and all(steps) and any(len(row.numbers) > 1 for row in numbered):
        for row in numbered:
            del row.numbers[0]


def _is_address_column(rows: list[Row]) -> bool:
    if any(row.numbers[0].mistyped for row in rows):
        return False
    # The first number belongs with the rest when it is written like them.
    apart = all(_manner(row.numbers[0]) != _manner(_words_of(row)[0]) for row in rows)
    if len(rows) == 1:
        return _is_lone_address(rows[0], apart)
    sizes = [sum(len(number.digits) // 2 for number in _words_of(row)) for row in rows]
    sizes = [size + (row.followers.size if row.followers else 0) for size, row in zip(sizes, rows, strict=True)]
    _, agreeing = best_scale([row.numbers[0].digits for row in rows], sizes, rows, exact=not apart)
    if apart:
        unpadded_list = all(row.numbers[0].prefixed and "," in row.text for row in rows)
        return agreeing == len(rows) - 1 if unpadded_list else 2 * agreeing >= len(rows) - 1
    is_list = any("," in row.text and not row.assembly for row in rows)
    return agreeing == len(rows) - 1 and not is_list


def _is_lone_address(row: Row, apart: bool) -> bool:
    """Whether a paste of one row starts with an address. Only a number that could not be a word counts as one."""
    first, words = row.numbers[0], _words_of(row)
    address, width = int(first.digits, 16), len(words[0].digits)
    if address % 4 or len(first.digits) < 2:
        return False
    if width / 2 in _HALF_SIZES and len(row.numbers) == len(words) + 1 and len(words) % 2 == 0:
        # One number too many, before whole words. A word has as many bytes as its half has digits.
        return address % width == 0 and address < 1 << 48
    if row.assembly and width >= 8:
        return apart and (len(first.digits) != width or first.prefixed)
    in_dump = row.known_order is not None or (len(words) >= 4 and len(first.digits) >= 4)
    return apart and in_dump and not words[0].prefixed


def _manner(number: Number) -> tuple[int, bool, bool]:
    return len(number.digits), number.prefixed, number.in_comment


def _words_of(row: Row) -> list[Number]:
    """Of the numbers after the first, those of the width that covers most."""
    covered: Counter[int] = Counter()
    for number in row.numbers[1:]:
        covered[len(number.digits)] += len(number.digits)
    [(width, _)] = covered.most_common(1)
    return [number for number in row.numbers[1:] if len(number.digits) == width]


def best_scale(
    addresses: list[str], sizes: list[int], rows: list[Row], exact: bool = False
) -> tuple[tuple[int, int], int]:
    """The radix and unit under which most rows start where the last one ended, and how many do."""
    best = (_SCALES[0], 0)
    for radix, unit in _SCALES[:1] if exact else _SCALES:
        try:
            values = [int(address, radix) * unit for address in addresses]
        except ValueError:
            continue
        agreeing = sum(
            after - before == size
            or (row.repeats and after > before)
            # A listing may show half of each instruction, or the other half on its own line.
            or (size in _HALF_SIZES and after - before == 2 * size and unit == 1 and radix == 16 and not exact)
            for (before, after), size, row in zip(pairwise(values), sizes, rows, strict=False)
        )
        if agreeing > best[1]:
            best = ((radix, unit), agreeing)
        if agreeing == len(values) - 1:
            break
    return best


def resolve_addresses(rows: list[Row], sizes: list[int]) -> list[int | None]:
    """Each row's byte address, given how many bytes each holds. Counters that are no address give None."""
    marked: list[Row] = []
    spans: list[int] = []
    for row, size in zip(rows, sizes, strict=True):
        if row.address is not None:
            marked.append(row)
            spans.append(0)
        if spans:
            spans[-1] += size
    written = [row.address or "" for row in marked]
    (radix, unit), agreeing = best_scale(written, spans, marked)
    if all(row.address_is_certain for row in marked):
        radix, unit = 16, 1
    elif _counts_lines(written) or (not agreeing and any(map(_is_no_address, marked))):
        return [int(row.address, 16) if row.address and row.address_is_certain else None for row in rows]
    return [None if row.address is None else int(row.address, radix) * unit for row in rows]


def _is_no_address(row: Row) -> bool:
    """Whether a number with a colon is misaligned, or part of a message: `decoder.cc:9120: bad opcode 0xd2080006`."""
    lead = row.text[: row.numbers[0].column] if row.numbers and not row.assembly else ""
    return bool(int(row.address or "0", 16) % 4 or _PROSE.search(lead))


def _counts_lines(written: list[str]) -> bool:
    numbers = [int(address) for address in written if address.isdecimal()]
    return len(numbers) == len(written) > 1 and all(after == before + 1 for before, after in pairwise(numbers))
