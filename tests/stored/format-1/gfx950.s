v_cmpx_t_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_cmpx_t_u32_e32 vcc, src_vccz, v1
v_cvt_f32_bf16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_f32_bf16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xe bank_mask:0xf
v_dot2c_f32_bf16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot2c_f32_bf16_e32 v0, ttmp14, v2
ds_read_b96_tr_b6 v[0:2], v4
ds_read_b96_tr_b6 v[0:2], v4 {bits 16=0x1}
flat_atomic_max_f64 v[0:1], v[2:3], v[4:5] sc0
flat_atomic_max_f64 v[0:1], v[2:3], v[4:5] offset:1024 sc0
global_load_lds_dwordx3 v0, s[0:1] sc0
.long 0xddf9a000, 0x00000000
v_smfmac_f32_32x32x32_f16 v[0:15], v[16:19], v[20:27], v28
v_smfmac_f32_32x32x32_f16 v[32:47], v[16:19], v[20:27], v28
v_mfma_scale_f32_32x32x64_f8f6f4 v[0:15], v[16:23], v[24:31], v[0:15], v32, v33 op_sel_hi:[0,0,0]
v_mfma_scale_f32_32x32x64_f8f6f4 v[0:15], v[16:23], v[26:33], v[0:15], v32, v33 op_sel_hi:[0,0,0]
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[2:5], v4, s[0:3], s4 offen
buffer_atomic_pk_add_bf16 v0, v2, s[0:3], s4 offen
buffer_atomic_pk_add_bf16 v0, v2, s[0:3], s4 offen offset:32
scratch_load_lds_dword v0, s0 sc0
scratch_load_lds_dword v0, s0 offset:32 sc0
v_cvt_f32_bf16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
.long 0x7e00b6f9, 0x80061601
v_pk_fmac_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_pk_fmac_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:BYTE_2
v_cmpx_t_u32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_t_u32_sdwa s[0:1], s0, v1 src0_sel:DWORD src1_sel:DWORD
s_dcache_discard_x2 s[0:1], 0x0
s_dcache_discard_x2 s[0:1], 0x10000
s_set_gpr_idx_idx s0
.long 0xfe803200
s_rfe_restore_b64 s[0:1], s2
s_rfe_restore_b64 s[0:1], s34
s_cmp_lg_u64 s[0:1], s[2:3]
s_cmp_lg_u64 s[0:1], s[18:19]
s_setreg_imm32_b32 hwreg(0, 0, 1), 0
s_setreg_imm32_b32 hwreg(32, 0, 1), 0
s_set_gpr_idx_mode gpr_idx()
.long 0xbf9d0010
v_cvt_f32_bf16_e32 v0, v1
v_cvt_f32_bf16_e32 v0, v17
v_dot2c_f32_bf16_e32 v0, v1, v2
v_dot2c_f32_bf16_e32 v16, v1, v2
v_maximum3_f32 v0, v1, v2, v3
v_maximum3_f32 v0, -v1, v2, v3
v_mad_i64_i32 v[0:1], s[0:1], v2, v3, v[4:5]
.long 0xd1a90000, 0x04120702
v_mfma_ld_scale_b32 v0, v1
v_mfma_ld_scale_b32 v0, v1 {bits 58:50=0x2}
v_cmpx_t_u64_e32 vcc, v[0:1], v[2:3]
v_cmpx_t_u64_e32 vcc, v[0:1], v[66:67]
v_qsad_pk_u16_u8 v[0:1], v[2:3], v4, v[6:7]
v_qsad_pk_u16_u8 v[0:1], v[2:3], v4, v[6:7] {bits 14:11=0x4}
ds_sub_rtn_u32 v0, v2, v3
s_lshl3_add_u32 s66, s0, s0
scratch_load_ubyte v0, v2, s0 sc0
scratch_load_ubyte v0, v3, s0 sc0
v_cvt_scalef32_pk32_f32_bf6 v[0:31], v[32:37], v38
v_mul_lo_u16_e32 v43, s0, v128
v_cmpx_t_u32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_t_u32_e32 vcc, src_scc, v1
v_med3_f16 v0, v1, v2, v3
v_max3_i16 v0, v1, v2, v3
v_med3_i16 v0, v1, v2, v3
v_mad_legacy_u16 v0, v1, v2, v3
v_mac_f16_e64 v0, v1, v2
v_mul_f16_e64 v0, v1, v2
v_cmpx_u_f32_e32 vcc, v0, v1
v_cmpx_u_f32_e32 vcc, v0, v9
ds_max_u64 v0, v[2:3]
ds_max_u64 v0, v[34:35]
v_smfmac_f32_32x32x16_bf16 v[0:15], v[16:17], v[18:21], v22
v_smfmac_f32_32x32x16_bf16 v[0:15], v[16:17], v[18:21], v22 abid:4
flat_load_sbyte_d16_hi v0, v[2:3] sc0
flat_load_sbyte_d16_hi v0, v[6:7] sc0
v_ldexp_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
.long 0x660004f9, 0x07061601
v_addc_co_u32_e64 v0, s[0:1], v1, v2, s[2:3]
v_addc_co_u32_e64 v64, s[0:1], v1, v2, s[2:3]
s_xnor_b32 s0, s1, s2
s_xnor_b32 s0, s1, s34
v_smfmac_f32_32x32x32_fp8_fp8 v[0:15], v[16:17], v[18:21], v22
v_mfma_f64_4x4x4_4b_f64 v[0:1], v[16:17], v[18:19], v[22:23]
v_subrev_f32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_subrev_f32_dpp v0, v65, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_or3_b32 v0, v1, v2, v3
.long 0xd2020000, 0x840e0501
v_cmpx_neq_f64_e32 vcc, v[0:1], v[2:3]
.long 0x7efa0500
buffer_atomic_umax_x2 v[0:1], v2, s[0:3], s4 offen
buffer_atomic_umax_x2 v[0:1], v130, s[0:3], s4 offen
scratch_load_sbyte v0, v2, s0 sc0
scratch_load_sbyte v0, v10, s0 sc0
s_lshl1_add_u32 s0, s1, s2
s_lshl1_add_u32 s0, s1, s6
v_cvt_scalef32_pk_f32_fp4 v[0:1], v2, v3
v_cvt_scalef32_pk_f32_fp4 v[0:1], v130, v3
v_rcp_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_rcp_f16_sdwa v0, v65 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_add3_u32 v0, v1, v2, v3
v_add3_u32 v0, v129, v2, v3
v_cmp_class_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
.long 0xfc2002fa
v_cvt_f32_bf16_e64 v0, v1
v_cvt_f32_bf16_e64 v0, v9
v_or_b32_e32 v0, v1, v2
v_or_b32_e32 v0, v1, v18
global_store_dwordx2 v0, v[2:3], s[0:1] sc0
global_store_dwordx2 v0, v[2:3], s[2:3] sc0
v_cvt_scalef32_sr_pk32_bf6_f32 v[0:5], v[6:37], v38, v39
v_cvt_scalef32_sr_pk32_bf6_f32 v[0:5], v[6:37], v38, s39
v_cvt_scalef32_pk_fp8_f32 v0, v1, v2, v3
v_cvt_scalef32_pk_fp8_f32 v0, v1, v2, -v3
s_bitset0_b64 s[0:1], s2
s_cmpk_le_u32 s0, 0x1902
s_quadmask_b32 s0, s1
s_quadmask_b32 s0, s3
v_cmpx_ngt_f64_e64 s[0:1], v[0:1], v[2:3]
v_cmpx_ngt_f64_e64 s[8:9], v[0:1], v[2:3]
v_smfmac_f32_16x16x128_bf8_bf8 v[0:3], v[4:7], v[8:15], v16
.long 0xd3bb0000, 0x04421304
v_cmp_tru_f64_e64 s[0:1], v[0:1], v[2:3]
v_cmp_tru_f64_e64 s[0:1], v[0:1], v[2:3] {bits 58:50=0x4}
v_lshrrev_b16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_lshrrev_b16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xe
v_nop {bits 8:0=0xf9}
.long 0x7c0000f9, 0x00000000
s_dcache_inv
s_dcache_inv {bits 52:32=0x1}
v_cmpx_u_f16_e64 s[0:1], v0, v1
v_cmpx_u_f16_e64 s[0:1], v64, v1
v_smfmac_f32_16x16x64_bf16 v[0:3], v[4:7], v[8:15], v16
.long 0xd3b90000, 0x24421104
v_cmpx_le_i16_e32 vcc, v0, v1
v_min_f16_e32 v179, v0, v1
v_sub_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x6a0004da
v_cmp_lt_i32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_mov_b32_dpp v193, v0 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
ds_rsub_rtn_u32 v0, v2, v3
ds_rsub_rtn_u32 v0, v2, v3 offset:16
v_mad_u32_u16 v0, v1, v2, v3
.long 0xc1f10000, 0x040e0501
v_pk_min_i16 v0, v1, v2
.long 0xdb884000, 0x18020501
s_cmpk_lt_i32 s0, 0x0
s_cmpk_lt_i32 s4, 0x0
ds_read_u16_d16_hi v0, v2
ds_read_u16_d16_hi v0, v2 offset:512
v_cvt_sr_fp8_f32 v0, v1, v2
v_cvt_sr_fp8_f32 v0, v1, s2
s_buffer_load_dwordx4 s[0:3], s[4:7], 0x0
s_buffer_load_dwordx4 s[0:3], s[4:7], s0
v_cmp_f_i16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_min_f16_sdwa v160, v0, v1 mul:4 dst_sel:BYTE_0 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
scratch_load_sbyte_d16_hi v0, v2, s0 sc0
scratch_load_sbyte_d16_hi v0, v2, s0 offset:2048 sc0
v_cmp_f_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_cmp_f_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xe {bits 50:49=0x0}
v_log_legacy_f32_e32 v0, v1
v_log_legacy_f32_e32 v16, v1
v_cmpx_nle_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_nle_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:WORD_0
v_ceil_f16_e64 v0, v1
v_ceil_f16_e64 v0, v9
v_cmpx_neq_f64_e64 s[0:1], v[0:1], v[2:3]
v_cmpx_tru_f64_e64 s[0:1], v[0:1], v[2:3]
v_cmpx_gt_i32_e64 s[0:1], v0, v1
v_cmpx_gt_i32_e64 s[0:1], v0, v17
v_cmp_ne_i32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
.long 0x7d8a02fa, 0xff80e400
v_ashrrev_i16_e32 v157, 51, v175
v_subbrev_co_u32_e32 v85, vcc, 4.0, v227, vcc
.long 0x48975706, 0x3b1c26f8
.long 0xc345105d, 0x3dcf53dd
.long 0x7ddf8b07
s_setreg_b32 hwreg(58, 6, 5), s47
.long 0xfd37f29b
v_sub_co_u32_e32 v3, vcc, v94, v124
.long 0xa2b37798
.long 0xeecaebd8
v_mul_hi_u32_u24_e32 v109, v194, v32
v_sub_co_u32_e32 v209, vcc, v137, v78
v_min_u32_e32 v54, s9, v244
v_mul_u32_u24_e32 v95, v16, v27
v_mul_i32_i24_e32 v140, s51, v156
.long 0x30cb1259, 0x66f16252
v_ashrrev_i32_e32 v211, s59, v59
v_mac_f16_e32 v10, v89, v162
v_subrev_co_u32_e32 v186, vcc, v113, v185
v_max_u16_e32 v109, v87, v64
v_dot2c_f32_bf16_e32 v134, s70, v245
.long 0x499a6216, 0xdf3241e9
s_rfe_restore_b64 40, s71 {bits 22:16=0x11}
.long 0xd742a13c
s_bfe_u32 s41, s35, s56
v_ashrrev_i32_e32 v160, 0, v101
v_mac_f16_e32 v132, v54, v231
.long 0xea5b6996, 0x634ddf66
v_sub_f16_e32 v248, v246, v12
v_add_co_u32_e32 v249, vcc, v222, v132
v_add_f32_e32 v133, s90, v172
v_add_f32_e32 v232, 19, v202
s_lshr_b32 s66, 21, s38
s_sub_i32 s27, s16, 0.5
v_sub_f16_e32 v93, 63, v48
.long 0xe928aedf, 0x44e67fbc
.long 0xf51f1850
s_max_u32 s94, src_shared_base, src_private_limit
v_ashrrev_i16_e32 v54, v30, v204
v_lshrrev_b16_e32 v158, v249, v142
v_xnor_b32_e32 v242, v229, v193
.long 0xbc058720
v_fmamk_f32 v136, v44, 0xd0684018, v110
