"""Reads `data/sass/scheduling.toml`. `docs/scheduling.md` has the notation."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...analysis.registers import space_of
from ...analysis.rule_tables import RuleTable, VariantRules, read_table
from ...isa.bits import Bits
from ...isa.effect_rules import Patterns
from ...isa.model import Variant
from ...isa.target import Target
from .control import READ_BARRIER, WRITE_BARRIER
from .dependences import DRAINED

_BARRIERS = {"write": WRITE_BARRIER, "read": READ_BARRIER}
_STATEMENTS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("stall", "spacing"), int),
    **dict.fromkeys(("counted", "optional_barrier", "slow"), bool),
    "settles": str.split,
    "signals": _BARRIERS.__getitem__,
    "awaited_by": str,
}


class Needs(NamedTuple):
    """Of a variant's control code."""

    stall: int  # the least
    spacing: int  # the cycles after it in which only arithmetic may issue
    settles: int  # the registers on which no work may be under way when it issues
    signals: Bits | None  # the barrier that it sets even if no register depends on it
    awaited_by: str  # patterns for the mnemonics that wait for that barrier
    is_counted: bool  # that barrier is the one that `DEPBAR.LE` names
    has_optional_barrier: bool  # its unit needs one only on some of the GPUs that can run the code
    is_slow: bool


@cache
def needs_of(target: Target, variant: Variant) -> Needs:
    stated, files = VariantRules(rules_of(target), target, variant).stated(variant.default), space_of(target).files
    return Needs(
        stated.get("stall", 1) or DRAINED,
        stated.get("spacing", 0),
        sum(files[file] for file in stated.get("settles", ())),
        stated.get("signals"),
        stated.get("awaited_by", ""),
        stated.get("counted", False),
        stated.get("optional_barrier", False),
        stated.get("slow", False),
    )


@cache
def awaits(mnemonic: str, awaited_by: str) -> bool:
    return Patterns(awaited_by).match(mnemonic)


def rules_of(target: Target) -> RuleTable:
    return _read(target.folder.parent / "scheduling.toml")


@cache
def _read(path: Path) -> RuleTable:
    return read_table(path, _STATEMENTS)
