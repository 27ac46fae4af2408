"""`decoder.identify` for many words at once, whatever their variants."""

from functools import partial

import numpy as np

from ...codec.memo import Step
from ...codec.printer import ILLEGAL, steps_before_address
from ...codec.registry import family_of
from ...isa.index import Entry, OpcodeTree
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import mask_read_by
from .arrays import Growing, Indices, Words, as_words, differ
from .steps import StepTable, VariantSteps
from .texts import Pieces, TextPool, Texts

UNREAD = 0
"""The number of no variant: the word is illegal, or of a variant that must be decoded in full."""


class WordReader:
    def __init__(self, target: Target, parts: int, pool: TextPool) -> None:
        self._target, self._parts, self._pool = target, parts, pool
        self.variants: dict[int, Variant] = {}
        """By their numbers."""
        self._variant_numbers: dict[Variant, int] = {}

        # A node of the opcode tree is known by its step, and a leaf by the complement of its first candidate.
        self._opcode_parts = min(-(-max(target.opcode_masks).bit_length() // 64), parts)
        self._tree, self._nodes = StepTable[int](self._opcode_parts), dict[OpcodeTree[Entry], int]()
        self._children = Growing(np.intp, size=1)
        # Each leaf's candidates in turn, and then one that matches every word and is `UNREAD`.
        self._candidates, self._new_candidates = Growing(np.intp), list[Variant | None]()
        self._masks, self._matches = Growing(np.uint64, parts), Growing(np.uint64, parts)
        self._root = self._number_of_node(target.opcode_tree)

        self._printer, self._pieces = VariantSteps(parts, self._steps_of, ""), Pieces(pool)

    def read(self, words: Words) -> tuple[Indices, Texts]:
        """Each word's variant and text. An address ends its text, and only its `0x` is there."""
        variants, texts = self._read(self._first_candidates(words), words)
        self._pool.strip(texts)
        return variants, texts

    def _first_candidates(self, words: Words) -> Indices:
        nodes = np.full(words.shape[1], self._root)
        while len(inner := (nodes >= 0).nonzero()[0]):
            numbers, children = self._tree.look_up(nodes.take(inner), words[: self._opcode_parts].take(inner, axis=1))
            self._children.extend(children)
            nodes[inner] = self._children.take(numbers)
        new, self._new_candidates = self._new_candidates, []
        self._candidates.extend([self._number_of_variant(variant) if variant else UNREAD for variant in new])
        self._masks.extend(as_words((variant.mask if variant else 0 for variant in new), self._parts))
        self._matches.extend(as_words((variant.match if variant else 0 for variant in new), self._parts))
        return ~nodes

    def _read(self, candidates: Indices, words: Words) -> tuple[Indices, Texts]:
        """Tries these candidates, and those after them."""
        left = differ(words & self._masks.take(candidates), self._matches.take(candidates)).nonzero()[0]
        while len(left):
            candidates[left] = tried = candidates.take(left) + 1
            left = left[differ(words.take(left, axis=1) & self._masks.take(tried), self._matches.take(tried))]
        variants = self._candidates.take(candidates)
        texts = self._pieces.joined(*self._printer.run(variants, words))
        if len(illegal := self._pool.containing(texts, ILLEGAL)):
            variants[illegal], texts[:, illegal] = self._read(candidates.take(illegal) + 1, words.take(illegal, axis=1))
        return variants, texts

    def _number_of_node(self, node: OpcodeTree[Entry]) -> int:
        if node not in self._nodes:
            if node.mask:
                self._nodes[node] = self._tree.add(node.mask, partial(self._number_of_child, node))
            else:
                self._nodes[node] = ~(len(self._candidates) + len(self._new_candidates))
                self._new_candidates += [*self._target.candidates_at(node), None]
        return self._nodes[node]

    def _number_of_child(self, node: OpcodeTree[Entry], bits: int) -> int:
        child = node.children[bits]
        return self._nodes.get(child) or self._number_of_node(child)

    def _number_of_variant(self, variant: Variant) -> int:
        if variant not in self._variant_numbers:
            is_read = steps_before_address(variant) and _ignores(variant, family_of(self._target).scheduling_mask)
            number = self._variant_numbers[variant] = len(self.variants) + 1 if is_read else UNREAD
            if is_read:
                self.variants[number] = variant
        return self._variant_numbers[variant]

    def _steps_of(self, number: int) -> list[Step[str]]:
        return [] if number == UNREAD else steps_before_address(self.variants[number]) or []


def _ignores(variant: Variant, scheduling: int) -> bool:
    """Whether its text and its checks are the same under every setting of these bits."""
    return not scheduling or not (variant.checks or (variant.mask | mask_read_by(variant.syntax)) & scheduling)
