#include <cstdio>
struct Pair { float a; double b; };
__device__ int counter[8];
__constant__ float scale[4];
__device__ __forceinline__ float inner(float x) { return x * x + 1.0f; }
__device__ __forceinline__ float outer(float x) { return inner(x) * inner(x + 3.0f); }
__device__ __noinline__ float twice(float x) { volatile float t[6]; t[(int)x % 6] = x; return t[1] * 2; }
__device__ __noinline__ float thrice(float x) { return x * 3; }
typedef float (*op)(float);
__device__ op ops[2] = {twice, thrice};
extern "C" __global__ void __launch_bounds__(128, 2) pick(float *out, int n, Pair p, char c) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x + blockDim.x * blockIdx.x];
  __syncthreads();
  float x = tile[n];
  switch (n) {
    case 0: x = __sinf(x); break;
    case 1: x = outer(x); break;
    case 2: x = twice(x); break;
    case 3: x += scale[1]; break;
    case 4: x = counter[3]++; break;
    case 5: x = p.b; break;
    case 6: x = p.a * c; break;
    case 7: x = __expf(x); break;
    case 8: x = __log2f(x); break;
  }
  out[gridDim.x] = x;
}
extern "C" __global__ void indirect(float *out, int n) { *out = ops[n](*out); printf("hi"); }
