"""The source modifiers that wrap an operand's text: `-v1`, `|v1|`, `neg(1.0)`, `sext(v1)`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ....isa.lazy import lazy_pattern

WRAPPERS = frozenset({"neg", "abs", "sext"})
_OPENINGS = (
    ("sext", lazy_pattern(r"sext\(")),
    ("neg", lazy_pattern(r"neg\(|-(?=[a-z|\[])")),
    ("abs", lazy_pattern(r"abs\(|\|")),
)
_CLOSING = {"(": ")", "|": "|", "-": ""}


class Opened(NamedTuple):
    end: int
    wrappers: frozenset[str]
    closing: str  # what must follow the operand


def flags_set(flags: Sequence[str], value: int) -> list[str]:
    """The names of a value's set bits, where `flags` names its lowest bits, the most significant first."""
    return [name for bit, name in enumerate(reversed(flags)) if value >> bit & 1]


def wrap(text: str, wrappers: Collection[str]) -> str:
    if "abs" in wrappers:
        text = f"|{text}|"
    if "neg" in wrappers:  # a minus would become part of a number
        text = f"-{text}" if text[0].isalpha() or text[0] == "|" else f"neg({text})"
    return f"sext({text})" if "sext" in wrappers else text


def read_wrappers(text: str, start: int, allowed: Collection[str]) -> Opened:
    closing, wrappers = "", set()
    for name, pattern in _OPENINGS:
        if name in allowed and (opening := pattern.match(text, start)):
            start, closing = opening.end(), _CLOSING[opening[0][-1]] + closing
            wrappers.add(name)
    return Opened(start, frozenset(wrappers), closing)
