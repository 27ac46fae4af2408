"""Reduces each column to the bits that it really depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from .logic import project
from .region import Region
from .table_columns import Column
from .word import CONTROL

_WIDEST_MERGE = 5  # bits


@dataclass
class Cell:
    """A piece of the template: `texts` by the bits of `mask`, printed only at the points of `shown`."""

    place: str
    group: int
    mask: int
    texts: dict[int, str]
    shown: dict[int, bool] = field(default_factory=dict)  # by the group's value; empty for always
    by_operands: bool = False  # the text itself depends on operand values, so no table can hold it

    @property
    def is_plain_table(self) -> bool:
        return bool(self.mask) and not self.shown and not self.by_operands


def cell_of(region: Region, column: Column, texts: dict[int, str]) -> Cell:
    """`texts` is what the column prints, in template notation."""
    place, group, modes = column.place, column.mask, region.modes
    mask = region.support(texts, group)
    if not mask & region.layout.field_mask:
        return Cell(place, group, mask, project(texts, mask) or {})
    # Mostly an operand's value only decides whether the column prints at all.
    printed = set(texts.values()) - {""}
    is_atom = any(token and token.atom >= 0 for token in column.prints.values())
    ordinary = _with_ordinary_operands(region, texts)
    if len(printed) == 1 and (is_atom or len(set(ordinary.values())) == 1):
        return Cell(place, group, 0, {0: printed.pop()}, {value: bool(text) for value, text in texts.items()})
    if not is_atom and all(text in ("", ordinary[value & modes]) for value, text in texts.items()):
        mask = region.support(ordinary, group & modes)
        shown = {value: bool(text) for value, text in texts.items() if ordinary[value & modes]}
        return Cell(place, group, mask, project(ordinary, mask) or {}, shown)
    return Cell(place, group, mask, texts, by_operands=True)


def _with_ordinary_operands(region: Region, texts: Mapping[int, str]) -> dict[int, str]:
    seen = reduce(or_, texts)
    fields = sum(bits.mask for bits in region.layout.fields if bits.mask & seen)
    return {value & region.modes: text for value, text in texts.items() if not (value ^ region.base) & fields}


def merge_tables(region: Region, cells: list[Cell]) -> list[Cell]:
    """Joins neighbours that the same bits choose, such as .STRONG and .GPU."""
    merged = cells[:1]
    for cell in cells[1:]:
        last = merged[-1]
        is_alike = not (last.by_operands or cell.by_operands) and (last.place, last.shown) == (cell.place, cell.shown)
        if is_alike and _share_a_field(last.mask, cell.mask):
            mask = last.mask | cell.mask
            points = {value & mask for value in region.legal_values(cell.group)}
            texts = {point: last.texts[point & last.mask] + cell.texts[point & cell.mask] for point in points}
            merged[-1] = Cell(cell.place, cell.group, mask, texts, cell.shown)
        else:
            merged.append(cell)
    return merged


def _share_a_field(one: int, other: int) -> bool:
    both = one | other
    is_small = both in (one, other) or both.bit_count() <= _WIDEST_MERGE
    return bool(one & other) and is_small and not (one ^ other) & CONTROL
