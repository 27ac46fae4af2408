"""Hazards, and the control that mends them, on the encode page and in its API."""

from playwright.sync_api import expect

TEXT = "global_load_dword v1, v[2:3], off\nv_add_f32_e32 v0, v1, v1\ns_endpgm"


def test_the_api_notes_a_hazard_or_fixes_it(client):
    def lines(**more):
        return client.post("/api/v1/encode", json={"arch": "vega", "text": TEXT, **more}).json()["instructions"]

    assert "vmcnt(0)" in lines()[1]["problems"][0]["message"]
    assert [line["text"] for line in lines(fix=True)[1:3]] == ["s_waitcnt vmcnt(0)", "v_add_f32_e32 v0, v1, v1"]


def test_the_page_shows_a_hazard_until_its_box_is_ticked(page):
    page.goto("/encode?arch=vega")
    page.fill("#code", TEXT)
    expect(page.locator("#result")).to_contain_text("Hazard at line 2")
    expect(page.locator(".listing > p", has_text="vmcnt(0)")).to_have_count(1)
    page.get_by_label("Add missing waits").check()
    expect(page.locator("#result")).to_contain_text("1 line fixed")
    page.reload()
    expect(page.get_by_label("Add missing waits")).to_be_checked()
    expect(page.locator("#result")).to_contain_text("4 instructions")
    expect(page.locator("#result")).not_to_contain_text("Hazard")
