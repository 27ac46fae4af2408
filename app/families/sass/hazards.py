"""What a SASS word may say, and yet not do what its writer meant."""

from collections.abc import Iterator

from ...codec.encoder import Encoding
from ...codec.instruction import Instruction, Problem
from ...codec.printer import print_control
from ...isa.register_use import Mention, mentions, register_use
from ...isa.target import Target
from ...isa.template import Value, printed
from ...isa.types.base import Context
from .control import BARRIERS, NO_BARRIER, READ_BARRIER, STALL, WRITE_BARRIER
from .types import Float

_WIDEST_ALIGNMENT = 4


def hazards(encoding: Encoding, instruction: Instruction) -> Iterator[Problem]:
    yield from _open_scheduling(encoding)
    yield from _guessed_payloads(encoding)
    for mention, width, alignment in register_runs(instruction.target, instruction.text):
        if (mention.number or 0) % alignment:
            reason = f"{width} registers must start at a multiple of {alignment}"
            yield Problem("note", f"warning: R{mention.number} is misaligned, which stops an H100: {reason}")


def register_runs(target: Target, text: str) -> Iterator[tuple[Mention, int, int]]:
    """The operands that are several general registers wide, each with its width and alignment."""
    for mention in mentions(text):
        use = register_use(target.id, mention) if mention.file == "R" and mention.number is not None else None
        if use and use.width and use.width > 1:
            yield mention, use.width, 2 if use.width == 2 else _WIDEST_ALIGNMENT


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
