"""Puts targets' rows together as the bytes of a SQLite file."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing

from sqlalchemy import Connection, StaticPool, create_engine

from ..isa.target import find_target
from . import schema
from .rows import TargetRows
from .search_index import build_index


def image_of(targets: Iterable[TargetRows], with_search: bool = True) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        with create_engine("sqlite://", creator=lambda: database, poolclass=StaticPool).begin() as connection:
            schema.metadata.create_all(connection)
            terms, formats = [], {}
            for rows in targets:
                _insert(connection, rows)
                terms += rows.search_terms
                formats[find_target(rows.arch)] = rows.formats
            for table in (schema.variants, schema.layouts, schema.bitfields):
                # Without statistics, SQLite finds a type's users by going through all of a target's variants.
                connection.exec_driver_sql(f"ANALYZE {table.name}")
            if with_search:
                build_index(connection, terms, formats)
        return database.serialize()


def _insert(connection: Connection, target: TargetRows) -> None:
    for name, rows in target.tables.items():
        table = schema.metadata.tables[name]
        is_shared = table is schema.notes or table is schema.definitions
        statement = table.insert().prefix_with("OR IGNORE") if is_shared else table.insert()
        # Tuples in column order skip SQLAlchemy's work for each row, which would double the time.
        connection.exec_driver_sql(str(statement.compile(connection)), rows)
