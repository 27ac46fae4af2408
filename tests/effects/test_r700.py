"""What R700's instructions read and write: cases from AMD's guide, and compiled shaders against LLVM."""

import shutil
from random import Random

import pytest
from isaview.codec.api import decode
from isaview.codec.encoder import encode_one
from isaview.families.r700.derive import accuracy, llvm
from isaview.families.r700.derive.shaders import random_shader
from isaview.isa.effects import effects_for
from isaview.isa.target import find_target
from isaview.isa.types.base import Context

R700 = find_target("r700")

# The text; what it reads, besides the execute mask; what it writes; its flow, unless that is `next`. `?` is not known.
CASES = """
y: MULADD R1.y, R2.x, KC0[3].z, PV.w ; R2.x PV.w ; R1.y PV.y
z: ADD ____, -|R2.w|, PS ; R2.w PS ; PV.z
t: RECIP_IEEE R1.w, 0.5f ; ; R1.w PS
x: MOV R1.x, C4[AR.z].y ; AR.z ; R1.x PV.x
x: MOV R1.x, KC0[4][AL].y ; AL ; R1.x PV.x
x: MOV R1.x, R4[AR.x].y ; ? ; R1.x PV.x
x: MOV R1[AL].x, R4.y ; R4.y AL ; ?
y: MOVA_INT ____, R4.x ; R4.x ; AR.y PV.y
x: MOV R1.x, R2.x PRED_SEL_ONE ; R2.x PRED ; R1.x PV.x
x: PRED_SETE ____, R2.x, 0.0f UPDATE_EXEC_MASK UPDATE_PRED ; R2.x ; PV.x PRED EXEC_MASK
SAMPLE R1.z_1_, R2.yy0_, t3, s2 ; R2.y ; R1.x R1.z
SAMPLE R1[AL].xyzw, R2.xy00, t3, s2 ; R2.x R2.y AL ; ?
FETCH R1.xy__, R0.w, b130 ; R0.w ; R1.x R1.y
SEMANTIC SEM[1].xyzw, R0.x, b160 ; R0.x ; ?
SCRATCH R4.x___, R0.y FORMAT(FMT_32) BURSTCNT(1) ; ; R4.x R5.x
SCRATCH R4.x___, R0.y FORMAT(FMT_32) INDEXED ; R0.y ; R4.x
LOCAL_DS_READ R3._y_w, R1.zx ; R1.z R1.x ; R3.y R3.w
EXP: PARAM0, R2.xz01 BURSTCNT(1) ; R2.x R2.z R3.x R3.z ;
EXP_DONE: PIX0, R2.0001 END_OF_PROGRAM ; ; ; exit
EXP: PARAM0, R[AL + 2].xyzw ; ? ;
MEM_SCRATCH: WRITE_IND(16 + R1), R2._y_w ; R1.x R2.y R2.w ;
ALU_PUSH_BEFORE: ADDR(4) CNT(1) ; ;
ALU_POP_AFTER: ADDR(4) CNT(1) KCACHE0(CB0:AL+0-AL+31) ; AL ; EXEC_MASK
JUMP ADDR(4) ; ; ; branch
JUMP CND(FALSE) POP_CNT(1) ADDR(4) ; ; EXEC_MASK ; jump
POP POP_CNT(1) ; ; EXEC_MASK
LOOP_START FAIL_JUMP_ADDR(4) ; ; AL EXEC_MASK ; branch
CALL_FS ; ; ; call
RETURN ; ; ; return
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_effects_are_those_of_the_guide(case):
    text, reads, writes, flow = [*(cell.strip() for cell in case.split(";")), "next"][:4]
    encoded = encode_one(R700, text, Context())
    found = next(decode(R700, encoded.data, kind=encoded.variant.kind))
    assert found.reads is None if reads == "?" else sorted(found.reads) == sorted([*reads.split(), "EXEC_MASK"])
    assert found.writes is None if writes == "?" else sorted(found.writes) == sorted(writes.split())
    assert found.flow == flow


def test_the_walk_follows_what_the_flow_says():
    """The walk has `facts._flow`, so that a plain listing needs no table of effects. KILL has no address to follow."""
    transfers = {"jump": "jump", "call": "call", "return": "return", "end": "exit"}
    for variant in R700.variants:
        if variant.mnemonic not in ("KILL", "CALL_FS"):
            found = effects_for(R700)[variant].of(variant.default, Context())
            assert found.transfer == transfers.get(variant.facts.get("_flow"), "next"), variant


def test_a_second_result_for_a_channel_goes_to_ps():
    group = bytes.fromhex("01000000 900c4000 02000080 900c6000")
    assert [set(line.writes) for line in decode(R700, group, kind="alu")] == [{"R2.x", "PV.x"}, {"R3.x", "PS"}]


@pytest.mark.skipif(not shutil.which(llvm.PROGRAM), reason="needs Debian's llvm-22")
def test_compiled_shaders_use_the_channels_that_llvm_prints():
    random = Random(5)
    compiled = [rows for _ in range(8) if (rows := llvm.compile_shader(random_shader(random)))]
    for rows in compiled:
        lines = accuracy.listing(R700, b"".join(row.data for row in rows))
        assert set(llvm.register_disagreements(rows, lines)) == {None}
    wrong = [row._replace(text=row.text.replace(".X", ".Y")) for row in rows]
    assert any(llvm.register_disagreements(wrong, lines))
