"""A diff gives two programs."""

import difflib
from pathlib import Path

import pytest
from isaview.paste.choose import read_paste

PASTES = Path(__file__).parents[1] / "inputs" / "pastes"
ARRAY = "u32 k[] = {\n\t0xbe830080, 0x8604ff03,\n\t0x00000700, 0xbf840003,\n\t0xbe850081, 0xbf810000,\n};\n"
SASS = (PASTES / "sass-cuobjdump.txt").read_text()
VEGA = (PASTES / "vega-objdump.txt").read_text()
CHANGES = {
    "array": (ARRAY, ARRAY.replace("0x00000700", "0x00000300")),
    "line added": (ARRAY, ARRAY.replace("\t0xbe85", "\t0xbf800000,\n\t0xbe85")),
    "line removed": (ARRAY.replace("\t0xbe85", "\t0xbf800000,\n\t0xbe85"), ARRAY),
    "cuobjdump": (SASS, SASS.replace("0x000fe20000000800", "0x000fe40000000800")),
    "objdump": (VEGA, VEGA.replace("v8, v1 ", "v8, v2 ").replace("7E100301", "7E100302")),
}


def unified(old, new, n=999):
    return "".join(difflib.unified_diff(old.splitlines(True), new.splitlines(True), "a/k.h", "b/k.h", n=n))


STYLES = {
    "unified": unified,
    "git": lambda *sides: "diff --git a/k.h b/k.h\nindex 1a2b3c4d..5e6f7a8b 100644\n" + unified(*sides) + "-- \n2.43.0",
    "quoted": lambda *sides: "".join(f"> {line}" for line in unified(*sides).splitlines(True)),
    "context": lambda *sides: "".join(
        difflib.context_diff(*(side.splitlines(True) for side in sides), "a", "b", n=999)
    ),
}


def code(text):
    return [(block.address, block.data) for block in read_paste(text).best.blocks]


def sides(text):
    blocks = read_paste(text).best.blocks
    return [[(b.address, b.data) for b in blocks if side in b.function] for side in ("before", "after")]


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize(("old", "new"), CHANGES.values(), ids=CHANGES)
def test_each_side_reads_as_it_does_alone(style, old, new):
    assert sides(style(old, new)) == [code(old), code(new)]


@pytest.mark.parametrize(
    "text",
    [
        "2c2\n< \t0x7e000202, 0xbf810000,\n---\n> \t0x7e000203, 0xbf810000,\n",
        "-\t0x7e000202,\n+\t0x7e000203,\n \t0xbf810000,\n",
        "@@ -2 +2 @@\n\t[-0x7e000202,-]{+0x7e000203,+} 0xbf810000,\n",
        "0x7e000202,\t      |\t0x7e000203,\n0xbf810000,\t\t0xbf810000,\n",
    ],
    ids=["normal", "no header", "words", "side by side"],
)
def test_short_forms(text):
    assert sides(text) == [[(0, bytes.fromhex(f"0{n}02007e000081bf"))] for n in (2, 3)]


def test_an_instruction_never_runs_across_the_lines_between_hunks():
    old = "0x7e000202,\n0x8604ff03,\n" + "0x00000700,\n" + "0xbf800000,\n" * 5 + "0xbf810000,\n"
    diff = unified(old, old.replace("7e000202", "7e000203").replace("bf810000", "bf820000"), n=1)
    result = read_paste(diff, "vega")
    assert [len(block.data) for block in result.best.blocks] == [8, 8, 8, 8]
    assert "leave code out" in result.notes[0]


@pytest.mark.parametrize(
    "text", ["- 0x7e000202\n- 0xbf810000", "> 0x7e000202\n> 0xbf810000", unified("", "0x7e000202\n0xbf810000\n")]
)
def test_bullets_quotes_and_a_new_file_are_one_program(text):
    [block] = read_paste(text).best.blocks
    assert (block.function, block.data.hex()) == (None, "0202007e000081bf")


def test_half_words_at_the_edges_of_a_hunk_are_no_error():
    lines = SASS.splitlines(True)
    lines[21] = lines[21].replace("0x000", "0x001")
    for context in (2, 3):
        result = read_paste(unified(SASS, "".join(lines), context))
        before, after = result.best.blocks
        assert (result.has_errors, before.address) == (False, after.address)
        assert before.data != after.data


def test_code_that_was_only_removed_is_named_so():
    assert sides("@@ -1 +0,0 @@\n-0xbf810000,") == [[(0, bytes.fromhex("000081bf"))], []]
