"""A variant in brief: its operands, the modifiers that it always has, and an example."""

import re
from collections import Counter
from itertools import groupby

from ....isa.bits import overwrite
from ....isa.types.base import Context, Source
from .layout import Atom
from .region import Region
from .table_columns import Column
from .tokens import GUARD, HEAD
from .word import CONTROL

_DECORATION = re.compile(r", |[-~!|]|\.\w+")


def operands_of(region: Region, columns: list[Column]) -> list[str]:
    base = region.readings[region.base]
    assert base
    operands = []
    for place, grouped in groupby(columns, key=lambda column: column.place):
        if place in (GUARD, HEAD):
            continue
        own = list(grouped)
        if place.startswith("word"):
            text = _word_kind({t.text for column in own for t in column.prints.values() if t and t.text != ", "})
        else:
            pieces = (t.text or region.layout.atoms[t.atom].brief for t in base.tokens if t.place == place)
            text = "".join(piece for piece in pieces if not _DECORATION.fullmatch(piece))
        operands.append(text + "?" * all(None in column.prints.values() for column in own if _is_core(column)))
    return operands


def constant_modifiers(columns: list[Column]) -> list[str]:
    constants = (column.prints[0] for column in columns if column.place == HEAD and not column.mask)
    return [token.text[1:] for token in constants if token and token.text.startswith(".")]


def plain_example(region: Region) -> int:
    """The shortest spelling, with small operands that differ."""
    word = region.base
    for group in region.groups:
        readings = {v: r for v, r in group.legal().items() if not (v ^ region.base) & group.mask & ~region.modes}
        if not group.mask & CONTROL:
            word = overwrite(word, group.mask, min(readings, key=lambda v: (len(readings[v].tokens), v)))
    earlier: Counter[str] = Counter()
    for index, atom in enumerate(region.layout.atoms):
        if atom.bits.width:
            is_guard = region.layout.is_guard(index)
            changed = atom.bits.replace(word, -1 if is_guard else _small_value(atom, earlier[atom.kind]))
            earlier[atom.kind] += not is_guard
            word = changed if region.contains(changed) else word
    return word


def _small_value(atom: Atom, earlier: int) -> int:
    if atom.kind == "F":
        return next(iter(atom.types[0].parse(Source("1", Context()), 0))).value
    if atom.kind == "I":
        return min(0x10, 1 << atom.bits.width >> 2)
    # Registers step by four, so that wide operands are aligned.
    return earlier if atom.kind.endswith("P") else 4 * (earlier + 1)


def _is_core(column: Column) -> bool:
    """Whether it prints the operand itself, and not a sign, a comma or a suffix."""
    return any(t and (t.atom >= 0 or t.text[0].isalnum() or t.text[0] in "[{") for t in column.prints.values())


def _word_kind(spellings: set[str]) -> str:
    """`SR` for SR_TID.X and its like: the commonest first run of letters."""
    stems = Counter(next(iter(re.findall(r"[A-Za-z]+", text)), "SET") for text in spellings)
    stem = min(stems, key=lambda name: (-stems[name], len(name), name))
    return stem if stems[stem] > 1 or len(stems) == 1 else "E"
