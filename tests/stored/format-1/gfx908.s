v_cmpx_t_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_cmpx_le_u32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_cvt_f64_f32_dpp v[0:1], v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cvt_f64_f32_dpp v[0:1], v2 quad_perm:[0,1,2,3] row_mask:0xd bank_mask:0xf
v_dot8c_i32_i4_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_dot8c_i32_i4_dpp v0, v1, v10 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
ds_read_b128 v[0:3], v4
ds_read_b128 v[0:3], v4 offset:256
exp mrt0 v0, v0, v0, v0
exp mrt0 v0, v0, v0, v0 compr
flat_atomic_cmpswap_x2 v[0:1], v[2:3], v[4:7] glc
flat_atomic_cmpswap_x2 v[0:1], v[2:3], v[4:7] offset:32 glc
global_atomic_pk_add_f16 v0, v2, s[0:1]
global_atomic_pk_add_f16 v0, v34, s[0:1]
image_gather8h_pck v[0:3], v4, s[0:7], s[8:11] dmask:0xf {bits 7:1=0x0 62:58=0x0}
image_gather8h_pck v[0:3], v132, s[0:7], s[8:11] dmask:0xf {bits 7:1=0x0 62:58=0x0}
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 offen
tbuffer_store_format_xyzw v[0:3], v4, s[0:3], s4 format:[BUF_DATA_FORMAT_2_10_10_10] offen
buffer_atomic_pk_add_f16 v0, v2, s[0:3], s4 offen
buffer_atomic_pk_add_f16 v0, off, s[0:3], s4 {bits 39:32=0x2}
scratch_load_short_d16_hi v0, off, s0 glc
scratch_load_short_d16_hi v0, off, s0 glc {bits 39:32=0x1}
v_cvt_norm_u16_f16_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
.long 0xfe009cf9
v_pk_fmac_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_pk_fmac_f16_sdwa v0, v1, v130 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_cmpx_t_u32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_t_u32_sdwa s[0:1], v8, v1 src0_sel:DWORD src1_sel:DWORD
s_dcache_discard_x2 s[0:1], 0x0
s_dcache_discard_x2 s[0:1], 0x0 {bits 63:57=0x1}
s_set_gpr_idx_idx s0
s_set_gpr_idx_idx s0 {bits 22:16=0x2}
s_rfe_restore_b64 s[0:1], s2
s_rfe_restore_b64 0, s2
s_cmp_lg_u64 s[0:1], s[2:3]
s_cmp_lg_u64 0, s[2:3]
s_setreg_imm32_b32 hwreg(0, 0, 1), 0
s_setreg_imm32_b32 hwreg(0, 0, 1), 0x80
s_set_gpr_idx_mode gpr_idx()
.long 0xff9d0000
v_interp_mov_f32_e32 v0, p10, attr0.x
v_interp_mov_f32_e32 v0, p10, attr32.x
v_swap_b32 v0, v1
v_swap_b32 v1, v1
v_dot8c_i32_i4_e32 v0, v1, v2
v_dot8c_i32_i4_e32 v0, v1, v10
v_dot8c_i32_i4_e64 v0, v1, v2
v_dot8c_i32_i4_e64 v0, v1, v2 clamp
v_mad_i64_i32 v[0:1], s[0:1], v2, v3, v[4:5]
v_mad_i64_i32 v[0:1], s[0:1], v2, v3, v[36:37]
v_accvgpr_write_b32 a0, v0
v_accvgpr_write_b32 a0, v0 {bits 49:41=0x20}
v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[4:7]
v_mfma_f32_16x16x16f16 a[0:3], v[32:33], v[2:3], a[4:7]
v_cmpx_t_u64_e32 vcc, v[0:1], v[2:3]
v_subbrev_co_u32_e32 v255, vcc, v0, v2, vcc
image_atomic_sub v0, v2, s[0:7] dmask:0x1
image_atomic_sub v16, v2, s[0:7] dmask:0x1
image_sample_c_b v0, v[2:4], s[0:7], s[8:11] dmask:0x1
image_sample_c_b v0, v[2:4], s[4:11], s[8:11] dmask:0x1
ds_write_addtid_b32 v0
.long 0xd83a0000, 0x00000002
v_cmp_lg_f32_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmp_lg_f32_sdwa s[0:1], v32, v1 src0_sel:DWORD src1_sel:DWORD
v_sqrt_f64_e32 v[0:1], v[2:3]
v_sqrt_f64_e32 v[4:5], v[2:3]
v_cmp_f_u64_e64 s[0:1], v[0:1], v[2:3]
v_cmp_f_i64_e64 s[0:1], v[0:1], v[2:3]
v_add_f32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:DWORD
v_add_f32_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD src1_sel:WORD_0
s_brev_b32 s0, s1
.long 0xae800801
v_cmpx_ge_u64_e64 s[0:1], v[0:1], v[2:3]
v_cmpx_ge_u64_e64 s[0:1], v[0:1], v[2:3] {bits 14:11=0x1}
s_scratch_load_dwordx2 s[0:1], s[2:3], 0x0
s_scratch_load_dwordx2 s[0:1], s[2:3], 0x4
v_cmpx_nge_f32_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
.long 0x7cf202fa, 0xff00e400
v_cmp_t_u16_e64 s[0:1], v0, v1
v_cmp_t_u16_e64 s[0:1], v0, v1 {bits 58:50=0x8}
v_cmp_nlg_f16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_cmp_nlg_f16_dpp vcc, v0, v1 quad_perm:[0,3,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_mov_b32_e64 v0, v1
v_cvt_i32_f64_e64 v0, v[1:2]
v_mul_hi_i32_i24_e64 v0, v1, v2
.long 0xd1070100, 0x00020501
v_screen_partition_4se_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
.long 0x7e006ef9, 0x00071601
v_cmpx_lg_f32_e32 vcc, v0, v1
v_dot8c_i32_i4_e32 v85, v0, v1
v_sin_f32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_sin_f32_e32 v0, ttmp14
s_cmp_le_i32 s0, s1
s_cmp_le_i32 s1, s1
v_cmp_lg_f32_e64 s[0:1], v0, v1
v_cmp_lg_f32_e64 s[0:1], v0, v1 {bits 14:11=0x2}
s_cmp_eq_u64 s[0:1], s[2:3]
.long 0xbf520200
v_lshlrev_b32_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_lshlrev_b32_dpp v32, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
v_cmpx_tru_f32_e64 s[0:1], v0, v1
v_cmpx_tru_f32_e64 s[0:1], v0, v5
v_floor_f32_e32 v0, v1
v_xnor_b32_e32 v0, v1, v31
s_atomic_or s0, s[2:3], 0x0
s_atomic_or s2, s[2:3], 0x0
v_cmpx_nlt_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_nlt_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD {bits 62=0x1}
v_mfma_f32_16x16x2bf16 a[0:15], v0, v1, a[16:31]
v_mfma_f32_16x16x2bf16 a[0:15], v0, v1, a[17:32]
v_cmpx_f_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_f_f16_sdwa s[0:1], v0, v1 src0_sel:WORD_0 src1_sel:DWORD
v_cmp_t_i16_e32 vcc, v0, v1
v_cmp_t_i16_e32 vcc, v0, v0
v_cmpx_o_f64_e32 vcc, v[0:1], v[2:3]
v_cmpx_o_f64_e32 vcc, v[64:65], v[2:3]
v_ashrrev_i16_dpp v0, v1, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf
.long 0x580004fa, 0xff01e401
v_cmpx_ne_u16_e64 s[0:1], v0, v1
.long 0xd0bd0200, 0x00020300
v_cmpx_u_f64_e64 s[0:1], v[0:1], v[2:3]
v_cmpx_u_f64_e64 s[8:9], v[0:1], v[2:3]
v_cmpx_tru_f16_e64 s[0:1], v0, v1
v_cmpx_tru_f16_e64 s[0:1], v2, v1
ds_inc_u64 v0, v[2:3]
ds_inc_u64 v0, v[2:3] offset:512
v_cmpx_f_u64_e64 s[0:1], v[0:1], v[2:3]
v_cmpx_u_f64_e64 s[0:1], v[0:1], v[2:3]
v_mac_f16_e32 v0, v1, v2
v_mac_f16_e32 v16, v1, v2
v_cmpx_lg_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmpx_lg_f16_sdwa s[16:17], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_madak_f32 v0, v1, v2, 0x0
v_addc_co_u32_e32 v0, vcc, v1, v2, vcc
v_cvt_rpi_i32_f32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:DWORD
v_cvt_rpi_i32_f32_e32 v0, 0.15915494
s_and_b64 s[0:1], s[2:3], s[4:5]
s_and_b64 s[4:5], s[2:3], s[4:5]
s_addc_u32 s0, s1, s2
s_addc_u32 s0, s1, s34
s_buffer_load_dwordx8 s[0:7], s[8:11], 0x0
s_buffer_load_dwordx8 s[0:7], s[8:11], 0x8
v_cmp_lt_u16_dpp vcc, v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
v_cmp_lt_u16_dpp vcc, v0, v1 quad_perm:[0,1,3,3] row_mask:0xf bank_mask:0xf {bits 50:49=0x0}
image_sample_d v0, v[2:3], s[0:7], s[8:11] dmask:0x1
image_sample_d v0, v[10:11], s[0:7], s[8:11] dmask:0x1
s_setreg_b32 hwreg(0, 0, 1), s0
s_cmpk_eq_i32 s0, 0x0
s_load_dwordx16 s[0:15], s[16:17], 0x0
s_load_dwordx16 s[0:15], s[16:17], 0x0 {bits 56:53=0x2}
ds_permute_b32 v0, v2, v3
ds_permute_b32 v0, v2, v7
v_cmpx_nge_f16_e64 s[0:1], v0, v1
v_cmpx_u_f16_e64 s[0:1], v0, v1
global_atomic_inc v0, v2, v4, s[0:1] glc
global_atomic_inc v0, v2, v4, s[32:33] glc
v_cmp_f_i32_e64 s[0:1], v0, v1
v_cmp_f_i32_e64 s[0:1], v128, v1
v_add_u32_e32 v0, v1, v2
v_add_u32_e32 v0, v3, v2
s_cmp_gt_i32 s0, s1
s_cmp_gt_i32 s64, s1
v_min_i32_e32 v0, v1, v2
v_min_i32_e32 v0, v1, v0
ds_dec_u32 v0, v1
ds_dec_u32 v0, v1 offset:512
v_cmp_nlg_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
v_cmp_nlg_f16_e32 vcc, -0.5, v1
ds_write_src2_b64 v0
ds_write_src2_b64 v0 offset:32768
v_cmp_o_f16_sdwa s[0:1], v0, v1 src0_sel:DWORD src1_sel:DWORD
.long 0x7e4e02f9, 0x06068000
v_cmpx_eq_u64_e64 s[0:1], v[0:1], v[2:3]
v_cmpx_eq_u64_e64 s[0:1], v[0:1], v[130:131]
v_cmp_lt_f32_e64 s[0:1], v0, v1
v_cmp_lt_f32_e64 s[0:1], v0, v1 {bits 14:11=0x8}
v_dot8c_i32_i4_e32 v54, 0.15915494, v122
s_cmpk_ge_u32 s85, 0xd1b4
.long 0xcde48324
.long 0xde346339, 0x215b64cb
.long 0x69b17ce9
v_min_f16_e32 v212, v81, v149
v_lshrrev_b32_e32 v207, v127, v180
v_max_u32_e32 v29, s94, v253
s_min_i32 s27, s26, s79
.long 0xd72ad267
v_interp_p1_f32_e32 v103, v215, attr21.w
.long 0xe51fe2f3
.long 0xfb29f58e
s_setreg_b32 hwreg(62, 20, 8), s52
.long 0xbe25f1aa
.long 0x004c80ee
buffer_load_ubyte v3, v[84:85], s[72:75], s34 idxen offen offset:3550 glc {bits 15=0x1 25=0x1 54:53=0x3}
v_sub_u32_e32 v212, s96, v62
.long 0xe0aaffb8, 0xa974df04
v_subrev_co_u32_e32 v253, vcc, 18, v59
.long 0xbe6e0739
.long 0xa640f39a
.long 0xa5eb5288
.long 0x06b654d8
v_mul_u32_u24_e32 v30, s63, v74
.long 0x806378e9
v_lshlrev_b16_e32 v161, ttmp11, v47
v_or_b32_e32 v217, v148, v83
s_buffer_atomic_swap s69, s[28:31], s6 offset:0xb5cdf glc {bits 56:53=0x5}
v_madak_f32 v42, v19, v143, 0xd82efb44
v_ldexp_f16_e32 v27, 62, v143
s_nor_b32 s2, s58, 40
v_xnor_b32_e32 v73, s62, v194
v_add_u16_e32 v225, s44, v83
v_and_b32_e32 v38, 9, v49
v_or_b32_e32 v129, v146, v18
s_mul_hi_i32 s58, -9, s13
.long 0x9e97f3d0
v_lshlrev_b32_e32 v173, 10, v144
.long 0xc0b89c28, 0x594ae709
.long 0xde65c4c3, 0x4b0da1dc
v_max_u32_e32 v35, v131, v212
v_subrev_u32_e32 v22, v163, v151
