"""What a printed value or a constraint does with its bits, whatever its type is called."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from ...isa.bits import Bits
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.template import Value
from ...isa.types.base import Context, OperandType
from ...isa.types.basic import Integer, Table
from .witnesses import Setting

_WIDEST_LISTED = 11  # of wider types, only some values are tried
_SHORTEST_RANGE = 4
_NUMBER = re.compile(r"\d+")


def identity(value: Value) -> Hashable:
    """Values with the same identity behave alike. Others may too."""
    return value.bits.slices, value.type.definition


class Spelled(NamedTuple):
    """A printed value, with the constraints and fixed bits that lie wholly within it."""

    value: Value
    constraints: tuple[Value, ...]
    mask: int
    match: int

    @staticmethod
    def within(variant: Variant, value: Value) -> "Spelled":
        own = value.bits.mask
        inner = tuple(constraint for constraint in variant.legal if not constraint.bits.mask & ~own)
        return Spelled(value, inner, variant.mask & own, variant.match & own)

    @property
    def identity(self) -> Hashable:
        return identity(self.value), *map(identity, self.constraints), self.mask, self.match

    @property
    def name(self) -> str:
        return self.value.fields[0].name

    @property
    def is_table(self) -> bool:
        return isinstance(self.value.type, Table)

    @property
    def bits(self) -> Bits:
        """Of an operand, without those of the modifiers that are spelled with it."""
        first = self.value.fields[0]
        return first.bits if first.role is Role.OPERAND and not self.is_table else self.value.bits

    def number(self, raw: int) -> int:
        return self.bits.extract(self.value.bits.deposit(raw))

    @property
    def is_listed(self) -> bool:
        """Its texts are names, and few enough to list."""
        return self.value.bits.width <= _WIDEST_LISTED and not isinstance(self.value.type, Integer)

    def texts(self) -> Mapping[int, str]:
        """By raw value, for those that are legal."""
        texts, deposit, context = _texts(self.value.type), self.value.bits.deposit, Context()
        if not self.constraints and not self.mask:
            return texts
        return {
            raw: text
            for raw, text in texts.items()
            if (word := deposit(raw)) & self.mask == self.match
            and all(constraint.text(word, context) is not None for constraint in self.constraints)
        }

    def names(self) -> Mapping[int, str]:
        """The texts that are worth listing: all, or those of a wide type's table."""
        return self.texts() if self.is_listed else {row.value: row.text.strip(" ,") for row in self.value.type.rows()}

    def setting(self, raw: int) -> Setting:
        return self.value.bits.mask, self.value.bits.deposit(raw)


@cache
def _texts(found: OperandType) -> dict[int, str]:
    raws: Iterable[int] = range(1 << found.width)
    if found.width > _WIDEST_LISTED:
        powers = [1 << bit for bit in range(found.width)]
        raws = sorted({*range(64), *powers, *(2 * power - 1 for power in powers), *(row.value for row in found.rows())})
    context = Context()
    return {raw: text.strip(" ,") for raw in raws if (text := found.format(raw, context)) is not None}


class Run(NamedTuple):
    """One text, or a range such as `UR63 to UR254`."""

    text: str
    raws: list[int]


def runs(texts: Mapping[int, str]) -> list[Run]:
    """Each text once. Those whose numbers count up make one run."""
    raws_by_text: dict[str, list[int]] = {}
    for raw, text in texts.items():
        raws_by_text.setdefault(text, []).append(raw)
    series: dict[str, list[str]] = {}
    for text in raws_by_text:
        series.setdefault(_NUMBER.sub("#", text), []).append(text)
    found = []
    for members in series.values():
        for _, grouped in groupby(enumerate(members), _distance_from_count):
            run = [text for _, text in grouped]
            if len(run) >= _SHORTEST_RANGE:
                found.append(Run(f"{run[0]} to {run[-1]}", raws_by_text[run[0]] + raws_by_text[run[-1]]))
            else:
                found += [Run(text, raws_by_text[text]) for text in run]
    return found


def _distance_from_count(numbered: tuple[int, str]) -> list[int]:
    return [int(number) - numbered[0] for number in _NUMBER.findall(numbered[1])]


def breaches(constraint: Value) -> Iterator[Setting]:
    """Settings that between them cover all that a constraint forbids."""
    bits = constraint.bits
    return ((bits.deposit(care), bits.deposit(value)) for care, value in _forbidden(constraint.type))


@lru_cache(maxsize=1024)
def _forbidden(found: OperandType) -> list[Setting]:
    return list(_complement(found.cubes() or [((1 << found.width) - 1, raw) for raw in _texts(found)]))


def _complement(cubes: Sequence[Setting], care: int = 0, value: int = 0) -> Iterator[Setting]:
    """The values that have `value` under `care` and are in none of the cubes, as cubes."""
    if not cubes:
        yield care, value
    elif all(own & ~care for own, _ in cubes):
        bit = 1 << (cubes[0][0] & ~care).bit_length() - 1
        for chosen in (0, bit):
            rest = [(own, held) for own, held in cubes if not (held ^ chosen) & own & bit]
            yield from _complement(rest, care | bit, value | chosen)
