"""Uploads through HTTP: privacy, limits, faults, listings and patches."""

import asyncio
import gzip
import os
import re
import subprocess
import sys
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
AS_COMPILED = "[B------:R-:W-:-:S01]"  # the first line's, which would otherwise gain a barrier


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
        (arch, name) for arch in ("sm86", "sm90", "sm100") for name in ("fill", "void scale<float>(float*, int)")
    ]
    assert found["skipped"] == ["skipped PTX: not machine code"]
    chosen = client.get(f"{API}/{found['token']}", params={"arch": "b200", "function": "scale<"}).json()
    assert [function["number"] for function in chosen["functions"]] == [5]
    first = client.get(f"{API}/{found['token']}/5").json()["instructions"][0]
    assert (first["arch"], first["function"], first["file_offset"]) == ("sm100", "_Z5scaleIfEvPT_i", None)


def test_pages_of_raw_code_cover_it_once(client):
    code = bytes.fromhex("ff02027e0000803f" + "000081bf") * 400
    token = upload(client, code)["token"]
    pages = [client.get(f"{API}/{token}/0", params={"arch": "vega", "base": "0x100", "page": n}).json() for n in (1, 2)]
    assert bytes.fromhex("".join(found["bytes"] for page in pages for found in page["instructions"])) == code
    assert client.get(f"{API}/{token}/0", params={"arch": "vega", "at": len(code) - 1}).json()["page"] == 2
    assert client.get(f"{API}/{token}/0", params={"arch": "vega", "page": 3}).status_code == 404
    assert client.get(f"{API}/{token}/0/mix?arch=vega").json()["mix"] == {"v_mov_b32": 400, "s_endpgm": 400}


def test_reading_as_raw_code_is_offered_and_never_assumed(client):
    token = upload(client, bytes.fromhex("ff02027e0000803f" + "000081bf") * 400)["token"]
    for path in (f"/files/{token}", f"/files/{token}/0"):
        page = client.get(path).text
        assert ("reads best as Vega" in page, "s_endpgm" in page) == (True, False)
    assert "give arch" in client.get(f"{API}/{token}/0").json()["error"]
    assert "s_endpgm" in client.get(f"/files/{token}/0?arch=vega").text


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x02\0\0\0\x90wS\xde", "a PNG image"),
        (gzip.compress(CUBIN), "a gzip file"),
        (b"// by nvcc\n.version 8.7\n.target sm_90\n", "PTX source"),
    ],
    ids=["png", "gzip", "ptx"],
)
def test_another_kind_of_file_is_named(small, small_settings, data, name):
    refusal = small.post(API, content=data)
    assert (refusal.status_code, name in refusal.json()["error"], stored(small_settings)) == (400, True, [])
    page = small.post("/files", files={"file": ("k", data)}).text
    assert (name in page, "Read as raw code" in page, 'class="line' in page) == (True, True, False)
    assert small.post(f"{API}?raw=true", content=data).json()["raw"]


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("at=02000", 0x2000),
        ("at=01f40", 0x1F40),
        ("at=/*1F40*/", 0x1F40),
        ("at=2000", 2000),
        ("at=2000&radix=16", 0x2000),
        ("at=12000:&radix=16", 0x12000),
        (f"at=0x{'0' * 60}10", 0x10),
    ],
)
def test_go_to_reads_addresses_as_the_listing_prints_them(client, query, address):
    token = upload(client, bytes.fromhex("000080bf") * 20_000)["token"]
    assert f'marked" id="at-{address:x}"' in client.get(f"/files/{token}/0?arch=vega&{query}").text


def test_a_long_address_is_read_whole(client):
    answer = client.get("/api/v1/decode", params={"arch": "vega", "hex": "7e000202", "address": f"0x{'0' * 60}10"})
    assert answer.json()["instructions"][0]["address"] == 0x10


def test_a_patch_gives_a_copy_with_only_those_bytes_changed(client):
    token = upload(client, CUBIN, 'k"é.cubin')["token"]
    offset = client.get(f"{API}/{token}/0").json()["instructions"][1]["file_offset"]
    response = client.post(f"{API}/{token}/0/patch", json={"address": 16, "text": "S2R R9, SR_TID.X"})
    assert response.content == CUBIN[: offset + 2] + b"\x09" + CUBIN[offset + 3 :]
    assert response.headers["content-disposition"] == "attachment; filename*=UTF-8''k%22%C3%A9.patched.cubin"


@pytest.mark.parametrize(
    ("name", "patched"),
    [
        ("v1.2.cubin", "v1.2.patched.cubin"),
        ("libk.so.1.2", "libk.patched.so.1.2"),
        ("k", "k.patched"),
        (".k", ".k.patched"),
    ],
)
def test_a_patched_copy_keeps_its_name_and_suffix(client, name, patched):
    token = upload(client, CUBIN, name)["token"]
    assert client.get(f"/files/{token}/patched").headers["content-disposition"].endswith(f"''{patched}")


def bytes_set(original, copy):
    return [new for old, new in zip(original, copy, strict=True) if old != new]


def test_edits_add_up_across_functions_and_can_be_undone(client):
    path = f"/files/{upload(client, CUBIN)['token']}"
    for number, register in ((0, 6), (1, 4), (0, 3)):
        edit = {"line": "0x0", "text": f"{AS_COMPILED} LDC R{register}, c[0x0][0x28]", "force": "1"}
        page = client.post(f"{path}/{number}/edits", data=edit)
    assert ("3 edits" in page.text, page.request.method) == (True, "GET")
    assert sorted(bytes_set(CUBIN, client.get(f"{path}/patched").content)) == [3, 4]
    first = re.search(r'name="edit" value="(\w+)"', page.text)[1]
    for _ in range(2):  # a double click
        assert "1 edit<" in client.post(f"{path}/undo", data={"edit": first}).text
    assert bytes_set(CUBIN, client.get(f"{path}/patched").content) == [4]


def test_the_api_takes_several_changes_at_once(client):
    changes = [{"address": 0, "text": f"LDC R1, c[0x0][{4 * (4 + number)}]", "function": number} for number in (0, 1)]
    copy = client.post(f"{API}/{upload(client, CUBIN)['token']}/0/patch", json=changes[0] | {"more": changes[1:]})
    assert sorted(bytes_set(CUBIN, copy.content)) == [4, 5]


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


@pytest.mark.parametrize("path", ["/files/{}", "/files/{}/0", "/files/{}/patched", API + "/{}", API + "/{}/0/mix"])
def test_an_upload_that_is_deleted_while_it_is_read_is_not_found(small, monkeypatch, path):
    token, find = upload(small, CUBIN)["token"], Uploads.find

    def find_and_lose(uploads, token):
        (found := find(uploads, token)).delete()
        return found

    monkeypatch.setattr(Uploads, "find", find_and_lose)
    assert small.get(path.format(token)).status_code == 404


def test_an_upload_counts_while_it_arrives_and_not_once_its_worker_is_killed(small, small_settings):
    script = (
        "import sys; from isaview.web.uploads import Uploads, Settings\n"
        "with Uploads(Settings(uploads=sys.argv[1])).new(0) as upload:\n"
        "    upload.path.write_bytes(bytes(1 << 20)); print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, small_settings.uploads]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        assert Uploads(small_settings).sweep() >= 1 << 20
        worker.kill()
    assert (Uploads(small_settings).sweep(), stored(small_settings)) == (0, [])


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
        ({"files": {"file": ("k.cubin", CUBIN[:1000])}}, "k.cubin: sm_90 cubin: cut off or damaged"),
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
    assert ("<h1>Decode" in response.text, "scale_rows" in response.text, stored(small_settings)) == (True, True, [])


def test_a_listing_for_two_targets_shows_the_same_words_uploaded_as_pasted(small):
    text = "".join((INPUTS / "pastes" / name).read_text() for name in ("sass-cuobjdump.txt", "sass-cuobjdump-crlf.txt"))
    responses = (
        small.post("/files", files={"file": ("k.txt", text.encode())}),
        small.post("/decode", data={"hex": text}),
    )
    uploaded, pasted = (re.findall('class="words">(.*?)<', response.text) for response in responses)
    assert uploaded == pasted != []


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[33mv_mov_b32_e32 v0, s2\x1b[0m // 000000000000: 7E000202\n",
        "0x7e000202, // 把标量寄存器的值复制到向量寄存器\n0xbf810000, // 程序结束\n",
        "7e000202",
        "0x7e000202\n0x7e0002O2\n0xbf810000\n",
        "no code here at all\n",
    ],
    ids=["colours", "chinese", "no final newline", "typo", "prose"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_uploaded_text_gives_what_the_same_paste_gives(small, small_settings, text, encoding):
    data = text.encode(encoding)
    uploaded, pasted = small.post(API, content=data), small.post("/api/v1/decode", json={"hex": text})
    assert (uploaded.status_code, uploaded.json()) == (pasted.status_code, pasted.json())
    uploaded, pasted = small.post("/files", files={"file": ("k", data)}), small.post("/decode", data={"hex": text})
    assert (uploaded.status_code, uploaded.text, stored(small_settings)) == (pasted.status_code, pasted.text, [])


def test_headings_of_a_paste_are_short_and_name_their_targets(client):
    name = f"void kernel<{'policy, ' * 400}int>(int)"
    nop = "0x0000000000007918 0x000fc00000000000"
    text = "".join(f"code for {machine}\nFunction : {name}\n{nop}\n" for machine in ("sm_90", "sm_100"))
    headings = re.findall("<h3>(.*?)</h3>", client.post("/decode", data={"hex": text}).text)
    assert [("SM90" in found, "SM100" in found, len(found) < 400) for found in headings] == [(1, 0, 1), (0, 1, 1)]
