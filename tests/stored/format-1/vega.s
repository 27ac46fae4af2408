    v_max_u32_e64 v0, v1, v2
    v_cmp_ge_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_ldexp_f16_e32 v0, v1, v2
    v_max_u16_dpp v0, v5, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cubesc_f32 v0, v1, v2, v3
    s_buffer_atomic_swap s0, s[4:7], 0x0
    v_cmpx_le_u64_e32 vcc, v[0:1], v[2:3]
    v_log_legacy_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmp_tru_f32_e64 s[0:1], v64, v1
    v_cmpx_le_i32_sdwa s[0:1], v0, v3 src0_sel:DWORD src1_sel:DWORD
    v_cmp_t_u32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_f_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_u_f64_e32 vcc, v[0:1], v[2:3]
    ds_write_src2_b32 v0
    v_rsq_f32_e32 v0, v1
    v_cmpx_gt_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_rsq_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_nlg_f32_e64 s[0:1], v128, v1
    scratch_store_dwordx2 off, v[2:3], s0 glc
    buffer_load_format_xyz v[0:2], v4, s[0:3], s4 offen
    v_cmp_nge_f32_e32 vcc, v0, v1
    ds_xor_rtn_b64 v[0:1], v2, v[4:5] offset:32
    .long 0xdc8d0000, 0x00010002  // error: bit 48 must be 0 in flat_load_sbyte_d16_hi
    v_cmp_t_i32_e64 s[0:1], v0, v1
    v_cmpx_ge_f16_e32 vcc, 0.15915494, v1
    v_subrev_f32_e32 v3, s0, v64
    v_sub_f16_dpp v0, v65, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_or_b64 s[0:1], s[2:3], s[4:5]
    s_ashr_i32 s0, s1, s2
    v_min_i16_e32 v0, v1, v2
    ds_read2_b32 v[0:1], v2
    v_cmp_ge_i64_e64 s[0:1], v[0:1], v[2:3]
    v_screen_partition_4se_b32_e64 v0, v1
    v_cmpx_u_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_max_i16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    s_cmpk_gt_u32 s0, 0x0
    s_bitreplicate_b64_b32 s[0:1], s2
    v_mul_f32_e32 v128, v1, v2
    v_fract_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    ds_or_rtn_b64 v[0:1], v2, v[0:1]
    v_cmpx_u_f64_e64 s[0:1], v[0:1], v[2:3]
    s_endpgm
    ds_write_b16 v0, v1
    s_buffer_atomic_xor s0, s[4:7], 0x0
    v_cmp_le_u16_e64 s[0:1], v0, v1
    s_cbranch_i_fork s[0:1], 32768
    v_cmpx_t_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    ds_min_src2_u64 v0
    v_cmp_eq_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    .long 0xdd690000, 0x00000402  // error: Vega has no FLAT opcode 90
    v_cmpx_t_i16_e64 s[0:1], v0, v1
    v_cmpx_t_i32_e32 vcc, v0, v1
    v_cmpx_nlt_f32_e32 vcc, v0, v1
    s_load_dword s0, s[2:3], 0x40000
    .long 0x120004f9, 0x06161601  // error: bit 52 must be 0 in v_mul_hi_u32_u24_sdwa
    v_cmp_lt_u32_e64 s[0:1], v0, v1
    v_cvt_f32_u32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    tbuffer_store_format_xyz v[0:2], v4, s[0:3], s4 format:[BUF_DATA_FORMAT_16_16] offen
    v_mad_mix_f32 v0, v1, v2, v3
    scratch_load_ubyte v0, off, s0 glc
    v_cmp_o_f32_e32 vcc, v0, v1
    v_cmp_ge_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_subbrev_co_u32_e32 v52, vcc, v0, v1, vcc
    s_scratch_store_dwordx2 s[0:1], s[2:3], 0x0
    image_sample_d_cl v0, v[2:3], s[0:7], s[8:11] dmask:0x1
    flat_atomic_inc_x2 v[0:1], v[2:3], v[4:5] glc
    v_cmpx_ge_u32_e32 vcc, v0, v1
    ds_min_rtn_f32 v0, v2, v3
    image_gather4 v[0:3], v4, s[0:7], s[8:11] dmask:0x1
    buffer_store_dwordx2 v[0:1], v2, s[0:3], s4 offen
    ds_write_b16_d16_hi v0, v33
    v_sin_f32_e64 v0, v1 {bits 58:50=0x10}  // note: SRC2 holds 0x10, and the text does not give bit 54 back
    v_or3_b32 v0, v1, v2, v3
    global_load_ushort v0, v2, s[0:1] glc
    buffer_load_format_xyz v[0:2], v2, s[0:3], s4 offen {bits 15=0x1}  // note: RESERVED holds 0x1, and the text does not give bit 15 back; note: on gfx90a it is buffer_load_format_xyz v[0:2], v2, s[0:3], s4 offen scc; note: on gfx942 it is buffer_load_format_xyz v[0:2], v2, s[0:3], s4 offen sc1
    v_sub_co_u32_dpp v0, vcc, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_med3_i16 v0, v1, v2, v3
    image_gather4_lz v[0:3], v4, s[0:7], s[8:11] dmask:0x1
    ds_min_rtn_u32 v0, v2, v3
    .long 0xdd110000, 0x00400402  // error: bit 54 must be 0 in flat_atomic_smin
    s_cmpk_ge_i32 s0, 0x0
    v_frexp_mant_f64_e64 v[0:1], v[2:3] clamp
    v_sin_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmp_nlt_f16_e32 vcc, v0, v1
    .long 0xc39a0002, 0x00000000  // error: Vega has no SMEM opcode 230
    v_cmp_nlt_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_rndne_f32_dpp v32, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    global_atomic_xor v0, v2, v4, s[0:1] glc
    v_cvt_i32_f32_e32 v0, v1
    image_sample_c_b_o v0, v[2:5], s[0:7], s[8:11] dmask:0x1
    v_cmp_ge_f32_e32 vcc, v0, v1
    s_sub_u32 s0, s1, s2
    .long 0xd07b0400, 0x00020500  // error: ABS=4, NEG=0 (bits 63,10) is not a legal combination in v_cmpx_ngt_f64_e64; note: ABS holds 0x4, and the text does not give bit 10 back
    ds_cmpst_f32 v0, v1, v2
    v_rndne_f32_e32 v0, v1
    ds_rsub_src2_u32 v0
    v_cmpx_lt_i16_e32 vcc, v0, v1
    v_mul_hi_i32_i24_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_nlt_f16_e64 s[0:1], v0, v1
    flat_load_ubyte v0, v[2:3] glc
    image_gather4_c v[0:3], v[4:5], s[0:7], s[8:11] dmask:0x1
    v_cmpx_nlt_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x2}  // note: RESERVED holds 0x2, and the text does not give bit 50 back; note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_subrev_f32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_min_u16_sdwa v0, v9, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cmpx_ge_u64_e64 s[0:1], v[0:1], v[2:3]
    s_flbit_i32 s0, s1
    image_sample_cd_cl v0, v[2:3], s[0:7], s[8:11] dmask:0x1
    buffer_store_format_xy v[0:1], v2, s[0:3], s4 offen
    .long 0xe00d1000, 0x04000004  // error: bit 16 must be 0 in buffer_load_format_xyzw
    ds_wrxchg2_rtn_b64 v[0:3], v4, v[6:7], v[8:9]
    v_min3_i32 v0, v1, v2, v3
    v_and_b32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_endpgm_ordered_ps_done
    s_xnor_b32 s0, s1, s2
    ds_read_u8_d16 v0, v2
    s_sleep 0
    .long 0xd97a0000, 0x00080000  // error: bit 51 must be 0 in ds_consume
    v_cmp_ne_u64_e64 s[0:1], v[0:1], v[2:3]
    v_sqrt_f32_e32 v0, v1
    v_cmpx_ge_f16_e64 s[0:1], v0, v1
    ds_write2_b64 v0, v[2:3], v[4:5]
    .long 0x7e006d01  // error: Vega has no VOP1 opcode 54
    .long 0xa18c1000  // error: Vega has no SOP2 opcode 67
    v_sub_f32_e32 v0, s2, v0
    v_add_f16_e32 v0, v1, v75
    v_min_u16_e64 v0, v1, v2
    v_cmpx_tru_f32_e32 vcc, v0, v1
    image_sample v0, v2, s[0:7], s[8:11] dmask:0x1
    v_cmp_ge_f64_e64 s[0:1], v[0:1], v[2:3] {bits 58:50=0x2}  // note: SRC2 holds 0x2, and the text does not give bit 51 back
    ds_read_addtid_b32 v0
    v_mad_u32_u16 v16, v1, v2, v3
    s_buffer_atomic_umin s0, s[4:7], 0x0
    v_frexp_mant_f64_e32 v[0:1], v[2:3]
    v_cmp_gt_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_lt_f64_e64 s[0:1], v[0:1], v[2:3]
    flat_store_byte_d16_hi v[0:1], v2 glc
    s_cmp_eq_u64 s[0:1], s[2:3]
    v_cmp_ne_u32_e64 s[0:1], v0, v1
    v_cmp_ge_f32_e64 s[0:1], v0, v1
    s_lshl1_add_u32 s0, s1, s2
    v_pk_min_u16 v0, v1, v2
    v_cmp_lt_u16_e64 s[0:1], v0, v1
    v_rcp_f64_e32 v[0:1], v[2:3]
    v_cmpx_tru_f32_sdwa s[0:1], v0, s1 src0_sel:DWORD src1_sel:DWORD
    tbuffer_store_format_d16_xyzw v[0:1], v2, s[0:3], s4 offen
    s_add_i32 s0, s1, s2
    v_cmpx_ne_u16_e64 s[0:1], v0, v1
    v_cmpx_lt_f32_e32 vcc, v64, v1
    v_cvt_f32_ubyte3_dpp v2, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_buffer_atomic_swap_x2 s[0:1], s[4:7], 0x0
    buffer_atomic_or_x2 v[0:1], v2, s[0:3], s4 offen
    v_min_f16_e32 v250, v0, v2
    image_sample_l v0, v2, s[0:7], s[8:11] dmask:0x1
    v_cmp_le_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_ge_i16_e64 s[0:1], v0, v1
    buffer_load_dwordx3 v[0:2], v4, s[0:3], s4 offen
    s_movk_i32 s0, 0x0
    s_bfe_i32 s0, s1, s2
    v_cvt_u32_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_interp_p2_f32_e32 v0, v1, attr0.x
    v_pk_fma_f16 v0, v1, v2, v3
    v_cmpx_lt_i32_e32 vcc, v0, v1
    v_cmpx_le_i32_e32 vcc, v0, v1
    v_cmp_gt_f16_e64 s[0:1], v0, v1 {bits 58:50=0x10}  // note: SRC2 holds 0x10, and the text does not give bit 54 back
    v_cmpx_class_f16_e32 vcc, v16, v1
    v_cmp_ne_u64_e32 vcc, v[1:2], v[2:3]
    v_cmp_t_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    scratch_load_ubyte_d16 v0, off, s0 glc
    v_min_u32_e32 v0, v1, v2
    v_cmp_nge_f64_e64 s[0:1], v[0:1], v[2:3]
    v_cmpx_lt_i64_e32 vcc, v[0:1], v[2:3]
    .long 0xd0ac0000, 0x40020300  // error: bit 62 must be 0 in v_cmp_gt_u16_e64
    v_cmpx_le_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    .long 0xd90e0000, 0x00001000  // error: bit 44 must be 0 in ds_min_src2_u32
    v_cmpx_nle_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_ashrrev_i32_e64 v0, v1, v2
    ds_read_u8 v0, v2
    v_cvt_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_le_u16_e32 vcc, v0, v1
    v_cmp_ge_u16_e32 vcc, v0, v1
    v_cmp_t_i64_e64 s[0:1], v[0:1], v[2:3]
    buffer_store_format_d16_xyz v[0:1], v2, s[0:3], s4 offen
    s_cmp_ge_u32 s0, s1
    v_cvt_f32_ubyte3_e64 v0, v1
    v_cmp_nge_f16_e32 vcc, v0, v1
    v_ffbh_i32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_max_f32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    buffer_atomic_umin v0, v2, s[0:3], s4 offen
    .long 0xd87a0000, 0x00020002  // error: bit 49 must be 0 in ds_swizzle_b32
    v_cmp_f_i64_e64 s[0:1], v[0:1], v[2:3]
    image_sample_b_cl_o v0, v[2:4], s[0:7], s[8:11] dmask:0x1
    image_store_mip_pck v0, v2, s[0:7] dmask:0x1
    v_cmp_eq_u32_e32 vcc, v0, v1
    image_atomic_or v0, v2, s[0:7] dmask:0x1
    .long 0xd91e0000, 0x000a0501  // error: Vega has no DS opcode 143
    v_cmp_u_f16_e64 s[0:1], v0, v1
    v_cvt_off_f32_i4_e32 v0, v65
    ds_inc_rtn_u64 v[0:1], v2, v[4:5]
    buffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
    v_min3_u16 v0, v1, v2, v3
    v_sad_u8 v0, v1, v2, v3
    v_cvt_f32_ubyte2_e32 v0, v1
    ds_write_src2_b64 v0
    s_cbranch_cdbgsys_and_user 0
    v_nop
    v_ashrrev_i16_e32 v0, v1, v2
    s_atomic_dec s0, s[2:3], 0x0
    v_cmpx_ge_u16_e32 vcc, v0, v1
    v_cmpx_t_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_u_f64_e64 s[0:1], v[0:1], v[2:3]
    v_cmpx_o_f16_e32 vcc, v0, v65
    buffer_load_format_d16_xyz v[0:1], v2, s[0:3], s4 offen
    v_cmp_lt_u64_e32 vcc, v[0:1], v[2:3]
    v_cmp_lg_f64_e64 s[0:1], v[0:1], v[2:3]
    s_atomic_or s0, s[2:3], 0x0
    s_buffer_load_dwordx16 s[0:15], s[16:19], 0x0
    v_cmpx_gt_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_trunc_f16_e64 v0, v1
    exp mrt2 v0, v0, v0, v0
    global_atomic_inc v0, v2, v12, s[0:1] glc
    v_cmp_f_u32_e32 vcc, v0, v1
    v_clrexcp {bits 14:8=0x0 31:16=0xd175}
    s_cbranch_execnz 0
    v_cmp_lt_f32_e32 vcc, v0, v1
    v_cmpx_tru_f64_e64 s[0:1], v[0:1], v[1:2]
    .long 0x78f00500  // error: Vega has no VOP2 opcode 60; note: on gfx90a and gfx942 it is v_pk_fmac_f16_e32 v120, v0, v2
    v_ashrrev_i16_e64 v0, v1, v2
    flat_atomic_cmpswap_x2 v[0:1], v[2:3], v[4:7] glc
    v_subrev_co_u32_dpp v0, vcc, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_t_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_screen_partition_4se_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_floor_f32_e64 v0, v1
    buffer_load_sshort v64, v2, s[0:3], s4 offen
    global_atomic_and_x2 v[0:1], v2, v[4:5], s[0:1] glc
    v_pk_max_i16 v0, v1, v2
    v_frexp_mant_f32_e64 v0, v1
    flat_load_dwordx4 v[0:3], v[4:5] glc
    v_cmp_eq_i32_e32 vcc, v0, v1
    s_getpc_b64 s[0:1]
    v_cmp_ne_i16_e64 s[0:1], v0, v1
    ds_and_b32 v0, v129
    .long 0xe0d01000, 0x04000002  // error: Vega has no MUBUF opcode 52
    v_cmpx_eq_i16_e32 vcc, v0, v1
    v_cmpx_nge_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_lt_f16_e64 s[0:1], v0, v1
    v_interp_p2_f32_e32 v162, v0, attr0.x
    v_cndmask_b32_e32 v0, v0, v1, vcc
    buffer_atomic_and v32, v2, s[0:3], s4 offen
    v_cmpx_lt_i32_e64 s[0:1], v0, v1
    flat_atomic_sub v0, v[2:3], v4 glc
    s_bcnt1_i32_b32 s0, s33
    v_sub_f16_e32 v0, v17, v2
    v_cmp_nlg_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_gt_i64_e32 vcc, v[0:1], v[2:3]
    v_sub_i16 v64, v1, v2
    v_cmp_lt_u16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xe bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    ds_xor_b32 v0, v1
    .long 0xc2b60001, 0x00000000  // error: Vega has no SMEM opcode 173
    v_log_f16_dpp v0, v5 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_lshl2_add_u32 s0, s1, s2
    s_icache_inv
    image_sample_cd_cl_o v0, v[2:4], s[0:7], s[8:11] dmask:0x1
    v_cmpx_gt_u64_e32 vcc, v[0:1], v[2:3]
    v_cmp_nlt_f32_e64 s[0:1], v0, v1
    s_addc_u32 s0, s1, s2
    v_cmpx_u_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cndmask_b32_e64 v0, v1, v2, s[0:1]
    .long 0xdc510000, 0x00100002  // error: bit 52 must be 0 in flat_load_dword
    buffer_atomic_umin_x2 v[0:1], v2, s[0:3], s4 offen
    v_frexp_exp_i32_f64_e64 v0, v[2:3]
    v_rcp_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_alignbit_b32 v0, v2, v4, v6
    v_rndne_f64_e64 v[0:1], v[2:3]
    v_cmpx_gt_i32_e64 s[0:1], v0, v1
    v_cmp_le_f16_e32 vcc, v0, v1
    v_cmp_le_u32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    buffer_store_byte_d16_hi v0, v2, s[0:3], s4 offen
    v_cmp_ne_i64_e32 vcc, v[0:1], v[2:3]
    v_pk_max_f16 v0, v1, v66
    v_interp_p1ll_f16 v0, v1, attr0.x
    ds_cmpst_b64 v0, v[2:3], v[4:5]
    v_cmp_u_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_lt_i64_e32 vcc, v[0:1], v[2:3]
    v_cmp_f_i32_e32 vcc, v0, v1
    v_clrexcp
    v_cvt_f32_ubyte1_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    scratch_load_sbyte_d16_hi v0, off, s0 glc
    s_mulk_i32 s21, 0x0
    v_max_f32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    image_gather4_c_b_o v[0:3], v[4:7], s[0:7], s[8:11] dmask:0x1
    flat_store_short v[0:1], v2 glc
    .long 0x87800201  // error: SSRC0=1 is misaligned: 2 scalar registers must start at a multiple of 2
    s_xor_saveexec_b64 s[0:1], s[2:3]
    v_cmp_nle_f32_e32 vcc, v0, v1
    v_max_u16_e32 v0, v1, v71
    v_cvt_pk_u16_u32 v0, v1, v2
    v_pk_ashrrev_i16 v0, v1, v2
    v_cmpx_class_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    tbuffer_store_format_d16_x v0, v2, s[0:3], s4 offen
    v_cvt_flr_i32_f32_e64 v0, v1 {bits 49:41=0x1}  // note: SRC1 holds 0x1, and the text does not give bit 41 back
    v_exp_f32_e32 v2, v1
    global_atomic_umin_x2 v[0:1], v2, v[4:5], s[0:1] glc
    v_cmpx_ngt_f16_e64 s[0:1], v0, v5
    .byte 0x01, 0x02, 0x03  // error: the code is cut off: this instruction needs 4 bytes and has 3
