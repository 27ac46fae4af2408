"""Lines of JSON. Each is some thirty pieces, most of which it shares with many others."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat
from json.encoder import encode_basestring_ascii as quote
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...codec.instruction import Instruction
from ...codec.memo import Memo, Step, constant_step
from ...codec.printer import print_control
from ...isa.effects import VariantEffects, effects_for
from ...isa.model import Variant
from ...isa.target import Target
from .. import lines
from .arrays import Growing, Indices
from .digits import as_items, hex_digits
from .exact_lines import ExactNotes, ends_in_address, rivals_for_text
from .formatters import Formatter, Found, NewWords
from .framing import Batch
from .json_effects import RegisterLists
from .json_fields import TARGET, field_steps
from .runs import Runs, RunTable, side_by_side
from .steps import VariantSteps
from .texts import TextPool, Texts

_HOLE = 0  # among an entry's pieces, one that differs from row to row
_HOLES = 7  # what comes before the line, address, bytes, control code, its fields, function and file offset


class _Pieces:
    """Texts as bytes, numbered from 1."""

    def __init__(self) -> None:
        self.texts, self.has_target = Growing(object, size=1), Growing(bool, size=1)

    def add(self, texts: Sequence[str]) -> Indices:
        """The texts have no line breaks."""
        start, whole = len(self.texts), "\n".join(texts)
        if texts:
            self.texts.extend(_column(whole.encode().split(b"\n")))
            self.has_target.extend([TARGET in text for text in texts] if TARGET in whole else np.zeros(len(texts)))
        return np.arange(start, len(self.texts))


class _StepPieces:
    """Gives the pieces that each word's variant has steps for."""

    def __init__(self, pieces: _Pieces, new: NewWords, steps_of: Callable[[Variant], list[Step[str]]]) -> None:
        variants = new.variants_by_number
        self._steps = VariantSteps(len(new.words), lambda number: steps_of(variants[number]) if number else (), "")
        self._pieces, self._numbers = pieces, Growing(np.intp, size=1)

    def of(self, new: NewWords) -> Runs:
        results, counts, texts = self._steps.run(new.variants, new.words)
        self._numbers.extend(self._pieces.add(texts))
        return Runs(self._numbers.take(results), counts)


class _Entries:
    """Makes the pieces of new entries."""

    def __init__(self, target: Target, pool: TextPool, pieces: _Pieces, new: NewWords) -> None:
        self._effects, self._pool, self._pieces = effects_for(target), pool, pieces
        self._notes, self._registers = ExactNotes(target, pool, new), RegisterLists(target, new, pieces.add)
        self._before, self._after = _StepPieces(pieces, new, self._steps_before), _StepPieces(pieces, new, _steps_after)
        self._names = Growing(np.intp, size=1)  # by the variant
        self._keys = pieces.add(['", "reads": ', ', "writes": ', ', "bytes": "', "]"]).tolist()

    def of(self, new: NewWords) -> Runs:
        variants = list(new.variants_by_number.values())[len(self._names) - 1 :]
        names = [f'", "mnemonic": {quote(own.mnemonic)}, "variant": {quote(own.key)}, "text": "' for own in variants]
        self._names.extend(self._pieces.add(names))
        notes = self._notes.of(new)
        is_noted = notes[1] > 0
        noted = Runs(self._pieces.add(self._escaped(notes[:, is_noted])), is_noted.astype(np.intp))
        texts = self._escaped(new.texts)
        for place in ends_in_address(new).nonzero()[0].tolist():
            texts[place] += TARGET
        text, (reads, writes) = self._pieces.add(texts), self._registers.of(new)
        before_reads, before_writes, before_bytes, no_problems = self._keys
        problems = np.full(len(texts), no_problems)
        problems[new.noted] = self._pieces.add(self._pool.strings(new.comments))
        columns: list[Runs | Indices | int] = [_HOLE, _HOLE, before_bytes, _HOLE, self._names.take(new.variants), text]
        columns += [_HOLE, text, noted, before_reads, *reads, before_writes, *writes]
        columns += [self._before.of(new), _HOLE, self._after.of(new), problems, _HOLE, _HOLE]
        return side_by_side(columns, len(texts))

    def _escaped(self, texts: Texts) -> list[str]:
        """As they stand between quotation marks, which nearly always is as they are."""
        strings = self._pool.strings(texts)
        whole = "".join(strings)
        return strings if len(quote(whole)) == len(whole) + len('""') else [quote(text)[1:-1] for text in strings]

    def _steps_before(self, variant: Variant) -> list[Step[str]]:
        return [_flow_step(self._effects[variant]), *field_steps(variant).before]


def _steps_after(variant: Variant) -> list[Step[str]]:
    return [*field_steps(variant).after, constant_step('], "problems": [')]


@cache
def _flow_step(effects: VariantEffects) -> Step[str]:
    def spell(word: int) -> str:
        flow = effects.outcome(word).flow
        return f', "flow": {quote(flow) if flow else "null"}, "fields": ['

    return effects.flow_mask, Memo(spell)


class Json(Formatter):
    capacity, lines_at_once = 1 << 17, 1 << 10

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._pieces, self._entries = _Pieces(), RunTable([_HOLE] * _HOLES)
        self._maker: _Entries | None = None
        self._start = b'{"arch": %s, "address": ' % quote(target.id).encode()
        self._schedules = Growing(object, 2)  # each one's start of `exact`, and its fields
        self._add_schedule("", "")

    def learn(self, new: NewWords) -> None:
        self._maker = self._maker or _Entries(self._target, self.pool, self._pieces, new)
        self._entries.extend(self._maker.of(new))

    def learn_schedule(self, variant: Variant, word: int) -> None:
        fields = "".join([memo[word & mask] for mask, memo in field_steps(variant).control])
        self._add_schedule(f"{print_control(variant, word)} ", fields)

    def spell_problems(self, instruction: Instruction) -> str:
        """What follows the opening bracket."""
        return json.dumps([own.to_json() for own in instruction.problems])[1:] if instruction.problems else ""

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        return rivals_for_text(self._target, variant)

    def lines(self, batch: Batch, rows: slice, found: Found, digits: int, inserted: dict[int, bytes]) -> bytes:
        numbers, _ = self._entries.take(found.entries * ~found.in_full)
        pieces, holes = self._pieces.texts.take(numbers), (numbers == _HOLE).nonzero()[0].reshape(-1, _HOLES)
        code = hex_digits(batch.words[rows])
        code *= np.arange(code.shape[1]) < 2 * batch.sizes[rows, None]
        controls = self._schedules.take(found.schedules if len(self._schedules) > 1 else np.zeros(1, np.intp))
        own = self._start, _decimal(batch.addresses[rows]), as_items(code, "S"), *controls, *_endings(batch, rows)
        for places, column in zip(holes.T, own, strict=True):
            pieces[places] = column
        pieces[holes[found.in_full]] = b""
        for row, text in inserted.items():
            pieces[holes[row, 0]] = text + pieces[holes[row, 0]]
        if len(marked := self._pieces.has_target.take(numbers).nonzero()[0]):
            targets = found.targets.take(found.branches.searchsorted(holes[:, -1].searchsorted(marked)))
            aimed = map(
                bytes.replace, pieces.take(marked), repeat(TARGET.encode()), map(b"%x".__mod__, targets.tolist())
            )
            pieces[marked] = _column(aimed)
        return b"".join(pieces.tolist())

    def _add_schedule(self, control: str, fields: str) -> None:
        self._schedules.extend(_column([f'", "exact": "{control}'.encode(), fields.encode()])[:, None])


def _column(texts: Iterable[bytes]) -> NDArray[Any]:
    return np.fromiter(texts, object)


def _decimal(numbers: NDArray[np.uint64], ending: bytes = b"") -> NDArray[Any]:
    return _column(((b"%d" + ending + b" ") * len(numbers) % tuple(numbers.tolist())).split(b" ")[:-1])


def _endings(batch: Batch, rows: slice) -> tuple[NDArray[Any], NDArray[Any]]:
    """Two columns that close the objects: the keys that a whole function shares, and each file offset."""
    shared, own = np.empty((2, rows.stop - rows.start), object)
    for number in range(batch.span_number(rows.start), batch.span_number(rows.stop - 1) + 1):
        code = batch.spans[number].code
        start, stop = max(rows.start, batch.bounds[number]), min(rows.stop, batch.bounds[number + 1])
        place, places = lines.place_in(code, code.address), slice(start - rows.start, stop - rows.start)
        ending = (", " + json.dumps(place)[1:] if place else "}").encode()
        if place.get("file_offset") is None:
            shared[places], own[places] = ending, b"\n"
        else:
            offsets = batch.addresses[start:stop] - np.uint64(code.address) + np.uint64(place["file_offset"])
            shared[places], own[places] = ending[: ending.rindex(b" ") + 1], _decimal(offsets, b"}\n")
    return shared, own
