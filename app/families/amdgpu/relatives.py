"""The other targets of the family, for messages that say where a word or a text is valid."""

from collections.abc import Iterable
from functools import cache

from ...isa.target import Target, all_targets, name_targets


@cache
def relatives_of(target: Target) -> list[Target]:
    relatives = (other for other in all_targets() if other.family == target.family and other.id != target.id)
    return [relative.in_mode(target.mode) for relative in relatives]


def listed(targets: Iterable[Target]) -> str:
    return " and ".join(name_targets(targets).rsplit(", ", 1))
