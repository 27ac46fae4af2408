"""Spellings that nvdisasm prints and that stop a GPU, from the `faults` of `data/sass/errata.toml`."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import rtoml

from ...codec.printer import printer_of
from ...isa.effect_rules import Patterns
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context


class Faulting(NamedTuple):
    message: str
    is_certain: bool  # it was seen on a GPU of this target


def faulting_spellings(target: Target, variant: Variant, word: int) -> Iterator[Faulting]:
    if not (entries := _entries(target).get(variant.mnemonic)):
        return
    text = printer_of(variant)(word, Context()) or ""
    name, *operands = text[text.find(variant.mnemonic) :].replace(",", "").split() or [""]
    modifiers = set(name.split("."))
    for entry in entries:
        is_exempt = entry.get("without") in modifiers or entry.get("unless_first_source") in operands[1:2]
        if modifiers.issuperset(entry["spelling"].split(".")) and not is_exempt:
            source = entry.get("unless_first_source")
            what = (
                f"{entry['spelling']}{f' with a first source other than {source}' * bool(source)} stops {entry['gpu']}"
            )
            if target.id == entry["target"]:
                yield Faulting(f"{what} with an illegal instruction", True)
            elif Patterns(entry["suspect"]).match(target.id):
                yield Faulting(f"{what}, and no compiled code has it on {target.name}", False)


@cache
def _entries(target: Target) -> Mapping[str, list[dict[str, str]]]:
    """By mnemonic."""
    entries: dict[str, list[dict[str, str]]] = {}
    for group in rtoml.loads((target.folder.parent / "errata.toml").read_text(encoding="utf-8"))["faults"]:
        for entry in group["spellings"]:
            entries.setdefault(entry["spelling"].partition(".")[0], []).append(group | entry)
    return entries
