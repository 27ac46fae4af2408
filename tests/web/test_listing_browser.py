"""Listings and uploads in Chromium."""

import re
from pathlib import Path

from playwright.sync_api import expect

INPUTS = Path(__file__).parents[1] / "inputs"
BINARIES = INPUTS / "binaries"
CUBIN = BINARIES / "kernels.cubin"

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def open_fill(page):
    page.goto("/files")
    page.locator("[type=file]").set_input_files(CUBIN)
    page.get_by_role("link", name="fill").click()


def test_choosing_a_file_then_filtering_its_functions(page):
    page.goto("/")
    page.locator("[type=file]").set_input_files(BINARIES / "zstd.fatbin")
    expect(page.locator(".functions tbody tr")).to_have_count(4)
    expect(page.locator(".skipped")).to_contain_text("sm_86: not a supported target")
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


def test_an_edit_is_previewed_and_downloaded(page):
    open_fill(page)
    page.locator("#at-10").click()
    page.get_by_label("Patch").fill("S2R R999, SR_TID.X")
    expect(page.locator(".edit")).to_contain_text("column 5")
    page.get_by_label("Patch").fill("S2R R9, SR_TID.X")
    expect(page.locator(".edit")).to_contain_text("0000000000097919")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the patched copy").click()
    original = CUBIN.read_bytes()
    assert download.value.path().read_bytes() == original[:0x912] + b"\x09" + original[0x913:]


def test_paging_and_branches_to_other_pages(page):
    nops = bytes.fromhex("000080bf")
    code = (0xBF820000 + 19_000).to_bytes(4, "little") + nops * 20_000
    page.goto("/files")
    page.locator("[type=file]").set_input_files({"name": "raw", "mimeType": "application/x-raw", "buffer": code})
    page.get_by_role("link", name="Next").last.click()
    expect(page.locator(".line").first).to_have_id("at-7d0")
    expect(page.locator(".line").first).to_be_in_viewport()
    page.get_by_text("Instruction mix").click()
    expect(page.locator(".bars").first).to_contain_text("20,000")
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
    page.get_by_role("button", name="Download the patched copy").click()
    expect(page.locator(".edit")).to_contain_text("column 5")
    expect(page.get_by_label("Patch")).to_have_value("S2R R999, SR_TID.X")


def test_a_pasted_listing_has_links_and_grids(page):
    page.goto("/decode")
    page.locator("#code").fill((INPUTS / "pastes" / "sass-cuobjdump.txt").read_text())
    page.locator("#at-100 .branch").click()
    expect(page).to_have_url(re.compile("#at-290$"))
    page.locator("#at-290").click()
    expect(page.locator(".opened")).to_contain_text("write_barrier")
