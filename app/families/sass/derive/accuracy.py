"""Measures a SASS target against nvdisasm, on words that `derive` did not learn from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from tqdm import tqdm

from ....codec.api import decode
from ....codec.decoder import decode_one, identify
from ....codec.diagnosis import EncodeError
from ....codec.encoder import encode_one
from ....codec.instruction import Instruction
from ....codec.unprinted import Incomplete
from ....derive.figures import Figure, tally
from ....derive.round_trip import exact_changes
from ....derive.wheels import HELD_OUT
from ....isa.bits import overwrite
from ....isa.errors import UserError
from ....isa.target import Target
from ....isa.types.base import Context
from ....objects.walk import functions
from ..descriptors import descriptors_in
from .atoms import Split, spelling_of
from .borrowed import borrowed_words
from .compiled import count_words
from .open_code import binaries_for
from .oracle import Answer, Nvdisasm
from .presets import compared_bits
from .register_accuracy import compiled_registers, random_registers
from .word import CONTROL, OPCODE, SCHEDULING, SIZE, WIDTH, by_opcode, mutate, random_word, shipped_targets, sm_of

_SWEEP_FILLS = 24
_FILLS = 150
_MUTATION_ROUNDS = 5
_MUTANTS = 40
_PTX_STEP = 10
_ROUND_TRIPS = 20_000

Answers = dict[int, Answer]


def measure(target: Target, seed: int, binaries: Sequence[Path]) -> list[Figure]:
    nvdisasm, random = Nvdisasm(sm_of(target)), Random(seed)
    binaries = binaries or binaries_for(HELD_OUT, sm_of(target), _PTX_STEP)
    counts = count_words(binaries, sm_of(target))
    if not counts:
        raise UserError(f"the given files hold no code for {target.name}")
    compiled = _ask(nvdisasm, list(counts))
    fills, mutants = random_answers(nvdisasm, random)
    borrowed = _ask(nvdisasm, borrowed_words(shipped_targets()))
    illegal = [word for word, answer in (fills | mutants).items() if not answer.is_legal]
    anything = [
        *random.sample([*fills, *mutants], _ROUND_TRIPS),
        *random.sample(list(counts), min(_ROUND_TRIPS, len(counts))),
    ]
    return [
        *_compiled_figures(target, compiled, counts),
        tally("Random legal words decode to nvdisasm's text", _legal_text(target, fills)),
        tally("Legal mutants of them decode to nvdisasm's text", _legal_text(target, mutants)),
        tally("Words of other targets and forms read as in nvdisasm", _read_alike(target, borrowed)),
        tally("Illegal words carry an error that names bits", (_names_bits(target, w) for w in _progress(illegal))),
        tally("Compiled spellings encode to the compiler's bits", _spellings(target, compiled)),
        tally("Exact listings encode to the same bytes", (_round_trip(target, w) for w in _progress(anything))),
        compiled_registers(target, counts),
        random_registers(target, anything[:_ROUND_TRIPS]),
        *_descriptors(target, binaries),
    ]


def random_answers(nvdisasm: Nvdisasm, random: Random) -> tuple[Answers, Answers]:
    """Random fills of every opcode that prints, and mutants of the legal ones. Neither consults the definitions.

    Fills are rarely legal for some opcodes and rarely hold RZ or zero, so the mutants walk from legal word to
    legal word, setting runs of bits to zeros, ones or noise.
    """
    swept = _ask(nvdisasm, [random_word(op, random) for op in range(1 << OPCODE.width) for _ in range(_SWEEP_FILLS)])
    opcodes = sorted({OPCODE.extract(word) for word, answer in swept.items() if answer.text})
    words = [random_word(opcode, random) for opcode in opcodes for _ in range(_FILLS)]
    words[::3] = [overwrite(word, CONTROL, random.getrandbits(WIDTH)) for word in words[::3]]
    fills = _ask(nvdisasm, [*words, *(random.getrandbits(WIDTH) for _ in range(len(words) // 20))])
    mutants: Answers = {}
    parents: dict[int, list[int]] = {}
    latest = swept | fills
    for _ in range(_MUTATION_ROUNDS):
        parents |= by_opcode(word for word, answer in latest.items() if answer.is_legal)
        latest = _ask(
            nvdisasm, [mutate(random.choice(own), random) for own in parents.values() for _ in range(_MUTANTS)]
        )
        mutants |= latest
    return fills, mutants


def _ask(nvdisasm: Nvdisasm, words: list[int]) -> Answers:
    return dict(zip(words, nvdisasm.ask(words), strict=True))


def _progress(words: Sequence[int]) -> Iterator[int]:
    return iter(tqdm(words, unit=" words", leave=False, disable=None))


def _decode(target: Target, word: int, address: int = 0) -> Instruction:
    return decode_one(target, word.to_bytes(SIZE, "little"), address)


def _text_fault(ours: Instruction, answer: Answer) -> str | None:
    if ours.text == answer.text and not ours.has_error:
        return None
    return f"{ours.word:032x}: nvdisasm {answer.text!r}, isaview {ours.text!r} {[p.message for p in ours.problems]}"


def _compiled_figures(target: Target, answers: Answers, counts: Counter[int]) -> Iterator[Figure]:
    misread, guessed = {}, {}
    for word in _progress(list(answers)):
        ours = _decode(target, word, answers[word].address)
        if fault := _text_fault(ours, answers[word]):
            misread[word] = fault
        if not (ours.variant and ours.variant.confirmed):
            guessed[word] = f"{ours.variant and ours.variant.key} is not confirmed"
    for check, faults in (("decodes to nvdisasm's text", misread), ("is of confirmed variants", guessed)):
        passed = counts.total() - sum(counts[word] for word in faults)
        yield Figure(f"Compiled code {check}", passed, counts.total(), list(dict.fromkeys(faults.values())))


def _descriptors(target: Target, binaries: Sequence[Path]) -> Iterator[Figure]:
    """Of the lines whose plain text is not refused."""
    if not any(variant.unprinted_operand for variant in target.variants):
        return
    outcomes = []
    for _, function in (found for path in binaries for found in functions(path, {f"sm_{sm_of(target)}"})):
        code = [
            Incomplete(target, line.address, line.data, line.variant, line.text)
            if line.variant and line.variant.unprinted_operand
            else line
            for line in decode(target, function.code)
        ]
        for index, value in descriptors_in(code, [line.address for line in code]):
            if isinstance(value, int) and isinstance(line := code[index], Incomplete):
                is_right = line.completed(value).data == line.data
                outcomes.append(None if is_right else f"{function.name} at {line.address:#x}: not UR{value}")
    yield tally("Descriptors found from plain text are the compiler's", outcomes)


def _legal_text(target: Target, answers: Answers) -> Iterator[str | None]:
    legal = [word for word, answer in answers.items() if answer.is_legal]
    return (_text_fault(_decode(target, word, answers[word].address), answers[word]) for word in _progress(legal))


def _read_alike(target: Target, answers: Answers) -> Iterator[str | None]:
    for word in _progress(list(answers)):
        answer, ours = answers[word], identify(target, word, Context(answers[word].address))
        is_alike = (ours and ours[1]) == (answer.text if answer.is_legal else None)
        yield None if is_alike else f"{word:032x}: nvdisasm {answer.text!r}, isaview {ours and ours[1]!r}"


def _names_bits(target: Target, word: int) -> str | None:
    ours = _decode(target, word)
    if any(problem.severity == "error" and problem.mask for problem in ours.problems):
        return None
    return f"{word:032x}: no error on {ours.text!r}"


def _spellings(target: Target, answers: Answers) -> Iterator[str | None]:
    """A spelling is a text without its numbers. It passes only if every word that has it does."""
    faults: dict[Split, str | None] = {}
    for word in _progress(list({word & ~SCHEDULING: word for word in answers}.values())):
        spelling = spelling_of(answers[word].text)
        faults[spelling] = faults.get(spelling) or _encoding_fault(target, word, answers[word])
    return iter(faults.values())


def _encoding_fault(target: Target, word: int, answer: Answer) -> str | None:
    try:
        encoding = encode_one(target, answer.text, Context(answer.address))
    except EncodeError as error:
        return f"{answer.text}: {error}"
    wrong = (encoding.word ^ word) & compared_bits(encoding.variant, word)
    return (
        f"{answer.text}: compiler {word:032x}, isaview {encoding.word:032x} ({encoding.variant.key})" if wrong else None
    )


def _round_trip(target: Target, word: int) -> str | None:
    instruction = _decode(target, word)
    if not instruction.has_error and instruction.exact.startswith("."):
        return f"{word:032x}: the legal {instruction.text!r} is kept only as data"
    return exact_changes(target, instruction.data)
