"""Cuts a paste's words into blocks, keeping halves of words apart and leaving mistyped words out."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, NamedTuple

from ..codec.addresses import ADDRESS_SPACE
from ..codec.api import decode
from ..codec.instruction import Instruction, Problem, raw_data
from ..codec.registry import family_of, programs_of
from ..isa.lazy import cached_property
from ..isa.target import Target
from .blocks import Block
from .hints import hints_of
from .reader import Statements, Stretch

if TYPE_CHECKING:
    from .pasted_assembly import Conflict

_BEYOND_A_TRIAL = 64  # bytes: enough to end its last instruction, in any order


class PastedBlock(Block):
    """Its bytes stay with the paste's words until they are wanted, since a long paste keeps those in a file."""

    def __init__(
        self, target: Target, address: int, stretch: Stretch, order: str, kind: str, part: range | None = None
    ) -> None:
        """`part` has the offsets of the stretch's bytes that the block holds, if not all."""
        self.target, self.address, self.function, self.kind = target, address, stretch.title, kind
        self.jump_tables, self.symbols = {}, {}
        self._stretch, self._order, self._part = stretch, order, part or range(stretch.size)
        self.is_mode_assumed = bool(target.modes) and not stretch.mode
        self.is_half = bool(part and part.stop == stretch.size)
        self.line = stretch.words[-self.is_half].line
        self.noted: dict[int, Instruction] = {}
        """By address, the instructions that have a note on what the paste says beside them."""

    @cached_property
    def data(self) -> bytes:  # type: ignore[override]
        return self.read()

    def read(self, at_least: int | None = None) -> bytes:
        """Its bytes, or enough of the first, without keeping them."""
        stretch = self._stretch if at_least is None else self._stretch.head(self._part.start + at_least)
        return stretch.data(self._order)[self._part.start : self._part.stop]

    @property
    def size(self) -> int:
        return len(self._part)

    @property
    def suits_bulk(self) -> bool:
        return not self.is_half and not programs_of(self.target) and self.address + self.size < ADDRESS_SPACE

    def on(self, target: Target) -> "PastedBlock":
        """The same words in another mode of a target, none of which has halves."""
        return PastedBlock(target, self.address, self._stretch, self._order, self.kind)

    @cached_property
    def instructions(self) -> list[Instruction]:
        return list(self.decode())

    def decode(self, limit: int | None = None) -> Iterator[Instruction]:
        """With `limit`, a trial of about so many bytes."""
        if self.is_half:
            yield raw_data(
                self.target, self.address, self.data, Problem("error", hints_of(self.target).half_word_error)
            )
            return
        data = self.read(None if limit is None or programs_of(self.target) else limit + _BEYOND_A_TRIAL)
        for instruction in decode(self.target, data, self.address, self.kind, is_trial=limit is not None):
            yield instruction
            if limit is not None and (limit := limit - len(instruction.data)) <= 0:
                break

    def trial(self, size: int) -> list[Instruction]:
        return self._whole_trial if self.size <= size else list(self.decode(size))

    @cached_property
    def _whole_trial(self) -> list[Instruction]:
        return list(self.decode(self.size))

    @property
    def statement_count(self) -> int:
        """How many of its lines have assembly."""
        return self._stretch.statement_count

    def statements(self, addresses: range) -> Statements:
        return self._stretch.statements(self.address - self._part.start, addresses)

    def beside_assembly(self, instructions: list[Instruction]) -> Iterator[tuple[Instruction, str, int]]:
        """Those of these instructions that have assembly beside them, each with that and its line."""
        if self.is_half or not instructions or not self.statement_count:
            return
        instructions = sorted(instructions, key=lambda instruction: instruction.address)  # clauses come out of order
        starts = [instruction.address for instruction in instructions]
        wanted = range(starts[0], starts[-1] + len(instructions[-1].data))
        for address, text, line in zip(*self.statements(wanted), strict=True):
            found = instructions[bisect_right(starts, address) - 1]
            if address < found.address + len(found.data):
                yield found, text, line

    def conflicts(self, instructions: list[Instruction]) -> "Iterator[Conflict]":
        """Where the pasted assembly says something else than these instructions of the block."""
        if self.statement_count:
            from .pasted_assembly import conflict_with

            yield from filter(None, (conflict_with(*pair) for pair in self.beside_assembly(instructions)))

    def finding(self) -> "Finding":
        return Finding(self, len(self.instructions), self.instructions, list(self.conflicts(self.instructions)))


class Finding(NamedTuple):
    """What a survey finds in a block, or in a part of it."""

    block: PastedBlock
    instruction_count: int
    doubtful: list[Instruction]
    """At least those that are illegal."""
    conflicts: "list[Conflict]"


class Span(NamedTuple):
    """Some or all of a block, decoded in bulk. A text may end in remarks, and is empty where the word has problems."""

    block: PastedBlock
    data: bytes
    addresses: list[int]
    texts: list[str]


BulkTexts = Callable[[Target, Iterable[PastedBlock]], Iterator[Span]]


def cut(stretch: Stretch, target: Target, address: int, order: str, kind: str) -> Iterator[PastedBlock]:
    """The blocks of a stretch that starts at `address`."""
    target = target.in_mode(stretch.mode)
    unit, hints = family_of(target).unit, hints_of(target)
    half = hints.half_size
    for group in hints.split_at_halves(stretch, order):
        for offset, readable in _readable_runs(group, unit):
            start, size = address + offset, readable.size
            if half and size % unit == half and readable.words[-1].width <= half:
                if whole := size - half:
                    yield PastedBlock(target, start, readable, order, kind, range(whole))
                yield PastedBlock(target, start + whole, readable, order, kind, range(whole, size))
            else:
                yield PastedBlock(target, start, readable, order, kind)
        address += group.size + -group.size % unit


def _readable_runs(stretch: Stretch, unit: int) -> Iterator[tuple[int, Stretch]]:
    """The offset and words of each run of whole units that has no mistyped word."""
    words = stretch.words
    if all(word.readable for word in words):
        yield 0, stretch
        return
    offsets = list(accumulate((word.size for word in words), initial=0))
    spoiled = {offset // unit for offset, word in zip(offsets, words, strict=False) if not word.readable}
    is_good = [word.readable and offset // unit not in spoiled for offset, word in zip(offsets, words, strict=False)]
    for good, group in groupby(range(len(words)), is_good.__getitem__):
        if good:
            first, *rest = group
            yield offsets[first], replace(stretch, words=words[first : first + 1 + len(rest)])
