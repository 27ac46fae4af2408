// code for gfx942 (code object)

// Function: _ZL5shapef
// shape(float)
.org 0x1900
    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
    v_fma_f32 v0, v0, v0, 2.0
    s_setpc_b64 s[30:31]

// Function: loop
.org 0x1a00
.L_start:
    s_load_dword s8, s[0:1], 0x10
    s_load_dwordx4 s[4:7], s[0:1], 0x0
    v_mov_b32_e32 v3, 0
    v_mov_b32_e32 v1, 0
    s_waitcnt lgkmcnt(0)
    v_cmp_gt_i32_e32 vcc, s8, v0
    v_lshlrev_b32_e32 v2, 2, v0
    s_mov_b32 s32, 0
    s_and_saveexec_b64 s[0:1], vcc
    s_cbranch_execnz .L_x_0
    s_getpc_b64 s[10:11]
.L_pc_0:
    s_add_u32 s10, s10, (.L_x_2 - .L_pc_0) & 0xffffffff
    s_addc_u32 s11, s11, (.L_x_2 - .L_pc_0) >> 32
    s_setpc_b64 s[10:11]
.L_x_0:
    v_and_b32_e32 v1, 7, v0
    v_lshlrev_b32_e32 v1, 2, v1
    s_getpc_b64 s[2:3]
.L_pc_1:
    s_add_u32 s2, s2, (.L_start - 0x1200 - .L_pc_1) & 0xffffffff
    s_addc_u32 s3, s3, (.L_start - 0x1200 - .L_pc_1) >> 32
    global_load_dword v6, v1, s[2:3]
    v_lshl_add_u64 v[4:5], s[4:5], 0, v[2:3]
    s_mov_b64 s[2:3], 0
    v_mov_b32_e32 v1, 0
    s_mov_b64 s[4:5], 0x100
.L_x_1:
    global_load_dword v3, v[4:5], off
    v_add_u32_e32 v0, 64, v0
    v_cmp_le_i32_e32 vcc, s8, v0
    v_lshl_add_u64 v[4:5], v[4:5], 0, s[4:5]
    s_or_b64 s[2:3], vcc, s[2:3]
    s_waitcnt vmcnt(0)
    v_fmac_f32_e32 v1, v3, v6
    s_andn2_b64 exec, exec, s[2:3]
    s_cbranch_execnz .L_x_1
    s_or_b64 exec, exec, s[2:3]
.L_x_2:
    s_or_b64 exec, exec, s[0:1]
    s_getpc_b64 s[0:1]
.L_pc_2:
    s_add_u32 s0, s0, (.L_start - 0x100 - .L_pc_2) & 0xffffffff
    s_addc_u32 s1, s1, (.L_start - 0x100 - .L_pc_2) >> 32
    v_mov_b32_e32 v0, v1
    s_swappc_b64 s[30:31], s[0:1]
    global_store_dword v2, v0, s[6:7]
    s_getpc_b64 s[0:1]
.L_pc_3:
    s_add_u32 s0, s0, (.L_start + 0x26f0 - .L_pc_3) & 0xffffffff
    s_addc_u32 s1, s1, (.L_start + 0x26f0 - .L_pc_3) >> 32
    v_mov_b32_e32 v0, 0
    v_mov_b32_e32 v1, s8
    global_store_dword v0, v1, s[0:1]
    s_endpgm

// Function: last
.org 0x1c00
.L_start_1:
    s_load_dword s2, s[0:1], 0x8
    s_mov_b32 s32, 0
    s_waitcnt lgkmcnt(0)
    s_cmp_lt_i32 s2, 4
    s_cbranch_scc0 .L_x_3
    s_getpc_b64 s[0:1]
.L_pc_4:
    s_add_u32 s0, s0, (.L_x_4 - .L_pc_4) & 0xffffffff
    s_addc_u32 s1, s1, (.L_x_4 - .L_pc_4) >> 32
    s_setpc_b64 s[0:1]
.L_x_3:
    s_load_dwordx2 s[0:1], s[0:1], 0x0
    s_getpc_b64 s[2:3]
.L_pc_5:
    s_add_u32 s2, s2, (.L_start_1 - 0x300 - .L_pc_5) & 0xffffffff
    s_addc_u32 s3, s3, (.L_start_1 - 0x300 - .L_pc_5) >> 32
    v_mov_b32_e32 v1, 0
    s_waitcnt lgkmcnt(0)
    s_load_dword s4, s[0:1], 0x4
    s_waitcnt lgkmcnt(0)
    v_mov_b32_e32 v0, s4
    s_swappc_b64 s[30:31], s[2:3]
    global_store_dword v1, v0, s[0:1]
.L_x_4:
    s_endpgm
