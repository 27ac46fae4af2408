v_cvt_u32_u16_dpp v0, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7a00d6fa, 0xff00e401
v_ldexp_f16_dpp v0.l, v1.l, v2.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f16_dpp v0.l, v1.l, v6.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_class_f32 v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7dfc02fa, 0xff01e400
v_not_b16_dpp v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_not_b16_dpp v0.l, v1.l dpp8:[0,1,6,3,4,5,6,7]
v_ldexp_f16_dpp v0.l, v1.l, v2.l dpp8:[0,1,2,3,4,5,6,7]
v_ldexp_f16_dpp v0.l, v1.l, v6.l dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_class_f32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_min_f16_dpp v126.h, v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
ds_load_b128 v[0:3], v4
ds_load_b128 v[0:3], v0
exp mrt0 v0, v0, v0, v0
exp mrtz v0, v0, v0, v0
flat_atomic_cmpswap_b64 v[0:1], v[2:3], v[4:7] glc
.long 0xd9084000, 0x007c0402
global_atomic_cmpswap_b64 v[0:1], v2, v[4:7], s[0:1] glc
.long 0xdd084000, 0x00000402
image_gather4_c_b_cl v[0:3], v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_b_cl v[0:3], v[26:30], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_b_cl v[0:3], [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_b_cl v[0:3], [v10, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D a16 {bits 95:88=0x12}
lds_direct_load v0 wait_vdst:0
lds_direct_load v32 wait_vdst:0
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 format:[BUF_FMT_10_10_10_2_SNORM] offen
buffer_gl1_inv
buffer_gl1_inv {bits 47:40=0x8}
scratch_store_b128 v0, v[2:5], s0 glc
.long 0xdcf54000, 0x00800200
s_atc_probe_buffer 0, s[0:3], null
s_atc_probe_buffer 0, s[32:35], null
s_sendmsg_rtn_b64 s[0:1], sendmsg(0, 0, 0)
.long 0x9e804d00
s_bfm_b64 s[0:1], s2, s3
s_bfm_b64 s[0:1], s2, s67
s_cmp_lg_u64 s[0:1], s[2:3]
.long 0xff110200
s_waitcnt_lgkmcnt null, 0x0
.long 0xbdbc0000
s_sendmsghalt sendmsg(0, 0, 0)
s_mov_b32 s55, s0
v_interp_p2_rtz_f16_f32 v0.l, v1.l, v2, v3 wait_exp:0
v_interp_p2_rtz_f16_f32 v0.l, v1.l, v2, v3 wait_exp:0 {bits 60:59=0x2}
v_cvt_u32_u16_e32 v0, v1.l
v_cvt_u32_u16_e32 v4, v1.l
v_pk_fmac_f16 v0, v1, v2
v_pk_fmac_f16 v0, v5, v2
v_writelane_b32 v0, s0, s1
s_mul_hi_i32 s97, s0, s0
v_subrev_co_u32 v0, s0, v1, v2
v_subrev_co_u32 v0, s0, v65, v2
v_ldexp_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f32_e64_dpp v0, v129, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_subrev_co_u32_e64_dpp v0, s0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0xd7020000, 0x000204fb
v_fma_mixhi_f16_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_fma_mixhi_f16_e64_dpp v0, v1, v2, v3 quad_perm:[2,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f32_e64_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
.long 0xd79c0000, 0x000204e9, 0xfac68801
v_subrev_co_u32_e64_dpp v0, s0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_subrev_co_u32 v0, s0, -9, v2
v_fma_mixhi_f16_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_fma_mixhi_f16_e64_dpp v0, v1, v2, v3 clamp dpp8:[0,1,2,3,4,5,6,7]
v_wmma_i32_16x16x16_iu4 v[0:7], v[8:9], v[10:11], v[12:19]
v_wmma_i32_16x16x16_iu8 v[0:7], v[8:11], v[10:13], v[12:19]
v_cmpx_class_f64_e32 v[0:1], v2
.long 0x7dee0500
v_dual_dot2acc_f32_bf16 v0, v4, v6 :: v_dual_and_b32 v1, v5, v7
.long 0xc3640d04
v_cmp_neq_f64_e32 vcc_lo, v[0:1], v[2:3]
v_cmp_neq_f64_e32 vcc_lo, v[128:129], v[2:3]
v_floor_f64_e32 v[0:1], v[2:3]
v_floor_f64_e32 v[32:33], v[2:3]
flat_atomic_cmpswap_f32 v0, v[2:3], v[4:5] glc
ds_cmpstore_b64 v2, v[4:5], v[124:125] offset:16384
v_dual_mul_f32 v0, v4, v6 :: v_dual_lshlrev_b32 v1, v5, v7
v_dual_mul_f32 v0, v4, v6 :: v_dual_lshlrev_b32 v1, v21, v7
v_cvt_pk_norm_i16_f16_e64_dpp v0, v1.l, v2.l dpp8:[0,1,2,3,4,5,6,7]
v_cvt_pk_norm_i16_f16_e64_dpp v8, v1.l, v2.l dpp8:[0,1,2,3,4,5,6,7]
v_cmp_lt_f64_e64 s0, v[0:1], v[2:3]
.long 0xd4210080, 0x00020500
v_rcp_f16_e64_dpp v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_rcp_f16_e64_dpp v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 58:50=0x2}
ds_cmpstore_b64 v0, v[2:3], v[4:5]
ds_cmpstore_b64 v0, v[2:3], v[4:5] offset:256
s_cmp_lt_u32 s0, s1
s_cmp_lt_u32 s0, s9
v_xor_b32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x3e0004fa, 0xff00e401
scratch_store_d16_hi_b8 v0, v1, s0 glc
scratch_store_d16_hi_b8 v0, v1, s0 offset:-4096 glc
v_min3_f32 v0, v1, v2, v3
.long 0xd2190000
v_mul_dx9_zero_f32_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_mul_dx9_zero_f32_dpp v128, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_rndne_f32_e64 v0, v1
v_rndne_f32_e64 v0, v1 {bits 58:50=0x20}
s_nand_b64 s[0:1], s[2:3], s[4:5]
s_ashr_i64 s[0:1], s[2:3], s4
v_cmpx_nlg_f32_e32 v0, v1
v_cmpx_eq_f32_e32 v0, v1
v_sqrt_f32_e32 v0, v1
v_cvt_f32_ubyte2_e32 v0, v1
v_cmp_o_f16 vcc_lo, v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmp_o_f16 vcc_lo, v0.l, v1.h quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_med3_i32_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_med3_i32_e64_dpp v1, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_pk_add_u16 v0, v1, v2
v_pk_add_u16 v1, v1, v2
v_cmp_t_f16 vcc_lo, v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmp_t_f16 vcc_lo, v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0x7
scratch_load_b64 v[0:1], v2, s0 glc
scratch_load_b32 v0, v2, s0 glc
v_cmp_neq_f16_e64_dpp s0, v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_cmp_neq_f16_e64_dpp s0, v64.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
s_atc_probe_buffer 0, s[0:3], null
s_atc_probe_buffer 0, s[8:11], null
v_minmax_i32_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_minmax_i32_e64_dpp v0, v9, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_dual_fmamk_f32 v0, v4, 0x40490fdb, v6 :: v_dual_fmamk_f32 v1, v5, 0x40490fdb, v7
tbuffer_load_d16_format_x v15, off, s[0:3], s0 format:[BUF_FMT_8_8_USCALED] offset:3332 {bits 39:32=0x5}
ds_load_i8_d16_hi v0, v2
.long 0xca940000, 0x00000002
v_and_or_b32_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_and_or_b32_e64_dpp v0, v1, v2, s3 dpp8:[0,1,2,3,4,5,6,7]
v_dual_min_f32 v0, v4, v6 :: v_dual_mul_dx9_zero_f32 v1, v5, v7
v_dual_min_f32 v0, v4, v6 :: v_dual_mul_dx9_zero_f32 v3, v5, v7
v_frexp_mant_f16_e32 v0.l, v1.l
v_frexp_mant_f16_e32 v0.l, v3.l
v_cvt_f64_f32_e32 v[0:1], v2
v_cvt_f64_f32_e32 v[0:1], v18
v_cvt_f64_i32_e64 v[0:1], v2
v_cvt_f64_i32_e64 v[0:1], v10
image_sample_d_g16 v0, [v10, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_d_g16 v0, [v42, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_rndne_f16_e64_dpp v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_rndne_f16_e64_dpp v0.l, v0.l dpp8:[0,1,2,3,4,5,6,7]
image_sample_c_l_o v0, v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_l_o v0, v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D {bits 6:5=0x2}
v_cmpx_gt_f32_e64_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_gt_f32_e64_dpp v0, v1 clamp dpp8:[0,1,2,3,4,5,6,7]
s_and_not1_b64 s[0:1], s[2:3], s[4:5]
s_and_not1_b64 s[0:1], s[2:3], s[0:1]
v_log_f32_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_log_f32_dpp v0, v3 dpp8:[0,1,2,3,4,5,6,7]
ds_xor_rtn_b64 v[0:1], v2, v[4:5]
ds_xor_rtn_b64 v[0:1], v2, v[4:5] offset:8192
v_med3_f32_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_med3_f32_e64_dpp v0, v1, v6, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dual_dot2acc_f32_f16 v0, v4, v6 :: v_dual_min_f32 v1, v5, v7
v_dual_dot2acc_f32_f16 v0, v4, v6 :: v_dual_min_f32 v1, v5, v71
v_dual_fmamk_f32 v0, v4, 0x40490fdb, v6 :: v_dual_dot2acc_f32_f16 v1, v5, v7
.long 0xcc980d04, 0x00000f05
s_quadmask_b32 s0, s1
s_quadmask_b32 s2, s1
v_cvt_i32_f32_e32 v0, v1
v_cvt_i32_f32_e32 v0, v129
v_cmp_ngt_f64_e32 vcc_lo, v[0:1], v[2:3]
v_cmp_ngt_f64_e32 vcc_lo, v[0:1], v[130:131]
ds_xor_b64 v0, v[2:3]
ds_xor_b64 v0, v[2:3] gds
v_cmp_u_f16_e64 s0, v0.l, v1.l
v_cmp_u_f16_e64 s0, v0.l, v1.l {bits 58:50=0x8}
ds_gws_sema_v gds
ds_gws_sema_br v0 gds
v_cmpx_o_f16_e64 v0.l, v1.l
.long 0xc487007e
s_cmpk_lt_i32 s0, 0x0
s_cmpk_eq_i32 s0, 0x0
buffer_atomic_dec_u64 v[0:1], v2, s[0:3], s4 offen
buffer_atomic_dec_u64 v[0:1], v3, s[0:3], s4 offen
v_cmp_le_i32 vcc_lo, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmp_le_i32 vcc_lo, v0, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
s_load_b128 s[0:3], s[4:5], null
s_load_b128 s[0:3], s[4:5], s60
v_cvt_pk_i16_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_pk_i16_f32_e64_dpp v0, v17, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_o_f64_e32 v[0:1], v[2:3]
v_pk_fmac_f16 v167, v0, v2
v_interp_p2_f16_f32 v0.l, v1.l, v2, v3 wait_exp:0
v_interp_p2_f16_f32 v0.l, v1.l, v3, v3 wait_exp:0
v_lshl_add_u32_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_lshl_add_u32_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,7,4,5,6,7]
v_cmp_gt_u16_e64_dpp s0, v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmp_gt_u16_e64_dpp s0, v0.l, v0.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_maxmin_f32 v0, v1, v2, v3
v_maxmin_f32 v0, v1, v10, v3
image_bvh64_intersect_ray v[0:3], [v[4:5], v6, v[8:10], v[12:14], v[16:18]], s[0:3]
.long 0xf0688f01, 0x00000004, 0x100c0806
v_subrev_f16_e32 v110.l, s12, v83.h
v_mul_hi_i32_i24_e32 v14, v37, v234
.long 0xfff601b3
s_addc_u32 s87, s66, 60
v_add_f16_e32 v51.l, v63.l, v57.l
.long 0xc2e901c2
v_ldexp_f16_e32 v0.l, -3, v57.l
v_max_f16_e32 v126.l, -14, v64.h
s_version 0xd2d9 {bits 22:16=0x2a}
.long 0xf21adae8, 0x5bb3d5f4
v_ldexp_f16_e32 v18.l, s42, v33.l
s_addk_i32 s84, 0x1a6a
v_fmac_dx9_zero_f32_e32 v103, v221, v76
.long 0x979931c3
.long 0x71462c51, 0xa97b439f
v_add_co_ci_u32_e32 v206, vcc_lo, v98, v3, vcc_lo
.long 0x704880e4, 0xffd39e0d
.long 0xa8bf81a3
.long 0xaa6a3402
v_xnor_b32_e32 v224, v215, v193
.long 0x217484dc
.long 0x855664fc
.long 0xde806402, 0x9831cb1b
v_lshrrev_b32_e32 v177, v19, v72
v_mul_f16_e32 v84.h, 47, v43.l
.long 0x1d8eaae6
.long 0xdb6e47d6, 0x60314570
.long 0xf172cc87, 0x9b972fda, 0x738bcc66
.long 0x53d700c2
.long 0xd01bb26f
.long 0xfd6b4a8a
.long 0xa980dc1e
s_xnor_b32 s63, ttmp8, s85
.long 0x8f7ee452
v_sub_f16_e32 v51.h, s102, v82.h
.long 0x97bc90a5
v_subrev_f32_e32 v72, s27, v154
.long 0x3791a2d7
v_fmamk_f32 v34, v242, 0x4a78f2b2, v85
.long 0x2ebd1760
.long 0x8eff8f8a
.long 0xc28d1a06
