"""`isaview patch`, as a script would use it."""

import io
import re
import struct
from pathlib import Path

import pytest
from isaview.isa.target import find_target
from isaview.listing.patching import Editor, UnsafeEditError
from isaview.objects.binary import Binary
from isaview.objects.changes import changed_file

INPUTS = Path(__file__).parents[1] / "inputs"
BINARIES, PASTES = INPUTS / "binaries", INPUTS / "pastes"
CUBIN, CODE_OBJECT = BINARIES / "kernels.cubin", BINARIES / "kernels.hsaco"
R700_PROGRAM = bytes.fromhex(
    next(row for row in (PASTES / "EXPECTED.tsv").read_text().splitlines() if row.startswith("r700")).split()[-1]
)


def changed_offsets(before, after):
    return [offset for offset, (a, b) in enumerate(zip(before.read_bytes(), after.read_bytes(), strict=True)) if a != b]


def patched_line(isaview, path, address):
    listed = isaview("disasm", "--json", "--function", "fill", path).objects
    return next(found for found in listed if found["address"] == address)


def test_patch_changes_only_that_operand_and_keeps_the_control_bits(isaview, tmp_path):
    host, copy = BINARIES / "host.obj", tmp_path / "copy"
    old = patched_line(isaview, host, 0x10)
    arguments = ["patch", "--function", "fill", "--address", "0x10", "--output", copy, host]
    assert isaview(*arguments, "S2R R9, SR_TID.X").status == 0
    assert changed_offsets(host, copy) == [old["file_offset"] + 2]
    unwaited = isaview(*arguments, "[B------:R-:W3:Y:S09] S2R R5, SR_TID.X")
    assert (unwaited.status, "new error at 0x30: R5 is read before S2R" in unwaited.err) == (1, True)
    assert isaview(*arguments, "--force", "[B------:R-:W3:Y:S09] S2R R5, SR_TID.X").status == 0
    assert patched_line(isaview, copy, 0x10)["exact"] == "[B------:R-:W3:Y:S09] S2R R5, SR_TID.X"
    assert isaview(*arguments, "CS2R R4, SRZ").status == 0
    assert patched_line(isaview, copy, 0x10)["exact"].split()[0] == old["exact"].split()[0]


def test_patch_takes_a_control_code_alone(isaview, tmp_path):
    host, copy = BINARIES / "host.obj", tmp_path / "copy"
    arguments = ["patch", "--function", "fill", "--address", "0x10", "--output", copy, host]
    assert isaview(*arguments, "[B------:R-:W0:-:S15]").status == 1  # no legal stall without a yield
    assert not copy.exists()
    assert isaview(*arguments, "?trans2").status == 0
    assert patched_line(isaview, copy, 0x10)["exact"] == "[B------:R-:W0:-:S02] S2R R5, SR_TID.X"


def test_patch_knows_labels_and_can_edit_in_place(isaview, tmp_path):
    copy = tmp_path / "copy"
    copy.write_bytes(CODE_OBJECT.read_bytes())
    assert isaview("patch", "--address", "0x18", "--output", copy, copy, "s_branch again").status == 0
    assert "0018:  bf82fffb" in isaview("disasm", copy).out


def test_patch_edits_an_r700_line_within_its_group(isaview, tmp_path):
    (original := tmp_path / "program").write_bytes(R700_PROGRAM)
    line = next(o for o in isaview("disasm", "--arch", "r700", "--json", original).objects if "2.5" in o["text"])
    copy = tmp_path / "copy"
    edit = re.sub(r"\(0x40200000, 2.5f?\)", "(0x40600000, 3.5)", line["text"])
    assert (
        isaview("patch", "--arch", "r700", "--address", line["address"], "--output", copy, original, edit).status == 0
    )
    assert changed_offsets(original, copy) == [R700_PROGRAM.index(bytes.fromhex("00002040")) + 2]


@pytest.mark.parametrize(
    ("path", "options", "text", "status", "message"),
    [
        (CODE_OBJECT, ["--address", "8"], "v_mov_b32 v0, 0x12345", 1, "must keep the size"),
        (CODE_OBJECT, ["--address", "8"], "v_mov_b32 v0, v999", 1, "column 15"),
        (CODE_OBJECT, ["--address", "8"], "s_nop 0\ns_nop 0", 1, "expected one instruction"),
        (CODE_OBJECT, ["--address", "4"], "s_nop 0", 2, "inside the instruction at 0x0"),
        (CODE_OBJECT, ["--address", "0x80"], "s_nop 0", 2, "no code at address 0x80"),
        (CUBIN, ["--address", "0"], "NOP", 2, "2 functions have address 0x0"),
        (BINARIES / "zstd.fatbin", ["--address", "0", "--arch", "sm90", "--function", "fill"], "NOP", 2, "compressed"),
    ],
)
def test_patch_refuses_and_writes_nothing(isaview, tmp_path, path, options, text, status, message):
    outcome = isaview("patch", *options, "--output", tmp_path / "copy", path, text)
    assert (outcome.status, list(tmp_path.iterdir())) == (status, [])
    assert message in outcome.err


@pytest.mark.parametrize(
    ("text", "high_half"),
    [
        ("[B------:R-:W-:Y:S01] FFMA R21, R6, R17, R21", 0x000FC20000000015),
        ("FFMA R21, R6, R17, R21", 0x000FE20000000015),
        ("FFMA R21, R6.reuse, R17, R21", 0x040FE20000000015),
        ("FFMA R21, R6, R17.reuse, R21", 0x080FE20000000015),
        ("[B------:R-:W-:-:S02]", 0x080FE40000000015),
        ("[B------:R-:W-:Y:S00] NOP", 0x000FC00000000000),
    ],
)
def test_patch_gives_an_instruction_the_reuse_bits_of_its_text(isaview, tmp_path, text, high_half):
    code = tmp_path / "code"
    assert isaview("encode", "--arch", "sm90", "--output", code, "FFMA R21, R6, R17.reuse, R21 ?trans1").status == 0
    assert isaview("patch", "--arch", "sm90", "--address", "0", "--output", code, code, text).status == 0
    assert int.from_bytes(code.read_bytes()[8:], "little") == high_half


@pytest.mark.parametrize("text", ["[B------:R-:W0:-:S15]", "[B------:R-:W0:-:S15] S2R R4, SR_TID.Y"])
def test_a_refused_stall_says_what_is_legal(isaview, tmp_path, text):
    outcome = isaview("patch", "--function", "fill", "--address", "0x10", "--output", tmp_path / "copy", CUBIN, text)
    assert "S15 is legal with Y; without Y the stall may be S01 to S11" in outcome.err


def test_a_later_edit_sees_the_literals_of_an_earlier_one():
    original = io.BytesIO(bytes.fromhex("01a01f009000000001a49f80100000200000204000006040"))
    editor = Editor(next(Binary(original, find_target("r700"), kind="alu").select()))
    first, second = editor.lines.between(0, 2)
    editor.edit(first.address, first.text.replace("(0x40200000, 2.5", "(0x40800000, 4"))
    editor.edit(second.address, second.text.replace("(0x40600000, 3.5", "(0x40A00000, 5"))
    assert changed_file(original, [own.change for own in editor.patches]).read() == original.getvalue()[
        :16
    ] + struct.pack("<2f", 4, 5)
    assert "0x40800000" in editor.lines.at(first.address).text


def test_an_edit_that_undoes_a_forced_one_needs_no_force():
    with CUBIN.open("rb") as stream:
        editor = Editor(next(Binary(stream).select("fill")))
        end = next(line for line in editor.lines.between(0, 20) if line.mnemonic == "EXIT")
        with pytest.raises(UnsafeEditError):
            editor.edit(end.address, "NOP")
        assert not editor.patches
        assert editor.edit(end.address, "NOP", force=True).risks
        assert editor.edit(end.address, end.text).old.text == "NOP"
        assert changed_file(stream, [own.change for own in editor.patches]).read() == CUBIN.read_bytes()


@pytest.mark.parametrize(("slot", "status"), [(1, 0), (99, 1)])
def test_an_r700_jump_must_stay_in_its_program(isaview, tmp_path, slot, status):
    code, options = tmp_path / "code", ["--arch", "r700", "--kind", "program"]
    assert isaview("encode", *options, "--output", code, stdin="JUMP ADDR(2)\nNOP\nNOP\nEND_OF_PROGRAM\n").status == 0
    outcome = isaview("patch", *options, "--address", "0", "--output", code, code, f"JUMP ADDR({slot})")
    assert (outcome.status, "past the end" in outcome.err) == (status, bool(status))
