"""The pieces of a line of JSON."""

import json
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from json.encoder import encode_basestring_ascii as _quote
from typing import Any

import numpy as np

from ...codec.memo import Memo, Step
from ...codec.record import KEYS
from ...codec.tokens import FieldReader, field_readers
from ...codec.word_batch import WordBatch
from ...isa.effects import effects_for
from ...isa.model import Variant
from ...isa.operands import Flow
from ...isa.template import mask_read_by
from .. import lines
from ..lines import field_json
from .digits import as_items, hex_digits
from .exact_lines import Exact
from .formatters import STAND_IN
from .framing import Batch

_ENTRY_KEYS = [key for key in KEYS if key not in ("arch", "address", "bytes")]  # those differ from row to row
_ENTRY = ", ".join(f'"{key}": %s' for key in _ENTRY_KEYS)
_HOLE = "\0"  # JSON has no such character
_FLOW_JSON = {None: "null"} | {flow: f'"{flow}"' for flow in Flow}


class Json(Exact):
    """The object from `mnemonic` on, with holes for the control code in `exact` and for its fields."""

    capacity, batch_units = 1 << 15, 1 << 15
    entry_pieces, schedule_pieces = 3, 2

    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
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


def json_openings(batch: Batch, rows: slice) -> list[bytes]:
    digits = hex_digits(batch.words[rows])
    digits = digits * (np.arange(digits.shape[1]) < 2 * batch.sizes[rows, None])
    opening = b'{"arch": "%s", "address": %%d, "bytes": "%%s", ' % batch.target.id.encode()
    return [opening % pair for pair in zip(batch.addresses[rows].tolist(), as_items(digits, "S").tolist(), strict=True)]


def json_endings(batch: Batch, rows: slice) -> tuple[list[bytes], list[bytes]]:
    """Two columns that close the JSON objects: the keys that a whole function shares, and each file offset."""
    shared: list[bytes] = []
    own: list[bytes] = []
    for number in range(batch.span_number(rows.start), batch.span_number(rows.stop - 1) + 1):
        code = batch.spans[number].code
        addresses = batch.addresses[max(rows.start, batch.bounds[number]) : min(rows.stop, batch.bounds[number + 1])]
        place = lines.place_in(code, code.address)
        ending = (", " + json.dumps(place)[1:] if place else "}").encode()
        if place.get("file_offset") is None:
            own += [b"\n"] * len(addresses)
        else:
            ending, shift = ending.rpartition(b" ")[0], place["file_offset"] - code.address
            own += [b" %d}\n" % (address + shift) for address in addresses.tolist()]
        shared += [ending] * len(addresses)
    return shared, own
