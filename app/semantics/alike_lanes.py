"""Runs a definition once for all the lanes that give it the same values."""

from typing import cast

from .machine import Call, Machine
from .registers import Registers

_MOST_GROUPS = 4  # past so many kinds of lane, sorting them costs more than running them


class _Journal:
    """Stands in for the registers while one lane runs."""

    def __init__(self, registers: Registers) -> None:
        self._registers, self.lanes = registers, registers.lanes
        self.reads: set[str] = set()
        self.writes: list[tuple[str, int, int]] = []

    def read(self, name: str, lane: int = 0) -> int:
        self.reads.add(name)
        return self._registers.read(name, lane)

    def write(self, name: str, lane: int, bits: int, mask: int = 0xFFFFFFFF) -> None:
        self.writes.append((name, bits, mask))
        self._registers.write(name, lane, bits, mask)


def execute(machine: Machine, call: Call) -> None:
    """Leaves the registers as `Machine.execute` does."""
    scope, registers, lanes = call.scope, call.scope.registers, list(call.lanes)
    for _ in range(0 if "lane" in machine.definitions.names_in(call.definition) else _MOST_GROUPS):
        if len(lanes) < 2 or scope.tells_lanes_apart:
            break
        first, journal = lanes.pop(0), _Journal(registers)
        scope.registers = cast(Registers, journal)
        try:
            machine.execute(call._replace(lanes=[first]))
        finally:
            scope.registers = registers
        if scope.tells_lanes_apart or any(machine.is_uniform(name) for name, _, _ in journal.writes):
            break
        alike = lanes
        for values in map(registers.values.get, journal.reads):
            if isinstance(values, list):
                alike = [lane for lane in alike if values[lane] == values[first]]
        if not alike:
            break
        for name, bits, mask in journal.writes:
            registers.write_lanes(name, alike, bits, mask)
        lanes = sorted(set(lanes).difference(alike))
    if lanes:
        machine.execute(call._replace(lanes=lanes))
