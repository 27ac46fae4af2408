"""Finds the waits and stalls that a compiled SASS function needs, without any of the checker's tables.

It knows only each word's registers, which are nvdisasm's, and the control codes of compiled code.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from isaview.analysis.function import Function, Piece
from isaview.analysis.step import Step
from isaview.families.sass.control import NO_BARRIER, READ_BARRIER, STALL, WAIT, WRITE_BARRIER
from isaview.isa.bits import overwrite
from isaview.isa.operands import Flow

_OPERATION, _GUARD = 0x1FF, 0xF000
_LEAST_IDLE = 3  # a stall of 2 may be for a busy pipe
_QUEUE_PACE = 8  # cycles
_FARTHEST = 300  # lines from a barrier to its wait


class Plant(NamedTuple):
    line: int
    word: int  # in place of that line's
    victim: int  # the line that then comes too early
    kind: object  # the same for hazards between the same two operations

    def applied_to(self, function: Function) -> Function:
        [(address, data)], start = function.pieces, function.addresses[self.line] - function.address
        data = data[:start] + self.word.to_bytes(16, "little") + data[start + 16 :]
        return Function(function.target, function.name, [Piece(address, data)], "", function.metadata, function.symbols)


class Habits:
    """What the compiler does throughout some code."""

    def __init__(self) -> None:
        self.with_barriers: set[str | None] = set()
        self.least: dict[object, int] = {}
        """The least distance between two operations, for a register in one role."""
        self.pace: dict[int, int] = {}
        """The least stall between two lines of one operation, whether or not one needs the other."""

    def add(self, function: Function) -> None:
        for first, later in set(pairwise(function.steps)):
            if not (first.word ^ later.word) & _OPERATION and (stall := STALL.extract(first.word)):
                self.pace[first.word & _OPERATION] = min(stall, self.pace.get(first.word & _OPERATION, stall))
        self.with_barriers.update(step.mnemonic for step in set(function.steps) if _barriers(step))
        for _, _, cycles, kind in _reads(function):
            self.least[kind] = min(cycles, self.least.get(kind, cycles))

    def shortened_stalls(self, function: Function) -> Iterator[Plant]:
        """One cycle less, where a writer idles until the next line can read its result, and nowhere needs less."""
        for writer, reader, cycles, kind in _reads(function):
            step = function.steps[writer]
            is_twin = not (step.word ^ function.steps[reader].word) & _OPERATION
            if (
                reader == writer + 1
                and not (is_twin and cycles <= self.pace.get(step.word & _OPERATION, 0))
                and cycles == self.least[kind] >= _LEAST_IDLE
                and step.mnemonic not in self.with_barriers
                and not self._is_paced(function.steps, reader)
            ):
                yield Plant(writer, overwrite(step.word, STALL.mask, STALL.deposit(cycles - 1)), reader, kind)

    def _is_paced(self, steps: Sequence[Step], line: int) -> bool:
        """The compiler spaces lines that have barriers, and lets their work get under way before it waits for it."""
        step, before = steps[line], steps[max(line - _QUEUE_PACE, 0) : line][::-1]
        distances = accumulate(STALL.extract(own.word) for own in before)
        return any(
            (cycles == _QUEUE_PACE and {own.mnemonic, step.mnemonic} <= self.with_barriers)
            or (cycles <= _QUEUE_PACE and _barriers(own) & WAIT.extract(step.word))
            for own, cycles in zip(before, distances, strict=True)
        )

    def removed_waits(self, function: Function) -> Iterator[Plant]:
        """On some path a line is the first to wait after a barrier is set, and it uses what that barrier protects."""
        steps, general = function.steps, function.registers.files["R"]
        for setter, own in enumerate(steps):
            for bits in (WRITE_BARRIER, READ_BARRIER):
                if (barrier := bits.extract(own.word)) == NO_BARRIER or function.graph.block_at(setter) is None:
                    continue
                for line in _first_waits(function, setter, barrier):
                    step = steps[line]
                    written = step.writes * (step.mnemonic not in self.with_barriers)
                    uses = (
                        own.writes & (step.reads | written) if bits is WRITE_BARRIER else own.reads & general & written
                    )
                    if uses and _run_together(own, step):
                        kind = own.mnemonic, bits, step.mnemonic
                        yield Plant(line, step.word & ~WAIT.deposit(1 << barrier), line, kind)


def _barriers(step: Step) -> int:
    return (1 << WRITE_BARRIER.extract(step.word) | 1 << READ_BARRIER.extract(step.word)) & ~(1 << NO_BARRIER)


def _run_together(first: Step, later: Step) -> bool:
    guards = [step.word & _GUARD for step in (first, later) if step.conditional]
    return _GUARD not in guards and len(set(guards)) < 2


def _first_waits(function: Function, setter: int, barrier: int) -> Iterator[int]:
    """A path ends at a call, at a count, and at a wait for later work: that may finish earlier work too."""
    steps, graph, own = function.steps, function.graph, function.steps[setter]
    pending, seen = [(setter, _barriers(own))], set[int]()
    while pending and len(seen) < _FARTHEST:
        line, later_work = pending.pop()
        block = graph.blocks[graph.block_at(line) or 0]
        onward: Iterable[int] = (
            (graph.blocks[to].first for to in block.successors) if line == block.last else [line + 1]
        )
        for to in () if steps[line].transfer is Flow.CALL else set(onward) - seen:
            seen.add(to)
            waits = WAIT.extract(steps[to].word)
            if waits & later_work & ~(1 << barrier) or steps[to].mnemonic in ("DEPBAR", "BAR"):
                continue
            if waits >> barrier & 1:
                yield to
            elif not steps[to].writes & (own.reads | own.writes):
                pending.append((to, later_work | _barriers(steps[to])))


def _reads(function: Function) -> Iterator[tuple[int, int, int, object]]:
    """Within each block: a writer, a reader of its result up to 15 cycles later, the distance and the pair's kind."""
    steps, files = function.steps, function.registers.files.values()
    for block in function.blocks:
        for writer in range(block.first, block.stop):
            first, cycles = steps[writer], 0
            results = first.writes
            for reader in range(writer + 1, block.stop):
                cycles += STALL.extract(steps[reader - 1].word) or 1 << STALL.width
                if not results or cycles >> STALL.width:
                    break
                if (read := results & steps[reader].reads) and _run_together(first, steps[reader]):
                    used = tuple(bool(read & file) for file in files)
                    lowest = first.writes & -first.writes
                    yield (
                        writer,
                        reader,
                        cycles,
                        (first.variant, steps[reader].variant, used, bool(read & lowest)),
                    )
                results &= ~steps[reader].writes
