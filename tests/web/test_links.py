"""Links that have been released open the same thing for ever."""

import html
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from isaview.isa.target import find_target
from isaview.web.views.lookup import reference_named, variant_named

HERE = Path(__file__).parent
FREEZE = runpy.run_path(str(HERE / "freeze.py"))
LINKS = [line.split("\t") for line in (HERE / "frozen" / "links.tsv").read_text().splitlines()[1:]]


def test_every_released_key_opens_a_variant_with_its_opcode(app):
    for (arch, key), (mnemonic, opcode) in FREEZE["frozen_keys"]().items():
        assert variant_named(reference_named(app.state.site.catalog, arch), mnemonic, key).opcode == opcode, (arch, key)


def test_every_key_is_frozen():
    new = FREEZE["current_keys"]().keys() - FREEZE["frozen_keys"]().keys()
    assert not new, "run tests/web/freeze.py once these keys are final"


@pytest.mark.parametrize(("link", "shown"), LINKS, ids=[link[:50] for link, _ in LINKS])
def test_an_old_link_shows_what_it_did(client, link, shown):
    response = client.get(link)
    assert response.status_code == 200
    page = re.sub(r"<textarea.*?</textarea>", "", response.text, flags=re.DOTALL)
    assert shown in " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def test_a_key_that_has_gone_redirects_with_its_word(client, monkeypatch):
    monkeypatch.setitem(find_target("sm90").redirects, "I2I_OLD", "I2I_R_R")
    response = client.get("/isa/sm90/I2I/I2I_OLD?address=0x10", follow_redirects=False)
    assert (response.status_code, response.headers["location"]) == (301, "/isa/sm90/I2I/I2I_R_R?address=0x10")


def test_the_sitemap_has_every_permalink(client):
    paths = {
        url[0].text.removeprefix("http://testserver")
        for url in ElementTree.fromstring(client.get("/sitemap.xml").content)
    }
    assert {f"/isa/{arch}/{name}/{key}" for (arch, key), (name, _) in FREEZE["current_keys"]().items()} <= paths
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
