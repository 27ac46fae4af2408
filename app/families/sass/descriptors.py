"""Finds the descriptor that a memory instruction reads on SM80 to SM89, from the code that sets it up.

A pair of uniform registers holds it if ULDC loaded the kernel's usual descriptor there, or if R2UR wrote both and no
printed operand reads them. A line takes the pair only if there is just one that holds it on every path to the line.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...codec.instruction import Instruction
from ...codec.unprinted import Incomplete
from ...isa.operands import Effects, Flow

_REGISTERS = 64
_EVERY = (1 << _REGISTERS) - 1


class _Step(NamedTuple):
    """What one line does to the uniform registers. Each number has a bit for each register."""

    reads: int = 0  # in printed operands
    writes: int = 0
    is_certain: bool = True  # its writes happen whenever it is reached
    loads_usual: bool = False
    is_r2ur: bool = False


def descriptors_in(code: Sequence[Instruction | None], addresses: Sequence[int]) -> Iterator[tuple[int, int | str]]:
    """The index of each incomplete line, and its descriptor's register or why that is not known. None is a bad line."""
    steps = list(map(_step, code))
    successors = _successors(code, addresses)
    held = _held_before(steps, successors, _read_after(steps, successors))
    for index, line in enumerate(code):
        if isinstance(line, Incomplete):
            loaded, moved = held[index] & _EVERY, held[index] >> _REGISTERS
            pairs = [number for number in range(0, _REGISTERS, 2) if 3 in (loaded >> number & 3, moved >> number & 3)]
            if len(pairs) == 1:
                yield index, pairs[0]
            elif pairs:
                yield index, f"{' or '.join(f'UR{number}' for number in pairs)} may hold that descriptor"
            else:
                yield index, "no ULDC or R2UR before it sets up that descriptor"


def _step(line: Instruction | None) -> _Step:
    if line is None or ("UR" not in line.text and line.variant):
        return _Step()
    if line.writes is None or line.variant is None:
        return _Step(writes=_EVERY)
    unprinted = line.variant.unprinted_operand
    uniform = [found for found in line.operands if found.file == "UR"]
    printed = (found for found in uniform if not unprinted or found.fields != unprinted.fields)
    usual = line.target.facts.get("descriptor")
    return _Step(
        reads=_mask(name for found in printed if found.read for name in found.names or ()),
        writes=_mask(name for found in uniform if found.written for name in found.names or ()),
        is_certain=not line.effects.conditional,
        loads_usual=line.text.startswith("ULDC.64 ") and line.text.endswith(f", {usual}"),
        is_r2ur=line.mnemonic == "R2UR",
    )


def _mask(names: Iterable[str]) -> int:
    return sum({1 << int(name.removeprefix("UR")) for name in names}) & _EVERY


def _successors(code: Sequence[Instruction | None], addresses: Sequence[int]) -> list[list[int]]:
    """A call both enters its callee and goes on. A last, extra node leads from computed jumps to unreached blocks."""
    index_at = {address: index for index, address in enumerate(addresses)}
    successors, computed = [], []
    for index, line in enumerate(code):
        effects = line.effects if line else Effects()
        goes_on = effects.conditional or effects.transfer not in (Flow.JUMP, Flow.RETURN, Flow.EXIT)
        successors.append([index + 1] if goes_on and index + 1 < len(code) else [])
        if line and effects.transfer in (Flow.JUMP, Flow.CALL):
            if line.mnemonic in ("BRX", "BRXU", "JMX", "JMXU"):
                computed.append(index)
            elif (target := line.branch_target) in index_at:
                successors[index].append(index_at[target])
    if computed:
        reached = {index for own in successors for index in own}
        successors.append([index for index in range(1, len(code)) if index not in reached])
        for index in computed:
            successors[index].append(len(code))
    else:
        successors.append([])
    return successors


def _predecessors(successors: Sequence[Sequence[int]]) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in successors]
    for index, own in enumerate(successors):
        for successor in own:
            found[successor].append(index)
    return found


def _read_after(steps: Sequence[_Step], successors: Sequence[Sequence[int]]) -> list[int]:
    """For each line, the registers whose values a printed operand may yet read."""
    after, predecessors = [0] * len(successors), _predecessors(successors)
    waiting = list(range(len(successors)))
    while waiting:
        index = waiting.pop()
        step = steps[index] if index < len(steps) else _Step()
        before = after[index] & ~(step.writes * step.is_certain) | step.reads
        for other in predecessors[index]:
            if before & ~after[other]:
                after[other] |= before
                waiting.append(other)
    return after


def _held_before(steps: Sequence[_Step], successors: Sequence[Sequence[int]], read_after: Sequence[int]) -> list[int]:
    """For each line, the registers that hold the usual descriptor on every path, and above them those from R2UR."""
    held = [-1] * len(successors)
    waiting = [index for index, own in enumerate(_predecessors(successors)) if not own or not index]
    for index in waiting:
        held[index] = 0
    while waiting:
        index = waiting.pop()
        step = steps[index] if index < len(steps) else _Step()
        after = held[index] & ~(step.writes | step.writes << _REGISTERS)
        if step.loads_usual:
            after |= step.writes
        elif step.is_r2ur:
            after |= (step.writes & ~read_after[index]) << _REGISTERS
        for other in successors[index]:
            if held[other] & ~after:
                held[other] &= after
                waiting.append(other)
    return [max(own, 0) for own in held]
