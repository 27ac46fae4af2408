"""A word's bit grid, cut into the pieces that rows of a given width hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from ...codec.families import family_of
from ...codec.instruction import Instruction
from ...isa.bits import Bits
from ...isa.fields import Field, Role
from ...isa.runs import Run, runs
from ...isa.target import Target

# The stylesheet picks a layout by the room it has: bits in a row, and the class that hides a piece there.
_LAYOUTS = ((64, "not-wide"), (32, "not-medium"), (16, "not-narrow"))
_LETTERS_PER_BIT = 2.7  # in the narrowest cells
_WORD_BREAKS = re.compile(r"(?<=[^_]_)|(?=\[)")


@dataclass(frozen=True, slots=True)
class Piece:
    """A run as HTML. A page can hold thousands, so their markup is made once and not by the template."""

    low: int
    high: int
    name: str
    opening: Markup  # the tag, which the template closes
    label: Markup
    room: int  # letters that fit on a line


class Grid(NamedTuple):
    pieces: Sequence[Piece]
    row_bits: int
    digits: str  # lowest bit first; a dot where a format leaves a bit open

    def spaced(self, piece: Piece, marked: int, wrong: int) -> Markup:
        """The digits with blanks between them, which the stylesheet spreads over the cells."""
        digits: Sequence[str] = self.digits[piece.low : piece.high + 1]
        if marked or wrong:
            states = (_state(bit, marked, wrong) for bit in range(piece.low, piece.high + 1))
            digits = [f"<mark{state}>{d}</mark>" if state else d for d, state in zip(digits, states, strict=True)]
        return Markup(f"<b>{' '.join(digits)}</b>")

    def buttons(self, piece: Piece, marked: int, wrong: int) -> Markup:
        """Only bit 0 is a tab stop; the arrow keys reach the rest."""
        buttons = (
            f'<button name="flip" value="{bit}" aria-label="Bit {bit} is {self.digits[bit]}" '
            f'tabindex="{-1 if bit else 0}"{_state(bit, marked, wrong)}>{self.digits[bit]}</button>'
            for bit in range(piece.low, piece.high + 1)
        )
        return Markup(f"<b>{''.join(buttons)}</b>")


def _state(bit: int, marked: int, wrong: int) -> str:
    if not (marked | wrong) >> bit & 1:
        return ""
    return f' class="{"changed " * (marked >> bit & 1)}{"wrong" * (wrong >> bit & 1)}"'


def row_bits(target: Target) -> int:
    """A row is one of the numbers that the vendor's tools print."""
    return 8 * family_of(target).printed_word_size


def grid_of(instruction: Instruction) -> Grid:
    size, width = len(instruction.data), row_bits(instruction.target)
    fields = instruction.variant.fields if instruction.variant else ()
    return Grid(_pieces(fields, size, width), width, f"{instruction.word:0{8 * size}b}"[::-1])


def layout_grid(target: Target, fields: tuple[Field, ...], shared: Sequence[Field]) -> Grid:
    """A format: only the fields in `shared` have a value to show."""
    size, width = sum(field.bits.width for field in fields) // 8, row_bits(target)
    digits = ["\N{MIDDLE DOT}"] * 8 * size
    for field in shared:
        for bit in field.bits.positions:
            digits[bit] = str(field.bits.deposit(field.default) >> bit & 1)
    return Grid(_pieces(fields, size, width), width, "".join(digits))


@lru_cache(maxsize=2048)
def _pieces(fields: tuple[Field, ...], size: int, widest: int) -> list[Piece]:
    """Most runs are the same in every layout. The others are there once for each, and hidden in the rest."""
    layouts = {hiding: set(runs(fields, size, min(width, widest))) for width, hiding in _LAYOUTS}
    return [
        _piece(run, " ".join(hiding for hiding, held in layouts.items() if run not in held))
        for run in sorted(set().union(*layouts.values()), key=lambda run: run[:2])
    ]


@lru_cache(maxsize=8192)
def _piece(run: Run, hiding: str) -> Piece:
    field, room = run.field, int(run.width * _LETTERS_PER_BIT)
    words = _WORD_BREAKS.split(run.label)
    longest = max(map(len, words))
    # A `tight` label is turned only where cells are narrow.
    turned = "upright" if longest > 2 * room else "tight" if longest > room else ""
    classes = " ".join(filter(None, (field.role.value, f"w{run.width}", hiding, turned)))
    opening = Markup('<div class="{}" data-f="{}" data-low="{}" data-high="{}" title="{}: {}">').format(
        classes, field.name, run.low, run.high, run.label, Bits(((run.high, run.low),)).describe()
    )
    is_named = field.name != field.role.value or field.role is Role.OPCODE or (not turned and run.width > 3)
    label = Markup("<span>{}</span>").format(Markup("<wbr>").join(words) if is_named else "")
    return Piece(run.low, run.high, field.name, opening, label, room)
