"""What the Python functions return. The names are those of the JSON, and do not follow the engine's."""

from dataclasses import dataclass
from typing import Any

from .codec import instruction as engine


@dataclass(frozen=True)
class Field:
    name: str
    role: str
    bits: list[list[int]]
    value: int
    text: str


@dataclass(frozen=True)
class Problem:
    severity: str
    message: str
    bits: list[list[int]]


class Instruction:
    """`exact` and `fields` are worked out when first read."""

    def __init__(self, decoded: engine.Instruction) -> None:
        self._decoded = decoded
        self.arch = decoded.target.id
        self.address = decoded.address
        self.bytes = None if decoded.unknown_bits else decoded.data
        self.mnemonic = decoded.mnemonic
        self.variant = decoded.variant.key if decoded.variant else None
        self.text = decoded.text
        self.problems = [Problem(**problem.to_json()) for problem in decoded.problems]

    @property
    def exact(self) -> str:
        return self._decoded.exact

    @property
    def fields(self) -> list[Field]:
        return [Field(**value.to_json()) for value in self._decoded.fields]

    def to_json(self) -> dict[str, Any]:
        return self._decoded.to_json()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Instruction) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.arch, self.address, self.bytes))

    def __repr__(self) -> str:
        return f"<Instruction {self.arch} {self.address:#x} {self.text!r}>"
