"""Cuts a paste's words into blocks, keeping halves of SASS words apart and leaving mistyped words out."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate

from ..codec.instruction import Instruction, Problem, raw_data
from ..codec.registry import family_of
from ..isa.target import Target, all_targets
from .blocks import Block
from .reader import Stretch, Word

HALF_BYTES = 8
HALF_A_WORD = (
    "this is half of a SASS word, 64 of its 128 bits, so it cannot be decoded. Compiler Explorer shows only "
    "the low half; cuobjdump -sass and nvdisasm -hex print the high half on the next line"
)
_LOW_HALF_OPCODE = 0xFFF
_HIGH_OPCODE_BIT = 1 << 91


@dataclass
class PastedBlock(Block):
    claims: dict[int, Word] = field(default_factory=dict)
    """The words that have assembly beside them, by address."""
    line: int = 0
    is_half: bool = False

    def decode(self, limit: int | None = None) -> list[Instruction]:
        if self.is_half:
            return [raw_data(self.target, self.address, self.data, Problem("error", HALF_A_WORD))]
        return super().decode(limit)


def cut(stretch: Stretch, target: Target, address: int, order: str, kind: str) -> Iterator[PastedBlock]:
    unit = family_of(target).unit
    is_sass = target.family == "sass"
    for words in _sass_groups(stretch, order) if is_sass else [stretch.words]:
        for offset, readable in _readable_runs(words, unit):
            data = replace(stretch, words=readable).data(order)
            offsets = accumulate((len(word.written) for word in readable), initial=address + offset)
            claims = {at: word for at, word in zip(offsets, readable, strict=False) if word.assembly}
            block = PastedBlock(target, address + offset, data, stretch.title, kind, claims=claims)
            block.line = readable[0].line
            if is_sass and len(data) % unit == HALF_BYTES and len(readable[-1].written) <= HALF_BYTES:
                whole = len(data) - HALF_BYTES
                if whole:
                    yield replace(block, data=data[:whole])
                yield replace(
                    block, address=block.address + whole, data=data[whole:], line=readable[-1].line, is_half=True
                )
            else:
                yield block
        size = sum(len(word.written) for word in words)
        address += size + -size % unit


def _readable_runs(words: list[Word], unit: int) -> Iterator[tuple[int, list[Word]]]:
    """The offset and words of each run of whole units that has no mistyped word."""
    if all(word.readable for word in words):
        yield 0, words
        return
    offsets = list(accumulate((len(word.written) for word in words), initial=0))
    spoiled = {offset // unit for offset, word in zip(offsets, words, strict=False) if not word.readable}
    run: list[Word] = []
    start = 0
    for offset, word in zip(offsets, words, strict=False):
        if word.readable and offset // unit not in spoiled:
            start = start if run else offset
            run.append(word)
        elif run:
            yield start, run
            run = []
    if run:
        yield start, run


def _sass_groups(stretch: Stretch, order: str) -> list[list[Word]]:
    """A line with assembly starts an instruction, whether or not the one before it was whole."""
    words = stretch.words
    if order == "numbers" and _are_low_halves(words):
        return [[word] for word in words]
    offsets = list(accumulate((len(word.written) for word in words), initial=0))
    starts = [index for index, word in enumerate(words) if word.assembly]
    text_trails = stretch.address is None or len(starts) > 1
    if text_trails and offsets[-1] % 16 == 0 and len({offsets[index] % 16 for index in starts}) == 1:
        return [words]
    groups: list[list[Word]] = []
    size = 0
    for word in words:
        if not groups or (word.assembly and size % 16):
            groups.append([])
            size = 0
        groups[-1].append(word)
        size += len(word.written)
    return groups


def _are_low_halves(words: list[Word]) -> bool:
    """Whether each number starts an instruction, and those that should be high halves cannot be."""
    if len(words) < 2 or any(len(word.written) != HALF_BYTES for word in words):
        return False
    numbers = [int.from_bytes(word.written, "big") for word in words[:64]]
    highs = numbers[1::2]
    are_typical = sum(map(is_unguarded, numbers)) > 0.6 * len(numbers)
    return (
        are_typical
        and 2 * sum(map(is_unlikely_high_half, highs)) > len(highs)
        and all(starts_an_instruction(number) for number in numbers)
    )


def starts_an_instruction(low: int) -> bool:
    opcodes = (low & _LOW_HALF_OPCODE, low & _LOW_HALF_OPCODE | _HIGH_OPCODE_BIT)
    return any(target.candidates(opcode) for target in all_targets() if target.family == "sass" for opcode in opcodes)


def is_unguarded(low: int) -> bool:
    return low >> 12 & 0xF == 7


def is_unlikely_high_half(high: int) -> bool:
    """No compiler sets the top two bits, or makes barrier 0 both the read and the write barrier."""
    return bool(high >> 62) or not high >> 46 & 0x3F
