"""Names for a kernel's preloaded registers and the arguments that it loads, and relocated literals."""

import re
from collections.abc import Iterator, Sequence

from ...codec.instruction import Instruction
from ...isa.operands import Flow
from ...objects.metadata.annotations import Annotator, parameters_in
from ...objects.metadata.descriptor import Preload
from ...objects.metadata.model import Metadata, Relocation

_SCALAR_LOAD = re.compile(r"s_load_(\w+) \S+, s\[(\d+):\d+\], (0x\w+|null)(?: glc| dlc)*")
_LITERAL = re.compile(r"lit\(\w+\)|\b0x[0-9a-f]+\b")
_SHORT_LOADS = {"u8": 1, "i8": 1, "u16": 2, "i16": 2}

_Held = dict[str, tuple[Preload, int]]
"""By register: the preloaded value that it holds, and which dword of it."""


class AmdAnnotator(Annotator):
    def names(self, metadata: Metadata, instructions: Sequence[Instruction]) -> Iterator[tuple[int, str]]:
        if not metadata.descriptor or not instructions:
            return
        parameters = metadata.parameters or ()
        entry = {f"{p.file}{p.first + n}": (p, n) for p in metadata.descriptor.preloads for n in range(p.width)}
        for instruction, held in zip(instructions, _follow(instructions, entry), strict=True):
            if not held:
                continue
            if loaded := _loaded_arguments(instruction, held):
                names = list(parameters_in(parameters, *loaded)) or [f"kernarg+{loaded[0]:#x}"]
            else:
                names = []
                # Half a pointer is no pointer, so an operand must be held whole.
                runs = (o.names for o in instruction.operands if o.read and o.names and held.keys() >= set(o.names))
                for preload, _ in (held[name] for run in runs for name in run):
                    offset = preload.kernarg_offset
                    names += ([] if offset is None else list(parameters_in(parameters, offset, 4))) or [preload.name]
            yield from ((instruction.address, name) for name in names)

    def relocated(self, instruction: Instruction, relocation: Relocation) -> str | None:
        is_last_dword = relocation.size == 4 and relocation.address + 4 == instruction.address + len(instruction.data)
        text, count = _LITERAL.subn(lambda _: relocation.text, instruction.text)
        return text if is_last_dword and count == 1 else None


def _loaded_arguments(instruction: Instruction, held: _Held) -> tuple[int, int] | None:
    """The offset and size of what it loads from the kernarg pointer."""
    if not (match := _SCALAR_LOAD.fullmatch(instruction.text)) or not instruction.writes:
        return None
    halves = [held.get(f"s{int(match[2]) + n}") for n in (0, 1)]
    if [half and (half[0].name, half[1]) for half in halves] != [("kernarg pointer", 0), ("kernarg pointer", 1)]:
        return None
    return 0 if match[3] == "null" else int(match[3], 16), _SHORT_LOADS.get(match[1], 4 * len(instruction.writes))


def _follow(instructions: Sequence[Instruction], entry: _Held) -> list[_Held | None]:
    """What is held before each instruction on every path to it. None where no path leads."""
    index_of = {instruction.address: index for index, instruction in enumerate(instructions)}
    states: list[_Held | None] = [entry, *[None] * (len(instructions) - 1)]
    anywhere: _Held | None = None  # what all jumps to unknown places hold
    pending = [0]
    while pending:
        instruction = instructions[index := pending.pop()]
        held, flow = _after(instruction, states[index] or {}), instruction.flow
        goes_on = flow not in (Flow.JUMP, Flow.EXIT, Flow.RETURN) or instruction.effects.conditional
        successors = [index + 1] if goes_on and index + 1 < len(instructions) else []
        if flow in (Flow.JUMP, Flow.BRANCH, Flow.RETURN):
            if (
                target := index_of.get(-1 if instruction.branch_target is None else instruction.branch_target)
            ) is not None:
                successors.append(target)
            elif (common := _common(anywhere, held)) != anywhere:
                anywhere, successors = common, list(range(len(instructions)))
        for successor in successors:
            if (common := _common(states[successor], held)) != states[successor]:
                states[successor] = common
                pending.append(successor)
    return states


def _common(known: _Held | None, held: _Held) -> _Held:
    return held if known is None else {name: value for name, value in known.items() if held.get(name) == value}


def _after(instruction: Instruction, held: _Held) -> _Held:
    if not held or instruction.writes is None or instruction.flow is Flow.CALL:
        return {}
    copies = {}
    if instruction.mnemonic in ("s_mov_b32", "s_mov_b64"):
        pairs = zip(instruction.writes, instruction.reads or (), strict=False)
        copies = {written: held[read] for written, read in pairs if read in held}
    if not copies and held.keys().isdisjoint(instruction.writes):
        return held
    return {name: value for name, value in held.items() if name not in instruction.writes} | copies
