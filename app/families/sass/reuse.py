"""`.reuse` keeps a source's value for the next instruction that names the same register in the same place."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ...analysis.registers import space_of
from ...analysis.step import Step
from ...isa.effects import Piece, effects_for
from ...isa.model import Variant
from ...isa.target import Target
from .control import REUSE, YIELD
from .guards import never_runs

if TYPE_CHECKING:
    from ...analysis.function import Function

_LONGEST_STAY = 32  # lines


class Stale(NamedTuple):
    """A line that is given a register's old value."""

    line: int
    keeper: int
    writer: int
    registers: int


def stale_reads(function: "Function", onward: dict[int, tuple[int, ...]]) -> Iterator[Stale]:
    """A value stays until its place is used again, or the warp yields."""
    steps, target = function.steps, function.target
    for keeper, own in enumerate(steps):
        if not (own.word & REUSE and own.word & YIELD.mask and own.variant) or function.graph.block_at(keeper) is None:
            continue
        for place, registers in _places(target, own).items():
            if not own.word & place:
                continue
            line, writer = keeper, None
            for _ in range(_LONGEST_STAY):
                if steps[line].writes & registers and not never_runs(steps[line]):
                    writer = line
                if not steps[line].word & YIELD.mask or line + 1 not in onward.get(line, (line + 1,)):
                    break
                line += 1
                if (named := _places(target, steps[line]).get(place)) is not None:
                    if writer is not None and named & registers & steps[writer].writes:
                        yield Stale(line, keeper, writer, named & registers & steps[writer].writes)
                    break


def _places(target: Target, step: Step) -> dict[int, int]:
    """The sets of registers that a word reads, by the reuse bit of their place."""
    if not step.variant:
        return {}
    space = space_of(target)
    return {
        place: space.set_of(name for operand in piece(step.word & mask).operands for name in operand.names or ())
        for place, mask, piece in _slots(target, step.variant)
    }


@cache
def _slots(target: Target, variant: Variant) -> list[tuple[int, int, Callable[[int], Piece]]]:
    """For each source that has a reuse bit: that bit, the bits that decide its registers, and their reader."""
    effects = effects_for(target)[variant]
    return [
        (flag.bits.mask, mask, piece)
        for slot, (mask, piece) in zip(effects.slots, effects.steps, strict=False)
        if mask is not None and (flag := variant.by_name.get(f"{slot.name}_reuse"))
    ]
