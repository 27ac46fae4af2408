"""Whatever the bytes or the text: no exception, every byte in one result, and exact text that gives them back."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from isaview.asm.api import encode
from isaview.codec.instruction import LineError
from isaview.families.r700.derive.accuracy import damage, exact_changes

KINDS = st.sampled_from(["", "cf", "alu", "fetch", "program"])
SOURCE = """00 TEX: ADDR(48) CNT(1) VALID_PIX
  0 SAMPLE R1, R1.xy0x, t0, s0 LOD(0.5)
01 ALU: KCACHE0(CB1:32-47)
  1 x: MULADD R0.x, -2.5, KC0[1].y, (0x40400000, 3.0).z
    t: MOV ____, |R2[AL].y| CLAMP {bits 59:53=0x3}
  2 x: MUL R0.x, PV1.x, literal.x
    .long 0x1, 0x2
again:
02 JUMP POP_CNT(1) ADDR(again)
03 CALL ADDR(5)
04 EXP_DONE: PIX0, R0
END_OF_PROGRAM
05 RETURN
.org 0x400
.byte 1, 2
"""


def assert_survives(r700, data, kind):
    lines = r700.decode(data, kind, address=0x100)
    position = 0x100
    for line in sorted(lines, key=lambda line: line.address):
        assert line.address == position
        position += len(line.data)
        assert "".join(token.text for token in line.tokens) == line.text
        assert line.to_json()["bytes"] == data[line.address - 0x100 : position - 0x100].hex()
    assert position == 0x100 + len(data)
    assert r700.assemble("\n".join(line.exact for line in lines), address=0x100) == data


def random_word(r700, random, kind):
    """A known opcode with random operands, often numbers in the ALU's."""
    variant = random.choice([variant for variant in r700.target.variants if variant.kind == kind])
    word = random.getrandbits(8 * variant.size) & random.getrandbits(8 * variant.size)
    for name in ("SRC0_SEL", "SRC1_SEL", "SRC2_SEL"):
        if name in variant.by_name and random.random() < 0.5:
            word = variant.by_name[name].bits.replace(word, random.choice([*range(244, 256), *[253] * 6]))
    if "ADDR" in variant.by_name:
        word = variant.by_name["ADDR"].bits.replace(word, random.randrange(24))
    return (word & ~variant.mask | variant.match).to_bytes(variant.size, "little")


@settings(max_examples=200)
@given(data=st.binary(max_size=96), kind=KINDS)
def test_any_bytes_survive(r700, data, kind):
    assert_survives(r700, data, kind)


@pytest.mark.parametrize("kind", ["cf", "alu", "fetch"])
def test_a_legal_word_stays_text_in_an_exact_listing(r700, kind):
    random = Random(kind)
    for _ in range(300):
        data = random_word(r700, random, kind)
        if kind == "alu":
            data = (int.from_bytes(data, "little") | 1 << 31).to_bytes(8, "little") + random.randbytes(16)
        line = r700.decode(data, kind)[0]
        assert line.has_error or ".long" not in line.exact, line.text
        assert_survives(r700, line.bundle[1], kind)


def test_programs_of_random_instructions_survive(r700):
    random = Random(1)
    for _ in range(60):
        kinds = ["cf"] * random.randint(1, 8) + random.choices(["alu", "alu", "alu", "fetch"], k=20)
        assert_survives(r700, b"".join(random_word(r700, random, kind) for kind in kinds), "program")


def test_damaged_programs_survive(r700):
    program, random = r700.assemble(SOURCE), Random(2)
    assert [exact_changes(r700.target, damage(program, random)) for _ in range(100)] == [None] * 100


def test_garbled_text_gives_results_or_errors_with_a_place(r700):
    random = Random(3)
    scraps = [*SOURCE.split(), *"\n\n\n :;,.()[]|-{}0é\0", "9" * 30, ".org 0", ".long", "\nEND_OF_PROGRAM\n"]
    for _ in range(400):
        text = SOURCE
        for _ in range(random.randint(1, 4)):
            start = random.randrange(len(text))
            text = text[:start] + random.choice(scraps) + text[start + random.choice([0, 1, 5, 40]) :]
        lines = text.split("\n")
        results = encode(r700.target, text, kind=random.choice(["", "", "", "cf", "alu", "fetch", "program"]))
        for result in results:
            assert result.to_json()
            if isinstance(result, LineError):
                assert 1 <= result.column <= len(lines[result.line - 1]) + 1, text
