"""A definition with all that a reader needs to follow it, as plain values for pages, the export and the terminal."""

import inspect
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from ..codec.registry import part_of
from ..isa.model import Variant
from ..isa.target import Target
from .definitions import Definition, Definitions
from .library import EXPLAINED
from .machine import Machine

_TERMS = {
    "lane": "The number of the lane that is running.",
    "lanes": "How many lanes there are.",
    "caveat": "Marks this result as unsure.",
}


def explained_definitions(target: Target, variant: Variant) -> list[dict[str, Any]]:
    """In the order in which they apply."""
    machine = part_of(Machine, target)
    return [explained(machine.definitions, found) for found in machine.definitions_of(variant)]


def checks_of(target: Target, mnemonic: str) -> list[str]:
    return part_of(Machine, target).definitions.checks_of(target, mnemonic)


@cache
def explained(definitions: Definitions, definition: Definition) -> dict[str, Any]:
    helpers = definitions.helpers_of(definition)
    used = sorted(definitions.names_in(definition))
    terms = _TERMS | definitions.names
    return {
        "code": definition.code,
        "modifies": (definition.options or {}).get("modifies", ""),
        "helpers": {name: helper.code for name, helper in helpers.items()},
        "names": {name: text for name in used if (text := _sentence_for(name, terms))},
        "functions": dict(_function(name) for name in used if name in EXPLAINED and name not in helpers),
        "approximate": definition.approximate,
        "inferred": definition.inferred,
    }


def _sentence_for(name: str, terms: Mapping[str, str]) -> str:
    """Its own, or else that of the first pattern that fits it."""
    patterns = (text for pattern, text in terms.items() if "*" in pattern and fnmatchcase(name, pattern))
    return terms.get(name) or next(patterns, "").replace("{name}", name)


@cache
def _function(name: str) -> tuple[str, str]:
    function = EXPLAINED[name]
    return f"{name}({', '.join(inspect.signature(function).parameters)})", " ".join((function.__doc__ or "").split())
