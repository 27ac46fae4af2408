"""A target in another mode is another target, with the same index and some definitions changed."""

import pytest
from isaview.codec.decoder import identify
from isaview.isa.target import Target
from isaview.isa.types.base import Context

FILES = {
    "base/target.toml": 'name = "B"\nproduct = "b"\nvendor = "V"\nfamily = "amdgpu"\nmodes = ["narrow", "wide"]',
    "base/common.toml": """
        pieces = { flag = "lo" }
        types.run = { kind = "Integer", decimal = true }
        wide.pieces = { flag = "both" }
        wide.types.run = { decimal = false }
    """,
    "base/all.toml": """
        [groups.set]
        size = 4
        opcode = "OP"
        fields = ["OP opcode 31:8", "N operand 7:0 run"]
        syntax = "{mnemonic} $flag, {N}"
        opcodes = { set = 1 }
    """,
    "child/target.toml": 'name = "C"\nproduct = "c"\nvendor = "V"\nfamily = "amdgpu"\nextends = "base"',
}


@pytest.mark.parametrize("name", ["base", "child"])
def test_a_mode_changes_the_text_of_a_target_and_of_those_that_extend_it(tmp_path, name):
    for path, text in FILES.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    narrow = Target(tmp_path / name)
    wide = narrow.in_mode("wide")
    assert [identify(target, 0x110, Context())[1] for target in (wide, narrow)] == ["set both, 0x10", "set lo, 16"]
    assert (narrow.full_id, wide.full_id, wide.id) == (name, f"{name}:wide", name)
    assert wide.usual is wide.in_mode("narrow") is narrow and narrow.in_mode("wide") is wide
