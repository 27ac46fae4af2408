v_cvt_u32_u16_dpp v0, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_u32_u16_dpp v0, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xd
v_ldexp_f16_dpp v0.l, v1.l, v2.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f16_dpp v0.l, v1.l, v2.l quad_perm:[0,1,2,3] row_mask:0xb bank_mask:0xf
v_cmpx_class_f32 v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_ge_u16 v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_not_b16_dpp v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
.long 0x7e00dae9, 0xfac68801
v_ldexp_f16_dpp v0.l, v1.l, v2.l dpp8:[0,1,2,3,4,5,6,7]
v_ldexp_f16_dpp v32.l, v1.l, v2.l dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_class_f32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_class_f32 v64, v1 dpp8:[0,1,2,3,4,5,6,7]
ds_load_b128 v[0:3], v4
ds_load_b128 v[0:3], v4 {bits 16=0x1}
exp mrt0 v0, v0, v0, v0
exp mrt0 v0, v0, v0, v0 {bits 25:14=0x40}
flat_atomic_cmpswap_b64 v[0:1], v[2:3], v[4:7] glc
flat_atomic_cmpswap_b64 v[8:9], v[2:3], v[4:7] glc
global_atomic_cmpswap_b64 v[0:1], v2, v[4:7], s[0:1] glc
.long 0xfd0a4000
image_gather4_c_b_cl v[0:3], v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_b_cl v[0:3], v[10:14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D {bits 6:5=0x1}
image_gather4_c_b_cl v[0:3], [v10, v12, v14, v16, v18], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_b_cl v[0:3], [v10, v12, v14, v16], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D {bits 95:88=0x12}
lds_direct_load v0 wait_vdst:0
lds_param_load v0, attr0.x wait_vdst:0
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v[4:5], s[0:3], s4 idxen offen
buffer_gl1_inv
buffer_gl1_inv {bits 52:48=0x8}
scratch_store_b128 v0, v[2:5], s0 glc
scratch_store_b128 v0, v[0:3], s0 glc
s_atc_probe_buffer 0, s[0:3], null
s_cmpk_eq_u32 s12, 0x0
s_rndne_f16 s0, s1
s_cmpk_lt_u32 s0, 0x6e01
s_fmac_f16 s0, s1, s2
s_fmac_f16 s0, s1, s34
s_cmp_nlt_f16 s0, s1
s_cmp_ge_f16 s0, s1
s_waitcnt_lgkmcnt null, 0x0
s_waitcnt_lgkmcnt null, 0x1000
s_sendmsghalt sendmsg(0, 0, 0)
.long 0xbf370000
v_interp_p2_rtz_f16_f32 v0.l, v1.l, v2, v3 wait_exp:0
v_interp_p2_rtz_f16_f32 v0.l, v1.l, v130, v3 wait_exp:0
v_cvt_u32_u16_e32 v0, v1.l
v_cvt_pk_rtz_f16_f32_e32 v0, v1, v107
v_pk_fmac_f16 v0, v1, v2
v_pk_fmac_f16 v8, v1, v2
v_writelane_b32 v0, s0, s1
v_writelane_b32 v0, 0, s1
v_subrev_co_u32 v0, s0, v1, v2
v_subrev_co_u32 v16, s0, v1, v2
v_ldexp_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f32_e64_dpp v0, v129, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot2_f32_bf16_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot2_f32_bf16_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf fi:1
v_subrev_co_u32_e64_dpp v0, s0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0xf7020000, 0x000204fa
v_ldexp_f32_e64_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_ldexp_f32_e64_dpp v0, v1, v2 dpp8:[0,1,0,3,4,5,6,7]
v_dot2_f32_bf16_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_dot2_f32_bf16_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,7,7]
v_subrev_co_u32_e64_dpp v0, s0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_subrev_co_u32_e64_dpp v0, s0, v1, v2 dpp8:[0,1,2,3,4,5,6,3]
v_wmma_i32_16x16x16_iu4 v[0:7], v[8:9], v[10:11], v[12:19]
v_wmma_i32_16x16x16_iu4 v[0:7], v[40:41], v[10:11], v[12:19]
v_cmpx_class_f64_e32 v[0:1], v2
v_cmp_class_f64_e32 vcc_lo, v[0:1], v2
v_dual_dot2acc_f32_bf16 v0, v4, v6 :: v_dual_and_b32 v1, v5, v7
v_dual_dot2acc_f32_bf16 v0, v4, v6 :: v_dual_and_b32 v1, v37, v7
v_cmpx_neq_f16_e64 v0.l, v1.l
v_cmpx_neq_f16_e64 v0.l, v1.l {bits 7:0=0x7c}
v_cmpx_ne_u32 v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_ne_u32_e32 ttmp14, v1
v_add_f16_dpp v0.l, v1.l, v2.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_add_f16_dpp v0.l, v1.l, v6.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_med3_i16_e64_dpp v0.l, v1.l, v2.l, v3.l dpp8:[0,1,2,3,4,5,6,7]
v_med3_i16_e64_dpp v0.l, v1.l, v2.l, v3.l dpp8:[0,1,2,3,4,5,6,7] {bits 10:8=0x2}
v_dual_sub_f32 v0, v4, v6 :: v_dual_mov_b32 v1, v5
.long 0xc9500d04, 0x00002105
v_cmp_ne_u64_e64 s0, v[0:1], v[2:3]
v_cmp_ne_u64_e64 s0, v[0:1], v[2:3] {bits 58:50=0x8}
v_cndmask_b16_e64_dpp v0.l, v1.l, v2.l, s0 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0xd65d8000, 0x000204fa, 0xff00e401
v_cmp_eq_i32 vcc_lo, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7c8402fa, 0xff20e400
v_cmpx_le_u32_e64_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
.long 0xd4db007e, 0x000202e9, 0xfac68800
v_dual_mul_dx9_zero_f32 v0, v4, v6 :: v_dual_min_f32 v1, v5, v7
v_dual_mul_dx9_zero_f32 v0, v4, v70 :: v_dual_min_f32 v1, v5, v7
v_dual_dot2acc_f32_f16 v0, v4, v6 :: v_dual_fmaak_f32 v1, v5, v7, 0x40490fdb
v_dual_dot2acc_f32_f16 v0, v4, v6 :: v_dual_fmaak_f32 v1, v5, v7, 0x40590fdb
v_ashrrev_i32_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_ashrrev_i32_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,2,7]
v_rcp_f32_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
.long 0x3e0054e9, 0xfac68801
v_cmpx_lt_f32_e64 v0, v1
.long 0xd491007e, 0x80020300
v_cmpx_nlg_f16_e64 v0.l, v1.l
v_cmpx_nlg_f16_e64 v0.l, v1.l {bits 7:0=0xfe}
flat_store_b16 v[0:1], v2 glc
flat_store_b16 v[128:129], v2 glc
buffer_atomic_and_b32 v0, v2, s[0:3], s4 offen
buffer_atomic_and_b32 v0, v2, s[0:3], 4 offen
v_min3_f32_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_min3_f32_e64_dpp v0, v1, v2, v3 clamp dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_le_f16_e64 v0.l, v1.l
.long 0xc483007e
buffer_store_d16_format_xyz v[0:1], v2, s[0:3], s4 offen
buffer_store_d16_format_xyz v[0:1], v2, s[0:3], s4 offen glc
v_sad_u32_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0xd6050000, 0x040e04fa, 0xff00e401
v_cmp_eq_i32_e32 vcc_lo, v0, v1
v_cmp_eq_i32_e32 vcc_lo, v0, v65
buffer_load_d16_u8 v0, v2, s[0:3], s4 offen
buffer_load_d16_u8 v0, v18, s[0:3], s4 offen
v_max3_i16 v0.l, v1.l, v2.l, v3.l
v_max3_i16 v0.l, v1.l, v6.l, v3.l
v_cmp_t_u32 vcc_lo, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmp_t_u32 vcc_lo, v8, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
s_cbranch_cdbguser 0
.long 0xafa80000
v_cmpx_nle_f16_e64_dpp v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_nle_f16_e64_dpp v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7] {bits 7:0=0x7f}
v_cmpx_ge_f16_e64_dpp v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_ge_f16_e64_dpp v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 87:84=0x8}
s_cmpk_ge_i32 s0, 0x0
s_cmpk_ge_i32 s0, 0x40
tbuffer_store_format_xy v[0:1], v2, s[0:3], s4 offen
tbuffer_store_format_xy v[16:17], v2, s[0:3], s4 offen
s_cmp_gt_u32 s0, s1
s_cmp_gt_u32 s0, s0
v_cmpx_nle_f16_e64 v0.l, v1.l
v_cmpx_nle_f64_e64 v[0:1], v[1:2]
s_sub_i32 s0, s1, s2
s_sub_i32 s0, s0, s2
v_cmpx_f_u32_e32 v0, v1
v_cmpx_f_u32_e32 v1, v1
v_cmp_eq_i32 vcc_lo, v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmp_eq_i32 vcc_lo, v0, v1 dpp8:[0,1,2,1,4,5,6,7]
v_cmpx_f_u32_e64_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_f_u32_e64_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 14:11=0x8}
v_cmp_t_f32_e32 vcc_lo, v0, v1
v_cmp_t_f32_e32 vcc_lo, v4, v1
buffer_store_d16_hi_format_x v0, v2, s[0:3], s4 offen
buffer_load_d16_hi_b16 v0, v2, s[0:3], s4 offen
image_msaa_load v[0:3], [v10, v12, v14], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
image_msaa_load v[0:3], [v26, v12, v14], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
v_cmp_u_f16_e64_dpp s0, v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_cmp_u_f16_e64_dpp s0, v64.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_alignbit_b32_e64_dpp v0, v1, v2, v3.l dpp8:[0,1,2,3,4,5,6,7]
v_alignbit_b32_e64_dpp v0, v1, v130, v3.l dpp8:[0,1,2,3,4,5,6,7]
v_cubetc_f32 v0, v1, v2, v3
v_cubetc_f32 v0, v1, v2, v3 mul:4
v_dual_fmamk_f32 v0, v4, 0x40490fdb, v6 :: v_dual_max_f32 v1, v5, v7
v_dual_fmamk_f32 v0, v4, 0x40490fdb, v4 :: v_dual_max_f32 v1, v5, v7
v_cmpx_eq_i32_e32 v0, v1
v_cmpx_ge_i32_e32 v0, v1
v_cmpx_nlt_f32 v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_nlt_f32 v0, v1 quad_perm:[0,3,2,3] row_mask:0xf bank_mask:0xf
v_add_nc_u16_e64_dpp v0.l, v1.l, v2.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_add_nc_u16_e64_dpp v0.l, v1.l, v2.l quad_perm:[0,3,2,3] row_mask:0xf bank_mask:0xf
v_not_b16_e64_dpp v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_not_b16_e64_dpp v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7] {bits 49:41=0x1}
v_cmp_lt_i32_e32 vcc_lo, v0, v1
v_cmp_lt_i32_e32 vcc_lo, v0, v129
v_cmp_ne_i16 vcc_lo, v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_min_f16_dpp v53.l, v0.l, v1.l dpp8:[0,1,2,3,4,5,6,7]
v_max3_u16 v0.l, v1.l, v2.l, v3.l
.long 0xd66e0000, 0x040e0501
v_cmp_ne_u16 vcc_lo, v0.l, v1.l quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmp_ne_u16 vcc_lo, v0.l, v1.l dpp8:[4,4,3,0,0,6,7,7] fi:1
exp mrt0 v0, v0, v0, v0
exp mrt0 v0, v0, v0, off
v_cmp_nle_f32_e64 s0, v0, v1
v_cmp_nle_f32_e64 s16, v0, v1
v_cmpx_lt_f32_e64_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_lt_f32_e64_dpp v1, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dual_dot2acc_f32_bf16 v0, v4, v6 :: v_dual_min_f32 v1, v5, v7
v_dual_dot2acc_f32_bf16 v2, v4, v6 :: v_dual_min_f32 v1, v5, v7
v_med3_u16 v0.l, v1.l, v2.l, v3.l
v_bfe_i32 v0, v1, v2, v3
v_cmp_nle_f16_e32 vcc_lo, v0.l, v1.l
v_cmp_nle_f16_e32 vcc_lo, v64.l, v1.l
v_or_b16 v0.l, v1.l, v2.l
v_or_b16 v0.l, v1.l, v2.l {bits 58:50=0x80}
v_not_b32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_not_b32_e32 v0, ttmp14
v_cvt_pk_i16_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0xd7060400, 0x000204fa, 0xff00e401
s_and_not1_b32 vcc_lo, s49, s64
s_or_b32 s43, s52, 60
v_mul_hi_i32_i24_e32 v136, 61, v29
.long 0xdd7c08e8, 0xa4355386
v_min_f32_e32 v65, s38, v109
.long 0xf2c26b70, 0x38c18629
.long 0x2e53a581
.long 0xd0b86a38
v_lshlrev_b32_e32 v126, -1.0, v128
.long 0x1af6eab2
v_subrev_co_ci_u32_e32 v157, vcc_lo, s46, v132, vcc_lo
.long 0xc66b5a43
v_fmac_dx9_zero_f32_e32 v188, v81, v105
v_add_co_ci_u32_e32 v147, vcc_lo, s48, v20, vcc_lo
.long 0xc8994fd5, 0xae7d11ca, 0xafc6a4fa
.long 0xc526e38c
v_fmac_f16_e32 v47.h, ttmp4, v18.h
.long 0xdd4bc2f5, 0xdebc71ab
.long 0x2d28a694
v_add_co_ci_u32_e32 v158, vcc_lo, s41, v251, vcc_lo
.long 0xcccf7310, 0x275b3122
.long 0x9c977025
v_mul_i32_i24_e32 v169, v181, v216
.long 0x2a25c44a
.long 0xc323c208
.long 0xdbc8f76a, 0x942c8e7c
.long 0x49f2f0ac
v_ldexp_f16_e32 v49.l, v33.l, v78.l
v_xnor_b32_e32 v189, v106, v81
v_subrev_f32_e32 v78, s86, v119
v_mul_dx9_zero_f32_e32 v194, ttmp5, v166
.long 0x7ce62fbe
.long 0xc0e2349b
.long 0xd4e5087d, 0x18b71780
.long 0xdd1cc7a1, 0xc881fee0
.long 0xd964c1e4, 0x88276a62
v_mul_dx9_zero_f32_e32 v94, v87, v148
s_mul_i32 s19, 21, 8
.long 0xc25bba78
v_min_f32_e32 v34, 49, v52
