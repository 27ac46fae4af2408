"""Checks the addresses in a rewritten function against the file as it now reads, whatever the text claimed."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from ...analysis.decoding import StepTable
from ...analysis.diff_addresses import Anchor, CodeAddresses, Reference
from ...analysis.function import Function, Piece
from ...codec.registry import part_of
from ...editing.edit_rules import EditRules
from ...objects import device
from ...objects.metadata.elf_function import ElfFunction
from ...objects.rewrite.model import Layout
from ..labelled import ANCHORED_LABEL
from .edit import FunctionEdit

_BRANCH_REACH = 1 << 17


class Crossing(NamedTuple):
    """An address of another function's that no relocation gives."""

    function: str
    source: int
    target: int


class Neighbours:
    """The other functions that could name a place in this one, or beyond it."""

    def __init__(self, function: Function, own: ElfFunction[Any], are_affected: bool) -> None:
        self.biases: dict[int, int] = {}
        """As `Marks.biases`."""
        self.crossings: list[Crossing] = []
        addresses = part_of(CodeAddresses, function.target)
        for other in _others(function, own, addresses) if are_affected and addresses.reach_other_functions else ():
            for line, reference in addresses.references(other).items():
                if reference.address is not None and not other.holds(reference.address):
                    self.crossings.append(Crossing(other.name or "", other.addresses[line], reference.address))
            for line, counter in addresses.program_counters(other).items() if not own.image.is_placed else ():
                for relocation in other.metadata.relocations_in(other.addresses[line], other.steps[line].size):
                    self.biases[relocation.address] = relocation.address - counter


def _others(function: Function, own: ElfFunction[Any], addresses: CodeAddresses) -> Iterator[Function]:
    image, table = own.image, StepTable(function.target)
    for other in device.functions(image.elf):
        if other.window.start == own.code.start or not other.window.size or not other.reader:
            continue
        code = other.window.read()
        is_near = function.address - _BRANCH_REACH - len(code) < other.address < function.end + _BRANCH_REACH
        if (is_near or addresses.may_reach_far(code)) and (
            image.is_placed or image.locate(other.window)[0] == own.section
        ):
            metadata = other.reader(other.window, other.address)
            pieces = [Piece(other.address, code)]
            yield Function(
                function.target, other.name, pieces, metadata=metadata, table=table, checkpoint=function.checkpoint
            )


def check_addresses(edit: FunctionEdit, new: Function, layout: Layout, neighbours: Neighbours) -> None:
    old, addresses, rules = edit.old, part_of(CodeAddresses, new.target), part_of(EditRules, new.target)
    references, paired = addresses.references(new), edit.matching.old_line
    moved = partial(_moved, layout, old.address)
    outside = {
        moved(own.address)
        for own in edit.listing.references.values()
        if own.address is not None and not old.holds(own.address)
    }
    for line, reference in references.items():
        before = edit.listing.references.get(paired.get(line, -1))
        is_same = before == reference and paired.get(line) == line and not edit.moves_lines
        if not is_same and (message := _fault(edit, new, line, reference, before, outside)):
            edit.report(line, message)
    accepted = () if edit.moves_lines else dict(addresses.unfollowed(old, edit.listing.references))
    for line, reason in addresses.unfollowed(new, references):
        if line not in accepted:
            edit.report(line, reason + ", so no line may move" * edit.moves_lines)
    words = {step.word for line, step in enumerate(old.steps) if old.symbol_in(line) is None}
    for line in new.flow.transfers:
        if new.steps[line].word not in words and new.symbol_in(line) is None:
            for message in rules.absolute_addresses(new.instruction(line)):
                edit.report(line, message)
    for name, source, target in neighbours.crossings:
        if moved(target) - moved(source) != target - source:
            edit.report(None, f"the line at {source:#x} of {name[:80]} names {target:#x}, and would not follow it")
    if _runs_off(new) > _runs_off(old):
        edit.report(len(new) - 1, "the code would run on past the function's end")


def _moved(layout: Layout, base: int, address: int) -> int:
    return base - layout.start + layout.moved(address - base + layout.start)


def _fault(
    edit: FunctionEdit, new: Function, line: int, reference: Reference, before: Reference | None, outside: set[int]
) -> str | None:
    target, anchor = reference.address, reference.places[0].anchor
    if target is None or anchor is not Anchor.TARGET:
        return None
    paired = edit.matching.old_line.get(line)
    is_same_kind = paired is not None and edit.old.steps[paired].variant is new.steps[line].variant
    if before and is_same_kind and before.places[0].anchor is Anchor.START:
        return f"this line's offsets count from the function's start, not from {target:#x}: write .L_start"
    if not new.holds(target):
        may_leave = reference.is_computed or part_of(EditRules, new.target).leaves_function(new.instruction(line))
        if target in outside or (may_leave and _starts_symbol(new, target)):
            return None
        return f"the target {target:#x} is outside the function, and is nothing that it named before"
    if new.line_at(target) is None:
        return f"the target {target:#x} is misaligned: it is inside an instruction"
    if labels := [name for name in edit.source.labels_of(line) if not ANCHORED_LABEL.fullmatch(name)]:
        is_astray = reference.is_computed and target not in [edit.source.labels[name] for name in labels]
        return f"this leads to {target:#x}, which is not {labels[0]}" if is_astray else None
    if before and before.address is not None and paired is not None:
        is_unedited = before.address == target or edit.old.steps[paired].word == new.steps[line].word
        if is_unedited and target not in edit.landings(before.address):
            return (
                f"what this line named at {before.address:#x} has moved, and a number does not follow: "
                "write a label, as `disasm --exact --function` does"
            )
    return None


def _starts_symbol(function: Function, address: int) -> bool:
    name = function.metadata.symbol_at(address)
    return name is not None and "+" not in name


def _runs_off(function: Function) -> bool:
    last = function.flow.transfers.get(len(function) - 1)
    return bool(last and last.leaves and not last.destination)
