"""How the rows of a diff are laid out, on a page or in a terminal."""

from itertools import groupby, zip_longest

from ..codec.instruction import Instruction
from .diff_lines import Change, Row
from .function import Function

_CONTEXT_ROWS = 3
_SHORTEST_FOLD = 4


def folded_rows(rows: list[Row], is_whole: bool = False) -> list[Row | int]:
    """A number stands for that many equal rows. Removed and added lines that meet stand side by side."""
    folded: list[Row | int] = []
    runs = [list(run) for _, run in groupby(rows, lambda row: (bool(row.change), None in row[:2]))]
    for number, run in enumerate(runs):
        head, tail = _CONTEXT_ROWS * (number > 0), _CONTEXT_ROWS * (number < len(runs) - 1)
        if None in run[0][:2]:
            removed = [row.old for row in run if row.old is not None]
            added = [row.new for row in run if row.new is not None]
            folded += [Row(old, new, _lone_change(old, new)) for old, new in zip_longest(removed, added)]
        elif run[0].change or is_whole or len(run) < head + tail + _SHORTEST_FOLD:
            folded += run
        else:
            folded += [*run[:head], len(run) - head - tail, *run[len(run) - tail :]]
    return folded


def _lone_change(old: int | None, new: int | None) -> Change:
    return Change.ADDED if old is None else Change.REMOVED if new is None else Change.INSTRUCTION


def note_of(function: Function, line: int, instruction: Instruction) -> str:
    """What a line's text does not tell, and a diff may turn on: its callee, its symbol or its cases."""
    call, cases = function.calls.get(line), function.metadata.jump_tables.get(instruction.address)
    relocations = function.metadata.relocations_in(instruction.address, len(instruction.data))
    named = (call and call.name) or ", ".join(own.text for own in relocations) or ", ".join(map(hex, cases or ()))
    return (named or instruction.remark)[:200]
