"""Assembled lines as functions that the analyses can take."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import cast

from ...analysis.decoding import StepTable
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
    table: StepTable

    def function(self) -> Function:
        """Of the lines as they are now. A bad line is a gap in it."""
        lines, addresses = cast(list[Instruction], self.assembly.results), self.assembly.addresses
        pieces = joined(Piece(addresses[index], lines[index].data) for index in self.indexes)
        unplaced = {addresses[index] for index in self.indexes if lines[index].unknown_bits}
        own = map(lines.__getitem__, self.indexes)
        self.table.variants = {line.data: line.variant for line in own if line.variant and _is_legal(line)}
        checkpoint = self.watch.checkpoint
        return Function(
            self.target, None, pieces, self.kind, unplaced=unplaced, checkpoint=checkpoint, table=self.table
        )

    def index_at(self, address: int) -> int:
        """Of the result that holds an address."""
        return self.indexes[bisect_right(self._addresses, address) - 1]

    @cached_property
    def _addresses(self) -> list[int]:
        return [self.assembly.addresses[index] for index in self.indexes]


def _is_legal(line: Instruction) -> bool:
    return not (line.problems and line.has_error)


def parts_of(
    assembly: Assembly, target: Target, kind: str, watch: Watch, tables: Mapping[Target, StepTable], stop: int | None
) -> Iterator[Part]:
    """Of the results before `stop`. One ends with its program, where addresses go back, or at a function's limit."""
    good = [index for index, result in enumerate(assembly.results[:stop]) if isinstance(result, Instruction)]
    lines, addresses = cast(list[Instruction], assembly.results), assembly.addresses

    def part(target: Target, indexes: list[int]) -> Part:
        return Part(assembly, target, indexes, kind, watch, tables[target])

    if programs_of(target):
        starts = [origin.results_before for origin in assembly.origins]
        for _, program in groupby(good, partial(bisect_right, starts)):
            yield part(target, sorted(program, key=addresses.__getitem__))
        return
    unit, indexes, end, size = family_of(target).unit, list[int](), 0, 0
    for index in good:
        line, address = lines[index], addresses[index]
        if len(line.data) % unit:  # such data would put the words after it out of step
            continue
        own = line.target if line.variant else target
        if indexes and (address < end or own is not target or size + len(line.data) > MAX_CODE_BYTES):
            yield part(target, indexes)
            indexes, size = [], 0
        indexes.append(index)
        target, end, size = own, address + len(line.data), size + len(line.data)
    if indexes:
        yield part(target, indexes)
