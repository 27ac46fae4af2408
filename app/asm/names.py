"""Finds the names that a text defines, before it is assembled, since a line may use one that comes later."""

import re
from collections.abc import Iterator, Sequence

from ..codec.diagnosis import EncodeError
from ..codec.registry import syntax_of
from ..codec.watch import TooManyErrors, Watch
from ..isa.expressions import NAME
from ..isa.target import Target
from .expander import Environment, Expander
from .statements import Statement, label_names, split_labels
from .symbol_table import Location, Symbols

_SYMBOL = re.compile(rf"\s*+(?:\.(?i:set|equ|equiv|globl|global|weak|extern)\s++({NAME})|({NAME})\s*+=(?!=))")
_MAKES_NAMES = re.compile(r"\s*+\.(?i:macro|irp|include)")


def defined_names(target: Target, lines: Sequence[str], watch: Watch, environment: Environment) -> set[str]:
    """Labels, symbols, and what `.globl` declares."""
    candidates = [line for line in set(lines) if ":" in line or "=" in line or line.lstrip().startswith(".")]
    names = label_names(candidates, syntax_of(target).separator)
    names.update(found[1] or found[2] for found in map(_SYMBOL.match, candidates) if found)
    if any(map(_MAKES_NAMES.match, candidates)):
        names.update(_made_by_macros(target, lines, watch, environment))
    return names


def _made_by_macros(target: Target, lines: Sequence[str], watch: Watch, environment: Environment) -> Iterator[str]:
    """A rehearsal, in which all labels are at one place. It also refuses a text that grows too large, and early."""
    symbols = Symbols(environment.symbols, lambda: Location(0, 0))
    rehearsal = Watch(None, watch.checkpoint, watch.most_generated)
    try:
        for found in Expander(target, lines, symbols, rehearsal, environment).everything():
            for statement in split_labels(found) if isinstance(found, Statement) else ():
                if statement.is_label:
                    yield statement.text
                    try:
                        symbols.add_label(statement.text)
                    except EncodeError:
                        continue
    except TooManyErrors:
        if rehearsal.generated > rehearsal.most_generated:
            raise
    yield from symbols.names
