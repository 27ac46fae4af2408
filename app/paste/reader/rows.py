"""Splits each line into an address, assembly text, numbers and everything else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ...asm.tool_text import HEX, NOTHING, ToolText, in_any_family, tool_texts
from ...isa.errors import UserError
from ..links import BYTES_PREFIX
from .clean import without_gutter
from .headings import Headings, Scope
from .model import MAX_CODE_BYTES
from .own_listing import OwnLine, could_be_demangled, function_heading, has_copies, is_mangled, own_line

if TYPE_CHECKING:
    from .like_lines import LikeLines

CONTROL_CODE = r"\[B[-0-5]{6}:R[-0-7]:W[-0-7]:[-Y]:S\d\d\]"
SYMBOL = r"<[^<>\s]++>"
LOCAL_LABEL = r"\.L(?:_x|BB|tmp)?[\d_]++:"
MARGIN_NOTE = "//" + in_any_family(lambda tools: tools.margin_notes)

_H = HEX
_X = "0[xX]"
_END = r"(?![\w$]|\.[\w.])"
_OPERAND = r"[-~!|]{0,2}" + in_any_family(lambda tools: tools.operand_starts)
# How assembly starts, and the dword that ends it, by the name of its group in `_TOKEN`.
_ASSEMBLY = {
    f"assembly_{number}": ("|".join(tools.instruction_starts), tools.word_after_operands)
    for number, tools in enumerate(tool_texts())
    if tools.instruction_starts
} | {
    "assembly_in_capitals": (
        rf"(?!{_H}{{2}}\b|{_H}{{4}}\s++{_H}{{2,4}}\b|{_H}{{5,}}\b)"  # `D69E B7B1` is hex, and `FADD R0` is not
        rf"[A-Z][A-Z0-9_]++(?:\.\w++)*+(?:[*/][24])?(?=\s*+;|\s++{_OPERAND})",
        ToolText.word_after_operands,
    )
}
_ASSEMBLY_START = "|".join(f"(?P<{group}>{start})" for group, (start, _) in _ASSEMBLY.items())
# The search for a symbol's end stops at the next of these, so no text is searched twice.
_BEFORE_SYMBOL = rf"(?:\d|{_H}{{8}})\w{{0,18}}+\s*+<"
_TOKEN = re.compile(
    rf"""
    (?=[\w/*\#;@<\[`(.$])(?:  # how any token starts, which passes over spaces quickly
      /\*?(?P<address_comment>{_H}{{4,7}})(?:\*/|/(?=\s))  # Markdown eats the stars
    | (?P<open>/\*) | (?P<close>\*/) | (?P<comment>//|(?<!\S)\#|;)
    | @(?P<wave_base>{_X}{_H}{{1,16}})\s*+\+\s*+(?P<wave_offset>{_X}{_H}{{1,16}})\s*+\]
    | (?P<ignored>
          {CONTROL_CODE} | {SYMBOL}(?!:) | (?i:https?)://\S++ | (?<=\w)\[\s?(?:{_X})?{_H}{{1,6}}\s?\]
        | (?<![\w.])(?:(?:\d{{4}}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?![:\da-f])[.\d]*+Z?
                      |{_H}{{4}}:{_H}{{2}}:{_H}{{2}}\.\d:?)
        | ```\w*+ | \((?:byte|char|unsigned|u?int\d*+(?:_t)?)\) | \b(?i:d[bwdq])(?=\s++{_H}++[hH]\b) )
    | (?P<directive>\.(?i:byte|short|hword|word|long|int|dword|quad|octa|inst|[248]byte)\b)
    | (?<![\w.$])(?:
          {_ASSEMBLY_START}
        | (?i:(?:address|addr|pc|offset)\s?[=:]?\s?|at\s(?={_X}{_H}++\W.{{0,80}}?{_H}{{8}}))
              (?P<named_address>{_X}{_H}{{1,16}}|{_H}{{8,16}}){_END}
        | (?P<colon_bytes>{_H}{{2}}(?:[:-]{_H}{{2}}){{3,}}+){_END}
        | (?P<has_symbol>(?={_BEFORE_SYMBOL}))?(?P<address>(?:{_X})?{_H}{{1,16}})[hH]?
              (?(has_symbol)\s*+<(?P<symbol>(?:(?!>:|(?<![\w.$]){_BEFORE_SYMBOL}).){{1,4096}}+)>):(?!{_H})
        | (?:{_X}|\d{{1,3}}'[hH]|\$)(?P<prefixed>{_H}++(?:[_'`]{_H}++)*+)
              (?i:_?[ui](?:8|16|32|64|128)|[ul]{{1,3}}|n)?{_END}
        | (?:0(?={_H}{{2}}(?:{_H}{{2}})*+[hH]))?(?P<suffixed>(?=[a-fA-F]*+\d){_H}{{2,}}+|{_H}{{8}})[hH]{_END}
        | (?P<fixed>(?i:{BYTES_PREFIX}))?
              (?P<bare>{_H}++(?:[_`]{_H}{{4,}}+)*+)(?i:(?<={_H}{{5}})[ul]{{1,3}})?{_END} )
    | (?P<other>[\w$]++(?:\.\w++)*+(?:(?<=\dE)\+\d++)?) )
    """,
    re.VERBOSE,
)
_MAY_END = r"""\s;"</*`':|,"""
_COMMON_ENDS = (
    rf"""(?=[{_MAY_END}])"""
    r"""(?:[;"<]|//|/\*|\*/|`(?!\()|'(?!\w)|\s(?:\#|\|\s(?!\s*+(?:\w++\(|[A-Z]++_[A-Z]))|\|$|[=-]>|=\s|\[PC=|pgm\[|\.(?:long|byte)\s)"""
    r"|(?<!:):\s"  # two colons join the halves of a dual instruction
    rf"|\|(?=(?:{_X})?{_H}{{8}})"
    rf"|,\s?(?=(?:{_X})?{_H}{{16}}\W{{1,3}}(?:{_X})?{_H}{{16}}\b|(?=\d{{0,7}}[a-fA-F]){_H}{{8,}}+{_END})"
    rf"|(?<=[^\s,+])\s++(?=[\[(]?(?:{_H}{{8,}}+{_END}|{_X}{_H}{{16,}}|(?:(?:{_X})?{_H}{{2}}[ ,]{{1,2}}){{3}}"
)
_ASSEMBLY_END = {group: re.compile(f"{_COMMON_ENDS}|{dword})))") for group, (_, dword) in _ASSEMBLY.items()}
_MARGIN_NOTE = re.compile(MARGIN_NOTE)
_EMPTY = re.compile(rf"\s*+(?:{LOCAL_LABEL}\s*+)?")
_DIRECTIVE_END = re.compile(r";|//|/\*|\*/|#")
_NEARLY_HEX = re.compile(rf"(?=\D*+\d)(?:{_H}*+[g-zG-Z]){{1,2}}{_H}*+")
_NUMBER_FOLLOWS = re.compile(rf"[\s,]*+({_X}|{_H}{{2,}}+\b)")
_REPEAT = re.compile(r"[\s>]*+\*\s*+")
_REPEAT_COUNT = re.compile(r"[\s>]*+\(then repeated (\d{1,9}) times\)\s*+")
_SYMBOL_OFFSET = re.compile(r"\+(?:0x)?[0-9a-f]++$", re.IGNORECASE)
_OPENING_LINES = 8
_DIGIT_SEPARATORS = str.maketrans("", "", "_'`")


class Number(NamedTuple):
    digits: str
    prefixed: bool
    column: int
    in_comment: bool
    run: int
    """Numbers with only punctuation between them share a run."""
    mistyped: bool = False


@dataclass(slots=True)
class Row:
    """A line, or one instruction's share of a listing that lost its line breaks."""

    line: int
    text: str
    scope: Scope = field(default_factory=Scope)
    address: str | None = None
    address_is_certain: bool = False
    symbol: str | None = None
    assembly: str | None = None
    numbers: list[Number] = field(default_factory=list)
    prose: int = 0
    """How many other words stand outside comments."""
    known_order: str | None = None
    is_link: bool = False
    own_words: list[str] | None = None
    """On a line of isaview's own listing, its words, which need no choosing."""
    repeats: bool = False
    """A dump's `*` follows: the row stands for all rows up to the next address."""
    copies: int = 0
    """How many more times the row stands, by Mesa's `(then repeated 3 times)`."""
    followers: "LikeLines | None" = None
    """The lines right below, which are laid out like the record that this row ends."""


def is_repeat(line: str) -> bool:
    """Whether a cleaned line stands for copies of the one before, so that a short text may hold much code."""
    return bool(_REPEAT.fullmatch(line) or _REPEAT_COUNT.fullmatch(line)) or has_copies(line)


def assembly_like(text: str) -> str:
    """A pattern for just what the splitter takes as assembly, in the family whose statement this text starts with."""
    first = _TOKEN.match(text)
    _, dword = _ASSEMBLY.get(first.lastgroup or "" if first else "", ("", NOTHING))
    starts = "|".join(start for start, own in _ASSEMBLY.values() if own == dword) or NOTHING
    plain, goes_on = f"[^{_MAY_END}]", f"(?!{_COMMON_ENDS}|{dword}))))"
    # No ending starts with a space and a letter that is no hex digit, but for these.
    usual = r",?+ (?![a-fA-F0-9\s#|=\[.(;/<]|->|pgm\[)"
    rest = rf"(?:{usual}|{goes_on}[^\s]|(?=[ \t]++[^\s;/<])(?>(?:{goes_on}[ \t])+)(?![ \t]))"
    on_one_line = re.sub(r"\\s(?=[+*?])", r"[ \\t]", starts)
    return rf"(?<![\w.$])(?>(?x:{on_one_line})){plain}*+(?:{rest}{plain}*+)*+"


class RowSplitter:
    """Takes a text line by line. The limits on lines and tokens follow from `max_code`."""

    def __init__(self, max_code: int = MAX_CODE_BYTES) -> None:
        self.rows: list[Row] = []
        """Those that hold a number, an address or assembly."""
        self.headings = Headings()
        self._most_lines = max_code // 4
        self._most_tokens = self._tokens_left = 5 * max_code // 4
        self._in_block_comment = False
        self._demangled_line = 0

    def read(self, number: int, line: str) -> bool:
        """Tells whether the line has numbers."""
        rows, headings = self.rows, self.headings
        if "//" in line and (note := _MARGIN_NOTE.search(line)):
            line = line[: note.start()].rstrip()
        if _EMPTY.fullmatch(line):
            return False
        # Our own headings can be most of a listing's text, and a template's arguments look like words.
        if (name := function_heading(line)) is not None:
            headings.start_function(name or None)
            self._demangled_line = (number + 1) * is_mangled(name)
            return False
        if number == self._demangled_line and could_be_demangled(line):
            return False
        if rows and _REPEAT.fullmatch(line):
            rows[-1].repeats = True
            return False
        if rows and (count := _REPEAT_COUNT.fullmatch(line)):
            rows[-1].copies = int(count[1])
            return False
        line, known_order = without_gutter(line)
        own = own_line(line)
        found = [self._own_row(number, line, own)] if own else list(self._split(number, line))
        # Looking for headings is slow, and a long listing has none on its lines of words.
        if number <= _OPENING_LINES or found[0].prose or not found[0].numbers:
            headings.read(line[: own.column - 1] if own else line)  # our notes and some operands name other GPUs
        for row in found:
            if row.numbers or row.assembly or row.address:
                row.known_order = row.known_order or known_order
                row.scope = headings.reach_words(bool(row.assembly)) if row.numbers else headings.scope
                rows.append(row)
        if len(rows) > self._most_lines:
            raise UserError(f"line {number}: more than {self._most_lines:,} lines are unlike those around them")
        return bool(found[0].numbers)

    def _own_row(self, number: int, line: str, own: OwnLine) -> Row:
        self._count(len(own.words))
        row = Row(number, line, address=own.address, own_words=own.words, copies=own.copies)
        if own.proves_order:
            row.known_order, row.address_is_certain = "numbers", True
        step = len(own.words[0]) + 1
        row.numbers = [Number(word, False, own.column + step * n, False, 0) for n, word in enumerate(own.words)]
        row.assembly = next(self._split(number, own.text)).assembly
        return row

    def _count(self, tokens: int) -> None:
        self._tokens_left -= tokens
        if self._tokens_left < 0:
            raise UserError(f"the text has more than {self._most_tokens:,} numbers and words; open the binary")

    def _split(self, number: int, line: str) -> Iterator[Row]:
        row = Row(number, line)
        in_line_comment = False
        position = run = 0
        while token := _TOKEN.search(line, position):
            kind, position = token.lastgroup, token.end()
            self._count(1)
            in_comment = in_line_comment or self._in_block_comment
            if kind in ("prefixed", "suffixed", "bare"):
                digits = token[kind].translate(_DIGIT_SEPARATORS)
                row.numbers.append(Number(digits, kind != "bare", token.start() + 1, in_comment, run))
                if token["fixed"]:
                    row.is_link, row.known_order = True, "bytes"
            elif kind == "colon_bytes":
                for index, digits in enumerate(re.split("[:-]", token[0])):
                    row.numbers.append(Number(digits, False, token.start() + 1 + 3 * index, in_comment, run))
            elif kind in ("open", "close"):
                self._in_block_comment = kind == "open" and not in_line_comment
                run += 1
            elif kind == "comment":
                if _opens_comment(token, row):
                    in_line_comment = True
                    run += 1
            elif kind in _ASSEMBLY_END:
                if row.assembly and row.numbers:
                    yield row
                    row = Row(number, line)
                end = _ASSEMBLY_END[kind].search(line, position)
                position = end.start() if end else len(line)
                row.assembly = row.assembly or line[token.start() : position].strip()
                run += 1
            elif kind == "directive":
                # After a line's words, a directive only spells them again.
                if _has_words(row, in_comment) and not line[token.start() - 2 : token.start()].startswith(";"):
                    end = _DIRECTIVE_END.search(line, position)
                    position = end.start() if end else len(line)
            elif kind == "other":
                if _is_mistyped(token, row, run):
                    prefixed = token[0][:2] in ("0x", "0X")
                    digits = token[0][2 * prefixed :]
                    row.numbers.append(Number(digits, prefixed, token.start() + 1, in_comment, run, True))
                else:
                    row.prose += not in_comment
                    run += 1
            elif kind != "ignored":
                if row.address and kind != "named_address" and (_has_words(row, True) or _has_words(row, False)):
                    yield row
                    row = Row(number, line)
                if kind != "address" or not _has_words(row, in_comment):
                    _take_address(row, token)
                run += 1
        yield row


def _opens_comment(token: re.Match[str], row: Row) -> bool:
    """Whether the mark starts a comment. A semicolon also ends C statements and separates a spreadsheet's cells."""
    if token[0] != ";" or row.assembly or not row.numbers:
        return True
    spaced = token.string[token.start() - 1].isspace()
    return spaced and not _NUMBER_FOLLOWS.match(token.string, token.end())


def _is_mistyped(token: re.Match[str], row: Row, run: int) -> bool:
    """Whether something that is not hex stands where a word should."""
    text = token[0]
    if "+" in text:
        return not row.assembly and not row.prose  # a spreadsheet has turned 7e000202 into 7.00E+202
    nearly_hex = bool(_NEARLY_HEX.fullmatch(text))
    if text[:2] in ("0x", "0X") or (nearly_hex and len(text) >= 8):
        return True
    follows = bool(row.numbers) and row.numbers[-1].run == run and len(row.numbers[-1].digits) == len(text)
    next_number = _NUMBER_FOLLOWS.match(token.string, token.end())
    precedes = next_number is not None and len(next_number[1]) == len(text)
    return len(text) in (2, 4, 8, 16) and nearly_hex + follows + precedes >= 2


def _has_words(row: Row, in_comment: bool) -> bool:
    numbers = [number for number in row.numbers[-8:] if number.in_comment == in_comment]
    return len(numbers) >= 4 or any(len(number.digits) >= 8 for number in numbers)


def _take_address(row: Row, token: re.Match[str]) -> None:
    if row.address_is_certain:
        return
    if token["wave_base"]:
        row.address = hex(int(token["wave_base"], 16) + int(token["wave_offset"], 16))
        row.address_is_certain = True
    elif token["address"]:
        row.address = token["address"]
        row.address_is_certain = token["symbol"] is not None
        row.symbol = _SYMBOL_OFFSET.sub("", token["symbol"] or "") or None
    else:
        row.address = token["address_comment"] or token["named_address"]
        row.address_is_certain = True
