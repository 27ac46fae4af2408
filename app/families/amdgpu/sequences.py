"""The two hazards that depend on a whole run of instructions, and so are no row of the table."""

from collections.abc import Iterator
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple

from ...analysis.hazards import Hazard, Severity
from ...analysis.registers import UNKNOWN
from ...analysis.step import Role
from .classified import Classified
from .halves import Halves, halves_of, registers_in
from .wait_states import Mended, advice, nops

_WATCHED_BY_LLVM = 5  # It lets longer clauses overwrite their first sources, so that is only a note.
_FORWARDING_FIX = ("s_waitcnt_depctr 0xfff",)
_MOST_AROUND_EXEC, _MOST_BEFORE_USE = 2, 4  # vector instructions
_DRAINING = frozenset(("vmem", "lds", "export", "va_vdst"))


def replayed_clauses(code: Classified) -> Iterator[Mended]:
    """With XNACK, a run of memory instructions is issued again after a page fault, so it must keep its sources.

    The source is the manuals' section on scalar loads, and for vector memory LLVM's soft clauses.
    """
    if not code.function.metadata.has_xnack:
        return
    units = ("smem",) if code.function.target.modes else ("smem", "vmem")
    for unit in units:
        first, reads, writes = 0, 0, 0
        for line, step in enumerate(code.steps):
            if unit not in code.kinds[line].classes:
                first, reads, writes = line + 1, 0, 0
                continue
            reads |= step.reads
            if writes and reads & (writes | step.writes) & ~UNKNOWN:
                near = _lost_source(code, max(first, line - _WATCHED_BY_LLVM), line, "error")
                if found := near or (not reads & writes and _lost_source(code, first, line, "note")):
                    yield Mended(found, nops(1))
                if near:
                    first, reads, writes = line, step.reads, 0
            elif (
                step.role in (Role.STORE, Role.SPILL_STORE, Role.UPDATE)
                and line > first
                and code.steps[line - 1].writes
            ):
                message = f"this is in one clause with {code.place(line - 1)}, whose replay could load what this stores"
                yield Mended(Hazard(line, line - 1, "xnack-clause", message, advice(nops(1)), "note"), nops(1))
            writes |= step.writes & ~UNKNOWN


def _lost_source(code: Classified, first: int, last: int, severity: Severity) -> Hazard | None:
    steps = code.steps[first : last + 1]
    reads, writes = reduce(or_, (step.reads for step in steps)), reduce(or_, (step.writes for step in steps))
    if not (lost := reads & writes & ~UNKNOWN) or not any(step.writes for step in steps[:-1]):
        return None
    cause = next((line for line, step in enumerate(steps[:-1], first) if (step.reads | step.writes) & lost), last - 1)
    message = f"this is in one clause with {code.place(cause)}, and the clause overwrites its source {code.names(lost)}"
    return Hazard(last, cause, "xnack-clause", f"{message}, which a replay needs", advice(nops(1)), severity)


class _Results(NamedTuple):
    """What a path has written since a vector result, in halves of registers."""

    early: int  # what is left of that result
    has_changed_exec: bool = False
    late: int = 0  # one result from just after that change
    others: int = 0  # the others since the change
    newer: int = 0  # those since `late`
    passed: int = 0  # vector instructions since `early`, or else since `late`

    def after(self, writes: int) -> Iterator["_Results"]:
        """For a vector instruction, which may or may not be taken as the late one."""
        kept = self._replace(early=self.early & ~writes)
        if self.has_changed_exec and not self.late and writes:
            yield kept._replace(late=writes, passed=0)
        if self.passed < (_MOST_BEFORE_USE if self.late else _MOST_AROUND_EXEC):
            others, newer = self.others | writes * self.has_changed_exec, self.newer | writes * bool(self.late)
            yield kept._replace(others=others, newer=newer, passed=self.passed + 1)


def partial_forwarding(code: Classified) -> Iterator[Mended]:
    """On GFX11 in wave64, two fresh results from either side of a change of EXEC cannot be read together."""
    function, steps, kinds = code.function, code.steps, code.kinds
    if not function.target.id.startswith("gfx11") or function.target.mode != "wave64":
        return
    halves, mask, found = cache(partial(halves_of, function)), function.registers.files["exec"], set()
    seen: set[tuple[int, _Results]] = set()
    for first in range(len(steps)):
        function.checkpoint()
        written = halves(first).writes if "valu" in kinds[first].classes else 0
        pending = [(line, _Results(written)) for line in code.onward[first] if written]
        while pending:
            line, results = place = pending.pop()
            own, classes = steps[line], kinds[line].classes
            if place in seen or line in found or not results.early or not _DRAINING.isdisjoint(classes):
                continue
            seen.add(place)
            if "valu" not in classes:
                following = [results._replace(has_changed_exec=True) if own.writes & mask else results]
            elif _reads_both(halves(line), results):
                early, late = (
                    code.names(registers_in(function, halves(line).reads & read))
                    for read in (results.early, results.late)
                )
                message = f"this reads {early}, which {code.place(first)} wrote just before EXEC changed, and {late}"
                message += " from just after (LLVM's VALUPartialForwardingHazard)"
                found.add(line)
                yield Mended(Hazard(line, first, "forwarding", message, advice(_FORWARDING_FIX)), _FORWARDING_FIX)
                continue
            else:
                following = list(results.after(halves(line).writes))
            pending += [(to, each) for to in code.onward[line] for each in following]


def _reads_both(halves: Halves, results: _Results) -> bool:
    """Through two operands, and nothing newer."""
    has_early = any(own & results.early and not own & (results.late | results.others) for own in halves.sources)
    return has_early and any(own & results.late for own in halves.sources) and not halves.reads & results.newer
