"""A function's blocks and edges, as `graph.js` draws them."""

from typing import Any

from ...analysis.loops import Counts
from ...editing.changes.difference import counted
from ...isa.errors import UserError
from .mix import brief_mix
from .overview import doubt_at
from .subject import Subject

_MOST_BLOCKS, _MOST_EDGES = 1000, 2000  # the layout's time grows faster than they do
_WIDEST_ROW = 44
_DEEPEST_TINT = 3


def graph_of(subject: Subject) -> dict[str, Any]:
    function = subject.function
    blocks = function.blocks
    edge_count = sum(len(block.successors) for block in blocks)
    if len(blocks) > _MOST_BLOCKS or edge_count > _MOST_EDGES:
        raise UserError(
            f"this graph has {counted(len(blocks), 'block')} and {counted(edge_count, 'edge')}, and a browser lays out "
            f"at most {_MOST_BLOCKS:,} and {_MOST_EDGES:,} in good time. Graphviz can draw its .dot file"
        )
    back_edges = set(function.graph.search.back_edges)
    depths = {number: loop.depth for loop in function.loops for number in loop.blocks}
    headers = {loop.header: f"  loop {number}" for number, loop in enumerate(function.loops, 1)}
    drawn, edges = [], []
    for number, block in enumerate(blocks):
        counts = Counts.of(function.steps[block.first : block.stop], has_stalls=False)
        label = subject.frame.readable(function.labels.get(block.first, subject.spell(block.first)))
        rows = [f"{label}{headers.get(number, '')}"]
        if counts.instructions > 1:
            rows.append(f"{counts.instructions:,}: {brief_mix(counts.mix, 2)}")
        rows.append(function.instruction(block.last).text)
        if (call := function.calls.get(block.last)) and call.name:
            rows.append(f"→ {subject.frame.readable(call.name)}")
        transfer = function.flow.transfers.get(block.last)
        is_unresolved = bool(transfer and transfer.is_unresolved)
        rows += [doubt_at(function, block.last)] * is_unresolved
        classes = f"depth{min(depths.get(number, 0), _DEEPEST_TINT)}" + " unresolved" * is_unresolved
        drawn.append({"rows": list(map(_cut, rows)), "href": subject.url(block.first), "classes": classes})
        for successor in function.edges_from(number):
            is_back = (number, successor) in back_edges or successor not in block.successors
            is_next = blocks[successor].first == block.stop and (not transfer or transfer.goes_on)
            kind = "back" if is_back else "next" if is_next else "taken"
            edges.append({"source": number, "target": successor, "kind": kind})
    return {"blocks": drawn, "edges": edges}


def _cut(row: str) -> str:
    return row if len(row) <= _WIDEST_ROW else f"{row[: _WIDEST_ROW - 1]}…"
