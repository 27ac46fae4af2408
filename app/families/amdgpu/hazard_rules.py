"""What `check` finds in AMD's code, and the lines that mend it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import chain
from operator import or_
from typing import TYPE_CHECKING

from ...analysis.hazards import Hazard, HazardRules
from .classified import Classified
from .missing_waits import MissingWaits
from .sequences import partial_forwarding, replayed_clauses
from .wait_states import Mended, WaitStates

if TYPE_CHECKING:
    from ...analysis.function import Function

_FILES = {"v": "VGPRs", "a": "AGPRs", "s": "SGPRs"}


class AmdgpuHazardRules(HazardRules):
    def hazards(self, function: "Function") -> Iterator[Hazard]:
        yield from (found.hazard for found in chain(*_stages(Classified(function))))
        yield from _past_the_count(function)

    def added_lines(self, function: "Function") -> dict[int, list[str]]:
        """An added wait is a wait state too, so each stage is left for a later call until those before it are clean."""
        missing = defaultdict[int, list[str]](list)
        for stage in _stages(Classified(function)):
            for hazard, lines in stage:
                if hazard.severity == "error":
                    missing[hazard.line] += lines
            if missing:
                break
        return dict(missing)


def _stages(code: Classified) -> Iterator[Iterator[Mended]]:
    yield MissingWaits(code).findings()
    yield WaitStates(code).findings()
    yield chain(replayed_clauses(code), partial_forwarding(code))


def _past_the_count(function: "Function") -> Iterator[Hazard]:
    if not (counts := function.metadata.register_counts):
        return
    space, steps = function.registers, function.steps
    used = reduce(or_, (step.reads | step.writes for step in set(steps)), 0)
    # The top SGPRs are VCC, below them XNACK_MASK and then FLAT_SCRATCH, but only as far as the kernel uses those.
    is_needed = (used & space.files["vcc"], function.metadata.has_xnack, used & space.files["flat_scratch"])
    reserved = max((2 * pairs for pairs, needed in enumerate(is_needed, 1) if needed), default=0)
    for file, count in counts.items():
        usable = count.allocated - min(count.reserved, reserved)
        beyond = used & space.files[file] & ~space.run(file, range(usable))
        for line in (line for block in function.blocks if beyond for line in range(block.first, block.stop)):
            if past := (steps[line].reads | steps[line].writes) & beyond:
                given = f"the {usable} {_FILES[file]} that the kernel's descriptor gives it"
                message = f"{space.names_in(past)[-1]} is past {given}"
                yield Hazard(line, None, "register-count", message, "use a lower register, or raise the count")
