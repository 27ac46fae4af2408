"""Tells code for another GPU from a paste with an edited line, and says what to do about it."""

from dataclasses import replace

from ..codec.registry import programs_of
from ..isa.target import Target, all_targets
from ..objects.machines import known_targets, target_for
from .interpretation import Reading
from .pasted_assembly import Agreement, Conflict, agreement, claimed, conflicts, family_of_claims
from .reader import MAX_CODE_BYTES, Remark

_FEWEST_CONFLICTS = 2  # one line may have been edited
_LINES_PER_EDIT = 25
_MOST_EDITS = 4
_SAMPLE_BYTES = 4096
_FEWEST_UNKNOWN_WORDS = 3
_WORDS_PER_UNKNOWN_WORD = 20


def misreading(reading: Reading) -> str | None:
    """What shows that the reading's legal instructions are not those that the paste holds, if anything does."""
    if reading.paste.is_own or programs_of(reading.target):
        return None  # an R700 word's meaning follows from its clause, which an excerpt may have lost
    found = [conflict for conflict in reading.conflicts if not conflict.is_in_branch_target]
    misread = next((conflict for conflict in found if not conflict.instruction.has_error), None)
    lines = sum(len(block.claims) for block in reading.blocks)
    # Another tool's name for an instruction is one difference, however often it is used.
    count = len({conflict.other_name or id(conflict) for conflict in found})
    is_frequent = count >= _FEWEST_CONFLICTS and count > min(lines / _LINES_PER_EDIT, _MOST_EDITS)
    if misread and (is_frequent or _mentioned(reading)):
        return f"on {len(found):,} of {lines:,} lines the text is not what the hex means there. {_example(misread)}"
    return _older_branches(reading) if reading.target.family == "sass" else None


def fitting_target(reading: Reading) -> Target | None:
    """Another target, on which the paste's text is what its hex means."""
    family = family_of_claims(reading.paste) or reading.target.family
    if not reading.conflicts or any(stretch.machine for stretch in reading.paste.stretches):
        return None
    for target in all_targets():
        if target.family == family and target is not reading.target:
            other = replace(reading, target=target, kind="")
            if all(_fits(other, size) for size in (_SAMPLE_BYTES, MAX_CODE_BYTES)) and not misreading(other):
                return target
    return None


def advice(reading: Reading, fitting: Target | None) -> str:
    if fitting:
        return f"It fits {fitting.name}: choose that target (--arch {fitting.id})"
    older = "another SM, such as SM80, SM86 or SM120" if reading.target.family == "sass" else "another GPU"
    suspect = _mentioned(reading) or older
    return f"It looks like code for {suspect}, which is not supported; the targets are {known_targets()}"


def doubts(reading: Reading) -> list[Remark]:
    """Notes for a reading that is shown, though it may be of another GPU's code."""
    if mention := _mentioned(reading):
        return [Remark(f"the text mentions {mention}, whose code would be misread here")]
    if reading.paste.is_own:
        return []
    unknown = {found.data for found in reading.instructions if found.has_error and not found.variant}
    has_text = any(block.claims for block in reading.blocks) or reading.paste.known_order == "numbers"
    is_frequent = len(unknown) >= max(_FEWEST_UNKNOWN_WORDS, len(reading.instructions) / _WORDS_PER_UNKNOWN_WORD)
    named = sum(conflict.instruction.has_error for conflict in reading.conflicts)
    if named >= _FEWEST_CONFLICTS or (is_frequent and not has_text):
        return [
            Remark(f"some of this is not legal on {reading.target.name}. {advice(reading, fitting_target(reading))}")
        ]
    return []


def _mentioned(reading: Reading) -> str | None:
    """An unsupported GPU that is named in passing, where no header overrules it."""
    if any(stretch.machine for stretch in reading.paste.stretches):
        return None
    return next((name for name in reading.paste.mentions if not target_for(name)), None)


def _fits(reading: Reading, size: int) -> bool:
    found = (conflict for decoded in reading.sample(size) for conflict in conflicts(*decoded))
    return sum(not conflict.is_in_branch_target for conflict in found) < _FEWEST_CONFLICTS


def _older_branches(reading: Reading) -> str | None:
    """One branch in 256 has such an offset by chance, so it takes two, or one whose text names another place."""
    from ..families.sass.older import has_older_offset

    branches = []
    for block in reading.blocks:
        words = {found.address: word for found, word in claimed(block, block.instructions)}
        for instruction in block.instructions:
            if (is_older := has_older_offset(instruction)) is None:
                continue
            word = words.get(instruction.address)
            text = word and word.assembly
            if not is_older or (text and "`" not in text and agreement(instruction, text) is Agreement.TEXT):
                return None
            branches.append((instruction, word))
    if not branches:
        return None
    instruction, word = branches[0]
    if word:
        return f"its branches are encoded as before SM90. {_example(Conflict(instruction, word, True))}"
    return f"its branches are encoded as before SM90, so one would read `{instruction.text}`" if branches[1:] else None


def _example(conflict: Conflict) -> str:
    return f"Line {conflict.word.line} says `{conflict.text}`, which would read `{conflict.instruction.text}`"
