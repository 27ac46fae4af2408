"""The pieces of a line of exact text."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...codec.exact import unprinted_text
from ...codec.instruction import Instruction
from ...codec.memo import Memo
from ...codec.printer import print_control
from ...codec.registry import syntax_of
from ...codec.word_batch import WordBatch
from ...isa.model import Variant
from ...isa.template import mask_read_by
from ..lines import INDENT
from .framing import Batch
from .pieces import STAND_IN, PieceFormatter


class Exact(PieceFormatter):
    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        return [[exact and f"{exact}\n".encode() for exact in self._after_control(variant, words, texts)]]

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        return (print_control(variant, word).encode(),)

    def columns(
        self, batch: Batch, rows: slice, entries: list[list[bytes]], schedules: list[list[bytes]]
    ) -> list[list[bytes]]:
        return [[INDENT.encode()] * len(entries[0]), *schedules, *entries]

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        return [*super().rivals(variant), *syntax_of(self._target).rivals(variant)]

    def _after_control(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[str | None]:
        """The exact texts, less their control codes."""
        syntax, mask = syntax_of(self._target), mask_read_by([*filter(None, [variant.unprinted_operand])])
        found: list[str | None] = words.join([(mask, Memo(partial(unprinted_text, variant)))])
        found = list(map((" {}{}" if variant.control else "{}{}").format, texts, found))
        if doubted := set(syntax.may_lose_bits(variant, words)):
            for index, word in enumerate(words.words):
                if word in doubted:
                    data, control = word.to_bytes(variant.size_of(word), "little"), print_control(variant, word)
                    exact = syntax.exact(Instruction(self._target, STAND_IN.address, data, variant, texts[index]))
                    found[index] = exact[len(control) :] if exact.startswith(control) else None
        return found
