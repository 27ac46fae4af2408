"""What an H100 showed: bits that it needs and that no compiled code has, and spellings that stop it."""

import isaview
import pytest
from isaview.codec.decoder import decode_one
from isaview.families.sass.alignment import misalignments
from isaview.families.sass.derive.errata import errata_for, examples_for
from isaview.families.sass.faulting import faulting_spellings
from isaview.isa.target import all_targets, find_target


@pytest.mark.parametrize(
    ("text", "low", "ones"),
    [
        ("VIMNMX R8, R16, c[0x0][0x220], PT", 84, 0x7),
        ("VIMNMX R8, R16, cx[UR4][0x0], PT", 84, 0x7),
        ("F2FP.SATFINITE.E4M3.F16.UNPACK_B_MERGE_C R8, R16, UR12", 24, 0xFF),
        ("UF2FP.MERGE_C UR12, UR16, UR20", 24, 0x3F),
        ("UF2FP.PACK_AB UR12, UR16, UR20", 64, 0x3F),
    ],
)
def test_an_operand_that_is_not_printed_is_the_zero_register_or_pt(text, low, ones):
    [instruction] = isaview.encode("sm90", text)
    assert int.from_bytes(instruction.bytes, "little") >> low & ones == ones


def test_the_descriptions_hold_every_erratum():
    defaults = {variant.key: variant.default for variant in find_target("sm90").variants}
    errata = list(errata_for("sm90"))
    assert errata
    assert [key for key, bits, value in errata if bits.extract(defaults[key]) != value] == []


@pytest.mark.parametrize(
    ("faulting", "compiled"),
    [
        ("F2FP.F16.F32.PACK_AB_MERGE_C R4, R8, R12, R16", "F2FP.SATFINITE.E4M3.F32.PACK_AB_MERGE_C R4, R8, R12, R16"),
        ("@P0 F2IP.U8.F32.NTZ.RELU R4, R8, R12, R16", "F2IP.U8.F32.NTZ R4, R8, R12, R16"),
        ("HFMA2.F32 R4, R8, R12, R16", "HFMA2 R4, R8, R12, R16"),
        ("HMUL2.BF16_V2.SAT R4, R8, R12", "HMUL2.SAT R4, R8, R12"),
        ("HMMA.16816.F32.TF32 R4, R8, R12, R16", "HMMA.SP.16816.F32.TF32 R4, R8, R12, R16, R20, 0x0"),
        ("MOVM.16.M832 R4, R8", "MOVM.16.MT88 R4, R8"),
        ("VIADDMNMX.U16x2.RELU R4, R8, R12, R16, PT", "VIADDMNMX.S16x2.RELU R4, R8, R12, R16, PT"),
        ("hadd2.f32 r8, r16, r24", "HADD2.F32 R8, -RZ, R24.H0_H0"),
    ],
)
def test_a_spelling_that_stops_an_h100_needs_a_control_code(faulting, compiled):
    [refused], [accepted] = isaview.encode("sm90", faulting), isaview.encode("sm90", compiled)
    assert "stops an H100" in refused.error
    assert not any("H100" in problem.message for problem in accepted.problems)
    kept, _ = isaview.encode("sm90", f"[B------:R-:W-:Y:S15] {faulting}\n[B------:R-:W-:Y:S15] EXIT")
    assert ["stops an H100" in problem.message for problem in kept.problems].count(True) == 1


def test_other_targets_only_get_a_note_and_none_where_the_compiler_has_the_spelling():
    [suspect], [compiled] = (isaview.encode(arch, "HADD2.F32 R8, R16.H0_H0, -RZ.H0_H0") for arch in ("sm120", "sm75"))
    assert "no compiled code has it on SM120" in suspect.problems[0].message
    assert not any("H100" in problem.message for problem in compiled.problems)


@pytest.mark.parametrize("target", [own for own in all_targets() if own.family == "sass"], ids=lambda own: own.id)
def test_no_example_stops_a_gpu(target):
    chosen = examples_for(target.id)
    for variant in target.variants:
        word = variant.example
        assert [*faulting_spellings(target, variant, word), *misalignments(target, variant, word)] == [], variant.key
        if variant.key in chosen:
            assert word == chosen[variant.key] and decode_one(target, word.to_bytes(16, "little")).variant is variant
