// Kernels with everything that holds an offset into code: tables, calls, pointers to functions and listed instructions.
#include <cstdio>

__device__ int total;

__device__ __noinline__ float shape(float x) { return x * x + 2; }
__device__ __noinline__ float twice(float x) { return shape(x) + shape(x + 1); }
__device__ __noinline__ float less(float x) { return x - 3; }
__device__ float (*const choices[])(float) = {shape, less};

static __device__ __forceinline__ float scaled(const float *in, int i) { return in[i] * 3; }

extern "C" __global__ void loop(const float *in, float *out, int n) {
  float sum = 0;
#pragma unroll 1
  for (int i = threadIdx.x; i < n; i += 64) sum += scaled(in, i);
  if (n < 0) return;
  __syncthreads();
  out[threadIdx.x] = twice(sum) + __shfl_xor_sync(~0u, sum, 1);
  total = n;
}

extern "C" __global__ void pick(float *out, int n) {
  float x = out[0];
  asm volatile("{ table: .branchtargets a, b, c; brx.idx %1, table;"
               "a: add.f32 %0, %0, 0f3f800000; bra done; b: mul.f32 %0, %0, %0; bra done; c: ex2.approx.f32 %0, %0; done: }"
               : "+f"(x) : "r"(n + threadIdx.x));
  out[1] = x;
  asm volatile("{ table: .branchtargets a, b, c, a; brx.idx %1, table;"
               "a: add.f32 %0, %0, 0f40000000; bra done; b: sqrt.approx.f32 %0, %0; bra done; c: lg2.approx.f32 %0, %0; done: }"
               : "+f"(x) : "r"(n));
  out[2] = x;
}

extern "C" __global__ void pointer(float *out, int n) {
  out[0] = choices[n & 1](out[1]);
  if (n > 9) printf("%d", n);
}
