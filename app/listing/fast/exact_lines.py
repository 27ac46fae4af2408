"""The pieces of a line of exact text."""

from collections.abc import Sequence
from typing import Any

from ...codec.instruction import Instruction
from ...codec.printer import print_control
from ...codec.registry import syntax_of
from ...codec.word_batch import WordBatch
from ...isa.model import Variant
from .formatters import STAND_IN, Plain


class Exact(Plain):
    has_remarks = False

    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        return [[exact and f"{exact}\n".encode() for exact in self._after_control(variant, words, texts)]]

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        return (print_control(variant, word).encode(),)

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        return [*super().rivals(variant), *self._target.variants_of(variant.mnemonic)]

    def _after_control(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[str | None]:
        """The exact texts, less their control codes."""
        target, exact_of, found = self._target, syntax_of(self._target).exact, []
        for word, text in zip(words.words, texts, strict=True):
            data, control = word.to_bytes(variant.size_of(word), "little"), print_control(variant, word)
            exact = exact_of(Instruction(target, STAND_IN.address, data, variant, text))
            found.append(exact[len(control) :] if exact.startswith(control) else None)
        return found
