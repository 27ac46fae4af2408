"""The fuzzers' checks on a fixed sample of mutated seeds. It also keeps the fuzzers working."""

from random import Random

import pytest

from fuzz.checks import CHECKS
from fuzz.mutations import mutated
from fuzz.plans import PLANS, modules
from fuzz.seeds import SEEDS


@pytest.mark.parametrize("name", CHECKS)
def test_mutated_samples_are_handled_or_refused(name):
    random, seeds = Random(name), list(SEEDS[name]())
    for _ in range(40 if name == "writers" else 120):
        data = random.choice(seeds)
        for _ in range(random.randint(1, 3)):
            data = mutated(name, random, data, seeds)
        CHECKS[name](data)


def test_each_plan_watches_modules_that_exist():
    names = modules()
    assert not [
        start for plan in PLANS.values() for start in plan.watched if not any(n.startswith(start) for n in names)
    ]
