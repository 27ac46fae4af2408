v_cvt_norm_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7e00d8fa, 0xff00e401
v_ldexp_f16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f16_e32 v0, src_lds_direct, v2
v_cvt_norm_u16_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_norm_u16_f16_e32 v0, -9
v_subrev_co_ci_u32_dpp v0, vcc_lo, v1, v2, vcc_lo dpp8:[0,1,2,3,4,5,6,7]
v_subrev_co_ci_u32_dpp v0, vcc_lo, v9, v2, vcc_lo dpp8:[0,1,2,3,4,5,6,7]
ds_read_b128 v[0:3], v4
.long 0xdbec0000, 0x00000004
exp mrt0 v0, v0, v0, v0
exp mrt0 v0, v4, v0, v0
flat_atomic_fcmpswap_x2 v[0:1], v[2:3], v[4:7] glc
flat_atomic_fcmpswap_x2 v[8:9], v[2:3], v[4:7] glc
global_atomic_fcmpswap_x2 v[0:1], v2, v[4:7], s[0:1] glc
global_atomic_fcmpswap_x2 v[1:2], v2, v[4:7], s[0:1] glc
image_msaa_load v0, v[10:12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
image_msaa_load v2, v[10:12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, [v10, v13, v14, v16, v18, v20, v22], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
image_sample_c_cd_cl_o_g16 v0, [v2, v12, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
image_msaa_load v0, [v10, v12, v14], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
image_msaa_load v[0:1], [v10, v12, v14], s[0:7] dmask:0x9 dim:SQ_RSRC_IMG_2D_MSAA
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen offset:64
buffer_gl1_inv
buffer_gl1_inv {bits 52:48=0x1}
scratch_load_short_d16_hi v0, off, s0 glc
scratch_load_short_d16_hi v0, off, s0 glc {bits 39:32=0x8}
v_cvt_norm_u16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
.long 0x6e00c8f9, 0x00061601
v_ldexp_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_ldexp_f16_sdwa v0, v1, sext(v2) dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_cmpx_tru_f16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_tru_f16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD {bits 46:40=0x8}
s_get_waveid_in_workgroup s0
s_get_waveid_in_workgroup s0 {bits 52:32=0x10}
s_movrels_b64 s[0:1], s[2:3]
s_movrels_b64 s[0:1], s[34:35]
s_bfm_b64 s[0:1], s2, s3
s_bfm_b64 s[0:1], s2, s35
s_cmp_lg_u64 s[0:1], s[2:3]
s_cmp_lg_u64 s[0:1], s[34:35]
s_subvector_loop_end s0, 0
s_subvector_loop_end s0, 1
s_waitcnt_depctr depctr_sa_sdst(0) depctr_va_vdst(0) depctr_va_sdst(0) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
s_waitcnt_depctr depctr_sa_sdst(0) depctr_va_vdst(0) depctr_va_sdst(2) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
v_interp_mov_f32_e32 v0, p10, attr0.x
ds_add_u32 v0, v0 gds
v_swaprel_b32 v0, v1
v_swaprel_b32 v0, v17
v_pk_fmac_f16 v0, v1, v2
v_pk_fmac_f16 v128, v1, v2
v_permlanex16_b32 v0, v1, s0, s1
v_permlanex16_b32 v0, v1, s0, s3
v_subrev_co_u32 v0, s0, v1, v2
v_subrev_co_u32 v0, s4, v1, v2
v_fma_mixhi_f16 v0, v1, v2, v3
v_fma_mixhi_f16 v2, v1, v2, v3
v_cmpx_class_f64_e32 v[0:1], v2
v_cmp_class_f64_e32 vcc_lo, v[0:1], v2
v_cmp_f_f32_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmp_f_i32_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
v_movrelsd_2_b32_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_movrelsd_2_b32_dpp v0, v1 dpp8:[0,1,2,3,4,4,6,7]
v_cvt_f32_ubyte2_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7e0026fa, 0xff80e401
v_max_f32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_max_f32_e32 v0, 1.0, v2
v_cmp_eq_i16_e32 vcc_lo, v0, v1
v_cmp_eq_i16_e32 vcc_lo, v0, v33
image_gather4h v[0:3], [v10, v12], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4h v[0:3], [v11, v12], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_cmp_tru_f64_e64 s0, v[0:1], v[2:3]
v_cmp_nlt_f64_e64 s0, v[0:1], v[2:3]
v_cmp_le_u16_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
.long 0x3d5602f9, 0x06068000
flat_atomic_smax v0, v[2:3], v4 glc
flat_atomic_umin v0, v[2:3], v4 glc
v_cmpx_o_f64_e64 v[0:1], v[2:3]
v_cmpx_o_f64_e64 v[64:65], v[2:3]
image_sample_cd_cl v0, [v10, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
image_sample_cd_cl v0, [v10, v12, v142, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
image_gather4_c_cl_o v[0:3], v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_cl_o v[128:131], v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_cmpx_f_f16_e32 v0, v1
v_cmpx_f_f16_e32 s0, v1
v_cmpx_eq_i32_e32 v0, v1
v_cmpx_eq_i32_e32 v64, v1
image_sample_c_d_cl_g16 v0, v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_d_cl_g16 v4, v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_min3_i32 v0, v1, v2, v3
.long 0xd5520000, 0x840e0501
image_gather4_c_cl_o v[0:3], [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_cl_o v[0:3], [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D lwe
ds_dec_u64 v0, v[2:3]
ds_dec_u64 v2, v[2:3]
v_cmp_t_u64_e32 vcc_lo, v[0:1], v[2:3]
.long 0x7cce0500
v_cmp_lt_i32_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmp_lt_i32_sdwa s0, v0, sext(v1) src0_sel:DWORD src1_sel:DWORD
s_atomic_cmpswap s[0:1], s[2:3], null
.long 0xf7040001, 0xfa000000
image_sample_d_cl_o v0, [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
image_sample_d_cl_o v0, [v10, v76, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
v_interp_p2_f16 v0, v1, attr0.x, v2
v_interp_p2_f16 v0, v1, attr0.x, v2 clamp
v_cmpx_eq_f16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_eq_f16_sdwa v16, v1 src0_sel:DWORD src1_sel:DWORD
v_rndne_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_rndne_f32_sdwa v0, -v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
ds_write2st64_b64 v0, v[2:3], v[4:5]
ds_write2st64_b64 v0, v[2:3], v[4:5] offset1:64
s_sleep 0
s_sleep 0x1000
image_sample_c_d_cl v0, [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
image_sample_c_d_cl v8, [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
v_cmpx_eq_u16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
.long 0x7d7402f9, 0x06260000
v_mul_i32_i24_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_mul_i32_i24_dpp v4, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
s_call_b64 s[0:1], 0
s_call_b64 s[32:33], 0
v_cvt_f32_u32_e64 v0, v1
v_cvt_f32_u32_e64 v0, v1 mul:4
v_fract_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_fract_f16_dpp v0, v1 quad_perm:[0,1,0,3] row_mask:0xf bank_mask:0xf
s_buffer_atomic_sub s0, s[4:7], null
s_buffer_atomic_sub s0, s[4:7], ttmp9
s_cmpk_le_i32 s0, 0x0
s_cmpk_le_i32 s0, 0x800
ds_write_b8 v0, v1
.long 0xd8780000, 0x00400100
ds_read_u16_d16_hi v0, v2
.long 0xda9c0000, 0x00100002
v_pk_fmac_f16_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_pk_fmac_f16_dpp v0, v17, v2 dpp8:[0,1,2,3,4,5,6,7]
v_ldexp_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_ldexp_f16_sdwa v8, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
global_atomic_dec v0, v2, v4, s[0:1] glc
global_atomic_dec v0, v0, v4, s[0:1] glc
v_or_b32_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_or_b32_dpp v0, v1, v10 dpp8:[0,1,2,3,4,5,6,7]
v_cmp_lg_f64_e32 vcc_lo, v[0:1], v[2:3]
v_cmp_gt_f64_e32 vcc_lo, v[0:1], v[2:3]
buffer_atomic_xor_x2 v[0:1], v2, s[0:3], s4 offen
buffer_atomic_sub_x2 v[0:1], v2, s[0:3], s4 offen
image_load_mip_pck_sgn v0, [v10, v12, v14], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_load_mip_pck_sgn v2, [v10, v12, v14], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_cmpx_ge_u16_e32 v0, v1
v_cmpx_gt_u16_e32 v0, v1
v_cmpx_nge_f32_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_nge_f32_sdwa v128, v1 src0_sel:DWORD src1_sel:DWORD
v_cvt_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf bound_ctrl:1
image_gather4_cl v[0:3], [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_cl v[0:3], [v10, v8, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
s_cmp_eq_u64 s[0:1], s[2:3]
s_cmp_eq_u64 s[0:1], s[66:67]
v_cvt_i16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_cvt_i16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:BYTE_2
v_cvt_f16_i16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_f16_i16_dpp v0, v129 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_f32_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_f32_f16_dpp v0, v1 quad_perm:[0,1,3,3] row_mask:0xf bank_mask:0xf
v_add_f32_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_add_f32_dpp v1, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_ne_u16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_ne_u16_sdwa v0, v1 src0_sel:DWORD src1_sel:BYTE_2
s_movrels_b32 s0, s1
.long 0x9e802e01
ds_rsub_u32 v0, v1
ds_rsub_u32 v0, v33
v_cvt_u16_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_u16_f16_dpp v0, v5 dpp8:[0,1,2,3,4,5,6,7]
v_add_co_ci_u32_sdwa v0, vcc_lo, v1, v2, vcc_lo dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_add_co_ci_u32_e32 v0, vcc_lo, 0.15915494, v2, vcc_lo
v_sat_pk_u8_i16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_sat_pk_u8_i16_dpp v0, v1 quad_perm:[0,3,2,3] row_mask:0xf bank_mask:0xf
image_gather4h v[0:3], v[10:11], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4h v[8:11], v[10:11], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_ldexp_f16_e32 v237, v20, v11
v_mul_f16_e32 v139, s69, v143
.long 0x443b215c
.long 0xe7a3ebc3
.long 0xf5e1bb40, 0x58768234
v_min_f16_e32 v179, v146, v161
v_xor_b32_e32 v238, v168, v251
s_getreg_b32 s89, hwreg(HW_REG_TBA_HI, 5, 19)
v_add_f32_e32 v163, 20, v108
v_mul_f16_e32 v16, v107, v198
v_mul_f16_e32 v93, v105, v108
v_and_b32_e32 v255, s71, v141
.long 0xae112da8
v_mul_i32_i24_e32 v60, s21, v177
.long 0x325cb676
.long 0xe3505412, 0xbbe52a6d
.long 0xe6fc9d51
v_mac_f32_e32 v127, v184, v23
v_mac_f32_e32 v182, v249, v182
v_add_co_ci_u32_e32 v176, vcc_lo, ttmp2, v80, vcc_lo
.long 0x1a82ede7
.long 0x53887eda
v_min_f32_e32 v31, v241, v190
.long 0x53bb8ed2
v_sub_f16_e32 v72, v255, v111
exp mrt2 v37, off, off, off done compr vm {bits 25:13=0x78b 63:40=0x1419e2}
.long 0xc97df34f
.long 0xab52b1dc
.long 0x2f07162e
.long 0x8600c32c
exp param0 v154, v154, off, v122 done compr {bits 25:13=0x1c6 63:48=0xdee3}
v_add_nc_u32_e32 v26, s51, v76
.long 0x1c0fd22b
s_lshl2_add_u32 s69, s26, ttmp2
.long 0xcc7153fd, 0x2aa5443e
.long 0xd997031c, 0x634f1138
v_fmamk_f32 v135, v81, 0xd86e9488, v123
.long 0x8bd932d0
.long 0x9d535187
v_mul_f32_e32 v180, -4, v166
v_mul_i32_i24_e32 v129, v222, v213
.long 0xd7981eda, 0x03cfbc8c
