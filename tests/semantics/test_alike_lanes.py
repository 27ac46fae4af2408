"""Running a definition once for lanes that are alike gives what running each lane does."""

from random import Random

import pytest
from isaview.codec.registry import part_of
from isaview.isa.target import find_target
from isaview.semantics.examples import example_code
from isaview.semantics.machine import Machine
from isaview.semantics.registers import Registers
from isaview.semantics.run import run, run_on


def few_values(machine, name, random):
    values = [random.getrandbits(machine.width_of(name)) >> random.choice((0, 0, 27)) for _ in range(2)]
    return values[0] if machine.is_uniform(name) else random.choices(values, (7, 1), k=machine.lanes)


@pytest.mark.parametrize("arch", ["sm120", "gfx950", "gfx1200", "r700"])
def test_a_word_of_each_definition(arch):
    machine, random, seen = part_of(Machine, target := find_target(arch)), Random(arch), set()
    for variant in target.variants:
        codes = tuple(definition.code for definition in machine.definitions_of(variant))
        if not codes or codes in seen:
            continue
        seen.add(codes)
        code = example_code(target, [variant])
        given = {name: few_values(machine, name, random) for name in run(target, code, {}).assumed}
        registers = Registers(machine.lanes, machine.is_uniform, {**machine.initial_values(), **given})
        lane_by_lane = run_on(machine, registers, code, machine.execute, lambda: None)
        assert run(target, code, given).to_json() == lane_by_lane.to_json(), variant.key
    assert len(seen) > 30
