"""Applies `data/sass/errata.toml`: what hardware showed, and legal words that the prober does not come upon."""

import tomllib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ....isa.bits import Bits
from ....isa.target import DATA
from .draft import Draft


class Erratum(NamedTuple):
    key: str
    bits: Bits
    value: int


def _entries(target: str) -> list[dict[str, Any]]:
    return list(tomllib.loads((DATA / "sass" / "errata.toml").read_text(encoding="utf-8")).get(target, ()))


def missed_words(target: str) -> list[int]:
    return [int(word, 16) for entry in _entries(target) for word in entry.get("seeds", ())]


def errata_for(target: str) -> Iterator[Erratum]:
    for entry in _entries(target):
        for key in entry.get("variants", ()):
            yield Erratum(key, Bits.parse(entry["bits"]), entry["value"])


def examples_for(target: str) -> dict[str, int]:
    """By variant: a word to show in place of the prober's, which would stop a GPU."""
    return {key: int(word, 16) for entry in _entries(target) for key, word in entry.get("examples", {}).items()}


def apply_errata(target: str, drafts: Sequence[Draft]) -> None:
    for key, bits, value in errata_for(target):
        for draft in drafts:
            if draft.key == key:
                draft.set_default(bits.mask, bits.deposit(value))
    examples = examples_for(target)
    for draft in drafts:
        if draft.key in examples and not draft.confirmed:
            draft.example = examples[draft.key]
