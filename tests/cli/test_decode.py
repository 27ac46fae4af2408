"""`isaview decode`, as a script would use it."""

import pytest


def test_decode_prints_the_listing_and_says_how_it_read_the_input(isaview):
    status, out, err = isaview("decode", "--address", "0x90", "0x00000a00ff017b82", "0x000fe20000000800")
    assert out == "0090:  00000a00ff017b82 000fe20000000800  [B------:R-:W-:-:S01]  LDC R1, c[0x0][0x28]\n"
    assert err.startswith("read as SM90, 64-bit numbers, low part first (the same on SM100)")
    assert status == 0


def test_decode_json_has_the_documented_keys(isaview):
    [found] = isaview("decode", "--arch", "gfx900", "--json", stdin="7e000202").objects
    assert list(found) == ["arch", "address", "bytes", "mnemonic", "variant", "text", "exact", "fields", "problems"]
    assert (found["bytes"], found["text"]) == ("0202007e", "v_mov_b32_e32 v0, s2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_decode_reads_what_windows_saves(isaview, encoding):
    outcome = isaview("decode", "--arch", "vega", stdin="0x7e000202 // déjà vu\r\n".encode(encoding))
    assert (outcome.status, outcome.out.split()[2]) == (0, "v_mov_b32_e32")


def test_decode_asks_for_the_target_on_a_tie(isaview):
    status, out, err = isaview("decode", "0x00000005040472a4 0x002fc6000f8e023f")
    assert (status, out) == (2, "")
    assert "--arch sm90: UIMAD UR4, UR4, UR5, URZ" in err


def test_decode_prints_the_rest_after_a_bad_word(isaview):
    outcome = isaview("decode", "--arch", "vega", "--json", "0xffffffff 0xbf810000")
    assert (outcome.status, [found["mnemonic"] for found in outcome.objects]) == (1, [None, "s_endpgm"])
