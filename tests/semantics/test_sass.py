"""SASS's definitions: that all of them run, what the machine does around them, and that they agree with references."""

import re
import shutil
from importlib.metadata import PackageNotFoundError
from random import Random

import isaview
import pytest
from isaview.codec.api import decode
from isaview.codec.registry import part_of
from isaview.derive.random_functions import random_dword
from isaview.families.sass.derive.ptx import architectures
from isaview.families.sass.derive.semantics import measure_forms, measure_products, measure_semantics
from isaview.isa.fields import Role
from isaview.isa.notes import cited_note
from isaview.isa.target import all_targets, find_target
from isaview.semantics.machine import Machine
from isaview.semantics.run import run

TARGETS = [target for target in all_targets() if target.family == "sass"]
LONE_LANE = {"ACTIVE": [1] + [0] * 31}
ONES = 0xFFFFFFFF
# An instruction of these categories needs more than a warp's registers. Matrix products have tests of their own.
BEYOND_REGISTERS = {"memory", "atomic", "async", "cache", "texture", "graphics", "sync", "flow", "system", "matrix"}
CANNOT_RUN = {
    "IMUL UCLEA CSMTEST __HIR0X1C0 __HIR0X1D0": "nothing documents what it computes",
}
# Why a word that the compiler emits may stop.
KNOWN_STOPS = "reads memory|random bits .RS uses|marks an element as out of bounds"


def run_word(target, word, random):
    """Its stop, if it is legal and has one. It may touch only the registers that nvdisasm's life ranges give it."""
    [line] = decode(target, word.to_bytes(16, "little"))
    if line.has_error:
        return None
    given = {name: random.getrandbits(1) if "P" in name else random_dword(random) for name in line.reads or ()}
    indices = dict.fromkeys(re.findall(r"\]\[(U?R\d+)", line.text), 16)  # of constants
    result = run(target, [line], given | indices | LONE_LANE)
    if not result.stop:
        assert not [name for name in result.assumed if re.match(r"U?[RP]\d", name)], line.text
        assert result.written.keys() <= {*line.writes, "ACTIVE"}, line.text
    return result.stop and result.stop.message


def scrambled(variant, random):
    word = variant.example
    for field in variant.fields:
        if field.role in (Role.MODIFIER, Role.OPERAND) and random.random() < 0.4:
            word = word & ~field.bits.mask | field.bits.deposit(random.getrandbits(field.bits.width))
    return word


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.id)
def test_every_register_only_instruction_runs(target):
    machine, random = part_of(Machine, target), Random(target.id)
    for mnemonic in target.mnemonics:
        category = cited_note(target, mnemonic).category
        definition = machine.definitions.find(target, mnemonic)
        if not definition or definition.place.startswith("matrix.toml"):
            assert category in BEYOND_REGISTERS, mnemonic
            continue
        variants = target.variants_of(mnemonic)
        stops = {variant: run_word(target, variant.example, random) for variant in variants}
        reason = next((why for names, why in CANNOT_RUN.items() if mnemonic in names.split()), None)
        if reason:
            assert all(reason in stop for stop in stops.values())
        elif (target.id, mnemonic) not in (("sm100", "IADD"), ("sm103", "IADD")):  # there it has only the unknown .XOR
            assert None in stops.values(), stops
            assert all(re.search(KNOWN_STOPS, stop) for variant, stop in stops.items() if stop and variant.confirmed)
        for variant in random.choices(variants, k=2):
            run_word(target, scrambled(variant, random), random)


@pytest.mark.parametrize(
    ("arch", "text", "given", "wanted"),
    [
        ("sm90", "IADD3 R0, P0, P1, R1, R1, R1", {"R1": -1}, {"R0": ONES - 2, "P0": 1, "P1": 1}),
        ("sm90", "IADD3 R0, P0, R1, -RZ, RZ", {"R1": 0}, {"R0": 0, "P0": 1}),
        ("sm90", "IMAD.WIDE R0, R2, R2, c[0x0][0x210]", {"R2": -3, "C[0][528].64": 1 << 32}, {"R0": 9, "R1": 1}),
        ("sm90", "DADD R0, R2, -0.5", {"r[2:3]": 2.5}, {"R0": 0, "R1": 0x40000000}),
        ("sm90", "LDC.S8 R0, c[0x3][R1+0x1]", {"R1": 4, "c[0x3][0x4]": 0x8000}, {"R0": 0xFFFFFF80}),
        ("sm90", "FADD R0, R1, -R1", {"R1": "inf"}, {"R0": 0x7FFFFFFF}),
        ("sm90", "FADD.RM R0, R1, -R1", {"R1": 1.0}, {"R0": 0x80000000}),
        ("sm90", "FMUL.FTZ R0, R1, 0.5", {"R1": 0x80800000}, {"R0": 0x80000000}),
        ("sm90", "FMUL.D4.SAT R0, R1, 2", {"R1": 1.0}, {"R0": 0x3F000000}),
        ("sm90", "FSEL R0, R1, -|R1|, !PT", {"R1": 0x7F800001}, {"R0": 0xFF800001}),
        ("sm90", "HADD2 R0, R1.H1_H1, 1, 2", {"R1": "f16(8, 1)"}, {"R0": 0x40004200}),
        ("sm90", "MUFU.SIN R0, 0.25", {}, {"R0": 0x3F800000}),
        ("sm90", "MUFU.RCP R0, R1", {"R1": 0x80000001}, {"R0": 0xFF800000}),
        ("sm90", "MUFU.RSQ64H R0, R1", {"R1": 0x40100000}, {"R0": 0x3FE00000}),
        ("sm90", "FCHK P0, R1, R2; FCHK P1, R1, RZ", {"R1": 3.0, "R2": 7.0}, {"P0": 0, "P1": 1}),
        ("sm90", "R2P PR, R1.B1, 0x5; P2R.B3 R0, PR, R1, 0x5", {"R1": 0x600}, {"P0": 0, "P2": 1, "R0": 0x4000600}),
        ("sm90", "VIMNMX.S16x2 R0, P0, P0, R1, 0xff, !PT", {"R1": 0x10001}, {"R0": 0x100FF, "P0": 0}),
        ("sm75", "@!P0 MOV R0, 1; @P0 MOV R1, 1", {"P0": 1}, {"R1": 1}),
        ("sm120", "LDCU.64 UR4, c[0x0][0x380]; UIADD3.64 UR6, UPT, UPT, UR4, -0x1, URZ", {"c[0][0x380].64": 1 << 32},
         {"UR4": 0, "UR5": 1, "UR6": ONES, "UR7": 0}),
        ("sm120", "UFFMA UR4, UR5, UR5, 1", {"UR5": 2.0}, {"UR4": 0x40A00000}),
        ("sm100", "CS2R R2, SR_CLOCKLO; S2UR UR4, SR_CTAID.X", {"SR_CLOCKLO.64": 5 << 32 | 6, "sr_ctaid.x": 7},
         {"R2": 6, "R3": 5, "UR4": 7}),
    ],
)  # fmt: skip
def test_results(arch, text, given, wanted):
    written = isaview.run(arch, text, given)
    assert {name: value if name[0] == "U" else set(value).pop() for name, value in written.items()} == wanted


def test_a_guarded_exit_retires_its_lanes_and_the_last_one_ends_the_run():
    code = "S2R R0, SR_LANEID; ISETP.GE.AND P0, PT, R0, 4, PT; @P0 EXIT; VOTEU.ANY UR4, UPT, PT; MOV R1, 9; @!P0 EXIT"
    written = isaview.run("sm90", f"{code}; LDS R0, [R0]", {})
    assert (written["UR4"], written["R1"][3:5]) == (0xF, [9, 0])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("LDS R0, [R1]", "needs memory"),
        ("FMNMX.IS_A R0, P0, R1, R2, PT", r"what \.IS_A does"),
        ("FLO R0, P0, R1", "what it does with P0"),
        ("VIMNMX R0, R0, R2, P0 {bits 86:84=0x6}", "name P6 as a result"),
        ("DADD R0, R3, R4", "R3, which is odd"),
        ("UIADD3.64 UR62, UR4, 0x6, URZ", "reaches past UR62"),
        ("DADD R0, R2, c[0x0][0x214]", "8 aligned bytes"),
        ("F2FP.E4M3.F32.PACK_AB R0, R1, R2", "do not fit"),
        ("HADD2.F32 R0, R1, R2", "stops an H100"),
    ],
)
def test_what_is_not_known_or_would_fault_is_refused(text, reason):
    with pytest.raises(isaview.UserError, match=reason):
        isaview.run("sm90", f"[B------:R-:W0:-:S02] {text}", {})  # without a control code, encoding refuses some


@pytest.mark.parametrize(
    "text",
    [
        "IMMA.SP.168128.S8.S8 R4, R8.ROW, R12.COL, R4, R0, 0x0",
        "IMMA.SP.16864.U8.S4 R4, R8.ROW, R12.COL, R4, R0, 0x0",
        "IMMA.8832.S8.S8 R4, R8.ROW, R12.COL, R4",
        "HMMA.16816.F16.TF32 R4, R8, R12, R4",
    ],
)
def test_a_product_whose_shape_does_not_suit_its_types_is_refused(text):
    with pytest.raises(isaview.UserError, match="no product of this shape"):
        isaview.run("sm80", f"[B------:R-:W-:-:S02] {text}", {})


@pytest.mark.parametrize("name", ["RZ", "SRZ", "R254.64", "UR63", "P0.64", "R[5:4]", "c[0][0x211]"])
def test_names_that_cannot_be_set(name):
    with pytest.raises(isaview.UserError, match="not a register"):
        isaview.run("sm90", "NOP", {name: 0})


@pytest.mark.parametrize(
    ("text", "kinds"),
    [("MUFU.EX2 R0, R1", ["approximate"]), ("FMUL.FTZ R0, R1, R1", []), ("F2I.FTZ.F16.CEIL R0, R1", ["caveat"])],
)
def test_only_unsure_results_have_notes(text, kinds):
    assert [note.kind for note in isaview.run("sm90", text, {"R1": 1}).notes] == kinds


@pytest.fixture
def ptxas():
    try:
        architectures()
    except PackageNotFoundError:
        pytest.skip("ptxas is not installed: run `make tools`")


@pytest.mark.parametrize(
    ("arch", "names"), [("sm75", "BMMA HMMA IMMA MOVM"), ("sm120", "DMMA HMMA IMMA MOVM OMMA QMMA")]
)
def test_compiled_matrix_instructions_give_numpys_results(ptxas, arch, names):
    assert not measure_products(find_target(arch), Random(2), 600, used := set()).failures
    assert sorted(used) == names.split()


@pytest.mark.parametrize(
    ("arch", "text", "name", "value"),
    [
        ("sm80", "LEPC R2", "R2", [16] * 32),
        ("sm90", "LEPC R2, 0x40", "R2", [64] * 32),
        ("sm90", "ULEPC UR4", "UR4", 16),
    ],
)
def test_the_program_counter_is_the_listings(arch, text, name, value):
    written = isaview.run(arch, f"NOP\n{text}")
    assert written[name] == value
    assert len(written.notes) == 1


@pytest.mark.skipif(not shutil.which("lli-22"), reason="needs llvm-22")
@pytest.mark.parametrize(("arch", "functions", "forms"), [("sm75", 24, 60), ("sm107", 24, 150)])
def test_compiled_code_gives_the_references_results(ptxas, arch, functions, forms):
    for check, count in ((measure_semantics, functions), (measure_forms, forms)):
        figure = check(find_target(arch), Random(1), count, set())
        assert not figure.failures
        assert figure.passed > count // 2
