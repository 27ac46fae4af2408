"""Pairs the lines of two listings: long runs that agree first, then what is left by ever looser likeness."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from rapidfuzz.distance import Indel

_MOST_CELLS = 1 << 28  # the library keeps a bit for each pair of lines
_SHORTEST_RUN = 3  # at first: shorter agreements are often chance, and would pull their neighbours out of line
_LANDMARK_LINES = 8

Keys = Sequence[Hashable]


def align(old: Sequence[Keys], new: Sequence[Keys]) -> Iterator[tuple[int, int]]:
    """The indexes of paired lines, in order. Each side gives its lines' keys several times over, strictest first."""
    levels = [_numbered(*sides) for sides in zip(old, new, strict=True)]
    return _paired(levels, range(len(old[0])), range(len(new[0])), _SHORTEST_RUN)


def _numbered(old: Keys, new: Keys) -> tuple[list[int], list[int]]:
    """The library compares hashes, which could collide."""
    numbers: dict[Hashable, int] = {}
    before, after = ([numbers.setdefault(key, len(numbers)) for key in keys] for keys in (old, new))
    return before, after


def _paired(
    levels: Sequence[tuple[list[int], list[int]]], old: range, new: range, shortest: int = 1
) -> Iterator[tuple[int, int]]:
    if not (levels and old and new):
        return
    (before, after), *looser = levels
    old_done = new_done = 0
    for at_old, at_new, size in _runs(before[old.start : old.stop], after[new.start : new.stop]):
        if size >= shortest:
            yield from _paired(looser, old[old_done:at_old], new[new_done:at_new])
            old_done, new_done = at_old + size, at_new + size
            yield from zip(old[at_old:old_done], new[at_new:new_done], strict=True)
    yield from _paired(looser, old[old_done:], new[new_done:])


def _runs(old: list[int], new: list[int]) -> list[tuple[int, int, int]]:
    """The runs of a longest common subsequence. Long listings are cut first, which keeps time in step with size."""
    if len(old) * len(new) <= _MOST_CELLS:
        return [(run.a, run.b, run.size) for run in Indel.editops(old, new).as_matching_blocks() if run.size]
    at_old, at_new = _cut(old, new)
    later = _runs(old[at_old:], new[at_new:])
    return _runs(old[:at_old], new[:at_new]) + [(a + at_old, b + at_new, size) for a, b, size in later]


def _cut(old: list[int], new: list[int]) -> tuple[int, int]:
    """The middle one of the runs that each side has exactly once, if it is far from both ends; else the middles."""
    before, after = _landmarks(old), _landmarks(new)
    total = len(old) + len(new)
    common = [
        (at, after[run]) for run, at in before.items() if run in after and total < 8 * (at + after[run]) < 7 * total
    ]
    return common[len(common) // 2] if common else (len(old) // 2, len(new) // 2)


def _landmarks(keys: list[int]) -> dict[tuple[int, ...], int]:
    runs = list(zip(*(keys[skipped:] for skipped in range(_LANDMARK_LINES)), strict=False))
    counts = Counter(runs)
    return {run: at for at, run in enumerate(runs) if counts[run] == 1}
