"""Search through the page, the one box and the API, and what instruction pages say of other targets."""

import re

import pytest


@pytest.mark.parametrize("path", ["/search?q=population+count&arch=r700", "/?q=popcnt+r700"])
def test_a_page_says_that_a_target_has_none_and_links_to_those_that_do(client, path):
    text = client.get(path).text
    assert "R700 has no instruction for the job" in text
    assert "/isa/sm90/POPC" in text
    assert 'class="name" href="/isa/r700/' not in text


def test_the_api_gives_the_notice_and_the_formats_page(client):
    lacking = client.get("/api/v1/search?q=popcnt&arch=latte").json()
    assert (lacking["results"], lacking["elsewhere"][0]["url"]) == ([], "/isa/sm90/POPC")
    assert "R700 has no" in lacking["notice"]
    (page,) = client.get("/api/v1/search?q=VOP1").json()["pages"]
    assert client.get(page["url"]).status_code == 200


@pytest.mark.parametrize("query", ["VOP1 opcode 1", "IMAD sm100", "FADD, sm90", "b200 0x223", "gfx90a VOP3 0x1cb"])
def test_the_one_box_takes_formats_and_targets_for_a_search(client, query):
    assert client.get("/go", params={"q": query}, follow_redirects=False).headers["location"].startswith("/search")


def test_an_instruction_page_names_only_the_targets_known_to_lack_its_job(client):
    assert "R700 has none." in client.get("/isa/sm90/POPC").text
    assert re.search(
        r"SM90, [\w, ]*Vega, gfx906, gfx908, gfx1010[\w, ]*R700 have none", client.get("/isa/sm100/FADD2").text
    )
    assert "has none." not in client.get("/isa/sm90/LD").text


def test_a_shared_value_table_keeps_the_meanings_that_hold_for_all_its_users(client):
    tables = client.get("/api/v1/tables/sm90").json()["tables"]
    slug = next(table["slug"] for table in tables if ".LTC64B" in table["sample"])
    assert "Also prefetch the surrounding 64 bytes" in client.get(f"/tables/sm90/{slug}").text
