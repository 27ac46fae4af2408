"""Encodes text that is spelled exactly as it prints, which is nearly all of a listing, at a look-up for each operand.

Each operand is read once by the ordinary parser, and its bits are remembered. Putting them together is only a guess:
it counts if the word prints as the text and has no problem. Anything else is left to the encoder.
"""

import re
from functools import cache, reduce
from operator import and_

from ...codec.decoder import decode_one
from ...codec.diagnosis import EncodeError
from ...codec.encoder import BITS_NOTE, noted_bits
from ...codec.exact import DOUBTED
from ...codec.instruction import Instruction
from ...codec.memo import Memo, Step, constant_step
from ...codec.parser import Parser, State
from ...codec.printer import printer_of
from ...isa.bits import overwrite
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import AnyOrder, Part, mask_read_by, printed, render
from ...isa.types.base import Context, Source
from .checks import inspector_of
from .lengths import longest_of
from .rules import PAIR_MARK
from .spellings import SUFFIXED_NAME

_NO_CONTEXT = Context()
_LONGEST_LINE = 300
_INNER_COMMA = re.compile(r", (?=[^\[(]*[\])])")  # in a list of addresses, or in a call
_SECOND_NAME = re.compile(r" :: \w+ ")
_VGPRS = re.compile(r"([-|]*v\[?)(\d{1,3})(?::(\d{1,3}))?([^\d:]*)", re.ASCII)
_EXTENSIONS = ("_dpp", "_sdwa")


@cache
def _bits_for(part: Part, after: str) -> Memo[str, int]:
    """From the text of a template's part to the bits that it sets."""

    def read(text: str) -> int:
        if (found := _VGPRS.fullmatch(text)) and (first := int(found[2])) > 3:
            # The bits go up in step with the number, though odd and even registers may differ.
            before, _, last, rest = found.groups()
            low, high = (
                remembered[f"{before}{n}:{n + int(last) - first}{rest}" if last else f"{before}{n}{rest}"]
                for n in (first % 2, first % 2 + 2)
            )
            return max(low + (high - low) * (first // 2), 0)
        source = Source(text + after, _NO_CONTEXT)
        states = [state for state in Parser(source).advance(part, [(0, 0, 0, ())]) if state[0] == len(source.text)]
        # Where readings differ (is `v1` an index or an offset?), the modifiers supply the rest.
        return reduce(and_, [_bits_of(state) for state in states if state[3] == states[0][3]] or [0])

    remembered = Memo(read)
    return remembered


def _bits_of(state: State) -> int:
    _, word, _, taken = state
    for choice, branch in taken:
        for term in choice.branches[branch].condition.alternatives[0]:
            word |= 0 if term.negated else term.field.bits.deposit(min(term.values))
    return word


def _plainly_separated(text: str) -> str:
    """With a comma and a blank between operands, and nowhere else."""
    return _INNER_COMMA.sub(",", _SECOND_NAME.sub(", ", text))


class _Reader:
    """Guesses words of one variant from their text. Its example shows which operand each template part prints."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self.variant, self.print, self.inspect = variant, printer_of(variant), inspector_of(target, variant)
        self.longest = longest_of(variant)
        self._operands: list[tuple[int, Memo[str, int]]] = []
        self._modifiers, so_far = None, ""
        self._parts: list[tuple[Part, str]] = []  # each with the separator that it prints at its end
        for part in variant.syntax:
            text = render([part], variant.example, _NO_CONTEXT) or ""
            if isinstance(part, AnyOrder):
                self._modifiers = _bits_for(part, "")
                self._parts.append((part, ""))
            elif mask_read_by([part]) & ~variant.opcode_mask:
                self._parts.append((part, ", " * text.endswith(", ")))
                self._operands.append((so_far.count(", "), _bits_for(*self._parts[-1])))
            so_far = _SECOND_NAME.sub(", ", so_far + _INNER_COMMA.sub(",", text))
        self._start = variant.default & ~mask_read_by(variant.syntax) | variant.match
        self.name, self._count = so_far.partition(" ")[0], so_far.count(", ") + 1

    def guess(self, after_name: str) -> int | None:
        texts = after_name.split(", ")
        if len(texts) != self._count and len(texts := _plainly_separated(after_name).split(", ")) != self._count:
            return None
        word = self._start
        if self._modifiers is not None:
            texts[-1], _, written = texts[-1].partition(" ")
            word |= self._modifiers[written]
        for place, bits in self._operands:
            word |= bits[texts[place]]
        return word

    def doubt_steps(self) -> list[Step[str]]:
        printed_bits = mask_read_by(self.variant.values)
        return [_doubt_step(part, after, printed_bits & mask_read_by([part])) for part, after in self._parts]


@cache
def _doubt_step(part: Part, after: str, printed_bits: int) -> Step[str]:
    """Whether the part's text reads as other bits than the word has. Other parts may print those that it tests."""

    def doubt(word: int) -> str:
        own = mask_read_by([*printed([part], word)]) | ~printed_bits
        guess = _bits_for(part, after)[_plainly_separated(render([part], word, _NO_CONTEXT) or "").strip(", ")]
        return DOUBTED if (guess ^ word) & (own | guess) else ""

    return mask_read_by([part]), Memo(doubt)


class Shortcut:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._readers = Memo(self._readers_for)

    def __call__(self, line: str, address: int) -> Instruction | None:
        if not line.endswith("}"):
            return self._as_printed(line, address)
        text = line.rpartition(" {")[0]
        note = BITS_NOTE.fullmatch(line, len(text) + 1)
        plain = note and self._as_printed(text, address)
        return self._with_note(plain, note) if note and plain else None

    def _with_note(self, plain: Instruction, note: re.Match[str]) -> Instruction | None:
        """Some compilers leave bits that need a note in thousands of words."""
        try:
            word = overwrite(plain.word, *noted_bits(note))
        except EncodeError:
            return None
        if word >> 8 * len(plain.data):
            return None
        found = decode_one(self._target, word.to_bytes(len(plain.data), "little"), plain.address)
        return found if (found.variant, found.text, found.has_error) == (plain.variant, plain.text, False) else None

    def _as_printed(self, line: str, address: int) -> Instruction | None:
        readers, after_name = self._split(line)
        for reader in readers:
            variant, word = reader.variant, reader.guess(after_name)
            if word is not None and word & variant.mask == variant.match and reader.print(word, _NO_CONTEXT) == line:
                if reader.inspect(word):
                    return None
                data = word.to_bytes(reader.longest, "little")[: variant.size_of(word)]
                return Instruction(self._target, address, data, variant, line, [])
        return None

    def gives_back(self, instruction: Instruction) -> bool:
        """Whether the guess for an instruction's own text is its word."""
        readers, after_name = self._split(instruction.text)
        for reader in readers:
            if reader.variant is instruction.variant:
                return reader.guess(after_name) == instruction.word
        return False

    def doubt_steps(self, variant: Variant) -> list[Step[str]]:
        """`gives_back`, an operand at a time."""
        readers, _ = self._split(printer_of(variant)(variant.example, _NO_CONTEXT) or "")
        return next((reader.doubt_steps() for reader in readers if reader.variant is variant), [constant_step(DOUBTED)])

    def _split(self, line: str) -> tuple[list[_Reader], str]:
        name, _, after_name = line.partition(" ")
        if not after_name or len(line) >= _LONGEST_LINE:
            return [], ""
        if " :: " in after_name:
            name += PAIR_MARK + after_name.partition(" :: ")[2].partition(" ")[0]
        return self._readers[name], after_name

    def _readers_for(self, start_of_key: str) -> list[_Reader]:
        """For the variants that print this name, the shortest first. DPP16 and DPP8 share one, as NSA lengths do."""
        target, name = self._target, start_of_key.partition(PAIR_MARK)[0]
        mnemonic = found[1] if (found := SUFFIXED_NAME.fullmatch(name)) else name
        keys = [key for key in target.keys_of(mnemonic) if key.startswith(start_of_key)]
        keys = [key for key in keys if all((suffix in key) == (suffix in name) for suffix in _EXTENSIONS)]
        variants = sorted((target.variant(mnemonic, key) for key in keys), key=lambda variant: variant.size)
        readers = [_Reader(target, variant) for variant in variants if variant.confirmed]
        return [reader for reader in readers if reader.name == name]


shortcut_of = cache(Shortcut)
