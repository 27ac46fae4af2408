"""One worker's resident memory over a long run of every kind of request, on every target, with ever new words."""

import json
from collections import Counter
from collections.abc import Iterator
from gzip import decompress
from http.client import HTTPConnection
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote, urlencode

from .client import get_json, serving
from .measure import heading, row

_ROWS = 10
_BINARIES = Path(__file__).parents[1] / "tests" / "inputs" / "binaries"
_UPLOADS = ("kernels.cubin", "kernels.hsaco", "lz4.fatbin")
_LISTING_EVERY, _TARGET_EVERY, _UPLOAD_EVERY = 4, 20, 40  # visits


def measure(scratch: Path, requests: int) -> None:
    heading("Requests", "Resident memory", "CPU time")
    with serving(scratch) as worker, worker.connect() as client:
        visitor = Visitor(client)
        statuses, answered = visitor.statuses(), Counter[int]()
        for _ in range(_ROWS + 1):
            row(f"{answered.total():,}", f"{worker.megabytes:.0f} MB", f"{worker.cpu_seconds:.0f} s")
            answered.update(islice(statuses, min(requests // _ROWS, requests - answered.total())))
    row("Statuses", ", ".join(f"{status}: {times:,}" for status, times in sorted(answered.items())), "")


class Visitor:
    """Picks each instruction as often as any other, and fills its operands at random."""

    def __init__(self, client: HTTPConnection) -> None:
        self._client, self._random, self._answer = client, Random(0), b""
        self._targets = {target["id"]: target["family"] for target in get_json(client, "/api/v1/")["targets"]}
        self._about = {arch: get_json(client, f"/api/v1/isa/{arch}") for arch in self._targets}
        self._lines: dict[str, list[dict[str, Any]]] = {arch: [] for arch in self._targets}

    def statuses(self) -> Iterator[int]:
        for visit in count(1):
            arch = self._random.choice(list(self._targets))
            yield from self._instruction(arch)
            yield from self._listing(arch) if visit % _LISTING_EVERY == 0 else ()
            yield from self._target(arch) if visit % _TARGET_EVERY == 0 else ()
            yield from self._upload() if visit % _UPLOAD_EVERY == 0 else ()

    def _instruction(self, arch: str) -> Iterator[int]:
        mnemonic = quote(self._random.choice(self._about[arch]["instructions"])["mnemonic"])
        yield self._ask(f"/api/v1/isa/{arch}/{mnemonic}")
        about = self._json
        variant = self._random.choice(about["variants"])
        word, other = (self._word(variant) for _ in range(2))
        settings = {"arch": arch, "kind": variant["kind"], "address": 16 * self._random.getrandbits(12)}
        yield self._ask("/api/v1/decode", hex=word, **settings)
        found = self._json["instructions"][0]
        self._lines[arch] = [*self._lines[arch][-40:], *([found] if found["flow"] == "next" else [])]
        cut = self._random.randrange(1, len(found["text"]) + 1)
        pages = [
            lambda: self._ask(f"/isa/{arch}/{mnemonic}"),
            lambda: self._ask(f"/isa/{arch}/{mnemonic}/{quote(variant['key'])}"),
            lambda: self._ask("/decode", hex=word, **settings),
            lambda: self._ask("/decode", hex=other),
            lambda: self._ask("/decode", hex=word, flip=self._random.randrange(32), **settings),
            lambda: self._ask(self._random.choice(["/word", "/grid.svg", "/api/v1/repair"]), hex=other, **settings),
            lambda: self._ask(self._page_or_json("/encode"), text=found["exact"], **settings),
            lambda: self._ask("/api/v1/complete", arch=arch, text=found["text"][:cut]),
            lambda: self._ask(self._page_or_json("/compare"), arch=arch, a=word, b=other, kind=variant["kind"]),
            lambda: self._ask(self._page_or_json("/search"), q=self._random.choice([about["title"], mnemonic])[:cut]),
            lambda: self._ask("/run", arch=arch, mnemonic=about["mnemonic"]),
            lambda: self._ask("/api/v1/run", {"arch": arch, "hex": word}),
            lambda: self._ask(self._page_or_json(f"/compare/{arch}/{self._relative(arch)}/{mnemonic}")),
        ]
        yield from (page() for page in self._random.sample(pages, len(pages) // 2))

    def _listing(self, arch: str) -> Iterator[int]:
        if lines := self._lines[arch]:
            code, text = "bytes:" + "".join(line["bytes"] for line in lines), "\n".join(line["text"] for line in lines)
            yield self._ask("/decode", arch=arch, hex=code)
            yield self._ask("/encode", arch=arch, text=text)
            yield self._ask(self._random.choice(["/api/v1/analyze", "/api/v1/check"]), {"arch": arch, "text": code})
            yield self._ask("/function/graph", {}, arch=arch, hex=code)
            yield self._ask("/diff", arch=arch, old=code, new=text.partition("\n")[2] or text)

    def _target(self, arch: str) -> Iterator[int]:
        yield self._ask(f"/api/v1/tables/{arch}")
        paths = [f"/tables/{arch}/{self._random.choice(self._json['tables'])['slug']}", f"/primer/{arch}"]
        paths += [f"/formats/{arch}/{name}" for name in self._about[arch]["formats"]][-2:]
        paths += [f"/isa/{arch}", f"/tables/{arch}"]
        yield from (self._ask(self._page_or_json(path)) for path in self._random.sample(paths, 2))
        if self._random.random() < 0.1:
            whole = [f"/api/v1/export/{arch}", f"/compare/{arch}/{self._relative(arch)}", "/sitemap.xml", "/docs", "/"]
            yield self._ask(self._random.choice(whole))

    def _upload(self) -> Iterator[int]:
        yield self._ask("/api/v1/files", (_BINARIES / self._random.choice(_UPLOADS)).read_bytes())
        upload = self._json
        function = f"{upload['url']}/{self._random.choice(upload['functions'])['number']}"
        pages = [upload["url"], function, f"{function}/graph", f"{function}/editor", f"/api/v1{function}/check"]
        yield from map(self._ask, pages)
        yield self._ask(f"{upload['url']}/delete", {})

    def _word(self, variant: dict[str, Any]) -> str:
        word = int(variant["example"], 16)
        for field in variant["fields"]:
            if field["role"] in ("operand", "guard") and self._random.random() < 0.7:
                word ^= int(field["mask"], 16) & self._random.getrandbits(256)
        return "bytes:" + word.to_bytes(max(variant["size"], -(-word.bit_length() // 32) * 4), "little").hex()

    def _relative(self, arch: str) -> str:
        return self._random.choice([other for other, family in self._targets.items() if family == self._targets[arch]])

    def _page_or_json(self, path: str) -> str:
        return self._random.choice(["", "/api/v1"]) + path

    @property
    def _json(self) -> Any:
        return json.loads(decompress(self._answer) if self._answer.startswith(b"\x1f\x8b") else self._answer)

    def _ask(self, path: str, body: bytes | dict[str, str] | None = None, /, **query: object) -> int:
        headers = {"Accept-Encoding": "gzip"} | ({"Content-Type": "application/json"} if isinstance(body, dict) else {})
        sent = json.dumps(body).encode() if isinstance(body, dict) else body
        self._client.request("GET" if body is None else "POST", f"{path}?{urlencode(query)}", sent, headers)
        response = self._client.getresponse()
        self._answer = response.read()
        if response.status >= 500:
            raise SystemExit(f"benchmarks: status {response.status} from {path}?{urlencode(query)}")
        return response.status
