"""What `check` finds, in listings."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

AMD = """global_load_dword v7, v1, s[2:3]
s_mov_b32 s0, 0
s_mov_b32 s1, 0
v_mul_f32 v8, v7, v7
v_add_co_u32 v0, vcc, v1, v2
v_addc_co_u32 v3, vcc, v4, v5, vcc
s_mov_b32 s2, 0
s_endpgm"""
SASS = "[B------:R-:W2:-:S01] LDS R0, [R2]\n[B------:R-:W-:-:S05] FADD R1, R0, R0"
R700 = "0 x: MUL R0.x, R1.x, R2.x VEC_012\n  y: MUL R0.y, R3.x, R1.y VEC_012"


def url_of(arch, text):
    return "/encode?" + urlencode({"arch": arch, "text": text})


@pytest.mark.parametrize(("arch", "text"), [("gfx942", AMD), ("sm90", SASS), ("r700", R700)])
def test_both_lines_are_marked_with_the_fix(client, arch, text):
    html = client.get(url_of(arch, text)).text
    assert html.count('class="line cause error"') == html.count('class="line early error"') == 1
    assert "<b>Fix:</b>" in html


def test_clean_code_counts_none(client):
    html = client.get(url_of("gfx942", "s_nop 0\n" * 9)).text
    assert "<dt>Hazards</dt><dd>0 </dd>" in html
    assert 'class="hazard ' not in html


def test_the_summary_leads_to_the_lines_and_a_phone_shows_the_whole_fix(open_page):
    page = open_page(viewport={"width": 390, "height": 800})
    page.goto(url_of("gfx942", AMD))
    expect(page.locator(".hazard-count dd")).to_have_text("1 error 1 note")
    page.locator(".hazards summary").click()
    page.locator(".hazards .place").first.click()
    assert page.url.endswith("#at-10")
    row = page.locator(".listing > .hazard.error")
    expect(row).to_contain_text("add s_waitcnt vmcnt(0) before it")
    box = row.bounding_box()
    assert box["x"] + box["width"] <= 390
    row.get_by_role("link").click()
    assert page.url.endswith("#at-0")
