"""Instructions that have other names on other targets of their family, from `data/<family>/renamed.toml`."""

from functools import cache
from typing import Any

import rtoml

from .target import DATA, Target


def other_names(family: str, mnemonic: str) -> list[str]:
    """The oldest first."""
    return [name for name in _names(family).get(mnemonic, ()) if name != mnemonic]


def renamed_on(target: Target, name: str) -> str | None:
    """The target's own mnemonic for an instruction that goes by this name elsewhere."""
    return next((other for other in other_names(target.family, name.lower()) if target.keys_of(other)), None)


def caveat(family: str, name: str, other: str) -> str:
    """What else differs between the instructions of two such names. Mostly nothing does."""
    caveats: dict[str, str] = _document(family).get("caveats", {})
    return next((text for start, text in caveats.items() if name.startswith(start) != other.startswith(start)), "")


@cache
def _names(family: str) -> dict[str, list[str]]:
    return {name: names for names in map(str.split, _document(family).get("names", ())) for name in names}


@cache
def _document(family: str) -> dict[str, Any]:
    path = DATA / family / "renamed.toml"
    return rtoml.load(path) if path.exists() else {}
