"""Code for a GPU that is no target is refused or reported, and never read as something else."""

import re
from pathlib import Path

import pytest
from isaview.isa.errors import UserError
from isaview.paste.choose import read_paste

PASTES = Path(__file__).parents[1] / "inputs" / "pastes"
SM80 = (PASTES / "sass-sm80-excerpt.txt").read_text()
SM90 = (PASTES / "sass-quoted-mid-function.txt").read_text()
VEGA = (PASTES / "vega-objdump.txt").read_text()
GFX8 = """\
s_mov_b32 ttmp1, s7         // 000000000000: BEF10007
s_add_u32 ttmp4, ttmp1, 12  // 000000000004: 80748C71
s_endpgm                    // 000000000008: BF810000
"""
GFX950_MFMA = bytes.fromhex("0000b5d30c090204")  # v_mfma_f32_16x16x32_bf16
NO_MFMA = bytes.fromhex("00009fd30c090204")  # an opcode that no target has
GFX11_LOAD = bytes.fromhex("000004f4000000f8")  # s_load_b64 s[0:1], s[0:1], null


def dwords(code):
    return [code[at : at + 4][::-1].hex() for at in range(0, len(code), 4)]


FORMS = {
    "dwords": lambda code: " ".join(dwords(code)),
    "array": lambda code: ", ".join(f"0x{word}" for word in dwords(code)),
    "bytes": lambda code: code.hex(" "),
    "encoding": lambda code: f"; encoding: [{','.join(f'0x{byte:02x}' for byte in code)}]",
    "column": lambda code: f"// 000000001000: {' '.join(dwords(code)).upper()}",
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    ("code", "arch"), [(GFX950_MFMA, "gfx942"), (NO_MFMA, None), (NO_MFMA * 8, None), (GFX11_LOAD, "gfx942")]
)
def test_an_unknown_opcode_is_not_swapped_into_other_code(form, code, arch):
    result = read_paste(form(code), arch)
    assert (result.best.target.family, result.best.blocks[0].data) == ("amdgpu", code)
    assert result.best.instructions[0].has_error


def test_dwords_are_taken_for_bytes_only_on_evidence_beyond_chance():
    assert read_paste("0202007e", "vega").best.instructions[0].text == "v_add_f32_e32 v1, exec_lo, v0"
    program = read_paste("0202007e 800083be 7fc08cbf 000081bf", "vega").best
    assert [found.mnemonic for found in program.instructions] == ["v_mov_b32", "s_mov_b32", "s_waitcnt", "s_endpgm"]


@pytest.mark.parametrize("arch", [None, "vega"])
@pytest.mark.parametrize(
    ("header", "named"),
    [
        ("shader main\n  asic(VI)", "GFX8"),
        ("asic(GFX12.5)", "GFX12.5"),
        (".gpu Fiji", "GFX8"),
        (".arch GCN1.1", "GFX7"),
        ('.hsa_code_object_isa 8,0,3,"AMD","AMDGPU"', "gfx803"),
        ('.amd_amdgpu_isa "amdgcn-mesa-mesa3d--gfx802"', "gfx802"),
        ("; Target: gfx1250", "gfx1250"),
        ("$ llc -march=amdgcn -mcpu=tonga k.ll", "GFX8"),
        ("$ rga -s opencl -c gfx1251 k.cl", "gfx1251"),
        ("$ ptxas --gpu-name sm_70 k.ptx", "sm_70"),
        ("GPU: Hawaii", "GFX7"),
        ("===== SHADER #1 ===== PS/CEDAR/EVERGREEN =====", "Evergreen"),
        ("static const uint32_t trap_gfx8_hex[] = {", "GFX8"),
    ],
)
def test_a_header_for_another_gpu_is_a_refusal(header, named, arch):
    with pytest.raises(UserError, match=f"code for {named}, which is not supported"):
        read_paste(f"{header}\n0xbef10007, 0xbf810000", arch)


@pytest.mark.parametrize("header", ["asic(GFX9)", "asic(MI200)", ".gpu GFX900", "Target: the loop", "u32 k_gfx9[] = {"])
def test_a_header_for_our_gpus_or_for_none_is_no_refusal(header):
    assert not read_paste(f"{header}\n0xbef10007, 0xbf810000").has_errors


@pytest.mark.parametrize(
    ("text", "arch", "message"),
    [
        (GFX8, None, "on 2 of 3 lines.*`s_mov_b32 ttmp5, s7`.*another GPU"),
        (GFX8, "gfx90a", "not gfx90a code.*another GPU"),
        ("On Polaris I get\n" + GFX8.splitlines()[0], None, "code for GFX8"),
        ("v_fmac_f64_e32 v[20:21], v[20:21], v[24:25] // 08283114\n" * 2, "vega", "fits gfx90a"),
        (SM80, "sm90", "`@P0 BRA 0x140`"),
        ("\n".join(SM80.splitlines()[4:6]).replace("0x140", "`(.L_x_1)"), "sm90", "before SM90"),
        ("\n".join(re.findall(r"0x\w{16}", SM80) * 2), "sm90", "before SM90"),
        ("/*0b80*/ RET.REL.NODEC R2 0x0 ; /* 0xfffff47002007950 */\n/* 0x000fea0003c3ffff */", "sm90", "before SM90"),
        (VEGA, "gfx942", None),
        (SM90, "sm90", None),
        (SM90, "vega", "fits SM90"),
    ],
)
def test_text_that_keeps_disagreeing_suggests_another_target(text, arch, message):
    if message:
        with pytest.raises(UserError, match=message):
            read_paste(text, arch)
    else:
        assert not read_paste(text, arch).best.conflicts


def test_the_opening_of_an_sm70_function_is_a_refusal_unless_a_target_is_chosen():
    text = "0x00000a00ff017624 0x000fd000078e00ff 0x000000fffffff389 0x000fe200000e00ff"
    with pytest.raises(UserError, match="only SM70 code"):
        read_paste(text)
    assert not read_paste(text, "sm75").has_errors


def test_a_modifier_that_the_hex_does_not_have_here_is_a_disagreement():
    sm120 = "/*01d0*/ MOV.64 R2, UR4 ; /* 0x0000000400027c02 */\n/* 0x000fe20008010f00 */\n"
    assert [conflict.text for conflict in read_paste(sm120, "sm100").best.conflicts] == ["MOV.64 R2, UR4"]
    with pytest.raises(UserError, match="not SM100 code"):
        read_paste(sm120 + sm120.replace("01d0", "01e0"), "sm100")


def test_named_instructions_that_the_target_lacks_are_errors_that_suggest_another():
    line = "v_mfma_f32_16x16x32_bf16 v[0:3], v[12:15], v[4:7], v[0:3] // D3B50000 0402090C\n"
    result = read_paste(2 * line + "s_endpgm // BF810000", "gfx942")
    assert [found.has_error for found in result.best.instructions] == [True, True, False]
    assert "fits gfx950" in result.notes[0]


@pytest.mark.parametrize(
    ("text", "address", "notes"),
    [
        (VEGA.replace("v8, v1 ", "v8, v2 "), None, 1),
        (VEGA.replace("v_cndmask_b32", "v_select_b32"), None, 3),
        (VEGA.replace(" v4,", " v[vgprA+0],").replace(" v2,", " v[vgprB],"), None, 0),
        (re.sub(r"/\*\w{4}\*/", "", SM90 * 2), None, 4),
        (SM90 * 2, 0x1000, 0),
    ],
    ids=["one edit", "another name", "symbols", "no addresses", "moved"],
)
def test_edits_and_dialects_are_no_refusal(text, address, notes):
    result = read_paste(text, address=address)
    assert (result.has_errors, len(result.best.conflicts)) == (False, notes)


def test_a_first_dword_in_a_message_is_named_and_has_no_address():
    text = "gpu_decoder.cc:9120: fatal: Invalid opcode encountered: 0xd2080006"
    [instruction] = read_paste(text).best.instructions
    assert (instruction.address, instruction.target.id) == (0, "gfx942")
    assert "cut off: v_lshl_add_u64 needs 8 bytes" in instruction.problems[0].message
