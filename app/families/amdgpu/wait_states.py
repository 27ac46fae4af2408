"""Finds the pairs of instructions that stand closer than a row of the hazard table allows, along every path."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from ...analysis.hazards import Hazard
from ...isa.operands import Flow
from .classified import Classified
from .halves import halves_of
from .hazard_table import EVERYTHING, Row, Side

LONGEST_NOP = 16
# What lies between two lines is one integer with a byte for each count. A byte starts so high that it reaches
# `_ENOUGH` with the count that is needed.
_ENOUGH, _BYTE = 0x80, 8
_ANY_ENOUGH = int.from_bytes(bytes([_ENOUGH]) * 8)


class Mended(NamedTuple):
    """A finding, and the lines that mend it when they are put before its instruction."""

    hazard: Hazard
    lines: tuple[str, ...] = ()


class _Clash(NamedTuple):
    second: int
    first: int
    row: Row
    registers: int  # 0 where they are not known
    missing: int  # wait states


def nops(states: int) -> tuple[str, ...]:
    whole, rest = divmod(states, LONGEST_NOP)
    return tuple(f"s_nop {count - 1}" for count in [LONGEST_NOP] * whole + [rest] if count)


def advice(lines: tuple[str, ...]) -> str:
    return "add " + " and ".join(f"`{line}`" for line in lines) + " before it"


class WaitStates:
    def __init__(self, code: Classified) -> None:
        self._code, self._steps, self._kinds = code, code.steps, code.kinds
        self._states = [1 + (step.mnemonic == "s_nop" and step.word % LONGEST_NOP) for step in code.steps]
        # What the fixes of the findings so far put before each line.
        self._added_states: dict[int, int] = {}
        self._added_lines: dict[str, list[int]] = defaultdict(list)

    def findings(self) -> Iterator[Mended]:
        """One for each place that lacks something, given that the earlier ones are mended."""
        clashes = [clash for row in self._code.table.rows for clash in self._clashes(row)]
        clashes.sort(key=lambda own: (own.second, own.row.severity, not own.registers, -own.missing, -own.first))
        for second, group in groupby(clashes, key=lambda own: own.second):
            self._code.function.checkpoint()
            for clash in group:
                if not clash.registers:
                    reason = (
                        "it may depend on an instruction just before it, through registers that are picked at run time"
                    )
                    yield Mended(Hazard.not_judged(second, reason, clash.first))
                elif found := self._still(clash):
                    yield self._finding(found, clash)

    def _still(self, clash: _Clash) -> _Clash | None:
        """What is left of a clash once the fixes so far are made."""
        second, first, row, registers, _ = clash
        if row.states:
            found = (own for own in self._search(row, first, registers, {}) if own.second == second)
            return max(found, key=lambda own: own.missing, default=None)
        # Such a search may be long. Every path has the rest of the one block, and the start of the other.
        graph, added = self._code.function.graph, self._added_lines[row.fix]
        start, end = (graph.blocks[graph.block_at(line) or 0] for line in (first, second))
        spans = (
            [(first + 1, second + 1)]
            if start is end and first < second
            else [(first + 1, start.stop), (end.first, second + 1)]
        )
        return None if any(bisect_left(added, low) < bisect_left(added, high) for low, high in spans) else clash

    def _clashes(self, row: Row) -> Iterator[_Clash]:
        code, steps = self._code, self._steps
        if not all(code.has(side) for side in (row.first, row.second, row.through) if side):
            return
        code.function.checkpoint()
        seconds = {steps[line] for line in code.lines_of(row.second)}
        wanted = reduce(
            or_, (row.second.possible(step) | code.doubt(step, row.second.accessed(step)) for step in seconds)
        )
        exposed = self._exposed(row.after, row.ended_by) if row.after else None
        # A search that no wait states bound takes each register through a line once, from the nearest `first`.
        seen, seen_in_doubt = dict[tuple[int, int], int](), dict[tuple[int, int], int]()
        for first in sorted(code.lines_of(row.first), reverse=True):
            step = steps[first]
            registers = row.first.possible(step) & wanted & (exposed[first] if exposed else -1)
            if registers and row.first.has_operands:
                registers &= row.first.registers(step)
            if registers:
                yield from self._search(row, first, registers, {} if row.states else seen)
            if row.first.access and (doubt := code.doubt(step, row.first.accessed(step)) & row.first.files & wanted):
                yield from (
                    own._replace(registers=0)
                    for own in self._search(row, first, doubt, {} if row.states else seen_in_doubt)
                )

    def _search(self, row: Row, first: int, registers: int, seen: dict[tuple[int, int], int]) -> Iterator[_Clash]:
        steps, kinds, onward, fits = self._steps, self._kinds, self._code.onward, row.second.fits
        passes = kinds[first].passes
        needed = row.states.get(passes, 0)
        if row.states and not needed:
            return
        counts = [needed, *(count for _, count in row.between)]
        start = sum(_ENOUGH - count << _BYTE * place for place, count in enumerate(counts) if count)
        passed_through = 1 << _BYTE * len(counts)
        added = self._added_states if needed else {}
        pending, targets = [(line, start, registers) for line in onward[first]], self._code.function.flow.targets
        while pending:
            line, between, registers = pending.pop()
            if added:
                between += added.get(line, 0)
            if between & _ANY_ENOUGH:
                continue
            if not needed or line in targets:
                if not (registers := registers & ~(known := seen.get((line, between), 0))):
                    continue
                seen[line, between] = known | registers
            kind, step = kinds[line], steps[line]
            if fits[kind] and (not row.through or between >= passed_through):
                gap = (between - start >> _BYTE) & _ENOUGH - 1
                if (shared := self._shared(row, first, line, registers, gap)) is not None:
                    yield _Clash(line, first, row, shared, needed and _ENOUGH - (between & _ENOUGH - 1))
            if passes and kind.passes and row.first.access:  # matrix products run in order, so the later one counts
                registers &= ~row.first.registers(step)
            if needed:
                between += self._states[line]
            for place, (side, _) in enumerate(row.between, 1):
                if side.fits[kind] and side.possible(step):
                    between += 1 << _BYTE * place
            if row.through and row.through.fits[kind]:
                between |= passed_through
            if registers and not between & _ANY_ENOUGH:
                pending += [(to, between, registers) for to in onward[line]]

    def _shared(self, row: Row, first: int, second: int, registers: int, gap: int) -> int | None:
        """The registers through which two lines clash: 0 if they may, and None if they do not."""
        earlier, step, side = self._steps[first], self._steps[second], row.second
        if not registers & side.possible(step) or not registers & (own := side.registers(step)):
            may_clash = side.access and registers & side.files & self._code.doubt(step, side.accessed(step))
            return 0 if may_clash else None
        if row.unless == "same_opcode" and earlier.mnemonic == step.mnemonic:
            return None
        if row.unless == "same_registers" and own == row.first.registers(earlier):
            return None
        if row.unless == "other_half" and self._reads_other_half(first, second):
            return None
        return None if row.allowed and (step.field(row.allowed) or 0) <= gap else registers & own

    def _reads_other_half(self, first: int, second: int) -> bool:
        """Whether one line writes `v3.h`, and the other names that register only as `v3.l`."""
        function = self._code.function
        return not halves_of(function, first).writes & reduce(or_, halves_of(function, second).sources, 0)

    def _exposed(self, after: Side, ended_by: Side | None) -> list[int]:
        """For each line, the registers that an instruction of `after` has used on some path to it."""
        code, function = self._code, self._code.function
        starts = {line: after.registers(self._steps[line]) for line in code.lines_of(after)}
        ends = {line: ended_by.possible(self._steps[line]) for line in code.lines_of(ended_by)} if ended_by else {}
        exposed, entering, graph = [0] * len(function), [0] * len(function.blocks), function.graph
        if not ended_by:  # so other functions' instructions count too
            entering[0] = EVERYTHING * code.is_callee
            starts |= {line: EVERYTHING for line, own in function.flow.transfers.items() if own.kind is Flow.CALL}

        def update(number: int) -> Iterator[int]:
            block, registers = graph.blocks[number], entering[number]
            for line in range(block.first, block.stop):
                before, registers = registers, registers & ~ends.get(line, 0) | starts.get(line, 0)
                exposed[line] = before if ended_by else registers
            for following in map(graph.block_at, code.onward[block.last]):
                if following is not None and registers & ~entering[following]:
                    entering[following] |= registers
                    yield following

        graph.settle(update)
        return exposed

    def _finding(self, clash: _Clash, unmended: _Clash) -> Mended:
        second, first, row, registers, missing = clash
        code, has_registers = self._code, row.first.access and row.second.access and not row.first.hardware
        if row.states:
            lines, needed = nops(missing), row.states[self._kinds[first].passes]
            self._added_states[second] = self._added_states.get(second, 0) + missing * (row.severity == "error")
            verb = "needs" if row.severity == "error" else "may need"
            lack = f"it {verb} {needed} wait state{'s' * (needed > 1)} and has {needed - unmended.missing}"
        else:
            lines, lack = (row.fix,), "the hardware does not wait for that"
            self._added_lines[row.fix].append(second)
        if has_registers:
            verb = "reads" if row.second.access != "writes" and registers & self._steps[second].reads else "overwrites"
            done = "writes" if row.first.access != "reads" and registers & self._steps[first].writes else "reads"
            them = "it" if registers.bit_count() == 1 else "them"
            subject = f"this {verb} {code.names(registers)} too soon after {code.place(first)} {done} {them}"
        else:
            subject = f"this comes too soon after {code.place(first)}"
        hazard = Hazard(second, first, row.rule, f"{subject}: {lack} ({row.credit})", advice(lines), row.severity)
        return Mended(hazard, lines)
