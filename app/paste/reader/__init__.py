"""Pasted text to machine words: listings, dumps, arrays and prose."""

from ..links import is_packed, pack, spell_bytes
from .extraction import MAX_CODE_BYTES, MAX_PASTE_CHARACTERS, extract
from .model import ORDERS, Message, Paste, Stretch, Word

__all__ = [
    "MAX_CODE_BYTES",
    "MAX_PASTE_CHARACTERS",
    "ORDERS",
    "Message",
    "Paste",
    "Stretch",
    "Word",
    "extract",
    "is_packed",
    "pack",
    "spell_bytes",
]
