"""How long a GFX9 instruction is. Its first dword alone decides, and in the same way on every GFX9 target."""

from typing import Any

_LITERAL, _SDWA, _DPP = 255, 249, 250
_SETREG_IMM32 = 0b1011_10100


def has_second_dword(first: Any) -> Any:
    """Takes an integer, or a NumPy array of them. A word that turns out to be no instruction is 4 bytes."""
    top, src0, ssrc0, ssrc1 = first >> 23, first & 0x1FF, first & 0xFF, first >> 8 & 0xFF
    vop2_opcode = first >> 25
    takes_constant = (vop2_opcode == 23) | (vop2_opcode == 24) | (vop2_opcode == 36) | (vop2_opcode == 37)
    vector = (top < 0x100) & ((src0 == _LITERAL) | (src0 == _SDWA) | (src0 == _DPP) | takes_constant)
    two_sources = ((top >= 0x100) & (top < 0x160)) | (top == 0x17E)
    scalar = ((two_sources | (top == 0x17D)) & (ssrc0 == _LITERAL)) | (two_sources & (ssrc1 == _LITERAL))
    return vector | scalar | (top == _SETREG_IMM32) | ((top >= 0x180) & (first >> 26 != 0b110101))
