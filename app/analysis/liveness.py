"""Which registers hold a value that is still needed, at each line."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from ..isa.lazy import cached_property
from ..isa.operands import Flow
from .decoding import operands_of
from .graph import Graph
from .registers import UNKNOWN

if TYPE_CHECKING:
    from .function import Function


class Peak(NamedTuple):
    live: int
    line: int  # the first that has so many


class Liveness:
    """Calls and returns count as the calling convention has them, whatever the callee does.

    `as_charted` follows the vendor's chart, which leaves some live values out: it has `charted_graph`, it
    passes over some unnamed registers and some guards, and a value that is only read after the next label is not live
    before the last label ahead of a guarded write. So it is no ground for reusing a register.
    """

    def __init__(self, function: "Function", as_charted: bool = False) -> None:
        self._function, self._as_charted, steps, flow = function, as_charted, function.steps, function.flow
        self._reads = [step.reads for step in steps]
        self._writes = [step.writes for step in steps]
        self._kills = [step.kills for step in steps]
        if as_charted:
            self._drop_uncharted()
            self._drop_uncharted_guards()
        self._add_transfers()
        self._add_doubts_and_groups()
        self.occupied = self._solve(flow.charted_graph if as_charted else flow.graph)
        """For each line, the registers that are live before it or that it writes. With `UNKNOWN`, there may be more."""
        if flow.lane_graph is not flow.graph:
            own = function.conventions.lane_registers
            of_lanes, shared = own | UNKNOWN, ~own
            pairs = zip(self.occupied, self._solve(flow.lane_graph), strict=True)
            self.occupied = [whole & shared | lane & of_lanes for whole, lane in pairs]
        if unset := function.conventions.unset_at_entry(function):
            self._drop_unset(unset)

    @cached_property
    def counts(self) -> dict[str, list[int]]:
        """For each register file that the function uses, how many of its registers each line occupies."""
        files, used = self._function.registers.files, reduce(or_, self.occupied, 0)
        counts = {}
        for file in self._function.conventions.counted_files:
            if (whole := files[file]) & used:
                counts[file] = [(registers & whole).bit_count() for registers in self.occupied]
        return counts

    @cached_property
    def peaks(self) -> dict[str, Peak]:
        return {file: Peak(most := max(counts), counts.index(most)) for file, counts in self.counts.items()}

    @cached_property
    def uncertain_lines(self) -> list[int]:
        """Those from which the flow reaches unknown effects, an unresolved jump or code that is not here."""
        return [line for line, registers in enumerate(self.occupied) if registers & UNKNOWN]

    def is_certain(self, line: int) -> bool:
        return not self.occupied[line] & UNKNOWN

    def _drop_uncharted(self) -> None:
        function, uncharted = self._function, self._function.conventions.uncharted
        for line in [line for line, step in enumerate(function.steps) if step.mnemonic in uncharted]:
            named = [own for own in operands_of(function.target, function.steps[line]) if own.fields]
            self._reads[line] = function.registers.set_of(name for own in named if own.read for name in own.names or ())
            self._writes[line] = function.registers.set_of(
                name for own in named if own.written for name in own.names or ()
            )
            self._kills[line] &= self._writes[line]

    def _drop_uncharted_guards(self) -> None:
        function = self._function
        guards = sum(function.registers.files[file] for file in function.conventions.uncharted_guards)
        for line in [line for line, step in enumerate(function.steps) if step.conditional and step.reads & guards]:
            operands = operands_of(function.target, function.steps[line])
            names = (
                name for own in operands if own.fields and own.fields[0].role == "guard" for name in own.names or ()
            )
            if function.registers.set_of(names) & guards:
                self._kills[line] = self._writes[line] & ~UNKNOWN

    def _add_transfers(self) -> None:
        function, convention = self._function, self._function.calling_convention
        for line, transfer in function.flow.transfers.items():
            # The chart goes by an instruction's name, even where a call is only a jump.
            if (function.steps[line].transfer if self._as_charted else transfer.kind) is Flow.CALL:
                self._reads[line] |= convention.call_reads
                self._writes[line] |= convention.call_writes
                self._kills[line] |= 0 if function.steps[line].conditional else convention.call_writes
            elif transfer.kind is Flow.RETURN:
                self._reads[line] |= convention.return_reads
            self._reads[line] |= convention.always_live
            if transfer.leaves or transfer.is_unresolved:
                self._reads[line] |= UNKNOWN

    def _add_doubts_and_groups(self) -> None:
        """Lines that run at once read before any of them writes, so the first takes over the others' reads."""
        steps, reads = self._function.steps, self._reads
        for line in self._function.flow.lanes.unmatched:
            reads[line] |= UNKNOWN
        for line in reversed([line for line, step in enumerate(steps) if step.joins or step.writes & UNKNOWN]):
            reads[line] |= steps[line].writes & UNKNOWN
            if steps[line].joins:
                reads[line - 1], reads[line] = reads[line - 1] | reads[line], 0

    def _drop_unset(self, unset: int) -> None:
        """A register that nothing has written yet holds no value, although a partial write or some path reads it."""
        function, graph = self._function, self._function.graph
        called = set(graph.entries[1:])
        unwritten = [0 if number in called else unset for number in range(len(graph.blocks))]
        empty_at = [0] * len(self.occupied)

        def update(number: int) -> list[int]:
            block, registers = graph.blocks[number], unwritten[number]
            for line in range(block.first, block.stop):
                is_call = function.steps[line].transfer is Flow.CALL
                registers = 0 if is_call or self._writes[line] & UNKNOWN else registers & ~self._writes[line]
                empty_at[line] = registers & ~self._reads[line]
            changed = [successor for successor in block.successors if unwritten[successor] & ~registers]
            for successor in changed:
                unwritten[successor] &= registers
            return changed

        if function.flow.is_resolved:
            graph.settle(update)
            self.occupied = [live & ~empty for live, empty in zip(self.occupied, empty_at, strict=True)]

    def _running_on(self, graph: Graph) -> set[int]:
        """The blocks that the chart takes as one with the next, since no label parts them."""
        if not self._as_charted:
            return set()
        labels = self._function.flow.charted_labels
        return {
            number
            for number, block in enumerate(graph.blocks)
            if number + 1 in block.successors and block.stop not in labels
        }

    def _solve(self, graph: Graph) -> list[int]:
        reads, writes, kills, blocks = self._reads, self._writes, self._kills, graph.blocks
        live_in, passed, starts = [0] * len(blocks), [0] * len(blocks), writes if self._as_charted else kills
        backward, runs_on, live = list(enumerate(blocks))[::-1], self._running_on(graph), 0
        for number, (first, stop, _) in backward:
            live, killed = live if number in runs_on else 0, 0
            for line in range(stop - 1, first - 1, -1):
                live = (live | (own := kills[line])) ^ own | reads[line]
                killed |= starts[line]
            live_in[number], passed[number] = live, ~killed | UNKNOWN

        def live_out(number: int) -> int:
            live = 0
            for successor in blocks[number].successors:
                live |= live_in[successor]
            return live

        def update(number: int) -> list[int]:
            if (live := live_in[number] | live_out(number) & passed[number]) == live_in[number]:
                return []
            live_in[number] = live
            return graph.predecessors[number]

        graph.settle(update, backward=True)
        occupied = [0] * len(reads)
        for number, (first, stop, _) in backward:
            live = live_out(number) | (live if number in runs_on else 0)
            for line in range(stop - 1, first - 1, -1):
                live = (live | (own := kills[line])) ^ own | reads[line]
                occupied[line] = live | writes[line]
        return occupied
