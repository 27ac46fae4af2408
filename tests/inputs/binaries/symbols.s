// Symbols that share an address, a local function, and the s_nop padding of `.p2align`.
	.text
	.globl	empty, real, twin, unsized, last
	.p2align 8
	.type	empty,@function
	.type	real,@function
	.type	twin,@function
empty:
	.size	empty, 0
real:
twin:
	v_mov_b32 v0, 1
	s_endpgm
	.size	real, .-real
	.size	twin, .-twin

	.type	local,@function
local:
	s_setpc_b64 s[30:31]
	.size	local, .-local

	.p2align 8
	.type	unsized,@function
unsized:
	s_nop 0
	s_endpgm

	.p2align 8
	.type	last,@function
last:
	s_endpgm
	.size	last, .-last
