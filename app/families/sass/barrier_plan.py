"""Gives barriers to work that takes no fixed time, and waits to the lines that need that work finished.

A *claim* is a set of bits for what unfinished work holds: the registers that it is yet to write, above them those
that it is yet to read, and above those some marks that stand for no register. A line's *demand* has the claims that
must be gone before it issues. Any choice of barriers is safe, since the waits are then derived from it along the flow.
"""

from collections import defaultdict
from functools import partial
from operator import or_
from typing import NamedTuple

from ...analysis.step import Step
from ...isa.operands import Flow
from .control import NO_BARRIER, READ_BARRIER, STALL, WAIT, WRITE_BARRIER
from .dependences import stall_cycles
from .draft_code import DraftCode
from .guards import never_runs
from .latencies import BARRIER_SETUP
from .scheduling_rules import awaits
from .scoreboard import Early, Scoreboard
from .timing import Unit, timing_of

STAND_IN = 6
"""A write barrier that is yet to be chosen."""

_ALL, _EVERY = range(WAIT.width), (1 << WAIT.width) - 1
_LOOKAHEAD = 256  # lines; a first use that is further off counts as this far
_QUICK, _SLOW = 16, 256  # about how many lines issue while work is under way


class _Booking(NamedTuple):
    """A guess at when a barrier's work ends and when it is waited for, as line numbers."""

    end: int
    due: int

    def delay_with(self, other: "_Booking") -> int:
        """How much longer the earlier wait takes if both share a barrier."""
        first, second = (self, other) if self.due <= other.due else (other, self)
        return max(second.end - max(first), 0)


class BarrierPlan:
    def __init__(self, code: DraftCode) -> None:
        self._code, self._steps, function = code, code.steps, code.function
        self._width, timing = function.registers.width, timing_of(function.target)
        self._is_new = 1 << 2 * self._width  # the mark of new lines' work, which the exits demand
        units = {step: unit for step in set(self._steps) if (unit := timing.unit(step))}
        self._units = {step: unit for step, unit in units.items() if unit.results and not unit.is_grouped}
        self._demands: dict[int, int] = defaultdict(int)
        self._marks: dict[str, int] = {}  # by `Needs.awaited_by`
        self._carried: dict[int, int] = defaultdict(int)  # claims of earlier work that has no barrier of its own
        self._lacking: set[int] = set()  # lines that are not new and may need a barrier added
        self._raised: list[dict[int, int]] = [{} for _ in _ALL]  # for each barrier, the claims by line
        self._bookings = [_Booking(-1, -1) for _ in _ALL]
        self._waited = [_waited(step, word) for step, word in zip(self._steps, code.words, strict=True)]
        self._may_wait, self._turns = self._possible_waits(), self._likely_turns()

    def carry_out(self) -> None:
        self._find_demands()
        self._demanded_later = self._passed_up(None)
        is_stuck = any(self._may_wait.get(line) != _EVERY for line in self._demands)
        self._unmet = [self._passed_up(barrier) if is_stuck else {} for barrier in _ALL]
        self._counted, self._reserved = self._share_out()
        for line, step in enumerate(self._steps):
            if step in self._units or (line in self._code.new and self._code.new[line].signals):
                self._code.function.checkpoint()
                self._give_barriers(line)
        for barrier in _ALL:
            if self._raised[barrier]:
                self._code.follow(partial(self._add_waits, barrier), or_)

    def left_over(self) -> list[int]:
        """The new lines that set a barrier just before unknown code, where nothing can wait for it."""
        return [line for line in self._code.exits & self._code.new.keys() if any(line in own for own in self._raised)]

    # Demands

    def _find_demands(self) -> None:
        code, width, demands = self._code, self._width, self._demands
        for early in Scoreboard(code.function):
            if self._steps[early.cause] in self._units:
                claim = early.registers << width * (not early.work.is_result)
                demands[early.line] |= claim
                if early.cause not in code.new and not _has_barrier(self._steps[early.cause], early.work.is_result):
                    self._find_carriers(early, claim)
        for line in code.exits:
            demands[line] |= self._is_new
        for patterns in sorted({needs.awaited_by for needs in code.new.values()} - {""}):
            self._marks[patterns] = mark = self._is_new << 1 + len(self._marks)
            for line, step in enumerate(self._steps):
                if step.mnemonic and awaits(step.mnemonic, patterns):
                    demands[line] |= mark
        for line, needs in code.new.items():
            if needs.settles:
                demands[line] |= needs.settles | needs.settles << width

    def _find_carriers(self, early: Early, claim: int) -> None:
        """Work without a barrier gets one, if it may. Else it is finished once later work of its queue is."""
        between = range(early.cause + 1, early.line)[-_LOOKAHEAD:]
        if early.cause in self._code.free:
            self._lacking.update((early.cause, *between))  # the cause stands for all that hold the same register
            return
        for line in reversed(between):
            unit = self._units.get(step := self._steps[line])
            if unit and early.work.queue in (unit.results_follow if early.work.is_result else unit.sources_follow):
                if line in self._code.free:
                    self._lacking.add(line)
                    self._carried[line] |= claim
                elif _has_barrier(step, early.work.is_result):
                    self._carried[line] |= claim
                    return

    def _possible_waits(self) -> dict[int, int]:
        """By line. One cannot wait on a barrier that the line before sets with a fixed stall too short to see it."""
        code = self._code
        found = {line: _EVERY for line in code.free if code.may_change(line, WAIT)}
        for line, step in enumerate(self._steps):
            if step.sync and stall_cycles(step) < BARRIER_SETUP and not code.may_change(line, STALL):
                for later in found.keys() & code.after(line):
                    found[later] &= ~(1 << WRITE_BARRIER.extract(step.word) | 1 << READ_BARRIER.extract(step.word))
        return found

    def _passed_up(self, barrier: int | None) -> dict[int, int]:
        """For each free line, the demands of the lines after it.

        For one barrier, only of those that do not wait for it and cannot be made to, up to a line that does or can.
        """
        found, code, demands = dict[int, int](), self._code, self._demands

        def sweep(lines: range, state: int) -> int:
            for line in lines:
                if line in code.free:
                    found[line] = state
                if barrier is not None and (self._waited[line] | self._may_wait.get(line, 0)) >> barrier & 1:
                    state = 0
                elif line in demands and demands[line] & ~state:
                    state |= demands[line]
            return state

        code.follow(sweep, or_, backward=True)
        return found

    # Barriers

    def _share_out(self) -> tuple[int, set[int]]:
        """The barrier for the ends of groups, and those on which other work would hold up a `DEPBAR.LE`."""
        named = {step.field("barrier") for step in set(self._steps) if step.mnemonic == "DEPBAR"}
        counted = next((barrier for barrier in _ALL if barrier in named), 0)
        if any(needs.is_counted for needs in self._code.new.values()):
            named.add(counted)
        return counted, {barrier for barrier in _ALL if barrier in named}

    def _give_barriers(self, line: int) -> None:
        code, step = self._code, self._steps[line]
        results, sources = self._claims(line, self._units.get(step))
        write, read = (field.extract(step.word) for field in (WRITE_BARRIER, READ_BARRIER))
        needs, wanted = code.new.get(line), self._demanded_later.get(line, -1) | self._is_new * (line in code.exits)
        if needs or line in self._lacking:
            write = NO_BARRIER if write == STAND_IN and code.may_change(line, WRITE_BARRIER) else write
            if needs and needs.is_counted and needs.signals and code.may_change(line, needs.signals):
                write, read = (self._counted, read) if needs.signals is WRITE_BARRIER else (write, self._counted)
            elif write not in _ALL and results and (needs or results & wanted) and code.may_change(line, WRITE_BARRIER):
                write = self._choose(line, results, results | sources, read)
            is_signal = needs and needs.signals is READ_BARRIER
            lacks_read = read not in _ALL and (is_signal or sources & wanted) and code.may_change(line, READ_BARRIER)
            # The write barrier serves as well, unless a source is overwritten before the result is used.
            if lacks_read and (
                write not in _ALL or self._due(line, sources & ~self._is_new) < self._due(line, results)
            ):
                read = self._choose(line, sources, sources, write)
            code.words[line] = WRITE_BARRIER.replace(READ_BARRIER.replace(code.words[line], read), write)
        for barrier, claim in ((write, results | sources * (read not in _ALL)), (read, sources)):
            if barrier in _ALL:
                self._raised[barrier][line] = self._raised[barrier].get(line, 0) | claim
                if code.new and claim & wanted:
                    self._book(line, barrier, claim)

    def _claims(self, line: int, unit: Unit | None) -> tuple[int, int]:
        """Those that end with its write barrier, and with its read barrier."""
        step, carried = self._steps[line], self._carried.get(line, 0)
        results = carried & (1 << self._width) - 1
        sources = carried ^ results
        if unit and not never_runs(step):
            results |= step.writes
            sources |= (step.reads & unit.holds & ~step.writes) << self._width
        if needs := self._code.new.get(line):
            mark = self._marks.get(needs.awaited_by, 0)
            results |= mark * (needs.signals is WRITE_BARRIER)
            sources |= mark * (needs.signals is READ_BARRIER)
            return results and results | self._is_new, sources and sources | self._is_new
        return results, sources

    def _choose(self, line: int, own: int, claim: int, other: int) -> int:
        """One that the fixed lines wait for in time; then one with the same waiter, a free one, or the least delay."""
        wanted, carried = self._booking(line, own), self._carried.get(line, 0)

        def cost(barrier: int) -> tuple[int, ...]:
            booked, unmet = self._bookings[barrier], self._unmet[barrier].get(line, 0) & claim
            misses = (unmet & ~carried & (self._is_new - 1)).bit_count(), unmet.bit_count(), barrier in self._reserved
            if booked.due <= line:
                return *misses, barrier == other, 1, 0, booked.due
            is_apart = booked.due != wanted.due or wanted.due - line >= _LOOKAHEAD
            return *misses, barrier == other, 2 * is_apart, wanted.delay_with(booked), abs(booked.due - wanted.due)

        return min(_ALL, key=cost)

    def _book(self, line: int, barrier: int, claim: int) -> None:
        own, old = self._booking(line, claim, barrier), self._bookings[barrier]
        self._bookings[barrier] = own if old.due <= line else _Booking(max(own.end, old.end), min(own.due, old.due))

    def _booking(self, line: int, claim: int, barrier: int = NO_BARRIER) -> _Booking:
        needs = self._code.new.get(line)
        is_slow = needs and needs.is_slow and claim & (1 << self._width) - 1
        return _Booking(line + (_SLOW if is_slow else _QUICK), self._due(line, claim, barrier))

    def _due(self, line: int, claim: int, barrier: int = NO_BARRIER) -> int:
        """When the claim or the barrier is first waited for on the likely path, as if that were laid out straight."""
        at, demands, turns, waited, bit = line, self._demands, self._turns, self._waited, 1 << barrier
        for due in range(line + 1, line + _LOOKAHEAD):
            if (at := turns.get(at, at + 1)) < 0:
                break
            if (at in demands and demands[at] & claim) or waited[at] & bit:
                return due
        return line + _LOOKAHEAD

    def _likely_turns(self) -> dict[int, int]:
        """Where lines do not go on to the next: loops repeat, other branches are not taken, and -1 is the end."""
        turns = {}
        for line, own in self._code.function.flow.transfers.items():
            if own.kind is Flow.JUMP and own.targets and (not own.goes_on or own.targets[0] <= line):
                turns[line] = own.targets[0]
            elif not own.goes_on:
                turns[line] = -1
        return turns | dict.fromkeys(self._code.function.flow.padding, -1)

    # Waits

    def _add_waits(self, barrier: int, lines: range, claims: int) -> int:
        code, demands, waited, bit = self._code, self._demands, self._waited, 1 << barrier
        raised, unmet = self._raised[barrier], self._unmet[barrier]
        for line in lines:
            if claims:
                if waited[line] & bit:
                    claims = 0
                elif claims & (demands.get(line, 0) | unmet.get(line, 0)) and self._may_wait.get(line, 0) & bit:
                    claims = 0
                    waited[line] |= bit
                    code.words[line] |= WAIT.deposit(bit)
            if line in raised:
                claims |= raised[line]
        return claims


def _waited(step: Step, word: int) -> int:
    """The barriers that it waits on to their end, by its control code or as a `DEPBAR`."""
    if step.mnemonic != "DEPBAR" or not step.sync:
        return WAIT.extract(word)
    return WAIT.extract(word) | sum(1 << barrier for barrier in _ALL if (f"SB{barrier}", 0) in step.sync.waits)


def _has_barrier(step: Step, for_results: bool) -> bool:
    return WRITE_BARRIER.extract(step.word) in _ALL or (not for_results and READ_BARRIER.extract(step.word) in _ALL)
