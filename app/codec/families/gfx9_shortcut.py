"""Encodes text that is spelled exactly as it prints, which is nearly all of a listing, at a look-up for each operand.

Each operand is read once by the ordinary parser, and its bits are remembered. Putting them together is only a guess:
it counts if the word prints as the text and has no problem. Anything else is left to the encoder.
"""

from collections.abc import Callable
from functools import cache, reduce
from operator import and_

from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import AnyOrder, Part, mask_read_by, render
from ...isa.types.base import Context, Source
from ..parser import Parser, State
from ..printer import printer_of
from .gfx9_checks import inspector_of

_NO_CONTEXT = Context()
_REMEMBERED = 8192
_LONGEST_OPERAND = 200


class _Bits(dict[str, int]):
    """From the text of a template's part to the bits that it sets."""

    def __init__(self, part: Part, before: str, after: str) -> None:
        self._part, self._before, self._after = part, before, after

    def __missing__(self, text: str) -> int:
        if len(text) > _LONGEST_OPERAND:
            return 0
        source = Source(self._before + text + self._after, _NO_CONTEXT)
        states = [
            state for state in Parser(source).advance(self._part, [(0, 0, 0, ())]) if state[0] == len(source.text)
        ]
        # Where readings differ (is `v1` an index or an offset?), the modifiers supply the rest.
        bits = reduce(and_, [_bits_of(state) for state in states if state[3] == states[0][3]] or [0])
        if len(self) < _REMEMBERED:
            self[text] = bits
        return bits


_bits_for = cache(_Bits)


def _bits_of(state: State) -> int:
    _, word, _, taken = state
    for choice, branch in taken:
        for term in choice.branches[branch].condition.alternatives[0]:
            word |= 0 if term.negated else term.field.bits.deposit(min(term.values))
    return word


def _reader(variant: Variant) -> Callable[[str, str], int | None]:
    """The example shows which operand each part prints."""
    operands: list[tuple[int, _Bits]] = []
    modifiers, so_far = None, ""
    for part in variant.syntax:
        text = render([part], variant.example, _NO_CONTEXT) or ""
        if isinstance(part, AnyOrder):
            modifiers = _bits_for(part, "", "")
        elif mask_read_by([part]):
            operands.append((so_far.count(", "), _bits_for(part, "", ", " * text.endswith(", "))))
        so_far += text
    start = variant.default & ~mask_read_by(variant.syntax) | variant.match
    count, mask, match = so_far.count(", ") + 1, variant.mask, variant.match
    print_word, inspect = printer_of(variant), inspector_of(variant)

    def read(line: str, after_name: str) -> int | None:
        texts = after_name.split(", ")
        if len(texts) != count:
            return None
        word = start
        if modifiers is not None:
            texts[-1], _, written = texts[-1].partition(" ")
            word |= modifiers[written]
        for place, bits in operands:
            word |= bits[texts[place]]
        is_right = word & mask == match and print_word(word, _NO_CONTEXT) == line and not inspect(word)
        return word if is_right else None

    return read


class Shortcut:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._readers: dict[str, tuple[Variant, Callable[[str, str], int | None]]] = {}

    def __call__(self, line: str) -> tuple[Variant, int] | None:
        name, _, after_name = line.partition(" ")
        if not after_name or not (found := self._readers.get(name) or self._learn(name)):
            return None
        word = found[1](line, after_name)
        return None if word is None else (found[0], word)

    def _learn(self, name: str) -> tuple[Variant, Callable[[str, str], int | None]] | None:
        """Only a name that leaves no choice of encoding will do."""
        bare = self._target.variants_of(name)
        variants = bare or [v for v in self._target.variants_of(name.rpartition("_")[0]) if v.key == name]
        if len(variants) != 1 or not variants[0].confirmed:
            return None
        return self._readers.setdefault(name, (variants[0], _reader(variants[0])))


shortcut_of = cache(Shortcut)
