    buffer_atomic_add v0, v2, s[0:3], s4 offen
    v_fma_f16 v0, v1, v2, v3
    v_rndne_f64_dpp v[0:1], v[2:3] row_newbcast:0 row_mask:0xf bank_mask:0xf
    v_pk_fmac_f16_e32 v0, v1, v2
    v_floor_f16_e64 v0, v1
    v_alignbit_b32 v0, v1, v2, v3
    v_cvt_i32_f64_dpp v0, v[2:3] row_newbcast:0 row_mask:0xf bank_mask:0xf
    v_exp_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_cmp_lt_i32 s0, s1
    v_cmp_gt_i32_e32 vcc, v0, v1
    v_lshrrev_b32_e64 v0, v1, v2
    v_pk_mul_lo_u16 v0, v1, v2
    v_xnor_b32_e64 v0, v1, v2
    v_frexp_exp_i16_f16_e32 v0, v1
    v_cmp_lt_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_buffer_atomic_cmpswap s[4:5], s[4:7], 0x0
    v_subrev_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_lshlrev_b16_sdwa v0, v1, v66 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cvt_f32_f64_e32 v0, v[2:3]
    ds_read2st64_b32 v[0:1], v2
    v_cvt_f16_u16_e64 v0, v1
    v_mfma_f32_32x32x1_2b_f32 v[0:31], v32, v33, v[34:65]
    v_fma_mixlo_f16 v0, v1, v2, v3
    v_cmp_class_f32_e32 vcc, v0, v1
    s_ttracedata
    v_sin_f16_sdwa v128, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmp_lt_f32_e32 vcc, v8, v1
    v_cmpx_t_i64_e64 s[0:1], v[0:1], v[2:3]
    v_screen_partition_4se_b32_e32 v0, v1
    v_cmpx_neq_f16_e32 vcc, v0, v1
    v_mul_hi_i32_i24_e64 v0, v1, v2
    ds_add_f32 v0, v1
    s_nop 0
    v_mfma_f32_32x32x4_xf32 v[0:15], v[16:17], v[18:19], v[20:35]
    v_msad_u8 v0, v1, v2, v3
    v_cvt_f32_i32_e64 v0, v1
    v_cvt_f32_ubyte2_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    .long 0xbf9d4000  // error: SIMM16=16384 (bits 15:0) is undefined in s_set_gpr_idx_mode
    v_cmpx_lt_u64_e32 vcc, v[0:1], v[2:3]
    v_log_f16_dpp v0, v0 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_gt_f16_e64 s[0:1], v0, v1
    v_cmp_ge_f64_e64 s[0:1], v[0:1], v[2:3]
    v_subbrev_co_u32_dpp v0, vcc, v1, v2, vcc quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    .long 0x240004f9, 0x07061601  // error: SRC1_SEL=7 (bits 58:56) is undefined in v_lshlrev_b32_sdwa
    v_cmp_le_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_pk_min_u16 v0, v1, v34
    ds_mskor_b64 v0, v[2:3], v[4:5]
    scratch_load_ushort v0, v2, s0 sc0
    v_fmac_f32_e64 v0, v1, v2
    v_mul_f32_e32 v0, v1, v2
    v_cmp_nlt_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_lt_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    buffer_store_byte v0, v2, s[0:3], s4 offen
    s_xnor_saveexec_b64 s[0:1], s[2:3]
    v_cmp_gt_u32_e64 s[0:1], v0, v1
    v_cmpx_eq_i32_e64 s[0:1], v0, v1
    v_sqrt_f64_e32 v[0:1], v[66:67]
    v_dot2_f32_f16 v0, v1, v2, v3
    v_readlane_b32 s0, v0, s1
    v_cmpx_lt_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_rfe_restore_b64 s[0:1], s2
    v_cmpx_t_i32_e32 vcc, v249, v1
    v_subrev_f32_e32 v3, s0, v64
    s_flbit_i32_i64 s0, s[2:3]
    .long 0x7d9802f9, 0x06068100  // error: SDST=1 is misaligned: 2 scalar registers must start at a multiple of 2
    ds_add_rtn_u64 v[0:1], v2, v[4:5]
    v_cvt_i32_f64_e64 v0, v[2:3]
    ds_sub_rtn_u64 v[0:1], v2, v[4:5]
    v_cvt_i32_f32_e32 v0, v1
    v_cmpx_f_i16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    ds_wrxchg2st64_rtn_b64 v[0:3], v4, v[6:7], v[8:9]
    s_atomic_smin_x2 s[0:1], s[2:3], 0x0
    v_ffbh_u32_e64 v8, v1
    v_cmpx_f_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cvt_norm_u16_f16_sdwa v0, v1 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    ds_read2_b64 v[0:3], v4
    s_atomic_and_x2 s[0:1], s[2:3], 0x0
    v_cmp_ne_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_lt_u16_e64 s[0:1], v0, v1
    v_cmpx_nge_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x1}  // note: RESERVED holds 0x1, and the text does not give bit 49 back; note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    .long 0xd3b34001, 0x18020902  // error: VDST=1 is misaligned: on this target a run of vector registers must start at an even number
    v_cmp_tru_f16_e32 vcc, v0, v1
    v_mfma_f32_32x32x4_2b_bf16 v[0:31], v[32:33], v[34:35], v[36:67]
    global_store_dwordx4 v0, v[2:5], s[0:1] sc0
    ds_inc_rtn_u32 v0, v2, v3
    v_add_f64 v[0:1], v[2:3], v[4:5]
    buffer_store_short v0, v2, s[0:3], s4 offen
    v_cmp_class_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_buffer_store_dword s0, s[4:7], 0x0
    .long 0xd8a10000, 0x00020300  // error: DATA0=3 is misaligned: on this target a run of vector registers must start at an even number; note: GDS holds 0x1, and the text does not give bit 16 back; note: on Vega and gfx906 it is ds_cmpst_b64 v0, v[3:4], v[2:3] gds
    v_frexp_mant_f32_e32 v0, v1
    v_cmpx_lt_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_sin_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_ne_u16_sdwa s[0:1], v0, v5 src0_sel:DWORD src1_sel:DWORD
    v_cmp_f_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    .long 0xd0d10000, 0x08020300  // error: bit 59 must be 0 in v_cmpx_lt_i32_e64
    v_cmp_t_u32_e32 vcc, v0, v1
    v_ceil_f16_e32 v0, v1
    ds_rsub_u32 v0, v1
    v_ldexp_f16_e32 v0, v1, v2
    s_buffer_atomic_xor_x2 s[0:1], s[4:7], 0x0
    v_pk_lshrrev_b16 v0, v1, v2
    v_cmp_f_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_ge_i16_e32 vcc, v0, v1
    v_mul_lo_u16_e64 v0, v1, v2
    global_atomic_dec v0, v2, v4, s[0:1] sc0
    scratch_load_dwordx4 v[0:3], v4, s0 sc0
    ds_sub_u32 v0, v1
    v_add_f16_e32 v0, v2, v26
    v_mul_u32_u24_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    s_sendmsghalt sendmsg(0, 2, 0)
    v_cmp_lt_f32_sdwa s[0:1], v64, v1 src0_sel:DWORD src1_sel:DWORD
    s_mov_b32 s0, s0
    tbuffer_load_format_xyz v[0:2], v4, s[0:3], s4 offen
    s_flbit_i32 s8, s1
    s_dcache_inv
    v_cmp_ngt_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_le_u64_e64 s[0:1], v[0:1], v[2:3]
    v_cvt_f16_f32_e32 v0, v1
    s_min_u32 s0, s1, s2
    global_load_short_d16_hi v0, v2, s[0:1] sc0
    ds_pk_add_bf16 v0, v1
    v_accvgpr_write_b32 a0, v0
    v_addc_co_u32_dpp v0, vcc, v1, v2, vcc quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    ds_min_rtn_u32 v0, v2, v3
    scratch_load_ubyte_d16_hi v0, v2, s0 sc0
    v_cmpx_ge_f16_e32 vcc, v64, v1
    v_cmpx_ge_i32_e32 vcc, v0, v1
    flat_atomic_inc_x2 v[0:1], v[2:3], v[4:5] sc0
    v_cmp_nge_f16_e64 s[0:1], v0, v1
    s_mul_hi_u32 s0, s1, s2
    v_cmp_tru_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    .long 0xdc910000, 0x00400002  // error: bit 54 must be 0 in flat_load_short_d16
    v_cmpx_gt_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    ds_dec_rtn_u64 v[0:1], v2, v[4:5]
    ds_read_i8_d16 v2, v2
    ds_wrxchg2st64_rtn_b32 v[0:1], v2, v3, v4
    v_mfma_f32_16x16x32_fp8_bf8 v[0:3], v[4:5], v[6:7], v[8:11]
    v_floor_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    s_rfe_b64 s[4:5]
    .long 0x120004f9, 0x06061701  // error: DST_SEL=7 (bits 42:40) is undefined in v_mul_hi_u32_u24_sdwa
    s_ashr_i32 s0, s1, s2
    global_store_byte v0, v2, s[0:1] sc0
    v_mul_u32_u24_e64 v0, v1, v2
    v_mfma_f32_32x32x8_bf16 v[0:15], v[16:17], v[18:19], v[20:35]
    .long 0x7c000501  // error: gfx942 has no VOPC opcode 0
    v_cvt_f32_ubyte1_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_fmac_f32_e32 v0, v1, v2
    v_cmpx_gt_f32_e64 s[0:1], v0, v1
    v_min_f16_dpp v178, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_eq_f16_dpp vcc, v0, v1 quad_perm:[0,0,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_f_f32_e32 vcc, v0, v1
    s_brev_b64 s[0:1], s[2:3]
    v_cmp_nle_f16_e32 vcc, v0, v1
    ds_write_b32 v0, v1
    v_cvt_pk_f32_bf8_dpp v[0:1], v2 row_newbcast:0 row_mask:0xf bank_mask:0xf
    flat_load_ubyte_d16_hi v0, v[2:3] sc0
    v_frexp_exp_i32_f64_e64 v128, v[2:3]
    v_fract_f16_e32 v0, v1
    v_cvt_f32_fp8_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_min_u16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_f_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_cbranch_execz 0
    flat_atomic_xor_x2 v[0:1], v[2:3], v[4:5] sc0
    v_cmpx_t_i32_e32 vcc, v0, v1
    v_mul_u32_u24_e32 v0, v1, v2
    v_cmp_ge_f16_e64 s[0:1], v0, v1
    v_bcnt_u32_b32 v0, v1, v2
    v_min_i16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    s_flbit_i32_b64 s0, s[2:3]
    v_mac_f16_e64 v0, v1, v2
    v_cmpx_neq_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_andn1_wrexec_b64 s[0:1], s[2:3]
    v_cmpx_lg_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_ngt_f64_e64 s[0:1], v[0:1], v[2:3]
    s_mulk_i32 s0, 0x0
    ds_min_u64 v0, v[6:7]
    v_log_legacy_f32_e32 v0, v1
    v_cmp_ge_u16_e64 s[0:1], v0, v1
    v_sat_pk_u8_i16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_mov_b32_dpp v55, v0 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_fmac_f32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_nlt_f16_e64 s[0:1], v0, v1 {bits 14:11=0x4}  // note: OPSEL holds 0x4, and the text does not give bit 13 back
    v_cmp_eq_i32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_fract_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmpx_ge_u16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    flat_store_dwordx4 v[0:1], v[2:5] sc0
    v_max3_f16 v0, v1, v2, v3
    v_cmpx_le_f64_e32 vcc, v[0:1], v[2:3]
    ds_pk_add_f16 v0, v1
    s_bfm_b64 s[0:1], s2, s3
    v_cmp_neq_f16_e32 vcc, v0, v1
    v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[8:11]
    v_subrev_f32_dpp v0, v1, v2 quad_perm:[0,3,2,3] row_mask:0xf bank_mask:0xf
    v_mad_legacy_u16 v0, v1, v2, v3
    buffer_load_format_xyzw v[0:3], v4, s[0:3], s4 offen
    s_abs_i32 s0, s1
    v_cmpx_f_i16_e32 vcc, v0, v1
    v_cmp_gt_f32_e32 vcc, v0, v1
    v_cvt_off_f32_i4_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_le_u32_e64 s[0:1], v0, v1
    v_cmpx_le_f32_e32 vcc, v0, v1
    v_min_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cmp_eq_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cvt_f32_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_ashrrev_i16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    .long 0x7e008cd9  // error: SRC0=217 (bits 8:0) is undefined in v_trunc_f16_e32
    .long 0x00061601  // error: it reads s1 and vcc, but the constant bus gives a vector instruction only one scalar register or literal: move one to a VGPR
    v_subrev_u32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_pk_fmac_f16_e32 v110, v0, v2
    v_cndmask_b32_dpp v0, v1, v2, vcc quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_nle_f64_e64 s[0:1], v[0:1], v[2:3]
    .long 0x7e206a00  // error: bit 21 must be 0 in v_clrexcp_e32
    v_add_u16_e32 v0, v9, v2
    v_mul_i32_i24_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cmp_lg_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_trunc_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_ge_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_fmac_f32_dpp v0, v1, v29 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    global_load_lds_sbyte v0, s[0:1] sc0
    v_cmp_gt_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmpx_lt_f32_e32 vcc, v0, v1
    v_mfma_f32_32x32x8_f16 v[0:15], v[16:17], v[18:19], v[20:35]
    .long 0x7c8002f9, 0x06078000  // error: SRC0_SEL=7 (bits 50:48) is undefined in v_cmp_f_f32_sdwa
    ds_wrxchg2_rtn_b32 v[0:1], v2, v3, v4
    v_mul_lo_u16_e32 v193, s0, v160
    v_min_i32_e32 v1, v1, v2
    v_subrev_u16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_add_f32_e32 v0, v1, v2
    v_cmpx_eq_i32_e32 vcc, v0, v65
    s_cmpk_le_i32 s0, 0x0
    v_addc_co_u32_e32 v0, vcc, v1, v2, vcc
    v_mfma_f32_32x32x16_bf8_fp8 v[0:15], v[16:17], v[18:19], v[20:35]
    s_movk_i32 s0, 0x0
    ds_wrxchg2_rtn_b64 v[0:3], v4, v[6:7], v[8:9]
    tbuffer_load_format_xy v[0:1], v2, s[0:3], s4 offen
    v_min_i32_e32 v0, v1, v2
    ds_gws_barrier v32 gds
    v_max_i16_e64 v0, v1, v2 {bits 58:50=0x100}  // note: SRC2 holds 0x100, and the text does not give bit 58 back
    v_sub_co_u32_e32 v0, vcc, v1, v2
    v_cmp_neq_f64_e32 vcc, v[4:5], v[2:3]
    s_set_gpr_idx_off
    v_cmpx_f_f32_e64 s[0:1], v0, v1
    v_cmp_nlg_f32_e32 vcc, v0, v129
    v_mul_hi_u32_u24_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_fmac_f64_dpp v[0:1], v[2:3], v[4:5] row_newbcast:0 row_mask:0xf bank_mask:0xf
    ds_bpermute_b32 v0, v2, v3
    v_max_u16_e32 v0, v1, v2
    v_rcp_iflag_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmpx_gt_i32_e32 vcc, v0, v1
    s_call_b64 s[0:1], 0
    v_cmp_eq_u16_e32 vcc, v0, v1
    v_fract_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    scratch_load_sbyte_d16_hi v0, v2, s0 offset:8 sc0
    v_lshlrev_b64 v[0:1], v2, v[4:5]
    v_cmp_nlg_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xd {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_buffer_atomic_smax s8, s[4:7], 0x0
    v_cvt_i16_f16_e64 v0, v1
    v_sub_u16_e64 v0, v1, v2
    v_cvt_f32_i32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_eq_f64_e32 vcc, v[0:1], v[2:3]
    v_cmpx_gt_i32_e64 s[0:1], v0, v1
    v_cmpx_lt_f64_e32 vcc, v[0:1], v[2:3]
    v_screen_partition_4se_b32_e64 v0, v1
    v_cmpx_lt_i16_e64 s[0:1], v0, v1
    v_cvt_i16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_cmpk_lt_i32 s0, 0x20
    s_setkill 1
    v_pk_fma_f16 v0, v1, v2, v3
    v_cmpx_lg_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    .long 0x6c7402f9, 0x06068000  // error: bit 47 must be 0 in v_subrev_u32_sdwa
    v_exp_legacy_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_dcache_inv_vol
    s_bitset0_b64 s[0:1], s2
    v_cos_f16_dpp v1, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    .long 0xd1400000, 0x20000000  // error: bit 61 must be 0 in v_nop_e64
    flat_load_dwordx3 v[0:2], v[36:37] sc0
    global_atomic_pk_add_bf16 v0, v2, v4, s[0:1] sc0
    v_cmp_neq_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_dot8c_i32_i4_e64 v0, v1, v2
    s_cmpk_lg_u32 s0, 0x0
    v_cmpx_gt_u16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    global_store_short_d16_hi v0, v2, s[16:17] sc0
    v_min3_f32 v0, v1, v2, v3
    v_sin_f16_e32 v8, v1
    ds_read_u16_d16 v0, v2 offset:8192
    flat_atomic_swap v0, v[2:3], v4 sc0
    ds_cmpst_b64 v0, v[2:3], v[4:5]
    ds_read_b128 v[0:3], v4
    global_atomic_smax_x2 v[0:1], v2, v[4:5], s[0:1] sc0
    v_fract_f32_e64 v0, -v1
    s_mov_b64 s[0:1], s[2:3]
    v_trunc_f32_e32 v0, v1
    buffer_atomic_xor_x2 v[0:1], v2, s[0:3], s4 offen
    buffer_atomic_cmpswap v[0:1], v2, s[0:3], s4 offen
    v_or3_b32 v0, v1, v2, v3
    v_cmpx_lt_f32_e64 s[0:1], v0, v1
    v_cmpx_nle_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_smfmac_f32_32x32x32_fp8_fp8 v[32:47], v[16:17], v[18:21], v22
    v_cmpx_gt_f16_e32 vcc, v0, v1
    v_cmpx_class_f64_e64 s[0:1], v[0:1], v2
    .long 0xbf4f0200  // error: gfx942 has no SOPC opcode 79
    s_buffer_atomic_and_x2 s[0:1], s[4:7], 0x0
    .byte 0x01, 0x02, 0x03  // error: the code is cut off: this instruction needs 4 bytes and has 3
