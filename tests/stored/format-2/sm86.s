// code for sm_86 (cubin)

// Function: pointer
.L_start:
    [B------:R-:W-:Y:S04] IMAD.MOV.U32 R1, RZ, RZ, c[0x0][0x28]
    [B------:R-:W-:-:S01] ULDC UR4, c[0x0][0x168]
    [B------:R-:W-:-:S01] IADD3 R1, R1, -0x8, RZ
    [B------:R-:W-:-:S02] USHF.L.U32 UR4, UR4, 0x3, URZ
    [B------:R-:W-:-:S02] ULDC.64 UR6, c[0x4][0x10]
    [B------:R-:W-:-:S02] ULOP3.LUT UR4, UR4, 0x8, URZ, 0xc0, !UPT
    [B------:R-:W-:-:S02] ULDC.64 UR36, c[0x0][0x118]
    [B------:R-:W-:-:S01] UIADD3 UR4, UP0, UR4, UR6, URZ
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R4, RZ, RZ, c[0x0][0x160]
    [B------:R-:W-:-:S01] MOV R5, c[0x0][0x164]
    [B------:R-:W-:Y:S02] ULDC.64 UR38, c[0x0][0x160]
    [B------:R-:W-:-:S01] UIADD3.X UR5, URZ, UR7, URZ, UP0, !UPT
    [B------:R-:W-:-:S01] IMAD.U32 R6, RZ, RZ, UR4
    [B------:R0:W5:-:S04] LDG.E R4, [R4.64+0x4] {desc=UR36}
    [B------:R-:W-:Y:S05] IMAD.U32 R7, RZ, RZ, UR5
    [B------:R-:W2:-:S01] LDG.E.CONSTANT R2, [R6.64] {desc=UR36}
    [B------:R-:W-:-:S01] UIADD3 UR38, UP0, UR38, 0x4, URZ
    [B------:R-:W-:-:S01] MOV R20, .L_return_0 - .L_start
    [B------:R-:W-:-:S02] IMAD.MOV.U32 R21, RZ, RZ, 0x0
    [B------:R-:W-:-:S01] UIADD3.X UR39, URZ, UR39, URZ, UP0, !UPT
    [B--2---:R-:W1:-:S08] LDC.64 R2, c[0x2][R2]
    [B01---5:R-:W-:-:S05] CALL.REL.NOINC R2 `(.L_start)
.L_return_0:
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R8, RZ, RZ, c[0x0][0x168]
    [B------:R-:W-:-:S01] MOV R2, UR38
    [B------:R-:W-:-:S01] IMAD.U32 R3, RZ, RZ, UR39
    [B------:R-:W-:-:S02] IADD3 R6, P1, R1, c[0x0][0x20], RZ
    [B------:R-:W-:Y:S02] ISETP.GE.AND P0, PT, R8, 0xa, PT
    [B------:R0:W-:-:S11] STG.E [R2.64+-0x4], R4 {desc=UR36}
    [B------:R-:W-:-:S05] @!P0 EXIT
    [B------:R-:W-:-:S01] MOV R0, 0x0
    [B------:R1:W-:-:S01] STL [R1], R8
    [B------:R-:W-:-:S01] IMAD.X R7, RZ, RZ, c[0x0][0x24], P1
    [B0-----:R-:W-:-:S01] MOV R4, c[0x4][0x18]
    [B------:R1:W0:-:S01] LDC.64 R2, c[0x4][R0]
    [B------:R-:W-:Y:S07] IMAD.MOV.U32 R5, RZ, RZ, c[0x4][0x1c]
    [B-1----:R-:W-:-:S01] LEPC R8
.L_pc_0:
    [B------:R-:W-:Y:S02] MOV R11, .L_return_1 - .L_start
    [B------:R-:W-:-:S02] MOV R20, .L_pc_0 - 0x10 - .L_start
    [B------:R-:W-:-:S02] MOV R21, 0x0
    [B------:R-:W-:-:S02] MOV R0, 0x0
    [B------:R-:W-:Y:S04] IADD3 R20, P0, P1, -R20, R11, R8
    [B------:R-:W-:Y:S04] IADD3.X R21, ~R0, R21, R9, P0, P1
    [B0-----:R-:W-:-:S05] CALL.ABS.NOINC R2  // [listed in EIATTR_SYSCALL_OFFSETS]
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
    [B------:R-:W-:Y:S00] NOP

// Function: pick
.org 0x0
.L_start_1:
    [B------:R-:W-:-:S02] MOV R1, c[0x0][0x28]
    [B------:R-:W-:-:S01] MOV R2, c[0x0][0x160]
    [B------:R-:W-:-:S01] ULDC.64 UR6, c[0x0][0x118]
    [B------:R-:W-:Y:S05] MOV R3, c[0x0][0x164]
    [B------:R0:W5:-:S01] LDG.E R0, [R2.64] {desc=UR6}
    [B------:R-:W-:-:S03] BSSY B0, `(.L_x_5)
    [B------:R-:W1:-:S02] S2R R4, SR_TID.X
    [B-1----:R-:W-:Y:S04] IADD3 R4, R4, c[0x0][0x168], RZ
    [B------:R-:W-:Y:S04] SHF.L.U32 R6, R4, 0x2, RZ
    [B------:R-:W1:-:S02] LDC R4, c[0x2][R6]
    [B-1----:R-:W-:Y:S04] SHF.R.S32.HI R5, RZ, 0x1f, R4
    [B------:R-:W-:-:S05] BRX R4 (.L_start_1 - . - 0x10)  // [jump table 0: `(.L_x_1) `(.L_x_2) `(.L_x_3)]
.L_x_1:
    [B0----5:R-:W-:-:S01] FADD R4, R0, 1
    [B------:R-:W-:-:S05] BRA `(.L_x_4)
.L_x_2:
    [B0----5:R-:W-:-:S01] FMUL R4, R0, R0
    [B------:R-:W-:-:S05] BRA `(.L_x_4)
.L_x_3:
    [B0----5:R-:W-:Y:S13] FSETP.GEU.AND P0, PT, R0, -126, PT
    [B------:R-:W-:Y:S04] @!P0 FMUL R0, R0, 0.5
    [B------:R-:W0:-:S02] MUFU.EX2 R4, R0
    [B0-----:R-:W-:Y:S06] @!P0 FMUL R4, R4, R4
.L_x_4:
    [B------:R-:W-:-:S05] BSYNC B0
.L_x_5:
    [B------:R-:W-:-:S01] ULDC UR4, c[0x0][0x168]
    [B------:R0:W-:-:S01] STG.E [R2.64+0x4], R4 {desc=UR6}
    [B------:R-:W-:Y:S12] USHF.L.U32 UR4, UR4, 0x2, URZ
    [B------:R-:W-:-:S02] ULDC UR4, c[0x2][UR4+0xc]
    [B------:R-:W-:Y:S10] USHF.R.S32.HI UR5, URZ, 0x1f, UR4
    [B------:R-:W-:-:S05] BRXU UR4 (.L_start_1 - . - 0x10)  // [jump table 1: `(.L_x_6) `(.L_x_7) `(.L_x_8) `(.L_x_6)]
.L_x_6:
    [B0-----:R-:W-:-:S01] FADD R5, R4, 2
    [B------:R-:W-:-:S05] BRA `(.L_x_9)
.L_x_7:
    [B0-----:R-:W-:-:S01] FMUL R0, R4.reuse, 16777216
    [B------:R-:W-:Y:S04] FSETP.GEU.AND P0, PT, |R4|, 1.175494350822287508e-38, PT
    [B------:R-:W-:Y:S04] FSEL R0, R0, R4, !P0
    [B------:R-:W0:-:S05] MUFU.SQRT R5, R0
    [B0-----:R-:W-:-:S01] @!P0 FMUL R5, R5, 0.000244140625
    [B------:R-:W-:-:S05] BRA `(.L_x_9)
.L_x_8:
    [B0-----:R-:W-:Y:S13] FSETP.GEU.AND P0, PT, |R4|, 1.175494350822287508e-38, PT
    [B------:R-:W-:Y:S04] @!P0 FMUL R4, R4, 16777216
    [B------:R-:W0:-:S02] MUFU.LG2 R5, R4
    [B0-----:R-:W-:Y:S06] @!P0 FADD R5, R5, -24
.L_x_9:
    [B------:R-:W-:-:S01] STG.E [R2.64+0x8], R5 {desc=UR6}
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
    [B------:R-:W-:Y:S00] NOP

// Function: loop
.org 0x0
.L_start_2:
    [B------:R-:W-:-:S02] IMAD.MOV.U32 R1, RZ, RZ, c[0x0][0x28]
    [B------:R-:W0:-:S01] S2R R17, SR_TID.X
    [B------:R-:W-:-:S01] ULDC.64 UR36, c[0x0][0x118]
    [B------:R-:W-:-:S01] BSSY B0, `(.L_x_13)
    [B------:R-:W-:-:S01] ISETP.LE.AND P0, PT, RZ, c[0x0][0x170], PT
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R4, RZ, RZ, RZ
    [B0-----:R-:W-:Y:S13] ISETP.GE.AND P1, PT, R17, c[0x0][0x170], PT
    [B------:R-:W-:-:S05] @P1 BRA `(.L_x_12)
    [B------:R-:W-:-:S01] MOV R2, 0x4
    [B------:R-:W-:-:S02] IMAD.MOV.U32 R4, RZ, RZ, RZ
    [B------:R-:W-:-:S02] IMAD.MOV.U32 R0, RZ, RZ, R17
    [B------:R-:W-:Y:S05] IMAD.WIDE R2, R17, R2, c[0x0][0x160]
    [B------:R-:W-:Y:S04] MOV R5, R3
.L_x_11:
    [B------:R-:W-:Y:S06] MOV R3, R5
    [B------:R0:W2:-:S01] LDG.E R3, [R2.64] {desc=UR36}
    [B------:R-:W-:Y:S04] IADD3 R0, R0, 0x40, RZ
    [B------:R-:W-:-:S02] ISETP.GE.AND P1, PT, R0, c[0x0][0x170], PT
    [B0-----:R-:W-:Y:S05] IADD3 R2, P2, R2, 0x100, RZ
    [B------:R-:W-:-:S01] IMAD.X R5, RZ, RZ, R5, P2
    [B--2---:R-:W-:Y:S05] FFMA R4, R3, 3, R4
    [B------:R-:W-:-:S05] @!P1 BRA `(.L_x_11)
.L_x_12:
    [B------:R-:W-:-:S05] BSYNC B0
.L_x_13:
    [B------:R-:W-:-:S05] @!P0 EXIT
    [B------:R-:W-:-:S01] BAR.SYNC.DEFER_BLOCKING 0x0
    [B------:R-:W-:Y:S05] MOV R16, .L_return_2 - .L_start_2
    [B------:R0:W1:-:S02] SHFL.BFLY PT, R2, R4, 0x1, 0x1f
    [B01----:R-:W-:-:S05] CALL.REL.NOINC `($loop$_Z5twicef)
.L_return_2:
    [B------:R-:W-:-:S01] MOV R0, 0x4
    [B------:R-:W-:-:S01] FADD R7, R2, R7
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R9, RZ, RZ, c[0x0][0x170]
    [B------:R-:W-:-:S01] MOV R4, c[0x4][0x8]
    [B------:R-:W-:-:S02] IMAD.MOV.U32 R5, RZ, RZ, c[0x4][0xc]
    [B------:R-:W-:Y:S05] IMAD.WIDE.U32 R2, R17, R0, c[0x0][0x168]
    [B------:R-:W-:-:S04] STG.E [R2.64], R7 {desc=UR36}
    [B------:R-:W-:-:S01] STG.E [R4.64], R9 {desc=UR36}
    [B------:R-:W-:-:S05] EXIT
$loop$_Z5shapef:
    [B------:R-:W-:-:S01] FFMA R4, R4, R4, 2
    [B------:R-:W-:-:S06] RET.REL.NODEC R20 `(.L_start_2)
$loop$_Z5twicef:
    [B------:R-:W-:-:S01] MOV R18, R4
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R21, RZ, RZ, 0x0
    [B------:R-:W-:Y:S04] MOV R20, .L_return_3 - .L_start_2
    [B------:R-:W-:-:S05] CALL.REL.NOINC `($loop$_Z5shapef)
.L_return_3:
    [B------:R-:W-:-:S01] MOV R19, R4
    [B------:R-:W-:-:S01] FADD R4, R18, 1
    [B------:R-:W-:-:S01] MOV R20, .L_return_4 - .L_start_2
    [B------:R-:W-:Y:S04] IMAD.MOV.U32 R21, RZ, RZ, 0x0
    [B------:R-:W-:-:S05] CALL.REL.NOINC `($loop$_Z5shapef)
.L_return_4:
    [B------:R-:W-:-:S01] FADD R7, R19, R4
    [B------:R-:W-:Y:S02] MOV R4, R16
    [B------:R-:W-:Y:S04] MOV R5, 0x0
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
