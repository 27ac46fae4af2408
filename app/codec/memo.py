"""Remembering a function of a few bits of a word, since real code uses few of their values."""

from collections.abc import Callable
from functools import cache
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


class Memo(dict[Key, Result]):
    """A look-up costs a fraction of a call to a cached function. It is bounded in the same way."""

    __slots__ = ("compute",)

    def __init__(self, compute: Callable[[Key], Result]) -> None:
        self.compute = compute

    def __missing__(self, key: Key) -> Result:
        if len(self) >= _REMEMBERED:
            self.clear()
        result = self[key] = self.compute(key)
        return result


Step: TypeAlias = tuple[int, Memo[int, Result]]
"""A mask, and a memo of the bits under it."""


@cache
def constant_step(result: Result) -> Step[Result]:
    return 0, Memo(lambda _: result)
