"""One tiny bad definition for each rule, and the rules on the real ones."""

import pytest
from isaview.derive.index import write_index
from isaview.isa import target as loading
from isaview.isa.errors import DataError, UserError
from isaview.isa.target import Target, all_targets, find_target

OPCODE = "op opcode 31:8 = 1"


def variant(key="ADD", fields=(OPCODE, "a operand 7:0"), syntax="{mnemonic} {a}", more=""):
    return f'[variants.{key}]\nmnemonic = "{key}"\nsize = 4\nfields = {list(fields)}\nsyntax = "{syntax}"\n{more}\n'


@pytest.mark.parametrize(
    ("definition", "complaint"),
    [
        (variant(fields=[OPCODE, "a operand 5:0"]), "no field owns bits 7:6"),
        (variant(fields=[OPCODE, "a operand 8:0"]), "a takes bit 8 a second time"),
        (variant(fields=[OPCODE, "a operand 7:0,3"]), "the slices of a overlap"),
        (variant(fields=[OPCODE, "a operand 32,7:0"]), "bit 32, beyond"),
        (variant(fields=[OPCODE, "a operand 0:7"]), "high:low"),
        (variant(fields=[OPCODE, "a operand 7:0 = 256"]), "does not fit"),
        (variant(fields=[OPCODE, "a operand 7:0 vgpr"]), "no type 'vgpr'"),
        (variant(fields=[OPCODE, "a thing 7:0"]), "'thing' is not a valid Role"),
        (variant(fields=[OPCODE, "a 7:0"]), "a needs a role and bits"),
        (variant(syntax="$source"), "'source' is missing"),
        (variant(syntax="{b}"), "no field 'b'"),
        (variant(syntax="<{a}"), "never closed"),
        (variant(syntax="{a}>"), "stray"),
        (variant(more='format = "VOP9"'), "no format 'VOP9'"),
        (variant(more="sintax = 1"), "'sintax' is not part of a definition"),
        (variant() + variant("SUB"), "overlaps SUB"),
    ],
)
def test_a_bad_definition_is_refused_by_file_and_variant(toy, definition, complaint):
    with pytest.raises(DataError) as refusal:
        _ = toy(math=definition).variants
    assert str(refusal.value).startswith("toy/math.toml: ADD: ")
    assert complaint in str(refusal.value)


def test_an_overlap_between_files_is_refused(toy):
    wider = variant("SUB", ["op opcode 31:9 = 0", "a operand 8:0"])
    with pytest.raises(DataError, match="overlaps"):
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


FAMILY = """
[groups.word]
size = 4
rest = "spare"
[defaults]
format = "word"
[fields]
op = "opcode 31:24"
a = "operand 7:0 decimal = 5"
b = "operand 15:8"
[pieces]
high_b = { text = "r{b}", fields = ["b 23:16"] }
"""
ADD = """
[variants]
ADD_A = { syntax = "{mnemonic} {a}", fields = ["op = 1"] }
ADD_B = { syntax = "{mnemonic} $high_b", fields = ["op = 2", "a unused = 7"], seen = 3 }
"""


@pytest.fixture
def family(toy, tmp_path):
    (tmp_path / "common.toml").write_text(FAMILY)
    return toy


def layouts(target):
    return {v.key: [f"{f.name} {f.role} {f.bits} {f.type.name} {f.default}" for f in v.fields] for v in target.variants}


def test_a_variant_takes_the_fields_and_pieces_that_it_names(family):
    target = family(ADD=ADD)
    assert layouts(target) == {
        "ADD_A": ["a operand 7:0 decimal 5", "spare unused 23:8 hex 0", "op opcode 31:24 hex 1"],
        "ADD_B": ["a unused 7:0 hex 7", "spare unused 15:8 hex 0", "b operand 23:16 hex 0", "op opcode 31:24 hex 2"],
    }
    assert [(found.mnemonic, found.confirmed) for found in target.variants] == [("ADD", False), ("ADD", True)]


def test_a_target_redefines_a_field_and_changes_or_reorders_variants(family):
    family("old", ADD=ADD)
    changes = 'keys = ["ADD_B", "ADD_A"]\n[changes]\nADD_B = { seen = 9 }'
    new = family("new", 'extends = "old"', fields='[fields]\na = "operand 3:0"', ADD=changes)
    assert [(found.key, found.seen) for found in new.variants] == [("ADD_B", 9), ("ADD_A", 0)]
    assert layouts(new)["ADD_A"][:2] == ["a operand 3:0 hex 0", "spare unused 23:4 hex 0"]


@pytest.mark.parametrize("text", ["[changes]\nADD_C = { seen = 1 }", 'keys = ["ADD_C"]'])
def test_a_key_that_is_not_inherited_is_refused(family, text):
    family("old", ADD=ADD)
    with pytest.raises(DataError, match=r"new/ADD\.toml: .*'ADD_C' is missing"):
        _ = family("new", 'extends = "old"', ADD=text).variants


def test_an_index_lists_only_the_files_that_differ_from_the_parents(family):
    lone = '[variants.{0}]\nsyntax = "{{mnemonic}}"\nfields = ["op = {1}"]'.format
    old = family("old", ADD=ADD, SUB=lone("SUB", 3))
    new = family("new", 'extends = "old"', SUB='remove = ["SUB"]', MUL=lone("MUL", 3))
    write_index(old.folder)
    write_index(new.folder)
    assert (new.folder / "index.tsv").read_text().split("\n\n")[1:] == [
        "MUL\tff000000\t3000000\n\tMUL\tMUL\tff000000\t3000000",
        "SUB\t0\t0\n",
    ]
    assert [entry.key for entry in new.index] == ["ADD_A", "ADD_B", "MUL"]


@pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
def test_shipped_descriptions_load_and_match_their_index(target):
    assert len({variant.key for variant in target.variants}) == len(target.variants)
    assert target.index == target.summarise()


def test_a_word_loads_only_its_own_file(monkeypatch):
    target = Target(find_target("sm90").folder)
    read = []
    original = loading._read
    monkeypatch.setattr(loading, "_read", lambda folder, name: read.append(name) or original(folder, name))
    assert target.candidates(0x238)[0].mnemonic == "I2I"
    assert set(read) == {"I2I", "common", "fields", "types"}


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
    with pytest.raises(UserError, match=r"sm_70.*sm75 to sm120, vega"):
        find_target("sm_70")
