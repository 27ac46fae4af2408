"""Takes a disassembler's listing apart: each statement, with the address and the words that stand beside it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...asm.statements import Statement, statements_in, uncommented_lines
from ...asm.tool_text import in_any_family
from ...codec.registry import syntax_of
from ...isa.target import Target
from ...paste.reader.clean import clean_lines
from ...paste.reader.headings import AFTER_REPORT, REPORT, Headings
from ...paste.reader.own_listing import own_line

ELISION = "..."
_ZEROS = "\t\t..."  # exactly as llvm-objdump stands in for zero dwords
_MOST_ZERO_BYTES = 16 << 20

_H = "[0-9a-fA-F]"
_START = re.compile(
    rf"""[\s>]*+(?:
        /\*\s*+(?P<address>{_H}{{4,16}})\s*+\*/
      | (?:[=*]>\s*+)?0[xX](?P<pc>{_H}{{1,16}})(?:\s*+<.*?(?:\+(?P<offset>\d{{1,10}}))?>)?:(?!:)
            (?P<bytes>(?:\s++{_H}{{2}}(?=\s)){{4,16}})?
    )?""",
    re.VERBOSE,
)
_WORDS = re.compile(
    rf"""/\*\s*+0[xX](?P<half>{_H}{{16}})\s*+\*/(?:\s*+/\*\s*+0[xX](?P<high>{_H}{{16}})\s*+\*/)?
      | //\s*+(?P<address>{_H}{{8,16}}):(?P<words>(?:\s++(?:{_H}{{8}}|{_H}{{2}})\b){{1,8}})
      | ;\s*+encoding:\s*+\[(?P<bytes>(?:0x{_H}{{2}},?){{1,16}})\]""",
    re.VERBOSE,
)
_SYMBOL = re.compile(rf"(?:({_H}{{8,16}})\s++)?<(.+)>:\s*+")
_METADATA = in_any_family(lambda tools: tools.metadata_directives)
_HEADING = re.compile(
    r"(?://\s*+)?(?:code for |Function\s?:)|Disassembly of section |Dump of assembler code "
    rf"|\.(?:section\s|(?:text|data|rodata|{_METADATA})\s*+$)",
    re.IGNORECASE,
)
_NO_CODE = re.compile(
    in_any_family(lambda tools: tools.banners) + r"|={4,}|\.{4,}|End of assembler dump|\$ |\((?:\w++-|roc)?gdb\) "
    rf"|.*:\s++file format \S++\s*+$|{_H}{{8,16}}:\s++R_\w+|\.set\s|[\w.$]++ = |\.fill\s++\d++,\s*+4,",
    re.IGNORECASE,
)
_REPORT, _AFTER_REPORT = re.compile(REPORT), re.compile(AFTER_REPORT)
_DATA_LINE = re.compile(r"\s*+(?:\.|[\w.$]++:|$)")


class Row(NamedTuple):
    statement: Statement
    address: int | None = None
    words: bytes = b""  # in memory order
    base: int = 0  # gdb's address of the function, from which a branch's text may count
    follows_heading: bool = False
    is_half: bool = False


def read_rows(target: Target, text: str, spells_zeros: bool) -> Iterator[Row]:
    syntax, columns = syntax_of(target), _Columns(_MOST_ZERO_BYTES * spells_zeros)
    for number, line in enumerate(clean_lines(text), 1):
        if line and not line.isspace():
            columns.read(number, line)
    bodies = uncommented_lines("\n".join(row.statement.text for row in columns.rows), syntax.comment_marks)
    follows_heading = False
    for row, body in zip(columns.rows, bodies, strict=False):
        (number, column, _, is_label, _), address, words, base, _, is_half = row
        follows_heading |= row.follows_heading
        for statement in [row.statement] if is_label else statements_in(number, body, syntax.separator, column):
            if statement.is_label:
                yield Row(statement, follows_heading=follows_heading)
            else:
                yield Row(statement, address, words, base, follows_heading, is_half)
                address, words, is_half = None, b"", False
            follows_heading = False


class _Columns:
    """Cuts the address and the words off each line. A row's statement is still all the rest, comments included."""

    def __init__(self, most_zero_bytes: int) -> None:
        self.rows: list[Row] = []
        self._headings = Headings()
        self._scope = self._headings.scope
        self._in_metadata = self._in_report = False
        self._lacks_half: int | None = None  # the index of a row whose high half is still to come
        self._end: int | None = None
        self._zeros: Row | None = None
        self._zero_bytes_left = most_zero_bytes

    def read(self, number: int, line: str) -> None:
        start = _START.match(line)
        assert start
        column, address, words, base = start.end(), None, b"", 0
        if self._in_report or _REPORT.match(line, column):
            self._in_report = not (start["address"] or _AFTER_REPORT.match(line, column) or _WORDS.search(line))
            if self._in_report:
                return None
        if written := start["address"] or start["pc"]:
            address = int(written, 16)
        if start["pc"]:
            words, base = bytes.fromhex(start["bytes"] or ""), int(written, 16) - int(start["offset"] or 0)
        if beside := _WORDS.search(line, column):
            body, words = line[column : beside.start()], _words_in(beside)
            if not body and address is None:
                return self._add_half(words)
            address = int(beside["address"], 16) if beside["address"] else address
        elif address is None and (own := own_line(line)):
            column = own.column - 1 + len(" ".join(own.words))
            body, address, words = line[column:], int(own.address, 16), _numbers(own.words)
        elif address is None and self._is_heading(number, column, body := line[column:]):
            return None
        else:
            body = line[column:]
        if not words and not self._headings.scope.holds_code and (self._in_metadata or _DATA_LINE.match(body)):
            return None
        if line == _ZEROS and self._end is not None:
            self._zeros = Row(Statement(number, column, body))
            return None
        is_half = bool(beside and beside["half"] and not beside["high"])
        self._add(Statement(number, column, body), address, words, base if start["offset"] else 0, is_half)
        if words or address is not None:
            self._lacks_half = len(self.rows) - 1 if is_half else None
        return None

    def _add(
        self, statement: Statement, address: int | None, words: bytes = b"", base: int = 0, is_half: bool = False
    ) -> None:
        if self._zeros and address is not None:
            self._add_zeros(self._zeros, address)
        if address is not None:
            self._end = address + len(words)
        self.rows.append(Row(statement, address, words, base, self._headings.scope is not self._scope, is_half))
        self._scope = self._headings.scope

    def _add_zeros(self, elision: Row, end: int) -> None:
        starts = range(self._end or 0, end, 4)
        if (end - starts.start) % 4 or not 0 < end - starts.start <= self._zero_bytes_left:
            self.rows.append(elision)
        else:
            self._zero_bytes_left -= 4 * len(starts)
            self.rows += [Row(elision.statement._replace(text=".long 0"), start, bytes(4)) for start in starts]
        self._zeros = None

    def _add_half(self, half: bytes) -> None:
        """One whose line was deleted is dropped."""
        if self._lacks_half is not None:
            statement, address, low, base, follows_heading, _ = self.rows[self._lacks_half]
            self.rows[self._lacks_half] = Row(statement, address, low + half, base, follows_heading)
        self._lacks_half = None

    def _is_heading(self, number: int, column: int, line: str) -> bool:
        if symbol := _SYMBOL.fullmatch(line):
            self._headings.read(line)
            self._add(Statement(number, column, symbol[2], is_label=True), int(symbol[1], 16) if symbol[1] else None)
        elif _HEADING.match(line):
            self._headings.read(line)
            self._in_metadata, self._zeros = bool(re.match(rf"\.{_METADATA}", line)), None
        else:
            return bool(_NO_CODE.match(line))
        return True


def _words_in(beside: re.Match[str]) -> bytes:
    if beside["half"]:
        return bytes.fromhex((beside["high"] or "") + beside["half"])[::-1]
    return _numbers(beside["words"].split() if beside["words"] else re.findall(r"0x(..)", beside["bytes"]))


def _numbers(written: list[str]) -> bytes:
    return b"".join([bytes.fromhex(number)[::-1] for number in written])
