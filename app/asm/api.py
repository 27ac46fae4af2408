"""Assembling a whole text: what every other layer calls."""

from ..codec.api import check_request
from ..codec.instruction import Instruction, LineError
from ..codec.registry import programs_of
from ..codec.watch import Watch
from ..isa.target import Target
from .assembler import Assembler, Assembly
from .modes import Modes


def encode(
    target: Target, text: str, address: int = 0, kind: str = "", watch: Watch | None = None
) -> list[Instruction | LineError]:
    return list(assemble(target, text, address, kind, watch).placed())


def assemble(
    target: Target, text: str, address: int = 0, kind: str = "", watch: Watch | None = None, modes: Modes | None = None
) -> Assembly:
    """`encode` for long texts. Without `modes`, all of the text is in the target's own."""
    check_request(target, address, kind)
    if programs := programs_of(target):
        results = programs.assemble(text, address, kind, watch or Watch())
        return Assembly(results, [result.address if isinstance(result, Instruction) else 0 for result in results])
    return Assembler(target, text, kind, watch or Watch(), modes or Modes()).assemble(address)
