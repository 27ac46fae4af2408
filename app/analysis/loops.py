"""Nested loops, and the counts that sum up a loop or a function."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .graph import Graph
from .step import Role, Step

if TYPE_CHECKING:
    from .function import Function


@dataclass(slots=True)
class Counts:
    """Of some instructions, without padding and data. Spills are loads and stores too."""

    mix: Counter[str | None]  # None counts the words that are not known
    roles: Counter[Role]
    issue_cycles: int | None  # the sum of the stalls; None where a word does not give its own

    @classmethod
    def of(cls, steps: Sequence[Step], has_stalls: bool) -> "Counts":
        roles = Counter([step.role for step in steps])
        if roles.pop(Role.DATA, 0):
            steps = [step for step in steps if step.role is not Role.DATA]
        cycles = [step.cycles for step in steps]
        total = sum(filter(None, cycles)) if has_stalls and None not in cycles else None
        return cls(Counter([step.mnemonic for step in steps]), roles, total)

    def add(self, other: "Counts") -> None:
        self.mix.update(other.mix)
        self.roles.update(other.roles)
        own, more = self.issue_cycles, other.issue_cycles
        self.issue_cycles = None if own is None or more is None else own + more

    @property
    def instructions(self) -> int:
        return self.roles.total()

    @property
    def loads(self) -> int:
        return self.roles[Role.LOAD] + self.roles[Role.UPDATE] + self.spill_loads

    @property
    def stores(self) -> int:
        return self.roles[Role.STORE] + self.roles[Role.UPDATE] + self.spill_stores

    @property
    def spill_loads(self) -> int:
        return self.roles[Role.SPILL_LOAD]

    @property
    def spill_stores(self) -> int:
        return self.roles[Role.SPILL_STORE]


@dataclass(slots=True, eq=False)
class Loop:
    """The blocks that can reach each other without leaving through the header of a loop around them."""

    header: int  # the block that the flow reaches first
    blocks: list[int]  # without those of the loops inside, in order
    counts: Counts  # with the loops inside, each instruction once
    children: "list[Loop]" = field(repr=False)
    is_irreducible: bool  # it can be entered elsewhere than at its header
    parent: "Loop | None" = field(default=None, repr=False)
    depth: int = 1

    def nest(self) -> "Iterator[Loop]":
        """Itself and the loops inside, each before its children."""
        pending = [self]
        while pending:
            yield (loop := pending.pop())
            pending += reversed(loop.children)

    @property
    def all_blocks(self) -> list[int]:
        return sorted(block for loop in self.nest() for block in loop.blocks)


def find_loops(function: "Function") -> list[Loop]:
    """In the order of their headers, each before the loops inside it."""
    graph, steps, has_stalls = function.graph, function.steps, function.conventions.has_stalls
    outermost: dict[int, Loop] = {}
    for header, members, is_irreducible in _nests(graph):
        children = [outermost.pop(member) for member in members if member in outermost]
        own = sorted({header, *members} - {child.header for child in children})
        body = [step for number in own for step in steps[graph.blocks[number].first : graph.blocks[number].stop]]
        if len(body) == 1 and not children and function.flow.is_filler(graph.blocks[header].first):
            continue
        outermost[header] = loop = Loop(header, own, Counts.of(body, has_stalls), children, is_irreducible)
        for child in children:
            child.parent = loop
            loop.counts.add(child.counts)
        function.checkpoint()
    loops = [loop for header in sorted(outermost) for loop in outermost[header].nest()]
    for loop in loops:
        loop.depth = loop.parent.depth + 1 if loop.parent else 1
    return loops


def _nests(graph: Graph) -> Iterator[tuple[int, list[int], bool]]:
    """Each header, inner ones first; its other blocks and its inner loops' headers; and whether it is irreducible.

    This is Havlak's algorithm, with Ramalingam's change that keeps it nearly linear: an edge outside the search
    tree counts only from its ends' common ancestor on, and then leads to the outermost loop found around its head.
    """
    search = graph.search
    latches: dict[int, list[int]] = defaultdict(list)
    for source, header in search.back_edges:
        latches[header].append(source)
    if not latches:
        return
    ranks = {-1: -1} | {block: rank for rank, block in enumerate(search.preorder)}
    # The earliest common ancestor of an edge into each block, or into its loop. One before a header passes it by.
    entered_from = [len(ranks)] * len(graph.blocks)
    for ancestor, edges in search.other_edges.items():
        for _, head in edges:
            entered_from[head] = min(entered_from[head], ranks[ancestor])
    merged = list(range(len(graph.blocks)))
    side_entries: dict[int, list[int]] = defaultdict(list)

    def outermost(block: int) -> int:
        while merged[block] != block:
            merged[block] = merged[merged[block]]
            block = merged[block]
        return block

    for header in reversed(search.preorder):
        for source, head in search.other_edges.get(header, ()):
            side_entries[outermost(head)].append(source)
        if header not in latches:
            continue
        members, pending = [], latches[header]
        while pending:
            if (block := outermost(pending.pop())) != header:
                merged[block] = header
                members.append(block)
                pending += [search.parents[block], *side_entries.pop(block, ())]
        earliest = min((entered_from[member] for member in members), default=len(ranks))
        entered_from[header] = min(entered_from[header], earliest)
        yield header, sorted(members), earliest < ranks[header]
