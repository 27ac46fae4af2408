"""Remembering a function of a few bits of a word, since real code uses few of their values."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import and_, or_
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


def varying_bits(words: list[int]) -> int:
    return reduce(or_, words) ^ reduce(and_, words)


def join_steps(steps: Sequence[Step[str]], words: list[int]) -> list[str]:
    """For each word, the steps' texts in a row. Most are the same in all the words, and are looked up once."""
    varying = varying_bits(words)
    columns, constant = [], ""
    for mask, memo in steps:
        if mask & varying:
            columns += [[constant] * len(words)] if constant else []
            columns.append([memo[word & mask] for word in words])
            constant = ""
        else:
            constant += memo[words[0] & mask]
    if constant or not columns:
        columns.append([constant] * len(words))
    return list(map("".join, zip(*columns, strict=True)))
