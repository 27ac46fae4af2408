"""Which unfinished instructions each wait is for, along the flow of the whole function."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..isa.operands import Flow

if TYPE_CHECKING:
    from .function import Function

Queue: TypeAlias = dict[int, int]
"""The lines whose work may be unfinished, each with the least work that has entered the queue after it."""
Outstanding: TypeAlias = dict[str, Queue]
"""By queue, as `Sync` names them. A `Queue` is shared, and never changed."""

# These stand among the lines of a counter's unordered queue.
FROM_OUTSIDE = -1  # work from before the function's code
UNLISTED = -2  # work that was dropped to keep within the limits below

_OLDEST = 64  # no wait lets more stay
_LONGEST_QUEUE, _SHORTEST_QUEUE, _QUEUED_IN_ALL_BLOCKS = 512, 4, 1 << 22
_MOST_VISITS = 16


class Wait(NamedTuple):
    counter: str
    allowed: int | None  # how much work may stay unfinished; None if a register says
    lines: tuple[int, ...]  # whose work may be unfinished before the wait, and is finished after it on every path
    is_outside: bool  # it may also wait for work from before the function's code
    is_certain: bool  # there are no other lines


class Waits:
    def __init__(self, function: "Function", passed_over: Container[int] = ()) -> None:
        """The work of the lines in `passed_over` only counts as coming after the others', which saves room."""
        self._passed_over = passed_over
        self.has_dropped_work = False
        self._function, self._steps, self._graph, flow = function, function.steps, function.graph, function.flow
        blocks = self._graph.blocks
        self._longest = min(max(_QUEUED_IN_ALL_BLOCKS // (len(blocks) or 1), _SHORTEST_QUEUE), _LONGEST_QUEUE)
        self._queues: dict[str, list[str]] = {}  # by counter, the unordered one first
        for sync in {step.sync for step in self._steps}:
            for queue in (*sync.raises, *sync.absorbs, *(counter for counter, _ in sync.waits)) if sync else ():
                own = self._queues.setdefault(counter := counter_of(queue), [counter])
                own += [queue] * (queue not in own)
        self._calls = flow.calls_in(self._graph)
        self._before: list[Outstanding] = [{}] * len(blocks)
        self._returned: dict[int, Outstanding] = defaultdict(dict)  # by routine
        self._callers: dict[int, list[int]] = defaultdict(list)  # by routine
        for caller, entry in self._calls.entry_called.items():
            self._callers[self._graph.routines[entry]].append(caller)
        self._changes: dict[int, int] = defaultdict(int)
        self._finished: dict[int, list[tuple[str, int | None, list[int]]]] = {}
        self.absorbed: dict[int, list[int]] = {}
        """By the line that ends a group: the lines whose work it stands for."""
        outside = {counter: {FROM_OUTSIDE: 0} for counter in self._queues}
        for number, block in enumerate(blocks):
            is_unreached = not self._graph.predecessors[number] and number not in self._calls.callers
            if (is_unreached or block.first in flow.outer_entries) and (number or not function.metadata.is_kernel):
                self._before[number] = outside
        if self._queues:
            self._graph.settle(self._update)

    def __iter__(self) -> Iterator[tuple[int, list[Wait]]]:
        """Each line that waits, in order."""
        return ((line, self.at(line)) for line in sorted(self._finished))

    def at(self, line: int) -> list[Wait]:
        """A wait for the end of a group is also one for the group's members."""
        waits, is_resolved = [], self._function.flow.is_resolved
        for counter, allowed, finished in self._finished.get(line, ()):
            lines = set(finished)
            if self.absorbed:
                lines.update(member for end in finished for member in self.absorbed.get(end, ()))
            is_outside, is_certain = (
                FROM_OUTSIDE in lines,
                is_resolved and allowed is not None and UNLISTED not in lines,
            )
            waits.append(
                Wait(counter, allowed, tuple(sorted(lines - {FROM_OUTSIDE, UNLISTED})), is_outside, is_certain)
            )
        return waits

    def walk(self, number: int) -> Iterator[tuple[int, Outstanding]]:
        """Each line of a block, with what may be unfinished when it issues: after its waits, before its own work."""
        block, state = self._graph.blocks[number], dict(self._before[number])
        for line in range(block.first, block.stop):
            self._wait(line, state)
            yield line, state
            if self._steps[line].sync:
                self._raise(line, state := dict(state))

    def outstanding(self, line: int) -> Outstanding:
        """`walk` for one line."""
        number = self._graph.block_at(line)
        return {} if number is None else next(state for at, state in self.walk(number) if at == line)

    def _update(self, number: int) -> list[int]:
        block, state, steps = self._graph.blocks[number], dict(self._before[number]), self._steps
        for line in range(block.first, block.stop):
            if sync := steps[line].sync:
                if sync.waits:
                    self._wait(line, state)
                if sync.raises or sync.absorbs:
                    self._raise(line, state)
        changed, routines = [], self._graph.routines
        transfer = self._function.flow.transfers.get(block.stop - 1)
        if (entry := self._calls.entry_called.get(number)) is not None:
            changed += self._flow_into([entry], state)
            state = self._after_call(number, state, routines[entry])
        elif transfer and transfer.kind is Flow.RETURN and routines[number] in self._callers:
            routine = routines[number]
            if joined := self._joined(~routine, self._returned[routine], state):
                self._returned[routine] = joined
                changed += self._callers[routine]
        return changed + self._flow_into(block.successors, state)

    def _flow_into(self, blocks: Iterable[int], state: Outstanding) -> list[int]:
        changed = []
        for number in blocks:
            if joined := self._joined(number, self._before[number], state):
                self._before[number] = joined
                changed.append(number)
        return changed

    def _joined(self, place: int, old: Outstanding, new: Outstanding) -> Outstanding | None:
        """None if nothing is new. A place that keeps changing takes no more lines, so that the work stays linear."""
        if not old:
            return new or None
        joined = None
        for name, queue in new.items():
            own = old.get(name, {})
            if own is queue or not (news := {line: age for line, age in queue.items() if age < own.get(line, 1 << 30)}):
                continue
            if len(own.keys() | news) > self._longest or self._changes[place] > self._most_changes(place):
                name, news, self.has_dropped_work = counter_of(name), {UNLISTED: 0}, True
                if UNLISTED in (joined or old).get(name, ()):
                    continue
            joined = joined or dict(old)
            joined[name] = joined.get(name, {}) | news
        self._changes[place] += bool(joined)
        return joined

    def _most_changes(self, place: int) -> int:
        if place < 0:
            return _LONGEST_QUEUE
        return _MOST_VISITS + min(len(self._graph.predecessors[place]) + len(self._calls.callers.get(place, ())), 256)

    def _after_call(self, number: int, before: Outstanding, callee: int) -> Outstanding:
        """What the callee leaves unfinished, less the work of its other callers."""
        graph, after = self._graph, {}
        caller = graph.routines[number]

        def is_from_callee(line: int) -> bool:
            return (
                line == UNLISTED
                if line < 0
                else caller == callee or graph.routines[graph.block_at(line) or 0] != caller
            )

        for name, queue in self._returned[callee].items():
            own = before.get(name, {})
            if kept := {line: age for line, age in queue.items() if line in own or is_from_callee(line)}:
                after[name] = kept
        if self._steps[graph.blocks[number].last].conditional:
            return self._joined(number, after, before) or after
        return after

    def _wait(self, line: int, state: Outstanding) -> None:
        if (sync := self._steps[line].sync) and sync.waits:
            self._finished[line] = [
                (counter, allowed, self._finish(state, counter, allowed)) for counter, allowed in sync.waits
            ]

    def _finish(self, state: Outstanding, counter: str, allowed: int | None) -> list[int]:
        finished: list[int] = []
        for name in self._queues[counter]:
            if not (queue := state.get(name)):
                continue
            if allowed == 0:
                finished += state.pop(name)
            elif allowed is None or name == counter:
                finished += [line for line in queue if line < 0 or allowed is None]
            else:
                finished += [line for line, age in queue.items() if age >= allowed]
                state[name] = {line: age for line, age in queue.items() if age < allowed}
        return finished

    def _raise(self, line: int, state: Outstanding) -> None:
        sync = self._steps[line].sync
        assert sync
        # A call of the function's own subroutine is followed, so no convention says what it finishes.
        if sync.absorbs and not ((call := self._function.flow.transfers.get(line)) and call.targets):
            members = [member for counter in sync.absorbs for member in self._finish(state, counter, 0)]
            if sync.raises:
                self.absorbed[line] = members
        for name in sync.raises:
            old = state.get(name)
            queue = {other: age + (age < _OLDEST) for other, age in old.items()} if old else {}
            if line not in self._passed_over:
                queue[line] = 0
            state[name] = queue
            if len(queue) > self._longest:
                del queue[next(other for other in queue if other >= 0)]
                counter, self.has_dropped_work = counter_of(name), True
                state[counter] = state.get(counter, {}) | {UNLISTED: 0}


def counter_of(queue: str) -> str:
    return queue.partition(":")[0]
