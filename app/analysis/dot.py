"""A function's blocks in Graphviz's language."""

from collections.abc import Iterator

from .function import Function


def dot_lines(function: Function) -> Iterator[str]:
    """A jump that is taken is a solid edge, and going on past a branch a dashed one."""
    yield f'digraph "{_escaped(function.name or "code")}" {{\n'
    yield '  node [shape=box, fontname="monospace", fontsize=10];\n'
    for number, block in enumerate(function.blocks):
        function.checkpoint()
        transfer = function.flow.transfers.get(block.last)
        rows = [f"{function.labels[block.first]}:"] if block.first in function.labels else []
        rows += [_row(function, line) for line in range(block.first, block.stop)]
        if transfer and (transfer.is_unresolved or transfer.leaves):
            rows.append("(may go anywhere)" if transfer.is_unresolved else "(may leave this code)")
        label = "".join(f"{_escaped(row)}\\l" for row in rows)
        yield f'  "{function.addresses[block.first]:#x}" [label="{label}"];\n'
        for successor in function.edges_from(number):
            first = function.blocks[successor].first
            style = " [style=dashed]" if transfer and transfer.targets and first not in transfer.targets else ""
            yield f'  "{function.addresses[block.first]:#x}" -> "{function.addresses[first]:#x}"{style};\n'
    yield "}\n"


def _row(function: Function, line: int) -> str:
    call = function.calls.get(line)
    callee = f"  // {call.name}" if call and call.name else ""
    return f"{function.addresses[line]:04x}: {function.instruction(line).text}{callee}"


def _escaped(text: str) -> str:
    """Names come from the input, so they must end no string, start no entity and steer no terminal."""
    plain = "".join(letter if letter.isprintable() else "?" for letter in text)
    return plain.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
