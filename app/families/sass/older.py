"""Telling code for SM70 to SM89 from ours. Most of it is legal on SM90, where its branches go elsewhere."""

from ...codec.instruction import Instruction

# Those GPUs keep a whole offset where SM90 keeps all but the low 8 bits of one, so a step of 16 bytes reads as 4096.
_MISREAD_STEP = 4096


def has_older_offset(instruction: Instruction) -> bool | None:
    """Whether a branch's offset could be an older GPU's; None for an instruction that cannot tell."""
    if instruction.mnemonic not in ("BRA", "CALL") or (target := instruction.branch_target) is None:
        return None
    offset = target - instruction.address - len(instruction.data)
    return offset % _MISREAD_STEP == 0 if offset else None
