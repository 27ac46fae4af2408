"""Matches a statement against the templates of a mnemonic, keeping every reading."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import AnyOrder, Choice, Literal, Part, Value
from ..isa.types.base import Source

Taken: TypeAlias = tuple[tuple[Choice, int], ...]
# The position in the text, the word so far, the mask of its decided bits, and the branches taken.
State: TypeAlias = tuple[int, int, int, Taken]


class Expectation(NamedTuple):
    """What would have been accepted at a position; no part means the end of the statement."""

    position: int
    part: Literal | Value | None


class _Node:
    """Templates merged by their common beginnings, so that `IMAD R1, ` is read once for all its variants."""

    __slots__ = ("children", "variants")

    def __init__(self) -> None:
        self.children: dict[Part, _Node] = {}
        self.variants: list[Variant] = []


@cache
def _tree(target: Target, mnemonic: str) -> _Node:
    root = _Node()
    for variant in target.variants_of(mnemonic):
        node = root
        for part in variant.syntax:
            node = node.children.setdefault(part, _Node())
        node.variants.append(variant)
    return root


class Parser:
    """Reads one statement. With `tracing` it also notes what it expected where, for errors and completion."""

    def __init__(self, source: Source, tracing: bool = False) -> None:
        self._source = source
        self._text = source.text
        self._tracing = tracing
        self.expectations: list[Expectation] = []
        self.clashes: list[tuple[int, int, int]] = []  # start, end and mask of text that contradicts earlier text

    def readings(self, target: Target, mnemonic: str, word: int = 0, known: int = 0) -> Iterator[tuple[Variant, State]]:
        """Every way in which the whole text is one of the variants, starting from the bits `known` of `word`."""
        pending: list[tuple[_Node, list[State]]] = [(_tree(target, mnemonic), [(0, word, known, ())])]
        while pending:
            node, states = pending.pop()
            if node.variants:
                for state in states:
                    if state[0] == len(self._text):
                        yield from ((variant, state) for variant in node.variants)
                    elif self._tracing:
                        self.expectations.append(Expectation(state[0], None))
            for part, child in node.children.items():
                if advanced := self.advance(part, states):
                    pending.append((child, advanced))

    def advance(self, part: Part, states: list[State]) -> list[State]:
        if isinstance(part, Choice):
            return self._choice(part, states)
        if isinstance(part, AnyOrder):
            return [found for state in states for found in self._any_order(part.parts, state)]
        if self._tracing:
            self.expectations.extend(Expectation(state[0], part) for state in states)
        if isinstance(part, Value):
            return self._value(part, states)
        if part.is_mnemonic and (name := self._source.name):
            return [(name[1], word, known, taken) for start, word, known, taken in states if start == name[0]]
        find_end, text = part.spelling.end, self._text
        return [
            (end, word, known, taken) for start, word, known, taken in states if (end := find_end(text, start)) >= 0
        ]

    def sequence(self, parts: Sequence[Part], states: list[State]) -> list[State]:
        for part in parts:
            if not states:
                break
            states = self.advance(part, states)
        return states

    def _value(self, part: Value, states: list[State]) -> list[State]:
        advanced = []
        bits = part.bits
        for start, word, known, taken in states:
            for end, value, care in part.type.parse(self._source, start):
                mask = bits.mask if care == -1 else bits.deposit(care)
                placed = bits.deposit(value) & mask
                if not (clash := (word ^ placed) & known & mask):
                    advanced.append((end, word | placed, known | mask, taken))
                elif self._tracing and end > start:
                    self.clashes.append((start, end, clash))
        return advanced

    def _choice(self, choice: Choice, states: list[State]) -> list[State]:
        return [
            (end, word, known, (*taken, (choice, index)))
            for index, branch in enumerate(choice.branches)
            for end, word, known, taken in self.sequence(branch.parts, states)
        ]

    def _any_order(self, parts: tuple[Part, ...], state: State) -> list[State]:
        """Either one of the parts takes some text next, or all that are left take none."""
        start = state[0]
        finished: list[State] = []
        skipping = [state]
        for index, part in enumerate(parts):
            advanced = self.advance(part, [state])
            for found in advanced:
                if found[0] > start:
                    finished += self._any_order(parts[:index] + parts[index + 1 :], found)
            skipping = _in_turn(skipping, [found for found in advanced if found[0] == start], len(state[3]))
        finished[:0] = skipping
        return finished


def _in_turn(firsts: list[State], seconds: list[State], shared_branches: int) -> list[State]:
    """Joins readings of two parts that began at one state and took no text, where their bits agree."""
    return [
        (start, word | other_word, known | other_known, taken + other_taken[shared_branches:])
        for start, word, known, taken in firsts
        for _, other_word, other_known, other_taken in seconds
        if not (word ^ other_word) & known & other_known
    ]
