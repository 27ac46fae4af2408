"""Exact text: the reference tool's, plus only the bits that it loses."""

from ..isa.bits import Bits
from ..isa.fields import Role
from ..isa.model import Variant
from .diagnosis import EncodeError
from .encoder import encode_one
from .instruction import Instruction, data_directive
from .printer import print_control
from .unprinted import operand_note

DOUBTED = "\0"
"""What one of `Syntax.doubt_steps` gives for a word whose text may lose bits."""


def exact_text(instruction: Instruction) -> str:
    """Encodes the text, and writes out whatever the encoder did not get right or only guessed."""
    variant, word = instruction.variant, instruction.word
    if variant is None or instruction.has_error:
        return data_directive(instruction.data)
    target, context = instruction.target, instruction.context
    text = written_text(variant, word, instruction.text)
    try:
        encoding = encode_one(target, text, context, variant.kind)
    except EncodeError:
        return data_directive(instruction.data)
    lost = encoding.word ^ word
    if not (variant.confirmed and encoding.variant.confirmed):
        # These defaults may change when compiled code turns up, and a stored listing must not change with them.
        lost |= encoding.open_bits & ~variant.control_mask
    return text + bits_note(variant, word, lost)


def written_text(variant: Variant, word: int, text: str) -> str:
    """With what exact text always has: the control code, and the operand that the reference tool leaves out."""
    return f"{print_control(variant, word)} {text}{unprinted_text(variant, word)}".lstrip()


def unprinted_text(variant: Variant, word: int) -> str:
    return f" {operand_note(variant.unprinted_operand, word)}" if variant.unprinted_operand else ""


def bits_note(variant: Variant, word: int, lost: int) -> str:
    """What follows the text, to spell the fields that have `lost` bits."""
    if not lost:
        return ""
    shown = lost
    for field in variant.fields:
        if field.role is not Role.CONTROL:
            for piece in field.bits.slices:
                if Bits((piece,)).mask & lost:
                    shown |= Bits((piece,)).mask
    runs = [Bits((piece,)) for piece in reversed(Bits.of_mask(shown).slices)]
    return " {bits " + " ".join(f"{run}={run.extract(word):#x}" for run in runs) + "}"
