"""Compares the assembly text in a paste with what its words decode to. Imported only for a paste that has some."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from ..asm.tool_text import ToolText, tool_texts
from ..codec.diagnosis import EncodeError
from ..codec.encoder import encode_one
from ..codec.instruction import Instruction
from ..codec.registry import family_of, part_of
from ..isa.template import Value, printed
from ..isa.types.base import squeeze
from ..isa.types.basic import Integer
from .hints import AGREEING_LINE_BITS
from .reader import Word

if TYPE_CHECKING:
    from .pieces import PastedBlock

_ALL_BITS = -1


class Agreement(IntEnum):
    NONE = 0
    MNEMONIC = 1
    TEXT = 2


_EVIDENCE = {Agreement.NONE: -8, Agreement.MNEMONIC: 24, Agreement.TEXT: AGREEING_LINE_BITS}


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
        tools = part_of(ToolText, self.instruction.target)
        name = _mnemonic(tools, self.text)
        said, decoded = (_plain(tools, " ".join(text.split()[1:])) for text in (self.text, self.instruction.text))
        return name if said == decoded and not self.instruction.target.mnemonic_named(name) else None


def family_of_assembly(statements: list[str]) -> str | None:
    """The family that most of the statements belong to. One statement alone settles nothing."""
    signs = [(re.compile(tools.assembly_sign), tools) for tools in tool_texts()]
    default = next((tools for tools in tool_texts() if tools.is_default_assembly), None)
    owners = [next((tools for sign, tools in signs if sign.search(text)), None) for text in statements]
    if any(tools and tools.has_unsigned_lines for tools in owners):
        default = None
    families = Counter(tools.target.family for owner in owners if (tools := owner or default))
    return families.most_common(1)[0][0] if families.total() > 1 else None


def beside_assembly(block: "PastedBlock", instructions: list[Instruction]) -> Iterator[tuple[Instruction, Word]]:
    """Each instruction that has assembly beside it."""
    if block.is_half or not instructions or not block.with_assembly:
        return
    instructions = sorted(instructions, key=lambda instruction: instruction.address)  # clauses come out of order
    starts = [instruction.address for instruction in instructions]
    end = starts[-1] + len(instructions[-1].data)
    for address, word in block.with_assembly.items():
        if address >= end:
            return
        yield instructions[bisect_right(starts, address) - 1], word


def agreement(instruction: Instruction, assembly: str) -> Agreement:
    if assembly == instruction.text:
        return Agreement.TEXT
    tools = part_of(ToolText, instruction.target)
    said, decoded = _plain(tools, assembly), _plain(tools, instruction.text)
    if label := re.search(tools.label_reference, said):
        said, decoded = said[: label.start()], decoded[: label.start()]
    if said == decoded:
        return Agreement.TEXT
    return Agreement.MNEMONIC if _mnemonic(tools, assembly) == _mnemonic(tools, instruction.text) else Agreement.NONE


def names_destination(branch: Instruction, assembly: str) -> bool:
    """Whether the pasted text has the very address that the branch decodes to, and no label in its place."""
    has_label = re.search(part_of(ToolText, branch.target).label_reference, assembly)
    return not has_label and agreement(branch, assembly) is Agreement.TEXT


def agreement_evidence(block: "PastedBlock", instructions: list[Instruction]) -> int:
    """In bits, as in `scoring.py`."""
    pairs = beside_assembly(block, instructions) if part_of(ToolText, block.target).compares_operands else ()
    return sum(_EVIDENCE[agreement(found, word.assembly or "")] for found, word in pairs)


def conflicts(block: "PastedBlock", instructions: list[Instruction]) -> Iterator[Conflict]:
    for instruction, word in beside_assembly(block, instructions):
        if differing := _differing_bits(instruction, word.assembly or ""):
            yield Conflict(instruction, word, not differing & ~_branch_bits(instruction))


def _differing_bits(instruction: Instruction, assembly: str) -> int:
    """The bits in which the pasted text differs from the word.

    There are none for another spelling of it, or for its bare mnemonic. Other text that does not encode differs in all.
    """
    tools = part_of(ToolText, instruction.target)
    if not tools.compares_operands:
        return _ALL_BITS * tools.names_another(instruction, assembly)
    level = agreement(instruction, assembly)
    if level is Agreement.TEXT:
        return 0
    if instruction.variant is None:
        return _ALL_BITS * (len(instruction.data) >= family_of(instruction.target).size_of(instruction.word, ""))
    if level is Agreement.MNEMONIC and len(assembly.split()) == 1 and "." not in assembly:
        return 0
    # A disassembler that was not told the mode prints its usual one, whatever the code is for.
    target = instruction.target.in_mode(next(iter(tools.modes_shown(assembly.lower())), ""))
    try:
        encoding = encode_one(target, assembly, instruction.context, base=instruction.word)
    except EncodeError:
        # Labels, symbols and other tools' dialects do not encode, but the modifiers and registers must be there.
        has_name = level is Agreement.MNEMONIC and _modifiers(tools, assembly) <= _modifiers(tools, instruction.text)
        return _ALL_BITS * (not has_name or not _has_registers_of(tools, assembly, instruction.text))
    return (encoding.word ^ instruction.word) & ~instruction.variant.control_mask


def _branch_bits(instruction: Instruction) -> int:
    parts = printed(instruction.variant.syntax, instruction.word) if instruction.variant else ()
    values = (part for part in parts if isinstance(part, Value))
    return sum(part.bits.mask for part in values if isinstance(part.type, Integer) and part.type.relative)


def _has_registers_of(tools: ToolText, assembly: str, text: str) -> bool:
    """Whether the pasted assembly names the registers that the decoded text has."""
    register = re.compile(rf"(?<![\w.$])(?:{tools.register})(?!\w)")
    said, decoded = ([name.replace("[", "") for name in register.findall(each.lower())] for each in (assembly, text))
    if re.search(tools.symbolic_register, assembly):
        return set(said) <= set(decoded)
    return said == decoded[: len(said)]


def _plain(tools: ToolText, text: str) -> str:
    return squeeze(tools.without_extras(text)).lower()


def _mnemonic(tools: ToolText, text: str) -> str:
    found = re.match(tools.mnemonic, text.lower())
    return found[1] if found else ""


def _modifiers(tools: ToolText, text: str) -> set[str]:
    """Those that are joined to the mnemonic by dots."""
    found = re.match(rf"{tools.mnemonic}([.\w]*+)", text.lower())
    return set(found[2].split(".")[1:]) if found else set()
