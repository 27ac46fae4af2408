"""From the names in a URL to what they name, or to a 404 that says what was probably meant."""

from collections.abc import Iterable

from ...catalog import queries
from ...catalog.records import FormatRecord, TypeRecord, VariantRecord
from ...catalog.reference import Reference, reference_of
from ...catalog.store import Catalog
from ...codec.diagnosis import rename_hint
from ...isa.errors import UserError
from ...isa.renames import renamed_on
from ...isa.target import Target, all_targets, find_target, oldest_first
from .. import links
from ..not_found import NotFound
from .availability import family_members


def target_named(name: str) -> Target:
    try:
        return find_target(name).usual
    except UserError as error:
        raise NotFound(str(error)) from None


def reference_named(catalog: Catalog, arch: str) -> Reference:
    return reference_of(catalog, target_named(arch))


def mnemonic_named(catalog: Catalog, target: Target, name: str) -> str:
    """In any letter case, and with modifiers or a suffix."""
    for stem in (name, name.partition(".")[0], name.rpartition("_")[0]):
        if found := queries.mnemonics_named(catalog, stem).get(target.id):
            return found
    homes = queries.mnemonics_named(catalog, name)
    having = [other for other in oldest_first(all_targets()) if other.id in homes]
    elsewhere = [(f"{homes[other.id]} on {other.name}", links.isa(other.id, homes[other.id])) for other in having]
    missing = f"{target.name} has no instruction {name[:60]}"
    if own := renamed_on(target, name):
        raise NotFound(f"{missing}; {rename_hint(target, name)}", [(own, links.isa(target.id, own)), *elsewhere])
    mnemonics = [row["mnemonic"] for row in queries.list_instructions(catalog, target.id)]
    alike = [(mnemonic, links.isa(target.id, mnemonic)) for mnemonic in _alike(name, mnemonics)]
    raise NotFound(missing, elsewhere + alike)


def variant_named(reference: Reference, mnemonic: str, key: str) -> VariantRecord:
    """A released key that has gone leads to its successor, even under another mnemonic."""
    catalog, target = reference.catalog, reference.target
    if key in target.redirects:
        [successor] = queries.list_variants(catalog, target.id, key=target.redirects[key])
        return reference.variant(successor["mnemonic"], successor["key"])
    mnemonic = mnemonic_named(catalog, target, mnemonic)
    keys = {own.lower(): own for own in reference.keys(mnemonic)}
    if key.lower() not in keys:
        alike = [(keys[own], links.isa(target.id, mnemonic, keys[own])) for own in _alike(key, keys)]
        everything = (f"every variant of {mnemonic}", links.isa(target.id, mnemonic))
        raise NotFound(f"{mnemonic} has no variant {key[:60]} on {target.name}", [*alike, everything])
    return reference.variant(mnemonic, keys[key.lower()])


def format_named(reference: Reference, name: str) -> FormatRecord:
    target, formats = reference.target, reference.formats
    if found := next((found for found in formats.values() if found.name.lower() == name.lower()), None):
        return found
    alike = [(other, links.format_page(target.id, other)) for other in _alike(name, formats)]
    raise NotFound(f"{target.name} has no format {name[:60]}", alike)


def table_named(reference: Reference, slug: str) -> TypeRecord:
    target = reference.target
    if found := queries.find_table(reference.catalog, target.id, slug):
        return reference.types([found])[found]
    raise NotFound(f"{target.name} has no value table {slug[:60]}", [("its value tables", links.table(target.id))])


def family_named(name: str) -> list[Target]:
    """Its targets. A generation or one of them may stand for it."""
    member = next((target for target in all_targets() if name in (target.family, target.generation.lower())), None)
    return family_members(member or target_named(name))


def _alike(name: str, choices: Iterable[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(name[:100], list(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=60, limit=6)
    return [choice for choice, _, _ in found]
