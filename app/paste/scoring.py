"""How likely an interpretation of a paste is, in bits: what it explains, less how unusual its word order is."""

from math import log2

from ..codec.instruction import Instruction
from ..codec.registry import family_of
from ..codec.tokens import UNDEFINED
from ..isa.fields import Field, Role
from ..isa.model import Variant
from ..isa.target import Target
from .hints import AGREEING_LINE_BITS, hints_of
from .pieces import PastedBlock
from .reader import Paste

_ILLEGAL = 10
_BROKEN_RULE = 8
_TELLING_OPCODE_BITS = 15  # noise rarely matches so many, so one undefined operand does not make it noise
_UNLIKE_COMPILED = 24
_WHOLE_INSTRUCTION = 16
_WHOLE_PROGRAM = 16
_BEYOND_CHANCE = 30
_LIKE_REAL_CODE = 12  # four in five real R700 words show this much, and few of AMD's later words do
_FEWEST_TELLING_BYTES = 12
_SHARE_AT_DEFAULT = {Role.GUARD: 0.8, Role.CONTROL: 0.7, Role.MODIFIER: 0.85, Role.UNUSED: 0.97}
_REGISTER_BITS = 7  # in an operand of 8 or 9 bits, those above may say which kind of register it is


def order_costs(paste: Paste, target: Target) -> dict[str, int]:
    """The orders to try, the natural one first, and how much evidence each needs to win over it."""
    if paste.known_order:
        return {paste.known_order: 0}
    hints = hints_of(target)
    if paste.notation != "hex":
        natural, cost = "numbers", hints.reorder_cost
    elif paste.word_bytes in hints.bare_reorder_costs:
        natural, cost = "numbers", hints.bare_reorder_costs[paste.word_bytes]
    else:
        natural, cost = "bytes", 40 if paste.word_bytes == 1 else 4 if paste.word_bytes == 2 else 24
    orders = [order for order in hints.orders if order != "numbers" or paste.word_bytes <= hints.longest_number]
    return {natural: 0} | {order: cost for order in orders if order != natural}


def evidence(paste: Paste, decoded: list[tuple[PastedBlock, list[Instruction]]]) -> float:
    """How much likelier the decoded blocks are as code than as noise."""
    total = 0.0
    for block, instructions in decoded:
        if block.is_half:
            total += hints_of(block.target).half_word_evidence(paste, block.data)
            continue
        total += sum(map(_instruction_evidence, instructions)) + assembly_evidence(block, instructions)
        total += _program_evidence(block, instructions)
        family = family_of(block.target)
        if paste.word_bytes == block.size > 4 and len(instructions) == 1 and block.size <= family.longest:
            total += _WHOLE_INSTRUCTION * (not family.kinds and block.size % family.unit == 0)
    return total


def is_vouched_for(decoded: list[tuple[PastedBlock, list[Instruction]]]) -> bool:
    """Whether every instruction has its very text beside it."""
    agreement = sum(assembly_evidence(*entry) for entry in decoded)
    return agreement >= AGREEING_LINE_BITS * sum(len(instructions) for _, instructions in decoded) > 0


def may_displace(paste: Paste, decoded: list[tuple[PastedBlock, list[Instruction]]], is_reordered: bool) -> bool:
    """Whether an unusual order, or a rare family, shows enough to win over the words as they are usually meant.

    That they decode is not enough: almost any dword is some VOP2 instruction, and almost any two are an R700 word.
    """
    if not is_reordered:
        return not hints_of(decoded[0][0].target).rarity or _telling_evidence(decoded) >= _LIKE_REAL_CODE
    if paste.notation == "hex" and paste.word_bytes not in (1, 4):
        return True  # no convention says how such groups of bare digits are meant
    size = sum(block.size for block, _ in decoded)
    return size >= _FEWEST_TELLING_BYTES and _telling_evidence(decoded) >= _BEYOND_CHANCE


def _telling_evidence(decoded: list[tuple[PastedBlock, list[Instruction]]]) -> float:
    """The evidence that chance cannot give. Short opcodes are left out, and a variant that repeats counts once."""
    telling: dict[Variant, float] = {}
    total = 0.0
    for block, instructions in decoded:
        total += assembly_evidence(block, instructions) + _program_evidence(block, instructions)
        fewest_bits = hints_of(block.target).telling_opcode_bits
        for found in instructions:
            bits = _instruction_evidence(found)
            if found.has_error and bits <= 0:
                total -= _ILLEGAL
            elif found.variant and found.variant.opcode_mask.bit_count() >= fewest_bits:
                telling[found.variant] = max(telling.get(found.variant, 0), bits)
    return total + sum(telling.values())


def _program_evidence(block: PastedBlock, instructions: list[Instruction]) -> int:
    family = family_of(block.target)
    is_program = family.program_kind and block.kind in ("", family.program_kind)
    if is_program and sum(bool(found.variant) for found in instructions) > 2:
        return _WHOLE_PROGRAM * (not any(instruction.has_error for instruction in instructions))
    return 0


def assembly_evidence(block: PastedBlock, instructions: list[Instruction]) -> int:
    """How well the assembly beside the words agrees with what they decode to."""
    if not block.statement_count:
        return 0
    from .pasted_assembly import agreement_evidence

    return agreement_evidence(block, instructions)


def _instruction_evidence(instruction: Instruction) -> float:
    """How much likelier the word is as code than as noise."""
    variant, word, hints = instruction.variant, instruction.word, hints_of(instruction.target)
    if variant is None:
        return -hints.unknown_word_cost(instruction) if instruction.has_error else 0
    if not word:
        return 0
    bits = _opcode_evidence(variant)
    if hints.is_unlike_compiled(word):
        return min(bits - _UNLIKE_COMPILED - _ILLEGAL * instruction.has_error, 0) / 2
    is_undefined = UNDEFINED in instruction.text and variant.opcode_mask.bit_count() < _TELLING_OPCODE_BITS
    if instruction.has_error and (is_undefined or word & variant.mask != variant.match):
        return min(bits - _ILLEGAL, 0)
    # A word that only breaks a rule, as a compiler's bug would, is otherwise as good as any.
    bits -= _BROKEN_RULE * instruction.has_error
    for field in variant.fields:
        if not field.bits.mask >> 8 * variant.size:
            bits += _field_evidence(field, field.bits.extract(word))
        elif not field.bits.mask >> 8 * len(instruction.data):
            bits += _literal_evidence(field.bits.extract(word), field.bits.width)
    return max(bits, -_ILLEGAL / 2)


def _literal_evidence(value: int, width: int) -> float:
    """Small numbers, masks and round floats all have their set bits close together."""
    span = len(f"{value:b}".strip("0"))
    return max(width - span - 2 * log2(width), 0)


def _opcode_evidence(variant: Variant) -> float:
    """Noise matches each opcode bit half the time. Code spreads over the variants, more thinly where there are more."""
    return 0.75 * variant.opcode_mask.bit_count() - 6 + min(log2(1 + variant.seen) / 2, 6)


def _field_evidence(field: Field, value: int) -> float:
    """Code keeps most modifiers at their default, and uses low registers and small numbers."""
    width = field.bits.width
    if field.role is Role.FIXED:
        return width
    if share := _SHARE_AT_DEFAULT.get(field.role):
        return width + log2(share) if value == field.default else log2(1 - share)
    if field.role is not Role.OPERAND:
        return 0
    if width in (8, 9):
        width, value = _REGISTER_BITS, value % (1 << _REGISTER_BITS)
    elif width >= 12 and value >> width - 1:
        value ^= (1 << width) - 1  # a negative number
    return width - log2(width + 1) - max(value.bit_length() - 1, 0)
