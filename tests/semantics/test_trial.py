"""What a page needs to try code: its inputs, its results in their formats, and its pictures."""

import pytest
from isaview.asm.api import encode
from isaview.isa.target import find_target
from isaview.semantics.display import spell_lanes
from isaview.semantics.examples import example_code
from isaview.semantics.pictures.byte_picks import Pick
from isaview.semantics.pictures.drawing import pictures_of
from isaview.semantics.pictures.truth_tables import expression_for
from isaview.semantics.trial import Trial


def tried(arch, text, typed=()):
    return Trial(list(encode(find_target(arch), text)), dict(typed))


def boxes(trial):
    return {box.name: (box.format, box.text) for box in trial.boxes if not box.is_state}


def shown(results):
    return {found.name: [(cell.lanes, cell.text) for cell in found.cells] for found in results}


def pictures(arch, text, typed=()):
    trial = tried(arch, text, typed)
    return pictures_of(trial.machine, trial.run.steps[0].instructions[0], trial.values_before(0))


def test_each_register_and_constant_that_is_read_has_a_box_in_its_format():
    trial = tried("sm90", "DFMA R0, R2, c[0x0][0x210], R2")
    assert boxes(trial) == {"R2:R3": ("f64", "1.5"), "c[0x0][0x210]:c[0x0][0x214]": ("f64", "2.5")}
    assert shown(trial.results(0)) == {"R0:R1": [("all lanes", "5.25")]}


def test_a_source_that_the_values_do_not_select_still_has_its_box():
    assert list(boxes(tried("r700", "x: CNDE_INT R0.x, R1.x, R2.x, R3.x"))) == ["R1.x", "R2.x", "R3.x"]


@pytest.mark.parametrize(("guard", "start"), [("@P3", "1"), ("@!P3", "0")])
def test_a_guard_starts_so_that_the_word_runs(guard, start):
    trial = tried("sm90", f"{guard} FADD R0, R1, R2")
    assert {box.name: box.text for box in trial.boxes}["P3"] == start
    assert shown(trial.results(0)) == {"R0": [("all lanes", "4.0")]}


def test_lanes_that_did_not_run_are_told_from_zeros():
    trial = tried("sm90", "@P0 MOV R0, RZ", {"P0": "1, 0"})
    assert shown(trial.results(0)) == {"R0": [("even lanes", "0"), ("odd lanes", "not written")]}


@pytest.mark.parametrize(
    ("text", "typed", "bits"),
    [
        ("FADD R0, R1, RZ", "2", "0x40000000"),
        ("FADD R0, R1, RZ", "0x2", "0x00000002"),
        ("FADD R0, R1, RZ", "-0", "0x80000000"),
        ("FADD R0, R1, RZ", " ", "0x3fc00000"),
        ("HADD2 R0, R1, RZ", "1", "0x3c003c00"),
        ("HADD2 R0, R1, RZ", "f16(1, -2)", "0xc0003c00"),
        ("MOV R0, R1", "2", "0x00000002"),
        ("MOV R0, R1", "2.0", "0x40000000"),
    ],
)
def test_a_plain_number_is_read_in_the_format_of_its_box(text, typed, bits):
    box = next(box for box in tried("sm90", text, {"R1": typed}).boxes if box.name == "R1")
    assert [cell.bits for cell in box.cells] == [bits]


def test_bad_input_is_told_at_its_box_and_nothing_runs():
    trial = tried("sm90", "IADD3 R0, R1, R2, RZ", {"R1": "1, 2, 3", "R2": "0x1ffffffff", "R9": "junk"})
    problems = {box.name: box.problem for box in trial.boxes if box.problem}
    assert problems.keys() == {"R1", "R2"}
    assert "3 values" in problems["R1"]
    assert "32 bits" in problems["R2"]
    assert trial.run is None


def test_an_input_may_choose_the_register_that_is_read():
    trial = tried("sm90", "LDC R0, c[0x0][R1+0x10]", {"R1": "8", "c[0x0][0x18]": "77"})
    assert shown(trial.results(0)) == {"R0": [("all lanes", "77")]}


def test_a_listing_asks_only_for_what_it_did_not_write_and_keeps_each_step():
    trial = tried("sm90", "I2FP.F32.U32 R1, R0; IADD3 R2, R0, 0x1, RZ; FADD R2, R1, R1; BRA 0x0", {"R0": "3"})
    assert list(boxes(trial)) == ["R0"]
    assert shown(trial.results(1)) == {"R2": [("all lanes", "4")]}
    assert shown(trial.results(2)) == {"R2": [("all lanes", "6.0")]}
    assert shown(trial.results_before(2)) == {"R1": [("all lanes", "3.0")]}
    assert trial.run.stop.address == 0x30


def test_what_a_guard_may_leave_unwritten_is_an_input():
    trial = tried("sm90", "@P0 MOV R1, 0x7; IADD3 R2, R1, 0x1, RZ", {"P0": "1, 0", "R1": "100"})
    assert shown(trial.results(1)) == {"R2": [("even lanes", "8"), ("odd lanes", "101")]}


def test_a_double_that_two_slots_store_is_one_result():
    trial = tried("r700", "x: ADD_64 R0.x, R1.y, R2.y\ny: ADD_64 R0.y, R1.x, R2.x")
    assert shown(trial.results(0))["R0.x:R0.y"] == [("all lanes", "4.0")]


def test_lanes_are_named_briefly():
    assert spell_lanes([0, 1, 2, 3, 8], 32) == "lanes 0-3, 8"
    assert spell_lanes(range(1, 32, 4), 32) == "lanes 1, 5, … 29"


@pytest.mark.parametrize(
    ("text", "typed", "sources"),
    [
        ("SHFL.BFLY PT, R1, R0, 0x5, 0x1f", {"R0": "7"}, [lane ^ 5 for lane in range(32)]),
        ("SHFL.UP PT, R1, R0, 0x2, RZ", {}, [0, 1, *range(30)]),
        ("SHFL.IDX PT, R1, R0, R2, 0x1f", {"R2": "31 - lane"}, list(range(31, -1, -1))),
        ("@P0 SHFL.IDX PT, R1, R0, RZ, 0x1f", {"P0": "1, 0"}, [0, None] * 16),
    ],
)
def test_a_shuffle_is_drawn_for_its_word_and_values(text, typed, sources):
    [moves] = pictures("sm90", text, typed)
    assert [arrival.source for arrival in moves.arrivals] == sources


@pytest.mark.parametrize("text", ["FADD R0, -R1, |R2|", "MOV R0, R1", "VOTE.ANY R0, PT, P0", "HADD2 R0, R1, R2"])
def test_what_moves_nothing_has_no_picture(text):
    assert pictures("sm90", text) == []


def test_picked_bytes_are_drawn():
    [drawn] = pictures("sm90", "PRMT R1, R2, 0x9714, R3")
    assert drawn.picks == [Pick(1, 0), Pick(0, 1), Pick(1, 3), Pick(0, 1, is_sign=True)]
    [drawn] = pictures("sm90", "HADD2 R0, R1.H1_H1, R2")
    assert drawn.picks == [Pick(0, 2), Pick(0, 3)] * 2


def test_a_table_is_drawn_with_its_expression():
    [table] = pictures("sm90", "LOP3.LUT R0, R1, 0xff, R2, 0x96, !PT")
    assert (table.expression, table.rows[-1]) == ("D = S0 ^ S1 ^ S2", ("D", 0x96))
    assert [found.rows[-1][1] for found in pictures("sm90", "PLOP3.LUT P0, P1, P2, !P3, PT, 0x80, 0x1e")] == [
        0x80,
        0x1E,
    ]


def test_every_expression_has_its_table():
    assert expression_for(0xCA, "abc") == "(a & b) | (~a & c)"
    for table in range(256):
        assert eval(expression_for(table, "abc"), {"a": 0xF0, "b": 0xCC, "c": 0xAA}) & 0xFF == table


def test_the_mode_has_a_box_only_where_it_matters():
    assert [box.name for box in tried("vega", "v_add_f32 v0, v1, v2").boxes] == ["v1", "v2", "mode", "exec"]
    assert [box.name for box in tried("vega", "v_and_b32 v0, v1, v2").boxes] == ["v1", "v2", "exec"]


def test_a_mask_is_one_box_or_result_and_names_its_lanes():
    trial = tried("vega", "v_addc_co_u32 v0, vcc, v1, v2, vcc", {"v1": "-1", "v2": "0", "exec": "0xff"})
    assert boxes(trial)["vcc"] == ("mask", "0x5555555555555555")
    assert shown(trial.results(0))["vcc"] == [("", "lanes 0, 2, 4, 6")]


@pytest.mark.parametrize(
    ("arch", "text", "sources"),
    [
        ("vega", "v_add_f32_dpp v0, v1, v2 row_shr:2", [n - 2 if n % 16 > 1 else None for n in range(64)]),
        ("vega", "v_mov_b32_dpp v0, v1 quad_perm:[0,1,2,3]", list(range(64))),
        ("vega", "ds_swizzle_b32 v0, v1 offset:swizzle(REVERSE,8)", [n ^ 7 for n in range(64)]),
        ("vega", "ds_permute_b32 v0, v1, v2", [(n - 3) % 64 for n in range(64)]),
        ("gfx1100", "v_mov_b32_dpp v0, v1 dpp8:[1,0,3,2,5,4,7,6]", [n ^ 1 for n in range(32)]),
        ("gfx1100", "v_permlanex16_b32 v0, v1, s0, s1", [n ^ 31 for n in range(32)]),
    ],
)
def test_amds_lane_moves_are_drawn(arch, text, sources):
    [moves] = pictures(arch, text)
    assert [arrival.source for arrival in moves.arrivals] == sources


def test_a_swap_has_a_picture_for_each_register():
    first, second = sorted(pictures("gfx950", "v_permlane32_swap_b32 v0, v1"), key=lambda found: found.destination)
    assert [arrival.source for arrival in first.arrivals] == [None] * 32 + list(range(32))
    assert [arrival.source for arrival in second.arrivals] == list(range(32, 64)) + [None] * 32


def test_sdwas_source_and_result_are_drawn():
    text = "v_add_u32_sdwa v0, sext(v1), v2 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1 src1_sel:DWORD"
    source, result = pictures("vega", text)
    assert source.picks == [Pick(0, 1), *[Pick(0, 1, is_sign=True)] * 3]
    assert result.picks == [Pick(1, 0), Pick(1, 1), Pick(0, 0), Pick(1, 3)]


@pytest.mark.parametrize(
    ("arch", "mnemonic", "part"),
    [
        ("gfx900", "s_setreg_b32", "MODE"),
        ("gfx1200", "s_setreg_imm32_b32", "MODE"),
        ("sm90", "UPLOP3", "UP2, UP3, UP4"),
    ],
)
def test_a_page_starts_on_a_telling_word_that_runs(arch, mnemonic, part):
    target = find_target(arch)
    code = example_code(target, target.variants_of(mnemonic))
    assert part in code[0].text
    assert not Trial(code, {}).run.stop
