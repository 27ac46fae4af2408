"""Which registers a SASS instruction reads and writes, as recorded from compiled code in `data/ptx/evidence/`.

The record is keyed by printed text, not by field, because one operand sits in different bits in different variants.
"""

import json
import re
from collections.abc import Collection
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

RESERVED_REGISTERS = 2  # ptxas never names the last two of a kernel's count

_STATEMENT = re.compile(r"\s*(?:@\S+\s+)?(\w+)(\S*)")
_OPERAND = re.compile(r"(?:[^,{]|\{[^}]*\})+")
_REGISTER = re.compile(r"(?<![\w.])(U?[RP])(\d+|Z|T)\b")
_PREDICATE = re.compile(r"\s*!?U?P(\d|T)\s*")
_SUFFIX = re.compile(r"\.(64|U32|F32x2)\b")  # those that bear on a register's width


class Mention(NamedTuple):
    """A register in an instruction's text."""

    mnemonic: str
    modifiers: tuple[str, ...]  # the instruction's, then the operand's own
    slot: str  # its place among the operands, unaffected by optional predicates
    file: str  # R, UR, P or UP
    number: int | None  # None for RZ and PT
    offset: int  # in the text

    def spelling(self, ignored: Collection[str]) -> str:
        return ".".join(modifier for modifier in self.modifiers if modifier not in ignored)


class Use(NamedTuple):
    written: bool
    width: int | None  # in registers; None where compiled code does not show it


@lru_cache(maxsize=256)  # a page asks once for each token
def mentions(text: str) -> tuple[Mention, ...]:
    if not (head := _STATEMENT.match(text)):
        return ()
    operands = list(_OPERAND.finditer(text, head.end()))
    total = sum(not _PREDICATE.fullmatch(operand[0]) for operand in operands)
    found = []
    values = predicates = 0
    for operand in operands:
        if _PREDICATE.fullmatch(operand[0]):
            place, predicates = f"{values}/{total} predicate {predicates}", predicates + 1
        else:
            place, values, predicates = f"{values}/{total}", values + 1, 0
        modifiers = (*head[2].split(".")[1:], *(f":{suffix}" for suffix in _SUFFIX.findall(operand[0])))
        for register in _REGISTER.finditer(text, operand.start(), operand.end()):
            bracket = re.search(r"(\w*)\[[^\[\]]*$", text[operand.start() : register.start()])
            slot = f"{place} {bracket[1]}[{register[1]}]" if bracket else place
            number = int(register[2]) if register[2].isdigit() else None
            found.append(Mention(head[1], modifiers, slot, register[1], number, register.start()))
    return tuple(found)


@cache
def _record(target: str) -> dict[str, Any]:
    path = files("isaview.data") / "ptx" / "evidence" / f"{target}-registers.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def register_use(target: str, mention: Mention) -> Use | None:
    entry = _record(target).get(mention.mnemonic)
    if not entry or mention.slot not in entry["slots"]:
        return None
    written, widths = entry["slots"][mention.slot]
    return Use(written, widths.get(mention.spelling(entry["ignored"])))
