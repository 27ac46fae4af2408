"""Takes a text a chunk at a time, and keeps only its rows. It reads runs of like lines at once, and skips data."""

import re
from collections import deque
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING

from ...asm.modes import ModeSigns
from ...asm.tool_text import HEX
from ...isa.errors import UserError
from .headings import AFTER_REPORT, REPORT
from .model import MAX_CODE_BYTES, MAX_HELD_CHARACTERS, Lines
from .rows import Row, RowSplitter

if TYPE_CHECKING:
    from .like_lines import LikeLines, Spool
    from .shapes import LineShape

ROWS_BEFORE_LEARNING = 128  # learning a shape costs about as much as reading so many
_LONGEST_WAIT = 4096
_EXAMPLE_LINES = 16
_MOST_SHAPES = 8
_DATA_LINES_READ = 256  # a short text with no code may mean its data as code
_REPORT = re.compile(rf"[\s>]*+(?:{REPORT})")
_AFTER_REPORT = rf"\n(?:[^\S\n]|>)*+(?:{AFTER_REPORT})"
# As nvdisasm lists sections: data, directives and labels that open no code, rules, and empty lines.
_DATA_LINES = rf"""(?x)(?:\n[ \t]*+(?:
    (?: /\*{HEX}++\*/[ \t]*+\. | //[ ]*+[-.]{{4}}
      | \.(?:(?:align|zero|type|size|weak|global|other|section\w++)\s|section[ \t]++\.(?!text)|(?!text)[\w.$]++:)
    ).*+ | (?=\n)))*+"""


class Scanner:
    def __init__(self, max_code: int, gaps: Container[int] | None = None) -> None:
        """`gaps` numbers the lines of a diff at which some are left out. A diff's lines are all read one by one."""
        self._max_code, self._gaps = max_code, gaps
        self._splitter = RowSplitter(min(max_code, MAX_CODE_BYTES))
        self.headings, self.mode_signs = self._splitter.headings, ModeSigns()
        self.line_count = self._code_bytes = self._data_lines = 0
        self._shapes: list[LineShape] = []
        self._spool: Spool | None = None
        self._wait = self._rows_to_wait = ROWS_BEFORE_LEARNING
        self._report: list[Lines | LikeLines] | None = None
        """A tool's tables and dumps, which are no code if its listing resumes after them."""
        self._report_size = 0
        self._has_ended = False

    def read(self, chunk: str) -> str:
        """Reads cleaned, whole lines. Gives back those that were in no run."""
        lines, others = Lines("\n" + chunk.removesuffix("\n"), self.line_count), []
        parts = [self._split(lines, 0)]
        while parts:
            part = next(parts[-1], None)
            if part is None:
                parts.pop()
            elif isinstance(part, Lines):
                rest = self._read_lines(part)
                others.append(part.text[: len(part.text) - len(rest.text)])
                self.mode_signs.read(others[-1], part.lines_before)
                self.line_count = rest.lines_before
                parts += [self._split(rest, len(self._shapes) - 1)] if rest.text else []
            else:
                self._take_run(part)
                self.mode_signs.read_statements("\n".join(part.statements(0).texts))
        return "".join(others)

    def finish(self) -> list[Row]:
        """A report that nothing ends may be the code, unless it only trails a listing."""
        rows, report, self._report, self._has_ended = self._splitter.rows, self._report or [], None, True
        if self._report_size > MAX_HELD_CHARACTERS:
            raise UserError(f"the text ends in more than {MAX_HELD_CHARACTERS >> 20} MiB of tables; leave them out")
        before = len(rows)
        for part in report:
            if isinstance(part, Lines):
                self._read_lines(part)
            else:
                self._take_run(part)
        if report and _is_listing(rows[:before]) and not _is_listing(rows[before:]):
            del rows[before:]
        if self._data_lines > _DATA_LINES_READ and not any(row.scope.holds_code for row in rows):
            raise UserError("the listing has only sections of data, and no code")
        return rows

    def _split(self, lines: Lines, first_shape: int) -> "Iterator[Lines | LikeLines]":
        if first_shape >= len(self._shapes) or not self._spool:
            yield lines
            return
        for part in self._shapes[first_shape].split(lines, self._spool):
            yield from self._split(part, first_shape + 1) if isinstance(part, Lines) else [part]

    def _take_run(self, run: "LikeLines") -> None:
        if self._report is not None:
            self._report.append(run)
            return
        self._code_bytes += run.size
        if self._code_bytes > self._max_code:
            raise UserError(too_much_code(self._max_code))
        self._splitter.rows[-1].followers = run

    def _read_lines(self, lines: Lines) -> Lines:
        """Reads up to the end, or until a shape is learnt. Gives what is left."""
        (text, number), position, splitter = lines, 0, self._splitter
        examples: deque[str] = deque(maxlen=_EXAMPLE_LINES)
        while position < len(text):
            if (end := self._pass_over(text, position, number)) > position:
                number, position = number + text.count("\n", position, end), end
                continue
            end = text.find("\n", position + 1)
            line = text[position + 1 : end if end > 0 else None]
            if not self._has_ended and _REPORT.match(line):
                self._report = []
                continue
            number, position = number + 1, position + 1 + len(line)
            if self._gaps and number in self._gaps:
                self.headings.leave_gap()
            if splitter.read(number, line):
                examples.append(line)
                self._rows_to_wait -= 1
                if self._rows_to_wait <= 0 and len(examples) == _EXAMPLE_LINES and self._learn(list(examples)):
                    break
        return Lines(text[position:], number)

    def _pass_over(self, text: str, position: int, number: int) -> int:
        """The end of the report or the data that starts here."""
        if self._report is not None:
            if found := re.compile(_AFTER_REPORT).search(text, position):
                self._report, self._report_size = None, 0
                return found.start()
            self._report_size += len(text) - position
            self._report += [Lines(text[position:], number)] if self._report_size <= MAX_HELD_CHARACTERS else []
            return len(text)
        if self.headings.scope.machine and not self.headings.scope.holds_code:
            self._data_lines += 1
            if self._data_lines > _DATA_LINES_READ and (data := re.compile(_DATA_LINES).match(text, position)):
                return data.end()
        return position

    def _learn(self, examples: list[str]) -> bool:
        """Each try waits twice as long as the last, so a text that has no shape loses little."""
        self._rows_to_wait = self._wait = min(2 * self._wait, _LONGEST_WAIT)
        if self._gaps is not None or self._has_ended or len(self._shapes) == _MOST_SHAPES:
            return False
        from .like_lines import Spool
        from .shapes import learn_shape

        shape = learn_shape(examples)
        if not shape or shape in self._shapes:
            return False
        self._shapes.append(shape)
        self._spool = self._spool or Spool()
        return True


def too_much_code(limit: int) -> str:
    return f"the paste holds more than {limit >> 10:,} KiB of code: open the binary instead"


def _is_listing(rows: list[Row]) -> bool:
    return any(row.assembly and row.numbers and not row.prose for row in rows)
