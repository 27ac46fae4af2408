"""Chooses a word's pictures. `options.picture` asks for one; lane moves and picked bytes are noticed."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from ...codec.instruction import Instruction
from ..machine import Machine
from ..operands import CannotRunError
from ..registers import Registers, Value
from ..run import calls_of
from . import byte_picks, lane_moves, matrix_layouts, truth_tables
from .subject import Picture, Subject

_DRAWN: dict[str, tuple[Callable[[Subject], Iterable[Picture]], ...]] = {
    "lanes": (lane_moves.pictures,),
    "": (lane_moves.pictures, byte_picks.of_operands),
    "bytes": (byte_picks.of_result,),
    "matrices": (matrix_layouts.pictures,),
    "truth": (truth_tables.pictures,),
}


def pictures_of(machine: Machine, instruction: Instruction, values: Mapping[str, Value]) -> list[Picture]:
    """For a word with these values."""
    found: list[Picture] = []
    try:
        calls = calls_of(machine, instruction, Registers(machine.lanes, machine.is_uniform, values))
    except CannotRunError:
        return []
    for place, call in enumerate(calls):
        for pictures in _DRAWN[(call.definition.options or {}).get("picture", "")]:
            with suppress(CannotRunError):  # a picture's own inputs may be ones that have no known result
                found += pictures(Subject(machine, instruction, values, place))
    return found
