"""What browse pages ask of the catalog."""

import json
from collections.abc import Sequence
from typing import Any, TypeAlias

from sqlalchemy import Executable, RowMapping, distinct, func, select

from ..isa.types.base import Row
from .schema import combinations, field_values, fields, instructions, targets, types, variants
from .store import Catalog

Records: TypeAlias = Sequence[RowMapping]
_TITLED_VARIANTS = variants.join(
    instructions, (variants.c.arch == instructions.c.arch) & (variants.c.mnemonic == instructions.c.mnemonic)
)
_FIELD_USES = fields.join(variants, fields.c.layout == variants.c.layout)


def records(catalog: Catalog, statement: Executable) -> Records:
    with catalog.connect() as connection:
        return connection.execute(statement).mappings().all()


def list_targets(catalog: Catalog) -> Records:
    columns = (column for column in targets.c if column is not targets.c.position)
    return records(catalog, select(*columns).order_by(targets.c.position, targets.c.id))


def list_instructions(catalog: Catalog, arch: str) -> Records:
    return records(catalog, select(instructions).where(instructions.c.arch == arch).order_by(instructions.c.mnemonic))


def list_variants(catalog: Catalog, arch: str, **equal: Any) -> Records:
    """With their instruction's title and category, by opcode."""
    statement = select(variants, instructions.c.title, instructions.c.category).select_from(_TITLED_VARIANTS)
    wanted = [variants.c[name] == value for name, value in {"arch": arch, **equal}.items()]
    return records(catalog, statement.where(*wanted).order_by(variants.c.opcode, variants.c.key))


def list_tables(catalog: Catalog, arch: str) -> Records:
    """The value tables, each with the number of instructions whose fields it spells, the most used first."""
    users = func.count(distinct(variants.c.mnemonic)).label("instructions")
    size = select(func.count()).where(field_values.c.type == types.c.id).scalar_subquery().label("rows")
    statement = (
        select(types.c.id, types.c.slug, types.c.name, types.c.width, size, users)
        .select_from(types.join(_FIELD_USES, fields.c.type == types.c.id))
        .where(types.c.arch == arch, types.c.has_values)
    )
    return records(catalog, statement.group_by(types.c.id).order_by(users.desc(), types.c.slug))


def find_table(catalog: Catalog, arch: str, slug: str) -> RowMapping | None:
    """A table that has been renamed since a link was made is still found by its checksum, and a changed one by name."""
    known = select(types).where(types.c.arch == arch, types.c.has_values).order_by(types.c.id).limit(1)
    name, _, checksum = slug.rpartition("-")
    same_values = types.c.slug.endswith(f"-{checksum}", autoescape=True)
    for wanted in (types.c.slug == slug, same_values, types.c.name.in_([slug, name])):
        if found := records(catalog, known.where(wanted)):
            return found[0]
    return None


def table_values(catalog: Catalog, table: int) -> list[Row]:
    found = records(catalog, select(field_values).where(field_values.c.type == table))
    return [Row(row["pattern"], row["text"], int(row["value"], 16), row["name"]) for row in found]


def table_users(catalog: Catalog, table: int) -> Records:
    statement = select(variants.c.mnemonic).select_from(_FIELD_USES).where(fields.c.type == table)
    return records(catalog, statement.distinct().order_by(variants.c.mnemonic))


def table_combinations(catalog: Catalog, table: int) -> dict[tuple[tuple[str, int], ...], list[str]]:
    """Each list of fields whose joined bits the table is about, as names and widths, with its instructions."""
    statement = select(combinations).where(combinations.c.type == table).order_by(combinations.c.mnemonic)
    found: dict[str, list[str]] = {}
    for row in records(catalog, statement):
        found.setdefault(row["fields"], []).append(row["mnemonic"])
    commonest = sorted(found.items(), key=lambda entry: -len(entry[1]))
    return {tuple(map(tuple, json.loads(joined))): mnemonics for joined, mnemonics in commonest}
