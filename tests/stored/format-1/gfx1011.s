v_cvt_norm_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_norm_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xe bank_mask:0xf
v_dot4c_i32_i8_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot4c_i32_i8_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 52=0x1}
v_cvt_norm_u16_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_norm_u16_f16_dpp v0, v1 dpp8:[0,1,2,7,4,5,6,7]
v_dot4c_i32_i8_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
.long 0x9a0004e9
ds_read_b128 v[0:3], v4
.long 0xdbbc0000, 0x00000004
exp mrt0 v0, v0, v0, v0
exp mrt0 v0, v0, v0, v0 {bits 25:13=0x800}
flat_atomic_fcmpswap_x2 v[0:1], v[2:3], v[4:7] glc
flat_store_dwordx4 v[2:3], v[4:7] glc
global_atomic_fcmpswap_x2 v[0:1], v2, v[4:7], s[0:1] glc
global_atomic_fcmpswap_x2 v[0:1], v2, v[6:9], s[0:1] glc
image_sample_c_cd_cl_o_g16 v0, v[10:16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, v[11:17], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D a16
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D slc a16
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, [v10, v44, v14, v16, v18, v20, v22], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
image_sample_c_cd_cl_o_g16 v0, [v138, v12, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v12, s[0:3], s4 offen
buffer_gl1_inv
buffer_gl1_inv {bits 63:56=0x20}
scratch_load_short_d16_hi v0, off, s0 glc
scratch_load_short_d16_hi v0, off, s0 glc {bits 25=0x1}
v_cvt_norm_u16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_cvt_norm_u16_f16_sdwa v0, s1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_ldexp_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_ldexp_f16_sdwa v0, v1, v0 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_cmpx_tru_f16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_tru_f16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD {bits 46:40=0x40}
s_get_waveid_in_workgroup s0
s_get_waveid_in_workgroup s0 {bits 63:57=0x20}
s_movrels_b64 s[0:1], s[2:3]
s_cmpk_lt_u32 s0, 0x2f02
s_bfm_b64 s[0:1], s2, s3
s_bfm_b64 s[0:1], s6, s3
s_cmp_lg_u64 s[0:1], s[2:3]
s_cmp_lg_u64 s[2:3], s[2:3]
s_subvector_loop_end s0, 0
s_subvector_loop_end s32, 0
s_waitcnt_depctr depctr_sa_sdst(0) depctr_va_vdst(0) depctr_va_sdst(0) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
s_waitcnt_depctr depctr_sa_sdst(0) depctr_va_vdst(4) depctr_va_sdst(0) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
v_interp_mov_f32_e32 v0, p10, attr0.x
.long 0xc8020008
v_swaprel_b32 v0, v1
v_cmp_f_f32_e32 vcc_lo, v1, v104
v_dot4c_i32_i8 v0, v1, v2
v_fmaak_f32 v0, v1, v2, 0x0
v_permlanex16_b32 v0, v1, s0, s1
s_lshl1_add_u32 ttmp12, s0, s0
v_subrev_co_u32 v0, s0, v1, v2
.long 0xd7190000, 0x80020501
v_dot8_u32_u4 v0, v1, v2, v3
.long 0xec194000
v_cmpx_class_f64_e32 v[0:1], v2
v_cmpx_class_f64_e32 s[0:1], v2
image_sample_d_o_g16 v0, v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_d_o_g16 v[0:1], v[10:14], s[0:7], s[12:15] dmask:0x9 dim:SQ_RSRC_IMG_2D
image_sample_c_d_cl v0, [v10, v12, v14, v16, v18, v20, v22, v24], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_d_cl v0, [v74, v12, v14, v16, v18, v20, v22, v24], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
ds_rsub_rtn_u32 v0, v2, v3
.long 0xd8880000, 0x00040302
v_div_scale_f32 v0, s0, v1, v2, v3
v_div_scale_f32 v0, s0, v1, s2, v3
v_cmp_f_f16_e32 vcc_lo, v0, v1
v_mov_b32_e32 v200, v0
v_cmp_ne_i16_e32 vcc_lo, v0, v1
v_mov_b32_e32 v141, v0
v_cmpx_ne_u64_e64 v[0:1], v[2:3]
v_cmpx_t_u64_e64 v[0:1], v[2:3]
buffer_atomic_umax_x2 v[0:1], v2, s[0:3], s4 offen
buffer_atomic_umax_x2 v[1:2], v2, s[0:3], s4 offen
v_rndne_f32_e32 v0, v1
v_rndne_f32_e32 v0, s1
buffer_store_dwordx2 v[0:1], v2, s[0:3], s4 offen
buffer_store_dwordx2 v[0:1], v10, s[0:3], s4 offen
v_cmp_le_i16_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmp_le_i16_sdwa s0, v64, v1 src0_sel:DWORD src1_sel:DWORD
image_sample_d_cl v0, [v10, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
image_sample_d_cl v0, [v10, v12, v14, v16], s[0:7], s[76:79] dmask:0x1 dim:SQ_RSRC_IMG_1D
tbuffer_load_format_xy v[0:1], v2, s[0:3], s4 offen
tbuffer_load_format_xy v[0:1], v3, s[0:3], s4 offen
global_atomic_swap v0, v2, v4, s[0:1] glc
global_atomic_swap v0, v2, v4, s[16:17] glc
v_cmpx_o_f64_e64 v[0:1], v[2:3]
v_cmpx_o_f64_e64 v[0:1], v[2:3] {bits 14:11=0x2}
s_or_saveexec_b32 s0, s1
s_or_saveexec_b32 s0, s9
flat_atomic_dec_x2 v[0:1], v[2:3], v[4:5] glc
flat_atomic_dec_x2 v[2:3], v[4:5]
v_cmp_ge_u16_e32 vcc_lo, v0, v1
.long 0x7d5e0300
v_ldexp_f16_e64 v0, v1, v2
v_ldexp_f16_e64 v0, v1, v2 {bits 14:11=0x8}
buffer_load_format_d16_xyz v[0:1], v2, s[0:3], s4 offen
buffer_load_format_d16_xyz v[16:17], v2, s[0:3], s4 offen
v_mad_i32_i24 v0, v1, v2, v3
v_mad_i32_i24 v0, v1, v2, v35
v_cmpx_gt_i64_e32 v[0:1], v[2:3]
v_cmpx_f_i64_e32 v[0:1], v[2:3]
v_trig_preop_f64 v[0:1], v[2:3], v4
.long 0xdd740000, 0x00020902
buffer_atomic_add_x2 v[0:1], v2, s[0:3], s4 offen
.long 0xe3481000, 0x04000002
ds_cmpst_rtn_b64 v[0:1], v2, v[4:5], v[6:7]
ds_cmpst_rtn_b64 v[0:1], v2, v[4:5], v[4:5]
v_sub_nc_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_sub_nc_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xb
v_cmp_gt_u16_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
.long 0x7d5802f9, 0x07068000
image_atomic_and v0, [v10, v12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_atomic_and v0, [v10, v12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D {bits 79:72=0x10}
image_atomic_add v0, [v10, v12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_load_mip v0, [v10, v12, v0], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_cmpx_le_i32_e64 v0, v1
.long 0xdc93007e, 0x00020300
v_fract_f32_e64 v0, v1
v_fract_f32_e64 v0, v1 clamp
v_ceil_f32_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_ceil_f32_dpp v0, v1 dpp8:[0,5,2,3,4,5,6,7]
s_version UC_VERSION_GFX7
s_version 1
v_ceil_f16_e64 v0, v1
v_ceil_f16_e64 v0, v1 {bits 49:41=0x2}
image_sample_c_l v0, [v10, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_l v32, [v10, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
ds_or_b64 v0, v[2:3]
.long 0xd9280000, 0x01000200
v_min_u32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
.long 0x260004d9
v_cmp_gt_i64_e32 vcc_lo, v[0:1], v[2:3]
v_cmp_gt_i64_e32 vcc_lo, v[0:1], v[130:131]
v_frexp_exp_i32_f64_e32 v0, v[2:3]
v_frexp_exp_i32_f64_e32 v0, v[34:35]
v_cmpx_ngt_f64_e32 v[0:1], v[2:3]
v_cmpx_ngt_f64_e32 v[0:1], v[66:67]
s_movreld_b32 s0, s1
.long 0xbe803801
v_mul_f16_e32 v0, v1, v2
v_mul_f16_e32 v16, v1, v2
v_cmp_tru_f64_e64 s0, v[0:1], v[2:3]
.long 0xd46f0000, 0x00020500
ds_read_u8_d16 v0, v2
ds_read_u8_d16 v0, v0
v_sin_f32_e64 v0, v1
v_sin_f32_e64 v0, v33
v_floor_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_floor_f16_dpp v0, v1 quad_perm:[0,0,2,3] row_mask:0xf bank_mask:0xf
v_sub_nc_u16 v0, v1, v2
.long 0xd7040200, 0x00020501
s_lshl3_add_u32 s0, s1, s2
s_lshl3_add_u32 s0, s1, s6
buffer_atomic_inc v0, v2, s[0:3], s4 offen
buffer_atomic_inc v0, v2, s[0:3], s5 offen
v_cmpx_gt_f16_e64 v0, v1
v_cmpx_gt_f16_e64 v0, v1 clamp
v_mul_legacy_f32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_mul_legacy_f32_sdwa v0, v1, v3 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
image_sample_c_d_cl_g16 v0, v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_d_cl_g16 v0, v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D {bits 61:58=0x8}
buffer_atomic_add v0, v2, s[0:3], s4 offen
buffer_atomic_add v0, v2, s[0:3], s4 offen offset:512
ds_read_u8_d16_hi v0, v2
ds_read_u8_d16_hi v0, v2 offset:512
scratch_store_short_d16_hi off, v1, s0 glc
scratch_store_short_d16_hi off, v1, s64 glc
v_ffbh_i32_e64 v0, v1
.long 0xd5bb0000, 0x20000101
s_not_b32 s0, s1
s_bcnt1_i32_b32 s0, s1
v_cos_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_cos_f32_e32 v0, -0.5
s_cmpk_eq_i32 s0, 0x0
s_cmpk_eq_i32 s0, 0x80
s_scratch_store_dword s0, s[2:3], null
s_scratch_store_dword s0, s[2:3], 0x4
s_addc_u32 s38, s31, s104
v_mul_hi_u32_u24_e32 v53, v120, v115
v_xnor_b32_e32 v50, 45, v129
s_mulk_i32 s81, 0x52d7
s_bfe_i32 s81, src_private_limit, ttmp9
v_add_co_ci_u32_e32 v135, vcc_lo, v102, v0, vcc_lo
.long 0xa5b66f26
.long 0x7a8ec988
s_max_u32 s78, s104, 32
.long 0x9ebf173f
.long 0xee784dfc
s_atomic_smax s96, s[12:13], ttmp2 offset:-0x2488d glc dlc {bits 17=0x1 56:53=0xc}
.long 0xd2e8110e
.long 0xfd1c6fd7
.long 0xa0c652c3
.long 0x9e897763
v_and_b32_e32 v7, v203, v61
.long 0xe75eebfc
v_xnor_b32_e32 v79, s102, v12
.long 0x457c7d7a
.long 0xa7e085bc
.long 0xcdff74d3, 0x072e4678
.long 0xdc7975bf, 0xd6e1c05b
.long 0x9ff736b6
.long 0xc5ba3ec5
.long 0xab2485d4
s_max_i32 s38, 8, s45
v_mac_f32_e32 v107, v48, v170
.long 0xf3600876, 0x78e41be8, 0xb15a10bd, 0x8b1cde08, 0x4ad0ef47
v_add_nc_u32_e32 v250, s86, v0
.long 0x47d76430
.long 0x1d65f513
.long 0xa262c7e8
v_ldexp_f16_e32 v125, v135, v254
v_madak_f32 v56, s105, v110, 0x7676d873
.long 0x9e6702fd
.long 0xa13517e2
v_mul_u32_u24_e32 v122, v43, v216
.long 0xc4e77331
v_min_f32_e32 v178, 1, v142
.long 0xd8678c5c, 0xc189848e
