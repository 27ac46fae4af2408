"""Applies `data/sass/errata.toml`: what hardware showed, and neither nvdisasm nor compiled code can."""

import tomllib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....isa.bits import Bits
from ....isa.target import DATA
from .draft import Draft


class Erratum(NamedTuple):
    key: str
    bits: Bits
    value: int


def errata_for(target: str) -> Iterator[Erratum]:
    for entry in tomllib.loads((DATA / "sass" / "errata.toml").read_text(encoding="utf-8")).get(target, ()):
        for key in entry["variants"]:
            yield Erratum(key, Bits.parse(entry["bits"]), entry["value"])


def apply_errata(target: str, drafts: Sequence[Draft]) -> None:
    for key, bits, value in errata_for(target):
        for draft in drafts:
            if draft.key == key:
                draft.set_default(bits.mask, bits.deposit(value))
