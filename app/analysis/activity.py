"""Reads `data/<family>/activity.toml`: which words load, store, pad, and raise or wait for counters.

`docs/analysis.md` has the notation.
"""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from pathlib import Path

from ..isa.bits import Bits
from ..isa.model import Variant
from ..isa.target import Target
from .rule_tables import RuleTable, VariantRules, read_table
from .step import Role, Sync


class Activity:
    """The rules that fit one variant."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self._rules = VariantRules(rules_of(target), target, variant)
        counts = (bits.mask for _, stated in self._rules.rules for bits in stated.get("waits", {}).values())
        self.mask = reduce(or_, counts, self._rules.mask)
        """The bits of a word that decide its activity."""

    def of(self, word: int) -> tuple[Role, Sync]:
        stated = self._rules.stated(word)
        counts = ((counter, bits.extract(word), bits.width) for counter, bits in stated.get("waits", {}).items())
        # A field's highest value waits for nothing.
        waits = tuple((counter, count) for counter, count, width in counts if count != (1 << width) - 1)
        return stated.get("role", Role.OTHER), Sync(waits, stated.get("absorbs", ()), stated.get("raises", ()))


def rules_of(target: Target) -> RuleTable:
    return _read(target.folder.parent / "activity.toml")


@cache
def _read(path: Path) -> RuleTable:
    return read_table(path, {"role": Role, "raises": _names, "absorbs": _names, "waits": _counts})


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _counts(fields: Mapping[str, str]) -> dict[str, Bits]:
    return {counter: Bits.parse(bits) for counter, bits in fields.items()}
