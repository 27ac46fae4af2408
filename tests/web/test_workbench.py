"""The live pages in Chromium."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import isaview
import pytest
from isaview.web.app import create_app
from isaview.web.settings import Settings
from playwright.sync_api import expect

KERNEL = Path(__file__).parent.parent / "inputs" / "pastes" / "sass-cuobjdump.txt"
# I2I.S16.S32.SAT R0, R2, with a wait, a stall of 4, and bit 50, which prints nothing, set.
WORD = 0x001FE800000030000004000200007238
I2I = f"/decode?arch=sm90&hex=bytes:{WORD.to_bytes(16, 'little').hex()}"
MOV = "/decode?arch=vega&hex=bytes:0202007e"


def word_in(url):
    return int.from_bytes(bytes.fromhex(parse_qs(urlsplit(url).query)["hex"][0].removeprefix("bytes:")), "little")


def expect_word(page, word, size=16):
    expect(page).to_have_url(re.compile(f"hex=bytes:{word.to_bytes(size, 'little').hex()}(&|$)"))
    expect(page.locator("#workbench [name=hex]")).to_have_value(f"bytes:{word.to_bytes(size, 'little').hex()}")


def bit(page, number):
    return page.locator(f".bits button[value='{number}']:visible")


def field(page, name):
    return page.locator(f"#edit-fields [name='f.{name}']")


def field_at(page, low):
    return field(page, page.locator(f".bits > [data-low='{low}']:visible").get_attribute("data-f"))


def clipboard(page):
    expect(page.locator("#announcer")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_newcomer_pastes_a_kernel_edits_an_operand_and_sends_the_link(open_page):
    page = open_page()
    page.goto("/")
    page.locator("#box").fill(KERNEL.read_text())
    expect(page.locator("#result")).to_contain_text("read as SM90")
    page.keyboard.press("Enter")
    page.locator(".line", has_text="VIADD R0, R3, UR4").locator(".address").click()
    opened = page.locator(".opened")
    expect(opened.locator(".bits > [data-f=Rd]:visible")).to_have_attribute("data-low", "16")
    opened.get_by_role("link", name="Edit").click()
    field(page, "Rd").fill("R9")
    expect(page.locator("#word-text")).to_have_text("VIADD R9, R3, UR4")
    expect(page.locator("#workbench .hex")).to_have_text("0000000403097c36 001fca0008000000")
    page.get_by_role("link", name="Copy link").click()
    link = clipboard(page)
    assert link == page.url

    other = open_page()
    other.goto(link)
    assert other.locator("#workbench").inner_text() == page.locator("#workbench").inner_text()
    expect(other.locator(".identity")).to_contain_text("at 0x60")


def test_a_listing_shows_every_grid_on_request(page):
    page.goto("/decode?hex=7e000202+7e020203+bf810000")
    for count in (3, 0):
        page.get_by_role("button", name="Show every grid").click()
        expect(page.locator(".opened .grid")).to_have_count(count)


def test_typed_hex_keeps_the_link_current_and_bad_hex_stays_in_the_form(page):
    page.goto("/decode")
    page.locator("#code").press_sequentially("7e000202")
    expect(page.locator("#word-text")).to_have_text("v_mov_b32_e32 v0, s2")
    expect(page).to_have_url(re.compile(re.escape(MOV)))
    expect(page).to_have_title(re.compile("v_mov_b32_e32 v0, s2"))
    page.locator("#code").fill("0x7e00020g")
    expect(page.locator("#result .problem.error")).to_contain_text("line 1")
    page.reload()
    expect(page.locator("#code")).to_have_value("0x7e00020g")


@pytest.mark.parametrize("act", ["hover", "focus"])
def test_text_grid_hex_and_table_light_each_other(page, act):
    page.goto(I2I)
    places = [
        page.locator("#word-text [data-f=Rb]"),
        bit(page, 33),
        page.locator("#workbench .hex [data-f=Rb]"),
        field(page, "Rb"),
    ]
    for place in places:
        page.locator("#code").hover()
        page.locator("#code").focus()
        expect(page.locator(".lit")).to_have_count(0)
        getattr(place, act)()
        lit = page.locator(".lit:visible")
        assert lit.evaluate_all("all => all.map(e => e.tagName + ' ' + e.dataset.f)") == [
            "SPAN Rb",
            "SPAN Rb",
            "DIV Rb",
            "CODE Rb",  # among the registers that it reads
            "TR Rb",
        ]


def test_a_split_field_shows_its_slices_sign_and_scale(page):
    page.goto("/encode?arch=sm90&text=BRA+0x100")
    row = page.locator("#edit-fields tr", has=page.locator(".arithmetic"))
    expect(row.locator(".arithmetic")).to_contain_text("signed, \N{MULTIPLICATION SIGN} 4")
    expect(row.locator(".slices")).to_contain_text("23:16 → [7:0]")
    expect(page.locator(".bits > [data-low='16']:visible")).to_contain_text("[7:0]")


def test_every_kind_of_edit_keeps_the_other_bits_and_back_undoes_it(page):
    page.goto(I2I)
    bit(page, 16).click()
    steps = [WORD, WORD | 1 << 16]
    expect_word(page, steps[-1])
    expect(page.locator(".bits .changed:visible")).to_have_attribute("value", "16")
    expect(bit(page, 16)).to_be_focused()

    field_at(page, 76).select_option("0")
    steps.append(steps[-1] & ~(3 << 76))
    expect_word(page, steps[-1])

    field(page, "Rb").clear()
    field(page, "Rb").press_sequentially("R130", delay=30)
    steps.append(steps[-1] | 128 << 32)
    expect_word(page, steps[-1])

    page.locator("#edit-text").fill("I2I.S8.S32.SAT R3, R130")
    expect_word(page, steps[-1] | 1 << 76 | 2 << 16)
    expect(field_at(page, 76)).to_have_value("1")
    expect(field(page, "Rd")).to_have_value("R3")

    for step in reversed(steps):
        page.go_back()
        expect_word(page, step)


def test_quick_clicks_are_never_lost(page):
    page.goto(I2I)
    flips = [16, 17, 32, 16, 12, 105, 18, 35]
    page.evaluate("bits => bits.forEach(n => document.querySelector(`.bits button[value='${n}']`).click())", flips)
    expected = WORD
    for flip in flips:
        expected ^= 1 << flip
    expect_word(page, expected)


def test_a_word_grows_and_shrinks_without_losing_its_literal(page):
    page.goto(MOV)
    field(page, "SRC0").fill("0x12345")
    expect_word(page, 0x12345_7E0002FF, 8)
    bit(page, 7).click()
    expect_word(page, 0x7E00027F, 4)
    bit(page, 7).click()
    expect_word(page, 0x12345_7E0002FF, 8)


def test_typing_another_kind_of_register_moves_to_its_variant(page):
    page.goto(I2I)
    field(page, "Rb").fill("UR1")
    expect(page.locator(".identity")).to_contain_text("I2I_R_UR")
    page.keyboard.type("2")
    expect(page.locator("#word-text")).to_have_text("I2I.S16.S32.SAT R0, UR12")
    assert word_in(page.url) >> 105 == WORD >> 105


def test_an_instruction_is_edited_within_its_group(page):
    page.goto("/encode?arch=r700&text=x:+MULADD+R0.x,R1.y,0.5,3.25")
    page.locator("#edit-text").fill("x: MULADD R0.x, R1.y, 0.5, 7.5")
    expect(page).to_have_url(re.compile("0000f040.*kind=alu"))
    bit(page, 0).click()
    expect(page.locator("#word-text")).to_contain_text("R0.y, 0.5f, (0x40F00000, 7.5)", ignore_case=True)


def test_the_word_copies_in_each_notation(page):
    page.goto(MOV)
    for name, text in {"Words": "7E000202", "Bytes": "02 02 00 7e", "C": "{0x7e000202u}"}.items():
        page.get_by_role("button", name=name, exact=True).click()
        assert clipboard(page) == text
    page.get_by_role("button", name="Python").click()
    assert clipboard(page) == r'b"\x02\x02\x00\x7e"'


def test_mnemonics_modifiers_and_operands_complete(page):
    page.goto("/encode?arch=sm90")
    code, offers = page.locator("#code"), page.locator("#completions")
    code.press_sequentially("I2")
    offers.get_by_role("option").filter(has=page.get_by_text("I2I", exact=True)).click()
    code.press_sequentially(".S1")
    expect(offers.locator("code")).to_have_text([".S16"])
    code.press("Tab")
    expect(code).to_have_value("I2I.S16")
    code.fill("S2R R0, SR_TID.")
    expect(offers.locator("code").first).to_have_text("SR_TID.X")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        code.press(key)
    expect(page.locator("#word-text")).to_have_text("S2R R0, SR_TID.Y")


def test_errors_have_a_caret_what_was_expected_and_a_guess(page):
    page.goto(I2I)
    page.locator("#edit-text").fill("I2I.S17.S32.SAT R0, R2")
    expect(page.locator("#refusal")).to_contain_text(re.compile(r"expected .*\.U8.*Did you mean \.S16"))
    assert page.locator(".caret").text_content() == "I2I.S17.S32.SAT R0, R2\n   ^"
    field(page, "Rd").fill("R300")
    expect(page.locator("#refusal")).to_contain_text("R300 is out of range: expected R0 to R254")
    expect(field(page, "Rd")).to_have_value("R300")
    expect_word(page, WORD)


def test_an_illegal_word_shows_why_and_is_repaired_in_one_click(page):
    page.goto("/decode?arch=vega&hex=7e0a02d1")
    expect(page.locator("#findings .problem.error")).to_contain_text("SRC0")
    wrong = page.locator(".bits .wrong:visible").evaluate_all("all => all.map(bit => +bit.value)")
    assert wrong == list(range(9))
    expect(field(page, "VDST")).to_have_value("v5")
    page.get_by_role("button", name="Repair").first.click()
    expect(page.locator("#findings .problem.error")).to_have_count(0)
    assert (word_in(page.url) ^ 0x7E0A02D1).bit_count() == 1


def test_two_words_compare_field_by_field(page):
    page.goto(MOV)
    page.locator("#workbench").get_by_role("link", name="Compare").click()
    page.locator("#side-b").fill("v_mov_b32 v3, s2")
    expect(page.locator("tr.changed")).to_have_text(re.compile(r"VDST.*v0.*v3", re.DOTALL))
    expect(page.locator("mark.changed:visible")).to_have_count(4)
    expect(page).to_have_url(re.compile("a=bytes:0202007e&b=bytes:0202067e"))


def test_an_instruction_compares_across_targets(page):
    page.goto("/isa/sm100")
    page.get_by_role("link", name="Changes from SM90").click()
    expect(page.locator("h2:has-text('Only on SM100') + ul")).to_contain_text("UTCHMMA")
    page.get_by_role("link", name="I2I", exact=True).click()
    expect(page.locator("h2:has-text('Only on SM90') + table")).to_contain_text("I2I_R_I_I")
    expect(page.locator("li[data-f=URb]").first).to_contain_text(re.compile("37:32.*39:32|39:32.*37:32", re.DOTALL))


def test_the_opcode_map_shows_what_lives_where_and_the_holes(page):
    page.goto("/isa/sm90#opcodes")
    row = page.locator(".opcode-map tr", has=page.get_by_role("rowheader", name="0x20", exact=True))
    expect(row.locator("td").nth(3)).to_have_text(re.compile("^FFMA 0x223 "))
    colours = {row.locator("a").nth(n).evaluate("a => getComputedStyle(a).backgroundColor") for n in (0, 3, 4)}
    assert len(colours) == 2  # FMUL and FFMA are floats, and IMAD is not
    assert page.locator(".opcode-map .hole").count()
    row.get_by_role("link", name="FFMA").click()
    expect(page.locator("h1")).to_contain_text("FFMA")


def test_a_variant_gives_its_permalink_and_its_drawing(page, site_url):
    page.goto("/isa/sm90/I2I")
    variant = page.locator("#I2I_R_UR")
    variant.get_by_role("link", name="Copy link").click()
    assert clipboard(page) == f"{site_url}/isa/sm90/I2I/I2I_R_UR"
    with page.expect_download() as download:
        variant.get_by_role("link", name="SVG").click()
    assert download.value.suggested_filename == "sm90-I2I_R_UR.svg"
    assert {"URb", "Rd", "stall"} <= set(ElementTree.parse(download.value.path()).getroot().itertext())


def test_the_keyboard_reaches_search_and_every_bit(page):
    page.goto(MOV)
    bit(page, 0).focus()
    for key in ("ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect_word(page, 0x7E000206, 4)
    page.keyboard.press("/")
    page.keyboard.type("popc")
    page.keyboard.press("Enter")
    expect(page.locator("#query")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("POPC")


def test_the_theme_and_the_bit_order_switch_and_are_remembered(page):
    def state():
        background = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return background == "rgb(255, 255, 255)", bit(page, 0).bounding_box()["x"] < bit(page, 31).bounding_box()["x"]

    page.goto(MOV)
    assert state() == (True, True)
    page.get_by_role("button", name="Dark").click()
    page.get_by_role("button", name="MSB left").click()
    page.reload()
    assert state() == (False, False)


def test_a_grid_wraps_to_the_screen_and_shows_each_bit_once(page):
    page.goto(I2I)
    for width, rows in ((1440, 2), (800, 4), (390, 8)):
        page.set_viewport_size({"width": width, "height": 900})
        bits = page.locator(".bits button:visible").evaluate_all(
            "all => all.map(b => [+b.value, b.getBoundingClientRect().y])"
        )
        assert [number for number, _ in bits] == list(range(128))
        assert len({y for _, y in bits}) == rows


def test_many_variants_can_be_filtered(page):
    page.goto("/isa/sm90/IMAD")
    page.get_by_label("Filter the variants").fill("wide ur")
    keys = page.locator(".variant:not([hidden])").evaluate_all("all => all.map(section => section.id)")
    assert keys
    assert all("WIDE" in key and "UR" in key for key in keys)
    expect(page.locator(".variants tbody tr:visible")).to_have_count(len(keys))


def test_the_forms_work_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/encode")
    page.locator("#code").fill("v_mov_b32 v0, s2")
    page.get_by_role("button", name="Encode").click()
    field(page, "VDST").fill("v4")
    field(page, "VDST").press("Enter")
    expect(page.locator("#word-text")).to_have_text("v_mov_b32_e32 v4, s2")
    bit(page, 0).click()
    expect(page.locator("#word-text")).to_have_text("v_mov_b32_e32 v4, s3")
    page.locator("#code").fill("bf810000")
    page.get_by_role("button", name="Decode").click()
    expect(page.locator("#word-text")).to_have_text("s_endpgm")


def test_the_site_works_under_a_prefix(open_page, serving):
    with serving(create_app(Settings(root_path="/tools/isa"))) as origin:
        page = open_page(f"{origin}/tools/isa/")  # which also fails the test on any request outside the prefix
        page.goto("encode?arch=vega")
        page.locator("#code").fill("s_endp")
        page.get_by_role("option").filter(has=page.get_by_text("s_endpgm", exact=True)).click()
        bit(page, 0).click()
        expect(page).to_have_url(f"{origin}/tools/isa/decode?arch=vega&hex=bytes:010081bf")
        page.locator(".identity a").first.click()
        expect(page.locator("h1")).to_contain_text("s_endpgm")
        page.close()


def test_a_still_grid_lights_the_text_from_the_keyboard(page):
    page.goto("/isa/vega/v_mov_b32")
    page.locator(".bits").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".example .assembly .lit")).to_have_attribute("data-f", "SRC0")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".example .assembly .lit")).to_have_text("v_mov_b32")


GROUP = "/decode?arch=r700&kind=alu&at=0x8&hex=bytes:01a01f009000000001a49f80100000200000204000006040"


def test_an_edited_literal_is_marked_copied_and_compared(page):
    page.goto(GROUP)
    field(page, "SRC1_SEL").fill("7.5")
    expect(page.locator(".literals .changed")).to_have_text("40f00000")
    expect(page.locator("#edit-fields tr.changed")).to_have_attribute("data-f", "SRC1_SEL")
    page.get_by_role("button", name="Words").click()
    assert clipboard(page).endswith("40200000 40F00000")
    page.locator("#workbench").get_by_role("link", name="Compare").click()
    page.locator("#side-b").fill(GROUP.rpartition("=")[2])
    expect(page.locator("tr.changed")).to_have_text(re.compile(r"SRC1_SEL.*7\.5.*3\.5", re.DOTALL))


def test_an_edit_that_breaks_the_group_says_so_beside_the_word(page):
    group = isaview.encode("r700", "0 x: MOV R0.x, R1.x\ny: MOV R0.y, R1.y\nt: MOV R2.y, R1.y")
    page.goto("/decode?arch=r700&kind=alu&at=0x0&hex=bytes:" + "".join(each.to_json()["bytes"] for each in group))
    field(page, "DST_ELEM").select_option("1")
    expect(page.locator(".identity .badge")).to_have_text("illegal group")
    expect(page.locator("#findings .problem.error")).to_contain_text("Illegal group")


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_titles_show_without_a_mouse(open_page, by):
    page = open_page(has_touch=True, viewport={"width": 390, "height": 800})
    for path, groups in (
        (I2I, ["#word-text", ".control-code", ".legend"]),
        ("/isa/vega/s_nop", [".assembly", ".bits"]),
    ):
        page.goto(path)
        for group in groups:
            part = page.locator(group).first.locator("[title]:visible").first
            if by == "touch":
                part.tap()
            else:
                page.locator(group).first.focus()
                page.keyboard.press("Home")
            expect(page.locator(".tip:visible")).to_contain_text(part.get_attribute("title"))
