"""Learns how one variant uses each of its register operands, from nvdisasm's life ranges for words made to show it."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations, count, product
from math import prod
from random import Random
from typing import NamedTuple, TypeAlias

from ....codec.decoder import identify
from ....isa.bits import overwrite
from ....isa.effects import VariantEffects
from ....isa.fields import Field, Role
from ....isa.model import Variant
from ....isa.target import Target
from ....isa.types.base import Context
from ....isa.types.basic import Integer, Register
from .life_ranges import Marks
from .word import REUSE

_WIDEST_SELECTOR = 8  # bits, as the mask of a 256-bit load has
_WALK = 60
_MOST_TIED_CASES = 1024
_CHANGES_PER_STEP = 6
_WORDS_PER_CASE = 4
_MOST_GUESSED = 4
_MOST_ROUNDS = 8
_WIDEST_OPERANDS = ("Rc", "Rd")  # a matrix's accumulator and result, which are given the highest registers
_PLACES = {"R": (8, 24), "UR": (4, 12)}  # the first register given out, and the step; UR0 is not charted
_CONTEXT = Context()

Case: TypeAlias = tuple[int, ...]
"""A value for each of some selectors."""


class Use(NamedTuple):
    """How many registers, from the operand's first on, are read and are written."""

    read: int
    written: int


class Finding(NamedTuple):
    """An operand's use in each case of the fields that bear on it. A register field bears by being RZ or not."""

    selectors: tuple[Field, ...]
    uses: dict[Case, Use]


class OperandProbe:
    def __init__(self, target: Target, variant: Variant, general: VariantEffects) -> None:
        """`general` has the rules that are written by hand."""
        self._target, self._variant, self._random = target, variant, Random(variant.key)
        self._general, self._slots = general, general.slots
        self._apart = _registers_apart({slot.value.fields[0] for slot in self._slots})
        self._values = {
            field: [value, constant_of(field)] for field, value in self._apart.items() if field.role is not Role.GUARD
        }
        self._values |= {field: list(range(1 << field.bits.width)) for field in variant.fields if _may_select(field)}
        self._seen: dict[str, dict[int, Use]] = {slot.name: {} for slot in self._slots}
        self._asked: set[int] = set()
        self._first = self._first_words()
        self.unexplained: set[str] = set()
        """Marked registers that belong to no operand."""

    def learn(self) -> Generator[list[int], list[Marks], dict[str, Finding | None]]:
        """By the operand's field. None where no few fields explain its use, or no word shows it."""
        words = self._first
        findings: dict[str, Finding | None] = dict.fromkeys(self._seen)
        tried: set[tuple[Field, ...]] = {()}
        for _ in range(_MOST_ROUNDS):
            while words:
                words = yield from self._ask(words)
            findings = {name: self._explain(name) for name in self._seen}
            untried = list(dict.fromkeys(f.selectors for f in findings.values() if f and f.selectors not in tried))
            tried.update(untried)
            if not (words := self._new(word for selectors in untried for word in self._every_case(selectors))):
                return findings
        return dict.fromkeys(findings)

    def _ask(self, words: list[int]) -> Generator[list[int], list[Marks], list[int]]:
        """Returns the words to ask in place of those whose operands ran into each other."""
        self._asked.update(words)
        instead = []
        for word, marks in zip(words, (yield words), strict=True):
            if alone := self._each_alone(word, marks):
                instead += alone
            elif not self._general.outcome(word).unknown:
                self._observe(word, marks)
        return self._new(instead)

    def _each_alone(self, word: int, marks: Marks) -> list[int]:
        """If a run of registers reaches the next operand: a word for each operand, with RZ for the others."""
        runs = {field: _numbered(field).get(field.bits.extract(word)) for field in self._apart}
        firsts = {field: run[1] for field, run in runs.items() if run and run[0] == "R"}
        if len(firsts) < 2 or not any(f"R{first - 1}" in marked for first in firsts.values() for marked in marks):
            return []
        zeros = sum(field.bits.deposit(constant_of(field)) for field in firsts)
        alone = [overwrite(word, _mask(firsts) & ~field.bits.mask, zeros) for field in firsts]
        return alone if all(map(self._is_legal, alone)) else []

    def _first_words(self) -> list[int]:
        """The example with its registers apart, then changed: in each field, in fields that are tied, and at random."""
        example = self._variant.example & ~REUSE.mask
        base = next(filter(self._is_legal, (example, *self._changes_to(example))), example)
        for value in self._variant.values:
            if isinstance(value.type, Integer) and value.type.relative:
                base &= ~value.bits.mask  # the next word
        base = self._with_registers_apart(base)
        words = [base, *self._changes_to(base)]
        for value in (*self._variant.values, *self._variant.legal):
            tied = [field for field in value.fields if field in self._values]
            if len(tied) > 1 and prod(len(self._values[field]) for field in tied) <= _MOST_TIED_CASES:
                words += (base & ~_mask(tied) | bits for bits in self._cases(tied))
        return self._new([*words, *self._walk(base)])

    def _walk(self, word: int) -> Iterator[int]:
        for _ in range(_WALK):
            for field in self._random.sample(list(self._values), min(len(self._values), _CHANGES_PER_STEP)):
                word = self._if_legal(field.bits.replace(word, self._random.choice(self._values[field])), word)
            yield word

    def _with_registers_apart(self, word: int) -> int:
        for field, number in self._apart.items():
            word = self._if_legal(field.bits.replace(word, number), word)
        return word

    def _changes_to(self, word: int) -> Iterator[int]:
        return (field.bits.replace(word, value) for field, values in self._values.items() for value in values)

    def _every_case(self, selectors: tuple[Field, ...]) -> Iterator[int]:
        """The other fields are random, so that one which also bears on a use comes to light."""
        pool = [self._with_registers_apart(word) for word in self._walk(self._first[0])]
        mask = _mask(selectors)
        for bits in self._cases(selectors):
            others = [*self._random.sample(pool, len(pool)), *self._first]
            legal = filter(self._is_legal, (word & ~mask | bits for word in others))
            yield from (word for _, word in zip(range(_WORDS_PER_CASE), legal, strict=False))

    def _cases(self, fields: Sequence[Field]) -> Iterator[int]:
        return map(sum, product(*([field.bits.deposit(value) for value in self._values[field]] for field in fields)))

    def _new(self, words: Iterable[int]) -> list[int]:
        return [word for word in dict.fromkeys(words) if word not in self._asked and self._is_legal(word)]

    def _is_legal(self, word: int) -> bool:
        found = identify(self._target, word, _CONTEXT)
        return found is not None and found[0] is self._variant

    def _if_legal(self, word: int, otherwise: int) -> int:
        return word if self._is_legal(word) else otherwise

    def _observe(self, word: int, marks: Marks) -> None:
        """A field may be printed twice, as `tmem[UR4], idesc[UR5]`: then each of its operands has the last's count."""
        firsts: dict[str, list[tuple[str, int | None]]] = {}
        for slot in self._slots:
            for file, first, _ in slot.registers(word, _CONTEXT):
                firsts.setdefault(slot.name, []).append((file, first))
        left = [set(marked.difference(self._general.outcome(word).unnamed)) for marked in marks]
        for name, places in firsts.items():
            file, numbers = places[0][0], sorted(first or 0 for _, first in places)
            counts = [_run(marked, file, numbers[0], numbers[-1]) for marked in marks]
            self._seen[name][word] = Use(*counts)
            for names, length in zip(left, counts, strict=True):
                names -= {f"{file}{first + offset}" for first in numbers for offset in range(length)}
        self.unexplained.update(*left)

    def _explain(self, name: str) -> Finding | None:
        """By the fields whose change alone changes the use, and the fewest more that it takes."""
        seen = self._seen[name]
        candidates = [field for field in self._values if field.name != name]
        certain = {field for field in candidates if _uses_by(~field.bits.mask, seen) is None}
        others = [field for field in candidates if field not in certain]
        for more in chain.from_iterable(combinations(others, size) for size in range(_MOST_GUESSED + 1)):
            selectors = tuple(field for field in candidates if field in certain or field in more)
            if uses := _uses_by(_mask(selectors), seen):
                cases = {tuple(field.bits.extract(bits) for field in selectors): use for bits, use in uses.items()}
                return Finding(selectors, cases)
        return None


def _mask(fields: Iterable[Field]) -> int:
    return sum(field.bits.mask for field in fields)


def _uses_by(mask: int, seen: Mapping[int, Use]) -> dict[int, Use] | None:
    """The use for each value of these bits, or None if they do not decide it."""
    uses: dict[int, Use] = {}
    return uses if all(uses.setdefault(word & mask, use) == use for word, use in seen.items()) else None


def constant_of(field: Field) -> int:
    """The value that stands for RZ, PT or their like."""
    assert isinstance(field.type, Register)
    return next(value for value in range(1 << field.bits.width) if not field.type.registers(value, _CONTEXT))


def _may_select(field: Field) -> bool:
    if isinstance(field.type, Register) or field.name.endswith(("_not", "_neg", "_abs", "_inv")):
        return False
    return field.role in (Role.MODIFIER, Role.OPERAND) and field.bits.width <= _WIDEST_SELECTOR


def _registers_apart(fields: Iterable[Field]) -> dict[Field, int]:
    """A value for each field, so that no operand starts inside another that has its direction."""
    by_file: dict[str, list[Field]] = {}
    for field in sorted(fields, key=lambda field: (field.name in _WIDEST_OPERANDS, field.name)):
        by_file.setdefault(next(iter(_numbered(field).values()))[0], []).append(field)
    values = {}
    for file, own in by_file.items():
        start, step = _PLACES.get(file, (0, 1))
        for field, number in zip(own, count(start, step), strict=False):
            values[field] = next(value for value, run in _numbered(field).items() if run[1] == number)
    return values


@cache
def _numbered(field: Field) -> Mapping[int, tuple[str, int, int]]:
    assert isinstance(field.type, Register)
    return {value: run for value in range(1 << field.bits.width) for run in field.type.registers(value, _CONTEXT)}


def _run(marked: frozenset[str], file: str, first: int, last: int) -> int:
    """How many registers are marked from `last` on. A run that reaches `first` from below is another operand's."""
    if file.endswith("P"):
        return int(f"{file}{last}" in marked)
    if f"{file}{first - 1}" in marked:
        return 0
    return next(length for length in count() if f"{file}{last + length}" not in marked)
