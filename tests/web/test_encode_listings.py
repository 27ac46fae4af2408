"""The page and the API read listings as the command does."""

import re
from pathlib import Path

SOURCES = Path(__file__).parents[1] / "listing" / "sources"
LISTING, EXCERPT = ((SOURCES / name).read_text() for name in ("sm90-listing.txt", "excerpt-labels.s"))


def test_the_api_gives_a_listings_words(client):
    found = client.post("/api/v1/encode", json={"arch": "sm90", "text": LISTING}).json()["instructions"]
    shown = b"".join(bytes.fromhex(word)[::-1] for word in re.findall(r"/\* 0x(\w+) \*/", LISTING))
    assert "".join(each["bytes"] for each in found) == shown.hex()


def test_the_page_takes_the_target_from_a_header(client):
    page = client.post("/encode", data={"text": ".target sm_100\n/*0040*/ EXIT ;\n/*0050*/ NOP ;"}).text
    assert ("for SM100" in page, 'id="at-50"' in page) == (True, True)


def test_the_page_explains_a_branch_out_of_an_excerpt_and_offers_no_bytes(client):
    for text in (EXCERPT, EXCERPT.splitlines()[1]):
        answer = client.post("/encode", data={"arch": "sm90", "text": text})
        assert (answer.status_code, "is outside this text" in answer.text, "??2947" in answer.text) == (200, True, True)
        assert "Copy the bytes" not in answer.text
        assert "4729" not in answer.text  # its first two bytes, as a link would spell them
