"""Bounds the work of assembling one text: a bad line costs a diagnosis, and whoever asked may have gone."""

from collections import Counter
from collections.abc import Callable
from typing import NoReturn

from .instruction import LineError

MOST_GENERATED = 2_000_000
_MOST_ERRORS_AT_ONE_PLACE = 1000  # only a repeat or a macro makes several


class TooManyErrors(Exception):
    """Unwinds an assembler, which then gives `last` as its last result."""

    def __init__(self, last: LineError) -> None:
        self.last = last


class Watch:
    """For one text. `checkpoint` is called between statements, and stops the work by raising."""

    def __init__(
        self,
        most_errors: int | None = None,
        checkpoint: Callable[[], None] = lambda: None,
        most_generated: int = MOST_GENERATED,
    ) -> None:
        self.most_generated, self.generated = most_generated, 0
        self._most_errors = most_errors
        self.checkpoint = checkpoint
        self.errors: set[LineError] = set()
        self._errors_at: Counter[tuple[int, int]] = Counter()

    def count(self, error: LineError) -> LineError:
        """Gives the error back, unless it is one too many."""
        if len(self.errors) == self._most_errors and error not in self.errors:
            self.stop(error._replace(error=f"stopped here: more than {self._most_errors:,} lines are bad"))
        self._errors_at[error.line, error.column] += 1
        if self._errors_at[error.line, error.column] > _MOST_ERRORS_AT_ONE_PLACE:
            self.stop(error._replace(error=f"stopped here: this makes over {_MOST_ERRORS_AT_ONE_PLACE:,} bad lines"))
        self.errors.add(error)
        return error

    def generate(self, lines: int, error: Callable[[str], LineError]) -> None:
        """Counts lines that a directive is about to add to the text."""
        self.generated += lines
        if self.generated > self.most_generated:
            self.stop(error(f"stopped here: macros, repeats and filler come to over {self.most_generated:,} lines"))

    def stop(self, last: LineError) -> NoReturn:
        raise TooManyErrors(last)
