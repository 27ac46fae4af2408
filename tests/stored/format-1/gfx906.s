    image_sample_l v[0:1], v2, s[0:7], s[8:11] dmask:0x9
    v_cmp_gt_i32_e64 s[0:1], v0, v9
    v_madak_f32 v0, v1, v2, 0x40000000
    flat_load_short_d16 v0, v[2:3] glc
    v_cmp_ne_u16_e32 vcc, v0, v1
    .long 0xd3720000, 0x00000000  // error: gfx906 has no VOP3A opcode 882
    s_ff0_i32_b64 s0, s[2:3]
    v_lshrrev_b16_e32 v0, v0, v2
    s_memtime s[0:1]
    v_cvt_norm_u16_f16_e32 v0, src_lds_direct
    .long 0xff00e401  // error: no gfx906 format starts with the bits 111111
    s_branch 0
    v_cmpx_nlg_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    s_bitreplicate_b64_b32 s[0:1], s2
    v_cvt_f16_i16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_rndne_f64_e64 v[0:1], v[2:3]
    s_movreld_b32 s0, s1
    v_cmpx_ge_u64_e64 s[0:1], v[0:1], v[2:3]
    v_exp_f32_e64 v0, v1
    s_cmpk_le_u32 s1, 0x0
    v_sad_u8 v0, v1, v2, v3
    v_cmp_nle_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    ds_wrxchg2st64_rtn_b32 v[0:1], v2, v3, v4
    ds_wrxchg2_rtn_b64 v[0:3], v4, v[6:7], v[8:9]
    ds_cmpst_f64 v0, v[2:3], v[4:5]
    v_cmpx_le_i16_e32 vcc, v4, v1
    v_mad_u16 v0, v1, v2, v3
    v_cmpx_tru_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    image_sample_c_cd_o v0, v[2:5], s[0:7], s[8:11] dmask:0x1 d16
    ds_max_src2_f64 v0
    v_max_u32_e64 v0, v1, v2
    ds_and_src2_b32 v0
    .long 0x7e1000f9, 0x00000000  // error: bit 20 must be 0 in v_nop_sdwa
    s_cmpk_lg_u32 s0, 0x8
    v_pk_mul_lo_u16 v0, v1, v2
    v_cmp_eq_u16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_neq_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_o_f64_e64 s[0:1], v[0:1], v[2:3]
    v_cmpx_o_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    buffer_atomic_inc v0, v2, s[0:3], s4 offen
    ds_write2_b64 v0, v[2:3], v[4:5]
    v_cmpx_nlt_f32_e32 vcc, v0, v1
    v_cvt_f64_f32_dpp v[0:1], v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    image_atomic_or v0, v2, s[0:7] dmask:0x1 {bits 62:58=0x4}  // note: RESERVED holds 0x200, and the text does not give bit 60 back
    v_cmpx_ne_u32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_lt_i32_e64 s[0:1], v0, v0
    s_buffer_atomic_swap s2, s[4:7], 0x0
    v_cmpx_lt_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_min_f16_e32 v204, v0, v1
    v_cmp_gt_u32_dpp vcc, v0, v1 quad_perm:[2,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_mul_lo_u16_e64 v0, v1, v2
    v_bfrev_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    s_getpc_b64 s[0:1]
    v_cmp_le_u16_e64 s[0:1], v0, v1
    ds_or_src2_b64 v0
    .long 0xbf170000  // error: gfx906 has no SOPC opcode 23
    v_cmpx_ne_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cvt_norm_i16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    flat_load_dwordx3 v[0:2], v[4:5] glc
    v_subrev_u32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_xor_b32_e32 v0, v1, v2
    v_trunc_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_lt_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_rcp_f32_e32 v0, v1
    v_interp_p2_f32_e32 v0, v1, attr0.x
    v_sqrt_f32_e32 v0, v1
    s_absdiff_i32 s0, s1, s2
    v_subbrev_co_u32_e64 v0, s[0:1], v1, v2, s[2:3]
    v_cmpx_t_u64_e32 vcc, v[0:1], v[2:3]
    v_cmp_ngt_f16_e32 vcc, v0, v1
    v_max_f16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_min_f32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_rcp_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_u_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0x7 {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_scratch_load_dword s0, s[2:3], -0x100000
    v_sin_f32_e32 v0, v1
    v_subrev_u16_dpp v0, v129, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmp_f_f32_e64 s[0:1], v0, v1
    global_atomic_and_x2 v[0:1], v2, v[4:5], s[0:1] glc
    v_cmp_nlt_f16_e64 s[0:1], v0, v1
    image_atomic_inc v0, v2, s[0:7] dmask:0x1
    v_cmpx_lg_f16_e64 s[0:1], v0, v1
    v_subrev_co_u32_e32 v0, vcc, v33, v2
    v_cmp_eq_i32_e64 s[0:1], v0, v1
    v_cmpx_o_f32_e32 vcc, v0, v1
    v_cvt_f32_f64_e32 v0, v[2:3]
    v_trig_preop_f64 v[0:1], v[2:3], v4
    v_max3_i16 v0, v1, v2, v3
    s_sub_u32 s0, s1, s2
    v_addc_co_u32_dpp v0, vcc, v1, v2, vcc quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_not_b32 s0, s1
    v_swap_b32 v0, v1
    v_cmp_lt_i16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_buffer_store_dwordx4 s[0:3], s[4:7], 0x0
    v_perm_b32 v0, v1, v2, v3 {bits 14:11=0x2}  // note: OPSEL holds 0x2, and the text does not give bit 12 back
    v_frexp_mant_f16_e64 v0, v1
    v_max3_u16 v0, v1, v2, v3
    s_scratch_store_dwordx2 s[0:1], s[2:3], 0x0
    v_cmp_nlg_f32_e64 s[0:1], v0, v1
    v_cvt_pk_u16_u32 v0, v1, v2
    v_min_u16_e32 v0, v1, v2
    buffer_store_short v0, v2, s[0:3], s4 offen
    .long 0x7e0034fa, 0xff00e401  // error: SRC0=250 (bits 8:0) is undefined in v_floor_f64_e32; error: v_floor_f64 has no DPP form
    v_min_i16_e64 v0, v1, v2
    v_cvt_flr_i32_f32_e64 v0, v1
    v_min_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_mad_i16 v0, v1, v2, v3
    flat_load_sbyte v0, v[2:3] glc
    v_cmpx_le_f32_e32 vcc, v8, v1
    v_sub_co_u32_e32 v0, vcc, v1, v2
    v_sin_f16_e32 v0, v1
    v_cvt_u16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmpx_t_i32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_gt_f16_e64 s[0:1], v0, v1
    v_cmpx_o_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    ds_max_i32 v0, v1
    image_gather4_c_b_o v[0:3], v[4:7], s[0:7], s[8:11] dmask:0x1
    s_cmpk_ge_i32 s0, 0x0
    v_interp_p1lv_f16 v0, v1, attr0.x, v2
    ds_min_f32 v0, v1
    v_cmp_le_i32_e32 vcc, v0, v1
    s_atomic_inc s0, s[2:3], 0x4
    v_cmpx_nge_f16_e64 s[0:1], v0, v1
    s_bfm_b32 s0, s1, s2
    s_cmp_le_i32 s0, s1
    v_cmpx_ge_f32_e64 s[0:1], v0, v1
    image_gather4_b_cl v[0:3], v[4:5], s[0:7], s[8:11] dmask:0x1 {bits 62:58=0x1}  // note: RESERVED holds 0x80, and the text does not give bit 58 back
    ds_write_addtid_b32 v2
    v_cmp_ngt_f32_e32 vcc, v4, v1
    v_cmp_f_u16_e64 s[0:1], v0, v1
    v_cmp_t_u16_sdwa s[0:1], v0, v5 src0_sel:DWORD src1_sel:DWORD
    image_load_mip_pck v0, v2, s[0:7] dmask:0x1
    v_cmpx_le_f16_e32 vcc, v0, v1
    buffer_store_format_x v0, v2, s[0:3], s4 offen
    v_frexp_mant_f32_sdwa v0, v1 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    s_flbit_i32_b32 s0, s1
    v_frexp_exp_i16_f16_e64 v0, v1
    v_rndne_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    ds_cmpst_rtn_b32 v8, v2, v3, v4
    v_cmp_nlg_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x2}  // note: RESERVED holds 0x2, and the text does not give bit 50 back; note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmpx_ge_f32_e64 s[0:1], v0, v1
    v_cmpx_u_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    buffer_store_dwordx4 v[0:3], v2, s[0:3], s4 offen
    v_cvt_f32_ubyte1_e32 v0, v1
    s_sleep 0
    v_rsq_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0x7 bank_mask:0xf
    v_cmp_f_u64_e32 vcc, v[0:1], v[2:3]
    global_load_ubyte_d16_hi v0, v2, s[0:1] glc
    v_bfi_b32 v0, v1, v2, v3
    v_med3_i16 v0, v1, v2, v3
    exp mrt0 off, off, v0, off {bits 25:13=0x170}  // note: RESERVED holds 0x170, and the text does not give bits 21,19:17 back
    .long 0x9e802102  // error: gfx906 has no SOP2 opcode 61
    v_cmp_nlg_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_floor_f64_e32 v[0:1], v[2:3]
    .long 0x7cdc02f9, 0x06068000  // error: SRC0=249 (bits 8:0) is undefined in v_cmp_nlt_f64_e32; error: v_cmp_nlt_f64 has no SDWA form
    global_atomic_add_x2 v[0:1], v2, v[4:5], s[0:1] glc
    v_cvt_f32_ubyte3_e32 v0, v1
    v_cmp_t_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:WORD_0
    v_max_f32_e32 v0, v1, v2
    v_cmpx_ge_u32_e64 s[0:1], v0, v1
    v_cmpx_class_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    ds_mskor_rtn_b64 v[0:1], v2, v[4:5], v[6:7]
    v_min_u32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cmpx_nle_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    buffer_load_sbyte v0, v2, s[0:3], s4 offen
    v_cmpx_eq_u16_e32 vcc, v0, v1
    s_addk_i32 s0, 0x4
    v_cmp_eq_i64_e32 vcc, v[0:1], v[2:3]
    s_cmpk_ge_u32 s0, 0x0
    v_cmpx_ne_i16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_screen_partition_4se_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    .long 0xd8260000, 0x00010100  // error: bit 48 must be 0 in ds_max_f32
    v_ffbh_u32_e64 v0, v1
    v_cvt_f16_f32_e32 v0, v1
    s_buffer_atomic_smin_x2 s[0:1], s[4:7], 0x0
    image_sample_cl_o v0, v[2:3], s[0:7], s[8:11] dmask:0x1
    v_rcp_f32_e64 v0, v1
    scratch_store_byte_d16_hi off, v1, s0 offset:8 glc
    s_buffer_atomic_inc s0, s[4:7], 0x10
    v_fract_f32_e32 v0, v1
    ds_add_src2_f32 v0
    v_subrev_u32_e64 v0, v1, v2
    v_rndne_f32_e32 v0, v1
    v_cmpx_nge_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    flat_load_ubyte_d16_hi v0, v[2:3] glc
    v_ceil_f16_e32 v0, v1
    s_ff0_i32_b64 s0, s[2:3]
    v_cmp_nle_f32_e32 vcc, v2, v1
    image_load v0, v2, s[0:7] dmask:0x1
    v_floor_f16_e32 v0, v1
    scratch_load_dword v0, off, s0 glc
    .long 0xdda11000, 0x00000402  // error: OFFSET=4096 (bits 12:0) is undefined in flat_atomic_and_x2
    v_bfi_b32 v0, v1, v2, v3
    scratch_store_short_d16_hi off, v1, s0 offset:256 glc
    v_cmpx_nlg_f32_e64 s[0:1], v0, v1
    v_sqrt_f64_e32 v[0:1], v[2:3]
    v_fract_f32_e64 v0, -v1
    v_cmpx_f_u64_e32 vcc, v[0:1], v[2:3]
    v_ffbl_b32_e64 v0, v1
    s_cmov_b32 s0, s1
    buffer_store_dword v0, v2, s[0:3], s4 offen
    s_scratch_load_dwordx4 s[0:3], s[4:5], 0x0
    image_atomic_sub v0, v2, s[0:7] dmask:0x1
    v_cmpx_lt_f64_e32 vcc, v[32:33], v[2:3]
    v_cmp_ge_f32_e32 vcc, v0, v1
    v_cvt_u16_f16_e64 v0, v1
    v_interp_p1ll_f16 v0, v1, attr0.x
    ds_wrxchg2_rtn_b32 v[0:1], v2, v35, v4
    .long 0xe1d01000, 0x04000002  // error: gfx906 has no MUBUF opcode 116
    tbuffer_load_format_d16_x v0, v2, s[0:3], s4 offen
    v_cmpx_ne_i16_e64 s[0:1], v0, v1
    v_mul_f16_e64 v0, v1, v2
    buffer_atomic_xor v0, v2, s[32:35], s4 offen
    v_min3_u32 v0, v1, v2, v3
    v_cvt_pknorm_u16_f32 v0, v1, v2
    v_mov_b32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xb bank_mask:0xf
    s_nand_b64 s[0:1], s[2:3], s[68:69]
    v_cmp_lt_u16_e32 vcc, v64, v1
    v_ashrrev_i32_e64 v2, v1, v2
    v_cmpx_f_i32_e32 vcc, v0, v1
    v_interp_p1_f32_e32 v0, v1, attr0.x
    v_cmpx_lg_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    .long 0xd0fc0400, 0x00020500  // error: bit 10 must be 0 in v_cmpx_gt_u64_e64
    v_cmp_gt_f32_e32 vcc, v0, v1
    v_fmac_f32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    s_mul_i32 s0, s1, s2
    image_sample_c_cl_o v0, v[2:4], s[0:7], s[8:11] dmask:0x1
    v_xnor_b32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    image_atomic_dec v16, v2, s[0:7] dmask:0x1
    v_trig_preop_f64 v[0:1], v[2:3], v4
    .long 0xf1040000, 0x00020501  // error: DMASK=0 (bits 11:8) is undefined in image_gather4_cl
    image_gather4_c_lz v[0:3], v[4:5], s[0:7], s[8:11] dmask:0x1
    ds_min_rtn_i32 v0, v2, v3
    v_cmp_ngt_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_ngt_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_cmp_gt_f64_e64 s[0:1], v[0:1], v[2:3]
    tbuffer_store_format_x v0, v2, s[0:3], s4 offen
    buffer_wbinvl1_vol
    v_cmpx_lt_i16_e32 vcc, v0, v1
    .long 0x7c003b01  // error: gfx906 has no VOPC opcode 0
    v_cmpx_lt_u16_e32 vcc, v0, v1
    v_ashrrev_i16_e64 v0, v1, v2
    flat_atomic_smin_x2 v[0:1], v[2:3], v[4:5] glc
    v_subrev_f32_dpp v4, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    .long 0x7e012d02  // error: gfx906 has no VOP1 opcode 150
    v_log_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    v_cmpx_u_f32_e32 vcc, v0, v1
    v_cmp_lg_f16_e64 s[0:1], v0, v1
    scratch_store_byte off, v1, s0 glc
    v_ashrrev_i16_e32 v99, s0, v0
    .long 0x00000402  // error: it reads s2 and vcc, but the constant bus gives a vector instruction only one scalar register or literal: move one to a VGPR
    v_ashrrev_i32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cmp_tru_f16_e64 s[0:1], v0, v1
    s_cmpk_lg_i32 s0, 0x0
    v_lshlrev_b16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cmp_f_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_nop quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xb
    .long 0xd1730000, 0x40000101  // error: ABS=0, NEG=2 (bits 63:62,10:9) is not a legal combination in v_frexp_exp_i32_f32_e64; note: NEG holds 0x2, and the text does not give bit 62 back
    v_add_u16_sdwa v0, v1, v2 dst_sel:WORD_0 dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
    v_cvt_f32_ubyte2_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_floor_f32_e32 v0, v1
    v_cmpx_eq_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_eq_u16_e32 vcc, v0, v1
    v_cmpx_lt_f16_e64 s[0:1], v0, v1
    v_cmpx_lt_u32_e32 vcc, v0, v1
    ds_wrxchg_rtn_b32 v0, v2, v3
    v_cmpx_eq_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    image_sample_d_cl_o v0, v[2:4], s[0:7], s[8:11] dmask:0x1
    v_cmp_gt_i32_e32 vcc, v1, v1
    flat_store_dwordx2 v[0:1], v[2:3] glc
    s_cmp_lt_i32 s0, s1
    .long 0xd8820000, 0x01000200  // error: bit 56 must be 0 in ds_sub_u64
    s_setreg_b32 hwreg(0, 0, 1), s0
    s_dcache_inv
    image_sample_c_d_o v0, v[2:5], s[0:7], s[8:11] dmask:0x1
    v_cmp_le_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_interp_p1_f32_e64 v0, v1, attr0.x
    v_cmp_eq_i32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    v_cmp_le_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    ds_rsub_u64 v0, v[2:3]
    v_screen_partition_4se_b32_e32 v0, v1
    s_atc_probe_buffer 0, s[0:3], 0x0
    v_subrev_u32_dpp v0, v129, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
    v_cmpx_lt_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    buffer_atomic_cmpswap_x2 v[0:3], v4, s[0:3], s4 offen
    v_min_f32_e32 v0, v1, v2
    global_store_short v0, v2, s[0:1] glc
    ds_wrap_rtn_b32 v0, v2, v3, v4
    v_cmp_t_u16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}  // note: unconfirmed: AMD's manual has this encoding, and LLVM does not
    s_ff1_i32_b64 s64, s[2:3]
    .long 0xbf9c0040  // error: bit 6 must be 0 in s_set_gpr_idx_off
    s_bfm_b64 s[0:1], s2, s3
    s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
    ds_add_src2_u64 v0
    v_cmpx_lg_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_mov_b32_e64 v0, v1
    .long 0xc11a0003, 0x00000000  // error: SBASE=3 is misaligned: 4 scalar registers must start at a multiple of 4
    ds_min_src2_f32 v0
    v_cvt_off_f32_i4_e32 v0, v1
    v_cmp_f_i32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
    v_pk_mul_f16 v0, v1, v2
    v_cvt_f16_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
    .byte 0x01, 0x02, 0x03  // error: the code is cut off: this instruction needs 4 bytes and has 3
