"""What people come to do, each from the home page to its end, on a phone."""

import re
from pathlib import Path

import isaview
import pytest
from isaview.cli.main import main
from isaview.objects import gsh
from playwright.sync_api import expect

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"
CUBIN = BINARIES / "kernels.cubin"
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("main :not(textarea)")]
  .filter((own) => own.checkVisibility() && own.scrollWidth > own.clientWidth + 1)
  .filter((own) => own === document.documentElement || getComputedStyle(own).overflowX === "auto")
  .map((own) => own.outerHTML.slice(0, 60))"""
RDNA_SOURCE = """\t.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
\t.type\tsum,@function
sum:
\tglobal_load_b32 v1, v0, s[0:1]
\tv_add_co_ci_u32_e64 v3, null, 0x12345678, v3, vcc_lo
\tv_add_f32_e32 v2, v1, v1
\tglobal_store_b32 v0, v2, s[0:1]
\ts_endpgm
\t.p2alignl 7, 3214868480
\t.fill 96, 4, 3214868480
"""
SHADERS = """; $ATTRIB_VARS[0].name = "position"
00 CALL_FS NO_BARRIER
01 EXP_DONE: POS0, R1
END_OF_PROGRAM
; $SAMPLER_VARS[0].name = "picture"
00 TEX: VALID_PIX
      0  SAMPLE R0.xyzw, R0.xy__, t0, s0
01 ALU:
      1  x: MUL R0.x, R0.x, R0.w
02 EXP_DONE: PIX0, R0.xyzw
END_OF_PROGRAM
"""


@pytest.fixture
def phone(open_page):
    page = open_page(viewport={"width": 390, "height": 800}, has_touch=True)
    page.goto("/")
    return page


def choose(page, file):
    chooser = page.get_by_label("Open a binary")
    expect(chooser).to_be_in_viewport()
    chooser.set_input_files(file)


def downloaded(page, role, name):
    with page.expect_download() as download:
        page.get_by_role(role, name=name).tap()
    return Path(download.value.path())


def shader_file(path, text):
    assert main(["encode", "--arch", "r700", "--output", str(path), text]) == 0
    return path


def test_look_up_an_instruction_on_ones_own_gpu_and_try_it(phone):
    expect(phone.get_by_role("searchbox")).to_be_hidden()
    phone.get_by_role("textbox").fill("fused multiply-add on a GeForce RTX 4070 Ti")
    phone.get_by_role("link", name="FFMA", exact=True).tap()
    phone.wait_for_url("/isa/sm89/FFMA")
    phone.locator("#try-it").scroll_into_view_if_needed()
    phone.locator("#trial-text").fill("FFMA R0, R1, R1, R1")
    phone.locator("[name='set.R1']").fill("3")
    expect(phone.locator("#trial-written")).to_contain_text("12.0")
    assert not phone.evaluate(SIDEWAYS)


def test_find_the_hot_loop_and_what_a_flag_changed(phone):
    choose(phone, CUBIN)
    phone.get_by_role("link", name="fill").tap()
    phone.locator(".loops tbody tr", has_text="38").get_by_role("link").tap()
    expect(phone.locator("#at-230")).to_be_in_viewport()
    assert not phone.evaluate(SIDEWAYS)
    phone.get_by_role("link", name="Diff with another build").tap()
    expect(phone.get_by_role("alert")).to_have_count(0)
    phone.get_by_label("or the new file").set_input_files(BINARIES / "fast.cubin")
    phone.get_by_role("button", name="Compare").tap()
    phone.get_by_role("link", name="scale").tap()
    expect(phone.locator(".differs .new", has_text=".FTZ").first).to_be_visible()
    assert not phone.evaluate(SIDEWAYS)


def test_move_a_load_mend_its_hazard_and_download_the_cubin(phone):
    choose(phone, CUBIN)
    phone.get_by_role("link", name="fill").tap()
    phone.get_by_role("link", name="Edit the whole function").tap()
    box = phone.get_by_label("The function's assembly")
    moved = re.sub(r"(.*S01\] LDC\.64 R2.*\n)((?:.*\n){3})", r"\2\1", box.input_value(), count=1)
    box.fill(moved)
    phone.get_by_role("button", name="Review").tap()
    expect(phone.locator(".problem.error")).to_contain_text("a stall of 2")
    box.fill(mended := moved.replace("S01] LDC.64 R2", "S02] LDC.64 R2", 1))
    phone.get_by_role("button", name="Review").tap()
    phone.get_by_role("button", name="Add the edit").tap()
    copy = downloaded(phone, "link", "Download the patched copy").read_bytes()
    assert copy == isaview.patch(CUBIN, mended, function="fill") != CUBIN.read_bytes()


def test_find_a_missing_wait_in_a_file_of_rdna_assembly(phone):
    choose(phone, {"name": "sum.s", "mimeType": "text/plain", "buffer": RDNA_SOURCE.encode()})
    expect(phone.locator(".problem.error")).to_contain_text("add s_waitcnt vmcnt(0) before it")
    assert not phone.evaluate(SIDEWAYS)
    phone.get_by_role("link", name="Hazard at line 6").tap()
    phone.keyboard.press("Home")
    phone.keyboard.insert_text("s_waitcnt vmcnt(0)\n")
    expect(phone.locator(".hazard-count dd")).to_have_text("0")


def test_rebuild_a_wii_u_shader_with_one_more_line(phone, tmp_path):
    choose(phone, shader_file(tmp_path / "old.gsh", SHADERS))
    phone.get_by_role("link", name="Edit the source").tap()
    expect(phone.locator(".function > h3")).to_have_text(["vertex_shader_0", "pixel_shader_0"])
    expect(phone.locator(".hazard")).to_have_count(0)
    assert not phone.evaluate(SIDEWAYS)
    box, line = phone.locator("#code"), "MUL R0.x, R0.x, R0.w"
    longer = f"{line}\n y: MUL R0.y, R0.y, R0.w"
    source = box.input_value().replace(line, longer)
    box.fill(source.replace('"sampler2D"', '"sampler9D"'))
    expect(phone.locator(".problem.error")).to_contain_text("sampler9D")
    expect(phone.locator("#download")).to_be_hidden()
    box.fill(source)
    wanted = shader_file(tmp_path / "new.gsh", SHADERS.replace(line, longer))
    assert downloaded(phone, "button", "Download the .gsh").read_bytes() == wanted.read_bytes()


def test_a_shader_file_whose_source_would_lose_a_block_is_not_rebuilt(client, tmp_path):
    data = shader_file(tmp_path / "a.gsh", SHADERS).read_bytes()
    end = data.rindex(b"BLK{")
    texture = data[end : end + 16] + (12).to_bytes(4, "big") + data[end + 20 : end + 32]
    token = client.post("/api/v1/files", content=data[:end] + texture + data[end:]).json()["token"]
    assert gsh.TITLE in client.get(f"/files/{token}/0").text
    refusal = client.get(f"/files/{token}/source")
    assert (refusal.status_code, "holds more than a source can say" in refusal.text) == (400, True)


@pytest.mark.parametrize("text", [RDNA_SOURCE, "v_mov_b32 v0, s2"])
def test_assembly_on_the_decode_page_is_shown_the_way_to_encode(client, text):
    link = re.search('<a href="([^"]+)">Encode it', client.post("/decode", data={"hex": text}).text)[1]
    assert "v_" in re.search(r"<textarea.*?</textarea>", client.get(link.replace("&amp;", "&")).text, re.DOTALL)[0]
    assert "Encode it" not in client.post("/decode", data={"hex": "ffffffff 7e000202", "arch": "vega"}).text


def test_the_table_of_a_diff_counts_lines_where_no_mnemonic_came_or_went(client):
    old = "// Function: a\nFADD R0, R1, R2\nEXIT\n.org 0\n// Function: b\nNOP\nEXIT"
    page = client.get("/diff", params={"arch": "sm90", "old": old, "new": old.replace("FADD", "FADD.FTZ")})
    assert re.search(r'class="mix-change">\s*1 line changed', page.text)
