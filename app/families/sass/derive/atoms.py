"""Atoms are the registers and numbers in nvdisasm's text. Everything between them is a gap."""

import re
from functools import lru_cache
from typing import NamedTuple

_ATOM = re.compile(
    r"(?<![\w.{])(?<!\d,)"
    r"(U?[RP](?:\d+|[ZT])|-?0x[0-9a-f]+|[-+](?:INF|QNAN|SNAN)|-?\d+(?:\.\d+)?(?:e[-+]\d+)?)(?![\w}]|,\d)"
)
_MNEMONIC = re.compile(r"(?:@\S+ )?(\w+)")
_REGISTER = re.compile(r"U?[RP]")

ZERO_REGISTERS = frozenset({"RZ", "URZ", "PT", "UPT"})
# nvdisasm leaves these out or spells around them, and a NaN hides its bits: poor values to learn from.
_SPECIAL = ZERO_REGISTERS | {"0x0", "0", "-0.0"} | {sign + name for sign in "+-" for name in ("INF", "QNAN", "SNAN")}


class Split(NamedTuple):
    gaps: tuple[str, ...]  # one more than there are atoms
    atoms: tuple[str, ...]

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(map(kind_of, self.atoms))

    @property
    def richness(self) -> tuple[int, int]:
        """How much of its variant a word shows."""
        return len(self.atoms), -sum(atom in _SPECIAL for atom in self.atoms)


def split(text: str) -> Split:
    pieces = _ATOM.split(text)
    return Split(tuple(pieces[::2]), tuple(pieces[1::2]))


def spelling_of(text: str) -> Split:
    """The text without its numbers. RZ and PT stay, since they choose spellings."""
    gaps, atoms = split(text)
    return Split(gaps, tuple(atom if atom in ZERO_REGISTERS else kind_of(atom) for atom in atoms))


def mnemonic_of(text: str) -> str:
    found = _MNEMONIC.match(text)
    return found[1] if found else ""


@lru_cache(maxsize=4096)
def kind_of(atom: str) -> str:
    """`R`, `UR`, `P`, `UP`, `I` for an integer or `F` for a float."""
    if register := _REGISTER.match(atom):
        return register[0]
    return "I" if "0x" in atom else "F"
