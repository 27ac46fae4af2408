"""What compiled code adds to a variant: whether it is real, its unprinted bits, an example and its barriers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ....isa.bits import overwrite
from ....objects.walk import functions
from ..control import NO_BARRIER, READ_BARRIER, WRITE_BARRIER
from .draft import Draft, by_mnemonic
from .word import CONTROL, SIZE, by_opcode

# Loads that return in order may share the barrier of the last, and a store needs one only if its source is reused.
_BARRIER_SHARES = (("write", WRITE_BARRIER, 0.2), ("read", READ_BARRIER, 0.02))


@dataclass
class Corpus:
    """Compiled words and how often each occurs."""

    open_code: Counter[int] = field(default_factory=Counter)
    own_kernels: Counter[int] = field(default_factory=Counter)  # synthetic, so it says nothing of what is common
    confirming: Counter[int] = field(default_factory=Counter)  # rare forms, and further open code

    @property
    def seeds(self) -> list[int]:
        """What the prober starts from. A new seed can redraw a variant that is frozen, so the rest only confirms."""
        return sorted({*self.open_code, *self.own_kernels})

    def seeds_by_opcode(self, more: Iterable[int] = ()) -> dict[int, list[int]]:
        return by_opcode({word & ~CONTROL: word for word in (*self.seeds, *more)}.values())

    @property
    def words(self) -> list[int]:
        return sorted({*self.seeds, *self.confirming})


def count_words(binaries: Iterable[Path], sm: int) -> Counter[int]:
    code = b"".join(function.code for path in binaries for _, function in functions(path, {f"sm_{sm}"}))
    words = np.frombuffer(code, dtype=f"V{SIZE}")
    distinct, counts = np.unique(words, return_counts=True)
    return Counter({int.from_bytes(word.tobytes(), "little"): int(n) for word, n in zip(distinct, counts, strict=True)})


def learn_from_compiler(drafts: Sequence[Draft], words_of: Mapping[str, list[int]], corpus: Corpus) -> None:
    for siblings in by_mnemonic(drafts).values():
        usual_barrier = _barrier_needed([word for draft in siblings for word in words_of.get(draft.key, ())])
        for draft in siblings:
            draft.barrier = draft.barrier or usual_barrier
            if words := words_of.get(draft.key):
                _confirm(draft, words, corpus)
                draft.barrier = _barrier_needed(words) or usual_barrier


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
    draft.has_precedent &= usual == draft.default & draft.unprinted
    draft.default = overwrite(draft.default, draft.unprinted, usual)


def _barrier_needed(words: list[int]) -> str:
    for name, bits, share in _BARRIER_SHARES:
        if sum(bits.extract(word) != NO_BARRIER for word in words) > share * len(words):
            return name
    return ""
