"""Checks of what is worked out from any words: flow, liveness, hazards, diffs and runs."""

import json
from collections.abc import Sequence
from contextlib import suppress
from graphlib import TopologicalSorter
from random import Random

from isaview.analysis.conventions import Conventions
from isaview.analysis.diff import FunctionDiff
from isaview.analysis.diff_lines import Ignored
from isaview.analysis.diff_record import record_of
from isaview.analysis.function import Function, Piece
from isaview.analysis.record import FunctionRecord
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.codec.instruction import Instruction
from isaview.codec.registry import family_of, part_of, programs_of
from isaview.derive.random_functions import random_dword
from isaview.isa.effects import effects_for
from isaview.isa.errors import UserError
from isaview.isa.target import Target, find_target
from isaview.listing.labelled import LabelledListing
from isaview.semantics import run as runs
from isaview.semantics.machine import Machine
from isaview.semantics.registers import Value

from ..inputs import ARCHES, choose

VALUE_BYTES = 16
"""Of an input to `run`, before its code: a value as a person types it, which also seeds the other registers."""


def flow(data: bytes) -> None:
    """Blocks, loops, live registers, findings and diffs agree with their definitions."""
    arch, code = choose(ARCHES, data)
    if not code:
        return
    function = _function(find_target(arch), code)
    record = FunctionRecord(function)
    json.dumps(record.to_json())
    record.dot()
    _check_blocks(function)
    _check_loops(function)
    _check_values(function)
    for finding in record.check():
        assert finding.message and finding.rule and function.holds(finding.address)
    third = len(code) // 48 * 16
    _check_diff(function, _function(function.target, code[third : 2 * third] + code[:third] + code[2 * third :]))
    if not programs_of(function.target):
        text, _ = LabelledListing(function).text()
        assert b"".join(getattr(own, "data", b"?") for own in encode(function.target, text)) == code, text


def _function(target: Target, code: bytes) -> Function:
    return Function(target, None, [Piece(0, code)], family_of(target).program_kind)


def _check_blocks(function: Function) -> None:
    lines = [line for block in function.blocks for line in range(block.first, block.stop)]
    assert sorted([*lines, *function.flow.padding]) == list(range(len(function)))
    assert sum(step.size for step in function.steps) == function.size
    for block in function.blocks:
        assert not any(line in function.flow.transfers for line in range(block.first, block.last))
        assert not any(line in function.flow.targets for line in range(block.first + 1, block.stop))


def _check_loops(function: Function) -> None:
    """Each loop is strongly connected, and without the edges back to their headers no cycle is left."""
    edges = {number: set(block.successors) for number, block in enumerate(function.blocks)}
    for loop in function.loops:
        members = set(loop.all_blocks)
        assert all(_reached(function, block, members) == members for block in members)
        entered = {to for block in edges.keys() - members for to in function.blocks[block].successors} & members
        assert loop.is_irreducible or entered <= {loop.header}
        for block in members:
            edges[block].discard(loop.header)
    for number, block in enumerate(function.blocks):
        if block.first == block.last and function.flow.is_filler(block.first):
            edges[number].discard(number)
    TopologicalSorter(edges).prepare()


def _reached(function: Function, start: int, among: set[int]) -> set[int]:
    reached, pending = set[int](), [start]
    while pending:
        fresh = among.intersection(function.blocks[pending.pop()].successors) - reached
        reached |= fresh
        pending += fresh
    return reached


def _check_values(function: Function) -> None:
    """What a line writes is in use there, and a line is among the readers of each of its writers."""
    names = function.registers.names_in
    for block in function.blocks[:8]:
        step = function.steps[line := block.last]
        assert function.steps[line].mnemonic in function.conventions.uncharted or set(names(step.writes)) <= set(
            names(function.liveness.occupied[line])
        )
        for register in names(step.reads)[:1]:
            for writer in (trace := function.writers(line, register)).lines if not function.calls else ():
                assert not trace.is_certain or line in function.readers(writer, register).lines


def _check_diff(old: Function, new: Function) -> None:
    """Rows show each line once and in order, and only lines that are alike have no change."""
    assert not any(row.change for row in FunctionDiff(old, old, Ignored()).rows)
    record_of(diff := FunctionDiff(old, new, Ignored()))
    for side, function in enumerate((old, new)):
        shown = [row[side] for row in diff.rows if row[side] is not None]
        assert shown == [line for line in range(len(function)) if line not in function.flow.padding]
    assert all(old.steps[row.old].mnemonic == new.steps[row.new].mnemonic for row in diff.rows if not row.change)


def run(data: bytes) -> None:
    """A run writes what the effects say, in values that fit, and depends only on the registers that it reads."""
    arch, rest = choose(ARCHES, data)
    target, typed = find_target(arch), rest[:VALUE_BYTES]
    machine, random = part_of(Machine, target), Random(rest)
    code = list(decode(target, rest[VALUE_BYTES:], 0, "alu" if programs_of(target) else ""))
    named = dict.fromkeys(name for own in code for name in (*(own.reads or ()), *(own.writes or ())))
    given = {name: _value(random, machine, name) for name in named if machine.registers_named(name)}
    with suppress(UserError):
        runs.run(target, [], {next(iter(given), ""): typed.decode(errors="replace")})
    result = runs.run(target, code, given)
    # nvdisasm's sources for a spelling that faults need not fit its shape.
    is_faulting = "stops an H100" in json.dumps(result.to_json(), allow_nan=False)
    is_indexed = any(own.mnemonic == "s_set_gpr_idx_on" for own in code)  # no word's own effects can show that
    files = effects_for(target).table.files
    for instructions, written in result.steps:
        for name, value in written.items():
            values = [value] if machine.is_uniform(name) else value
            assert len(values) == (1 if machine.is_uniform(name) else machine.lanes)
            assert all(type(own) is int and 0 <= own < 1 << machine.width_of(name) for own in values), (name, value)
        if not is_indexed and (stated := _stated(instructions, "writes")) is not None:
            unstated = [name for name in written.keys() - stated if any(name in file for file in files.values())]
            assert not unstated, (instructions[0].text, unstated)
    if not (is_faulting or is_indexed) and None not in (_stated(code, "reads"), _stated(code, "writes")):
        counted = [files[file] for file in part_of(Conventions, target).counted_files]
        unstated = [name for name in result.assumed if any(name in file for file in counted)]
        assert not unstated, ([own.text for own in code], unstated)


def _stated(instructions: Sequence[Instruction], effect: str) -> set[str] | None:
    """None if the effects of one are not known."""
    names = [getattr(own, effect) for own in instructions]
    return None if None in names else set().union(*names)


def _value(random: Random, machine: Machine, name: str) -> Value:
    values = [random_dword(random) % (1 << machine.width_of(name)) for _ in range(min(machine.lanes, 8))]
    return values[0] if machine.is_uniform(name) else values
