"""The prober itself, on a few opcodes. Needs nvdisasm."""

import shutil
from collections import Counter
from importlib.metadata import PackageNotFoundError
from random import Random
from types import SimpleNamespace

import pytest
from isaview.codec.decoder import decode_one
from isaview.families.sass.derive import aliases
from isaview.families.sass.derive.borrowed import borrowed_words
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


def borrowed_from(arch, *keys):
    target = find_target(arch)
    variants = [variant for variant in target.variants if variant.key in keys]
    return borrowed_words([SimpleNamespace(variants=variants, candidates=target.candidates)])


def test_the_modifiers_of_one_form_are_tried_on_the_others():
    words = borrowed_from("sm100", "F2FP_R_R", "F2FP_R_R_R", "F2FP_F32_PACK_AB_R_R_UR")
    texts = [decode_one(find_target("sm100"), word.to_bytes(16, "little")).text for word in words]
    assert any(text.startswith("F2FP.BF16.E8.UNPACK_B") and text.endswith("UR4") for text in texts)


def test_a_borrowed_word_shows_a_difference_that_the_comparison_misses(nvdisasm):
    ldsm, parent = 0x83B, find_target("sm80")
    seeds = {ldsm: [random_word(ldsm, Random(1))]}
    assert shared_opcodes(parent, Nvdisasm(75), seeds, borrowed_from("sm80", "LDSM_R_R_I")) == set()


def test_a_borrowed_word_is_learned_when_nothing_else_finds_its_variant(nvdisasm, monkeypatch):
    monkeypatch.setattr("isaview.families.sass.derive.explore._RANDOM_WORDS", 0)
    [word] = [variant.example for variant in find_target("sm90").variants if variant.key == "IABS_R_R"]
    unaided, aided = nvdisasm.run_tasks(Explorer(0x213, (), (), words).explore() for words in ((), [word]))
    assert not unaided.regions
    assert any(region.contains(word) for region in aided.regions)


def test_an_alias_reads_alike_and_another_sm_does_not(nvdisasm):
    words = borrowed_from("sm89", "F2FP_R_R_R_R")
    alias, other = aliases.compare(find_target("sm86"), ["SM86", "SM87", "SM89"], words)
    assert alias.passed == len(words) > other.passed


def test_a_word_that_ends_nvdisasm_spoils_no_other_answer(nvdisasm):
    ambiguous, nop = 0x000FE2000000F000000010FF08047321, 0x000FC000000000000000000000007918
    assert [answer.text for answer in Nvdisasm(75).ask([nop, ambiguous, nop, ambiguous])] == ["NOP", "", "NOP", ""]
