"""What an instruction computes, as its page, the export and the terminal say it. It needs no semantics loaded."""

import ast
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..isa.notes import Note
from .records import Json

_REGISTER_CATEGORIES = ("float", "double", "half", "integer", "bits", "compare", "convert", "move", "lanes", "matrix")
NOTATION = (
    "`X.f32` is the low bits of X in a format, `X[1]` the next piece of that size, and `X.at(n)` lane n's. "
    "Arithmetic is exact. Storing rounds a float once, and wraps an integer."
)


class Defined(NamedTuple):
    definition: Json  # see `semantics/explained.py`
    keys: list[str]  # the variants that it is for; empty for all

    @property
    def heading(self) -> str:
        keys = ", ".join(self.keys[:4]) + f" and {len(self.keys) - 4} more" * (len(self.keys) > 4)
        return (self.definition["modifies"] or "Definition") + (keys and f" for {keys}")


class Meaning(NamedTuple):
    definitions: list[Defined]
    checks: Sequence[str]
    reason: str  # why there are none, for an instruction that works on registers

    @property
    def has_results(self) -> bool:
        return any(not own.definition["code"].startswith("pass") for own in self.definitions)

    @property
    def checked(self) -> str:
        if not self.checks:
            return "Model-written, and checked against nothing outside this project."
        return f"Model-written, and checked against {'; and against '.join(self.checks)}."


def meaning_of(variants: Iterable[tuple[str, Sequence[Json]]], checks: Sequence[str], note: Note | None) -> Meaning:
    """From each variant's key and definitions. One that only stops a run is a reason, not a definition."""
    variants, found, reasons = list(variants), dict[str, Defined](), list[str]()
    for key, definitions in variants:
        own = [reason for definition in definitions if (reason := _stops_because(definition["code"]))]
        reasons += own
        for definition in () if own else definitions:
            found.setdefault(definition["code"], Defined(definition, [])).keys.append(key)
    listed = [own._replace(keys=[]) if len(own.keys) == len(variants) else own for own in found.values()]
    listed.sort(key=lambda own: bool(own.definition["modifies"]))
    return Meaning(listed, checks, "" if listed else reasons[0] if reasons else _reason_from(note))


@lru_cache(maxsize=256)
def _stops_because(code: str) -> str:
    match ast.parse(code).body if code.startswith("unknown(") else None:
        case [ast.Expr(ast.Call(ast.Name("unknown"), [ast.Constant(str(reason))]))]:
            return reason
    return ""


def _reason_from(note: Note | None) -> str:
    if not note or note.category not in _REGISTER_CATEGORIES:
        return ""
    if note.certainty in ("documented", "observed"):
        return "none is written for it"
    return "neither a manual nor compiled code settles what it computes"
