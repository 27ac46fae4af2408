"""Many targets on one site: the table of GPUs, pickers, an instruction's row of targets, and the remembered one."""

import re
from itertools import pairwise

import pytest
from isaview.catalog import queries
from isaview.editing.changes.instructions import instruction_change
from isaview.isa.errors import UserError
from isaview.isa.target import all_targets, find_target
from isaview.web.views.availability import family_members, runs_of
from isaview.web.views.code import guess_target
from playwright.sync_api import expect

URZ_OR_UR63 = "0x0000003f00047c82 0x000fe20008000000"


def test_every_gpu_in_the_table_leads_to_its_target(client):
    home = client.get("/").text
    for target in all_targets():
        row = re.search(rf'<tr data-arch="{target.id}">.*?</tr>', home, re.DOTALL)[0]
        for gpu in (*target.gpus, *target.covers):
            assert gpu in row
            assert find_target(gpu) is target
            assert client.get("/api/v1/search", params={"q": gpu}).json()["pages"][0]["url"] == f"/isa/{target.id}"


@pytest.mark.parametrize(
    ("name", "arch"),
    [
        ("4090", "sm89"),
        ("NVIDIA GeForce RTX 4070 Ti SUPER", "sm89"),
        ("NVIDIA GeForce RTX 3060 Laptop GPU", "sm86"),
        ("NVIDIA A100-SXM4-40GB", "sm80"),
        ("NVIDIA H100 80GB HBM3", "sm90"),
        ("Tesla T4", "sm75"),
        ("7900xtx", "gfx1100"),
        ("AMD Radeon RX 7900 GRE", "gfx1100"),
        ("RX 6700", "gfx1030"),
        ("AMD Instinct MI300X", "gfx942"),
    ],
)
def test_a_gpu_is_known_as_people_and_drivers_name_it(client, name, arch):
    assert find_target(name).id == arch
    assert [page["url"] for page in client.get("/api/v1/search", params={"q": name}).json()["pages"]] == [
        f"/isa/{arch}"
    ]
    assert {hit["arch"] for hit in client.get("/api/v1/search", params={"q": f"fma on {name}"}).json()["results"]} == {
        arch
    }


@pytest.mark.parametrize(
    "name", ["GTX 1080", "Radeon HD 7900", "GeForce 6800", "Quadro RTX 6000", "RTX A1000 8GB", "T400", "Radeon 4090"]
)
def test_another_gpu_is_not_taken_for_one_with_a_like_name(name):
    with pytest.raises(UserError):
        find_target(name)


@pytest.mark.parametrize("query", ["opcode 2060", "sm90 2060"])
def test_a_cards_number_can_still_be_an_opcode(client, query):
    assert "ISETP" in [hit["mnemonic"] for hit in client.get("/api/v1/search", params={"q": query}).json()["results"]]


@pytest.mark.parametrize("path", ["/decode", "/encode", "/search", "/compare"])
def test_pickers_group_targets_by_generation(client, path):
    groups = dict(re.findall(r'<optgroup label="(.*?)">(.*?)</optgroup>', client.get(path).text, re.DOTALL))
    assert all(f'value="{target.id}"' in groups[f"{target.vendor} {target.generation}"] for target in all_targets())


@pytest.mark.parametrize("mnemonic", ["FFMA", "S2R", "NOP", "HGMMA", "LDCU", "s_nop", "v_fmac_f32"])
def test_a_box_holds_targets_between_which_nothing_but_defaults_changed(app, mnemonic):
    catalog = app.state.site.catalog
    home = find_target(next(iter(queries.mnemonics_named(catalog, mnemonic))))
    runs = runs_of(catalog, home, mnemonic)
    assert [target for run in runs for target in run.targets] == family_members(home)
    for run in runs:
        assert {bool(target.mnemonic_named(mnemonic)) for target in run.targets} == {bool(run.mnemonic)}
        for pair in pairwise(run.targets) if run.mnemonic else ():
            change = instruction_change(*pair, mnemonic)
            kinds = {difference.kind for variant in change.changed for difference in variant.differences}
            assert (change.added, change.removed, kinds - {"defaults"}) == ([], [], set())
        if run.changed_from:
            assert instruction_change(run.changed_from, run.targets[0], mnemonic).status == "changed"


def test_the_row_of_targets_and_the_picker_lead_to_the_changes(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/isa/sm90/HGMMA")
    expect(page.locator(".availability a")).to_have_count(1)
    expect(page.locator(".availability .lacking").last).to_contain_text("Not on SM100")
    page.goto("/isa/sm90/FFMA")
    page.get_by_label("What changed from SM90 to SM100").click()
    expect(page.locator("h1")).to_contain_text("from SM90 to SM100")
    page.locator("[name=before]").select_option("sm100")
    page.locator("[name=after]").select_option("sm90")
    page.get_by_role("button", name="Show the changes").click()
    expect(page).to_have_url(re.compile("/compare/sm100/sm90/FFMA$"))


def test_the_last_target_leads_and_overrides_nothing(page):
    def status_after(path, text):
        page.goto(path)
        page.locator("#code").fill(text)
        return expect(page.locator(".reading [role=status]"))

    page.goto("/isa/b200")
    status_after("/encode", "FFMA R0, R1, R2, R3").to_contain_text("for SM100")
    expect(page.locator("#arch option:checked")).to_have_text("Detect, SM100 first")
    status_after("/encode", ".target sm_90\nFFMA R0, R1, R2, R3").to_contain_text("for SM90")
    status_after("/encode", "v_mov_b32 v0, s2").to_contain_text("for Vega")
    status_after("/decode", f"code for sm_90\n{URZ_OR_UR63}").to_contain_text("Read as SM90")
    status_after("/decode", URZ_OR_UR63).to_contain_text("Read as SM100")
    expect(page.locator(".problem.note").first).to_contain_text("choose the one that you mean")
    page.goto(f"/decode?arch=sm90&hex={URZ_OR_UR63}")
    expect(page.locator("#word-text")).to_have_text("UMOV UR4, URZ")
    for query, arch in [("FFMA", "sm100"), ("HGMMA", "sm90"), ("FFMA h100", "sm90")]:
        page.goto("/search")
        page.locator("#query").fill(query)
        expect(page.locator(".hits .name").first).to_have_attribute("href", re.compile(f"/isa/{arch}/"))
    page.goto("/")
    expect(page.locator(".target-table tr:has(.badge:visible) a")).to_have_text("SM100")
    assert page.context.cookies() == []


@pytest.mark.parametrize(
    ("text", "arch"),
    [
        ("FFMA R0, R1, R2, R3", "sm90"),
        ("UFADD UR4, UR4, UR5", "sm120"),
        ("LDG.E.SYS R2, [R2]", "sm75"),
        ("LDG.E R2, [R2.64]", "sm80"),
        ("ULDC.64 UR4, c[0x0][0x118]\nLDG.E R2, [R2.64] ; // a load\nEXIT", "sm80"),
    ],
)
def test_assembly_with_no_target_finds_its_sm(text, arch):
    assert guess_target(text).id == arch
