"""Finds where the encoder's choice among words that print alike is not the compiler's, and corrects it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....codec.decoder import identify
from ....codec.encoder import encode_one
from ....isa.bits import Bits, overwrite
from ....isa.fields import Field
from ....isa.model import Variant
from ....isa.target import Target
from ....isa.types.base import Context
from ....isa.types.basic import Table
from ..types import Float
from .atoms import spelling_of
from .draft import Draft
from .word import CONTROL


class _Case(NamedTuple):
    compiled: int
    encoded: int
    open_bits: int


def compared_bits(variant: Variant, word: int) -> int:
    """Those that text is expected to bring back: all but scheduling, a NaN's payload and an unprinted operand."""
    nans = [v for v in variant.values if isinstance(v.type, Float) and "NAN" in (v.text(word, Context()) or "")]
    return ~CONTROL & ~sum({value.bits.mask for value in (*nans, variant.unprinted_operand) if value})


def learn_presets(target: Target, drafts: Sequence[Draft], words_of: Mapping[str, list[int]]) -> bool:
    """Whether it changed any draft."""
    changed = False
    for draft in drafts:
        examples = {}
        for word in words_of.get(draft.key, ()):
            if found := identify(target, word, Context()):
                variant, text = found
                examples[spelling_of(text), word & draft.unprinted] = word, text
        cases = []
        for word, text in examples.values():
            encoding = encode_one(target, text, Context())
            if encoding.variant is variant:
                encoded = overwrite(word, compared_bits(variant, word), encoding.word)
                cases.append(_Case(word, encoded, encoding.open_bits))
        changed |= bool(cases) and _correct(draft, variant, cases)
    return changed


def _correct(draft: Draft, variant: Variant, cases: list[_Case]) -> bool:
    wrong: dict[tuple[int, int], list[_Case]] = defaultdict(list)
    for case in cases:
        if difference := case.compiled ^ case.encoded:
            slices = (Bits((piece,)).mask for field in variant.fields for piece in field.bits.slices)
            mask = sum(piece for piece in slices if piece & difference)
            wrong[mask, case.compiled & mask].append(case)
    before = draft.default, list(draft.presets)
    for (mask, wanted), supporters in wrong.items():
        opponents = [case.compiled for case in cases if case.open_bits & mask & (case.compiled ^ wanted)]
        if not opponents:
            draft.default = overwrite(draft.default, mask, wanted)
            continue
        choices = [field for field in variant.fields if _is_choice(field, variant) and not field.bits.mask & mask]
        settings = " ".join(f"{Bits((s,))}={Bits((s,)).extract(wanted):#x}" for s in Bits.of_mask(mask).slices)
        for case in supporters:
            condition = _separating(case.compiled, opponents, choices)
            if condition and (preset := f"{condition}? {settings}") not in draft.presets:
                draft.presets.append(preset)
    return (draft.default, draft.presets) != before


def _is_choice(field: Field, variant: Variant) -> bool:
    is_in_a_table = any(field in value.fields and isinstance(value.type, Table) for value in variant.values)
    return is_in_a_table and not field.bits.mask & CONTROL


def _separating(word: int, opponents: list[int], fields: list[Field]) -> str:
    """A short condition that holds for the word and for no opponent; empty where the compiler is of two minds."""

    def separates(kept: list[Field]) -> bool:
        mask = sum(field.bits.mask for field in kept)
        return all((word ^ other) & mask for other in opponents)

    if not separates(fields):
        return ""
    for field in sorted(fields, key=lambda field: field.role == "modifier"):
        if separates(fewer := [other for other in fields if other is not field]):
            fields = fewer
    return "&".join(f"{field.name}={field.bits.extract(word)}" for field in fields)
