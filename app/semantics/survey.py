"""Finds what code needs before it runs: each register or constant that it reads, its format, and a value to start with.

Each instruction is rehearsed in two lanes, on zeros.
"""

import ast
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, product, starmap
from typing import Any, NamedTuple

from ..codec.instruction import Instruction
from ..codec.memo import Bounded
from .definitions import Definition
from .display import Quantity, Touch, constant_text, integer_text
from .formats import FloatFormat, format_named
from .library import Layout, Matrix
from .machine import Call, Machine
from .operands import CannotRunError, Operand
from .run import calls_of
from .taps import Access, TappedRegisters, operands_of, tapped

_REMEMBERED_SURVEYS = 16
_FLOATS = ("1.5", "2.5", "0.25", "4", "3", "0.5")
_INTEGERS = ("29", "5", "3", "12", "7", "2")
_PICTURE_STARTS = {
    "bytes": ("0x33221100", "0x77665544", "0xbbaa9988"),
    "truth": ("0xf0f0f0f0", "0xcccccccc", "0xaaaaaaaa"),
}


class Input(NamedTuple):
    quantity: Quantity
    start: str
    is_state: bool = False  # such as a guard, a mask of lanes or a mode: no operand's value


@dataclass
class Use:
    """What a rehearsal showed of one operand."""

    loads: list[Access] = field(default_factory=list)
    stores: list[Access] = field(default_factory=list)
    crosses_lanes: bool = False


class Rehearsal(NamedTuple):
    definition: Definition
    values: dict[str, str]  # what each of its names is in this word
    masks: list[Quantity]  # the results that have a bit for each lane, also for lanes that may not run


class Survey:
    def __init__(self, machine: Machine, code: Sequence[Instruction], checkpoint: Callable[[], object]) -> None:
        self._machine, self._initial = machine, machine.initial_values()
        self._settled = {name for name, value in self._initial.items() if isinstance(value, list)}
        self._floats, self._integers = cycle(_FLOATS), cycle(_INTEGERS)
        self.inputs: list[Input] = []
        self.rehearsals: dict[int, list[Rehearsal]] = {}  # by address
        for bundle in machine.bundles(code):
            checkpoint()
            registers = TappedRegisters(machine, self._initial)
            if machine.has_ended(bundle[0], registers):
                if bundle[0].effects.conditional:
                    continue  # other values may pass it
                break
            try:
                for instruction in bundle:
                    self._rehearse(instruction, registers)
            except CannotRunError:
                break
            for name, masks in registers.masks.items():
                if min(map(int.bit_count, masks.values())) < machine.width_of(name) and not machine.is_uniform(name):
                    self._add(Quantity((name,)), "0")  # a part of it is kept
            if not any(found.effects.conditional for found in bundle):  # or else some lanes keep what they had
                self._settled |= registers.masks.keys()

    def rehearsals_of(self, instructions: Sequence[Instruction]) -> list[Rehearsal]:
        return [own for found in instructions for own in self.rehearsals.get(found.address, ())]

    def _rehearse(self, instruction: Instruction, registers: TappedRegisters) -> None:
        """A guard that lets no lane run while it is false starts as true."""
        machine, registers.reads = self._machine, []
        calls = [call._replace(lanes=list(call.lanes)) for call in calls_of(machine, instruction, registers)]
        state = list(dict.fromkeys(name for name, _ in registers.reads))
        guards = {name: 1 for name in state if machine.width_of(name) == 1 and name not in self._initial}
        if guards and not any(call.lanes for call in calls):
            registers.values |= guards
            calls = list(calls_of(machine, instruction, registers))
        accesses: list[Access] = []
        for call in calls:
            uses = self._uses(call, registers)
            self._add_operands(call, uses, instruction)
            self.rehearsals.setdefault(instruction.address, []).append(self._described(call, uses))
            accesses += (access for use in uses.values() for access in (*use.loads, *use.stores))
        used = [name for access in accesses for name, _ in access.reads]
        state = list(dict.fromkeys([*state, *used, *(name for name, _ in registers.reads)]))
        sources = (own for own in instruction.operands if own.fields and own.read and not own.written)
        for name in (name for own in sources for name in own.names or ()):
            if name not in self._settled and name not in (*state, *self._initial):  # zeros left it unused
                self._add(Quantity((name,)), next(self._integers))
        has_floats = any(isinstance(access.kind, FloatFormat) for access in accesses)
        self._add_state(state, registers, state if has_floats else used)

    def _add_state(self, names: Sequence[str], registers: TappedRegisters, modes: Sequence[str]) -> None:
        """Of the registers that hold a mode, only `modes` matter."""
        machine = self._machine
        for quantity in Quantity.paired(machine, names):
            values = [registers.values.get(name, 0) for name in quantity.names]
            bits = sum(value << 32 * place for place, value in enumerate(values) if isinstance(value, int))
            is_mask = bits == (1 << machine.lanes) - 1 and machine.lanes > 1
            is_mode = quantity.names[0] in self._initial and quantity.width(machine) > 1 and not is_mask
            if not is_mode or quantity.names[0] in modes:
                self._add(quantity._replace(is_mask=is_mask), hex(bits) if bits > 1 else str(bits), is_state=True)

    def _uses(self, call: Call, registers: TappedRegisters) -> dict[str, Use]:
        """An operand that only an untaken branch reads is loaded here as that branch would."""
        uses = {name: Use() for name in operands_of(call)}
        seen: set[object] = set()

        def notice(access: Access) -> None:
            use = uses[access.operand]
            elsewhere = (name for name, lane in access.reads if lane != call.scope.lane)
            use.crosses_lanes = use.crosses_lanes or not all(map(self._machine.is_uniform, elsewhere))
            if (key := (*access[:4], *(name for name, _ in (*access.reads, *access.writes)))) not in seen:
                seen.add(key)
                (use.stores if access.is_store else use.loads).append(access)

        lanes = list(call.lanes)
        call = tapped(call, notice)._replace(lanes=lanes if len(lanes) == 1 else (0, registers.lanes - 1))
        with suppress(CannotRunError):
            self._machine.execute(call._replace(names={**call.names, **_matrices_by_piece()}))
        for name, kind, is_elsewhere in _written_loads(call.definition):
            if isinstance(operand := call.names.get(name), Operand):
                uses[name].crosses_lanes |= is_elsewhere
                with suppress(CannotRunError):
                    _ = uses[name].loads or operand.get(kind)
        return uses

    def _data_of(self, access: Access) -> list[str]:
        """The registers that hold the value, without those that choose them or say how to read it."""
        if access.is_store:
            return [name for name, _ in access.writes]
        return [name for name, _ in access.reads if name not in self._initial][-access.kind.bits // 32 :]

    def _add_operands(self, call: Call, uses: dict[str, Use], instruction: Instruction) -> None:
        """The patterns that suit a picture, or a modifier's `options.starts`, are only for integers."""
        assert instruction.variant
        options, patterns = call.definition.options or {}, dict[str, str]()
        for definition in self._machine.definitions_of(instruction.variant):
            patterns |= (definition.options or {}).get("starts", {})
        sources = options.get("sources", "").split()
        patterns |= zip(sources, _PICTURE_STARTS.get(options.get("picture", ""), ()), strict=False)
        for name, use in sorted(uses.items()):
            use.crosses_lanes &= options.get("picture") != "matrices"  # so that a product is one number, not a thousand
            for quantity in self._quantities(call, use.loads):
                if not self._settled.issuperset(quantity.names):
                    is_integer = quantity.width(self._machine) == 32 and not quantity.floats
                    start = options.get("starts", {}).get(name) or (is_integer and patterns.get(name))
                    self._add(quantity, start or self._start(quantity, use))

    def _start(self, quantity: Quantity, use: Use) -> str:
        """Small numbers that differ, and that differ between lanes only where that is the point."""
        kind, is_uniform = quantity.kind, self._machine.is_uniform(quantity.names[0])
        if quantity.is_mask:
            return "0x" + "55555555" * len(quantity.names)
        if quantity.width(self._machine) == 1:
            return "1" if is_uniform else "1, 0"
        is_float = isinstance(kind, FloatFormat)
        if use.crosses_lanes and not is_uniform:
            return "lane" if is_float else f"lane + {100 * (1 + sum('lane' in found.start for found in self.inputs))}"
        pieces = min(quantity.used, quantity.pieces)
        if not kind or pieces == 1:
            return next(self._floats if is_float else self._integers)
        if is_float:
            return f"{kind.name}({', '.join(next(self._floats) for _ in range(pieces))})"
        return f"{sum(int(next(self._integers)) % (1 << kind.bits) << kind.bits * n for n in range(pieces)):#010x}"

    def _add(self, quantity: Quantity, start: str, is_state: bool = False) -> None:
        names = tuple(name for name in quantity.names if name not in self._settled)
        if names:
            is_whole = names == quantity.names
            self.inputs.append(Input(quantity, start, is_state) if is_whole else Input(Quantity(names), "0", is_state))
            self._settled |= set(names)

    def _described(self, call: Call, uses: dict[str, Use]) -> Rehearsal:
        values = {}
        for name in sorted(call.names.keys() & self._machine.definitions.names_in(call.definition)):
            if name in uses:
                values[name] = self._operand_text(uses[name])
            elif isinstance(value := call.names[name], bool | int | str):
                values[name] = f'"{value}"' if isinstance(value, str) else integer_text(value)
        masks = [own for use in uses.values() for own in self._quantities(call, use.stores) if own.is_mask]
        return Rehearsal(call.definition, {name: text for name, text in values.items() if text}, masks)

    def _quantities(self, call: Call, accesses: Sequence[Access]) -> list[Quantity]:
        touches = (Touch(access.kind, access.piece, tuple(self._data_of(access))) for access in accesses)
        return Quantity.gathered(self._machine, touches, is_by_lane=len(list(call.lanes)) != 1)

    def _operand_text(self, use: Use) -> str:
        accesses = [*use.loads, *use.stores]
        places = (self._data_of(access) or [name for name, _ in access.reads] for access in accesses)
        if names := list(dict.fromkeys(name for own in places for name in own)):
            return ", ".join(names) if len(names) <= 4 else f"{names[0]} to {names[-1]}"
        if not use.loads:
            return "dropped" * bool(use.stores)
        kind = max((access.kind for access in use.loads), key=lambda kind: kind.bits)
        return constant_text(kind, {access.piece: access.value for access in use.loads if access.kind is kind})


_latest: Bounded[Hashable, Survey] = Bounded(_REMEMBERED_SURVEYS)


def survey_of(machine: Machine, code: Sequence[Instruction], checkpoint: Callable[[], object]) -> Survey:
    """Each keystroke in a box runs the same code again."""
    key = (machine, *((found.address, found.data, found.variant) for found in code))
    return _latest.get(key) or _latest.remember(key, Survey(machine, code, checkpoint))


def _matrices_by_piece() -> dict[str, Any]:
    """Stand-ins for the library's functions. Every lane has the same registers, so one shows what a piece touches."""

    def first_lanes(rows: int, columns: int, place: Layout) -> dict[int, int]:
        lanes: dict[int, int] = {}
        for lane, piece in starmap(place, product(range(rows), range(columns))):
            lanes.setdefault(piece, lane)
        return lanes

    def load(name: str, operand: Operand, format: str, rows: int, columns: int, place: Layout) -> Matrix:
        values = [operand.at(lane)[piece].get(format) for piece, lane in first_lanes(rows, columns, place).items()]
        return [values[:1] * columns] * rows

    def store(name: str, operand: Operand, format: str, matrix: Matrix, place: Layout) -> None:
        for piece, lane in first_lanes(len(matrix), len(matrix[0]), place).items():
            operand.at(lane)[piece].set(format, matrix[0][0])

    return {"load_matrix": load, "store_matrix": store, "matrix_product": lambda a, b, c, *positions: c}


@cache
def _written_loads(definition: Definition) -> list[tuple[str, str, bool]]:
    """For each `S0.f32` in its code: the name, the format, and whether it is another lane's."""
    attributes = (node for node in ast.walk(ast.parse(definition.code)) if isinstance(node, ast.Attribute))
    loads = (node for node in attributes if isinstance(node.ctx, ast.Load) and format_named(node.attr))
    return [(name, node.attr, is_elsewhere) for node in loads for name, is_elsewhere in _roots(node.value, False)]


def _roots(node: ast.expr, is_elsewhere: bool) -> Iterator[tuple[str, bool]]:
    match node:
        case ast.Name(name):
            yield name, is_elsewhere
        case ast.Subscript(value):
            yield from _roots(value, is_elsewhere)
        case ast.Call(ast.Attribute(value, "at")):
            yield from _roots(value, True)
        case ast.IfExp(_, first, second) | ast.Tuple([first, second]):
            yield from (*_roots(first, is_elsewhere), *_roots(second, is_elsewhere))
