"""Puts a region's tokens in order: a row of columns, each printing at most one token, chosen by one group."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from graphlib import TopologicalSorter
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from .layout import Unlearnable
from .region import Region
from .tokens import Reading, Token

Tokens = tuple[Token, ...]
Sample = tuple[tuple[Tokens, ...], Tokens]  # each owner's case, and the tokens that no column has taken yet


@dataclass
class Column:
    place: str
    mask: int  # its group's; 0 if it never changes
    prints: dict[int, Token | None]  # for each legal value of the group


def find_columns(region: Region) -> list[Column]:
    samples = {w: r for w, r in region.readings.items() if r and region.is_explained(w)}
    places = {reading: _by_place(reading) for reading in set(samples.values())}
    order: TopologicalSorter[str] = TopologicalSorter()
    for reading in dict.fromkeys(samples.values()):
        for earlier, later in pairwise(places[reading]):
            order.add(later, earlier)
        order.add(next(iter(places[reading])))
    return [
        column
        for place in order.static_order()
        for column in _columns_in(
            place, region, {word: places[reading].get(place, ()) for word, reading in samples.items()}
        )
    ]


def _by_place(reading: Reading) -> dict[str, Tokens]:
    places: dict[str, Tokens] = {}
    for token in reading.tokens:
        places[token.place] = (*places.get(token.place, ()), token)
    return places


class _Owner(NamedTuple):
    """A group's share of the tokens in one place. Values that print alike there are one case."""

    mask: int
    cases: dict[int, Tokens]
    left: dict[Tokens, Counter[Token]]  # what each case has that no column has taken yet


def _columns_in(place: str, region: Region, printed: dict[int, Tokens]) -> list[Column]:
    base = printed[region.base]
    owners, constant = [], Counter(base)
    for group in region.groups:
        cases = {value: printed[region.base & ~group.mask | value] for value in group.legal()}
        if len(set(cases.values())) > 1:
            owned = reduce(or_, (_displaced(base, case) for case in dict.fromkeys(cases.values())))
            owners.append(_Owner(group.mask, cases, {c: Counter(c) + owned - Counter(base) for c in cases.values()}))
            constant -= owned
    owners.insert(0, _Owner(0, {0: base}, {base: constant}))
    samples = {(tuple(owner.cases[word & owner.mask] for owner in owners), tokens) for word, tokens in printed.items()}
    if (columns := _peel(place, owners, samples)) is None:
        raise Unlearnable("its modifiers have no consistent order")
    return columns


def _displaced(base: Tokens, case: Tokens) -> Counter[Token]:
    """The base's tokens that the case lacks, or only puts in another order, as F2F.F32.F16 does those of .F16.F32."""
    if Counter(base) == Counter(case):
        return Counter(own for own, other in zip(base, case, strict=True) if own != other)
    return Counter(base) - Counter(case)


def _peel(place: str, owners: list[_Owner], samples: set[Sample]) -> list[Column] | None:
    """Takes the tokens of one owner that come next in every sample that has them, and then the rest.

    It may have to go back: in `[R2+UR4+0x8]` the first `+` could be either operand's.
    """
    if not any(tokens for _, tokens in samples):
        return []
    for index, taken in _next_columns(owners, samples):
        owner = owners[index]
        left = {case: own - Counter([taken[case]]) if case in taken else own for case, own in owner.left.items()}
        rest = _peel(
            place,
            [*owners[:index], owner._replace(left=left), *owners[index + 1 :]],
            {(cases, tokens[1:] if cases[index] in taken else tokens) for cases, tokens in samples},
        )
        if rest is not None:
            return [Column(place, owner.mask, {value: taken.get(case) for value, case in owner.cases.items()}), *rest]
    return None


def _next_columns(owners: list[_Owner], samples: set[Sample]) -> Iterator[tuple[int, dict[Tokens, Token]]]:
    fallbacks = []
    for index, owner in enumerate(owners):
        upcoming: dict[Tokens, set[Tokens]] = defaultdict(set)
        for cases, tokens in samples:
            upcoming[cases[index]].add(tokens[:1])
        ready = {case: token for case, left in owner.left.items() for token in left if upcoming[case] == {(token,)}}
        waiting = {token for case, left in owner.left.items() for token in left if ready.get(case) != token}
        if clear := {case: token for case, token in ready.items() if token not in waiting}:
            yield index, clear
        elif ready:
            # The same modifier can stand in two columns (F2F.F16.F32 and .F32.F16), so that it is never clear.
            fallbacks.append((index, ready))
    yield from sorted(fallbacks, key=lambda entry: -len(entry[1]) / len(owners[entry[0]].left))
