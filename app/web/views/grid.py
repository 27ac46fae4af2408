"""A word's bit grid, cut into the pieces that rows of a given width hold."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup, escape

from ...catalog.records import FormatRecord
from ...catalog.words import Word, layout_of
from ...codec.registry import family_of
from ...isa.bits import Bits
from ...isa.fields import Bitfield, Role
from ...isa.runs import Run, runs
from ...isa.target import Target

# The stylesheet picks a layout by the room it has: bits in a row, and the class that hides a piece there.
_LAYOUTS = ((64, "not-wide"), (32, "not-medium"), (16, "not-narrow"))
_LETTERS_PER_BIT = 2.7  # in the narrowest cells
_WORD_BREAKS = re.compile(r"(?<=[^_]_)|(?=\[)")


@dataclass(frozen=True, eq=False)
class Piece:
    """A run as HTML. A page can hold thousands, so their markup is made here and remembered."""

    low: int
    high: int
    name: str
    opening: str  # its tag, not yet closed
    label: str
    room: int  # letters that fit on a line


class Grid(NamedTuple):
    pieces: Sequence[Piece]
    row_bits: int
    digits: str  # lowest bit first; a dot where a format leaves a bit open

    def tags(self, marked: int, wrong: int, values: Mapping[str, str] | None) -> Markup:
        """With `values` to write under the names, the bits are buttons."""
        tags = []
        for piece in self.pieces:
            own, value = (2 << piece.high) - (1 << piece.low), None if values is None else values.get(piece.name, "")
            tags.append(_tags(piece, self.digits[piece.low : piece.high + 1], marked & own, wrong & own, value))
        return Markup("".join(tags))


@lru_cache(maxsize=4096)
def _tags(piece: Piece, digits: str, marked: int, wrong: int, value: str | None) -> str:
    bits = [(bit, digit, _state(bit, marked, wrong)) for bit, digit in enumerate(digits, piece.low)]
    if value is None:  # the stylesheet spreads the digits over the cells by stretching these blanks
        cells = " ".join(f"<mark{state}>{digit}</mark>" if state else digit for _, digit, state in bits)
    else:  # only bit 0 is a tab stop; the arrow keys reach the rest
        cells = "".join(
            f'<button name="flip" value="{bit}" aria-label="Bit {bit} is {digit}" tabindex="{-1 if bit else 0}"{state}>'
            f"{digit}</button>"
            for bit, digit, state in bits
        )
    under = f"<em>{escape(value)}</em>" if value and len(value) <= piece.room else ""
    stop = ' tabindex="-1"' if value is None else ""
    return f"{piece.opening}{stop}><b>{cells}</b>{piece.label}{under}</div>"


def _state(bit: int, marked: int, wrong: int) -> str:
    if not (marked | wrong) >> bit & 1:
        return ""
    return f' class="{"changed " * (marked >> bit & 1)}{"wrong" * (wrong >> bit & 1)}"'


def row_bits(target: Target) -> int:
    """A row is one of the numbers that the vendor's tools print."""
    return 8 * family_of(target).printed_word_size


def grid_of(word: Word) -> Grid:
    return grid_of_fields(layout_of(word), int.from_bytes(word.data, "little"), len(word.data), row_bits(word.target))


def grid_of_fields(fields: tuple[Bitfield, ...], value: int, size: int, width: int) -> Grid:
    return Grid(_pieces(fields, size, width), width, f"{value:0{8 * size}b}"[::-1])


def format_grid(target: Target, found: FormatRecord, constants: Sequence[Bitfield]) -> Grid:
    """Only the fields in `constants` have a value to show."""
    size, width = sum(field.bits.width for field in found.fields) // 8, row_bits(target)
    digits = ["\N{MIDDLE DOT}"] * 8 * size
    for field in constants:
        for bit in field.bits.positions:
            digits[bit] = str(found.default >> bit & 1)
    return Grid(_pieces(found.fields, size, width), width, "".join(digits))


@lru_cache(maxsize=512)
def _pieces(fields: tuple[Bitfield, ...], size: int, widest: int) -> list[Piece]:
    by_field = [_pieces_of((field,), size, widest) for field in fields] or [_pieces_of((), size, widest)]
    return sorted(chain.from_iterable(by_field), key=attrgetter("low", "high"))


@lru_cache(maxsize=4096)
def _pieces_of(fields: tuple[Bitfield, ...], size: int, widest: int) -> list[Piece]:
    """Most runs are the same in every layout. The others are there once for each, and hidden in the rest."""
    layouts = {hiding: set(runs(fields, size, min(width, widest))) for width, hiding in _LAYOUTS}
    return [
        _piece(run, " ".join(hiding for hiding, held in layouts.items() if run not in held))
        for run in set().union(*layouts.values())
    ]


def _piece(run: Run, hiding: str) -> Piece:
    field, room = run.field, int(run.width * _LETTERS_PER_BIT)
    words = _WORD_BREAKS.split(run.label)
    longest = max(map(len, words))
    # A `tight` label is turned only where cells are narrow.
    turned = "upright" if longest > 2 * room else "tight" if longest > room else ""
    classes = " ".join(filter(None, (field.role.value, f"w{run.width}", hiding, turned)))
    where = f"{escape(run.label)}: {Bits(((run.high, run.low),)).describe()}"
    opening = (
        f'<div class="{classes}" data-f="{escape(field.name)}" data-low="{run.low}" data-high="{run.high}" '
        f'title="{where}"'
    )
    is_named = field.name != field.role.value or field.role is Role.OPCODE or (not turned and run.width > 3)
    label = f"<span>{'<wbr>'.join(map(escape, words))}</span>" if is_named else ""
    return Piece(run.low, run.high, field.name, opening, label, room)
