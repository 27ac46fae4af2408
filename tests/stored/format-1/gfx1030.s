v_cvt_norm_u16_f16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_norm_u16_f16_dpp v2, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot4c_i32_i8_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot4c_i32_i8_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf fi:1
v_cvt_norm_u16_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_norm_u16_f16_dpp v0, v9 dpp8:[0,1,2,3,4,5,6,7]
v_dot4c_i32_i8_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_dot4c_i32_i8_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,2,7]
ds_read_b128 v[0:3], v4
ds_read_b128 v[4:7], v4
exp mrt0 v0, v0, v0, v0
exp mrt0 v0, v4, v0, v0
flat_atomic_fcmpswap_x2 v[0:1], v[2:3], v[4:7] glc
flat_atomic_fcmpswap_x2 v[0:1], v[18:19], v[4:7] glc
global_atomic_csub v0, v2, v4, s[0:1] glc
global_atomic_csub v0, v0, v4, s[0:1] glc
image_msaa_load v0, v[10:12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
.long 0xf0800131, 0x0000000a
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v128, [v10, v12, v14, v16, v18, v20, v22], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22, v24, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
image_sample_c_cd_cl_o_g16 v0, [v10, v12, v14, v16, v18, v20, v22, v8, v26, v28], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D
image_msaa_load v0, [v10, v12, v14], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
s_movk_i32 s0, 0x133
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen offset:2
buffer_atomic_csub v0, v2, s[0:3], s4 offen
buffer_atomic_csub v0, v2, s[0:3], s4 offen {bits 17=0x1}
scratch_load_short_d16_hi v0, off, s0 glc
scratch_load_short_d16_hi v0, off, s0 offset:256 glc
v_cvt_norm_u16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
.long 0x7e00c8f9, 0x80061601
v_ldexp_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
.long 0x760004f9, 0x16061601
v_cmpx_tru_f16_sdwa v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_tru_f16_sdwa v64, v1 src0_sel:DWORD src1_sel:DWORD
s_atc_probe_buffer 0, s[0:3], null
s_atc_probe_buffer 0, s[0:3], 0x10
s_movrels_b64 s[0:1], s[2:3]
s_movrels_b64 s[4:5], s[2:3]
s_bfm_b64 s[0:1], s2, s3
s_bfm_b64 s[8:9], s2, s3
s_cmp_lg_u64 s[0:1], s[2:3]
.long 0xbf1b0200
s_subvector_loop_end s0, 0
s_subvector_loop_end s0, 8
s_waitcnt_depctr depctr_hold_cnt(0) depctr_sa_sdst(0) depctr_va_vdst(0) depctr_va_sdst(0) depctr_va_ssrc(0) depctr_va_vcc(0) depctr_vm_vsrc(0)
.long 0xafa30000
v_interp_mov_f32_e32 v0, p10, attr0.x
v_interp_mov_f32_e32 v0, p10, attr2.x
v_swaprel_b32 v0, v1
.long 0x7e00d301
v_dot4c_i32_i8 v0, v1, v2
v_dot4c_i32_i8 v0, v1, v6
v_fma_legacy_f32 v0, v1, v2, v3
v_fma_legacy_f32 v0, v1, v34, v3
v_subrev_co_u32 v0, s0, v1, v2
v_subrev_co_u32 v0, s0, v33, v2
v_dot8_u32_u4 v0, v1, v2, v3
v_dot8_u32_u4 v0, v1, v2, v3 {bits 60:59=0x1}
v_cmpx_class_f64_e32 v[0:1], v2
v_cmpx_class_f64_e32 v[0:1], v3
v_mul_u32_u24_e32 v0, v1, v2
v_mul_u32_u24_e32 v0, v1, v0
v_cndmask_b32_e64 v0, v1, v2, s0
.long 0xd5010000, 0x04020501
v_cmpx_le_u32_e32 v0, v1
v_cmpx_le_u32_e32 s0, v1
v_subrev_f16_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_subrev_f16_dpp v32, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_eq_f16_e32 v0, v1
v_cmpx_eq_f16_e32 v0, v65
v_cvt_f32_ubyte3_e32 v0, v1
v_cvt_f32_ubyte3_e32 v16, v1
v_cmp_nlt_f64_e64 s0, v[0:1], v[2:3]
v_cmp_nlt_f64_e64 s0, v[0:1], v[2:3] clamp
v_cmp_ge_u64_e64 s0, v[0:1], v[2:3]
.long 0xd4e60000, 0x10020500
buffer_store_short v0, v2, s[0:3], s4 offen
buffer_store_short v0, v0, s[0:3], s4 offen
global_store_short_d16_hi v0, v2, s[0:1] glc
global_store_short_d16_hi v0, v2, s[2:3] glc
v_cmpx_gt_i64_e32 v[0:1], v[2:3]
v_cmpx_gt_i64_e32 v[128:129], v[2:3]
v_pk_fmac_f16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_pk_fmac_f16_dpp v0, v0, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
ds_cmpst_b32 v0, v1, v2
exp mrt0 off, off, off, off {bits 25:13=0x200 55:40=0x201}
v_sad_u32 v0, v1, v2, v3
v_sad_u32 v64, v1, v2, v3
ds_read2_b32 v[0:1], v2
.long 0xd85c0000, 0x00000002
v_pk_mad_u16 v0, v1, v2, v3
v_pk_mad_u16 v0, v1, v2, v3 neg_lo:[0,0,1]
v_frexp_exp_i32_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_frexp_exp_i32_f32_dpp v16, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_ngt_f32_e32 v0, v1
v_cmpx_ngt_f32_e32 v4, v1
s_ttracedata
.long 0xbf962000
v_rcp_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_rcp_f16_dpp v0, v65 dpp8:[0,1,2,3,4,5,6,7]
v_cmp_ge_i64_e64 s0, v[0:1], v[2:3]
.long 0xd6a60000, 0x00020500
v_fract_f16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_fract_f16_dpp v0, v3 dpp8:[0,1,2,3,4,5,6,7]
v_min_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_min_u32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xe
v_floor_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_floor_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD {bits 62=0x1}
v_cvt_f32_i32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_f32_i32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf fi:1
scratch_store_dwordx3 off, v[2:4], s0 glc
scratch_store_dwordx3 off, v[2:4], s0 glc {bits 39:32=0x40}
v_mad_u32_u24 v0, v1, v2, v3
.long 0xf5430000, 0x040e0501
buffer_atomic_or v0, v2, s[0:3], s4 offen
buffer_atomic_or v0, v0, s[0:3], s4 offen
ds_cmpst_f32 v0, v1, v2
ds_cmpst_f32 v64, v1, v2
s_cmp_gt_u32 s0, s1
.long 0x9f080100
ds_read_i16 v0, v2
ds_read_i16 v0, v2 offset:128
s_bitcmp0_b32 s0, s1
s_subvector_loop_end s12, 256
image_sample_c_d_o_g16 v0, v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_d_o_g16 v0, v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D dlc
v_cmpx_f_u64_e32 v[0:1], v[2:3]
.long 0x7ce00500
v_cmp_lt_f32_e32 vcc_lo, v0, v1
v_cmp_lt_f32_e32 vcc_lo, v0, v129
v_cmp_t_u64_e32 vcc_lo, v[0:1], v[2:3]
v_cmp_t_u64_e32 vcc_lo, v[0:1], v[6:7]
s_and_saveexec_b32 s0, s1
s_and_saveexec_b32 s0, s0
s_sleep 0
s_sleep 0x800
v_clrexcp
.long 0x7e088200
v_frexp_mant_f64_e32 v[0:1], v[2:3]
.long 0x7e00fb02
v_div_scale_f64 v[0:1], s0, v[2:3], v[4:5], v[6:7]
v_div_scale_f64 v[0:1], s0, v[6:7], v[4:5], v[6:7]
v_cmp_lt_f16_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmp_lt_f16_sdwa s0, v0, v1 src0_sel:WORD_0 src1_sel:DWORD
v_cmpx_gt_u16_e64 v0, v1
v_cmpx_gt_u16_e64 v128, v1
v_ceil_f64_e64 v[0:1], v[2:3]
v_ceil_f64_e64 v[0:1], v[2:3] {bits 14:11=0x1}
v_floor_f32_e32 v0, v1
v_floor_f32_e32 v0, s1
s_ff1_i32_b32 s0, s1
s_ff1_i32_b32 s0, s17
v_lshl_add_u32 v0, v1, v2, v3
v_cubetc_f32 v0, v1, v2, v3
v_med3_u16 v0, v1, v2, v3
v_med3_u16 v0, v1, v10, v3
image_sample_c_d_cl_o_g16 v0, [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D a16
.long 0xf0ec0103, 0x0060000a, 0x12100e0c
scratch_load_dwordx3 v[0:2], off, s0 glc
scratch_load_dwordx3 v[0:2], off, s8 glc
scratch_load_short_d16 v0, off, s0 glc
scratch_load_short_d16 v0, off, s4 glc
v_cmpx_nlg_f64_e32 v[0:1], v[2:3]
v_cmpx_eq_f64_e32 v[0:1], v[2:3]
image_sample_cd v0, [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D
image_sample_cd v0, [v10, v12, v14, v0], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D_ARRAY
v_frexp_mant_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_frexp_mant_f32_sdwa v0, v9 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_cmp_ge_u32_sdwa s0, v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmp_ge_u32_sdwa s0, v0, s1 src0_sel:DWORD src1_sel:DWORD
v_cmp_class_f16_e64 s0, v0, v1
v_cmp_class_f16_e64 s64, v0, v1
image_sample_c_cd_cl_g16 v0, v[10:15], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_cd_cl_g16 v0, v[10:15], s[64:71], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_cmpx_nle_f16_e64 v0, v1
v_cmpx_nle_f16_e64 v16, v1
image_sample_cl v0, [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
.long 0x7084010a, 0x0060000a
v_cmpx_f_u64_e64 v[0:1], v[2:3]
.long 0xc4f0007e
.long 0xc0db17ae
.long 0x9e8660b8
.long 0xeeca7719
.long 0x01574448
v_max_f16_e32 v50, v20, v113
v_fmaak_f32 v241, v207, v57, 0x9adbda0e
v_min_i32_e32 v34, v130, v75
.long 0xa91e8bcc
.long 0x1c721450
.long 0xe79bf208
v_fmac_f16_e32 v53, v66, v51
s_cmpk_lt_u32 ttmp14, 0x1ec
.long 0xd7be4cd6, 0xf2f28fc3
v_mul_hi_i32_i24_e32 v223, m0, v63
v_mul_hi_u32_u24_e32 v240, s7, v125
s_lshl4_add_u32 s76, -16, s98
.long 0x0b6940e2
.long 0xa18cda1a
.long 0xdacb4014, 0x881edebd
.long 0xbfd15ceb
.long 0x1cb54a07
.long 0x63e1e854
.long 0xd9361db1, 0x8843af8c
s_sub_u32 exec_hi, s87, s38
v_ldexp_f16_e32 v10, v227, v150
.long 0xf1de4103, 0xf5937283, 0xf3540397
s_cmpk_gt_u32 s68, 0x735a
v_pk_fmac_f16 v240, v127, v13
.long 0xfecb109d
s_add_i32 s61, s72, s102
.long 0xad86f033
v_fmaak_f32 v223, v182, v138, 0x1de81136
.long 0xd21da15a
v_min_f16_e32 v185, v150, v88
v_subrev_f16_e32 v65, -4.0, v68
.long 0x2b3f1fbd
.long 0xabd050e8
.long 0xff930d39
v_min_u32_e32 v80, 25, v251
v_dot2c_f32_f16 v34, s19, v183
.long 0x40f3dd6f, 0x5ac25790
s_cmpk_le_i32 s103, 0xd69b
