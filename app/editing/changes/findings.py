"""A comparison's finding in a sentence: "SM100 drops the constant operands"."""

from collections import Counter
from collections.abc import Sequence

from ...codec.registry import part_of
from ...isa.model import Variant
from ...isa.target import Target
from .difference import counted, listed
from .instructions import InstructionChange
from .traits import Traits

_MOST_IN_A_SENTENCE = 3


def summaries(before: Target, after: Target, change: InstructionChange) -> dict[str, int]:
    """What the second target does to an instruction, and in how many of the variants that both have."""
    dropped, other_removed = _new_traits(before, change.removed, after.variants_of(change.mnemonic))
    gained, other_added = _new_traits(after, change.added, before.variants_of(change.mnemonic_before))
    whole = [f"drops the {trait}" for trait in dropped] + [f"adds {trait}" for trait in gained]
    whole += _comings_and_goings(other_added, other_removed, "variant")
    each = (dict.fromkeys(difference.summary for difference in variant.differences) for variant in change.changed)
    return dict.fromkeys(whole, 0) | dict(Counter(summary for own in each for summary in own).most_common())


def _new_traits(target: Target, lone: list[Variant], others: Sequence[Variant]) -> tuple[list[str], int]:
    """The traits that only the lone variants have, and how many of them have no such trait."""
    traits = part_of(Traits, target).traits
    known = {trait for variant in others for trait in traits(variant)} if lone else set()
    found = []
    # Of traits that go together, such as a constant and the register that names its bank, one will do.
    while counts := Counter(trait for variant in lone for trait in traits(variant) if trait not in known):
        found.append(counts.most_common()[0][0])
        lone = [variant for variant in lone if found[-1] not in traits(variant)]
    return found, len(lone)


def _comings_and_goings(added: int, removed: int, noun: str) -> list[str]:
    return [f"{verb} {counted(count, noun)}" for verb, count in (("adds", added), ("drops", removed)) if count]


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
    whole = _comings_and_goings(statuses["added"], statuses["removed"], "instruction")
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
