"""Where each line of a function can lead, and the blocks that follow from it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from ..isa.lazy import cached_property
from ..isa.operands import Flow
from .conventions import Destination, LaneFlow
from .graph import Graph
from .step import Role

if TYPE_CHECKING:
    from .function import Function


class Transfer(NamedTuple):
    """How a line ends its block."""

    kind: Flow | None  # never BRANCH; NEXT where the code breaks off; None for a word whose flow is not known
    goes_on: bool  # the next line can follow, for a call once it has returned
    targets: tuple[int, ...] = ()  # the lines that it jumps to or calls
    destination: Destination | None = None
    leaves: bool = False  # it can jump or run on to code that is not here

    @property
    def is_unresolved(self) -> bool:
        """It may lead anywhere."""
        return self.kind is None or (self.kind is Flow.JUMP and self.destination is None)

    @property
    def is_call_outside(self) -> bool:
        return self.kind is Flow.CALL and not self.targets


class Calls(NamedTuple):
    """The calls of a graph that stay in the function. Routines and blocks go by their numbers in that graph."""

    entry_called: dict[int, int]  # by the calling block
    callers: dict[int, list[int]]  # by the entry
    returns: dict[int, list[int]]  # by the routine


class ControlFlow:
    def __init__(self, function: "Function") -> None:
        self._function = function
        steps, count = function.steps, len(function)
        ends = [line for line, step in enumerate(steps) if step.transfer is not Flow.NEXT]
        self.transfers = {line: self._transfer(line) for line in sorted({*ends, *function.last_lines})}
        """By line, in order."""
        named = (
            function.addresses[line] + step.distance
            for line, step in enumerate(steps)
            if step.distance is not None and step.transfer is Flow.NEXT and function.symbol_in(line) is None
        )
        self.targets = self._lines_at(named)
        """The lines that another one names: as a jump's or a call's target, or as a place to meet again."""
        self.targets.update(to for line, own in self.transfers.items() for to in own.targets if to != line)
        called = (line for own in self.transfers.values() if own.kind is Flow.CALL for line in own.targets)
        symbols = self._lines_at(subroutine.address for subroutine in function.metadata.subroutines)
        self.outer_entries = {0, *(line + 1 for line in function.last_lines)} - {count}
        """The lines that only code outside leads to: the first, and those after gaps."""
        self.entries = sorted({*self.outer_entries, *called, *symbols})
        self.padding = self._padding()
        for line in self.padding:
            self.transfers.pop(line, None)
        self.targets.update(line for line, own in self.transfers.items() if line in own.targets)

    @cached_property
    def graph(self) -> Graph:
        return self._graph(LaneFlow())

    @cached_property
    def lanes(self) -> LaneFlow:
        return self._function.conventions.lane_flow(self._function)

    @cached_property
    def lane_graph(self) -> Graph:
        """The paths of a single lane, which also skips the code that runs while it is off."""
        return self._graph(self.lanes) if self.lanes.skips else self.graph

    @cached_property
    def charted_labels(self) -> set[int]:
        """The lines that have a label in the vendor's chart: the targets, and those that the file lists."""
        return self.targets | self._lines_at(chain(*self._function.metadata.listed.values())) - self.padding

    @cached_property
    def charted_graph(self) -> Graph:
        """That of the vendor's chart. A block starts at each label, and no call is a jump."""
        listed, steps = self.charted_labels - self.targets, self._function.steps
        calls = frozenset(
            line for line, own in self.transfers.items() if own.kind is Flow.JUMP and steps[line].transfer is Flow.CALL
        )
        return self._graph(LaneFlow(idle=calls), listed) if listed or calls else self.graph

    @cached_property
    def is_resolved(self) -> bool:
        """Whether every edge is known. Bytes that nothing leads to do not count."""
        graph = self.graph
        entered = {graph.routines[entry] for entry in graph.entries}
        unresolved = (graph.block_at(line) for line, own in self.transfers.items() if own.is_unresolved)
        return not any(graph.routines[block] in entered for block in unresolved if block is not None)

    def calls_in(self, graph: Graph) -> Calls:
        calls = Calls({}, defaultdict(list), defaultdict(list))
        for number, block in enumerate(graph.blocks):
            if not (transfer := self.transfers.get(block.stop - 1)):
                continue
            if transfer.kind is Flow.RETURN:
                calls.returns[graph.routines[number]].append(number)
            elif transfer.kind is Flow.CALL and transfer.targets:
                entry = graph.block_at(transfer.targets[0])
                assert entry is not None, "an entry is never padding"
                calls.entry_called[number] = entry
                calls.callers[entry].append(number)
        return calls

    def _lines_at(self, addresses: Iterable[int]) -> set[int]:
        return {line for line in map(self._function.line_at, addresses) if line is not None}

    def _graph(self, lanes: LaneFlow, cuts: Iterable[int] = ()) -> Graph:
        onward = {
            line: (
                *(own.targets if own.kind is Flow.JUMP and line not in lanes.idle else ()),
                *[line + 1] * own.goes_on,
            )
            for line, own in self.transfers.items()
        }
        for line, resumed in lanes.skips.items():
            onward[line] = (*onward.get(line, (line + 1,)), *resumed)
        onward = {line: tuple(dict.fromkeys(lines)) for line, lines in onward.items()}
        function = self._function
        return Graph(len(function), self.entries, onward, [*self.targets, *cuts], self.padding, function.checkpoint)

    def _transfer(self, line: int) -> Transfer:
        function = self._function
        step = function.steps[line]
        kind = step.transfer
        destination = None
        if kind in (Flow.JUMP, Flow.CALL, Flow.RETURN):
            destination = function.conventions.destination(function, line)
            kind = (destination and destination.kind) or kind
        goes_on = step.conditional or kind in (Flow.NEXT, Flow.CALL, None)
        breaks_off = goes_on and line in function.last_lines
        if not destination:
            return Transfer(kind, goes_on and not breaks_off, leaves=breaks_off)
        found = [function.line_at(address) for address in destination.addresses]
        if any(
            to is None and function.holds(address) for to, address in zip(found, destination.addresses, strict=True)
        ):
            return Transfer(kind, goes_on and not breaks_off, leaves=breaks_off)  # into the middle of a word
        targets = tuple(dict.fromkeys(to for to in found if to is not None))
        jumps_out = kind is Flow.JUMP and (None in found or (not found and destination.name is not None))
        return Transfer(kind, goes_on and not breaks_off, targets, destination, breaks_off or jumps_out)

    def _padding(self) -> set[int]:
        """Filler that nothing leads to. A jump to itself is filler too: compilers end code with one."""
        steps, padding, reached = self._function.steps, set[int](), {*self.targets, *self.entries}
        for line in (end + 1 for end, transfer in self.transfers.items() if not transfer.goes_on):
            while line < len(steps) and line not in reached and line not in padding and self.is_filler(line):
                padding.add(line)
                line += 1
        return padding

    def is_filler(self, line: int) -> bool:
        step = self._function.steps[line]
        is_trap = step.distance == 0 and step.transfer is Flow.JUMP and not step.conditional
        return is_trap or not step.word or step.role in (Role.FILLER, Role.DATA)
