"""Covers one opcode with regions: every legal word that none of them holds seeds the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from ....isa.bits import Bits, overwrite
from .atoms import mnemonic_of, split
from .layout import Unlearnable, learn_layout
from .oracle import UNDEFINED, Notebook, Task
from .region import Region
from .word import BODY, WIDTH, random_word, single_bits

_RANDOM_WORDS = 600
_REAL_WORDS_TESTED = 300  # on each region; all of them are seeds
_SELECTOR_PROBES = 1 << 14
_TRIES_OF_A_SELECTOR = 8
_MOST_REGIONS = 80
_MOST_FAILURES = 8
_REPAIR_STEPS = 10
_REPAIR_BITS = 9
_OFFERED_AT_ONCE = 60


@dataclass
class Coverage:
    opcode: int
    regions: list[Region] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


class Explorer:
    def __init__(
        self, opcode: int, seeds: Sequence[int], real_words: Sequence[int], borrowed: Sequence[int] = ()
    ) -> None:
        """The borrowed words come last, so that they add what was missed and redraw nothing else."""
        self._borrowed = borrowed
        self._coverage = Coverage(opcode)
        self._random = Random(opcode)
        self._notebook = Notebook()
        self._real_words = real_words[:: len(real_words) // _REAL_WORDS_TESTED + 1]
        self._selectors = 0
        self._failures: dict[int, str] = {}
        self._seeds = [*(random_word(opcode, self._random) for _ in range(_RANDOM_WORDS)), *seeds, *real_words]
        self._sorted_count = 0
        self._uncovered: dict[int, tuple[int, int]] = {}  # and how rich each is
        self._shapes_seen: set[tuple[str, ...]] = set()
        self._to_repair: dict[tuple[str, ...], int] = {}
        self._offered: set[tuple[int, int]] = set()

    def explore(self) -> Task[Coverage]:
        coverage = self._coverage
        yield from self._notebook.ask(self._seeds)
        while len(coverage.regions) < _MOST_REGIONS and len(self._failures) < _MOST_FAILURES:
            self._sort_new_answers()
            if (yield from self._grow_regions()):
                continue
            if self._uncovered:
                yield from self._learn_region()
            elif self._to_repair:
                self._shapes_seen.update(self._to_repair)
                words, self._to_repair = list(self._to_repair.values()), {}
                yield from self._repair(words)
            elif (selectors := self._selector_bits()) != self._selectors:
                self._selectors = selectors
                yield from self._try_selectors()
            elif self._borrowed:
                yield from self._notebook.ask(self._borrowed)
                self._borrowed = ()
            else:
                break
        coverage.failures += [reason for seed, reason in self._failures.items() if not self._is_covered(seed)]
        for region in coverage.regions:
            coverage.failures += [f"{self._notebook[word].text}: mispredicted" for word in region.unexplained[:1]]
        return coverage

    def _is_covered(self, word: int) -> bool:
        return any(region.contains(word) for region in reversed(self._coverage.regions))

    def _sort_new_answers(self) -> None:
        self._uncovered = {word: rich for word, rich in self._uncovered.items() if not self._is_covered(word)}
        for word, answer in islice(self._notebook.items(), self._sorted_count, None):
            if not answer.is_legal:
                if answer.text and (shape := _shape(answer.text)) not in self._shapes_seen:
                    self._to_repair.setdefault(shape, word)
            elif not self._is_covered(word):
                self._uncovered[word] = split(answer.text).richness
                self._shapes_seen.add(shape := _shape(answer.text))
                self._to_repair.pop(shape, None)
        self._sorted_count = len(self._notebook)

    def _grow_regions(self) -> Task[bool]:
        """Shows each region the uncovered words that have its layout: it may just have missed them."""
        for number, region in enumerate(self._coverage.regions):
            fresh = [word for word in self._uncovered if (number, word) not in self._offered]
            alike = (w for w in fresh if (r := region.reader.read(w, self._notebook[w])) and r.is_complete)
            offer = list(islice(alike, _OFFERED_AT_ONCE))
            if offer:
                yield from region.refine(offer)
            if any(map(region.contains, offer)):
                self._offered.update((number, word) for word in offer)
                return True
            self._offered.update((number, word) for word in fresh)
        return False

    def _learn_region(self) -> Task[None]:
        seed = max(self._uncovered, key=self._uncovered.__getitem__)
        # A neighbour may show an operand that this word leaves out. That one goes first.
        yield from self._notebook.ask(seed ^ bit for bit in single_bits(BODY))
        self._sort_new_answers()
        if max(self._uncovered.values()) > self._uncovered[seed]:
            return
        try:
            layout = yield from learn_layout(seed, self._notebook, self._random)
        except Unlearnable as reason:
            self._failures[seed] = f"{self._notebook[seed].text}: {reason}"
        else:
            region = Region(layout, self._notebook, self._random)
            yield from region.learn(self._real_words)
            self._coverage.regions.append(region)
        del self._uncovered[seed]

    def _selector_bits(self) -> int:
        """Bits that lead out of a region: a value that is illegal in one variant may be just what another needs."""
        selectors = self._selectors
        for region in self._coverage.regions:
            for bit in single_bits(BODY & region.modes):
                text = self._notebook[region.base ^ bit].text
                is_fixed_register = " ???" in text or "[???" in text
                if not is_fixed_register and not region.contains(region.base ^ bit):
                    selectors |= bit
        return selectors

    def _try_selectors(self) -> Task[None]:
        """Some variants need a dozen bits just so, which neither random words nor single flips come upon."""
        bits, random = Bits.of_mask(self._selectors), self._random
        count = min(_TRIES_OF_A_SELECTOR << bits.width, _SELECTOR_PROBES)
        values = range(count) if count >> bits.width else [random.getrandbits(bits.width) for _ in range(count)]
        regions = self._coverage.regions
        yield from self._notebook.ask(bits.replace(random.choice(regions).sample(random), value) for value in values)

    def _repair(self, words: list[int]) -> Task[None]:
        """Changes words that print INVALID until they are legal, by trying the bits that the mark depends on."""
        for _ in range(_REPAIR_STEPS):
            yield from self._notebook.ask(word ^ bit for word in words for bit in single_bits(BODY))
            options = [self._repair_options(word) for word in words]
            yield from self._notebook.ask(word for listed in options for word in listed)
            best = [min(listed, key=self._fault_count) for listed in options]
            words = [
                new for new, old in zip(best, words, strict=True) if 0 < self._fault_count(new) < self._fault_count(old)
            ]

    def _repair_options(self, word: int) -> list[int]:
        text = self._notebook[word].text
        marks = UNDEFINED.findall(text)
        mask = 0
        for bit in single_bits(BODY):
            flipped = self._notebook[word ^ bit].text
            if UNDEFINED.sub("", flipped) == UNDEFINED.sub("", text) and UNDEFINED.findall(flipped)[:1] != marks[:1]:
                mask |= bit
        bits = Bits.of_mask(mask)
        if bits.width <= _REPAIR_BITS:
            fills = [bits.replace(word, value) for value in range(1 << bits.width)]
        else:
            fills = [overwrite(word, mask, self._random.getrandbits(WIDTH)) for _ in range(1 << _REPAIR_BITS)]
        return fills + [word ^ bit for bit in single_bits(BODY)]

    def _fault_count(self, word: int) -> int:
        text = self._notebook[word].text
        return len(UNDEFINED.findall(text)) if text else WIDTH


def _shape(text: str) -> tuple[str, ...]:
    """What tells variants apart, roughly. An undefined operand counts, since it may hide a fixed register."""
    kinds = split(text).kinds[text.startswith("@") :]
    return mnemonic_of(text), *kinds, "?" * (text.count(" ???") + text.count("[???"))
