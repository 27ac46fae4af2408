"""What differs between two targets: instructions, variants, fields and values."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import RowMapping, select

from ..isa.bits import Bits
from ..isa.fields import Role
from .queries import list_variants, records, table_values
from .schema import fields
from .store import Catalog


class FieldChange(NamedTuple):
    """`before` and `after` are bits, empty on the side that lacks the field."""

    name: str
    before: str
    after: str
    values_added: list[str]
    values_removed: list[str]

    @property
    def summary(self) -> str:
        if not self.before or not self.after:
            return f"{self.name} added" if self.after else f"{self.name} removed"
        before, after = Bits.parse(self.before).mask, Bits.parse(self.after).mask
        if self.before == self.after:
            return f"{self.name} has other values"
        if before != after and before & after in (before, after):
            return f"{self.name} {'widened' if after > before else 'narrowed'}"
        return f"{self.name} moved"


class VariantChange(NamedTuple):
    key: str
    opcodes: tuple[int, int]
    fields: list[FieldChange]


@dataclass
class InstructionChange:
    mnemonic: str
    title: str
    added: list[str] = field(default_factory=list)  # keys of variants
    removed: list[str] = field(default_factory=list)
    changed: list[VariantChange] = field(default_factory=list)
    same: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        if self.same or self.changed or (self.added and self.removed):
            return "changed" if self.added or self.removed or self.changed else "same"
        return "added" if self.added else "removed"

    @property
    def summaries(self) -> list[str]:
        found = ["opcode changed" for variant in self.changed if variant.opcodes[0] != variant.opcodes[1]]
        return list(dict.fromkeys([*found, *(change.summary for v in self.changed for change in v.fields)]))


def changes(catalog: Catalog, arch: str, other: str, mnemonic: str = "") -> list[InstructionChange]:
    """Every instruction of either target, or the one named. Variants are paired by key, and fields by name."""
    only = {"mnemonic": mnemonic} if mnemonic else {}
    before, after = ({v["key"]: v for v in list_variants(catalog, side, **only)} for side in (arch, other))
    layouts = _Layouts(catalog, {variant["layout"] for side in (before, after) for variant in side.values()})
    found: dict[str, InstructionChange] = {}
    for key, variant in sorted({**before, **after}.items()):
        name = variant["mnemonic"]
        entry = found.setdefault(name, InstructionChange(name, variant["title"]))
        if key not in before or key not in after:
            (entry.added if key in after else entry.removed).append(key)
            continue
        opcodes = before[key]["opcode"], after[key]["opcode"]
        moved = layouts.compare(before[key]["layout"], after[key]["layout"])
        if moved or opcodes[0] != opcodes[1]:
            entry.changed.append(VariantChange(key, opcodes, moved))
        else:
            entry.same.append(key)
    return [found[name] for name in sorted(found)]


class _Layouts:
    def __init__(self, catalog: Catalog, wanted: set[int]) -> None:
        self._catalog = catalog
        self._texts: dict[int, dict[str, None]] = {}
        self._compared: dict[tuple[int, int], list[FieldChange]] = {}
        self._fields: dict[int, dict[str, RowMapping]] = defaultdict(dict)
        # Unused and fixed bits are what the others leave, so their changes would only repeat those.
        named = fields.c.role.not_in([Role.UNUSED.value, Role.FIXED.value])
        for row in records(catalog, select(fields).where(named, fields.c.layout.in_(wanted))):
            self._fields[row["layout"]][row["name"]] = row

    def compare(self, layout: int, other: int) -> list[FieldChange]:
        if (layout, other) not in self._compared:
            before, after = self._fields[layout], self._fields[other]
            every = (self._change(name, before.get(name), after.get(name)) for name in {**before, **after})
            self._compared[layout, other] = [c for c in every if c.before != c.after or any(c[3:])]
        return self._compared[layout, other]

    def _change(self, name: str, before: RowMapping | None, after: RowMapping | None) -> FieldChange:
        old, new = (self._values(before["type"]), self._values(after["type"])) if before and after else ({}, {})
        added, removed = [text for text in new if text not in old], [text for text in old if text not in new]
        return FieldChange(name, before["bits"] if before else "", after["bits"] if after else "", added, removed)

    def _values(self, table: int) -> dict[str, None]:
        if table not in self._texts:
            texts = (row.text.strip(" ,") for row in table_values(self._catalog, table))
            self._texts[table] = dict.fromkeys(filter(None, texts))
        return self._texts[table]
