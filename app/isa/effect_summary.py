"""A variant's operands and flow in words, for its reference page and the export."""

from typing import NamedTuple

from .effect_rules import Usage
from .effects import Outcome, VariantEffects, effects_for
from .model import Variant
from .operands import Flow, Operand
from .target import Target
from .types.base import Context

_ACCESS_WORDS: dict[tuple[bool | None, bool | None], str] = {
    (True, False): "read",
    (False, True): "written",
    (True, True): "read and written",
}
NOT_KNOWN = "not known"


class OperandSummary(NamedTuple):
    name: str  # its field, or else the registers that the text does not name
    is_named: bool
    access: str
    example: str  # the registers that it is in the variant's example, if any
    depends_on: str  # the fields that change its width or its access


class EffectSummary(NamedTuple):
    operands: tuple[OperandSummary, ...]
    flow: str
    is_complete: bool  # if not, it may use further registers


def summarise_effects(target: Target, variant: Variant) -> EffectSummary:
    """The accesses are those of the variant's example."""
    bound, word = effects_for(target)[variant], variant.example
    if not bound.rules:
        return EffectSummary((), NOT_KNOWN, False)
    outcome, effects = bound.outcome(word), bound.of(word, Context())
    rows = []
    for name, usage in (*outcome.named.items(), *_unnamed(bound, outcome).items()):
        is_named, deciding = name in outcome.named, bound.deciding_fields(name)
        if usage.access != "none" or deciding:
            own = [found for found in effects.operands if _is_called(found, name, is_named)]
            access = " or ".join(dict.fromkeys(_ACCESS_WORDS.get(pair, NOT_KNOWN) for pair in usage.accesses))
            access = "not used" if usage.access == "none" else access
            rows.append(OperandSummary(name, is_named, access, ", ".join(map(spell_operand, own)), ", ".join(deciding)))
    flow = effects.flow.value if effects.flow else NOT_KNOWN
    may_vary = any(rule.conditional and condition for rule, condition in bound.rules.items())
    if may_vary and effects.transfer and effects._replace(conditional=True).flow is Flow.BRANCH:
        flow = f"{effects.transfer}, or branch when it has a condition"
    return EffectSummary(tuple(rows), flow, not outcome.unknown)


def _unnamed(bound: VariantEffects, outcome: Outcome) -> dict[str, Usage]:
    """The example's, and those that only other words use, such as M0 with `gds`."""
    usages = (pair for rule in bound.rules for pair in rule.unnamed.items())
    possible = {
        name: usage for name, usage in usages if usage.access not in ("", "none") and bound.deciding_fields(name)
    }
    return possible | {name: usage for name, usage in outcome.unnamed.items() if usage.access != "none"}


def _is_called(operand: Operand, name: str, is_named: bool) -> bool:
    if operand.fields:
        return is_named and operand.fields[0].name == name
    return not is_named and name in (operand.file, *(operand.names or ()))


def spell_operand(operand: Operand) -> str:
    """`R4`, `R4 to R7`, or what is known of it."""
    if not operand.names:
        return f"{operand.file}, chosen at run time" if operand.first is None else f"{operand.file}{operand.first} on"
    return operand.names[0] if len(operand.names) == 1 else f"{operand.names[0]} to {operand.names[-1]}"
