"""`isaview decode`, as a script would use it."""

from pathlib import Path

import pytest

INPUTS = Path(__file__).parents[1] / "inputs"


def test_decode_prints_the_listing_and_says_how_it_read_the_input(isaview):
    status, out, err = isaview("decode", "--address", "0x90", "0x00000a00ff017b82", "0x000fe20000000800")
    assert out == "0090:  00000a00ff017b82 000fe20000000800  [B------:R-:W-:-:S01]  LDC R1, c[0x0][0x28]\n"
    assert err.startswith("read as SM90, 64-bit numbers, low part first (the same on SM")
    assert status == 0


def test_decode_json_has_the_documented_keys(isaview):
    [found] = isaview("decode", "--arch", "gfx900", "--json", stdin="7e000202").objects
    assert " ".join(found) == "arch address bytes mnemonic variant text exact reads writes flow fields problems"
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


def as_array(data):
    return f"unsigned char k[] = {{{', '.join(f'0x{byte:02x}' for byte in data)}}};\nunsigned k_len = {len(data)};"


def as_dwords(data):
    return "\n".join(f"0x{data[at : at + 4][::-1].hex():0>8}," for at in range(0, len(data), 4))


def as_dump(data):
    return "".join(f"{at:08x}: {data[at : at + 16].hex(' ', -2)}\n" for at in range(0, len(data), 16))


@pytest.mark.parametrize("form", [as_array, as_dwords, as_dump])
@pytest.mark.parametrize(("name", "options"), [("kernels.cubin", []), ("kernels.hsaco", ["--json"])])
def test_a_pasted_binary_lists_as_the_file_does(isaview, form, name, options):
    path = INPUTS / "binaries" / name
    pasted, listed = isaview("decode", *options, stdin=form(path.read_bytes())), isaview("disasm", *options, str(path))
    assert (pasted.status, pasted.out) == (0, listed.out)


def test_a_pasted_shader_file_lists_its_shader(isaview):
    outcome = isaview("decode", "--json", stdin=(INPUTS / "pastes" / "r700-gsh-as-array.txt").read_text())
    assert [(found["function"], found["mnemonic"]) for found in outcome.objects[:2]] == [
        ("pixel_shader_0", "ALU"),
        ("pixel_shader_0", "MUL"),
    ]


def test_the_start_of_a_binary_is_not_decoded_as_code(isaview):
    status, out, err = isaview("decode", stdin=as_array((INPUTS / "binaries" / "kernels.cubin").read_bytes()[:128]))
    assert (status, out) == (2, "")
    assert "the numbers are a binary file" in err


@pytest.mark.parametrize(
    "text", ["\x1b[01;31m\x1b[K7e000202\x1b[m\x1b[K\nbf810000\n", "7e000202 // 把标量复制到向量\nbf810000 // 结束"]
)
def test_colours_comments_and_a_missing_newline_change_nothing(isaview, text):
    assert isaview("decode", stdin=text).out == isaview("decode", stdin="7e000202\nbf810000\n").out != ""
