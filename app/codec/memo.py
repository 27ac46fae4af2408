"""Remembering a function of a few bits of a word, since real code uses few of their values."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")

_REMEMBERED = 2048  # so that immediates cannot fill the memory


class Memo(dict[Key, Result]):
    """A look-up costs a fraction of a call to a cached function."""

    def __init__(self, compute: Callable[[Key], Result]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Result:
        if len(self) >= _REMEMBERED:
            self.clear()
        result = self[key] = self._compute(key)
        return result


Step: TypeAlias = tuple[int, Memo[int, Result]]
"""A mask, and a memo of the bits under it."""
