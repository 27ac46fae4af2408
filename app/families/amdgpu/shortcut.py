"""Encodes text that is spelled exactly as it prints, which is nearly all of a listing, at a look-up for each operand.

Each operand is read once by the ordinary parser, and its bits are remembered. Putting them together is only a guess:
it counts if the word prints as the text and has no problem. Anything else is left to the encoder.
"""

from functools import cache, reduce
from operator import and_

from ...codec.instruction import Instruction
from ...codec.memo import Memo
from ...codec.parser import Parser, State
from ...codec.printer import printer_of
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import AnyOrder, Part, mask_read_by, render
from ...isa.types.base import Context, Source
from .checks import inspector_of
from .lengths import longest_of

_NO_CONTEXT = Context()
_LONGEST_LINE = 300


@cache
def _bits_for(part: Part, after: str) -> Memo[str, int]:
    """From the text of a template's part to the bits that it sets."""

    def read(text: str) -> int:
        source = Source(text + after, _NO_CONTEXT)
        states = [state for state in Parser(source).advance(part, [(0, 0, 0, ())]) if state[0] == len(source.text)]
        # Where readings differ (is `v1` an index or an offset?), the modifiers supply the rest.
        return reduce(and_, [_bits_of(state) for state in states if state[3] == states[0][3]] or [0])

    return Memo(read)


def _bits_of(state: State) -> int:
    _, word, _, taken = state
    for choice, branch in taken:
        for term in choice.branches[branch].condition.alternatives[0]:
            word |= 0 if term.negated else term.field.bits.deposit(min(term.values))
    return word


class _Reader:
    """Guesses words of one variant from their text. Its example shows which operand each template part prints."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self.variant, self.print, self.inspect = variant, printer_of(variant), inspector_of(target, variant)
        self.longest = longest_of(variant)
        self._operands: list[tuple[int, Memo[str, int]]] = []
        self._modifiers, so_far = None, ""
        for part in variant.syntax:
            text = render([part], variant.example, _NO_CONTEXT) or ""
            if isinstance(part, AnyOrder):
                self._modifiers = _bits_for(part, "")
            elif mask_read_by([part]):
                self._operands.append((so_far.count(", "), _bits_for(part, ", " * text.endswith(", "))))
            so_far += text
        self._start = variant.default & ~mask_read_by(variant.syntax) | variant.match
        self._count = so_far.count(", ") + 1

    def guess(self, after_name: str) -> int | None:
        texts = after_name.split(", ")
        if len(texts) != self._count:
            return None
        word = self._start
        if self._modifiers is not None:
            texts[-1], _, written = texts[-1].partition(" ")
            word |= self._modifiers[written]
        for place, bits in self._operands:
            word |= bits[texts[place]]
        return word


class Shortcut:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._readers = Memo(self._reader_for)

    def __call__(self, line: str, address: int) -> Instruction | None:
        reader, word = self.guess(line)
        if not reader or word is None:
            return None
        variant = reader.variant
        if word & variant.mask != variant.match or reader.print(word, _NO_CONTEXT) != line or reader.inspect(word):
            return None
        data = word.to_bytes(reader.longest, "little")[: variant.size_of(word)]
        return Instruction(self._target, address, data, variant, line, [])

    def guess(self, line: str) -> tuple[_Reader | None, int | None]:
        name, _, after_name = line.partition(" ")
        reader = self._readers[name] if after_name and len(line) < _LONGEST_LINE else None
        return reader, reader.guess(after_name) if reader else None

    def _reader_for(self, name: str) -> _Reader | None:
        """The reader for a mnemonic with its suffix, or None where that name leaves a choice of encodings."""
        target, stem = self._target, name.rpartition("_")[0]
        choices = [(name, key) for key in target.keys_of(name)] or [(stem, name)] * (name in target.keys_of(stem))
        if len(choices) != 1 or not (variant := target.variant(*choices[0])).confirmed:
            return None
        return _Reader(target, variant)


shortcut_of = cache(Shortcut)
