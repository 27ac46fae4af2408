#!/bin/sh
# Rebuilds the binaries in this folder, and the vendors' answers about them. Needs CUDA 13 and LLVM 22.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
images=
for sm in 75 80 86 89 90 100 103 107 110 120; do
    ptxas -arch=sm_$sm launch.ptx -o "$work/$sm.cubin"
    images="$images --image3=kind=elf,sm=$sm,file=$work/$sm.cubin"
done
fatbinary --create=launch.fatbin --compress-all $images
cubin() {
    nvcc -arch=sm_75 -ptx -lineinfo $3 pick.cu -o "$work/pick.ptx"
    sed -i "s#$PWD#/src#" "$work/pick.ptx"
    ptxas -lineinfo $2 "$work/pick.ptx" -o "$1.cubin"
    nvdisasm -c -gi "$1.cubin" | tr -s ' \t' ' ' > "$1.sass"
}
cubin linked -arch=sm_90 ""
cubin unlinked "-arch=sm_75 -c" -rdc=true
compile="clang-22 -w -target amdgcn-amd-amdhsa -nogpulib -O2 -cl-kernel-arg-info -fdebug-compilation-dir=/src -c pick.cl"
$compile -mcpu=gfx942 -g -o unlinked.o
$compile -mcpu=gfx1100 -mwavefrontsize64 -o wave64.o
$compile -mcpu=gfx1201 -o wave32.o
$compile -mcpu=gfx900 -gdwarf-4 -o "$work/pick.o"
ld.lld-22 -shared "$work/pick.o" -o linked.co
rm -r "$work"
