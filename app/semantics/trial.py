"""A run for a page: a box for each input, with what was typed in it, and each result in the format that was stored."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..isa.errors import UserError
from . import alike_lanes
from .display import Cell, Quantity
from .inputs import values_of
from .machine import Call, Machine
from .registers import Value
from .run import Run, run_on
from .survey import Input, survey_of
from .taps import TappedRegisters, with_stores_noted

_MOST_ROUNDS = 4  # an input may choose which register is read next


class Box(NamedTuple):
    name: str
    format: str
    is_state: bool
    start: str
    text: str
    cells: list[Cell]  # what the text was read as
    problem: str = ""


class Result(NamedTuple):
    name: str
    format: str
    cells: list[Cell]


class Trial:
    """`typed` has text by a box's name. With a `problem` in any box there is no `run`."""

    def __init__(
        self, code: Sequence[Instruction], typed: Mapping[str, str], checkpoint: Callable[[], object] = lambda: None
    ) -> None:
        self.machine = machine = part_of(Machine, code[0].target)
        self.first, self.survey = code[0], survey_of(machine, code, checkpoint)
        self._typed, self._start = typed, dict(machine.initial_values())
        self.boxes = [self._fill(found) for found in self.survey.inputs]
        self.run: Run | None = None
        for _ in range(_MOST_ROUNDS):
            if any(box.problem for box in self.boxes):
                self.run = None
                break
            self._registers = TappedRegisters(machine, self._start)
            self._stored: dict[int, list[Quantity]] = {}  # by step
            self.run = run_on(machine, self._registers, code, self._execute, checkpoint)
            self.boxes += [self._fill(Input(Quantity((name,)), "0")) for name in self.run.assumed]
            if not typed.keys() & self.run.assumed:
                break

    def results(self, step: int, most_cells: int | None = None) -> list[Result]:
        """What that step wrote."""
        assert self.run
        values, lanes = self.run.steps[step].written, self._registers.past_masks[step]
        return [self._result(own, values, lanes[own.names[0]], most_cells) for own in self._quantities(step)]

    def results_before(self, step: int) -> list[Result]:
        """What earlier steps wrote, and this one leaves alone. A register has the format of its last store."""
        assert self.run
        values, hidden, results = self.values_before(step), set(self.run.steps[step].written), []
        lanes: dict[str, set[int]] = {}
        for masks in self._registers.past_masks[:step]:
            for name, own in masks.items():
                lanes.setdefault(name, set()).update(own)
        for earlier in reversed(range(step)):
            for quantity in reversed(self._quantities(earlier)):
                if names := tuple(name for name in quantity.names if name not in hidden):
                    left = quantity if names == quantity.names else Quantity(names)
                    results.append(self._result(left, values, lanes[names[0]]))
                    hidden.update(names)
        return results[::-1]

    def values_before(self, step: int) -> dict[str, Value]:
        assert self.run
        return self._start | {name: value for own in self.run.steps[:step] for name, value in own.written.items()}

    def _quantities(self, step: int) -> list[Quantity]:
        assert self.run
        instructions, written = self.run.steps[step]
        masks = (mask for own in self.survey.rehearsals_of(instructions) for mask in own.masks)
        known = (*self._with_halves_joined(self._stored.get(step, ())), *masks)
        stored = {name: own for own in known if written.keys() >= set(own.names) for name in own.names}
        return list(dict.fromkeys(stored.get(name, Quantity((name,))) for name in written))

    def _with_halves_joined(self, stored: Iterable[Quantity]) -> Iterator[Quantity]:
        """A double's store that goes to two files makes two copies of its low half. The next has the high half."""
        low: Quantity | None = None
        for quantity in stored:
            if not quantity.names[1:] or any(set(quantity.names) <= set(own) for own in self.machine.files.values()):
                yield quantity
            elif low:
                yield from (Quantity(pair, low.kind) for pair in zip(low.names, quantity.names, strict=True))
                low = None
            else:
                low = quantity

    def _result(
        self, quantity: Quantity, values: Mapping[str, Value], lanes: Collection[int], most_cells: int | None = None
    ) -> Result:
        machine = self.machine
        return Result(
            quantity.name(machine), quantity.format_name(machine), quantity.cells(machine, values, lanes, most_cells)
        )

    def _fill(self, found: Input) -> Box:
        """Also puts its value among those that the run starts with."""
        machine, quantity = self.machine, found.quantity
        name = quantity.name(machine)
        box = Box(
            name, quantity.format_name(machine), found.is_state, found.start, self._typed.get(name, found.start), []
        )
        try:
            self._start |= values_of(machine, quantity.names, box.text.strip() or box.start, quantity.floats)
        except UserError as error:
            return box._replace(problem=str(error))
        return box._replace(cells=quantity.cells(machine, self._start))

    def _execute(self, call: Call) -> None:
        call, stores = with_stores_noted(call)
        alike_lanes.execute(self.machine, call)
        stored = self._stored.setdefault(len(self._registers.past_masks), [])
        for uses in filter(None, stores):
            stored += Quantity.gathered(self.machine, uses)
