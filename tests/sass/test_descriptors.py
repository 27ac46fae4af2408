"""The descriptor that SM80 to SM89 read and nvdisasm does not print. The words are ptxas's."""

import isaview
import pytest
from isaview.codec.decoder import decode_one
from isaview.codec.encoder import assemble_one
from isaview.isa.target import find_target
from isaview.isa.types.base import Context

LOAD, STORE = "LDG.E R23, [R2.64]", "STG.E [R2.64], R5"
USUAL = "c[0x0][0x118]"


def word_of(text):
    [found] = isaview.encode("sm80", text)
    return int.from_bytes(found.bytes, "little")


def descriptors(text, arch="sm80"):
    """Each load's and store's descriptor, or the error."""
    return [
        found.error if isinstance(found, isaview.LineError) else found.exact.rpartition("=")[2].rstrip("}")
        for found in isaview.encode(arch, text)
        if isinstance(found, isaview.LineError) or found.mnemonic in ("LDG", "STG")
    ]


@pytest.mark.parametrize("arch", ["sm80", "sm86", "sm89"])
def test_it_shows_in_the_fields_the_effects_and_the_exact_text(arch):
    [found] = isaview.decode(arch, (0x000EA2000C1E1900_0000002402177981).to_bytes(16, "little"))
    assert found.text == LOAD
    assert found.exact.endswith(f"{LOAD} {{desc=UR36}}")
    assert found.reads == ["R2", "R3", "UR36", "UR37"]
    [field] = (field for field in found.to_json()["fields"] if field["name"] == "desc")
    assert (field["role"], field["bits"], field["text"]) == ("operand", [[37, 32]], "UR36")


def test_a_note_or_its_bits_give_it():
    assert word_of(f"{LOAD} {{ DESC = ur6 }}") >> 32 & 63 == word_of(f"{STORE} {{desc=UR6}}") >> 64 & 63 == 6
    assert word_of(f"{LOAD} {{bits 37:32=6}}") == word_of(f"{LOAD} {{desc=UR6}}")


def test_a_note_chooses_the_form_that_has_one():
    assert word_of("LDL R4, [R8] {desc=UR6}") & 0xFFF == word_of("LDL R4, [R8]") & 0xFFF
    assert [word_of(f"LDL R4, [R8] {note}") >> 32 & 63 for note in ("{desc=UR6}", "")] == [6, 0]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (LOAD, f"name it, as in {LOAD} {{desc=UR"),
        (f"{LOAD} {{desc=R4}}", "expected UR0 to UR62"),
        (f"{LOAD} {{mask=UR4}}", "no unprinted operand mask"),
        ("NOP {desc=UR4}", "no unprinted operand desc"),
        (f"ULDC.64 UR4, c[0x0][0x160]; {LOAD}", "no ULDC or R2UR before it"),
        (f"{LOAD}; ULDC.64 UR4, {USUAL}", "no ULDC or R2UR before it"),
        (f"ULDC.64 UR4, {USUAL}; S2UR UR5, SR_CTAID.X; MOV R0, UR5; {LOAD}", "no ULDC or R2UR before it"),
        (f"@P0 BRA on; ULDC.64 UR4, {USUAL}; on: {LOAD}", "no ULDC or R2UR before it"),
        (f"ULDC.64 UR4, {USUAL}; top: {LOAD}; UMOV UR4, 0x1; BRA top", "no ULDC or R2UR before it"),
        (f"ULDC.64 UR4, {USUAL}\n.org 0x100\n{LOAD}", "no ULDC or R2UR before it"),
        (f"ULDC.64 UR4, {USUAL}; R2UR UR6, R0; R2UR UR7, R1; {LOAD}", "UR4 or UR6 may hold"),
    ],
)
def test_it_is_never_guessed(text, complaint):
    [error] = descriptors(text)
    assert complaint in error


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"ULDC.64 UR8, {USUAL}\n{LOAD}\n{LOAD}\n{STORE}", "UR8 UR8 UR8"),
        (f"ULDC.64 UR4, {USUAL}; @P0 EXIT; {LOAD}; BRX R4; {STORE}", "UR4 UR4"),
        (f"R2UR UR6, R0; R2UR UR7, R1; {STORE}", "UR6"),
        (f"ULDC.64 UR4, c[0x0][0x160]; ULDC.64 UR6, {USUAL}; {LOAD}; MOV R0, UR4; MOV R1, UR5", "UR6"),
        (f"ULDC.64 UR4, {USUAL}\n{LOAD}\nUMOV UR4, 0x1\nULDC.64 UR6, {USUAL}\n{LOAD}\nMOV R0, UR4", "UR4 UR6"),
        (f"ULDC.64 UR4, {USUAL}; @P0 BRA far; UMOV UR4, 0x1; EXIT; far: {LOAD}", "UR4"),
        (f"/*0000*/ ULDC.64 UR10, {USUAL} ;\n/*0010*/ {STORE} ;", "UR10"),
        ("/*0000*/ LDG.E R9, [R2.64] ; /* 0x0000002402177981 */\n/* 0x000ea2000c1e1900 */", "UR36"),
        (f"/*0000*/ {STORE} ; /* 0x0000002402177981 */\n/* 0x000ea2000c1e1900 */", "UR36"),
        (f"/*0000*/ {LOAD} ; /* 0x0000002402177981 */", "UR36"),
    ],
)
def test_it_comes_from_the_code_around(text, expected):
    assert descriptors(text) == expected.split()


def test_an_edit_keeps_it_and_cannot_invent_it():
    target = find_target("sm80")
    edited = assemble_one(target, STORE, Context(), base=word_of(f"{LOAD} {{desc=UR12}}"))
    assert decode_one(target, edited.data).exact.endswith("{desc=UR12}")
    with pytest.raises(ValueError, match="name it"):
        assemble_one(target, STORE, Context(), base=word_of("NOP"))


@pytest.mark.parametrize("arch", ["sm75", "sm90", "sm120"])
def test_other_generations_have_none(arch):
    assert not any(variant.unprinted_operand for variant in find_target(arch).variants)
