"""Assembles whatever text people have: plain assembly, or a disassembler's listing with its addresses and words."""

import re
from collections.abc import Iterator
from enum import IntEnum

from ...asm import api
from ...asm.assembler import Assembly
from ...asm.expander import NO_ENVIRONMENT, Environment
from ...asm.modes import Modes
from ...asm.statements import with_plain_line_ends
from ...asm.tool_text import tool_texts
from ...codec.api import check_request
from ...codec.instruction import Instruction, LineError, OpenControl
from ...codec.registry import programs_of
from ...codec.watch import TooManyErrors, Watch
from ...isa.errors import UserError
from ...isa.target import Target
from ...objects.machines import target_for

# Each pattern starts with fixed text, which is searched for far faster than their alternation would be.
_LISTING_MARKS = [
    r"/\*\s*(?:0x[0-9a-f]{16}|[0-9a-f]{4,16}(?=\*/[^\S\n]*+\S))\s*\*/",  # nvdisasm, cuobjdump
    r"//\s*[0-9a-f]{8,16}: [0-9a-f]{2}",  # llvm-objdump
    r"encoding: \[",  # llvm-mc
    r":  (?<=[0-9a-f]{4}:  )[0-9a-f]{8,16} ",  # isaview
    r">:(?<=\d>:)\s",  # gdb
    r"function : ",  # cuobjdump, without its columns
]
_HEADER_MARKS = [
    "code for ",
    r"\.target\s",
    *(rf"\.{name}\s" for tools in tool_texts() for name in tools.header_directives),
]
_LONGEST_HEADER = 200
_BEFORE_HEADER = re.compile(r"[\s>]*+(?://\s*+)?")


class Care(IntEnum):
    """What is done to make the code safe to run. Each includes those before it."""

    NONE = 0
    SCHEDULE = 1  # work out the control codes that the text leaves open
    CHECK = 2  # tell of hazards
    FIX = 3  # first add the waits that the text lacks


def encode(
    target: Target,
    text: str,
    address: int | None = None,
    kind: str = "",
    watch: Watch | None = None,
    mode: str = "",
    care: Care = Care.CHECK,
) -> list[Instruction | LineError]:
    return list(assemble(target, text, address, kind, watch, mode=mode, care=care).placed())


def assemble(
    target: Target,
    text: str,
    address: int | None = None,
    kind: str = "",
    watch: Watch | None = None,
    for_file: bool = False,
    mode: str = "",
    environment: Environment = NO_ENVIRONMENT,
    care: Care = Care.SCHEDULE,
    most_bytes: int | None = None,
) -> Assembly:
    """`address` moves a listing. A file has no gaps: `for_file` closes up deleted lines, and adds omitted zeros.

    Without `mode`, each function is in the mode that the text tells, or else in the target's own.
    """
    watch = watch or Watch()
    check_request(target, address or 0, kind)
    text = with_plain_line_ends(text)
    lowered = text.lower()
    try:
        text, errors = _without_foreign_code(target, text, list(_headers(lowered)), watch)
    except TooManyErrors as stop:
        text, errors = "", [*sorted(watch.errors), stop.last]
    modes = Modes(text, mode) if target.modes else Modes()
    target = target.in_mode(modes.at(1))
    if not programs_of(target) and _is_listing(lowered):
        from .assembler import ListingAssembler

        assembly = ListingAssembler(target, kind, watch, for_file, modes).assemble(text, address)
    else:
        assembly = api.assemble(target, text, address or 0, kind, watch, modes, environment)
    if most_bytes and sum(len(own.data) for own in assembly.results if isinstance(own, Instruction)) > most_bytes:
        raise UserError(f"the text comes to more than {most_bytes >> 10} KiB: use the command isaview encode")
    _make_safe(assembly, target, kind, watch, care)
    assembly.results[:0], assembly.addresses[:0] = errors, [0] * len(errors)
    assembly.lines[:0] = [error.line for error in errors] if assembly.lines else []
    return assembly


def named_target(text: str) -> Target | None:
    """The first that a tool's header in the text names."""
    named = (target_for(machine) for _, machine in _headers(with_plain_line_ends(text).lower()))
    return next(filter(None, named), None)


def lines_as_read(target: Target, text: str) -> list[str]:
    """The lines that an assembly's numbers count. A listing's are without what pasting has added."""
    if programs_of(target) or not _is_listing(text.lower()):
        return with_plain_line_ends(text).split("\n")
    from ...paste.reader.clean import clean_lines

    return [line.lstrip("> \t") for line in clean_lines(text)]


def _make_safe(assembly: Assembly, target: Target, kind: str, watch: Watch, care: Care) -> None:
    open_bits = {
        index: problem.mask
        for index, result in (assembly.with_problems() if care else ())
        for problem in result.problems
        if isinstance(problem, OpenControl)
    }
    assembly.scheduled = len(open_bits)
    checks = care >= Care.CHECK and len(assembly.results) > 1
    if open_bits or checks:
        from .safety import Safety  # a single whole instruction does without the analyses

        safety = Safety(assembly, target, kind, watch)
        if open_bits or care is Care.FIX:
            safety.schedule(open_bits, fixes=care is Care.FIX)
        if care is Care.FIX:
            safety.add_lines()
        if checks:
            safety.check(everything=care is Care.FIX)


def _is_listing(lowered: str) -> bool:
    return any(re.search(mark, lowered) for mark in _LISTING_MARKS)


def _without_foreign_code(
    target: Target, text: str, headers: list[tuple[int, str]], watch: Watch
) -> tuple[str, list[LineError]]:
    """Blanks out what stands under a header for another GPU, with an error at each such header."""
    if all(target_for(machine) is target.usual for _, machine in headers):
        return text, []
    lines, errors, previous = text.split("\n"), [], None
    for (number, machine), (end, _) in zip(headers, [*headers[1:], (len(lines) + 1, "")], strict=True):
        if (named := target_for(machine)) is not target.usual:
            if machine.rstrip("af") != previous:
                advice = f"choose {named.id}" if named else "isaview does not know that GPU"
                message = f"this header says that the code is for {machine}, not {target.name}: {advice}"
                column = len(lines[number - 1]) - len(lines[number - 1].lstrip()) + 1
                errors.append(watch.count(LineError(number, column, f"{message}, or remove the header")))
            lines[number - 1 : end - 1] = [""] * (end - number)
        previous = machine.rstrip("af") if named is not target.usual else None
    return "\n".join(lines), errors


def _headers(lowered: str) -> Iterator[tuple[int, str]]:
    """The number of each line that names a GPU as a tool does, and that GPU."""
    number, counted = 1, 0
    for start, end in sorted(found.span() for mark in _HEADER_MARKS for found in re.finditer(mark, lowered)):
        number, counted = number + lowered.count("\n", counted, start), start
        lead = lowered[max(start - _LONGEST_HEADER, 0) : start].rpartition("\n")[2]
        line = lowered[start : start + _LONGEST_HEADER].partition("\n")[0]
        if _BEFORE_HEADER.fullmatch(lead) and (machine := _machine_in(line, line[end - start :].partition(" ")[0])):
            yield number, machine


def _machine_in(header: str, first_word: str) -> str | None:
    if target_for(first_word):  # as in every exact listing, which spares compiling the patterns below
        return first_word
    from ...paste.reader.headings import Headings

    headings = Headings()
    headings.read(header)
    return headings.scope.machine
