"""`isaview serve`, `show` and `export`."""

import json
import re
import signal
import subprocess
import sys

import httpx2
import isaview
from isaview.cli.main import main


def test_serve_answers_logs_no_code_and_stops_on_an_interrupt():
    command = [sys.executable, "-c", "from isaview.cli.main import main; main()", "serve", "--port", "0"]
    with subprocess.Popen([*command, "--root-path", "/gpu"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://127.0.0.1:\d+", line)))
            with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert client.get("/gpu/healthz").json() == {"status": "ok"}
                assert "v_mov_b32" in client.get("/gpu/decode?arch=vega&hex=7e000202").text
        finally:
            server.send_signal(signal.SIGINT)
        log = server.stderr.read()
    assert "GET /gpu/decode 200" in log
    assert "7e000202" not in log
    assert "Traceback" not in log


def test_show_draws_each_variant_within_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    assert main(["show", "h100", "i2i"]) == 0
    output = capsys.readouterr().out
    assert "5 variants on SM90 (H100)" in output
    assert output.count("key: I2I_") == 5
    assert "| 0  0  0  1  1  1  0  0  0  1  0  0|" in output
    assert "00=.U8" in output
    assert max(map(len, output.splitlines())) <= 100


def test_show_takes_a_key_and_suggests_a_name(capsys):
    assert main(["show", "vega", "v_add_f32_e64"]) == 0
    assert capsys.readouterr().out.count("key: ") == 1
    assert main(["show", "vega", "v_add_f33"]) == 2
    assert "did you mean v_add_f32" in capsys.readouterr().err


def test_export_is_enough_to_write_a_decoder(capsys):
    assert main(["export", "r700"]) == 0
    exported = json.loads(capsys.readouterr().out)
    data = bytes.fromhex(isaview.encode("r700", "y: MULADD R7.y, R1.x, R2.x, R3.x")[0].to_json()["bytes"])
    word = int.from_bytes(data, "little")
    [variant] = [
        variant
        for instruction in exported["instructions"]
        for variant in instruction["variants"]
        if variant["kind"] == "alu" and word & int(variant["mask"], 16) == int(variant["match"], 16)
    ]
    [(high, low)] = next(field["bits"] for field in variant["fields"] if field["name"] == "DST_GPR")
    assert (variant["mnemonic"], word % (2 << high) >> low) == ("MULADD", 7)
