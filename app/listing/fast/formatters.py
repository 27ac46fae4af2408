"""The pieces from which the bulk path builds each style of line. They must add up to those of `lines.py`."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat
from json.encoder import encode_basestring_ascii as _quote
from typing import Any

from ...codec.instruction import Instruction, branch_remark
from ...codec.memo import Memo, Step
from ...codec.printer import print_control
from ...codec.record import KEYS
from ...codec.registry import syntax_of
from ...codec.tokens import FieldReader, field_readers
from ...codec.word_batch import WordBatch
from ...isa.model import Variant
from ...isa.operands import Flow
from ...isa.target import Target
from ...isa.template import mask_read_by
from ...isa.types.base import Context
from ..lines import Style, field_json, remark_text

# Words are formatted at this address, so that a branch's target is text that occurs nowhere else in a line.
STAND_IN = Context(0x5A5A_5A5A_5A5A_0000)

_ENTRY_KEYS = [key for key in KEYS if key not in ("arch", "address", "bytes")]  # `bulk.py` writes those
_ENTRY = ", ".join(f'"{key}": %s' for key in _ENTRY_KEYS)
_HOLE = "\0"  # JSON has no such character
_FLOW_JSON = {None: "null"} | {flow: f'"{flow}"' for flow in Flow}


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


class Json(Exact):
    """The object from `mnemonic` on, with holes for the control code in `exact` and for its fields."""

    capacity, batch_units = 1 << 15, 1 << 15
    entry_pieces, schedule_pieces = 3, 2

    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        from ...isa.effects import effects_for  # the other styles do without the tables

        before, _, after = _field_steps(variant)
        exacts = self._after_control(variant, words, texts)
        effects = effects_for(self._target)[variant]
        reads, writes = effects.columns(words.under, STAND_IN)
        fields = zip(words.join(before), words.join(after), strict=True)
        values: dict[str, Iterable[str]] = {
            "mnemonic": repeat(_quote(variant.mnemonic)),
            "variant": repeat(_quote(variant.key)),
            "text": map(_quote, texts),
            "exact": [f'"{_HOLE}{_quote(exact or "")[1:]}' for exact in exacts],
            "reads": map(_names_json, reads),
            "writes": map(_names_json, writes),
            "flow": map(_FLOW_JSON.__getitem__, effects.flows(words.under)),
            "fields": [f"[{first.removeprefix(', ')}{_HOLE}{last}]" for first, last in fields],
            "problems": repeat("[]"),
        }
        rows = zip(*(values[key] for key in _ENTRY_KEYS), strict=False)
        pieces = _HOLE.join(map(_ENTRY.__mod__, rows)).encode().split(_HOLE.encode())
        return [[exact and start for exact, start in zip(exacts, pieces[::3], strict=True)], pieces[1::3], pieces[2::3]]

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        fields = "".join([memo[word & mask] for mask, memo in _field_steps(variant)[1]])
        return *super().schedule(variant, word), fields.encode()


def _names_json(names: tuple[str, ...] | None) -> str:
    return '["' + '", "'.join(names) + '"]' if names else "null" if names is None else "[]"


@cache
def _field_steps(variant: Variant) -> tuple[list[Step[str]], list[Step[str]], list[Step[str]]]:
    """The JSON of the fields before the control code's, of those, and of the rest. Each starts with its comma."""
    always = field_readers(variant, variant.size)
    steps = [_field_step(reader) for reader in always]
    if tail := variant.tail:
        in_tail = field_readers(variant, variant.size + tail.size)[len(always) :]

        def spell_tail(word: int) -> str:
            return "".join(_field_json(reader, word) for reader in in_tail) if tail.condition.holds(word) else ""

        mask = tail.condition.mask
        for reader in in_tail:
            mask |= reader.mask
        steps.append((mask, Memo(spell_tail)))
    control = mask_read_by(variant.control)
    if not (places := [place for place, reader in enumerate(always) if reader.field.bits.mask & control]):
        return steps, [], []
    return steps[: places[0]], steps[places[0] : places[-1] + 1], steps[places[-1] + 1 :]


@cache
def _field_step(reader: FieldReader) -> Step[str]:
    return reader.mask, Memo(lambda word: _field_json(reader, word))


def _field_json(reader: FieldReader, word: int) -> str:
    return ", " + field_json(reader.read(word, STAND_IN))


class Mnemonics(Plain):
    has_remarks = False

    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        return [[variant.mnemonic] * len(words)]


FORMATTERS = {Style.PLAIN: Plain, Style.EXACT: Exact, Style.JSON: Json}
