"""One worker's answers, timed by the clock from a client on the same machine."""

import asyncio
import json
import time
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, cycle
from pathlib import Path
from statistics import median
from typing import TypeVar
from urllib.parse import quote

import isaview
from isaview.objects.walk import functions

from . import browser
from .client import Worker, get, get_json, median_seconds, post, rate, seconds, serving
from .measure import Cost, row

_CONNECTIONS = 50
_LOAD_REQUESTS = 3000
_LARGEST_CODE, _LARGEST_TEXT, _MOST_STATEMENTS = 512 << 10, 2 << 20, 100_000
_AT_ONCE = 20
_NEVER_KEPT = {"HX-Request-Type": "partial"}  # the page without its frame, which is drawn on every request
_KERNELS = Path(__file__).parents[1] / "tests" / "inputs" / "binaries" / "kernels.cubin"

_Result = TypeVar("_Result")


def measure(scratch: Path, one_word: Cost, files: list[Path]) -> None:
    words = dict.fromkeys(found.bytes.hex() for found in _instructions(_KERNELS))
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


def _instructions(path: Path) -> list[isaview.Instruction]:
    """The first of a binary's instructions, as many as one request may hold."""
    arch, code = "", b""
    for machine, function in functions(path):
        if len(code) >= _LARGEST_CODE or machine != (arch := arch or machine):
            break
        code += function.code
    return list(isaview.decode(arch, code[:_LARGEST_CODE]))[:-1]  # the last may be cut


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
    """Every page of every target, from a new worker. It has drawn a few ahead, so those are timed again."""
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
        longest = sorted(sizes, key=sizes.__getitem__)[-5:]
        anew = {path: median_seconds(client, [path], 5, _NEVER_KEPT) for path in longest}
    slowest, largest = max(first, key=first.__getitem__), longest[-1]
    row(
        f"The first view of each of {len(paths):,} instruction pages",
        f"median {median(first.values()) * 1e3:.0f} ms; {sum(taken > 0.05 for taken in first.values())} over 50 ms, "
        f"the slowest {first[slowest] * 1e3:.0f} ms",
    )
    row("The slowest of the five largest, drawn anew", f"{max(anew.values()) * 1e3:.0f} ms")
    row(f"The largest, `{largest}`", f"{sizes[largest] / 1e3:.0f} KB compressed")


def _large_requests(scratch: Path, path: Path) -> None:
    instructions = _instructions(path)
    arch = instructions[0].arch
    words = [found.bytes.hex() for found in instructions]
    lines = [f"{found.exact}\n" for found in instructions[:_MOST_STATEMENTS]]
    del lines[bisect(list(accumulate(map(len, lines))), _LARGEST_TEXT) :]
    for work, key, start_of_text, pieces in (("decode", "hex", "bytes:", words), ("encode", "text", "", lines)):
        results = []
        for part in (pieces[: len(pieces) // 10], pieces):
            text = start_of_text + "".join(part)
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
