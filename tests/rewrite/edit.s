// Three functions in one section, with every way of naming a place. Tests edit `middle` at the line that says where.
.file 1 "edit.hip"
.cfi_sections .debug_frame
.text
.p2align 8
.type first,@function
first:
.cfi_startproc
.loc 1 10
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, last@rel32@lo+4
  s_addc_u32 s5, s5, last@rel32@hi+12
  s_setpc_b64 s[4:5]
.cfi_endproc
.size first, . - first

.p2align 8
.globl middle
.type middle,@function
middle:
.cfi_startproc
.loc 1 20
  s_mov_b32 s8, 0
.Lloop:
.loc 1 21
  s_getpc_b64 s[4:5]
.Lpc:
  s_add_u32 s4, s4, .Lend - .Lpc
  s_addc_u32 s5, s5, (.Lend - .Lpc) >> 32
.loc 1 22
  s_getpc_b64 s[6:7]
  // HERE
  s_add_u32 s6, s6, last@rel32@lo+4+GROWTH
  s_addc_u32 s7, s7, last@rel32@hi+12+GROWTH
.loc 1 23
  s_cbranch_scc1 .Lloop
.cfi_undefined 16
  s_setpc_b64 s[4:5]
.Lend:
.loc 1 24
  s_endpgm
.cfi_endproc
.size middle, . - middle

.p2align 8
.type last,@function
last:
.cfi_startproc
.loc 1 30
  s_setpc_b64 s[30:31]
.cfi_endproc
.size last, . - last

.data
.quad middle, last
