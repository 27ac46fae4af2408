"""Whole functions put back into cubins, as nvdisasm, cuobjdump and nvlink then see them."""

import random
import re
import struct
from pathlib import Path

import isaview
import pytest
from isaview.objects.binary import Binary

from benchmarks.round_trip import Places, Sass, WrongError, edit, judge_cubin, output, rows_of, trials

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"
NOP = "    [B------:R-:W-:-:S01] NOP\n"


def before(pattern, line=NOP):
    return lambda text: re.sub(rf"^(?=.*{pattern})", line, text, count=1, flags=re.MULTILINE)


def after(pattern, line=NOP):
    return lambda text: re.sub(rf"^.*{pattern}.*\n", lambda found: found[0] + line, text, count=1, flags=re.MULTILINE)


def without_marks(text):
    return re.sub(r"  // \[.*", "", text)


def offsets(function, mnemonic):
    return [address for address, (text, _) in function.lines.items() if re.search(mnemonic, text)]


def refusal(edited, *arguments):
    with pytest.raises(isaview.UserError) as raised:
        edited(*arguments)
    return str(raised.value)


@pytest.mark.parametrize(
    ("gpu", "kind"), [("sm_86", "whole"), ("sm_75", "linked"), ("sm_120", "unlinked"), ("sm_90", "debug")]
)
def test_random_edits_are_as_the_tools_expect(cubin, tmp_path, gpu, kind):
    assert set(trials(cubin(gpu, kind), 2, random.Random(3), tmp_path)) == {"unedited: the same file", "edited: right"}


def test_the_judge_notices_a_stale_file(cubin):
    path = cubin("sm_86")
    with path.open("rb") as stream:
        rows = rows_of(next(Binary(stream).select("pick")))
    edit(rows, random.Random(1), 64)
    with pytest.raises(WrongError):
        judge_cubin(path, path, "pick", Places(rows))


@pytest.mark.parametrize("kind", ["whole", "unlinked", "debug"])
def test_unedited_text_gives_the_same_file_however_it_was_saved(cubin, listing, kind):
    path = cubin("sm_120" if kind == "unlinked" else "sm_90", kind)
    for function in isaview.open(path):
        text = listing(path, function.function)
        for saved in (text, "\ufeff" + text.replace("\n", "\r\n\r\n"), without_marks(text)):
            assert isaview.patch(path, saved, function=function.function) == path.read_bytes()


@pytest.mark.parametrize("change", [before(r"\.L_start:"), after("CALL"), after(r"\.L_return_0:"), after("LEPC")])
def test_a_line_beside_a_label_that_belongs_to_an_instruction_does_not_part_them(cubin, edited, change):
    function = Sass(edited(cubin("sm_86"), "pointer", change), "pointer")
    loaded = {
        int(number, 16) for text, _ in function.lines.values() for number in re.findall(r"MOV R\d+, (0x\w+)", text)
    }
    assert {call + 16 for call in offsets(function, "CALL")} | {*offsets(function, "LEPC")} <= loaded
    assert all(text.endswith("`(pointer)") for text, _ in function.lines.values() if ".REL" in text)


def test_pointers_to_subroutines_follow(cubin, edited):
    copy = edited(cubin("sm_86"), "pointer", before("LEPC"))
    labels = Sass(copy, "pointer").labels
    assert struct.pack("<2Q", labels["$pointer$_Z5shapef"], labels["$pointer$_Z4lessf"]) in copy.read_bytes()


def test_a_case_of_a_jump_table_can_be_aimed_elsewhere(cubin, edited):
    copy = edited(cubin("sm_86"), "pick", lambda text: text.replace("0: `(.L_x_0)", "0: `(.L_x_2)"))
    assert struct.pack("<3I", 0x100, 0xE0, 0x100) + struct.pack("<I", 0x1B0) in copy.read_bytes()
    assert "Targets: 0x100 0xe0 0x100" in output("cuobjdump", "-elf", copy)


def test_lists_and_counts_follow_new_and_removed_instructions(cubin, edited):
    added = "[B------:R-:W-:Y:S06] " + "\n[B012345:R-:W-:Y:S06] ".join(
        [
            "@!PT EXIT",
            "BAR.SYNC.DEFER_BLOCKING 0x5",
            "SHFL.UP PT, RZ, RZ, 0x1, RZ",
            "S2R RZ, SR_CTAID.Z",
            "MOV R61, RZ\n",
        ]
    )
    copy = edited(cubin("sm_90"), "loop", lambda text: before("STG", added)(re.sub(r"@!?P\d EXIT", "NOP", text)))
    function, attributes = Sass(copy, "loop"), output("cuobjdump", "-elf", copy)
    assert function.lists == {
        "EIATTR_EXIT_INSTR_OFFSETS": offsets(function, "EXIT"),
        "EIATTR_COOP_GROUP_INSTR_OFFSETS": offsets(function, "SHFL"),
    }
    assert "0xffffffff 0xffffffff" in attributes.partition("COOP_GROUP_MASK_REGIDS")[2][:60]
    assert re.search(r"NUM_BARRIERS\s+Format:\s+\w+\s+Value:\s+0x6", attributes)
    assert "CTAIDZ_USED" in attributes
    assert "Function loop:\n  REG:64 " in output("cuobjdump", "-res-usage", copy)


def test_the_register_count_falls_again(cubin, edited):
    wide = edited(cubin("sm_86"), "pick", before("EXIT", "[B------:R-:W-:Y:S06] MOV R61, RZ\n"))
    narrow = edited(wide, "pick", lambda text: re.sub(r".*R61.*\n", "", text))
    counts = [re.search(r"pick:\n  REG:(\d+)", output("cuobjdump", "-res-usage", path))[1] for path in (wide, narrow)]
    assert counts == ["64", "9"]


def test_a_linked_functions_callers_get_its_registers(cubin, edited):
    copy = edited(cubin("sm_75", "linked"), "_Z5shapef", before("RET", "[B------:R-:W-:Y:S06] MOV R97, RZ\n"))
    counts = dict(re.findall(r"(\w+):\n  REG:(\d+)", output("cuobjdump", "-res-usage", copy)))
    assert (counts["loop"], counts["pointer"], counts["pick"] == "100") == ("100", "100", False)


def test_a_relocation_goes_with_its_line_when_that_is_copied_or_swapped_with_its_twin(cubin, edited):
    def swapped(text):
        one, other = re.findall(r".*UMOV UR4, 0x0 .*\n", text)
        return text.replace(one, "\0").replace(other, one + one).replace("\0", other)

    function = Sass(edited(cubin("sm_90", "unlinked"), "pointer", swapped, force=True), "pointer")
    names = [text for text, _ in function.lines.values() if text.startswith("UMOV UR4, 32@lo")]
    assert ["$str" in name for name in names] == [True, False, False]


def test_text_that_has_lost_its_marks_is_taken_only_where_no_line_is_in_doubt(cubin, edited):
    path, grown = cubin("sm_120", "unlinked"), before("CALL")
    marked, bare = (edited(path, "loop", change) for change in (grown, lambda text: grown(without_marks(text))))
    assert marked.read_bytes() == bare.read_bytes()
    copied = before("CALL", "[B------:R-:W-:Y:S06] MOV R20, 0x0\n")
    assert "not certain" in refusal(edited, path, "loop", lambda text: copied(without_marks(text)))


@pytest.mark.parametrize(
    ("kind", "function", "pattern", "new", "reason"),
    [
        ("unlinked", "loop", "MOV R20, 0x0", "MOV R20, 0x40", "relocation of loop"),
        ("unlinked", "loop", r"\.L_return_0:", "", "names the label .L_return_0"),
        ("unlinked", "loop", r"(?=.*EXIT)^", "[B012345:R-:W-:-:S05] CALL.ABS.NOINC 0x40\n", "absolute address"),
        ("whole", "loop", r"\.L_return_0 - \.L_start", "0x10", "return address"),
        ("whole", "loop", r"RET(.*)\.L_start", r"RET\1.L_x_0", "count from the function's start"),
        ("whole", "loop", r"BRA `\(.L_x_1\)", "BRA 0x9000", "outside the function"),
        ("whole", "loop", r"(?=.*EXIT)^", "[B------:R-:W-:Y:S06] MOV R254, RZ\n", "the most is 255"),
        ("whole", "loop", r"\[B0-----(?=.*ISETP)", "[B------", "(read-before-wait)"),
        ("whole", "loop", "Function: loop", "Function: pick", "another function"),
        ("whole", "pick", r"(?=.*EXIT)^", "[B------:R-:W-:-:S05] @P0 BRX R4 0x0\n", "no table"),
        ("whole", "pick", r"`\(.L_x_2\)]", "]", "nothing like"),
        ("whole", "pick", r"\Z", ".byte 1", "ends inside an instruction"),
    ],
)
def test_what_could_break_is_refused(cubin, edited, kind, function, pattern, new, reason):
    def change(text):
        return re.sub(pattern, new, text, count=1, flags=re.MULTILINE)

    assert reason in refusal(edited, cubin("sm_120" if kind == "unlinked" else "sm_86", kind), function, change)


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        (bytes.fromhex("041e0400"), bytes.fromhex("04770400"), "attribute 0x77"),
        (b".nv_debug_ptx_txt\0", b".nv_debug_unknown\0", "'.nv_debug_unknown'"),
        (struct.pack("<4I", 0xC0, 0xE0, 0x100, 0x1B0), bytes(16), "constant bank"),
    ],
)
def test_what_cannot_be_updated_is_named_unless_no_line_moves(cubin, edited, tmp_path, old, new, name):
    (path := tmp_path / "odd.cubin").write_bytes(cubin("sm_86").read_bytes().replace(old, new))
    assert name in refusal(edited, path, "pick", before("BRX"))
    edited(path, "pick", lambda text: text.replace("MUFU.EX2", "MUFU.LG2"))


def test_a_listing_with_numbers_is_refused_where_they_would_go_astray(cubin):
    path = cubin("sm_86")
    text = "".join(f"{line.exact}\n" for line in isaview.open(path)["loop"].instructions)
    assert isaview.patch(path, text, function="loop") == path.read_bytes()
    with pytest.raises(isaview.UserError, match=r"(?s)write a label.*return address"):
        isaview.patch(path, NOP + text, function="loop")


def test_inside_another_file_a_cubin_keeps_its_size(listing, edited):
    host = BINARIES / "host.obj"
    assert "cuobjdump -xelf" in refusal(edited, host, "fill", before("EXIT"))
    copy = edited(host, "fill", lambda text: before("EXIT")(text.rstrip().rpartition("\n")[0]))
    assert (copy.stat().st_size, "S01] NOP" in listing(copy, "fill")) == (host.stat().st_size, True)
    packed = BINARIES / "zstd.fatbin"
    name = isaview.open(packed)[0].function
    text = listing(packed, name).partition("\n\n// code for")[0]
    assert isaview.patch(packed, text, function=name) == packed.read_bytes()
    with pytest.raises(isaview.UserError, match="compressed"):
        isaview.patch(packed, before("EXIT")(text), function=name)
