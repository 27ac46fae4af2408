"""Remembering a function of a few bits of a word, since real code uses few of their values."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")

_REMEMBERED = 2048  # so that immediates cannot fill the memory


class Bounded(dict[Key, Result]):
    """Forgets everything when it is full, which costs a look-up nothing."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity

    def remember(self, key: Key, result: Result) -> Result:
        if len(self) >= self._capacity:
            self.clear()
        self[key] = result
        return result


class Memo(Bounded[Key, Result]):
    """A look-up costs a fraction of a call to a cached function."""

    def __init__(self, compute: Callable[[Key], Result]) -> None:
        super().__init__(_REMEMBERED)
        self._compute = compute

    def __missing__(self, key: Key) -> Result:
        return self.remember(key, self._compute(key))


Step: TypeAlias = tuple[int, Memo[int, Result]]
"""A mask, and a memo of the bits under it."""
