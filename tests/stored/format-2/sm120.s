// code for sm_120 (cubin)

// Function: pointer
.L_start:
    [B------:R-:W0:-:S01] LDC R1, c[0x0][0x37c]
    [B------:R-:W1:-:S07] LDCU UR4, c[0x0][0x388]
    [B------:R-:W2:-:S01] LDC.64 R2, c[0x4][0x10]
    [B0-----:R-:W-:-:S01] IADD R1, R1, -0x8
    [B------:R-:W0:-:S01] LDCU.64 UR36, c[0x0][0x358]
    [B------:R-:W-:-:S01] UMOV UR5, URZ
    [B-1----:R-:W-:Y:S04] USHF.L.U32 UR4, UR4, 0x3, URZ
    [B------:R-:W-:-:S01] ULOP3.LUT UR4, UR4, 0x8, URZ, 0xc0, !UPT
    [B------:R-:W0:-:S05] LDC.64 R4, c[0x0][0x380]
    [B--2---:R-:W-:-:S02] IADD.64 R2, R2, UR4
    [B0-----:R-:W5:-:S04] LDG.E R4, desc[UR36][R4.64+0x4]
    [B------:R0:W2:-:S01] LDG.E.CONSTANT R6, desc[UR36][R2.64]
    [B------:R-:W1:-:S01] LDCU UR4, c[0x0][0x2f8]
    [B------:R-:W1:-:S01] LDCU UR5, c[0x0][0x2fc]
    [B0-----:R-:W-:-:S01] MOV R2, R1
    [B------:R-:W-:Y:S02] HFMA2 R3, -RZ, RZ, 0, 0
    [B------:R-:W-:-:S01] HFMA2 R21, -RZ, RZ, 0, 0
    [B------:R-:W-:-:S02] MOV R20, .L_return_0 - .L_start
    [B-1----:R-:W-:-:S02] IADD.64 R16, R2, UR4
    [B--2---:R-:W0:-:S06] LDC.64 R6, c[0x2][R6]
    [B0----5:R-:W-:-:S05] CALL.REL.NOINC R6 `(.L_start)
.L_return_0:
    [B------:R-:W0:-:S08] LDC R8, c[0x0][0x388]
    [B------:R-:W1:-:S02] LDC.64 R2, c[0x0][0x380]
    [B-1----:R1:W-:-:S01] STG.E desc[UR36][R2.64], R4
    [B0-----:R-:W-:Y:S13] ISETP.GE.AND P0, PT, R8, 0xa, PT
    [B------:R-:W-:-:S05] @!P0 EXIT
    [B------:R0:W-:-:S01] STL [R1], R8
    [B------:R-:W2:-:S01] LDCU.64 UR4, c[0x4][0x18]
    [B------:R-:W-:-:S01] MOV R0, 0x0
    [B------:R-:W-:-:S01] MOV R6, R16
    [B------:R-:W-:-:S02] MOV R7, R17
    [B-1----:R0:W1:-:S01] LDC.64 R2, c[0x4][R0]
    [B--2---:R-:W-:-:S01] MOV R4, UR4
    [B------:R-:W-:Y:S07] MOV R5, UR5
    [B------:R-:W-:Y:S07] LEPC R20, `(.L_return_1)
    [B01----:R-:W-:-:S05] CALL.ABS.NOINC R2  // [listed in EIATTR_SYSCALL_OFFSETS]
.L_return_1:
    [B------:R-:W-:-:S05] EXIT
$pointer$_Z4lessf:
    [B------:R-:W-:-:S01] FADD R4, R4, -3
    [B------:R-:W-:-:S06] RET.REL.NODEC R20 `(.L_start)
$pointer$_Z5shapef:
    [B------:R-:W-:-:S01] FFMA R4, R4, R4, 2
    [B------:R-:W-:-:S06] RET.REL.NODEC R20 `(.L_start)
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
    [B------:R-:W-:Y:S00] NOP

// Function: pick
.org 0x0
.L_start_1:
    [B------:R-:W-:-:S01] LDC R1, c[0x0][0x37c]
    [B------:R-:W0:-:S07] LDCU.64 UR6, c[0x0][0x358]
    [B------:R-:W0:-:S01] LDC.64 R2, c[0x0][0x380]
    [B------:R-:W1:-:S01] S2R R4, SR_TID.X
    [B------:R-:W1:-:S01] LDCU UR4, c[0x0][0x388]
    [B0-----:R0:W5:-:S01] LDG.E R0, desc[UR6][R2.64]
    [B------:R-:W-:-:S01] BSSY.RECONVERGENT B0, `(.L_x_5)
    [B-1----:R-:W-:Y:S05] IADD R4, R4, UR4
    [B------:R-:W-:Y:S04] SHF.L.U32 R6, R4, 0x2, RZ
    [B------:R-:W1:-:S02] LDC R4, c[0x2][R6]
    [B-1----:R-:W-:Y:S04] SHF.R.S32.HI R5, RZ, 0x1f, R4
    [B------:R-:W-:-:S05] BRX R4 (.L_start_1 - . - 0x10)  // [jump table 0: `(.L_x_1) `(.L_x_2) `(.L_x_3)]
.L_x_1:
    [B-----5:R-:W-:-:S01] FADD R4, R0, 1
    [B------:R-:W-:-:S06] BRA `(.L_x_4)
.L_x_2:
    [B-----5:R-:W-:-:S01] FMUL R4, R0, R0
    [B------:R-:W-:-:S06] BRA `(.L_x_4)
.L_x_3:
    [B-----5:R-:W-:Y:S13] FSETP.GEU.AND P0, PT, R0, -126, PT
    [B------:R-:W-:Y:S04] @!P0 FMUL R0, R0, 0.5
    [B------:R-:W1:-:S02] MUFU.EX2 R4, R0
    [B-1----:R-:W-:Y:S07] @!P0 FMUL R4, R4, R4
.L_x_4:
    [B------:R-:W-:-:S01] NOP
    [B------:R-:W-:-:S05] BSYNC.RECONVERGENT B0
.L_x_5:
    [B------:R-:W1:-:S01] LDCU UR4, c[0x0][0x388]
    [B------:R2:W-:-:S01] STG.E desc[UR6][R2.64+0x4], R4
    [B-1----:R-:W-:Y:S12] USHF.L.U32 UR4, UR4, 0x2, URZ
    [B------:R-:W1:-:S02] LDCU UR4, c[0x2][UR4+0xc]
    [B-1----:R-:W-:Y:S10] USHF.R.S32.HI UR5, URZ, 0x1f, UR4
    [B------:R-:W-:-:S05] BRXU UR4 (.L_start_1 - . - 0x10)  // [jump table 1: `(.L_x_6) `(.L_x_7) `(.L_x_8) `(.L_x_6)]
.L_x_6:
    [B------:R-:W-:-:S01] FADD R5, R4, 2
    [B------:R-:W-:-:S06] BRA `(.L_x_9)
.L_x_7:
    [B------:R-:W-:-:S01] FSETP.GEU.AND P0, PT, |R4|.reuse, 1.175494350822287508e-38, PT
    [B------:R-:W-:Y:S05] FMUL R0, R4, 16777216
    [B------:R-:W-:Y:S04] FSEL R0, R0, R4, !P0
    [B------:R-:W1:-:S03] MUFU.SQRT R5, R0
    [B-1----:R-:W-:-:S01] @!P0 FMUL R5, R5, 0.000244140625
    [B------:R-:W-:-:S06] BRA `(.L_x_9)
.L_x_8:
    [B------:R-:W-:Y:S13] FSETP.GEU.AND P0, PT, |R4|, 1.175494350822287508e-38, PT
    [B--2---:R-:W-:Y:S04] @!P0 FMUL R4, R4, 16777216
    [B------:R-:W1:-:S02] MUFU.LG2 R5, R4
    [B-1----:R-:W-:Y:S07] @!P0 FADD R5, R5, -24
.L_x_9:
    [B------:R-:W-:-:S01] STG.E desc[UR6][R2.64+0x8], R5
    [B------:R-:W-:-:S05] EXIT
.L_x_10:
    [B------:R-:W-:Y:S00] BRA `(.L_x_10)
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

// Function: loop
.org 0x0
.L_start_2:
    [B------:R-:W-:-:S01] LDC R1, c[0x0][0x37c]
    [B------:R-:W0:-:S01] S2R R17, SR_TID.X
    [B------:R-:W1:-:S01] LDCU UR4, c[0x0][0x390]
    [B------:R-:W-:-:S01] BSSY.RECONVERGENT B0, `(.L_x_13)
    [B------:R-:W-:-:S01] HFMA2 R4, -RZ, RZ, 0, 0
    [B------:R-:W2:-:S01] LDCU.64 UR36, c[0x0][0x358]
    [B-1----:R-:W-:-:S01] ISETP.LE.AND P0, PT, RZ, UR4, PT
    [B0-----:R-:W-:Y:S13] ISETP.GE.AND P1, PT, R17, UR4, PT
    [B------:R-:W-:-:S05] @P1 BRA `(.L_x_12)
    [B------:R-:W0:-:S01] LDC.64 R2, c[0x0][0x380]
    [B------:R-:W-:-:S01] MOV R4, RZ
    [B------:R-:W-:-:S01] MOV R0, R17
    [B0-2---:R-:W-:Y:S07] IMAD.WIDE R2, R17, 0x4, R2
.L_x_11:
    [B------:R0:W2:-:S01] LDG.E R5, desc[UR36][R2.64]
    [B------:R-:W-:Y:S05] IADD R0, R0, 0x40
    [B------:R-:W-:-:S01] ISETP.GE.AND P1, PT, R0, UR4, PT
    [B0-----:R-:W-:-:S02] IADD.64 R2, R2, 0x100
    [B--2---:R-:W-:Y:S10] FFMA R4, R5, 3, R4
    [B------:R-:W-:-:S05] @!P1 BRA `(.L_x_11)
.L_x_12:
    [B------:R-:W-:-:S01] NOP
    [B--2---:R-:W-:-:S05] BSYNC.RECONVERGENT B0
.L_x_13:
    [B------:R-:W-:-:S05] @!P0 EXIT
    [B------:R-:W-:-:S01] BAR.SYNC.DEFER_BLOCKING 0x0
    [B------:R-:W-:Y:S05] MOV R16, .L_return_2 - .L_start_2
    [B------:R0:W1:-:S02] SHFL.BFLY PT, R2, R4, 0x1, 0x1f
    [B01----:R-:W-:-:S05] CALL.REL.NOINC `($loop$_Z5twicef)
.L_return_2:
    [B------:R-:W0:-:S01] LDC.64 R4, c[0x0][0x388]
    [B------:R-:W-:Y:S07] FADD R7, R2, R7
    [B------:R-:W1:-:S01] LDC R9, c[0x0][0x390]
    [B0-----:R-:W-:Y:S07] IMAD.WIDE.U32 R2, R17, 0x4, R4
    [B------:R-:W1:-:S01] LDC.64 R4, c[0x4][0x8]
    [B------:R-:W-:-:S04] STG.E desc[UR36][R2.64], R7
    [B-1----:R-:W-:-:S01] STG.E desc[UR36][R4.64], R9
    [B------:R-:W-:-:S05] EXIT
$loop$_Z5shapef:
    [B------:R-:W-:-:S01] FFMA R4, R4, R4, 2
    [B------:R-:W-:-:S06] RET.REL.NODEC R20 `(.L_start_2)
$loop$_Z5twicef:
    [B------:R-:W-:-:S01] HFMA2 R21, -RZ, RZ, 0, 0
    [B------:R-:W-:-:S01] MOV R18, R4
    [B------:R-:W-:Y:S07] MOV R20, .L_return_3 - .L_start_2
    [B------:R-:W-:-:S05] CALL.REL.NOINC `($loop$_Z5shapef)
.L_return_3:
    [B------:R-:W-:-:S01] HFMA2 R21, -RZ, RZ, 0, 0
    [B------:R-:W-:-:S01] MOV R19, R4
    [B------:R-:W-:-:S01] FADD R4, R18, 1
    [B------:R-:W-:Y:S07] MOV R20, .L_return_4 - .L_start_2
    [B------:R-:W-:-:S05] CALL.REL.NOINC `($loop$_Z5shapef)
.L_return_4:
    [B------:R-:W-:-:S01] FADD R7, R19, R4
    [B------:R-:W-:-:S01] MOV R4, R16
    [B------:R-:W-:Y:S04] HFMA2 R5, -RZ, RZ, 0, 0
    [B------:R-:W-:-:S05] RET.REL.NODEC R4 `(.L_start_2)
.L_x_14:
    [B------:R-:W-:Y:S00] BRA `(.L_x_14)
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
    [B------:R-:W-:Y:S00] NOP
