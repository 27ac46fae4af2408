"""Each construct of a template, both ways, on a toy target."""

import pytest
from isaview.codec.decoder import decode_one
from isaview.codec.diagnosis import EncodeError
from isaview.codec.encoder import encode_one
from isaview.isa.types.base import Context

DEFINITION = """
[types]
r = { kind = "Register", prefix = "r", names = { 15 = "rz" } }
offset = { kind = "Integer", signed = true, scale = 4 }
size = { rows = { 00 = "", 01 = ".b8", 10 = ".b16" } }
fast = { values = ["", " fast"] }
safe = { values = ["", " safe"] }
not_both = { allow = "0x 10" }

[variants.ld]
mnemonic = "ld"
size = 4
confirmed = true
syntax = "{mnemonic}<base=15?.abs>{size} {dst}, [{base}<+{offset}>]<*{fast}{safe}>"
legal = ["fast,safe:not_both"]
fields = [
  "dst operand 3:0 r", "base operand 7:4 r", "offset operand 23:20,11:8 offset", "size modifier 13:12 size",
  "fast modifier 14 fast", "safe modifier 15 safe", "spare unused 19:16 = 5", "op opcode 31:24 = 0x7e",
]
"""


@pytest.fixture
def target(toy):
    return toy(memory=DEFINITION)


def decode(target, word):
    return decode_one(target, word.to_bytes(4, "little"))


@pytest.mark.parametrize(
    ("word", "text"),
    [
        (0x7E050021, "ld r1, [r2]"),
        (0x7E051121, "ld.b8 r1, [r2+0x4]"),
        (0x7EF56F21, "ld.b16 r1, [r2+-0x4] fast"),
        (0x7E1580F1, "ld.abs r1, [rz+0x40] safe"),
    ],
)
def test_text_and_word_agree(target, word, text):
    assert decode(target, word).text == text
    assert encode_one(target, text, Context()).word == word


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("  LD\tR1 ,[ r2 + 8 ]", "ld r1, [r2+0x8]"),
        ("ld r1, [r2+0]", "ld r1, [r2]"),
        ("ld r1, [rz]", "ld.abs r1, [rz]"),
    ],
)
def test_text_as_people_write_it(target, written, printed):
    assert decode(target, encode_one(target, written, Context()).word).text == printed


@pytest.mark.parametrize(
    ("text", "offset", "message"),
    [
        ("ld r15, [r2]", 3, "r15 is out of range: expected r0 to r14 or rz"),
        ("ld r1, [r2+6]", 11, "6 is out of range: expected a number from -0x200 to 0x1fc in steps of 4"),
        ("ld r1,  [r2+0x200]", 12, "0x200 is out of range"),
        ("ld.b17 r1, [r2]", 2, "Did you mean .b16?"),
        ("ld r1", 5, "ends early: expected ', ['"),
        ("ld r1, [r2] safe fast", 0, "fast=1, safe=1 (bits 15:14) is not a legal combination"),
        ("ld.abs r1, [r2]", 0, ".abs does not go with these operands"),
        ("ld r1, [r2] {bits 3:0=2}", 12, "they turn it into ld r2, [r2]"),
        ("ld r1, [r2] {bits 19:16=16}", 18, "16 does not fit bits 19:16"),
        ("ld r1, [r2] {bits 40=1}", 12, "beyond the instruction's 4 bytes"),
    ],
)
def test_a_refusal_has_its_place_and_reason(target, text, offset, message):
    with pytest.raises(EncodeError) as refusal:
        encode_one(target, text, Context())
    assert message in refusal.value.message
    assert refusal.value.offset == offset


def test_an_undefined_value_names_its_bits_and_the_rest_is_still_read(target):
    instruction = decode(target, 0x7E053021)
    assert instruction.text == "ld.??? r1, [r2]"
    assert [problem.to_json()["bits"] for problem in instruction.problems if problem.severity == "error"] == [
        [[13, 12]]
    ]


def test_exact_text_adds_only_unprinted_bits_that_are_off_their_default(target):
    assert decode(target, 0x7E050021).exact == "ld r1, [r2]"
    assert decode(target, 0x7E0A0021).exact == "ld r1, [r2] {bits 19:16=0xa}"


def test_an_unconfirmed_default_is_always_written_out(toy):
    unconfirmed = toy(memory=DEFINITION.replace("confirmed = true", ""))
    assert decode(unconfirmed, 0x7E050021).exact == "ld r1, [r2] {bits 19:16=0x5}"


def test_editing_keeps_the_bits_that_the_text_leaves_open(target):
    assert encode_one(target, "ld r3, [r2]", Context(), base=0x7E0A0021).word == 0x7E0A0023
