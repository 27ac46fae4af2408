"""The pieces from which the bulk path builds each style of line. They must add up to those of `lines.py`."""

from collections.abc import Sequence
from typing import Any

from ...codec.instruction import branch_remark
from ...codec.printer import print_control
from ...codec.word_batch import WordBatch
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context
from ..lines import remark_text

# Words are formatted at this address, so that a branch's target is text that occurs nowhere else in a line.
STAND_IN = Context(0x5A5A_5A5A_5A5A_0000)


class Plain:
    capacity = 1 << 18
    """How many entries to keep, which bounds the memory."""
    batch_units = 1 << 18
    """New words are learnt a variant at a time, so a large batch does best; its entries must still fit the memory."""
    entry_pieces = schedule_pieces = 1
    has_remarks = True
    """A line is its text and then remarks and notes, which change nothing else in it."""

    def __init__(self, target: Target) -> None:
        self._target = target

    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        """A column for each piece. None in the first means that the word must be decoded in full."""
        if variant.raw_offset:
            bits, offset = variant.raw_offset
            targets = (offset.number(bits.extract(word), STAND_IN) for word in words.words)
            texts = [text + remark_text(branch_remark(target)) for text, target in zip(texts, targets, strict=True)]
        return [("\n".join(texts) + "\n").encode().splitlines(keepends=True)]

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        return (f"{print_control(variant, word)}  ".encode(),)

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        """Those whose constraints can change an entry."""
        return self._target.candidates(variant.match)


class Mnemonics(Plain):
    has_remarks = False

    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        return [[variant.mnemonic] * len(words)]
