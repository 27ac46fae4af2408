"""Where things stand in a grid that is drawn as SVG."""

from typing import Any, NamedTuple

from ...codec.instruction import Instruction
from ...isa.runs import Run, runs
from .grid import grid_of

_WIDTH, _MARGIN, _HEADING, _LETTER = 1152, 12, 48, 6.8
_NUMBERS, _DIGITS, _LEAST_LABEL = 18, 22, 26


class Box(NamedTuple):
    run: Run
    x: float
    y: float
    width: float
    height: float
    digits: list[tuple[float, int, str]]  # centre, bit and value
    is_upright: bool


def drawing(instruction: Instruction, msb_left: bool) -> dict[str, Any]:
    grid = grid_of(instruction)
    cell = _WIDTH / grid.row_bits
    found = list(runs(instruction.variant.fields if instruction.variant else (), len(instruction.data), grid.row_bits))
    upright = [run for run in found if len(run.label) * _LETTER > run.width * cell]
    height = _DIGITS + max([_LEAST_LABEL, *(len(run.label) * _LETTER + 10 for run in upright)])

    def left(bit: int) -> float:
        column = bit % grid.row_bits
        return _MARGIN + cell * (grid.row_bits - 1 - column if msb_left else column)

    boxes = [
        Box(
            run,
            min(left(run.low), left(run.high)),
            _HEADING + _NUMBERS + run.low // grid.row_bits * (height + _NUMBERS + 6),
            run.width * cell,
            height,
            [(left(bit) + cell / 2, bit, grid.digits[bit]) for bit in range(run.low, run.high + 1)],
            run in upright,
        )
        for run in found
    ]
    return {"boxes": boxes, "width": _WIDTH + 2 * _MARGIN, "height": round(boxes[-1].y + height + _MARGIN)}
