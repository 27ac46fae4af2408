"""Which lines of two functions are the same, whatever their addresses."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import NamedTuple

from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..isa.fields import Role
from ..isa.lazy import cached_property
from .diff_addresses import CodeAddresses, Reference
from .diff_alignment import align
from .function import Function
from .step import Step

_DIGITS = re.compile(r"\d+")
_BETWEEN_CHECKPOINTS = 1024


class Ignored(NamedTuple):
    registers: bool = False
    control: bool = False


class Change(StrEnum):
    """Of the ways in which two lines differ, the first here is given."""

    ADDED = "added"
    REMOVED = "removed"
    INSTRUCTION = "instruction"
    DESTINATION = "destination"
    REGISTERS = "registers"
    CONTROL = "control"


class Row(NamedTuple):
    """Two lines side by side."""

    old: int | None
    new: int | None
    change: Change | None


class _Form(NamedTuple):
    """A line in three parts, none of which has an address."""

    shape: Hashable
    registers: Hashable
    control: Hashable


def _form_of(instruction: Instruction, address_mask: int, by_bits: bool) -> _Form:
    """Two targets may encode one text differently, so across targets only the text counts."""
    if not (variant := instruction.variant) or instruction.has_error:
        return _Form(instruction.data, None, None)
    naming = {operand.fields for operand in instruction.operands if operand.fields}
    shape, registers, control = [], [], [instruction.control]
    for text, fields, value in instruction.tokens:
        if value and value.bits.mask & address_mask:
            continue
        if fields and fields[0].role is Role.CONTROL:
            control.append(text)
        elif fields in naming:
            registers.append(text)
            shape.append(_DIGITS.sub("", text))
        else:
            shape.append(text)
    if not by_bits:
        return _Form("".join(shape).replace(" ", ""), "".join(registers).replace(" ", ""), "".join(control))
    register_mask = reduce(or_, (field.bits.mask for fields in naming for field in fields), 0)
    control_mask = sum(field.bits.mask for field in variant.fields if field.role is Role.CONTROL)
    word = instruction.word & ~address_mask
    return _Form(("".join(shape), word & ~register_mask & ~control_mask), word & register_mask, word & control_mask)


class _Side:
    def __init__(self, function: Function) -> None:
        self.function = function

    @cached_property
    def references(self) -> dict[int, Reference]:
        return part_of(CodeAddresses, self.function.target).references(self.function)

    @cached_property
    def lines(self) -> list[int]:
        padding = self.function.flow.padding
        return [line for line in range(len(self.function)) if line not in padding]

    def forms(self, by_bits: bool, known: dict[tuple[int, int], _Form]) -> list[_Form]:
        """`known` has the forms of words that read the same anywhere."""
        function, forms = self.function, list[_Form]()
        for line in self.lines:
            if not len(forms) % _BETWEEN_CHECKPOINTS:
                function.checkpoint()
            step, reference = function.steps[line], self.references.get(line)
            if reference or not (form := known.get((step.word, step.size))):
                instruction = function.instruction(line)
                form = _form_of(instruction, reference.mask if reference else 0, by_bits)
                if not reference and instruction.variant and instruction.reads_anywhere:
                    known[step.word, step.size] = form
            forms.append(form)
        return forms

    def name_at(self, address: int) -> str | None:
        return self.function.metadata.pointer_at(address) or self.function.metadata.symbol_at(address)


class _Destinations:
    """Two lines are the same place if as many paired lines come before each."""

    def __init__(self, old: _Side, new: _Side, paired: Sequence[Sequence[int]]) -> None:
        self._old, self._new, self._paired = old, new, paired
        self._became: dict[int, int] = {}
        self._was: dict[int, int] = {}

    def agree(self, old: int, new: int) -> bool:
        return self._references_agree(old, new) and self._tables_agree(old, new) and self._relocations_agree(old, new)

    def _references_agree(self, old: int, new: int) -> bool:
        before, after = self._old.references.get(old), self._new.references.get(new)
        if not before or not after or before.address is None or after.address is None:
            return True
        return self._is_same_place(before.address, after.address, before.is_computed)

    def _tables_agree(self, old: int, new: int) -> bool:
        before, after = (f.metadata.jump_tables.get(f.addresses[line]) for f, line in self._both(old, new))
        if before is None or after is None:  # a listing does not have them
            return True
        return len(before) == len(after) and all(map(self._is_same_place, before, after))

    def _relocations_agree(self, old: int, new: int) -> bool:
        before, after = (f.metadata.relocations_in(f.addresses[at], f.steps[at].size) for f, at in self._both(old, new))
        if any(side.function.metadata.is_kernel is None for side in (self._old, self._new)):
            # Text names only some symbols, and not those that the file has in place of local ones.
            names = [{own.symbol for own in side if own.symbol and own.target is None} for side in (before, after)]
            return not all(names) or any(name.startswith(".") for name in names[0] | names[1]) or names[0] == names[1]
        return len(before) == len(after) and all(
            self._is_same_place(ours.target, theirs.target)
            if ours.target is not None and theirs.target is not None and self._old.function.holds(ours.target)
            else (ours.symbol, ours.addend) == (theirs.symbol, theirs.addend)
            for ours, theirs in zip(before, after, strict=True)
        )

    def _both(self, old: int, new: int) -> Iterator[tuple[Function, int]]:
        return zip((self._old.function, self._new.function), (old, new), strict=True)

    def _is_same_place(self, old: int, new: int, is_computed: bool = False) -> bool:
        before, after = (function.line_at(address) for function, address in self._both(old, new))
        if before is not None and after is not None:
            return bisect_left(self._paired[0], before) == bisect_left(self._paired[1], after)
        if before is not None or after is not None:
            return False
        if (name := self._old.name_at(old)) and (new_name := self._new.name_at(new)):
            return name == new_name
        if is_computed:  # nothing names it, so it only has to be used alike
            return self._became.setdefault(old, new) == new and self._was.setdefault(new, old) == old
        return old == new or len({_distance(function, address) for function, address in self._both(old, new)}) == 1


def _distance(function: Function, address: int) -> tuple[bool, int]:
    """From the function's end for what lies after it, or else from its start."""
    is_after = address >= function.end
    return is_after, address - (function.end if is_after else function.address)


def rows_of(old: Function, new: Function, ignored: Ignored) -> list[Row]:
    """Without padding."""
    sides = _Side(old), _Side(new)
    known: dict[tuple[int, int], _Form] = {}
    by_bits = old.target is new.target
    forms = [side.forms(by_bits, known if by_bits else {}) for side in sides]
    before, after = (
        _keys(own, [side.function.steps[line] for line in side.lines], ignored)
        for side, own in zip(sides, forms, strict=True)
    )
    pairs = list(align(before, after))
    old.checkpoint()
    destinations = _Destinations(*sides, [[side.lines[pair[at]] for pair in pairs] for at, side in enumerate(sides)])
    rows: list[Row] = []
    old_lines, new_lines = (side.lines for side in sides)
    old_done = new_done = 0
    for at_old, at_new in [*pairs, (len(old_lines), len(new_lines))]:
        rows += [Row(line, None, Change.REMOVED) for line in old_lines[old_done:at_old]]
        rows += [Row(None, line, Change.ADDED) for line in new_lines[new_done:at_new]]
        if at_old < len(old_lines):
            lines = old_lines[at_old], new_lines[at_new]
            rows.append(Row(*lines, _change(forms[0][at_old], forms[1][at_new], destinations.agree(*lines), ignored)))
        old_done, new_done = at_old + 1, at_new + 1
    return rows


def _keys(forms: list[_Form], steps: list[Step], ignored: Ignored) -> list[Sequence[Hashable]]:
    shapes = [form.shape for form in forms]
    return [shapes if ignored.registers else [form[:2] for form in forms], shapes, [step.mnemonic for step in steps]]


def _change(old: _Form, new: _Form, leads_alike: bool, ignored: Ignored) -> Change | None:
    if old.shape != new.shape:
        return Change.INSTRUCTION
    if not leads_alike:
        return Change.DESTINATION
    if old.registers != new.registers and not ignored.registers:
        return Change.REGISTERS
    return Change.CONTROL if old.control != new.control and not ignored.control else None


def is_plainly_same(old: Function, new: Function) -> bool:
    """Whether the bytes are equal and name the same things. Most functions need no decoding for this."""

    def contents(function: Function) -> object:
        start, tables = function.address, function.metadata.jump_tables.items()
        return (
            function.target,
            [(address - start, data) for address, data in function.pieces],
            [(own.address - start, own.symbol, own.addend) for own in function.metadata.relocations],
            [(address - start, [case - start for case in cases]) for address, cases in tables],
        )

    if contents(old) != contents(new):
        return False
    if not part_of(CodeAddresses, old.target).reach_other_functions:
        return True
    sides = _Side(old), _Side(new)
    destinations = _Destinations(*sides, [range(len(old))] * 2)
    return all(destinations.agree(line, line) for line in sides[0].references)
