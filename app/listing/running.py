"""Runs bytes, assembly or a listing: what the command, the API and Python share."""

from collections.abc import Mapping

from ..codec.api import decode
from ..codec.instruction import Instruction
from ..codec.watch import Watch
from ..isa.errors import UserError
from ..isa.target import Target
from ..semantics.run import MOST_INSTRUCTIONS, Run, run
from .source.api import assemble

_MOST_BYTES = 1 << 20


def run_code(
    target: Target, code: bytes | str, given: Mapping[str, object], mode: str = "", watch: Watch | None = None
) -> Run:
    """Without `mode`, text may tell its own wave size."""
    watch = watch or Watch(most_generated=MOST_INSTRUCTIONS)
    if isinstance(code, str):
        assembly = assemble(target, code, watch=watch, mode=mode)
        if problems := assembly.errors or assembly.obstacles:
            raise UserError(f"line {problems[0].line}, column {problems[0].column}: {problems[0].error}")
        instructions = [found for found in assembly.placed() if isinstance(found, Instruction)]
    elif len(data := memoryview(code).tobytes()) > _MOST_BYTES:
        raise UserError(f"a run has at most {_MOST_BYTES >> 20} MiB of code")
    else:
        instructions = list(decode(target, data, 0, ""))
    if not instructions:
        raise UserError("there is nothing to run: expected an instruction on each line")
    return run(instructions[0].target, instructions, given, watch.checkpoint)
