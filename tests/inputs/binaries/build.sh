#!/bin/sh
# Rebuilds the binaries in this folder. Needs nvcc, fatbinary and cuobjdump 13, and LLVM 22.
set -eu
cd "$(dirname "$0")"
nvcc -cubin -arch=sm_90 kernels.cu -o kernels.cubin
cuobjdump -sass kernels.cubin > kernels.sass
targets="-gencode arch=compute_86,code=sm_86 -gencode arch=compute_90,code=[sm_90,compute_90] -gencode arch=compute_100,code=sm_100"
nvcc -fatbin $targets --compress-mode=none kernels.cu -o plain.fatbin
nvcc -fatbin $targets --compress-mode=speed -Xfatbin=-compress-all kernels.cu -o lz4.fatbin
nvcc -fatbin $targets --compress-mode=size -Xfatbin=-compress-all kernels.cu -o zstd.fatbin
nvcc -c -arch=sm_90 --compress-mode=none kernels.cu -o host.obj
llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj kernels.s -o kernels.hsaco
