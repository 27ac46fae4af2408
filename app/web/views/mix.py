"""The chart of a function's instruction mix."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ...isa.notes import CATEGORIES, notes_of
from ...isa.target import Target

_CHARTED_MNEMONICS = 14


class Bar(NamedTuple):
    name: str
    title: str
    amount: int
    share: float
    length: float


@dataclass
class Mix:
    target: Target
    total: int
    mnemonics: list[Bar]
    rest: int
    categories: list[Bar]


def mix_of(target: Target, counts: Counter[str | None]) -> Mix | None:
    named = Counter({mnemonic: count for mnemonic, count in counts.items() if mnemonic})
    if not named:
        return None
    notes = {mnemonic: notes_of(target).instruction(mnemonic) for mnemonic in named}
    categories: Counter[str] = Counter()
    for mnemonic, count in named.items():
        categories[CATEGORIES[note.category] if (note := notes[mnemonic]) else "Other"] += count
    total = named.total()

    def bars(counted: list[tuple[str, int]]) -> list[Bar]:
        return [
            Bar(name, note.title if (note := notes.get(name)) else "", count, count / total, count / counted[0][1])
            for name, count in counted
        ]

    charted = bars(named.most_common(_CHARTED_MNEMONICS))
    return Mix(target, total, charted, total - sum(bar.amount for bar in charted), bars(categories.most_common()))


def brief_mix(counts: Counter[str | None], most: int) -> str:
    """`HMMA 128, FMUL 96`."""
    return ", ".join(f"{mnemonic or 'unknown'} {count:,}" for mnemonic, count in counts.most_common(most))
