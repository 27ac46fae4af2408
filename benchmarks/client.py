"""One worker on this machine, and bare clients for it."""

import asyncio
import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from gzip import decompress
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from .measure import tool

HOST = "127.0.0.1"
_GZIP = {"Accept-Encoding": "gzip"}

Headers = dict[str, str] | None


class Worker(NamedTuple):
    port: int
    pid: int

    def connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection(HOST, self.port))

    @property
    def cpu_seconds(self) -> float:
        status = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(status[11]) + int(status[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self) -> float:
        return self._memory("VmRSS")

    @property
    def peak_megabytes(self) -> float:
        return self._memory("VmHWM")

    def _memory(self, name: str) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().partition(f"{name}:")[2].split()[0]) / 1024


@contextmanager
def serving(scratch: Path) -> Iterator[Worker]:
    """A new worker, once it has fallen idle."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [tool("isaview"), "serve", "--port", str(port), "--cache", str(scratch / "cache")]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection((HOST, port)):
                    break
                time.sleep(0.2)
            worker, used = Worker(port, server.pid), -1.0
            while worker.cpu_seconds - used > 0.02:
                used = worker.cpu_seconds
                time.sleep(0.5)
            yield worker
        finally:
            server.terminate()


def get(client: HTTPConnection, path: str, headers: Headers = None) -> bytes:
    client.request("GET", path, headers=_GZIP | (headers or {}))
    response = client.getresponse()
    if response.status != 200:
        raise SystemExit(f"benchmarks: status {response.status} from {path}")
    return response.read()


def get_json(client: HTTPConnection, path: str) -> Any:
    return json.loads(decompress(get(client, path)))


def post(worker: Worker, path: str, body: object) -> int:
    """Reads the whole answer, and gives its status."""
    with worker.connect() as client:
        client.request("POST", path, json.dumps(body), _GZIP | {"Content-Type": "application/json"})
        response = client.getresponse()
        response.read()
        return response.status


def seconds(client: HTTPConnection, path: str, headers: Headers = None) -> float:
    start = time.perf_counter()
    get(client, path, headers)
    return time.perf_counter() - start


def median_seconds(client: HTTPConnection, paths: list[str], count: int = 200, headers: Headers = None) -> float:
    return median(seconds(client, path, headers) for path in islice(cycle(paths), count))


async def rate(worker: Worker, paths: list[str], connections: int, count: int) -> float:
    """Requests a second."""
    waiting = islice(cycle(paths), count)

    async def connection() -> None:
        reader, writer = await asyncio.open_connection(HOST, worker.port)
        for path in waiting:
            writer.write(f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if not head.startswith(b"http/1.1 200"):
                raise SystemExit(f"benchmarks: {head[:40]!r} from {path}")
            await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        writer.close()

    start = time.perf_counter()
    await asyncio.gather(*(connection() for _ in range(connections)))
    return count / (time.perf_counter() - start)
