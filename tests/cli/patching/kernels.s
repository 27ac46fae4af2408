// A test adds the kernel's descriptor, which depends on the GPU.
.text
.type kernel,@function
kernel:
    v_mov_b32 v1, 0                         // 0x00
    s_cbranch_scc0 done                     // 0x04
    s_add_u32 s4, s4, table@rel32@lo+4      // 0x08
    global_load_dword v1, v[2:3], off       // 0x10
done:
    s_endpgm                                // 0x18
.type helper,@function
helper:
    v_mov_b32 v2, 0                         // 0x1c
    s_setpc_b64 s[2:3]                      // 0x20

.rodata
.p2align 6
