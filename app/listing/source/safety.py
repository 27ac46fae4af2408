"""Makes assembled code safe to run: schedules the lines that leave that open, adds waits, and tells of hazards."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from ...analysis.decoding import StepTable
from ...analysis.function import Function
from ...analysis.hazards import Hazard
from ...analysis.scheduler import Scheduler
from ...asm.assembler import Assembly, Finding
from ...codec.instruction import Instruction, LineError, OpenControl, Problem
from ...codec.memo import Memo
from ...codec.registry import part_of
from ...codec.watch import Watch
from ...isa.target import Target
from .insertion import add_missing_lines
from .parts import Part, parts_of

MOST_CHECKED = 10_000
"""Results, from the start of the text. Checking a line takes several times as long as encoding it."""
_MOST_ROUNDS = 8  # one fix can uncover the next hazard


class Safety:
    def __init__(self, assembly: Assembly, target: Target, kind: str, watch: Watch) -> None:
        self._assembly, self._target, self._kind, self._watch = assembly, target, kind, watch
        self._scheduled: set[int] = set()
        self._amended: set[int] = set()
        self._tables = Memo(StepTable)

    def schedule(self, open_bits: Mapping[int, int], fixes: bool) -> None:
        """`open_bits` is by index. With `fixes`, the other lines' control codes get what they lack."""
        self._scheduled = set(open_bits)
        for part in self._parts():
            if own := {index: open_bits[index] for index in part.indexes if index in open_bits}:
                self._schedule(part, own, fixes)
            for _ in range(_MOST_ROUNDS if fixes else 0):
                if not self._schedule(part, {}, fixes):
                    break

    def add_lines(self) -> None:
        for _ in range(0 if self._assembly.errors else _MOST_ROUNDS):
            if not add_missing_lines(self._assembly, self._parts()):
                break

    def check(self, everything: bool) -> None:
        """Where new lines stand among fixed ones, only the check can tell that they are safe, so no limit applies."""
        room, count = MOST_CHECKED, len(self._assembly.results)
        stop = count if everything or self._scheduled else min(room, count)
        self._assembly.unchecked = count - stop
        for part in self._parts(stop):
            scheduled = len(self._scheduled.intersection(part.indexes))
            if not everything and not 0 < scheduled < len(part.indexes):
                self._assembly.unchecked += len(part.indexes[room:])
                part, room = replace(part, indexes=part.indexes[:room]), max(room - len(part.indexes), 0)
            if len(part.indexes) > 1:
                function = part.function()
                for hazard in function.hazards:
                    if hazard.severity == "error" and function.steps[hazard.line].variant:
                        self._report(part, function, hazard)

    def _parts(self, stop: int | None = None) -> list[Part]:
        return list(parts_of(self._assembly, self._target, self._kind, self._watch, self._tables, stop))

    def _schedule(self, part: Part, open_bits: Mapping[int, int], fixes: bool) -> bool:
        """Whether a word has changed."""
        function, addresses = part.function(), self._assembly.addresses
        indexes = {line: index for index in part.indexes if (line := function.line_at(addresses[index])) is not None}
        results = cast(list[Instruction], self._assembly.results)
        own = {line: open_bits[index] for line, index in indexes.items() if index in open_bits}
        others = (
            [line for line, index in indexes.items() if line not in own and results[index].variant] if fixes else []
        )
        words, notes = part_of(Scheduler, part.target).schedule(function, own, others)
        for line in {*words, *own}:
            old = results[indexes[line]]
            data = words[line].to_bytes(len(old.data), "little") if line in words else old.data
            new = replace(old, data=data, problems=[found for found in old.problems if type(found) is not OpenControl])
            if line not in own:
                self._tell_of_change(old, new, indexes[line])
            elif len(own) == 1:
                note = next(found for found in old.problems if type(found) is OpenControl)
                new.problems.append(Problem("note", note.message.replace(old.control, new.control), note.mask))
            if line in notes:
                new.problems.append(Problem("note", notes[line]))
            results[indexes[line]] = new
        if len(own) > 1:
            message = "no control code was given on some lines, so theirs are worked out from the code around them"
            results[indexes[min(own)]].problems.append(Problem("note", message, own[min(own)]))
        return bool(words)

    def _tell_of_change(self, old: Instruction, new: Instruction, index: int) -> None:
        if index not in self._amended and index not in self._scheduled:
            self._amended.add(index)
            self._assembly.fixes += 1
            new.problems.append(Problem("note", f"fixed: its control code was {old.control}"))

    def _report(self, part: Part, function: Function, hazard: Hazard) -> None:
        assembly, message = self._assembly, hazard.with_fix
        indexes = [part.index_at(function.addresses[line]) for line in (hazard.line, hazard.cause) if line is not None]
        index = indexes[0]
        result, line = cast(Instruction, assembly.results[index]), assembly.lines[index] if assembly.lines else None
        if all(problem.message != message for problem in result.problems):
            assembly.results[index] = replace(result, problems=[*result.problems, Problem("note", message)])
        assembly.findings.append(Finding(line, assembly.addresses[index], message))
        if line and not self._scheduled.isdisjoint(indexes):
            assembly.obstacles.append(LineError(line, 1, f"no control code makes this safe: {message}"))
