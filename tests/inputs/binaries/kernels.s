	.text
	.globl	count_down
	.p2align 8
	.type	count_down,@function
count_down:
	s_mov_b32 s0, 0x12345
again:
	s_sub_u32 s0, s0, 1
	v_mul_lo_u32 v7, v7, v14
	s_cbranch_scc0 again
	s_endpgm
	.size	count_down, .-count_down

	.globl	_Z4copyPi
	.p2alignl 8, 0
	.type	_Z4copyPi,@function
_Z4copyPi:
	v_mov_b32 v0, s2
	s_endpgm
	.size	_Z4copyPi, .-_Z4copyPi
