"""Ranks the targets of one family for a paste: by the text beside it, by what is legal, and by what compilers write."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from ..codec.decoder import decode_one
from ..codec.instruction import Instruction
from ..isa.fields import Role
from ..isa.target import Target
from .hints import AGREEING_LINE_BITS, hints_of
from .interpretation import Interpretation, count_errors
from .machines import targets_for
from .scoring import assembly_evidence

SAMPLE_BYTES = 16 << 10  # close relatives may differ only far into the code
FEWEST_FOREIGN_BRANCHES = 2  # one branch in 256 looks like another GPU's by chance
_FIRST_SAMPLES = (32, 128, 512, 2048)
_ONE_LINE_BITS = 40  # the most that one edited line can change `assembly_evidence`
_ILLEGAL_WORD = 2  # weighs as much as this many words that are only unlike compiled code
_MOST_RETRIED_WORDS = 64
_MOST_BAD_LINES = 4


@dataclass(eq=False)
class _Trial:
    """An interpretation, and what its sample decodes to."""

    interpretation: Interpretation
    instructions: list[Instruction]
    agreement: int
    errors: int
    faults: int = 0
    """Its errors and its words that are unlike compiled code, weighed. `_ranked` counts them."""

    @staticmethod
    def of(interpretation: Interpretation, size: int) -> "_Trial":
        decoded = interpretation.sample(size)
        instructions = [instruction for _, found in decoded for instruction in found]
        agreement = sum(assembly_evidence(*entry) for entry in decoded)
        return _Trial(interpretation, instructions, agreement, count_errors(instructions))

    @staticmethod
    def of_all(interpretation: Interpretation) -> "_Trial":
        """Its errors and its agreement are those of all the code, and only its instructions are a sample."""
        survey = interpretation.survey
        agreement = -_ONE_LINE_BITS * len(survey.conflicts)
        return replace(_Trial.of(interpretation, SAMPLE_BYTES), agreement=agreement, errors=survey.errors)

    def is_behind(self, leader: "_Trial", lines: int) -> bool:
        """By more than so many bad lines would explain."""
        return leader.agreement - self.agreement > lines * _ONE_LINE_BITS or self.errors > leader.errors + lines

    @property
    def is_flawless(self) -> bool:
        lines = self.interpretation.statement_count
        return not self.faults and self.agreement >= min(lines, len(self.instructions)) * AGREEING_LINE_BITS


def rank_relatives(
    group: list[Interpretation], preferred: Target | None = None
) -> tuple[list[Interpretation], list[Interpretation]]:
    """The best interpretations and the rest, one for each text. In `same` are the other targets with that text."""
    if len(group) == 1:
        return group, []
    size = group[0].paste.size
    group = sorted(group, key=lambda interpretation: interpretation.target is not preferred)
    winners, losers = _race(group, size, forgiving=False)
    if not winners[0].is_flawless and size > _FIRST_SAMPLES[0]:  # a bad line may have put the right target out
        winners, losers = _race(group, size, forgiving=True)
    if size > SAMPLE_BYTES:
        if rivals := _legal_where_it_fails(best := winners[0].interpretation, group):
            winners, losers = _ranked([_Trial.of_all(other) for other in group if other is best or other in rivals])
        for winner in winners:
            winner.interpretation.same = []  # only the start was compared
    return [trial.interpretation for trial in winners], [trial.interpretation for trial in losers]


def _race(group: list[Interpretation], size: int, forgiving: bool) -> tuple[list[_Trial], list[_Trial]]:
    """Tries ever longer samples, so that a target that falls behind is not loaded any further."""
    dropped: list[_Trial] = []
    for sample in (sample for sample in _FIRST_SAMPLES if sample < size):
        trials = [_Trial.of(interpretation, sample) for interpretation in group]
        leader = max(trials, key=lambda trial: (trial.agreement, -trial.errors))
        dropped[:0] = behind = [trial for trial in trials if trial.is_behind(leader, lines=int(forgiving))]
        group = [trial.interpretation for trial in trials if trial not in behind]
    winners, losers = _ranked([_Trial.of(interpretation, SAMPLE_BYTES) for interpretation in group])
    for trial in dropped:
        trial.interpretation.same = []
    return winners, losers + [alike[0] for alike in _by_text(dropped)]


def foreign_branches(instructions: Iterable[Instruction]) -> list[Instruction] | None:
    """The branches whose offsets are as another GPU encodes them. None if one is as this GPU does."""
    branches = []
    for instruction in instructions:
        if (reason := hints_of(instruction.target).foreign_offset(instruction)) == "":
            return None
        if reason:
            branches.append(instruction)
    return branches


def _legal_where_it_fails(best: Interpretation, group: list[Interpretation]) -> list[Interpretation]:
    """The others on which one of its illegal words is legal, unless their start shows that they cannot win."""
    if not (retried := sorted(best.survey.illegal)[:_MOST_RETRIED_WORDS]):
        return []
    rivals = [other for other in group if other is not best]
    for sample in _FIRST_SAMPLES:
        leader = replace(_Trial.of(best, sample), errors=best.survey.errors)
        rivals = [other for other in rivals if not _Trial.of(other, sample).is_behind(leader, _MOST_BAD_LINES)]
    return [
        other
        for other in rivals
        if not all(decode_one(other.target, data, is_trial=True).has_error for data in retried)
    ]


def _by_text(trials: list[_Trial]) -> list[list[_Trial]]:
    alike: dict[tuple[object, ...], list[_Trial]] = {}
    for trial in trials:
        texts = (found.text for found in trial.instructions)
        alike.setdefault((trial.errors, trial.agreement, *texts), []).append(trial)
    return list(alike.values())


def _ranked(trials: list[_Trial]) -> tuple[list[_Trial], list[_Trial]]:
    mentioned = {target for name in trials[0].interpretation.paste.mentions for target in targets_for(name)}
    by_text = _by_text(trials)
    disputed = _disputed_bits(by_text)

    def is_mentioned(trial: _Trial) -> bool:
        return trial.interpretation.target in mentioned

    merits = {}
    for alike in by_text:
        first = max(alike, key=is_mentioned)
        first.interpretation.same = [trial.interpretation.target for trial in alike if trial is not first]
        first.faults = _ILLEGAL_WORD * first.errors + min(_unlike_compiled(trial, disputed) for trial in alike)
        merits[first] = (first.agreement, -first.faults, -first.errors, is_mentioned(first))
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    count = sum(merit == merits[ranked[0]] for merit in merits.values())
    return ranked[:count], ranked[count:]


def _disputed_bits(by_text: list[list[_Trial]]) -> dict[bytes, int]:
    """For each word on whose text the targets disagree, the bits that it uses where a compiler would write it."""
    readings: dict[bytes, list[Instruction]] = {}
    for alike in by_text if by_text[1:] else ():
        for data, found in {found.data: found for found in reversed(alike[0].instructions)}.items():
            readings.setdefault(data, []).extend([] if found.has_error else [found])
    disputed = {}
    for data, legal in readings.items():
        if len({found.text for found in legal}) > 1:
            variants = (found.variant for found in legal if found.variant and not _stray_bits(found))
            disputed[data] = reduce(or_, (~variant.mask_of(Role.UNUSED) for variant in variants), 0)
    return disputed


def _stray_bits(instruction: Instruction) -> int:
    """The unprinted bits that are not as the compiler sets them, where that is known."""
    variant, word = instruction.variant, instruction.word
    return (word ^ variant.default_for(word)) & variant.mask_of(Role.UNUSED) if variant and variant.confirmed else 0


def _unlike_compiled(trial: _Trial, disputed: dict[bytes, int]) -> int:
    """How many words are legal here, but written as another target's compiler would."""
    branches = len(foreign_branches(trial.instructions) or ())
    strays = sum(bool(_stray_bits(found) & bits) for found in trial.instructions if (bits := disputed.get(found.data)))
    never = hints_of(trial.interpretation.target).never_compiled
    oddities = sum(found.mnemonic in never for found in trial.instructions) if never else 0
    return max(strays, oddities, branches if branches >= FEWEST_FOREIGN_BRANCHES else 0)
