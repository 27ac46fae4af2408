"""A caller can cap the errors of a text, and stop its assembly."""

import pytest
from isaview.asm.api import encode
from isaview.codec.instruction import LineError
from isaview.codec.watch import Watch
from isaview.isa.target import find_target

TEXTS = [
    ("sm90", "", "MOV R1, R{}x"),
    ("sm90", "top:\n", "BRA top, {}"),
    ("vega", "", "v_mov_b32 v1, q{}"),
    ("r700", "", "FOO{}"),
    ("r700", "", "x: MOV R1.x, Q{}"),
    ("r700", "00 ALU:\n", "x: MOV R1.x, Q{}"),
    ("r700", "00 TEX:\n", "SAMPLE R1.xyzw, Q{}"),
    ("r700", "", ".bogus {}"),
]


def lines(head, line, count):
    return head + "\n".join(line.format(number) for number in range(count))


@pytest.mark.parametrize(("arch", "head", "line"), TEXTS)
def test_assembly_stops_after_the_most_errors(arch, head, line):
    steps = []
    results = encode(find_target(arch), lines(head, line, 500), watch=Watch(5, lambda: steps.append(1)))
    errors = [result for result in results if isinstance(result, LineError)]
    assert (len(errors), results[-1].error) == (6, "stopped here: more than 5 lines are bad")
    assert results == errors
    assert len(steps) < 20 or "BRA" in line  # whose label is resolved after all the lines are placed


@pytest.mark.parametrize(("arch", "head", "line"), TEXTS[:3])
def test_exactly_the_most_errors_are_all_reported(arch, head, line):
    text, target = lines(head, line, 5), find_target(arch)
    assert encode(target, text, watch=Watch(5)) == encode(target, text)


@pytest.mark.parametrize(("arch", "head", "line"), TEXTS[:-1])
def test_a_checkpoint_stops_the_work_by_raising(arch, head, line):
    steps = iter(range(3))
    with pytest.raises(StopIteration):
        encode(find_target(arch), lines(head, line, 50), watch=Watch(checkpoint=lambda: next(steps)))
