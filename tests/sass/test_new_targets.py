"""`isaview derive --output` starts a folder for an SM that is not shipped."""

import pytest
from isaview.codec.registry import part_of
from isaview.derive.new_targets import NewTargets
from isaview.derive.tools import derive
from isaview.isa.errors import UserError
from isaview.isa.target import find_target


def test_any_sm_gets_a_folder_with_its_familys_shared_file(tmp_path):
    target = part_of(NewTargets, find_target("sm90")).start("SM_120", tmp_path)
    assert (target.id, target.name, target.family) == ("sm120", "SM120", "sass")
    assert (tmp_path / "sm120/common.toml").is_file()


def test_another_familys_gpu_is_refused(tmp_path):
    with pytest.raises(UserError, match="--output is for NVIDIA targets, named like sm120"):
        derive("gfx1100", tmp_path)
