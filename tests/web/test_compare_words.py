"""What the comparison of two words says."""

import html
import re

import pytest

BRANCH = "/*{:04x}*/ /* 0x0000000000a07947 */ /* 0x000fea0003800000 */"
GROUP = "bytes:01a01f009000000001a49f801000002000002040{}"  # its second instruction reads the last literal
OF_3_5, OF_7_5 = GROUP.format("00006040"), GROUP.format("0000f040")


@pytest.fixture
def verdict(client):
    """The page's sentence, which its own link must give again."""

    def sentence(page):
        return " ".join(re.sub("<.*?>", "", re.search(r'<p role="status">(.*?)</p>', page, re.DOTALL)[1]).split())

    def ask(**query):
        page = client.get("/compare", params=query).text
        link = html.unescape(re.search(r'href="([^"]*)" data-copy-link', page)[1])
        assert sentence(client.get(link).text) == sentence(page)
        return sentence(page)

    return ask


@pytest.mark.parametrize(("a", "b"), [(0, 0x130), (0x130, 0)])
def test_equal_branches_at_two_addresses_are_the_same_words(verdict, a, b):
    assert verdict(arch="sm90", a=BRANCH.format(a), b=BRANCH.format(b)) == (
        f"The words are the same, on SM90. They stand at {a:#x} and {b:#x}, "
        f"so the same offset leads to {a + 0x290:#x} and {b + 0x290:#x}."
    )


@pytest.mark.parametrize("b", ["[B------:R-:W-:-:S05] BRA 0x3c0", "0x0000000000a07947 0x000fea0003800000"])
def test_a_word_with_no_address_stands_where_the_first_does(verdict, b):
    assert verdict(arch="sm90", a=BRANCH.format(0x130), b=b) == "The words are the same, on SM90."


@pytest.mark.parametrize("at", ["", "0x8"])
def test_groups_differ_by_their_literals(verdict, at):
    said = verdict(arch="r700", kind="alu", a=OF_3_5, b=OF_7_5, at=at)
    assert said == "The words are the same, on R700. The literals after them differ, for SRC1_SEL."
    assert verdict(arch="r700", kind="alu", a=OF_3_5, b=OF_3_5, at=at) == "The words are the same, on R700."


def test_a_difference_elsewhere_in_the_group_is_named(client):
    page = client.get("/compare", params={"arch": "r700", "kind": "alu", "a": OF_3_5, "b": OF_7_5, "at": "0x0"}).text
    assert "The groups also differ at" in page
