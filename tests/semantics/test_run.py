"""Running code through Python and the command. R700 stands in for what all families share."""

import json
import shutil
from random import Random

import isaview
import pytest
from isaview.cli.main import main
from isaview.families.r700.derive.semantics import measure_semantics
from isaview.isa.target import find_target

COPY = "x: MOV R2.x, R1.x"


@pytest.mark.parametrize(
    ("value", "first_lanes"),
    [
        (7, [7, 7]),
        (-1, [0xFFFFFFFF] * 2),
        (1.5, [0x3FC00000] * 2),
        (range(64), [0, 1]),
        (" 0X1F ", [31, 31]),
        ("010", [10, 10]),
        ("1, 2.0", [1, 0x40000000]),
        ("[1, -inf]", [1, 0xFF800000]),
        ("Lane * 4 + 1", [1, 5]),
        ("f32(lane)", [0, 0x3F800000]),
        ("lane * 0.5", [0, 0x3F000000]),
        ("lane / 2", [0, 0]),
        ("f32(lane / 2)", [0, 0x3F000000]),
        ("f32(-lane)", [0, 0xBF800000]),
        ("f32(-0)", [0x80000000] * 2),
        ("1.05E1 - (lane ^ 1) * .5f", [0x41200000, 0x41280000]),
        ("f16(1 / 4, lane + 0x1e)", [0x4F803400, 0x4FC03400]),
        ("f16(0.5, -2)", [0xC0003800] * 2),
    ],
)
def test_values(value, first_lanes):
    assert isaview.run("r700", COPY, {"r1.X": value})["R2.x"][:2] == first_lanes


@pytest.mark.parametrize(
    ("registers", "reason"),
    [
        ({"R999.x": 1}, "not a register"),
        ({"R1.x": 1 << 32}, "does not fit in 32 bits"),
        ({"R1.x": [1, 2, 3]}, "it has 3 values"),
        ({"R1.x": "1/0"}, "divides by zero"),
        ({"R1.x": "1.5 / lane"}, "divides by zero"),
        ({"R1.x": "1e9999 / lane"}, "divides by zero"),
        ({"R1.x": "lane & 1.5"}, "not a 64-bit integer"),
        ({"R1.x": "$0 + 1.5"}, "expected a number"),
        ({"R1.x": "one"}, "expected a number"),
        ({"R1.x": None}, "R1.x"),
        ({"C0.x": range(64)}, "the lanes share it"),
    ],
)
def test_bad_values(registers, reason):
    with pytest.raises(isaview.UserError, match=reason):
        isaview.run("r700", COPY, registers)


def test_a_group_reads_before_it_writes_and_a_predicate_chooses_lanes():
    code = """
        0 x: MOV R1.x, R1.y
          y: MOV R1.y, R1.x
          z: PRED_SETGT_INT ____, R1.x, 1 UPDATE_PRED
        1 x: ADD_INT R3.x, PV.y, R9.x PRED_SEL_ONE
    """
    written = isaview.run("r700", code, {"R1.x": "lane", "R1.y": 50, "R3.x": 9})
    assert (written["R1.x"][:2], written["R1.y"][:2], written["R3.x"][:4]) == ([50, 50], [0, 1], [9, 9, 2, 3])
    assert (written.assumed, written.notes) == (["R9.x"], [])


def test_an_approximation_says_so_and_a_texture_stops_the_run(capsys):
    code = "00 ALU:\n0 t: RECIP_IEEE R0.x, R1.x\n01 TEX:\n1 SAMPLE R0, R0.xy0x, t0, s0\nEND_OF_PROGRAM"
    assert main(["run", "--arch", "r700", "--json", "--set", "R1.x=4.0", code]) == 1
    result = json.loads(capsys.readouterr().out)
    assert result["registers"]["R0.x"] == [0x3E800000] * 64
    assert [note["kind"] for note in result["notes"]] == ["approximate"]
    assert result["stopped"]["text"].startswith("TEX")


@pytest.mark.skipif(not shutil.which("lli-22"), reason="needs llvm-22")
def test_r700_agrees_with_the_cpu():
    figure = measure_semantics(find_target("r700"), Random(22), 40, set())
    assert figure.total > 30 and not figure.failures
