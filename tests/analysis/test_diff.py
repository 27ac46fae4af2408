"""`isaview diff`: what counts as a change, on assembly whose answer is plain from its text, and on compiled files."""

import json
import random
from pathlib import Path

import isaview
import pytest
from isaview.analysis import diff_alignment
from isaview.cli.main import main

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"

SASS = """
      MOV R0, 0x1
top:  IADD3 R2, R2, R0, RZ
      FADD R5, R5, R6
      @P0 BRA top
      MOV R4, {returns_to}
      CALL.REL.NOINC sub
      BRX R8 {table}
      EXIT
sub:  RET.REL.NODEC R4 0x0
"""
AMD = """
      s_getpc_b64 s[4:5]
      s_add_u32 s4, s4, {offset}
      s_addc_u32 s5, s5, 0
top:  v_add_f32 v0, v1, v2
      v_mul_f32 v0, v0, v0
      s_cbranch_scc1 top
      s_endpgm
"""
R700 = """
00 ALU_PUSH_BEFORE: ADDR({first}) CNT(1)
   0  x: MUL R0.x, R1.z, C2.x
01 JUMP POP_CNT(1) ADDR({to})
02 ALU_POP_AFTER: ADDR({second}) CNT(2)
   1  x: ADD R0.x, R0.x, R2.x
   2  x: MUL R0.x, PV1.x, R2.x
03 EXP_DONE: PIX0, R0.xyzw
END_OF_PROGRAM
"""


def sass(lines_before=0):
    shift = 16 * lines_before
    return "FMUL R9, R9, R9\n" * lines_before + SASS.format(returns_to=hex(0x60 + shift), table=hex(-0x70 - shift))


@pytest.fixture
def diff(tmp_path):
    def compared(arch, old, new, **options):
        for name, text in (("old", old), ("new", new)):
            (tmp_path / name).write_text(text)
        result = isaview.diff(tmp_path / "old", tmp_path / "new", arch, **options)
        assert not result.errors
        return result

    return compared


def changes(result):
    [function] = result.functions
    return [(line.change, (line.new or line.old).text) for line in function.lines]


def test_branches_return_addresses_and_table_bases_that_only_moved_are_no_change(diff):
    assert changes(diff("sm90", sass(), sass(2))) == [("added", "FMUL R9, R9, R9")] * 2


def test_a_return_address_that_is_worked_out_from_lepc_may_move(diff):
    call = "LEPC R10\nMOV R3, {:#x}\nMOV R20, {:#x}\nCALL.ABS.NOINC R8\nEXIT"
    old, new = "NOP\n" + call.format(0x50, 0x10), "NOP\nNOP\n" + call.format(0x60, 0x20)
    assert changes(diff("sm75", old, new)) == [("added", "NOP")]


def test_a_constant_that_is_no_return_address_is_a_change(diff):
    assert changes(diff("sm90", sass(), sass().replace("0x60", "0x70"))) == [("instruction", "MOV R4, 0x70")]


@pytest.mark.parametrize(
    ("arch", "text", "line"), [("sm90", sass(), "FADD"), ("vega", AMD.format(offset=400), "v_mul")]
)
def test_a_branch_that_goes_elsewhere_is_a_change(diff, arch, text, line):
    moved = text.replace("top: ", "").replace(line, f"top: {line}")
    assert [change for change, _ in changes(diff(arch, text, moved))] == ["destination"]


def test_a_branch_out_of_an_excerpt_is_compared_by_where_it_leads(diff):
    assert diff("sm90", "BRA 0x500", ".org 0x100\nBRA 0x600").same
    assert not diff("sm90", "BRA 0x500", "BRA 0x600").same


def test_an_offset_from_the_program_counter_that_only_moved_is_no_change(diff):
    old, new = AMD.format(offset=400), AMD.format(offset=800).replace("v_mul", "s_nop 0\nv_mul")
    assert changes(diff("vega", old, new)) == [("added", "s_nop 0")]
    assert not diff(
        "vega", *(text.replace("s_getpc_b64 s[4:5]", "s_getpc_b64 s[8:9]") for text in (old, AMD.format(offset=800)))
    ).same


def test_r700_clauses_may_move_but_its_jumps_must_lead_alike(diff):
    old = R700.format(first=32, to=3, second=33)
    assert diff("r700", old, R700.format(first=40, to=3, second=50)).same
    [(change, _)] = changes(diff("r700", old, R700.format(first=32, to=2, second=33)))
    assert change == "destination"


@pytest.mark.parametrize(
    ("new", "change", "ignoring"),
    [
        ("[B------:R-:W-:-:S02] FADD R7, R1, -R9", "registers", "ignore_registers"),
        ("[B0-----:R-:W-:-:S05] FADD R0, R1, -R2", "control", "ignore_control"),
        ("[B------:R-:W-:-:S02] FADD R0, R1.reuse, -R2", "control", "ignore_control"),
        ("[B------:R-:W-:-:S02] FADD R0, R1, R2", "instruction", None),
        ("[B------:R-:W-:-:S02] FADD R0, R1, -RZ", "instruction", None),
        ("[B------:R-:W-:-:S02] FADD R0, R1, -R2 {bits 127:127=0x1}", "instruction", None),
    ],
)
def test_what_each_option_ignores(diff, new, change, ignoring):
    old = "[B------:R-:W-:-:S02] FADD R0, R1, -R2"
    assert [kind for kind, _ in changes(diff("sm90", old, new))] == [change]
    for option in ("ignore_registers", "ignore_control"):
        assert diff("sm90", old, new, **{option: True}).same == (option == ignoring)


def test_ignoring_registers_keeps_amd_constants(diff):
    assert diff("vega", "v_add_f32 v0, s1, v2", "v_add_f32 v9, s7, v3", ignore_registers=True).same
    assert not diff("vega", "v_add_u32 v0, 1, v2", "v_add_u32 v0, 2, v2", ignore_registers=True).same


def test_functions_are_matched_by_name_with_their_figures(diff):
    def listing(**functions):
        return "".join(f"// Function: {name}\n.org 0x0\n{body}\n" for name, body in functions.items())

    loop = "top: STL [R1], R2\n@P0 BRA top\nEXIT"
    result = diff(
        "sm90", listing(gone="EXIT", kept="EXIT", grown="EXIT"), listing(grown=loop, kept="EXIT", fresh="EXIT")
    )
    statuses = {function.function: function.status for function in result.functions}
    assert statuses == {"grown": "changed", "kept": "same", "fresh": "added", "gone": "removed"}
    grown = result.functions[0]
    assert [(grown.old.figures[name], grown.new.figures[name]) for name in ("size", "loops", "spills")] == [
        (16, 48),
        (0, 1),
        (0, 1),
    ]
    assert grown.mix == {"BRA": (0, 1), "STL": (0, 1)}


def test_the_commands_status(tmp_path, capsys):
    cubin, listing = str(BINARIES / "kernels.cubin"), str(BINARIES / "kernels.sass")
    assert main(["diff", cubin, listing]) == 0
    assert not capsys.readouterr().out
    patched = str(tmp_path / "patched.cubin")
    assert (
        main(["patch", "--function", "fill", "--address", "0x10", "--output", patched, cubin, "S2R R4, SR_TID.X"]) == 0
    )
    capsys.readouterr()
    assert main(["diff", cubin, patched]) == 1
    assert " r 0010: " in capsys.readouterr().out
    assert main(["diff", "--json", "--function", "fill", listing, patched]) == 1
    assert [line["new"]["address"] for line in json.loads(capsys.readouterr().out)["lines"]] == [0x10]
    assert main(["diff", "--ignore-registers", cubin, patched]) == 0
    assert (
        main(["diff", cubin, str(tmp_path / "missing")]) == main(["diff", "--function", "nothing", cubin, cubin]) == 2
    )
    (tmp_path / "typo.s").write_text("EXIT\nFADD R0, R1, Q2\n")
    assert main(["diff", "--arch", "sm90", *[str(tmp_path / "typo.s")] * 2]) == 2


def test_each_target_of_a_file_meets_its_own_and_two_lone_targets_meet_each_other(tmp_path, diff):
    fatbin = BINARIES / "zstd.fatbin"
    result = isaview.diff(BINARIES / "kernels.cubin", fatbin)
    assert {own.arch: own.status for own in result.functions} == {"sm86": "added", "sm90": "same", "sm100": "added"}
    code = "// Function: {}\n.org 0x0\n[B------:R-:W-:-:S02] FADD R0, R1, R2\n"
    old, new = (f"// code for {arch}\n" + code.format("a") + code.format("b") for arch in ("sm80", "sm120"))
    assert [(own.old.arch, own.new.arch, own.status) for own in diff(None, old, new).functions] == [
        ("sm80", "sm120", "same")
    ] * 2


def test_long_listings_are_cut_without_losing_their_alignment(monkeypatch):
    monkeypatch.setattr(diff_alignment, "_MOST_CELLS", 10_000)
    chance = random.Random(0)
    old = [chance.randrange(50) for _ in range(3000)]
    new = old[:500] + [99] * 700 + old[500:2000] + old[2100:]
    pairs = list(diff_alignment.align([old], [new]))
    assert all(old[at] == new[to] for at, to in pairs)
    assert all(sorted(set(side)) == list(side) for side in zip(*pairs, strict=True))
    assert len(pairs) >= 2890
    assert list(diff_alignment.align([[1] * 3000], [[1] * 3000])) == [(at, at) for at in range(3000)]
