"""An instruction's other names lead to it on every target."""

import isaview
import pytest
import rtoml
from isaview.editing.changes.instructions import instruction_change
from isaview.isa.target import DATA, all_targets, find_target

NAMES = [line.split() for line in rtoml.load(DATA / "amdgpu" / "renamed.toml")["names"]]


def test_every_name_exists_and_no_target_has_two_for_one_instruction():
    targets = [set(target.mnemonics) for target in all_targets() if target.family == "amdgpu"]
    assert [name for names in NAMES for name in names if not any(name in own for own in targets)] == []
    assert [names for names in NAMES if any(len(own.intersection(names)) > 1 for own in targets)] == []


@pytest.mark.parametrize(
    ("arch", "text", "hint"),
    [
        ("vega", "global_load_b32 v0, v[0:1], off", "named global_load_dword"),
        ("gfx1100", "v_addc_co_u32 v0, vcc, v1, v2, vcc", "named v_add_co_ci_u32"),
        ("gfx1200", "DS_CMPST_B32 v0, v1, v2", "named ds_cmpstore_b32, and the two data operands have changed places"),
    ],
)
def test_another_generations_name_gets_a_hint(arch, text, hint):
    assert hint in isaview.encode(arch, text)[0].error


def test_a_comparison_follows_a_chain_of_names():
    change = instruction_change(find_target("gfx1030"), find_target("gfx1200"), "global_atomic_fmin")
    assert (change.mnemonic, change.status) == ("global_atomic_min_num_f32", "changed")
