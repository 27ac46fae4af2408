"""What an accuracy check reports."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    check: str
    passed: int
    total: int
    failures: Sequence[str] = ()  # one line each; a sample will do


def tally(check: str, outcomes: Iterable[str | None]) -> Figure:
    """Each outcome is None for a pass, or else says what went wrong."""
    listed = list(outcomes)
    failures = [outcome for outcome in listed if outcome is not None]
    return Figure(check, len(listed) - len(failures), len(listed), failures)
