// code for gfx900 (code object)

// Function: _ZL5shapef
// shape(float)
    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
    v_fma_f32 v0, v0, v0, 2.0
    s_setpc_b64 s[30:31]

// Function: loop
.org 0x100
    s_add_u32 s0, s0, s7
    v_mov_b32_e32 v1, v0
    s_addc_u32 s1, s1, 0
    s_load_dword s12, s[4:5], 0x10
    s_load_dwordx4 s[8:11], s[4:5], 0x0
    v_mov_b32_e32 v0, 0
    s_waitcnt lgkmcnt(0)
    v_cmp_gt_i32_e32 vcc, s12, v1
    v_lshlrev_b32_e32 v4, 2, v1
    s_mov_b32 s32, 0
    s_and_saveexec_b64 s[4:5], vcc
    s_cbranch_execnz .L_x_0
    s_getpc_b64 s[14:15]
.L_pc_0:
    s_add_u32 s14, s14, (.L_x_2 - .L_pc_0) & 0xffffffff
    s_addc_u32 s15, s15, (.L_x_2 - .L_pc_0) >> 32
    s_setpc_b64 s[14:15]
.L_x_0:
    v_and_b32_e32 v0, 7, v1
    v_lshlrev_b32_e32 v0, 2, v0
    s_getpc_b64 s[6:7]
    s_add_u32 s6, s6, lit(0x0)  // [relocation R_AMDGPU_REL32_LO _ZL7weights]
    s_addc_u32 s7, s7, lit(0x0)  // [relocation R_AMDGPU_REL32_HI _ZL7weights]
    global_load_dword v5, v0, s[6:7]
    v_mov_b32_e32 v3, s9
    v_add_co_u32_e32 v2, vcc, s8, v4
    v_mov_b32_e32 v0, 0
    v_addc_co_u32_e32 v3, vcc, 0, v3, vcc
    s_mov_b64 s[6:7], 0
.L_x_1:
    global_load_dword v6, v[2:3], off
    v_add_co_u32_e32 v2, vcc, 0x100, v2
    v_add_u32_e32 v1, 64, v1
    v_addc_co_u32_e32 v3, vcc, 0, v3, vcc
    v_cmp_le_i32_e32 vcc, s12, v1
    s_or_b64 s[6:7], vcc, s[6:7]
    s_waitcnt vmcnt(0)
    v_fma_f32 v0, v6, v5, v0
    s_andn2_b64 exec, exec, s[6:7]
    s_cbranch_execnz .L_x_1
    s_or_b64 exec, exec, s[6:7]
.L_x_2:
    s_or_b64 exec, exec, s[4:5]
    s_getpc_b64 s[4:5]
    s_add_u32 s4, s4, lit(0x0)  // [relocation R_AMDGPU_REL32_LO .text]
    s_addc_u32 s5, s5, lit(0x0)  // [relocation R_AMDGPU_REL32_HI .text]
    s_swappc_b64 s[30:31], s[4:5]
    global_store_dword v4, v0, s[10:11]
    s_getpc_b64 s[4:5]
    s_add_u32 s4, s4, lit(0x0)  // [relocation R_AMDGPU_REL32_LO total]
    s_addc_u32 s5, s5, lit(0x0)  // [relocation R_AMDGPU_REL32_HI total]
    v_mov_b32_e32 v0, 0
    v_mov_b32_e32 v1, s12
    global_store_dword v0, v1, s[4:5]
    s_endpgm

// Function: last
.org 0x300
    s_load_dword s6, s[4:5], 0x8
    s_add_u32 s0, s0, s7
    s_addc_u32 s1, s1, 0
    s_mov_b32 s32, 0
    s_waitcnt lgkmcnt(0)
    s_cmp_lt_i32 s6, 4
    s_cbranch_scc0 .L_x_3
    s_getpc_b64 s[4:5]
.L_pc_1:
    s_add_u32 s4, s4, (.L_x_4 - .L_pc_1) & 0xffffffff
    s_addc_u32 s5, s5, (.L_x_4 - .L_pc_1) >> 32
    s_setpc_b64 s[4:5]
.L_x_3:
    s_load_dwordx2 s[4:5], s[4:5], 0x0
    s_getpc_b64 s[6:7]
    s_add_u32 s6, s6, lit(0x0)  // [relocation R_AMDGPU_REL32_LO .text]
    s_addc_u32 s7, s7, lit(0x0)  // [relocation R_AMDGPU_REL32_HI .text]
    v_mov_b32_e32 v1, 0
    s_waitcnt lgkmcnt(0)
    s_load_dword s8, s[4:5], 0x4
    s_waitcnt lgkmcnt(0)
    v_mov_b32_e32 v0, s8
    s_swappc_b64 s[30:31], s[6:7]
    global_store_dword v1, v0, s[4:5]
.L_x_4:
    s_endpgm
