"""Reads `data/sass/timing.toml`: the unit that runs each word, and the port through which it uses each register.

`docs/checking.md` has the notation.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import rtoml

from ...analysis.decoding import is_result
from ...analysis.registers import space_of
from ...analysis.rule_tables import RuleTable, VariantRules, read_table
from ...analysis.step import Step
from ...codec.memo import Bounded, Memo
from ...codec.printer import printer_of
from ...isa.bits import overwrite
from ...isa.effect_rules import Patterns
from ...isa.effects import Piece, effects_for
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context
from .conventions import SassConventions

ANY_ORDER = "any"
GROUPED = "wgmma"
GUARD = "guard"
_REMEMBERED_STEPS = 1 << 16
_GUARD_FIELDS = ("Pg", "UPg")
_STATEMENTS = {"form": Patterns, "ports": dict, "timed": bool, "drains": bool} | dict.fromkeys(
    ("unit", "results", "sources", "holds", "early", "source"), str
)


class Unit(NamedTuple):
    """Words that are timed alike."""

    name: str
    form: str  # what sets a matrix instruction's own time apart: `HMMA.16816.F32`
    results: str  # the queue in which it writes them, or `ANY_ORDER`; empty if it needs no barrier
    sources: str  # the queue in which it reads them
    holds: int  # the register files that it reads there, and not as it issues
    results_follow: frozenset[str]  # the queues whose earlier results are written before its own
    sources_follow: frozenset[str]  # those whose earlier sources are read before its own
    early: int  # the register files that it has written by the time that it has read its sources
    drains: bool  # nothing issues after it until the sources in `sources_follow` are read
    is_timed: bool  # its results take a fixed time. On top of a barrier, that is for GPUs which differ in the unit

    @property
    def is_grouped(self) -> bool:
        """It sets no barrier: `gsb0` counts its groups, and the next may take up its accumulators at once."""
        return self.results == GROUPED


class Port(NamedTuple):
    """How a word uses some of its registers. Latencies are between two ports of one register file."""

    file: str
    name: str  # `fma`, `wide_high`, `guard`
    as_first: str  # with the unit's form, which counts only in the earlier of two instructions


Uses = tuple[tuple[Port, int], ...]
"""Each port with its set of registers."""


class VariantTiming:
    """The rules that fit one variant."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self._variant, self._space = variant, space_of(target)
        self.rules = VariantRules(rules_of(target), target, variant)
        has_forms = any("form" in stated for _, stated in self.rules.rules)
        self.mask = self.rules.mask | (variant.mask_of(Role.MODIFIER) if has_forms else 0)
        self.units = Memo(self._unit)
        """By a word's bits under `mask`. None where no rule names a unit."""
        self._slots = [
            (mask | self.mask, Memo(partial(self._slot_uses, piece)))
            for mask, piece in effects_for(target)[variant].steps
            if mask is not None
        ]

    def uses(self, word: int) -> tuple[Uses, Uses]:
        """What it reads, and what it writes."""
        reads: Uses = ()
        writes: Uses = ()
        for mask, memo in self._slots:
            own = memo[word & mask]
            reads += own[0]
            writes += own[1]
        return reads, writes

    def all_ports(self, bits: int) -> tuple[list[Port], list[Port]]:
        """Those through which any word with these bits under `mask` may read, and may write."""
        variant = self._variant
        # With these bits clear no operand is RZ or PT, and a mask selects every predicate.
        word = overwrite(variant.example & ~variant.mask_of(Role.OPERAND, Role.GUARD), self.mask, bits)
        reads, writes = self.uses(word | (mask.bits.mask if (mask := variant.by_name.get("mask")) else 0))
        return [port for port, _ in reads], [port for port, _ in writes]

    def _unit(self, word: int) -> Unit | None:
        stated, variant = self.rules.stated(word), self._variant
        if "unit" not in stated:
            return None
        form = ""
        if "form" in stated:
            text = printer_of(variant)(overwrite(variant.example, self.mask, word), Context()) or variant.mnemonic
            modifiers = text[text.index(variant.mnemonic) :].split()[0].split(".")[1:]
            form = ".".join([variant.mnemonic, *filter(stated["form"].match, modifiers)])
        results, sources = (stated.get(key, "").split() or [""] for key in ("results", "sources"))
        holds = sum(self._space.files[file] for file in stated.get("holds", "R").split()) if sources[0] else 0
        follows = (frozenset(queues) - {"", ANY_ORDER} for queues in (results, sources))
        early = sum(self._space.files[file] for file in stated.get("early", "").split())
        is_timed = stated.get("timed", not results[0])
        return Unit(
            stated["unit"],
            form,
            results[0],
            sources[0],
            holds,
            next(follows),
            next(follows),
            early,
            stated.get("drains", False),
            is_timed,
        )

    def _slot_uses(self, piece: Callable[[int], Piece], word: int) -> tuple[Uses, Uses]:
        reads, writes = [], []
        unit, parts = self.units[word & self.mask], self.rules.stated(word).get("ports", {})
        false_result = SassConventions.false_results.get(self._variant.mnemonic)
        for operand in piece(word).operands if unit else ():
            assert unit
            field = operand.fields[0].name if operand.fields else ""
            for port, names in self._ports(unit, parts, operand.file, field, operand.names or ()):
                use = port, self._space.set_of(names)
                reads += [use] * bool(operand.read)
                writes += [use] * is_result(operand, false_result)
        return tuple(reads), tuple(writes)

    def _ports(
        self, unit: Unit, parts: Mapping[str, str], file: str, field: str, names: tuple[str, ...]
    ) -> Iterator[tuple[Port, tuple[str, ...]]]:
        if field in _GUARD_FIELDS:
            yield Port(file, GUARD, GUARD), names
            return
        if file == "UR" and field != "URd" and "cx[" in self._variant.signature:
            yield Port(file, "bank", "bank"), names
            return
        own = (parts.get(field) or parts.get(file) or unit.name).split()
        for place, name in enumerate(own):
            registers = names[place : place + 1 if place < len(own) - 1 else None]
            yield Port(file, name, f"{name}:{unit.form}" if unit.form else name), registers


class Timing(dict[Variant, VariantTiming]):
    """A target's rules, bound to each variant when it is first asked for."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._uses = Bounded[Step, tuple[Uses, Uses]](_REMEMBERED_STEPS)

    def __missing__(self, variant: Variant) -> VariantTiming:
        return self.setdefault(variant, VariantTiming(self._target, variant))

    def unit(self, step: Step) -> Unit | None:
        """None for an illegal word, and for an instruction that no rule names."""
        if not step.variant:
            return None
        own = self[step.variant]
        return own.units[step.word & own.mask]

    def uses(self, step: Step) -> tuple[Uses, Uses]:
        """What it reads, and what it writes."""
        return self._uses.get(step) or self._uses.remember(
            step, self[step.variant].uses(step.word) if step.variant else ((), ())
        )


timing_of = cache(Timing)


def port_names_of(target: Target) -> Mapping[str, str]:
    return _names(target.folder.parent / "timing.toml")


@cache
def _names(path: Path) -> Mapping[str, str]:
    names: Mapping[str, str] = rtoml.loads(path.read_text(encoding="utf-8"))["names"]
    return names


def rules_of(target: Target) -> RuleTable:
    return _read(target.folder.parent / "timing.toml")


@cache
def _read(path: Path) -> RuleTable:
    return read_table(path, _STATEMENTS)
