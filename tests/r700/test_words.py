"""The definitions, and single words both ways."""

from collections import Counter

import pytest
from isaview.codec.registry import programs_of
from isaview.isa.notes import notes_for

# Made by LLVM, or put together from the field tables of AMD's guide.
VECTORS = [
    ("cf", "00000000 09800000", "CALL_FS NO_BARRIER"),
    ("cf", "80400004 a0000008", "ALU: ADDR(4) CNT(1) KCACHE0(CB1:32-63)"),
    ("cf", "08000020 a1fc0403", "ALU: ADDR(32) CNT(128) KCACHE1(CB2:AL+16-AL+47)"),
    ("cf", "0000000c 80800000", "TEX: ADDR(12) CNT(1)"),
    ("cf", "0000000c 81881c00", "VTX_TC: ADDR(12) CNT(16)"),
    ("cf", "00000007 85000001", "JUMP POP_CNT(1) ADDR(7)"),
    ("cf", "00000007 85000228", "JUMP CND(BOOL) CF_CONST(5) ADDR(7)"),
    ("cf", "00000008 83000000", "LOOP_START_DX10 FAIL_JUMP_ADDR(8)"),
    ("cf", "00000003 82800000", "LOOP_END CF_CONST(0) PASS_JUMP_ADDR(3)"),
    ("cf", "00000009 89002000", "CALL CALL_COUNT(1) ADDR(9)"),
    ("cf", "0001203c 94000688", "EXP_DONE: POS0, R2.xyzw"),
    ("cf", "c0000000 94200a88", "EXP_DONE: PIX0, R0.xyz1 ELEM_SIZE(3) END_OF_PROGRAM"),
    ("cf", "0041c001 93840688", "EXP: PARAM1, R[AL + 3].xyzw BURSTCNT(2)"),
    ("cf", "00812004 93003fff", "MEM_RING: WRITE_IND(16 + R1), R2.xy__ ARRAY_SIZE(4095)"),
    ("alu", "801f9400 40000011", "z: ADD R0.z, -|R0.y|, 0.5f"),
    ("alu", "80000401 40003590", "t: FLT_TO_INT R0.z, R1.y"),
    ("alu", "801f0cfe 00002104", "x: PRED_SETE_INT ____, PV.w, 0.0f UPDATE_EXEC_MASK"),
    ("alu", "801f4c00 60001a10", "w: ADD_INT R0.w, R0.w, 1"),
    ("alu", "800010fa 00000c90", "x: MOV R0.x, -(1)"),
    ("alu", "800000fb 00000c90", "x: MOV R0.x, -1"),
    ("alu", "f0000310 90440cf0", "x: MOV/2 R2[AL].x, C16[AL].x CLAMP VEC_021 PRED_SEL_ONE"),
    ("alu", "800008a5 00043310", "t: RECIP_IEEE R0.x, KC1[5].z SCL_122"),
    ("alu", "801fa000 00028001 40200000 00000000", "x: MULADD_IEEE R0.x, R0.x, (0x40200000, 2.5), R1.x"),
    ("alu", "800000fd 00000c90 c0200000 00000000", "x: MOV R0.x, (0xC0200000, -2.5)"),
    ("alu", "800000fd 80000c90 7fc00001 00000000", "x: MOV R0.x, (0x7FC00001, nan) CLAMP"),
    ("fetch", "00000310 f00d1000 68810000 00000000", "SAMPLE R0.xyzw, R0.xyzw, t3, s2"),
    (
        "fetch",
        "00000012 cf0d1000 6880001f 00000000",
        "SAMPLE_LB R0.xyzw, R0.xyzw, t0, s0 LOD(-0.5) DENORM(XY) XOFFSET(-0.5)",
    ),
    (
        "fetch",
        "3c008240 002d1001 00080000 00000000",
        "FETCH R1.xyzw, R0.x, b130 FETCH_TYPE(NO_INDEX_OFFSET) MEGA(16) OFFSET(0)",
    ),
    (
        "fetch",
        "0c00a001 069f9002 0002000c 00000000",
        "SEMANTIC SEM[2].xy__, R0.x, b160 FETCH_TYPE(VERTEX_DATA) FORMAT(FMT_8_8_8_8 NORM UNSIGNED) MINI(4) OFFSET(12)"
        " ENDIAN_SWAP(8IN32)",
    ),
    ("fetch", "68800c02 00080044 00000000 00000000", "LOCAL_DS_WRITE R1.xyzw DST_INDEX(68) DST_STRIDE(8)"),
]


@pytest.mark.parametrize(("kind", "code", "text"), VECTORS)
def test_a_word_both_ways(r700, kind, code, text):
    assert r700.listing(code, kind) == [text]
    assert r700.assemble(text) == r700.pack(code)


def test_every_opcode_and_word_of_the_guide_is_there(r700):
    variants = r700.target.variants
    assert Counter("status" in variant.facts for variant in variants) == {False: 219, True: 7}
    words = {word for layout in r700.target.formats.values() for word in layout.words}
    assert len(words) == 26
    assert all(r700.target.formats[word].size == 4 for word in words)
    assert all(variant.facts["slots"] for variant in variants if variant.kind == "alu")
    assert {variant.key for variant in r700.target.variants_of("NOP")} == {"NOP_CF", "NOP_OP2"}


def test_every_example_reads_as_its_instruction_and_back(r700):
    for variant in r700.target.variants:
        data = variant.example.to_bytes(variant.size, "little")
        [line] = r700.decode(data, variant.kind)
        assert (line.mnemonic, line.problems) == (variant.facts.get("same_as", variant.mnemonic), []), variant
        assert r700.assemble(line.text) == data, variant


def test_every_other_spelling_assembles_like_its_mnemonic(r700):
    for spelling, mnemonic in r700.target.spellings.items():
        variant = r700.target.variants_of(mnemonic)[0]
        [line] = r700.decode(variant.example.to_bytes(variant.size, "little"), variant.kind)
        text = "".join(spelling.lower() if t.fields and t.fields[0].role == "opcode" else t.text for t in line.tokens)
        assert spelling.lower() in text
        assert r700.assemble(text) == line.data, spelling


@pytest.mark.parametrize(
    ("loose", "printed"),
    [
        ("mul_e*2 r1.X,-r2.Y , 2.5", "x: MUL_IEEE*2 R1.x, -R2.y, (0x40200000, 2.5)"),
        ("z: MOV R1, |C2|", "z: MOV R1.z, |C2.z|"),
        ("MOV R1.x, |C2|.y", "x: MOV R1.x, |C2.y|"),
        ("ADD_INT R1.x, -5, 0xffff", "x: ADD_INT R1.x, (0xFFFFFFFB, -5), (0x0000FFFF, 65535)"),
        ("ADD R1.x, -2, 1.0", "x: ADD R1.x, -(0x40000000, 2.0), 1.0f"),
        ("MOV R1.x, (0x3E99999A, 0.300000).y", "x: MOV R1.x, (0x3E99999A, 0.3)"),
        ("x: NOP", "x: NOP ____"),
        ("NOP", "NOP"),
        ("05 EXPORT_DONE POS0, R2 ; position", "EXP_DONE: POS0, R2.xyzw"),
        ("EXP: PARAM0, R1.xy", "EXP: PARAM0, R1.xy01"),
        ("ALU CNT(2) WHOLE_QUAD_MODE ADDR(0x20)", "ALU: ADDR(32) CNT(2) WHOLE_QUAD"),
        ("VTX_FETCH R1, R0.x, b3 MINI(4)", "FETCH R1.xyzw, R0.x, b3 FETCH_TYPE(VERTEX_DATA) MINI(4) OFFSET(0)"),
    ],
)
def test_looser_text(r700, loose, printed):
    kind = "alu" if printed[1] == ":" else "fetch" if printed.startswith("FETCH") else "cf"
    assert r700.listing(r700.assemble(loose), kind) == [printed]


@pytest.mark.parametrize(
    ("text", "column", "reason"),
    [
        ("MOV R128.x, R1.x", 5, "R0 to R127"),
        ("MOV R1.x, KC0[32].x", 11, "KC0[31]"),
        ("MULADD R0.x, |R1.x|, R2.x, R3.x", 14, "no absolute value"),
        ("MOV R1.x, (0x40200000, 3.5)", 11, "the bits are 2.5"),
        ("MOV R1.x, 1e40", 11, "too large"),
        ("MOV R1.x, KC0[1][AR.x].x", 1, "only [AL]"),
        ("  MOVE R1.x, R2.x", 3, "did you mean MOV?"),
        ("t: DOT4 R0.x, R1.x, R2.x", 1, "cannot run in slot t"),
        ("ALU: ADDR(4) CNT(129)", 14, "1 to 128"),
        ("ALU: KCACHE0(CB1:32-64)", 6, "16 or 32 constants"),
        ("SAMPLE R0, R0, t0, s0 XOFFSET(0.3)", 23, "steps of 0.5"),
    ],
)
def test_what_cannot_be_is_explained(r700, text, column, reason):
    [error] = r700.errors(text)
    assert reason in error.error
    assert error.column == column


@pytest.mark.parametrize(
    ("code", "kinds"),
    [
        ("00000000 09800000", ["cf", "alu"]),
        ("801f9400 40000011", ["alu", "cf"]),
        ("00000310 f00d1000 68810000 0deadfec", ["fetch"]),
        ("00000310 f00d1000 68810000", ["fetch"]),
        ("801fa000 00028001 40200000 00000000", ["alu", "fetch"]),
        ("00000000 09800000 0001203c 94200688", ["program", "fetch"]),
        ("00000000 09800000 00000020 a03c0000", ["program", "fetch"]),
    ],
)
def test_the_readings_of_lone_words(r700, code, kinds):
    assert programs_of(r700.target).legal_kinds(r700.pack(code)) == kinds


def test_a_reading_that_was_not_chosen_is_named(r700):
    [line] = r700.decode("00000000 09800000")
    assert "also legal as alu" in line.problems[0].message
    assert r700.decode("00000000 09800000", "cf")[0].problems == []


@pytest.mark.parametrize(
    ("kind", "code", "reason"),
    [
        ("cf", "00000000 0f000000", "opcode 30"),
        ("alu", "80000000 00002a00", "opcode 84"),
        ("alu", "800000c8 00000c90", "SRC0_SEL=200"),
        ("alu", "a0000000 00000c90", "PRED_SEL=1"),
        ("fetch", "00000302 00000000 00000000 00000000", "MEM_OP=3"),
        ("fetch", "00000102 00000c00 00080000 00000000", "DST_SEL_X=6"),
    ],
)
def test_an_illegal_word_says_why(r700, kind, code, reason):
    assert reason in r700.problems(r700.decode(code, kind), "error")[0]


def test_every_field_and_format_has_a_line(r700):
    target, notes = r700.target, notes_for("r700")
    fields = {(field.name, field.role) for layout in target.formats.values() for field in layout.fields}
    assert [name for name, role in fields if not notes.field(name, role=role)] == []
    assert [name for name in target.formats if not notes.format(name)] == []
