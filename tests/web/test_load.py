"""Costly requests take turns. The heavy slot is held by a request that the test lets go, so nothing here is timed."""

import gc
import json
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from isaview.codec.api import decode
from isaview.codec.instruction import Instruction
from isaview.isa.target import all_targets
from isaview.paste.reader import pack
from isaview.web import transit, turns
from isaview.web.answers import json_objects
from isaview.web.app import create_app
from isaview.web.settings import Settings
from isaview.web.turns import RequestTurn, Weight
from playwright.sync_api import expect

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"
STARRED = "00000000 00 00 81 bf 00 00 81 bf 00 00 81 bf 00 00 81 bf\n*\n{:08x}"
LARGE = STARRED.format(80 << 10)
MESA = "s_endpgm ; bf810000\n(then repeated 20000 times)"
PADDED = "00 ALU: ADDR(20000) CNT(1)\n 0 x: MOV R0.x, R1.x\n01 NOP END_OF_PROGRAM"


class Server:
    def __init__(self, wait_seconds):
        self.app = create_app(Settings(wait_seconds=wait_seconds))
        self._entered, self._may_leave = threading.Semaphore(0), threading.Event()
        self.app.get("/hold")(self._hold)
        self.app.get("/long")(lambda: Response(bytes(32 << 20)))

    async def _hold(self, turn: RequestTurn, weight: int):
        await turn.take(Weight(weight))
        self._entered.release()
        await run_in_threadpool(self._may_leave.wait)

    @contextmanager
    def holding(self, *weights):
        self._may_leave.clear()
        with ThreadPoolExecutor() as pool:
            held = [pool.submit(self.client.get, f"/hold?weight={weight.value}") for weight in weights]
            try:
                assert all(self._entered.acquire(timeout=60) for _ in weights)
                yield
            finally:
                self._may_leave.set()
        assert all(answer.result().status_code == 200 for answer in held)

    def decode(self, text):
        return self.client.post("/api/v1/decode", json={"arch": "vega", "hex": text})

    @contextmanager
    def connection(self, request):
        with socket.create_connection(("127.0.0.1", self.client.base_url.port), timeout=60) as connection:
            connection.sendall(request)
            yield connection


@contextmanager
def started(serving, wait_seconds):
    server = Server(wait_seconds)
    with serving(server.app) as url, httpx2.Client(base_url=url, trust_env=False, timeout=120) as server.client:
        server.url = url
        yield server


@pytest.fixture(scope="module")
def impatient(private_cache, serving):
    with started(serving, wait_seconds=0) as server:
        yield server


@pytest.mark.parametrize(
    "text",
    [LARGE, LARGE.replace("*", "&#42;"), LARGE.replace("\n", "\\n"), pack(LARGE), "bf810000 " * 20_000, MESA],
    ids=["star", "entity", "escaped", "packed", "plain", "mesa"],
)
def test_much_code_is_refused_while_the_slot_is_taken_however_short_its_text(impatient, text):
    with impatient.holding(Weight.HEAVY):
        refusal = impatient.decode(text)
    assert refusal.status_code == 503
    assert int(refusal.headers["retry-after"]) > 0
    assert "busy" in refusal.json()["error"]
    assert refusal.headers["cache-control"] == "no-store"
    assert len(impatient.decode(text).json()["instructions"]) >= 20_000


def test_every_way_to_ask_for_much_takes_a_turn(impatient):
    client = impatient.client
    packed = client.post("/api/v1/files", content=next(BINARIES.glob("*zstd*")).read_bytes()).json()["url"]
    with impatient.holding(Weight.HEAVY):
        answers = [
            *(client.get(path, params={"hex": LARGE}) for path in ("/decode", "/word", "/grid.svg", "/api/v1/repair")),
            *(client.get(path, params={"q": LARGE}) for path in ("/", "/go")),
            client.get("/compare", params={"a": LARGE}),
            client.get("/encode", params={"arch": "r700", "text": PADDED}),
            client.post("/api/v1/encode", json={"arch": "vega", "text": "s_nop 0\n" * 20_000}),
            client.post("/api/v1/decode", json={"hex": "7e000202", "ignored": [[]] * 200_000}),
            client.post("/files", files={"file": b"\0\0\x81\xbf"}),
            client.get(f"{packed}/0"),
        ]
    assert [(answer.status_code, "retry-after" in answer.headers) for answer in answers] == [(503, True)] * len(answers)


@pytest.mark.parametrize("spell", [bytes.hex, lambda data: str(list(data)), lambda data: pack(data.hex(" "))])
@pytest.mark.parametrize("size", [200, None], ids=["short", "whole"])
def test_a_pasted_container_is_heavy_since_it_may_unpack_to_much(impatient, spell, size):
    with impatient.holding(Weight.HEAVY):
        assert impatient.decode(spell((BINARIES / "zstd.fatbin").read_bytes()[:size])).status_code == 503


def test_a_far_clause_is_heavy_however_its_address_is_written(impatient):
    with impatient.holding(Weight.HEAVY):
        for address, status in (("/* far */ 20000", 503), ("32", 200)):
            asked = {"arch": "r700", "text": PADDED.replace("20000", address)}
            assert impatient.client.post("/api/v1/encode", json=asked).status_code == status


def test_smaller_requests_are_answered_meanwhile(impatient):
    kernel = STARRED.format(4 << 10)
    with impatient.holding(Weight.HEAVY):
        assert impatient.decode(kernel).status_code == 200
    with impatient.holding(Weight.HEAVY, Weight.MEDIUM, Weight.MEDIUM):
        assert impatient.decode(kernel).status_code == 503
        for path in ("/decode?hex=7e000202&flip=0", "/encode?arch=sm90&text=NOP", "/search?q=add", "/isa/sm90/I2I"):
            assert impatient.client.get(path).status_code == 200


def test_a_live_form_says_that_the_server_is_busy(impatient, browser):
    page = browser.new_page()
    page.goto(f"{impatient.url}/decode?arch=vega")
    with impatient.holding(Weight.HEAVY):
        page.fill("#code", LARGE)
        expect(page.locator("#announcer")).to_contain_text("The server is busy")
    expect(page.locator("#code")).to_have_value(LARGE)
    page.close()


def test_a_refused_edit_leaves_the_workbench_as_it_is(impatient, browser):
    page = browser.new_page()
    page.goto(f"{impatient.url}/isa/r700/MOV")
    page.get_by_role("link", name="Edit").first.click()
    with impatient.holding(Weight.LIGHT, Weight.LIGHT):
        page.fill("#edit-text", "MOV R1.x, R2.y")
        expect(page.locator("#announcer")).to_contain_text("The server is busy")
    page.fill("#edit-text", "MOV R1.x, R3.y")
    expect(page.locator("#word-text")).to_contain_text("R3.y")
    page.close()


def test_with_time_to_wait_all_are_answered(private_cache, serving):
    with started(serving, wait_seconds=600) as server, ThreadPoolExecutor(3) as pool:
        assert [answer.status_code for answer in pool.map(server.decode, [LARGE] * 3)] == [200] * 3


def test_an_unread_answer_holds_no_slot_but_counts_against_further_ones(impatient, monkeypatch):
    monkeypatch.setattr(transit, "_TRANSIT_BYTES", 1 << 20)
    with impatient.connection(b"GET /long HTTP/1.1\r\nHost: test\r\n\r\n") as unread:
        assert unread.recv(12) == b"HTTP/1.1 200"
        assert impatient.client.get("/long", headers={"Accept-Encoding": "identity"}).status_code == 503
        assert impatient.decode("7e000202").status_code == 200


def test_a_body_past_the_room_for_bodies_is_refused(impatient, monkeypatch):
    monkeypatch.setattr(transit, "_TRANSIT_BYTES", 1 << 20)
    assert impatient.decode("7e000202" + " " * (4 << 20)).status_code == 503
    assert impatient.decode("7e000202" + " " * (900 << 10)).status_code == 200


@pytest.mark.parametrize("path", ["/decode", "/api/v1/encode", "/files", "/api/v1/files"])
def test_a_body_that_stalls_is_given_up(impatient, monkeypatch, path):
    monkeypatch.setattr(transit, "_PIECE_SECONDS", 0.2)
    with impatient.connection(
        f"POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\nhex".encode()
    ) as stalled:
        assert stalled.recv(12) == b"HTTP/1.1 408"


def test_errors_are_capped_and_the_answer_says_so(client):
    answer = client.post("/api/v1/encode", json={"arch": "vega", "text": "s_bad\n" * 99_000}).json()["instructions"]
    assert len(answer) == 1001
    assert (answer[-1]["line"], "stopped here" in answer[-1]["error"]) == (1001, True)


def test_work_stops_when_its_client_leaves(impatient, monkeypatch):
    began, stopped = threading.Event(), threading.Event()

    def endless(target, text, address, kind, watch, **options):
        began.set()
        try:
            while True:
                watch.checkpoint()
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr("isaview.web.views.code.assemble_source", endless)
    with impatient.connection(f"GET /api/v1/encode?arch=vega&text={'a;' * 50} HTTP/1.1\r\nHost: test\r\n\r\n".encode()):
        assert began.wait(60)
    assert stopped.wait(60)


def test_work_past_a_requests_time_is_refused(client, monkeypatch):
    monkeypatch.setattr(turns, "MOST_CPU_SECONDS", 1e-6)
    text = "".join(f"s_mov_b32 s0, {number}\n" for number in range(500))
    answer = client.post("/api/v1/encode", json={"arch": "vega", "text": text})
    assert (answer.status_code, "use the isaview command" in answer.json()["error"]) == (400, True)


def test_one_clients_requests_leave_room_for_another_and_for_search(impatient):
    keystroke = "/decode?hex=7e000202"
    with impatient.holding(Weight.LIGHT, Weight.LIGHT):
        assert impatient.client.get(keystroke).status_code == 503
        assert impatient.client.get(keystroke, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 200
        assert impatient.client.get("/search?q=add").status_code == 200


def test_many_short_lines_are_no_light_request(impatient):
    with impatient.holding(Weight.MEDIUM, Weight.MEDIUM):
        assert impatient.client.get("/compare", params={"a": "MOV R1, x\n" * 71}).status_code == 503


@pytest.mark.parametrize(("path", "name"), [("/decode", "hex"), ("/compare", "a"), ("/", "q"), ("/word", "hex")])
def test_what_a_request_decoded_is_freed_without_waiting_for_the_collector(client, path, name):
    def held():
        return sum(type(found) is Instruction for found in gc.get_objects())

    gc.disable()
    try:
        before = held()
        client.get(path, params={name: STARRED.format(4 << 10), "arch": "vega"})
        assert held() - before < 100
    finally:
        gc.enable()


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_the_writer_gives_each_instruction_its_own_json(target):
    chosen = random.Random(0).sample(list(target.variants), 150) + [v for v in target.variants if v.uses_context][:50]
    words = [(v.example % (1 << 8 * v.size_of(v.example))).to_bytes(v.size_of(v.example), "little") for v in chosen]
    instructions = list(decode(target, (b"".join(words) + random.Random(1).randbytes(320)) * 2))
    written = [json.loads(text) for text in json_objects(instructions, 'f"')]
    assert written == [found.to_json() | {"function": 'f"'} for found in instructions]
