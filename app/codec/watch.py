"""Bounds the work of assembling one text: a bad line costs a diagnosis, and whoever asked may have gone."""

from collections.abc import Callable

from .instruction import LineError


class TooManyErrors(Exception):
    """Unwinds an assembler, which then gives `last` as its last result."""

    def __init__(self, last: LineError) -> None:
        self.last = last


class Watch:
    """For one text. `checkpoint` is called between statements, and stops the work by raising."""

    def __init__(self, most_errors: int | None = None, checkpoint: Callable[[], object] = lambda: None) -> None:
        self._most_errors = most_errors
        self.checkpoint = checkpoint
        self.errors: set[LineError] = set()

    def count(self, error: LineError) -> LineError:
        """Gives the error back, unless it is one too many."""
        if len(self.errors) == self._most_errors and error not in self.errors:
            raise TooManyErrors(error._replace(error=f"stopped here: more than {self._most_errors:,} lines are bad"))
        self.errors.add(error)
        return error
