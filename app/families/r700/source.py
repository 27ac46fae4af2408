"""Sorts the lines of assembly text into programs, control-flow instructions, clauses and groups."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ...asm.directives import read_directive
from ...asm.statements import Statement, uncommented_lines
from ...codec.diagnosis import EncodeError
from ...codec.encoder import MAX_STATEMENT_LENGTH, blank_out
from ...codec.instruction import LineError
from ...codec.watch import Watch
from ...isa.model import Variant
from ...isa.target import Target
from .lines import END
from .listed import LISTING_COLUMNS, restore_exact_text
from .words import ALU, CF, FETCH, clause_kind, flow_of

COMMENT_MARKS = (";", "//")
_FOLDED_ROWS = "*"  # stands for repeated rows of data in a plain listing

_LONE_COLUMN, _NUMBER_COLUMNS = 4, 11
_NUMBER = re.compile(r"\s*(?:([0-9]{1,9})(?![\w.])\s*)?")
_START = re.compile(r"\s*(?:([xyzwt])\s*:\s*)?(\w*)(\s+(?:_|r[0-9]))?", re.IGNORECASE)
_LABEL = re.compile(r"([A-Za-z_.$][\w.$]*)\s*:")


class Data(NamedTuple):
    statement: Statement
    data: bytes


class Fetch(NamedTuple):
    statement: Statement


class Origin(NamedTuple):
    statement: Statement
    address: int


class Member(NamedTuple):
    statement: Statement
    slot: str  # as written, if it is


@dataclass
class Group:
    members: list[Member]
    keeps_swizzles: bool = False  # one that is left out is the default, whatever follows from that

    @property
    def statement(self) -> Statement:
        return self.members[0].statement


@dataclass
class Control:
    """A control-flow instruction, or data in its place, and the clause that is written under it."""

    statement: Statement
    number: int | None
    variant: Variant | None = None
    data: bytes | None = None
    labels: list[Statement] = field(default_factory=list)
    body: list[Group | Fetch | Data] = field(default_factory=list)
    end: Statement | None = None  # the END_OF_PROGRAM line that follows


Item: TypeAlias = Control | Group | Fetch | Data | Origin


@dataclass
class Section:
    """One program, or one run of lone instructions. With no `address` it follows the section before."""

    address: int | None
    items: list[Item] = field(default_factory=list)


def split_number(line_number: int, line: str) -> tuple[int | None, Statement]:
    """The number that starts a control-flow instruction, a group or a fetch, and the rest of the line."""
    start = _NUMBER.match(line)
    assert start
    return int(start[1]) if start[1] else None, Statement(line_number, start.end(), line[start.end() :].rstrip())


class SourceReader:
    def __init__(self, target: Target, address: int, kind: str) -> None:
        self._target, self._kind = target, kind
        self.sections = [Section(address)]
        self.errors: list[LineError] = []
        self._lines: list[str] = []
        self._is_one_line = False
        self._labels: list[Statement] = []
        self._control: Control | None = None  # the latest
        self._clause: Control | None = None  # the one whose clause is still being written

    def read(self, text: str, watch: Watch) -> None:
        lines = uncommented_lines(text, COMMENT_MARKS)
        restore_exact_text(self._target, lines, self._kind, watch)
        self._lines, self._is_one_line = lines, sum(bool(line.strip()) for line in lines) == 1
        for line_number, line in enumerate(lines, 1):
            if line.lstrip()[:1] in ("", "#"):
                continue
            columns = LISTING_COLUMNS.match(line)  # a plain listing has the address and the words first
            number, statement = split_number(line_number, blank_out(line, columns))
            try:
                if columns and self._needs_address(statement, number):
                    self._move_to(statement, int(columns[1], 16))
                self._add(statement, number)
            except EncodeError as error:
                self.errors.append(statement.error(error.message, error.offset))

    def _needs_address(self, statement: Statement, number: int | None) -> bool:
        """Of a plain listing's addresses, only those of a program's start and of its unreached data matter."""
        is_data = number is None and statement.text.startswith(".")
        is_after_program = self._control is not None and not self._clause
        return not self.sections[-1].items or (is_after_program and (number == 0 or is_data))

    def _add(self, statement: Statement, number: int | None) -> None:
        text = statement.text
        if len(text) > MAX_STATEMENT_LENGTH and not text.startswith("."):
            raise EncodeError(0, f"an instruction may have at most {MAX_STATEMENT_LENGTH} characters")
        label = _LABEL.fullmatch(text)
        if label and number is None and not self._target.mnemonic_named(label[1]):
            self._labels.append(statement._replace(text=label[1]))
        elif text == _FOLDED_ROWS:
            last = self.sections[-1].items[-1:]
            if not (self._control and last and isinstance(last[0], Data) and not any(last[0].data)):
                raise EncodeError(0, "the listing leaves rows out here, and only padding can be filled in: use --exact")
        elif text.upper() == END:
            if not self._control:
                raise EncodeError(0, f"{END} needs a control-flow instruction before it")
            self._control.end, self._clause = statement, None
        elif directive := read_directive(text, 0):
            self._add_directive(statement, number, *directive)
        else:
            self._add_instruction(statement, number)

    def _add_directive(self, statement: Statement, number: int | None, address: int, data: bytes) -> None:
        if data and number is not None:
            self._add_control(Control(statement, number, data=data))
        elif data:
            self._open_list().append(Data(statement, data))
        elif statement.text.lower().startswith(".org"):
            self._move_to(statement, address)

    def _move_to(self, statement: Statement, address: int) -> None:
        self._clause = None
        section = self.sections[-1]
        if not section.items:
            section.address = address
        elif section.address is not None and address <= section.address:
            self._start_section(address)
        else:
            section.items.append(Origin(statement, address))

    def _add_instruction(self, statement: Statement, number: int | None) -> None:
        start = _START.match(statement.text)
        assert start
        slot = (start[1] or "").lower()
        variants = self._target.variants_of(self._target.mnemonic_named(start[2]) or "")
        kinds = {variant.kind for variant in variants}
        if self._kind in (CF, ALU, FETCH):
            kind = self._kind
        elif len(kinds) == 1:
            [kind] = kinds
        elif slot or (start[3] and kinds):
            kind = ALU
        else:  # the control-flow NOP, or a name that is about to be reported
            kind = clause_kind(flow_of(self._clause.variant)) if start[3] and self._clause else CF
        if kind == CF:
            self._add_control(Control(statement, number, next((v for v in variants if v.kind == CF), None)))
        elif kind == FETCH:
            self._open_list().append(Fetch(statement))
        else:
            items = self._open_list()
            if slot and number is None and items and isinstance(items[-1], Group):
                items[-1].members.append(Member(statement, slot))
            else:
                items.append(Group([Member(statement, slot)], bool(slot) and self._is_exact(statement, number)))

    def _is_exact(self, statement: Statement, number: int | None) -> bool:
        """Stored exact listings leave out every default bank swizzle. Only their columns tell them from other text."""
        if number is None:
            return self._is_one_line and statement.column == _LONE_COLUMN
        return self._lines[statement.line - 1][: statement.column] == f"{number:>{_NUMBER_COLUMNS}}  "

    def _add_control(self, control: Control) -> None:
        items = self.sections[-1].items
        if control.number == 0 and self._control:
            origin = items.pop() if isinstance(items[-1], Origin) else None
            self._start_section(origin.address if isinstance(origin, Origin) else None)
        control.labels, self._labels = self._labels, []
        self.sections[-1].items.append(control)
        self._control = control
        self._clause = control if clause_kind(flow_of(control.variant)) and self._kind != CF else None

    def _start_section(self, address: int | None) -> None:
        self.sections.append(Section(address))
        self._control = self._clause = None

    def _open_list(self) -> list[Item]:
        self._labels = []
        return self._clause.body if self._clause else self.sections[-1].items  # type: ignore[return-value]
