"""One tiny bad description for each rule, and the rules on the real ones."""

import pytest
from isaview.isa.errors import DescriptionError, UserError
from isaview.isa.target import Target, all_targets, find_target

OPCODE = "op opcode 31:8 = 1"


def variant(key="ADD", fields=(OPCODE, "a operand 7:0"), syntax="{mnemonic} {a}", more=""):
    return f'[variants.{key}]\nmnemonic = "{key}"\nsize = 4\nfields = {list(fields)}\nsyntax = "{syntax}"\n{more}\n'


@pytest.mark.parametrize(
    ("description", "complaint"),
    [
        (variant(fields=[OPCODE, "a operand 5:0"]), "no field owns bits 7:6"),
        (variant(fields=[OPCODE, "a operand 8:0"]), "a takes bit 8 a second time"),
        (variant(fields=[OPCODE, "a operand 7:0,3"]), "the slices of a overlap"),
        (variant(fields=[OPCODE, "a operand 32,7:0"]), "bit 32, beyond"),
        (variant(fields=[OPCODE, "a operand 0:7"]), "high:low"),
        (variant(fields=[OPCODE, "a operand 7:0 = 256"]), "does not fit"),
        (variant(fields=[OPCODE, "a operand 7:0 vgpr"]), "no type 'vgpr'"),
        (variant(fields=[OPCODE, "a thing 7:0"]), "'thing' is not a valid Role"),
        (variant(syntax="{b}"), "no field 'b'"),
        (variant(syntax="<{a}"), "never closed"),
        (variant(syntax="{a}>"), "stray"),
        (variant(more='format = "VOP9"'), "no format 'VOP9'"),
        (variant(more="sintax = 1"), "'sintax' is not part of a description"),
        (variant() + variant("SUB"), "overlaps SUB"),
    ],
)
def test_a_bad_description_is_refused_by_file_and_variant(toy, description, complaint):
    with pytest.raises(DescriptionError) as refusal:
        _ = toy(math=description).variants
    assert str(refusal.value).startswith("toy/math.toml: ADD: ")
    assert complaint in str(refusal.value)


def test_an_overlap_between_files_is_refused(toy):
    wider = variant("SUB", ["op opcode 31:9 = 0", "a operand 8:0"])
    with pytest.raises(DescriptionError, match="overlaps"):
        _ = toy(one=variant(), other=wider).variants


def test_a_declared_overlap_orders_the_candidates(toy):
    target = toy(math=variant(more='after = ["SUB"]') + variant("SUB"))
    assert [found.key for found in target.candidates(0x100)] == ["SUB", "ADD"]


def test_a_target_extends_another_by_its_differences(toy):
    toy("old", math=variant() + variant("SUB", ["op opcode 31:8 = 2", "a operand 7:0"]))
    new = toy(
        "new", 'extends = "old"', math='remove = ["SUB"]\n' + variant("MUL", ["op opcode 31:8 = 2", "a operand 7:0"])
    )
    assert new.mnemonics == ["ADD", "MUL"]


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_shipped_descriptions_load_and_match_their_index(target):
    assert len({variant.key for variant in target.variants}) == len(target.variants)
    assert target.index == target.summarise()


def test_a_word_loads_only_its_own_file(monkeypatch):
    target = Target(find_target("sm90").folder)
    read = []
    original = type(target.folder).read_text
    monkeypatch.setattr(
        type(target.folder), "read_text", lambda path, **how: read.append(path.name) or original(path, **how)
    )
    assert target.candidates(0x238)[0].mnemonic == "I2I"
    assert sorted(read) == ["I2I.toml", "common.toml", "index.tsv", "types.toml"]


@pytest.mark.parametrize(
    ("name", "target"),
    [
        *[(name, "sm90") for name in ("SM90", "sm_90", "sm_90a", "H100")],
        *[(name, "sm100") for name in ("sm_100", "sm_100a", "SM_100F", "b200")],
        *[(name, "vega") for name in ("gfx900", "gfx902", "gfx909", "GFX90C")],
        *[("vega20", "gfx906"), ("MI200", "gfx90a"), ("mi300", "gfx942"), ("rv770", "r700"), ("Latte", "r700")],
    ],
)
def test_targets_answer_to_their_other_names(name, target):
    assert find_target(name).id == target


def test_an_unknown_target_lists_the_known_ones():
    with pytest.raises(UserError, match=r"sm_86.*sm90, sm100, vega"):
        find_target("sm_86")
