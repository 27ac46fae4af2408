"""The control code of a patched instruction whose text gave none."""

from dataclasses import replace

from ..analysis.function import MAX_CODE_BYTES, Function
from ..analysis.scheduler import Scheduler
from ..codec.instruction import Instruction, Problem
from ..codec.registry import part_of
from ..objects.binary import Code


def amended(old: Instruction, new: Instruction, patched: Code) -> Instruction:
    """`new` has the control code of `old`, on which its neighbours rely. This adds what it needs besides."""
    if patched.window.size > MAX_CODE_BYTES:
        return new
    function = Function.of_code(patched)
    line = function.line_at(new.address)
    assert line is not None
    open_bits = {} if new.mnemonic == old.mnemonic else {line: 0}
    if not (words := part_of(Scheduler, new.target).schedule(function, open_bits, [line]).words):
        return new
    note = Problem("note", f"the control code was {old.control}, which is not enough for this instruction")
    return replace(new, data=words[line].to_bytes(len(new.data), "little"), problems=[*new.problems, note])
