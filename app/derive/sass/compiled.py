"""What compiled code adds to a variant: whether it is real, its unprinted bits, an example and its barriers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ...codec.families.sass.control import NO_BARRIER, READ_BARRIER, WRITE_BARRIER
from ...inputs.containers import functions
from ...isa.bits import Bits, overwrite
from .draft import Draft
from .naming import unique
from .word import CONTROL, OPERATION, SIZE

_FORM_BITS = Bits.parse("63:32").mask  # a register, an immediate or a constant, in variants that are otherwise alike
# Loads that return in order may share the barrier of the last, and a store needs one only if its source is reused.
_BARRIER_SHARES = (("write", WRITE_BARRIER, 0.2), ("read", READ_BARRIER, 0.02))


@dataclass
class Corpus:
    """Compiled words and how often each occurs."""

    open_code: Counter[int] = field(default_factory=Counter)
    own_kernels: Counter[int] = field(default_factory=Counter)  # synthetic, so it says nothing of what is common

    @property
    def words(self) -> list[int]:
        return sorted({*self.open_code, *self.own_kernels})


def count_words(binaries: Iterable[Path], sm: int) -> Counter[int]:
    code = b"".join(function.code for path in binaries for _, function in functions(path, {f"sm_{sm}"}))
    words = np.frombuffer(code, dtype=f"V{SIZE}")
    distinct, counts = np.unique(words, return_counts=True)
    return Counter({int.from_bytes(word.tobytes(), "little"): int(n) for word, n in zip(distinct, counts, strict=True)})


def learn_from_compiler(drafts: Sequence[Draft], words_of: Mapping[str, list[int]], corpus: Corpus) -> None:
    for siblings in _by_mnemonic(drafts):
        usual_barrier = _barrier_needed([word for draft in siblings for word in words_of.get(draft.key, ())])
        for draft in siblings:
            draft.barrier = usual_barrier
            if words := words_of.get(draft.key):
                _confirm(draft, words, corpus)
                draft.barrier = _barrier_needed(words) or usual_barrier


def guess_for_unconfirmed(drafts: Sequence[Draft]) -> None:
    for siblings in _by_mnemonic(drafts):
        for draft in siblings:
            if not draft.confirmed:
                _borrow_defaults(draft, siblings)
            _name_unprinted(draft, siblings)


def _by_mnemonic(drafts: Sequence[Draft]) -> Iterable[list[Draft]]:
    by_mnemonic: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        by_mnemonic[draft.mnemonic].append(draft)
    return by_mnemonic.values()


def _confirm(draft: Draft, words: list[int], corpus: Corpus) -> None:
    draft.confirmed = True
    draft.seen = sum(corpus.open_code[word] for word in words)
    modifiers = sum(own.bits.mask for own in draft.fields if own.role == "modifier")
    guard = sum(own.bits.mask for own in draft.fields if own.role == "guard")
    # Each spelling has one vote, so that a hot loop does not outvote the rest.
    votes = Counter(word & draft.unprinted for word in sorted({word & (modifiers | draft.unprinted) for word in words}))
    usual = votes.most_common(1)[0][0]
    uses: Counter[int] = Counter()
    for word in words:
        uses[word & modifiers] += corpus.open_code[word] + 1
    draft.example = max(
        words,
        key=lambda word: (
            word & draft.unprinted == usual,
            uses[word & modifiers],
            not (word ^ draft.default) & guard,
            corpus.open_code[word],
            corpus.own_kernels[word],
            -word,
        ),
    )
    draft.default = overwrite(draft.default, draft.unprinted, usual)


def _barrier_needed(words: list[int]) -> str:
    for name, bits, share in _BARRIER_SHARES:
        if sum(bits.extract(word) != NO_BARRIER for word in words) > share * len(words):
            return name
    return ""


def _borrow_defaults(draft: Draft, siblings: Sequence[Draft]) -> None:
    """The best guess for unprinted bits is what the compiler gives them in the most similar variant."""
    related = [other for other in siblings if other.confirmed and not (other.opcode ^ draft.opcode) & OPERATION]
    if related:
        nearest = min(related, key=lambda other: ((other.unprinted ^ draft.unprinted) & ~_FORM_BITS).bit_count())
        _set_unprinted(draft, draft.unprinted & nearest.unprinted, nearest.default)
        # A predicate that is printed only beside another is unprinted too when that one is left out.
        for own in draft.fields:
            if own.role == "operand" and own.type == "P" and own in nearest.fields:
                draft.default |= nearest.default & own.bits.mask
    elif any(own.name == "URd" for own in draft.fields):
        # No compiled code to go by. An H100 wants URZ in a source that such a variant lacks and its siblings have.
        sources = {own.bits.mask for other in siblings for own in other.fields if own.type == "UR"}
        for mask in sources:
            if mask & draft.unprinted & ~_FORM_BITS == mask:
                _set_unprinted(draft, mask, mask)


def _set_unprinted(draft: Draft, mask: int, word: int) -> None:
    draft.default = overwrite(draft.default, mask, word)
    draft.example = overwrite(draft.example, mask, word)


def _name_unprinted(draft: Draft, siblings: Sequence[Draft]) -> None:
    """Unprinted bits that the compiler sets are mostly an operand that a sibling prints, such as a carry."""
    taken = {own.name for own in draft.fields}
    masks = [
        (own.bits.mask, own.name)
        for other in siblings
        for own in other.fields
        if own.role == "operand" and own.bits.width <= 8
    ]
    left = draft.unprinted & ~CONTROL
    for mask, name in masks:
        if mask & left == mask and draft.default & mask:
            draft.unprinted_names[mask] = unique(name, taken)
            taken.add(draft.unprinted_names[mask])
            left &= ~mask
    for piece in Bits.of_mask(draft.default & left).slices:
        draft.unprinted_names[Bits((piece,)).mask] = f"preset_{piece[1]}"
