"""Gives the branch arrows beside a page of a listing their lanes."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_FORWARD_LANES = 3  # more would be a thicket
_LANES = 6


class Arrow(NamedTuple):
    source: int
    target: int
    lane: int
    """From 1, beside the text. With 0 there is no room, and only its direction is shown."""

    @property
    def is_back(self) -> bool:
        return self.target <= self.source


def arrows_of(jumps: Iterable[tuple[int, int]], page: range) -> list[Arrow]:
    """Of jumps from line to line. Those with one target and direction share a lane, and loops enclose the rest."""
    bundles: dict[tuple[bool, int], list[int]] = defaultdict(list)
    for source, target in jumps:
        loops_around_page = target < page.start and source >= page.stop
        if source in page or target in page or loops_around_page:
            bundles[target <= source, target].append(source)
    spans = {key: (min(key[1], *sources), max(key[1], *sources)) for key, sources in bundles.items()}
    lanes: list[list[tuple[int, int]]] = [[] for _ in range(_LANES)]
    arrows = []
    for key in sorted(spans, key=lambda key: (key[0], spans[key][1] - spans[key][0])):
        (is_back, target), span = key, spans[key]
        free = [number for number, taken in enumerate(lanes, 1) if _is_free(taken, *span)]
        outermost = max(set(range(_LANES + 1)) - set(free))
        usable = [number for number in free if is_back or number <= _FORWARD_LANES]
        lane = outermost + 1 if outermost + 1 in usable else max(usable, default=0)
        if lane:
            insort(lanes[lane - 1], span)
        arrows += [Arrow(source, target, lane) for source in bundles[key] if lane or source in page]
    return arrows


def _is_free(taken: list[tuple[int, int]], first: int, last: int) -> bool:
    before = bisect_left(taken, (last + 1,))
    return not before or taken[before - 1][1] < first
