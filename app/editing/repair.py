"""The legal words nearest to an illegal one."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..codec.decoder import violations
from ..codec.family import Family
from ..codec.instruction import Instruction, Problem
from ..codec.registry import family_of
from ..isa.bits import Bits, overwrite
from ..isa.model import Variant
from ..isa.template import Value, printed
from ..isa.types.base import Context
from .edit import Draft

_TRIED_VARIANTS = 12
_MOST_STEPS = 24
_WIDEST_SEARCHED_IN_PAIRS = 16


class Repair(NamedTuple):
    draft: Draft
    changed: int  # the mask of the bits to flip


def repairs(draft: Draft, limit: int = 4) -> list[Repair]:
    """At most one for each variant, the fewest changed bits first. Each is checked by decoding it."""
    broken, family = draft.instruction, family_of(draft.target)
    word, context = broken.word, broken.context
    if not broken.has_error or len(broken.data) % family.unit:
        return []
    found: dict[Variant, Repair] = {}
    for variant in _neighbours(broken, draft.kind)[:_TRIED_VARIANTS]:
        legal = _make_legal(family, variant, overwrite(word, variant.mask, variant.match), context)
        if legal is None or legal == word or legal >> 8 * len(broken.data):
            continue
        repaired = draft.with_word(legal)
        result = repaired.instruction
        if result.variant and not result.has_error:
            found.setdefault(result.variant, Repair(repaired, legal ^ word))

    def rank(variant: Variant) -> tuple[bool, int, int]:
        return variant.mnemonic != broken.mnemonic, found[variant].changed.bit_count(), -variant.seen

    return [found[variant] for variant in sorted(found, key=rank)[:limit]]


def _neighbours(broken: Instruction, kind: str) -> list[Variant]:
    """The variants with the word's opcode, or else those whose opcode is the fewest flips away."""
    target, word = broken.target, broken.word
    opcode_bits = {1 << bit for mask in target.opcode_masks for bit in Bits.of_mask(mask).positions}
    for distance in range(3):
        found = dict.fromkeys(
            variant
            for flips in combinations(sorted(opcode_bits), distance)
            for variant in target.candidates(word ^ sum(flips))
            if variant.size <= len(broken.data) and kind in ("", variant.kind)
        )
        if found:
            return sorted(found, key=lambda v: ((word & v.mask ^ v.match).bit_count(), -v.seen))
    return []


def _make_legal(family: Family, variant: Variant, word: int, context: Context) -> int | None:
    """Mends one objection at a time with the smallest change, and never returns to a word that it has tried."""
    tried = {word}
    for _ in range(_MOST_STEPS):
        errors = _errors(family, variant, word, context)
        if not errors:
            return word
        mask = (errors[0].mask or (1 << 8 * variant.size) - 1) & ~variant.mask
        proposals = sorted(set(_proposals(variant, word, mask)) - tried, key=lambda p: ((p ^ word).bit_count(), p))
        fallback = None
        for proposal in proposals:
            left = _errors(family, variant, proposal, context)
            if len(left) < len(errors):
                break
            if fallback is None and all(problem.mask != errors[0].mask for problem in left):
                fallback = proposal
        else:
            if fallback is None:
                break
            proposal = fallback
        tried.add(word := proposal)
    return None


def _errors(family: Family, variant: Variant, word: int, context: Context) -> list[Problem]:
    if problems := violations(variant, word, context):
        return problems
    return [problem for problem in family.check(variant, word, context) if problem.severity == "error"]


def _proposals(variant: Variant, word: int, mask: int) -> Iterator[int]:
    bits = [1 << bit for bit in Bits.of_mask(mask).positions]
    yield from (word ^ bit for bit in bits)
    if len(bits) <= _WIDEST_SEARCHED_IN_PAIRS:
        yield from (word ^ one ^ other for one, other in combinations(bits, 2))
    for part in (*printed(variant.syntax, word), *variant.legal):
        if isinstance(part, Value) and part.bits.mask & ~variant.mask == mask:
            for care, value in part.type.cubes():
                yield overwrite(word, part.bits.deposit(care) & mask, part.bits.deposit(value))
    for field in variant.fields:
        yield overwrite(word, field.bits.mask & mask, variant.example)
    yield overwrite(word, mask, variant.example)
