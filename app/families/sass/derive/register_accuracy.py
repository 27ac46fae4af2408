"""Measures `reads` and `writes` against nvdisasm's life ranges.

nvdisasm does not chart cubins of older toolkits, so the words are charted in a kernel of ours, wherever they come from.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tqdm import tqdm

from ....codec.decoder import decode_one
from ....codec.instruction import Instruction
from ....derive.figures import Figure, tally
from ....isa.operands import Flow
from ....isa.target import Target
from ....isa.types.basic import Integer
from .life_ranges import LifeRanges, disagreement
from .word import SCHEDULING, SIZE, sm_of

_AT_A_TIME = 40_000


def compiled_registers(target: Target, counts: Mapping[int, int]) -> Figure:
    """Jumps through a register are left out, since nvdisasm charts none without its table."""
    alike = {word & ~SCHEDULING: word for word in counts}
    weights: Counter[int] = Counter()
    for word, count in counts.items():
        weights[alike[word & ~SCHEDULING]] += count
    weights = Counter({word: count for word, count in weights.items() if not _is_indirect_jump(_decode(target, word))})
    words = (_going_on(_decode(target, word)) for word in tqdm(weights, unit=" words", leave=False, disable=None))
    faults = {word: fault for word, fault in zip(weights, _faults(target, words), strict=True) if fault}
    passed = weights.total() - sum(weights[word] for word in faults)
    return Figure("Compiled code uses nvdisasm's registers", passed, weights.total(), list(faults.values()))


def random_registers(target: Target, words: Iterable[int]) -> Figure:
    """Jumps and calls are left out, since nvdisasm refuses to follow some of their forms."""
    decoded = (_decode(target, word) for word in words)
    plain = (_going_on(found) for found in decoded if found.flow is Flow.NEXT)
    return tally("Random legal words use nvdisasm's registers", _faults(target, plain))


def _faults(target: Target, instructions: Iterator[Instruction]) -> Iterator[str | None]:
    life_ranges = LifeRanges(sm_of(target))
    while batch := list(islice(instructions, _AT_A_TIME)):
        known = [found for found in batch if found.flow]
        marks = iter(life_ranges.ask([found.word for found in known]))
        yield from (disagreement(found, next(marks)) if found.flow else f"{found.text}: illegal" for found in batch)


def _is_indirect_jump(instruction: Instruction) -> bool:
    return instruction.flow in (Flow.JUMP, Flow.BRANCH) and instruction.branch_target is None


def _going_on(instruction: Instruction) -> Instruction:
    """The word aimed at the next one, and guarded if it would not go on: the chart leaves out what is not reached."""
    variant, word = instruction.variant, instruction.word
    if not variant:
        return instruction
    for value in variant.values:
        if isinstance(value.type, Integer) and value.type.relative:
            word &= ~value.bits.mask
    if instruction.flow in (Flow.JUMP, Flow.RETURN, Flow.EXIT):
        word = variant.by_name["Pg"].bits.replace(word, 0)
    return instruction if word == instruction.word else _decode(instruction.target, word)


def _decode(target: Target, word: int) -> Instruction:
    return decode_one(target, word.to_bytes(SIZE, "little"))
