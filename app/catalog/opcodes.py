"""Opcode maps: what lives at each value of an opcode field, and the holes."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import RowMapping

from ..isa.bits import Bits
from .queries import Records

COLUMNS = 8


class Occupant(NamedTuple):
    mnemonic: str
    title: str
    category: str
    opcodes: tuple[int, ...]


class MapRow(NamedTuple):
    """Cells from `first` to `last`. A run of empty rows is one row with no cells."""

    first: int
    last: int
    cells: list[list[Occupant]]


@dataclass
class OpcodeMap:
    bits: Bits  # those that choose the cell
    folded: Bits | None  # the rest of the opcode, where it mostly picks a form of one instruction
    rows: list[MapRow]
    used: int
    formats: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return 1 << self.bits.width


def opcode_maps(variants: Records) -> list[OpcodeMap]:
    """One for each opcode field. Formats with the very same map share it."""
    groups: dict[tuple[str, str], list[RowMapping]] = defaultdict(list)
    for variant in variants:
        groups[variant["format"], variant["opcode_bits"]].append(variant)
    maps: list[OpcodeMap] = []
    for (name, bits), members in sorted(groups.items()):
        built = _build(Bits.parse(bits), members)
        twin = next((other for other in maps if (other.bits, other.rows) == (built.bits, built.rows)), None)
        if not twin:
            maps.append(twin := built)
        twin.formats += [name] if name else []
    return maps


def _build(bits: Bits, variants: Records) -> OpcodeMap:
    width = _shown_width(bits.width, variants)
    found: dict[int, dict[str, list[RowMapping]]] = defaultdict(lambda: defaultdict(list))
    for variant in variants:
        found[variant["opcode"] % (1 << width)][variant["mnemonic"]].append(variant)

    def occupants(cell: int) -> list[Occupant]:
        return [
            Occupant(name, forms[0]["title"], forms[0]["category"], tuple(sorted({v["opcode"] for v in forms})))
            for name, forms in found.get(cell, {}).items()
        ]

    step = min(COLUMNS, 1 << width)
    filled = {cell // step * step for cell in found}
    rows = []
    for is_filled, run in groupby(range(0, 1 << width, step), key=filled.__contains__):
        starts = list(run)
        if is_filled:
            rows += [MapRow(at, at + step - 1, [occupants(cell) for cell in range(at, at + step)]) for at in starts]
        else:
            rows.append(MapRow(starts[0], starts[-1] + step - 1, []))
    upper = bits.positions[: bits.width - width]
    return OpcodeMap(Bits.of(bits.positions[len(upper) :]), Bits.of(upper) if upper else None, rows, len(found))


def _shown_width(width: int, variants: Records) -> int:
    """Leaves out the top bits where instructions have several opcodes each, and that merges them."""
    opcodes = {variant["opcode"] for variant in variants}
    narrow = min(width, len({variant["mnemonic"] for variant in variants}).bit_length() + 1)
    return narrow if 3 * len({opcode % (1 << narrow) for opcode in opcodes}) <= 2 * len(opcodes) else width
