"""Comparisons of targets, tables of combinations, filters and opcode maps, as people see them."""

import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 800}


@pytest.mark.parametrize(
    ("path", "finding"),
    [
        ("/compare/sm90/sm100", "drops the constant operands"),
        ("/compare/gfx906/gfx90a/v_add_f64", "gfx90a refuses runs of vector registers that start at an odd number."),
        ("/compare/vega/gfx906/v_add_f64", "Vega and gfx906 encode "),
        ("/compare/sm90/sm100/HGMMA.64x8x16", "SM100 drops "),
        ("/compare/sm90/r700/MOV", "share no encoding"),
    ],
)
def test_a_comparison_and_its_twin_open_with_the_finding(client, path, finding):
    assert finding in re.search('<p class="finding">(.*)</p>', client.get(path).text)[1]
    assert finding in client.get(f"/api/v1{path}").json()["finding"]


def test_a_witness_is_read_differently_by_the_two_targets(client):
    changed = client.get("/api/v1/compare/sm90/sm100/IMAD").json()["changed"]
    (difference,) = next(variant for variant in changed if variant["key"] == "IMAD_R_R_R_R")["differences"]
    answers = [
        client.post("/api/v1/decode", json={"arch": arch, "hex": f"bytes:{data}"}).json()["instructions"][0]
        for arch, data in zip(("sm90", "sm100"), difference["witness"], strict=True)
    ]
    assert [answer["mnemonic"] for answer in answers] == ["IMAD", "IMUL"]


def test_a_table_of_legal_combinations_names_its_fields(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/isa/sm90/IMAD/IMAD_R_R_R_R")
    page.locator(".constraints a").first.click()
    headings = page.locator("h2:target + .scroller th")
    expect(headings).to_have_text(["Rc_reuse", "Rb_reuse", "Ra_reuse", "yield", "stall"])
    expect(headings.first).to_be_in_viewport()
    cells = page.locator("h2:target + .scroller tbody tr").first.locator("td").all_inner_texts()
    assert list(map(len, cells)) == [1, 1, 1, 1, 4]


@pytest.mark.parametrize("path", ["/isa/r700", "/isa/sm90/IADD3", "/tables/r700", "/compare/gfx90a/gfx942"])
def test_an_empty_filter_says_so(page, path):
    page.goto(path)
    page.locator(".filter").press_sequentially("<zq")
    expect(page.locator(".filter-status")).to_contain_text("Nothing here matches “<zq”")
    for _ in "<zq":
        page.keyboard.press("Backspace")
    expect(page.locator(".filter-status")).to_be_empty()


def test_an_opcode_map_keeps_its_headings_on_a_phone(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/isa/sm90#opcodes")
    expect(page.locator(".opcode-map a", has_text="IADD3 0x210")).to_be_visible()
    page.locator(".scroller").evaluate("box => { box.scrollIntoView(); box.scrollTo(9000, 9000); }")
    expect(page.locator(".opcode-map thead th").last).to_be_in_viewport()
    expect(page.locator(".opcode-map tbody th").last).to_be_in_viewport()


def test_a_comparison_names_its_targets_on_a_phone(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/compare/sm90/sm100/I2I")
    expect(page.locator(".witness dt:visible")).to_have_text(["Word", "SM90", "SM100"])


def test_a_variant_says_which_registers_it_uses_on_its_pages_and_in_json(client):
    for path in ("/isa/vega/ds_read_b32", "/isa/vega/ds_read_b32/ds_read_b32"):
        table = re.search("<caption>Registers</caption>(.*?)</table>", client.get(path).text, re.DOTALL)[1]
        rows = [" ".join(re.sub("<.*?>", " ", row).split()) for row in table.split("<tr")[2:]]
        assert rows[0].endswith("VDST written v0")
        assert any(row.endswith("m0 not named read GDS") for row in rows)
    variant = client.get("/api/v1/isa/vega/ds_read_b32/ds_read_b32").json()
    assert {operand["name"] for operand in variant["operands"]} == {"VDST", "ADDR", "m0", "exec"}
    assert (variant["flow"], variant["operands_complete"]) == ("next", True)
