"""One worker's answers, timed by the clock from a client on the same machine."""

import asyncio
import json
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from . import browser
from .client import Worker, get, get_json, median_seconds, post, rate, seconds, serving
from .measure import Cost, row, tool

_CONNECTIONS = 50
_LOAD_REQUESTS = 3000
_LARGEST_CODE, _LARGEST_TEXT = 512 << 10, 2 << 20
_AT_ONCE = 20
_KERNELS = Path(__file__).parents[1] / "tests" / "inputs" / "binaries" / "kernels.cubin"

_Result = TypeVar("_Result")


def measure(scratch: Path, one_word: Cost, files: list[Path]) -> None:
    words = dict.fromkeys(found["bytes"] for found in _instructions(_KERNELS))
    pages = [f"/decode?arch=sm90&hex=bytes:{word}" for word in words]
    with serving(scratch) as worker:
        _small_requests(worker, pages, one_word)
        browser.measure(worker)
        if files:
            _upload(worker, max(files, key=lambda path: path.stat().st_size), pages)
    with serving(scratch) as worker:
        _instruction_pages(worker)
    for path in files:
        _large_requests(scratch, path)
    with serving(scratch) as worker:
        _largest_at_once(worker, pages)


def _instructions(path: Path) -> list[dict[str, Any]]:
    """The first of a binary's instructions, as many as one request may hold."""
    found, room = [], _LARGEST_CODE
    command = [tool("isaview"), "disasm", "--json", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as lister:
        for instruction in map(json.loads, lister.stdout or ()):
            if (room := room - len(instruction["bytes"]) // 2) < 0:
                break
            found.append({key: instruction[key] for key in ("arch", "bytes", "exact")})
    return found


def _small_requests(worker: Worker, pages: list[str], one_word: Cost) -> None:
    with worker.connect() as client:
        page = median_seconds(client, pages)
        ratio = one_word.seconds / page
        row("The decode page for one word, median", f"{page * 1e3:.1f} ms, {ratio:.0f}x `nvdisasm -b`")
        for title, paths in (
            ("Search", [f"/api/v1/search?q={query}" for query in ("imad", "shared+memory", "fma", "v_ad", "atomic")]),
            ("Completion", [f"/api/v1/complete?arch=sm90&text={text}" for text in ("IM", "IMAD.", "LDG.E+R1,+")]),
        ):
            row(f"{title}, median", f"{median_seconds(client, paths) * 1e3:.1f} ms")
    for title, paths in (("JSON", [f"/api/v1{path}" for path in pages]), ("pages", pages)):
        found = asyncio.run(rate(worker, paths, _CONNECTIONS, _LOAD_REQUESTS))
        row(f"Decoding with {_CONNECTIONS} connections, {title}", f"{found:,.0f} a second, no errors")


def _instruction_pages(worker: Worker) -> None:
    """Every page of every target, from a worker that has drawn none."""
    with worker.connect() as client:
        paths = [
            f"/isa/{target['id']}/{quote(instruction['mnemonic'])}"
            for target in get_json(client, "/api/v1/")["targets"]
            for instruction in get_json(client, f"/api/v1/isa/{target['id']}")["instructions"]
        ]
        first, sizes = {}, {}
        for path in paths:
            start = time.perf_counter()
            sizes[path] = len(get(client, path))
            first[path] = time.perf_counter() - start
    slowest, largest = max(first, key=first.__getitem__), max(sizes, key=sizes.__getitem__)
    row(f"The slowest first view of {len(paths):,} instruction pages, `{slowest}`", f"{first[slowest] * 1e3:.0f} ms")
    row(f"The largest, `{largest}`", f"{first[largest] * 1e3:.0f} ms, {sizes[largest] / 1e3:.0f} KB compressed")


def _large_requests(scratch: Path, path: Path) -> None:
    instructions = _instructions(path)
    arch = instructions[0]["arch"]
    while sum(len(found["exact"]) + 1 for found in instructions) > _LARGEST_TEXT:
        del instructions[-1000:]
    for work, key, source, between in (("decode", "hex", "bytes", ""), ("encode", "text", "exact", "\n")):
        results = []
        for part in (instructions[: len(instructions) // 10], instructions):
            text = "bytes:" * (work == "decode") + between.join(found[source] for found in part)
            with serving(scratch) as worker:
                start = time.perf_counter()
                if (status := post(worker, f"/api/v1/{work}", {"arch": arch, key: text})) != 200:
                    raise SystemExit(f"benchmarks: status {status} from /api/v1/{work}")
                results.append(f"{time.perf_counter() - start:.2f} s for {len(part):,}")
        row(f"`/api/v1/{work}` of {arch} instructions from `{path.name}`", ", ".join(results))


def _largest_at_once(worker: Worker, pages: list[str]) -> None:
    """No word repeats, and each has many fields."""
    code = b"".join((0x0200_0100 + (number << 9)).to_bytes(4, "little") for number in range(_LARGEST_CODE // 4))
    asked, idle = {"arch": "vega", "hex": f"bytes:{code.hex()}"}, worker.peak_megabytes

    def ask_all() -> Counter[int]:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            return Counter(pool.map(lambda _: post(worker, "/api/v1/decode", asked), range(_AT_ONCE)))

    statuses, slowest = _beside(worker, pages, ask_all)
    row(
        f"{_AT_ONCE} of the largest decodes at once",
        f"{statuses[200]} answered, {statuses[503]} told to retry; {worker.peak_megabytes:.0f} MB, from {idle:.0f} MB",
    )
    row("The slowest decode page during that", f"{slowest * 1e3:.0f} ms")


def _upload(worker: Worker, path: Path, pages: list[str]) -> None:
    def open_largest_function() -> float:
        start = time.perf_counter()
        with worker.connect() as client, path.open("rb") as file:
            client.request("POST", "/api/v1/files", file, {"Content-Length": str(path.stat().st_size)})
            upload = json.load(client.getresponse())
            largest = max(upload["functions"], key=lambda function: function["size"])
            get(client, f"{upload['url']}/{largest['number']}")
        return time.perf_counter() - start

    title = f"Uploading {path.stat().st_size / 1e6:.0f} MB and listing its largest function"
    row(title, f"{open_largest_function():.2f} s")
    row("The slowest decode page during that", f"{_beside(worker, pages, open_largest_function)[1] * 1e3:.0f} ms")


def _beside(worker: Worker, pages: list[str], work: Callable[[], _Result]) -> tuple[_Result, float]:
    """The work's result, and the longest wait for one of the pages meanwhile."""
    slowest = 0.0
    with worker.connect() as client, ThreadPoolExecutor() as pool:
        running = pool.submit(work)
        for page in cycle(pages):
            slowest = max(slowest, seconds(client, page))
            if running.done():
                break
            time.sleep(0.02)
        return running.result(), slowest
