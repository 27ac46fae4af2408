"""Following a line's value or its waits: the lines that write it, read it, or are waited for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ...analysis.function import Function
from ...analysis.values import Trace
from ...analysis.waits import Wait
from ...isa.errors import UserError
from .subject import Subject

_QUESTION = re.compile(r"(?:f\d+-)?at-([0-9a-f]{1,16})(?:-(r|w|rw)-([\w.\[\],]{1,2000}))?")
_MOST_LISTED = 200
_UNCERTAIN = "There may be others: a path passes a call, an unresolved jump or unknown effects."


class Entry(NamedTuple):
    address: int
    text: str


class Group(NamedTuple):
    title: str
    mark: str
    """The class of its lines in the listing."""
    anchors: str
    entries: list[Entry]
    notes: list[str]


class Answer(NamedTuple):
    line: Entry
    use: str
    registers: list[str]
    groups: list[Group]


def follow(subject: Subject, question: str) -> Answer:
    """`at-1f0` asks for a line's waits, and `at-1f0-r-R4,R5` also for the value that it reads (`r`) or writes (`w`)."""
    function = subject.function
    if not (asked := _QUESTION.fullmatch(question)):
        raise UserError("expected what to follow, such as at-1f0-r-R4")
    if (line := function.line_at(int(asked[1], 16))) is None:
        raise UserError(f"no instruction starts at 0x{asked[1]}")
    registers = list(dict.fromkeys(asked[3].split(","))) if asked[3] else []
    groups = _value_groups(subject, line, asked[2], registers) if registers else []
    for wait in function.waits.at(line):
        groups.append(_group(subject, wait_title(function, wait), "awaited-line", wait.lines, _wait_notes(wait)))
    return Answer(_entry(function, line), asked[2] or "", registers, groups)


def _value_groups(subject: Subject, line: int, use: str, registers: list[str]) -> list[Group]:
    function = subject.function
    killed = [name for name in registers if function.steps[line].kills & function.registers.named(name)]
    # Of a register that is both read and overwritten, the operand that was chosen tells which value is meant.
    earlier = registers if "r" in use else [name for name in registers if name not in killed]
    later = registers if "w" in use else [name for name in registers if name not in killed]
    written, read = _joined(function.writers, line, earlier), _joined(function.readers, line, later)

    before = ["It may come from before this code."] * written.is_outside + [_UNCERTAIN] * (not written.is_certain)
    if "r" not in use:
        before.insert(0, "This line, or, where it is skipped, an earlier one." if earlier else "This line.")
    elif not (written.lines or before):
        before.append("Nothing in this function.")
    after = ["It may be read after this code."] * read.is_outside + [_UNCERTAIN] * (not read.is_certain)
    if not (read.lines or after):
        after.append("Nothing after this line." if later else "Nothing: this line overwrites it.")
    return [
        _group(subject, "Written by", "writer", written.lines, before),
        _group(subject, "Will be read by", "reader", read.lines, after),
    ]


def _joined(trace: Callable[[int, str], Trace], line: int, registers: Iterable[str]) -> Trace:
    traces = [trace(line, name) for name in registers]
    lines = tuple(sorted({found for own in traces for found in own.lines}))
    return Trace(lines, any(own.is_outside for own in traces), all(own.is_certain for own in traces))


def _group(subject: Subject, title: str, mark: str, lines: Sequence[int], notes: list[str]) -> Group:
    function = subject.function
    more = [f"And {len(lines) - _MOST_LISTED:,} more."] * (len(lines) > _MOST_LISTED)
    anchors = " ".join(map(subject.anchor, lines))
    return Group(title, mark, anchors, [_entry(function, line) for line in lines[:_MOST_LISTED]], more + notes)


def _entry(function: Function, line: int) -> Entry:
    return Entry(function.addresses[line], function.instruction(line).text)


def wait_title(function: Function, wait: Wait) -> str:
    return f"Waits on {function.conventions.describe_wait(wait.counter, wait.allowed)}, for"


def _wait_notes(wait: Wait) -> list[str]:
    notes = ["It may wait for work from before this code."] * wait.is_outside + [_UNCERTAIN] * (not wait.is_certain)
    return notes if wait.lines or notes else ["Nothing: no such work is unfinished here."]


def awaited_in_words(subject: Subject, waits: Sequence[Wait], most: int) -> str:
    """`LDG at 01f0, 0200; LDS at 0230, and 4 more`."""
    function = subject.function
    lines = sorted({line for wait in waits for line in wait.lines})
    by_mnemonic = defaultdict(list)
    for line in lines[-most:]:
        by_mnemonic[function.steps[line].mnemonic].append(subject.spell(line))
    named = "; ".join(f"{mnemonic} at {', '.join(addresses)}" for mnemonic, addresses in by_mnemonic.items())
    parts = [named] * bool(named) + [f"{len(lines) - most:,} more"] * (len(lines) > most)
    parts += ["work from before this code"] * any(wait.is_outside for wait in waits)
    parts += ["perhaps other work"] * (not all(wait.is_certain for wait in waits))
    return ", and ".join(parts) or "nothing"
