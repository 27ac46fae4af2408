"""The catalog's tables. Words and masks are hex text, because SQLite's integers stop at 63 bits."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

targets = Table(
    "targets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("position", Integer),
    Column("name", Text),
    Column("product", Text),
    Column("vendor", Text),
    Column("family", Text),
    Column("instructions", Integer),
    Column("variants", Integer),
)

instructions = Table(
    "instructions",
    metadata,
    Column("arch", ForeignKey("targets.id"), primary_key=True),
    Column("mnemonic", Text, primary_key=True),
    Column("title", Text),
    Column("category", Text),
    Column("variants", Integer),
    Column("seen", Integer),
)

variants = Table(
    "variants",
    metadata,
    Column("arch", ForeignKey("targets.id"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("mnemonic", Text),
    Column("format", Text),
    Column("signature", Text),
    Column("mask", Text),
    Column("match", Text),
    Column("opcode_bits", Text),
    Column("opcode", Integer),
    Column("layout", Integer),
    Index("variants_by_mnemonic", "arch", "mnemonic"),
    Index("variants_by_layout", "layout"),
)

# Variants whose fields have the same names and types share a layout.
fields = Table(
    "fields",
    metadata,
    Column("layout", Integer, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("type", ForeignKey("types.id"), index=True),
)

# Operand types. Files name theirs independently, so `slug` tells apart those of one name.
types = Table(
    "types",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("arch", ForeignKey("targets.id")),
    Column("slug", Text),
    Column("name", Text),
    Column("width", Integer),
    Column("has_values", Boolean),
    Index("types_by_slug", "arch", "slug", unique=True),
)

field_values = Table(
    "field_values",
    metadata,
    Column("type", ForeignKey("types.id"), index=True),
    Column("pattern", Text),
    Column("text", Text),
    Column("value", Text),
    Column("name", Text),
)

# Where a type reads the joined bits of several fields, or is a constraint. `fields` is JSON: names and widths.
combinations = Table(
    "combinations",
    metadata,
    Column("type", ForeignKey("types.id"), index=True),
    Column("fields", Text),
    Column("mnemonic", Text),
)
