"""Chooses how to read a paste, and keeps the other interpretations to offer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations, islice
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ..codec.api import decode
from ..codec.instruction import Instruction
from ..codec.registry import family_of, programs_of
from ..isa.errors import UserError
from ..isa.lazy import cached_property
from ..isa.target import Target, all_targets, find_target, name_targets
from ..isa.waves import wave_of
from ..objects.machines import known_targets
from .embedded import open_containers
from .foreign import (
    advice,
    family_by_assembly,
    fitting_target,
    gpu_by_opening,
    notes_on_another_gpu,
    sign_of_another_gpu,
)
from .hints import hints_of
from .interpretation import Interpretation
from .machines import targets_for
from .pieces import BulkTexts
from .reader import MAX_CODE_BYTES, ORDERS, Message, Paste, extract
from .relatives import SAMPLE_BYTES, rank_relatives
from .scoring import evidence, is_vouched_for, may_displace, order_costs

if TYPE_CHECKING:
    from ..objects.binary import Code

_SAMPLE_BYTES = 512  # the family and the order show in the first words
_MENTION_BITS = 8
_TIE_BITS = 2
_ILLEGAL_ANYWAY_BITS = 24  # an unusual order must at least make the code legal
_WORTH_OFFERING_BITS = 100
_MAX_OTHERS = 6
_MAX_OTHER_RELATIVES = 2


class _Request(NamedTuple):
    """What the caller settles for every interpretation."""

    address: int | None
    kind: str | None
    order: str | None
    bulk_texts: BulkTexts | None


@dataclass
class PasteResult:
    best: Interpretation
    tied: list[Interpretation] = field(default_factory=list)
    """Interpretations that score like the best and give other text: the paste is ambiguous."""
    others: list[Interpretation] = field(default_factory=list)
    """Less likely interpretations."""
    messages: list[Message] = field(default_factory=list)
    functions: "list[Code]" = field(default_factory=list)
    """The functions of a binary file that was pasted as numbers."""

    @property
    def same(self) -> list[Target]:
        return self.best.same

    @property
    def interpretations(self) -> list[Interpretation]:
        return [self.best, *self.tied, *self.others]

    @property
    def notes(self) -> list[str]:
        return [str(message) for message in self.messages]

    @cached_property
    def has_errors(self) -> bool:
        return bool(self.best.survey.illegal) or any(message.is_error for message in self.messages)

    @property
    def needs_a_choice(self) -> bool:
        """Whether several targets tie. A tie between the kinds of one target is no reason to refuse a paste."""
        return any(interpretation.target is not self.best.target for interpretation in self.tied)

    def ambiguity(self) -> str:
        """The message that lists the tied interpretations, where only one can be shown."""
        interpretations = [self.best, *self.tied]
        texts = [interpretation.texts(SAMPLE_BYTES) for interpretation in interpretations]
        places = sorted({_first_difference(*pair) for pair in combinations(texts, 2)})
        lines = [
            f"  {options_of(found, self.best)}: {'; '.join(own[at] for at in places if own[at:])}{also_on(found)}"
            for found, own in zip(interpretations, texts, strict=True)
        ]
        return "\n".join(["the code reads equally well in several ways; choose one:", *lines])


def _first_difference(texts: list[str], others: list[str]) -> int:
    return next((place for place, pair in enumerate(zip(texts, others, strict=False)) if pair[0] != pair[1]), 0)


def also_on(interpretation: Interpretation) -> str:
    return f" (the same on {name_targets(interpretation.same)})" if interpretation.same else ""


def options_of(interpretation: Interpretation, chosen: Interpretation) -> str:
    """The command-line options that select an interpretation."""
    order = f" --order {interpretation.order}" if interpretation.order != chosen.order else ""
    return f"--arch {interpretation.arch}{order}" + (f" --kind {interpretation.kind}" if interpretation.kind else "")


def read_paste(
    text: str | Iterable[str],
    arch: str | None = None,
    address: int | None = None,
    kind: str | None = None,
    order: str | None = None,
    max_code: int = MAX_CODE_BYTES,
    preferred: Target | None = None,
    mode: str = "",
    bulk_texts: BulkTexts | None = None,
) -> PasteResult:
    """Raises `UserError` for a paste with nothing to show. `address` moves the first word there.

    `preferred` leads among targets that fit equally well, and settles no tie. `mode` overrules the paste's own.
    With `bulk_texts`, a long paste's words are not decoded one by one, and its code is not held in memory.
    """
    wanted = find_target(arch, mode).usual if arch else None
    if order and order not in ORDERS:
        raise UserError(f"unknown word order {order[:40]!r}: expected one of {', '.join(ORDERS)}")
    paste = extract(text, max_code)
    if opened := open_containers(paste, arch, address or 0, kind or "", min(max_code, MAX_CODE_BYTES), mode):
        paste, functions = opened
        interpretation = Interpretation(
            paste, functions[0].target.usual, "bytes", functions[0].kind, bulk_texts=bulk_texts
        )
        return PasteResult(interpretation, messages=paste.messages, functions=functions)
    paste = _keep_our_sections(paste, wanted)
    if not any(word.readable for stretch in paste.stretches for word in stretch.words):
        raise UserError(str(paste.messages[0]))
    targets = _candidate_targets(paste, wanted, kind, mode)
    for stretch in paste.stretches:
        stretch.mode = mode or stretch.mode
    decode(targets[0], b"", address or 0, kind or "")  # refuses a bad address or kind
    request = _Request(address, kind, order, bulk_texts)
    result = _read_as(paste, targets, request, preferred)
    if not wanted and (gpu := gpu_by_opening(result.best)):
        raise UserError(
            f"this starts as only {gpu} code does, which is not supported; the targets are {known_targets()}"
        )
    if reason := sign_of_another_gpu(result.best):
        fitting = fitting_target(result.best)
        if wanted or not fitting:
            raise UserError(f"this is not {result.best.target.name} code: {reason}. {advice(result.best, fitting)}")
        result = _read_as(paste, [fitting.target], request)
    result.messages += paste.messages + notes_on_another_gpu(result.best) + _notes_on_the_mode(result.best)
    return result


def _notes_on_the_mode(interpretation: Interpretation) -> list[Message]:
    """Shows the first line that depends on a mode which was only assumed."""
    assumed = (block for block in interpretation.blocks if block.is_mode_assumed)
    if block := next(assumed, None):
        for other in map(block.target.in_mode, block.target.modes[1:]):
            for usual, found in zip(block.trial(_SAMPLE_BYTES), block.on(other).trial(_SAMPLE_BYTES), strict=True):
                if usual.text != found.text:
                    reading = f"in {other.mode} (--wave {wave_of(other)}), `{usual.text}` reads `{found.text}`"
                    return [Message(f"the paste does not tell its wave size: {reading}")]
    return []


def _read_as(paste: Paste, targets: list[Target], request: _Request, preferred: Target | None = None) -> PasteResult:
    groups = _scored(paste, _candidates(paste, targets, request))
    if not groups:
        raise UserError(str(next(message for message in paste.messages if message.is_error)))
    result = _choose(groups, preferred)
    if all(block.is_half for block in result.best.blocks):
        raise UserError(f"line {result.best.blocks[0].line}: {hints_of(result.best.blocks[0].target).half_word_error}")
    return result


def _keep_our_sections(paste: Paste, wanted: Target | None) -> Paste:
    """The paste without the code whose header names an unsupported GPU, or another than the wanted one."""
    machines = dict.fromkeys(stretch.machine for stretch in paste.stretches if stretch.machine)
    dropped = [name for name in machines if not (fit := targets_for(name)) or (wanted and wanted not in fit)]
    if not dropped:
        return paste
    named = ", ".join(dropped[:12])
    if len(dropped) == len(machines):
        if wanted and any(map(targets_for, dropped)):
            raise UserError(f"the paste's header says {named}, but {wanted.id} was chosen")
        raise UserError(f"the paste is code for {named}, which is not supported; the targets are {known_targets()}")
    why = f"only {wanted.id} was chosen" if wanted else "not supported"
    return replace(
        paste,
        stretches=[stretch for stretch in paste.stretches if stretch.machine not in dropped],
        messages=[*paste.messages, Message(f"skipped the code for {named}: {why}")],
    )


def _candidate_targets(paste: Paste, wanted: Target | None, kind: str | None, mode: str) -> list[Target]:
    if wanted:
        return [wanted]
    # A header for a whole generation leaves a choice. One for a single target does not depend on it.
    if named := [targets_for(stretch.machine) for stretch in paste.stretches if stretch.machine]:
        return next((list(targets) for targets in named if targets[1:]), list(named[0]))
    targets = [target for target in all_targets() if target.runs_in(mode)] or all_targets()
    if kind:
        return [target for target in targets if kind in family_of(target).kinds] or targets
    if len(paste.stretches) == 1:
        targets = [target for target in targets if paste.stretches[0].size >= hints_of(target).fewest_bytes]
    family = family_by_assembly(paste)
    return [target for target in targets if target.family == family] or targets


def _candidates(paste: Paste, targets: list[Target], request: _Request) -> Iterator[list[Interpretation]]:
    """Interpretations, grouped by those that differ only in their target within a family. The scores are priors."""
    address, kind, order, bulk_texts = request
    mentioned = {target.family for name in paste.mentions for target in targets_for(name)}
    for family in dict.fromkeys(target.family for target in targets):
        relatives = [target for target in targets if target.family == family]
        first = relatives[0]
        hints = hints_of(first)
        prior = _MENTION_BITS * (family in mentioned) + hints.head_start(paste) - hints.rarity
        seen = set()
        for each_order, cost in ({order: 0} if order else order_costs(paste, first)).items():
            probe = Interpretation(paste, first, each_order, start=address)
            data = tuple(hash(block.read()) for block in probe.blocks)
            if data and data not in seen:
                seen.add(data)
                for each_kind in [kind] if kind else _kinds(probe):
                    yield [
                        Interpretation(paste, target, each_order, each_kind, address, prior - cost, bulk_texts)
                        for target in relatives
                    ]


def _scored(paste: Paste, candidates: Iterator[list[Interpretation]]) -> list[list[Interpretation]]:
    """Scores each group. It stops at one that chance could not give, which spares loading the other families."""
    groups = []
    usual_by_family: dict[str, Interpretation] = {}
    legal_as_usual: set[str] = set()  # the families that read the paste in their usual order
    failing: list[Interpretation] = []  # usual ones with illegal words, which a rare family must clearly beat
    for group in candidates:
        groups.append(group)
        prior, best, hints = group[0].score, -inf, hints_of(group[0].target)
        illegal: list[Instruction] = []
        has_been_legal = False
        is_usual = group[0].order == next(iter(order_costs(paste, group[0].target)))
        is_explained = not is_usual and group[0].target.family in legal_as_usual
        for place, interpretation in enumerate(group):
            # A target that extends none is a generation of its own, where the same words may be far likelier code.
            is_due = place < hints.scored_relatives or (is_usual and not interpretation.target.parent)
            if not is_due and (has_been_legal or is_explained or not _has_opcodes(interpretation.target, illegal)):
                continue
            decoded = interpretation.sample(_SAMPLE_BYTES)
            instructions = [instruction for _, found in decoded for instruction in found]
            illegal = [instruction for instruction in instructions if instruction.has_error]
            is_legal = not illegal
            has_been_legal |= is_legal
            best = max(best, prior + evidence(paste, decoded) - _ILLEGAL_ANYWAY_BITS * (not is_legal and not is_usual))
            needed = hints.head_start(paste) + hints.convincing_evidence * len(instructions)
            is_convincing = is_legal and (best >= needed or is_vouched_for(decoded))
            if is_convincing:
                break
        interpretation = group[0]
        legal_as_usual.update([interpretation.target.family] if is_usual and has_been_legal else [])
        usual = usual_by_family.setdefault(interpretation.target.family, interpretation)
        is_reordered = interpretation.order != usual.order
        # An unknown opcode in the usual interpretation must stay one, and not be explained away as something else.
        rivals = [usual] if is_reordered else failing
        if rivals and not may_displace(paste, decoded, is_reordered):
            best, is_convincing = min(best, max(rival.score for rival in rivals) - 2 * _TIE_BITS), False
        if interpretation is usual and not has_been_legal and hints.keeps_illegal_words:
            failing.append(interpretation)
        for interpretation in group:
            interpretation.score = best
        if is_convincing:
            break
    return groups


def _has_opcodes(target: Target, instructions: list[Instruction]) -> bool:
    """Whether the target's index has at least half of these words' opcodes. Otherwise it is not worth loading."""
    return 2 * sum(bool(target.mnemonics_at(found.word)) for found in instructions) >= len(instructions)


def _kinds(interpretation: Interpretation) -> list[str]:
    """The kinds to try. For several blocks that is the empty kind, with which each is read as suits it."""
    [first, *rest] = interpretation.blocks
    programs = None if rest else programs_of(interpretation.target)
    return (programs.legal_kinds(first.data) if programs else []) or [""]


def _choose(groups: list[list[Interpretation]], preferred: Target | None) -> PasteResult:
    best = max(groups, key=_score)
    # The best family's first group has its usual word order, and its likeliest kind.
    natural = next(group for group in groups if group[0].target is best[0].target)
    finalists = sorted((g for g in groups if _rivals(g, best)), key=lambda g: g[0].target is not best[0].target)
    groups.sort(key=lambda group: -_score(group))
    ranked = [rank_relatives(group, preferred) for group in finalists]
    result = PasteResult(ranked[0][0][0])
    shown = [result.best.texts(SAMPLE_BYTES)] if len(finalists) > 1 or len(ranked[0][0]) > 1 else []
    for interpretation in [interpretation for winners, _ in ranked for interpretation in winners][1:]:
        texts = interpretation.texts(SAMPLE_BYTES)
        if texts not in shown:
            shown.append(texts)
            # Where nothing decodes, it does not matter on which target it fails.
            failing = all(instruction.has_error for instruction in _sampled(interpretation))
            (result.others if failing else result.tied).append(interpretation)
    # The usual word order is always offered, even where another one wins.
    result.others += [] if natural in finalists else natural[:1]
    result.others += islice(filter(_is_legal, ranked[0][1]), _MAX_OTHER_RELATIVES)
    runners_up = [group[0] for group in groups if group not in [*finalists, natural]]
    result.others += [
        other
        for other in runners_up
        if _score(groups[0]) - other.score < _WORTH_OFFERING_BITS and _mostly_decodes(other)
    ]
    del result.others[_MAX_OTHERS:]
    return result


def _score(group: list[Interpretation]) -> float:
    return group[0].score


def _rivals(group: list[Interpretation], best: list[Interpretation]) -> bool:
    """Whether a group ties with the best: as another kind, or as a family with about its score. Orders never tie."""
    if group is best:
        return True
    if group[0].target is best[0].target:
        return group[0].order == best[0].order
    return _score(best) - _score(group) <= _TIE_BITS


def _sampled(interpretation: Interpretation, size: int = SAMPLE_BYTES) -> list[Instruction]:
    return [instruction for _, instructions in interpretation.sample(size) for instruction in instructions]


def _is_legal(interpretation: Interpretation) -> bool:
    return not any(found.has_error for found in _sampled(interpretation, _SAMPLE_BYTES))


def _mostly_decodes(interpretation: Interpretation) -> bool:
    instructions = _sampled(interpretation, _SAMPLE_BYTES)
    legal = sum(len(found.data) for found in instructions if found.variant and not found.has_error)
    return 4 * legal >= 3 * sum(len(found.data) for found in instructions if found.variant or found.has_error) > 0
