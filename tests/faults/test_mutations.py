"""The fuzzers' checks on a fixed sample of mutated seeds. It also keeps the fuzzers working."""

from random import Random

import pytest

from fuzz.checks import CHECKS
from fuzz.seeds import SEEDS


def mutated(random, seeds):
    data = bytearray(random.choice(seeds))
    for _ in range(random.randint(1, 3)):
        donor, at = random.choice(seeds), random.randrange(len(data) + 1)
        start = random.randrange(len(donor))
        piece = random.choice([b"", random.randbytes(1), donor[start : start + random.randint(1, 12)]])
        data[at : at + random.choice([0, 1, len(piece)])] = piece
    return bytes(data)


@pytest.mark.parametrize("name", CHECKS)
def test_mutated_samples_are_handled_or_refused(name):
    random, seeds = Random(name), list(SEEDS[name]())
    for _ in range(120):
        CHECKS[name](mutated(random, seeds))
