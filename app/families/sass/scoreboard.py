"""The registers that unfinished work has yet to write or read, along every path, and who touches them too early.

`Waits` tells which lines set the barrier that a wait is for. This follows registers instead, since much work sets no
barrier: it is finished once later work of its queue is.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ...analysis.registers import UNKNOWN
from ...analysis.step import Step
from ...analysis.waits import counter_of
from ...isa.operands import Flow
from .control import READ_BARRIER, STALL, WAIT, WRITE_BARRIER
from .guards import guards_of, never_runs
from .timing import Unit, timing_of

if TYPE_CHECKING:
    from ...analysis.function import Function

COUNTERS = (*(f"SB{barrier}" for barrier in range(WAIT.width)), "gsb0")
_GROUPS = COUNTERS.index("gsb0")
_STALL_BITS = STALL.mask
_MOST_WORK = 256  # kinds at the start of a block, so that paths cannot multiply them
_NO_MARKS = (0,) * len(COUNTERS)


class Work(NamedTuple):
    """Unfinished work that the same waits finish."""

    is_result: bool  # it is yet to write its registers, or else to read them
    queue: str
    marks: tuple[
        int, ...
    ]  # for each counter, how much work on it cannot end before this; capped where no wait can tell
    guard: int  # as in `Guards`
    is_callers: bool = False  # it was under way when this subroutine was called


class Held(NamedTuple):
    registers: int
    causes: tuple[tuple[int, int], ...]  # lines, each with the registers that it stands for

    def only(self, registers: int) -> "Held":
        return Held(registers, tuple([(line, own & registers) for line, own in self.causes if own & registers]))


Pending: TypeAlias = dict[Work, Held]


class Early(NamedTuple):
    """A line that touches registers of unfinished work. Only the first such line on a path is given."""

    line: int
    cause: int
    registers: int
    work: Work


class Scoreboard:
    def __init__(self, function: "Function") -> None:
        self._function, self._steps, self._graph = function, function.steps, function.graph
        self._guards, timing = guards_of(function.registers), timing_of(function.target)
        distinct = set(self._steps)
        self._units = {step: unit for step in distinct if (unit := timing.unit(step)) and unit.results}
        self._caps = [1] * len(COUNTERS)
        for sync in {step.sync for step in distinct}:
            for counter, allowed in sync.waits if sync else ():
                number = COUNTERS.index(counter)
                self._caps[number] = max(self._caps[number], (allowed or 0) + 1)
        self._calls = function.flow.calls_in(self._graph)
        self._callers: dict[int, list[int]] = defaultdict(list)  # by routine
        for caller, entry in self._calls.entry_called.items():
            self._callers[self._graph.routines[entry]].append(caller)
        self._before: list[Pending] = [{} for _ in self._graph.blocks]
        self._returned: dict[int, Pending] = defaultdict(dict)  # by routine
        self._early: dict[int, list[Early]] = {}  # by block
        self._graph.settle(self._update)

    def __iter__(self) -> Iterator[Early]:
        return (early for own in self._early.values() for early in own)

    def _update(self, number: int) -> list[int]:
        block, steps, units = self._graph.blocks[number], self._steps, self._units
        state, found = dict(self._before[number]), self._early.setdefault(number, [])
        found.clear()
        unread, unwritten = _watched(state)
        for line in range(block.first, block.stop):
            step = steps[line]
            if state and step.sync and step.sync.waits:
                _wait(state, step.sync.waits)
                unread, unwritten = _watched(state)
            if step.reads & unwritten or step.writes & unread:
                self._touch(line, state, found)
                unread, unwritten = _watched(state)
            if step in units:
                self._issue(line, units[step], state)
                unread, unwritten = _watched(state)
        changed, routines = [], self._graph.routines
        transfer = self._function.flow.transfers.get(block.last)
        if (entry := self._calls.entry_called.get(number)) is not None:
            inherited = ((work._replace(is_callers=True), held) for work, held in state.items())
            changed += [entry] * _join(self._before[entry], inherited)
            state = self._after_call(state, self._returned[routines[entry]], steps[block.last].conditional)
        elif transfer and transfer.kind is Flow.RETURN and routines[number] in self._callers:
            if _join(self._returned[routines[number]], state.items()):
                changed += self._callers[routines[number]]
        elif state and transfer and (transfer.is_call_outside or transfer.kind is Flow.RETURN):
            self._leave(block.last, state, found)
        return changed + [to for to in block.successors if _join(self._before[to], state.items())]

    def _touch(self, line: int, state: Pending, found: list[Early]) -> None:
        step = self._steps[line]
        if never_runs(step):
            return
        guard, unit = self._guards.of(step), self._units.get(step)
        for work, held in list(state.items()):
            touched = held.registers & _conflicts(step, unit, work)
            if touched and not (guard and work.guard == -guard):
                found += [Early(line, cause, own & touched, work) for cause, own in held.causes if own & touched]
                del state[work]
                if rest := held.registers ^ touched:
                    state[work] = held.only(rest)
        for work in [work for work in state if abs(work.guard) & step.writes]:
            _add(state, work._replace(guard=0), state.pop(work))

    def _leave(self, line: int, state: Pending, found: list[Early]) -> None:
        """Code elsewhere may use any register, and cannot know what to wait for."""
        guard = self._guards.of(self._steps[line])
        for work in [work for work in state if not (guard and work.guard == -guard)]:
            found += [Early(line, cause, registers, work) for cause, registers in state.pop(work).causes]

    def _issue(self, line: int, unit: Unit, state: Pending) -> None:
        step = self._steps[line]
        ended, read = barriers_of(step)
        read = ended | read
        if read:
            behind = [work for work in state if _precedes(work, unit)]
            for work, held in [(work, state.pop(work)) for work in behind]:
                _add(state, work._replace(marks=self._marked(work.marks, ended if work.is_result else read)), held)
        if never_runs(step):
            return
        # A stall of 0 waits for the line's own work, and so for all that this follows.
        is_awaited = not (step.word & _STALL_BITS or unit.is_grouped)
        if is_awaited or unit.drains:
            for work in [work for work in state if _precedes(work, unit) and (is_awaited or not work.is_result)]:
                del state[work]
        if is_awaited:
            return
        guard = self._guards.of(step)
        guard = 0 if abs(guard) & step.writes else guard
        for is_result, queue, counters, registers in (
            (True, unit.results, ended, step.writes & ~(unit.early | UNKNOWN)),
            (True, unit.results, read, step.writes & unit.early),
            (False, unit.sources, read, step.reads & unit.holds & ~step.writes),
        ):
            if registers:
                work = Work(is_result, queue, self._marked(_NO_MARKS, counters), guard)
                _add(state, work, Held(registers, ((line, registers),)))

    def _marked(self, marks: tuple[int, ...], counters: set[int]) -> tuple[int, ...]:
        raised = list(marks)
        for counter in counters:
            raised[counter] = min(marks[counter] + 1, self._caps[counter])
        return tuple(raised)

    @staticmethod
    def _after_call(before: Pending, returned: Pending, is_conditional: bool) -> Pending:
        """What the callee leaves unfinished, less the work of its other callers."""
        after = dict(before) if is_conditional else {}
        for work, held in returned.items():
            if not work.is_callers:
                _add(after, work, held)
                continue
            for own, ours in before.items():
                is_same = own[:2] == work[:2] and all(a <= b for a, b in zip(own.marks, work.marks, strict=True))
                if is_same and (registers := ours.registers & held.registers):
                    _add(after, work._replace(is_callers=own.is_callers), ours.only(registers))
        return after


def barriers_of(step: Step) -> tuple[set[int], set[int]]:
    """The counters that fall when it ends, and when it has read its sources."""
    ended, read = ({bits.extract(step.word)} - {6, 7} for bits in (WRITE_BARRIER, READ_BARRIER))
    if step.sync and COUNTERS[_GROUPS] in map(counter_of, step.sync.raises):
        ended.add(_GROUPS)
    return ended, read


def _precedes(work: Work, unit: Unit) -> bool:
    return work.queue in (unit.results_follow if work.is_result else unit.sources_follow)


def _conflicts(step: Step, unit: Unit | None, work: Work) -> int:
    """Those of a word's registers that the work must be done with. A queue keeps writes in order by itself."""
    if not (unit and _precedes(work, unit)):
        return step.reads | step.writes if work.is_result else step.writes
    if not work.is_result:
        return 0
    return step.reads & ~step.writes if unit.is_grouped else step.reads


def _wait(state: Pending, waits: Iterable[tuple[str, int | None]]) -> None:
    for counter, allowed in waits:
        number = COUNTERS.index(counter)
        for work in [work for work in state if work.marks[number] > (allowed or 0)]:
            del state[work]


def _watched(state: Pending) -> tuple[int, int]:
    """The registers whose writing matters, and those whose reading does."""
    unread = unwritten = 0
    for work, held in state.items():
        unread |= held.registers | abs(work.guard)
        if work.is_result:
            unwritten |= held.registers
    return unread, unwritten


def _add(state: Pending, work: Work, held: Held) -> bool:
    """Whether any of its registers is new."""
    if (old := state.get(work)) is None:
        state[work] = held
    elif new := held.registers & ~old.registers:
        state[work] = Held(old.registers | new, old.causes + (held if new == held.registers else held.only(new)).causes)
    else:
        return False
    return True


def _join(state: Pending, more: Iterable[tuple[Work, Held]]) -> bool:
    if len(state) > _MOST_WORK:  # forgetting guards and counts can only add findings
        more = (
            (work._replace(marks=tuple([min(mark, 1) for mark in work.marks]), guard=0), held) for work, held in more
        )
    return any([_add(state, work, held) for work, held in more])  # noqa: C419 (each must be added)
