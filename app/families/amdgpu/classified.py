"""A function as the hazard rules see it: the kind of each line, and the lines that can follow it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...analysis.registers import UNKNOWN
from ...analysis.step import Step
from ...isa.lazy import cached_property
from ...isa.operands import Flow
from .hazard_table import Kind, Side, table_of

if TYPE_CHECKING:
    from ...analysis.function import Function


class Classified:
    def __init__(self, function: "Function") -> None:
        self.function, self.table, self.steps = function, table_of(function.target), function.steps
        kinds = {step: self.table.kind_of(step) for step in set(self.steps)}
        self.kinds = list(map(kinds.__getitem__, self.steps))
        self._lines: dict[Kind, list[int]] = defaultdict(list)
        for block in function.blocks:
            for line in range(block.first, block.stop):
                self._lines[self.kinds[line]].append(line)

    def has(self, side: Side) -> bool:
        return any(map(side.fits.__getitem__, self._lines))

    def lines_of(self, side: Side) -> Iterator[int]:
        """In no order."""
        return (line for kind, lines in self._lines.items() if side.fits[kind] for line in lines)

    def is_a(self, line: int, name: str) -> bool:
        return name in self.kinds[line].classes

    @cached_property
    def onward(self) -> list[tuple[int, ...]]:
        """For each line, those that can run next: also into the function's own subroutines, and back."""
        function = self.function
        graph, blocks, after_calls = function.graph, function.blocks, defaultdict[int, list[int]](list)
        calls = function.flow.calls_in(graph)
        onward: list[tuple[int, ...]] = [(line + 1,) for line in range(len(function))]
        for number, block in enumerate(blocks):
            onward[block.last] = tuple(blocks[successor].first for successor in block.successors)
            if (entry := calls.entry_called.get(number)) is not None:
                after_calls[graph.routines[entry]] += onward[block.last]
                onward[block.last] = (blocks[entry].first,)
        for routine, lines in after_calls.items():
            shared = tuple(lines)
            for number in calls.returns.get(routine, ()):
                onward[blocks[number].last] = shared
        return onward

    @cached_property
    def is_callee(self) -> bool:
        """Whether it is a file's device function, of which the calling convention is expected."""
        function = self.function
        ends = function.flow.transfers.values()
        return function.metadata.is_kernel is False and any(
            own.kind is Flow.RETURN or (own.kind is Flow.JUMP and own.leaves) for own in ends
        )

    def doubt(self, step: Step, registers: int) -> int:
        """Those that a step may use beside these, its reads or its writes, where an index or a resource picks them."""
        if not registers & UNKNOWN or not step.mnemonic:
            return 0
        return self.function.registers.files["s" if step.mnemonic.startswith("s_") else "v"]

    def place(self, line: int) -> str:
        return f"{self.steps[line].mnemonic} at {self.function.addresses[line]:#x}"

    def names(self, registers: int) -> str:
        first, *others = self.function.registers.names_in(registers)
        return " and ".join([first, *others]) if len(others) < 2 else f"{first} and {len(others)} more"
