"""What one instruction does to registers and to the flow of control. None stands for "not known" throughout."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from .fields import Field
from .types.base import Context


class Flow(StrEnum):
    """Where execution goes after an instruction."""

    NEXT = "next"
    JUMP = "jump"
    BRANCH = "branch"  # a jump that may not be taken
    CALL = "call"
    RETURN = "return"
    EXIT = "exit"


class RegisterType(Protocol):
    """An operand type whose values may name registers."""

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int | None, int | None]]:
        """The file, first register and count of each run that the value names. A constant or RZ names none."""


class Operand(NamedTuple):
    """A run of registers in one file, and what the instruction does with it."""

    file: str
    first: int | None  # None where it is chosen at run time
    count: int | None  # type: ignore[assignment]
    read: bool | None
    written: bool | None
    names: tuple[str, ...] | None  # of its single registers
    fields: tuple[Field, ...] = ()  # empty where the instruction uses it without naming it


class Effects(NamedTuple):
    """One word's operands, in the order of its text and then the unnamed ones, and their sum."""

    operands: tuple[Operand, ...] = ()
    reads: tuple[str, ...] | None = None
    writes: tuple[str, ...] | None = None
    transfer: Flow | None = None  # where it goes if it is carried out; never BRANCH
    conditional: bool = False  # it may do nothing, so its results may keep their old values

    @property
    def flow(self) -> Flow | None:
        return Flow.BRANCH if self.conditional and self.transfer is Flow.JUMP else self.transfer
