"""Works out a word's operands and effects from its variant's template and its family's rules."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial, reduce
from itertools import chain
from operator import or_
from pathlib import Path
from typing import NamedTuple, TypeAlias, cast

from .effect_rules import ACCESSES, EffectTable, Rule, Usage
from .errors import DataError
from .fields import Condition, Field, find_field
from .lazy import Interned, cached_property
from .model import Variant
from .operands import Effects, Flow, Operand, RegisterType
from .target import Target
from .template import Choice, Part, Value, ungrouped
from .types.base import Context
from .types.basic import Register

Names: TypeAlias = tuple[str, ...] | None  # of registers; None where they are not all known

UNKNOWN = Effects()
_NO_CONTEXT = Context()
_bound: Interned[Hashable, "VariantEffects"] = Interned()  # by all that a binding depends on
_remember = lru_cache(maxsize=1024)


class Slot(NamedTuple):
    """A value of the template that may name registers, and the branches that lead to it."""

    value: Value
    path: tuple[tuple[Choice, int], ...]

    @property
    def name(self) -> str:
        """What rules call it."""
        return self.value.fields[0].name

    @property
    def mask(self) -> int:
        return reduce(or_, (choice.condition_mask for choice, _ in self.path), self.value.bits.mask)

    def registers(self, word: int, context: Context) -> Sequence[tuple[str, int | None, int | None]]:
        if self.path and not all(choice.taken(word) == index for choice, index in self.path):
            return ()
        return cast(RegisterType, self.value.type).registers(self.value.bits.extract(word), context)


class Use(NamedTuple):
    """A usage, with the values that one word has in the fields that it counts and selects by."""

    usage: Usage
    counts: tuple[int | None, ...]  # the one that holds, if the usage gives any
    selected: int | None  # a bit for each register of the run that is used, if the usage selects some
    runs: int


class Outcome(NamedTuple):
    """The sum of the rules that hold for a word."""

    named: dict[str, Usage]
    unnamed: dict[str, Usage]
    transfer: Flow | None
    conditional: bool
    unknown: Sequence[str]

    @property
    def flow(self) -> Flow | None:
        return Effects(transfer=self.transfer, conditional=self.conditional).flow


class Piece(NamedTuple):
    """What one slot adds to a word's effects."""

    operands: tuple[Operand, ...]
    reads: Names
    writes: Names


class VariantEffects:
    """The rules of one variant, bound to its fields. Variants that differ only in their opcodes may share them."""

    def __init__(self, variant: Variant, slots: Sequence[Slot], table: EffectTable, rules: Iterable[Rule]) -> None:
        self._variant, self._table = variant, table
        self.slots = slots
        self._selectors: dict[str, Condition] = {}
        self.rules = {rule: self._bind(rule) for rule in rules}
        self.condition_mask = self._mask_of(self.rules)
        self.flow_mask = self._mask_of(rule for rule in self.rules if rule.flow or rule.conditional is not None)
        self._outcome_at = _remember(self._work_out)
        self._sums: dict[tuple[Rule, ...], Outcome] = {}
        self._deciding: dict[str, list[str]] = {}

    def of(self, word: int, context: Context) -> Effects:
        outcome = self.outcome(word)
        pieces = [piece(word, context) if mask is None else piece(word & mask) for mask, piece in self.steps]
        operands, reads, writes = zip(*pieces, strict=True)
        return Effects(sum(operands, ()), _union(*reads), _union(*writes), outcome.transfer, outcome.conditional)

    def outcome(self, word: int) -> Outcome:
        return self._outcome_at(word & self.condition_mask)

    def _work_out(self, word: int) -> Outcome:
        holding = tuple(rule for rule, condition in self.rules.items() if not condition or condition.holds(word))
        return self._sums.get(holding) or self._sums.setdefault(holding, self._add_up(holding))

    def deciding_fields(self, name: str) -> list[str]:
        """The fields whose values change how an operand or an unnamed register is used."""
        if name not in self._deciding:
            uses = ((rule, usage) for rule in self.rules for usage in rule.usages_of(name))
            fields = (field for rule, usage in uses for field in (*rule.when_fields, *usage.field_names))
            self._deciding[name] = list(dict.fromkeys(fields))
        return self._deciding[name]

    @cached_property
    def steps(self) -> list[tuple[int | None, Callable[..., Piece]]]:
        """Each slot's piece and then the unnamed registers', remembered by the bits that decide it, if only bits do."""
        steps: list[tuple[int | None, Callable[..., Piece]]] = []
        for slot in self.slots if self.rules else ():  # without a rule, not even the register files are known
            piece: Callable[..., Piece]
            if deciding := self._mask_deciding([slot.name]):
                piece = partial(_in_use, _remember(partial(self._slot_use, slot)), deciding)
            else:
                piece = self._slot_use(slot, 0).piece
            mask = None if slot.value.type.uses_context else slot.mask | deciding
            steps.append((mask, piece))
        unnamed = {name for rule in self.rules for name in rule.unnamed}
        unsure = self._mask_of(rule for rule in self.rules if rule.unknown is not None)
        return [*steps, (self._mask_deciding(unnamed) | unsure, _remember(self._unnamed))]

    def _mask_of(self, rules: Iterable[Rule]) -> int:
        """The bits that their conditions read."""
        return reduce(or_, (condition.mask for rule in rules if (condition := self.rules[rule])), 0)

    def _mask_deciding(self, names: Iterable[str]) -> int:
        fields = {self._variant.by_name[field] for name in names for field in self.deciding_fields(name)}
        return sum(field.bits.mask for field in fields)

    def _slot_use(self, slot: Slot, word: int) -> "_SlotUse":
        return _slot_use(self._table, slot, self._use(self.outcome(word).named[slot.name], word))

    def _unnamed(self, word: int) -> Piece:
        """It also makes the lists unknown where the rules say that they are."""
        outcome, table = self.outcome(word), self._table
        runs = [(table.locate(name), self._use(usage, word)) for name, usage in outcome.unnamed.items()]
        piece = _piece([found for run, use in runs for found in _operands(table, *run, use, use.usage.accesses)])
        return piece._replace(**dict.fromkeys(outcome.unknown))  # type: ignore[arg-type]

    def _use(self, usage: Usage, word: int) -> Use:
        index = self._value_of(usage.counted_by, word) if usage.counted_by else 0
        counts = usage.counts and (usage.counts[index : index + 1] or (None,))
        runs = 1 + self._value_of(usage.repeated_by, word) if usage.repeated_by else 1
        return Use(usage, counts, self._selected(usage, word), runs)

    def _selected(self, usage: Usage, word: int) -> int | None:
        if usage.picked_by:
            return sum({1 << self._value_of(field, word) for field in usage.picked_by})
        if usage.conditions:
            return sum(self._selectors[text].holds(word) << place for place, text in enumerate(usage.conditions))
        return self._value_of(usage.selected_by, word) if usage.selected_by else None

    def _value_of(self, field: str, word: int) -> int:
        return self._variant.by_name[field].bits.extract(word)

    def _bind(self, rule: Rule) -> Condition | None:
        """The rule's condition, once every field that it counts or selects by is found."""
        fields, names = self._variant.by_name, [slot.name for slot in self.slots]
        try:
            for usage in rule.usages_of(*names, *rule.unnamed):
                for name in usage.field_names:
                    find_field(name, fields)
                self._selectors |= {text: Condition.parse(text, fields) for text in usage.conditions}
            return Condition.parse(rule.when, fields) if rule.when else None
        except ValueError as error:
            raise DataError(f"{rule.place}: {self._variant.key}: {error}") from error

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


class _SlotUse:
    """A slot in one use. Many variants have it in common, such as a result that is one register."""

    def __init__(self, table: EffectTable, slot: Slot, use: Use) -> None:
        self._table, self._slot, self._use = table, slot, use
        self._accesses = cache(lambda run: use.usage.of_run(run).accesses)
        self.mask = slot.mask
        self.piece: Callable[..., Piece] = self._work_out if slot.value.type.uses_context else _remember(self._work_out)

    def _work_out(self, word: int, context: Context = _NO_CONTEXT) -> Piece:
        value, kind = self._slot.value, self._slot.value.type
        runs = self._slot.registers(word, context)
        end = kind.end_of_run(runs[0][1] or 0) if runs and isinstance(kind, Register) else None
        operands: list[Operand] = []
        for number, run in enumerate(runs):
            operands += _operands(self._table, *run, self._use, self._accesses(number), value.fields, end)
        return _piece(operands)


def _in_use(uses: Callable[[int], _SlotUse], deciding: int, word: int, *context: Context) -> Piece:
    use = uses(word & deciding)
    return use.piece(word if context else word & use.mask, *context)


_slot_use = lru_cache(maxsize=1 << 12)(_SlotUse)


class TargetEffects(dict[Variant, VariantEffects]):
    """Binds each variant's rules when they are first asked for."""

    def __init__(self, target: Target, table: EffectTable) -> None:
        self._target, self.table = target, table

    def __missing__(self, variant: Variant) -> VariantEffects:
        rules = self.table.rules_for(self._target, variant)
        slots = tuple(_slots([*variant.syntax, *filter(None, [variant.unprinted_operand])]))
        key = self.table, rules, slots, tuple([(field.name, field.bits.slices) for field in variant.fields])
        bound = _bound.get(key) or _bound.setdefault(key, VariantEffects(variant, slots, self.table, rules))
        return self.setdefault(variant, bound)


@cache
def effects_for(target: Target) -> TargetEffects:
    family = target.folder.parent
    shared = sorted(family.glob("effects*.toml"), key=lambda path: path.stem)
    return TargetEffects(target, _table(*shared, *family.glob(f"effects/{target.id}.toml")))


@cache
def _table(*paths: Path) -> EffectTable:
    return EffectTable(paths)


def idle_rules(targets: Sequence[Target]) -> list[str]:
    """The rules and `for` patterns that fit no variant of a family's targets, which are usually misspelled."""
    rules = {rule.place: rule for target in targets for rule in effects_for(target).table.rules}
    variants: dict[str, list[Variant]] = {place: [] for place in rules}
    for target in targets:
        for variant in target.variants:
            for rule in effects_for(target)[variant].rules:
                variants[rule.place].append(variant)
    idle = [place for place, found in variants.items() if not found]
    for rule, found in zip(rules.values(), variants.values(), strict=True):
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


def _operands(
    table: EffectTable,
    file: str,
    first: int | None,
    count: int | None,
    use: Use,
    accesses: Sequence[tuple[bool | None, bool | None]],
    fields: tuple[Field, ...] = (),
    end: int | None = None,
) -> Iterator[Operand]:
    usage, counts, selected, runs = use
    count = counts[0] if counts else count
    read, written = accesses[0]
    if accesses == [ACCESSES["none"]] or count == 0 or selected == 0:
        return
    first = None if usage.is_relative else first
    names = table.files.get(file, ())[:end]
    if first is None or count is None:
        yield Operand(file, first, count and count * runs, read, written, None, fields)
    elif selected or runs > 1 or len(accesses) > 1:
        for number in range(first, first + count * runs):
            place = (number - first) % count
            if not selected or selected >> place & 1:
                read, written = accesses[min(place, len(accesses) - 1)]
                yield Operand(file, number, 1, read, written, names[number : number + 1], fields)
    else:
        yield Operand(file, first, count, read, written, names[first : first + count], fields)


@lru_cache(maxsize=1 << 14)
def _union(*lists: Names) -> Names:
    return None if None in lists else tuple(dict.fromkeys(chain(*filter(None, lists))))


def _piece(operands: Sequence[Operand]) -> Piece:
    reads = _names((found.read, found.names) for found in operands)
    return Piece(tuple(operands), reads, _names((found.written, found.names) for found in operands))


def _names(uses: Iterable[tuple[bool | None, Names]]) -> Names:
    """The used registers, or None if any operand may be used and its registers are not known."""
    names: list[str] = []
    for used, own in uses:
        if used is None or (used and own is None):
            return None
        if used and own:
            names += own
    return tuple(names)
