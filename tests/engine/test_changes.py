"""Comparing two targets: what is found, how it is said, and whether the reference tools agree."""

import shutil
from importlib.metadata import PackageNotFoundError
from itertools import pairwise

import pytest
from isaview.editing.changes.findings import instruction_finding, summaries
from isaview.editing.changes.instructions import instruction_change, target_changes
from isaview.isa.target import Target, all_targets, find_target

from tests.engine.reference_verdicts import alike_verdicts, unproven_differences

# AMD's generations differ in thousands of ways, too many to ask LLVM about here: `reference_verdicts.py` can.
NEIGHBOURS = [
    (before, after)
    for before, after in pairwise(sorted(all_targets(), key=lambda target: target.family))
    if before.family == after.family and (before.family != "amdgpu" or before.generation == after.generation)
]
ODD_RUNS = "refuses runs of vector registers that start at an odd number"


def compared(before, after, mnemonic):
    return instruction_change(find_target(before), find_target(after), mnemonic)


@pytest.mark.parametrize(
    ("before", "after", "mnemonic", "key", "expected"),
    [
        ("sm90", "sm100", "IMAD", "IMAD_R_R_R_R", ["requires bit 76 to be 0"]),
        ("sm100", "sm90", "IMAD", "IMAD_R_R_R_R", ["no longer requires bit 76 to be 0"]),
        ("sm90", "sm100", "I2I", "I2I_R_UR", ["moves `URZ` from 63 to 255"]),
        ("sm100", "sm90", "I2I", "I2I_R_UR", ["moves `URZ` from 255 to 63"]),
        ("sm90", "sm100", "IADD3", "IADD3_R_R_R_R", ["requires bit 76 to be 0", "spells out Pu and Pv"]),
        ("sm75", "sm80", "LDSM", "LDSM_R_R_I", ["prints `-0x1` for `0xffffff`"]),
        ("gfx906", "gfx90a", "v_add_f64", "v_add_f64_e64", [ODD_RUNS]),
        ("gfx906", "gfx90a", "v_mov_b32", "v_mov_b32_e32", ["refuses `src_lds_direct`"]),
        ("gfx90a", "gfx942", "v_mfma_f32_32x32x1f32", "v_mfma_f32_32x32x1f32", ["changes the name"]),
    ],
)
def test_a_variant_has_just_its_differences(before, after, mnemonic, key, expected):
    found = next(pair for pair in compared(before, after, mnemonic).changed if pair.before.key == key)
    assert [difference.summary for difference in found.differences] == expected


def test_a_wide_operand_gains_its_new_names():
    (difference,) = compared("gfx90a", "gfx942", "s_getreg_b32").changed[0].differences
    assert "hwreg(HW_REG_XCC_ID)" in difference.field.values_added


def test_a_variant_whose_key_has_changed_is_neither_removed_nor_added():
    alike = {pair.before.key: pair.after.key for pair in compared("sm90", "sm100", "I2FP").same}
    assert alike["I2FP_R_R"] == "I2FP_F32_R_R"
    change = compared("sm90", "sm100", "IADD3")
    assert not change.added
    assert all("c" in variant.signature for variant in change.removed)


def test_the_finding_names_what_the_removed_variants_share():
    sides = find_target("sm90"), find_target("sm100")
    finding = instruction_finding(*sides, instruction_change(*sides, "IADD3"))
    assert finding.startswith("SM100 drops the constant operands")


def test_the_way_back_has_the_opposite_verdicts():
    before, after = find_target("gfx90a"), find_target("gfx942")
    opposite = {"added": "removed", "removed": "added", "same": "same", "changed": "changed"}
    forth = {(change.mnemonic, opposite[change.status]) for change in target_changes(before, after)}
    assert forth == {(change.mnemonic_before, change.status) for change in target_changes(after, before)}


def test_targets_of_two_families_share_no_instruction():
    changes = target_changes(find_target("sm90"), find_target("r700"))
    assert sorted(change.status for change in changes if change.mnemonic == "MOV") == ["added", "removed"]


TOY = """
[types]
reg = { kind = "Register", prefix = "r" }
mode = { values = ["", ".a", ".b", ".c"] }
apart = { allow = "xxxx" }
number = { kind = "Integer" }

[variants.op]
mnemonic = "op"
size = 2
confirmed = true
syntax = "{mnemonic}{M} {A}, {N}"
legal = ["M,A:apart"]
fields = ["OP opcode 15:12 = 1", "U unused 11:8", "N operand 7:4 number", "M modifier 3:2 mode", "A operand 1:0 reg"]
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("mode", "renamed", []),
        ('values = ["", ".a", ".b", ".c"]', 'rows = { 00 = "", 01 = ".a", 10 = ".b", 11 = ".c" }', []),
        ('"xxxx"', '"0xxx 1xxx"', []),
        ("variants.op", "variants.other_key", []),
        ('"xxxx"', '"0xxx 10xx 110x 1110"', ["allows fewer combinations of M and A"]),
        (', ".c"]', "]", ["drops `.c`"]),
        ('".a", ".b"', '".b", ".a"', ["renumbers the values of M"]),
        ('"Integer"', '"Integer", signed = true', ["encodes N differently"]),
        ("U unused", "U fixed", ["requires bits 11:8 to be 0"]),
        ('11:8"', '11:8 = 2"', ["fills the unprinted bit 9 with 0x1 in place of 0x0"]),
        ("{A}, {N}", "{A}, [{N}]", ["spells out `[`", "spells out `]`"]),
        ("{A}, {N}", "{A}<, {N}>", ["may leave out N"]),
        ('11:8", "N operand 7:4', '7:4", "N operand 11:8', ["moves N to bits 11:8"]),
        ("= 1", "= 2", ["changes the opcode"]),
    ],
)
def test_each_part_of_a_description_counts_and_no_name_does(tmp_path, old, new, expected):
    targets = []
    for name, text in (("before", TOY), ("after", TOY.replace(old, new))):
        (tmp_path / name).mkdir()
        (tmp_path / name / "target.toml").write_text(f'name = "{name}"\nproduct = ""\nvendor = ""\nfamily = "sass"\n')
        (tmp_path / name / "op.toml").write_text(text)
        targets.append(Target(tmp_path / name))
    assert list(summaries(*targets, instruction_change(*targets, "op"))) == expected


def test_an_instruction_is_followed_into_a_format_that_replaces_its_own():
    targets = find_target("vega"), find_target("gfx1200")
    for name in ("global_load_ubyte", "global_load_dword"):  # the second shares what was found for a like variant
        change = instruction_change(*targets, name)
        [pair] = change.changed
        assert {"changes the name", "takes 12 bytes in place of 8", "moves VADDR to bits 71:64"} <= {
            difference.summary for difference in pair.differences
        }
        for difference in pair.differences:
            for variant, word in zip((pair.before, pair.after), difference.witness, strict=True):
                assert word & variant.opcode_mask == variant.match & variant.opcode_mask


# The definitions and the tools disagree on these words, whatever they are compared with.
KNOWN_GAPS = {"buffer_wbinvl1", "buffer_wbinvl1_vol"}


@pytest.mark.parametrize(("before", "after"), NEIGHBOURS, ids=lambda target: target.id)
def test_the_reference_tool_bears_out_the_verdicts(before, after):
    if before.family == "amdgpu" and not shutil.which("llvm-mc-22"):
        pytest.skip("needs Debian's llvm-22")
    try:
        verdicts = alike_verdicts(before, after, count=4, step=3)
    except PackageNotFoundError:
        pytest.skip("nvdisasm is not installed: run `make tools`")
    assert sum(old is not None for _, _, old, _ in verdicts) > len(verdicts) / 2
    assert [verdict for verdict in verdicts if verdict[2] != verdict[3]] == []
    _, unproven = unproven_differences(before, after)
    assert {pair.after.key for pair, _, _ in unproven if pair.after.confirmed} <= KNOWN_GAPS


@pytest.mark.parametrize(("mnemonic", "had_it"), [("v_pk_max_i16", True), ("v_pk_lshlrev_b16", False)])
def test_an_opcode_that_swaps_its_sources_does_not_lose_what_it_never_took(mnemonic, had_it):
    [pair] = compared("gfx908", "gfx1200", mnemonic).changed
    [source] = [found.field for found in pair.differences if found.field and found.field.name == "SRC0"]
    assert ("src_lds_direct" in source.values_removed) == had_it
