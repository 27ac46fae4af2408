"""Cuts a paste's words into blocks, keeping halves of words apart and leaving mistyped words out."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING

from ..codec.instruction import Instruction, Problem, raw_data
from ..codec.registry import family_of
from ..isa.lazy import cached_property
from ..isa.target import Target
from .blocks import Block
from .hints import hints_of
from .reader import Stretch, Word

if TYPE_CHECKING:
    from .pasted_assembly import Conflict


@dataclass
class PastedBlock(Block):
    with_assembly: dict[int, Word] = field(default_factory=dict)
    """The words that have assembly beside them, by address."""
    line: int = 0
    is_half: bool = False
    is_mode_assumed: bool = False

    def decode(self, limit: int | None = None) -> list[Instruction]:
        if self.is_half:
            problem = Problem("error", hints_of(self.target).half_word_error)
            return [raw_data(self.target, self.address, self.data, problem)]
        return super().decode(limit)

    def trial(self, size: int) -> list[Instruction]:
        return self._whole_trial if len(self.data) <= size else self.decode(size)

    @cached_property
    def _whole_trial(self) -> list[Instruction]:
        return self.decode(len(self.data))

    def conflicts(self, instructions: list[Instruction]) -> "Iterator[Conflict]":
        """Where the pasted assembly says something else than these instructions of the block."""
        if self.with_assembly:
            from .pasted_assembly import conflicts

            yield from conflicts(self, instructions)


def cut(stretch: Stretch, target: Target, address: int, order: str, kind: str) -> Iterator[PastedBlock]:
    """The blocks of a stretch that starts at `address`."""
    target = target.in_mode(stretch.mode)
    unit, hints = family_of(target).unit, hints_of(target)
    half = hints.half_size
    for words in hints.split_at_halves(stretch, order):
        for offset, readable in _readable_runs(words, unit):
            data = replace(stretch, words=readable).data(order)
            offsets = accumulate((len(word.written) for word in readable), initial=address + offset)
            with_assembly = {at: word for at, word in zip(offsets, readable, strict=False) if word.assembly}
            block = PastedBlock(target, address + offset, data, stretch.title, kind, with_assembly=with_assembly)
            block.line, block.is_mode_assumed = readable[0].line, bool(target.modes) and not stretch.mode
            if half and len(data) % unit == half and len(readable[-1].written) <= half:
                whole = len(data) - half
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
