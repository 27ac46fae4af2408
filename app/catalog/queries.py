"""What browse pages ask of the catalog."""

import json
from collections.abc import Sequence
from typing import Any, TypeAlias

from sqlalchemy import Executable, RowMapping, bindparam, distinct, func, select

from .schema import bitfields, combinations, instructions, layouts, spellings, targets, types, variants
from .search_lexicon import lexicon_of
from .store import Catalog

Records: TypeAlias = Sequence[RowMapping]
_TITLED_VARIANTS = variants.join(
    instructions, (variants.c.arch == instructions.c.arch) & (variants.c.mnemonic == instructions.c.mnemonic)
)
_FIELD_USES = bitfields.join(
    layouts, (layouts.c.arch == bitfields.c.arch) & (layouts.c.bitfield == bitfields.c.id)
).join(variants, (variants.c.arch == layouts.c.arch) & (variants.c.layout == layouts.c.id))
_SPELLED = select(spellings.c.arch, spellings.c.mnemonic).where(spellings.c.spelling == bindparam("spelling"))
_ENCODED = _SPELLED.add_columns(instructions.c.fingerprint).join(
    instructions, (instructions.c.arch == spellings.c.arch) & (instructions.c.mnemonic == spellings.c.mnemonic)
)


def records(catalog: Catalog, statement: Executable) -> Records:
    with catalog.connect() as connection:
        return connection.execute(statement).mappings().all()


def list_targets(catalog: Catalog) -> Records:
    columns = (column for column in targets.c if column is not targets.c.position)
    return records(catalog, select(*columns).order_by(targets.c.position, targets.c.id))


def list_instructions(catalog: Catalog, arch: str) -> Records:
    return records(catalog, select(instructions).where(instructions.c.arch == arch).order_by(instructions.c.mnemonic))


def longest_instructions(catalog: Catalog, count: int) -> Records:
    """The target and mnemonic of the instructions with the most variants, so many for each family."""
    order = (instructions.c.variants.desc(), targets.c.position)
    rank = func.row_number().over(partition_by=targets.c.family, order_by=order).label("rank")
    ranked = select(instructions.c.arch, instructions.c.mnemonic, rank).join(targets).subquery()
    return records(catalog, select(ranked).where(ranked.c.rank <= count).order_by(ranked.c.rank))


def common_variants(catalog: Catalog, family: str, count: int) -> Records:
    """The mnemonics and keys that the family's compiled code has most often."""
    names = variants.c["mnemonic", "key"]
    seen = select(*names).join(targets).where(targets.c.family == family, variants.c.seen > 0).group_by(*names)
    return records(catalog, seen.order_by(func.sum(variants.c.seen).desc()).limit(count))


def mnemonics_named(catalog: Catalog, name: str) -> dict[str, str]:
    """By the id of each target that has the instruction: its mnemonic there, in its own letter case and spelling."""
    with catalog.connect() as connection:
        return dict(connection.execute(_SPELLED, {"spelling": name.lower()}).all())


def encodings_named(catalog: Catalog, name: str) -> dict[str, tuple[str, int]]:
    """As `mnemonics_named`, each with the fingerprint of its encoding."""
    with catalog.connect() as connection:
        rows = connection.execute(_ENCODED, {"spelling": name.lower()})
        return {arch: (mnemonic, fingerprint) for arch, mnemonic, fingerprint in rows}


def targets_without(catalog: Catalog, job: str) -> list[str]:
    """The ids of the targets that are known to have no instruction for a job."""
    with catalog.connect() as connection:
        lexicon = lexicon_of(connection)
    return lexicon.ids(lexicon.missing[job])


def list_variants(catalog: Catalog, arch: str, **equal: Any) -> Records:
    """With their instruction's title and category, by opcode."""
    columns = variants.c["key", "mnemonic", "format", "signature", "opcode_bits", "opcode", "default"]
    statement = select(*columns, instructions.c.title, instructions.c.category).select_from(_TITLED_VARIANTS)
    wanted = [variants.c[name] == value for name, value in {"arch": arch, **equal}.items()]
    return records(catalog, statement.where(*wanted).order_by(variants.c.opcode, variants.c.key))


def list_tables(catalog: Catalog, arch: str) -> Records:
    """The value tables, each with the number of instructions whose fields it spells, the most used first."""
    users = func.count(distinct(variants.c.mnemonic)).label("instructions")
    statement = (
        select(types.c.slug, types.c.name, types.c.width, types.c.rows, users)
        .select_from(
            _FIELD_USES.join(types, (types.c.arch == bitfields.c.arch) & (types.c.slug == bitfields.c.printed_as))
        )
        .where(types.c.arch == arch, types.c.rows > 0)
    )
    return records(catalog, statement.group_by(types.c.slug).order_by(users.desc(), types.c.slug))


def find_table(catalog: Catalog, arch: str, slug: str) -> str | None:
    """Its slug today. An old link finds a renamed table by its checksum, and a changed one by its name."""
    known = select(types.c.slug).where(types.c.arch == arch, types.c.rows > 0).order_by(types.c.position).limit(1)
    name, _, checksum = slug.rpartition("-")
    same_values = types.c.slug.endswith(f"-{checksum}", autoescape=True)
    for wanted in (types.c.slug == slug, same_values, types.c.name.in_([slug, name])):
        if found := records(catalog, known.where(wanted)):
            return str(found[0]["slug"])
    return None


def table_users(catalog: Catalog, arch: str, slug: str) -> Records:
    statement = (
        select(variants.c.mnemonic)
        .select_from(_FIELD_USES)
        .where(bitfields.c.arch == arch, bitfields.c.printed_as == slug)
    )
    return records(catalog, statement.distinct().order_by(variants.c.mnemonic))


def table_combinations(catalog: Catalog, arch: str, slug: str) -> dict[tuple[tuple[str, int], ...], list[str]]:
    """Each list of fields whose joined bits the table is about, as names and widths, with its instructions."""
    statement = select(combinations).filter_by(arch=arch, type=slug).order_by(*combinations.primary_key)
    found: dict[str, list[str]] = {}
    for row in records(catalog, statement):
        found.setdefault(row["fields"], []).append(row["mnemonic"])
    commonest = sorted(found.items(), key=lambda entry: -len(entry[1]))
    return {tuple(map(tuple, json.loads(joined))): mnemonics for joined, mnemonics in commonest}
