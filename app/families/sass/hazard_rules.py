"""What `check` finds in SASS, and how it words each finding. docs/checking.md lists the rules."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from ...analysis.hazards import Hazard, HazardRules
from ...analysis.registers import UNKNOWN
from ...analysis.step import Step
from .alignment import misalignments
from .control import STALL, WAIT
from .dependences import Kind, meetings, onward_lines, pairs, resumed_lines
from .faulting import faulting_spellings
from .latencies import BARRIER_SETUP, latencies_of
from .reuse import stale_reads
from .scoreboard import Early, Scoreboard, barriers_of

if TYPE_CHECKING:
    from ...analysis.function import Function

READ_BEFORE_WAIT, WRITE_BEFORE_WAIT, NO_BARRIER_SET = "read-before-wait", "write-before-wait", "no-barrier"
WAIT_TOO_SOON, SHORT_STALL, WGMMA_RUNNING = "wait-too-soon", "short-stall", "wgmma-running"
STALE_REUSE, MISALIGNED, REGISTER_COUNT = "stale-reuse", "misaligned", "register-count"
FAULTING = "faulting-spelling"

_LONGEST_STALL = (1 << STALL.width) - 1
_NAMED_REGISTERS = 4


class SassHazardRules(HazardRules):
    def hazards(self, function: "Function") -> Iterator[Hazard]:
        check = _Check(function)
        yield from check.words()
        yield from map(check.early_use, Scoreboard(function))
        yield from check.unseen_barriers()
        yield from check.short_stalls()
        yield from check.stale_reuses()
        for line, resumed in resumed_lines(function).items():
            if resumed is None:
                yield Hazard.not_judged(line, "its subroutine has too many calls and returns to follow stalls back")


class _Check:
    def __init__(self, function: "Function") -> None:
        self._function, self._steps, self._onward = function, function.steps, onward_lines(function)
        self._latencies = latencies_of(function.target)
        self._timing = self._latencies.timing

    def words(self) -> Iterator[Hazard]:
        """What is wrong with a word wherever it stands."""
        function, count = self._function, self._register_count()
        missing = function.registers.files["R"] & ~function.registers.run("R", range(count)) if count else 0
        faults = {
            step: own for step in set(self._steps) if step.variant and (own := [*self._faults(step, count, missing)])
        }
        for block in function.blocks if faults else ():
            for line in range(block.first, block.stop):
                yield from (fault._replace(line=line) for fault in faults.get(self._steps[line], ()))

    def early_use(self, early: Early) -> Hazard:
        line, cause, registers, work = early
        is_read = work.is_result and self._steps[line].reads & registers
        what = f"{self._names(registers)} {'read' if is_read else 'overwritten'}"
        done = f"{'written' if work.is_result else 'read'} {'it' if registers.bit_count() == 1 else 'them'}"
        if not (self._steps[line].reads | self._steps[line].writes) & registers:
            what, is_read = f"{self._names(registers)} left to code elsewhere", work.is_result
        message = f"{what} before {self._place(cause)} has {done}"
        if (unit := self._timing.unit(self._steps[cause])) and unit.is_grouped:
            fix = "wait for its group first, with WARPGROUP.DEPBAR.LE gsb0, 0x0"
            if not work.marks[-1]:
                fix = f"end its group with gsb0, and {fix}"
            return Hazard(line, cause, WGMMA_RUNNING, message, fix)
        covering = [barrier for barrier in range(WAIT.width) if work.marks[barrier]]
        if not covering:
            kind = "write" if work.is_result else "read"
            fix = f"give {self._place(cause)} a {kind} barrier, and wait on it here"
            return Hazard(line, cause, NO_BARRIER_SET, f"{message}, and no barrier tells when it has", fix)
        ended, read = barriers_of(self._steps[cause])
        barrier = next(own for own in (*(() if work.is_result else read), *ended, *covering) if own in covering)
        rule = READ_BEFORE_WAIT if is_read else WRITE_BEFORE_WAIT
        fix = f"wait on barrier {barrier} here"
        if line == cause + 1 and STALL.extract(self._steps[cause].word) < BARRIER_SETUP:
            fix += f", and give {self._place(cause)} a stall of {BARRIER_SETUP}"
        return Hazard(line, cause, rule, message, fix)

    def unseen_barriers(self) -> Iterator[Hazard]:
        hasty = {
            step: barriers
            for step in set(self._steps)
            if step.sync
            and 0 < STALL.extract(step.word) < BARRIER_SETUP
            and (barriers := set().union(*barriers_of(step)))
        }
        for block in self._function.blocks:
            for line in [line for line in range(block.first, block.stop) if self._steps[line] in hasty]:
                for later, barrier in product(self._onward.get(line, (line + 1,)), hasty[self._steps[line]]):
                    if WAIT.extract(self._steps[later].word) >> barrier & 1:
                        message = f"barrier {barrier} is not yet set 1 cycle after {self._place(line)}"
                        fix = f"give {self._place(line)} a stall of {BARRIER_SETUP}"
                        yield Hazard(later, line, WAIT_TOO_SOON, message, fix)

    def short_stalls(self) -> Iterator[Hazard]:
        """For each two lines, the dependence that lacks the most cycles."""
        steps, by_pair = self._steps, self._latencies.by_pair
        worst: dict[tuple[int, int], tuple[tuple[int, int], Hazard]] = {}
        for first, later, cycles, results in meetings(self._function, self._latencies.reach):
            for pair, registers in pairs(self._timing, steps[first], steps[later], results):
                latency = by_pair[pair]
                if latency and cycles >= latency.enough:
                    continue
                verb = "reads" if pair.kind is Kind.OVERWRITE else "writes"
                what = f"{self._names(registers)} {'read' if pair.kind is Kind.READ else 'overwritten'}"
                them = "it" if registers.bit_count() == 1 else "them"
                message = f"{what} {_cycles(cycles)} after {self._place(first)} {verb} {them}"
                if latency and cycles < latency.least:
                    needs = f"{'at least ' * (latency.least < latency.enough)}{latency.least}"
                    fix = self._longer_stall(first, later, latency.enough - cycles)
                    hazard = Hazard(later, first, SHORT_STALL, f"{message}, and that takes {needs}", fix)
                else:
                    doubt = f"takes {latency.least} to {latency.enough}" if latency else "has no known latency"
                    hazard = Hazard.not_judged(later, f"{message}, and that {doubt}", first)
                rank = hazard.severity == "error", latency.enough - cycles if latency else 0
                if (first, later) not in worst or rank > worst[first, later][0]:
                    worst[first, later] = rank, hazard
        return (hazard for _, hazard in worst.values())

    def stale_reuses(self) -> Iterator[Hazard]:
        for line, keeper, writer, registers in stale_reads(self._function, self._onward):
            changed = "which then overwrites" if writer == keeper else f"before {self._place(writer)} overwrote"
            message = f"{self._names(registers)} read as {self._place(keeper)} kept it for reuse, {changed} it"
            yield Hazard(line, keeper, STALE_REUSE, message, f"remove that .reuse from {self._place(keeper)}")

    def _faults(self, step: Step, count: int | None, missing: int) -> Iterator[Hazard]:
        assert step.variant
        used = step.reads | step.writes
        if used & UNKNOWN:
            yield Hazard.not_judged(0, f"it is not known which registers this {step.mnemonic} uses")
        elif used and not self._timing.unit(step):
            yield Hazard.not_judged(0, f"the timing of {step.mnemonic} is not known")
        elif step.sync and any(allowed is None for _, allowed in step.sync.waits):
            yield Hazard.not_judged(0, "a register says how much may stay unfinished, which is taken to be nothing")
        for found in misalignments(self._function.target, step.variant, step.word):
            yield Hazard(0, None, MISALIGNED, found.message, found.fix)
        for spelling in faulting_spellings(self._function.target, step.variant, step.word):
            yield Hazard(0, None, FAULTING, spelling.message, severity="error" if spelling.is_certain else "note")
        if used & missing:
            message = f"{self._names(used & missing)} past the kernel's {count} registers"
            yield Hazard(
                0, None, REGISTER_COUNT, message, f"use a register below R{count}, or raise the kernel's count"
            )

    def _register_count(self) -> int | None:
        """A device function has its caller's. `USETMAXREG` can raise it."""
        metadata = self._function.metadata
        if not metadata.is_kernel or not (count := metadata.summary.get("registers")):
            return None
        asked = [step.field("imm") for step in set(self._steps) if step.mnemonic == "USETMAXREG"]
        return None if None in asked else max([count, *filter(None, asked)])

    def _longer_stall(self, first: int, later: int, lacking: int) -> str:
        stall = STALL.extract(self._steps[first].word) + lacking
        if stall <= _LONGEST_STALL:
            return f"give {self._place(first)} a stall of {stall}"
        return f"put {_cycles(lacking)} more between the two, in other stalls or in a NOP"

    def _place(self, line: int) -> str:
        return f"{self._steps[line].mnemonic} at {self._function.addresses[line]:#x}"

    def _names(self, registers: int) -> str:
        """With their verb: `R2 is`."""
        names = self._function.registers.names_in(registers)
        if len(names) > _NAMED_REGISTERS:
            return f"{names[0]} and {len(names) - 1} more are"
        return f"{names[0]} is" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} are"


def _cycles(count: int) -> str:
    return f"{count} cycle{'s' * (count != 1)}"
