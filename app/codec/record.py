"""The public record of an instruction. The Python object, the JSON and the API's schema all come from it."""

import builtins
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from .instruction import Instruction


@dataclass(frozen=True)
class FieldValue:
    name: str
    role: str
    bits: list[list[int]] = field(metadata={"description": "`[high, low]` slices, the most significant first"})
    value: int = field(metadata={"description": "The raw bits"})
    text: str


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "note"]
    message: str
    bits: list[list[int]]


class InstructionRecord:
    """Each property is a key of the JSON, and is worked out when it is read."""

    def __init__(self, decoded: "Instruction") -> None:
        self._decoded = decoded

    @property
    def arch(self) -> str:
        return self._decoded.target.id

    @property
    def address(self) -> int:
        return self._decoded.address

    @property
    def bytes(self) -> builtins.bytes | None:
        """In memory order, and in JSON as hex; null where assembly names something outside its text"""
        return None if self._decoded.unknown_bits else self._decoded.data

    @property
    def mnemonic(self) -> str | None:
        """Null for data and unknown words"""
        return self._decoded.mnemonic

    @property
    def variant(self) -> str | None:
        """The variant's key"""
        return self._decoded.variant.key if self._decoded.variant else None

    @property
    def text(self) -> str:
        """As the reference tool prints it"""
        return self._decoded.text

    @property
    def exact(self) -> str:
        """Text that encodes to these very bytes"""
        return self._decoded.exact

    @property
    def reads(self) -> list[str] | None:
        """The single registers that it reads, with its guard and those that it does not name; null if unknown"""
        return _listed(self._decoded.reads)

    @property
    def writes(self) -> list[str] | None:
        """The single registers that it writes; null if unknown"""
        return _listed(self._decoded.writes)

    @property
    def flow(self) -> Literal["next", "jump", "branch", "call", "return", "exit"] | None:
        """Where it sends execution if its guard holds; a `branch` is a jump that may not be taken; null if unknown"""
        flow = self._decoded.flow
        return flow.value if flow else None

    @property
    def fields(self) -> list[FieldValue]:
        return [FieldValue(**value.to_json()) for value in self._decoded.fields]

    @property
    def problems(self) -> list[Problem]:
        return [Problem(**problem.to_json()) for problem in self._decoded.problems]

    def to_json(self, with_fields: bool = True) -> dict[str, Any]:
        found: dict[str, Any] = {name: getattr(self, name) if with_fields or name != "fields" else [] for name in KEYS}
        found["bytes"] = found["bytes"] and found["bytes"].hex()
        for name in ("fields", "problems"):
            found[name] = [vars(item) for item in found[name]]
        return found | self._decoded.family_keys

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InstructionRecord) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.arch, self.address, self.bytes))

    def __repr__(self) -> str:
        return f"<Instruction {self.arch} {self.address:#x} {self.text!r}>"


KEYS = {name: member for name, member in vars(InstructionRecord).items() if isinstance(member, property)}
"""In the order of the JSON."""


def _listed(names: tuple[str, ...] | None) -> list[str] | None:
    return None if names is None else list(names)
