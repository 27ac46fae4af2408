"""Compares the assembly text in a paste with what its words decode to. Imported only for a paste that has some."""

import re
from collections import Counter
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from ..asm.tool_text import ToolText, tool_texts
from ..codec.instruction import Instruction, Problem
from ..codec.registry import family_of, part_of
from ..isa.target import Target
from ..isa.template import Value, printed
from ..isa.types.base import squeeze
from ..isa.types.basic import Integer
from .hints import AGREEING_LINE_BITS

if TYPE_CHECKING:
    from .pieces import PastedBlock

_ALL_BITS = -1


class Agreement(IntEnum):
    NONE = 0
    MNEMONIC = 1
    TEXT = 2


_EVIDENCE = {Agreement.NONE: -8, Agreement.MNEMONIC: 24, Agreement.TEXT: AGREEING_LINE_BITS}


class Conflict(NamedTuple):
    """An instruction, and the pasted line that says something else."""

    instruction: Instruction
    assembly: str
    line: int
    is_in_branch_target: bool
    """Only the destination differs, as it does when a paste has lost its addresses."""

    @property
    def text(self) -> str:
        return self.assembly[:200]

    @property
    def example(self) -> str:
        return f"Line {self.line} says `{self.text}`, which would read `{self.instruction.text}`"

    @property
    def note(self) -> Problem:
        cause = "the code stood at another address" if self.is_in_branch_target else "the code is for another GPU"
        return Problem("note", f"line {self.line} of the paste says `{self.text}`: {cause}, or the line was edited")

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


def agreement(instruction: Instruction, assembly: str) -> Agreement:
    if says_the_same(instruction.target, assembly, instruction.text):
        return Agreement.TEXT
    tools = part_of(ToolText, instruction.target)
    return Agreement.MNEMONIC if _mnemonic(tools, assembly) == _mnemonic(tools, instruction.text) else Agreement.NONE


def says_the_same(target: Target, assembly: str, text: str) -> bool:
    """Whether the pasted assembly is the decoded text, but for spaces, a tool's extras, or a label for an address."""
    if assembly == text:
        return True
    tools = part_of(ToolText, target)
    if (label := re.search(tools.label_reference, assembly)) and text.startswith(assembly[: label.start()]):
        return True
    said, decoded = _plain(tools, assembly), _plain(tools, text)
    if label := re.search(tools.label_reference, said):
        said, decoded = said[: label.start()], decoded[: label.start()]
    return said == decoded


def names_destination(branch: Instruction, assembly: str) -> bool:
    """Whether the pasted text has the very address that the branch decodes to, and no label in its place."""
    has_label = re.search(part_of(ToolText, branch.target).label_reference, assembly)
    return not has_label and agreement(branch, assembly) is Agreement.TEXT


def agreement_evidence(block: "PastedBlock", instructions: list[Instruction]) -> int:
    """In bits, as in `scoring.py`."""
    pairs = block.beside_assembly(instructions) if part_of(ToolText, block.target).compares_operands else ()
    return sum(_EVIDENCE[agreement(found, assembly)] for found, assembly, _ in pairs)


def conflict_with(instruction: Instruction, assembly: str, line: int) -> Conflict | None:
    differing = _differing_bits(instruction, assembly)
    return Conflict(instruction, assembly, line, not differing & ~_branch_bits(instruction)) if differing else None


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
    from ..codec.diagnosis import EncodeError
    from ..codec.encoder import encode_one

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
