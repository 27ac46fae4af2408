#!/bin/sh
# Rebuilds the binaries in this folder. Needs nvcc, fatbinary and cuobjdump 13, and LLVM 22.
set -eu
cd "$(dirname "$0")"
nvcc -cubin -arch=sm_90 kernels.cu -o kernels.cubin
cuobjdump -sass kernels.cubin > kernels.sass
nvcc -cubin -arch=sm_90 --use_fast_math kernels.cu -o fast.cubin
targets="-gencode arch=compute_86,code=sm_86 -gencode arch=compute_90,code=[sm_90,compute_90] -gencode arch=compute_100,code=sm_100"
nvcc -fatbin $targets --compress-mode=none kernels.cu -o plain.fatbin
nvcc -fatbin $targets --compress-mode=speed -Xfatbin=-compress-all kernels.cu -o lz4.fatbin
nvcc -fatbin $targets --compress-mode=size -Xfatbin=-compress-all kernels.cu -o zstd.fatbin
nvcc -c -arch=sm_90 --compress-mode=none kernels.cu -o host.obj
llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj kernels.s -o kernels.hsaco
nvcc -cubin -arch=sm_100f separate.cu -o family.cubin
nvcc -cubin -arch=sm_90a separate.cu -o accelerated.cubin
nvcc -cubin -arch=sm_90 printing.cu -o printing.cubin
nvcc -fatbin --concat -gencode arch=compute_90,code=sm_90 -gencode arch=compute_90a,code=sm_90a separate.cu -o concat.fatbin
llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj symbols.s -o symbols.o
ld.lld-22 -shared symbols.o -o symbols.co
llvm-offload-binary-22 --image=file=symbols.co,triple=amdgcn-amd-amdhsa,arch=gfx900,kind=openmp -o offload.bin
printf '.section .llvm.offloading,"dr"\n.incbin "offload.bin"\n' | llvm-mc-22 -triple=x86_64-windows-msvc -filetype=obj -o windows.obj

# One object with linked and relocatable code, of which only kernels.cu has both forms.
nvcc -rdc=true -cubin -arch=sm_90 kernels.cu -o part.cubin
nvlink -arch=sm_90 part.cubin -o part.linked.cubin
fatbinary --create=part.linked --image3=kind=elf,sm=90,file=part.linked.cubin
nvcc -rdc=true -fatbin -arch=sm_90 kernels.cu -o part.1
nvcc -rdc=true -fatbin -arch=sm_90 separate.cu -o part.2
printf '.section __nv_relfatbin,"a"\n.incbin "part.1"\n.incbin "part.2"\n.section .nv_fatbin,"a"\n.incbin "part.linked"\n' |
    llvm-mc-22 -triple=x86_64-linux -filetype=obj -o mixed.o
rm part.*
