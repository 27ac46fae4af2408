"""The wave size on pages, in the API and in links, and the links between a renamed instruction's names."""

import re

from playwright.sync_api import expect

NARROW, WIDE = "v_cndmask_b32_e32 v0, v1, v2, vcc_lo", "v_cndmask_b32_e32 v0, v1, v2, vcc"


def test_the_api_takes_a_wave_size(client):
    for wave, text in ((None, NARROW), (64, WIDE)):
        answer = client.post("/api/v1/decode", json={"arch": "gfx1100", "hex": "02000501", "wave": wave}).json()
        assert [(found["wave"], found["text"]) for found in answer["instructions"]] == [(wave or 32, text)]
    refused = client.post("/api/v1/encode", json={"arch": "gfx1100", "text": WIDE, "wave": 32}).json()
    assert "wave64" in refused["instructions"][0]["error"]
    assert client.get("/api/v1/decode?arch=gfx1100&hex=02000501&wave=48").status_code == 400


def test_the_control_appears_for_rdna_and_its_choice_survives_an_edit_and_a_reload(page, site_url):
    page.goto(f"{site_url}/decode")
    text, control = page.locator("#word-text"), page.get_by_role("combobox", name="Wave size")
    page.fill("#code", "7e000202")
    expect(text).to_have_text("v_mov_b32_e32 v0, s2")
    expect(control).to_be_hidden()
    page.fill("#code", "02000501")
    page.select_option("#arch", "gfx1100")
    expect(text).to_have_text(NARROW)
    control.select_option("64")
    expect(text).to_have_text(WIDE)
    page.get_by_role("button", name="Bit 17 is 0").click()
    expect(text).to_have_text(WIDE.replace("v0", "v1"))
    expect(page).to_have_url(re.compile("wave=64&hex=bytes:01050202"))
    page.reload()
    expect(text).to_have_text(WIDE.replace("v0", "v1"))
    page.get_by_role("link", name="wave32").click()
    expect(text).to_have_text(NARROW.replace("v0", "v1"))


def test_a_word_that_generations_read_differently_needs_a_target_wherever_no_choice_is_offered(client):
    for path in ("/api/v1/compare?a=06000501&b=06000502", "/api/v1/repair?hex=06000501", "/grid.svg?hex=06000501"):
        assert "choose a target" in client.get(path).text
        assert client.get(f"{path}&arch=gfx1030").status_code == 200


def test_a_format_with_two_opcodes_calls_neither_constant(client):
    assert re.findall(r"Always <code>(\d+)", client.get("/formats/gfx1100/VOPD").text) == ["110010"]


def test_a_renamed_instruction_is_linked_on_its_page_in_search_and_from_its_other_name(client):
    assert '<a href="/isa/vega/global_load_dword"><code>' in client.get("/isa/gfx1100/global_load_b32").text
    missing = client.get("/isa/vega/global_load_b32")
    assert missing.status_code == 404 and "/isa/vega/global_load_dword" in missing.text
    first = client.get("/api/v1/search?q=global_load_b32&arch=vega").json()["results"][0]
    assert (first["mnemonic"], first["renamed"][0]["url"]) == ("global_load_dword", "/isa/gfx1100/global_load_b32")
