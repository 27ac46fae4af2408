"""Keys made from what a variant is, so that deriving again gives the same ones."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from ....isa.bits import Bits
from ....isa.model import Variant
from .draft import Draft
from .naming import unique
from .word import OPCODE

_KIND = re.compile(r"[A-Za-z]+(?![A-Za-z\[])")
_BRACKET_NAME = re.compile(r"([a-z]+)\[")


def assign_keys(drafts: Sequence[Draft], released: Sequence[Variant] = ()) -> None:
    """The mnemonic and the operands; then, only where those are shared, whatever tells the variants apart."""
    for draft in drafts:
        draft.key = "_".join([draft.mnemonic, *_operand_kinds(draft)])
    for distinguish in (_by_modifiers, _by_brackets, _by_opcode, _by_float_layout, _by_fixed_bits, _by_count):
        sharing: dict[str, list[Draft]] = defaultdict(list)
        for draft in drafts:
            sharing[draft.key].append(draft)
        for same in sharing.values():
            if len(same) > 1:
                distinguish(same)
    _keep_released(drafts, released)


def _keep_released(drafts: Sequence[Draft], released: Sequence[Variant]) -> None:
    """Other seeds may split a variant's modifiers into other tables, which must not rename it."""
    keys: dict[tuple[int, int, str], list[str]] = defaultdict(list)
    for variant in released:
        keys[variant.mask, variant.match, variant.signature].append(variant.key)
    taken, others = set[str](), []
    for draft in drafts:
        if own := keys[draft.mask, draft.default & draft.mask, ", ".join(draft.operands)]:
            draft.key = own.pop(own.index(draft.key) if draft.key in own else 0)
            taken.add(draft.key)
        else:
            others.append(draft)
    for draft in others:
        draft.key = unique(draft.key, taken)
        taken.add(draft.key)


def _operand_kinds(draft: Draft) -> list[str]:
    kept = [
        operand for operand in draft.operands if not operand.endswith("?") or operand[0] in "RI" or operand[:2] == "UR"
    ]
    return [kind.upper() for operand in kept for kind in _KIND.findall(operand)]


def _insert(same: Sequence[Draft], words_of: Callable[[Draft], list[str]]) -> None:
    common = set.intersection(*(set(words_of(draft)) for draft in same))
    for draft in same:
        own = [word.upper() for word in dict.fromkeys(words_of(draft)) if word not in common]
        draft.key = "_".join([draft.mnemonic, *own]) + draft.key.removeprefix(draft.mnemonic)


def _by_modifiers(same: Sequence[Draft]) -> None:
    _insert(same, lambda draft: draft.modifiers)


def _by_brackets(same: Sequence[Draft]) -> None:
    _insert(same, lambda draft: _BRACKET_NAME.findall(" ".join(draft.operands)))


def _by_float_layout(same: Sequence[Draft]) -> None:
    _insert(same, lambda draft: [spec["layout"] for spec in draft.types.values() if "layout" in spec])


def _by_opcode(same: Sequence[Draft]) -> None:
    if len({draft.opcode for draft in same}) > 1:
        for draft in same:
            draft.key += f"_{draft.opcode:X}"


def _by_fixed_bits(same: Sequence[Draft]) -> None:
    fixed_in_all = ~OPCODE.mask
    for draft in same:
        fixed_in_all &= draft.mask
    differing = 0
    for draft in same:
        differing |= (draft.default ^ same[0].default) & fixed_in_all
    if differing:
        for draft in same:
            draft.key += f"_{Bits.of_mask(differing).extract(draft.default):X}"


def _by_count(same: Sequence[Draft]) -> None:
    for number, draft in enumerate(sorted(same, key=lambda d: (d.mask.bit_count(), d.default & d.mask, d.syntax)), 1):
        draft.key += f"_V{number}" if number > 1 else ""
