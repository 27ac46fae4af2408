"""The form above the workbench: whose settings apply to a paste, and Back and reload."""

import pytest
from playwright.sync_api import expect

BRANCH_AT_0 = "/*0000*/ BRA 0x290; /* 0x0000000000a07947 */ /* 0x000fea0003800000 */"
MOV_AT_130 = "/*0130*/ MOV R1, R2; /* 0x0000000200017202 */ /* 0x000fea0000000f00 */"


@pytest.fixture(params=[True, False], ids=["scripted", "plain"])
def decoding(request, open_page):
    """The decode page, and a function that pastes over what its box holds."""
    page = open_page(java_script_enabled=request.param)
    page.goto("/decode")

    def paste(text):
        page.locator("#code").fill(text)
        if not request.param:
            page.get_by_role("button", name="Decode").click()

    return page, paste


def flip_to(page, bit, text):
    page.locator(f".bits button[value='{bit}']:visible").click()
    expect(page.locator("#word-text")).to_have_text(text)


@pytest.mark.parametrize(("pasted", "text"), [(BRANCH_AT_0, "BRA 0x290"), ("7e000202", "v_mov_b32_e32 v0, s2")])
def test_an_edited_words_address_and_target_leave_with_it(decoding, pasted, text):
    page, paste = decoding
    paste(MOV_AT_130)
    flip_to(page, 17, "MOV R3, R2")
    expect(page.locator("#address")).to_have_value("0x130")
    paste(pasted)
    expect(page.locator("#word-text")).to_have_text(text)
    expect(page.locator("#address")).to_have_value("")


def test_a_chosen_target_stays_and_a_corrected_digit_keeps_the_address(page):
    page.goto("/decode")
    page.locator("#arch").select_option("sm100")
    page.locator("#code").fill(MOV_AT_130)
    flip_to(page, 17, "MOV R3, R2")
    page.locator("#code").evaluate("box => (box.focus(), box.setSelectionRange(11, 12))")
    page.keyboard.press("5")
    expect(page.locator("#word-text")).to_have_text("MOV R5, R2")
    expect(page.locator(".identity")).to_contain_text("at 0x130")
    page.locator("#code").fill(BRANCH_AT_0)
    expect(page.locator("#word-text")).to_have_text("BRA 0x290")
    expect(page.locator(".identity")).to_contain_text("SM100")


def test_back_and_reload_return_to_the_paste(decoding):
    page, paste = decoding
    paste(MOV_AT_130)
    flip_to(page, 17, "MOV R3, R2")
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator("#word-text")).to_have_text("MOV R1, R2")


def test_back_returns_to_a_post_that_no_link_holds(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/encode?arch=vega")
    page.locator("#code").fill("s_endpgm" + "\n; a comment" * 800)
    page.get_by_role("button", name="Encode").click()
    flip_to(page, 0, "s_endpgm 1")
    page.go_back()
    expect(page.locator("#word-text")).to_have_text("s_endpgm")
