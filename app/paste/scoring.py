"""How likely a reading of a paste is, in bits: what it explains, less how unusual its word order is."""

from math import log2

from ..codec.instruction import Instruction
from ..codec.registry import family_of
from ..codec.tokens import UNDEFINED
from ..isa.fields import Field, Role
from ..isa.model import Variant
from ..isa.target import Target
from .pasted_assembly import Agreement, agreement, claimed
from .pieces import PastedBlock, is_unguarded, is_unlikely_high_half, starts_an_instruction
from .reader import Paste

_ILLEGAL = 10
_BROKEN_RULE = 8
_TELLING_OPCODE_BITS = 15  # noise rarely matches so many, so one undefined operand does not make it noise
_UNKNOWN_WORD = 12
_UNKNOWN_OPCODE = 5
_UNLIKELY_SCHEDULING = 24
_HALF_WORD = {False: 48, True: 12}  # by whether it is bare, as eight bytes of anything may be
_WHOLE_INSTRUCTION = 16
_WHOLE_PROGRAM = 16
_BEYOND_CHANCE = 30
_LIKE_REAL_CODE = 12  # four in five real R700 words show this much, and few of AMD's later words do
_FEWEST_TELLING_BYTES = 12
_FEWEST_OPCODE_BITS = {"amdgpu": 12}  # more than VOP2, SOP2 and SOPK have
_RARE_FAMILY = {"r700": 10}
_CLAIM = {Agreement.NONE: -8, Agreement.MNEMONIC: 24, Agreement.TEXT: 32}
_SHARE_AT_DEFAULT = {Role.GUARD: 0.8, Role.CONTROL: 0.7, Role.MODIFIER: 0.85, Role.UNUSED: 0.97}
_REGISTER_BITS = 7  # above these, an AMD operand's bits say which kind of register it is

_ORDERS_BY_FAMILY = {
    "sass": ("numbers", "bytes", "words64", "words128", "words32"),
    "amdgpu": ("numbers", "bytes", "words32"),
    "r700": ("numbers", "bytes", "words32", "words64"),
}


def order_costs(paste: Paste, target: Target) -> dict[str, int]:
    """The orders to try, the natural one first, and how much evidence each needs to win over it."""
    if paste.known_order:
        return {paste.known_order: 0}
    is_sass = target.family == "sass"
    if paste.notation != "hex":
        natural, cost = "numbers", 32 if is_sass else 40
    elif paste.word_bytes == 4 or (paste.word_bytes == 8 and is_sass):
        # AMD's tools print dwords bare, but people also write four bytes that way.
        natural, cost = "numbers", 24 if is_sass else 6
    else:
        natural, cost = "bytes", 40 if paste.word_bytes == 1 else 4 if paste.word_bytes == 2 else 24
    orders = _ORDERS_BY_FAMILY[target.family]
    if paste.word_bytes > (16 if is_sass else 8):
        orders = orders[1:]  # no number is that long
    return {natural: 0} | {order: cost for order in orders if order != natural}


def family_cost(paste: Paste, target: Target) -> int:
    """SASS has no rival as 64-bit and 128-bit numbers, and a head start on any whole number of its words."""
    if target.family == "sass":
        return 0
    is_whole = all(stretch.size % 16 == 0 for stretch in paste.stretches)
    wide_cost = 32 if paste.notation != "hex" else 10 * is_whole
    return _RARE_FAMILY.get(target.family, 0) + wide_cost * (paste.word_bytes in (8, 16)) + 4 * is_whole


def evidence(paste: Paste, decoded: list[tuple[PastedBlock, list[Instruction]]]) -> float:
    total = 0.0
    for block, instructions in decoded:
        if block.is_half:
            low = int.from_bytes(block.data, "little")
            is_low = paste.word_bytes == len(block.data) and starts_an_instruction(low)
            total += (
                (_HALF_WORD[paste.notation == "hex"] if is_unguarded(low) else -4) if is_low else -2 * _UNKNOWN_WORD
            )
            continue
        total += sum(map(_instruction_evidence, instructions)) + claim_evidence(block, instructions)
        total += _program_evidence(block, instructions)
        family = family_of(block.target)
        if paste.word_bytes == len(block.data) > 4 and len(instructions) == 1 and len(block.data) <= family.longest:
            total += _WHOLE_INSTRUCTION * (not family.kinds and len(block.data) % family.unit == 0)
    return total


def may_displace(paste: Paste, decoded: list[tuple[PastedBlock, list[Instruction]]], is_reordered: bool) -> bool:
    """Whether an unusual order, or a rare family, shows enough to win over the words as they are usually meant.

    That they decode is not enough: almost any dword is some VOP2 instruction, and almost any two are an R700 word.
    """
    if not is_reordered:
        return decoded[0][0].target.family not in _RARE_FAMILY or _telling_evidence(decoded) >= _LIKE_REAL_CODE
    if paste.notation == "hex" and paste.word_bytes not in (1, 4):
        return True  # no convention says how such groups of bare digits are meant
    size = sum(len(block.data) for block, _ in decoded)
    return size >= _FEWEST_TELLING_BYTES and _telling_evidence(decoded) >= _BEYOND_CHANCE


def _telling_evidence(decoded: list[tuple[PastedBlock, list[Instruction]]]) -> float:
    """`evidence`, without short opcodes, and with each variant once: words that are alike are misread alike."""
    telling: dict[Variant, float] = {}
    total = 0.0
    for block, instructions in decoded:
        total += claim_evidence(block, instructions) + _program_evidence(block, instructions)
        fewest_bits = _FEWEST_OPCODE_BITS.get(block.target.family, 0)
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


def claim_evidence(block: PastedBlock, instructions: list[Instruction]) -> int:
    if block.target.family == "r700":  # its dialects differ too much to rank readings by
        return 0
    return sum(_CLAIM[agreement(found, word.assembly or "")] for found, word in claimed(block, instructions))


def _instruction_evidence(instruction: Instruction) -> float:
    """How much likelier the word is as code than as noise."""
    variant, word = instruction.variant, instruction.word
    if variant is None:
        if not instruction.has_error:
            return 0
        if instruction.target.family != "amdgpu":
            return -_UNKNOWN_WORD
        # A dword that lacks only its second, or a new opcode in a long format, is more like code than noise is.
        is_cut_off = len(instruction.data) == 4 and instruction.target.candidates(word)
        return -1 if is_cut_off else -_UNKNOWN_OPCODE if len(instruction.data) == 8 else -_UNKNOWN_WORD
    if not word:
        return 0
    bits = _opcode_evidence(variant)
    if instruction.target.family == "sass" and is_unlikely_high_half(word >> 64):
        return min(bits - _UNLIKELY_SCHEDULING - _ILLEGAL * instruction.has_error, 0) / 2
    is_undefined = UNDEFINED in instruction.text and variant.opcode_mask.bit_count() < _TELLING_OPCODE_BITS
    if instruction.has_error and (is_undefined or word & variant.mask != variant.match):
        return min(bits - _ILLEGAL, 0)
    # A word that only breaks a rule, as a compiler's bug would, is otherwise as good as any.
    bits -= _BROKEN_RULE * instruction.has_error
    fields = (field for field in variant.fields if not field.bits.mask >> 8 * variant.size)
    return max(bits + sum(_field_evidence(field, field.bits.extract(word)) for field in fields), -_ILLEGAL / 2)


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
