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


class Modes:
    """A function that tells nothing itself takes the mode on which all the others agree."""

    def __init__(self, text: str = "", chosen: str = "") -> None:
        self._lines, self._modes = [1], [chosen]
        if text and not chosen:
            self._read(text.lower())
        self.switches = set(self._lines[1:])  # the lines at which the mode changes

    def at(self, line: int) -> str:
        """Empty where nothing tells."""
        return self._modes[bisect_right(self._lines, line) - 1]

    def _read(self, text: str) -> None:
        everywhere = _declared(text)
        if len(everywhere) == 1:
            self._modes = [*everywhere]
        elif everywhere or any(_shown(text)):
            starts = [0, *sorted(_function_starts(text)), len(text)]
            functions = [text[start:end] for start, end in pairwise(starts)]
            self._follow(functions, list(map(_mode_of, functions)))

    def _follow(self, functions: list[str], modes: list[str]) -> None:
        told = set(modes) - {""}
        common = told.pop() if len(told) == 1 else ""
        self._modes, line = [modes[0] or common], 1
        for function, mode in zip(functions, modes, strict=True):
            if (mode or common) != self._modes[-1]:
                self._lines.append(line)
                self._modes.append(mode or common)
            line += function.count("\n")


def _function_starts(text: str) -> Iterator[int]:
    marked = (pattern for pattern, mark in _FUNCTION_STARTS.items() if mark in text)
    for pattern in (*marked, *(own for tools in tool_texts() for own in tools.function_openings)):
        for found in re.finditer(pattern, text, re.MULTILINE):
            yield found.start() + text.startswith("\n", found.start())


def _mode_of(function: str) -> str:
    declared = _declared(function)
    if len(declared) == 1:
        return declared.pop()
    votes = Counter(islice(_shown(function), _MOST_SIGNS))
    return max(votes, key=votes.__getitem__, default="")


def _declared(text: str) -> set[str]:
    return {mode for tools in tool_texts() for mode in tools.modes_declared(text)}


def _shown(text: str) -> Iterator[str]:
    return (mode for tools in tool_texts() for mode in tools.modes_shown(text))
