    [B------:R-:W-:Y:S00] ACQBULK
    [B------:R-:W6:-:S01] ACQSHMINIT {bits 90:16=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] AL2P R4, 0x10 {bits 39:32=0x0 73:50=0x0 78:76=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B-1----:R-:W-:-:S01] AL2P R4, R8, 0x10 {bits 39:32=0x0 73:51=0x0 78:76=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B--234-:R-:W1:Y:S12] ALD R4, a[0x10] {bits 73:50=0x0 78=0x0 90:80=0x0 104:92=0x0 124=0x1 127:126=0x0}
    [B------:R-:W-:-:S01] ALD R4, a[0x10], R8 {bits 73:50=0x0 78=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ALD.P R4, a[R8+0x10] {bits 73:51=0x0 78=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ALD.PHYS R4, a[R0], R12 {bits 73:40=0x0 78=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B-1234-:R6:W1:-:S01] ALD R4, a[UR4+0x10] {bits 73:51=0x0 78=0x0 90:80=0x0 104:92=0x0 122=0x1 127:126=0x0}
    [B------:R-:W-:Y:S00] ALD R4, a[UR4+0x10], R8 {bits 73:51=0x0 78=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S03] ARRIVES.LDGSTSBAR.64.TRANSCNT [UR4]
    [B--2-4-:R4:W-:-:S08] AST.P.96 a[R4+0x10], R8 {bits 23:16=0x0 63:51=0x0 73:72=0x0 90:78=0x0 104:92=0x0 123=0x1 127:125=0x1}
    [B------:R-:W-:-:S01] AST a[0x10], R12, R8 {bits 23:16=0x0 63:50=0x0 73:72=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] AST.PHYS a[R4], R8, R12 {bits 23:16=0x0 63:40=0x0 73:72=0x0 90:78=0x0 104:92=0x20 127:126=0x0}
    [B------:R-:W-:-:S01] AST a[UR4+0x10], R4, R8 {bits 23:16=0x0 63:51=0x0 73:72=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ATOM.ADD P0, R4, [R8+0x10], R12 {bits 71:64=0x0 76=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W2:-:S04] ATOM.E.CAS.STRONG.GPU PT, R5, [R4], R6, R7
    [B------:R-:W-:-:S01] ATOM.ADD.F16x2.RN P0, R4, [R8+0x10], R12 {bits 71:64=0x0 90=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W2:-:S04] ATOM.E.ADD.STRONG.GPU PT, R5, desc[UR4][R4.64+0x1], R7
    [B------:R-:W-:-:S01] ATOM.ADD P0, R4, [R8.U32+UR4+0x10], R12 {bits 104:92=0x0 127:126=0x0}
    [B--2---:R0:W5:-:S01] ATOM.E.ADD.F16x2.RN.STRONG.GPU P0, R0, desc[UR4][R4.64], R7
    [B------:R-:W-:-:S01] ATOM.ADD.F16x2.RN P0, R4, [R8.U32+UR4+0x10], R12 {bits 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] ATOM.E.ARRIVE.64 P0, R4, [R8.U32+UR0+0x10] {bits 39:32=0x0 74=0x1 76=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] ATOMG.ADD.F16x2.RN P0, R4, [R8+0x10], R12 {bits 71:64=0x0 90=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:-:S01] ATOMG.E.EXCH.STRONG.GPU PT, RZ, [R4+0x40000], R9
    [B--2---:R-:W2:-:S04] ATOMG.E.CAS.STRONG.GPU PT, R5, [R4], R6, R7
    [B--2---:R1:W5:-:S02] ATOMG.E.ADD.F32.FTZ.RN.STRONG.GPU PT, RZ, desc[UR8][R2.64], R19
    [B------:R-:W-:Y:S05] ATOMG.ADD.F16x2.RN P0, R4, [R8.U32+UR4+0x10], R12 {bits 104:92=0x0 127:126=0x0}
    [B--2---:R-:W2:-:S04] ATOMG.E.ADD.STRONG.SM PT, R5, desc[UR4][R4.64], R7
    [B------:R-:W-:-:S01] ATOMG.ADD P0, R4, [R8.U32+UR4+0x4010], R12 {bits 104:92=0x0 127:126=0x0}
    [B------:R1:W-:-:S04] ATOMS.OR RZ, [R0+0x14], R11
    [B------:R-:W0:-:S02] ATOMS.CAS R8, [R5], R9, R8 {bits 123=0x1}
    [B------:R-:W0:-:S02] ATOMS.CAST.SPIN P0, [R0], R2, R3
    [B------:R-:W0:-:S04] @P0 ATOMS.ADD R9, [UR4], R4
    [B------:R-:W-:-:S01] ATOMS.POPC.INC.32 RZ, [UR4]
    [B------:R-:W-:-:S01] B2R R4, 0x4 {bits 53:24=0x0 77:58=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S02] B2R.RESULT RZ, P0 {bits 77:24=0x80}
    [B------:R-:W-:Y:S05] B2R.WARP R4 {bits 78:24=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R0:W-:-:S02] BAR.RED.POPC.DEFER_BLOCKING R5, R5, P0
    [B------:R0:W-:-:S02] BAR.SYNC.DEFER_BLOCKING R5, R5
    [B------:R0:W-:-:S06] BAR.RED.POPC.DEFER_BLOCKING R0, 0x40, !P0
    [B--2---:R-:W-:-:S06] BAR.SYNC.DEFER_BLOCKING R2
    [B0-----:R-:W-:-:S06] BAR.RED.AND.DEFER_BLOCKING 0x0, R0, P0
    [B--2---:R-:W-:-:S06] BAR.SYNC.DEFER_BLOCKING 0x0, R2
    [B------:R-:W-:Y:S00] BAR.RED.POPC.DEFER_BLOCKING 0x0, P0 {bits 41:16=0x10}
    [B------:R-:W-:-:S06] BAR.SYNC.DEFER_BLOCKING 0x0
    [B------:R-:W0:-:S05] BMOV.32.CLEAR R0, B10
    [B------:R3:W-:-:S05] BMOV.32 B11, R3
    [B------:R-:W-:-:S01] BMOV.64 ATEXIT_PC, R4 {bits 31:16=0x0 90:40=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] BMOV.32 B0, 0x0 {bits 23:16=0x0 31:30=0x0 83:64=0x0 90:85=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] BMOV.64 ATEXIT_PC, 0x40 {bits 33:24=0x0 90:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] BMOV.32 B0, THREAD_STATE_ENUM.0 {bits 23:20=0x0 83:30=0x0 90:85=0x0 104:92=0x0 127:125=0x1}
    [B------:R-:W-:-:S01] BMOV.32 B0, B0 {bits 23:20=0x0 83:30=0x0 90:85=0x0 104:92=0x10 127:126=0x0}
    [B------:R-:W-:Y:S00] BMOV.32 B0, UR4 {bits 23:16=0x0 31:30=0x0 83:40=0x20 90:85=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] BMOV.64 ATEXIT_PC, UR4 {bits 31:16=0x0 90:40=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S04] BMSK R5, R7, R6 {bits 90:76=0x1}
    [B--2---:R-:W-:Y:S05] BMSK R13, R0, 0x6
    [B0-----:R-:W-:Y:S05] BMSK R5, R0, UR6 {bits 74:40=0x1000}
    [B------:R-:W-:-:S05] BPT.TRAP 0x1
    [B------:R-:W-:Y:S00] BRA 0x3b0
    [B------:R-:W-:-:S05] BRA.U !UP0, 0x410
    [B------:R-:W-:-:S05] BRA.DIV UR6, 0x4a0
    [B------:R-:W-:-:S05] @P2 BREAK.RELIABLE B0
    [B------:R-:W0:-:S01] BREV R7, R7
    [B------:R-:W-:-:S01] BREV R4, 0x10 {bits 31:24=0x0 90:64=0x0 104:92=0x0 124=0x1 127:126=0x0}
    [B------:R-:W-:-:S01] BREV R4, UR4 {bits 31:24=0x0 90:40=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S05] BRX R4 -0xd0
    [B------:R-:W-:-:S05] BRXU UR4 -0xe0
    [B------:R-:W-:-:S01] BSSY.RECONVERGENT B0, 0x620
    [B------:R-:W-:-:S05] BSYNC.RECONVERGENT B0
    [B012--5:R-:W-:-:S05] CALL.ABS.NOINC R18
    [B012--5:R-:W-:-:S05] CALL.REL.NOINC R10 0x380
    [B------:R-:W-:-:S05] CALL.ABS.NOINC 0x0
    [B0-----:R-:W-:-:S05] CALL.REL.NOINC 0x3c0
    [B------:R-:W-:-:S01] CALL.ABS P0, UR4 0x10000040 {bits 33:32=0x0 85:82=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CALL.REL P0, UR4 0x500 {bits 33:32=0x0 85:82=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] CCTL.C.LDC.IVALL {bits 77:16=0x0 85:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTL.C.LDCU.IVALL {bits 77:16=0x0 85:81=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W-:-:S04] CCTL.IVALL
    [B----45:R-:W-:-:S07] CCTL.U.IVALL {bits 23:16=0x0 77:32=0x0 86:81=0x0 90=0x0 104:92=0x0 123:122=0x3 127:125=0x1}
    [B--2345:R5:W3:Y:S07] CCTL.I.IVALL {bits 23:16=0x0 77:32=0x0 86:81=0x0 90=0x0 104:92=0x0 123=0x1 127:125=0x1}
    [B------:R-:W-:-:S01] CCTL.PF2.QFAULT P0, [R4+0x10] {bits 23:16=0x0 71:64=0x2 75:73=0x0 77=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] CCTL.E.RML2 [R2]
    [B--2---:R-:W-:-:S01] CCTL.E.PF2 [R2]
    [B------:R-:W-:-:S01] CCTL.C.LDC.IV c[0x8][R4+0x10] {bits 23:16=0x0 36:32=0x0 77:59=0x100 85:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTL.E.C.LDC.IV [UR4+0x10] {bits 23:16=0x0 77:64=0x0 85:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W1:-:S02] CCTL.E.C.LDCU.IV.DEEP [UR4] {bits 85:81=0x8}
    [B------:R-:W-:Y:S00] CCTL.C.LDC.IV cx[UR4][R4+0x10] {bits 23:16=0x0 36:32=0x0 63:54=0x0 77:72=0x0 85:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTL.C.LDCU.IV cx[UR4][0x10] {bits 23:16=0x0 36:32=0x0 63:54=0x0 77:72=0x0 85:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTL.C.LDCU.IV c[0x8][UR4+0x110] {bits 23:16=0x0 36:32=0x0 77:59=0x0 85:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] CCTL.PF2.QFAULT P0, [R4+UR4] {bits 23:16=0x0 71:40=0x0 75:73=0x0 77=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTL.RML2 [R4+UR4], 0x2 {bits 23:16=0x0 71:40=0x0 77:76=0x0 86:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTL.PF1 [R4+UR4] {bits 23:16=0x0 71:40=0x0 77:73=0x0 86:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] CCTLL.IVALL {bits 23:16=0x0 87:32=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTLL.PF2 [R0]
    [B------:R-:W-:-:S01] CCTLL.PF1 [R4+UR4] {bits 23:16=0x0 86:40=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTLT.IVTH R4 {bits 31:16=0x0 84:40=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTLT.IVALL {bits 84:16=0x100000000 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] CCTLT.IVTH UR4 {bits 31:16=0x0 84:40=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] CGAERRBAR
    [B------:R-:W-:Y:S00] CLMAD.LO R2, R2, R6, R8
    [B--2---:R-:W0:Y:S09] CLMAD.LO R4, R4, UR6, R6 {bits 104:92=0x400}
    [B--2---:R-:W0:Y:S09] CLMAD.LO R4, R4, R6, UR6
    [B------:R-:W-:Y:S13] CREDUX.MIN.S32 UR8, R2
    [B------:R-:W-:-:S02] CS2R R14, SRZ {bits 127:126=0x1}
    [B------:R-:W-:Y:S00] CSMTEST.R.F.AND P0, P1, 0x10, P2 {bits 31:16=0x0 61:60=0x0 73:64=0x0 80:79=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W0:Y:S07] DADD R10, R6, R8
    [B--2---:R-:W0:Y:S07] DADD R4, R4, 3.14111328125 {bits 90:80=0x10}
    [B------:R-:W0:-:S01] DADD R2, R2, UR4
    [B------:R-:W-:-:S04] DEPBAR.LE SB0, 0x36 {bits 90:48=0x20000000000}
    [B------:R-:W-:Y:S04] DEPBAR {5,4,3,2,1,0} {bits 90:48=0x800000000}
    [B------:R-:W-:Y:S05] DEPBAR.LE SB0, UR4 {bits 31:16=0x0 43:40=0x0 90:54=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W0:Y:S08] DFMA R8, R8, -R8, R8
    [B0-----:R0:W1:-:S02] DFMA R10, R8, R10, 0.5
    [B--2---:R-:W0:Y:S07] DFMA R4, R4, 3.14111328125, R6
    [B--2---:R-:W0:Y:S07] DFMA R4, R4, UR6, R6
    [B--2---:R-:W0:Y:S07] DFMA R4, R4, R6, UR6
    [B--2---:R-:W0:-:S02] DMMA.8x8x4 R4, R8, R10, R4
    [B0-----:R-:W0:Y:S08] DMUL R8, R6, R2 {bits 61:40=0x80000}
    [B------:R-:W0:-:S01] DMUL R4, R4, 8.11296384146066816958e+31
    [B------:R-:W0:-:S01] DMUL R2, R2, UR4
    [B------:R-:W2:Y:S14] DSETP.NAN.AND P0, PT, R6, R6, PT
    [B--2---:R-:W0:-:S01] DSETP.MIN.AND P0, P1, R4, 3.14111328125, PT
    [B--2---:R-:W0:-:S01] DSETP.MIN.AND P0, P1, R4, UR4, PT
    [B------:R-:W-:-:S01] ELECT P0, URZ, PT
    [B------:R-:W-:-:S01] ELECT P0, UR4, UR8 {bits 71:32=0x0 80:73=0x0 84=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B01----:R-:W-:-:S05] ENDCOLLECTIVE
    [B------:R-:W-:Y:S00] ERRBAR
    [B------:R-:W-:-:S05] EXIT
    [B------:R-:W0:-:S01] F2F.BF16.F32 R10, R10 {bits 59:40=0x1}
    [B------:R-:W-:Y:S00] F2F.F64.F32 R2, R2
    [B------:R-:W-:-:S01] F2F.F32.F16 R4, 1 {bits 31:24=0x0 74:48=0x0 76=0x1 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W1:-:S01] F2F.F16.F32.RM R5, 8.4077907859489024255e-45
    [B------:R-:W1:-:S01] F2F.F16.BF16 R5, 50.25
    [B------:R-:W1:-:S01] F2F.F64.BF16.RM R2, 50.25
    [B------:R-:W-:-:S01] F2F.F64.F32 R4, 1 {bits 31:24=0x0 74:64=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] F2F.F64.F16 R4, 1 {bits 31:24=0x0 74:48=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] F2F.F16.F64 R4, 1 {bits 31:24=0x0 75:64=0x800 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W2:-:S01] F2F.F16.F32.RM R5, UR4
    [B------:R-:W0:-:S01] F2F.F64.F32 R2, UR4
    [B------:R-:W-:Y:S05] F2FP.F16.F32.PACK_AB R11, RZ, R11
    [B--2---:R-:W-:Y:S04] F2FP.SATFINITE.E4M3.F32.PACK_AB_MERGE_C R6, R4, R7, RZ
    [B------:R-:W-:Y:S05] F2FP.F16.E4M3.UNPACK_B R11, R11.H1
    [B------:R-:W-:Y:S00] F2FP.SATFINITE.E4M3.F16.UNPACK_B_MERGE_C R0, R2, RZ
    [B--2---:R-:W-:Y:S05] F2FP.F16.F32.PACK_AB.RS R4, R0, R5, 8.4077907859489024255e-45
    [B------:R-:W-:Y:S05] F2FP.F16.F32.MERGE_C R4, R8, 1 {bits 31:24=0x0 73=0x0 84=0x0 88=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] F2FP.BF16.E5M2.UNPACK_B R4, R8, R12.H0 {bits 31:27=0x0 63:40=0x0 72=0x0 84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S04] F2FP.F16.F32.PACK_AB R0, R0, 8.4077907859489024255e-45
    [B------:R-:W-:-:S02] F2FP.SATFINITE.E4M3.F32.PACK_AB_MERGE_C.RS R0, R0, 8.4077907859489024255e-45, R3
    [B------:R-:W-:-:S01] F2FP.F16.E4M3.UNPACK_B R5, 8.4077907859489024255e-45
    [B------:R-:W-:-:S01] F2FP.SATFINITE.E2M1.F16.UNPACK_B_MERGE_C R5, 8.4077907859489024255e-45, RZ
    .long 0x00047a3e, 0x3f800000, 0x02021408, 0x000fe200  // error: bit 81 must be 0 in F2FP_BF16_UNPACK_B_R_F_R
    [B-1----:R-:W-:Y:S02] F2FP.BF16.E3M2.UNPACK_B R5, R0, 4.5736980577097704378e-41.H0
    [B------:R-:W-:Y:S05] F2FP.SATFINITE.BF16.E5M2.UNPACK_B R4, UR4, R8.H0 {bits 31:27=0x0 63:40=0x0 72=0x0 84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] F2FP.BF16.E5M2.UNPACK_B R4, R8, UR4.H0 {bits 31:27=0x0 63:40=0x0 72=0x0 84=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S11] F2FP.F16.F32.PACK_AB R8, RZ, UR4
    [B------:R-:W-:-:S01] F2FP.F16.E4M3.UNPACK_B R0, UR4
    [B------:R-:W-:-:S02] F2FP.SATFINITE.E4M3.F32.PACK_AB_MERGE_C.RS R0, R3, UR4, R0
    [B------:R-:W-:-:S02] F2FP.SATFINITE.E2M1.BF16.UNPACK_B_MERGE_C R5, UR4, RZ
    [B0-----:R-:W-:Y:S05] F2FP.F16.F32.PACK_AB.RS R4, R0, R5, UR6
    [B------:R-:W-:-:S01] F2FP.F16.F32.MERGE_C R4, R8, UR4 {bits 31:24=0x0 63:40=0x0 73=0x0 84=0x0 88=0x0 104:92=0x800 127:126=0x0}
    [B------:R-:W0:-:S02] F2I.FTZ.NTZ R10, R10
    [B------:R-:W0:-:S02] F2I.U64.TRUNC R8, R8
    [B------:R-:W-:-:S01] F2I.F16 R4, 1 {bits 31:24=0x0 71:48=0x0 74:73=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S01] F2I.U32.CEIL.NTZ R0, 2.5849626064300537109
    [B------:R-:W1:-:S01] F2I.S16.BF16.NTZ R5, 50.25
    [B------:R-:W1:-:S01] F2I.U64.FLOOR R2, 8.4077907859489024255e-45
    [B------:R-:W1:-:S01] F2I.U64.BF16.FLOOR R2, 50.25
    [B------:R-:W-:Y:S00] F2I.U64.F16 R4, 1 {bits 31:24=0x0 71:48=0x0 74:73=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] F2I.F64 R4, 1 {bits 31:24=0x0 71:64=0x0 74:73=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S01] F2I.TRUNC.NTZ R0, UR4
    [B------:R-:W0:-:S01] F2I.S64.F64.TRUNC R2, UR4
    [B--2---:R-:W-:Y:S05] F2IP.U8.F32.NTZ R5, R0, R5, R4
    [B------:R-:W-:-:S01] F2IP.U8.F32 R4, R8, R12, 1 {bits 73=0x0 78=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] F2IP.U8.F32.NTZ R0, RZ, 8.4077907859489024255e-45, RZ
    [B------:R-:W-:-:S02] F2IP.U8.F32.NTZ R0, R0, UR4, R3
    [B------:R-:W-:-:S01] F2IP.U8.F32 R4, R8, R12, UR4 {bits 63:40=0x0 73=0x0 78=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S04] FADD.FTZ R18, R18, R19 {bits 104:92=0x20}
    [B0-----:R-:W-:-:S01] FADD.FTZ R148, -R20, 1
    [B0-----:R-:W-:Y:S06] FADD.FTZ R10, R10, UR21
    [B--2---:R-:W-:Y:S05] FADD2 R4, R4.F32x2.HI_LO, R7.F32
    [B------:R-:W-:Y:S05] FADD2 R2, R2.F32x2.HI_LO, 8.4077907859489024255e-45
    [B------:R-:W-:Y:S05] FADD2 R2, R2.F32x2.HI_LO, UR4.F32
    [B------:R-:W1:-:S01] FCHK P2, R6, R5
    [B------:R-:W1:-:S01] FCHK P0, R0, 1.877739942195254875e-43
    [B------:R-:W-:Y:S00] FCHK P0, R4, UR4 {bits 23:16=0x0 61:40=0x0 71:64=0x0 80:74=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S02] FENCE.VIEW.ASYNC.S {bits 71:16=0x400000000000}
    [B------:R-:W-:Y:S04] FFMA.FTZ R4, R29, R17, R4
    [B0-----:R-:W-:-:S01] FFMA.FTZ R21, -R4, R21, 1
    [B------:R-:W-:Y:S04] FFMA R0, R0, 1.84467440737095516160e+19, RZ
    [B0-----:R-:W-:-:S01] FFMA.FTZ R5, R5, UR9, R4
    [B------:R-:W-:-:S01] FFMA.FTZ R53, R61, R46, UR20
    [B--2---:R-:W-:Y:S05] FFMA2 R4, R4.F32x2.HI_LO, R9.F32, R6.F32x2.HI_LO
    [B------:R-:W-:-:S01] FFMA2 R4, R8.F32, R12.F32, 1 {bits 77=0x0 85:84=0x0 90:89=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] FFMA2 R2, R8.F32x2.HI_LO, 8.4077907859489024255e-45, R2.F32x2.HI_LO
    [B------:R-:W-:Y:S05] FFMA2 R2, R8.F32x2.HI_LO, UR4.F32, R2.F32x2.HI_LO {bits 104:92=0x80}
    [B------:R-:W-:Y:S05] FFMA2 R2, R8.F32x2.HI_LO, R2.F32x2.HI_LO, UR4.F32x2.HI_LO
    [B--2---:R-:W-:Y:S05] FHADD R5, R0, R5
    [B------:R-:W-:-:S01] FHADD R4, R8, UR4 {bits 61:40=0x0 71:64=0x0 76:74=0x0 80=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W-:Y:S05] FHFMA R5, R0, R5, R7
    [B------:R-:W-:-:S01] FHFMA R4, R8, UR4, R12 {bits 61:40=0x0 76=0x0 80=0x0 90:85=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] FHFMA R4, R8, R12, UR4 {bits 61:40=0x0 76=0x0 80=0x0 90:85=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W0:-:S02] FLO.U32.SH R5, R5
    [B------:R-:W-:-:S01] @P6 FLO R4, P0, 0x10 {bits 31:24=0x0 72:64=0x0 80:75=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B-1----:R-:W1:-:S01] FLO.U32 R16, UR7
    [B------:R-:W-:Y:S00] FMNMX.IS_A R4, P0, R8, R12, P1 {bits 61:40=0x0 64=0x0 71:69=0x0 79:74=0x0 86:83=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S04] FMNMX.FTZ R14, R11, R14, !PT
    [B------:R-:W-:-:S01] FMNMX.IS_A R4, P0, R8, 1.015625, P1 {bits 64=0x0 71:69=0x0 79:74=0x0 86:83=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] FMNMX.FTZ R16, |R40|, -3.40282346638528859812e+38, !PT
    [B------:R-:W-:Y:S00] FMNMX.IS_A R4, P0, R8, UR4, P1 {bits 61:40=0x0 64=0x0 71:69=0x0 79:74=0x0 86:83=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S05] FMNMX R5, R0, UR6, PT
    [B-1----:R-:W-:Y:S04] FMNMX3.FTZ R13, R13, R16, R15, !PT
    [B------:R-:W-:-:S01] FMNMX3.FTZ R11, |R9|, -3.40282346638528859812e+38, |R12|, !PT
    [B0-----:R-:W-:Y:S05] FMNMX3 R5, R0, UR6, R5, PT
    [B------:R-:W-:-:S01] FMUL.FTZ R10, R6, R13
    [B0-----:R-:W-:Y:S10] FMUL.FTZ R6, R7, 127
    [B------:R-:W-:-:S01] FMUL.FTZ R13, R13, UR2
    [B------:R-:W-:Y:S00] FMUL2 R4, R10.F32x2.HI_LO, R4.F32x2.HI_LO
    [B------:R-:W-:-:S01] FMUL2 R4, R8.F32, 1 {bits 71:64=0x0 75:74=0x0 77=0x1 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] FMUL2 R2, R2.F32x2.HI_LO, UR4.F32x2.HI_LO
    [B------:R-:W-:-:S01] FOOTPRINT.B.TEX P0, R4, R8, R12, R16, 2D {bits 56:40=0x0 59:58=0x0 61=0x1 75:72=0x0 80:79=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] FOOTPRINT.TEX P0, R4, R8, R12, R16, UR4, 2D {bits 56:48=0x0 59:58=0x0 61=0x1 75:72=0x0 80:79=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] FRND R0, R2
    .long 0x00027313, 0x00000002, 0x0030d800, 0x040fc000  // error: reuse=1, yield=0, stall=0 (bits 125:122,109:105) is not a legal combination in FRND_F64_R_R
    [B------:R-:W-:-:S01] FRND.F16 R4, 1 {bits 31:24=0x0 74:48=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W1:-:S01] FRND.BF16 R5, 50.25
    [B------:R-:W-:-:S01] FRND R4, 1 {bits 31:24=0x0 74:64=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] FRND.F64 R4, 1 {bits 31:24=0x0 74:64=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S01] FRND R0, UR4
    [B------:R-:W0:-:S01] FRND.F64.TRUNC R2, UR4 {bits 31:24=0x80}
    [B------:R-:W-:-:S02] FSEL R14, R11, R14, P0
    [B---3--:R-:W-:Y:S05] FSEL R5, R0, 8.4077907859489024255e-45, P0
    [B0-----:R-:W-:-:S02] FSEL R7, R0, UR6, P0 {bits 61:40=0x10}
    [B--2---:R-:W-:Y:S05] FSET.BF.LT.AND R5, R0, R5, PT
    [B------:R-:W-:Y:S04] FSET.BF.LT.AND R0, R0, 1.8367940010676837202e-40, PT
    [B------:R-:W-:Y:S04] FSET.BF.GT.AND R0, R0, UR4, PT
    [B0-----:R-:W-:Y:S13] FSETP.GT.FTZ.AND P0, PT, R0, R5, PT
    [B------:R-:W-:Y:S13] FSETP.GT.FTZ.AND P1, PT, |R9|, 0.0026041700039058923721, PT {bits 71:64=0x80}
    [B--2---:R-:W-:-:S01] @!PT FSETP.LT.FTZ.AND P0, PT, RZ, UR9, PT
    [B------:R-:W-:-:S01] FSWZADD R4, R8, R12, PPPPPPPP {bits 63:40=0x0 76:72=0x0 90:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] GETLMEMBASE R4 {bits 90:24=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] HADD2.F32 R17, -RZ, R17.H1_H1
    [B------:R-:W-:Y:S05] HADD2.BF16_V2 R0, R0, 0, 6.4284847310593848092e-40
    [B------:R-:W-:Y:S05] HADD2 R0, R0.H0_H0, 3.5762786865234375e-07, 3.5762786865234375e-07
    [B------:R-:W-:-:S01] HADD2.F32 R4, R8, 1 {bits 71:48=0x0 73=0x0 76=0x0 79=0x0 84:81=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S05] HADD2 R0, R0.H0_H0, UR6.H0_H0
    [B--2---:R-:W-:Y:S05] HFMA2.RELU R0, R0, R5, R4
    [B--2---:R-:W-:-:S02] HFMA2 R13, R16, R13, -RZ {bits 90:87=0x1}
    [B------:R-:W-:Y:S05] HFMA2.BF16_V2.RELU R4, R8, R12, 1, 1, P0 {bits 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] HFMA2.OOB.RELU R0, R0, R3, 0, 3.5762786865234375e-07
    [B------:R-:W-:-:S01] HFMA2.BF16_V2 R0, R0, R3, 0, 5.5101297694794726936e-40
    [B0-----:R-:W-:-:S02] HFMA2 R4, -RZ, RZ, 0, 0
    [B------:R-:W-:-:S01] HFMA2.BF16_V2.RELU R0, R0, 0, 5.5101297694794726936e-40, R3
    [B--2---:R-:W-:Y:S05] HFMA2.FTZ.RELU R5, R0, 2.142578125, 0.0004775524139404296875, R5
    [B--2---:R-:W-:Y:S05] HFMA2.BF16_V2 R0, R0, 1, 1, R5
    [B------:R-:W-:Y:S04] HFMA2 R0, R0, 1, 1, R3
    [B------:R-:W-:-:S01] HFMA2.OOB.RELU R0, R0.H0_H0, UR4.H0_H0, R3.H0_H0
    [B------:R-:W-:-:S01] HFMA2 R0, R0.H0_H0, UR4.H0_H0, R3.H0_H0
    [B------:R-:W-:Y:S00] HFMA2.RELU R4, R0, R12, UR4, P0 {bits 59:40=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S05] HFMA2 R0, R0.H0_H0, R5.H0_H0, UR6.H0_H0
    [B--2---:R-:W-:-:S11] HMMA.SP.16832.F32 R4, R8, R12, R4, R0, 0x0
    [B------:R-:W-:-:S01] HMMA.16816.F32 R36, R12, R22, R36
    [B------:R-:W-:-:S01] HMNMX2.IS_A R4, P0, P1, R8, R12, P2 {bits 59:40=0x0 64=0x0 77:76=0x0 79=0x0 84:83=0x0 86=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S05] HMNMX2 R7, |R14|.H0_H0, R7.H0_H0, !PT
    [B------:R-:W-:-:S01] HMNMX2.IS_A R4, P0, P1, R8, 1, 1, P2 {bits 64=0x0 77:76=0x0 79=0x0 84:83=0x0 86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] HMNMX2.BF16_V2.IS_A R4, P0, P1, R8, 1, 1, P2 {bits 64=0x0 77:76=0x0 79=0x0 84:83=0x0 86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] HMNMX2 R0, R64, 0, 3.5762786865234375e-07, PT
    [B--2---:R-:W-:Y:S05] HMNMX2.BF16_V2.NAN R5, R0, 0, 5.5101297694794726936e-40, PT
    [B------:R-:W-:-:S01] HMNMX2.IS_A R4, P0, P1, R8, UR4, P2 {bits 59:40=0x0 64=0x0 77:76=0x0 79=0x0 84:83=0x0 86=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S05] HMNMX2 R0, R0.H0_H0, UR6.H0_H0, PT
    [B------:R-:W-:-:S02] HMUL2.BF16_V2 R13, R13, R16
    [B------:R-:W-:-:S01] HMUL2.BF16_V2 R4, R8, 1, 1 {bits 71:64=0x0 79=0x0 84:81=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] HMUL2 R0, R0.H0_H0, 3.5762786865234375e-07, 3.5762786865234375e-07
    [B0-----:R-:W-:Y:S05] HMUL2 R0, R0.H0_H0, UR6.H0_H0
    [B------:R-:W-:Y:S00] HSET2.BF.LT.AND R0, R0, R2, PT
    [B------:R-:W-:Y:S05] HSET2.BF.LE.AND R0, R0.H0_H0, 3.5762786865234375e-07, 3.5762786865234375e-07, P0
    [B------:R-:W-:Y:S05] HSET2.BF16_V2.EQU.AND R4, R0, 0, 5.5101297694794726936e-40, PT
    [B------:R-:W-:Y:S05] HSET2.BF.LE.AND R0, R0.H0_H0, UR4.H0_H0, P0
    [B0-----:R-:W-:Y:S05] HSETP2.GEU.AND P0, PT, R6.H0_H0, R7.H0_H0, PT
    [B------:R-:W-:Y:S02] HSETP2.GT.AND P0, PT, R2.H0_H0, 3.5762786865234375e-07, 3.5762786865234375e-07, PT
    [B------:R-:W-:Y:S02] HSETP2.BF16_V2.LEU.AND P0, PT, R2.H0_H0, 5.5101297694794726936e-40, 5.5101297694794726936e-40, P0
    [B--2---:R-:W-:Y:S05] HSETP2.LT.AND P0, PT, R0.H0_H0, UR6.H0_H0, P0
    [B------:R-:W0:-:S01] I2F.U16 R77, R13
    [B------:R0:W1:-:S01] I2F.U64 R3, R4
    [B------:R-:W1:-:S01] I2F.RM R5, 0x6
    [B------:R-:W0:-:S07] I2F.U32.RP R4, 0x6
    [B------:R-:W1:-:S01] I2F.F64.U32 R2, 0xe
    [B------:R-:W1:-:S01] I2F.F64 R2, 0x6
    [B------:R-:W1:-:S01] I2F.U32.RP R0, UR4
    [B0-----:R-:W0:-:S08] I2F.U64.RP R10, UR6 {bits 73:62=0x200}
    [B------:R-:W-:Y:S05] I2FP.F32.S32 R31, R31 {bits 31:24=0x2}
    [B------:R-:W-:Y:S05] I2FP.F16x2.U4x2 R4, R8 {bits 31:24=0x0 73:40=0x0 78:75=0x0 90:82=0x20 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] I2FP.F32.S32.RZ R5, 0x6
    [B------:R-:W-:Y:S05] I2FP.F32.U32.RZ R4, 0x6
    [B-1----:R-:W-:-:S01] I2FP.F32.S32 R2, UR4
    [B------:R-:W-:-:S01] I2FP.F16x2.U4x2 R4, UR4 {bits 31:24=0x0 73:40=0x0 78:75=0x0 90:82=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] I2I.S16.S32.SAT R0, R0 {bits 31:24=0x2}
    [B------:R-:W-:Y:S00] I2I.U8.S32.SAT R4, 0x10 {bits 31:24=0x0 75:64=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S04] I2I.S16.S32.SAT R0, UR6 {bits 75:40=0x2000}
    [B--2---:R-:W-:Y:S05] I2IP.U8.S32.SAT R5, R0, R5, R4
    [B------:R-:W-:-:S02] I2IP.U8.S32.SAT R0, R0, 0x6, R3
    [B------:R-:W-:-:S02] I2IP.U8.S32.SAT R0, R3, UR4, R0
    [B------:R-:W-:Y:S04] IABS R5, R0
    [B------:R-:W-:Y:S05] IABS R4, 0x10 {bits 31:24=0x0 90:64=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] IABS R4, UR4 {bits 31:24=0x0 90:40=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S05] IADD.X.XOR R4, P0, R8, R12, R16, P1 {bits 62:40=0x0 73=0x0 75=0x0 80:77=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R3:W-:-:S01] IADD.XOR R4, P0, R8, R12, R16 {bits 62:40=0x0 73=0x0 75=0x0 80:77=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] IADD.X.XOR R4, P0, R8, 0x10, R12, P1 {bits 73=0x0 75=0x0 80:77=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] IADD.XOR R4, P0, R8, 0x10, R12 {bits 73=0x0 75=0x0 80:77=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IADD.X.XOR R4, P0, R8, UR4, R12, P1 {bits 62:40=0x0 73=0x0 75=0x0 80:77=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IADD.XOR R4, P0, R136, UR4, R12 {bits 62:40=0x0 73=0x0 75=0x0 80:77=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] IADD3.X R16, PT, PT, RZ, R16, RZ, P0, P1 {bits 104:92=0x800}
    [B------:R-:W-:Y:S04] IADD3 R2, PT, PT, R3, R2, R3
    [B------:R-:W-:Y:S04] IADD3.X R5, PT, PT, R5, -0x1, ~R6, P0, P1
    [B-----5:R-:W-:-:S01] IADD3 R35, PT, PT, R35, 0x400, RZ
    [B------:R-:W-:Y:S07] IADD3.X R3, PT, PT, R0, UR5, RZ, P1, !PT
    [B0-----:R-:W-:Y:S04] IADD3 R2, P1, PT, R24, UR4, RZ
    [B0-2---:R-:W-:Y:S05] IDP.2A.LO.S16.S8 R5, R0, R5, R4
    [B------:R-:W-:-:S01] IDP.2A.LO.S16.S8 R0, R0, UR4, R3
    [B------:R-:W-:-:S01] IMAD.X R6, RZ, RZ, R7, P2 {bits 63:40=0x200000}
    [B------:R-:W-:-:S01] IMAD.MOV.U32 R0, RZ, RZ, RZ
    [B------:R-:W-:Y:S00] IMAD.WIDE.U32.X R4, R3, R5, R6, P1
    [B------:R-:W-:Y:S04] IMAD.WIDE.U32 R10, P0, R11, R8, R10 {bits 63:40=0x80000}
    [B------:R-:W-:-:S01] IMAD.HI.X R4, P0, R8, R12, R16, P1 {bits 63:40=0x0 72=0x0 80:76=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMAD.HI.U32 R5, R5, R9, R4
    [B------:R-:W-:Y:S05] IMAD.X R0, RZ, RZ, -0x1, P0
    [B------:R-:W-:Y:S04] IMAD.MOV.U32 R4, RZ, RZ, 0x2
    [B------:R-:W-:-:S01] IMAD.X R13, R0, 0x1, R13, P0
    [B------:R-:W-:-:S01] IMAD.IADD R16, R16, 0x1, R3
    [B------:R-:W-:Y:S04] IMAD.WIDE.U32.X R4, R5, 0x40092100, R8, P0
    [B------:R-:W-:-:S01] IMAD.WIDE.U32 R4, R3.reuse, 0x10, R4 {bits 104:92=0x10}
    [B------:R-:W-:-:S01] IMAD.HI.X R4, P0, R8, 0x210, R12, P1 {bits 72=0x0 80:76=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] IMAD.HI.U32 R15, R9, -0x7f7f7f7d, RZ
    [B------:R-:W-:-:S01] IMAD.X R4, R5, UR4, R4, P0
    [B-1----:R-:W-:Y:S05] IMAD R0, R0, UR5, RZ
    [B------:R-:W-:Y:S03] IMAD.WIDE.U32.X R4, R5, UR7, R10, P0
    [B---3--:R-:W-:Y:S04] IMAD.WIDE.U32 R2, R0, UR10, RZ
    [B------:R-:W-:-:S01] IMAD.HI.X R4, P0, R8, UR4, R12, P1 {bits 63:40=0x0 72=0x0 80:76=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S05] IMAD.HI.U32 R5, R0, UR6, RZ
    [B------:R-:W-:-:S01] IMAD.X R13, RZ, RZ, UR7, P0
    [B---3--:R-:W-:Y:S03] IMAD.U32 R4, RZ, RZ, UR4
    [B------:R-:W-:-:S01] IMAD.WIDE.X R4, P0, R8, R12, UR4, P1 {bits 62:40=0x0 72=0x0 75=0x0 80:77=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] IMAD.WIDE R4, R12, R5, UR4
    [B------:R-:W-:Y:S00] IMAD.HI.X R4, P0, R8, R12, UR4, P1 {bits 62:40=0x0 72=0x0 80:75=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMAD.HI R4, P0, R8, R12, UR4 {bits 62:40=0x0 72=0x0 80:75=0x0 90:84=0x78 104:92=0x0 127:126=0x0}
    [B--2---:R-:W0:-:S11] IMMA.SP.16864.S8.S8 R4, R8.ROW, R12.COL, R4, R0, 0x0
    [B0-----:R0:W0:-:S02] IMMA.16832.U8.U8 R8, R12.ROW, R4.COL, R8
    [B------:R-:W-:Y:S00] IMNMX R0, R8, R12, P0 {bits 72:40=0x0 86:74=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMNMX R4, R8, 0x10, P0 {bits 72:64=0x0 86:74=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMNMX R4, R8, UR4, P0 {bits 72:40=0x0 86:74=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] IMUL.XOR R4, R8, R12, R16 {bits 63:40=0x0 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMUL.WIDE.XOR R4, R8, R12, R16 {bits 63:40=0x0 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMUL.XOR R4, R8, R12, 0x10 {bits 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMUL.XOR R4, R8, 0x10, R12 {bits 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] IMUL.WIDE.XOR R4, R8, 0x10, R12 {bits 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMUL.XOR R4, R8.reuse, UR4, R12 {bits 63:40=0x0 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMUL.WIDE.XOR R4, R8, UR4, R12 {bits 63:40=0x0 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B---3--:R-:W-:Y:S00] IMUL.XOR R4, R8, R12, UR4 {bits 63:40=0x0 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IMUL.WIDE.XOR R4, R8, R12, UR4 {bits 63:40=0x0 72=0x0 75=0x0 90:77=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IPA.PASS.OFFSET R4, P0, a[0x40], R8 {bits 31:24=0x0 63:40=0x0 75:72=0x0 80=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IPA.PASS R4, P0, a[0x40] {bits 63:24=0x0 75:72=0x0 80=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IPA.PASS.OFFSET R4, P0, a[0x40], 0x10 {bits 31:24=0x0 75:72=0x0 80=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IPA.PASS.OFFSET R4, P0, a[UR4+0x40], R8 {bits 63:40=0x0 75:72=0x0 80=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IPA.PASS R4, P0, a[UR4+0x40] {bits 63:32=0x0 75:72=0x0 80=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] IPA.PASS.OFFSET R4, P0, a[UR4+0x40], 0x10 {bits 75:72=0x0 80=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ISBERD R4, [R8+0x10] {bits 39:32=0x0 73:56=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ISBEWR.O [R4+0x10], R8 {bits 23:16=0x0 73:56=0x0 76=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ISETP.LT.AND.EX P0, PT, R7, RZ, PT, P0
    [B------:R-:W-:-:S02] ISETP.GE.AND P2, PT, R8, R3.reuse, PT
    [B------:R-:W-:Y:S04] ISETP.GE.U32.AND.EX P0, PT, R7, 0x40092100, PT, P0
    [B------:R-:W-:Y:S03] ISETP.GT.AND P0, PT, R10, 0x17, PT
    [B------:R-:W-:-:S02] ISETP.NE.AND.EX P0, PT, RZ, UR11, PT, P0 {bits 67:40=0x200000}
    [B------:R-:W-:-:S02] ISETP.GE.OR P0, PT, R2, UR7, P0
    [B------:R-:W-:-:S01] JMP P0, 0x40 {bits 31:24=0x0 84:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] JMP.U P0, UP0, 0x240 {bits 31:28=0x0 83:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] JMP.DIV P0, UR4, 0x40 {bits 81=0x0 84:83=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] JMX P0, R4 0x40 {bits 33:32=0x0 84:82=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] JMXU P0, UR4 0x40 {bits 84:82=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] KILL P0 {bits 86:16=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] LD.E R8, [R34]
    [B-----5:R-:W2:-:S02] LD.E R0, desc[UR4][R4.64]
    [B------:R-:W2:-:S01] LD.E R0, [RZ.U32+UR4+0x400000]
    [B0-----:R-:W1:-:S01] LDC.64 R2, c[0x0][0x3b0]
    [B------:R-:W-:-:S01] LDC R4, cx[UR4][R8+0x10] {bits 37:32=0x0 63:54=0x0 72=0x0 77:76=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W3:-:S01] LDCU.64 UR6, c[0x0][0x358]
    [B------:R-:W-:-:S01] LDCU UR4, [UR8+0x10], UP0 {bits 37:32=0x0 72:70=0x0 79:76=0x0 86:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] LDCU UR4, cx[UR8][0x10] {bits 36:32=0x0 63:54=0x0 72=0x0 79:76=0x0 90:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R0:W5:-:S01] LDG.E R11, [R4]
    [B------:R-:W-:Y:S00] LDG.E.ENL2.256 R4, R8, desc[UR5][R4.64]
    [B------:R-:W-:-:S01] LDG.E.EFL2.256 R4, R8, [R12.U32+UR4+0x200], 0x10 {bits 83=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W2:-:S01] LDG.E.CONSTANT R3, desc[UR10][R2.64]
    [B0-----:R-:W2:-:S01] LDG.E.MMIO.SYS R5, [RZ.U32+UR4]
    [B------:R-:W0:-:S01] LDGDEPBAR {bits 104:92=0x8}
    [B------:R-:W-:-:S01] LDGMC.E.ADD.32.STRONG.SYS R4, [R8.64+UR4+0x10]
    [B--2---:R-:W2:-:S04] LDGMC.E.ADD.32.STRONG.SYS R5, [R4.64+URZ+0x4]
    [B------:R-:W-:-:S01] LDGMC.E.ADD.F16x2.RN.STRONG.SYS R4, desc[UR4][R8.64+0x10] {bits 39:32=0x0 86:83=0x0 90=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] LDGMC.E.ADD.F32x2.RN.STRONG.SYS R2, [R2.64+URZ]
    [B---3--:R-:W-:-:S01] LDGSTS.E.BYPASS.128 [UR6], desc[UR7][R4.64]
    [B------:R-:W-:-:S01] LDGSTS.E [R4+UR4+0x210], [R8.64+0x10], P0 {bits 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] LDGSTS.E [R8], desc[UR4][R2.64]
    [B------:R-:W-:Y:S00] LDGSTS.E [R4+0x10], [R8.U32+UR4+0x10], P0 {bits 104:92=0x0 127:126=0x0}
    [B------:R-:W3:-:S01] LDL R4, [R4+0xc]
    [B------:R-:W2:-:S01] LDL R4, [UR4]
    [B------:R-:W-:-:S01] LDL R4, desc[UR4][R8+0x10] {bits 72:64=0x0 83:77=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S02] LDS R27, [R27]
    [B------:R-:W0:-:S02] LDS R4, [UR4+0x4000]
    [B------:R-:W0:-:S04] LDSM.16.M88.2 R14, [R69+0x4ce0]
    [B------:R-:W0:-:S01] LDSM.16.M88.2 R2, [R122+UR4+0x4ca0]
    [B------:R-:W-:Y:S00] LDTM.16dp128bit.x2 R4, tmem[UR4]
    [B------:R-:W-:Y:S05] LDTRAM.AB R4, a[UR4+0x40] {bits 63:32=0x0 90:73=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] LEA.HI.X R0, R0, RZ, RZ, 0x5, P1
    [B0-----:R-:W-:Y:S03] LEA.HI R8, RZ, R6, RZ, 0x4
    [B------:R-:W-:-:S02] LEA.HI.X.SX32 R10, R10, RZ, 0x1, P4
    [B------:R-:W-:-:S02] LEA R5, R5, R6, 0x18
    [B------:R-:W-:-:S01] LEA.HI.X R4, P0, R8, R12, 0x10, 0x8, P1 {bits 73=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] LEA.HI R4, P0, R8, R12, 0x10, 0x8 {bits 73=0x0 90:84=0x78 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] LEA.HI.X R5, R0, 0x40092100, R5, 0x2, P0
    [B------:R-:W-:Y:S04] LEA.HI R6, R8, 0x1, RZ, 0x16
    [B------:R-:W-:Y:S05] LEA.X R4, P0, R8, 0x10, 0x8, P1 {bits 71:64=0xff 73=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] LEA R10, R0, 0x2, 0x2
    [B------:R-:W-:Y:S05] LEA.HI.X R13, R5, UR9, R6, 0x1, P2
    [B------:R-:W-:-:S01] LEA.HI R16, R161, UR4, RZ, 0x1d
    [B------:R-:W-:-:S02] LEA.HI.X.SX32 R3, R3, UR11, 0x1, P3
    [B--2---:R-:W-:Y:S04] LEA R12, P2, R5, UR8, 0x1
    [B------:R-:W-:-:S01] LEPC R4 {bits 90:24=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S07] LEPC R20, 0x1ab0
    [B------:R-:W-:-:S01] LOP3.LUT R16, RZ, R6, RZ, 0x33, !PT
    [B------:R-:W-:-:S02] LOP3.LUT R12, R12, 0xf, RZ, 0xc0, !PT
    [B------:R-:W-:Y:S11] LOP3.LUT R2, R2, UR4, RZ, 0xfc, !PT
    [B------:R-:W2:-:S01] MATCH.ALL PT, R5, R5
    [B0-----:R-:W0:-:S08] MATCH.ANY R13, R20
    [B------:R0:W-:-:S06] MEMBAR.ALL.CTA
    [B------:R-:W-:-:S01] MOV R9, RZ {bits 31:24=0x40}
    [B------:R-:W-:-:S01] MOV R5, 0x8000400
    [B------:R-:W-:Y:S03] MOV R0, UR4 {bits 31:24=0x80}
    [B------:R-:W-:Y:S05] MOV R4, UR4
    [B------:R-:W2:Y:S01] MOVM.U4TO8.M832 R20, R20
    [B0-----:R-:W0:-:S02] MUFU.RCP R8, R8 {bits 59:40=0x40}
    [B------:R-:W0:-:S01] MUFU.RCP64H R3, 3.14111328125
    [B------:R-:W0:-:S01] MUFU.RSQ R0, -QNAN
    [B------:R-:W2:-:S02] MUFU.EX2.BF16 R5, 3.140625
    [B------:R-:W1:-:S01] MUFU.TANH.F16 R5, 2.01171875
    [B------:R-:W0:-:S01] MUFU.TANH.F16 R5, UR4.H1
    [B------:R-:W-:Y:S00] NANOSLEEP R2
    [B------:R-:W-:-:S05] NANOSLEEP 0x80000064
    [B------:R-:W-:-:S01] NANOSLEEP.CLEAR P0 {bits 82:16=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] NANOSLEEP P0, UR4 {bits 31:16=0x0 83:40=0x100000000 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] NOP {bits 90:16=0x4}
    [B------:R-:W-:Y:S00] OUT.FINAL R20 {bits 77:40=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] OUT.EMIT R4, R8, RZ {bits 77:40=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] OUT.EMIT R4, R8, R12 {bits 77:40=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] OUT.EMIT R4, R8, 0x10 {bits 77:64=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] OUT.EMIT R132, R8, UR4 {bits 77:40=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] P2R R4, PR, R8, R12 {bits 75:40=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] P2R R16, PR, RZ, 0x2
    [B------:R-:W-:-:S01] P2R R4, PR, R8, UR4 {bits 75:40=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] PIXLD R4, P0 {bits 77:24=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] PLOP3.LUT P0, P1, P6, R4.SIGN, P3, 0x10, 0x10 {bits 31:24=0x0 67:40=0x0 80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] PLOP3.LUT P0, P1, P2, R4.SIGN, R8.SIGN, 0x10, 0x10 {bits 31:24=0x0 63:40=0x0 80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] PLOP3.LUT P1, PT, R5.SIGN, R4.SIGN, R0.SIGN, 0x40, 0x0 {bits 104:92=0x2}
    [B------:R-:W-:-:S01] PLOP3.LUT P0, PT, PT, PT, PT, 0x80, 0x8
    [B------:R-:W-:Y:S13] PLOP3.LUT P0, PT, PT, PT, UP0, 0x80, 0x8
    [B------:R-:W-:-:S01] PLOP3.LUT P0, P1, P2, UR36.SIGN, P3, 0x10, 0x10 {bits 31:24=0x0 67:40=0x0 80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] PLOP3.LUT P0, P1, P2, UR4.SIGN, R4.SIGN, 0x10, 0x10 {bits 31:24=0x0 63:40=0x0 80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] PLOP3.LUT P1, PT, R0.SIGN, UR6.SIGN, R5.SIGN, 0x40, 0x0
    [B------:R-:W-:Y:S00] PMTRIG 0x8 {bits 86:48=0x4000}
    [B------:R-:W-:Y:S00] POPC R2, R2
    [B------:R-:W-:-:S01] POPC R4, 0x10 {bits 31:24=0x0 90:64=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W3:-:S01] POPC R0, UR5
    [B------:R-:W-:Y:S00] PREEXIT
    [B------:R-:W-:Y:S00] PRMT R3, R8, R3, R4
    [B------:R-:W-:Y:S04] PRMT R11, R10, R9, 0x4249
    [B------:R-:W-:-:S01] PRMT R16, R17, 0x7632, R16
    [B0-----:R-:W-:Y:S05] PRMT R5, R0, UR6, R5
    [B------:R-:W-:-:S01] PRMT R4, R8, R12, UR4 {bits 63:40=0x0 90:75=0x0 104:92=0x20 127:126=0x0}
    [B------:R-:W-:Y:S00] QADD4.E4M3x4.E4M3x4 R0, R32.B3210, R2.B3210
    [B------:R-:W-:Y:S05] QADD4.E4M3x4.E4M3x4 R0, R0.B3210, 0x200006
    [B------:R-:W-:Y:S05] QADD4.E4M3x4.E4M3x4 R0, R0.B3210, UR4.B3210
    [B--2---:R-:W-:Y:S05] QFMA4.E4M3x4.E4M3x4.E4M3x4 R5, R4.B3210, R0.B3210, R5.B3210
    [B------:R-:W-:-:S01] QFMA4.E4M3x4.E4M3x4.E4M3x4 R0, R0.B3210, R3.B3210, 0x6
    [B------:R-:W-:-:S01] QFMA4.E4M3x4.E4M3x4.E4M3x4 R0, R0.B3210, 0x6, R3.B3210
    [B------:R-:W6:-:S01] QFMA4.E4M3x4.E4M3x4.E4M3x4 R0, R3.B3210, UR4.B3210, R0.B3210
    [B0-----:R-:W-:Y:S05] QFMA4.E4M3x4.E4M3x4.E4M3x4 R5, R0.B3210, R5.B3210, UR6.B3210
    [B------:R-:W-:Y:S00] QMUL4.E4M3x4.E4M3x4.E4M3x4 R0, R0.B3210, R2.B3210
    [B------:R-:W-:Y:S05] QMUL4.E4M3x4.E4M3x4.E4M3x4 R0, R0.B3210, 0x20006
    [B------:R-:W-:Y:S05] QMUL4.E4M3x4.E4M3x4.E4M3x4 R0, R0.B3210, UR4.B3210
    [B------:R-:W0:-:S02] QSPC.E.S P0, RZ, [R12]
    [B------:R-:W1:-:S01] QSPC.E.S P0, RZ, [RZ.U32+URZ]
    [B------:R-:W-:-:S01] R2P PR, R4, R8 {bits 23:16=0x0 75:40=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W-:Y:S05] R2P PR, R0, 0xf
    [B------:R-:W-:Y:S01] R2P PR, R4, UR4 {bits 23:16=0x0 75:40=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] R2UR UR4, R14
    [B--2---:R-:W-:-:S01] REDAS.ADD [R4.64], R0
    [B------:R-:W-:-:S01] REDG.ADD [R4+0x10], R8 {bits 23:16=0x0 71:64=0x0 76=0x0 83:81=0x0 90=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] REDG.ADD.F16x2.RN [R4+0x10], R8 {bits 23:16=0x0 71:64=0x0 83:81=0x0 90=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W-:-:S01] REDG.E.ADD.64.STRONG.GPU desc[UR4][R2.64], R4
    [B------:R-:W-:-:S01] REDG.ADD [R4.U32+UR0+0x10], R8 {bits 23:16=0x0 76=0x0 83:82=0x0 104:92=0x0 127:126=0x0}
    [B--2--5:R-:W-:-:S01] REDG.E.ADD.F32.FTZ.RN.STRONG.SM desc[UR4][R2.64], R5
    [B------:R-:W-:-:S01] REDG.ADD.F16x2.RN [R4.U32+UR4+0x10], R8 {bits 23:16=0x0 83:82=0x1 104:92=0x0 127:126=0x0}
    [B------:R-:W3:-:S01] REDUX.OR UR4, R20
    [B------:R-:W-:-:S06] RET.ABS.NODEC R20 0x0
    [B------:R-:W-:-:S06] RET.REL.NODEC R20 0x1c70
    [B------:R-:W-:-:S01] RET.ABS P0, UR132 0x40 {bits 33:32=0x0 84:82=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] RET.REL P0, UR4 0x1fc0 {bits 33:32=0x0 84:82=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S06] RPCMOV.32 Rpc.LO, R4
    [B------:R-:W-:Y:S04] RPCMOV.32 R5, Rpc.HI
    [B------:R-:W-:-:S01] RPCMOV.32 Rpc.LO, 0x10 {bits 30:16=0x0 90:64=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] RPCMOV.64 Rpc, 0x40 {bits 33:24=0x0 90:81=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] RPCMOV.32 Rpc.LO, UR4 {bits 30:16=0x0 90:40=0x40000000000 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] RPCMOV.64 Rpc, UR4 {bits 31:16=0x0 90:40=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S01] S2R R0, SR_CTAID.X
    [B------:R-:W0:-:S01] S2UR UR6, SR_CgaCtaId
    [B0-----:R-:W-:Y:S05] SEL R7, R10, R223, !P1
    [B------:R-:W-:Y:S04] SEL R16, R16, 0x1f, P0
    [B------:R-:W-:-:S02] SEL R4, R0, UR6, P0
    [B------:R-:W-:Y:S05] SETCTAID R4 {bits 23:16=0x0 77:32=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] SETLMEMBASE R4 {bits 23:16=0x0 90:32=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] SGXT.U32 R5, R5, R4
    [B------:R-:W-:Y:S00] SGXT.U32 R3, R3, 0x100001
    [B0-----:R-:W-:Y:S05] SGXT R5, R0, UR6
    [B------:R-:W-:Y:S04] SHF.R.U32.HI R7, RZ, R160, R7
    [B--2---:R-:W-:Y:S05] SHF.L.W.U32.HI R5, R4, R5, 0x6
    [B------:R-:W-:-:S02] SHF.R.U32.HI R18, RZ, 0xc, R14.reuse
    [B------:R-:W-:-:S02] SHF.R.S64 R3, R3, UR4, R4.reuse
    [B0-----:R-:W-:Y:S05] SHF.L.W.U32.HI R5, R0, R5, UR6
    [B------:R0:W1:-:S02] SHFL.DOWN P0, R12, R15, R12, R13
    [B------:R-:W-:-:S04] SHFL.IDX PT, R18, R3, R18, 0x1f
    [B------:R-:W0:-:S03] SHFL.DOWN PT, R14, R11, 0x8, R16
    [B------:R-:W0:-:S02] SHFL.DOWN PT, R0, R3, 0x8, 0x1f
    [B------:R-:W-:Y:S00] ST.E [R2], R5
    [B------:R0:W-:-:S02] ST.E desc[UR4][R4.64], R7
    [B------:R-:W-:-:S01] ST.E [RZ.U32+UR4+0x4], R0
    [B--2---:R-:W-:-:S01] STAS [R4.64], R0
    [B--2---:R-:W-:-:S01] STG.E.MMIO.SYS [R4], R7
    [B--2---:R-:W-:-:S01] STG.E.ENL2.256 desc[UR4][R4.64], R8, R12
    [B------:R-:W-:-:S01] STG.E.EFL2.256 [R4.U32+UR4+0x200], R8, R12, 0x10 {bits 74:72=0x0 83=0x0 87=0x0 104:92=0x0 127:126=0x0}
    [B------:R1:W-:-:S10] STG.E desc[UR6][R14.64], R13
    [B------:R-:W-:-:S01] STG.E.MMIO.SYS [RZ.U32+UR4], R0
    [B0-----:R0:W-:-:S04] STL [R1+0x8], R0
    [B------:R-:W-:-:S01] STL desc[UR4][R132+0x10], R8 {bits 23:16=0x0 72=0x0 83:77=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S04] STL [UR5+0x10], R0
    [B------:R-:W-:-:S01] STS [R5+0x404], R4 {bits 104:92=0x4}
    [B------:R2:W-:-:S02] STS [UR7+0x40000], R25
    [B---3--:R-:W-:-:S01] STSM.16.M88 [R5+-0x7fffe0], R4
    [B------:R-:W-:-:S01] STSM.16.M88 [R4+UR4+0x10], R8 {bits 23:16=0x0 74=0x0 77:76=0x0 90:80=0x0 104:92=0x0 127:126=0x0}
    [B---3--:R-:W-:-:S01] STTM.16dp128bit.x2 tmem[UR4], R4
    [B------:R-:W-:-:S01] SUATOM.D.1D.ADD P0, R4, [R8], R12, R16 {bits 58:40=0x0 76=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W3:-:S01] SUATOM.D.1D.CAS P0, R4, [R8], R12, R16 {bits 58:40=0x0 76=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] SUATOM.D.1D.ADD P0, R4, [R8], R12, UR4 {bits 58:48=0x0 71:64=0x0 76=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] SUATOM.D.1D.CAS P0, R4, [R8], R12, UR4 {bits 58:48=0x0 71:64=0x0 76=0x0 90:87=0x0 104:92=0x200 127:126=0x0}
    [B------:R-:W-:Y:S05] SULD.P.1D P0, R4, [R8], R12 {bits 58:32=0x0 76:75=0x1 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] SULD.D.1D P0, R4, [R8], R12 {bits 58:32=0x20 76=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] SULD.P.1D P0, R4, [R8], UR4 {bits 39:32=0x0 58:48=0x0 71:64=0x0 76:75=0x1 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R0:W5:-:S01] SULD.D.BA.2D.U8.STRONG.SM.TRAP R4, [R4], UR4
    [B------:R-:W-:-:S01] SUQUERY.1D P0, R4, [R8], COMP_STATUS, R12 {bits 60:32=0x0 80:73=0x0 86:84=0x0 90:88=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] SUQUERY.1D P0, R4, [R8], COMP_STATUS, UR4 {bits 39:32=0x0 60:48=0x0 71:64=0x0 80:73=0x0 86:84=0x0 90:88=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] SURED.D.1D.ADD [R4], R8, R12 {bits 23:16=0x0 58:40=0x0 76=0x0 83:81=0x0 90=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R0:W-:-:S02] SURED.D.BA.1D.ADD.STRONG.SYS [R2], R5, UR4
    [B------:R-:W-:-:S01] SUST.P.1D [R4], R8, R12 {bits 23:16=0x0 58:40=0x0 76:75=0x1 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] SUST.D.1D [R4], R8, R12 {bits 23:16=0x0 58:40=0x0 76=0x0 83:81=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R0:W-:-:S02] SUST.P.2D.STRONG.SYS.R.TRAP [R34], R0, UR4
    [B--2---:R0:W-:-:S02] SUST.D.BA.2D.STRONG.SM.TRAP [R4], R0, UR4
    [B------:R-:W-:Y:S05] SYNCS.FLUSH {bits 75:16=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:-:S01] SYNCS.CCTL.IVALL
    [B------:R-:W-:Y:S00] SYNCS.CAS.64 UR4, [UR8+0x10], UR16, UR18 {bits 71:64=0x0 90:74=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S02] SYNCS.PHASECHK.TRANS64.TRYWAIT P0, [UR4], R0
    [B------:R-:W-:-:S01] SYNCS.LD.64 R4, [R8+UR4+0x10] {bits 39:32=0x0 72=0x0 90:75=0x0 104:92=0x0 127:126=0x0}
    [B------:R0:W-:-:S02] SYNCS.EXCH.64 URZ, [UR6], UR4
    [B------:R-:W-:Y:S00] SYNCS.ARRIVE.TRANS64.A1T0 R2, [R2+URZ], RZ
    [B------:R-:W-:-:S01] SYNCS.CCTL.IV [UR4]
    [B------:R-:W-:-:S01] SYNCS.LD.64 UR4, [UR8+0x10] {bits 39:32=0x0 71:64=0x0 90:74=0x10000 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] @P5 TEX.B P0, R4, R8, R12, R16, 1D, 0x4 {bits 55:40=0x0 58=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W5:-:S02] TEX.LL R6, R4, R4, R6, UR4, 2D
    [B------:R-:W-:Y:S05] TLD.B.LZ P0, R4, R8, R12, R16, 1D, 0x4 {bits 55:40=0x0 59:58=0x0 89=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W5:-:S02] TLD.LZ RZ, R5, R0, UR4, 1D, 0x1
    [B------:R-:W-:-:S01] TLD4.R.B P0, R4, R8, R12, R16, 2D, 0x4 {bits 59:40=0x0 89=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W5:-:S02] TLD4.R R6, R4, R4, UR4, 2D
    [B------:R-:W-:-:S01] TMML.B.LOD R4, R8, R12, R16, 1D, 0x4 {bits 60:40=0x0 89:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] TMML.LOD R4, R8, R12, R16, UR4, 1D, 0x4 {bits 60:48=0x0 89:78=0x0 104:92=0x10 127:126=0x0}
    [B------:R-:W-:-:S01] TXD.B P0, R4, R8, R12, R16, 1D, 0x4 {bits 55:40=0x0 60:58=0x0 78:76=0x0 89=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W5:-:S02] TXD R8, R4, R4, R8, UR4, 2D
    [B------:R-:W-:-:S01] TXQ.B R4, R8, R12, TEX_HEADER_DIMENSION, 0x4 {bits 61:32=0x0 89:76=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W5:-:S01] TXQ RZ, R0, R0, TEX_HEADER_DIMENSION, UR4, 0x0, 0x1
    [B------:R0:W-:-:S02] UBLKCP.S.G [UR10], [UR8], UR6, desc[UR4]
    [B------:R0:W-:-:S02] UBLKCP.S.G [UR8], [UR6], UR4
    [B------:R0:W-:-:S02] UBLKPF.L2 [UR4], UR8, desc[UR6] {bits 39:32=0x1}
    [B------:R0:W-:-:S08] UBLKPF.L2 [UR6], UR4
    [B------:R0:W-:-:S02] UBLKRED.G.S.ADD.F16.RN [UR8], [UR7], UR6, desc[UR4]
    [B------:R0:W-:-:S02] UBLKRED.S.S.ADD [UR6], [UR5], UR4 {bits 63:40=0x40000}
    [B------:R-:W-:-:S02] UBMSK UR9, UR8, UR9
    [B------:R-:W-:-:S01] UBMSK UR4, UR4, 0x6
    [B------:R-:W-:-:S01] UBREV UR4, UR7
    [B------:R-:W-:-:S01] UBREV UR5, 0x10 {bits 31:24=0x0 90:64=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UCGABAR_ARV
    [B------:R-:W-:-:S01] UCGABAR_WAIT
    [B------:R-:W-:-:S01] UCLEA UR4, UP0, UR8, 0x10, 0x8 {bits 72:48=0x0 80:78=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UCLEA UR4, UP0, UR8, UR12, 0x8 {bits 72:40=0x0 80:78=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UF2FP.MERGE_C UR4, UR8, UR140 {bits 31:24=0x0 63:40=0x0 74:73=0x0 77=0x0 79=0x0 83:82=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S03] UF2FP.PACK_AB.RZ UR4, UR5, UR4
    [B------:R-:W-:-:S01] UF2FP.MERGE_C UR4, UR8, 1 {bits 31:24=0x0 74:72=0x0 77=0x0 79=0x0 83:82=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UF2FP.PACK_AB UR4, UR8, 1 {bits 74:64=0xff 77=0x0 79=0x0 83:82=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] UF2FP.MERGE_C UR4, 1.0000001192092895508, UR8 {bits 31:24=0x0 74:73=0x0 77=0x0 79=0x0 83:82=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:-:S01] UFLO.U32 UR4, UR4 {bits 90:84=0x4}
    .long 0x000478bd, 0x00000010, 0x00000200, 0x000fe200  // error: no SM100 instruction has the opcode 0x8bd (bits 91,11:0)
    [B------:R-:W-:-:S06] UGETNEXTWORKID.SELFCAST [UR4], [UR5]
    [B------:R-:W-:-:S01] UIADD3.X UR8, UPT, UPT, URZ, UR8, URZ, UP0, !UPT
    [B------:R-:W3:-:S01] UIADD3 UR4, UPT, UPT, UR4, UR5, URZ
    [B------:R-:W-:Y:S05] UIADD3.64.X UR4, UP0, UP1, UR8, UR12, UR16, UP2, UP3 {bits 62:40=0x0 73=0x0 76=0x0 104:92=0x0 127:126=0x0}
    .long 0x08047297, 0x0000000c, 0x08100010, 0x040fe200  // error: reuse=1, yield=1, stall=1 (bits 125:122,109:105) is not a legal combination in UIADD3_64_UR_UP_UP_UR_UR_UR
    [B------:R-:W-:-:S02] UIADD3.X UR8, UPT, UPT, UR8, -0x4001, URZ, UP0, !UPT
    [B------:R-:W-:-:S02] UIADD3 UR8, UPT, UPT, UR4, 0x1000, URZ
    [B------:R-:W-:-:S01] UIADD3.64.X UR4, UP0, UP1, UR8, 0x10, UR12, UP2, UP3 {bits 73=0x0 76=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UIADD3.64 UR4, UP0, UP1, UR8, 0x10, UR12 {bits 73=0x0 80:76=0x0 90:87=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UIMAD.X UR4, UR6, UR5, UR4, UP0
    [B0-----:R-:W-:-:S01] UIMAD UR5, UR5, UR6, URZ
    [B------:R-:W-:Y:S06] UIMAD.WIDE.U32.X UR4, URZ, UR11, UR8, UP0
    [B------:R-:W-:-:S01] UIMAD.WIDE.U32 UR4, UR4, UR5, URZ
    [B------:R-:W-:-:S01] UIMAD.X UR4, UR8, UR5, 0x6, UP0
    [B0-----:R-:W-:Y:S04] UIMAD UR6, UR6, UR7, 0x24
    [B------:R-:W-:-:S01] UIMAD.X UR4, UR5, 0x6, UR4, UP0
    [B---3--:R-:W-:Y:S06] UIMAD UR4, UR4, 0x7, URZ
    [B------:R-:W-:-:S01] UIMAD.WIDE.X UR4, UP0, UR8, 0x10, UR12, UP1 {bits 72=0x0 80:76=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UIMAD.WIDE.U32 UR10, UR76, 0x400, URZ
    [B------:R-:W-:Y:S09] UISETP.NE.U32.AND.EX UP0, UPT, UR9, URZ, UPT, UP0
    [B0-----:R-:W-:Y:S04] UISETP.NE.U32.AND UP0, UPT, UR8, URZ, UPT
    [B------:R-:W-:-:S01] UISETP.GE.U32.AND.EX UP0, UPT, UR5, 0x7ff00000, UPT, UP0
    [B------:R-:W-:-:S01] UISETP.GT.AND UP0, UPT, UR7, 0x10000a0, UPT
    [B------:R-:W-:-:S01] ULEA.HI.X UR5, UR7, UR5, URZ, 0x2, UP0
    [B------:R-:W-:Y:S04] ULEA.HI UR4, UR4, UR6, URZ, 0xc
    [B------:R-:W-:-:S01] ULEA.HI.X.SX32 UR4, UR4, UR7, 0x1, UP0
    [B0-----:R-:W-:Y:S06] ULEA UR4, UR6, UR0, 0x18
    [B------:R-:W-:-:S01] ULEA.HI.X UR4, UP0, UR8, UR13, 0x10, 0x8, UP1 {bits 73=0x0 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ULEA.HI UR4, UP0, UR8, UR12, 0x10, 0x8 {bits 73=0x0 90:84=0x38 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ULEA.HI.X UR4, UP0, UR8, 0x10, UR12, 0x8, UP1 {bits 86:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ULEA.HI UR4, UP0, UR8, 0x10, UR12, 0x8 {bits 90:84=0x78 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] ULEA.X UR4, UP0, UR8, 0x10, 0x8, UP1 {bits 71:64=0xff 73=0x0 86:84=0x0 104:92=0x1000 127:126=0x0}
    [B------:R-:W-:Y:S04] ULEA UR5, UP0, UR4, 0x6, 0x3
    [B------:R-:W-:-:S01] ULEPC UR4 {bits 90:24=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] ULEPC UR4, 0x2804 {bits 90:82=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R-:W-:Y:S14] ULOP3.LUT UR4, UR4, UR5, URZ, 0x3c, !UPT
    [B------:R-:W-:Y:S04] ULOP3.LUT UR4, UR4, 0xfdfff000, URZ, 0xc0, !UPT
    [B------:R-:W-:Y:S00] UMEMSETS.64 [UR5], URZ, UR4
    [B------:R-:W-:-:S01] UMOV UR5, 0x400
    [B------:R-:W-:Y:S06] UMOV UR4, UR6
    [B------:R-:W-:Y:S00] UP2UR.B3 UR79, UPR, UR79, 0xff
    [B------:R-:W-:-:S03] UP2UR UR4, UPR, UR8, UR12 {bits 75:40=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UPLOP3.LUT UP0, UP1, UP2, UP3, UP4, 0x10, 0x10 {bits 63:24=0x0 67=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UPLOP3.LUT UP0, UP1, UP2, UR4.SIGN, UP3, 0x10, 0x10 {bits 31:24=0x0 67:40=0x0 80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UPLOP3.LUT UP0, UP1, UP2, UR4.SIGN, UR8.SIGN, 0x10, 0x10 {bits 31:24=0x0 63:40=0x0 80=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UPLOP3.LUT UP1, UPT, UR5.SIGN, UR6.SIGN, UR4.SIGN, 0x40, 0x0
    [B------:R-:W-:Y:S04] UPOPC UR6, UR6
    [B------:R-:W-:-:S01] UPOPC UR4, 0x12 {bits 31:24=0x0 90:64=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] UPRMT UR4, UR6, UR5, UR4 {bits 90:73=0x800}
    [B--2---:R-:W-:-:S01] UPRMT UR4, UR4, 0x8880, URZ
    [B------:R-:W-:Y:S00] UR2UP UPR, UR79.B3
    [B------:R3:W-:-:S01] UR2UP UPR, UR4, UR8 {bits 23:16=0x0 75:40=0x0 90:78=0x0 104:92=0x0 127:126=0x0}
    [B0-----:R0:W-:-:S02] UREDGR.E.ADD.NA.STRONG.GPU [UR6], UR4
    [B------:R-:W-:-:S01] USEL UR4, UR4, UR5, UP0
    .long 0x07077887, 0x00000400, 0x00000000, 0x000fcc00  // error: no SM100 instruction has the opcode 0x887 (bits 91,11:0)
    [B------:R-:W-:-:S01] USETMAXREG.TRY_ALLOC.CTAPOOL UP0, UR6 {bits 31:16=0x0 71:40=0x0 80:75=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] USETMAXREG.DEALLOC.CTAPOOL UR4 {bits 31:16=0x0 71:40=0x0 90:75=0x1c0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S02] USETMAXREG.TRY_ALLOC.CTAPOOL UP0, 0xe8
    [B------:R-:W-:Y:S00] USETMAXREG.DEALLOC.CTAPOOL 0x28 {bits 80:75=0x10}
    [B------:R-:W-:-:S01] USETSHMSZ UR4 {bits 31:16=0x0 90:40=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S05] USETSHMSZ 0x10 {bits 31:16=0x0 71:52=0x0 90:73=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] USETSHMSZ.FLUSH {bits 71:16=0x0 90:73=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S06] USGXT.U32 UR4, UR4, UR5
    [B------:R-:W-:-:S01] USGXT UR4, UR4, 0x18
    [B------:R-:W-:-:S01] USHF.R.S32.HI UR9, URZ, UR10, UR12 {bits 79:77=0x1}
    [B------:R-:W-:-:S01] USHF.L.W.U32.HI UR4, UR4, UR5, 0x6
    [B0-----:R-:W-:Y:S06] USHF.L.U32 UR4, UR4, 0x8, URZ
    [B0-----:R0:W-:-:S02] USTGR.E.NA.STRONG.GPU [UR6], UR4
    [B------:R-:W-:-:S01] UTCATOMSWS.CAS UP0, UR4, UR8, UR12 {bits 31:24=0x0 63:40=0x0 80:72=0x0 84=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W0:-:S02] UTCATOMSWS.FIND_AND_SET.ALIGN UP0, UR4, UR4
    [B------:R2:W-:-:S01] UTCATOMSWS.AND URZ, UR6
    [B0-----:R-:W-:Y:S00] UTCBAR.FLUSH {bits 84:16=0x0 90:86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] UTCBAR [UR4], URZ {bits 63:40=0x100}
    [B0-----:R0:W-:Y:S12] UTCCP.T.S tmem[UR4], gdesc[UR6]
    [B------:R0:W-:-:S02] UTCHMMA gdesc[UR10], gdesc[UR8], tmem[UR6], tmem[UR4], idesc[UR5], UP0
    [B------:R0:W-:-:S02] UTCHMMA tmem[UR7], gdesc[UR8], tmem[UR6], tmem[UR4], idesc[UR5], UP0
    [B------:R0:W-:-:S02] UTCIMMA gdesc[UR10], gdesc[UR8].BUFFER2, tmem[UR6], tmem[UR4], idesc[UR5], UP0
    [B------:R0:W-:-:S02] UTCIMMA.WS tmem[UR7], gdesc[UR8].B_REUSE.B_KEEP.BUFFER2, tmem[UR6], tmem[UR4], idesc[UR5], UP0
    [B------:R0:W-:-:S02] UTCOMMA gdesc[UR12], gdesc[UR4], tmem[UR10], tmem[UR8], idesc[UR9], tmem[UR6], UP0
    .long 0x050079ea, 0x8006080a, 0x08000004, 0x0000e400  // error: write_barrier=3 (bits 112:110) is undefined in UTCOMMA_UR_UR_UR_UR_UR_UP_19EA
    [B------:R0:W-:-:S02] UTCQMMA gdesc[UR10], gdesc[UR8], tmem[UR6], tmem[UR4], idesc[UR5], UP0
    [B------:R0:W-:-:S02] UTCQMMA.WS tmem[UR7], gdesc[UR8].B_REUSE.B_KEEP.BUFFER2, tmem[UR6], tmem[UR4], idesc[UR5], UP0
    [B------:R0:W-:-:S02] UTCQMMA gdesc[UR12], gdesc[UR10], tmem[UR8], tmem[UR6], idesc[UR7], tmem[UR4], UP0
    [B------:R0:W-:-:S02] UTCQMMA.2CTA tmem[UR9], gdesc[UR10], tmem[UR8], tmem[UR6], idesc[UR7], tmem[UR4], UP0
    [B------:R-:W-:Y:S00] UTCSHIFT.DOWN tmem[UR4]
    [B------:R-:W-:-:S01] UTMACCTL.IVALL {bits 82:16=0x800000 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] UTMACCTL.PF [UR4]
    [B------:R2:W-:-:S02] UTMACMDFLUSH
    [B------:R0:W-:-:S02] UTMALDG.2D.MULTICAST [UR12], [UR6], UR8, desc[UR4]
    [B------:R0:W-:-:S02] UTMALDG.3D.IM2COL [UR8], [UR4], UR6
    [B------:R0:W-:-:S02] UTMALDG.2D [UR8], [UR6], desc[UR4]
    [B------:R1:W-:-:S02] UTMALDG.2D [UR8], [UR4]
    [B------:R0:W-:-:S02] UTMAPF.L2.3D.IM2COL [UR8], [UR4], UR11, desc[UR6]
    [B------:R0:W-:-:S08] UTMAPF.L2.3D.IM2COL [UR8], [UR6], UR4
    [B------:R0:W-:-:S02] UTMAPF.L2.2D [UR8], [UR4], desc[UR6]
    [B------:R1:W-:-:S08] UTMAPF.L2.2D [UR4], [UR6]
    [B------:R0:W-:-:S02] UTMAREDG.1D.ADD [UR8], [UR6], desc[UR4] {bits 127:126=0x1}
    [B------:R1:W-:-:S02] UTMAREDG.1D.ADD [UR6], [UR4]
    [B------:R0:W-:-:S02] UTMASTG.2D [UR8], [UR4], desc[UR134]
    [B------:R1:W-:-:S08] UTMASTG.2D [UR8], [UR4] {bits 104:92=0x1}
    [B------:R-:W-:-:S04] UVIRTCOUNT.DEALLOC.SMPOOL 0x80
    [B------:R-:W-:-:S01] UVIRTCOUNT.DEALLOC.SMPOOL UR4 {bits 23:16=0x0 90:32=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W-:Y:S05] VABSDIFF R5, R4, R0, R5
    [B------:R-:W-:-:S02] VABSDIFF R0, R3, R0, 0x6
    [B------:R-:W-:-:S02] VABSDIFF R0, R0, 0x6, R3
    [B------:R-:W-:-:S02] VABSDIFF R0, R3, UR4, R0
    [B------:R-:W-:-:S01] VABSDIFF R4, P0, R8, R12, UR4 {bits 63:40=0x0 72=0x0 80:74=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B--2---:R-:W-:Y:S04] VABSDIFF4.U8 R0, R0, R5, R4
    [B------:R-:W-:Y:S05] VABSDIFF4 R4, P0, R8, R12, 0x10 {bits 72=0x0 74=0x0 80:76=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S02] VABSDIFF4.U8 R0, R0, 0x6, R3
    [B------:R-:W-:-:S01] VABSDIFF4 R4, P0, R8, UR4, R12 {bits 63:40=0x0 72=0x0 74=0x0 80:76=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:-:S01] VABSDIFF4 R4, P0, R8, R12, UR4 {bits 63:40=0x0 72=0x0 74=0x0 80:76=0x0 90:84=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S03] VHMNMX R12, R26.H0_H0, R12.H0_H0, R9.H0_H0, !PT
    [B------:R-:W-:-:S02] VHMNMX R0, R0, 0, 3.5762786865234375e-07, R3, PT {bits 104:92=0x1000}
    [B--2-4-:R-:W-:Y:S05] VHMNMX.BF16_V2 R5, R0, 0, 5.5101297694794726936e-40, R5, !PT
    [B------:R-:W-:Y:S05] VHMNMX R4, R8.H0_H0, UR4, R12, P0 {bits 59:40=0x0 79=0x0 86=0x0 104:92=0x0 127:126=0x0}
    [B------:R-:W-:Y:S00] VIADD.16x2 R0, R0, R2
    [B0-----:R-:W-:Y:S02] VIADD R1, R1, 0xfffffff0 {bits 72:64=0x80}
    [B------:R-:W-:-:S01] VIADD R7, R5, UR4
    [B-1----:R-:W-:Y:S05] VIADDMNMX.U16x2 R5, R0, R5, R4, PT
    [B------:R-:W-:-:S01] VIADDMNMX.U32 R26, R26, R35, 0x100, PT
    [B-1----:R-:W-:-:S01] VIADDMNMX.U32 R6, R51, 0xfffffff0, R51, PT
    [B0-----:R-:W-:Y:S05] VIADDMNMX R5, R8, UR6, R5, PT
    [B0-----:R-:W-:Y:S05] VIADDMNMX R5, R0, R5, UR6, PT
    [B------:R-:W-:-:S09] VIMNMX.U32 R9, PT, PT, R26, R9, PT
    [B------:R-:W-:-:S01] VIMNMX.U32 R7, PT, PT, R2, 0x100, !PT
    [B------:R-:W-:-:S02] VIMNMX.U32 R5, PT, PT, R0, UR6, PT
    [B-1----:R-:W-:Y:S05] VIMNMX3.S16x2 R5, R0, R5, R4, !PT {bits 86:77=0x4}
    [B------:R-:W-:-:S02] VIMNMX3 R0, R0, 0x6, R3, PT
    [B0-----:R-:W-:Y:S05] VIMNMX3 R5, R0, UR6, R5, PT
    [B------:R-:W-:Y:S04] VOTE.ANY R0, PT, PT
    [B------:R-:W-:Y:S05] VOTEU.ALL UP0, P2
    [B------:R-:W-:-:S05] WARPSYNC.COLLECTIVE R18, 0x2e30
    [B------:R-:W-:-:S05] WARPSYNC R18
    [B------:R-:W-:Y:S00] WARPSYNC.COLLECTIVE.ALL 0x2e80
    [B------:R-:W-:-:S05] WARPSYNC.ALL
    [B------:R-:W-:-:S05] YIELD
    .byte 0x01, 0x02, 0x03  // error: the code is cut off: this instruction needs 16 bytes and has 3
