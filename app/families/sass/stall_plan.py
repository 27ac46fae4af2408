"""Chooses stalls: the least that keep every fixed latency, each added as late as it can be."""

from collections.abc import Iterable
from itertools import chain

from ...isa.operands import Flow
from .control import NO_BARRIER, READ_BARRIER, REUSE, STALL, WAIT, WRITE_BARRIER, YIELD
from .dependences import DRAINED, meetings, stall_cycles
from .draft_code import DraftCode
from .latencies import BARRIER_SETUP, latencies_of
from .timing import timing_of

_LONGEST, _LONGEST_WITHOUT_YIELD = 15, 11
_LONGEST_UNDRAINED = 18  # a reach up to this is past the longest stall only by its margin for unknown readers
_BUSY = 2  # the longest stall after which ptxas keeps a warp's turn in arithmetic


class StallPlan:
    """For code whose barriers and waits are settled."""

    def __init__(self, code: DraftCode) -> None:
        self._code, self._function = code, code.function
        self._latencies, self._timing = latencies_of(code.function.target), timing_of(code.function.target)
        self._stalls = [stall_cycles(step) for step in code.steps]
        flow = code.function.flow
        for line, needs in code.new.items():
            if not code.is_open(line, STALL):
                self._lengthen([line], max(needs.stall - self._stalls[line], 0))
            else:
                self._stalls[line] = 1
                # What follows the end of the text may be anything, so the stall there is the longest.
                is_last = line in self._function.last_lines and (line in code.exits or len(self._function) == 1)
                is_trap = code.steps[line].transfer is Flow.JUMP and flow.is_filler(line)
                is_idle = line in flow.padding or (is_trap and len(self._function) > 1)
                least = DRAINED if is_idle else max(needs.stall, _LONGEST * is_last)
                self._lengthen([line], least - 1)

    def carry_out(self) -> None:
        self._let_barriers_rise()
        self._keep_latencies()
        self._keep_spacing()
        if self._code.new and self._code.exits:
            self._code.follow(self._finish_before_exits, max)
        for line in self._code.free:
            if self._code.may_change(line, STALL):
                self._write(line)

    def _let_barriers_rise(self) -> None:
        words, steps = self._code.words, self._code.steps
        for line in self._code.free:
            if self._stalls[line] < BARRIER_SETUP and self._code.may_change(line, STALL):
                needs = self._code.new.get(line)
                raised = 1 << WRITE_BARRIER.extract(words[line]) | 1 << READ_BARRIER.extract(words[line])
                for other in self._code.after(line) if raised != 1 << NO_BARRIER else ():
                    if raised & WAIT.extract(words[other]) or (
                        needs and not needs.is_counted and steps[other].mnemonic == "DEPBAR"
                    ):
                        self._stalls[line] = BARRIER_SETUP

    def _keep_latencies(self) -> None:
        steps, stalls, graph = self._code.steps, self._stalls, self._function.graph
        least, shortfalls = stalls.copy(), []
        for first, later, cycles, results in meetings(self._function, self._latencies.reach, least):
            latency = self._latencies.between(steps[first], steps[later], results)
            if first in self._code.new and steps[first].reads & steps[later].writes and self._is_arithmetic(first):
                latency = latency._replace(enough=max(latency.enough, _BUSY))  # as ptxas leaves within one pipe
            # Where a latency is only known to lie in a range, code that may be right is left as it is.
            if (lack := latency.enough - cycles) > 0 and (self._code.new or cycles < latency.least):
                own, other = (graph.blocks[graph.block_at(line) or 0] for line in (first, later))
                # Lines that are on every path between the two, the latest first.
                is_straight = own is other and first < later
                near = range(later - 1, (first if is_straight else other.first) - 1, -1)
                far = range(0) if is_straight else range(own.last, first - 1, -1)
                shortfalls.append((not is_straight, later, lack, near, far))
        for _, _, lack, near, far in sorted(shortfalls, key=lambda shortfall: shortfall[:2]):
            if (lack := lack - sum(stalls[line] - least[line] for line in chain(near, far))) > 0:
                self._lengthen(chain(near, far), lack)

    def _keep_spacing(self) -> None:
        for first, needs in self._code.new.items():
            line, lack = first, needs.spacing
            while (lack := lack - self._stalls[line]) > 0 and tuple(self._code.after(line)) == (line + 1,):
                if not self._is_arithmetic(line + 1):
                    break
                line += 1
            if lack > 0 and any(not self._ends(other) for other in self._code.after(line)):
                self._lengthen(range(line, first - 1, -1), lack)

    def _ends(self, line: int) -> bool:
        return self._code.steps[line].transfer is Flow.EXIT and not self._code.steps[line].conditional

    def _is_arithmetic(self, line: int) -> bool:
        unit = self._timing.unit(self._code.steps[line])
        return bool(unit and not unit.results and unit.name != "control")

    def _finish_before_exits(self, lines: range, cycles: int) -> int:
        """`cycles` are those until all new work of a fixed time is done."""
        code, reach = self._code, self._latencies.reach
        for line in lines:
            if line in code.new:
                own = max(reach(code.steps[line]))
                cycles = max(cycles, own if own > _LONGEST_UNDRAINED else min(own, _LONGEST))
            cycles = max(cycles - self._stalls[line], 0)
        if cycles and lines[-1] in code.exits:
            self._lengthen(reversed(lines[-cycles:]), cycles)
            return 0
        return cycles

    def _lengthen(self, lines: Iterable[int], cycles: int) -> None:
        """Spreads cycles over these lines, in their order. Where they cannot hold so many, one of them drains."""
        if not cycles:
            return
        code, stalls = self._code, self._stalls
        free = [line for line in lines if code.may_change(line, STALL)]
        room = [max(self._longest(line) - stalls[line], 0) for line in free]
        if sum(room) < cycles:
            for line in free:
                if self._longest(line) == _LONGEST and not code.words[line] & REUSE:
                    stalls[line] = DRAINED
                    return
        for line, own in zip(free, room, strict=True):
            stalls[line] += min(own, cycles)
            cycles -= min(own, cycles)

    def _longest(self, line: int) -> int:
        return _LONGEST_WITHOUT_YIELD if self._keeps_yield(line) and YIELD.extract(self._code.words[line]) else _LONGEST

    def _keeps_yield(self, line: int) -> bool:
        """`.reuse` is printed only without a yield, so that bit is then part of the text."""
        return bool(self._code.words[line] & REUSE) or not self._code.may_change(line, YIELD)

    def _write(self, line: int) -> None:
        stall, word = self._stalls[line], self._code.words[line]
        if stall > _LONGEST_WITHOUT_YIELD:
            word &= ~YIELD.mask
        elif self._code.is_open(line, YIELD) and not self._keeps_yield(line):
            word = YIELD.replace(word, stall <= _BUSY or not self._is_arithmetic(line))
        self._code.words[line] = STALL.replace(word, 0 if stall == DRAINED else stall)
