"""The halves of VGPRs that a vector instruction uses. Effects have only whole registers, and the text has `v3.h`."""

import re
from typing import TYPE_CHECKING, NamedTuple

from ...analysis.decoding import operands_of

if TYPE_CHECKING:
    from ...analysis.function import Function

_HALF = re.compile(r"\b(v\d+)\.([lh])\b")
_FIRST_IS_HALF = re.compile(r"\S+ v\d+\.[lh]\b")


class Halves(NamedTuple):
    """Each set has the low halves as the registers are numbered, and the high ones above all of those."""

    writes: int
    sources: tuple[int, ...]  # for each operand
    reads: int  # with an accumulator


def halves_of(function: "Function", line: int) -> Halves:
    step, space = function.steps[line], function.registers
    vectors = space.files["v"]
    high = vectors.bit_length()
    operands = (own for own in operands_of(function.target, step) if not own.written)
    whole = [space.set_of(own.names or ()) & vectors for own in operands]
    writes, text = step.writes & vectors, function.instruction(line).text if "16" in (step.mnemonic or "") else ""
    named = [(space.set_of([name]), high * (half == "h")) for name, half in _HALF.findall(text)]
    reads = step.reads & writes
    if writes and _FIRST_IS_HALF.match(text):
        writes, reads = writes << named.pop(0)[1], 0
    else:
        writes, reads = writes | writes << high, reads | reads << high
    for register, _ in named:
        if register in whole:
            whole.remove(register)
    sources = (*(own | own << high for own in whole), *(own << shift for own, shift in named))
    for own in sources:
        reads |= own
    return Halves(writes, sources, reads)


def registers_in(function: "Function", halves: int) -> int:
    vectors = function.registers.files["v"]
    return (halves | halves >> vectors.bit_length()) & vectors
