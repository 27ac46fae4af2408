"""What a SASS word may say, and yet not do what its writer meant."""

from collections.abc import Iterator

from ...codec.diagnosis import EncodeError
from ...codec.encoder import Encoding
from ...codec.instruction import Instruction, OpenControl, Problem
from ...codec.printer import print_control
from ...isa.template import Value, printed
from ...isa.types.base import Context
from .alignment import misalignments
from .control import BARRIERS, STALL
from .faulting import faulting_spellings
from .types import Float


def encoding_notes(encoding: Encoding, instruction: Instruction) -> Iterator[Problem]:
    """Raises `EncodeError` for a word that stops a GPU, unless it has its control code: stored listings must encode."""
    target, variant, word = instruction.target, encoding.variant, encoding.word
    is_open = encoding.open_bits & STALL.mask and not encoding.is_edit
    faults = [
        # No GPU was tried with misaligned uniform registers.
        *(
            (f"{own.message}; {own.fix}", own.mask, not own.message.startswith("UR"))
            for own in misalignments(target, variant, word)
        ),
        *((own.message, 0, own.is_certain) for own in faulting_spellings(target, variant, word)),
    ]
    for message, mask, is_certain in faults:
        if is_open and is_certain:
            raise EncodeError(0, f"{message}. To encode it all the same, write its control code")
        yield Problem("note", message, mask)
    if is_open:
        missing = "control code" if encoding.open_bits & BARRIERS == BARRIERS else "stall"
        message = f"no {missing} was given, so it is {print_control(variant, word)}"
        yield OpenControl("note", message, encoding.open_bits & variant.control_mask)
    yield from _guessed_payloads(encoding)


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
