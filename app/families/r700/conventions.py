"""How an R700 program flows: along its control-flow list, through each clause where the list starts it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...analysis.conventions import CallingConvention, Conventions, Destination, LaneFlow
from ...analysis.registers import UNKNOWN
from ...analysis.step import Step
from ...codec.instruction import Instruction
from ...isa.operands import Flow
from .lines import Line
from .words import CF, clause_kind, flow_of

if TYPE_CHECKING:
    from ...analysis.function import Function

_POPS_AFTER = {"ALU_POP_AFTER": 1, "ALU_POP2_AFTER": 2}


class R700Conventions(Conventions):
    counted_files = lane_files = ("R",)

    def in_program(self, instructions: Sequence[Instruction], steps: list[Step]) -> list[Step]:
        lines = [line for line in instructions if isinstance(line, Line)]
        starters = {id(line.parent) for line in lines}
        for place, (line, step) in enumerate(zip(lines, steps, strict=True)):
            step.joins = bool(line.group) and line is not line.group[0]
            if clause_kind(flow_of(step.variant)) and id(line) not in starters:  # its clause is not listed under it
                step.reads, step.writes = step.reads | UNKNOWN, step.writes | UNKNOWN
            if line.parent and (earlier := steps[place - 1]).transfer is Flow.EXIT:  # it ends after its last clause
                earlier.transfer, step.transfer = Flow.NEXT, Flow.EXIT
        return steps

    def destination(self, function: "Function", line: int) -> Destination | None:
        step = function.steps[line]
        if step.mnemonic == "CALL_FS":
            return Destination(name="the fetch shader")
        if step.transfer is Flow.JUMP and "ADDR(" not in function.instruction(line).text:  # KILL, or a plain PUSH
            return Destination()
        return super().destination(function, line)

    def calling_convention(self, function: "Function") -> CallingConvention:
        """The fetch shader only writes, and its results count as live from the start. A subroutine may use anything."""
        has_subroutines = any(step.mnemonic == "CALL" for step in function.steps)
        return CallingConvention(UNKNOWN * has_subroutines, arguments=0, results=function.registers.files["R"])

    def lane_flow(self, function: "Function") -> LaneFlow:
        """Pixels that an instruction turns off go on after the `ELSE` or the pop of that level, or after their loop."""
        steps, mask = function.steps, function.registers.files["EXEC_MASK"]
        starts = [line for line, step in enumerate(steps) if step.variant and step.variant.kind == CF]
        levels: list[list[int]] = [[]]
        loops: list[list[int]] = [[]]
        skips: dict[int, list[int]] = defaultdict(list)

        def resume(origins: list[int], line: int) -> None:
            for origin in origins:
                skips[origin].append(line)

        for start, stop in zip(starts, [*starts[1:], len(steps)], strict=False):
            name, last = steps[start].mnemonic or "", stop - 1
            pops = _POPS_AFTER.get(name) or (name.startswith("POP") and steps[start].field("POP_COUNT")) or 0
            if name == "ALU_PUSH_BEFORE":
                levels.append([])
            if name in ("ALU_BREAK", "ALU_CONTINUE"):
                loops[-1].append(last)
            elif any(step.writes & mask for step in steps[start + 1 : stop]):
                levels[-1].append(last)
            for _ in range(min(pops, len(levels) - 1)):
                resume(levels.pop(), stop)
            if "PUSH" in name and not name.startswith("ALU"):
                levels.append([last])
            elif "ELSE" in name:
                resume(levels.pop(), stop)
                levels.append([last])
            elif name.startswith("LOOP_START"):
                loops.append([])
            elif name == "LOOP_END" and len(loops) > 1:
                resume(loops.pop(), start)
        return LaneFlow(dict(skips))
