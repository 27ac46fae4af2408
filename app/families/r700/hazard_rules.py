"""What `check` finds in R700's ALU groups. The hardware orders clauses and groups by itself."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...analysis.hazards import Hazard, HazardRules, Severity
from .clauses import missing_slots
from .lines import Line
from .ports import Reads

if TYPE_CHECKING:
    from ...analysis.function import Function

# Sections 4.8.1.1 and 4.9.5 of the guide. Compilers do put several KILLs in a group.
_ALONE: tuple[tuple[tuple[str, ...], Severity], ...] = (
    (("PRED_SET",), "error"),
    (("MOVA",), "error"),
    (("KILL", "PRED_SET"), "note"),
)


class R700HazardRules(HazardRules):
    def hazards(self, function: "Function") -> Iterator[Hazard]:
        for place in range(len(function)):
            line = function.instruction(place)
            assert isinstance(line, Line)
            yield from (Hazard(place, None, *fault) for fault in line.faults)
            if line.group and line is line.group[0] and not any(own.has_error for own in line.group):
                function.checkpoint()
                yield from _of_ports(line.group, place)
                yield from _of_members(line.group, place)


def _of_ports(group: list[Line], first: int) -> Iterator[Hazard]:
    reads = Reads([(line.variant, line.word) for line in group if line.variant])
    if not (conflict := reads.conflict()):
        return
    # One changed swizzle is the easiest advice, if there is one.
    alone = ([member == free for member in range(len(group))] for free in reversed(range(len(group))))
    if chosen := next(filter(None, map(reads.choose, [*alone, [True] * len(group)])), None):
        changed = (member for member, swizzle in enumerate(chosen) if swizzle != reads.swizzles[member])
        fix = "use " + " and ".join(
            f"`{reads.names(own)[chosen[own]]}` in slot {group[own].place.slot}" for own in changed
        )
    else:
        fix = "move an instruction to another group, or load an operand in the group before and read it as PV"
    cause = None if conflict.rival is None else first + conflict.rival
    yield Hazard(first + conflict.member, cause, conflict.rule, conflict.message, fix)


def _of_members(group: list[Line], first: int) -> Iterator[Hazard]:
    for place, line in enumerate(group, first):
        if missing := missing_slots(line):
            message = f"{line.mnemonic} needs its other slots, and the group has none in {', '.join(missing)}"
            fix = f"add a {line.mnemonic} in each of them; `____` writes no register"
            yield Hazard(place, None, "reduction", message, fix)
    for starts, severity in _ALONE:
        places = [place for place, line in enumerate(group, first) if (line.mnemonic or "").startswith(starts)]
        if places[1:]:
            message = f"the guide allows a group only one {' or '.join(starts)}"
            yield Hazard(places[1], places[0], "co-issue", message, "move it to another group", severity)
            break
