"""What `check` finds in a function. The rules are each family's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..codec.family import FamilyPart
from ..codec.registry import part_of
from .step import Role

if TYPE_CHECKING:
    from .function import Function

Severity = Literal["error", "note"]
NOT_JUDGED = "not-judged"


class Hazard(NamedTuple):
    line: int  # the instruction that comes too early, or is wrong in itself
    cause: int | None  # the other line
    rule: str
    message: str
    fix: str = ""
    severity: Severity = "error"

    @property
    def with_fix(self) -> str:
        return "; ".join(filter(None, (self.message, self.fix)))

    @classmethod
    def not_judged(cls, line: int, reason: str, cause: int | None = None) -> "Hazard":
        return cls(line, cause, NOT_JUDGED, reason, severity="note")


class HazardRules(FamilyPart):
    """The rules that a family's hardware leaves to the code."""

    module = "hazard_rules"

    def hazards(self, function: "Function") -> Iterable[Hazard]:
        """In any order, with a `not_judged` for each line that the rules do not cover.

        Illegal words and unresolved jumps are already reported.
        """
        reason = f"there are no rules for {self.target.name}"
        lines = (line for block in function.blocks for line in range(block.first, block.stop))
        return (Hazard.not_judged(line, reason) for line in lines if function.steps[line].variant)

    def added_lines(self, function: "Function") -> Mapping[int, Sequence[str]]:
        """By line: the waits to put just before it. Once they are there, more may be needed."""
        return {}


def find_hazards(function: "Function") -> list[Hazard]:
    """By line, each once."""
    found = {*_gaps_in_flow(function), *part_of(HazardRules, function.target).hazards(function)}
    return sorted(found, key=lambda own: (own.line, own.severity, own.rule, own.cause or 0, own.message))


def _gaps_in_flow(function: "Function") -> Iterator[Hazard]:
    for line, transfer in function.flow.transfers.items():
        step = function.steps[line]
        if step.variant is None and step.role is not Role.DATA:
            errors = [found.message for found in function.instruction(line).problems if found.severity == "error"]
            yield Hazard(line, None, "illegal-word", errors[0] if errors else "this is no legal instruction")
        elif transfer.is_unresolved:
            yield Hazard.not_judged(line, "it is not known where this leads, so no path through it was followed")
