"""Blocks, loops and liveness on random graphs, against slow and plain definitions."""

from random import Random

import pytest
from isaview.analysis.function import Function, Piece
from isaview.analysis.record import FunctionRecord
from isaview.isa.target import find_target


def random_program(random):
    count = random.randint(2, 14)
    kinds = ["s_cbranch_scc1 L{0}"] * 3 + ["s_branch L{0}", "s_mov_b32 s{1}, s{2}", "s_mov_b32 s{1}, 0"]
    lines = [random.choice(kinds).format(random.randrange(count), *random.choices(range(3), k=2)) for _ in range(count)]
    return "|".join(f"L{number}:|{line}" for number, line in enumerate([*lines, "s_endpgm"]))


def reached(successors, starts, allowed):
    found, pending = set(), [start for start in starts if start in allowed]
    while pending:
        if (node := pending.pop()) not in found:
            found.add(node)
            pending += [other for other in successors[node] if other in allowed]
    return found


def components(successors, nodes):
    """The sets of nodes that lie on common cycles."""
    after = {node: reached(successors, successors[node], nodes) for node in nodes}
    return {frozenset(o for o in after[node] if node in after[o]) for node in nodes if node in after[node]}


def test_loops_are_the_nested_strong_components(assemble):
    random, irreducible = Random(19), 0
    for _ in range(300):
        function = assemble("vega", random_program(random))
        successors = [block.successors for block in function.blocks]
        everything = set(range(len(successors)))
        traps = {frozenset([n]) for n, block in enumerate(function.blocks) if function.flow.is_filler(block.first)}
        outermost = [loop for loop in function.loops if not loop.parent]
        nests = [(everything, outermost), *((set(p.all_blocks) - {p.header}, p.children) for p in function.loops)]
        for inside, loops in nests:
            assert {frozenset(loop.all_blocks) for loop in loops} == components(successors, inside) - traps
        for loop in function.loops:
            body = set(loop.all_blocks)
            side_entries = [n for n in everything - body if set(successors[n]) & body - {loop.header}]
            assert loop.is_irreducible == bool(side_entries)
            assert loop.counts.instructions == sum(function.blocks[n].stop - function.blocks[n].first for n in body)
            irreducible += loop.is_irreducible
    assert irreducible > 20


def test_liveness_and_both_traces_tell_the_same(assemble):
    random = Random(20)
    for _ in range(60):
        function = assemble("vega", random_program(random))
        lines = [line for line in range(len(function)) if line not in function.flow.padding]
        for name in ("s0", "s1"):
            bit, steps = function.registers.named(name), function.steps
            for line in lines:
                readers = function.readers(line, name).lines
                is_used = bool((steps[line].reads | steps[line].writes) & bit)
                assert bool(function.liveness.occupied[line] & bit) == (is_used or bool(readers))
                if steps[line].writes & bit:
                    expected = [n for n in lines if steps[n].reads & bit and line in function.writers(n, name).lines]
                    assert list(readers) == expected


@pytest.mark.parametrize("arch", ["sm90", "vega", "r700"])
def test_random_bytes_give_no_confident_answer(arch):
    function = Function(find_target(arch), None, [Piece(0, Random(21).randbytes(3001))])
    record = FunctionRecord(function).to_json()
    assert any(block["unresolved"] for block in record["blocks"])
    assert not any(answer["certain"] for answer in [*record["peaks"].values(), *record["waits"]])


def test_loops_nest_deeper_than_the_stack():
    depth = 3000
    heads = bytes.fromhex("800080be") * depth  # s_mov_b32 s0, 0
    latches = b"".join((0xBF850000 | -2 * (n + 1) & 0xFFFF).to_bytes(4, "little") for n in range(depth))
    function = Function(find_target("vega"), None, [Piece(0, heads + latches + bytes.fromhex("000081bf"))])
    assert [(loop.depth, loop.counts.instructions) for loop in function.loops[:: depth - 1]] == [(1, 6000), (3000, 2)]
