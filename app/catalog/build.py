"""Fills the catalog from the descriptions and the notes."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from sqlalchemy import Connection, Table

from ..isa.fields import Field, Role
from ..isa.model import Variant
from ..isa.notes import notes_for
from ..isa.target import Target
from ..isa.template import Choice, Literal, Value, every_part
from ..isa.types.base import OperandType
from . import schema
from .describe import commonest_first, printed_types, table_rows, table_slug
from .search_index import Entry, build_index


def fill(connection: Connection, targets: Iterable[Target]) -> None:
    builder = _Builder()
    for target in targets:
        builder.add(target)
    schema.metadata.create_all(connection)
    for table, rows in builder.rows.items():
        # Tuples in column order skip SQLAlchemy's work for each row, which would double the build time.
        if rows:
            connection.exec_driver_sql(str(table.insert().compile(connection)), rows)
    build_index(connection, builder.entries)


class _Builder:
    def __init__(self) -> None:
        self.rows: dict[Table, list[tuple[object, ...]]] = defaultdict(list)
        self.entries: list[Entry] = []
        self._layouts: dict[tuple[tuple[object, ...], ...], int] = {}
        self._types: dict[tuple[str, str], int] = {}

    def add(self, target: Target) -> None:
        by_mnemonic: dict[str, list[Variant]] = defaultdict(list)
        for variant in target.variants:
            by_mnemonic[variant.mnemonic].append(variant)
        about = (target.id, target.order, target.name, target.product, target.vendor, target.family)
        self.rows[schema.targets].append((*about, len(by_mnemonic), len(target.variants)))
        for mnemonic, variants in sorted(by_mnemonic.items()):
            self._add_instruction(target, mnemonic, commonest_first(variants))
        for found in target.formats.values():
            for field in found.fields:
                self._type(target, field.type)

    def _add_instruction(self, target: Target, mnemonic: str, variants: Sequence[Variant]) -> None:
        note = notes_for(target.family).instruction(mnemonic)
        seen = sum(variant.seen for variant in variants)
        prose = (note.title, note.category) if note else ("", "")
        self.rows[schema.instructions].append((target.id, mnemonic, *prose, len(variants), seen))
        opcodes = []
        for variant in variants:
            opcode = variant.opcode_field
            # People also quote a split opcode by its low slice alone: 0x981 for 0x1981.
            high, low = opcode.bits.slices[-1]
            opcodes += [opcode.default, opcode.default & (2 << high - low) - 1]
            names = (target.id, variant.key, mnemonic, variant.format, variant.signature)
            bits = (f"{variant.mask:x}", f"{variant.match:x}", str(opcode.bits), opcode.default)
            self.rows[schema.variants].append((*names, *bits, self._layout(target, variant)))
        joined = (value for variant in variants for value in variant.values if len(value.fields) > 1)
        values = dict.fromkeys((*joined, *(constraint for variant in variants for constraint in variant.legal)))
        uses = ((self._type(target, v.type), _joined_fields(v), mnemonic) for v in values if table_rows(v.type))
        self.rows[schema.combinations] += dict.fromkeys(uses)
        fields = [field.name for variant in variants for field in variant.fields if _is_written(field)]
        suffixed = [name for variant in variants for name in _spellings(variant)]
        self.entries.append(
            Entry(
                target.id,
                target.family,
                mnemonic,
                spellings=_distinct([*suffixed, *(name for name, own in target.spellings.items() if own == mnemonic)]),
                terms=_distinct(term for variant in variants for term in _terms(variant)),
                fields=_distinct(fields),
                opcodes=sorted(set(opcodes)),
                uses=seen,
            )
        )

    def _layout(self, target: Target, variant: Variant) -> int:
        layout = tuple(
            (field.name, self._type(target, printed_as)) for field, printed_as in printed_types(variant).items()
        )
        for value in (*variant.values, *variant.legal):
            self._type(target, value.type)
        if layout not in self._layouts:
            self._layouts[layout] = number = len(self._layouts)
            self.rows[schema.fields] += [(number, *row) for row in layout]
        return self._layouts[layout]

    def _type(self, target: Target, operand_type: OperandType) -> int:
        slug = table_slug(operand_type)
        if (target.id, slug) not in self._types:
            self._types[target.id, slug] = number = len(self._types)
            rows = table_rows(operand_type)
            about = (target.id, slug, operand_type.name, operand_type.width)
            self.rows[schema.types].append((number, *about, bool(rows)))
            self.rows[schema.field_values] += [
                (number, row.pattern, row.text, f"{row.value:x}", row.name) for row in rows
            ]
        return self._types[target.id, slug]


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


@cache
def _joined_fields(value: Value) -> str:
    owners = (field.name for bit in value.bits.positions for field in value.fields if field.bits.mask >> bit & 1)
    return json.dumps([(name, len(list(bits))) for name, bits in groupby(owners)])


def _is_written(field: Field) -> bool:
    return field.role in (Role.OPERAND, Role.MODIFIER)


def _spellings(variant: Variant) -> Iterable[str]:
    """The mnemonic with each suffix that its template joins to it, such as `_e64`."""
    for part, following in zip(variant.syntax, variant.syntax[1:], strict=False):
        if isinstance(part, Literal) and part.is_mnemonic:
            options = [b.parts[0] for b in following.branches if b.parts] if isinstance(following, Choice) else []
            for suffix in (following, *options):
                if isinstance(suffix, Literal) and suffix.text.startswith("_"):
                    yield part.text + suffix.text.split()[0]


def _terms(variant: Variant) -> Iterable[str]:
    for part in every_part(variant.syntax):
        if isinstance(part, Value):
            yield from _named_values(part.type)
        elif isinstance(part, Literal) and not part.is_mnemonic:
            yield from (word for word in part.text.replace(",", " ").split() if _is_name(word))


@cache
def _named_values(operand_type: OperandType) -> list[str]:
    spellings = (*(row.text for row in table_rows(operand_type)), *operand_type.suggestions())
    # `row_shr:1` and `vmcnt(0)` are known by the part before the value.
    texts = (re.split(r"[:(]", text)[0].strip(" ,") for text in spellings)
    return _distinct(text for text in texts if _is_name(text))


def _is_name(text: str) -> bool:
    """A modifier or a named value, and no number, punctuation or numbered register."""
    name = text.rstrip(":").replace(".", "").replace("_", "")
    numbered = name[-1:].isdigit() and not text.startswith(".") and "_" not in text
    return name.isalnum() and len(name) > 1 and not numbered and not text.startswith("_")
