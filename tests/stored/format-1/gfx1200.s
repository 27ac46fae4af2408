v_cvt_u32_u16_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_u32_u16_dpp v0, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_ldexp_f16_dpp v2, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_class_f32 v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_class_f32 v0, v1 quad_perm:[0,3,2,3] row_mask:0xf bank_mask:0xf
v_not_b16_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
.long 0xfe00d2e9
v_ldexp_f16_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_ldexp_f16_dpp v0, v1, v2 dpp8:[0,1,2,3,4,1,6,7]
v_cmpx_class_f32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_fmac_f16_dpp v126.h, v0, v1 dpp8:[0,1,2,3,4,5,6,7]
image_get_resinfo v0, v10, s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_get_resinfo v32, v10, s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D
s_buffer_prefetch_data s[0:3], 0x0, s4, 0
s_buffer_prefetch_data s[0:3], 0x0, s4, 0 {bits 24:23=0x2}
s_sleep_var s0
.long 0xbe805a00
s_maximum_f16 s0, s1, s2
v_max_u32_e32 v128, s1, v1
s_cmp_nlt_f16 s0, s1
.long 0xbf5f0100
s_call_b64 s[0:1], 0
s_call_b64 s[0:1], 256
s_sendmsghalt sendmsg(0, 0, 0)
.long 0xffb70000
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen offset:16
ds_load_b128 v[0:3], v4
ds_load_b128 v[1:4], v4
ds_direct_load v0 wait_va_vdst:0 wait_vm_vsrc:0
ds_direct_load v0 wait_va_vdst:0 wait_vm_vsrc:0 {bits 9:8=0x1}
export mrt0 v0, v0, v0, v0
export mrt0 v0, v0, off, v0
flat_atomic_cmpswap_b64 v[0:1], v[2:3], v[4:7] th:TH_ATOMIC_RETURN
.long 0xec10807e, 0x02100000, 0x00000002
global_load_tr_b64 v[0:1], v2, s[0:1]
global_load_tr_b64 v[0:1], v2, s[0:1] {bits 62:55=0x20}
v_interp_p2_rtz_f16_f32 v0, v1, v2, v3 wait_exp:0
v_interp_p2_rtz_f16_f32 v0, v1, v2, v11 wait_exp:0
v_cvt_pk_f32_bf8_e32 v[0:1], v2
v_permlane64_b32 v0, v2
v_pk_fmac_f16 v0, v1, v2
v_pk_fmac_f16 v0, v3, v2
v_cvt_sr_bf8_f32 v0, v1, v2
v_cvt_sr_bf8_f32 v0, v1, v2 {bits 58:50=0x4}
v_subrev_co_u32 v0, s0, v1, v2
.long 0xdf020000
v_cvt_sr_bf8_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_sr_bf8_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 87:84=0x2}
v_subrev_co_u32_e64_dpp v0, s0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_subrev_co_u32_e64_dpp v0, s0, v1, v10 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot4_f32_bf8_bf8_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot4_f32_bf8_bf8_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 87:84=0x4}
v_cvt_sr_bf8_f32_e64_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_sr_bf8_f32 v0, 41, v2
v_subrev_co_u32_e64_dpp v0, s0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_subrev_co_u32_e64_dpp v16, s0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_dot4_f32_bf8_bf8_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_dot4_f32_bf8_bf8_e64_dpp v0, v1, v2, v3 dpp8:[0,5,2,3,4,5,6,7]
v_swmmac_f32_16x16x32_bf8_bf8 v[0:7], v[8:9], v[10:13], v14
v_swmmac_f32_16x16x32_bf8_bf8 v[0:7], v[8:9], v[138:141], v14
v_cmpx_class_f64_e32 v[0:1], v2
v_cmpx_class_f64_e32 v[2:3], v2
v_dual_dot2acc_f32_bf16 v0, v4, v6 :: v_dual_and_b32 v1, v5, v7
v_dual_dot2acc_f32_bf16 v1, v4, v6 :: v_dual_and_b32 v0, v5, v7
image_gather4_c_b_cl v[0:3], [v10, v12, v14, v[16:17]], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_o v0, [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D {bits 95:88=0x10}
scratch_store_block v0, v[2:33], s0
scratch_store_block v0, v[2:33], s0 offset:2097152
v_cvt_f32_ubyte1_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7e0020fa, 0xff00e401
scratch_load_d16_i8 v0, v2, s0
scratch_load_d16_i8 v0, v2, s0 {bits 13:7=0x20}
v_minimum_f64 v[0:1], v[2:3], v[4:5]
.long 0xd7450000, 0x00020902
v_mul_f64_e32 v[0:1], v[2:3], v[4:5]
v_mul_f64_e32 v[0:1], v[2:3], v[36:37]
v_cmp_le_i16 vcc_lo, v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmp_le_i16 vcc_lo, v0, v1 dpp8:[0,1,2,3,4,5,7,7]
v_cmp_ge_i32_e64_dpp s0, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmp_ge_i32_e64_dpp s0, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 58:50=0x100}
v_cmpx_eq_i32 v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x7dc402fa, 0xff00e400
image_sample_l v0, [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_l v0, [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D {bits 12:7=0x10}
s_bitset0_b64 s[0:1], s2
s_bitset0_b64 s[16:17], s2
ds_mskor_rtn_b64 v[0:1], v2, v[4:5], v[6:7]
v_fmamk_f32 v216, s0, 0x60402, v0
v_cmpx_le_f32_e64 v0, v1
v_cmpx_le_f32_e64 v1, v1
v_mqsad_u32_u8 v[0:3], v[4:5], v6, v[8:11]
.long 0xd23d0000, 0x04220d04, 0x00000000
v_cvt_u32_f32_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_u32_f32_dpp v0, v1 dpp8:[0,1,2,3,4,5,2,7]
tbuffer_load_d16_format_x v0, v2, s[0:3], s4 offen
tbuffer_load_d16_format_x v0, v2, s[0:3], s4 offen offset:2048
v_min_num_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_min_num_f32_e64_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 58:50=0x100}
v_cmp_lt_u64_e64 s0, v[0:1], v[2:3]
v_cmp_lt_u64_e64 s64, v[0:1], v[2:3]
buffer_atomic_add_f32 v0, v2, s[0:3], s4 offen
buffer_atomic_add_f32 v0, v2, s[0:3], s4 offen offset:131072
v_cmpx_le_i64_e32 v[0:1], v[2:3]
v_cmpx_lt_i64_e32 v[0:1], v[2:3]
v_cmpx_u_f16_e64 v0, v1
v_cmpx_u_f16_e64 v0, v1.h
v_fma_mixlo_f16_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]
v_fma_mixlo_f16_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,4,6,7]
v_dual_mov_b32 v0, v4 :: v_dual_mul_dx9_zero_f32 v1, v5, v7
v_dual_mov_b32 v4, v4 :: v_dual_mul_dx9_zero_f32 v1, v5, v7
v_fma_mixlo_f16_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_sub_nc_u32_e32 v16, s0, v128
v_cmpx_gt_u64_e32 v[0:1], v[2:3]
v_cmpx_gt_u64_e32 v[64:65], v[2:3]
v_cmpx_neq_f32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_neq_f32 v0, v1 dpp8:[0,1,2,7,4,5,6,7]
v_minimum3_f16_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_minimum3_f16_e64_dpp v0, v1, |v2|, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_s_sqrt_f32 s0, s1
.long 0xd6880400, 0x00000001
v_cvt_pk_i16_i32_e64_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_pk_i16_i32_e64_dpp v16, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_fma_mixhi_f16_e64_dpp v0, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_fma_mixhi_f16_e64_dpp v1, v1, v2, v3 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_mad_co_u64_u32 v[0:1], s0, v2, v3, v[4:5]
v_mad_co_u64_u32 v[0:1], s0, v2, v3, v[132:133]
v_rndne_f16_e64 v0, v1
v_rndne_f16_e64 v0, v1 {bits 49:41=0x2}
v_add_f64_e64 v[0:1], v[2:3], v[4:5]
v_add_f64_e64 v[0:1], v[2:3], s[4:5]
v_floor_f16_e32 v0, v1
v_fmamk_f16 v0, v1, 0x0, v91
ds_store_b64 v0, v[2:3]
ds_store_b64 v4, v[2:3]
v_dual_mov_b32 v0, v4 :: v_dual_mul_f32 v1, v5, v7
v_dual_mov_b32 v0, v68 :: v_dual_mul_f32 v1, v5, v7
buffer_load_d16_format_x v0, v2, s[0:3], s4 offen
buffer_load_d16_format_x v0, v2, s[0:3], s4 offen {bits 61:55=0x5}
v_min3_i32 v0, v1, v2, v3
v_min3_i32 v0, v1, v2, s3
v_cls_i32_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cls_i32_dpp v0, v1 dpp8:[0,1,0,3,4,5,6,7]
v_dual_mul_f32 v0, v4, v6 :: v_dual_add_nc_u32 v1, v5, v7
v_dual_mul_f32 v0, v4, v6 :: v_dual_lshlrev_b32 v1, v5, v7
flat_load_d16_hi_u8 v0, v[2:3]
.long 0xe808407c
v_sqrt_f16_e64_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0xd5d50000, 0x000000fe
v_dual_fmaak_f32 v0, v4, v6, 0x40490fdb :: v_dual_lshlrev_b32 v1, v5, v7
v_dual_cndmask_b32 v0, v4, v6 :: v_dual_lshlrev_b32 v1, v5, v7
v_max_num_f32_e64 v0, v1, v2
v_max_num_f32_e64 v0, v1, v2 {bits 58:50=0x8}
v_subrev_nc_u32_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]
v_subrev_nc_u32_dpp v0, v1, v6 dpp8:[0,1,2,3,4,5,6,7]
v_rndne_f16_e32 v0, v1
.long 0x7e01bd01
v_cmpx_class_f64_e64 v[0:1], v2
.long 0xc4ff007e, 0x00020500, 0x00000000
v_cmpx_le_i32 v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_le_i32 v1, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_mad_co_i64_i32 v[0:1], s0, v2, v3, v[4:5]
.long 0xf6ff0000, 0x04120702
s_mul_f16 s0, s1, s2
s_mul_f16 s0, s1, s10
v_cmp_ge_f16 vcc_lo, v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmp_ge_f16 vcc_lo, v0, v9 dpp8:[0,1,2,3,4,5,6,7]
v_cvt_nearest_i32_f32_e64_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_nearest_i32_f32_e64_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 58:50=0x40}
v_mul_i32_i24_e64 v0, v1, v2
v_mul_i32_i24_e64 v64, v1, v2
v_cmp_nge_f32_e64_dpp s0, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0xd4190000, 0x080202fa, 0xff00e400
image_gather4_c_lz v[0:3], [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_gather4_c_lz v[1:4], [v10, v12, v14], s[0:7], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
v_cmpx_nge_f64_e64 v[0:1], v[2:3]
v_cmpx_nge_f64_e64 v[0:1], v[2:3] {bits 58:50=0x10}
v_cmpx_ne_u32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_neq_f16 v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_cmpx_ge_f16_e32 v0, v1
v_cmpx_ge_f16_e32 v0, v65
v_xad_u32 v0, v1, v2, v3
s_mul_i32 s69, s0, s0
v_cmp_nlg_f64_e32 vcc_lo, v[0:1], v[2:3]
v_cmp_nlg_f64_e32 vcc_lo, v[0:1], v[130:131]
v_ldexp_f64 v[0:1], v[2:3], v4
v_ldexp_f64 v[0:1], v[2:3], v4 {bits 58:50=0x2}
v_fract_f16_e64_dpp v0, v1 dpp8:[0,1,2,3,4,5,6,7]
v_fract_f16_e64_dpp v0, v1 dpp8:[0,1,2,3,4,5,7,7]
.long 0xcc5ad6cd, 0x6f8543fc
.long 0xaded10a8
.long 0xb64e3a5b
.long 0x559e6bf6
.long 0x6e83cdd6, 0x0303475e
.long 0xf0d1b964
v_lshrrev_b32_dpp v77, v47, v112 dpp8:[1,2,4,4,5,2,0,5]
.long 0xca0b3de4, 0x5eb2c04a
.long 0xf881618f, 0xde7d9fb3
.long 0x9c456f8e
.long 0xabc0d511
v_sub_co_ci_u32_e32 v192, vcc_lo, v162, v90, vcc_lo
.long 0xa8f0dfea
.long 0xe69ebdb2, 0x94e03907, 0x9c209b08
s_maximum_f32 s97, s85, 42
v_and_b32_e32 v8, 40, v103
v_cvt_pk_rtz_f16_f32_e32 v98, s76, v223
v_min_num_f16_e32 v41.h, v86.h, v89
.long 0xec3c824d, 0xba60e297, 0x66d589d6
v_add_f16_e32 v98, v70.h, v113.h
s_mul_i32 s8, ttmp6, -1.0
v_xor_b32_e32 v178, v254, v252
.long 0x8d95fac8
.long 0xf9f10a2f, 0x44b50f25
.long 0xa530d7a2
s_addk_co_i32 s3, 0x1a5
v_add_co_ci_u32_e32 v140, vcc_lo, 14, v68, vcc_lo
.long 0x7d01777d
.long 0xb23449b4
v_max_num_f16_e32 v4, ttmp1, v55.h
v_mul_hi_i32_i24_e32 v59, v242, v163
.long 0x9cb8c1cf
.long 0xf0368819
.long 0xbb2abe25
v_and_b32_e32 v240, s102, v193
.long 0x526acde1
.long 0x7e3dd262
v_min_u32_e32 v247, s20, v94
.long 0xd103782e, 0x3fa39e99
