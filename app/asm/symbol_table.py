"""The names that a source defines: numbers from `.set`, labels, and expressions that wait for those."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from ..codec.diagnosis import EncodeError
from ..isa.expressions import Expression, evaluate, parse_expression

HERE = "."
_NUMERIC_REFERENCE = re.compile(r"(\d+)([bf])")
_MOST_NESTED = 100
# Where a section is loaded is not known. What changes when each is moved by a multiple of this needs a relocation.
_MOVE = 0x1357_9BDF_0246_8AC1


class Location(NamedTuple):
    section: int  # a stretch of bytes whose size is known throughout
    address: int


class Symbols:
    """A symbol may be set again, so an expression is bound to the values of its own moment, and evaluated later.

    Names that only this class makes have a blank in them, so that no source can spell one.
    """

    def __init__(self, constants: Mapping[str, int], here: Callable[[], Location] | None = None) -> None:
        self.constants = dict(constants)
        self.labels: dict[str, Location] = {}
        self.has_measured = False
        """Something other than a branch depends on where the lines are, as a distance between labels does."""
        self.changes = 0
        """How often a name has been defined, or has got another value."""
        self._here = here
        self._waiting: dict[str, str] = {}  # from a symbol that is no number yet to its current definition's name
        self._definitions: dict[str, Expression] = {}  # a symbol's first has its own name, for uses that precede it
        self._numeric_counts: Counter[str] = Counter()
        self._values: dict[tuple[str, bool], int] = {}

    @property
    def names(self) -> set[str]:
        return {*self.labels, *self._definitions}

    @property
    def section_here(self) -> int:
        return self._here().section if self._here else 0

    def defines(self, name: str) -> bool:
        return name in self.constants or name in self._waiting or name in self.labels

    def assign(self, name: str, expression: Expression) -> None:
        if name in self.labels:
            raise EncodeError(0, f"{name} is already a label")
        bound = self.bind(expression)
        if is_constant(bound):
            self._definitions.setdefault(name, bound)
            self._waiting.pop(name, None)
            value = self.number(bound)
            self.changes += value != self.constants.get(name)
            self.constants[name] = value
        else:
            self.changes += 1
            self._waiting[name] = f"{name} {len(self._definitions)}" if name in self._definitions else name
            self._definitions[self._waiting[name]] = bound
            self.constants.pop(name, None)

    def add_label(self, name: str, ahead: int = 0) -> str:
        """Gives its name, which for a numeric label is made unique."""
        if name.isdigit():
            self._numeric_counts[name] += 1
            name = f"{name} {self._numeric_counts[name]}"
        elif self.defines(name):
            raise EncodeError(0, f"the label {name} is defined twice")
        self.changes += 1
        if self._here:
            section, address = self._here()
            self.labels[name] = Location(section, address + ahead)
        return name

    def bind(self, expression: Expression, ahead: int = 0) -> Expression:
        """The expression with today's numbers, and with names that keep their meaning. `.` is `ahead` of here."""
        constants = self.constants
        return tuple(
            [
                item
                if not isinstance(item, str)
                else constants[item]
                if item in constants
                else self._lasting(item, ahead)
                for item in expression
            ]
        )

    def _lasting(self, name: str, ahead: int) -> str:
        if name == HERE:
            return self.add_label(f". {len(self.labels)}", ahead)
        if name[0].isdigit() and (numeric := _NUMERIC_REFERENCE.fullmatch(name)):
            return f"{numeric[1]} {self._numeric_counts[numeric[1]] + (numeric[2] == 'f')}"
        return self._waiting.get(name, name)

    def number(self, bound: Expression, offset: int = 0) -> int:
        """Raises `EncodeError`, at `offset`, unless it is the same wherever the code is loaded."""
        try:
            value = self._evaluate(bound, False)
            if not is_constant(bound) and value != self._evaluate(bound, True):
                raise self.needs_relocation(bound)
        except EncodeError as error:
            raise EncodeError(offset, error.message) from None
        self.has_measured |= not is_constant(bound)
        return value

    def address_in(self, section: int, bound: Expression) -> int | None:
        """The address, if the expression is a place in this section."""
        value, moved = self._evaluate(bound, False), self._evaluate(bound, True)
        return value if not (moved - value - _MOVE * (section + 1)) % (1 << 64) else None

    def needs_relocation(self, bound: Expression) -> EncodeError:
        name = _as_written(next(item for item in bound if isinstance(item, str)))
        message = "which needs a relocation: without a linker, only distances within one section are known"
        return EncodeError(0, f"this depends on the address of {name}, {message}")

    def _evaluate(self, bound: Expression, is_moved: bool, depth: int = 0) -> int:
        try:
            return evaluate(bound, partial(self._value_of, is_moved, depth))
        except ArithmeticError as error:
            raise EncodeError(0, str(error)) from None

    def _value_of(self, is_moved: bool, depth: int, name: str) -> int:
        if label := self.labels.get(name):
            return label.address + is_moved * _MOVE * (label.section + 1)
        if name not in self._definitions:
            raise EncodeError(0, undefined(name))
        if depth > _MOST_NESTED:
            raise EncodeError(0, f"{_as_written(name)} depends on itself, or on a chain of {_MOST_NESTED} symbols")
        if (name, is_moved) not in self._values:
            self._values[name, is_moved] = self._evaluate(self._definitions[name], is_moved, depth + 1)
        return self._values[name, is_moved]


def is_constant(bound: Iterable[object]) -> bool:
    return str not in map(type, bound)


def undefined(name: str) -> str:
    if name[0].isdigit():
        return f"there is no label {_as_written(name)}: in that direction"
    return f"{_as_written(name)} has no value here: define it first, since a symbol of another file needs a relocation"


def _as_written(name: str) -> str:
    return name.partition(" ")[0]


@lru_cache(maxsize=4096)  # a macro's conditions and counters come again and again
def whole_expression(text: str) -> Expression:
    start = len(text) - len(text.lstrip())
    found = parse_expression(text, start, bool)
    if not found or text[found[0] :].strip():
        raise EncodeError(0, f"expected an integer expression, not {text.strip()[:40]!r}")
    return found[1]
