"""Editing a whole function of an upload, through the API and in Chromium."""

import re
from pathlib import Path

import isaview
import pytest
from playwright.sync_api import expect

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"
CUBIN = BINARIES / "kernels.cubin"
NOP = "@P0 EXIT\n    [B------:R-:W-:-:S02] NOP"


@pytest.fixture
def upload(client):
    """The paths of the page and the API of `fill`, and its listing."""
    described = client.post("/api/v1/files", params={"name": "k.cubin"}, content=CUBIN.read_bytes()).json()
    number = next(own["number"] for own in described["functions"] if own["function"] == "fill")
    path = f"/files/{described['token']}/{number}"
    return path, f"/api/v1{path}", client.get(f"/api/v1{path}/source").text


def hasty(text):
    return text.replace("[B0-----:R-:W-:Y:S13] ISETP", "[B------:R-:W-:Y:S13] ISETP", 1)


def test_the_api_reviews_refuses_and_writes_as_python_does(client, upload):
    _, api, text = upload
    longer = text.replace("@P0 EXIT", NOP, 1)
    assert client.post(f"{api}/source", json={"text": longer}).content == isaview.patch(CUBIN, longer, function="fill")
    assert client.post(f"{api}/source", json={"text": hasty(text)}).status_code == 400
    assert client.post(f"{api}/source", json={"text": hasty(text), "force": True}).status_code == 200
    review = client.post(f"{api}/review", json={"text": hasty(text)}).json()
    assert ({risk["line"] for risk in review["risks"]}, review["diff"]["status"]) == ({7}, "changed")
    assert client.post(f"{api}/review", json={"text": "NOP\nNOQ"}).json()["errors"][0]["line"] == 2
    assert client.get(f"{api}/source").text == text


def test_both_kinds_of_edit_add_up_and_undoing_one_takes_those_that_rest_on_it(client, upload):
    path, api, text = upload
    root, longer = path.rpartition("/")[0], text.replace("@P0 EXIT", NOP, 1)
    client.post(f"{path}/editor", data={"text": longer, "keep": "1"})
    page = client.post(f"{path}/edits", data={"line": "0x50", "text": "?trans3"})
    both = longer.replace("S02] NOP", "S03] NOP")
    assert client.get(f"{root}/patched").content == isaview.patch(CUBIN, both, function="fill")
    client.post(f"{root}/undo", data={"edit": re.search(r'name="edit" value="(\w+)"', page.text)[1]})
    assert client.get(f"{root}/patched").content == CUBIN.read_bytes()
    assert client.get(f"{api}/source").text == text


def test_force_holds_only_for_the_text_that_was_reviewed(client, upload):
    path, api, text = upload
    page = client.post(f"{path}/editor", data={"text": hasty(text), "keep": "1"})
    draft = re.search(r'name="force" value="(\w+)"', page.text)[1]
    client.post(f"{path}/editor", data={"text": hasty(text) + "\n", "force": draft})
    assert client.get(f"{api}/source").text == text
    assert "Forced, although line 7" in client.post(f"{path}/editor", data={"text": hasty(text), "force": draft}).text
    assert "no longer kept" in client.get(f"{path}/editor", params={"draft": "../file"}).text


def test_the_editor_places_errors_and_survives_back_and_reload(page, upload):
    path, _, text = upload
    page.goto(path)
    page.get_by_role("link", name="Edit the whole function").click()
    box, bad = page.get_by_label("The function's assembly"), text.replace("S2R", "</textarea>S2R", 1)
    box.fill(bad)
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".problem.error")).to_contain_text("Line 5, column")
    expect(page.locator("#gutter b")).to_have_text("5")
    assert box.evaluate("box => box.value.slice(box.selectionStart)").startswith("</textarea>")
    box.fill(longer := text.replace("@P0 EXIT", NOP, 1))
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".side-by-side .is-added").first).to_contain_text("NOP")
    page.go_back()
    expect(box).to_have_value(bad)
    page.go_forward()
    page.reload()
    expect(box).to_have_value(longer)
    page.get_by_role("button", name="Add the edit").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the patched copy").click()
    assert Path(download.value.path()).read_bytes() == isaview.patch(CUBIN, longer, function="fill")
