"""Puts a region's tokens in order: a row of columns, each printing at most one token, chosen by one group."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise

from .layout import Unlearnable
from .region import Group, Region
from .tokens import Reading, Token

Tokens = tuple[Token, ...]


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
        for column in _peel(place, region, {word: places[reading].get(place, ()) for word, reading in samples.items()})
    ]


def _by_place(reading: Reading) -> dict[str, Tokens]:
    places: dict[str, Tokens] = {}
    for token in reading.tokens:
        places[token.place] = (*places.get(token.place, ()), token)
    return places


class _Owner:
    """A group's share of the tokens in one place. Values that print alike there are one case."""

    def __init__(self, mask: int, cases: dict[int, Tokens], base: Tokens) -> None:
        self.mask, self.cases = mask, cases
        self.owned_in_base: Counter[Token] = Counter()
        for case in set(cases.values()):
            self.owned_in_base |= Counter(base) - Counter(case)
        self.left = {case: Counter(case) + self.owned_in_base - Counter(base) for case in cases.values()}


def _peel(place: str, region: Region, printed: dict[int, Tokens]) -> list[Column]:
    """Again and again, takes the tokens of one owner that come next in every sample that has them."""
    base = printed[region.base]

    def cases_of(group: Group) -> dict[int, Tokens]:
        return {value: printed[region.base & ~group.mask | value] for value in group.legal()}

    owners = [_Owner(g.mask, cases, base) for g in region.groups if len(set((cases := cases_of(g)).values())) > 1]
    constant = _Owner(0, {0: base}, base)
    constant.left[base] = Counter(base) - sum((owner.owned_in_base for owner in owners), Counter[Token]())
    owners.insert(0, constant)
    # A sample is each owner's case, and the tokens that no column has taken yet.
    samples = list({(tuple(o.cases[word & o.mask] for o in owners), tokens) for word, tokens in printed.items()})
    columns = []
    while any(tokens for _, tokens in samples):
        index, taken = _next_column(owners, samples)
        owner = owners[index]
        for case, token in taken.items():
            owner.left[case] -= Counter([token])
        samples = list({(cases, tokens[1:] if cases[index] in taken else tokens) for cases, tokens in samples})
        columns.append(Column(place, owner.mask, {value: taken.get(case) for value, case in owner.cases.items()}))
    return columns


def _next_column(
    owners: list[_Owner], samples: list[tuple[tuple[Tokens, ...], Tokens]]
) -> tuple[int, dict[Tokens, Token]]:
    fallback = None
    for index, owner in enumerate(owners):
        upcoming: dict[Tokens, set[Tokens]] = defaultdict(set)
        for cases, tokens in samples:
            upcoming[cases[index]].add(tokens[:1])
        ready = {case: token for case, left in owner.left.items() for token in left if upcoming[case] == {(token,)}}
        waiting = {token for case, left in owner.left.items() for token in left if ready.get(case) != token}
        if clear := {case: token for case, token in ready.items() if token not in waiting}:
            return index, clear
        # The same modifier can stand in two columns (F2F.F16.F32 and .F32.F16), so that it is never clear.
        if ready and (fallback is None or len(ready) / len(owner.left) > fallback[0]):
            fallback = len(ready) / len(owner.left), index, ready
    if fallback is None:
        raise Unlearnable("its modifiers have no consistent order")
    return fallback[1:]
