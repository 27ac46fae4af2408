"""How R700's words are pasted: seldom, and almost any two dwords are one."""

from collections.abc import Mapping
from typing import ClassVar

from ...paste.hints import PasteHints


class R700PasteHints(PasteHints):
    orders = ("numbers", "bytes", "words32", "words64")
    kind_names: ClassVar[Mapping[str, str]] = {"cf": "control-flow words", "alu": "ALU words", "fetch": "fetch words"}
    fewest_bytes = 8
    rarity = 10
