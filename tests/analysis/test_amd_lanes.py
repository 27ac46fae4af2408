"""What is live for a single lane where EXEC turns it off and on again."""

from pathlib import Path

import pytest
from isaview.listing.functions import Opener

ROCRAND = Path("/usr/lib/x86_64-linux-gnu/librocrand.so.1")
USE = "|global_store_dword v0, v5, s[0:1]|s_endpgm"
IF = "s_mov_b32 s3, exec_lo|v_cmpx_eq_u32 v0, v0|s_xor_b32 s3, exec_lo, s3|v_mov_b32 v5, 1"
ELSE = "|s_or_saveexec_b32 s3, s3|s_xor_b32 exec_lo, exec_lo, s3|v_mov_b32 {}, 2|s_or_b32 exec_lo, exec_lo, s3"


def live_vgprs_at_entry(function):
    return function.registers.names_in(function.liveness.occupied[0] & function.registers.files["v"])


def test_a_value_that_both_arms_write_is_not_live_before_them(assemble):
    assert live_vgprs_at_entry(assemble("gfx1030", IF + ELSE.format("v5") + USE)) == ["v0"]
    assert live_vgprs_at_entry(assemble("gfx1030", IF + ELSE.format("v6") + USE)) == ["v0", "v5"]


def test_lanes_go_off_where_exec_changes_and_not_where_it_is_saved(assemble):
    text = "s_mov_b32 s3, exec_lo|v_mov_b32 v5, 1|v_cmpx_eq_u32 v0, v0|v_mov_b32 v5, 2|s_or_b32 exec_lo, exec_lo, s3"
    function = assemble("gfx1030", text + USE)
    assert live_vgprs_at_entry(function) == ["v0"]
    assert sorted(function.writers(5, "v5").lines) == [1, 3]


@pytest.mark.skipif(not ROCRAND.exists(), reason="librocrand1 is not installed")
def test_only_the_work_items_id_is_live_as_a_kernel_starts():
    with ROCRAND.open("rb") as stream:
        for kernel in Opener("gfx1030", "normal").of_file(stream):
            written = kernel.registers.names_in(kernel.steps[0].writes)
            assert set(live_vgprs_at_entry(kernel)) <= {"v0", *written}
