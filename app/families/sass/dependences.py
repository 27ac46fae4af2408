"""Pairs of nearby instructions that use the same register, with the cycles between them along every path."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from ...analysis.step import Step
from .control import STALL
from .guards import guards_of, never_runs
from .timing import Timing

if TYPE_CHECKING:
    from ...analysis.function import Function

DRAINED = 1 << 10
"""The cycles that a stall of 0 stands for: it waits until the work under way is done."""
_TAKEN_CALL = 5  # ptxas leaves a long loop by a `CALL` with a stall of 1, and still counts a branch's cycles for it
_MOST_RETURN_EDGES = 1 << 16  # of one subroutine, so that the work stays linear


class Kind(StrEnum):
    READ = "read"  # after a write
    REWRITE = "rewrite"  # a write after a write
    OVERWRITE = "overwrite"  # a write after a read


class Pair(NamedTuple):
    """What a latency is looked up by."""

    kind: Kind
    file: str
    first: str
    later: str


class Meeting(NamedTuple):
    first: int
    later: int
    cycles: int  # from the one's issue to the other's, on the quickest path
    results: int  # those of the first's results that no line between has replaced


def stall_cycles(step: Step) -> int:
    return STALL.extract(step.word) or DRAINED


def resumed_lines(function: "Function") -> dict[int, tuple[int, ...] | None]:
    """For each return of the function's own subroutines: the lines after their calls, or None if there are too many."""
    graph, resumed = function.graph, defaultdict[int, list[int]](list)
    calls = function.flow.calls_in(graph)
    for caller, entry in calls.entry_called.items():
        resumed[graph.routines[entry]] += (graph.blocks[number].first for number in graph.blocks[caller].successors)
    found: dict[int, tuple[int, ...] | None] = {}
    for routine, lines in resumed.items():
        returns = [graph.blocks[number].last for number in calls.returns[routine]]
        found |= dict.fromkeys(returns, tuple(lines) if len(lines) * len(returns) <= _MOST_RETURN_EDGES else None)
    return found


def onward_lines(function: "Function") -> dict[int, tuple[int, ...]]:
    """For each line that ends a block: those that can issue next, into the function's subroutines and back."""
    blocks, flow = function.blocks, function.flow
    onward = {block.last: tuple([blocks[number].first for number in block.successors]) for block in blocks}
    for caller, entry in flow.calls_in(function.graph).entry_called.items():
        line = blocks[caller].last
        onward[line] = (blocks[entry].first, *(onward[line] if function.steps[line].conditional else ()))
    for line, lines in resumed_lines(function).items():
        onward[line] += lines or ()
    # Nothing is under way after code elsewhere has run.
    outside = (line for line, own in flow.transfers.items() if own.is_call_outside)
    return onward | {line: () for line in outside if not function.steps[line].conditional}


def meetings(
    function: "Function", reach: Callable[[Step], tuple[int, int]], stalls: Sequence[int] | None = None
) -> Iterator[Meeting]:
    """Those that are closer than the first's `reach`, which has the cycles for its results and for its sources.

    `stalls` replaces each line's own. Lines under opposite guards do not meet.
    """
    steps, onward, guards = function.steps, onward_lines(function), guards_of(function.registers)
    distinct = {step: (*reach(step), stall_cycles(step)) for step in set(steps)}
    stalls = stalls or [distinct[step][2] for step in steps]
    for block in function.blocks:
        function.checkpoint()
        for first in range(block.first, block.stop):
            of_results, of_sources, _ = distinct[own := steps[first]]
            horizon = of_results if of_results > of_sources else of_sources
            if stalls[first] >= horizon or (own.conditional and never_runs(own)):
                continue
            guard = guards.of(own) if own.conditional else 0
            start = own.writes, 0 if abs(guard) & own.writes else guard
            pending = [(to, stalls[first], *start) for to in onward.get(first, (first + 1,))]
            quickest: dict[tuple[int, int, int], int] = {}
            while pending:
                line, cycles, results, guard = pending.pop()
                while True:
                    step = steps[line]
                    meets = results & (step.reads | step.writes) or (cycles < of_sources and own.reads & step.writes)
                    if meets and not (step.conditional and (never_runs(step) or (guard and guards.of(step) == -guard))):
                        yield Meeting(first, line, cycles, results)
                        results &= ~(step.writes if guard and guards.of(step) == guard else step.kills)
                    if (cycles := cycles + stalls[line]) >= horizon:
                        break
                    if guard and abs(guard) & step.writes:
                        guard = 0
                    if line in onward:
                        for to in onward[line]:
                            is_called = to != line + 1 and step.mnemonic == "CALL"
                            arrival = cycles + max(_TAKEN_CALL - stalls[line], 0) if is_called else cycles
                            if arrival < quickest.get(state := (to, results, guard), horizon):
                                quickest[state] = arrival
                                pending.append((to, arrival, results, guard))
                        break
                    line += 1


def pairs(timing: Timing, first: Step, later: Step, results: int = -1) -> Iterator[tuple[Pair, int]]:
    """How two words depend on each other in time, each way with its registers. `results` limits the first's.

    What the first does at no fixed time is left out: barriers see to that.
    """
    unit = timing.unit(first)
    if not unit:
        return
    (reads, writes), (later_reads, later_writes) = timing.uses(first), timing.uses(later)
    results &= first.writes if unit.is_timed else 0
    rewritten = results & later.writes
    if rewritten & later.reads and (own_unit := timing.unit(later)) and not own_unit.results:
        rewritten &= ~later.reads  # it reads them first, which takes longer
    for kind, own, others, among in (
        (Kind.READ, writes, later_reads, results & later.reads),
        (Kind.REWRITE, writes, later_writes, rewritten),
        (Kind.OVERWRITE, reads, later_writes, first.reads & later.writes & ~unit.holds),
    ):
        for port, registers in own if among else ():
            if registers := registers & among:
                for other, theirs in others:
                    if registers & theirs:
                        yield Pair(kind, port.file, port.as_first, other.name), registers & theirs
