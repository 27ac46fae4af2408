"""Compares the assembly text in a paste with what its words decode to."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ..codec.diagnosis import EncodeError
from ..codec.encoder import encode_one
from ..codec.instruction import Instruction
from ..codec.registry import family_of
from ..isa.template import Value, printed
from ..isa.types.base import squeeze
from ..isa.types.basic import Integer
from .pieces import PastedBlock
from .reader import Paste, Word

_AMD = re.compile(r"(?:[sv]|ds|t?buffer|image|flat|global|scratch)_|exp\s", re.IGNORECASE)
_R700 = re.compile(r"\b(?:[RTC]|PV)\d*\.[xyzw_01]{1,4}\b|\b(?:ADDR|CNT)\(|____|\bKC\d\[", re.IGNORECASE)
_R700_NAME = re.compile(r"(?:[xyzwt]: *)?(\w+)")
_MNEMONIC = re.compile(r"(?:@\S+\s+)?(\w+?)(?:_e32|_e64|_dpp|_sdwa)?\b")
_SCHEDULING = re.compile(r"\s[&?]\w.*|\(\*.*")
_REGISTER = re.compile(r"(?<![\w.$])(?:u?[rp](?:\d+|z|t)|(?:[sva]|ttmp)(?:\d+|\[\d+(?=[:\]])))(?!\w)")
_SYMBOLIC_REGISTER = re.compile(r"\b(?:[sva]\[[a-z_]|[sv]_\w++\s*+,)", re.IGNORECASE)  # v[vgprTmp+1], s_base
_FORCED_LITERAL = re.compile(r"\blit\((\w++)\)")  # older LLVM prints the number alone
_LABEL_REFERENCE = re.compile(r"`\(.*")
_ALL_BITS = -1


class Agreement(IntEnum):
    NONE = 0
    MNEMONIC = 1
    TEXT = 2


class Conflict(NamedTuple):
    """An instruction, and the pasted word whose text says something else."""

    instruction: Instruction
    word: Word
    is_in_branch_target: bool
    """Only the destination differs, as it does when a paste has lost its addresses."""

    @property
    def text(self) -> str:
        return (self.word.assembly or "")[:200]

    @property
    def other_name(self) -> str | None:
        """The text's mnemonic, if the target has none such and the operands agree, as in another tool's dialect."""
        name = _mnemonic(self.text)
        said, decoded = (_plain(" ".join(text.split()[1:])) for text in (self.text, self.instruction.text))
        return name if said == decoded and not self.instruction.target.mnemonic_named(name) else None


def family_of_claims(paste: Paste) -> str | None:
    """The family whose assembly stands beside the first words."""
    words = [word for stretch in paste.stretches[:64] for word in stretch.words[:64]]
    families = Counter(_family_of_claim(word.assembly) for word in words if word.assembly)
    if families["r700"]:
        del families["sass"]  # R700 text without registers looks like SASS
    return families.most_common(1)[0][0] if families.total() > 1 else None


def _family_of_claim(assembly: str) -> str:
    return "amdgpu" if _AMD.match(assembly) else "r700" if _R700.search(assembly) else "sass"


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


def conflicts(block: PastedBlock, instructions: list[Instruction]) -> Iterator[Conflict]:
    for instruction, word in claimed(block, instructions):
        if differing := _differing_bits(instruction, word.assembly or ""):
            yield Conflict(instruction, word, not differing & ~_branch_bits(instruction))


def _differing_bits(instruction: Instruction, assembly: str) -> int:
    """No bits for another spelling of the word, or a name with no operands; all, for text that does not encode."""
    if instruction.target.family == "r700":
        return _ALL_BITS * _names_another(instruction, assembly)
    level = agreement(instruction, assembly)
    if level is Agreement.TEXT:
        return 0
    if instruction.variant is None:
        return _ALL_BITS * (len(instruction.data) >= family_of(instruction.target).size_of(instruction.word, ""))
    if level is Agreement.MNEMONIC and len(assembly.split()) == 1 and "." not in assembly:
        return 0
    try:
        encoding = encode_one(instruction.target, assembly, instruction.context, base=instruction.word)
    except EncodeError:
        # Labels, symbols and other tools' dialects do not encode, but the registers that they name must be there.
        return _ALL_BITS * (level is Agreement.NONE or not _has_registers_of(assembly, instruction.text))
    return (encoding.word ^ instruction.word) & ~instruction.variant.control_mask


def _branch_bits(instruction: Instruction) -> int:
    parts = printed(instruction.variant.syntax, instruction.word) if instruction.variant else ()
    values = (part for part in parts if isinstance(part, Value))
    return sum(part.bits.mask for part in values if isinstance(part.type, Integer) and part.type.relative)


def _has_registers_of(assembly: str, text: str) -> bool:
    """Dialects differ in how much of a tuple they name, so only its first register counts."""
    said, decoded = ([name.replace("[", "") for name in _REGISTER.findall(each.lower())] for each in (assembly, text))
    if _SYMBOLIC_REGISTER.search(assembly):
        return set(said) <= set(decoded)
    return said == decoded[: len(said)]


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
