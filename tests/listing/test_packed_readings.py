"""Any reading can be packed into a link, and opened again as text."""

from pathlib import Path
from random import Random

import pytest
from isaview.listing.pasted import editable_text, link_text, packed_text
from isaview.paste.choose import read_paste
from isaview.paste.reader import pack

PASTES = Path(__file__).parents[1] / "inputs" / "pastes"
SITE_LIMIT = 512 << 10


def contents(reading):
    return [(block.arch, block.function, block.address, block.data) for block in reading.blocks]


def samples(*names):
    return "".join((PASTES / f"{name}.txt").read_text() for name in names)


@pytest.mark.parametrize(
    "text",
    [
        samples("sass-cuobjdump", "sass-cuobjdump-crlf"),
        samples("sass-quoted-mid-function"),
        samples("vega-wave-dump"),
        samples("r700-wii-u-swapped-array"),
        "// Function: k<12345678, sm_80> code for gfx1030\n0x7e000202 0xffffffff\n// Function: _Z1fv\n0xd2850007",
    ],
    ids=["two targets", "mid-function", "far address", "swapped program", "odd name, bad words"],
)
def test_the_packed_spelling_and_its_editable_text_give_the_same_blocks(text):
    reading = read_paste(text).best
    opened = read_paste(packed_text(reading), kind=reading.kind).best
    assert contents(opened) == contents(reading)
    assert reading.instructions[0].text in editable_text(opened)
    assert contents(read_paste(editable_text(opened), kind=reading.kind).best) == contents(reading)


def test_the_most_code_that_the_site_takes_unpacks_again():
    random = Random(1)
    code = b"".join(bytes([random.randrange(64), 2, 0, 0x7E]) for _ in range(SITE_LIMIT // 4))
    reading = read_paste(
        f"Function : {'long' * 1000}\naddress=0x100 bytes:{code.hex()}", "vega", max_code=SITE_LIMIT
    ).best
    assert link_text(reading) is None
    for text in (packed_text(reading), editable_text(reading)):
        assert contents(read_paste(text, max_code=SITE_LIMIT).best) == [("vega", "long" * 1000, 0x100, code)]


def test_a_paste_with_a_function_on_every_line_unpacks_within_the_same_limit():
    text = "\n".join(f"{8 * n:#x} <f{n}>: 0xbf810000" for n in range(256))
    reading = read_paste(text, "vega", max_code=1024).best
    assert contents(read_paste(packed_text(reading), max_code=1024).best) == contents(reading)


def test_links_that_name_functions_as_cuobjdump_does_still_open():
    link = pack(".target vega\nFunction : k\naddress=0x10 bytes:000081bf")
    assert contents(read_paste(link).best) == [("vega", "k", 0x10, bytes.fromhex("000081bf"))]
