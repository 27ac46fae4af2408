"""Lays the words of rows out in memory."""

from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from ...isa.errors import UserError
from .address_columns import resolve_addresses
from .model import Stretch, Word
from .rows import Row

if TYPE_CHECKING:
    from .like_lines import LikeLines

_MAX_REPEATED_BYTES = 1 << 20


def lay_out(rows: list[Row], words: "list[list[Word | LikeLines]]") -> list[Stretch]:
    sizes = [_size(row_words) * (1 + row.copies) for row, row_words in zip(rows, words, strict=True)]
    return _in_memory_order(_stretches(rows, words, resolve_addresses(rows, sizes)))


def _size(words: "list[Word | LikeLines]") -> int:
    return sum(word.size for word in words)


def _stretches(rows: list[Row], words: "list[list[Word | LikeLines]]", addresses: list[int | None]) -> list[Stretch]:
    stretches: list[Stretch] = []
    previous: Row | None = None
    previous_words: list[Word | LikeLines] = []
    end: int | None = None
    repeated = 0
    for row, row_words, address in zip(rows, words, addresses, strict=True):
        if previous and previous.repeats and address is not None and end is not None and address > end:
            repeated = _within_limit(repeated + address - end, row)
            size = _size(previous_words)
            stretches[-1].words += previous_words * ((address - end) // size)
            end += (address - end) // size * size
        if not row_words:
            continue
        scope = row.scope
        function = row.symbol or scope.function
        new_scope = previous is None or scope is not previous.scope or function != stretches[-1].function
        # A link has one line for each block of the interpretation that it was made from.
        if new_scope or (address is not None and (address != end or row.is_link)):
            if address is None and new_scope and scope.starts_at_zero:
                address = 0
            stretches.append(Stretch(scope.machine, function, address))
            end = address if address is not None else end
        first, *rest = row_words
        stretches[-1].words += [Word(first.written, first.line, row.assembly, first.readable), *rest]
        if row.copies:
            repeated = _within_limit(repeated + _size(row_words) * row.copies, row)
            stretches[-1].words += row_words * row.copies
        if end is not None:
            end += _size(row_words) * (1 + row.copies)
        previous, previous_words = row, row_words
    return stretches


def _within_limit(repeated: int, row: Row) -> int:
    if repeated > _MAX_REPEATED_BYTES:
        raise UserError(f"line {row.line}: repeated lines stand for more than the limit of 1 MiB")
    return repeated


def _in_memory_order(stretches: list[Stretch]) -> list[Stretch]:
    """Join the stretches of a function that fit together exactly: a listing may jump from clause to clause."""
    joined = []
    for (machine, function), group in groupby(stretches, lambda stretch: (stretch.machine, stretch.function)):
        listed = list(group)
        ordered = sorted(listed, key=lambda stretch: stretch.address or 0)
        if ordered != listed and all((a.address or 0) + a.size == b.address for a, b in pairwise(ordered)):
            listed = [Stretch(machine, function, ordered[0].address, [w for stretch in ordered for w in stretch.words])]
        joined += listed
    return joined
