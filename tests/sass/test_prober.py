"""The prober itself, on a few opcodes. Needs nvdisasm."""

import shutil
from collections import Counter
from importlib.metadata import PackageNotFoundError
from random import Random

import pytest
from isaview.codec.decoder import decode_one
from isaview.families.sass.derive.build import describe_coverage, publish, scheduling_fields
from isaview.families.sass.derive.compiled import Corpus
from isaview.families.sass.derive.explore import Explorer
from isaview.families.sass.derive.inherit import shared_opcodes
from isaview.families.sass.derive.oracle import Nvdisasm
from isaview.families.sass.derive.word import random_word
from isaview.isa.target import DATA, Target, find_target

OPCODES = (0x238, 0xA38, 0x984)  # I2I with a register and with a constant, and LDS


@pytest.fixture(scope="module")
def nvdisasm():
    try:
        return Nvdisasm(90)
    except PackageNotFoundError:
        pytest.skip("nvdisasm is not installed: run `make tools`")


@pytest.fixture(scope="module")
def learned(nvdisasm, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sass") / "sm90"
    folder.mkdir()
    shutil.copy(find_target("sm90").folder / "target.toml", folder)
    shutil.copy(DATA / "sass" / "common.toml", folder.parent)
    scheduling = scheduling_fields(Target(folder))
    coverages = nvdisasm.run_tasks(Explorer(opcode, (), ()).explore() for opcode in OPCODES)
    drafts = [draft for coverage in coverages for draft in describe_coverage(coverage, scheduling)]
    publish(folder, drafts, Corpus(Counter(), Counter()), nvdisasm.version())
    return Target(folder)


def test_it_finds_the_fields_of_a_constant(learned):
    variant = next(variant for variant in learned.variants if variant.key == "I2I_R_I_I")
    offset, bank = variant.by_name["offset"], variant.by_name["bank"]
    assert (str(offset.bits), offset.type.signed, offset.type.scale, str(bank.bits)) == ("53:40", True, 4, "58:54")


def test_what_it_learns_holds_for_fresh_words(nvdisasm, learned):
    random = Random("fresh")
    words = [random_word(opcode, random) for opcode in OPCODES for _ in range(300)]
    answers = nvdisasm.ask(words)
    assert 0 < sum(answer.is_legal for answer in answers) < len(words)
    for word, answer in zip(words, answers, strict=True):
        ours = decode_one(learned, word.to_bytes(16, "little"))
        assert ours.has_error if not answer.is_legal else ours.text == answer.text


def test_only_opcodes_that_read_alike_are_inherited(nvdisasm):
    ffma, bssy, bra, ldg = 0x223, 0x945, 0x947, 0x1981
    seeds = {opcode: [random_word(opcode, Random(1))] for opcode in (ffma, bssy, bra, ldg)}
    assert shared_opcodes(find_target("sm90"), Nvdisasm(80), seeds) == {ffma, bssy}


def test_a_word_that_ends_nvdisasm_spoils_no_other_answer(nvdisasm):
    ambiguous, nop = 0x000FE2000000F000000010FF08047321, 0x000FC000000000000000000000007918
    assert [answer.text for answer in Nvdisasm(75).ask([nop, ambiguous, nop, ambiguous])] == ["NOP", "", "NOP", ""]
