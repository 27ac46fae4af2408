"""A bitwise function of three operands: its truth table, and a short expression for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, product
from operator import and_, or_, xor
from typing import NamedTuple

from .probing import outcome
from .subject import Picture, Subject

_COLUMNS = (0xF0, 0xCC, 0xAA)  # each source's own table
_OPERATORS = {"|": (or_, 1), "&": (and_, 1), "^": (xor, 2)}  # with costs, by which a select reads as one


@dataclass(frozen=True)
class TruthTable(Picture):
    template = "truth.html"
    expression: str
    rows: list[tuple[str, int]]  # the sources' tables and then the result's


class _Expression(NamedTuple):
    text: str  # with {0}, {1} and {2}
    operator: str = ""  # the outermost

    def within(self, operator: str) -> str:
        return self.text if self.operator in ("", operator) else f"({self.text})"


def pictures(subject: Subject) -> Iterator[TruthTable]:
    """`options.sources` are the three operands, and each of `options.result` has a table."""
    call = subject.call()
    sources, results = ((call.definition.options or {})[key].split() for key in ("sources", "result"))
    rows = [outcome(subject, call, sources, [-(own >> row & 1) for own in _COLUMNS], results) for row in range(8)]
    for name, bits in zip(results, zip(*rows, strict=True), strict=True):
        table = sum((bit & 1) << row for row, bit in enumerate(bits))
        listed = [*zip(sources, _COLUMNS, strict=True), (name, table)]
        yield TruthTable(f"The table for {name}", f"{name} = {expression_for(table, sources)}", listed)


def expression_for(table: int, names: Sequence[str]) -> str:
    return _shortest()[table].text.format(*names)


@cache
def _shortest() -> dict[int, _Expression]:
    """For each table, the one whose operators cost least."""
    found = {table: _Expression(f"{{{place}}}") for place, table in enumerate(_COLUMNS)}
    by_cost = [list(found)]
    found |= {0: _Expression("0"), 0xFF: _Expression("~0")}
    for cost in count(1):
        known = len(found)
        for sign, (operator, own_cost) in _OPERATORS.items():
            rest = cost - own_cost
            for left, right in (pair for n in range(rest + 1) for pair in product(by_cost[n], by_cost[rest - n])):
                if (table := operator(left, right)) not in found:
                    sides = sorted((found[left].within(sign), found[right].within(sign)), key=_first_name)
                    found[table] = _Expression(f" {sign} ".join(sides), sign)
        for table in by_cost[-1]:
            found.setdefault(table ^ 0xFF, _Expression(f"~{found[table].within('~')}"))
        by_cost.append(list(found)[known:])
        if len(found) == 256:
            break
    return found


def _first_name(text: str) -> str:
    return text.partition("{")[2]
