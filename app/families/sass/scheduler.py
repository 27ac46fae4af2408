"""Works out control codes from the code around them. The order of the instructions stays."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ...analysis.function import Function, Piece, joined
from ...analysis.scheduler import Schedule, Scheduler
from .barrier_plan import STAND_IN, BarrierPlan
from .control import NO_BARRIER, WAIT, WRITE_BARRIER
from .draft_code import DraftCode
from .scheduling_rules import needs_of
from .stall_plan import StallPlan


class SassScheduler(Scheduler):
    def schedule(self, function: Function, open_bits: Mapping[int, int], amendable: Collection[int]) -> Schedule:
        function = _with_optional_barriers(function, open_bits)
        code = DraftCode(function, open_bits, amendable)
        # Whatever ran before may have left work unfinished. A lone instruction has no code around it to allow for.
        for entry in function.flow.outer_entries & code.new.keys() if len(function) > 1 else ():
            if (line := next((own for own in (entry, entry + 1) if code.is_open(own, WAIT)), None)) is not None:
                code.words[line] |= WAIT.mask
        barriers = BarrierPlan(code)
        barriers.carry_out()
        StallPlan(code).carry_out()
        notes = {line: _left_over(code, line) for line in barriers.left_over()}
        return Schedule(
            {line: code.words[line] for line in code.free if code.words[line] != code.steps[line].word}, notes
        )


def _with_optional_barriers(function: Function, open_bits: Mapping[int, int]) -> Function:
    """Such a word's unit depends on whether it has a barrier. New code has them, unless it stands in code without."""
    steps, target = function.steps, function.target
    optional = {step for step in set(steps) if step.variant and needs_of(target, step.variant).has_optional_barrier}
    lines = {line for line, bits in open_bits.items() if steps[line] in optional and bits & WRITE_BARRIER.mask}
    is_usual = any(WRITE_BARRIER.extract(step.word) != NO_BARRIER for step in optional)
    if not lines or not (is_usual or len(open_bits) == len(steps)):
        return function
    words = (
        WRITE_BARRIER.replace(step.word, STAND_IN) if line in lines else step.word for line, step in enumerate(steps)
    )
    pieces = map(Piece, function.addresses, (word.to_bytes(steps[0].size, "little") for word in words))
    return replace(function, pieces=joined(pieces))


def _left_over(code: DraftCode, line: int) -> str:
    kind = "read" if WRITE_BARRIER.extract(code.words[line]) == NO_BARRIER else "write"
    return f"{code.steps[line].mnemonic} finishes at no fixed time: the code after it must wait on its {kind} barrier"
