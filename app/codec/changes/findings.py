"""A comparison's finding in a sentence: "SM100 drops the constant operands"."""

from collections import Counter
from collections.abc import Sequence

from ...isa.model import Variant
from ...isa.target import Target
from ..families import family_of
from .difference import counted, listed
from .instructions import InstructionChange

_MOST_IN_A_SENTENCE = 3


def summaries(before: Target, after: Target, change: InstructionChange) -> dict[str, int]:
    """What the second target does to an instruction, and in how many variants. Those that come and go lead."""
    found: dict[str, int] = {}
    old, new = before.variants_of(change.mnemonic_before), after.variants_of(change.mnemonic)
    for verb, target, lone, others in (("drops", before, change.removed, new), ("adds", after, change.added, old)):
        traits = family_of(target).traits
        unmatched = _traits(target, lone) - _traits(target, others)
        # Of traits that go together, such as a constant and the immediate that indexes it, one will do.
        while trait := next(iter(Counter(t for v in lone for t in traits(v) if t in unmatched).most_common()), None):
            found[f"{verb} the {trait[0]}" if verb == "drops" else f"{verb} {trait[0]}"] = 0
            lone = [variant for variant in lone if trait[0] not in traits(variant)]
        if lone:
            found[f"{verb} {counted(len(lone), 'variant')}"] = 0
    each = (dict.fromkeys(difference.summary for difference in variant.differences) for variant in change.changed)
    return found | dict(Counter(summary for own in each for summary in own).most_common())


def _traits(target: Target, variants: Sequence[Variant]) -> set[str]:
    return {trait for variant in variants for trait in family_of(target).traits(variant)}


def instruction_finding(before: Target, after: Target, change: InstructionChange) -> str:
    name = f"`{change.mnemonic}`"
    if before.family != after.family:
        return _unrelated(before, after)
    if change.status != "changed":
        return {
            "same": f"{before.name} and {after.name} encode {name} alike.",
            "added": f"{after.name} adds {name}.",
            "removed": f"{after.name} drops {name}.",
        }[change.status]
    paired = len(change.changed) + len(change.same)
    phrases = [
        f"{summary} in {counted(count, 'variant')}" if 0 < count < paired else summary
        for summary, count in summaries(before, after, change).items()
    ]
    return _sentence(after, phrases)


def common_changes(before: Target, after: Target, changes: Sequence[InstructionChange]) -> list[tuple[str, int]]:
    """Each summary, and the number of instructions that it holds for, the commonest first."""
    changed = (change for change in changes if change.status == "changed")
    return Counter(summary for change in changed for summary in summaries(before, after, change)).most_common()


def target_finding(before: Target, after: Target, changes: Sequence[InstructionChange]) -> str:
    if before.family != after.family:
        return _unrelated(before, after)
    statuses = Counter(change.status for change in changes)
    common = common_changes(before, after, changes)[:_MOST_IN_A_SENTENCE]
    phrases = [f"{summary} in {counted(count, 'instruction')}" for summary, count in common]
    whole = [
        f"{verb} {counted(statuses[status], 'instruction')}"
        for verb, status in (("adds", "added"), ("drops", "removed"))
        if statuses[status]
    ]
    if phrases:
        return _sentence(after, phrases) + (f" It {listed(whole)}." if whole else "")
    if whole:
        return _sentence(after, [*whole, f"encodes the rest as {before.name} does"])
    return f"{before.name} and {after.name} encode every instruction alike."


def _sentence(subject: Target, phrases: list[str]) -> str:
    if (rest := len(phrases) - _MOST_IN_A_SENTENCE) > 0:
        phrases = [*phrases[:_MOST_IN_A_SENTENCE], f"makes {counted(rest, 'other change')}"]
    # The phrases may have an "and" of their own, so a comma marks the last.
    return f"{subject.name} {', '.join(phrases[:-1])}{', and ' if phrases[1:] else ''}{phrases[-1]}."


def _unrelated(before: Target, after: Target) -> str:
    return f"{before.name} and {after.name} belong to different families, and share no encoding."
