"""Reads `data/amdgpu/hazards.toml` for one target. `docs/checking-amd.md` has the notation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import rtoml

from ...analysis.decoding import operands_of
from ...analysis.hazards import Severity
from ...analysis.registers import UNKNOWN, space_of
from ...analysis.step import Step
from ...codec.memo import Memo
from ...isa.bits import Bits
from ...isa.effect_rules import Patterns, Rule
from ...isa.errors import DataError
from ...isa.fields import Condition
from ...isa.model import Variant
from ...isa.operands import Operand
from ...isa.target import Target

EVERYTHING = ~UNKNOWN
"""The registers of a side that names none, so that it meets every other side."""

_PASSES = (2, 4, 8, 16)
_ACCESSES = ("reads", "writes", "uses")
_ROLES = ("named", "sources", "accumulator", "factors", "mask")
_HARDWARE = ("hwreg", "vskip")
_HWREG_ID, _HWREG_OFFSET, _HWREG_LAST = map(Bits.parse, ("5:0", "10:6", "15:11"))
_VSKIP_BIT = 28


class Kind(NamedTuple):
    """All that the table's classes say of a word."""

    classes: frozenset[str] = frozenset()
    passes: int = 0


class Side:
    """Some instructions, and which of their registers matter: `valu|vmem !dot: reads s vcc`."""

    def __init__(self, text: str, table: "HazardTable") -> None:
        self._target, space = table.target, space_of(table.target)
        classes, _, usage = text.partition(":")
        self._terms = [(frozenset(term.lstrip("!").split("|")), term[0] != "!") for term in classes.split()]
        self.access, *words = usage.split() or [""]
        self._fields = {word for word in words if word.isupper()}
        self._role = next((word for word in words if word in _ROLES), "")
        self.hardware = next((word for word in words if word in _HARDWARE), "")
        self._is_paired = "pairs" in words
        known = {*self._fields, *_ROLES, *_HARDWARE, *space.files, "pairs"}
        stray = {name for names, _ in self._terms for name in names} - table.class_names | set(words) - known
        if stray := stray | {self.access} - {"", *_ACCESSES}:
            raise ValueError(f"{min(stray)!r} means nothing in {text!r}")
        self._scalars = [space.files[file] for file in ("s", "vcc", "ttmp")]
        self._evens = sum(whole // 3 for whole in self._scalars)
        self.files = sum(space.files[word] for word in words if word in space.files) or EVERYTHING
        self.has_operands = bool(self._fields or self._role)
        self.fits = Memo[Kind, bool](self._fits)
        self._chosen = Memo[Step, int](self._of_operands)

    def _fits(self, kind: Kind) -> bool:
        return all(names.isdisjoint(kind.classes) != wanted for names, wanted in self._terms)

    def possible(self, step: Step) -> int:
        """Its registers, before the slower choice by operand."""
        if self.hardware:
            first = _HWREG_OFFSET.extract(step.word)
            has_vskip = first <= _VSKIP_BIT <= first + _HWREG_LAST.extract(step.word)
            return 2 << _HWREG_ID.extract(step.word) if self.hardware == "hwreg" or has_vskip else 0
        if not self.access:
            return EVERYTHING
        registers = self.accessed(step) & self.files
        if self._is_paired:
            registers = (registers | registers >> 1) & self._evens
            return registers | registers << 1
        return registers

    def accessed(self, step: Step) -> int:
        return (
            step.reads
            if self.access == "reads"
            else step.writes
            if self.access == "writes"
            else step.reads | step.writes
        )

    def registers(self, step: Step) -> int:
        registers = self.possible(step)
        return registers & self._chosen[step] if registers and self.has_operands else registers

    def _of_operands(self, step: Step) -> int:
        chosen = (own for own in operands_of(self._target, step) if self._chooses(step, own))
        return space_of(self._target).set_of(name for own in chosen for name in own.names or ())

    def _chooses(self, step: Step, operand: Operand) -> bool:
        field = operand.fields[0].name if operand.fields else ""
        if not (operand.read if self.access == "reads" else operand.written or self.access == "uses"):
            return False
        # A sparse product accumulates in its destination, and has its index where the others have that matrix.
        is_accumulator = field == ("VDST" if (step.mnemonic or "").startswith(("v_smfmac", "v_swmmac")) else "SRC2")
        match self._role:
            case "named":
                return bool(field)
            case "sources":
                return not operand.written
            case "accumulator":
                return is_accumulator
            case "factors":
                return field not in ("", "VDST") and not is_accumulator
            case "mask":
                return operand.file in ("s", "vcc") and field in ("", "SRC2")
        return field in self._fields


@dataclass(eq=False)
class Row:
    """`second` must not follow `first` until `states` wait states, or any one count of `between`, lie between them."""

    rule: str
    source: str
    first: Side
    second: Side
    states: Mapping[int, int]  # by the passes of `first`; empty where wait states do not help
    between: list[tuple[Side, int]]
    through: Side | None  # only a path with such an instruction counts
    after: Side | None  # only registers that such an instruction has used count...
    ended_by: Side | None  # ...until one of these
    unless: str
    allowed: str  # a field of `second` that waits until so few of the first class in `between` are unfinished
    fix: str
    severity: Severity

    @property
    def credit(self) -> str:
        return f"AMD's manual, {self.source}" if self.source[0].isdigit() else f"LLVM's {self.source}"


class _Choice(NamedTuple):
    """A rule for one class, or for a count of passes."""

    rule: Rule
    bits: Mapping[Bits, int]
    name: str = ""
    passes: int = 0


class HazardTable:
    def __init__(self, target: Target) -> None:
        self.target = target
        document = rtoml.loads((target.folder.parent / "hazards.toml").read_text(encoding="utf-8"))
        self.class_names = set(document["classes"])
        counters = document["counters"]
        self.highest: dict[str, int] = {name: self._own(most) for name, most in counters["highest"].items()}
        self.reading_queues = frozenset(counters["reading"].split())
        self.in_order = frozenset(self._own(counters["in_order"]).split())
        self.in_order_by_manual = frozenset(counters["in_order_by_manual"].split())
        try:
            self.choices = list(_choices(document))
            self.rows = list(self._rows(document["groups"]))
        except (ValueError, TypeError) as error:
            raise DataError(f"amdgpu/hazards.toml: {error}") from error
        self._kinds = cache(self._kinds_of)

    def kind_of(self, step: Step) -> Kind:
        if not step.variant:
            return Kind()
        mask, kinds = self._kinds(step.variant)
        return kinds[step.word & mask]

    def _kinds_of(self, variant: Variant) -> tuple[int, Memo[int, Kind]]:
        """The bits that decide a word's kind, and the kinds by those bits."""
        fitting = [
            (choice, Condition.parse(choice.rule.when, variant.by_name))
            for choice in self.choices
            if choice.rule.is_for(variant.key, variant.mnemonic, variant.format)
            and choice.rule.applies_to(self.target, variant)
        ]

        def kind(word: int) -> Kind:
            holding = [
                choice
                for choice, condition in fitting
                if condition.holds(word) and all(bits.extract(word) == value for bits, value in choice.bits.items())
            ]
            passes = [choice.passes for choice in holding if choice.passes]
            return Kind(frozenset(choice.name for choice in holding), passes[-1] if passes else 0)

        mask = 0
        for choice, condition in fitting:
            mask |= condition.mask | sum(bits.mask for bits in choice.bits)
        return mask, Memo(kind)

    def _own(self, value: Any) -> Any:
        """A table in place of a value gives one for each group of targets."""
        if not isinstance(value, dict):
            return value
        return next((own for targets, own in value.items() if Patterns(targets).match(self.target.id)), None)

    def _rows(self, groups: list[dict[str, Any]]) -> Iterator[Row]:
        for group in groups:
            if Patterns(group["targets"]).match(self.target.id) and group.get("mode", "") in ("", self.target.mode):
                for spec in group["rules"]:
                    row = self._row(**{"source": group.get("source")} | spec)
                    if row.states or row.between:
                        yield row

    def _row(
        self,
        rule: str,
        source: Any,
        first: str,
        second: str,
        states: Any = None,
        between: Mapping[str, int] = {},
        unless: str = "",
        allowed: str = "",
        fix: Any = "",
        severity: Severity = "error",
        through: str = "",
        after: str = "",
        ended_by: str = "",
    ) -> Row:
        counts = self._own(states)
        by_passes = dict(zip(_PASSES, counts, strict=True)) if isinstance(counts, list) else None
        stages = (Side(text, self) if text else None for text in (through, after, ended_by))
        return Row(
            rule,
            self._own(source),
            Side(first, self),
            Side(second, self),
            by_passes or (dict.fromkeys((0, *_PASSES), counts) if counts else {}),
            [(Side(text, self), count) for text, count in between.items()],
            next(stages),
            next(stages),
            next(stages),
            unless,
            allowed,
            self._own(fix),
            severity,
        )


def _choices(document: Mapping[str, Any]) -> Iterator[_Choice]:
    for spec in document["passes"]:
        passes = spec.pop("passes")
        yield _Choice(Rule("passes", spec), {}, passes=passes)
    for name, specs in document["classes"].items():
        for spec in specs if isinstance(specs, list) else [specs]:
            bits = {Bits.parse(place): value for place, value in spec.pop("bits", {}).items()}
            yield _Choice(Rule(name, spec), bits, name)


table_of = cache(HazardTable)
