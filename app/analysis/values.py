"""Follows one register's value along the flow: back to what wrote it, or on to what reads it."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ..isa.operands import Flow
from .graph import Graph
from .registers import UNKNOWN

if TYPE_CHECKING:
    from .function import Function


class Trace(NamedTuple):
    lines: tuple[int, ...]  # in order
    is_outside: bool  # the value may come from before the function's code, or be read after it
    is_certain: bool  # no path has unknown effects, an unresolved jump or a call of code that is not here


class Values:
    """Traces along one graph. A trace goes through the function's own subroutines, and back to the same call."""

    def __init__(self, function: "Function", graph: Graph, doubtful_lines: frozenset[int]) -> None:
        self.function, self.graph, self.doubtful_lines = function, graph, doubtful_lines
        self.calls = function.flow.calls_in(graph)
        self.callers_of_routine: dict[int, list[int]] = defaultdict(list)
        for entry, callers in self.calls.callers.items():
            self.callers_of_routine[graph.routines[entry]] += callers

    def writers(self, line: int, register: int, most_lines: float = inf) -> Trace:
        """The lines whose result the register may hold just before a line. Past `most_lines`, it gives up."""
        return _Backward(self, register, most_lines).run(line)

    def readers(self, line: int, register: int) -> Trace:
        """The lines that may read what the register holds just after a line."""
        return _Forward(self, register, inf).run(line)


class _Walk:
    """A place to go on from is a block, and whether the walk came into its routine through a call that it passed."""

    def __init__(self, values: Values, register: int, most_lines: float) -> None:
        self._values, self._register, self._lines_left = values, register, most_lines
        self._function, self._graph, self._calls = values.function, values.graph, values.calls
        self._steps, self._flow = values.function.steps, values.function.flow
        self._found: set[int] = set()
        self._is_outside, self._is_certain = False, True
        self._pending: list[tuple[int, bool]] = []
        self._seen: set[tuple[int, bool]] = set()
        self._passable: set[int] = set()  # the routines that the value can get through
        self._waiting: dict[int, list[tuple[int, bool]]] = defaultdict(list)  # the calls of each other routine

    def run(self, line: int) -> Trace:
        if (number := self._graph.block_at(line)) is not None:
            self._start(number, line)
        while self._pending and self._lines_left > 0:
            self._visit(*self._pending.pop())
            self._function.checkpoint()
        return Trace(tuple(sorted(self._found)), self._is_outside, self._is_certain and not self._pending)

    def _start(self, number: int, line: int) -> None:
        raise NotImplementedError

    def _visit(self, number: int, is_in_callee: bool) -> None:
        raise NotImplementedError

    def _pass_call(self, number: int, is_in_callee: bool) -> None:
        """Goes on from the far side of the call that ends a block."""
        raise NotImplementedError

    def _queue(self, blocks: Iterable[int], is_in_callee: bool) -> None:
        for number in blocks:
            if (number, is_in_callee) not in self._seen:
                self._seen.add((number, is_in_callee))
                self._pending.append((number, is_in_callee))

    def _enter_callee(self, number: int, is_in_callee: bool, starts: Iterable[int]) -> None:
        routine = self._graph.routines[self._calls.entry_called[number]]
        if routine in self._passable or self._steps[self._graph.blocks[number].last].conditional:
            self._pass_call(number, is_in_callee)
        else:
            self._waiting[routine].append((number, is_in_callee))
        self._queue(starts, True)

    def _leave_callee(self, number: int) -> None:
        self._passable.add(routine := self._graph.routines[number])
        for call in self._waiting.pop(routine, ()):
            self._pass_call(*call)


class _Backward(_Walk):
    def _start(self, number: int, line: int) -> None:
        self._is_certain = self._flow.is_resolved
        while self._steps[line].joins:
            line -= 1
        self._scan(number, line, False)

    def _visit(self, number: int, is_in_callee: bool) -> None:
        """From a block's end. The complement of its number stands for the place just before its call."""
        if number < 0:
            self._scan(~number, self._graph.blocks[~number].stop, is_in_callee)
            return
        block = self._graph.blocks[number]
        if (entry := self._calls.entry_called.get(number)) is not None:
            routine = self._graph.routines[entry]
            is_new = routine not in self._waiting and routine not in self._passable
            self._waiting.setdefault(routine, [])
            self._enter_callee(number, is_in_callee, self._calls.returns.get(routine, ()) if is_new else ())
            return
        transfer = self._flow.transfers.get(block.last)
        if transfer and transfer.is_call_outside and self._register & self._function.calling_convention.results:
            self._found.add(block.last)
            self._is_certain = False
        self._scan(number, block.stop, is_in_callee)

    def _pass_call(self, number: int, is_in_callee: bool) -> None:
        self._queue([~number], is_in_callee)

    def _scan(self, number: int, stop: int, is_in_callee: bool) -> None:
        first, register = self._graph.blocks[number].first, self._register
        for line in range(stop - 1, first - 1, -1):
            step = self._steps[line]
            self._is_certain &= not (step.writes & UNKNOWN or line in self._values.doubtful_lines)
            if step.writes & register:
                self._found.add(line)
            self._lines_left -= 1
            if step.kills & register:
                return
            if self._lines_left < 0:
                self._is_certain = False
                return
        callers, predecessors = self._calls.callers.get(number, ()), self._graph.predecessors[number]
        self._queue(predecessors, is_in_callee)
        if callers and is_in_callee:
            self._leave_callee(number)
            return
        self._queue((~caller for caller in callers), False)
        self._is_outside |= first in self._flow.outer_entries or not (callers or predecessors)


class _Forward(_Walk):
    def _start(self, number: int, line: int) -> None:
        self._scan(number, self._after_group(line), False)

    def _visit(self, number: int, is_in_callee: bool) -> None:
        self._scan(number, self._graph.blocks[number].first, is_in_callee)

    def _pass_call(self, number: int, is_in_callee: bool) -> None:
        self._queue(self._graph.blocks[number].successors, is_in_callee)

    def _after_group(self, line: int) -> int:
        line += 1
        while line < len(self._steps) and self._steps[line].joins:
            line += 1
        return line

    def _scan(self, number: int, start: int, is_in_callee: bool) -> None:
        block, register = self._graph.blocks[number], self._register
        for line in range(start, block.stop):
            self._note_read(line)
            if self._steps[line].kills & register:
                for joined in range(line + 1, self._after_group(line)):
                    self._note_read(joined)
                return
        if (entry := self._calls.entry_called.get(number)) is not None:
            self._enter_callee(number, is_in_callee, [entry])
            return
        self._queue(block.successors, is_in_callee)
        if not (transfer := self._flow.transfers.get(block.last)):
            return
        self._is_outside |= transfer.leaves
        self._is_certain &= not transfer.is_unresolved
        if transfer.is_call_outside and register & self._function.calling_convention.arguments:
            self._found.add(block.last)
            self._is_certain = False
        elif transfer.kind is Flow.RETURN:
            self._return(number, is_in_callee)

    def _return(self, number: int, is_in_callee: bool) -> None:
        routine = self._graph.routines[number]
        if is_in_callee:
            self._leave_callee(number)
        elif (~routine, False) not in self._seen:  # once for all of a routine's returns
            self._seen.add((~routine, False))
            callers = self._values.callers_of_routine.get(routine, ())
            for caller in callers:
                self._pass_call(caller, False)
            self._is_outside |= not callers or self._graph.blocks[routine].first in self._flow.outer_entries

    def _note_read(self, line: int) -> None:
        step = self._steps[line]
        self._is_certain &= not ((step.reads | step.writes) & UNKNOWN or line in self._values.doubtful_lines)
        if step.reads & self._register:
            self._found.add(line)
