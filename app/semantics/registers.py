"""The registers of one warp or wave during a run."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

Value: TypeAlias = int | list[int]
"""One for the whole wave, or one for each lane."""


class Registers:
    """Writes wait for `commit`, so every lane of an instruction reads what was there before it.

    A register or constant that nothing gave reads as 0, and is listed in `assumed`.
    """

    def __init__(self, lanes: int, is_uniform: Callable[[str], bool], values: Mapping[str, Value]) -> None:
        self.lanes, self._is_uniform = lanes, is_uniform
        self.values = dict(values)
        self.assumed: dict[str, None] = {}
        self._pending: dict[str, Value] = {}

    def read(self, name: str, lane: int = 0) -> int:
        if (value := self.values.get(name)) is None:
            self.assumed[name] = None
            return 0
        return value if isinstance(value, int) else value[lane]

    def lanes_where(self, name: str) -> list[int]:
        """Those in which a register is not 0."""
        first, value = self.read(name), self.values.get(name)
        if isinstance(value, list):
            return [lane for lane, bits in enumerate(value) if bits]
        return list(range(self.lanes)) if first else []

    def write(self, name: str, lane: int, bits: int, mask: int = 0xFFFFFFFF) -> None:
        """Only the bits of `mask` change."""
        if (value := self._pending.get(name)) is None:
            value = self.values.get(name, 0)
            if not self._is_uniform(name):
                value = self._pending[name] = [value] * self.lanes if isinstance(value, int) else value.copy()
        if isinstance(value, int):
            self._pending[name] = value & ~mask | bits & mask
        else:
            value[lane] = value[lane] & ~mask | bits & mask

    def write_lanes(self, name: str, lanes: Sequence[int], bits: int, mask: int) -> None:
        """Repeats in other lanes what `write` has done in one."""
        value, bits, kept = self._pending[name], bits & mask, ~mask
        assert isinstance(value, list)
        for lane in lanes:
            value[lane] = value[lane] & kept | bits

    def commit(self) -> dict[str, Value]:
        """Gives what was written."""
        written, self._pending = self._pending, {}
        self.values |= written
        return written
