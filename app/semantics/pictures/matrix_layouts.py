"""Which lane and register hold each element of a matrix, found by watching a definition load and store it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from ..formats import format_named
from ..library import Layout, Matrix
from ..operands import CannotRunError, Operand
from ..taps import TappedRegisters
from .subject import Picture, Subject

_MOST_MATRICES, _MOST_CELLS_IN_A_ROW = 8, 16


class Element(NamedTuple):
    register: str  # empty where the operand is a constant
    lane: int
    low: int  # its lowest bit


class Spread(NamedTuple):
    name: str
    format: str
    elements: list[list[Element]]


class Cell(NamedTuple):
    """Neighbours that share a register."""

    first: int
    last: int
    register: str
    lanes: str
    bits: str
    tint: int


@dataclass(frozen=True)
class MatrixLayout(Picture):
    """Where one axis simply counts the lanes, `rows` is one band along the other."""

    template = "matrix.html"
    rows: list[list[Cell]]
    along: str  # what a cell's numbers count: rows or columns
    is_band: bool
    is_cut: bool


def spreads_of(subject: Subject) -> list[Spread]:
    """In the order of use. A definition that then needs memory has still said where its matrices are."""
    call, spreads = subject.call(), list[Spread]()
    registers = call.scope.registers
    assert isinstance(registers, TappedRegisters)

    def load(name: str, operand: Operand, format: str, rows: int, columns: int, place: Layout) -> Matrix:
        kind, holders = format_named(format), dict[int, str]()
        assert kind

        def element(lane: int, piece: int) -> Element:
            if piece not in holders:
                registers.reads = []
                operand.at(lane)[piece].get(format)
                holders[piece] = "+".join(dict.fromkeys(held for held, _ in registers.reads))
            return Element(holders[piece], lane, piece * kind.bits % 32)

        spreads.append(Spread(name, format, [[element(*place(i, j)) for j in range(columns)] for i in range(rows)]))
        return [[0] * columns] * rows

    def store(name: str, operand: Operand, format: str, matrix: Matrix, place: Layout) -> None:
        load(name, operand, format, len(matrix), len(matrix[0]), place)

    watching: dict[str, Any] = {"load_matrix": load, "holds_matrix": load, "store_matrix": store}
    watching["matrix_product"] = lambda a, b, c, *positions: c
    with suppress(CannotRunError):
        subject.machine.execute(call._replace(names={**call.names, **watching}))
    return spreads


def pictures(subject: Subject) -> Iterator[MatrixLayout]:
    for name, format, elements in spreads_of(subject)[:_MOST_MATRICES]:
        if not elements[0][0].register:
            continue
        title, kind = f"{name}: {len(elements)} by {len(elements[0])}, {format}", format_named(format)
        assert kind
        columns = [list(column) for column in zip(*elements, strict=True)]
        if _counts_lanes(columns):
            yield MatrixLayout(title, [_cells(elements[0], kind.bits, len(elements))], "columns", True, False)
        elif _counts_lanes(elements):
            yield MatrixLayout(title, [_cells(columns[0], kind.bits, len(columns))], "rows", True, False)
        else:
            is_turned = len(_cells(columns[0], kind.bits)) * len(columns) < len(_cells(elements[0], kind.bits)) * len(
                elements
            )
            rows = [_cells(line, kind.bits) for line in (columns if is_turned else elements)]
            shown = [row[:_MOST_CELLS_IN_A_ROW] for row in rows]
            yield MatrixLayout(title, shown, "rows" if is_turned else "columns", False, shown != rows)


def _counts_lanes(lines: Sequence[Sequence[Element]]) -> bool:
    """Whether each step along every line goes to the same bits of the next lane."""
    return len(lines[0]) > 1 and all(
        element == (line[0].register, lane, line[0].low)
        for line in lines
        for lane, element in enumerate(line, line[0].lane)
    )


def _cells(line: Sequence[Element], width: int, lanes: int = 1) -> list[Cell]:
    cells = []
    for (register, lane), group in groupby(enumerate(line), lambda pair: pair[1][:2]):
        run = list(group)
        (first, start), (last, end) = run[0], run[-1]
        bits = f"{end.low + width - 1}:{start.low}" if end.low + width - start.low < 32 else ""
        tint = int("".join(filter(str.isdigit, register.partition("+")[0])) or 0) % 8
        cells.append(Cell(first, last, register, f"{lane}-{lane + lanes - 1}" if lanes > 1 else str(lane), bits, tint))
    return cells
