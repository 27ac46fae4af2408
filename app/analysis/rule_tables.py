"""Tables whose rules choose words as those for effects do, and state other things of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, TypeAlias

import rtoml

from ..isa.effect_rules import Rule
from ..isa.errors import DataError
from ..isa.fields import Condition
from ..isa.model import Variant
from ..isa.target import Target

RuleTable: TypeAlias = Sequence[tuple[Rule, dict[str, Any]]]
"""Each rule's choice of words, and what it states of them."""


def read_table(path: Path, statements: Mapping[str, Callable[[Any], object]]) -> RuleTable:
    """`statements` has each key that a rule may state, with the reader of its value."""
    rules = []
    for number, spec in enumerate(rtoml.loads(path.read_text(encoding="utf-8"))["rules"], 1):
        place = f"{path.parent.name}/{path.name}: rule {number}"
        try:
            stated = {key: read(spec.pop(key)) for key, read in statements.items() if key in spec}
            rules.append((Rule(place, spec), stated))
        except ValueError as error:
            raise DataError(f"{place}: {error}") from error
    return rules


class VariantRules:
    """The rules of a table that fit one variant."""

    def __init__(self, table: RuleTable, target: Target, variant: Variant) -> None:
        self.rules = [
            (Condition.parse(rule.when, variant.by_name), stated)
            for rule, stated in table
            if rule.is_for(variant.key, variant.mnemonic, variant.format) and rule.applies_to(target, variant)
        ]
        self.mask = reduce(or_, (condition.mask for condition, _ in self.rules), 0)
        """The bits of a word that decide which of them hold."""

    def stated(self, word: int) -> dict[str, Any]:
        """A later rule replaces what it states."""
        return reduce(or_, (own for condition, own in self.rules if condition.holds(word)), {})
