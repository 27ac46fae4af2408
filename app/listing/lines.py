"""How the commands print an instruction: plain, exact or as JSON."""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ..codec.instruction import Instruction
from ..codec.memo import Bounded
from ..codec.registry import family_of, programs_of
from ..codec.tokens import FieldValue
from ..isa.target import Target
from ..isa.waves import wave_key

if TYPE_CHECKING:
    from ..objects.binary import Code

Output: TypeAlias = bytes | memoryview
"""UTF-8. A view spares a long listing a copy."""

INDENT = "    "
REPEAT = "*\n"  # as in a hex dump
_SHORTEST_FOLD = 3
LONGEST_WORD = 16
"""The bytes that the column of words has room for, and that the bulk path reads. A longer word is rare."""


class Style(Enum):
    PLAIN = "plain"
    EXACT = "exact"
    JSON = "json"


_REMEMBERED_LINES = {Style.PLAIN: 1 << 17, Style.EXACT: 1 << 17, Style.JSON: 1 << 14}


class Listed(NamedTuple):
    """A piece of a listing."""

    text: Output
    code_bytes: int
    errors: int


def address_digits(end: int) -> int:
    """Enough for every address below `end`."""
    return max(4, len(f"{max(end - 1, 0):x}"))


@cache
def word_column_width(target: Target) -> int:
    family = family_of(target)
    return len(" ".join(family.printed_words(bytes(min(family.longest, LONGEST_WORD)))))


def printed_words(instruction: Instruction) -> str:
    """A digit with unknown bits is a question mark."""
    spell = family_of(instruction.target).printed_words
    digits = " ".join(spell(instruction.data))
    if not (unknown := instruction.unknown_bits):
        return digits
    marks = " ".join(spell(unknown.to_bytes(len(instruction.data), "little")))
    return "".join(digit if mark in "0 " else "?" for digit, mark in zip(digits, marks, strict=True))


def remark_text(remark: str) -> str:
    return remark and f"  ; {remark}"


def plain_line(instruction: Instruction, digits: int) -> str:
    words = printed_words(instruction).ljust(word_column_width(instruction.target))
    start, place = f"{instruction.address:x}".zfill(digits) + f":  {words}  ", instruction.place
    control = instruction.control and f"{instruction.control}  "
    remark = remark_text(instruction.remark)
    footer = f"{' ' * len(start)}{place.footer}\n" if place.footer else ""
    return f"{start}{control}{place.prefix}{instruction.text}{remark}{problem_comment(instruction)}\n{footer}"


def exact_line(instruction: Instruction) -> str:
    return INDENT + instruction.exact.replace("\n", "\n" + INDENT) + problem_comment(instruction) + "\n"


def json_line(instruction: Instruction, place: dict[str, Any]) -> str:
    import json  # other styles do without it

    fields = f'"fields": [{", ".join(map(field_json, instruction.fields))}]'
    return json.dumps(instruction.to_json(with_fields=False) | place).replace('"fields": []', fields, 1) + "\n"


@lru_cache(maxsize=1 << 15)
def field_json(value: FieldValue) -> str:
    """The fields are most of an instruction's JSON, and few of them are new."""
    import json

    return json.dumps(value.to_json())


def line(instruction: Instruction, style: Style, digits: int, place: dict[str, Any]) -> str:
    """`place` holds the keys that say where the instruction comes from."""
    if style is Style.JSON:
        return json_line(instruction, place)
    return plain_line(instruction, digits) if style is Style.PLAIN else exact_line(instruction)


class LineWriter:
    """`line` for many instructions of one target. Code repeats its words, and then only the address differs."""

    def __init__(self, style: Style, digits: int, place: dict[str, Any]) -> None:
        self._style, self._digits, self._place = style, digits, place
        self._templates: Bounded[object, str] = Bounded(_REMEMBERED_LINES[style])

    def line(self, instruction: Instruction, address: int) -> str:
        """One that `reads_anywhere` may be given another address than its own."""
        key = (instruction.data, *instruction.problems) if instruction.problems else instruction.data
        if template := self._templates.get(key):
            return template % address
        if not instruction.reads_anywhere:
            return line(instruction, self._style, self._digits, self._place)
        if self._style is Style.PLAIN and instruction.variant and instruction.variant.raw_offset:
            return plain_line(instruction.at(address), self._digits)
        return self._templates.remember(key, self._template(instruction)) % address

    def _template(self, instruction: Instruction) -> str:
        """Its line, for `%` to put the address in."""
        text = line(instruction.at(0), self._style, 1, self._place).replace("%", "%%")
        if self._style is Style.JSON:
            return text.replace('"address": 0', '"address": %d', 1)
        return f"%0{self._digits}x{text[1:]}" if self._style is Style.PLAIN else f"%.0s{text}"


def label(name: str, style: Style) -> str:
    return "" if style is Style.JSON else comment(f"{name}:") + "\n"


def folded(instructions: Iterable[Instruction]) -> Iterator[tuple[Instruction, int]]:
    """Each line with how many identical rows of data it stands for besides. A run keeps its last row."""

    def sameness(row: Instruction) -> object:
        return row.data if row.variant is None and not row.problems and not row.place.comment else row.address

    for _, group in groupby(instructions, sameness):
        first, *rest = group
        if len(rest) >= _SHORTEST_FOLD and rest[-1].address - first.address == len(rest) * len(first.data):
            yield from ((first, len(rest) - 1), (rest[-1], 0))
        else:
            yield from ((row, 0) for row in (first, *rest))


def rows(instructions: Iterable[Instruction], target: Target, style: Style) -> Iterable[tuple[Instruction, int]]:
    """A plain listing folds the padding between an R700 program's clauses."""
    if style is Style.PLAIN and programs_of(target):
        return folded(instructions)
    return ((instruction, 0) for instruction in instructions)


def place_in(code: "Code", address: int) -> dict[str, Any]:
    keys: dict[str, Any] = wave_key(code.target)
    if code.source:
        keys |= {"function": code.function, "machine": code.source.machine, "file_offset": code.file_offset(address)}
    elif code.function:  # of a paste
        keys["function"] = code.function
    return keys


def problem_comment(instruction: Instruction) -> str:
    if not instruction.problems:
        return ""
    return comment("; ".join(f"{problem.severity}: {problem.message}" for problem in instruction.problems), "  ")


def comment(text: str, before: str = "") -> str:
    return f"{before}// {printable(text)}"


def printable(text: str) -> str:
    """Names come from the input, and must not steer a terminal or start a line of their own."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else letter.encode("unicode_escape").decode() for letter in text)


def mode_heading(target: Target, is_assumed: bool) -> str:
    """Empty for a target that has no choice of modes."""
    return target.mode and target.mode + " (assumed)" * is_assumed


class Headings:
    """The lines between functions. In an exact listing they are comments, and `.org` where the address jumps."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._title: str | None = None
        self._function: str | None = None
        self._mode = ""
        self._end: int | None = None

    def before(
        self, title: str | None, function: str | None, readable: str | None, address: int, size: int, mode: str = ""
    ) -> str:
        """`mode` is a `mode_heading`. Each function has its own, so that it keeps it when it is cut out."""
        if self._style is Style.JSON:
            return ""
        lines = []
        if title and title != self._title:
            lines += ["", comment(f"code for {title}")]
        if function and (lines or function != self._function or address < (self._end or 0)):
            lines += ["", comment(f"Function: {function}")]
            if readable and readable != function:
                lines.append(comment(readable))
        if mode and (lines or mode != self._mode):
            lines.append(comment(mode))
        if self._style is Style.EXACT and (address != (self._end or 0) or (lines and self._end is not None)):
            lines.append(f".org {address:#x}")
        if self._end is None and lines[:1] == [""]:
            del lines[0]
        self._title, self._function, self._end, self._mode = title, function, address + size, mode
        return "\n".join([*lines, ""])
