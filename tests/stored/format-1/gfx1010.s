v_cvt_norm_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_norm_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0x7
v_ldexp_f16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xe
v_cvt_norm_u16_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_norm_u16_f16_dpp v0, v1 dpp8:[0,1,6,3,4,5,6,7]
v_subrev_co_ci_u32_dpp v0, vcc_lo, v1, v2, vcc_lo dpp8:[0,1,2,3,4,5,6,7]
.long 0x540004f9, 0xfac68801
ds_read_b128 v[0:3], v4
ds_write_b128 v4, v[0:3]
exp mrt0 v0, v0, v0, v0
exp mrt0 v0, v0, v0, v0 {bits 25:13=0x2}
flat_atomic_fcmpswap_x2 v[0:1], v[2:3], v[4:7] glc
flat_atomic_fcmpswap_x2 v[0:1], v[2:3], v[4:7] offset:64 glc
global_atomic_fcmpswap_x2 v[0:1], v2, v[4:7], s[0:1] glc
global_atomic_fcmpswap_x2 v[0:1], v2, v[4:7], s[2:3] glc
image_sample_c_cd_cl_o_g16 v0, v[10:16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, v[10:16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D glc
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D a16
image_sample_c_cd_cl_o_g16 v0, v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D a16
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
.long 0xf19c010d, 0x0060000a, 0x12100e0c, 0x00001614
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22, v88, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 format:[BUF_FMT_16_USCALED] offen
buffer_gl1_inv
buffer_gl1_inv {bits 39:32=0x80}
scratch_load_short_d16_hi v0, off, s0 glc
scratch_load_short_d16_hi v0, off, s0 glc {bits 55=0x1}
v_cvt_norm_u16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
.long 0x7e00c8f9, 0x20061601
v_ldexp_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_max_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_cmpx_tru_f16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_tru_f16_sdwa v0, v17 src0_sel:DWORD src1_sel:DWORD
s_get_waveid_in_workgroup s0
v_min_f16_e32 v84, s0, v0
s_movrels_b64 s[0:1], s[2:3]
s_movrels_b64 s[0:1], s[34:35]
s_bfm_b64 s[0:1], s2, s3
s_bfm_b64 s[0:1], s10, s3
s_cmp_lg_u64 s[0:1], s[2:3]
s_subvector_loop_end s19, 512
s_subvector_loop_end s0, 0
s_subvector_loop_end s0, 2048
s_waitcnt_depctr depctr_sa_sdst(0) depctr_va_vdst(0) depctr_va_sdst(0) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
s_waitcnt_depctr depctr_sa_sdst(0) depctr_va_vdst(0) depctr_va_sdst(4) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
v_interp_mov_f32_e32 v0, p10, attr0.x
v_interp_mov_f32_e32 v32, p10, attr0.x
v_swaprel_b32 v0, v1
.long 0x7e00d001
v_pk_fmac_f16 v0, v1, v2
v_pk_fmac_f16 v32, v1, v2
v_permlanex16_b32 v0, v1, s0, s1
.long 0xd7780400, 0x00040101
v_subrev_co_u32 v0, s0, v1, v2
v_subrev_co_u32 v0, s0, v1, v3
v_fma_mixhi_f16 v0, v1, v2, v3
v_fma_mixhi_f16 v0, v5, v2, v3
v_cmpx_class_f64_e32 v[0:1], v2
v_cmpx_lt_u16_e32 v0, v2
v_readfirstlane_b32 s0, v0
.long 0x7e010500
v_cmpx_t_i32_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_t_i32_sdwa v0, v1 src0_sel:DWORD src1_sel:WORD_0
v_illegal
.long 0x00000020
buffer_atomic_smax_x2 v[0:1], v2, s[0:3], s4 offen
buffer_atomic_smax_x2 v[0:1], off, s[0:3], s4 {bits 39:32=0x2}
tbuffer_store_format_xyz v[0:2], v4, s[0:3], s4 offen
tbuffer_store_format_xyz v[0:2], v4, s[16:19], s4 offen
tbuffer_store_format_d16_x v0, v2, s[0:3], s4 offen
tbuffer_store_format_d16_x v0, v6, s[0:3], s4 offen
s_add_i32 s0, s1, s2
s_add_i32 s2, s1, s2
v_or_b32_e32 v0, v1, v2
v_or_b32_e32 v0, v1, v10
v_mul_hi_u32_u24_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x1a0004fa, 0xff00e401
v_cmpx_o_f16_e32 v0, v1
v_cmpx_o_f16_e32 v1, v1
v_cvt_f16_i16_e64 v0, v1
v_cvt_f16_i16_e64 v0, v1 {bits 58:50=0x8}
s_sub_i32 s0, s1, s2
s_sub_i32 s2, s1, s2
ds_max_f64 v0, v[2:3]
.long 0xd94c0000, 0x00800200
image_atomic_fmax v0, [v10, v12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_atomic_fmax v0, [v10, v12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D {bits 79:72=0x40}
image_sample_c_d_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
image_sample_c_d_cl_o_g16 v0, [v10, v8, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
v_add3_u32 v0, v1, v2, v3
v_add3_u32 v0, v1, v10, v3
v_cmp_lt_f64_e64 s0, v[0:1], v[2:3]
v_cmp_lt_f64_e64 s0, v[0:1], v[2:3] {bits 14:11=0x8}
s_cbranch_scc1 0
s_cbranch_scc0 0
v_cmpx_t_u32_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_t_u32_sdwa v64, v1 src0_sel:DWORD src1_sel:DWORD
image_atomic_umax v0, [v10, v12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_atomic_umax v[0:1], [v10, v12], s[0:7] dmask:0x3 dim:SQ_RSRC_IMG_2D
s_atomic_cmpswap s[0:1], s[2:3], null
s_atomic_cmpswap s[64:65], s[2:3], null
buffer_atomic_cmpswap v[0:1], v2, s[0:3], s4 offen
buffer_atomic_cmpswap v[0:1], v2, s[0:3], s4 offen offset:128
v_cvt_i32_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_i32_f32_dpp v0, v1 quad_perm:[1,1,2,3] row_mask:0xf bank_mask:0xf
v_fract_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7e0040fa, 0xff40e401
v_fmac_f16_e64 v0, v1, v2
v_fmac_f16_e64 v0, v1, v2 {bits 58:50=0x4}
v_cmp_lt_i64_e32 vcc_lo, v[0:1], v[2:3]
.long 0xfd420500
v_bfrev_b32_e64 v0, v1
.long 0xd5b80000, 0x80000101
v_subrev_nc_u32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_subrev_nc_u32_sdwa v0, v1, v130 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_cvt_norm_i16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
.long 0x7e00c6f9, 0x04061601
tbuffer_store_format_x v0, v2, s[0:3], s4 offen
tbuffer_store_format_x v0, v2, s[16:19], s4 offen
v_rndne_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_rndne_f16_dpp v16, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
buffer_load_format_d16_x v0, v2, s[0:3], s4 offen
.long 0xe6001000
v_cmpx_le_u32_e32 v0, v1
v_cmpx_le_u32_e32 v0, v129
image_sample_b_o v0, v[10:13], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_b_o v0, v[14:17], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_cmp_nle_f64_e32 vcc_lo, v[0:1], v[2:3]
v_min_f16_e32 v44, v0, v2
image_sample_d_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_d_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v0], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_CUBE
v_frexp_exp_i16_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_frexp_exp_i16_f16_dpp v0, v1 dpp8:[0,0,2,3,4,5,6,7]
v_mul_hi_u32_u24_e32 v0, v1, v2
v_mul_hi_u32_u24_e32 v0, v1, v130
v_cvt_f32_u32_e32 v0, v1
v_cvt_f64_u32_e32 v[0:1], v1
image_sample_cd_g16 v0, v[10:13], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_cd_g16 v0, v[10:13], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D d16
ds_dec_src2_u32 v0
.long 0xda100000, 0x80000000
image_atomic_or v0, [v10, v12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_atomic_or v0, [v10, v44], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
scratch_store_byte_d16_hi off, v1, s0 glc
scratch_store_byte_d16_hi off, v1, s0 glc {bits 63:56=0x8}
v_frexp_exp_i32_f32_e64 v0, v1
v_frexp_exp_i32_f32_e64 v0, v1 {bits 58:50=0x8}
s_cmpk_lt_i32 s0, 0x0
image_get_lod v0, v0, s[0:7], s[0:3] dim:SQ_RSRC_IMG_1D slc
s_store_dwordx4 s[0:3], s[4:5], null
s_store_dwordx4 s[32:35], s[4:5], null
v_cvt_f32_ubyte2_e64 v0, v1
.long 0xdd930000, 0x00000101
v_cmpx_nle_f32_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_nle_f32_e32 0.15915494, v1
s_xor_b64 s[0:1], s[2:3], s[4:5]
s_xor_b64 s[32:33], s[2:3], s[4:5]
v_cvt_u32_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_cvt_u32_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD {bits 54=0x1}
flat_store_dwordx2 v[0:1], v[2:3] glc
flat_store_dword v[0:1], v2 glc
s_andn2_b64 s[0:1], s[2:3], s[4:5]
s_subb_u32 s0, s2, s4
v_trunc_f64_e32 v[0:1], v[2:3]
v_cvt_f64_u32_e32 v[0:1], v2
v_sqrt_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_sqrt_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xb
image_gather4_c_b_cl_o v[0:3], v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
.long 0xf1780109, 0x0060000a
ds_write_addtid_b32 v0
.long 0xdac00000, 0x00020000
ds_write_b32 v0, v1
ds_write2st64_b32 v0, v1, v0
v_cvt_i16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_cvt_i16_f16_sdwa v0, |v1| dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
ds_min_u32 v0, v1
.long 0xd81c0000, 0x00800100
s_cmp_lt_u32 s0, s1
s_cmp_lt_u32 s1, s1
v_add_f32_e32 v142, v29, v176
s_cmpk_le_u32 s70, 0xebab
.long 0x635899c4
v_max_u32_e32 v45, v64, v62
v_add_f32_e32 v197, s2, v171
v_or_b32_e32 v120, 45, v43
.long 0x007e91f7
v_fmamk_f32 v76, 44, 0xbaf50fae, v178
v_madak_f32 v178, 4.0, v182, 0xc67142e7
v_ldexp_f16_e32 v78, v207, v139
.long 0xc1d86a21
s_setreg_imm32_b32 hwreg(30, 25, 13), 0x3032624a {bits 22:16=0xe}
v_fmac_f16_e32 v100, v39, v192
.long 0x65b82edf
.long 0xfebbb135
v_sub_f16_e32 v214, -2.0, v98
s_mul_i32 ttmp6, 11, m0
.long 0xd11482ec
.long 0xc1cfb8db
v_or_b32_e32 v85, s76, v169
v_mul_f16_e32 v247, v186, v11
.long 0x86c73e37
.long 0x2e580f58
.long 0xd236d572
s_lshl_b32 s11, s84, s3
s_xnor_b32 s39, s47, ttmp3
.long 0x60264b08
.long 0xd28a8b2e
.long 0x96b61cc4
.long 0xeb9f2757, 0x6da38465
.long 0x8187d69a
.long 0xf2f5584b, 0x5bedd469, 0xb837087b
.long 0xefb2d75f
.long 0xe350a11e, 0xc0ebdaef
.long 0xb8c4ea03
v_or_b32_e32 v131, src_execz, v18
.long 0xf2ee98d2, 0xaf527492, 0xfe5d6106
v_or_b32_e32 v84, ttmp0, v173
v_mac_legacy_f32_e32 v164, s0, v42
v_min_f16_e32 v111, v164, v113
s_cselect_b32 s44, s64, ttmp13
