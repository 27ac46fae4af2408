"""`encode` tells of the hazards in text that keeps its bytes, and `--fix` mends them."""

import pytest
from isaview.listing.source import safety

QUICK = "[B------:R-:W-:-:S01]"
SASS = f"{QUICK} LDG.E R2, desc[UR4][R4.64]\n\n{QUICK} FADD R3, R2, R2\n{QUICK} EXIT\n"
LOAD, USE, WAIT = "global_load_dword v1, v[2:3], off", "v_add_f32_e32 v0, v1, v1", "s_waitcnt vmcnt(0)"
AMD = f"{LOAD}\n\n{USE}\ns_endpgm\n"


@pytest.mark.parametrize(("arch", "text"), [("sm90", SASS), ("vega", AMD), ("gfx1201", AMD.replace("dword", "b32"))])
def test_a_hazard_is_told_at_its_line_and_stops_nothing(isaview, tmp_path, arch, text):
    listed = isaview("encode", "--arch", arch, "--json", stdin=text)
    assert listed.status == 0 and "1 hazard, at line 3" in listed.err
    assert [[found["severity"] for found in line["problems"]] for line in listed.objects] == [[], ["note"], []]
    file = tmp_path / "code.bin"
    written = isaview("encode", "--arch", arch, "--output", file, stdin=text)
    assert written.status == 0 and "line 3, at 0x" in written.err
    assert file.read_bytes().hex() == "".join(line["bytes"] for line in listed.objects)
    assert isaview("check", "--arch", arch, "--raw", file).status == 1
    assert "hazard" not in isaview("encode", "--arch", arch, "--fix", "--output", file, stdin=text).err
    assert isaview("check", "--arch", arch, "--raw", file).status == 0


def test_a_single_instruction_is_not_nagged(isaview):
    outcome = isaview("encode", "--arch", "sm90", SASS.partition("\n")[0])
    assert "note" not in outcome.out and outcome.err == ""


@pytest.mark.parametrize("branch", ["s_cbranch_scc1 use", "s_cbranch_scc1 65534"])
def test_a_branch_leads_to_the_added_wait(isaview, tmp_path, branch):
    def code(text, *options):
        assert isaview("encode", "--arch", "vega", *options, "--output", tmp_path / "out", stdin=text).status == 0
        return (tmp_path / "out").read_bytes()

    start = f"s_cbranch_scc0 end\n{LOAD}\nuse:\n"
    typed = code(f"{start}{WAIT}\n{USE}\ns_cbranch_scc1 use\nend: s_endpgm")
    assert code(f"{start}{USE}\n{branch}\nend: s_endpgm", "--fix") == typed
    listing = isaview("encode", "--arch", "vega", stdin=f"{start}{USE}\n{branch}\nend: s_endpgm").out
    assert code(listing, "--fix") == typed


def test_aligned_code_stays_aligned(isaview):
    lines = isaview("encode", "--arch", "vega", "--fix", "--json", stdin=f"{AMD}.p2align 4\nv_nop").objects
    assert lines[1]["text"] == WAIT and (lines[-1]["mnemonic"], lines[-1]["address"]) == ("v_nop", 32)


@pytest.mark.parametrize("last", ["s_mov_b32 s0, end - start\nend:", "s_getpc_b64 s[0:1]"])
def test_no_line_is_added_where_moving_would_change_a_value(isaview, last):
    text = f"start: {LOAD}\n{USE}\n{last}"
    plain, fixed = (isaview("encode", "--arch", "vega", *options, stdin=text) for options in ((), ("--fix",)))
    assert fixed.out == plain.out and "no lines were added" in fixed.err and "1 hazard" in fixed.err


def test_a_long_text_says_how_much_was_not_checked(isaview, monkeypatch):
    monkeypatch.setattr(safety, "MOST_CHECKED", 4)
    outcome = isaview("encode", "--arch", "vega", stdin=AMD * 3)
    assert "1 hazard," in outcome.err and "the last 5 lines were not checked" in outcome.err
    assert "changed 3 lines" in isaview("encode", "--arch", "vega", "--fix", stdin=AMD * 3).err
