"""decode, disasm, encode and patch, as a script would use them."""

import os
import re
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from isaview.cli.main import COMMANDS
from isaview.inputs.containers import functions

INPUTS = Path(__file__).parents[1] / "inputs"
BINARIES, PASTES = INPUTS / "binaries", INPUTS / "pastes"
CUBIN, CODE_OBJECT = BINARIES / "kernels.cubin", BINARIES / "kernels.hsaco"
COMMAND = [sys.executable, "-c", "import sys, isaview.cli.main as m; sys.exit(m.main())"]
R700_PROGRAM = bytes.fromhex(
    next(row for row in (PASTES / "EXPECTED.tsv").read_text().splitlines() if row.startswith("r700")).split()[-1]
)


def without_space(text):
    return "".join(text.split())


def changed_offsets(before, after):
    return [offset for offset, (a, b) in enumerate(zip(before.read_bytes(), after.read_bytes(), strict=True)) if a != b]


def test_decode_prints_the_listing_and_says_how_it_read_the_input(isaview):
    status, out, err = isaview("decode", "--address", "0x90", "0x00000a00ff017b82", "0x000fe20000000800")
    assert out == "0090:  00000a00ff017b82 000fe20000000800  [B------:R-:W-:-:S01]  LDC R1, c[0x0][0x28]\n"
    assert err.startswith("read as SM90, 64-bit numbers, low part first (the same on SM100)")
    assert status == 0


def test_decode_json_has_the_documented_keys(isaview):
    [found] = isaview("decode", "--arch", "gfx900", "--json", stdin="7e000202").objects
    assert list(found) == ["arch", "address", "bytes", "mnemonic", "variant", "text", "exact", "fields", "problems"]
    assert (found["bytes"], found["text"]) == ("0202007e", "v_mov_b32_e32 v0, s2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_decode_reads_what_windows_saves(isaview, encoding):
    outcome = isaview("decode", "--arch", "vega", stdin="0x7e000202 // déjà vu\r\n".encode(encoding))
    assert (outcome.status, outcome.out.split()[2]) == (0, "v_mov_b32_e32")


def test_decode_asks_for_the_target_on_a_tie(isaview):
    status, out, err = isaview("decode", "0x00000005040472a4 0x002fc6000f8e023f")
    assert (status, out) == (2, "")
    assert "--arch sm90: UIMAD UR4, UR4, UR5, URZ" in err


def test_decode_prints_the_rest_after_a_bad_word(isaview):
    outcome = isaview("decode", "--arch", "vega", "--json", "0xffffffff 0xbf810000")
    assert (outcome.status, [found["mnemonic"] for found in outcome.objects]) == (1, [None, "s_endpgm"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["decode", "--arch", "z80", "00"], "unknown target 'z80'"),
        (["decode", "--arch", "vega", "--kind", "alu", "7e000202"], "has no kind"),
        (["decode", "--address", "-4", "7e000202"], "address is out of range"),
        (["decode", "0xzz"], "line 1, column 1"),
        (["encode", "--arch", "vega", " "], "nothing to encode"),
        (["disasm", "missing.bin"], "No such file"),
        (["disasm", PASTES / "sass-xxd.txt"], "looks like text"),
        (["disasm", "--arch", "vega", CUBIN], "no code for vega; it holds sm_90"),
        (["disasm", "--function", "absent", CUBIN], "no function's name contains 'absent'"),
        (["disasm", os.path.realpath(sys.executable)], "holds no GPU machine code"),
    ],
)
def test_unusable_input_gives_status_2_and_its_cause(isaview, arguments, message):
    status, out, err = isaview(*arguments)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("name", ["kernels.cubin", "lz4.fatbin", "host.obj"])
def test_disasm_agrees_with_cuobjdump(isaview, name):
    expected = [
        (body.split()[0], int(address, 16), without_space(text))
        for body in (BINARIES / "kernels.sass").read_text().split("Function : ")[1:]
        for address, text in re.findall(r"/\*(\w{4})\*/(.*);", body)
    ]
    outcome = isaview("disasm", "--json", "--arch", "sm90", BINARIES / name)
    assert [(o["function"], o["address"], without_space(o["text"])) for o in outcome.objects] == expected
    assert outcome.status == 0


def test_disasm_gives_file_offsets_and_names_what_it_skipped(isaview):
    outcome = isaview("disasm", "--json", BINARIES / "plain.fatbin")
    data = (BINARIES / "plain.fatbin").read_bytes()
    assert all(data[o["file_offset"] :].startswith(bytes.fromhex(o["bytes"])) for o in outcome.objects)
    assert {found["arch"] for found in outcome.objects} == {"sm90", "sm100"}
    assert outcome.err == "skipped sm_86: not a supported target\nskipped PTX: not machine code\n"


@pytest.mark.parametrize(("wanted", "names"), [("fill", ["fill"]), ("SCALE<float>", ["_Z5scaleIfEvPT_i"])])
def test_functions_are_chosen_by_symbol_or_demangled_name(isaview, wanted, names):
    assert [o["function"] for o in isaview("disasm", "--list", "--json", "--function", wanted, CUBIN).objects] == names


def test_a_cut_off_file_lists_what_is_whole(isaview):
    data = (BINARIES / "plain.fatbin").read_bytes()
    outcome = isaview("disasm", "--list", "-", stdin=data[:-2000])
    assert (outcome.status, outcome.out.count("sm90")) == (1, 2)
    assert "error: cut off or damaged" in outcome.err
    assert isaview("disasm", "-", stdin=CUBIN.read_bytes()[:5000]).status == 2


def test_names_cannot_steer_the_terminal_or_add_lines(isaview):
    data = CODE_OBJECT.read_bytes().replace(b"count_down", b"\x1b[2J\ns_nop")
    out = isaview("disasm", "--exact", "-", stdin=data).out
    assert "// Function: \\x1b[2J\\ns_nop\n" in out


@pytest.mark.parametrize(("path", "arch"), [(CUBIN, "sm90"), (CODE_OBJECT, "vega")])
def test_exact_and_plain_listings_lead_back_to_the_code(isaview, tmp_path, path, arch):
    code = b"".join(function.code for _, function in functions(path))
    exact = isaview("disasm", "--exact", path).out
    assert isaview("encode", "--arch", arch, "--output", tmp_path / "code", stdin=exact).status == 0
    assert (tmp_path / "code").read_bytes() == code
    pasted = isaview("decode", "--json", stdin=isaview("disasm", path).out).objects
    listed = isaview("disasm", "--json", path).objects
    assert pasted == [{key: value for key, value in o.items() if key != "file_offset"} for o in listed]


def test_an_r700_program_round_trips_through_both_listings(isaview, tmp_path):
    exact = isaview("disasm", "--arch", "r700", "--exact", "-", stdin=R700_PROGRAM).out
    assert isaview("encode", "--arch", "r700", "--output", tmp_path / "code", stdin=exact).status == 0
    assert (tmp_path / "code").read_bytes() == R700_PROGRAM
    plain = isaview("disasm", "--arch", "r700", "-", stdin=R700_PROGRAM).out
    assert "END_OF_PROGRAM" in plain
    assert isaview("decode", stdin=plain).out == plain


def test_encode_reports_a_bad_line_and_keeps_its_address(isaview):
    outcome = isaview("encode", "--arch", "sm90", "--json", stdin="NOP\nMOV R1, R999\nEXIT")
    first, error, last = outcome.objects
    assert (outcome.status, first["address"], error["line"], last["address"]) == (1, 0, 2, 32)


def test_encode_leaves_a_good_file_alone_after_an_error(isaview, tmp_path):
    output = tmp_path / "code"
    output.write_bytes(b"good")
    assert isaview("encode", "--arch", "vega", "--output", output, "s_endpgm\nnonsense").status == 1
    assert (output.read_bytes(), list(tmp_path.iterdir())) == (b"good", [output])


def test_encode_leaves_a_good_file_alone_when_the_disk_fails(isaview, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    output = tmp_path / "code"
    output.write_bytes(b"good")
    status, _, err = isaview("encode", "--arch", "vega", "--output", output, "s_endpgm")
    assert (status, output.read_bytes(), list(tmp_path.iterdir())) == (2, b"good", [output])
    assert "No space left" in err


def test_encode_writes_through_a_pipe_without_replacing_it(isaview, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    isaview("encode", "--arch", "vega", "--output", pipe, "s_endpgm")
    assert (os.read(reader, 16).hex(), stat.S_ISFIFO(pipe.stat().st_mode)) == ("000081bf", True)
    os.close(reader)


def patched_line(isaview, path, address):
    listed = isaview("disasm", "--json", "--function", "fill", path).objects
    return next(found for found in listed if found["address"] == address)


def test_patch_changes_only_that_operand_and_keeps_the_control_bits(isaview, tmp_path):
    host, copy = BINARIES / "host.obj", tmp_path / "copy"
    old = patched_line(isaview, host, 0x10)
    arguments = ["patch", "--function", "fill", "--address", "0x10", "--output", copy, host]
    assert isaview(*arguments, "S2R R9, SR_TID.X").status == 0
    assert changed_offsets(host, copy) == [old["file_offset"] + 2]
    assert isaview(*arguments, "[B------:R-:W3:Y:S09] S2R R5, SR_TID.X").status == 0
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


@pytest.mark.parametrize(("stop", "status"), [("close", 0), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(tmp_path, stop, status):
    (code := tmp_path / "code").write_bytes(bytes.fromhex("000081bf") * 200_000)
    with subprocess.Popen(
        [*COMMAND, "disasm", "--arch", "vega", code],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"s_endpgm" in process.stdout.readline()
        if stop == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_decoding_a_word_loads_no_heavy_library():
    script = (
        "import sys, isaview.cli.main as m; m.main(['decode', '--arch', 'vega', '7e000202']);"
        "print({'numpy', 'elftools', 'sqlalchemy', 'fastapi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_in_the_manual(isaview, capfd, command):
    with pytest.raises(SystemExit):
        isaview(command, "--help")
    options = set(re.findall(r"^  (--[\w-]+)", capfd.readouterr().out, re.MULTILINE))
    manual = "".join(path.read_text() for path in (Path(__file__).parents[2] / "docs").glob("*.md"))
    assert f"isaview {command}" in manual
    assert {option for option in options if option not in manual} == set()
