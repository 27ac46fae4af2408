"""Finds the opcodes that a target shares with the one that it extends, so that only the others need probing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from ....isa.bits import Bits, overwrite
from ....isa.fields import Role
from ....isa.model import Variant
from ....isa.target import Target
from ....isa.types.basic import Register
from .atoms import kind_of, split
from .oracle import Answer, Nvdisasm
from .word import ALL, CONTROL, OPCODE, REUSE, STALL_AND_YIELD, WIDTH, mutate, single_bits, sm_of

_WIDEST_ENUMERATED = 8  # bits
_WALK_ROUNDS = 3
_STEPS_A_VARIANT = 40
_SEEDS_COMPARED = 300
_MOST_COMBINATIONS = 512
_NOISY_WORDS = 300
_STALLS = (0x00, 0x01, 0x0C, 0x11, 0x16, 0x1B)  # with `yield` as the top bit


def shared_opcodes(
    parent: Target, nvdisasm: Nvdisasm, seeds: Mapping[int, Sequence[int]], borrowed: Sequence[int] = ()
) -> set[int]:
    """Of the opcodes in `seeds`, those for which nvdisasm gives the parent's answer to every word tried.

    The words are the seeds, the neighbours of each of the parent's examples, a random walk from legal ones,
    and the borrowed words.
    """
    theirs = Nvdisasm(sm_of(parent))
    variants: dict[int, list[Variant]] = defaultdict(list)
    for variant in parent.variants:
        if (opcode := OPCODE.extract(variant.default)) in seeds:
            variants[opcode].append(variant)
    randoms = {opcode: Random(f"inherit {opcode}") for opcode in variants}
    legal: dict[int, list[int]] = {opcode: [] for opcode in variants}

    def compare(words: list[int]) -> None:
        for word, ours, other in zip(words, nvdisasm.ask(words), theirs.ask(words), strict=True):
            if not agree(ours, other):
                legal.pop(OPCODE.extract(word), None)
            elif ours.is_legal and OPCODE.extract(word) in legal:
                legal[OPCODE.extract(word)].append(word)

    compare([word for opcode in legal for word in seeds[opcode][:: len(seeds[opcode]) // _SEEDS_COMPARED + 1]])
    compare([word for opcode in legal for variant in variants[opcode] for word in neighbours(variant)])
    for _ in range(_WALK_ROUNDS):
        compare([word for op, words in legal.items() for word in _walk(words, variants[op], randoms[op])])
    for words_of in (_schedules, _combinations, _noisy):
        compare([word for opcode in legal for variant in variants[opcode] for word in words_of(variant)])
    compare([word for word in borrowed if OPCODE.extract(word) in legal])
    return set(legal)


def neighbours(variant: Variant) -> Iterator[int]:
    """The example with each bit flipped, and with each value of each small field."""
    yield from (variant.example ^ bit for bit in (0, *single_bits(ALL & ~OPCODE.mask)))
    for field in variant.fields:
        if isinstance(field.type, Register):
            yield variant.example | field.bits.mask
        elif 1 < field.bits.width <= _WIDEST_ENUMERATED and field.name != "wait":
            yield from (field.bits.replace(variant.example, value) for value in range(1 << field.bits.width))


def _schedules(variant: Variant) -> Iterator[int]:
    """Stall, yield and reuse bits act together."""
    for stall, reuse in product(_STALLS, range(1 << REUSE.width)):
        yield REUSE.replace(STALL_AND_YIELD.replace(variant.example, stall), reuse)


def _combinations(variant: Variant) -> Iterator[int]:
    """The values of all modifiers together, and of the fields that share a table or a constraint."""
    tied = (value.bits.mask for value in (*variant.values, *variant.legal) if len(value.fields) > 1)
    random = Random(variant.key)
    for mask in sorted({variant.mask_of(Role.MODIFIER), *(mask for mask in tied if not mask & CONTROL)}):
        bits = Bits.of_mask(mask)
        values = random.sample(range(1 << bits.width), min(1 << bits.width, _MOST_COMBINATIONS))
        yield from (bits.replace(variant.example, value) for value in values)


def _noisy(variant: Variant) -> Iterator[int]:
    """A bit that the parent ignores may count here, and only beside some modifier: it does in `BRA.U.NOT_TID0`."""
    random, words = Random(variant.key), [variant.example, *_combinations(variant)]
    for _ in range(_NOISY_WORDS):
        noise = variant.mask_of(Role.UNUSED, *random.choice(((), (Role.OPERAND,))))
        yield overwrite(random.choice(words), noise, random.getrandbits(WIDTH))


def _walk(legal: Sequence[int], variants: Sequence[Variant], random: Random) -> Iterator[int]:
    """Mutants of legal words, and examples with modifiers changed together."""
    for variant in variants:
        for _ in range(_STEPS_A_VARIANT // 2):
            yield mutate(random.choice(legal or [variant.example]), random)
            changed = sum(f.bits.mask for f in variant.fields if f.role is Role.MODIFIER and random.random() < 0.6)
            yield overwrite(variant.example, changed, random.getrandbits(WIDTH))


def agree(one: Answer, other: Answer) -> bool:
    """A branch target may differ by as much as the word's address does."""
    if not (one.is_legal and other.is_legal):
        return one.is_legal == other.is_legal
    if one.text == other.text:
        return True
    first, second = split(one.text), split(other.text)
    return first.gaps == second.gaps and all(
        own == its
        or (kind_of(own) == kind_of(its) == "I" and int(own, 16) - int(its, 16) == one.address - other.address)
        for own, its in zip(first.atoms, second.atoms, strict=True)
    )
