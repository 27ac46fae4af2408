"""One capped server meets every stated limit, and is still there afterwards."""

import json
import os
import socket
import struct
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from xml.etree import ElementTree

import pytest

FILES = "/api/v1/files"
MARKUP = "<script>alert(1)</script>&\"'"


@pytest.fixture(autouse=True)
def still_serving(server):
    yield
    assert server.get("/api/v1/decode?arch=vega&hex=7e000202").status_code == 200


def upload(server, data):
    answer = server.post(FILES, content=data)
    assert answer.status_code == 201, answer.text
    return answer.json()


@pytest.mark.parametrize("chunked", [False, True])
def test_a_post_that_offers_an_upgrade_keeps_its_body(server, chunked):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABkAAQAoAAAAAIAAAAA"}
    body = b'{"arch": "vega", "hex": "7e000202"}'
    for _ in range(2):  # the second reuses the connection
        answer = server.post("/api/v1/decode", content=iter([body]) if chunked else body, headers=offer)
        assert answer.json()["instructions"][0]["text"] == "v_mov_b32_e32 v0, s2"


def test_a_url_may_come_near_128_kib(server):
    with closing(HTTPConnection(server.base_url.host, server.base_url.port, timeout=60)) as connection:
        connection.request("GET", f"/api/v1/decode?arch=vega&hex=bytes:{'000081bf' * 16_000}")
        assert len(json.load(connection.getresponse())["instructions"]) == 16_000


def test_the_health_check_ignores_a_proxy(server, capped, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "")
    assert capped("serve", "--check", "--port", server.base_url.port).returncode == 0
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert capped("serve", "--check", "--port", unused.getsockname()[1]).returncode == 1


@pytest.mark.parametrize(
    ("page", "unit", "count", "status", "message"),
    [
        ("decode", "0", 9 << 20, 413, "8 MiB"),
        ("decode", "7e", 4_000_000, 400, "512 KiB"),
        ("decode", "a\n", 2_000_000, 400, "lines"),
        ("encode", " ", 3 << 20, 400, "2 MiB"),
        ("encode", "NOP;", 500_000, 400, "statements"),
        ("encode", "a\n", 1_000_000, 400, "statements"),
        ("encode", ".quad 1 2 3 4 5 6 7 8 9\n", 10_000, 400, "512 KiB"),
    ],
)
def test_a_request_past_a_limit_is_refused(server, page, unit, count, status, message):
    asked = {"arch": "sm90", "hex" if page == "decode" else "text": unit * count}
    answer = server.post(f"/api/v1/{page}", json=asked)
    assert answer.status_code == status
    assert message in answer.json()["error"]


@pytest.mark.parametrize("page", ["encode", "analyze", "check", "diff", "run"])
def test_every_endpoint_that_assembles_limits_what_macros_make(server, page):
    text = ".rept 1000000\ns_nop 0\n.endr"
    answer = server.post(f"/api/v1/{page}", json={"arch": "vega", "text": text, "old": text, "new": text})
    assert "stopped here: macros, repeats and filler" in answer.text


def test_a_huge_function_from_a_small_file_is_paged_within_the_cap(server, code_object, packed_bundle):
    size = 120 << 20
    elf = bytearray(code_object("f"))
    struct.pack_into("<QQ", elf, len(elf) - 3 * 64 + 24, len(elf), size)  # .text is now what follows
    elf += bytes.fromhex("000081bf") * (size // 4)
    token = upload(server, packed_bundle(elf))["token"]
    last = server.get(f"{FILES}/{token}/0", params={"at": size - 4}).json()
    assert last["page"] == last["pages"] == -(-size // 4 // 500)
    assert last["instructions"][-1]["address"] == size - 4


def test_an_r700_program_too_long_to_walk_on_every_request_is_refused(server):
    answer = server.get(f"{FILES}/{upload(server, bytes(32 << 20))['token']}/0?arch=r700")
    assert answer.status_code == 400
    assert "isaview disasm" in answer.json()["error"]


def test_a_disk_that_fills_mid_upload_is_reported_and_cleared(server):
    folder = Path(os.environ["ISAVIEW_CACHE"]) / "uploads"
    before = set(folder.glob("*"))
    answer = server.post(FILES, content=bytes((64 << 20) + 1))
    assert answer.status_code == 507
    assert set(folder.glob("*")) == before


def test_many_exploding_symbols_cost_no_more_than_a_few(server, code_object, exploding_symbol):
    symbols = [f"{exploding_symbol}.{number}" for number in range(1000)]
    functions = upload(server, code_object("_Z4copyPi", *symbols))["functions"]
    assert [function["demangled"] for function in functions] == ["copy(int*)", *symbols]
    paste = "".join(f"Function : {symbol}\n0xbf810000\n" for symbol in symbols)
    assert symbols[-1] in server.post("/decode", data={"arch": "vega", "hex": paste}).text


def test_a_pasted_name_stays_text_in_the_page_and_the_drawing(server):
    heading = f"Function : {MARKUP}\n"
    page = server.get("/decode", params={"arch": "vega", "hex": heading + "0x7e000202 0xbf810000"})
    assert "&lt;script&gt;alert" in page.text
    assert "<script>alert" not in page.text
    drawing = server.get("/grid.svg", params={"arch": "vega", "hex": f"{heading}v_{MARKUP} // 0000: 7e000202"})
    assert not [element for element in ElementTree.fromstring(drawing.text).iter() if "script" in element.tag]
    assert "default-src 'none'" in drawing.headers["content-security-policy"]


def test_headers_that_never_end_are_cut_off(server):
    with socket.create_connection((server.base_url.host, server.base_url.port), timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX-Long: ")
        with pytest.raises(ConnectionError):
            for _ in range(64):
                connection.sendall(b"x" * (1 << 20))
