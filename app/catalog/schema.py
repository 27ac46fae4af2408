"""The catalog's tables. Words and masks are hex text, because SQLite's integers stop at 63 bits.

What many variants have in common, such as a bitfield or a part of a template, is stored once for each target.
"""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()


def _of_target(name: str, *columns: Column[Any] | Index) -> Table:
    """A table whose key starts with the target. Its ids, and those that it refers to, count within that target."""
    arch = Column("arch", Text, ForeignKey("targets.id"), primary_key=True)
    return Table(name, metadata, arch, *columns, sqlite_with_rowid=False)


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

instructions = _of_target(
    "instructions",
    Column("mnemonic", Text, primary_key=True),
    Column("title", Text),
    Column("category", Text),
    Column("variants", Integer),
    Column("seen", Integer),
    Column("fingerprint", Integer),  # equal on targets that encode it alike
    Column("checks", JSON),  # what its definitions were compared with
)

timings = _of_target("timings", Column("mnemonic", Text, primary_key=True), Column("notes", JSON))

# What instructions compute, keyed by content, so that targets share it.
definitions = Table("definitions", metadata, Column("key", Text, primary_key=True), Column("definition", JSON))

# The rest of an instruction's note, which the targets with one manual share.
notes = Table(
    "notes",
    metadata,
    Column("edition", Text, primary_key=True),
    Column("mnemonic", Text, primary_key=True),
    Column("description", Text),
    Column("certainty", Text),
    Column("pseudocode", Text),
    Column("source", Text),
)

# Each mnemonic, and each other tool's name for one, in lower case.
spellings = Table(
    "spellings",
    metadata,
    Column("spelling", Text, primary_key=True),
    Column("arch", ForeignKey("targets.id"), primary_key=True),
    Column("mnemonic", Text),
    sqlite_with_rowid=False,
)

formats = _of_target(
    "formats",
    Column("position", Integer, primary_key=True),
    Column("name", Text),
    Column("size", Integer),
    Column("kind", Text),
    Column("facts", JSON),
    Column("words", JSON),
    Column("default", Text),
    Column("layout", Integer),
)

variants = _of_target(
    "variants",
    Column("mnemonic", Text, primary_key=True),
    Column("position", Integer, primary_key=True),  # the commonest of an instruction's is 0
    Column("key", Text),
    Column("name", Text),
    Column("format", Text),
    Column("kind", Text),
    Column("signature", Text),
    Column("size", Integer),
    Column("tail", JSON),
    Column("opcode_bits", Text),
    Column("opcode", Integer),
    Column("mask", Text),
    Column("default", Text),
    Column("example", Text),
    Column("after", JSON),
    Column("checks", JSON),
    Column("confirmed", Boolean),
    Column("seen", Integer),
    Column("facts", JSON),
    Column("layout", Integer),
    Column("syntax", JSON),  # ids of `parts`
    Column("legal", JSON),  # the same
    Column("operands", JSON),  # ids of `operands`
    Column("flow", Text),
    Column("operands_complete", Boolean),
    Column("definitions", JSON),  # keys of `definitions`, in the order in which they apply
    Column("own_example", Integer),  # as this variant prints it
    Column("decoded_example", Integer),  # another, where the variant is only a second name for one that wins
    Index("variants_by_layout", "arch", "layout"),
)

# Which bitfields a variant, a format or an example has, lowest bit first.
layouts = _of_target(
    "layouts",
    Column("id", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("bitfield", Integer),
    Index("layouts_by_bitfield", "arch", "bitfield"),
)

bitfields = _of_target(
    "bitfields",
    Column("id", Integer, primary_key=True),
    Column("name", Text),
    Column("role", Text),
    Column("bits", Text),
    Column("type", Text),
    Column("printed_as", Text),
    Index("bitfields_by_type", "arch", "printed_as"),
)

# Operand types. Files name theirs independently, so `slug` tells apart those of one name.
types = _of_target(
    "types",
    Column("slug", Text, primary_key=True),
    Column("position", Integer),
    Column("name", Text),
    Column("kind", Text),
    Column("width", Integer),
    Column("accepts", Text),
    Column("arithmetic", JSON),
    Column("holes", JSON),
    Column("restricts", Boolean),
    Column("rows", Integer),  # how many it has in `type_values`
)

type_values = _of_target(
    "type_values",
    Column("type", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("pattern", Text),
    Column("text", Text),
    Column("value", Text),
    Column("name", Text),
)

# Where a type reads the joined bits of several fields, or is a constraint. `fields` is JSON: names and widths.
combinations = _of_target(
    "combinations",
    Column("type", Text, primary_key=True),
    Column("mnemonic", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("fields", Text),
)

# The outermost parts of templates. Each is a tree, spelled as the export has it.
parts = _of_target("parts", Column("id", Integer, primary_key=True), Column("part", JSON))

# The registers that variants use, named or not.
operands = _of_target(
    "operands",
    Column("id", Integer, primary_key=True),
    Column("name", Text),
    Column("is_named", Boolean),
    Column("access", Text),
    Column("example", Text),
    Column("depends_on", Text),
)

examples = _of_target(
    "examples",
    Column("id", Integer, primary_key=True),
    Column("address", Integer),
    Column("data", LargeBinary),
    Column("bundle_address", Integer),
    Column("bundle", LargeBinary),
    Column("mnemonic", Text),
    Column("text", Text),
    Column("kind", Text),
    Column("error_mask", Text),
    Column("layout", Integer),
    Column("tokens", JSON),  # ids of `tokens`
    Column("field_texts", JSON),  # ids of `field_texts`, one for each field that its bytes reach
)

# What the API says of a decoded example, besides its fields.
decodings = _of_target("decodings", Column("id", Integer, primary_key=True), Column("instruction", JSON))

# The words that each piece of assembly in a family's primer encodes to.
primer_words = _of_target(
    "primer_words",
    Column("assembly", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("example", Integer),
)

tokens = _of_target(
    "tokens",
    Column("id", Integer, primary_key=True),
    Column("text", Text),
    Column("names", Text),
    Column("role", Text),
    Column("meaning", Text),
)

field_texts = _of_target(
    "field_texts", Column("id", Integer, primary_key=True), Column("text", Text), Column("meaning", Text)
)
