"""Turns a learned region into a variant: fields, tables, a template and constraints."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from ....isa.bits import Bits, overwrite
from .cells import Cell, cell_of, merge_tables
from .draft import Draft, DraftField
from .fieldset import FieldSet
from .logic import all_points, independent_parts
from .notation import Notation
from .region import Region
from .summary import constant_modifiers, operands_of, plain_example
from .syntax import SyntaxWriter
from .table_columns import find_columns
from .word import BODY, CONTROL, OPCODE


def describe(region: Region, scheduling: Sequence[DraftField]) -> Draft:
    fields = FieldSet(region, scheduling)
    columns = find_columns(region)
    cells = [cell_of(region, c, {value: fields.spell(token) for value, token in c.prints.items()}) for c in columns]
    cells = merge_tables(region, cells)

    varying = reduce(or_, ((value ^ region.base) & group.mask for group in region.groups for value in group.legal()))
    fixed = region.modes & BODY & ~varying
    restricted = _restricted_bits(region) & ~fixed
    fields.add_mode_fields(cells, restricted)
    if fixed:
        fields.all.append(DraftField("fixed", "fixed", Bits.of_mask(fixed)))

    notation = Notation(region, fields)
    writer = SyntaxWriter(region, fields, notation)
    syntax = writer.write(cells)
    legal = []
    for constrained, points in _constraints(region, fields, cells, restricted):
        bits = Bits.join(field.bits for field in constrained)
        spec = {"allow": " ".join(notation.patterns(bits, points))}
        type_name = fields.add_type("schedule" if bits.mask & CONTROL else "legal", spec)
        legal.append(f"{','.join(field.name for field in constrained)}:{type_name}")

    own = fields.all[len(scheduling) :]
    unprinted = BODY & ~sum(field.bits.mask for field in own)
    example = plain_example(region) & ~unprinted
    return Draft(
        mnemonic=region.layout.mnemonic,
        opcode=OPCODE.extract(region.base),
        fields=own,
        types=fields.types,
        syntax=syntax,
        legal=legal,
        operands=operands_of(region, columns),
        modifiers=constant_modifiers(columns),
        mask=OPCODE.mask | fixed,
        unprinted=unprinted,
        default=overwrite(example & ~region.layout.field_mask & ~CONTROL, *writer.vanishing),
        example=example,
    )


def _restricted_bits(region: Region) -> int:
    """The unknowns whose value can make a word illegal."""
    return sum(
        region.support({value: reading is not None for value, reading in group.table.items()}, group.mask)
        for group in region.groups
    )


def _constraints(
    region: Region, fields: FieldSet, cells: list[Cell], restricted: int
) -> Iterator[tuple[list[DraftField], set[int]]]:
    """Each set of fields whose illegal values no printed table already leaves undefined, and its legal values."""
    legal = {group.mask: set(group.legal()) for group in region.groups}
    # A barrier's bits may lie in several groups, and a constraint takes whole fields.
    for field in fields.scheduling:
        spanned = [mask for mask in legal if mask & field.bits.mask]
        if len(spanned) > 1 and field.bits.mask & restricted:
            legal[sum(spanned)] = all_points([list(legal.pop(mask)) for mask in spanned])
    for mask, values in legal.items():
        masks = [field.bits.mask for field in fields.within(mask & restricted)]
        for part in independent_parts({value & sum(masks) for value in values}, masks):
            points = {value & part for value in values}
            everything = all_points(domain for _, domain in region.variables(part))
            tables = [cell for cell in cells if cell.is_plain_table and not cell.mask & ~part]
            if points != {point for point in everything if all(point & cell.mask in cell.texts for cell in tables)}:
                yield fields.within(part), points
