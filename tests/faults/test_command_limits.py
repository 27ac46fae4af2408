"""The commands on input built to exhaust them, and with streams and disks that fail."""

import struct
import subprocess
import sys
from pathlib import Path

import pytest
import zstandard
from isaview.catalog import store
from isaview.paste.reader import pack

CUBIN = (Path(__file__).parents[1] / "inputs" / "binaries" / "kernels.cubin").read_bytes()
TERABYTES = 5 << 40


def bomb(claimed):
    """A compressed bundle of 16 KB that holds 512 MiB of zeros, more than the cap."""
    packed = zstandard.compress(bytes(1 << 20)) * 512
    return b"CCOB" + struct.pack("<HHQQ8x", 3, 1, 32 + len(packed), claimed) + packed


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (bomb(512 << 20), "200 times the file's size"),
        (bomb(4096), "damaged"),
        (bomb(TERABYTES), "1 GiB a part"),
        (CUBIN[:40] + struct.pack("<Q", TERABYTES) + CUBIN[48:1000], "cut off or damaged"),
        (b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<QQQQ", 1, 56, TERABYTES, 0), "cut off or damaged"),
        (b"!<arch>\n%-48s9999999999`\n" % b"a.o/", "cut off or damaged"),
    ],
    ids=["honest bomb", "lying bomb", "terabytes packed", "ELF", "bundle", "archive"],
)
def test_a_file_that_claims_too_much_is_refused(capped, file, message):
    done = capped("disasm", "-", stdin=file)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(("sections", "symbols"), [(400_000, 0), (2, 4_000_000)])
def test_a_small_file_cannot_hold_a_huge_table(capped, packed_bundle, sections, symbols):
    header = struct.pack("<16sHHI16xQI6xHHH", b"\x7fELF\2\1\1", 1, 224, 1, 64, 0x2C, 64, 0, 0)
    tables = struct.pack("<32xQ24x", sections) + struct.pack("<4xI16xQQ24x", 2, 192, 24 * symbols)
    done = capped("disasm", "-", stdin=packed_bundle(header + tables + bytes(64 * sections + 24 * symbols)))
    assert done.returncode == 2
    assert f"table has {symbols or sections:,} entries" in done.stderr


def test_a_symbol_that_demangles_to_terabytes_stays_as_it_is(capped, code_object, exploding_symbol):
    done = capped("disasm", "--list", "-", stdin=code_object(exploding_symbol, "_Z1fI1AJiiEEvT_DpT0_S0_S0_"))
    names = [line.split(maxsplit=3)[3] for line in done.stdout.splitlines()]
    assert names == [exploding_symbol, "void f<A, int, int>(A, int, int, A, A)"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"0" * (65 << 20), "64 MiB"),
        (lambda: "a\n" * (8 << 20), "lines"),
        (lambda: pack("0" * (64 << 20)), "12 MiB"),
        (lambda: "00000000: 7e000202 7e000202 7e000202 7e000202\n*\n50000000000: 7e000202", "1 MiB"),
    ],
    ids=["characters", "lines", "link", "repeats"],
)
def test_a_paste_past_a_limit_is_refused(capped, make, message):
    done = capped("decode", stdin=make())
    assert done.returncode == 2
    assert message in done.stderr


def test_assembly_past_the_limit_is_refused(capped):
    done = capped("encode", "--arch", "vega", redirect="</dev/zero", mebibytes=800)
    assert done.returncode == 2
    assert "256 MiB" in done.stderr


@pytest.mark.parametrize("unit", ["<a", "0 <", "a", '"\\', "/*", "0-", " "])
def test_no_pattern_backtracks_on_a_paste(capped, unit):
    """Each run is long enough that quadratic time would pass the cap."""
    run = unit * (200_000 // len(unit))
    done = capped("decode", "--arch", "vega", stdin=f"v_mov_b32 v0, {run}x // 0000: 7e000202\n{run}>:\n")
    assert done.returncode == 2 or done.stdout


@pytest.mark.parametrize(
    ("arch", "start", "modifiers"),
    [
        ("sm90", "FFMA R0, ", ".FTZ"),
        ("vega", "image_sample v[0:3], v[0:3], s[0:7], s[0:3]", " dmask:0xf unorm glc slc a16 tfe lwe da d16"),
        ("r700", "EXP_DONE: PIX0, R0", " NO_BARRIER VALID_PIX WHOLE_QUAD BURSTCNT(1)"),
    ],
)
def test_no_pattern_backtracks_on_assembly(capped, arch, start, modifiers):
    units = [" ", "(", "-", "|", "{bits ", "&a ", "1<<", "neg(", modifiers]
    lines = [start + unit * (length // len(unit)) + "$" for unit in units for length in (4000, 200_000)]
    lines += [start + modifiers + " $", "a" * 200_000 + "::", " " * 200_000 + ":", "/*" * 100_000 + "$"]
    done = capped("encode", "--arch", arch, "--json", stdin="\n".join(lines))
    assert done.returncode == 1
    assert done.stdout.count('"error"') >= len(lines) - 1


def test_a_line_of_a_plain_listing_encodes_to_its_word(capped):
    line = "0000:  7e000202  v_mov_b32_e32 v0, s2"
    done = capped("encode", "--arch", "vega", line)
    assert (done.returncode, done.stdout.split()) == (0, line.split())


def test_running_out_of_memory_is_reported(capped):
    done = capped("encode", "--arch", "vega", redirect="</dev/zero", mebibytes=100)
    assert (done.returncode, done.stderr[:22]) == (2, "isaview: out of memory")


@pytest.mark.parametrize(
    ("redirect", "status", "lines", "message"),
    [(">/dev/full", 2, 0, "No space left"), (">&-", 0, 0, "read as"), ("2>&-", 0, 1, ""), ("<&-", 2, 0, "nothing")],
)
def test_a_full_or_closed_stream(capped, redirect, status, lines, message):
    done = capped("decode", "--arch", "vega", stdin="7e000202", redirect=redirect)
    assert (done.returncode, len(done.stdout.splitlines())) == (status, lines)
    assert message in done.stderr


def test_a_patch_that_the_disk_cannot_hold_leaves_the_original(capped, tmp_path):
    (file := tmp_path / "kernels.cubin").write_bytes(CUBIN)
    done = capped("patch", "--function", "fill", "--address", 0, "--output", file, file, "NOP", file_bytes=1000)
    assert done.returncode == 2
    assert "cannot write" in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CUBIN]


def test_ctrl_c_while_a_command_is_still_loading():
    script = (
        "import signal, sys, isaview.cli.main as m; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "m.import_module = lambda *_: signal.raise_signal(signal.SIGINT); sys.exit(m.main(['serve']))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_ctrl_c_during_the_catalog_build_stops_at_once(tmp_path):
    script = (
        "import signal, sys, isaview.cli.main as m; from isaview.catalog import store;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "store.all_targets = lambda: signal.raise_signal(signal.SIGINT) or [];"
        "sys.exit(m.main(['serve', '--port', '0', '--cache', sys.argv[1]]))"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, check=False)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (130, b"", [])


def test_the_log_of_a_crash_does_not_quote_the_request():
    script = (
        "import logging.config, sys; from isaview.cli.serve import _LOGGING; logging.config.dictConfig(_LOGGING)\n"
        "try: int(sys.argv[1])\n"
        "except ValueError: logging.getLogger('uvicorn.error').exception('crashed')"
    )
    log = subprocess.run([sys.executable, "-c", script, "v_secret"], capture_output=True, text=True, check=True).stderr
    assert "line 2" in log
    assert "ValueError" in log
    assert "v_secret" not in log


def test_processes_that_start_together_on_an_empty_cache(tmp_path, monkeypatch):
    script = (
        "import pathlib, sys; from isaview.catalog import build, store; store.all_targets = list;"
        "print(flush=True); sys.stdin.read(); store.open_catalog(pathlib.Path(sys.argv[1]))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    workers = [subprocess.Popen([sys.executable, "-c", script, tmp_path], **pipes) for _ in range(3)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        worker.stdin.close()
    assert [worker.wait() for worker in workers] == [0, 0, 0]
    assert [path.suffix for path in tmp_path.iterdir()] == [".sqlite"]
    monkeypatch.setattr(store, "_build", lambda: pytest.fail("the file was not whole"))
    store.open_catalog(tmp_path)
