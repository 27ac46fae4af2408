"""Choosing the target and word order of a paste."""

import csv
import re
from pathlib import Path

import pytest
from isaview.isa.errors import UserError
from isaview.listing.pasted import link_text
from isaview.paste.choose import read_paste

PASTES = Path(__file__).parents[1] / "inputs" / "pastes"
with (PASTES / "EXPECTED.tsv").open() as table:
    ROWS = list(csv.DictReader(table, delimiter="\t"))
GOOD = [pytest.param(row, id=row["file"]) for row in ROWS if row["bytes"] != "error"]

VARIATIONS = {
    "as it is": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\r", "").replace("\n", "\r\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "upper case": str.upper,
    "lower case": str.lower,
    "fenced": lambda text: f"Here is what I get:\n\n```asm\n{text}\n```\n\nAny idea why it is so slow? Thanks!",
    "quoted": lambda text: "".join(f"> > {line}" for line in text.splitlines(True)),
    "suffixes": lambda text: re.sub(r"(0x(?:[0-9a-f]{8}){1,2})(?=[,)]|$)", r"\1UL", text, flags=re.MULTILINE),
}
LDC = "0x00000a00ff017b82 0x000fe20000000800"
UIMAD = "0x00000005040472a4 0x002fc6000f8e023f"  # the last operand is URZ on SM90 and UR63 on SM100


def sample(name):
    return (PASTES / name).read_bytes().decode()


def data_of(result):
    return b"".join(instruction.data for instruction in sorted(result.best.instructions, key=lambda i: i.address))


def texts_of(reading):
    return [instruction.text for instruction in reading.instructions]


@pytest.mark.parametrize("vary", VARIATIONS.values(), ids=VARIATIONS)
@pytest.mark.parametrize("row", GOOD)
def test_samples_give_their_bytes_without_being_told_the_target(row, vary):
    result = read_paste(vary(sample(row["file"])))
    assert data_of(result).hex() == row["bytes"]
    assert row["target"] in [result.best.arch, *(target.id for target in result.same)]
    assert not result.tied
    assert not result.has_errors
    assert not [p for instruction in result.best.instructions for p in instruction.problems if "paste" in p.message]


@pytest.mark.parametrize("row", GOOD)
def test_a_link_opens_the_same_listing(row):
    reading = read_paste(sample(row["file"]), row["target"]).best
    again = read_paste(link_text(reading), reading.arch, kind=reading.kind).best
    assert [(i.address, i.data, i.text) for i in again.instructions] == [
        (i.address, i.data, i.text) for i in reading.instructions
    ]
    assert again.blocks[0].function in (reading.blocks[0].function, None)


def test_branch_targets_follow_the_pasted_addresses_unless_one_is_given():
    text = sample("sass-quoted-mid-function.txt")
    assert texts_of(read_paste(text).best)[-1] == "@!P1 BRA 0x290"
    assert texts_of(read_paste(text, address=0x1090).best)[-1] == "@!P1 BRA 0x1290"


def test_a_tie_with_other_text_offers_both():
    result = read_paste(UIMAD)
    assert [(r.arch, texts_of(r)[0][-4:]) for r in (result.best, *result.tied)] == [("sm90", " URZ"), ("sm100", "UR63")]
    assert "--arch sm100: UIMAD UR4, UR4, UR5, UR63" in result.ambiguity()


@pytest.mark.parametrize(
    ("text", "arch"), [(f"{UIMAD}  UIMAD UR4, UR4, UR5, UR63", "sm100"), (f"On my H100 I see {UIMAD}", "sm90")]
)
def test_text_beside_the_hex_breaks_a_tie(text, arch):
    result = read_paste(text)
    assert (result.best.arch, result.tied) == (arch, [])


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("0x000fe20000000800 0x00000a00ff017b82", "SM90, 128-bit words, high part first"),
        ("000fe2000000080000000a00ff017b82", "SM90, 128-bit numbers"),
        ("00000a00ff017b82000fe20000000800", "SM90, 64-bit numbers, low part first"),
        ("0xff017b82, 0x00000a00, 0x00000800, 0x000fe200", "SM90, 32-bit numbers, low part first"),
        ("7b82 ff01 0a00 0000 0800 0000 e200 000f", "SM90, 16-bit numbers, low part first"),
    ],
)
def test_word_orders_are_found_and_named(text, description):
    reading = read_paste(text).best
    assert (texts_of(reading), reading.description) == (["LDC R1, c[0x0][0x28]"], description)


@pytest.mark.parametrize("text", ["7e000202", "0x7e000202", "02 02 00 7e", "bytes:0202007e"])
def test_a_vega_word_in_each_notation(text):
    assert texts_of(read_paste(text, "vega").best) == ["v_mov_b32_e32 v0, s2"]


def test_an_illegal_number_is_not_swapped_into_a_legal_one():
    result = read_paste("0xff02007e", "vega")
    assert result.has_errors
    assert data_of(result).hex() == "7e0002ff"


def test_the_other_order_is_offered_and_can_be_chosen():
    [other] = read_paste("0x7e000202", "vega").others
    assert texts_of(read_paste("0x7e000202", "vega", order=other.order).best) == texts_of(other)
    assert texts_of(other)[0].startswith("v_add_f32")


@pytest.mark.parametrize(
    "text",
    [
        sample("sass-low-halves-only.txt"),
        re.sub(r"/\*\w{4}\*/", "", sample("sass-low-halves-only.txt")),
        "\n".join(re.findall(r"0x\w{16}", sample("sass-low-halves-only.txt"))),
        "0x00000a00ff017b82",
    ],
    ids=["listing", "no addresses", "bare", "one"],
)
@pytest.mark.parametrize("arch", [None, "sm90"])
def test_low_halves_are_never_paired(text, arch):
    with pytest.raises(UserError, match="half of a SASS word"):
        read_paste(text, arch)


@pytest.mark.parametrize("lost_line", [0, 3, -1])
def test_one_missing_half_spoils_only_its_instruction(lost_line):
    lines = sample("sass-quoted-mid-function.txt").splitlines()
    whole = texts_of(read_paste("\n".join(lines)).best)
    del lines[lost_line]
    instructions = read_paste("\n".join(lines)).best.instructions
    [half] = [found for found in instructions if found.has_error]
    assert "half of a SASS word" in half.problems[0].message
    del whole[lost_line // 2]
    assert [found.text for found in instructions if found is not half] == whole


def test_a_mistyped_word_spoils_only_its_instruction():
    result = read_paste(f"{LDC}\n0x00000000000379l9 0x000e2e0000002100\n{LDC}")
    assert [(found.address, found.mnemonic) for found in result.best.instructions] == [(0, "LDC"), (32, "LDC")]
    assert result.has_errors
    assert result.notes[0].startswith("line 2, column 1: cannot read")


def test_a_word_without_its_literal_is_cut_off():
    [instruction] = read_paste(sample("vega-cut-short.txt")).best.instructions
    assert "cut off" in instruction.problems[0].message


def test_a_header_for_another_target_is_an_error_that_names_it():
    with pytest.raises(UserError, match="sm_70, which is not supported"):
        read_paste(sample("sass-unsupported-arch.txt").replace("_86", "_70").replace("SM86", "SM70"))
    with pytest.raises(UserError, match="header says sm_90, but sm100 was chosen"):
        read_paste(sample("sass-cuobjdump.txt"), "b200")


def test_a_dump_for_several_targets_shows_ours_and_names_the_rest():
    text = "".join(map(sample, ("sass-unsupported-arch.txt", "sass-cuobjdump.txt", "sass-cuobjdump-crlf.txt")))
    text = text.replace("_86", "_70").replace("SM86", "SM70")
    result = read_paste(text)
    assert [(block.arch, block.function) for block in result.best.blocks] == [
        ("sm90", "scale_rows"),
        ("sm100", "scale_rows"),
    ]
    assert result.notes == ["skipped the code for sm_70: not supported"]
    assert [block.arch for block in read_paste(text, "sm100").best.blocks] == ["sm100"]
    assert texts_of(read_paste(link_text(result.best)).best) == texts_of(result.best)


@pytest.mark.parametrize(
    ("text", "disagrees"),
    [
        (f"LDC R2, c[0x0][0x28] ; /* {LDC} */", True),
        (f"LDC R1, c[0x0][0x2c] ; /* {LDC} */", True),
        (f"LDC.64 R1, c[0x0][0x28] ; /* {LDC} */", True),
        (f"MOV R1, c[0x0][0x28] ; /* {LDC} */", True),
        (f"LDC R1, c[0][40] ; /* {LDC} */", False),
        ("v_mov_b32 v0, s3 // 7e000202", True),
        ("v_mov_b32 v0, s2 // 7e000202", False),
        ("s_cbranch_scc0 .LBB0_2 // bf84fffc", False),
        ("s_cbranch_scc1 .LBB0_2 // bf84fffc", True),
    ],
)
def test_assembly_that_disagrees_with_the_hex_is_pointed_out(text, disagrees):
    [instruction] = read_paste(text, "vega" if "//" in text else "sm90").best.instructions
    assert any("line 1 of the paste says" in problem.message for problem in instruction.problems) == disagrees


def test_a_lone_r700_word_shows_each_kind_until_one_is_chosen():
    word = "0x80400004 0xa0000008"
    result = read_paste(word, "r700")
    assert {reading.kind for reading in (result.best, *result.tied)} == {"cf", "alu"}
    chosen = read_paste(word, "r700", kind="cf")
    assert (chosen.tied, chosen.best.instructions[0].mnemonic) == ([], "ALU")


@pytest.mark.parametrize("text", ["d1010000 00000401", "d1010000 0001fe00"], ids=["constant bus", "literal"])
def test_a_word_that_breaks_a_rule_is_still_read_as_written(text):
    [instruction] = read_paste(text, "vega").best.instructions
    assert (instruction.mnemonic, instruction.has_error) == ("v_add_f32", True)


def test_the_usual_order_is_offered_when_another_wins():
    result = read_paste("0x000fe20000000800 0x00000a00ff017b82", "sm90")
    assert (result.best.order, result.others[0].order) == ("words128", "numbers")


@pytest.mark.parametrize(("name", "is_noted"), [("ADD", False), ("MUL", True), ("FROBNICATE", False)])
def test_an_r700_name_that_disagrees_with_its_hex_is_pointed_out(name, is_noted):
    paste = f"801f9400 40000011   4  z: {name} R0.z, -|R0.y|, 0.5f"
    (instruction,) = read_paste(paste, arch="r700", kind="alu").best.instructions
    assert any("of the paste says" in problem.message for problem in instruction.problems) == is_noted
