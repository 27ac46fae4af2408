"""The `reads` and `writes` of many words, as pieces of JSON."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, count
from json.encoder import encode_basestring_ascii as quote

import numpy as np

from ...codec.memo import Memo, Step
from ...isa.effect_rules import EffectTable
from ...isa.effects import Names, Piece, effects_for
from ...isa.target import Target
from .arrays import Indices
from .formatters import NewWords
from .runs import Runs, RunTable
from .steps import VariantSteps

# A step's result has a character for each register that it uses: twice its number, plus 1 if it is written.
_UNKNOWN = 0  # the number that stands for registers that are not known


class RegisterLists:
    """`add_pieces` takes texts, and gives the numbers by which they are known from then on."""

    def __init__(self, target: Target, new: NewWords, add_pieces: Callable[[Sequence[str]], Indices]) -> None:
        self._effects, self._variants, self._add_pieces = effects_for(target), new.variants_by_number, add_pieces
        self._steps, self._uses = VariantSteps(len(new.words), self._steps_of, ""), RunTable()
        names = map(quote, ["", *_numbers_in(self._effects.table)])
        self._pieces = add_pieces([start + name for name in names for start in ("[", ", ")])  # first, or later
        self._ends = add_pieces(["[]", "]", "null"])

    def of(self, new: NewWords) -> tuple[list[Runs | Indices], list[Runs | Indices]]:
        """The columns of the two lists."""
        numbers, counts, results = self._steps.run(new.variants, new.words)
        codes = np.frombuffer("".join(results).encode("utf-32-le"), np.uint32)
        self._uses.extend(Runs(codes.astype(np.intp), np.fromiter(map(len, results), np.intp)))
        uses = self._uses.take(numbers)
        words = np.arange(len(counts)).repeat(counts).repeat(uses.counts)
        is_first = np.zeros(len(words), bool)
        is_first[np.unique(words * len(self._pieces) + uses.items, return_index=True)[1]] = True
        is_written = (uses.items & 1).astype(bool)
        read, written = is_first & ~is_written, is_first & is_written
        return (
            self._list(words[read], uses.items[read] >> 1, len(counts)),
            self._list(words[written], uses.items[written] >> 1, len(counts)),
        )

    def _list(self, words: Indices, registers: Indices, size: int) -> list[Runs | Indices]:
        is_unknown = np.zeros(size, bool)
        is_unknown[words[registers == _UNKNOWN]] = True
        is_listed = ~is_unknown.take(words)
        words, registers = words[is_listed], registers[is_listed]
        counts, is_later = np.bincount(words, minlength=size), np.diff(words, prepend=-1) == 0
        return [
            Runs(self._pieces.take(2 * registers + is_later), counts),
            self._ends.take((counts > 0) + 2 * is_unknown),
        ]

    def _steps_of(self, number: int) -> list[Step[str]]:
        variant = self._variants.get(number)
        return [_step(self._effects.table, *step) for step in self._effects[variant].steps] if variant else []


@cache
def _numbers_in(table: EffectTable) -> dict[str, int]:
    return dict(zip(dict.fromkeys(chain(*table.files.values())), count(_UNKNOWN + 1)))


@cache
def _step(table: EffectTable, mask: int | None, piece: Callable[[int], Piece]) -> Step[str]:
    numbers = _numbers_in(table)

    def spell(names: Names, is_written: int) -> str:
        own = [_UNKNOWN] if names is None else map(numbers.__getitem__, names)
        return "".join([chr(2 * number + is_written) for number in own])

    def uses(word: int) -> str:
        _, reads, writes = piece(word)
        return spell(reads, 0) + spell(writes, 1)

    return -1 if mask is None else mask, Memo(uses)
