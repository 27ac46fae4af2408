"""Definitions on pages, the run API, and Try it in Chromium."""

import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

FADD = "/encode?arch=sm90&text=FADD+R0,+R1,+R2"
LISTING = "/encode?arch=sm90&text=IADD3+R1,+R0,+0x1,+RZ;IADD3+R2,+R1,+R1,+RZ;LDG.E+R0,+desc[UR4][R2.64]"
WITHOUT_SEMANTICS = """
import sys
from fastapi.testclient import TestClient
from isaview.web.app import create_app

client = TestClient(create_app())
assert "Try it" in client.get("/isa/r700/ADD").text and "Try it" in client.get("/decode?hex=7e000202").text
print([name for name in sys.modules if "semantics" in name or name == "gmpy2"])
"""


def run(client, **asked):
    return client.post("/api/v1/run", json={"arch": "sm90", **asked})


def test_the_page_and_its_twin_have_the_code_that_runs(client):
    about = client.get("/api/v1/isa/r700/MULADD").json()
    [definition] = (about["definitions"][key] for key in about["variants"][0]["definitions"])
    assert definition["code"].startswith("product = rounded(times(S0.f32, S1.f32)")
    assert definition["helpers"].keys() == {"times"}
    assert definition["names"].keys() == {"D", "S0", "S1", "S2"}
    page = client.get("/isa/r700/MULADD").text
    assert "zero times anything is zero" in page
    assert "checked against nothing" in page
    assert "checked against the CPU" in client.get("/isa/r700/ADD").text
    exported = client.get("/api/v1/export/r700").json()
    assert definition in exported["definitions"].values()


def test_a_load_has_no_definition_and_needs_no_excuse(client):
    page = client.get("/isa/sm90/LDG").text
    assert "Try it" not in page
    assert "no definition" not in page


def test_pages_that_run_nothing_do_not_load_the_semantics(app):
    assert subprocess.check_output([sys.executable, "-c", WITHOUT_SEMANTICS], text=True).strip() == "[]"


def test_the_api_runs_text_or_hex(client):
    registers = {"R1": 1.5, "R2": "f32(lane)"}
    answer = run(client, text="FADD R0, R1, R2\nBRA 0x0", registers=registers, steps=True).json()
    assert answer["registers"]["R0"][:2] == [0x3FC00000, 0x40200000]
    assert answer["stopped"]["address"] == 16
    assert answer["steps"][0]["registers"] == answer["registers"]
    word = client.post("/api/v1/encode", json={"arch": "sm90", "text": "FADD R0, R1, R2"}).json()["instructions"][0]
    assert run(client, hex=f"bytes:{word['bytes']}", registers=registers).json()["registers"] == answer["registers"]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({}, "either text or hex"),
        ({"text": "FADD R0, R1"}, "line 1"),
        ({"text": "NOP\n" * 2001}, "2,000 can run"),
        ({"text": "NOP", "registers": {"Q1": 1}}, "Q1 is not a register"),
        ({"text": "NOP", "registers": {"R1": None}}, "R1: "),
        ({"text": "NOP", "registers": {"R1": [[1]]}}, "R1: "),
        ({"text": "NOP", "registers": {"R1:P0": 1}}, "not a register"),
    ],
)
def test_the_api_refuses_with_the_cause(client, asked, message):
    answer = run(client, **asked)
    assert answer.status_code == 400
    assert message in answer.json()["error"]


def test_the_panel_is_a_page_without_javascript_and_typed_text_stays_text(client):
    assert "0x41000000" in client.get("/run?arch=r700&mnemonic=ADD&set.R2.y=3&set.C3.z=5").text
    page = client.get("/run", params={"arch": "r700", "mnemonic": "ADD", "set.R2.y": '"><i>x'}).text
    assert "<i>x" not in page
    assert "Expected a number" in page


def box(page, name):
    return page.locator(f"[name='set.{name}']")


def opened(page, path):
    page.goto(path)
    page.locator("#try-it").scroll_into_view_if_needed()
    expect(page.locator("#trial-form")).to_be_visible()
    return page.locator("#trial-written")


def test_typing_back_and_reload_on_an_instructions_page(page):
    results = opened(page, "/isa/r700/ADD")
    box(page, "R2.y").fill("")
    box(page, "R2.y").press_sequentially("1e2")
    expect(results).to_contain_text("102.5")
    box(page, "C3.z").fill("1..")
    expect(box(page, "C3.z")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("[id='box.C3.z']")).to_contain_text("Expected a number")
    page.go_back()
    expect(box(page, "C3.z")).to_have_value("2.5")
    page.locator("#trial-text").fill("x: MUL R1.x, R2.y, C3.z")
    expect(results).to_contain_text("250.0")
    expect(opened(page, page.url)).to_contain_text("250.0")


def test_it_follows_the_word_and_its_link_keeps_the_values(page):
    results = opened(page, FADD)
    box(page, "R1").fill("10")
    expect(results).to_contain_text("12.5")
    page.locator("#edit-text").fill("FMUL R0, R1, R2")
    expect(page.locator("#word-text")).to_have_text("FMUL R0, R1, R2")
    page.locator("#try-it").scroll_into_view_if_needed()
    expect(results).to_contain_text("25.0")
    for holder in ("#trial", "#workbench"):
        page.locator(f"{holder} [data-copy-link]").click()
        link = page.evaluate("navigator.clipboard.readText()")
        expect(opened(page.context.new_page(), link)).to_contain_text("25.0")


def test_late_and_lost_answers_undo_no_typing(open_page):
    page, held = open_page(may_lose_requests=True), []
    results = opened(page, FADD)
    page.route("**/run", lambda route: held.append(route))
    box(page, "R1").fill("7")
    box(page, "R2").fill("20")
    expect(page.locator("#trial")).to_contain_class("waiting")
    with page.expect_request("**/run"):
        held.pop().continue_()
    expect(box(page, "R2")).to_have_value("20")
    held.pop().abort()
    expect(page.locator("#try-it [role=alert]")).to_contain_text("did not answer")
    page.unroute("**/run")
    page.get_by_role("button", name="Try again").click()
    expect(results).to_contain_text("27.0")


def test_a_listing_is_stepped_to_where_it_stops(page):
    page.goto(LISTING)
    page.get_by_role("link", name="Run it, line by line").click()
    results = page.locator("#trial-written")
    expect(results).to_contain_text("0x0000003c")
    expect(page.locator("#trial")).to_contain_text("Stopped at 0x20")
    page.get_by_role("button", name="Previous").click()
    expect(results).to_contain_text("0x0000001e")
    expect(opened(page, page.url)).to_contain_text("0x0000001e")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 390)])
def test_pictures_are_accessible_and_fit(open_page, scheme, width):
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 900})
    code = "PRMT R1, R2, 0x9714, R3;LOP3.LUT R0, R1, R2, R3, 0xe8, !PT;SHFL.BFLY PT, R1, R4, 0x4, 0x1f"
    for step in (1, 2, 3):
        opened(page, f"/run?arch=sm90&text={code}&step={step}")
        expect(page.locator(".picture")).to_be_visible()
        assert Axe().run(page, "#trial").response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
