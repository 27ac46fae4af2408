"""Works out a word's operands and effects from its variant's template and its family's rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, cast

from .effect_rules import ACCESSES, EffectTable, Rule, Usage
from .errors import DescriptionError
from .fields import Condition, Field, find_field
from .model import Variant
from .operands import Effects, Flow, Operand, RegisterType
from .target import DATA, Target
from .template import Choice, Part, Value, ungrouped
from .types.base import Context

UNKNOWN = Effects()


class Slot(NamedTuple):
    """A value of the template that may name registers, and the branches that lead to it."""

    value: Value
    path: tuple[tuple[Choice, int], ...]

    @property
    def name(self) -> str:
        """What rules call it."""
        return self.value.fields[0].name


class Outcome(NamedTuple):
    """The sum of the rules that hold for a word."""

    named: dict[str, Usage]
    unnamed: dict[str, Usage]
    transfer: Flow | None
    conditional: bool
    unknown: Sequence[str]


class VariantEffects:
    """The rules of one variant, bound to its fields."""

    def __init__(self, variant: Variant, table: EffectTable, rules: Iterable[Rule]) -> None:
        self._variant, self._table = variant, table
        self.slots = list(_slots(variant.syntax))
        self.rules = {rule: self._bind(rule) for rule in rules if rule.is_for(variant)}
        self._conditions = [condition for condition in self.rules.values() if condition]
        self._outcomes: dict[tuple[bool, ...], Outcome] = {}

    def of(self, word: int, context: Context) -> Effects:
        if not self.rules:
            return UNKNOWN
        outcome = self.outcome(word)
        operands = [operand for slot in self.slots for operand in self.named(slot, outcome, word, context)]
        operands += self.unnamed(outcome, word)
        reads = None if "reads" in outcome.unknown else _names((found.read, found.names) for found in operands)
        writes = None if "writes" in outcome.unknown else _names((found.written, found.names) for found in operands)
        return Effects(tuple(operands), reads, writes, outcome.transfer, outcome.conditional)

    def outcome(self, word: int) -> Outcome:
        holding = tuple([condition.holds(word) for condition in self._conditions])
        if holding not in self._outcomes:
            rules = [rule for rule, condition in self.rules.items() if not condition or condition.holds(word)]
            self._outcomes[holding] = self._add_up(rules)
        return self._outcomes[holding]

    def named(self, slot: Slot, outcome: Outcome, word: int, context: Context) -> Iterator[Operand]:
        if all(choice.taken(word) == index for choice, index in slot.path):
            value = slot.value
            for run in cast(RegisterType, value.type).registers(value.bits.extract(word), context):
                yield from self._operands(*run, outcome.named[slot.name], word, value.fields)

    def unnamed(self, outcome: Outcome, word: int) -> Iterator[Operand]:
        for name, usage in outcome.unnamed.items():
            yield from self._operands(*self._table.locate(name), usage, word, ())

    def _operands(
        self, file: str, first: int | None, count: int | None, usage: Usage, word: int, fields: tuple[Field, ...]
    ) -> Iterator[Operand]:
        if usage.counts:
            index = self._value_of(usage.counted_by, word) if usage.counted_by else 0
            count = usage.counts[index] if index < len(usage.counts) else None
        if usage.access == "none" or count == 0:
            return
        read, written = ACCESSES[usage.access or "unknown"]
        if first is None or count is None:
            yield Operand(file, first, count, read, written, None, fields)
        elif usage.selected_by:
            selected = self._value_of(usage.selected_by, word)
            for number in range(first, first + count):
                if selected >> number - first & 1:
                    yield Operand(file, number, 1, read, written, self._table.files[file][number : number + 1], fields)
        else:
            yield Operand(file, first, count, read, written, self._table.files[file][first : first + count], fields)

    def _value_of(self, field: str, word: int) -> int:
        return self._variant.by_name[field].bits.extract(word)

    def _bind(self, rule: Rule) -> Condition | None:
        """The rule's condition, once every field that it counts or selects by is found."""
        fields, names = self._variant.by_name, [slot.name for slot in self.slots]
        try:
            for usage in (*(usage for named, usage in rule.operands if named.match(*names)), *rule.unnamed.values()):
                for name in filter(None, (usage.counted_by, usage.selected_by)):
                    find_field(name, fields)
            return Condition.parse(rule.when, fields) if rule.when else None
        except ValueError as error:
            raise DescriptionError(f"{rule.place}: {self._variant.key}: {error}") from error

    def _add_up(self, rules: Iterable[Rule]) -> Outcome:
        named = {slot.name: Usage() for slot in self.slots}
        outcome = Outcome(named, {}, None, False, ("reads", "writes"))
        for rule in rules:
            for patterns, usage in rule.operands:
                named |= {name: usage.over(earlier) for name, earlier in named.items() if patterns.match(name)}
            for name, usage in rule.unnamed.items():
                outcome.unnamed[name] = usage.over(outcome.unnamed.get(name, Usage()))
            if rule.flow:
                outcome = outcome._replace(transfer=None if rule.flow == "unknown" else Flow(rule.flow))
            if rule.conditional is not None:
                outcome = outcome._replace(conditional=rule.conditional)
            if rule.unknown is not None:
                outcome = outcome._replace(unknown=rule.unknown)
        return outcome


class TargetEffects(dict[Variant, VariantEffects]):
    """Binds each variant's rules when they are first asked for."""

    def __init__(self, target: Target, table: EffectTable) -> None:
        self.table = table
        self.rules = [rule for rule in table.rules if not rule.targets or rule.targets.match(target.id)]

    def __missing__(self, variant: Variant) -> VariantEffects:
        return self.setdefault(variant, VariantEffects(variant, self.table, self.rules))


@cache
def effects_for(target: Target) -> TargetEffects:
    return TargetEffects(target, _table(target.family))


@cache
def _table(family: str) -> EffectTable:
    return EffectTable(sorted((DATA / family).glob("effects*.toml"), key=lambda path: path.stem))


def idle_rules(targets: Sequence[Target]) -> list[str]:
    """The rules and `for` patterns that fit no variant of a family's targets, which are usually misspelled."""
    variants: dict[Rule, list[Variant]] = {rule: [] for rule in effects_for(targets[0]).table.rules}
    for target in targets:
        for variant in target.variants:
            for rule in effects_for(target)[variant].rules:
                variants[rule].append(variant)
    idle = [rule.place for rule, found in variants.items() if not found]
    for rule, found in variants.items():
        names = {name for variant in found for name in (variant.key, variant.mnemonic)}
        idle += [f"{rule.place}: {pattern}" for pattern in rule.variants.unmatched(names)] if rule.variants else []
    return idle


def _slots(parts: Sequence[Part], path: tuple[tuple[Choice, int], ...] = ()) -> Iterator[Slot]:
    for part in ungrouped(parts):
        if isinstance(part, Choice):
            for index, branch in enumerate(part.branches):
                yield from _slots(branch.parts, (*path, (part, index)))
        elif isinstance(part, Value) and hasattr(part.type, "registers"):
            yield Slot(part, path)


def _names(uses: Iterable[tuple[bool | None, tuple[str, ...] | None]]) -> tuple[str, ...] | None:
    """Each used register once, or None if any operand may be used and its registers are not known."""
    names: list[str] = []
    for used, own in uses:
        if used is None or (used and own is None):
            return None
        if used and own:
            names += own
    return tuple(dict.fromkeys(names))
