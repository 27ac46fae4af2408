"""Completion and search as the page and the API both give them."""

from functools import cache
from typing import NamedTuple

from ...catalog import queries
from ...catalog.search import Answer, search
from ...catalog.store import Catalog
from ...editing.complete import complete
from ...isa.notes import notes_of
from ...isa.target import Target, all_targets, find_target

_MOST_OFFERS = 40


class Offer(NamedTuple):
    start: int
    text: str
    detail: str


def offers(catalog: Catalog, arch: str, text: str, mode: str = "") -> list[Offer]:
    """With no target given, every target's, since one is only known once the mnemonic is."""
    found: dict[tuple[int, str], tuple[tuple[int, int], Offer]] = {}
    for target in [find_target(arch)] if arch else all_targets():
        mnemonic, suggestions = complete(target.in_mode(mode), text)
        for start, spelling in suggestions:
            if mnemonic:
                rank, detail = (0, 0), ""
            else:
                detail, seen = _instructions(catalog, target)[spelling]
                rank = (-1 if len(spelling) == len(text) - start else 0, -seen or len(spelling))
            if (start, spelling) not in found and (not mnemonic or len(found) < _MOST_OFFERS):
                detail = detail or notes_of(target).term(spelling.strip(" ,"), mnemonic or "") or ""
                found[start, spelling] = rank, Offer(start, spelling, detail.replace("`", ""))
        if mnemonic:
            break
    return [offer for _, offer in sorted(found.values(), key=lambda entry: entry[0])[:_MOST_OFFERS]]


@cache
def _instructions(catalog: Catalog, target: Target) -> dict[str, tuple[str, int]]:
    return {row["mnemonic"]: (row["title"], row["seen"]) for row in queries.list_instructions(catalog, target.id)}


def answer(catalog: Catalog, query: str, arch: str = "", root: str = "", limit: int = 30) -> Answer:
    wanted = find_target(arch).id if arch else None
    with catalog.connect() as connection:
        return search(connection, query, wanted, limit, root)
