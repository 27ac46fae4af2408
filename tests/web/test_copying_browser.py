"""A listing that is selected on a page and pasted back gives the same code."""

from pathlib import Path

import pytest
from isaview.listing.pasted import packed_text
from isaview.objects.binary import Binary
from isaview.paste.choose import read_paste

INPUTS = Path(__file__).parents[1] / "inputs"
SELECT = "element => { getSelection().selectAllChildren(element); return getSelection().toString(); }"


def placed(blocks):
    return sorted(byte for address, data in blocks for byte in enumerate(data, address))


def code_in(text):
    return placed((block.address, block.data) for block in read_paste(text).best.blocks)


def selections(page):
    return [page.locator(selector).first.evaluate(SELECT) for selector in (".listing", "main", "body")]


@pytest.mark.parametrize(
    "name", ["r700-gsh-as-array", "r700-u32-array", "sass-cuobjdump", "sass-cuobjdump-crlf", "vega-objdump"]
)
def test_a_pasted_listing(page, name):
    reading = read_paste(text := (INPUTS / "pastes" / f"{name}.txt").read_text()).best
    page.goto(f"/decode?hex={packed_text(reading)}")
    for copied in selections(page):
        assert code_in(copied) == code_in(text), copied


@pytest.mark.parametrize(("name", "function"), [("kernels.cubin", "fill"), ("kernels.hsaco", "count_down")])
def test_an_uploaded_function(page, name, function):
    page.goto("/files")
    page.locator("[type=file]").set_input_files(INPUTS / "binaries" / name)
    page.get_by_role("link", name=function).click()
    page.locator(".line").first.wait_for()
    with (INPUTS / "binaries" / name).open("rb") as stream:
        expected = placed((code.address, code.window.read()) for code in Binary(stream).select(function))
    for copied in selections(page):
        assert code_in(copied) == expected, copied
