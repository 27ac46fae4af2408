"""A SASS paste with no header is matched to its SM, and the user is asked where that changes the text."""

import re
from pathlib import Path
from random import Random

import pytest
from isaview.codec.api import decode
from isaview.isa.errors import UserError
from isaview.isa.target import all_targets, find_target, name_targets
from isaview.paste.choose import read_paste

TESTS = Path(__file__).parents[1]
SM80 = (TESTS / "inputs/pastes/sass-sm80-excerpt.txt").read_text()
SM90 = (TESTS / "inputs/pastes/sass-quoted-mid-function.txt").read_text()
SMS = [target for target in all_targets() if target.family == "sass"]
FFMA = "0x0000000201007223 0x000fc80000000003 "
LOAD = "0x0000000402027981 0x000ea2000c1e1900 "
SM80_BRANCH = "0x000000d000000947 0x000fea0003800000 "
SM90_BRANCH = "0x0000000000a07947 0x000fea0003800000 "
UFADD = "0x0000000504047254 0x000fe20008000000 "


def bare(listing):
    return " ".join(re.findall(r"0x\w{16}", listing))


def texts(result):
    return [found.texts() for found in (result.best, *result.tied)]


@pytest.mark.parametrize("target", SMS, ids=lambda target: target.id)
def test_a_compiled_word_gets_its_own_text_or_a_choice_that_has_it(target):
    for variant in Random(target.id).sample([variant for variant in target.variants if variant.confirmed], 25):
        [own] = decode(target, variant.example.to_bytes(16, "little"))
        high, low = divmod(variant.example, 1 << 64)
        assert texts(read_paste(f"/*0000*/ {own.text} ; /* {low:#018x} */\n/* {high:#018x} */")) == [[own.text]]
        assert [own.text] in texts(read_paste(f"{low:#018x} {high:#018x}"))


def test_the_same_text_everywhere_is_no_question():
    result = read_paste(FFMA)
    assert (result.best.arch, result.tied, result.others) == ("sm90", [], [])
    assert name_targets(result.same) == "SM75 to SM89, SM100 to SM120"


def test_different_text_is_a_question_with_one_line_for_each_text():
    result = read_paste(LOAD)
    assert result.needs_a_choice
    assert result.ambiguity().splitlines()[1:3] == [
        "  --arch sm90: LDG.E R2, desc[UR4][R2.64] (the same on SM100 to SM120)",
        "  --arch sm80: LDG.E R2, [R2.64] (the same on SM86, SM89)",
    ]


@pytest.mark.parametrize(
    ("text", "arch"),
    [
        (SM80, "sm80"),
        (SM90, "sm90"),
        (SM80_BRANCH * 2, "sm80"),
        (SM90_BRANCH, "sm90"),
        (f"On my RTX4090:\n{LOAD}", "sm89"),
        (f"GPU: H200\n{LOAD}", "sm90"),
        (UFADD, "sm120"),
        (FFMA * 1100 + UFADD, "sm120"),
    ],
    ids=["sm80", "sm90", "old branches", "new branch", "mention", "header", "legal", "legal, far in"],
)
def test_text_legality_and_branches_settle_it(text, arch):
    result = read_paste(text)
    assert (result.best.arch, result.tied, result.has_errors, result.notes) == (arch, [], False, [])


def test_one_old_branch_could_be_a_far_new_one():
    assert sorted(texts(read_paste(SM80_BRANCH))) == [["@P0 BRA 0xd010"], ["@P0 BRA 0xe0"]]


def test_one_word_of_another_sm_does_not_carry_the_rest_with_it():
    result = read_paste(UFADD + f"{bare(SM80)} " * 8)
    assert (result.best.arch, result.has_errors) == ("sm80", True)


@pytest.mark.parametrize(
    ("text", "arch", "fitting"),
    [(SM80, "sm90", "sm80"), (bare(SM80) + " " + SM80_BRANCH, "sm100", "sm80"), (SM90_BRANCH * 2, "sm86", "sm90")],
)
def test_the_wrong_sm_is_refused_with_the_right_one(text, arch, fitting):
    with pytest.raises(UserError, match=f"--arch {fitting}"):
        read_paste(text, arch)


def test_a_gpu_named_in_passing_is_a_note_only_where_it_would_read_otherwise():
    assert "mentions sm_80" in read_paste(f"from my sm_80 build\n{LOAD}", "sm90").notes[0]
    assert read_paste(f"from my sm_80 build\n{FFMA}", "sm90").notes == []


def test_a_preferred_target_leads_and_settles_nothing():
    assert read_paste(FFMA, preferred=find_target("sm89")).best.arch == "sm89"
    assert read_paste(LOAD, preferred=find_target("sm89")).needs_a_choice
    assert read_paste(UFADD, preferred=find_target("sm89")).best.arch == "sm120"


@pytest.mark.parametrize(
    ("name", "arch"),
    [("a100", "sm80"), ("RTX 4090", "sm89"), ("h200", "sm90"), ("GB200", "sm100"), ("rtx-5090", "sm120")],
)
def test_a_product_names_its_target(name, arch):
    assert find_target(name).id == arch
