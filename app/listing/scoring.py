"""How likely a reading of a paste is, in bits: what it explains, less how unusual its word order is."""

from ..codec.families import family_of
from ..codec.instruction import Instruction
from ..inputs.paste import Paste
from ..isa.fields import Role
from ..isa.target import Target
from .claims import Agreement, agreement, claimed
from .pieces import PastedBlock, is_unlikely_high_half, starts_an_instruction

# Random bits match a variant's fixed bits by chance, so each is a bit of evidence; against that
# stands the cost of naming one variant out of hundreds.
_CHOICE_OF_VARIANT = 8
_SEEN_IN_REAL_CODE = 3
_OFF_DEFAULT_BIT = 3
_ILLEGAL = 10
_UNKNOWN_WORD = 12
_UNLIKELY_SCHEDULING = 24
_HALF_WORD = 6
_WHOLE_INSTRUCTION = 16
_WHOLE_PROGRAM = 32
_LONE_R700_WORD = 8
_CLAIM = {Agreement.NONE: -8, Agreement.MNEMONIC: 24, Agreement.TEXT: 32}

_ORDERS_BY_FAMILY = {
    "sass": ("numbers", "bytes", "words64", "words128", "words32"),
    "gfx9": ("numbers", "bytes", "words32"),
    "r700": ("numbers", "bytes", "words32", "words64"),
}


def order_costs(paste: Paste, target: Target) -> dict[str, int]:
    """The orders to try, the natural one first, and how much evidence each needs to win over it."""
    if paste.known_order:
        return {paste.known_order: 0}
    is_sass = target.family == "sass"
    if paste.notation != "hex":
        natural, cost = "numbers", 24 if is_sass else 40
    elif paste.word_bytes == 4 or (paste.word_bytes == 8 and is_sass):
        # AMD's tools print dwords bare, but people also write four bytes that way.
        natural, cost = "numbers", 12 if is_sass else 5
    else:
        natural, cost = "bytes", 40 if paste.word_bytes == 1 else 4 if paste.word_bytes == 2 else 14
    return {natural: 0} | {order: cost for order in _ORDERS_BY_FAMILY[target.family] if order != natural}


def shape_cost(paste: Paste, target: Target) -> int:
    """Only SASS is written as 64-bit and 128-bit numbers."""
    return 24 if paste.word_bytes in (8, 16) and paste.notation != "hex" and target.family != "sass" else 0


def evidence(paste: Paste, decoded: list[tuple[PastedBlock, list[Instruction]]]) -> int:
    total = 0
    for block, instructions in decoded:
        if block.is_half:
            is_low = starts_an_instruction(int.from_bytes(block.data, "little"), block.target)
            total += _HALF_WORD if is_low else -_UNKNOWN_WORD
            continue
        total += sum(map(_instruction_evidence, instructions)) + claim_evidence(block, instructions)
        family = family_of(block.target)
        if block.kind not in ("", family.program_kind):
            total -= _LONE_R700_WORD
        elif family.program_kind and not any(instruction.has_error for instruction in instructions):
            total += _WHOLE_PROGRAM
        if paste.word_bytes == len(block.data) > 4 and len(instructions) == 1 and instructions[0].variant:
            total += _WHOLE_INSTRUCTION
    return total


def claim_evidence(block: PastedBlock, instructions: list[Instruction]) -> int:
    return sum(_CLAIM[agreement(found, word.assembly or "")] for found, word in claimed(block, instructions))


def _instruction_evidence(instruction: Instruction) -> int:
    variant, word = instruction.variant, instruction.word
    if variant is None:
        if not instruction.has_error:
            return 0
        # Something cut off is still more like code than an unknown opcode is.
        return -1 if instruction.target.candidates(word) and word else -_UNKNOWN_WORD
    if not word:
        return 0
    bits = variant.opcode_mask.bit_count() - _CHOICE_OF_VARIANT + _SEEN_IN_REAL_CODE * bool(variant.seen)
    if instruction.target.family == "sass" and is_unlikely_high_half(word >> 64):
        return min(bits - _UNLIKELY_SCHEDULING - _ILLEGAL * instruction.has_error, 0) // 2
    if instruction.has_error:
        return min(bits - _ILLEGAL, 0)
    unused = variant.mask_of(Role.UNUSED, Role.FIXED) & (1 << 8 * variant.size) - 1
    off_default = ((word ^ variant.default_for(word)) & unused).bit_count()
    return bits + max(unused.bit_count() - (1 + _OFF_DEFAULT_BIT) * off_default, -4)
