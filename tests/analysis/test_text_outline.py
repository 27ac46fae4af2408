"""What listings and compilers' output say beside their instructions is used as a file's records are."""

import isaview
import pytest
from isaview.isa.target import find_target
from isaview.listing.functions import Opener
from isaview.web.views.code import assembled, read_code
from isaview.web.views.sections import pasted_subject, sections_of

SM90 = find_target("sm90")
SWITCH = """\
\t.section .debug_frame,"",@progbits
/*0000*/ .byte 0xff, 0xff, 0xff, 0xff
\t.section .text.pick,"ax",@progbits
pick:
/*0000*/ BRX R2 -0x10 (*"BRANCH_TARGETS .L_x_2,.L_x_1"*); {}
.L_x_1:
/*0010*/ CALL.REL.NOINC `($pick$inner) ; {}
.L_x_2:
/*0020*/ EXIT ; {}
.type $pick$inner,@function
$pick$inner:
/*0030*/ RET.REL.NODEC R4 `(pick) ; {}
"""
PLAIN = SWITCH.format(*[""] * 4)
COMPILED = """\
\t.text
\t.type {0},@function
{0}:
\ts_setpc_b64 s[30:31]
\t.p2align 4
main:   ; @main
\ts_getpc_b64 s[0:1]
\ts_add_u32 s0, s0, {1}@rel32@lo+4
\ts_addc_u32 s1, s1, {1}@rel32@hi+12
inner:
\ts_swappc_b64 s[30:31], s[0:1]
\ts_endpgm
"""


def with_words():
    words = (int.from_bytes(line.data, "little") for line in assembled(SM90, PLAIN).instructions)
    return SWITCH.format(*(f"/* 0x{word % 2**64:016x} */\n /* 0x{word >> 64:016x} */" for word in words))


@pytest.fixture
def diff(tmp_path):
    def of_texts(arch, old, new):
        for name, text in ("old", old), ("new", new):
            (tmp_path / name).write_text(text)
        return isaview.diff(tmp_path / "old", tmp_path / "new", arch)

    return of_texts


@pytest.mark.parametrize("address", [None, 0x400])
@pytest.mark.parametrize("has_words", [False, True])
def test_a_listing_gives_its_jump_tables_and_subroutines(has_words, address):
    [function] = Opener("sm90", address=address).of_text(with_words() if has_words else PLAIN)
    assert function.blocks[0].successors == (2, 1)
    assert [call.name for call in function.calls.values()] == ["$pick$inner"]


def test_a_quoted_listing_with_hard_blanks_reads_the_same():
    [function] = Opener("sm90").of_text("> " + PLAIN.replace("\n", "\n> ").replace(" ", "\xa0"))
    assert (function.name, function.blocks[0].successors) == ("pick", (2, 1))


def test_a_table_with_a_case_outside_the_excerpt_stays_unresolved():
    [function] = Opener("sm90").of_text(PLAIN.replace(".L_x_2:", ""))
    assert not function.flow.is_resolved


def test_pages_keep_the_table_for_later_questions():
    for blocks in assembled(SM90, PLAIN).blocks, read_code(with_words(), "sm90").best.blocks:
        [section] = sections_of(blocks)
        assert pasted_subject(section.questions[2]).function.blocks[0].successors == (2, 1)


def test_a_compilers_output_is_cut_into_its_functions():
    text = COMPILED.format("twice", "twice")
    functions = Opener("gfx942").of_text(text)
    assert [(function.name, function.address) for function in functions] == [("twice", 0), ("main", 16)]
    assert [call.name for call in functions[1].calls.values()] == ["twice"]
    assert [block.function for block in assembled(functions[0].target, text).blocks] == ["twice", "main"]


def test_another_callee_is_a_change(diff):
    found = diff("gfx942", COMPILED.format("twice", "twice"), COMPILED.format("twice", "thrice"))
    assert [function.status for function in found.functions] == ["same", "changed"]


def test_control_codes_that_were_worked_out_are_not_compared(diff):
    given = "[B------:R-:W-:Y:S09] NOP\n[B------:R-:W-:Y:S09] EXIT"
    found = diff("sm90", given, "NOP\nEXIT")
    assert found.same and any("no control code" in note for note in found.notes)
    assert not diff("sm90", given, given.replace("S09", "S08")).same


def test_a_report_before_the_listing_is_no_code():
    report = "64-bit ELF: type=ET_EXEC\n.section .text.pick\nValue: 0x0000000000000c00 0x0000000000000c50\n"
    [function] = Opener().of_text(f"{report}\tcode for sm_90\n{with_words()}")
    assert function.size == 64


def test_a_run_of_uniform_registers_stops_before_urz():
    assert list(isaview.encode("sm90", "ULDC.64 UR62, c[0x0][0x0]")[0].writes) == ["UR62"]
    assert list(isaview.encode("sm100", "LDCU.64 UR62, c[0x0][0x0]")[0].writes) == ["UR62", "UR63"]


def test_the_chart_takes_a_uniform_guard_to_hold(assemble):
    def counts(guard, lines):
        return assemble("sm90", f"NOP|@{guard} {lines}|EXIT").liveness.counts

    assert counts("UP0", "UMOV UR4, 0x1|MOV R0, UR4")["UR"] == [0, 1, 1, 0]
    assert counts("P0", "MOV R4, 0x1|MOV R0, R4")["R"] == [2, 2, 3, 1]  # with the stack pointer


def test_the_chart_carries_a_guarded_value_back_to_the_last_label(assemble):
    text = "@P3 BRA top|top:|NOP|@P1 BRA out|@P0 MOV R4, 0x1|late:|STS [RZ], R4|@P2 BRA late|out:|EXIT"
    assert assemble("sm90", text).liveness.counts["R"] == [1, 2, 2, 2, 2, 2, 1]


def test_the_chart_passes_over_saved_predicates_but_values_do_not(assemble):
    function = assemble("sm90", "ISETP.EQ.AND P1, PT, R0, RZ, PT|NOP|P2R R2, PR, RZ, 0x2|EXIT")
    assert function.liveness.counts["P"] == [1, 0, 0, 0]
    assert list(function.readers(0, "P1").lines) == [2]
