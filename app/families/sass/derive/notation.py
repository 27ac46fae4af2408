"""Writes sets of a region's words as tables, bit patterns and conditions."""

from collections.abc import Mapping, Sequence
from functools import reduce

from ....isa.bits import Bits
from .draft import DraftField
from .fieldset import FieldSet
from .layout import TypeSpec
from .logic import Cube, all_points, cover, project
from .region import Region
from .word import CONTROL

_LISTED_ROWS = 32  # larger tables over several fields are written as patterns


class Notation:
    def __init__(self, region: Region, fields: FieldSet) -> None:
        self._region, self._fields = region, fields
        self._classes = {classes.bits.mask: classes for classes in region.classes}

    def table(self, fields: Sequence[DraftField], texts: Mapping[int, str]) -> TypeSpec:
        bits = Bits.join(own.bits for own in fields)
        by_value = dict(sorted((bits.extract(point), text) for point, text in texts.items()))
        if len(fields) == 1 and list(by_value) == list(range(len(by_value))):
            return {"values": list(by_value.values())}
        if len(fields) == 1 or (len(by_value) <= _LISTED_ROWS and not bits.mask & CONTROL):
            return {"rows": {f"{value:0{bits.width}b}": text for value, text in by_value.items()}}
        rows = {
            pattern: text
            for text in dict.fromkeys(by_value.values())
            for pattern in self.patterns(bits, {point for point, own in texts.items() if own == text})
        }
        return {"rows": dict(sorted(rows.items()))}

    def patterns(self, bits: Bits, points: set[int]) -> list[str]:
        domains = dict(self._region.variables(bits.mask))
        patterns = []
        for cube in cover(points, all_points(domains.values()) - points, domains):
            options = [self._bit_patterns(variable, values) for variable, values in cube.items()]
            for care, value in reduce(lambda a, b: [(c | d, v | w) for c, v in a for d, w in b], options, [(0, 0)]):
                patterns.append("".join(str(value >> bit & 1) if care >> bit & 1 else "x" for bit in bits.positions))
        return sorted(patterns)

    def condition(self, holds: Mapping[int, bool], group: int) -> str:
        fields = self._fields.within(self._region.support(holds, group))
        table = project(holds, sum(own.bits.mask for own in fields)) or {}
        domains = {
            own.bits.mask: sorted(all_points(values for _, values in self._region.variables(own.bits.mask)))
            for own in fields
        }
        cubes = cover({p for p in table if table[p]}, {p for p in table if not table[p]}, domains)
        return "|".join(self._terms(cube) for cube in cubes)

    def is_one_value(self, point: int, mask: int) -> bool:
        inside = [classes for variable, classes in self._classes.items() if variable & mask]
        return all(len(classes.members(classes.bits.extract(point))) == 1 for classes in inside)

    def _bit_patterns(self, variable: int, values: frozenset[int]) -> list[tuple[int, int]]:
        """(care, value) pairs that match just those values of a variable."""
        if variable not in self._classes:
            return [(variable, value) for value in values]
        bits = self._classes[variable].bits
        listed, negated = self._members(variable, values)
        if not negated:
            return [(variable, bits.deposit(value)) for value in listed]
        prefixes = {(shift, value >> shift) for value in listed for shift in range(bits.width)}
        others = sorted({(shift, prefix ^ 1) for shift, prefix in prefixes} - prefixes)
        return [(bits.deposit(-1 << shift), bits.deposit(prefix << shift)) for shift, prefix in others]

    def _members(self, variable: int, leaders: frozenset[int]) -> tuple[list[int], bool]:
        """The values in those classes; or, negated, the values not in them."""
        classes = self._classes[variable]
        negated = classes.bits.deposit(classes.ordinary) in leaders
        listed = [
            value for value, leader in classes.leader.items() if (classes.bits.deposit(leader) in leaders) != negated
        ]
        return sorted(listed), negated

    def _terms(self, cube: Cube) -> str:
        terms = []
        for variable, values in cube.items():
            own = self._fields.at(variable)
            if variable in self._classes:
                listed, negated = self._members(variable, values)
            else:
                listed, negated = sorted(map(own.bits.extract, values)), False
            terms.append(f"{own.name}{'!' * negated}={','.join(str(v) if v < 256 else hex(v) for v in listed)}")
        return "&".join(terms)
