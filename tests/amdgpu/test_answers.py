"""Against what LLVM answered (see `record_answers.py`), and against words that other tools got wrong."""

import random

import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.codec.diagnosis import EncodeError
from isaview.codec.encoder import assemble_one, encode_one
from isaview.codec.registry import syntax_of
from isaview.isa.target import all_targets, find_target
from isaview.isa.types.base import Context

from tests.amdgpu.record_answers import WITHOUT_OWN_TEXT, shape_of

# Wave64 is the same on all targets of a generation, but for opcodes that have no lane mask.
TARGETS = [target.id for target in all_targets() if target.family == "amdgpu"]
TARGETS += ["gfx1030:wave64", "gfx1100:wave64", "gfx1200:wave64"]


@pytest.fixture(params=TARGETS)
def target(request):
    return find_target(request.param)


@pytest.fixture
def answers(target, table):
    rows = (row for row in table("answers.tsv") if row["generation"] == target.generation)
    rows = (row for row in rows if row["targets"] == "all" or target.full_id in row["targets"].split())
    return {bytes.fromhex(row["bytes"]): row["text"] for row in rows}


@pytest.fixture
def accepted(answers):
    return {data: text for data, text in answers.items() if text != "refused"}


def test_every_shape_prints_as_in_llvm(target, accepted):
    found = list(decode(target, b"".join(accepted)))
    assert {result.data: result.text for result in found} == accepted
    assert [result.text for result in found if result.problems] == []
    covered = {shape_of(result.variant) for result in found}
    left_out = {v.key for v in target.variants if v.confirmed and shape_of(v) not in covered}
    assert {key for key in left_out - WITHOUT_OWN_TEXT if "__" not in key or target.mode != "wave64"} == set()


def test_llvms_text_encodes_to_the_same_bytes(target, accepted):
    assert {encode_one(target, text, Context()).data: text for text in accepted.values()} == accepted


def test_the_shortcut_takes_most_printed_text_and_agrees(target, accepted):
    quick = [syntax_of(target).shortcut(text, 0) for text in accepted.values()]
    assert all(found is None or found.data == data for found, data in zip(quick, accepted, strict=True))
    assert sum(map(bool, quick)) > 0.85 * len(quick)


def test_the_shortcut_reads_a_note_of_bits_as_the_encoder_does(target, accepted):
    chance, taken = random.Random(5), 0
    for data, text in chance.choices(sorted(accepted.items()), k=400):
        bit = chance.randrange(8 * len(data) + 2)
        line = f"{text} {{bits {bit}={chance.choice([0, 1, 1, 2])}}}"
        if quick := syntax_of(target).shortcut(line, 0):
            assert quick == assemble_one(target, line, Context()), line
            taken += quick.data != data
    assert taken > 4


def test_what_llvm_refuses_has_a_problem_and_survives(target, answers):
    data = b"".join(data for data, text in answers.items() if text == "refused")
    found = list(decode(target, data))
    assert len(found) > 300
    assert [result.text for result in found if not result.problems] == []
    assert b"".join(result.data for result in encode(target, "\n".join(result.exact for result in found))) == data


def test_reported_words(table):
    for row in table("reported.tsv"):
        target, data = find_target(row["target"]), bytes.fromhex(row["bytes"])
        (found,) = decode(target, data)
        assert ("error" if found.has_error else found.text) == row["right"], row["what_went_wrong_elsewhere"]
        assert encode(target, found.exact)[0].data == data


@pytest.mark.parametrize(("name", "count"), [("vega", 1174), ("gfx906", 1183), ("gfx90a", 1135), ("gfx942", 1151)])
def test_the_number_of_mnemonics_is_llvms(name, count):
    assert len({variant.mnemonic for variant in find_target(name).variants if variant.confirmed}) == count


@pytest.mark.parametrize(
    ("name", "digits", "text"),
    [
        ("gfx1030", "004030dc00007f00", "scratch_load_dword v0, off, off"),
        ("gfx1030", "004030dc01007d00", "scratch_load_dword v0, v1, off"),
        ("gfx1030", "00805cdc00017e00", "global_store_dword_addtid v1, exec"),
        ("gfx1100", "ff04007878563412", "v_pk_fmac_f16 v0, 0x12345678, v2"),
        ("gfx1100", "ff289078f2fff2ff", "v_pk_fmac_f16 v72, 0xfff2fff2, v20"),
        ("gfx1200", "8f39067e", "v_mov_b16_e32 v3.l, v15.h"),
        ("gfx1200", "014039d784040200", "v_lshrrev_b16 v1.h, 4, v2.l op_sel:[0,0,1]"),
        ("gfx1200", "010039d784040200", "v_lshrrev_b16 v1, 4, v2"),
        ("gfx950", "0000c2d92c00000f", "ds_read_b96_tr_b6 v[15:17], v44"),
    ],
)
def test_rare_operands_read_as_in_llvm(name, digits, text):
    (found,) = decode(find_target(name), bytes.fromhex(digits))
    assert (found.text, found.problems) == (text, [])
    assert encode_one(find_target(name), text, Context()).data.hex() == digits


@pytest.mark.parametrize(("name", "severity"), [("gfx1100", "error"), ("gfx1200", "note")])
def test_both_halves_of_a_pair_may_read_one_register_since_rdna4(name, severity):
    (found,) = decode(find_target(name), bytes.fromhex("0931c6c808310809"))
    assert found.text == "v_dual_mul_f32 v9, v9, v24 :: v_dual_mul_f32 v8, v8, v24"
    assert found.problems[0].severity == severity


def test_a_scratch_access_before_rdna3_cannot_have_both_addresses():
    with pytest.raises(EncodeError, match="one of the two addresses is off"):
        encode_one(find_target("gfx1030"), "scratch_load_dword v0, v1, s2", Context())
