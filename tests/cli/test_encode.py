"""`isaview encode`, as a script would use it."""

import os
import stat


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


def test_encode_explains_a_branch_out_of_an_excerpt_and_writes_no_file(isaview, tmp_path):
    text = "/*0310*/ @P2 BRA `(.L_x_41) ;"
    status, out, _ = isaview("encode", "--arch", "sm90", text)
    assert (status, out[:40]) == (0, "0310:  ????????00??2947 000fde00038?????")
    status, _, err = isaview("encode", "--arch", "sm90", "--output", tmp_path / "code", text)
    assert (status, list(tmp_path.iterdir()), ".L_x_41 is outside this text" in err) == (1, [], True)
