"""Which mode each function of a text is for: the one that the text declares, or else that its assembly shows."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from .tool_text import tool_texts

_MOST_SIGNS = 9  # of one function: enough to outvote a mistyped line
# Each pattern starts with fixed text, which is searched for far faster than their alternation would be.
# One that starts at every line is searched for only in a text that has its mark.
_FUNCTION_STARTS = {
    r"// function:": "/",
    r"\n[^\n<]*+<(?!l\d+>|\.l|bb\d).*>:[ \t]*+$": "<",
    r"\n[ \t]*+\.type\s.*@function": "@",
}


class ModeSigns:
    """What each function of a text declares and shows. The text may come in parts, each of whole lines."""

    def __init__(self) -> None:
        self.lines = [1]
        self.declared: list[set[str]] = [set()]
        self.shown: list[list[str]] = [[]]

    def read(self, text: str, first_line: int = 1) -> None:
        text = text.lower()
        for number, (start, end) in enumerate(pairwise([0, *sorted(_function_starts(text)), len(text)])):
            if number:
                self.lines.append(first_line)
                self.declared.append(set())
                self.shown.append([])
            self.declared[-1] |= _declared(function := text[start:end])
            self.read_statements(function)
            first_line += function.count("\n")

    def read_statements(self, text: str) -> None:
        """More of the last function."""
        if room := _MOST_SIGNS - len(self.shown[-1]):
            self.shown[-1] += islice(_shown(text.lower()), room)


class Modes:
    """A function that tells nothing itself takes the mode on which all the others agree."""

    def __init__(self, text: str | ModeSigns = "", chosen: str = "") -> None:
        self._lines, self._modes = [1], [chosen]
        if isinstance(text, ModeSigns):
            self._follow(text)
        elif text and not chosen:
            self._read(text.lower())
        self.switches = set(self._lines[1:])  # the lines at which the mode changes

    def at(self, line: int) -> str:
        """Empty where nothing tells."""
        return self._modes[bisect_right(self._lines, line) - 1]

    def _read(self, text: str) -> None:
        """Most texts declare one mode or show none, and need not be cut into functions."""
        everywhere = _declared(text)
        if len(everywhere) == 1:
            self._modes = [*everywhere]
        elif everywhere or any(_shown(text)):
            signs = ModeSigns()
            signs.read(text)
            self._follow(signs)

    def _follow(self, signs: ModeSigns) -> None:
        everywhere = set().union(*signs.declared)
        modes = [*everywhere] if len(everywhere) == 1 else list(map(_mode_of, signs.declared, signs.shown))
        told = set(modes) - {""}
        common = told.pop() if len(told) == 1 else ""
        self._modes = [modes[0] or common]
        for line, mode in zip(signs.lines, modes, strict=False):
            if (mode or common) != self._modes[-1]:
                self._lines.append(line)
                self._modes.append(mode or common)


def _function_starts(text: str) -> Iterator[int]:
    marked = (pattern for pattern, mark in _FUNCTION_STARTS.items() if mark in text)
    for pattern in (*marked, *(own for tools in tool_texts() for own in tools.function_openings)):
        for found in re.finditer(pattern, text, re.MULTILINE):
            yield found.start() + text.startswith("\n", found.start())


def _mode_of(declared: set[str], shown: list[str]) -> str:
    votes = Counter(declared if len(declared) == 1 else shown)
    return max(votes, key=votes.__getitem__, default="")


def _declared(text: str) -> set[str]:
    return {mode for tools in tool_texts() for mode in tools.modes_declared(text)}


def _shown(text: str) -> Iterator[str]:
    return (mode for tools in tool_texts() for mode in tools.modes_shown(text))
