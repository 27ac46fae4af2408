"""What a SASS word may say, and yet not do what its writer meant."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...codec.encoder import Encoding
from ...codec.instruction import Instruction, Problem
from ...codec.printer import print_control
from ...isa.template import Value, printed
from ...isa.types.base import Context
from .control import BARRIERS, NO_BARRIER, READ_BARRIER, STALL, WRITE_BARRIER
from .types import Float

if TYPE_CHECKING:
    from ...isa.operands import Operand

_WIDEST_ALIGNMENT = 4


def hazards(encoding: Encoding, instruction: Instruction) -> Iterator[Problem]:
    yield from _open_scheduling(encoding)
    yield from _guessed_payloads(encoding)
    for operand, alignment in aligned_operands(instruction):
        if (operand.first or 0) % alignment:
            reason = f"{operand.count} registers must start at a multiple of {alignment}"
            yield Problem("note", f"warning: R{operand.first} is misaligned, which stops an H100: {reason}")


def aligned_operands(instruction: Instruction) -> Iterator[tuple["Operand", int]]:
    """The operands that are several general registers wide, each with the alignment that it needs."""
    for operand in instruction.operands:
        if operand.file == "R" and operand.count and operand.count > 1:
            yield operand, 2 if operand.count == 2 else _WIDEST_ALIGNMENT


def _open_scheduling(encoding: Encoding) -> Iterator[Problem]:
    variant, word = encoding.variant, encoding.word
    if encoding.open_bits & STALL.mask and not encoding.is_edit:
        missing = "control code" if encoding.open_bits & BARRIERS == BARRIERS else "stall"
        control = print_control(variant, word)
        yield Problem("note", f"no {missing} was given, so it is {control}", variant.control_mask)
    needed = variant.facts.get("barrier", "")
    barrier = WRITE_BARRIER if needed == "write" else READ_BARRIER
    if needed and encoding.open_bits & barrier.mask and barrier.extract(word) == NO_BARRIER:
        message = (
            f"warning: {variant.mnemonic} finishes at no fixed time and has no barrier, so later instructions "
            f"will not wait for it: set a {needed} barrier and make them wait on it"
        )
        yield Problem("note", message, barrier.mask)


def _guessed_payloads(encoding: Encoding) -> Iterator[Problem]:
    """Compilers pass the halves of doubles through FSEL, so a NaN's payload is often data."""
    if "nan" not in encoding.text:
        return
    for part in printed(encoding.variant.syntax, encoding.word):
        if isinstance(part, Value) and isinstance(part.type, Float) and not part.bits.mask & encoding.kept_bits:
            text, bits = part.text(encoding.word, Context()) or "", part.bits.extract(encoding.word)
            if "NAN" in text:
                message = f"{text} has many bit patterns, and this is {bits:#x}: write any other as 0f and its bits"
                yield Problem("note", f"warning: {message}", part.bits.mask)
