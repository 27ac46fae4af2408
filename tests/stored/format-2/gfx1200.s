// code for gfx1201 (code object)

// Function: _ZL5shapef
// shape(float)
// wave32
.org 0x1900
    s_wait_loadcnt_dscnt 0x0
    s_wait_expcnt 0x0
    s_wait_samplecnt 0x0
    s_wait_bvhcnt 0x0
    s_wait_kmcnt 0x0
    v_fma_f32 v0, v0, v0, 2.0
    s_setpc_b64 s[30:31]

// Function: loop
// wave32
.org 0x1a00
.L_start:
    s_clause 0x1
    s_load_b32 s4, s[0:1], 0x10
    s_load_b128 s[0:3], s[0:1], 0x0
    v_dual_mov_b32 v1, v0 :: v_dual_mov_b32 v0, 0
    s_mov_b32 s5, exec_lo
    s_mov_b32 s32, 0
    s_delay_alu instid0(VALU_DEP_1)
    v_lshlrev_b32_e32 v4, 2, v1
    s_wait_kmcnt 0x0
    v_cmpx_gt_i32_e64 s4, v1
    s_cbranch_execnz .L_x_0
    s_getpc_b64 s[8:9]
.L_pc_0:
    s_wait_alu depctr_sa_sdst(0)
    s_add_co_u32 s8, s8, (.L_x_3 - .L_pc_0) & 0xffffffff
    s_add_co_ci_u32 s9, s9, (.L_x_3 - .L_pc_0) >> 32
    s_wait_alu depctr_sa_sdst(0)
    s_setpc_b64 s[8:9]
.L_x_0:
    v_and_b32_e32 v0, 7, v1
    s_getpc_b64 s[6:7]
.L_pc_1:
    s_sext_i32_i16 s7, s7
    s_add_co_u32 s6, s6, (.L_start - 0x11c0 - .L_pc_1) & 0xffffffff
    s_add_co_ci_u32 s7, s7, (.L_start - 0x11c0 - .L_pc_1) >> 32
    v_add_co_u32 v2, s0, s0, v4
    s_wait_alu depctr_va_sdst(0)
    v_add_co_ci_u32_e64 v3, null, s1, 0, s0
    v_lshlrev_b32_e32 v0, 2, v0
    s_mov_b32 s1, 0
    global_load_b32 v5, v0, s[6:7]
    v_mov_b32_e32 v0, 0
.L_x_1:
    global_load_b32 v6, v[2:3], off
    v_add_nc_u32_e32 v1, 64, v1
    v_add_co_u32 v2, vcc_lo, 0x100, v2
    s_wait_alu depctr_va_vcc(0)
    v_add_co_ci_u32_e64 v3, null, 0, v3, vcc_lo
    s_delay_alu instid0(VALU_DEP_3)
    v_cmp_le_i32_e64 s0, s4, v1
    s_wait_alu depctr_sa_sdst(0)
    s_or_b32 s1, s0, s1
    s_wait_loadcnt 0x0
    v_fmac_f32_e32 v0, v6, v5
    s_wait_alu depctr_sa_sdst(0)
    s_and_not1_b32 exec_lo, exec_lo, s1
    s_cbranch_execz .L_x_2
    s_getpc_b64 s[8:9]
.L_pc_2:
    s_wait_alu depctr_sa_sdst(0)
    s_add_co_u32 s8, s8, (.L_x_1 - .L_pc_2) & 0xffffffff
    s_add_co_ci_u32 s9, s9, (.L_x_1 - .L_pc_2) >> 32
    s_wait_alu depctr_sa_sdst(0)
    s_setpc_b64 s[8:9]
.L_x_2:
    s_or_b32 exec_lo, exec_lo, s1
.L_x_3:
    s_delay_alu instid0(SALU_CYCLE_1)
    s_or_b32 exec_lo, exec_lo, s5
    s_getpc_b64 s[0:1]
.L_pc_3:
    s_wait_alu depctr_sa_sdst(0)
    s_sext_i32_i16 s1, s1
    s_add_co_u32 s0, s0, (.L_start - 0x100 - .L_pc_3) & 0xffffffff
    s_wait_alu depctr_sa_sdst(0)
    s_add_co_ci_u32 s1, s1, (.L_start - 0x100 - .L_pc_3) >> 32
    s_wait_alu depctr_sa_sdst(0)
    s_swappc_b64 s[30:31], s[0:1]
    v_dual_mov_b32 v1, 0 :: v_dual_mov_b32 v2, s4
    s_getpc_b64 s[0:1]
.L_pc_4:
    s_wait_alu depctr_sa_sdst(0)
    s_sext_i32_i16 s1, s1
    s_add_co_u32 s0, s0, (.L_start + 0x24f0 - .L_pc_4) & 0xffffffff
    s_wait_alu depctr_sa_sdst(0)
    s_add_co_ci_u32 s1, s1, (.L_start + 0x24f0 - .L_pc_4) >> 32
    global_store_b32 v4, v0, s[2:3]
    global_store_b32 v1, v2, s[0:1]
    s_endpgm

// Function: last
// wave32
.org 0x1c00
.L_start_1:
    s_load_b32 s2, s[0:1], 0x8
    s_mov_b32 s32, 0
    s_wait_kmcnt 0x0
    s_cmp_lt_i32 s2, 4
    s_cbranch_scc0 .L_x_4
    s_getpc_b64 s[0:1]
.L_pc_5:
    s_wait_alu depctr_sa_sdst(0)
    s_add_co_u32 s0, s0, (.L_x_5 - .L_pc_5) & 0xffffffff
    s_add_co_ci_u32 s1, s1, (.L_x_5 - .L_pc_5) >> 32
    s_wait_alu depctr_sa_sdst(0)
    s_setpc_b64 s[0:1]
.L_x_4:
    s_load_b64 s[0:1], s[0:1], 0x0
    s_getpc_b64 s[2:3]
.L_pc_6:
    s_sext_i32_i16 s3, s3
    s_add_co_u32 s2, s2, (.L_start_1 - 0x300 - .L_pc_6) & 0xffffffff
    s_add_co_ci_u32 s3, s3, (.L_start_1 - 0x300 - .L_pc_6) >> 32
    s_wait_kmcnt 0x0
    s_load_b32 s4, s[0:1], 0x4
    s_wait_kmcnt 0x0
    v_dual_mov_b32 v1, 0 :: v_dual_mov_b32 v0, s4
    s_swappc_b64 s[30:31], s[2:3]
    global_store_b32 v1, v0, s[0:1]
.L_x_5:
    s_endpgm
