"""Basic blocks and the edges between them. Nothing here recurses, so a function may have millions."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from ..isa.lazy import cached_property

_BETWEEN_CHECKPOINTS = 4096


class Block(NamedTuple):
    """Lines that run in a row."""

    first: int
    stop: int
    successors: tuple[int, ...]  # by number

    @property
    def last(self) -> int:
        return self.stop - 1


class Search(NamedTuple):
    """A depth-first search from each entry in turn, and then from each block that is left."""

    preorder: list[int]
    postorder: list[int]
    back_edges: list[tuple[int, int]]
    other_edges: dict[int, list[tuple[int, int]]]  # outside the tree, by their ends' nearest common ancestor, or -1
    parents: list[int]  # -1 for a root


class Graph:
    """`onward` gives the lines that can follow each line which does not simply go on to the next.

    `cuts` are further lines that start a block. `padding` is in no block.
    """

    def __init__(
        self,
        count: int,
        entries: Sequence[int],
        onward: Mapping[int, Sequence[int]],
        cuts: Iterable[int],
        padding: Collection[int],
        checkpoint: Callable[[], None],
    ) -> None:
        self._checkpoint = checkpoint
        bounds = {0, count, *entries, *cuts, *(line + 1 for line in onward)}
        bounds.update(*onward.values(), (line + 1 for line in padding if line + 1 not in padding))
        spans = [span for span in pairwise(sorted(bounds)) if span[0] not in padding]
        self._firsts = [first for first, _ in spans]
        numbers = {first: number for number, first in enumerate(self._firsts)}
        checkpoint()
        self.blocks = [
            Block(first, stop, tuple([numbers[line] for line in onward.get(stop - 1, (stop,)) if line in numbers]))
            for first, stop in spans
        ]
        self.entries = [numbers[line] for line in entries if line in numbers]

    def block_at(self, line: int) -> int | None:
        """The number of the block that holds a line. None for padding."""
        number = bisect_right(self._firsts, line) - 1
        return number if number >= 0 and line < self.blocks[number].stop else None

    @cached_property
    def predecessors(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.blocks]
        for number, block in enumerate(self.blocks):
            for successor in block.successors:
                found[successor].append(number)
        return found

    @cached_property
    def routines(self) -> list[int]:
        """For each block, the first of all those that edges connect it with: its kernel or subroutine."""
        found = [-1] * len(self.blocks)
        for first in range(len(found)):
            pending = [first]
            while pending:
                if found[number := pending.pop()] < 0:
                    found[number] = first
                    pending += self.blocks[number].successors
                    pending += self.predecessors[number]
        return found

    @cached_property
    def search(self) -> Search:
        blocks = self.blocks
        found = Search([], [], [], {}, [-1] * len(blocks))
        ranks, is_open = [-1] * len(blocks), [False] * len(blocks)
        path: list[int] = []  # the ranks of the open blocks
        # An edge to follow, or the complement of a block to close.
        pending = [(-1, root) for root in reversed([*self.entries, *range(len(blocks))])]
        while pending:
            source, number = pending.pop()
            if number < 0:
                is_open[~number] = False
                found.postorder.append(~number)
                path.pop()
            elif ranks[number] < 0:
                ranks[number], is_open[number], found.parents[number] = len(found.preorder), True, source
                path.append(ranks[number])
                found.preorder.append(number)
                pending.append((number, ~number))
                pending += [(number, successor) for successor in reversed(blocks[number].successors)]
                if not ranks[number] % _BETWEEN_CHECKPOINTS:
                    self._checkpoint()
            elif is_open[number]:
                found.back_edges.append((source, number))
            elif source >= 0:
                depth = bisect_right(path, ranks[number])
                ancestor = found.preorder[path[depth - 1]] if depth else -1
                found.other_edges.setdefault(ancestor, []).append((source, number))
        return found

    def settle(self, update: Callable[[int], Iterable[int]], *, backward: bool = False) -> None:
        """Calls `update` for each block, and again for those that it gives back, in sweeps along the flow."""
        order = self.search.postorder if backward else self.search.postorder[::-1]
        places = [0] * len(order)
        for place, number in enumerate(order):
            places[number] = place
        sweep, next_sweep, is_due, visits = list(range(len(order))), list[int](), [True] * len(order), 0
        while sweep:
            is_due[place := heappop(sweep)] = False
            for number in update(order[place]):
                if not is_due[other := places[number]]:
                    is_due[other] = True
                    heappush(sweep if other > place else next_sweep, other)
            if not sweep:
                sweep, next_sweep = next_sweep, []
            if not (visits := visits + 1) % _BETWEEN_CHECKPOINTS:
                self._checkpoint()
