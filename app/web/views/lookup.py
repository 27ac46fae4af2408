"""From the names in a URL to what they name, or to a 404 that says what was probably meant."""

from collections.abc import Iterable

from sqlalchemy import RowMapping

from ...catalog.queries import find_table
from ...catalog.store import Catalog
from ...isa.errors import UserError
from ...isa.model import Format, Variant
from ...isa.target import Target, all_targets, find_target
from .. import links
from ..not_found import NotFound


def target_named(name: str) -> Target:
    try:
        return find_target(name)
    except UserError as error:
        raise NotFound(str(error)) from None


def mnemonic_named(target: Target, name: str) -> str:
    """In any letter case, and with modifiers or a suffix."""
    stems = (name, name.partition(".")[0], name.rpartition("_")[0])
    if found := next(filter(None, map(target.mnemonic_named, stems)), None):
        return found
    elsewhere = [
        (f"{mnemonic} on {other.name}", links.isa(other.id, mnemonic))
        for other in all_targets()
        if (mnemonic := other.mnemonic_named(name))
    ]
    alike = [(mnemonic, links.isa(target.id, mnemonic)) for mnemonic in _alike(name, target.mnemonics)]
    raise NotFound(f"{target.name} has no instruction {name[:60]}", elsewhere + alike)


def variant_named(target: Target, mnemonic: str, key: str) -> Variant:
    """A released key that has gone leads to its successor, even under another mnemonic."""
    if key in target.redirects:
        return next(variant for variant in target.variants if variant.key == target.redirects[key])
    mnemonic = mnemonic_named(target, mnemonic)
    variants = {variant.key.lower(): variant for variant in target.variants_of(mnemonic)}
    if key.lower() not in variants:
        alike = [(variants[k].key, links.isa(target.id, mnemonic, variants[k].key)) for k in _alike(key, variants)]
        everything = (f"every variant of {mnemonic}", links.isa(target.id, mnemonic))
        raise NotFound(f"{mnemonic} has no variant {key[:60]} on {target.name}", [*alike, everything])
    return variants[key.lower()]


def format_named(target: Target, name: str) -> Format:
    if found := next((found for found in target.formats.values() if found.name.lower() == name.lower()), None):
        return found
    alike = [(other, links.format_page(target.id, other)) for other in _alike(name, target.formats)]
    raise NotFound(f"{target.name} has no format {name[:60]}", alike)


def table_named(catalog: Catalog, target: Target, slug: str) -> RowMapping:
    if found := find_table(catalog, target.id, slug):
        return found
    raise NotFound(f"{target.name} has no value table {slug[:60]}", [("its value tables", links.table(target.id))])


def family_named(name: str) -> list[Target]:
    """Its targets. A generation or one of them may stand for it."""
    member = next((target for target in all_targets() if name in (target.family, target.generation)), None)
    family = (member or target_named(name)).family
    return [target for target in all_targets() if target.family == family]


def _alike(name: str, choices: Iterable[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(name[:100], list(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=60, limit=6)
    return [choice for choice, _, _ in found]
