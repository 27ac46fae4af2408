"""The one way from generic code to a family's. A part is imported when it is first asked for."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from ..isa.lazy import Interned
from ..isa.target import Target, all_targets
from .family import Family, FamilyPart, Programs, Syntax

Part = TypeVar("Part", bound=FamilyPart)
_parts: Interned[tuple[type[FamilyPart], Target], Any] = Interned()


def part_of(kind: type[Part], target: Target) -> Part:
    part: Part = _parts.get((kind, target)) or _parts.setdefault((kind, target), _own_class(kind, target)(target))
    return part


def each_family(kind: type[Part]) -> list[Part]:
    """One part for each family, in the order of their ids, for work that is done before the target is known."""
    firsts = {target.family: target for target in reversed(all_targets())}
    return [part_of(kind, firsts[family]) for family in sorted(firsts)]


def _own_class(kind: type[Part], target: Target) -> type[Part]:
    name = f"..families.{target.family}.{kind.module}"
    if not find_spec(name, __package__):
        return kind
    module = import_module(name, __package__)
    return next(own for own in kind.__subclasses__() if own.__module__ == module.__name__)


@cache
def family_of(target: Target) -> Family:
    return part_of(Family, target)  # type: ignore[type-abstract]


@cache
def syntax_of(target: Target) -> Syntax:
    return part_of(Syntax, target)  # type: ignore[type-abstract]


@cache
def programs_of(target: Target) -> Programs | None:
    """None where code is a stream of words that identify themselves."""
    return part_of(Programs, target) if family_of(target).program_kind else None  # type: ignore[type-abstract]
