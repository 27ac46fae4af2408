"""Learns which words share a layout, and what their remaining bits print.

The unknowns are every bit outside the layout's fields and, for each field, which class its value is in (RZ,
zero, a power of two). They fall into groups that act independently: each group is tabulated with all others as
they are in the base word, and a word's tokens are the base's plus each group's change. Fresh words test that
claim, and every word that breaks it joins groups or refines classes, until none does.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from math import prod
from random import Random

from ....isa.bits import Bits, overwrite
from .layout import Layout
from .logic import support
from .oracle import UNDEFINED, Notebook, Task
from .tokens import Reader, Reading
from .word import ALL, BODY, CONTROL, OPCODE, REUSE, STALL_AND_YIELD, WIDTH, single_bits

_LARGEST_TABLE = 1 << 13
_SMALL_FIELD = 8  # bits; every value of such a field is tried, unless it is a register
_MOST_CONTEXTS = 8
_TESTS_A_ROUND = 200
_CLEAN_ROUNDS = 2
_MOST_ROUNDS = 40
_SHRUNK_AT_ONCE = 12


@dataclass
class Classes:
    """The values of a field, sorted by how the text around them behaves. Those not listed are ordinary."""

    bits: Bits
    ordinary: int
    tried: list[int]
    contexts: list[int]  # the words in which they were tried
    leader: dict[int, int] = field(default_factory=dict)  # a special value, and the lowest that acts alike

    @property
    def leaders(self) -> list[int]:
        return [self.ordinary, *sorted(set(self.leader.values()))]

    def members(self, leader: int) -> list[int]:
        return sorted(value for value, its_leader in self.leader.items() if its_leader == leader)


@dataclass
class Group:
    mask: int
    table: dict[int, Reading | None] = field(default_factory=dict)  # None: the word is not in this region

    def legal(self) -> dict[int, Reading]:
        return {value: reading for value, reading in self.table.items() if reading}


class Region:
    def __init__(self, layout: Layout, notebook: Notebook, random: Random) -> None:
        self.layout, self.base = layout, layout.base
        self.reader = Reader(layout)
        self.classes = [
            Classes(bits, bits.extract(self.base), _values_to_try(layout, bits), [self.base]) for bits in layout.fields
        ]
        self.modes = ALL & ~OPCODE.mask & ~layout.field_mask
        self.groups = [Group(mask) for mask in (*single_bits(self.modes), *(bits.mask for bits in layout.fields))]
        self.readings: dict[int, Reading | None] = {}  # of canonical words
        self.unexplained: list[int] = []  # words that it claims, and gets wrong
        self._notebook, self._random = notebook, random
        self._pinned = 0  # held at the base's value, because the table would be too large
        self._lookups: list[tuple[int, dict[int, int | None]]] = []
        self._legal_values: list[tuple[int, list[int]]] = []
        self._inert = 0

    def learn(self, real_words: Sequence[int]) -> Task[None]:
        yield from self._classify(self.classes)
        self._join(STALL_AND_YIELD.mask | REUSE.mask & self.modes)
        yield from self._tabulate()
        yield from self._join_pairs()
        yield from self.refine(real_words)

    def refine(self, suspects: Sequence[int]) -> Task[None]:
        clean_rounds = 0
        for _ in range(_MOST_ROUNDS):
            words = [*suspects, *(self._test_word() for _ in range(_TESTS_A_ROUND))]
            neighbours = [self._neighbour() for _ in range(_TESTS_A_ROUND)]
            canonical = list(dict.fromkeys(map(self.canonical, words + neighbours)))
            yield from self._evaluate(canonical, also=words)
            mispredicted = [word for word in canonical if self._is_mispredicted(word)]
            misprinted = [word for word in words if self._is_misprinted(word)]
            self.unexplained = mispredicted + misprinted
            if mispredicted:
                yield from self._join_causes(mispredicted)
            elif misprinted and not (yield from self._refine_classes(misprinted)):
                return
            clean_rounds = 0 if self.unexplained else clean_rounds + 1
            if clean_rounds == _CLEAN_ROUNDS:
                return
            suspects = [*self.unexplained, *(suspects if self.unexplained else ())]
            suspects = list(dict.fromkeys(suspects))
            yield from self._tabulate()

    def canonical(self, word: int) -> int:
        """The word with each field at the leader of its value's class."""
        canonical = overwrite(word, self.layout.field_mask, self.base)
        for classes in self.classes:
            if classes.leader and (value := classes.bits.extract(word)) in classes.leader:
                canonical = classes.bits.replace(canonical, classes.leader[value])
        return canonical

    def contains(self, word: int) -> bool:
        return self._predict(self.canonical(word)) is not None

    def is_explained(self, word: int) -> bool:
        """Whether the tables give the reading that this evaluated word had."""
        return word == self.canonical(word) and not self._is_mispredicted(word)

    def sample(self, random: Random) -> int:
        """A word of the region, with special values often."""
        word = overwrite(self.base, self._inert, random.getrandbits(WIDTH))
        for mask, values in self._legal_values:
            word = overwrite(word, mask, random.choice(values))
        for classes in self.classes:
            leader = classes.bits.extract(word)
            if leader != classes.ordinary:
                value = random.choice(classes.members(leader))
            elif (value := random.getrandbits(classes.bits.width)) in classes.leader:
                value = leader
            word = classes.bits.replace(word, value)
        return word

    def variables(self, mask: int) -> list[tuple[int, list[int]]]:
        """The mask and the values of each unknown within `mask`."""
        bits = [(bit, [0, bit]) for bit in single_bits(mask & self.modes)]
        inside = [classes for classes in self.classes if classes.bits.mask & mask]
        return bits + [(c.bits.mask, [c.bits.deposit(leader) for leader in c.leaders]) for c in inside]

    def support(self, table: Mapping[int, Hashable], mask: int) -> int:
        """The unknowns within `mask` that the table's output depends on."""
        return support(table, [variable for variable, _ in self.variables(mask)])

    def legal_values(self, group_mask: int) -> list[int]:
        return sorted(next(group for group in self.groups if group.mask == group_mask).legal())

    # Reading and predicting

    def _evaluate(self, words: Iterable[int], also: Iterable[int] = ()) -> Task[None]:
        """A word is in the region only if its twin, with ordinary values in all fields, prints every atom."""
        twins = {w: overwrite(w, self.layout.field_mask, self.base) for w in words if w not in self.readings}
        yield from self._notebook.ask([*twins, *twins.values(), *also])
        for word, twin in twins.items():
            if twin not in self.readings:
                reading = None if (twin ^ self.base) & self._pinned else self._read(twin)
                self.readings[twin] = reading if reading and reading.is_complete else None
            if word != twin:
                self.readings[word] = self._read(word) if self.readings[twin] else None

    def _read(self, word: int) -> Reading | None:
        answer = self._notebook[word]
        return self.reader.read(word, answer) if answer.is_legal else None

    def _predict(self, canonical: int) -> int | None:
        tally = self._base_tally
        for mask, changes in self._lookups:
            if (change := changes[canonical & mask]) is None:
                return None
            tally += change
        return tally

    def _is_mispredicted(self, canonical: int) -> bool:
        reading = self.readings[canonical]
        return self._predict(canonical) != (reading.tally if reading else None)

    def _prints_like(self, word: int, reading: Reading | None) -> bool:
        text, address = self._notebook[word]
        return self.reader.render(reading, word, address) == text if reading else not self._read(word)

    def _is_misprinted(self, word: int) -> bool:
        reading = self.readings[self.canonical(word)]
        return reading is not None and not self._prints_like(word, reading)

    def _tabulate(self) -> Task[None]:
        empty = [group for group in self.groups if not group.table]
        values = [[sum(picked) for picked in product(*(v for _, v in self.variables(g.mask)))] for g in empty]
        words = [[overwrite(self.base, g.mask, v) for v in listed] for g, listed in zip(empty, values, strict=True)]
        yield from self._evaluate([self.base, *(word for listed in words for word in listed)])
        for group, listed in zip(empty, words, strict=True):
            group.table = {word & group.mask: self.readings[word] for word in listed}
        base = self.readings[self.base]
        assert base, "the layout was checked on its base"
        self._base_tally = base.tally
        active = [group for group in self.groups if any(reading is not base for reading in group.table.values())]
        self._inert = self.modes & ~sum(group.mask for group in active)
        self._lookups = [
            (group.mask, {value: r.tally - base.tally if r else None for value, r in group.table.items()})
            for group in sorted(active, key=lambda group: len(group.legal()) / len(group.table))
        ]
        self._legal_values = [(group.mask, list(group.legal())) for group in self.groups if group.mask & ~self._inert]

    # Choosing words to test

    def _test_word(self) -> int:
        """Values that are ordinary so far may be special together, as in IMAD.IADD."""
        word, random = self.sample(self._random), self._random
        rate = random.choice((0, 0.3, 0.7))
        for classes in self.classes:
            if random.random() < rate:
                ones = (1 << classes.bits.width) - 1
                word = classes.bits.replace(word, random.choice((ones, ones, 0, 1, random.choice(classes.tried))))
        return word

    def _neighbour(self) -> int:
        """A word near the region, to find what it wrongly leaves out and what other variants there are."""
        word, random = self.sample(self._random), self._random
        for _ in range(random.randint(1, 2)):
            group = random.choice(self._legal_values)[0] if random.random() < 0.7 else 0
            run = (1 << random.randint(1, 6)) - 1 << random.randrange(WIDTH)
            word = overwrite(word, (group or run) & self.modes, random.getrandbits(WIDTH))
        return word if random.random() < 0.3 else overwrite(word, self.layout.field_mask, self.base)

    # Joining groups

    def _join(self, mask: int) -> None:
        mask &= ~self._pinned
        joined = [group for group in self.groups if group.mask & mask]
        union = sum(group.mask for group in joined)
        if len(joined) < 2:
            return
        if prod(len(values) for _, values in self.variables(union)) > _LARGEST_TABLE:
            # Modifiers that change the scheduling rules go first; otherwise the smallest group.
            modifiers = [group.mask & self.modes & ~CONTROL for group in joined if group.mask & self.modes & ~CONTROL]
            self._pin(sum(modifiers) if union & CONTROL else min(modifiers, key=int.bit_count, default=0))
            return
        self.groups = [group for group in self.groups if not group.mask & mask] + [Group(union)]

    def _pin(self, mask: int) -> None:
        """Gives up the other values of these bits; they become regions of their own."""
        self._pinned |= mask
        self.readings = {w: None if (w ^ self.base) & mask else r for w, r in self.readings.items()}
        parts = [part for group in self.groups if group.mask & mask and (part := group.mask & ~mask)]
        self.groups = [g for g in self.groups if not g.mask & mask] + [Group(m) for m in (*parts, *single_bits(mask))]

    def _join_pairs(self) -> Task[None]:
        bits = single_bits(BODY & self.modes & ~self._inert)
        pairs = list(combinations(bits, 2))
        yield from self._evaluate(self.base ^ one ^ other for one, other in pairs)
        marks = {bit: self._undefined_marks(self.base ^ bit) for bit in bits}
        causes = []
        for one, other in pairs:
            word = self.base ^ one ^ other
            # Two bits of one enumeration change its INVALID number, even where no pair of flips is legal.
            first, second = marks[one], marks[other]
            both = self._undefined_marks(word) if first is not None and second is not None else None
            if self._is_mispredicted(word) or (
                both is not None and both != (first or Counter()) + (second or Counter())
            ):
                causes.append(one | other)
        for mask in causes:
            self._join(mask)
        yield from self._tabulate()

    def _undefined_marks(self, word: int) -> Counter[str] | None:
        answer = self._notebook[word]
        reading = self.reader.read(word, answer) if answer.text else None
        return Counter(UNDEFINED.findall(answer.text)) if reading and reading.is_complete else None

    def _join_causes(self, mispredicted: list[int]) -> Task[None]:
        """Shrinks wrong words towards the base, and joins the groups that each cannot do without."""
        words = sorted(mispredicted, key=lambda word: len(self._changed_groups(word)))[:_SHRUNK_AT_ONCE]
        causes: list[int] = []
        while not causes:
            resets = [[overwrite(w, mask, self.base) for mask in self._changed_groups(w)] for w in words]
            yield from self._evaluate(word for listed in resets for word in listed)
            attempts = []
            for word, listed in zip(words, resets, strict=True):
                spare = [word ^ reset for reset in listed if self._is_mispredicted(reset)]
                self._random.shuffle(spare)
                if spare:
                    attempts.append([word ^ sum(spare[:count]) for count in range(len(spare), 0, -1)])
                else:
                    causes.append(word ^ self.base)
            if not causes:
                yield from self._evaluate(word for listed in attempts for word in listed)
                words = [next(filter(self._is_mispredicted, listed)) for listed in attempts]
        for mask in causes:
            self._join(mask)

    def _changed_groups(self, word: int) -> list[int]:
        return [group.mask for group in self.groups if (word ^ self.base) & group.mask]

    # Sorting values into classes

    def _classify(self, fields: Sequence[Classes]) -> Task[None]:
        yield from self._notebook.ask(
            classes.bits.replace(context, value)
            for classes in fields
            for context in classes.contexts
            for value in (classes.ordinary, *classes.tried)
        )
        for classes in fields:
            usual = [self._read(classes.bits.replace(context, classes.ordinary)) for context in classes.contexts]
            leaders: dict[tuple[Reading | bool | None, ...], int] = {}
            classes.leader = {}
            for value in sorted(classes.tried):
                words = [classes.bits.replace(context, value) for context in classes.contexts]
                acts = tuple(self._prints_like(w, r) or self._read(w) for w, r in zip(words, usual, strict=True))
                if any(act is not True for act in acts):
                    classes.leader[value] = leaders.setdefault(acts, value)
            next(group for group in self.groups if group.mask & classes.bits.mask).table = {}

    def _refine_classes(self, misprinted: list[int]) -> Task[bool]:
        """Finds the fields whose values made a word print wrongly, and sorts their values again beside it."""
        word = misprinted[0]
        canonical = self.canonical(word)
        without = [overwrite(word, classes.bits.mask, canonical) for classes in self.classes]
        alone = [overwrite(canonical, classes.bits.mask, word) for classes in self.classes]
        yield from self._notebook.ask(without + alone)
        blamed = [(c, context) for c, context in zip(self.classes, alone, strict=True) if self._is_misprinted(context)]
        if not blamed:
            blamed = [(c, word) for c, rest in zip(self.classes, without, strict=True) if not self._is_misprinted(rest)]
        blamed = [(classes, context) for classes, context in blamed if len(classes.contexts) < _MOST_CONTEXTS]
        for classes, context in blamed:
            classes.contexts.append(context)
            if (value := classes.bits.extract(word)) not in classes.tried:
                classes.tried = (
                    list(range(1 << classes.bits.width))
                    if classes.bits.width <= _SMALL_FIELD
                    else [*classes.tried, value]
                )
        yield from self._classify([classes for classes, _ in blamed])
        return bool(blamed)


def _values_to_try(layout: Layout, bits: Bits) -> list[int]:
    ones = (1 << bits.width) - 1
    is_register = any(atom.bits == bits and atom.kind in ("R", "UR") for atom in layout.atoms)
    if is_register:
        return [0, 1, ones - 1, ones]
    if bits.width <= _SMALL_FIELD:
        return list(range(ones + 1))
    # Powers of two choose spellings (IMAD.SHL), and a mask of low bits may be a default (R2P's 0xff).
    return sorted({ones, *single_bits(ones), *(bit - 1 for bit in single_bits(ones))})
