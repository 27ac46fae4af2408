"""Pasted text to machine words: listings, dumps, arrays and prose."""

from ..links import is_packed, pack, spell_bytes
from .extraction import extract
from .model import MAX_CODE_BYTES, ORDERS, Message, Paste, Statements, Stretch, Word

__all__ = [
    "MAX_CODE_BYTES",
    "ORDERS",
    "Message",
    "Paste",
    "Statements",
    "Stretch",
    "Word",
    "extract",
    "is_packed",
    "pack",
    "spell_bytes",
]
