"""Names fields after what they are, from where they sit and what they print. See `data/sass/names.toml`."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from ....isa.target import DATA
from .layout import Layout

_REGISTER_LETTERS = {16: "d", 24: "a", 32: "b", 64: "c", 40: "e", 48: "f", 56: "g", 72: "h"}
_PREDICATE_LETTERS = {12: "g", 81: "u", 84: "v", 87: "p", 77: "q", 68: "r"}
_DECORATIONS = {"-": "neg", "~": "inv", "!": "not", "|": "abs", ".reuse": "reuse"}
_BRACKET = re.compile(r"(\w*)\[$")
_SECOND_SOURCE = range(32, 64)


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads((DATA / "sass" / "names.toml").read_text(encoding="utf-8"))


def unique(name: str, taken: Collection[str]) -> str:
    return next(n for n in (name, *(f"{name}{count}" for count in range(2, len(taken) + 3))) if n not in taken)


def name_atoms(layout: Layout) -> dict[int, str]:
    """A name for each field, by its mask."""
    names: dict[int, str] = {}
    lows = [min(atom.bits.positions, default=-1) for atom in layout.atoms]
    depth, bracket = 0, ""
    # Where the third source is an immediate or a constant it takes bits 32 up, and the second moves to 64.
    third = lows.index(64) if 64 in lows and layout.atoms[lows.index(64)].kind in ("R", "UR") else len(lows)
    is_second_result = 16 in lows[third:]
    is_swapped = not is_second_result and any(low in _SECOND_SOURCE for low in lows[third:])
    is_swapped &= not any(low in _SECOND_SOURCE for low in lows[:third]) and "[" not in "".join(
        layout.gaps[: third + 1]
    )
    for atom, low, gap in zip(layout.atoms, lows, layout.gaps, strict=False):
        depth += gap.count("[") - gap.count("]")
        if opened := _BRACKET.search(gap):
            bracket = opened[1]
        if not atom.bits.width or atom.bits.mask in names:
            continue
        if atom.kind in ("P", "UP"):
            name = atom.kind + _PREDICATE_LETTERS.get(low, "s" if 87 in lows else "p")
        elif atom.kind in ("R", "UR"):
            letter = _REGISTER_LETTERS.get(low, "x")
            if is_swapped:
                letter = {"b": "c", "c": "b"}.get(letter, letter)
            name = atom.kind + ("d2" if low == 64 and is_second_result else letter)
            if depth and bracket.endswith(("desc", "tmem")):
                name = bracket if bracket == "desc" else f"{bracket}_{letter}"
        elif depth:
            name = "bank" if bracket == "c" else "offset"
        else:
            name = "target" if atom.specs[0].get("relative") else _number_name(layout.mnemonic, low, atom.bits.width)
        names[atom.bits.mask] = unique(name, names.values())
    return names


def _for_mnemonic(table: str, mnemonic: str) -> dict[str, str]:
    entries = [names for patterns, names in _written()[table].items() if _matches(mnemonic, patterns)]
    return {key: name for names in reversed(entries) for key, name in names.items()}


def _matches(word: str, patterns: str) -> bool:
    return any(fnmatchcase(word, pattern) for pattern in patterns.split())


def _number_name(mnemonic: str, low: int, width: int) -> str:
    names = _for_mnemonic("numbers", mnemonic)
    return names.get(f"{low}+{width}") or names.get(str(low), "imm")


def name_choice(mnemonic: str, spellings: Iterable[str], operand: str, taken: Collection[str]) -> str:
    """The name of the field that chooses among `spellings`, beside the operand of that name, if any."""
    texts = sorted({text.strip(" ,") for text in spellings} - {""})
    decoration = next((name for mark, name in _DECORATIONS.items() if mark in texts), None)
    name = decoration or _from_vocabulary(texts) or "_".join(_words(texts[0])) or "select"
    if operand:
        return unique(f"{operand}_{name}", taken)
    in_turn = _for_mnemonic("renamed", mnemonic).get(name, "").split()
    return next((own for own in in_turn if own not in taken), None) or unique(name, taken)


def _from_vocabulary(texts: list[str]) -> str | None:
    words = {word for text in texts for word in text.split(".") if word}
    votes = Counter(
        {name: sum(_matches(word, patterns) for word in words) for name, patterns in _written()["choices"].items()}
    )
    name, count = votes.most_common(1)[0]
    return name if count else None


def _words(text: str) -> list[str]:
    words = re.findall(r"[a-z0-9]+", text.lower())
    return ["is", *words] if words and words[0][0].isdigit() else words
