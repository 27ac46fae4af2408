"""Bits that an H100 needs and that no compiled code shows. With zeros there, each word is an illegal instruction."""

import isaview
import pytest
from isaview.families.sass.derive.errata import errata_for
from isaview.isa.target import find_target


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
