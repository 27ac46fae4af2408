"""Listings and uploads in Chromium."""

import random
import re
from pathlib import Path

import pytest
from isaview.paste.links import pack
from playwright.sync_api import expect

INPUTS = Path(__file__).parents[1] / "inputs"
BINARIES = INPUTS / "binaries"
CUBIN = BINARIES / "kernels.cubin"

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def paste(page, text):
    """Through the clipboard, since Playwright's `fill` gives an event for each line."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator("#code").press("Control+a")
    page.locator("#code").press("Control+v")


def open_fill(page):
    page.goto("/files")
    page.locator("[type=file]").set_input_files(CUBIN)
    page.get_by_role("link", name="fill").click()


def test_choosing_a_file_then_filtering_its_functions(page):
    page.goto("/")
    page.locator("[type=file]").set_input_files(BINARIES / "zstd.fatbin")
    expect(page.locator(".functions tbody tr")).to_have_count(6)
    expect(page.locator(".skipped")).to_contain_text("PTX: not machine code")
    page.get_by_label("Name", exact=True).fill("scale float")
    page.get_by_label("Target", exact=False).first.select_option("sm100")
    expect(page.locator(".functions tbody tr")).to_have_count(1)
    page.get_by_role("link", name="scale<float>(float*, int)").click()
    page.locator(".line").first.click()
    expect(page.locator(".opened")).to_contain_text("cannot be patched")


def test_dropping_a_file_on_any_page(page):
    page.goto("/isa/vega")
    page.evaluate(DROP, ["k.hsaco", list((BINARIES / "kernels.hsaco").read_bytes())])
    page.get_by_role("link", name="count_down").click()
    page.get_by_role("link", name="→ 0x8").click()
    expect(page.locator(".line:target")).to_contain_text("s_sub_u32")


def test_files_that_are_dropped_on_the_diff_page_fill_its_sides(page):
    page.goto("/diff")
    for name in ("a.cubin", "b.cubin"):
        page.evaluate(DROP, [name, list(CUBIN.read_bytes())])
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("h1")).to_contain_text("a.cubin → b.cubin")
    expect(page.locator(".finding")).to_have_text("The code is the same, in 2 functions.")


def test_a_line_opens_with_its_grid_offset_and_permalink(page, open_page):
    open_fill(page)
    page.locator("#at-10").click()
    expect(page.locator(".opened")).to_contain_text("File offset 0x910")
    expect(page.locator(".opened")).to_contain_text("write_barrier")
    other = open_page()
    other.goto(page.get_by_role("link", name="Link to this line").get_attribute("href"))
    expect(other.locator("#at-10 + .opened")).to_contain_text("write_barrier")
    page.locator("#at-10").click()
    expect(page.locator(".opened")).to_have_count(0)


def test_pointing_at_a_wait_marks_what_set_the_barrier(page):
    open_fill(page)
    page.locator("#at-30 .waits").hover()
    assert [line.get_attribute("id") for line in page.locator(".setter").all()] == ["at-10", "at-20"]
    page.locator("#at-0").hover()
    expect(page.locator(".setter")).to_have_count(0)


def test_the_mix_is_drawn_to_scale(page):
    open_fill(page)
    page.get_by_text("Instruction mix").click()
    rows = page.locator(".bars").first.locator("tr").all()[:3]
    counts = [int(row.locator("td").nth(1).inner_text()) for row in rows]
    widths = [row.locator("rect").bounding_box()["width"] for row in rows]
    assert counts[0] == (BINARIES / "kernels.sass").read_text().split("Function")[1].count(
        rows[0].inner_text().split()[0]
    )
    assert [round(counts[0] * width / widths[0]) for width in widths] == counts


def type_patch(page, line, text):
    page.locator(line).click()
    page.get_by_label("Patch").clear()
    page.get_by_label("Patch").press_sequentially(text)


def test_edits_are_previewed_add_up_and_are_listed_before_the_download(page):
    open_fill(page)
    type_patch(page, "#at-10", "S2R R999, SR_TID.X")
    expect(page.locator(".edit")).to_contain_text("column 5")
    page.get_by_label("Patch").fill("S2R R4, SR_TID.X")
    expect(page.locator(".edit")).to_contain_text("0000000000047919")
    page.get_by_role("button", name="Add the edit").click()
    expect(page.locator("#at-10.edited")).to_contain_text("S2R R4")
    type_patch(page, "#at-0", "LDC R2, c[0x0][0x28]\n")
    expect(page.locator(".edits ins")).to_contain_text(["S2R R4", "LDC R2"])
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the patched copy").click()
    patched = bytearray(CUBIN.read_bytes())
    patched[0x902], patched[0x912] = 2, 4
    patched[0x90D:0x90F] = b"\x22\x0e"  # later lines overwrite R2, so the load gains barrier 0
    assert download.value.path().read_bytes() == patched


def open_raw(page, code):
    page.goto("/files")
    page.locator("[type=file]").set_input_files({"name": "raw", "mimeType": "application/x-raw", "buffer": code})
    page.get_by_label("Read as raw code for").select_option("vega")
    page.get_by_role("button", name="Read", exact=True).click()


def test_go_to_takes_the_listings_own_addresses_and_says_what_it_cannot_find(page):
    open_raw(page, bytes.fromhex("000080bf") * 20_000)
    page.get_by_label("Go to").press_sequentially("12000\n")
    expect(page.locator(".line.marked")).to_have_id("at-12000")
    page.get_by_label("Go to").press_sequentially("99000\n")
    expect(page.get_by_role("alert").first).to_contain_text("no code at address 0x99000")


def test_paging_and_branches_to_other_pages(page):
    nops = bytes.fromhex("000080bf")
    code = (0xBF820000 + 19_000).to_bytes(4, "little") + nops * 20_000
    open_raw(page, code)
    page.get_by_role("link", name="Next").last.click()
    expect(page.locator(".line").first).to_have_id("at-7d0")
    expect(page.locator(".line").first).to_be_in_viewport()
    page.get_by_text("Instruction mix").click()
    expect(page.locator(".bars").first).to_contain_text("1,000")  # those that it jumps over are padding
    page.go_back()
    page.locator(".branch").click()
    expect(page.locator(".line.marked")).to_have_id(f"at-{4 * 19_001:x}")
    expect(page.locator(".line.marked")).to_be_in_viewport()


def test_everything_works_with_scripts_off(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/files")
    page.locator("[type=file]").set_input_files(CUBIN)
    page.get_by_role("button", name="Open", exact=True).click()
    page.get_by_role("link", name="fill").click()
    page.get_by_role("link", name="0010:").click()
    page.get_by_label("Patch").fill("S2R R999, SR_TID.X")
    page.get_by_role("button", name="Add the edit").click()
    page.wait_for_url(re.compile("text="))
    page.reload()
    expect(page.locator(".edit")).to_contain_text("column 5")
    expect(page.get_by_label("Patch")).to_have_value("S2R R999, SR_TID.X")


def test_a_pasted_listing_has_links_and_grids(page):
    page.goto("/decode")
    paste(page, (INPUTS / "pastes" / "sass-cuobjdump.txt").read_text())
    page.locator("#at-100 .branch").click()
    expect(page).to_have_url(re.compile("#at-290$"))
    page.locator("#at-290").click()
    expect(page.locator(".opened")).to_contain_text("write_barrier")


LITERALS = [random.Random(number).getrandbits(30) | 1 << 30 for number in range(1500)]
LONG_HEX = "0xbf820bb8\n" + "".join(f"0x7e0002ff {literal:#x}\n" for literal in LITERALS) + "0xbf810000\n"
LONG_TEXT = "s_branch 3000\n" + "".join(f"v_mov_b32 v0, {literal:#x}\n" for literal in LITERALS) + "s_endpgm\n"


@pytest.mark.parametrize(("path", "text"), [("/decode", LONG_HEX), ("/encode", LONG_TEXT)], ids=["decode", "encode"])
def test_a_long_listing_survives_a_reload_back_and_sharing(page, open_page, path, text):
    page.goto(f"{path}?arch=vega")
    paste(page, text)
    expect(page.locator(".line")).to_have_count(1502)
    link = page.get_by_role("link", name="Copy link").get_attribute("href")
    page.locator("#at-4 [data-r]").click()
    page.locator("#at-0 .branch").click()
    page.reload()
    expect(page.locator("#at-4.chosen")).to_be_attached()
    expect(page.locator(".line.targeted")).to_contain_text("s_endpgm")
    expect(page.locator(".line.targeted")).to_be_in_viewport()
    page.goto("/files")
    page.go_back()
    expect(page.locator(".line")).to_have_count(1502)
    other = open_page()
    other.goto(link)
    expect(other.locator(".line")).to_have_count(1502)
    opened = other.locator("#code").input_value()
    assert f"{LITERALS[7]:x}" in opened.lower()
    paste(other, opened.rstrip().rpartition("\n")[0])
    expect(other.locator(".line")).to_have_count(1501)
    other.reload()
    expect(other.locator(".line")).to_have_count(1501)


def test_a_long_text_file_keeps_its_error_through_a_reload(page):
    page.goto("/files")
    text = LONG_HEX.replace("0xbf810000", "0xbf81OOOO")
    page.locator("[type=file]").set_input_files({"name": "k.txt", "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.locator("#result .problem.error")).to_contain_text("line 1502")
    page.reload()
    expect(page.locator("#result .problem.error")).to_contain_text("line 1502")
    expect(page.locator("#code")).to_have_value(text)


def long_link(page, path, words):
    """The link to 1,300 rows of these words, each with a random literal."""
    chance = random.Random(0)
    page.goto(path)
    paste(page, "\n".join(words.format(chance.getrandbits(32)) for _ in range(1300)))
    page.wait_for_url(re.compile("#hex="))
    link = page.url
    page.goto("about:blank")
    return link


def test_a_long_link_that_opens_at_the_second_try_stays_in_the_address_bar(open_page):
    page = open_page(may_lose_requests=True)
    link = long_link(page, "/decode", "7e0002ff {:08x}")
    page.route("**/decode*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    page.goto(link)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.unroute("**/decode*")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".line")).to_have_count(1300)
    expect(page).to_have_url(link)


def test_a_long_links_settings_are_not_forced_on_the_next_paste(page):
    page.goto(long_link(page, "/decode?arch=r700&kind=alu", "800000fd 00000c90 {:08x} 00000000"))
    expect(page.locator("#code")).to_have_value(re.compile("code for r700"))
    paste(page, (BINARIES / "kernels.sass").read_text())
    expect(page.locator("#result [role=status]")).to_contain_text("Read as SM90")


def test_a_links_code_can_be_read_for_another_target(page):
    paste_link = "/decode?arch=vega&hex=" + pack("bytes:" + "0202007e" * 20)
    page.goto(paste_link)
    page.locator("#arch").select_option("gfx942")
    expect(page.locator("#result [role=status]")).to_contain_text("Read as gfx942")
