"""The generated files: they are what the writer gives, and a target holds only its differences."""

import re
import shutil
from dataclasses import replace

import pytest
from isaview.families.sass.derive.flat import read_variants
from isaview.families.sass.derive.keys import assign_keys
from isaview.families.sass.derive.writer import keeping_descendants, write_files
from isaview.isa.target import DATA, Target, all_targets, find_target

SHIPPED = DATA / "sass"
VERSION = re.search(r"nvdisasm ([\d.]+)\.", (SHIPPED / "sm90" / "types.toml").read_text())[1]


def write_target(folder, variants, version):
    with keeping_descendants(folder, version):
        return write_files(folder, variants, version)


def texts(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.*")}


def test_writing_the_variants_again_gives_the_shipped_files(tmp_path):
    copy = shutil.copytree(SHIPPED, tmp_path / "sass")
    for target in all_targets():
        if target.family == "sass" and not target.parent:
            write_target(copy / target.id, read_variants(target), VERSION)
    assert texts(copy) == texts(SHIPPED)


@pytest.fixture
def family(tmp_path):
    """A parent and a child that both have a few of SM90's mnemonics, and those variants."""
    variants = [
        variant for variant in read_variants(find_target("sm90")) if variant.mnemonic in ("FADD", "FMUL", "LDS")
    ]
    shutil.copy(SHIPPED / "common.toml", tmp_path)
    about = (SHIPPED / "sm90" / "target.toml").read_text()
    for name, more in (("old", ""), ("new", 'extends = "old"\n')):
        (tmp_path / name).mkdir()
        (tmp_path / name / "target.toml").write_text(about + more)
        write_target(tmp_path / name, variants, VERSION)
    return tmp_path / "old", tmp_path / "new", variants


def test_a_target_holds_only_its_differences(family):
    _, new, variants = family
    assert sorted(texts(new)) == ["index.tsv", "lookalikes.txt", "target.toml"]
    first, *others = (variant for variant in variants if variant.mnemonic != "LDS")
    write_target(new, [replace(first, plain=first.plain | {"seen": 1}), *others], VERSION)
    bodies = {name: text.partition("\n")[2].strip() for name, text in texts(new).items() if name[0].isupper()}
    assert bodies == {"FADD.toml": f"[changes]\n{first.key} = {{ seen = 1 }}", "LDS.toml": 'remove = ["LDS"]'}


def test_a_change_to_a_parent_leaves_its_child_as_it_was(family):
    old, new, variants = family

    def by_definition(folder):
        return [variant.with_types_named(str) for variant in read_variants(Target(folder))]

    before = by_definition(new)
    write_target(old, [replace(variant, syntax=variant.syntax + " !") for variant in variants[1:]], VERSION)
    assert by_definition(new) == before != by_definition(old)


def test_a_released_variant_keeps_its_key_and_a_new_one_gives_way():
    target = find_target("sm86")
    released = target.variants_of("F2F")
    drafts = [variant.as_inherited_draft() for variant in read_variants(target) if variant.mnemonic == "F2F"]
    for draft in drafts:
        draft.modifiers = []  # as if the prober had put them in tables
    assign_keys(drafts)
    assert [draft.key for draft in drafts] != [variant.key for variant in released]
    wanted = drafts[0].key
    assign_keys(drafts, [replace(released[1], key=wanted), *released[2:]])
    assert [draft.key for draft in drafts[1:]] == [wanted, *(variant.key for variant in released[2:])]
    assert drafts[0].key != wanted
