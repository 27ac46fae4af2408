"""The pieces of a line of JSON."""

import json
from collections.abc import Iterable
from functools import cache, partial
from itertools import chain, groupby, repeat, zip_longest
from json.encoder import encode_basestring_ascii as _quote
from typing import Any, TypeAlias

import numpy as np

from ...codec.memo import Memo, Step
from ...codec.record import KEYS
from ...codec.tokens import FieldReader, field_json, field_readers
from ...codec.word_batch import WordBatch
from ...isa.effects import Distinct, effects_for
from ...isa.fields import Field
from ...isa.model import Variant
from ...isa.operands import Flow
from ...isa.template import mask_read_by
from .. import lines
from .digits import as_items, hex_digits
from .exact_lines import Exact
from .framing import Batch
from .pieces import STAND_IN

_ENTRY_KEYS = [key for key in KEYS if key not in ("arch", "address", "bytes")]  # those differ from row to row
_FLOW_JSON = {None: "null"} | {flow: f'"{flow}"' for flow in Flow}

Column: TypeAlias = str | Iterable[str]
"""A text for each word, or one for them all."""


class Json(Exact):
    """The object from `mnemonic` on, with holes for the control code in `exact` and for its fields."""

    capacity, batch_units, lines_at_once = 1 << 15, 1 << 15, 1 << 9
    entry_pieces, schedule_pieces = 3, 2

    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        before, _, after = _field_steps(variant)
        exacts: list[Any] = self._after_control(variant, words, texts)
        effects = effects_for(self._target)[variant]
        reads, writes = effects.columns(words, STAND_IN)
        flow = effects.condition_mask, Memo(lambda word: _FLOW_JSON[effects.outcome(word).flow])
        values: dict[str, list[Column | None]] = {
            "mnemonic": [_quote(variant.mnemonic)],
            "variant": [_quote(variant.key)],
            "text": ['"', _escaped(texts), '"'],
            "exact": ['"', None, _escaped([exact or "" for exact in exacts] if None in exacts else exacts), '"'],
            "reads": [_names_json(reads)],
            "writes": [_names_json(writes)],
            "flow": [_column(words, flow)],
            "fields": [
                "[",
                *(_column(words, step) for step in before),
                None,
                *(_column(words, step) for step in after),
                "]",
            ],
            "problems": ["[]"],
        }
        pieces: list[list[Column]] = [[]]
        for key in _ENTRY_KEYS:
            for column in (f'{", " * (key != _ENTRY_KEYS[0])}"{key}": ', *values[key]):
                if column is None:
                    pieces.append([])
                else:
                    pieces[-1].append(column)
        starts, *rest = (_joined(columns, len(words)) for columns in pieces)
        return [
            [exact and start for exact, start in zip(exacts, starts, strict=True)] if None in exacts else starts,
            *rest,
        ]

    def columns(
        self, batch: Batch, rows: slice, entries: list[list[bytes]], schedules: list[list[bytes]]
    ) -> list[list[bytes]]:
        alternating = filter(None, chain.from_iterable(zip_longest(entries, schedules)))
        return [json_openings(batch, rows), *alternating, *json_endings(batch, rows)]

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        fields = "".join([memo[word & mask] for mask, memo in _field_steps(variant)[1]])
        return *super().schedule(variant, word), fields.encode()


def _column(words: WordBatch, step: Step[str]) -> Column:
    mask, memo = step
    return map(memo.__getitem__, words.under(mask)) if mask & words.varying else memo[words.first & mask]


def _joined(columns: list[Column], count: int) -> list[bytes]:
    merged: list[Iterable[str]] = []
    for is_constant, run in groupby(columns, lambda column: isinstance(column, str)):
        own: list[Any] = list(run)
        merged += [repeat(constant := "".join(own), count)] if is_constant else own
    if len(merged) == 1 and is_constant:
        return [constant.encode()] * count
    return list(map(str.encode, map("".join, zip(*merged, strict=True))))


def _escaped(texts: list[str]) -> list[str]:
    """As they stand between quotation marks, which nearly always is as they are."""
    whole = "".join(texts)
    return texts if len(_quote(whole)) == len(whole) + len('""') else [_quote(text)[1:-1] for text in texts]


def _names_json(column: Iterable[Distinct]) -> list[str]:
    join = '", "'.join
    return [f'["{join(names)}"]' if names else "null" if names is None else "[]" for names in column]


@cache
def _field_steps(variant: Variant) -> tuple[list[Step[str]], list[Step[str]], list[Step[str]]]:
    """The JSON of the fields before the control code's, of those, and of the rest, with commas between."""
    always = field_readers(variant, variant.size)
    steps = [_field_step(reader, ", " * bool(place)) for place, reader in enumerate(always)]
    if tail := variant.tail:
        in_tail = field_readers(variant, variant.size + tail.size)[len(always) :]

        def spell_tail(word: int) -> str:
            return "".join(_field_json(reader, ", ", word) for reader in in_tail) if tail.condition.holds(word) else ""

        mask = tail.condition.mask
        for reader in in_tail:
            mask |= reader.mask
        steps.append((mask, Memo(spell_tail)))
    control = mask_read_by(variant.control)
    if not (places := [place for place, reader in enumerate(always) if reader.field.bits.mask & control]):
        return steps, [], []
    return steps[: places[0]], steps[places[0] : places[-1] + 1], steps[places[-1] + 1 :]


@cache
def _field_step(reader: FieldReader, comma: str) -> Step[str]:
    return reader.mask, Memo(partial(_field_json, reader, comma))


def _field_json(reader: FieldReader, comma: str, word: int) -> str:
    field, value, text = reader.read(word, STAND_IN)
    return comma + _field_template(field) % (value, _quote(text))


@cache
def _field_template(field: Field) -> str:
    """With holes for the value and the text."""
    return json.dumps(field_json(field, -1, "\0")).replace("%", "%%").replace("-1", "%d").replace(_quote("\0"), "%s")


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
