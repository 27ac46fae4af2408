"""Read ports, bank swizzles and what else a group may not do. The first groups are the guide's examples."""

import re

import pytest
from isaview.analysis.function import Function, Piece
from isaview.codec.registry import programs_of
from isaview.listing.functions import Opener

CLASH = "0 x: MUL R0.x, R1.x, R2.x{}\n  y: MUL R0.y, R3.x, R1.y{}\n  z: MUL R0.z, R2.x, R1.y{}"
SIX = "0 x: MUL R12.x, R1.y, R2.y\n  y: MUL R12.y, R3.y, R4.y\n  z: MUL R12.z, R5.y, R6.y"
DEFAULTS = CLASH.format(*[" VEC_012"] * 3)


def found(text):
    [function] = Opener("r700").of_text(text)
    return [(own.line, own.cause, own.rule, own.severity) for own in function.hazards]


def test_a_clash_names_both_lines_and_swizzles_that_work():
    assert found(CLASH.format(" VEC_012", " VEC_201", " VEC_102")) == []
    [function] = Opener("r700").of_text(DEFAULTS)
    [hazard] = function.hazards
    assert hazard[:3] == (1, 0, "bank-swizzle")
    advised = {slot: name for name, slot in re.findall(r"`(\w+)` in slot (.)", hazard.fix)}
    assert found(CLASH.format(*(f" {advised.get(slot, 'VEC_012')}" for slot in "xyz"))) == []


def test_a_square_takes_one_port():
    squares = "0 x: MUL R0.x, R1.x, R1.x VEC_012\n  y: MUL R0.y, R1.y, R1.y VEC_102\n  z: MUL R0.z, R2.y, R2.x VEC_012"
    assert found(squares) == []


@pytest.mark.parametrize(("swizzle", "is_legal"), [("210", False), ("122", True), ("212", True), ("221", False)])
def test_two_constants_leave_slot_t_the_last_cycle(swizzle, is_legal):
    text = f"0 x: MOV R0.x, 0.0f VEC_012\n  t: MULADD R5.x, C0.x, C0.y, R1.z SCL_{swizzle}"
    assert found(text) == ([] if is_legal else [(1, None, "bank-swizzle", "error")])


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (SIX, "read-ports"),
        (f"ALU:\n{SIX}\nEXP_DONE: PIX0, R0", "read-ports"),
        ("0 x: ADD R0.x, C0.x, C0.z\n  y: MOV R0.y, C1.y", "constants"),
        ("0 x: MOV R0.x, R1.x\n  t: MULADD R5.x, C0.x, 0.5f, 1.0f", "constants"),
    ],
)
def test_a_group_that_no_swizzle_mends_is_refused_and_found(r700, text, rule):
    assert len(r700.errors(text)) == 1
    assert [own[2:] for own in found(text)] == [(rule, "error")]


def test_reductions_unlocked_constants_and_co_issue():
    assert found("0 x: DOT4 R0.x, R1.x, R2.x\n  y: DOT4 ____, R1.y, R2.y") == [(0, None, "reduction", "error")]
    assert found("ALU: KCACHE0(CB1:0-15)\n0 x: MOV R0.x, KC0[16].x\nEXP_DONE: PIX0, R0") == [
        (1, None, "constants", "error")
    ]
    assert found("0 x: PRED_SETE ____, R0.x, R1.x\n  y: PRED_SETE ____, R0.y, R1.y") == [(1, 0, "co-issue", "error")]


def test_the_assembler_chooses_only_what_is_left_out(r700):
    assert found(CLASH.format("", "", "")) == []
    lines = r700.decode(r700.assemble(CLASH.format("", " VEC_210", "")), "alu")
    assert lines[1].text.endswith("VEC_210")
    assert "no choice" in r700.errors(CLASH.format(" VEC_012", " VEC_012", ""))[0].error


def test_a_patched_instruction_gets_a_swizzle_that_fits_its_group(r700):
    lines = r700.decode(r700.assemble("0 x: MUL R0.x, R1.x, R2.x\n  y: MOV R0.y, R1.y"), "alu")
    data = programs_of(r700.target).retype(lines[1], "y: MOV R0.y, R3.x")
    assert Function(r700.target, None, [Piece(0, data)], "alu").hazards == []
    assert data[:8] == lines[0].data


@pytest.mark.parametrize("text", [DEFAULTS, re.sub(r"(?m)$", " VEC_012", SIX)])
def test_exact_text_keeps_a_group_that_cannot_work(r700, text):
    data = r700.assemble(text)
    exact = [line.exact for line in r700.decode(data, "alu")]
    assert r700.assemble("\n".join(line.strip() for line in exact)) == data
    stored = "".join(f"    {line.removesuffix(' VEC_012')}\n" for line in exact)  # as `--exact` once wrote it
    assert "VEC" not in stored
    assert r700.assemble(stored) == data
