"""The vendor's manuals, from `data/<family>/manuals.toml`: which one a target has, and where it has an instruction."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache

import rtoml

from .target import DATA, Target


@dataclass(frozen=True, eq=False)
class Manual:
    """Its tables hold shell patterns with blanks between them."""

    id: str
    title: str
    targets: str
    sections: Mapping[str, str]  # the formats whose instructions each describes; the first that fits counts
    groups: str = ""  # further names by which notes address it, such as its generation
    elsewhere: Mapping[str, str] = field(default_factory=dict)  # by "manual section": the mnemonics found there instead

    @property
    def names(self) -> frozenset[str]:
        return frozenset([self.id, *self.groups.split()])


@cache
def manuals(family: str) -> dict[str, Manual]:
    path = DATA / family / "manuals.toml"
    return {name: Manual(name, **entry) for name, entry in rtoml.load(path).items()} if path.exists() else {}


@cache
def manual_of(target: Target) -> Manual | None:
    return next((manual for manual in manuals(target.family).values() if _fits(manual.targets, target.id)), None)


def edition_of(target: Target) -> str:
    """A name that the targets with the same prose share."""
    manual = manual_of(target)
    return f"{target.family}/{manual.id}" if manual else target.family


def place_of(target: Target, mnemonic: str) -> tuple[Manual, str] | None:
    """The manual and section that describe the instruction: another generation's, if the target's own leaves it out."""
    if not (own := manual_of(target)):
        return None
    for place, mnemonics in own.elsewhere.items():
        if _fits(mnemonics, mnemonic):
            name, section = place.split()
            return manuals(target.family)[name], section
    formats = [variant.format for variant in target.variants_of(mnemonic)]
    return next(((own, section) for section, held in own.sections.items() if _fits(held, *formats)), None)


def citation(target: Target, mnemonic: str) -> str:
    """`place_of` as a sentence; empty if there is none."""
    if not (place := place_of(target, mnemonic)):
        return ""
    manual, section = place
    cited = f"{manual.title}, section {section}."
    return f"See {cited}" if manual is manual_of(target) else f"This GPU's own manual has no entry for it; see {cited}"


def _fits(patterns: str, *names: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split() for name in names)
