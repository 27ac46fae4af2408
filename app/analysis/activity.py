"""Reads `data/<family>/activity.toml`: which words load, store, pad, and raise or wait for counters.

`docs/analysis.md` has the notation.
"""

from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any

import rtoml

from ..isa.bits import Bits
from ..isa.effect_rules import Rule
from ..isa.errors import DataError
from ..isa.fields import Condition
from ..isa.model import Variant
from ..isa.target import Target
from .step import Role, Sync

_STATEMENTS = ("role", "raises", "absorbs", "waits")


class Activity:
    """The rules that fit one variant."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self._rules = [
            (Condition.parse(rule.when, variant.by_name), stated)
            for rule, stated in rules_of(target)
            if rule.is_for(variant.key, variant.mnemonic, variant.format) and rule.applies_to(target, variant)
        ]
        counts = (bits.mask for _, stated in self._rules for bits in stated.get("waits", {}).values())
        self.mask = reduce(or_, (*counts, *(condition.mask for condition, _ in self._rules)), 0)
        """The bits of a word that decide its activity."""

    def of(self, word: int) -> tuple[Role, Sync]:
        stated: dict[str, Any] = reduce(or_, (own for condition, own in self._rules if condition.holds(word)), {})
        counts = ((counter, bits.extract(word), bits.width) for counter, bits in stated.get("waits", {}).items())
        # A field's highest value waits for nothing.
        waits = tuple((counter, count) for counter, count, width in counts if count != (1 << width) - 1)
        return stated.get("role", Role.OTHER), Sync(waits, stated.get("absorbs", ()), stated.get("raises", ()))


def rules_of(target: Target) -> list[tuple[Rule, dict[str, Any]]]:
    """Each rule's choice of words, and what it states of them."""
    return _read(target.folder.parent / "activity.toml")


@cache
def _read(path: Path) -> list[tuple[Rule, dict[str, Any]]]:
    rules = []
    for number, spec in enumerate(rtoml.loads(path.read_text(encoding="utf-8"))["rules"], 1):
        place = f"{path.parent.name}/{path.name}: rule {number}"
        try:
            stated = {key: _statement(key, spec.pop(key)) for key in _STATEMENTS if key in spec}
            rules.append((Rule(place, spec), stated))
        except ValueError as error:
            raise DataError(f"{place}: {error}") from error
    return rules


def _statement(key: str, value: Any) -> object:
    if key == "waits":
        return {counter: Bits.parse(bits) for counter, bits in value.items()}
    return Role(value) if key == "role" else tuple(value.split())
