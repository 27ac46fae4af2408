"""The wave size comes from an option, a header or the text, and listings keep it."""

import isaview
import pytest
from isaview.asm.modes import Modes
from isaview.editing.edit import own_example
from isaview.isa.errors import UserError
from isaview.isa.target import find_target
from isaview.listing.lines import Style
from isaview.listing.pasted import list_paste, packed_text
from isaview.paste.choose import read_paste

SELECT = bytes.fromhex("01050002")
TEXTS = {32: "v_cndmask_b32_e32 v0, v1, v2, vcc_lo", 64: "v_cndmask_b32_e32 v0, v1, v2, vcc"}


def waves(results):
    return [found.to_json()["wave"] for found in results]


@pytest.mark.parametrize(("wave", "mask"), [(None, ["vcc_lo"]), (32, ["vcc_lo"]), (64, ["vcc_lo", "vcc_hi"])])
def test_the_wave_size_changes_the_text_and_the_effects(wave, mask):
    [found] = isaview.decode("gfx1100", SELECT, wave=wave)
    assert found.text == TEXTS[wave or 32]
    assert [name for name in found.reads if name.startswith("vcc")] == mask


@pytest.mark.parametrize(("arch", "wave"), [("vega", 32), ("sm90", 64), ("gfx1100", 16)])
def test_a_wave_size_that_the_target_lacks_is_refused(arch, wave):
    with pytest.raises(UserError, match="wave"):
        isaview.decode(arch, SELECT, wave=wave)


@pytest.mark.parametrize("arch", ["gfx1030", "gfx1100", "gfx1200"])
def test_a_statement_shows_its_wave_size_exactly_when_the_two_print_it_differently(arch):
    narrow = find_target(arch)
    targets = (narrow, narrow.in_mode("wave64"))
    names = [name for name in narrow.mnemonics if name.startswith("v_") and not name.startswith("v_dual")]
    for name in (name for name in names if not name.startswith("v_cmp") or name.endswith(("lt_f32", "class_f64"))):
        for key in narrow.keys_of(name):
            texts = [own_example(target, target.variant(name, key)).text for target in targets]
            expected = ["wave32", "wave64"] if texts[0] != texts[1] else ["", ""]
            assert [Modes(text).at(1) for text in texts] == expected, texts


@pytest.mark.parametrize(
    ("header", "wave"),
    [
        ("$ clang -mcpu=gfx1100 -mwavefrontsize64 k.cl", 64),
        ("llvm-mc -mattr=-wavefrontsize32,+wavefrontsize64", 64),
        (".amdhsa_wavefront_size32 0", 64),
        (".amdhsa_wavefront_size32 1", 32),
        ("    .wavefront_size: 64", 64),
        ("wavefront_size = 6", 64),
        ("WAVE_SIZE(64)\r", 64),
        ("// wave64\r", 64),
    ],
)
def test_a_header_tells_it_even_over_a_disassembler_that_was_not_told(header, wave):
    result = read_paste(f"{header}\n" + f"{TEXTS[32]} // 02000501\n" * 3, "gfx1100")
    assert {found.text for found in result.best.instructions} == {TEXTS[wave]}
    assert not result.best.conflicts and "assum" not in result.best.description


def test_with_nothing_to_tell_it_32_is_assumed_and_said():
    result = read_paste("02000501", "gfx1100")
    assert "assuming wave32" in result.best.description and f"`{TEXTS[64]}`" in result.notes[0]
    assert read_paste("02000501", "gfx1100", mode="wave64").notes == []


MIXED = "\n".join(
    f"{0x100 * place:016x} <k{wave}>:\n  {TEXTS[wave]} // {0x100 * place:012X}: 02000501\n"
    f"  s_cbranch_vccz 0 // {0x100 * place + 4:012X}: BFA30000"
    for place, wave in enumerate([64, 32])
)


def test_each_function_keeps_its_own_size_through_listings_and_links():
    interpretation = read_paste(MIXED, "gfx1100").best
    plain, exact = ("".join(list_paste(interpretation, style)) for style in (Style.PLAIN, Style.EXACT))
    for text in (MIXED, plain, packed_text(interpretation)):
        assert waves(read_paste(text, "gfx1100").best.instructions) == [64, 64, 32, 32]
    for text in (MIXED, plain, exact):
        results = isaview.encode("gfx1100", text)
        assert waves(results) == [64, 64, 32, 32]
        assert [found.bytes for found in results] == [SELECT, bytes.fromhex("0000a3bf")] * 2


def test_assembly_is_encoded_in_the_size_that_it_shows_and_a_stray_line_names_the_cause():
    assert waves(isaview.encode("gfx1100", f"; {TEXTS[32]}\n{TEXTS[64]}\ns_endpgm")) == [64, 64]
    for results in (
        isaview.encode("gfx1100", f"{TEXTS[32]}\n{TEXTS[32]}\n{TEXTS[64]}"),
        isaview.encode("gfx1100", TEXTS[64], wave=32),
    ):
        assert "for wave64" in results[-1].error
