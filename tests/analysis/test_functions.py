"""What each family's code means for flow, values and waits."""

from dataclasses import replace

import pytest
from isaview.analysis.waits import UNLISTED
from isaview.objects.metadata.model import Metadata


def waited(function, line):
    return {wait.counter: list(wait.lines) for wait in function.waits.at(line)}


def control(wait="------", write="-", stall=2):
    return f"[B{wait}:R-:W{write}:-:S{stall:02}] "


def load(register, barrier):
    return f"{control(write=barrier)}LDS {register}, [R0]"


def use(register, wait):
    return f"{control(wait)}FADD R9, {register}, R9"


def test_padding_is_in_no_block_loop_or_mix(assemble):
    function = assemble("sm90", "NOP|MOV R0, R1|EXIT|end:|BRA end|NOP|NOP")
    assert (len(function.blocks), function.loops) == (1, [])
    assert function.counts.mix == {"NOP": 1, "MOV": 1, "EXIT": 1}


def test_a_loop_counts_its_spills_and_stalls(assemble):
    body = ["LDL R2, [R1]", "LDS R3, [R0]", "STL [R1], R3", "@P0 BRA top"]
    [loop] = assemble("sm90", "top:|" + "|".join(control(stall=5) + line for line in body) + "|EXIT").loops
    counts = loop.counts
    assert (counts.loads, counts.stores, counts.spill_loads, counts.spill_stores, counts.issue_cycles) == (
        2,
        1,
        1,
        1,
        20,
    )


def test_a_wait_follows_the_back_edge(assemble):
    function = assemble("sm90", f"{load('R2', 0)}|top:|{use('R2', '0-----')}|{load('R2', 0)}|@P0 BRA top|EXIT")
    assert waited(function, 1) == {"SB0": [0, 2]}
    assert function.waits.outstanding(4)["SB0:any"] == {2: 0}


def test_a_wait_ignores_the_other_arm(assemble):
    text = f"{load('R2', 1)}|@P0 BRA other|{use('R2', '-1----')}|{load('R3', 1)}|EXIT|other:|{use('R2', '-1----')}|EXIT"
    assert waited(assemble("sm90", text), 5) == {"SB1": [0]}


def test_depbar_waits_for_the_older_group_and_its_copies(assemble):
    copy, commit = control() + "LDGSTS.E [R0], desc[UR4][R2.64]", control(write=0) + "LDGDEPBAR"
    waits = [f"{control()}DEPBAR.LE SB0, {count}" for count in ("0x1", "0x0")]
    function = assemble("sm90", "|".join([copy, copy, commit, copy, commit, *waits, "EXIT"]))
    assert (waited(function, 5), waited(function, 6)) == ({"SB0": [0, 1, 2]}, {"SB0": [3, 4]})


def test_wgmma_groups(assemble):
    mma = control() + "HGMMA.64x8x16.F32 R24, gdesc[UR12], R24"
    function = assemble("sm90", f"{mma}|{mma}, gsb0|{mma}, gsb0|{control()}WARPGROUP.DEPBAR.LE gsb0, 0x1|EXIT")
    assert waited(function, 3) == {"gsb0": [0, 1]}


def test_values_and_waits_return_to_their_own_call(assemble):
    call = control() + "CALL.REL.NOINC sub"
    sites = [f"{load('R2', 0)}|{call}|{use('R2', '0-----')}"] * 2
    function = assemble(
        "sm90", "|".join([*sites, "EXIT", "sub:", control() + "MOV R9, R2", control() + "RET.REL.NODEC R4 0x0"])
    )
    assert (waited(function, 2), waited(function, 5)) == ({"SB0": [0]}, {"SB0": [3]})
    assert function.readers(0, "R2").lines == (2, 7)
    assert function.writers(5, "R2").lines == (3,)
    assert function.writers(7, "R2").lines == (0, 3)
    assert function.writers(5, "R9").lines == (7,)


def test_a_guarded_write_keeps_the_old_value(assemble):
    function = assemble("sm90", "MOV R2, 0x1|MOV R2, 0x2|@P0 MOV R2, 0x3|MOV R4, R2|EXIT")
    assert function.writers(3, "r2") == ((1, 2), False, True)
    assert function.readers(0, "R2").lines == ()


def test_a_call_that_only_leaves_a_loop_is_a_jump(assemble):
    function = assemble("sm86", "top:|MOV R0, R1|@P0 CALL.REL.NOINC out|BRA top|out:|EXIT")
    assert ([block.successors for block in function.blocks], function.calls) == ([(2, 1), (0,), ()], {})


def test_a_call_to_a_subroutine_without_a_symbol_is_a_call(assemble):
    function = assemble("sm103", "MOV R12, 0x20|CALL.REL.NOINC sub|EXIT|sub:|RET.REL.NODEC R12 0x0")
    function = replace(function, metadata=type("OfKernel", (Metadata,), {"is_kernel": True})())
    assert ([block.successors for block in function.blocks], list(function.calls)) == ([(1,), (), ()], [1])


def test_an_unresolved_jump_leaves_doubt(assemble):
    function = assemble("sm90", f"{load('R2', 0)}|BRX R4 0x0|{use('R2', '0-----')}|EXIT")
    assert function.flow.transfers[1].is_unresolved
    assert not (function.waits.at(2)[0].is_certain or function.liveness.is_certain(0) or function.readers(0, "R2")[2])


def test_counters_in_and_out_of_order(assemble):
    loads = "global_load_dword v1, v0, s[0:1]|" * 2 + "s_load_dword s4, s[0:1], 0|ds_read_b32 v3, v0"
    waits = "s_waitcnt vmcnt(1) lgkmcnt(1)|s_waitcnt vmcnt(0) lgkmcnt(0)"
    function = assemble("vega", f"{loads}|ds_read_b32 v4, v0|{waits}|s_endpgm")
    assert waited(function, 5) == {"vmcnt": [0], "lgkmcnt": [3]}
    assert waited(function, 6) == {"vmcnt": [1], "lgkmcnt": [2, 4]}


def test_a_count_holds_only_if_it_does_on_every_path(assemble):
    load = "global_load_dword v1, v0, s[0:1]"
    function = assemble(
        "vega", f"{load}|s_cbranch_scc1 skip|{load}|skip:|s_waitcnt vmcnt(1)|s_waitcnt vmcnt(0)|s_endpgm"
    )
    assert (waited(function, 3), waited(function, 4)) == ({"vmcnt": []}, {"vmcnt": [0, 2]})


def test_too_much_unfinished_work_is_not_certain(assemble):
    function = assemble("vega", "global_store_dword v0, v1, s[0:1]|" * 600 + "s_waitcnt vmcnt(0)|s_endpgm")
    assert UNLISTED in function.waits.outstanding(599)["vmcnt"]
    assert not function.waits.at(600)[0].is_certain


@pytest.mark.parametrize("spill", ["", "v_writelane_b32 v9, s4, 0|s_mov_b32 s4, 0|v_readlane_b32 s4, v9, 0|"])
def test_lanes_that_are_off_keep_their_value(assemble, spill):
    text = f"v_mov_b32 v1, 1|s_and_saveexec_b64 s[4:5], vcc|v_mov_b32 v1, 2|v_mov_b32 v2, v1|{spill}"
    function = assemble("vega", f"{text}s_or_b64 exec, exec, s[4:5]|v_mov_b32 v3, v1|s_endpgm")
    assert function.writers(3, "v1") == ((2,), False, True)
    assert function.writers(len(function) - 2, "v1") == ((0, 2), False, True)


def test_both_arms_together_replace_a_value(assemble):
    first = "s_and_saveexec_b64 s[4:5], vcc|s_xor_b64 s[4:5], exec, s[4:5]|s_cbranch_execz else|v_mov_b32 v1, 2"
    second = (
        "else:|s_andn2_saveexec_b64 s[4:5], s[4:5]|s_cbranch_execz end|v_mov_b32 v1, 3|end:|s_or_b64 exec, exec, s[4:5]"
    )
    function = assemble("vega", f"v_mov_b32 v1, 1|{first}|{second}|v_mov_b32 v3, v1|s_endpgm")
    assert function.writers(9, "v1").lines == (4, 7)


def test_a_long_branch_and_a_call_through_getpc(assemble):
    def address(offset):
        return f"s_getpc_b64 s[4:5]|s_add_u32 s4, s4, {offset}|s_addc_u32 s5, s5, 0"

    call = f"{address('0x1000')}|s_cbranch_scc1 0|s_swappc_b64 s[30:31], s[4:5]"
    function = assemble("vega", f"{call}|{address('0xffffffe4')}|s_setpc_b64 s[4:5]")
    assert [call.address for call in function.calls.values()] == [0x1004]
    assert [loop.counts.instructions for loop in function.loops] == [9]


def test_r700_runs_its_clauses_and_reads_before_it_writes(assemble):
    swap = "ALU:|0 x: MOV R1.x, R1.y|y: MOV R1.y, R1.x"
    function = assemble("r700", f"LOOP_START_DX10 ADDR(3)|{swap}|LOOP_END ADDR(1)|EXP_DONE: PIX0, R1|END_OF_PROGRAM")
    [loop] = function.loops
    assert loop.counts.mix == {"ALU": 1, "MOV": 2, "LOOP_END": 1}
    assert function.writers(3, "R1.x") == ((2,), True, True)
    assert function.readers(2, "R1.x").lines == (3, 5)


def test_indexed_registers_are_not_known(assemble):
    text = (
        "v_mov_b32 v2, 0|s_set_gpr_idx_on s0, gpr_idx(DST)|v_mov_b32 v1, 1|s_set_gpr_idx_off|v_mov_b32 v3, v2|s_endpgm"
    )
    assert not assemble("vega", text).writers(4, "v2").is_certain
