"""Puts the lines that `check` finds missing into assembled code. Later lines move, and branches follow them."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from ...analysis.hazards import HazardRules
from ...asm.assembler import Assembly, assemble_statement
from ...asm.dialect import Dialect
from ...asm.symbols import aimed, may_branch
from ...codec.addresses import ADDRESS_SPACE
from ...codec.diagnosis import EncodeError
from ...codec.instruction import Instruction, Problem
from ...codec.registry import part_of
from ...editing.edit_rules import EditRules, Move
from ...isa.types.base import Context
from .parts import Part

_ADDED = Problem("note", "fixed: this line was added")


def add_missing_lines(assembly: Assembly, parts: Sequence[Part]) -> bool:
    """Whether any were added. Where they cannot be, `assembly.unfixable` says why."""
    before: dict[int, list[tuple[Instruction, int]]] = {}
    for part in parts:
        function = part.function()
        missing = part_of(HazardRules, part.target).added_lines(function)
        texts = {part.index_at(function.addresses[line]): own for line, own in missing.items()}
        try:
            if texts and assembly.is_rigid:
                raise EncodeError(0, "the source measures a distance in its code, or places it with .org")
            before |= _Relayout(part, texts).carry_out() if texts else {}
        except EncodeError as error:
            assembly.unfixable = f"no lines were added, since {error.message}"
    if before:
        assembly.insert(before)
        assembly.fixes += sum(_ADDED in line.problems for own in before.values() for line, _ in own)
    return bool(before)


class _Relayout:
    def __init__(self, part: Part, texts: Mapping[int, Sequence[str]]) -> None:
        self._part, self._assembly = part, part.assembly
        self._indexes = range(part.indexes[0], part.indexes[-1] + 1)
        self._before: dict[int, list[tuple[Instruction, int]]] = {}
        self._addresses: list[int] = []
        self._shifts: list[int] = []  # of a branch to each result, which leads to the lines added before it
        self._place(texts)

    def carry_out(self) -> dict[int, list[tuple[Instruction, int]]]:
        """Moves the part's results, and gives those to put before each. Raises `EncodeError` before any change."""
        results, start = self._assembly.results, self._indexes.start
        old = self._assembly.addresses[start : self._indexes.stop]
        lines = {index: cast(Instruction, results[index]) for index in self._part.indexes}
        moves = [Move(line, old[index - start], self._addresses[index - start]) for index, line in lines.items()]
        for number, reason in part_of(EditRules, self._part.target).broken_by(moves, is_resized=True):
            raise EncodeError(0, f"they would move the code around {moves[number].old:#x}, and {reason}")
        for index, (line, was, address) in zip(lines, moves, strict=True):
            destination = line.at(was).branch_target if may_branch(line.variant) else None
            if destination is not None:
                is_inside = old[0] <= destination <= old[-1] + len(moves[-1].instruction.data)
                shift = self._shifts[bisect_left(old, destination)] if is_inside else 0
                lines[index] = aimed(line, address, destination + shift)
        for index, line in lines.items():
            results[index] = line
        self._assembly.addresses[start : self._indexes.stop] = self._addresses
        return self._before

    def _place(self, texts: Mapping[int, Sequence[str]]) -> None:
        """Lines after a gap keep their addresses if there is room, and aligned lines stay aligned."""
        assembly, target = self._assembly, self._part.target
        origins, shift, end = {origin.results_before for origin in assembly.origins}, 0, 0
        for index in self._indexes:
            old, added = assembly.addresses[index], list[tuple[Instruction, int]]()
            shift = max(end - old, 0) if index in origins else shift
            while shift % assembly.alignments.get(index, 1):
                added.append((self._encoded(part_of(Dialect, target).filler, old + shift), old + shift))
                shift += len(added[-1][0].data)
            self._shifts.append(shift)
            for text in texts.get(index, ()):
                added.append((replace(self._encoded(text, old + shift), problems=[_ADDED]), old + shift))
                shift += len(added[-1][0].data)
            self._addresses.append(old + shift)
            result = assembly.results[index]
            end = old + shift + (len(result.data) if isinstance(result, Instruction) else 0)
            if added:
                self._before[index] = added
        if end > ADDRESS_SPACE:
            raise EncodeError(0, "they would move the code beyond the highest address")
        self._shifts.append(shift)  # a branch may lead to the end

    def _encoded(self, text: str, address: int) -> Instruction:
        return assemble_statement(self._part.target, text, Context(address), self._part.kind)
