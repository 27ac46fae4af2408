"""A function whose control codes are being worked out."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from ...codec.decoder import identify
from ...isa.bits import Bits
from ...isa.model import Variant
from ...isa.operands import Flow
from ...isa.target import Target
from ...isa.types.base import Context
from .control import BARRIERS, READ_BARRIER, STALL, WAIT, WRITE_BARRIER, YIELD
from .dependences import onward_lines
from .scheduling_rules import needs_of

if TYPE_CHECKING:
    from ...analysis.function import Function

Sweep = Callable[[range, int], int]
"""From a block's lines and the state on one side of them to the state on the other."""


class DraftCode:
    """A line is *new* if no compiler or author has scheduled it. Only open fields lose what they hold."""

    def __init__(self, function: "Function", open_bits: Mapping[int, int], amendable: Collection[int]) -> None:
        self.function, self.steps = function, function.steps
        self.words = [step.word for step in self.steps]
        self.free = dict(open_bits) | dict.fromkeys(amendable, STALL.mask | YIELD.mask | BARRIERS)
        """By line: the bits that may change."""
        for line, bits in self.free.items():
            self.free[line] = bits & ~_refused_bits(function.target, self.steps[line].variant)
        self._open_bits = open_bits
        self.new = {
            line: needs_of(function.target, variant) for line in open_bits if (variant := self.steps[line].variant)
        }
        graph, onward = function.graph, onward_lines(function)
        self._onward = onward
        numbers = {block.first: number for number, block in enumerate(graph.blocks)}
        self._after = [[numbers[line] for line in onward[block.last]] or block.successors for block in graph.blocks]
        self._before: list[list[int]] = [[] for _ in graph.blocks]
        for number, successors in enumerate(self._after):
            for successor in successors:
                self._before[successor].append(number)
        self.exits = {
            line
            for line, own in function.flow.transfers.items()
            if own.leaves
            or own.is_unresolved
            or own.is_call_outside
            or (
                own.kind is Flow.RETURN
                and (len(onward[line]) <= own.goes_on or not graph.routines[graph.block_at(line) or 0])
            )
        }
        """The lines after which unknown code may run. New work must be finished by then."""

    def may_change(self, line: int, field: Bits) -> bool:
        return self.free.get(line, 0) & field.mask == field.mask

    def is_open(self, line: int, field: Bits) -> bool:
        """The field has only a default, which need not be kept."""
        return self._open_bits.get(line, 0) & field.mask == field.mask and self.may_change(line, field)

    def after(self, line: int) -> Iterable[int]:
        """The lines that can issue next."""
        return self._onward.get(line, range(line + 1, min(line + 2, len(self.steps))))

    def follow(self, sweep: Sweep, join: Callable[[int, int], int], *, backward: bool = False) -> None:
        """Sweeps each block, into subroutines and back, until the states between blocks stay. They start as 0."""
        graph = self.function.graph
        states, neighbours = [0] * len(graph.blocks), self._before if backward else self._after

        def update(number: int) -> list[int]:
            lines = range(graph.blocks[number].first, graph.blocks[number].stop)
            state, changed = sweep(lines[::-1] if backward else lines, states[number]), []
            for other in neighbours[number] if state else ():
                if (joined := join(states[other], state)) != states[other]:
                    states[other] = joined
                    changed.append(other)
            return changed

        graph.settle(update, backward=backward)


@cache
def _refused_bits(target: Target, variant: Variant | None) -> int:
    """The fields that it must leave unused: a store is illegal with a write barrier, `WARPGROUP.DEPBAR` with a wait."""
    if not variant:
        return -1
    used = ((WAIT, (1 << WAIT.width) - 1), (WRITE_BARRIER, 0), (READ_BARRIER, 0))
    return sum(
        bits.mask for bits, value in used if not identify(target, bits.replace(variant.example, value), Context())
    )
