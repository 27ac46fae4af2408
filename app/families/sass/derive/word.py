"""The little that the prober assumes of every SASS word."""

from collections.abc import Iterable
from random import Random

from ....isa.bits import Bits, overwrite
from ....isa.target import Target, all_targets
from ..control import READ_BARRIER, STALL, WAIT, WRITE_BARRIER, YIELD

SIZE = 16
WIDTH = 8 * SIZE
ALL = (1 << WIDTH) - 1

OPCODE = Bits.parse("91,11:0")
LOW_OPCODE = 0xFFF
OPERATION = 0x1FF  # the rest of the opcode says which operands are registers, immediates or constants

STALL_AND_YIELD = Bits.of_mask(STALL.mask | YIELD.mask)
REUSE = Bits.parse("125:122")
SCHEDULING = STALL_AND_YIELD.mask | WRITE_BARRIER.mask | READ_BARRIER.mask | WAIT.mask
CONTROL = SCHEDULING | REUSE.mask
NO_BARRIERS = WRITE_BARRIER.mask | READ_BARRIER.mask
BODY = ALL & ~OPCODE.mask & ~CONTROL

# Nearly every opcode takes the first. A few take only a drain, or only the end of a group.
_STALLS = (0x11, 0x11, 0x11, 0x11, 0x11, 0x11, 0x00, 0x05)


def sm_of(target: Target) -> int:
    return int(target.id.removeprefix("sm"))


def shipped_targets() -> list[Target]:
    return [target for target in all_targets() if target.family == "sass"]


def by_opcode(words: Iterable[int]) -> dict[int, list[int]]:
    grouped: dict[int, list[int]] = {}
    for word in words:
        grouped.setdefault(OPCODE.extract(word), []).append(word)
    return grouped


def single_bits(mask: int) -> list[int]:
    return [1 << position for position in range(mask.bit_length()) if mask >> position & 1]


def random_word(opcode: int, random: Random) -> int:
    """Its bits are dense, sparse or even: many opcodes need a run of zeros or of ones."""
    bits = random.getrandbits(WIDTH)
    density = random.randrange(6)
    for _ in range(density if density < 4 else 0):
        bits &= random.getrandbits(WIDTH)
    if density == 4:
        bits |= random.getrandbits(WIDTH)
    return OPCODE.deposit(opcode) | bits & BODY | NO_BARRIERS | STALL_AND_YIELD.deposit(random.choice(_STALLS))


def mutate(word: int, random: Random) -> int:
    for _ in range(random.randint(1, 3)):
        if random.random() < 0.5:
            run = (1 << random.choice((8, 8, 8, 16, 24, 32))) - 1 << random.randrange(16, 72, 8)
        else:
            run = (1 << random.randint(1, 4)) - 1 << random.randrange(12, WIDTH - 3)
        word = overwrite(word, run & ~OPCODE.mask, random.choice((0, -1, random.getrandbits(WIDTH))))
    return word
