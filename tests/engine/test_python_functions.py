import isaview
import pytest


def test_objects_have_the_names_of_the_json():
    (instruction,) = isaview.decode("gfx900", bytes.fromhex("0202007e"), address=8)
    expected = {"arch": "vega", "address": 8, "mnemonic": "v_mov_b32", "text": "v_mov_b32_e32 v0, s2", "problems": []}
    assert {name: getattr(instruction, name) for name in expected} == expected
    assert (instruction.bytes.hex(), instruction.variant) == ("0202007e", instruction.to_json()["variant"])
    first = instruction.fields[0]
    assert (first.name, first.bits, first.value, first.text) == ("SRC0", [[8, 0]], 2, "s2")
    assert isaview.encode("vega", instruction.exact, address=8)[0].bytes == instruction.bytes


def test_directives_place_and_give_data():
    results = isaview.encode("sm90", ".org 0x100\n.byte 1, 2\n.long -1\n.bogus 3\n.byte 256")
    assert [(result.address, result.bytes.hex(), result.mnemonic) for result in results[:2]] == [
        (0x100, "0102", None),
        (0x102, "ffffffff", None),
    ]
    assert [(result.line, result.column) for result in results[2:]] == [(4, 1), (5, 7)]


@pytest.mark.parametrize("arguments", [{"address": -1}, {"address": 1 << 64}, {"kind": "alu"}])
def test_wrong_usage_raises(arguments):
    with pytest.raises(isaview.UserError):
        isaview.decode("sm90", b"", **arguments)
