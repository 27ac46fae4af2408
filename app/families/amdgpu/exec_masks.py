"""Pairs the instruction that turns lanes off in EXEC with the one that turns them on again.

A vector write passes over the lanes that are off, so they keep their values from the one place to the other. The
pair is found through the SGPR that holds the lanes meanwhile, also where that is copied, or spilled to a VGPR's lane.
"""

from collections import defaultdict
from typing import TYPE_CHECKING, TypeAlias

from ...analysis.conventions import LaneFlow
from ...analysis.step import Step
from ...isa.operands import Flow

if TYPE_CHECKING:
    from ...analysis.function import Function

_Saved: TypeAlias = dict[int, frozenset[int]]
"""By the place of a mask's low half: the lines at which its lanes were last on."""

_NARROWING = ("s_and_b", "s_andn2_b", "s_and_not1_b", "s_and_saveexec", "s_xor_b", "s_wqm", "v_cmpx")
_COPIES = ("s_mov_b32", "s_mov_b64")
_STILL_ON = frozenset([-1])  # the origin of a copy of EXEC, until EXEC changes
_MOST_ORIGINS, _MOST_MASKS, _LONGEST_ELSE = 8, 64, 16


def lane_flow(function: "Function") -> LaneFlow:
    graph, masks = function.graph, _Masks(function)
    before: dict[int, _Saved] = {}
    for number in reversed(graph.search.postorder):  # a mask is saved before it is used, so one sweep is enough
        block, saved = graph.blocks[number], dict(before.pop(number, {}))
        for line in range(block.first, block.stop):
            masks.follow(line, saved)
        for successor in block.successors:
            before[successor] = _joined(before[successor], saved) if successor in before else saved
        function.checkpoint()
    skips = {line: sorted(resumed) for line, resumed in masks.skips.items()}
    idle = (block.last for block in graph.blocks if masks.is_idle(block.first, block.last))
    return LaneFlow(skips, frozenset(idle), frozenset(masks.unmatched))


def _joined(own: _Saved, other: _Saved) -> _Saved:
    """A mask with too many origins is forgotten, so that its use counts as unmatched."""
    both = {place: own[place] | lines for place, lines in other.items() if own.get(place, lines) is not lines}
    kept = [item for item in (own | other | both).items() if len(item[1]) <= _MOST_ORIGINS]
    return dict(kept[-_MOST_MASKS:])


class _Masks:
    def __init__(self, function: "Function") -> None:
        files = function.registers.files
        self._steps, self._exec, self._scalars = function.steps, files["exec"], files["s"] | files["vcc"]
        self._vectors = function.conventions.lane_registers
        self.skips: dict[int, set[int]] = defaultdict(set)
        self.unmatched: set[int] = set()

    def follow(self, line: int, saved: _Saved) -> None:
        step = self._steps[line]
        name, read, written = step.mnemonic or "", step.reads & self._scalars, step.writes & self._scalars
        if name == "v_writelane_b32":
            self._copy(saved, read, self._lane(step, step.writes))
        elif name == "v_readlane_b32":
            self._copy(saved, self._lane(step, step.reads), written)
        elif name in _COPIES and not (step.reads | step.writes) & self._exec:
            self._copy(saved, read & -read, written & -written)
        elif written or step.writes & self._exec:
            source = read & -read
            if step.writes & self._exec and source and not name.startswith(_NARROWING):
                self._resume(line, saved.pop(source, None), name)
            if step.writes & self._exec:
                saved |= {place: lines - _STILL_ON | {line} for place, lines in saved.items() if lines >= _STILL_ON}
            saved.pop(written & -written, None)
            if name.startswith("s_") and step.reads & self._exec and (written or name.startswith(_NARROWING)):
                holder = written or read
                saved[holder & -holder] = _STILL_ON if name in _COPIES else frozenset([line])
        if len(saved) > _MOST_MASKS:
            del saved[next(iter(saved))]

    def is_idle(self, first: int, last: int) -> bool:
        """Whether a block ends by skipping code for which no lane is on, after those that went off were paired."""
        if self._steps[last].mnemonic == "s_cbranch_execz":
            for line in range(last - 1, first - 1, -1):
                if line in self.skips or self._steps[line].writes & self._vectors:
                    return line in self.skips
        return False

    def _resume(self, line: int, origins: frozenset[int] | None, name: str) -> None:
        for origin in (origins or _STILL_ON) - _STILL_ON:
            self.skips[origin].add((self._start_of_else(line) if name.startswith("s_or_saveexec") else line) + 1)
        if origins is None and name not in _COPIES:  # a move from another mask is how LLVM narrows EXEC too
            self.unmatched.add(line)

    def _start_of_else(self, line: int) -> int:
        """The lanes that skipped one arm all take the other, so they pass the `s_xor` that turns the rest off."""
        mask = self._steps[line].writes & self._scalars
        for later, step in enumerate(self._steps[line + 1 : line + _LONGEST_ELSE], line + 1):
            if step.writes & self._exec:
                return later if (step.mnemonic or "").startswith("s_xor_b") and step.reads & mask else line
            if (step.reads | step.writes) & self._vectors or step.writes & mask or step.transfer is not Flow.NEXT:
                break
        return line

    @staticmethod
    def _copy(saved: _Saved, source: int, destination: int) -> None:
        if source in saved:
            saved[destination] = saved[source]
        else:
            saved.pop(destination, None)

    def _lane(self, step: Step, registers: int) -> int:
        """A place that no register has, for one lane of a VGPR."""
        return -((registers & self._vectors).bit_length() << 16 | (step.field("SRC1") or 0))
