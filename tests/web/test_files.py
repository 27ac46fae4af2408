"""Uploads through HTTP: privacy, limits, faults, listings and patches."""

import asyncio
import os
import re
import time
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from isaview.web.app import create_app
from isaview.web.settings import Settings
from isaview.web.uploads import Uploads

INPUTS = Path(__file__).parents[1] / "inputs"
CUBIN = (INPUTS / "binaries" / "kernels.cubin").read_bytes()
FATBIN = (INPUTS / "binaries" / "zstd.fatbin").read_bytes()
CODE_OBJECT = (INPUTS / "binaries" / "kernels.hsaco").read_bytes()
API = "/api/v1/files"


@pytest.fixture(scope="module")
def small_settings(tmp_path_factory, private_cache):
    return Settings(uploads=str(tmp_path_factory.mktemp("site") / "uploads"), upload_limit=1, upload_quota=2)


@pytest.fixture(scope="module")
def small_app(small_settings):
    return create_app(small_settings)


@pytest.fixture
def small(small_app, small_settings):
    """A site with room for 2 MiB, empty at the start of each test."""
    for folder in stored(small_settings):
        os.utime(folder, (0, 0))
    Uploads(small_settings).sweep()
    return TestClient(small_app)


def stored(settings):
    return list(Path(settings.uploads).glob("*"))


def upload(client, data, name="code"):
    response = client.post(API, params={"name": name}, content=data)
    assert response.status_code == 201, response.text
    return response.json()


def test_an_upload_lists_its_functions_and_what_was_skipped(client):
    found = upload(client, FATBIN, "C:\\work\\k.fatbin")
    assert found["name"] == "k.fatbin"
    assert [(f["arch"], f["demangled"]) for f in found["functions"]] == [
        (arch, name) for arch in ("sm90", "sm100") for name in ("fill", "void scale<float>(float*, int)")
    ]
    assert found["skipped"] == ["skipped sm_86: not a supported target", "skipped PTX: not machine code"]
    chosen = client.get(f"{API}/{found['token']}", params={"arch": "b200", "function": "scale<"}).json()
    assert [function["number"] for function in chosen["functions"]] == [3]
    first = client.get(f"{API}/{found['token']}/3").json()["instructions"][0]
    assert (first["arch"], first["function"], first["file_offset"]) == ("sm100", "_Z5scaleIfEvPT_i", None)


def test_pages_of_raw_code_cover_it_once(client):
    code = bytes.fromhex("ff02027e0000803f" + "000081bf") * 400
    token = upload(client, code)["token"]
    pages = [client.get(f"{API}/{token}/0", params={"arch": "vega", "base": "0x100", "page": n}).json() for n in (1, 2)]
    assert bytes.fromhex("".join(found["bytes"] for page in pages for found in page["instructions"])) == code
    assert client.get(f"{API}/{token}/0", params={"arch": "vega", "at": len(code) - 1}).json()["page"] == 2
    assert client.get(f"{API}/{token}/0", params={"page": 3}).status_code == 404
    assert client.get(f"{API}/{token}/0/mix").json()["mix"] == {"v_mov_b32": 400, "s_endpgm": 400}
    assert "Vega is a guess" in client.get(f"/files/{token}").text


def test_a_patch_gives_a_copy_with_only_those_bytes_changed(client):
    token = upload(client, CUBIN, 'k"é.cubin')["token"]
    offset = client.get(f"{API}/{token}/0").json()["instructions"][1]["file_offset"]
    response = client.post(f"{API}/{token}/0/patch", json={"address": 16, "text": "S2R R9, SR_TID.X"})
    assert response.content == CUBIN[: offset + 2] + b"\x09" + CUBIN[offset + 3 :]
    assert response.headers["content-disposition"] == "attachment; filename*=UTF-8''k%22%C3%A9.patched.cubin"


@pytest.mark.parametrize(
    ("data", "address", "text", "message"),
    [(CODE_OBJECT, 8, "v_mov_b32 v0, 0x12345", "must keep the size"), (FATBIN, 0, "NOP", "compressed")],
    ids=["size", "compressed"],
)
def test_a_patch_is_refused_with_its_reason(client, data, address, text, message):
    token = upload(client, data)["token"]
    response = client.post(f"{API}/{token}/0/patch", json={"address": address, "text": text})
    assert (response.status_code, message in response.json()["error"]) == (400, True)


def test_nothing_about_an_upload_is_cached(client):
    token = upload(client, CUBIN)["token"]
    for part in ("", "/0", "/0/mix", "/0?line=0x10", "/9", "/0?at=junk"):
        for prefix in ("/files", API):
            response = client.get(f"{prefix}/{token}{part}")
            assert "no-store" in response.headers["cache-control"]
            assert "etag" not in response.headers


def test_names_from_a_binary_stay_text(client):
    token = upload(client, CODE_OBJECT.replace(b"count_down", b'"><b>x</b>'), "<i>name")["token"]
    for part in ("", "/0", "/0/mix"):
        page = client.get(f"/files/{token}{part}").text
        assert "&lt;b&gt;x" in page
        assert "<b>x" not in page
        assert "<i>name" not in page


def test_another_worker_finds_an_upload_that_only_its_owner_can_read(small, small_settings):
    token = upload(small, CUBIN)["token"]
    assert Uploads(small_settings).find(token).path.read_bytes() == CUBIN
    [folder] = stored(small_settings)
    assert token not in folder.name
    assert folder.stat().st_mode & 0o077 == 0
    assert small.get(f"/files/{folder.name}").status_code == 404


def test_an_upload_can_be_deleted(small, small_settings):
    token = upload(small, CUBIN)["token"]
    assert small.delete(f"{API}/{token}").status_code == 204
    assert (small.get(f"/files/{token}").status_code, stored(small_settings)) == (404, [])


def test_an_upload_expires_even_if_nobody_comes_by(small, small_settings):
    token = upload(small, CUBIN)["token"]
    os.utime(stored(small_settings)[0], (0, time.time() - 3601))
    assert "deleted after 60 minutes" in small.get(f"/files/{token}").text
    with small:  # starts the server's own sweeping
        for _ in range(500):
            time.sleep(0.01 * bool(stored(small_settings)))
    assert stored(small_settings) == []


@pytest.mark.parametrize("announced", [True, False])
def test_a_file_past_the_limit_is_refused_and_leaves_nothing(small, small_settings, announced):
    chunks = [bytes(700_000)] * 2
    response = small.post(API, content=b"".join(chunks) if announced else iter(chunks))
    assert (response.status_code, stored(small_settings)) == (413, [])
    assert "at most 1 MiB" in response.json()["error"]


@pytest.mark.parametrize("announced", [True, False])
def test_a_full_quota_refuses_new_files_and_keeps_the_old(small, small_settings, announced):
    data = bytes(900_000)
    tokens = [upload(small, data)["token"] for _ in range(2)]
    response = small.post(API, content=data if announced else iter([data]))
    assert (response.status_code, len(stored(small_settings))) == (507, 2)
    assert small.delete(f"{API}/{tokens[0]}").status_code == 204
    upload(small, data)


def test_a_client_that_leaves_mid_upload_leaves_nothing(small, small_app, small_settings):
    messages = [{"type": "http.disconnect"}, {"type": "http.request", "body": CUBIN, "more_body": True}]
    seen = []

    async def receive():
        seen.append(len(stored(small_settings)))
        return messages.pop()

    async def send(message):
        pass

    scope = {"type": "http", "method": "POST", "path": API, "query_string": b"", "headers": []}
    asyncio.run(small_app(scope, receive, send))
    assert (seen, stored(small_settings)) == ([1, 1], [])


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, private_cache):
    (tmp_path / "taken").touch()
    response = TestClient(create_app(Settings(uploads=str(tmp_path / "taken" / "uploads")))).post(API, content=CUBIN)
    assert (response.status_code, "cannot store uploads" in response.json()["error"]) == (507, True)


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"files": {"file": ("k.cubin", CUBIN[:5000])}}, "k.cubin: sm_90 cubin: cut off or damaged"),
        ({"files": {"file": ("k", b"")}}, "the file is empty"),
        ({"files": {"other": (None, "text")}}, "no file was sent"),
        ({"files": [("file", ("a", CUBIN)), ("file", ("b", CUBIN))]}, "one file at a time"),
        ({"content": b"--x\r\n:\r\n", "headers": {"content-type": "multipart/form-data; boundary=x"}}, "malformed"),
    ],
    ids=["cut off", "empty", "no file", "two files", "malformed"],
)
def test_a_bad_form_gets_the_upload_page_with_the_reason(small, small_settings, sent, message):
    response = small.post("/files", **sent)
    assert (response.status_code, stored(small_settings)) == (400, [])
    assert message in response.text


def test_a_listing_in_a_text_file_opens_on_the_decode_page_and_is_not_kept(small, small_settings):
    response = small.post("/files", files={"file": ("k.txt", (INPUTS / "pastes" / "sass-cuobjdump.txt").read_bytes())})
    assert (response.url.path, "scale_rows" in response.text, stored(small_settings)) == ("/decode", True, [])


def test_a_listing_for_two_targets_shows_the_same_words_uploaded_as_pasted(small):
    text = "".join((INPUTS / "pastes" / name).read_text() for name in ("sass-cuobjdump.txt", "sass-cuobjdump-crlf.txt"))
    responses = (
        small.post("/files", files={"file": ("k.txt", text.encode())}),
        small.post("/decode", data={"hex": text}),
    )
    uploaded, pasted = (re.findall('class="words">(.*?)<', response.text) for response in responses)
    assert uploaded == pasted != []
