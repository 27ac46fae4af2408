"""The command and the server as real processes, under caps on memory and CPU time that only a runaway reaches."""

import os
import re
import resource
import struct
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx2
import pytest
import zstandard

COMMAND = [sys.executable, "-c", "import sys; from isaview.cli.main import main; sys.exit(main())"]


def _caps(mebibytes, seconds, file_bytes=resource.RLIM_INFINITY):
    def apply():
        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes,) * 2)

    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": "1"}
    return {"preexec_fn": apply, "env": environment}


@pytest.fixture(scope="session")
def capped():
    """Runs the command. It fails the test if it is killed or shows a traceback."""

    def run(*arguments, stdin=b"", redirect="", mebibytes=400, **caps):
        done = subprocess.run(
            ["sh", "-c", f'exec "$@" {redirect}', "sh", *COMMAND, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            check=False,
            **_caps(mebibytes, 20, **caps),
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode in (0, 1, 2), done.stderr[-2000:]
        assert not re.search("Traceback|Exception ignored", done.stderr), done.stderr[-2000:]
        return done

    return run


@contextmanager
def _serving(log):
    # No file may pass 64 MiB, which to the server is the same as a full disk.
    caps = _caps(1200, 120, file_bytes=64 << 20)
    with log.open("w") as stream, subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=stream, **caps) as server:
        try:
            while not (address := re.search(r"http://127.0.0.1:\d+", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.05)
            with httpx2.Client(base_url=address[0], trust_env=False, timeout=300) as client:
                yield client
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def server(private_cache, tmp_path_factory):
    """A client of a capped server, whose log must stay free of tracebacks."""
    log = tmp_path_factory.mktemp("server") / "log"
    with _serving(log) as client:
        yield client
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="session")
def code_object():
    """Makes a gfx900 ELF file with one `s_endpgm` function for each name."""

    def make(*names):
        strings, symbols = b"\0.text\0", bytes(24)
        for number, name in enumerate(names):
            symbols += struct.pack("<IBBHQQ", len(strings), 0x12, 0, 1, 4 * number, 4)
            strings += name.encode() + b"\0"
        body, table = b"", bytes(64)
        for kind, flags, data in ((1, 6, bytes.fromhex("000081bf") * len(names)), (2, 0, symbols), (3, 0, strings)):
            table += struct.pack("<IIQQQQIIQQ", kind == 1, kind, flags, 0, 64 + len(body), len(data), 3, 0, 1, 0)
            body += data
        header = struct.pack("<16sHHI16xQI6xHHH", b"\x7fELF\2\1\1", 1, 224, 1, 64 + len(body), 0x2C, 64, 4, 3)
        return header + body + table

    return make


@pytest.fixture(scope="session")
def packed_bundle():
    """Makes a compressed HIP bundle of one code object."""

    def make(elf):
        bundle = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<QQQQ", 1, 56, len(elf), 0) + elf
        packed = zstandard.compress(bundle, 1)
        return b"CCOB" + struct.pack("<HHQQ8x", 3, 1, 32 + len(packed), len(bundle)) + packed

    return make


@pytest.fixture(scope="session")
def exploding_symbol():
    """`f(A, B<A, A>, B<B<A, A>, B<A, A>>, ...)`: each argument is twice as long as the one before."""
    return "_Z1f1A1BIS_S_E" + "".join(f"S0_IS{digit}_S{digit}_E" for digit in "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
