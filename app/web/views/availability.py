"""How pages arrange targets: by generation, and by how they encode an instruction. No target is loaded for it."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from ...catalog import queries
from ...catalog.store import Catalog
from ...isa.renames import other_names
from ...isa.target import Target, all_targets, oldest_first


class Run(NamedTuple):
    """Targets that follow each other and encode the instruction alike, or all lack it."""

    targets: list[Target]
    mnemonic: str  # as they spell it; empty where they lack it
    changed_from: Target | None  # the last earlier target that has it, if that encodes it otherwise


def by_generation(targets: Iterable[Target], by_architecture: bool = False) -> dict[str, dict[str, list[Target]]]:
    """By vendor, then by generation. A generation stands where its first target does."""
    vendors: dict[str, dict[str, list[Target]]] = {}
    for target in oldest_first(targets):
        group = target.architecture if by_architecture else target.generation
        vendors.setdefault(target.vendor, {}).setdefault(group, []).append(target)
    return vendors


def family_members(target: Target) -> list[Target]:
    return oldest_first(other for other in all_targets() if other.family == target.family)


def neighbours(target: Target, among: list[Target]) -> tuple[Target, Target]:
    """The pair that a picker starts with: the target after the older one that it extends, or else after the last."""
    place = among.index(target)
    if not place:
        return target, among[min(1, len(among) - 1)]
    parents = (other for other in among[:place] if target.parent and other.id == target.parent.id)
    return next(parents, among[place - 1]), target


def runs_of(catalog: Catalog, target: Target, mnemonic: str) -> list[Run]:
    encodings: dict[str, tuple[str, int]] = {}
    for name in (*other_names(target.family, mnemonic), mnemonic):
        encodings |= queries.encodings_named(catalog, name)
    runs: list[Run] = []
    last: Target | None = None
    for encoding, members in groupby(family_members(target), lambda member: encodings.get(member.id)):
        targets = list(members)
        is_changed = encoding and last and encodings[last.id] != encoding
        runs.append(Run(targets, encoding[0] if encoding else "", last if is_changed else None))
        last = targets[-1] if encoding else last
    return runs
