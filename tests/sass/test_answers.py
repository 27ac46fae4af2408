"""The definitions against recorded answers of nvdisasm. See record_answers.py."""

from pathlib import Path

import pytest
from isaview.codec.decoder import decode_one
from isaview.codec.encoder import encode_one
from isaview.codec.unprinted import operand_note
from isaview.families.sass.derive.oracle import Answer
from isaview.isa.target import all_targets, find_target
from isaview.isa.types.base import Context


@pytest.fixture(scope="module", params=[target.id for target in all_targets() if target.family == "sass"])
def target(request):
    return find_target(request.param)


@pytest.fixture(scope="module")
def cases(target):
    lines = Path(__file__).with_name(f"answers-{target.id}.tsv").read_text().splitlines()
    return [
        (decode_one(target, bytes.fromhex(word)[::-1], int(address, 16)), Answer(text, int(address, 16)))
        for word, address, text in (line.split("\t") for line in lines)
    ]


def test_every_opcode_that_nvdisasm_accepts_is_there(target):
    assert len(target.mnemonics) >= {"sm90": 195, "sm100": 215}.get(target.id, 148)


def test_the_answers_cover_every_variant(target, cases):
    assert {ours.variant for ours, answer in cases if answer.is_legal} == set(target.variants)


def test_legal_words_print_as_nvdisasm_prints_them(cases):
    assert [
        answer.text for ours, answer in cases if answer.is_legal and (ours.text != answer.text or ours.has_error)
    ] == []


def test_illegal_words_have_an_error_that_names_bits(cases):
    illegal = [ours for ours, answer in cases if not answer.is_legal]
    assert len(illegal) > 50
    assert [ours.text for ours in illegal if not any(p.severity == "error" and p.mask for p in ours.problems)] == []


def test_exact_text_is_an_instruction_and_gives_the_word_back(target, cases):
    for ours, answer in cases:
        if answer.is_legal:
            assert encode_one(target, ours.exact, Context(ours.address)).word == ours.word, ours.exact


def test_the_text_of_a_compiled_example_gives_the_compilers_bits(target):
    for variant in (variant for variant in target.variants if variant.confirmed):
        ours = decode_one(target, variant.example.to_bytes(16, "little"))
        if "NAN" not in ours.text.partition(", ")[2]:
            note = operand_note(variant.unprinted_operand, ours.word) if variant.unprinted_operand else ""
            word = encode_one(target, ours.text + note, Context()).word
            assert not (word ^ ours.word) & ~variant.control_mask, ours.text
