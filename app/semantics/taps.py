"""Watches a definition at work: which registers each operand touches, in which lanes and formats."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from .display import Touch
from .formats import Format
from .machine import Call, Machine
from .operands import Operand, Storage
from .registers import Registers, Value

Place: TypeAlias = tuple[str, int]  # a register and a lane
Masks: TypeAlias = dict[str, dict[int, int]]  # the bits that were written, by register and lane


class TappedRegisters(Registers):
    def __init__(self, machine: Machine, values: Mapping[str, Value]) -> None:
        super().__init__(machine.lanes, machine.is_uniform, values)
        self.reads: list[Place] = []  # since an operand was last used
        self.writes: list[Place] = []
        self.masks: Masks = {}  # of this instruction
        self.past_masks: list[Masks] = []  # those of each step

    def read(self, name: str, lane: int = 0) -> int:
        self.reads.append((name, lane))
        return Registers.read(self, name, lane)

    def write(self, name: str, lane: int, bits: int, mask: int = 0xFFFFFFFF) -> None:
        self.writes.append((name, lane))
        masks = self.masks.setdefault(name, {})
        masks[lane] = masks.get(lane, 0) | mask
        Registers.write(self, name, lane, bits, mask)

    def write_lanes(self, name: str, lanes: Sequence[int], bits: int, mask: int) -> None:
        masks = self.masks[name]
        masks |= {lane: masks.get(lane, 0) | mask for lane in lanes}
        super().write_lanes(name, lanes, bits, mask)

    def commit(self) -> dict[str, Value]:
        self.past_masks.append(self.masks)
        self.masks = {}
        return super().commit()


class Access(NamedTuple):
    """One load or store of an operand."""

    operand: str
    is_store: bool
    kind: Format
    piece: int
    lane: int  # the one that the definition asked for
    value: Any
    reads: list[Place]
    writes: list[Place]


class _Tap(Storage):
    def __init__(self, name: str, notice: Callable[[Access], Any], inner: Storage) -> None:
        super().__init__(inner.scope)
        registers = inner.scope.registers
        assert isinstance(registers, TappedRegisters)
        self._name, self._notice, self._inner, self._registers = name, notice, inner, registers

    def load(self, lane: int, kind: Format, index: int) -> Any:
        reads = self._registers.reads = []
        value = self._inner.load(lane, kind, index)
        self._registers.reads = []
        stand_in = self._notice(Access(self._name, False, kind, index, lane, value, reads, []))
        return value if stand_in is None else stand_in

    def store(self, lane: int, kind: Format, index: int, value: Any) -> None:
        reads, writes = self._registers.reads, self._registers.writes = list[Place](), list[Place]()
        self._inner.store(lane, kind, index, value)
        self._registers.reads, self._registers.writes = [], []
        self._notice(Access(self._name, True, kind, index, lane, value, reads, writes))


class _StoreTap(Storage):
    def __init__(self, stores: dict[Touch, None], inner: Storage) -> None:
        super().__init__(inner.scope)
        registers = inner.scope.registers
        assert isinstance(registers, TappedRegisters)
        self._stores, self._inner, self._registers = stores, inner, registers
        vars(self)["load"] = inner.load

    def store(self, lane: int, kind: Format, index: int, value: Any) -> None:
        writes = self._registers.writes = list[Place]()
        self._inner.store(lane, kind, index, value)
        if writes:
            self._stores[Touch(kind, index, tuple([name for name, _ in writes]))] = None


def with_stores_noted(call: Call) -> tuple[Call, list[dict[Touch, None]]]:
    """Far cheaper than `tapped`. Running the call fills in what each operand has stored."""
    stores: dict[str, dict[Touch, None]] = {}
    operands = {
        name: operand.through(partial(_StoreTap, stores.setdefault(name, {})))
        for name, operand in operands_of(call).items()
    }
    return call._replace(names={**call.names, **operands}), list(stores.values())


def operands_of(call: Call) -> dict[str, Operand]:
    return {name: value for name, value in call.names.items() if isinstance(value, Operand)}


def tapped(call: Call, notice: Callable[[Access], Any]) -> Call:
    """For a call on `TappedRegisters`. What `notice` gives for a load, if anything, replaces its value."""
    operands = {name: operand.through(partial(_Tap, name, notice)) for name, operand in operands_of(call).items()}
    return call._replace(names={**call.names, **operands})
