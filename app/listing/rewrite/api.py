"""From a function and its edited listing to the changes of its file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

from ...analysis.diff_addresses import Anchor
from ...analysis.function import Function, Piece
from ...asm.dialect import Dialect
from ...codec.encoder import assemble_one
from ...codec.registry import family_of, part_of, programs_of
from ...codec.watch import Watch
from ...editing.edit_rules import EditRules
from ...isa.operands import Flow
from ...isa.types.base import Context
from ...objects import device
from ...objects.binary import Code
from ...objects.changes import Change, changed_file
from ...objects.elf import Elf
from ...objects.metadata.cubin import CubinFunction
from ...objects.metadata.hsa import CodeObjectFunction
from ...objects.rewrite.code_object import CodeObjectWriter
from ...objects.rewrite.cubin import CubinWriter
from ...objects.rewrite.model import Needs, NewCode, NoRoomError
from ...objects.rewrite.writer import Writer
from ...objects.window import Window
from ..labelled import LabelledListing
from ..lines import comment, printable
from ..pages import Lines
from ..patching import COMPRESSED, RefusedEditError, UnsafeEditError, only_function
from ..risks import Risk, Risks, added_errors
from ..source.api import assemble
from .addresses import Neighbours, check_addresses
from .carrying import CarriedRecords
from .edit import FunctionEdit, control_mask
from .source import EditedSource

_MOST_NOTES = 20
_ADDRESS = re.compile(r"\bat (0x[0-9a-f]+)\b")


@dataclass
class Rewrite:
    """What putting a text back would do."""

    old: Function
    new: Function
    row_of: list[int]
    """For each line of `new`, that of the text."""
    changes: list[Change] = field(default_factory=list)
    risks: list[Risk] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def accepted(self, force: bool) -> list[Change]:
        if self.risks and not force:
            raise UnsafeEditError(list(map(str, self.risks)))
        return self.changes

    def finding(self, line: int, message: str) -> Risk:
        """One of `check`'s, which names other instructions by their addresses. A text has only lines."""

        def placed(found: re.Match[str]) -> str:
            other = self.new.line_at(int(found[1], 16))
            return found[0] if other is None else f"on line {self.row_of[other]}"

        return Risk(_ADDRESS.sub(placed, message), self.row_of[line], is_hazard=True)

    def other_findings(self) -> Iterator[Risk]:
        """Notes, and the errors that the function had before."""
        refused = {risk.row for risk in self.risks if risk.is_hazard}
        for hazard in self.new.hazards:
            if hazard.severity != "error" or self.row_of[hazard.line] not in refused:
                yield self.finding(hazard.line, f"{hazard.message} ({hazard.rule})")


def why_not_rewritable(code: Code) -> str | None:
    if programs_of(code.target):
        return f"a whole {code.target.name} program is not patched: `isaview encode --output` writes its file anew"
    if not code.image:
        return "raw code has no function to put back: `isaview encode --output` writes it anew"
    return None


def function_for(text: str, functions: Iterable[Code]) -> Code:
    """Where several match a name, the listing's own headings choose."""
    chosen, headings = list(functions), {line.strip() for line in text.split("\n") if "//" in line}
    chosen = [code for code in chosen if comment(f"Function: {code.function}") in headings] or chosen
    chosen = [code for code in chosen if comment(f"code for {code.source}") in headings] or chosen
    return only_function(chosen)


def rewrite_function(code: Code, text: str, watch: Watch | None = None) -> Rewrite:
    """Raises `RefusedEditError` where not even force could write it. The file is only read."""
    if reason := why_not_rewritable(code):
        raise RefusedEditError(reason)
    watch = watch or Watch()
    assembled = partial(assemble, code.target, address=code.address, watch=watch, for_file=True, mode=code.target.mode)
    source = EditedSource(code, text, assembled)
    old = Function.of_code(code)
    old.checkpoint = source.function.checkpoint = watch.checkpoint
    edit = FunctionEdit(LabelledListing(old), source)
    carried = CarriedRecords(edit)
    if source.heading and source.heading[1] != printable(code.function or ""):
        edit.risks.append(
            Risk(f"this is the listing of another function, {source.heading[1][:200]}", source.heading[0])
        )
    if source.data == old.pieces[0].data and not edit.moves_lines and not carried.has_changes:
        return Rewrite(old, old, source.row_of, risks=edit.risks)
    if code.window.file_offset is None:
        raise RefusedEditError(COMPRESSED)
    try:
        return _rewritten(code, edit, carried)
    except NoRoomError as error:
        raise RefusedEditError(str(error)) from error


def _rewritten(code: Code, edit: FunctionEdit, carried: CarriedRecords) -> Rewrite:
    own, old, base, image = code.metadata, edit.old, code.address, code.image
    assert image and isinstance(own, CubinFunction | CodeObjectFunction)
    is_whole_file = image.size == Window.of_file(image.stream).size
    filler = assemble_one(code.target, part_of(Dialect, code.target).filler, Context()).data
    data, neighbours = edit.source.data, Neighbours(old, own, edit.moves_lines)
    if len(data) % family_of(code.target).unit:
        raise RefusedEditError(f"the code has {len(data):,} bytes, and so ends inside an instruction")
    if isinstance(own, CubinFunction) and len(data) != old.size:
        # ptxas pads each function to its alignment. Inside another file, a shorter one keeps its size.
        size = len(data) + (old.size - len(data)) % min(own.section.header.sh_addralign or 1, 1 << 10)
        data += filler * ((max(size, 0 if is_whole_file else old.size) - len(data)) // len(filler))
    calls = (own for line, own in edit.listing.references.items() if old.steps[line].transfer is Flow.CALL)
    new_code = NewCode(
        data,
        edit.origins(),
        {before - base: after - base for before, after in edit.bounds.items()} | {old.size: len(data)},
        edit.moves_lines,
        carried.relocations,
        {address - base: bias for address, bias in (neighbours.biases | edit.listing.marks.biases).items()},
        carried.entries,
        carried.jump_tables,
        any(call.places[0].anchor is Anchor.START for call in calls),
        filler=filler,
    )
    writer: Writer[Any]
    if isinstance(own, CubinFunction):
        writer = CubinWriter(own, replace(new_code, needs=(_needs(old), _needs(edit.new))))
    else:
        writer = CodeObjectWriter(own, new_code)
        edit.risks += _past_register_counts(code, edit)
    written = writer.write()
    changes = [change._replace(offset=image.start + change.offset) for change in written.changes]
    if (growth := sum(change.growth for change in changes)) > 0 and not is_whole_file:
        raise RefusedEditError(
            f"the ELF file that holds this function would grow by {growth:,} bytes, and it lies inside another file: "
            f"remove as much padding from the function's end, or {_how_to_extract(own)} and patch that"
        )
    if growth and not is_whole_file:
        changes.insert(0, Change(image.start + image.size, 0, bytes(-growth)))
    result = image._replace(stream=changed_file(image.stream, changes), size=image.size + growth * is_whole_file)
    new = _reopened(code, result, edit.source.data)
    new.checkpoint = old.checkpoint
    rows = edit.source.row_of
    rows += rows[-1:] * (len(new) - len(rows))
    check_addresses(edit, new, written.layout, neighbours)
    rewrite = Rewrite(old, new, rows, changes, notes=[*written.notes, *islice(carried.notes(), _MOST_NOTES)])
    edit.risks += [rewrite.finding(*found) for found in added_errors(old, new, edit.matching.old_line)]
    risks = [*map(Risk, (*own.problems, *written.risks)), *sorted(edit.risks, key=lambda risk: risk.row or 0)]
    return replace(rewrite, risks=list(dict.fromkeys(risks)))


def _how_to_extract(function: CubinFunction | CodeObjectFunction) -> str:
    if isinstance(function, CubinFunction):
        return "extract the cubin (`cuobjdump -xelf all FILE`)"
    return "extract the code object (`llvm-objdump --offloading FILE`)"


def _reopened(code: Code, image: Window, data: bytes) -> Function:
    """The function as the new file has it, so that what is checked is what was written."""
    for found in device.functions(Elf(image)):
        if code.function in (found.name, *found.aliases) and found.address == code.address and found.reader:
            # Filler at the end of an AMD function that has no size counts as padding.
            whole = image.read(found.window.start - image.start, max(found.window.size, len(data)))
            if whole.startswith(data):
                metadata = found.reader(found.window, code.address)
                pieces = [Piece(code.address, whole)]
                machine = code.source.machine if code.source else None
                return Function(code.target, code.function, pieces, code.kind, metadata, found.labels, machine=machine)
    raise RefusedEditError("the function could not be found again in the rewritten file, whose tables must be damaged")


def _distinct_lines(function: Function) -> dict[int, int]:
    """A line for each word, whatever its control code."""
    return {step.word & ~control_mask(step): line for line, step in enumerate(function.steps)}


def _needs(function: Function) -> Needs:
    rules, instructions = (
        part_of(EditRules, function.target),
        [*map(function.instruction, _distinct_lines(function).values())],
    )
    runs = (run for own in instructions for run in (*rules.registers(own), *rules.registers_acquired(own)))
    return Needs(
        max((run.stop for run in runs), default=0),
        max(map(rules.barriers, instructions)),
        any(map(rules.reads_grid_depth, instructions)),
    )


def _past_register_counts(code: Code, edit: FunctionEdit) -> Iterator[Risk]:
    risks, known = Risks(Lines(code)), _distinct_lines(edit.old)
    for word, line in _distinct_lines(edit.new).items():
        if word not in known:
            yield from (Risk(own, edit.source.row_of[line]) for own in risks.of_registers(edit.new.instruction(line)))
