"""What every command keeps to: exit statuses, pipes, start-up and the manual."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from isaview.cli.main import COMMANDS

INPUTS = Path(__file__).parents[1] / "inputs"
BINARIES, PASTES = INPUTS / "binaries", INPUTS / "pastes"
CUBIN, CODE_OBJECT = BINARIES / "kernels.cubin", BINARIES / "kernels.hsaco"
COMMAND = [sys.executable, "-c", "import sys, isaview.cli.main as m; sys.exit(m.main())"]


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


@pytest.mark.parametrize(
    "arguments",
    [
        ["disasm", "{}"],
        ["disasm", "--arch", "{}", CUBIN],
        ["disasm", CUBIN, "{}"],
        ["disasm", "--function", "{}", CUBIN],
        ["show", "vega", "{}"],
        ["decode", "--arch", "vega", "--kind", "{}", "7e000202"],
        ["encode", "--arch", "vega", "{}"],
        ["encode", "--arch", "vega", "--output", "/missing/{}", "s_endpgm"],
        ["patch", "--address", "0", "--function", "fill", "--output", "/missing/{}", CUBIN, "NOP"],
        ["{}"],
    ],
    ids=lambda arguments: " ".join(map(str, arguments[:2]))[:20],
)
def test_arguments_cannot_steer_the_terminal(isaview, capfd, arguments):
    try:
        _, out, err = isaview(*(str(argument).format("x\x1b[2J\x9b\u202e") for argument in arguments))
    except SystemExit:
        out, err = capfd.readouterr()
    assert err
    assert (out + err).replace("\n", "").isprintable()
