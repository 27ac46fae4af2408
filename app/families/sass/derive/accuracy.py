"""Measures a SASS target against nvdisasm, on words that `derive` did not learn from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random

from tqdm import tqdm

from ....codec.decoder import decode_one
from ....codec.diagnosis import EncodeError
from ....codec.encoder import encode_one
from ....codec.instruction import Instruction
from ....derive.figures import Figure, tally
from ....derive.round_trip import exact_changes
from ....derive.wheels import HELD_OUT, libraries_of
from ....isa.bits import overwrite
from ....isa.errors import UserError
from ....isa.operands import Flow
from ....isa.target import Target
from ....isa.types.base import Context
from ....objects.walk import functions
from .atoms import Split, spelling_of
from .compiled import count_words
from .life_ranges import LifeRanges, charted, disagreement
from .oracle import Answer, Nvdisasm
from .presets import compared_bits
from .word import CONTROL, OPCODE, SCHEDULING, SIZE, WIDTH, random_word, sm_of

_SWEEP_FILLS = 24
_FILLS = 150
_MUTATION_ROUNDS = 5
_MUTANTS = 40
_ROUND_TRIPS = 20_000

Answers = dict[int, Answer]


def measure(target: Target, seed: int, binaries: Sequence[Path]) -> list[Figure]:
    nvdisasm, random = Nvdisasm(sm_of(target)), Random(seed)
    binaries = binaries or libraries_of(HELD_OUT)
    counts = count_words(binaries, sm_of(target))
    if not counts:
        raise UserError(f"the given files hold no code for {target.name}")
    compiled = _ask(nvdisasm, list(counts))
    fills, mutants = random_answers(nvdisasm, random)
    illegal = [word for word, answer in (fills | mutants).items() if not answer.is_legal]
    anything = [
        *random.sample([*fills, *mutants], _ROUND_TRIPS),
        *random.sample(list(counts), min(_ROUND_TRIPS, len(counts))),
    ]
    return [
        _compiled_text(target, compiled, counts),
        tally("Random legal words decode to nvdisasm's text", _legal_text(target, fills)),
        tally("Legal mutants of them decode to nvdisasm's text", _legal_text(target, mutants)),
        tally("Illegal words carry an error that names bits", (_names_bits(target, w) for w in _progress(illegal))),
        tally("Compiled spellings encode to the compiler's bits", _spellings(target, compiled)),
        tally("Exact listings encode to the same bytes", (_round_trip(target, w) for w in _progress(anything))),
        compiled_registers(target, _cubins(binaries, sm_of(target))),
        tally("Random legal words use nvdisasm's registers", random_registers(target, anything[:_ROUND_TRIPS])),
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
        legal: dict[int, list[int]] = {}
        for word, answer in latest.items():
            if answer.is_legal:
                legal.setdefault(OPCODE.extract(word), []).append(word)
        parents |= legal
        latest = _ask(
            nvdisasm, [mutate(random.choice(own), random) for own in parents.values() for _ in range(_MUTANTS)]
        )
        mutants |= latest
    return fills, mutants


def mutate(word: int, random: Random) -> int:
    for _ in range(random.randint(1, 3)):
        if random.random() < 0.5:
            run = (1 << random.choice((8, 8, 8, 16, 24, 32))) - 1 << random.randrange(16, 72, 8)
        else:
            run = (1 << random.randint(1, 4)) - 1 << random.randrange(12, WIDTH - 3)
        word = overwrite(word, run & ~OPCODE.mask, random.choice((0, -1, random.getrandbits(WIDTH))))
    return word


def _ask(nvdisasm: Nvdisasm, words: list[int]) -> Answers:
    return dict(zip(words, nvdisasm.ask(words), strict=True))


def _progress(words: Sequence[int]) -> Iterator[int]:
    return iter(tqdm(words, unit=" words", leave=False, disable=None))


def _decode(target: Target, word: int, address: int = 0) -> Instruction:
    return decode_one(target, word.to_bytes(SIZE, "little"), address)


def _text_fault(target: Target, word: int, answer: Answer) -> str | None:
    ours = _decode(target, word, answer.address)
    if ours.text == answer.text and not ours.has_error:
        return None
    return f"{word:032x}: nvdisasm {answer.text!r}, isaview {ours.text!r} {[p.message for p in ours.problems]}"


def _compiled_text(target: Target, answers: Answers, counts: Counter[int]) -> Figure:
    faults = {word: fault for word in _progress(list(answers)) if (fault := _text_fault(target, word, answers[word]))}
    passed = counts.total() - sum(counts[word] for word in faults)
    return Figure("Compiled code decodes to nvdisasm's text", passed, counts.total(), list(faults.values()))


def _cubins(binaries: Sequence[Path], sm: int) -> Iterator[bytes]:
    for path in binaries:
        for image, _ in groupby(function.image for _, function in functions(path, {f"sm_{sm}"})):
            if image:
                yield image.read()


def compiled_registers(target: Target, cubins: Iterable[bytes]) -> Figure:
    counts = Counter(
        (word, marks)
        for cubin in tqdm(cubins, unit=" cubins", leave=False, disable=None)
        for _, word, marks in charted(cubin)
    )
    faults = {line: fault for line in counts if (fault := disagreement(_decode(target, line[0]), line[1]))}
    passed = counts.total() - sum(counts[line] for line in faults)
    return Figure("Compiled code uses nvdisasm's registers", passed, counts.total(), list(faults.values()))


def random_registers(target: Target, words: Sequence[int]) -> Iterator[str | None]:
    """Only words that name no address and go on to the next can be charted out of their place."""
    decoded = (_decode(target, word) for word in words)
    plain = [found for found in decoded if found.flow is Flow.NEXT and found.branch_target is None]
    return map(disagreement, plain, LifeRanges(sm_of(target)).ask([found.word for found in plain]))


def _legal_text(target: Target, answers: Answers) -> Iterator[str | None]:
    return (_text_fault(target, word, answers[word]) for word in _progress(list(answers)) if answers[word].is_legal)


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
