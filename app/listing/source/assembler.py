"""Assembles a disassembler's listing, edited or not."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ...asm.assembler import Assembly, Origin, assemble_statement
from ...asm.directives import read_boundary, read_directive
from ...asm.modes import Modes
from ...asm.statements import PAST_THE_END
from ...asm.symbols import aimed
from ...codec.addresses import ADDRESS_SPACE
from ...codec.diagnosis import EncodeError
from ...codec.instruction import Instruction, LineError, Problem
from ...codec.registry import family_of, part_of
from ...codec.watch import TooManyErrors, Watch
from ...editing.edit_rules import EditRules, Move
from ...isa.target import Target
from ...isa.types.base import Context
from .branches import Section
from .layout import Function, cut_at_restarts
from .rows import ELISION, Row, read_rows
from .words import Encoded, RowEncoder

_ORIGIN = re.compile(r"\s*\.org\b", re.IGNORECASE)


class ListingAssembler:
    """Encodes every row, places the rows a function at a time, and then aims the branches."""

    def __init__(self, target: Target, kind: str, watch: Watch, for_file: bool, modes: Modes) -> None:
        self._modes = modes
        self._target, self._kind, self._watch, self._for_file = target, kind, watch, for_file
        self._family = family_of(target)
        self._sections: dict[Function, Section] = {}
        self._numbers: dict[Function, int] = {}  # from 1, as the assembly counts its origins
        self._assembly = Assembly([], [])
        self._shift = 0  # from the listing's addresses to those that were asked for

    def assemble(self, text: str, address: int | None) -> Assembly:
        try:
            self._place(list(read_rows(self._target, text, spells_zeros=self._for_file)), address)
            for function in self._sections:
                if function.has_moves:
                    self._refuse_what_moving_breaks(function)
                self._aim_branches(function)
                self._tell_of_jumps(function)
                self._add(function)
            self._assembly.complete(self._target, self._watch)
        except TooManyErrors as stop:
            results: list[Instruction | LineError] = [*sorted(self._watch.errors), stop.last]
            return Assembly(results, [0] * len(results))
        return self._assembly

    def _place(self, rows: list[Row], wanted: int | None) -> None:
        first = next((row.address for row in rows if row.address is not None), None)
        address = (wanted or 0) if first is None else first
        self._shift = 0 if wanted is None else wanted - address
        section, highest = Section(), -1
        for directives, run in self._runs(rows, has_addresses=first is not None):
            for directive in directives:
                address = _placed_by(directive, address)
            for part in cut_at_restarts(run) if run else ():
                function = Function(part, address, self._for_file)
                if function.last_listed is not None:
                    section, highest = Section() if function.start <= highest else section, function.last_listed
                self._sections[function], self._numbers[function] = section, len(self._numbers) + 1
                for label in section.add(function):
                    self._fail(label, f"the label {label.row.statement.text} is defined twice")
                address = function.end

    def _runs(self, rows: list[Row], has_addresses: bool) -> Iterator[tuple[list[str], list[Encoded]]]:
        """The encoded rows between headings, each run with the `.org` and `.align` lines that place it."""
        labels = {row.statement.text for row in rows if row.statement.is_label}
        encoder_in = cache(lambda mode: RowEncoder(self._target.in_mode(mode), self._kind, labels))
        directives, run = list[str](), list[Encoded]()
        for row in rows:
            self._watch.checkpoint()
            text = row.statement.text
            try:
                places = not row.words and not row.statement.is_label and _is_placing(text, has_addresses)
                if run and (row.follows_heading or (places and not has_addresses)):
                    yield directives, run
                    directives, run = [], []
                if places:
                    directives += [] if has_addresses else [text]
                elif row.statement.is_label or (has_addresses and text.strip() == ELISION):
                    run.append(Encoded(row))
                else:
                    run.append(encoder_in(self._modes.at(row.statement.line)).encode(row))
            except EncodeError as error:
                # Among lines with addresses, a bad line without one may be prose, and must not move the rest.
                takes_room = row.address is not None or not has_addresses
                size = max(len(row.words), self._family.unit) * takes_room
                run.append(Encoded(row, self._watch.count(row.statement.error(error.message, error.offset)), size))
        yield directives, run

    def _refuse_what_moving_breaks(self, function: Function) -> None:
        rows, moves = [], []
        for row in function.rows:
            if isinstance(row.result, Instruction):
                old = row.address if row.listed is None else row.listed
                rows.append(row)
                moves.append(Move(row.result, old - row.row.base, row.address - row.row.base))
        for index, reason in part_of(EditRules, self._target).broken_by(moves, function.is_resized):
            self._fail(rows[index], f"lines of this function have moved, and {reason}")

    def _aim_branches(self, function: Function) -> None:
        for row in function.rows:
            if row.destination is not None and isinstance(row.result, Instruction):
                self._watch.checkpoint()
                try:
                    row.result = self._aimed(function, row, row.result)
                except EncodeError as error:
                    self._fail(row, error.message)

    def _aimed(self, function: Function, row: Encoded, branch: Instruction) -> Instruction:
        section, address = self._sections[function], row.address + self._shift
        if row.label and row.shown_destination is None and not section.defines(row.label):
            return assemble_statement(branch.target, row.row.statement.text, Context(address), self._kind)
        holder, destination = section.destination(function, row, branch)
        if holder is not function:
            self._assembly.references.append((self._numbers[function], self._numbers[holder]))
        if (branch.address, branch.branch_target) != (address, destination + self._shift):
            branch = aimed(branch, address, destination + self._shift)
        if holder.has_moves and not row.label and row.listed is not None and destination != row.destination:
            return _noted(branch, f"this follows the line that is listed at {row.destination:#x}")
        return branch

    def _tell_of_jumps(self, function: Function) -> None:
        """Notes where the addresses stop following on, or stop being the listing's."""
        if not function.has_moves and not function.gaps:
            return
        moved_by, end, elision = 0, function.start, None
        for row in function.rows:
            elision = row if row.is_elision else elision
            if row.listed is not None and isinstance(row.result, Instruction):
                if elision and row.listed in function.gaps:
                    message = "the listing leaves lines out here, so what follows has no place in a file"
                    self._assembly.obstacles.append(elision.row.statement.error(message))
                if row.address - row.listed not in (0, moved_by):
                    row.result = _noted(row.result, f"this line has moved from {row.listed:#x}")
                elif row.address > end and not elision:
                    row.result = _noted(row.result, f"the listing leaves out {row.address - end} bytes before this")
                moved_by, elision = row.address - row.listed, None
            end = row.address + row.size if row.size else end

    def _add(self, function: Function) -> None:
        assembly = self._assembly
        assembly.origins.append(Origin(len(assembly.results), function.rows[0].row.statement.line))
        for row in function.rows:
            address = row.address + self._shift
            if row.size and not 0 <= address <= ADDRESS_SPACE - row.size:
                self._fail(row, PAST_THE_END)
            result = row.result
            if isinstance(result, Instruction) and result.address != address and not result.reads_anywhere:
                result = result.at(address)
            if result:
                assembly.add(result, address, row.row.statement)

    def _fail(self, row: Encoded, message: str) -> None:
        statement = row.row.statement
        row.result = self._watch.count(statement.error(message, statement.indent))


def _is_placing(text: str, has_addresses: bool) -> bool:
    """Whether a statement is a well-formed `.org` or `.align`."""
    if not _ORIGIN.match(text):
        return read_boundary(text) is not None
    if has_addresses:
        raise EncodeError(0, "the addresses beside the lines place them: leave out those, or this .org")
    return read_directive(text, 0) is not None


def _placed_by(directive: str, address: int) -> int:
    if boundary := read_boundary(directive):
        return address + -address % boundary
    return (read_directive(directive, address) or (address,))[0]


def _noted(instruction: Instruction, message: str) -> Instruction:
    return replace(instruction, problems=[*instruction.problems, Problem("note", message)])
