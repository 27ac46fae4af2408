"""`--output`, under a real shell's redirections."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CODE_OBJECT = Path(__file__).parents[1] / "inputs" / "binaries" / "kernels.hsaco"
PATCH = "isaview patch --address 0x18 k.co 's_branch again' --output"


@pytest.fixture
def shell(tmp_path):
    shutil.copy(CODE_OBJECT, tmp_path / "k.co")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"

    def run(script):
        return subprocess.run(
            ["bash", "-c", script], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
        )

    return run


@pytest.fixture
def patched(isaview, tmp_path):
    assert (
        isaview("patch", "--address", "0x18", "--output", tmp_path / "new", CODE_OBJECT, "s_branch again").status == 0
    )
    return (tmp_path / "new").read_bytes()


@pytest.mark.parametrize(
    "script",
    [
        f"{PATCH} /dev/stdout >> log",
        f"{PATCH} - | cat >> log",
        f"{PATCH} /dev/fd/3 3>> log >&3",
        f"{PATCH} /dev/stderr 2>> log",
        f"ln -s /proc/self/fd fds; ln -s fds/1 link; {PATCH} link >> log",
        f"exec 7>> log; {PATCH} /proc/$$/fd/7 7>&-; true",
        f"{{ printf kept; {PATCH} /proc/thread-self/fd/1; }} > log",
    ],
)
def test_a_redirection_keeps_what_it_held_and_gains_only_the_copy(shell, tmp_path, patched, script):
    (tmp_path / "log").write_bytes(b"kept")
    assert shell(script).returncode == 0
    assert (tmp_path / "log").read_bytes() == b"kept" + patched
    assert not (tmp_path / "-").exists()


def test_a_file_called_dash_can_still_be_named(shell, tmp_path, patched):
    assert shell(f"{PATCH} ./-").stdout.startswith(b"- 0018")
    assert (tmp_path / "-").read_bytes() == patched


@pytest.mark.parametrize(("ending", "message"), [("- >> k.co", b"leads to the input"), ("/dev/fd/3", b"cannot write")])
def test_a_descriptor_that_is_closed_or_is_the_input_is_refused(shell, tmp_path, ending, message):
    outcome = shell(f"{PATCH} {ending}")
    assert (outcome.returncode, (tmp_path / "k.co").read_bytes()) == (2, CODE_OBJECT.read_bytes())
    assert message in outcome.stderr


@pytest.mark.parametrize(
    "script",
    [
        "isaview encode --arch vega --output k.s < k.s",
        "ln -s k.s link; isaview encode --arch vega --output link < k.s",
        "ln k.s link; { read -r first; isaview encode --arch vega --output link; } < k.s",
        "isaview encode --arch vega --output - < k.s >> k.s",
        "cat k.s | isaview encode --arch vega --output k.s",
    ],
)
def test_encode_never_writes_over_its_source(shell, tmp_path, script):
    (tmp_path / "k.s").write_text("s_nop 0\ns_endpgm\n")
    outcome = shell(script)
    assert (outcome.returncode, (tmp_path / "k.s").read_text()) == (2, "s_nop 0\ns_endpgm\n")
    assert b"holds the source" in outcome.stderr


def test_encode_writes_only_code_to_standard_output(shell):
    assert shell("isaview encode --arch vega --output - s_endpgm").stdout == bytes.fromhex("000081bf")
