"""Pasted text to machine words: listings, dumps, arrays and prose."""

from .extraction import MAX_CODE_BYTES, MAX_PASTE_CHARACTERS, extract
from .links import pack, spell_bytes
from .model import ORDERS, Paste, Remark, Stretch, Word

__all__ = [
    "MAX_CODE_BYTES",
    "MAX_PASTE_CHARACTERS",
    "ORDERS",
    "Paste",
    "Remark",
    "Stretch",
    "Word",
    "extract",
    "pack",
    "spell_bytes",
]
