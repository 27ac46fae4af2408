"""What `check` finds in a function, as its listing and its overview show it."""

from collections import Counter
from typing import NamedTuple

from ...analysis.hazards import NOT_JUDGED, Hazard
from .subject import Subject

_MOST_LISTED = 100


class Place(NamedTuple):
    address: str
    url: str


class HazardRow(NamedTuple):
    hazard: Hazard
    place: Place
    cause: Place | None


class HazardSummary(NamedTuple):
    errors: int
    notes: int
    not_judged: int
    rows: list[HazardRow]  # the errors first, and what was not judged last
    left_out: int


def row_of(subject: Subject, hazard: Hazard) -> HazardRow:
    def place(line: int) -> Place:
        return Place(subject.spell(line), subject.url(line))

    return HazardRow(hazard, place(hazard.line), None if hazard.cause is None else place(hazard.cause))


def summary_of(subject: Subject) -> HazardSummary:
    hazards = sorted(subject.function.hazards, key=lambda own: (own.rule == NOT_JUDGED, own.severity))
    counts = Counter(own.severity for own in hazards if own.rule != NOT_JUDGED)
    not_judged = len({own.line for own in hazards if own.rule == NOT_JUDGED})
    rows = [row_of(subject, own) for own in hazards[:_MOST_LISTED]]
    return HazardSummary(counts["error"], counts["note"], not_judged, rows, len(hazards) - len(rows))
