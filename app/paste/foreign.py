"""Tells code for another GPU from a paste with an edited line, and says what to do about it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from ..codec.instruction import Instruction
from ..codec.registry import family_of, programs_of
from ..codec.tokens import UNDEFINED
from ..isa.target import all_targets, name_targets
from ..objects.machines import known_targets
from .hints import hints_of
from .interpretation import Interpretation
from .machines import targets_for
from .reader import Message, Paste
from .relatives import FEWEST_FOREIGN_BRANCHES, foreign_branches, rank_relatives

if TYPE_CHECKING:
    from .pasted_assembly import Conflict

_FEWEST_CONFLICTS = 2  # one line may have been edited
_LINES_PER_EDIT = 25
_MOST_EDITS = 4
_SAMPLE_BYTES = 4096
_OPENING_BYTES = 128
_FEW_WORDS_BYTES = 64  # in more code, unknown words are frequent enough to tell
_FEWEST_UNKNOWN_WORDS = 3
_WORDS_PER_UNKNOWN_WORD = 20


def sign_of_another_gpu(interpretation: Interpretation) -> str | None:
    """Why the paste must be another GPU's code, though it decodes here. None if nothing shows that."""
    if interpretation.paste.is_own or programs_of(interpretation.target):
        return None  # a word's meaning follows from its clause, which an excerpt may have lost
    found = [conflict for conflict in interpretation.conflicts if not conflict.is_in_branch_target]
    misread = next((conflict for conflict in found if not conflict.instruction.has_error), None)
    lines = interpretation.statement_count
    # Another tool's name for an instruction is one difference, however often it is used.
    count = len({conflict.other_name or id(conflict) for conflict in found})
    is_frequent = count >= _FEWEST_CONFLICTS and count > min(lines / _LINES_PER_EDIT, _MOST_EDITS)
    if misread and (is_frequent or _mentioned(interpretation)):
        return f"on {len(found):,} of {lines:,} lines the text is not what the hex means there. {misread.example}"
    return _foreign_branches(interpretation)


def gpu_by_opening(interpretation: Interpretation) -> str | None:
    """The unsupported GPU that the start of a function gives away, where no header says otherwise."""
    if any(stretch.machine for stretch in interpretation.paste.stretches):
        return None
    named = (hints_of(block.target).foreign_opening(block.read(_OPENING_BYTES)) for block in interpretation.blocks)
    return next(filter(None, named), None)


def family_by_assembly(paste: Paste) -> str | None:
    """The family whose assembly stands beside the first words."""
    words = (word for stretch in paste.stretches[:64] for word in islice(stretch.each_word(), 64))
    if not (statements := [word.assembly for word in words if word.assembly]):
        return None
    from .pasted_assembly import family_of_assembly

    return family_of_assembly(statements)


def fitting_target(interpretation: Interpretation) -> Interpretation | None:
    """The paste on another target, where its hex is legal or means what its text says."""
    family = family_by_assembly(interpretation.paste) or interpretation.target.family
    others = [target for target in all_targets() if target.family == family and target is not interpretation.target]
    if not others or any(stretch.machine for stretch in interpretation.paste.stretches):
        return None
    for other in rank_relatives([replace(interpretation, target=target, kind="") for target in others])[0]:
        if _start_fits(other) and _fits(other) and not sign_of_another_gpu(other):
            return other
    return None


def advice(interpretation: Interpretation, fitting: Interpretation | None) -> str:
    if fitting:
        same = f". It reads the same on {name_targets(fitting.same)}" if fitting.same else ""
        return f"It fits {fitting.target.name}: choose that target (--arch {fitting.arch}){same}"
    suspect = _mentioned(interpretation)
    if not suspect or targets_for(suspect):
        suspect = hints_of(interpretation.target).other_gpus
    return f"It looks like code for {suspect}, which is not supported; the targets are {known_targets()}"


def notes_on_another_gpu(interpretation: Interpretation) -> list[Message]:
    """Notes for an interpretation that is shown, though it may be of another GPU's code."""
    if mention := _mentioned(interpretation):
        return [Message(f"the text mentions {mention}, whose code would be misread here")]
    if interpretation.paste.is_own:
        return []
    survey = interpretation.survey
    has_text = interpretation.statement_count or interpretation.paste.known_order == "numbers"
    is_frequent = len(survey.unknown) >= max(_FEWEST_UNKNOWN_WORDS, survey.instruction_count / _WORDS_PER_UNKNOWN_WORD)
    named = sum(conflict.instruction.has_error for conflict in interpretation.conflicts)
    if named >= _FEWEST_CONFLICTS or (is_frequent and not has_text):
        what_to_do = advice(interpretation, fitting_target(interpretation))
        return [Message(f"some of this is not legal on {interpretation.target.name}. {what_to_do}")]
    return [] if has_text else _notes_on_other_lengths(interpretation)


def _notes_on_other_lengths(interpretation: Interpretation) -> list[Message]:
    """A word's own notes say what it is on a relative, but not where it is part of a longer instruction there."""
    size, family = interpretation.paste.size, family_of(interpretation.target)
    if size > _FEW_WORDS_BYTES:
        return []
    first = interpretation.instructions[0]
    is_unread = first.has_error and (not first.variant or UNDEFINED in first.text)
    if is_unread and family.unit < family.longest and len(first.data) < size:
        fitting = fitting_target(interpretation)
        if fitting and len(fitting.instructions[0].data) != len(first.data):
            return [Message(f"this may be `{fitting.instructions[0].text}`. {advice(interpretation, fitting)}")]
    return []


def _mentioned(interpretation: Interpretation) -> str | None:
    """A GPU that is named in passing and would read the code otherwise, where no header overrules it."""
    if any(stretch.machine for stretch in interpretation.paste.stretches):
        return None
    named = {name: targets_for(name) for name in interpretation.paste.mentions}
    is_named = any(interpretation.target in targets for targets in named.values())
    is_settled = is_named or (interpretation.statement_count and not interpretation.conflicts)
    for name, targets in named.items():
        if not targets:
            return name
        target = targets[0]
        is_rival = not (is_settled or interpretation.paste.is_own) and target.family == interpretation.target.family
        if is_rival and replace(interpretation, target=target).texts() != interpretation.texts():
            return name
    return None


def _start_fits(interpretation: Interpretation) -> bool:
    """Spares a survey of all the code on most targets."""
    sample = interpretation.sample(_SAMPLE_BYTES)
    if not any(block.statement_count for block, _ in sample):
        return not any(found.has_error for _, decoded in sample for found in decoded)
    return _are_few(conflict for block, decoded in sample for conflict in block.conflicts(decoded))


def _fits(interpretation: Interpretation) -> bool:
    return _are_few(interpretation.conflicts) if interpretation.statement_count else not interpretation.survey.illegal


def _are_few(conflicts: "Iterable[Conflict]") -> bool:
    return sum(not conflict.is_in_branch_target for conflict in conflicts) < _FEWEST_CONFLICTS


def _foreign_branches(interpretation: Interpretation) -> str | None:
    """Says so if all branches have another GPU's offsets. It takes several, or one whose text names another place."""
    branches: list[Instruction] = []
    said: dict[int, tuple[str, int]] = {}  # by the branch's `id`
    for block in interpretation.blocks:
        if hints_of(block.target).has_foreign_offsets:
            if (own := foreign_branches(interpretation.decoded(block))) is None:
                return None
            branches += own
            said |= {id(found): (assembly, line) for found, assembly, line in block.beside_assembly(own)}
    if not branches:
        return None
    from .pasted_assembly import Conflict, names_destination

    if any(names_destination(found, said[id(found)][0]) for found in branches if id(found) in said):
        return None
    first = branches[0]
    reason = hints_of(first.target).foreign_offset(first)
    if id(first) in said:
        return f"{reason}. {Conflict(first, *said[id(first)], True).example}"
    are_enough = len(branches) >= FEWEST_FOREIGN_BRANCHES
    return f"{reason}, so one would read `{first.text}`" if are_enough else None
