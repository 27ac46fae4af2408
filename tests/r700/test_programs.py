"""Whole programs: the walk, the assembler, and editing one line."""

import pytest
from isaview.codec.diagnosis import EncodeError
from isaview.codec.registry import programs_of
from isaview.listing.lines import plain_line

SOURCE = """
; $MODE = "UniformBlock"
CALL_FS NO_BARRIER
TEX: VALID_PIX
    0  SAMPLE R1, R1.xy0x, t0, s0
ALU_PUSH_BEFORE: KCACHE0(CB1:32-47)
    1  y: MUL_e   R2.y, R1.y, 2.5
       x: ADD     ____, R1.x, KC0[5].z
       t: RCP_e   ____, 2.5
    2  x: PRED_SETGT ____, PV0.x, PS0 UPDATE_EXEC_MASK
JUMP POP_CNT(1) ADDR(done)
CALL ADDR(tint)
done:
EXP_DONE: PIX0, R2
END_OF_PROGRAM
tint:
ALU:
    3  x: MOV R2.x, 0.5f
       t: MOV R3.x, R2.w SCL_122
RETURN
"""
LISTING = [
    "00 CALL_FS NO_BARRIER",
    "01 TEX: ADDR(48) CNT(1) VALID_PIX",
    "0 SAMPLE R1.xyzw, R1.xy0x, t0, s0",
    "02 ALU_PUSH_BEFORE: ADDR(32) CNT(5) KCACHE0(CB1:32-47)",
    "1 x: ADD ____, R1.x, KC0[5].z",
    "y: MUL_IEEE R2.y, R1.y, (0x40200000, 2.5)",
    "t: RECIP_IEEE ____, (0x40200000, 2.5)",
    "2 x: PRED_SETGT ____, PV1.x, PS1 UPDATE_EXEC_MASK",
    "03 JUMP POP_CNT(1) ADDR(5)",
    "04 CALL ADDR(6)",
    "05 EXP_DONE: PIX0, R2.xyzw END_OF_PROGRAM",
    "06 ALU: ADDR(37) CNT(2)",
    "3 x: MOV R2.x, 0.5f",
    "t: MOV R3.x, R2.w SCL_122",
    "07 RETURN",
]
MOV, LAST_MOV, END = "00000001 00000c90", "80000001 00000c90", "00000000 80200000"


@pytest.fixture
def program(r700):
    return r700.assemble(SOURCE)


def clause(*lines, head="ALU:"):
    return "\n".join([head, *lines, "END_OF_PROGRAM"])


def test_addresses_counts_slots_and_literals_are_worked_out(r700, program):
    assert r700.listing(program) == LISTING
    assert program[8 * 35 : 8 * 36] == r700.pack("40200000 00000000")
    assert r700.assemble("\n".join(LISTING)) == program


def test_lines_know_their_targets_and_constants(r700, program):
    lines = {line.address - 0x1000: line for line in r700.decode(program, address=0x1000)}
    assert (lines[24].branch_target, lines[32].branch_target) == (0x1028, 0x1030)
    assert lines[256].place.comment == "KC0[5] is CB1[37]"
    assert lines[264].bundle == (0x1100, program[256:288])
    assert lines[272].to_json()["slot"] == "t"
    assert lines[280].mnemonic is None
    assert not any(line.problems for line in lines.values())


def test_a_plain_listing_assembles_with_its_columns(r700, program):
    data = program + b"trailer!!"
    assert r700.assemble("".join(plain_line(line, 4) for line in r700.decode(data, address=0x200))) == data


def test_exact_listings_of_several_programs_join(r700, program):
    other = r700.pack("00000000 94200688")
    texts = ["\n".join(line.exact for line in r700.decode(data, "program")) for data in (program, other, program)]
    assert r700.assemble("\n.org 0\n".join(texts)) == program + other + program


def test_a_fetch_shader_ends_at_return(r700):
    data = r700.assemble("VTX_TC:\n SEMANTIC SEM[0], R0.x, b160\nRETURN")
    assert data[:16] == r700.pack("00000002 81800000 00000000 8a000000")
    lines = r700.decode(data + r700.pack(MOV))
    assert [line.mnemonic for line in lines] == ["VTX_TC", "SEMANTIC", "RETURN", None]
    assert not any(line.problems for line in lines)


def test_a_final_alu_clause_gets_a_nop_to_end_on(r700):
    assert r700.listing(r700.assemble(clause("0 x: MOV R0.x, R1.x")))[-1] == "01 NOP END_OF_PROGRAM"


def test_a_source_that_an_opcode_lacks_has_no_literal(r700):
    code = f"00000002 a0040000 {END} 801fa001 00000c90 {LAST_MOV}"
    assert r700.listing(code)[1:3] == ["0 x: MOV R0.x, R1.x", "1 x: MOV R0.x, R1.x"]


def test_a_clause_that_runs_twice_is_listed_once(r700):
    lines = r700.decode(f"00000003 a0000000 00000003 a0000000 {END} {LAST_MOV}")
    assert [line.mnemonic for line in lines] == ["ALU", "MOV", "ALU", "NOP"]
    assert r700.problems(lines, "note") == {8: "this clause is listed under instruction 00"}


def test_the_destination_overrides_a_wrong_slot_letter(r700):
    data = r700.assemble(clause("0 x: ADD R1.y, R1.y, R1.y", "y: ADD R2.y, R2.y, R2.y"))
    assert [line.place.slot for line in r700.decode(data) if line.place.slot] == ["y", "t"]


def test_a_masked_instruction_reaches_t_through_a_taken_slot(r700):
    data = r700.assemble(clause("0 z: MOV R0.z, R1.x", "t: MOV ____, R1.y"))
    assert r700.listing(data)[2] == "t: MOV ____, R1.y"


@pytest.mark.parametrize(
    ("count", "operand", "expected"),
    [("", "1.0f", "1.0f"), ("CNT(2)", "1.0f", "(0x3F800000, 1.0)"), ("CNT(1)", "(0x3F800000, 1.0f).x", "1.0f")],
)
def test_cnt_tells_how_the_authors_assembler_wrote_one(r700, count, operand, expected):
    data = r700.assemble(clause(f"0 x: MOV R0.x, {operand}", head=f"ALU: {count}"))
    assert r700.listing(data)[1] == f"0 x: MOV R0.x, {expected}"


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (clause("0 x: MOV R0.x, R1.x", "x: MOV R2.x, R1.x"), 3, "two instructions for slot x"),
        (clause("0 x: SIN R0.x, R1.x", "t: COS R2.y, R1.x"), 3, "two instructions for slot t"),
        (clause("0 x: MULADD R0.x, 2.0, 3.0, 4.0", "y: ADD R0.y, 5.0, 6.0"), 3, "four literals"),
        (clause(*["MOV R0.x, 2.0"] * 64, "MOV R0.x, R1.x"), 1, "too long: it comes to 129"),
        (clause(*["SAMPLE R0, R0, t0, s0"] * 17, head="TEX:"), 1, "at most 16"),
        (clause("0 x: MOV R0.x, R1.x", head="ALU: CNT(3)"), 1, "write CNT(1)"),
        (clause("0 x: MOV R0.x, literal.x"), 2, "no value"),
        (clause("0 x: MOV R0.x, 3.0", ".long 0x40000000, 0"), 2, "not in the .long line"),
        (clause("0 x: MOV R0.x, R1.x", "SAMPLE R0, R0, t0, s0"), 3, "cannot be in the clause of ALU"),
        (clause("SAMPLE R0, R0, t0, s0", head="VTX:"), 2, "belongs in a texture clause"),
        (clause("SAMPLE R0, R0, t0, s0", head="TEX: ADDR(3)"), 1, "even ADDR"),
        (clause("SAMPLE R0, R0, t0, s0", head="TEX: ADDR(4000000000)"), 2, "bytes of padding"),
        (clause("0 x: MOV R0.x, R1.x", head="ALU: ADDR(1)"), 3, "overlaps line 2"),
        (clause("0 x: MOV R0.x, R1.x", head="NOP"), 2, "in no clause"),
        (clause(), 1, "no instructions"),
        ("00 NOP\n02 NOP\nEND_OF_PROGRAM", 2, "instruction 01, not 02"),
        ("JUMP ADDR(9)\nEND_OF_PROGRAM", 1, "past the end"),
        ("a:\nNOP\na:\nJUMP ADDR(a)\nEND_OF_PROGRAM", 3, "defined twice"),
    ],
)
def test_what_cannot_be_is_explained(r700, text, line, reason):
    [error] = r700.errors(text)
    assert reason in error.error
    assert error.line == line


@pytest.mark.parametrize(
    ("code", "address", "reason", "listed"),
    [
        (f"00000063 a0000000 {END}", 0, "past the end", 2),
        (f"00000002 a0080000 {END} {LAST_MOV}", 0, "cut off", 3),
        ("00000000 80000000 00000000 80000000 0000", 8, "cut off", 2),
        (f"00000009 85000000 {END}", 0, "past the end", 2),
        (f"00000003 a0000000 00000003 85000000 {END} {LAST_MOV}", 8, "inside the clause", 4),
        (f"00000000 a0000000 {END}", 0, "overlaps the control-flow", 2),
        (f"00000001 a0000000 {LAST_MOV}", 0, "runs into a clause", 2),
        (f"00000002 a0000000 {END} {MOV}", 16, "LAST is not set", 3),
        (f"00000002 a0000000 {END} 800000fd 00000c90", 16, "literals", 3),
        (f"00000002 a0080000 {END} {MOV} {MOV} {LAST_MOV}", 32, "need slot t", 5),
        (f"00000002 a0040000 {END} 00000001 20000c90 {LAST_MOV}", 24, "the order is", 4),
        (f"00000002 89000000 {END} 00000002 89000000 00000000 8a000000", 16, "loop of calls", 4),
    ],
)
def test_damage_is_an_error_at_its_instruction(r700, code, address, reason, listed):
    lines = r700.decode(code, "program")
    errors = r700.problems(lines, "error")
    assert list(errors) == [address]
    assert reason in errors[address]
    assert sum(line.variant is not None for line in lines) == listed
    assert r700.assemble("\n".join(line.exact for line in lines)) == r700.pack(code)


def test_calls_that_lead_to_each_other_are_a_loop_but_calls_in_a_loop_are_not(r700):
    mutual = "CALL ADDR(a)\nEND_OF_PROGRAM\na:\nCALL ADDR(b)\nRETURN\nb:\nCALL ADDR(a)\nRETURN"
    assert [error.line for error in r700.errors(mutual)] == [4, 7]
    assert r700.errors("top:\nCALL ADDR(a)\nCALL ADDR(a)\nLOOP_END ADDR(top)\nEND_OF_PROGRAM\na:\nRETURN") == []


def test_a_long_chain_of_calls_needs_no_recursion(r700):
    calls = [f"{2 * step + 2:x} 89000000 0 8a000000" for step in range(3000)]
    assert r700.problems(r700.decode(" ".join([*calls, "0 8a000000"])), "error") == {}


@pytest.mark.parametrize(
    ("address", "text", "expected"),
    [
        (
            264,
            "y: MUL R2.y, R1.y, 4.0",
            ["y: MUL R2.y, R1.y, (0x40800000, 4.0)", "t: RECIP_IEEE ____, (0x40200000, 2.5)"],
        ),
        (24, "JUMP ADDR(4)", ["03 JUMP ADDR(4)"]),
        (40, "EXP_DONE: PIX1, R3", ["05 EXP_DONE: PIX1, R3.xyzw END_OF_PROGRAM"]),
        (384, "SAMPLE_L R1, R4, t1, s1", ["0 SAMPLE_L R1.xyzw, R4.xyzw, t1, s1"]),
        (16, "ALU: KCACHE0(CB2:0-15)", ["02 ALU: ADDR(32) CNT(5) KCACHE0(CB2:0-15)"]),
    ],
)
def test_retyping_a_line_changes_only_that_line(r700, program, address, text, expected):
    line = next(line for line in r700.decode(program) if line.address == address)
    start, old = line.bundle
    patched = program[:start] + programs_of(r700.target).retype(line, text) + program[start + len(old) :]
    after = r700.listing(patched)
    assert len(patched) == len(program)
    assert set(expected) <= set(after)
    assert sum(new != old for new, old in zip(after, LISTING, strict=True)) == 1


def test_retyping_refuses_to_break_the_group(r700, program):
    line = next(line for line in r700.decode(program) if line.address == 264)
    with pytest.raises(EncodeError, match="need slot t"):
        programs_of(r700.target).retype(line, "SIN R2.y, R1.y")


def test_only_folded_padding_is_filled_in(r700):
    listing = "0000:  00000000 80200000  00 NOP\nEND_OF_PROGRAM\n0008:  {0}  .long 0x{0}\n*\n0014:  00000001  .long 1"
    assert r700.assemble(listing.format("00000000")) == r700.pack(f"{END} 0 0 0 1")
    assert [error.line for error in r700.errors(listing.format("00000007"))] == [4]


def test_a_stored_exact_listing_keeps_its_meaning(r700):
    stored = """\
00 ALU: ADDR(3) CNT(3)
      0  x: MUL ____, (0x40200000, 2.5), (0x40200000, 2.5) {bits 24:23=0x1 59:53=0x7}
         t: MOV ____, 0.0f {bits 11:10=0x2}
         .long 0x40200000, 0x40200000
01 TEX: ADDR(6) CNT(1)
      1  LD R0.xyzw, R0.xyzw, t0, s0 {bits 127:96=0xdeadfec}
END_OF_PROGRAM
.org 0x10
.long 0x12345678, 0x00000000"""
    code = "3 a0080000 6 80a00000 12345678 0 009fa0fd 00e00080 800008f8 00000c80 40200000 40200000"
    code += " 3 f00d1000 68800000 0deadfec"
    assert r700.assemble(stored) == r700.pack(code)
    assert "\n".join(line.exact for line in r700.decode(code)) == stored
