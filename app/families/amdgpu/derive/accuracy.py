"""Compares decoding and encoding with LLVM's, on random words and on compiled code."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from ....codec.api import decode
from ....codec.diagnosis import EncodeError
from ....codec.encoder import encode_one
from ....codec.instruction import Instruction
from ....derive.figures import Figure, tally
from ....derive.round_trip import assembled, exact_changes
from ....isa.errors import UserError
from ....isa.model import Variant
from ....isa.target import Target
from ....isa.types.base import Context
from . import effects
from .compiled import compiled_words
from .llvm import Answer, Llvm, llvm_for
from .samples import random_words

WORDS_PER_OPCODE = 24
RANDOM_BYTES = 40_000


def measure(target: Target, seed: int, binaries: Sequence[Path]) -> list[Figure]:
    """In every wave size, unless the target was named with another than its usual one."""
    in_modes = list(map(target.in_mode, target.modes)) if target.modes and target is target.usual else [target]
    compiled = {twin: list(compiled_words(twin, binaries)) for twin in in_modes}
    if binaries and not any(compiled.values()):
        raise UserError(f"the given files hold no code for {target.name}")
    return [
        figure._replace(check=f"{twin.mode}: {figure.check}") if twin.modes else figure
        for twin in in_modes
        for figure in _measure_mode(twin, seed, compiled[twin])
    ]


def _measure_mode(target: Target, seed: int, compiled: Sequence[bytes]) -> list[Figure]:
    llvm, random = llvm_for(target), Random(seed)
    per_opcode = WORDS_PER_OPCODE if target is target.usual else WORDS_PER_OPCODE // 3  # most words read alike in both
    answers = sample_answers(target, llvm, random, per_opcode)
    trusted = [answer for answer in answers if not is_misread(answer)]
    stable = [answer for answer in trusted if answer.round_trips]
    refused = [answer for answer in trusted if isinstance(answer.assembled, str)]
    lossy = [answer for answer in answers if _is_lossy(answer)]
    covered = {_read(target, answer.data).mnemonic for answer in stable}
    known_to_llvm = {v.mnemonic for v in target.variants if v.confirmed and not _is_refused_in_mode(target, v)}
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


def is_misread(answer: Answer) -> bool:
    """LLVM fails on legal constants in one opcode, and in a pair it takes a source that RDNA 3 no longer has."""
    if answer.text.startswith("v_ldexp_f16_sdwa"):
        return isinstance(answer.assembled, str)
    return answer.text.startswith("v_dual_") and "src_lds_direct" in answer.text


def _is_refused_in_mode(target: Target, variant: Variant) -> bool:
    return "dual_issue" in variant.checks and target.mode == "wave64"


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


def _is_lossy(answer: Answer) -> bool:
    return isinstance(answer.assembled, bytes) and not answer.round_trips


def _read(target: Target, data: bytes) -> Instruction:
    return next(decode(target, data))


def _misprints(target: Target, answer: Answer) -> str | None:
    """Compilers set a few bits that LLVM's text loses. Such a word has a note, and its exact text must keep them."""
    ours = _read(target, answer.data)
    is_sound = not ours.problems or (
        _is_lossy(answer) and not ours.has_error and not exact_changes(target, answer.data)
    )
    if ours.text == answer.text and ours.data == answer.data and is_sound:
        return None
    return f"{answer.data.hex()}: {answer.text} <> {ours.text} {[problem.message for problem in ours.problems]}"


def _misencodes(target: Target, answer: Answer) -> str | None:
    """Printed text takes the family's shortcut, so the full encoder is asked as well."""
    ours, right = assembled(target, answer.text), answer.assembled if _is_lossy(answer) else answer.data
    if ours == right and (ours := _fully_encoded(target, answer.text)) == right:
        return None
    return f"{answer.data.hex()}: {answer.text} <> {ours if isinstance(ours, str) else ours.hex()}"


def _fully_encoded(target: Target, text: str) -> bytes | str:
    try:
        return encode_one(target, text, Context()).data
    except EncodeError as error:
        return error.message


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
