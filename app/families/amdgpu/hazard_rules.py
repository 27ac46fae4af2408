"""What `check` finds in AMD's code, and the lines that mend it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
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
    space = function.registers
    for file, count in (function.metadata.register_counts or {}).items():
        beyond = space.files[file] & ~space.run(file, range(count.usable))
        steps = {step for step in set(function.steps) if (step.reads | step.writes) & beyond}
        for line in (line for block in function.blocks if steps for line in range(block.first, block.stop)):
            if (step := function.steps[line]) in steps:
                highest = space.names_in((step.reads | step.writes) & beyond)[-1]
                message = f"{highest} is past the {count.usable} {_FILES[file]} that the kernel's descriptor gives it"
                yield Hazard(line, None, "register-count", message, "use a lower register, or raise the count")
