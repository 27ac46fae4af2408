"""Whole functions put back into AMD code objects. llvm-mc makes the right answer from a source with the same edit."""

import random
import re
from pathlib import Path

import isaview
import pytest

from benchmarks.round_trip import output, trials

SOURCE = (Path(__file__).parent / "edit.s").read_text()
SAMPLES = Path(__file__).parents[1] / "inputs" / "metadata"


def source(nops=0):
    return SOURCE.replace("// HERE", "s_nop 1\n" * nops).replace("GROWTH", str(4 * nops))


def with_nops(nops, marker=r"s_getpc_b64 s\[6:7\]"):
    return lambda text: re.sub(marker, r"\g<0>" + "\ns_nop 1" * nops, text, count=1)


def described(path):
    code = output("llvm-objdump", "-d", "-r", "-l", "-t", path).partition("SYMBOL TABLE")[2]
    frames = output("llvm-dwarfdump", "--debug-frame", path)
    rows = re.findall(r"pc=\S+|0x\w+: CFA.*", frames)
    return code, rows, output("llvm-objdump", "-r", "-j", ".data", path).partition("OFFSET")[2]


@pytest.mark.parametrize(("old", "new"), [(0, 3), (3, 0), (0, 40)])
def test_an_object_becomes_what_llvm_mc_makes_of_the_edited_source(assembled, edited, old, new):
    copy = edited(assembled(source(old)), "middle", lambda text: with_nops(new)(text.replace("s_nop 1", "")))
    assert described(copy) == described(assembled(source(new)))


def test_the_functions_after_one_that_outgrows_its_padding_move(assembled, edited):
    def longer(text):
        return text.replace("s_endpgm", "s_endpgm" + "\ns_nop 1" * 100)

    assert described(edited(assembled(source()), "middle", longer)) == described(assembled(longer(source())))


def test_a_frame_row_that_outgrows_its_opcode_is_named(assembled, edited):
    with pytest.raises(isaview.UserError, match=r"'\.debug_frame' has no room"):
        edited(assembled(source()), "middle", with_nops(70))


@pytest.mark.parametrize("name", ["linked.co", "unlinked.o", "wave64.o"])
def test_random_edits_are_as_the_tools_expect(llvm, tmp_path, name):
    outcomes = set(trials(SAMPLES / name, 3, random.Random(2), tmp_path)) - {"edited: past its padding"}
    assert outcomes == {"unedited: the same file", "edited: right"}


def test_a_linked_function_cannot_outgrow_its_padding_even_by_force(edited):
    path = SAMPLES / "linked.co"
    with pytest.raises(isaview.UserError, match="padding"):
        edited(path, isaview.open(path)[0].function, with_nops(600, r"\n    .*"), force=True)


def functions(**bodies):
    return "".join(
        f".type {name},@function\n{name}:\n{body}\n.size {name}, . - {name}\n" for name, body in bodies.items()
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (functions(a="s_branch .Lin", f="s_mov_b32 s0, 0\n.Lin: s_endpgm"), "of a names 0x8"),
        (functions(a="s_branch b", f="s_mov_b32 s0, 0\ns_endpgm", b="s_endpgm"), "would not follow"),
        (functions(f="s_mov_b32 s0, 0\n.Lin: s_endpgm") + ".data\n.quad .Lin", "section '.data'"),
        (functions(f="s_mov_b32 s0, 0\ns_getpc_b64 s[2:3]\ns_add_u32 s2, s2, s0\ns_endpgm"), "not known what"),
        (functions(f="s_mov_b32 s0, 0\ns_endpgm") + '.section .odd,""\n.long 4', "section '.odd'"),
    ],
)
def test_an_address_that_cannot_follow_is_a_refusal(assembled, edited, text, reason):
    with pytest.raises(isaview.UserError, match=reason):
        edited(assembled(text), "f", with_nops(1, "s_mov_b32 s0, 0"))


def test_code_that_would_run_off_its_end_or_past_its_registers_is_refused(edited):
    path = SAMPLES / "linked.co"
    for new, reason in (("s_nop 0", "run on past"), ("v_mov_b32 v250, 0", "past the register count")):
        with pytest.raises(isaview.UserError, match=reason):
            edited(path, "copy", lambda text: text.replace("s_endpgm", new))  # noqa: B023
