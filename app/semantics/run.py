"""Runs straight-line code on one warp or wave. Memory, textures and branches stop it: this is no simulator."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..isa.errors import UserError
from ..isa.target import Target
from . import alike_lanes
from .inputs import starting_values
from .machine import Call, Machine
from .operands import CannotRunError
from .registers import Registers, Value

MOST_INSTRUCTIONS = 20_000
_LEAVES = {"jump": "branches", "branch": "branches", "call": "calls"}


class Remark(NamedTuple):
    """About one instruction: why a run stopped there, or why its result is not sure to be the hardware's."""

    address: int
    text: str  # the instruction
    kind: str  # stopped, approximate, inferred or caveat
    message: str

    def __str__(self) -> str:
        return f"{self.address:#x}: {self.text}: {self.message}"


class Step(NamedTuple):
    instructions: Sequence[Instruction]
    written: dict[str, Value]


@dataclass
class Run:
    target: Target
    lanes: int
    steps: list[Step] = field(default_factory=list)
    written: dict[str, Value] = field(default_factory=dict)  # their last values
    assumed: list[str] = field(default_factory=list)  # read, and not given, so taken as 0
    notes: list[Remark] = field(default_factory=list)
    stop: Remark | None = None

    def to_json(self) -> dict[str, Any]:
        steps = [
            {"address": step.instructions[0].address, "text": [found.text for found in step.instructions]}
            | {"registers": step.written}
            for step in self.steps
        ]
        return {
            "arch": self.target.id,
            "lanes": self.lanes,
            "registers": self.written,
            "assumed": self.assumed,
            "notes": [note._asdict() for note in self.notes],
            "stopped": self.stop and self.stop._asdict(),
            "steps": steps,
        }


class Written(dict[str, Value]):
    """The registers that a run wrote. `notes` says which results are approximate or inferred."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.written)
        self.notes, self.assumed = run.notes, run.assumed


class RunStoppedError(UserError):
    """`written` has the registers up to the instruction that could not run."""

    def __init__(self, run: Run) -> None:
        super().__init__(f"stopped at {run.stop}")
        self.written = Written(run)


def run(
    target: Target,
    code: Sequence[Instruction],
    given: Mapping[str, object],
    checkpoint: Callable[[], object] = lambda: None,
) -> Run:
    """To the end, or the first return. Raises `UserError` for bad values."""
    machine = part_of(Machine, target)
    registers = Registers(machine.lanes, machine.is_uniform, starting_values(machine, given))
    return run_on(machine, registers, code, partial(alike_lanes.execute, machine), checkpoint)


def run_on(
    machine: Machine,
    registers: Registers,
    code: Sequence[Instruction],
    execute: Callable[[Call], None],
    checkpoint: Callable[[], object],
) -> Run:
    result = Run(machine.target, machine.lanes)
    for bundle in machine.bundles(code):
        checkpoint()
        if len(result.steps) == MOST_INSTRUCTIONS:
            raise UserError(f"a run has at most {MOST_INSTRUCTIONS:,} instructions")
        if machine.has_ended(bundle[0], registers):
            break
        for instruction in bundle:
            try:
                result.notes += _carry_out(machine, instruction, registers, execute)
            except CannotRunError as error:
                result.stop = result.stop or Remark(instruction.address, instruction.text, "stopped", str(error))
        if result.stop:
            break
        result.steps.append(Step(bundle, registers.commit()))
        result.written |= result.steps[-1].written
    result.assumed = list(registers.assumed)
    return result


def calls_of(machine: Machine, instruction: Instruction, registers: Registers) -> Iterable[Call]:
    """Raises `CannotRunError`."""
    if not instruction.variant or instruction.has_error:
        raise CannotRunError("it is no legal instruction")
    if instruction.flow in _LEAVES:
        raise CannotRunError(f"it {_LEAVES[instruction.flow]}, and a run follows only straight-line code")
    return machine.bind(instruction, registers)


def _carry_out(
    machine: Machine, instruction: Instruction, registers: Registers, execute: Callable[[Call], None]
) -> Iterable[Remark]:
    notes: dict[tuple[str, str], None] = {}
    for call in calls_of(machine, instruction, registers):
        execute(call)
        found = [("approximate", call.definition.approximate), ("inferred", call.definition.inferred)]
        notes |= dict.fromkeys([*found, *(("caveat", caveat) for caveat in call.scope.caveats)])
    return [Remark(instruction.address, instruction.text, kind, message) for kind, message in notes if message]
