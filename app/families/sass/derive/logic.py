"""Small truth-table tools. A point is a word; a variable is the mask of some of its bits."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import combinations, product
from math import prod
from typing import TypeVar

Output = TypeVar("Output", bound=Hashable)
Cube = dict[int, frozenset[int]]  # the values allowed for each variable that is not free


def project(table: Mapping[int, Output], mask: int) -> dict[int, Output] | None:
    """The table over only `mask`, or None if its output depends on more."""
    projected: dict[int, Output] = {}
    for point, output in table.items():
        if projected.setdefault(point & mask, output) != output:
            return None
    return projected


def support(table: Mapping[int, Output], variables: Sequence[int]) -> int:
    """A smallest set of variables that decides the output. Of those that could stand in, it keeps the nearest."""
    everything = sum(variables)
    needed = [variable for variable in variables if project(table, everything & ~variable) is None]
    if project(table, sum(needed)) is not None:
        return sum(needed)

    def distance(variable: int) -> int:
        return min((abs(variable.bit_length() - other.bit_length()) for other in needed), default=0)

    kept = everything
    for variable in sorted(variables, key=distance, reverse=True):
        if variable not in needed and project(table, kept & ~variable) is not None:
            kept &= ~variable
    return kept


def cover(wanted: Set[int], forbidden: Set[int], domains: Mapping[int, Sequence[int]]) -> list[Cube]:
    """Few, large cubes that hold every wanted point and no forbidden one."""
    cubes: list[tuple[Cube, set[int]]] = []
    covered: set[int] = set()
    for start in sorted(wanted):
        if start in covered:
            continue
        points, cube = {start}, {}
        for variable, domain in domains.items():
            values = {start & variable}
            slab = [point & ~variable for point in points]
            for value in domain:
                if value not in values and forbidden.isdisjoint(grown := [point | value for point in slab]):
                    values.add(value)
                    points.update(grown)
            if len(values) < len(domain):
                cube[variable] = frozenset(values)
        cubes.append((cube, points & wanted))
        covered |= points
    for entry in list(cubes):
        if entry[1] <= set().union(*(points for other, points in cubes if other is not entry[0])):
            cubes.remove(entry)
    return [cube for cube, _ in cubes]


def all_points(domains: Iterable[Sequence[int]]) -> set[int]:
    return set(map(sum, product(*domains)))


def independent_parts(points: Set[int], variables: Sequence[int]) -> list[int]:
    """Splits the variables into sets such that the points are every combination of each set's own values."""

    def count(mask: int) -> int:
        return len({point & mask for point in points})

    parts = list(variables)
    for one, other in combinations(variables, 2):
        if count(one | other) < count(one) * count(other):
            joined = sum(part for part in parts if part & (one | other))
            parts = [part for part in parts if not part & joined] + [joined]
    everything = sum(variables)
    alone = [part for part in parts if count(part) * count(everything & ~part) == len(points)]
    rest = everything & ~sum(alone)
    assert prod(map(count, alone)) * count(rest) == len(points)
    return alone + [rest] * bool(rest)
