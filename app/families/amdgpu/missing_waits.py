"""Finds the registers that are used while memory or an export may not have finished with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from ...analysis.activity import Activity
from ...analysis.decoding import operands_of
from ...analysis.hazards import Hazard, Severity
from ...analysis.registers import UNKNOWN
from ...analysis.step import Role
from ...analysis.waits import UNLISTED, Outstanding, Queue, Waits, counter_of
from ...isa.operands import Flow
from ...isa.target import Target
from .classified import Classified
from .wait_states import Mended, advice

_ELSE = "s_and_not1_saveexec"


class _Need(NamedTuple):
    """A line must wait for the work of `cause`."""

    cause: int
    queue: str
    age: int  # the least work that has entered the queue since
    registers: int
    is_read: bool
    excuse: str = ""  # why the hardware may not need the wait


def wait_lines(target: Target, allowed: Mapping[str, int]) -> tuple[str, ...]:
    if target.mnemonic_named("s_wait_loadcnt"):
        return tuple(f"s_wait_{counter} {count:#x}" for counter, count in allowed.items())
    counts = (f"{counter}({allowed[counter]})" for counter in ("vmcnt", "expcnt", "lgkmcnt") if counter in allowed)
    return (f"s_waitcnt {' '.join(counts)}",)


class MissingWaits:
    def __init__(self, code: Classified) -> None:
        self._code, self._function, self._steps, self._table = code, code.function, code.steps, code.table
        files = code.function.registers.files
        self._late_sources = files["v"] | files["a"] | files["exec"]
        self._guarded_by_queue: dict[str, tuple[Queue, int]] = {}
        self._unlisted: dict[str, int] = {}

    def findings(self) -> Iterator[Mended]:
        """One for each place that lacks a wait, given that those before it on every path are mended."""
        function, steps = self._function, self._steps
        graph, waits = function.graph, function.waits
        if waits.has_dropped_work:  # a store to memory holds no register
            stores = (line for line, step in enumerate(steps) if not step.writes and self._code.is_a(line, "vmem"))
            waits = Waits(function, set(stores))
        yield from self._at_entry()
        returns = self._returns()
        mended_after: dict[int, frozenset[int]] = {}
        for number in reversed(graph.search.postorder):
            function.checkpoint()
            known = [mended_after[before] for before in graph.predecessors[number] if before in mended_after]
            mended = frozenset.intersection(*known) if known else frozenset()
            results = sources = 0
            is_stale = True
            for line, state in waits.walk(number):
                step = steps[line]
                if is_stale or step.sync:
                    results, sources = self._guarded(state)
                is_stale = bool(step.sync)
                used = -1 if line in returns else step.reads | step.writes
                if used & results or step.writes & sources or (used & UNKNOWN and results | sources):
                    needs = [need for need in self._needs(line, state, line in returns) if need.cause not in mended]
                    yield from self._findings(line, needs, line in returns)
                    if any(need.registers and not need.excuse for need in needs):
                        mended = mended.intersection(chain(*state.values())) | self._finished(needs, state)
                elif state and self._code.is_a(line, "barrier"):
                    yield from self._at_barrier(line, state)
                if line in mended:
                    mended -= {line}
            mended_after[number] = mended

    def _guard(self, line: int, queue: str) -> int:
        """The registers that a line's work in a queue has yet to read or write."""
        if line == UNLISTED:
            if queue not in self._unlisted:
                raising = (
                    step for step in set(self._steps) if step.sync and queue in map(counter_of, step.sync.raises)
                )
                self._unlisted[queue] = reduce(or_, (step.writes for step in raising), 0)
            return self._unlisted[queue]
        if line < 0 or self._code.is_a(line, "barrier_vote"):  # s_barrier_wait also finishes that
            return 0
        step = self._steps[line]
        if queue in self._table.reading_queues:
            return step.reads & self._late_sources
        return step.writes | self._code.doubt(step, step.writes)

    def _guarded(self, state: Outstanding) -> tuple[int, int]:
        """All the results that are yet to be written, and all the sources that are yet to be read."""
        guarded = [0, 0]
        for name, queue in state.items():
            last, registers = self._guarded_by_queue.get(name, (None, 0))
            if last is not queue:
                registers = reduce(or_, (self._guard(line, name) for line in queue), 0) & ~UNKNOWN
                self._guarded_by_queue[name] = queue, registers
            guarded[name in self._table.reading_queues] |= registers
        return guarded[0], guarded[1]

    def _needs(self, line: int, state: Outstanding, returns: bool) -> Iterator[_Need]:
        """With no `registers` where it is not known whether the line uses the work's."""
        code, step = self._code, self._steps[line]
        reads, writes = (-1 if returns else step.reads) & ~UNKNOWN, step.writes & ~UNKNOWN
        doubts = code.doubt(step, step.reads), code.doubt(step, step.writes)
        for name, queue in state.items():
            is_reading = name in self._table.reading_queues
            for cause, age in queue.items():
                guard = self._guard(cause, name)
                read, written = 0 if is_reading else reads & guard, writes & guard
                shared = self._shared_classes(cause, line, name) if written and not is_reading else frozenset()
                excuse = "more has followed it than the counter can hold" if self._is_pushed_out(name, age) else ""
                if shared & self._table.in_order:
                    read, written = read & self._true_sources(line), 0
                elif shared & self._table.in_order_by_manual and not read & self._true_sources(line):
                    read, excuse = 0, "their results arrive in order"
                elif written and self._fill_both_halves(cause, line) and not read & self._true_sources(line):
                    read, excuse = 0, "they load different halves"
                elif "vmem" in shared and not read and self._are_in_opposite_arms(cause, line):
                    excuse = "they load different lanes"
                if (read | written) and cause >= 0 and (is_reading or (read | written) & self._steps[cause].writes):
                    yield _Need(cause, name, age, read or written, bool(read), excuse)
                elif read | written or guard & (doubts[1] if is_reading else doubts[0] | doubts[1]):
                    yield _Need(cause, name, age, 0, False)

    def _shared_classes(self, cause: int, line: int, queue: str) -> frozenset[str]:
        """Of two lines whose work is in one queue."""
        sync, kinds = self._steps[line].sync, self._code.kinds
        return (
            kinds[cause].classes & kinds[line].classes if cause >= 0 and sync and queue in sync.raises else frozenset()
        )

    def _fill_both_halves(self, cause: int, line: int) -> bool:
        kinds = self._code.kinds
        return cause >= 0 and {"low_half", "high_half"} <= kinds[cause].classes | kinds[line].classes

    def _are_in_opposite_arms(self, cause: int, line: int) -> bool:
        """Whether a line runs under the EXEC of an `else`, and the work is from this pass through its `if`."""
        function, mask = self._function, self._function.registers.files["exec"]
        start = line
        while start > cause and start not in function.flow.targets and not self._steps[start - 1].writes & mask:
            start -= 1
        if start in function.flow.targets or not (self._steps[start - 1].mnemonic or "").startswith(_ELSE):
            return False
        origins = self._turned_off_at.get(start, [])
        return bool(origins) and all(
            origin < cause < start and not self._is_unfinished_at(cause, origin) for origin in origins
        )

    @cached_property
    def _turned_off_at(self) -> dict[int, list[int]]:
        """By the line at which the lanes go on again."""
        origins = defaultdict(list)
        for origin, resumed in self._function.flow.lanes.skips.items():
            for line in resumed:
                origins[line].append(origin)
        return origins

    def _is_unfinished_at(self, cause: int, line: int) -> bool:
        states = self._function.waits.walk(self._function.graph.block_at(line) or 0)
        return any(
            cause in queue or UNLISTED in queue for at, state in states if at == line for queue in state.values()
        )

    def _is_pushed_out(self, queue: str, age: int) -> bool:
        return ":" in queue and age >= self._table.highest[counter_of(queue)]

    def _true_sources(self, line: int) -> int:
        """Without the destination of a load that keeps a part of it."""
        step = self._steps[line]
        if step.role not in (Role.LOAD, Role.SPILL_LOAD) or not step.reads & step.writes:
            return step.reads
        sources = (own for own in operands_of(self._function.target, step) if not own.written)
        return self._function.registers.set_of(name for own in sources for name in own.names or ())

    def _allowed(self, needs: Iterable[_Need]) -> dict[str, int]:
        """The weakest wait for each counter that finishes them all."""
        allowed: dict[str, int] = {}
        for need in needs:
            counter = counter_of(need.queue)
            own = 0 if need.queue == counter else min(need.age, self._table.highest[counter] - 1)
            allowed[counter] = min(own, allowed.get(counter, own))
        return allowed

    def _finished(self, needs: list[_Need], state: Outstanding) -> set[int]:
        """The lines whose work is finished, in all its queues, by the wait for some needs."""
        allowed = self._allowed(need for need in needs if need.registers)
        finished, left = set[int](), set[int]()
        for name, queue in state.items() if allowed else ():
            most = allowed.get(counter_of(name))
            for line, age in queue.items():
                is_finished = most == 0 or (most is not None and ":" in name and age >= most)
                (finished if is_finished else left).add(line)
        return {line for line in finished - left if line >= 0} | {need.cause for need in needs if need.registers}

    def _findings(self, line: int, needs: list[_Need], returns: bool) -> Iterator[Mended]:
        if doubted := [need for need in needs if not need.registers]:
            is_unlisted = doubted[0].cause == UNLISTED
            reason = (
                "more may be unfinished here than can be followed"
                if is_unlisted
                else "memory may be unfinished here, and some registers are picked at run time"
            )
            yield Mended(Hazard.not_judged(line, reason, None if is_unlisted else doubted[0].cause))
        if not (certain := [need for need in needs if need.registers]):
            return
        code, allowed = self._code, self._allowed(certain)
        need = min(certain, key=lambda own: (bool(own.excuse), not own.is_read, own.age, -own.cause))
        lines = wait_lines(self._function.target, allowed)
        severity: Severity = "error"
        verb = "hands back" if returns else "reads" if need.is_read else "overwrites"
        work = "read" if need.queue in self._table.reading_queues else "written"
        them = "it" if need.registers.bit_count() == 1 else "them"
        message = f"this {verb} {code.names(need.registers)} before {code.place(need.cause)} has {work} {them}"
        if need.excuse:
            message, severity = f"{message}. LLVM 22 waits here, although {need.excuse}", "note"
        elif need.queue == counter_of(need.queue):
            message += f", which ends in any order: only a {need.queue} of 0 waits for it"
        rule = "read-before-wait" if need.is_read else "write-before-wait"
        yield Mended(Hazard(line, need.cause, rule, message, advice(lines), severity), lines)

    def _at_barrier(self, line: int, state: Outstanding) -> Iterator[Mended]:
        """Only a note, since the barrier may be for other data."""
        for name, queue in state.items():
            stores = [
                _Need(cause, name, age, 0, False)
                for cause, age in queue.items()
                if cause >= 0 and self._steps[cause].role in (Role.STORE, Role.UPDATE) and self._code.is_a(cause, "lds")
            ]
            if stores and name.endswith(":lds"):
                cause, lines = (
                    min(stores, key=lambda own: own.age).cause,
                    wait_lines(self._function.target, self._allowed(stores)),
                )
                message = f"other waves may pass this barrier before {self._code.place(cause)} has finished"
                yield Mended(Hazard(line, cause, "barrier", message, advice(lines), "note"), lines)

    def _returns(self) -> set[int]:
        """Where a device function hands all its registers back."""
        transfers = self._function.flow.transfers.items() if self._code.is_callee else ()
        graph = self._function.graph
        return {
            line
            for line, own in transfers
            if own.kind is Flow.RETURN and graph.routines[graph.block_at(line) or 0] == graph.routines[0]
        }

    def _at_entry(self) -> Iterator[Mended]:
        """A caller leaves it to a device function to wait for what is unfinished."""
        if not self._code.is_callee:
            return
        target = self._function.target
        [call] = target.variants_of("s_swappc_b64")
        left = dict.fromkeys(Activity(target, call).of(call.match)[1].absorbs, 0)
        for line, step in enumerate(self._steps):
            for counter, allowed in step.sync.waits if step.sync else ():
                if allowed == 0:
                    left.pop(counter, None)
            if step.reads or step.writes or step.transfer is not Flow.NEXT:
                if left:
                    lines = wait_lines(target, left)
                    message = "this may use registers before the caller's loads and exports have finished with them"
                    yield Mended(Hazard(line, None, "calling-convention", message, advice(lines)), lines)
                return
