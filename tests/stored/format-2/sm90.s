// code for sm_90 (cubin)

// Function: _Z5shapef
// shape(float)
    [B------:R-:W-:-:S01] FFMA R4, R4, R4, 2
    [B------:R-:W-:-:S06] RET.ABS.NODEC R20 0x0
.L_x_0:
    [B------:R-:W-:Y:S00] BRA `(.L_x_0)
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP

// Function: pointer
.org 0x0
    [B------:R-:W0:-:S01] LDC R1, c[0x0][0x28]
    [B------:R-:W-:Y:S07] ULDC UR4, c[0x0][0x218]
    [B------:R-:W1:-:S01] LDC.64 R4, c[0x0][0x210]
    [B------:R-:W-:-:S01] USHF.L.U32 UR4, UR4, 0x3, URZ
    [B0-----:R-:W-:-:S01] VIADD R1, R1, 0xfffffff8
    [B------:R-:W-:-:S02] ULDC.64 UR36, c[0x0][0x208]
    [B------:R-:W-:Y:S03] ULOP3.LUT UR5, UR4, 0x8, URZ, 0xc0, !UPT
    [B------:R-:W-:-:S02] UMOV UR4, 0x0  // [relocation R_CUDA_ABS32_LO_32 __nv_static_28__9e0edb01_7_edit_cu_3a9b1fa8_choices]
    [B------:R-:W-:Y:S03] UIADD3 UR4, UP0, UR4, UR5, URZ
    [B------:R-:W-:-:S02] UMOV UR5, 0x0  // [relocation R_CUDA_ABS32_HI_32 __nv_static_28__9e0edb01_7_edit_cu_3a9b1fa8_choices]
    [B------:R-:W-:-:S01] UIADD3.X UR5, URZ, UR5, URZ, UP0, !UPT
    [B------:R-:W-:Y:S05] IMAD.U32 R6, RZ, RZ, UR4
    [B------:R-:W-:-:S01] MOV R7, UR5
    [B-1----:R0:W5:-:S05] LDG.E R4, desc[UR36][R4.64+0x4]
    [B------:R-:W5:-:S01] LDG.E.64.CONSTANT R6, desc[UR36][R6.64]
    [B------:R-:W-:-:S02] ULDC UR4, c[0x0][0x20]
    [B------:R-:W-:-:S01] IADD3 R16, P0, R1, UR4, RZ
    [B------:R-:W-:Y:S03] ULDC UR4, c[0x0][0x24]
    [B------:R-:W-:-:S02] IADD3.X R2, RZ, UR4, RZ, P0, !PT
    [B------:R-:W-:-:S02] MOV R20, 0x0  // [relocation R_CUDA_ABS32_LO_32 pointer at `(.L_return_0)]
    [B------:R-:W-:Y:S07] MOV R21, 0x0  // [relocation R_CUDA_ABS32_HI_32 pointer at `(.L_return_0)]
    [B0----5:R-:W-:-:S05] CALL.ABS.NOINC R6  // [relocation R_CUDA_ABS56_16_34 __UFT_OFFSET]
.L_return_0:
    [B------:R-:W0:-:S08] LDC R0, c[0x0][0x218]
    [B------:R-:W1:-:S01] LDC.64 R6, c[0x0][0x210]
    [B0-----:R-:W-:-:S01] ISETP.GE.AND P0, PT, R0, 0xa, PT
    [B-1----:R0:W-:Y:S12] STG.E desc[UR36][R6.64], R4
    [B------:R-:W-:-:S05] @!P0 EXIT
    [B------:R1:W-:-:S01] STL [R1], R0
    [B------:R-:W-:-:S01] UMOV UR4, 0x0  // [relocation R_CUDA_ABS32_LO_32 $str]
    [B------:R-:W-:-:S01] UMOV UR5, 0x0  // [relocation R_CUDA_ABS32_HI_32 $str]
    [B0-----:R-:W-:-:S01] IMAD.MOV.U32 R6, RZ, RZ, R16
    [B------:R-:W-:-:S01] MOV R4, UR4
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R7, RZ, RZ, R2
    [B------:R-:W-:-:S02] MOV R5, UR5
    [B------:R-:W-:-:S02] MOV R20, 0x0  // [relocation R_CUDA_ABS32_LO_32 pointer at `(.L_return_1)]
    [B------:R-:W-:Y:S07] MOV R21, 0x0  // [relocation R_CUDA_ABS32_HI_32 pointer at `(.L_return_1)]
    [B-1----:R-:W-:-:S05] CALL.ABS.NOINC 0x0  // [relocation R_CUDA_ABS55_16_34 vprintf]
.L_return_1:
    [B------:R-:W-:-:S05] EXIT
.L_x_1:
    [B------:R-:W-:Y:S00] BRA `(.L_x_1)
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP

// Function: pick
.org 0x0
.L_start:
    [B------:R-:W0:-:S08] LDC R1, c[0x0][0x28]
    [B------:R-:W1:-:S01] LDC.64 R2, c[0x0][0x210]
    [B------:R-:W-:-:S01] ULDC.64 UR6, c[0x0][0x208]
    [B------:R-:W2:-:S01] S2R R4, SR_TID.X
    [B------:R-:W-:-:S01] ULDC UR4, c[0x0][0x218]
    [B-1----:R1:W5:-:S01] LDG.E R0, desc[UR6][R2.64]
    [B------:R-:W-:-:S01] BSSY B0, `(.L_x_6)
    [B--2---:R-:W-:Y:S05] VIADD R4, R4, UR4
    [B------:R-:W-:Y:S05] SHF.L.U32 R4, R4, 0x2, RZ
    [B------:R-:W-:Y:S04] VIADD R6, R4, 0x8000
    [B------:R-:W2:-:S02] LDC R4, c[0x2][R6]  // [relocation R_CUDA_CONST_FIELD21_38 pick.const_opt.0.12-0x8000]
    [B--2---:R-:W-:Y:S04] SHF.R.S32.HI R5, RZ, 0x1f, R4
    [B------:R-:W-:-:S05] BRX R4 (.L_start - . - 0x10)  // [jump table 0: `(.L_x_2) `(.L_x_3) `(.L_x_4)]
.L_x_2:
    [B-----5:R-:W-:-:S01] FADD R4, R0, 1
    [B------:R-:W-:-:S06] BRA `(.L_x_5)
.L_x_3:
    [B-----5:R-:W-:-:S01] FMUL R4, R0, R0
    [B------:R-:W-:-:S06] BRA `(.L_x_5)
.L_x_4:
    [B-----5:R-:W-:Y:S13] FSETP.GEU.AND P0, PT, R0, -126, PT
    [B------:R-:W-:Y:S04] @!P0 FMUL R0, R0, 0.5
    [B------:R-:W2:-:S02] MUFU.EX2 R4, R0
    [B--2---:R-:W-:Y:S07] @!P0 FMUL R4, R4, R4
.L_x_5:
    [B------:R-:W-:-:S05] BSYNC B0
.L_x_6:
    [B------:R-:W-:-:S01] ULDC UR4, c[0x0][0x218]
    [B------:R2:W-:-:S01] STG.E desc[UR6][R2.64+0x4], R4
    [B------:R-:W-:Y:S06] USHF.L.U32 UR4, UR4, 0x2, URZ
    [B------:R-:W-:Y:S05] IMAD.U32 R0, RZ, RZ, UR4
    [B------:R-:W-:Y:S06] IADD3 R0, R0, 0x8000, RZ
    [B------:R-:W3:-:S02] LDC R0, c[0x2][R0]  // [relocation R_CUDA_CONST_FIELD21_38 pick.const_opt.12.28-0x8000]
    [B---3--:R-:W-:Y:S13] R2UR UR4, R0
    [B------:R-:W-:Y:S10] USHF.R.S32.HI UR5, URZ, 0x1f, UR4
    [B------:R-:W-:-:S02] BRXU UR4 (.L_start - . - 0x10)  // [jump table 1: `(.L_x_7) `(.L_x_8) `(.L_x_9) `(.L_x_7)]
.L_x_7:
    [B------:R-:W-:-:S01] FADD R5, R4, 2
    [B------:R-:W-:-:S06] BRA `(.L_x_10)
.L_x_8:
    [B------:R-:W-:-:S01] FMUL R0, R4.reuse, 16777216
    [B------:R-:W-:Y:S04] FSETP.GEU.AND P0, PT, |R4|, 1.175494350822287508e-38, PT
    [B------:R-:W-:Y:S04] FSEL R0, R0, R4, !P0
    [B------:R-:W3:-:S05] MUFU.SQRT R5, R0
    [B---3--:R-:W-:-:S01] @!P0 FMUL R5, R5, 0.000244140625
    [B------:R-:W-:-:S06] BRA `(.L_x_10)
.L_x_9:
    [B------:R-:W-:Y:S13] FSETP.GEU.AND P0, PT, |R4|, 1.175494350822287508e-38, PT
    [B--2---:R-:W-:Y:S04] @!P0 FMUL R4, R4, 16777216
    [B------:R-:W2:-:S02] MUFU.LG2 R5, R4
    [B--2---:R-:W-:Y:S07] @!P0 FADD R5, R5, -24
.L_x_10:
    [B------:R-:W-:-:S01] STG.E desc[UR6][R2.64+0x8], R5
    [B------:R-:W-:-:S05] EXIT
.L_x_11:
    [B------:R-:W-:Y:S00] BRA `(.L_x_11)
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP

// Function: loop
.org 0x0
    [B------:R-:W0:-:S01] LDC R1, c[0x0][0x28]
    [B------:R-:W1:-:S01] S2R R2, SR_TID.X
    [B------:R-:W-:-:S01] ULDC UR4, c[0x0][0x220]
    [B------:R-:W-:-:S01] ULDC.64 UR36, c[0x0][0x208]
    [B------:R-:W-:-:S01] BSSY B0, `(.L_x_14)
    [B------:R-:W-:-:S01] ISETP.LE.AND P0, PT, RZ, UR4, PT
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R4, RZ, RZ, RZ
    [B-1----:R-:W-:Y:S13] ISETP.GE.AND P1, PT, R2, UR4, PT
    [B------:R-:W-:-:S05] @P1 BRA `(.L_x_13)
    [B------:R-:W1:-:S01] LDC.64 R6, c[0x0][0x210]
    [B------:R-:W-:-:S01] HFMA2.MMA R4, -RZ, RZ, 0, 0
    [B------:R-:W-:-:S01] MOV R0, R2
    [B01----:R-:W-:Y:S09] IMAD.WIDE R6, R2, 0x4, R6
.L_x_12:
    [B------:R0:W2:-:S01] LDG.E R3, desc[UR36][R6.64]
    [B------:R-:W-:Y:S05] VIADD R0, R0, 0x40
    [B------:R-:W-:-:S02] ISETP.GE.AND P1, PT, R0, UR4, PT
    [B0-----:R-:W-:Y:S04] IADD3 R6, P2, R6, 0x100, RZ
    [B------:R-:W-:-:S01] IADD3.X R7, RZ, R7, RZ, P2, !PT
    [B--2---:R-:W-:Y:S06] FFMA R4, R3, 3, R4
    [B------:R-:W-:-:S05] @!P1 BRA `(.L_x_12)
.L_x_13:
    [B------:R-:W-:-:S05] BSYNC B0
.L_x_14:
    [B------:R-:W-:-:S05] @!P0 EXIT
    [B------:R-:W-:-:S01] BAR.SYNC.DEFER_BLOCKING 0x0
    [B------:R-:W-:-:S02] MOV R20, 0x0  // [relocation R_CUDA_ABS32_LO_32 loop at `(.L_return_2)]
    [B------:R-:W-:Y:S03] MOV R21, 0x0  // [relocation R_CUDA_ABS32_HI_32 loop at `(.L_return_2)]
    [B------:R1:W2:-:S04] SHFL.BFLY PT, R17, R4, 0x1, 0x1f
    [B012---:R-:W-:-:S05] CALL.ABS.NOINC 0x0  // [relocation R_CUDA_ABS55_16_34 _Z5twicef]
.L_return_2:
    [B------:R-:W0:-:S01] LDC.64 R6, c[0x0][0x218]
    [B------:R-:W-:-:S01] UMOV UR4, 0x0  // [relocation R_CUDA_ABS32_LO_32 total]
    [B------:R-:W-:-:S01] UMOV UR5, 0x0  // [relocation R_CUDA_ABS32_HI_32 total]
    [B------:R-:W-:Y:S05] FADD R4, R17, R4
    [B------:R-:W1:-:S01] LDC R5, c[0x0][0x220]
    [B0-----:R-:W-:-:S01] IMAD.WIDE.U32 R2, R2, 0x4, R6
    [B------:R-:W-:-:S02] MOV R6, UR4
    [B------:R-:W-:-:S02] MOV R7, UR5
    [B------:R-:W-:-:S04] STG.E desc[UR36][R2.64], R4
    [B-1----:R-:W-:-:S01] STG.E desc[UR36][R6.64], R5
    [B------:R-:W-:-:S05] EXIT
.L_x_15:
    [B------:R-:W-:Y:S00] BRA `(.L_x_15)
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
    [B------:R-:W-:Y:S00] NOP
