"""A paste is read on AMD's generation that its header or text names. Otherwise it is the same on all, or a question."""

import pytest
from isaview.isa.errors import UserError
from isaview.paste.choose import read_paste

# LLVM 22's text and words.
CODE = {
    "gfx1030": [
        ("v_mad_u64_u32 v[2:3], s0, v6, v4, s[0:1]", "D5760002 00020906"),
        ("v_or_b32_e32 v30, 0x400000, v28", "383C38FF 00400000"),
    ],
    "gfx1100": [
        ("v_dual_cndmask_b32 v8, v51, v52 :: v_dual_and_b32 v9, 0xffff0000, v9", "CA646933 080812FF FFFF0000"),
        ("s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)", "BF870091"),
        ("v_cmpx_nlt_f32_e32 0x3f155550, v1", "7D3C02FF 3F155550"),
        ("v_add_f32_e32 v2, v2, v11", "06041702"),
    ],
    "gfx1200": [
        ("global_load_u16 v3, v[1:2], off", "EE04807C 00000003 00000001"),
        ("global_inv scope:SCOPE_SE", "EE0AC07C 00040000 00000000"),
    ],
}


def code_of(words):
    return b"".join(bytes.fromhex(word)[::-1] for word in words.split())


STYLES = {
    "llvm-objdump": lambda text, words: f"\t{text:58} // {words}",
    "llvm-mc": lambda text, words: f"\t{text} ; encoding: [{','.join(f'{byte:#04x}' for byte in code_of(words))}]",
    "ACO": lambda text, words: f"\t{text:60}; {words.lower()}",
    "umr": lambda text, words: "\n".join(
        f"  pgm[7] = 0x{word.lower()}\t\t{';;' if place else text}" for place, word in enumerate(words.split())
    ),
}


def texts(interpretation):
    return [found.text for found in interpretation.instructions]


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize("arch", CODE)
def test_the_text_beside_the_words_tells_the_generation(arch, style):
    for lines in (CODE[arch], *([line] for line in CODE[arch])):
        result = read_paste("\n".join(style(*line) for line in lines))
        assert texts(result.best) == [text for text, _ in lines]
        assert not (result.needs_a_choice or result.has_errors or result.best.conflicts)
        assert arch in [target.id for target in (result.best.target, *result.same)]


@pytest.mark.parametrize(("text", "words"), [line for lines in CODE.values() for line in lines])
def test_bare_words_are_read_rightly_or_asked_about(text, words):
    result = read_paste(words)
    assert [text] in map(texts, [result.best, *result.tied])


def test_generations_that_differ_are_a_question_and_those_that_agree_are_named():
    assert "--arch vega: v_subrev_f32_e32 v0, v1, v2" in read_paste("06000501").ambiguity()
    agreed = read_paste("7e000202")
    assert (agreed.best.arch, agreed.tied) == ("vega", []) and "gfx1200" in [target.id for target in agreed.same]
    assert texts(read_paste("7e000202 bf810000").best)[1] == "s_endpgm"


def test_a_dump_that_ends_within_an_instruction_does_not_favour_vega():
    result = read_paste("0xD760001F 0x00010305 0xD760001E")
    assert "v_readlane_b32 s31, v5, 1" in [texts(found)[0] for found in (result.best, *result.tied)]


@pytest.mark.parametrize(
    ("header", "words", "arch"),
    [
        ("asic(GFX10.3)", "06000501", "gfx1030"),
        ("asic(GFX11)", "06000501", "gfx1100"),
        ("asic(GFX11)", "a0000201", "gfx1150"),  # s_add_f32
        ("u32 trap_gfx12_hex[] = {", "06000501", "gfx1200"),
        ("chip: NAVI21", "06000501", "gfx1030"),
        ("On my RDNA3 card I get", "06000501", "gfx1100"),
        ("$ llvm-mc -mcpu=gfx1151", "06000501", "gfx1150"),
    ],
)
def test_a_header_may_name_a_whole_generation(header, words, arch):
    result = read_paste(f"{header}\n0x{words}")
    assert (result.best.arch, result.needs_a_choice, result.has_errors) == (arch, False, False)


def test_amds_own_dialect_is_read_with_its_wave_size():
    result = read_paste("""shader main
  asic(GFX11)
  wave_size(64)
  s_version     UC_VERSION_GFX11 | UC_VERSION_W64_BIT   // 000000000000: B0802006
  v_and_b32     v1, lit(0x000003ff), v0                 // 000000000004: 360200FF 000003FF
  v_cndmask_b32 v0, v1, v2, vcc                         // 00000000000C: 02000501
""")
    assert (result.best.description, result.best.conflicts) == ("gfx1100 wave64, 32-bit numbers", [])


def test_a_longer_instruction_of_another_generation_is_named():
    [note] = read_paste("ee04807c 00000003 00000001", "vega").notes
    assert "`global_load_u16 v3, v[1:2], off`" in note and "--arch gfx1200" in note


def test_gfx1250_says_that_it_is_not_supported():
    with pytest.raises(UserError, match="not supported"):
        read_paste("7e000202", "gfx1250")
