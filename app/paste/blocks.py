"""A run of code with its target and address, from a paste."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..codec.api import decode
from ..codec.instruction import Instruction
from ..isa.lazy import cached_property
from ..isa.target import Target


@dataclass
class Block:
    target: Target
    address: int
    data: bytes
    function: str | None = None
    kind: str = ""
    jump_tables: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    symbols: Mapping[int, str] = field(default_factory=dict)
    """These two are by address, and hold what the text says beside the words."""

    @property
    def arch(self) -> str:
        return self.target.id

    @property
    def size(self) -> int:
        return len(self.data)

    @cached_property
    def instructions(self) -> list[Instruction]:
        return list(decode(self.target, self.data, self.address, self.kind))
