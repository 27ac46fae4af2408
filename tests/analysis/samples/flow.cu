// Kernels with each kind of control flow. build.py compiles them and records nvdisasm's answers.
#include <cstdio>

__device__ __noinline__ float leaf(float v, int n) {
  for (int i = 0; i < n; i++) v = v * v + 2.f;
  return v;
}
__device__ __noinline__ float twice(float v, int n) { return leaf(v, n) + leaf(v + 1, n + 1); }
__device__ __noinline__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

extern "C" __global__ void nested(const float* in, float* out, int rows, int columns) {
  float total = 0;
#pragma unroll 1
  for (int row = 0; row < rows; row++) {
#pragma unroll 1
    for (int column = threadIdx.x; column < columns; column += 32) total += in[row * columns + column];
    out[row] = total;
  }
}

extern "C" __global__ void table(const int* in, float* out, int n) {
  float v = out[threadIdx.x];
#pragma unroll 1
  for (int i = 0; i < n; i++) {
    int which = in[i + threadIdx.x] & 3;
    asm volatile(
        "{ cases: .branchtargets A, B, C, D; brx.idx %1, cases;"
        "A: add.f32 %0, %0, 0f3F800000; bra END; B: mul.f32 %0, %0, %0; bra END;"
        "C: ex2.approx.f32 %0, %0; bra END; D: sin.approx.f32 %0, %0; END: }"
        : "+f"(v) : "r"(which));
  }
  out[threadIdx.x] = v;
}

extern "C" __global__ void calls(float* data, int n) {
  float v = data[threadIdx.x];
  if (n < 0) __trap();
  data[threadIdx.x] = twice(v, n) / data[n] + v;
}

extern "C" __global__ void pointers(float* data, int n) {
  float (*chosen)(float, int) = n & 1 ? leaf : twice;
  data[threadIdx.x] = chosen(data[n], n) + fib(n);
  if (n == 7) printf("seven");
}

extern "C" __global__ void shuffle(int* data, int n) {
  int v = data[threadIdx.x];
  while (v < n) v += __shfl_xor_sync(data[v], v, 1);
  data[threadIdx.x] = v;
}
