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

    @cached_property
    def instructions(self) -> list[Instruction]:
        return self.decode()

    def decode(self, limit: int | None = None) -> list[Instruction]:
        """With `limit`, a trial of about so many bytes."""
        found = []
        for instruction in decode(self.target, self.data, self.address, self.kind, is_trial=limit is not None):
            found.append(instruction)
            if limit is not None and (limit := limit - len(instruction.data)) <= 0:
                break
        return found
