"""How long a GFX9 instruction is. Its first dword alone decides, and in the same way on every GFX9 target."""

from typing import Any

from .types.operands import EXTENSIONS, LITERAL

# Each by the top nine bits.
_SOP2, _SOPK, _SETREG_IMM32, _SOP1, _SOPC = 0x100, 0x160, 0x174, 0x17D, 0x17E
# By the top six: SMEM, EXP, VOP3, DS, FLAT, MUBUF, MTBUF, MIMG.
_LONG_ENCODINGS = (0x30, 0x31, 0x34, 0x36, 0x37, 0x38, 0x3A, 0x3C)
# The VOP2 opcodes with a constant: madmk and madak, for f32 and f16.
_WITH_CONSTANT = (23, 24, 36, 37)


def has_second_dword(low: Any, high: Any) -> Any:
    """Takes the 16-bit halves of the first: integers, or NumPy arrays of them. It holds for illegal words too."""
    top, src0, ssrc0, ssrc1 = high >> 7, low & 0x1FF, low & 0xFF, low >> 8
    vector = (top < _SOP2) & _any_of(src0, (LITERAL, *EXTENSIONS))
    two_sources = ((top >= _SOP2) & (top < _SOPK)) | (top == _SOPC)
    scalar = ((two_sources | (top == _SOP1)) & (ssrc0 == LITERAL)) | (two_sources & (ssrc1 == LITERAL))
    always = (top == _SETREG_IMM32) | _any_of(top >> 2, _WITH_CONSTANT) | _any_of(top >> 3, _LONG_ENCODINGS)
    return vector | scalar | always


def size_of(word: int) -> int:
    return 8 if has_second_dword(word & 0xFFFF, word >> 16 & 0xFFFF) else 4


def _any_of(values: Any, wanted: tuple[int, ...]) -> Any:
    found: Any = False
    for value in wanted:
        found = found | (values == value)
    return found
