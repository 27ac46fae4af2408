    v_screen_partition_4se_b32_e64 v0, v1
    v_cmp_nlt_f32_e64 s[0:1], v0, v1
    v_cmp_lt_i32_e32 vcc, v0, v1
    .long 0xd1600400, 0x00000101  // error: ABS=4, NEG=0 (bits 63:62,10:9) is not a legal combination in v_exp_f32_e64; note: ABS holds 0x4, and the text does not give bit 10 back
    v_cmp_neq_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_nle_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    ds_wrxchg2_rtn_b64 v[0:3], v4, v[6:7], v[8:9]
    flat_atomic_xor_x2 v[0:1], v[2:3], v[4:5] glc
    s_lshl_b32 s0, s1, s2
    v_cmpx_f_i16_e64 s[0:1], v0, v1
    v_frexp_mant_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    s_load_dwordx16 s[0:15], s[16:17], 0x0
    v_alignbit_b32 v32, v1, v2, v3
    v_mfma_f32_16x16x16bf16_1k v[0:3], v[4:5], v[6:7], v[8:11]
    v_mov_b32_e32 v0, v1
    v_cvt_f16_u16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    buffer_atomic_umin_x2 v[0:1], v2, s[0:3], s4 offen
    s_movk_i32 s0, 0x0
    v_cmp_ge_f32_e64 s[0:1], v0, v1
    v_cmpx_ge_f64_e32 vcc, v[0:1], v[66:67]
    s_buffer_atomic_dec s0, s[4:7], 0x0
    .long 0xd0450080, 0x00020300  // error: VDST=128 (bits 7:0) is undefined in v_cmp_lg_f32_e64
    v_pk_min_u16 v0, v1, v2
    v_max_u32_e64 v0, v1, v2
    v_cmpx_gt_i32_e64 s[0:1], v0, v1
    v_cvt_f32_u32_e32 v0, v1
    v_cvt_f64_u32_dpp v[0:1], v2 row_newbcast:0 row_mask:0xf bank_mask:0xf
    .long 0x7d7002f9, 0x06268000  // error: bit 53 must be 0 in v_cmpx_f_u16_sdwa
    v_pk_add_i16 v0, v1, v2
    .long 0xae800a01  // error: gfx90a has no SOP2 opcode 93
    v_log_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_mul_legacy_f32 v0, v1, v2
    v_frexp_exp_i32_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_ffbh_u32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    .long 0x600004f9, 0x26061601  // error: bit 61 must be 0 in v_max_i16_sdwa
    v_cmp_nlg_f16_e64 s[0:1], v0, v1
    v_add_i16 v0, v1, v2
    v_sub_f32_e64 v0, v1, v2
    v_cvt_f16_f32_dpp v0, v2 row_newbcast:0 row_mask:0xf bank_mask:0xf
    v_cmp_gt_i32_e32 vcc, 1.0, v1
    .long 0xff00e400  // error: no gfx90a format starts with the bits 111111
    .long 0xd8790000, 0x00000200  // error: bit 41 must be 0 in ds_read_u16; note: GDS holds 0x1, and the text does not give bit 16 back
    v_cmpx_u_f16_e32 vcc, v0, v1
    s_buffer_atomic_umin s0, s[4:7], 0x0
    v_frexp_mant_f64_e32 v[0:1], v[2:3]
    ds_max_rtn_i32 v0, v2, v3
    s_or_b32 s0, s1, s2
    v_cmpx_neq_f64_e64 s[0:1], v[0:1], v[2:3]
    s_buffer_atomic_umin_x2 s[0:1], s[4:7], 0x0 {bits 15=0x1}  // note: NV holds 0x1, and the text does not give bit 15 back
    global_atomic_umin_x2 v[0:1], v2, v[4:5], s[0:1] glc
    v_cmpx_lt_u64_e64 s[0:1], v[0:1], v[2:3] {bits 58:50=0x1}  // note: SRC2 holds 0x1, and the text does not give bit 50 back
    ds_read_i8_d16 v0, v2
    v_max_f32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_min3_u32 v0, v1, v2, v3
    v_cvt_u32_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_tru_f16_e32 vcc, v0, v1
    v_cmpx_gt_u64_e32 vcc, v[0:1], v[2:3]
    v_mad_legacy_i16 v0, v1, v2, v3
    s_load_dwordx8 s[0:7], s[8:9], 0x0
    s_brev_b32 s0, s1
    s_buffer_load_dwordx4 s[0:3], s[4:7], 0x0
    v_mad_legacy_u16 v0, v1, v2, v3
    v_cmp_ge_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_cmp_gt_u32 s0, s1
    v_rcp_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_ne_u32_sdwa s[0:1], v16, v1 src0_sel:DWORD src1_sel:DWORD
    buffer_atomic_smin v0, v2, s[0:3], s20 offen
    v_cmpx_t_u16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cvt_i16_f16_e64 v16, v1
    v_lshlrev_b16_e32 v0, v1, v2
    s_cbranch_cdbgsys_and_user 0
    ds_max_rtn_i64 v[0:1], v2, v[4:5]
    v_subrev_f16_sdwa v0, v17, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    ds_min_u64 v0, v[2:3]
    v_cmpx_nle_f32_e32 vcc, v0, v1
    v_mul_f16_e64 v0, v1, v2
    buffer_store_format_d16_xy v0, v2, s[0:3], s4 offen
    s_pack_lh_b32_b16 s0, s1, s2
    v_cmp_tru_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_neq_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_gt_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_xor_b32_e32 v0, v1, v2
    v_min_u16_e32 v0, v33, v2
    .long 0xe0991000, 0x04000002  // error: bit 16 must be 0 in buffer_load_format_d16_hi_x
    buffer_store_dwordx2 v[0:1], v2, s[0:3], s4 offen
    v_frexp_mant_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_dot2c_i32_i16_e32 v0, ttmp14, v2
    .long 0xff00e401  // error: no gfx90a format starts with the bits 111111
    v_cmpx_tru_f64_e64 s[0:1], v[0:1], v[2:3]
    v_fract_f16_e64 v0, v1
    v_nop {bits 31:16=0xd140}
    v_ffbl_b32_e32 v0, v1
    v_fract_f64_e64 v[0:1], v[2:3]
    v_rcp_iflag_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_class_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_tru_f64_e64 s[0:1], v[0:1], v[2:3]
    v_cvt_f32_f16_e64 v0, v1
    .long 0xbfc90000  // error: gfx90a has no SOPP opcode 73
    flat_store_dwordx4 v[0:1], v[2:5] glc
    v_cmp_gt_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_u_f64_e32 vcc, v[0:1], v[2:3]
    v_subrev_u32_e32 v213, v0, v1
    v_cmpx_gt_u16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cvt_f32_u32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_buffer_load_dwordx16 s[0:15], s[16:19], 0x0
    v_lshrrev_b32_e64 v0, v1, v2
    v_cmpx_class_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_subrev_u16_e64 v0, v1, v2
    v_cmpx_lt_f16_sdwa s[0:1], v16, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_gt_i64_e64 s[0:1], v[0:1], v[2:3]
    v_cmp_ge_u32_e32 vcc, v0, v1
    flat_atomic_max_f64 v[0:1], v[2:3], v[4:5] glc
    ds_read_addtid_b32 v0
    v_cvt_f32_ubyte1_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    .long 0xd0be0200, 0x00020300  // error: bit 9 must be 0 in v_cmpx_ge_u16_e64
    v_lshrrev_b16_e64 v0, v1, v2
    v_mul_u32_u24_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_pk_fmac_f16_e64 v0, v1, v2
    v_cmpx_nge_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_scratch_load_dword s0, s[2:3], 0x0
    v_add3_u32 v0, v1, v2, v3
    v_ashrrev_i32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    ds_rsub_u32 v0, v1
    .long 0xd86e0000, 0x00000402  // error: bit 42 must be 0 in ds_read2_b32
    v_cmpx_ge_u32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_f_f16_e32 vcc, v0, v1
    buffer_atomic_xor v0, v2, s[0:3], s4 offen
    v_cmpx_gt_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_le_u16_e32 vcc, s0, v1
    v_cvt_u16_f16_e64 v0, v1
    v_and_b32_e64 v0, v1, v2
    s_cmp_lt_u32 s0, s1
    .long 0x7dce02f9, 0x06068000  // error: SRC0=249 (bits 8:0) is undefined in v_cmp_t_i64_e32; error: v_cmp_t_i64 has no SDWA form
    v_cmp_neq_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_le_f16_e64 s[0:1], v0, v2
    v_cmp_class_f32_e64 s[0:1], v0, v1
    global_atomic_max_f64 v[0:1], v2, v[4:5], s[0:1] glc
    global_atomic_sub v0, v2, v4, s[0:1] glc
    ds_inc_u64 v0, v[2:3]
    v_cvt_f32_ubyte2_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    s_atomic_xor s4, s[2:3], 0x0
    v_cmpx_le_u16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_flbit_i32_b64 s0, s[2:3]
    v_cmpx_le_i64_e64 s[0:1], v[0:1], v[2:3]
    v_lshl_add_u32 v0, v1, v2, v3
    v_cvt_pkrtz_f16_f32 v0, v1, v2
    v_cmp_tru_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_le_u16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_lt_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_xnor_b32_e64 v0, v17, v2
    ds_max_i64 v0, v[2:3]
    v_cmpx_t_i32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    flat_atomic_umax_x2 v[0:1], v[2:3], v[4:5] glc
    v_ashrrev_i32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_mbcnt_lo_u32_b32 v0, v1, v2
    v_sub_u32_sdwa v0, v5, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    ds_read_b64 v[0:1], v34
    v_sat_pk_u8_i16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmp_tru_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_f_u16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_frexp_mant_f16_e64 v0, v1
    s_cmpk_eq_i32 s0, 0x4000
    s_buffer_load_dwordx8 s[0:7], s[8:11], 0x0
    v_cmp_nlt_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_perm_b32 v0, v1, v2, v3
    v_cmpx_neq_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_mul_i32_i24_e32 v0, v1, v2
    v_cvt_f64_u32_e64 v[0:1], v2 {bits 58:50=0x4}  // note: SRC2 holds 0x4, and the text does not give bit 52 back
    v_cmpx_eq_f16_e64 s[0:1], v0, v1
    v_ashrrev_i16_e64 v0, v1, v2
    s_sub_i32 s0, s1, s2
    v_min3_f16 v0, v1, v2, v3
    ds_min_rtn_i32 v0, v2, v3
    v_rsq_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmp_ne_i32_e32 vcc, v0, v1
    v_cmpx_o_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_ne_u64_e32 vcc, v[0:1], v[2:3]
    v_cmp_ngt_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_rndne_f16_e64 v0, v1
    buffer_store_short v0, v2, s[0:3], s4 offen
    v_max_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0x7 bank_mask:0xf
    v_cmpx_gt_f16_e32 vcc, v0, v1
    s_ashr_i32 s56, s0, s0
    v_cndmask_b32_e32 v1, v0, v1, vcc
    v_cvt_f16_u16_e64 v0, v1
    v_addc_co_u32_e32 v0, vcc, v0, v2, vcc
    .long 0xd84e0000, 0x00080302  // error: bit 51 must be 0 in ds_min_rtn_u32
    v_nop {bits 8:0=0xf9}
    v_cmp_eq_f16_e32 vcc, v0, v1
    v_bfm_b32 v0, v1, s2
    v_cmp_neq_f16_e32 vcc, v1, v1
    v_cmp_ge_i16_e32 vcc, v0, v1
    s_bfm_b32 s0, s1, s2
    v_cmp_t_u16_e32 vcc, 58, v1
    .long 0xff00e400  // error: no gfx90a format starts with the bits 111111
    ds_read2_b64 v[0:3], v4
    v_max_i32_e64 v0, v1, v2
    v_mul_hi_u32_u24_e64 v0, v1, v2
    v_cmp_le_u16_e64 s[0:1], v0, v1
    s_not_b32 s0, s1
    image_atomic_smin v0, v2, s[0:7] dmask:0x1 {bits 62:58=0x8}  // note: RESERVED holds 0x200, and the text does not give bit 61 back
    s_endpgm_saved
    v_ceil_f64_e32 v[0:1], v[2:3]
    v_add_u16_dpp v0, v1, v130 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    buffer_atomic_smax_x2 v[32:33], v2, s[0:3], s4 offen
    v_cmp_lt_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    .long 0xd0650000, 0x08020500  // error: bit 59 must be 0 in v_cmp_lg_f64_e64
    v_frexp_exp_i16_f16_e32 v0, v1
    s_xor_saveexec_b64 s[0:1], s[2:3]
    v_fmac_f32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_gt_u16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_mul_i32_i24_e64 v0, v1, v2
    buffer_atomic_dec_x2 v[0:1], v2, s[0:3], s4 offen
    v_cmp_f_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_add_i32 v0, v1, v2
    v_mul_u32_u24_e32 v0, v1, v2
    s_orn1_saveexec_b64 s[0:1], s[2:3]
    v_cmp_gt_u32_e64 s[0:1], v0, v1
    v_cvt_f32_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_le_i32_e32 vcc, v0, v1
    v_cmp_nle_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_and_b64 s[0:1], s[2:3], s[4:5]
    .long 0xd0eb0200, 0x00020500  // error: bit 9 must be 0 in v_cmp_le_u64_e64
    s_buffer_load_dwordx2 s[0:1], s[4:7], 0x0
    v_sqrt_f16_e64 v0, v1
    v_subrev_u32_e32 v233, v0, v2
    v_bcnt_u32_b32 v0, v5, v2
    v_cmp_lt_u32_e64 s[0:1], v0, v1 {bits 14:11=0x4}  // note: OPSEL holds 0x4, and the text does not give bit 13 back
    v_sub_u16_e32 v0, v1, v2
    .long 0xdc550000, 0x00010002  // error: bit 48 must be 0 in flat_load_dwordx2
    v_min_i32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cmp_ge_i16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_max_i16_e64 v0, v1, v34
    s_buffer_atomic_add_x2 s[0:1], s[4:7], 0x0
    v_or_b32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_orn2_saveexec_b64 s[0:1], s[2:3]
    v_cmp_f_f32_e32 vcc, v0, v1
    v_rcp_iflag_f32_e64 v0, v1
    v_cmpx_nle_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    .long 0xd0c80200, 0x00020300  // error: bit 9 must be 0 in v_cmp_f_u32_e64
    buffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
    s_load_dwordx4 s[0:3], s[4:5], s0
    v_trunc_f64_e64 v[0:1], v[2:3]
    v_cmp_nge_f64_e32 vcc, v[0:1], v[2:3]
    v_mad_f16 v0, v1, v2, v3 op_sel:[0,0,0,1]
    v_ffbl_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_div_scale_f64 v[0:1], s[0:1], v[2:3], v[4:5], v[6:7]
    v_cmp_eq_u64_e64 s[0:1], v[16:17], v[2:3]
    v_sub_u16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cvt_i32_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_mul_hi_u32_u24_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_ge_i16_e64 s[0:1], v0, v1
    v_cmp_u_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_min_i32 s0, s1, s2
    .long 0xd18d0000, 0x80000101  // error: ABS=0, NEG=4 (bits 63:62,10:9) is not a legal combination in v_cvt_norm_i16_f16_e64; note: NEG holds 0x4, and the text does not give bit 63 back
    v_cmpx_le_u16_e32 vcc, v0, v1
    .long 0xbc802702  // error: gfx90a has no SOPK opcode 25
    s_buffer_atomic_swap s0, s[4:7], 0x0
    v_log_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_t_u64_e64 s[0:1], v[0:1], v[2:3]
    .long 0xd1650000, 0x40000102  // error: ABS=0, NEG=2 (bits 63:62,10:9) is not a legal combination in v_rcp_f64_e64; note: NEG holds 0x2, and the text does not give bit 62 back
    v_dot2c_f32_f16_dpp v0, v1, v14 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_clrexcp {bits 14:8=0x0 31:16=0xd175}
    s_atomic_cmpswap_x2 s[0:3], s[4:5], 0x100
    .long 0xe4141000  // error: no gfx90a format starts with the bits 111001
    v_sub_f32_e32 v0, s2, v0
    v_cmp_ge_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_lt_f64_e64 s[0:1], v[0:1], v[2:3] {bits 58:50=0x4}  // note: SRC2 holds 0x4, and the text does not give bit 52 back
    v_ashrrev_i16_e32 v0, v1, v2
    v_cmpx_lt_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_atomic_add_x2 s[0:1], s[2:3], 0x0
    v_cmpx_le_f32_dpp vcc, v4, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    flat_atomic_swap_x2 v[0:1], v[2:3], v[4:5] glc
    s_cbranch_g_fork s[0:1], s[2:3]
    ds_min_i64 v0, v[2:3]
    s_atomic_and_x2 s[0:1], s[2:3], 0x0 glc
    s_bitset0_b32 s0, s1
    v_cmpx_class_f64_e64 s[0:1], v[0:1], v2
    v_cmpx_le_f16_e64 s[0:1], v0, v1
    v_cvt_f32_ubyte1_e64 v0, v1
    v_mfma_f32_16x16x8bf16 v[0:3], v4, v5, v[6:9] abid:2
    v_cvt_norm_u16_f16_e32 v0, v1
    v_cmpx_ge_u64_e64 s[0:1], v[0:1], v[2:3]
    v_dot4c_i32_i8_e64 v0, v1, v2
    ds_write_b128 v0, v[2:5]
    v_cvt_norm_i16_f16_sdwa v0, v1 clamp dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_frexp_exp_i16_f16_e64 v0, v1
    v_cmpx_nge_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_tru_f32_e32 vcc, 0.15915494, v1
    v_subrev_f32_e32 v3, s0, v64
    v_lshrrev_b16_e32 v0, v1, v2
    s_atomic_umax_x2 s[0:1], s[2:3], 0x0
    v_pk_mad_i16 v0, v1, v2, v1
    v_cmpx_nlg_f64_e32 vcc, v[0:1], v[2:3]
    v_lshlrev_b32_e64 v0, v1, v2
    ds_write_b8 v0, v1 {bits 16=0x1}  // note: GDS holds 0x1, and the text does not give bit 16 back; note: on Vega and gfx906 it is ds_write_b8 v0, v1 gds
    buffer_load_dwordx3 v[0:2], v4, s[0:3], s4 offen
    buffer_atomic_cmpswap_x2 v[0:3], v4, s[0:3], s4 offen
    v_cmpx_t_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_nge_f16_e64 s[0:1], v0, v1
    .long 0xd8120000, 0x00800100  // error: bit 55 must be 0 in ds_and_b32
    s_lshl_b64 s[0:1], s[2:3], s4
    ds_read_u8 v0, v2
    v_cmp_o_f16_e64 s[0:1], v0, v1
    v_cmp_nlt_f64_e32 vcc, v[0:1], v[2:3]
    .long 0x7e002efa, 0xff017002  // error: DPP_CTRL=368 (bits 48:40) is undefined in v_trunc_f64_dpp
    .byte 0x01, 0x02, 0x03  // error: the code is cut off: this instruction needs 4 bytes and has 3
