"""Chooses how to read a paste, and keeps the other readings to offer."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf
from typing import TYPE_CHECKING

from ..codec.api import decode
from ..codec.instruction import Instruction
from ..codec.registry import family_of, programs_of
from ..isa.errors import UserError
from ..isa.lazy import cached_property
from ..isa.target import Target, all_targets, find_target
from ..objects.machines import known_targets, target_for
from .embedded import open_containers
from .foreign import advice, doubts, fitting_target, misreading
from .interpretation import Reading
from .pasted_assembly import family_of_claims
from .pieces import HALF_A_WORD
from .reader import MAX_CODE_BYTES, ORDERS, Paste, Remark, extract
from .scoring import claim_evidence, evidence, family_cost, may_displace, order_costs

if TYPE_CHECKING:
    from ..objects.binary import Code

# The family and order show in the first words. Close relatives may differ only far into the code.
_SAMPLE_BYTES = 512
_RELATIVES_SAMPLE_BYTES = 16 << 10
_MENTION_BITS = 8
_TIE_BITS = 2
_ILLEGAL_ANYWAY_BITS = 24  # an unusual order must at least make the code legal
_CONVINCING_BITS = 40  # for each instruction
_WORTH_OFFERING_BITS = 100
_MAX_OTHERS = 6


@dataclass
class PasteResult:
    best: Reading
    tied: list[Reading] = field(default_factory=list)
    """As good as the best, with other text: the paste is ambiguous."""
    same: list[Target] = field(default_factory=list)
    """Other targets on which it reads the same."""
    others: list[Reading] = field(default_factory=list)
    """Less likely readings."""
    remarks: list[Remark] = field(default_factory=list)
    functions: "list[Code]" = field(default_factory=list)
    """Those of the containers that the paste spells out, if it does."""

    @property
    def readings(self) -> list[Reading]:
        return [self.best, *self.tied, *self.others]

    @property
    def notes(self) -> list[str]:
        return [str(remark) for remark in self.remarks]

    @cached_property
    def has_errors(self) -> bool:
        return any(r.is_error for r in self.remarks) or any(i.has_error for i in self.best.instructions)

    @property
    def needs_a_choice(self) -> bool:
        """A lone R700 word is often legal as several kinds. That is no reason to refuse it, as a tie of targets is."""
        return any(reading.target is not self.best.target for reading in self.tied)

    def ambiguity(self) -> str:
        """What to tell someone who can be given only one reading."""
        readings = [self.best, *self.tied]
        texts = [[instruction.text for instruction in _sampled(reading)] for reading in readings]
        index = next((i for i, row in enumerate(zip(*texts, strict=False)) if len(set(row)) > 1), 0)
        lines = [
            f"  {options_of(reading, self.best)}: {text[index]}" for reading, text in zip(readings, texts, strict=True)
        ]
        return "\n".join(["the code reads equally well in several ways; choose one:", *lines])


def options_of(reading: Reading, chosen: Reading) -> str:
    """The command-line options that select a reading."""
    order = f" --order {reading.order}" if reading.order != chosen.order else ""
    return f"--arch {reading.arch}{order}" + (f" --kind {reading.kind}" if reading.kind else "")


def read_paste(
    text: str,
    arch: str | None = None,
    address: int | None = None,
    kind: str | None = None,
    order: str | None = None,
    max_code: int = MAX_CODE_BYTES,
) -> PasteResult:
    """Raises `UserError` for a paste with nothing to show. `address` moves the first word there."""
    wanted = find_target(arch) if arch else None
    if order and order not in ORDERS:
        raise UserError(f"unknown word order {order[:40]!r}: expected one of {', '.join(ORDERS)}")
    paste = extract(text, max_code)
    if opened := open_containers(paste, arch, address or 0, kind or "", max_code):
        paste, functions = opened
        reading = Reading(paste, functions[0].target, "bytes", functions[0].kind)
        return PasteResult(reading, remarks=paste.remarks, functions=functions)
    paste = _keep_our_sections(paste, wanted)
    if not any(word.readable for stretch in paste.stretches for word in stretch.words):
        raise UserError(str(paste.remarks[0]))
    targets = _candidate_targets(paste, wanted, kind)
    decode(targets[0], b"", address or 0, kind or "")  # refuses a bad address or kind
    result = _read_as(paste, targets, address, kind, order)
    if reason := misreading(result.best):
        fitting = fitting_target(result.best)
        if wanted or not fitting:
            raise UserError(f"this is not {result.best.target.name} code: {reason}. {advice(result.best, fitting)}")
        result = _read_as(paste, [fitting], address, kind, order)
    result.remarks += paste.remarks + doubts(result.best)
    return result


def _read_as(
    paste: Paste, targets: list[Target], address: int | None, kind: str | None, order: str | None
) -> PasteResult:
    groups = _scored(paste, _candidates(paste, targets, address, kind, order))
    if not groups:
        raise UserError(str(next(remark for remark in paste.remarks if remark.is_error)))
    result = _choose(paste, groups)
    if all(block.is_half for block in result.best.blocks):
        raise UserError(f"line {result.best.blocks[0].line}: {HALF_A_WORD}")
    return result


def _keep_our_sections(paste: Paste, wanted: Target | None) -> Paste:
    machines = dict.fromkeys(stretch.machine for stretch in paste.stretches if stretch.machine)
    dropped = [name for name in machines if not (target := target_for(name)) or (wanted and target is not wanted)]
    if not dropped:
        return paste
    named = ", ".join(dropped[:12])
    if len(dropped) == len(machines):
        if wanted and any(map(target_for, dropped)):
            raise UserError(f"the paste's header says {named}, but {wanted.id} was chosen")
        raise UserError(f"the paste is code for {named}, which is not supported; the targets are {known_targets()}")
    why = f"only {wanted.id} was chosen" if wanted else "not supported"
    return replace(
        paste,
        stretches=[stretch for stretch in paste.stretches if stretch.machine not in dropped],
        remarks=[*paste.remarks, Remark(f"skipped the code for {named}: {why}")],
    )


def _candidate_targets(paste: Paste, wanted: Target | None, kind: str | None) -> list[Target]:
    named = next((target_for(stretch.machine) for stretch in paste.stretches if stretch.machine), None)
    if target := wanted or named:
        return [target]
    targets = all_targets()
    if kind:
        return [target for target in targets if kind in family_of(target).kinds] or targets
    if len(paste.stretches) == 1 and paste.stretches[0].size < 8:
        return [target for target in targets if target.family == "amdgpu"]  # no other has words so short
    family = family_of_claims(paste)
    return [target for target in targets if target.family == family] or targets


def _candidates(
    paste: Paste, targets: list[Target], address: int | None, kind: str | None, order: str | None
) -> Iterator[list[Reading]]:
    """Readings, grouped by those that differ only in their target within a family. The scores are priors."""
    mentioned = {target.family for name in paste.mentions if (target := target_for(name))}
    for family in dict.fromkeys(target.family for target in targets):
        relatives = [target for target in targets if target.family == family]
        first = relatives[0]
        prior = _MENTION_BITS * (family in mentioned) - family_cost(paste, first)
        seen = set()
        for each_order, cost in ({order: 0} if order else order_costs(paste, first)).items():
            probe = Reading(paste, first, each_order, start=address)
            data = tuple(block.data for block in probe.blocks)
            if data and data not in seen:
                seen.add(data)
                for each_kind in [kind] if kind else _kinds(probe):
                    yield [Reading(paste, target, each_order, each_kind, address, prior - cost) for target in relatives]


def _scored(paste: Paste, candidates: Iterator[list[Reading]]) -> list[list[Reading]]:
    """Stops at a reading that chance could not give, which spares loading the other families."""
    groups = []
    first_readings: dict[str, Reading] = {}  # by family
    failing: list[Reading] = []
    for group in candidates:
        groups.append(group)
        prior, best = group[0].score, -inf
        for reading in group:
            decoded = reading.sample(_SAMPLE_BYTES)
            instructions = [instruction for _, found in decoded for instruction in found]
            is_legal = not any(instruction.has_error for instruction in instructions)
            is_usual = reading.order == next(iter(order_costs(paste, reading.target)))
            best = max(best, prior + evidence(paste, decoded) - _ILLEGAL_ANYWAY_BITS * (not is_legal and not is_usual))
            is_sass = reading.target.family == "sass"
            is_convincing = is_legal and is_sass and best >= _CONVINCING_BITS * len(instructions)
            # AMD's relatives give a word that they share the same score.
            if is_convincing or (is_legal and not is_sass):
                break
        usual = first_readings.setdefault(reading.target.family, reading)
        is_reordered = reading.order != usual.order
        # An unknown opcode in the usual reading must stay one, and not be explained away as something else.
        rivals = [usual] if is_reordered else failing
        if rivals and not may_displace(paste, decoded, is_reordered):
            best, is_convincing = min(best, max(rival.score for rival in rivals) - 2 * _TIE_BITS), False
        if reading is usual and not is_legal and not is_sass and not family_of(reading.target).kinds:
            failing.append(reading)
        for reading in group:
            reading.score = best
        if is_convincing:
            break
    return groups


def _kinds(reading: Reading) -> list[str]:
    """Where there are several blocks, each is read in the way that suits it."""
    [first, *rest] = reading.blocks
    programs = None if rest else programs_of(reading.target)
    return (programs.legal_kinds(first.data) if programs else []) or [""]


def _choose(paste: Paste, groups: list[list[Reading]]) -> PasteResult:
    best = max(groups, key=_score)
    # The kinds of the best keep their family's order.
    natural = next(group for group in groups if group[0].target is best[0].target)
    finalists = sorted((g for g in groups if _rivals(g, best)), key=lambda g: g[0].target is not best[0].target)
    groups.sort(key=lambda group: -_score(group))
    ranked = [_rank_relatives(paste, group) for group in finalists]
    result = PasteResult(ranked[0][0][0])
    shown = [_texts(result.best)] if len(finalists) > 1 or len(best) > 1 else []
    for reading in [reading for winners, _ in ranked for reading in winners][1:]:
        texts = _texts(reading)
        if texts == shown[0] and reading.target is not result.best.target:
            result.same += [reading.target] * (sum(s.size for s in paste.stretches) <= _RELATIVES_SAMPLE_BYTES)
        elif texts not in shown:
            shown.append(texts)
            # Where nothing decodes, it does not matter on which target it fails.
            failing = all(instruction.has_error for instruction in _sampled(reading))
            (result.others if failing else result.tied).append(reading)
    # Someone who wrote the usual way and is overruled must always find the way back.
    result.others += [] if natural in finalists else natural[:1]
    result.others += [reading for _, losers in ranked[:1] for reading in losers]
    runners_up = [group[0] for group in groups if group not in [*finalists, natural]]
    result.others += [
        r for r in runners_up if _score(groups[0]) - r.score < _WORTH_OFFERING_BITS and _mostly_decodes(r)
    ]
    del result.others[_MAX_OTHERS:]
    return result


def _score(group: list[Reading]) -> float:
    return group[0].score


def _rivals(group: list[Reading], best: list[Reading]) -> bool:
    """Another kind, or a family that does about as well. An order must beat the natural one, so never ties."""
    if group is best:
        return True
    if group[0].target is best[0].target:
        return group[0].order == best[0].order
    return _score(best) - _score(group) <= _TIE_BITS


def _rank_relatives(paste: Paste, group: list[Reading]) -> tuple[list[Reading], list[Reading]]:
    """Those that do best, and the rest. Only errors, the paste's text and its prose tell relatives apart."""
    if len(group) == 1:
        return group, []
    mentioned = [target_for(name) for name in paste.mentions]
    fails = any(instruction.has_error for block in group[0].blocks for instruction in block.instructions)

    def merit(reading: Reading) -> tuple[int, int, bool, bool]:
        decoded = reading.sample(MAX_CODE_BYTES if fails else _RELATIVES_SAMPLE_BYTES)
        errors = sum(instruction.has_error for _, instructions in decoded for instruction in instructions)
        last = decoded[-1][1][-1]  # it may be cut off, and still have an opcode that only some relatives know
        is_known = bool(reading.target.candidates(last.word))
        return sum(claim_evidence(*entry) for entry in decoded), -errors, reading.target in mentioned, is_known

    merits = [merit(reading) for reading in group]
    winners = [reading for reading, found in zip(group, merits, strict=True) if found == max(merits)]
    return winners, [reading for reading in group if reading not in winners]


def _sampled(reading: Reading, size: int = _RELATIVES_SAMPLE_BYTES) -> list[Instruction]:
    return [instruction for _, instructions in reading.sample(size) for instruction in instructions]


def _texts(reading: Reading) -> list[str]:
    return [instruction.text for instruction in _sampled(reading)]


def _mostly_decodes(reading: Reading) -> bool:
    instructions = _sampled(reading, _SAMPLE_BYTES)
    legal = sum(len(found.data) for found in instructions if found.variant and not found.has_error)
    return 4 * legal >= 3 * sum(len(found.data) for found in instructions if found.variant or found.has_error) > 0
