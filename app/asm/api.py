"""Assembling a whole text: what every other layer calls."""

from ..codec.api import check_request
from ..codec.instruction import Instruction, LineError
from ..codec.registry import programs_of
from ..codec.watch import Watch
from ..isa.target import Target
from .assembler import Assembly
from .expander import NO_ENVIRONMENT, Environment
from .modes import Modes
from .passes import Assembler
from .whole_programs import assemble_programs


def encode(
    target: Target, text: str, address: int = 0, kind: str = "", watch: Watch | None = None
) -> list[Instruction | LineError]:
    return list(assemble(target, text, address, kind, watch).placed())


def assemble(
    target: Target,
    text: str,
    address: int = 0,
    kind: str = "",
    watch: Watch | None = None,
    modes: Modes | None = None,
    environment: Environment = NO_ENVIRONMENT,
) -> Assembly:
    """`encode` for long texts. Without `modes`, all of the text is in the target's own."""
    check_request(target, address, kind)
    if programs := programs_of(target):
        return assemble_programs(programs, text, address, kind, watch or Watch(), environment)
    return Assembler(target, text, address, kind, watch or Watch(), modes or Modes(), environment).assemble()
