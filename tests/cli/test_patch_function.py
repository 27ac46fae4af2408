"""`isaview patch --function` with a listing on standard input."""

from pathlib import Path

import pytest

CUBIN = Path(__file__).parents[1] / "inputs" / "binaries" / "kernels.cubin"


@pytest.fixture
def text(isaview):
    return isaview("disasm", "--exact", "--function", "fill", CUBIN).out


@pytest.fixture
def patch(isaview, tmp_path):
    return lambda text, *more: isaview(
        "patch", "--function", "fill", "--output", tmp_path / "copy", *more, CUBIN, stdin=text
    )


def test_the_copy_lists_as_the_edited_text(isaview, patch, text, tmp_path):
    assert "nothing has changed" in patch(text).err
    assert (tmp_path / "copy").read_bytes() == CUBIN.read_bytes()
    longer = text.replace("@P0 EXIT\n", "@P0 EXIT\n    [B------:R-:W-:-:S02] NOP\n", 1)
    assert patch(longer).status == 0
    assert isaview("disasm", "--exact", "--function", "fill", tmp_path / "copy").out.startswith(longer)


def test_a_refusal_names_its_lines_and_writes_nothing(patch, text, tmp_path):
    bad = patch(text.replace("S2R", "S2Q", 1), "--force")
    assert (bad.status, bad.err.startswith("line 5, column 27: ")) == (1, True)
    hasty = text.replace("[B0-----:R-:W-:Y:S13] ISETP", "[B------:R-:W-:Y:S13] ISETP", 1)
    refused = patch(hasty)
    assert (refused.status, "line 7: R5 is read before S2R on line 5" in refused.err) == (1, True)
    assert not (tmp_path / "copy").exists()
    assert "forced: line 7" in patch(hasty, "--force").err
    assert (tmp_path / "copy").read_bytes() != CUBIN.read_bytes()


@pytest.mark.parametrize("arguments", [[], ["--address", "0"], ["--function", "fill", "NOP"]])
def test_half_of_each_form_is_wrong_usage(isaview, tmp_path, arguments):
    assert isaview("patch", "--output", tmp_path / "copy", CUBIN, *arguments).status == 2
