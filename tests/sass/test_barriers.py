from isaview.asm.api import encode
from isaview.families.sass.barriers import setters_of_waits
from isaview.isa.target import find_target

PROGRAM = """
[B------:R-:W0:-:S01] S2R R0, SR_TID.X
[B------:R-:W0:-:S01] S2R R1, SR_TID.Y
[B------:R-:W1:-:S01] S2R R2, SR_TID.Z
[B0-----:R-:W0:-:S01] LDS R3, [R0]
[B01--4-:R-:W-:-:S01] MOV R4, R3
[B-1----:R-:W-:-:S01] MOV R5, R2
"""


def test_a_wait_points_at_what_set_its_barriers_since_the_last_wait():
    waits = setters_of_waits(encode(find_target("sm90"), PROGRAM))
    found = {at: {n: [s.address for s in setters] for n, setters in wait.items()} for at, wait in waits.items()}
    assert found == {0x30: {0: [0, 0x10]}, 0x40: {0: [0x30], 1: [0x20], 4: []}, 0x50: {1: [0x20]}}
