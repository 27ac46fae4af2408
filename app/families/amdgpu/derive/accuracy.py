"""Compares decoding and encoding with LLVM's, on random words and on compiled code."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from ....codec.api import decode
from ....codec.encoder import encode_one
from ....codec.instruction import Instruction
from ....derive.figures import Figure, tally
from ....derive.round_trip import assembled, exact_changes
from ....isa.errors import UserError
from ....isa.target import Target
from ....isa.types.base import Context
from . import effects
from .compiled import compiled_words
from .llvm import Answer, Llvm, cpu_of
from .samples import random_words

WORDS_PER_OPCODE = 24
RANDOM_BYTES = 40_000
_MISREAD_BY_LLVM = "v_ldexp_f16_sdwa"  # its assembler fails on legal constants in the second source


def measure(target: Target, seed: int, binaries: Sequence[Path]) -> list[Figure]:
    llvm, random = Llvm(cpu_of(target)), Random(seed)
    compiled = list(compiled_words(target, binaries))
    if binaries and not compiled:
        raise UserError(f"the given files hold no code for {target.name}")
    answers = sample_answers(target, llvm, random, WORDS_PER_OPCODE)
    stable = [answer for answer in answers if answer.round_trips]
    refused = [a for a in answers if isinstance(a.assembled, str) and not a.text.startswith(_MISREAD_BY_LLVM)]
    lossy = [answer for answer in answers if isinstance(answer.assembled, bytes) and not answer.round_trips]
    covered = {_read(target, answer.data).mnemonic for answer in stable}
    known_to_llvm = {variant.mnemonic for variant in target.variants if variant.confirmed}
    figures = [
        tally("mnemonics among the random words", (None if name in covered else name for name in known_to_llvm)),
        *_both_ways("random words", target, stable),
        tally("words that LLVM refuses have a problem", _missed_problems(target, llvm, refused)),
        tally("words that LLVM changes say so", (_hides_bits(target, answer) for answer in lossy)),
        tally("random words survive exact text", (exact_changes(target, answer.data) for answer in answers)),
        tally("random bytes survive exact text", _stream_changes(target, random.randbytes(RANDOM_BYTES + seed % 4))),
    ]
    if compiled:
        figures += _both_ways("compiled words", target, llvm.ask(compiled))
    return figures


def sample_answers(target: Target, llvm: Llvm, random: Random, per_opcode: int) -> list[Answer]:
    """What LLVM's assembler makes of a word that it changes is a further word, and a likelier one to be stable."""
    answers = llvm.ask(list(dict.fromkeys(random_words(target, llvm, random, per_opcode))))
    repaired = {answer.assembled for answer in answers if isinstance(answer.assembled, bytes)}
    return answers + llvm.ask(sorted(repaired - {answer.data for answer in answers}))


def _both_ways(source: str, target: Target, answers: Sequence[Answer]) -> list[Figure]:
    figures = [
        tally(f"{source} print as in LLVM", (_misprints(target, answer) for answer in answers)),
        tally(f"{source} encode to the same bytes", (_misencodes(target, answer) for answer in answers)),
    ]
    if effects.is_available():
        outcomes = effects.disagreements(target, [answer.data for answer in answers])
        figures.append(tally(f"{source} have LLVM's effects, but for the listed differences", outcomes))
    return figures


def _read(target: Target, data: bytes) -> Instruction:
    return next(decode(target, data))


def _misprints(target: Target, answer: Answer) -> str | None:
    ours = _read(target, answer.data)
    if ours.text == answer.text and ours.data == answer.data and not ours.problems:
        return None
    return f"{answer.data.hex()}: {answer.text} <> {ours.text} {[problem.message for problem in ours.problems]}"


def _misencodes(target: Target, answer: Answer) -> str | None:
    """Printed text takes the family's shortcut, so the full encoder is asked as well."""
    ours = assembled(target, answer.text)
    if ours == answer.data and (ours := encode_one(target, answer.text, Context()).data) == answer.data:
        return None
    return f"{answer.data.hex()}: {answer.text} <> {ours if isinstance(ours, str) else ours.hex()}"


def _missed_problems(target: Target, llvm: Llvm, answers: Sequence[Answer]) -> Iterable[str | None]:
    """LLVM's disassembler also refuses a few words that its own assembler makes. Those are legal."""
    for answer in answers:
        ours = _read(target, answer.data)
        is_right = ours.problems or llvm.assemble([ours.text]) == [answer.data]
        yield None if is_right else f"{answer.data.hex()}: {ours.text} <> {answer.text} ({answer.assembled!s})"


def _hides_bits(target: Target, answer: Answer) -> str | None:
    """Either there is a problem, or the exact text says more, or our encoder does better with the same text."""
    ours = _read(target, answer.data)
    if ours.problems or ours.exact != ours.text or assembled(target, ours.text) == answer.data:
        return None
    return f"{answer.data.hex()}: {ours.text}"


def _stream_changes(target: Target, data: bytes) -> Iterable[str | None]:
    pieces = [found.data for found in decode(target, data)]
    yield None if b"".join(pieces) == data else "the instructions do not add up to the stream"
    yield from (exact_changes(target, piece) for piece in pieces)
