"""What a picture is made from, and what a page needs of one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ...codec.instruction import Instruction
from ..machine import Call, Machine
from ..registers import Value
from ..run import calls_of
from ..taps import TappedRegisters


@dataclass(frozen=True)
class Picture:
    template: ClassVar[str]  # in `templates/pictures/`
    title: str


class Subject(NamedTuple):
    """One of an instruction's definitions, and the registers before it runs."""

    machine: Machine
    instruction: Instruction
    values: Mapping[str, Value]
    place: int = 0  # among the instruction's definitions

    def call(self) -> Call:
        """On registers of its own, with the definitions before it carried out."""
        calls = iter(calls_of(self.machine, self.instruction, TappedRegisters(self.machine, self.values)))
        for _ in range(self.place):
            self.machine.execute(next(calls))
        call = next(calls)
        return call._replace(lanes=list(call.lanes))
