"""Assembled lines as functions that the analyses can take."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from ...analysis.function import MAX_CODE_BYTES, Function, Piece, joined
from ...asm.assembler import Assembly
from ...codec.instruction import Instruction
from ...codec.registry import family_of, programs_of
from ...codec.watch import Watch
from ...isa.lazy import cached_property
from ...isa.target import Target


@dataclass
class Part:
    """Results at rising addresses, all for one target. It may hold several functions, or only some of one."""

    assembly: Assembly
    target: Target
    indexes: list[int]
    kind: str
    watch: Watch

    def function(self) -> Function:
        """Of the lines as they are now. A bad line is a gap in it."""
        lines, addresses = cast(list[Instruction], self.assembly.results), self.assembly.addresses
        pieces = joined(Piece(addresses[index], lines[index].data) for index in self.indexes)
        unplaced = {addresses[index] for index in self.indexes if lines[index].unknown_bits}
        return Function(self.target, None, pieces, self.kind, unplaced=unplaced, checkpoint=self.watch.checkpoint)

    def index_at(self, address: int) -> int:
        """Of the result that holds an address."""
        return self.indexes[bisect_right(self._addresses, address) - 1]

    @cached_property
    def _addresses(self) -> list[int]:
        return [self.assembly.addresses[index] for index in self.indexes]


def parts_of(assembly: Assembly, target: Target, kind: str, watch: Watch, stop: int | None) -> Iterator[Part]:
    """Of the results before `stop`. One ends where the addresses go back, or at the limit for a function."""
    good = [index for index, result in enumerate(assembly.results[:stop]) if isinstance(result, Instruction)]
    lines, addresses = cast(list[Instruction], assembly.results), assembly.addresses
    if programs_of(target):
        yield from [Part(assembly, target, sorted(good, key=addresses.__getitem__), kind, watch)] if good else ()
        return
    unit, indexes, end, size = family_of(target).unit, list[int](), 0, 0
    for index in good:
        line, address = lines[index], addresses[index]
        if len(line.data) % unit:  # such data would put the words after it out of step
            continue
        own = line.target if line.variant else target
        if indexes and (address < end or own is not target or size + len(line.data) > MAX_CODE_BYTES):
            yield Part(assembly, target, indexes, kind, watch)
            indexes, size = [], 0
        indexes.append(index)
        target, end, size = own, address + len(line.data), size + len(line.data)
    if indexes:
        yield Part(assembly, target, indexes, kind, watch)
