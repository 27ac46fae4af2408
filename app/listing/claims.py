"""Compares the assembly text in a paste with what its words decode to."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import IntEnum

from ..codec.diagnosis import EncodeError
from ..codec.encoder import encode_one
from ..codec.instruction import Instruction
from ..inputs.paste import Word
from ..isa.types.base import squeeze
from .pieces import PastedBlock

_AMD = re.compile(r"(?:[sv]|ds|t?buffer|image|flat|global|scratch)_|exp\s", re.IGNORECASE)
_R700 = re.compile(r"\b(?:[RTC]|PV)\d*\.[xyzw_01]{1,4}\b|\b(?:ADDR|CNT)\(|____|\bKC\d\[", re.IGNORECASE)
_R700_NAME = re.compile(r"(?:[xyzwt]: *)?(\w+)")
_MNEMONIC = re.compile(r"(?:@\S+\s+)?(\w+?)(?:_e32|_e64|_dpp|_sdwa)?\b")
_SCHEDULING = re.compile(r"\s[&?]\w.*|\(\*.*")
_REGISTER = re.compile(r"(?<![\w.$])(?:u?[rp](?:\d+|z|t)|[sv](?:\d+|\[\d+:\d+\]))(?!\w)")
_FORCED_LITERAL = re.compile(r"\blit\((\w++)\)")  # older LLVM prints the number alone
_LABEL_REFERENCE = re.compile(r"`\(.*")


class Agreement(IntEnum):
    NONE = 0
    MNEMONIC = 1
    TEXT = 2


def family_of_claim(assembly: str) -> str:
    return "gfx9" if _AMD.match(assembly) else "r700" if _R700.search(assembly) else "sass"


def claimed(block: PastedBlock, instructions: list[Instruction]) -> Iterator[tuple[Instruction, Word]]:
    """Each instruction that has assembly beside it."""
    if block.is_half or not instructions or not block.claims:
        return
    instructions = sorted(instructions, key=lambda instruction: instruction.address)  # R700 lists clauses out of order
    starts = [instruction.address for instruction in instructions]
    end = starts[-1] + len(instructions[-1].data)
    for address, word in block.claims.items():
        if address >= end:
            return
        yield instructions[bisect_right(starts, address) - 1], word


def agreement(instruction: Instruction, assembly: str) -> Agreement:
    if assembly == instruction.text:
        return Agreement.TEXT
    said, decoded = _plain(assembly), _plain(instruction.text)
    if label := _LABEL_REFERENCE.search(said):
        said, decoded = said[: label.start()], decoded[: label.start()]
    if said == decoded:
        return Agreement.TEXT
    return Agreement.MNEMONIC if _mnemonic(assembly) == _mnemonic(instruction.text) else Agreement.NONE


def contradicts(instruction: Instruction, assembly: str) -> bool:
    """Another spelling of the same word is no contradiction, and neither is a name with no operands."""
    if instruction.target.family == "r700":
        return _names_another(instruction, assembly)
    level = agreement(instruction, assembly)
    if level is not Agreement.MNEMONIC:
        return level is Agreement.NONE
    if instruction.variant is None or (len(assembly.split()) == 1 and "." not in assembly):
        return False
    try:
        encoding = encode_one(instruction.target, assembly, instruction.context, base=instruction.word)
    except EncodeError:
        # Labels, symbols and other tools' dialects do not encode, but their registers must still match.
        said = _REGISTER.findall(assembly.lower())
        return bool(said) and said != _REGISTER.findall(instruction.text.lower())[: len(said)]
    return bool((encoding.word ^ instruction.word) & ~instruction.variant.control_mask)


def _names_another(instruction: Instruction, assembly: str) -> bool:
    """R700's operands have too many dialects to compare, and its names differ at the end (EXPORT for EXPORT_DONE)."""
    name = _R700_NAME.match(assembly)
    said, decoded = name and instruction.target.mnemonic_named(name[1]), instruction.mnemonic
    return bool(said and decoded and said not in decoded and decoded not in said)


def _plain(text: str) -> str:
    return squeeze(_FORCED_LITERAL.sub(r"\1", _SCHEDULING.sub("", text))).lower().replace("_e32", "")


def _mnemonic(text: str) -> str:
    found = _MNEMONIC.match(text.lower())
    return found[1] if found else ""
