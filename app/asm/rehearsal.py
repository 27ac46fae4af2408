"""Goes through a text before it is assembled: for the names that it defines further on, and for its size."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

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
_CALL_NUMBER = re.compile(r"\\[@+]")
_MOST_REMEMBERED = 1 << 14


class Rehearsal:
    """Both of its answers raise `TooManyErrors` for a text that grows too large."""

    def __init__(self, target: Target, lines: Sequence[str], watch: Watch, environment: Environment) -> None:
        self._target, self._lines, self._watch, self._environment = target, lines, watch, environment
        self._expanded: set[str] | None = None

    def defined_names(self) -> set[str]:
        """Labels, symbols, and what `.globl` declares."""
        candidates = [line for line in set(self._lines) if ":" in line or "=" in line or line.lstrip().startswith(".")]
        names = label_names(candidates, syntax_of(self._target).separator)
        names.update(found[1] or found[2] for found in map(_SYMBOL.match, candidates) if found)
        return names | self.expand() if any(map(_MAKES_NAMES.match, candidates)) else names

    def expand(self) -> set[str]:
        """With all labels at one place. Gives the names that come to be defined."""
        if self._expanded is None:
            self._expanded = set(self._names_made())
        return self._expanded

    def _names_made(self) -> Iterator[str]:
        symbols = Symbols(self._environment.symbols, lambda: Location(0, 0))
        watch = Watch(None, self._watch.checkpoint, self._watch.most_generated)
        try:
            for found in _CountingExpander(self._target, self._lines, symbols, watch, self._environment).everything():
                for statement in split_labels(found) if isinstance(found, Statement) and ":" in found.text else ():
                    if statement.is_label:
                        yield statement.text
                        with suppress(EncodeError):
                            symbols.add_label(statement.text)
        except TooManyErrors:
            if watch.generated > watch.most_generated:
                raise
        yield from symbols.names


class _CountingExpander(Expander):
    """An expansion that has been through once, and changed nothing that steers the text, is then only counted.

    So a text that doubles itself forty times is measured in forty steps.
    """

    def __init__(
        self, target: Target, lines: Sequence[str], symbols: Symbols, watch: Watch, environment: Environment
    ) -> None:
        super().__init__(target, lines, symbols, watch, environment)
        self._sizes: dict[Hashable, tuple[int, int]] = {}  # the lines and the calls of macros that each makes
        self._numbered = 0  # expansions that may differ each time, by the number of their call

    @property
    def _state(self) -> Hashable:
        return self._symbols.changes, self._numbered, self.definitions, len(self._macros), self._is_alternate

    def _enter(
        self, statement: Statement, body: Sequence[Statement], times: int, statements: Iterator[Statement]
    ) -> None:
        text = "\n".join([statement.text, *[own.text for own in body]])
        key = (state := self._state), text
        if size := self._sizes.get(key):
            self._watch.generate(size[0], statement.error)
            self._calls += size[1]
            return
        lines, calls = self._watch.generated, self._calls
        self._numbered += bool(_CALL_NUMBER.search(text))

        def remember() -> None:
            if self._state == state and len(self._sizes) < _MOST_REMEMBERED:
                self._sizes[key] = self._watch.generated - lines, self._calls - calls

        super()._enter(statement, body, times, statements)
        self._frames[-1].on_end = remember
