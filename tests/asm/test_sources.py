"""Sources with symbols, macros and sections give the code that llvm-mc gives."""

import io
import random
import shutil
import subprocess

import pytest
from elftools.elf.elffile import ELFFile
from isaview.asm.image import image
from isaview.codec.instruction import LineError
from isaview.isa.target import find_target
from isaview.listing.source.api import assemble

pytestmark = pytest.mark.skipif(not shutil.which("llvm-mc-22"), reason="needs llvm-22")

SOURCES = {
    "here in a list": """
        a: s_nop 0
        .long a - ., b - ., . - a
        b: .short . - a, . - b
    """,
    "symbols": """
        .set base, 6
        offset = 16
        .equ a, 2
        s0 = 4
        lds = 8
        v_mov_b32 v[base+1], -a
        ds_read_b64 v[base:base + 1], v[a] offset:offset*2
        v_accvgpr_write_b32 a[a], v1
        s_mov_b32 s0, s[s0]
        s_mov_b32 s1, lds
        s_waitcnt vmcnt(a) & lgkmcnt(a-1)
        s_nop (a+1)*2
        v_add_f32_e64 v0, |a|, -v[a]
        base = base + 0x100
        s_mov_b32 s2, ~base & 0xffff
        s_getreg_b32 s3, hwreg(HW_REG_MODE, a, a + a)
    """,
    "macro arguments": r"""
        .macro add dst:req, left=1, right = v2
          v_add_u32 \dst, \left, \right
        .endm
        .macro pass name, rest:vararg
          \name \rest
        .endm
        .macro typed kind n
          v_max_\kind\()32 v\n, 0, v[\n + 1]
        .endm
        add v0
        add v0 3 v4
        add v0, 1 + 2 v5
        add v0,,v6
        add right=v9, dst=v8
        pass add v1, (2 + 3), v3
        pass "s_nop" 2
        typed i 3
        .purgem add
        .macro add
          s_nop 7
        .endm
        add
    """,
    "recursion and labels in macros": r"""
        .macro count n
          .if \n == 0
            .exitm
          .endif
          s_cbranch_scc0 .Lover\@
          s_nop \n
        .Lover\@:
          count (\n-1)
        .endm
        .macro label name
        \name:
        .endm
        s_branch late
        count 3
        label late
        s_endpgm
    """,
    "a macro that takes an instruction's name": r"""
        s_sleep 1
        .macro s_sleep n
          s_nop \n
        .endm
        s_sleep 1
    """,
    "alternate macros": r"""
        .altmacro
        .macro move n
          v_mov_b32 v\n, 0
        .endm
        i = 2
        .rept 2
          move %i*2
          i = i + 1
        .endr
    """,
    "repeats": r"""
        .irp r, v1, v2 v3
          .irpc n, 45
            v_mov_b32 \r, s\n
          .endr
        .endr
        .rept 0
          no such thing
        .endr
        .rept 3
          s_nop \+
        .endr
    """,
    "conditions": """
        .ifdef x
          .error "no; not this"
        .elseif .amdgcn.gfx_generation_number == 9 && .amdgcn.gfx_generation_minor >= 4
          .if 0
          .else
            s_nop 1
          .endif
        .else
          s_nop 2
        .endif
        .ifnb
          s_nop 3
        .endif
        .ifc v0,v0
          s_nop 4
        .endif
        .ifndef .option.machine_version_major
          s_nop 5
        .endif
        .end
        s_nop 6
    """,
    "numeric labels": """
        1: s_cbranch_scc1 1f
        2: s_branch 1b
        1: s_branch 1b
           s_branch 2b
           s_branch .
           s_mov_b32 s0, 0b101
    """,
    "distances": """
        start:
          s_getpc_b64 s[0:1]
        .Lpc:
          s_add_u32 s0, s0, (far-.Lpc)&4294967295
          s_addc_u32 s1, s1, (far-.Lpc)>>32
          s_mov_b32 s2, far - start
          s_mov_b32 s3, table_end - table
          .long far - ., size / 4
          .if . - start == 44
            s_nop 1
          .endif
          .fill (64 - (. - start)) / 4, 4, 0xbf800002
        far: s_endpgm
        .set size, . - start
        .rodata
        table: .long 1, 2, far
          .asciz "a;b"
        table_end:
    """,
    "alignment and data": """
        .text
        s_nop 1
        .p2align 4
        s_nop 2
        .p2alignl 5, 0xbf9f0000
        .byte 1, 'a', -1
        .balign 8, 7
        .short 0x1234
        .zero 2
        .float 1.5
        .p2align 8,, 4
        .org 0x40
        .quad -2
        .ascii "ab\\n\\0"
    """,
    "sections": """
        .amdgcn_target "amdgcn-amd-amdhsa--gfx942"
        .text
        k: s_branch on
        .section .rodata,"a",@progbits
        .p2align 6
        .amdhsa_kernel k
          .amdhsa_next_free_vgpr 4
          .amdhsa_next_free_sgpr 4
          .amdhsa_accum_offset 4
        .end_amdhsa_kernel
        .section .text.other,"ax",@progbits
        s_nop 3
        .p2align 3
        .pushsection .comment
        .long 5
        .popsection
        s_nop 4
        .text
        on: s_endpgm
        .amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels: []
...
        .end_amdgpu_metadata
    """,
}

KERNELS = """
define amdgpu_kernel void @sum(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %p, i32 %i
  %x = load volatile float, ptr addrspace(1) %at
  %y = fdiv float 3.0, %x
  store volatile float %y, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define amdgpu_kernel void @clear(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) %p
  ret void
}
"""


def run(*command, text):
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=20).stdout


def llvms_code(gpu, text):
    elf = run("llvm-mc-22", "-triple=amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-filetype=obj", text=text)
    sections = ELFFile(io.BytesIO(elf)).iter_sections()
    return b"".join(section.data() for section in sections if section.name.startswith(".text"))


def our_code(gpu, text):
    assembly = assemble(find_target(gpu), text, for_file=True)
    assert not [result for result in assembly.results if isinstance(result, LineError)]
    return image(assembly, text)


@pytest.mark.parametrize("name", SOURCES)
def test_a_written_source(name):
    code = llvms_code("gfx942", SOURCES[name])
    assert code
    assert our_code("gfx942", SOURCES[name]) == code
    assert our_code("gfx942", SOURCES[name].replace("\n", "\r\n\r\n")) == code


@pytest.mark.parametrize(
    ("gpu", "options"),
    [("gfx900", ["-amdgpu-s-branch-bits=5"]), ("gfx942", []), ("gfx1030", ["-function-sections"]), ("gfx1201", [])],
)
def test_a_compilers_output(gpu, options):
    text = run("llc-22", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={gpu}", *options, text=KERNELS).decode()
    assert our_code(gpu, text) == llvms_code(gpu, text)


def test_random_expressions():
    chance = random.Random(21)

    def expression(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice(["x", "y", "0x1F", "017", "0b11", "'a'", "0", "4000000000", "7u"])
        shape = chance.choice(["({})", "-{}", "~{}", "!{}", "({} << 3)", "({}) >> 5", "{} / x", "{}%y", "", "", "", ""])
        mark = chance.choice("+ - * & | ^ == != < <= > >= && ||".split())  # noqa: SIM905
        return (shape or f"{{}} {mark} {{}}").format(expression(depth - 1), expression(depth - 1))

    text = "x = -7\ny = 12\n" + "".join(f".quad {expression(4)}\n" for _ in range(500))
    assert our_code("gfx900", text) == llvms_code("gfx900", text)
