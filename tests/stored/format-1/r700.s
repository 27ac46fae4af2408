    00 TEX: ADDR(12) CNT(1)
          0  SAMPLE R0.xyzw, R0.xyzw, t3, s2
    01 ALU: ADDR(14) CNT(3)
          1  w: MOV R0.w, (0x00000000, 0)
             t: FLT_TO_INT R0.z, R1.y
             .long 0x00000000, 0x00000000
    02 LOOP_START_DX10 FAIL_JUMP_ADDR(8)
    03 ALU_PUSH_BEFORE: ADDR(17) CNT(5)
          2  w: ADD_INT R0.w, R0.w, 1
          3  x: MULADD_IEEE R0.x, R0.x, (0x40200000, 2.5), R1.x
             w: SETGT_INT R1.w, R0.z, PV2.w
             .long 0x40200000, 0x00000000
          4  x: PRED_SETE_INT ____, PV3.w, 0.0f UPDATE_EXEC_MASK
    04 JUMP POP_CNT(1) ADDR(7)
    05 LOOP_BREAK ADDR(7)
    06 POP POP_CNT(1) ADDR(7)
    07 LOOP_END CF_CONST(0) PASS_JUMP_ADDR(3)
    08 ALU: ADDR(22) CNT(10)
          5  w: SETGT R0.w, (0xC2FC0000, -126.0), R0.x
             .long 0xc2fc0000, 0x00000000
          6  w: CNDE R1.w, PV5.w, 0.0f, (0x42800000, 64.0)
             .long 0x42800000, 0x00000000
          7  w: ADD R1.w, R0.x, PV6.w
             t: CNDE R0.w, R16.w, 1.0f, (0x1F800000, 5.421011e-20)
             .long 0x1f800000, 0x00000000
          8  t: EXP_IEEE R1.x, PV7.w
          9  z: ADD R0.z, -|R0.y|, 0.5f
         10  y: MUL_IEEE R0.y, R1.x, R0.w
    09 EXP_DONE: PIX0, R0.xyz1 ELEM_SIZE(3)
    END_OF_PROGRAM
    .org 0x50
    .long 0x00000000, 0x80200000, 0x00000000, 0x00000000
    .org 0x100
    .byte 0x01, 0x02, 0x03
