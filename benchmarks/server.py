"""One worker's answers, timed by the clock from a client on the same machine."""

import asyncio
import json
import socket
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from gzip import decompress
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from .measure import Cost, row, tool

_HOST = "127.0.0.1"
_CONNECTIONS = 50
_LOAD_REQUESTS = 3000


def measure(scratch: Path, one_word: Cost, upload: Path | None) -> None:
    with _serving(scratch) as port, closing(HTTPConnection(_HOST, port)) as client:
        words = _example_words()
        pages = [f"/decode?arch=sm90&hex=bytes:{word}" for word in words]
        page = _median_seconds(client, pages)
        row(
            "The decode page for one word, median", f"{page * 1e3:.1f} ms, {one_word.seconds / page:.0f}x `nvdisasm -b`"
        )
        for title, paths in (
            ("Search", [f"/api/v1/search?q={query}" for query in ("imad", "shared+memory", "fma", "v_ad", "atomic")]),
            ("Completion", [f"/api/v1/complete?arch=sm90&text={text}" for text in ("IM", "IMAD.", "LDG.E+R1,+")]),
        ):
            row(f"{title}, median", f"{_median_seconds(client, paths) * 1e3:.1f} ms")
        sizes = {path: len(_get(client, path)) for path in (f"/isa/sm90/{name}" for name in _mnemonics(client))}
        largest = max(sizes, key=sizes.__getitem__)
        seconds = _median_seconds(client, [largest], 10)
        row(f"The largest SM90 page, `{largest}`", f"{seconds * 1e3:.0f} ms, {sizes[largest] / 1e3:.0f} KB compressed")
        for title, paths in (("JSON", [f"/api/v1{path}" for path in pages]), ("pages", pages)):
            row(f"Decoding with {_CONNECTIONS} connections, {title}", f"{asyncio.run(_rate(port, paths)):.0f} a second")
        if upload:
            _measure_upload(client, port, upload, pages)


@contextmanager
def _serving(scratch: Path) -> Iterator[int]:
    with socket.create_server((_HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [tool("isaview"), "serve", "--port", str(port), "--cache", str(scratch / "cache")]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection((_HOST, port)):
                    break
                time.sleep(0.2)
            yield port
        finally:
            server.terminate()


def _get(client: HTTPConnection, path: str) -> bytes:
    client.request("GET", path, headers={"Accept-Encoding": "gzip"})
    response = client.getresponse()
    if response.status != 200:
        raise SystemExit(f"benchmarks: status {response.status} from {path}")
    return response.read()


def _mnemonics(client: HTTPConnection) -> list[str]:
    found = json.loads(decompress(_get(client, "/api/v1/isa/sm90")))
    return [instruction["mnemonic"] for instruction in found["instructions"]]


def _example_words() -> list[str]:
    """Those of a compiled kernel, so that no two requests in a row are alike."""
    cubin = Path(__file__).parents[1] / "tests" / "inputs" / "binaries" / "kernels.cubin"
    listing = subprocess.check_output([tool("isaview"), "disasm", "--json", cubin])
    return list(dict.fromkeys(json.loads(line)["bytes"] for line in listing.splitlines()))


def _seconds(client: HTTPConnection, path: str) -> float:
    start = time.perf_counter()
    _get(client, path)
    return time.perf_counter() - start


def _median_seconds(client: HTTPConnection, paths: list[str], count: int = 200) -> float:
    return median(_seconds(client, path) for path in islice(cycle(paths), count))


async def _rate(port: int, paths: list[str]) -> float:
    """Requests a second. The client is bare, so that it takes little of the machine."""
    waiting = islice(cycle(paths), _LOAD_REQUESTS)

    async def connection() -> None:
        reader, writer = await asyncio.open_connection(_HOST, port)
        for path in waiting:
            writer.write(f"GET {path} HTTP/1.1\r\nHost: {_HOST}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if not head.startswith(b"http/1.1 200"):
                raise SystemExit(f"benchmarks: {head[:40]!r} from {path}")
            await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        writer.close()

    start = time.perf_counter()
    await asyncio.gather(*(connection() for _ in range(_CONNECTIONS)))
    return _LOAD_REQUESTS / (time.perf_counter() - start)


def _measure_upload(client: HTTPConnection, port: int, path: Path, pages: list[str]) -> None:
    def open_largest_function() -> float:
        start = time.perf_counter()
        with closing(HTTPConnection(_HOST, port)) as own, path.open("rb") as file:
            own.request("POST", "/api/v1/files", file, {"Content-Length": str(path.stat().st_size)})
            upload = json.load(own.getresponse())
            largest = max(upload["functions"], key=lambda function: function["size"])
            _get(own, f"{upload['url']}/{largest['number']}")
        return time.perf_counter() - start

    row(
        f"Uploading {path.stat().st_size / 1e6:.0f} MB and listing its largest function",
        f"{open_largest_function():.2f} s",
    )
    client.close()  # the server has dropped it by now; it reopens on its next use
    waits: list[float] = []
    with ThreadPoolExecutor() as pool:
        again = pool.submit(open_largest_function)
        while not again.done():
            waits.append(_seconds(client, pages[len(waits) % len(pages)]))
        again.result()
    row("The slowest decode page during that", f"{max(waits) * 1e3:.0f} ms")
