"""A function's page and the diff page, in process and in Chromium."""

import html
import re
from pathlib import Path

import isaview
import pytest
from isaview.web.views import files, graph
from isaview.web.views.arrows import arrows_of
from playwright.sync_api import expect

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"

# The loop spans two pages. Its first wait is for the load at its end, which address order would never name.
LONG_LOOP = (
    "[B------:R-:W0:-:S01] LDG.E R4, desc[UR4][R2.64]\n"
    "top: [B0-----:R-:W-:-:S04] FADD R6, R4, R6\n"
    + "[B------:R-:W-:-:S02] FMUL R8, R8, R8\n"
    * 600
    + "[B------:R-:W0:-:S01] LDG.E R4, desc[UR4][R2.64+0x4]\n"
    "[B------:R-:W-:-:S05] @P0 BRA top\n"
    "[B------:R-:W-:-:S05] EXIT\n"
    "end: [B------:R-:W-:-:S00] BRA end\n" + "NOP\n" * 5
).replace("-:S00", "Y:S00")
AMD_LOOP = """top:
global_load_dword v1, v[2:3], off
global_load_dword v4, v[2:3], off offset:4
s_waitcnt vmcnt(1)
v_cmp_lt_f32 vcc, v1, v5
v_cndmask_b32 v5, v1, v5, vcc
s_cbranch_vccnz top
s_endpgm"""


def upload_raw(client, arch, text):
    code = b"".join(found.bytes for found in isaview.encode(arch, text))
    return f"/files/{client.post('/api/v1/files?raw=true', content=code).json()['token']}/0?arch={arch}"


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def test_a_function_opens_with_its_loops_and_a_mix_without_padding(client):
    page = text_of(client.get(upload_raw(client, "sm90", LONG_LOOP)))
    assert "Instructions 605" in page
    assert "0010\N{EN DASH}25b0 603 1,210 1 0 0 FMUL 600" in page
    assert "NOP" not in page


def test_a_file_names_its_constants_and_sorts_by_resources(client):
    described = client.post("/api/v1/files", content=(BINARIES / "kernels.cubin").read_bytes()).json()
    assert "parameter 0" in text_of(client.get(f"{described['url']}/0"))
    registers = {own["number"]: own["resources"]["registers"] for own in described["functions"]}
    assert len(set(registers.values())) > 1
    for sort, is_falling in (("registers", True), ("-registers", False)):
        numbers = re.findall(rf'{described["url"]}/(\d+)"', client.get(described["url"], params={"sort": sort}).text)
        assert [registers[int(number)] for number in numbers] == sorted(registers.values(), reverse=is_falling)


def test_what_is_not_known_is_said(client, monkeypatch):
    path = upload_raw(client, "sm90", "MOV R0, R2\nBRX R0 -0x20\nEXIT")
    assert "1 line with an unresolved jump" in text_of(client.get(path))
    assert "There may be others" in text_of(client.get(path.replace("?", "/follow?follow=at-0-w-R0&")))
    assert client.get(path.replace("?", "/follow?follow=at-8&")).status_code == 400
    monkeypatch.setattr(graph, "_MOST_BLOCKS", 1)
    assert "Graphviz can draw" in client.get(path.replace("?", "/graph?")).text
    monkeypatch.setattr(files, "MAX_ANALYSED_LINES", 2)
    assert "listed without its flow" in client.get(path).text


def test_arrows_that_overlap_never_share_a_lane_unless_they_share_their_target():
    jumps = [(at, (at * 7 + 3) % 40) for at in range(40)] + [(1, 30), (2, 30)]
    placed = [arrow for arrow in arrows_of(jumps, range(40)) if arrow.lane]
    assert len(placed) > 6
    for one in placed:
        for other in placed:
            overlaps = max(min(one[:2]), min(other[:2])) <= min(max(one[:2]), max(other[:2]))
            assert not (overlaps and one.lane == other.lane and one.target != other.target)


def test_a_value_is_followed_to_another_page_and_through_reload_and_back(page, client):
    page.goto(upload_raw(client, "sm90", LONG_LOOP))
    expect(page.locator(".arrows path.back")).to_have_count(1)
    page.locator("#at-10 [data-r=R4]").click()
    writers = page.locator("#followed [data-mark=writer] a")
    expect(writers).to_contain_text(["0000 LDG", "25a0 LDG"])
    expect(page.locator("#followed [data-mark=awaited-line] a")).to_have_count(2)
    expect(page.locator(".opened")).to_have_count(0)
    writers.last.click()
    expect(page.locator("#at-25a0.writer")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#at-25a0 .same-value")).to_have_text("R4")
    page.go_back()
    expect(page.locator("#at-0.writer")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".line.writer")).to_have_count(0)
    assert "follow" not in page.url


def test_assembly_has_the_same_view_by_keyboard_and_its_graph_loads_on_demand(page):
    scripts = []
    page.on("request", lambda request: scripts.append(request.url))
    page.goto("/encode?arch=vega&text=" + AMD_LOOP.replace("\n", "%0A"))
    expect(page.locator("#at-10 .named")).to_contain_text("for global_load_dword at 0000")
    page.locator("#at-10 .address").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#followed [data-mark=reader] a")).to_contain_text(["v_cndmask", "s_cbranch_vccnz"])
    page.keyboard.press("Escape")
    expect(page.locator("#at-14 .address")).to_be_focused()
    assert not any("graph" in url for url in scripts)
    page.get_by_text("Flow graph").click()
    expect(page.locator(".canvas path.back")).to_have_count(1)
    page.locator(".canvas a").last.click()
    expect(page.locator(".line:target")).to_contain_text("s_endpgm")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as .dot").click()
    assert '"0x0" -> "0x20"' in download.value.path().read_text()


def test_a_late_answer_does_not_replace_a_newer_one(open_page, client):
    page, held = open_page(may_lose_requests=True), []
    page.goto(upload_raw(client, "vega", AMD_LOOP))
    page.route("**/follow?*at-0-*", lambda route: held.append(route))
    page.locator("#at-0 [data-r=v1]").click()
    page.locator("#at-8 [data-r=v4]").click()
    expect(page.locator("#at-8.chosen")).to_be_visible()
    with page.expect_response("**/follow?*at-0-*"):
        held[0].continue_()
    page.locator("#at-10 .waits").hover()
    expect(page.locator(".line.setter")).to_have_id("at-0")
    expect(page.locator(".line.chosen")).to_have_id("at-8")


def test_two_pastes_are_diffed_and_a_changed_word_opens_its_fields(page):
    page.goto("/diff")
    page.locator("[name=old]").fill(AMD_LOOP)
    page.locator("[name=new]").fill(AMD_LOOP.replace("v4", "v9"))
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".differs mark")).to_have_text(["v4", "v9"])
    page.locator(".differs").click()
    expect(page.locator(".opened tr.changed")).to_contain_text("VDST")
    page.get_by_label("registers").check()
    expect(page.get_by_text("The code is the same.")).to_be_visible()
    page.go_back()
    expect(page.locator(".differs")).to_have_count(1)


def test_two_files_are_diffed_without_scripts(open_page):
    page, cubin = open_page(java_script_enabled=False), bytearray((BINARIES / "kernels.cubin").read_bytes())
    cubin[0x912] = 4
    page.goto("/diff")
    page.get_by_label("or the old file").set_input_files(BINARIES / "kernels.sass")
    page.get_by_label("or the new file").set_input_files({"name": "k.cubin", "mimeType": "a/b", "buffer": bytes(cubin)})
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".changed-functions tbody tr")).to_have_count(1)
    page.get_by_role("link", name="fill").click()
    page.locator(".differs a").click()
    expect(page.locator("tr.changed")).to_contain_text("Rd")


@pytest.mark.parametrize(("new", "status", "same"), [("s_nop 0", 200, True), ("s_nop 1", 200, False), ("", 400, None)])
def test_the_apis_diff(client, new, status, same):
    token = client.post("/api/v1/files?raw=true", content=bytes.fromhex("000080bf")).json()["token"]
    answer = client.post("/api/v1/diff", json={"arch": "vega", "old_file": token, "new": new})
    assert (answer.status_code, answer.json().get("same")) == (status, same)
