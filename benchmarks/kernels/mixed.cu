// Kernels that mix the GPU's units, for check_accuracy. They are compiled, never run, and no table is learned from them.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <mma.h>
#include <cstdint>
#include <cstdio>
#define KERNEL extern "C" __global__ void
#define T threadIdx.x
#define I (blockIdx.x * blockDim.x + threadIdx.x)
using namespace nvcuda;
__device__ unsigned shared_address(const void *p) { return __cvta_generic_to_shared(p); }

KERNEL orbit(double4_16a *p, double *e, int n) {
  double4_16a a = p[I]; double s = 0;
  for (int j = 0; j < n; j++) { double4_16a b = p[j]; double x = a.x - b.x, y = a.y - b.y; s += b.w * rsqrt(x * x + y * y) / (1 + fabs(x)); }
  atomicAdd(e, s > 1 ? log(s) : exp(s) + (long long)s);
}
KERNEL special(float *f, double *d, long long *l) {
  f[I] = tanf(f[I]) + powf(f[I + 1], d[I]) + erff(f[2]) / l[I]; l[I] = l[I + 1] / l[I + 2] + __umul64hi(l[3], l[I]) % (unsigned)l[4];
}
KERNEL textures(cudaTextureObject_t t, cudaSurfaceObject_t s, float4 *o, int n) {
  float4 a = o[I];
  for (int j = 0; j < n; j++) {
    float4 b = tex2DLod<float4>(t, a.x, a.y, j), c = tex2Dgather<float4>(t, a.z, b.w, 1), g = tex2DGrad<float4>(t, a.y, a.x, {a.z, a.w}, {b.x, b.y});
    a = {b.x + c.y, tex3D<float>(t, c.x, b.z, a.w), c.z * tex1Dfetch<int>(t, j) + g.x, surf2Dread<float>(s, T * 4, j) + tex2DLayered<float>(t, g.y, g.z, j)};
    surf2Dwrite(a, s, T * 16, j);
  }
  o[I] = a;
}
KERNEL atomics(unsigned *u, unsigned long long *l, __half2 *h, float *f, int n) {
  __shared__ unsigned bins[256]; __shared__ double sums[8];
  bins[T] = 0; __syncthreads();
  for (int j = I; j < n; j += 999) { unsigned v = atomicInc(bins + u[j] % 256, n); atomicAdd(sums + v % 8, f[j]); atomicMax(l + v, atomicCAS(l, v, j)); }
  if (__syncthreads_count(bins[T] > 3)) { while (atomicExch(u, 1)) __nanosleep(20); __threadfence(); atomicAdd(h + T, __float2half2_rn(atomicAdd(f, sums[T % 8]))); }
}
KERNEL warps(int *p, double *d, unsigned mask) {
  int v = p[I]; double x = d[I];
  while (v & 3) { unsigned m = __match_any_sync(__activemask(), v); v = __shfl_sync(m, v, __ffs(m) - 1) + __popc(__ballot_sync(m, v > 4)); __syncwarp(m); }
  if (v > 9) for (int o = 16; o; o /= 2) x += __shfl_down_sync(mask, x, o);
#if __CUDA_ARCH__ >= 800
  v = __reduce_add_sync(mask, v) + __reduce_max_sync(~0u, __brev(v));
#endif
  p[I] = __any_sync(mask, x > 0) ? __dp4a(v, p[0], __clz(v)) : __vsadu4(v, __byte_perm(v, mask, v)); d[I] = x;
}
KERNEL narrow(__half2 *h, __nv_bfloat162 *b, __nv_fp8x2_e4m3 *q, int n) {
  __half2 a = h[I]; __nv_bfloat162 c = b[I];
  for (int j = 0; j < n; j++) { a = __hfma2(h2exp(a), __half2(q[j]), __hmax2(a, h[j])); if (__hbgt2(a, h[0])) c = __hmul2(c, __float22bfloat162_rn(__half22float2(a))); }
  q[I] = __nv_fp8x2_e4m3(c); h[I] = __h2div(a, h[1]);
}
__device__ __noinline__ double tree(const double *p, int n) { return n < 2 ? sqrt(*p) : tree(p, n / 2) * tree(p + n / 2, n - n / 2); }
__device__ __noinline__ float twice(float x) { return __sinf(x) * 2; }
__device__ __noinline__ float third(float x) { return x / 3; }
__device__ float (*table[])(float) = {twice, third};
KERNEL calls(double *d, float *f, int n) {
  float local[24];
  for (int j = 0; j < 24; j++) local[j * n % 24] = f[j];
  switch (n + T) { case 0: n = f[1]; break; case 1: n *= n; break; case 2: n = d[2]; break; case 3: n = clock64(); break; case 4: printf("%d", n); }
  d[I] = tree(d, n) + table[n & 1](local[T % 24]);
}
template <class A, class C, int M, int N, int K> __device__ void product(const A *a, C *c, int n) {
  wmma::fragment<wmma::matrix_a, M, N, K, A, wmma::row_major> x; wmma::fragment<wmma::matrix_b, M, N, K, A, wmma::col_major> y;
  wmma::fragment<wmma::accumulator, M, N, K, C> z; wmma::fill_fragment(z, 0);
  for (int j = 0; j < n; j++) { wmma::load_matrix_sync(x, a + j * 256, 32); wmma::load_matrix_sync(y, a + j * 512, 32); wmma::mma_sync(z, x, y, z); }
  for (int j = 0; j < z.num_elements; j++) z.x[j] = z.x[j] * z.x[0];
  wmma::store_matrix_sync(c, z, 32, wmma::mem_row_major);
}
KERNEL mma_f32(__half *a, float *c, int n) { product<__half, float, 16, 16, 16>(a, c, n); }
KERNEL mma_f16(__half *a, __half *c, int n) { product<__half, __half, 32, 8, 16>(a, c, n); }
KERNEL mma_s8(signed char *a, int *c, int n) { product<signed char, int, 16, 16, 16>(a, c, n); }
#if __CUDA_ARCH__ >= 800
KERNEL mma_f64(double *a, double *c, int n) { product<double, double, 8, 8, 4>(a, c, n); }
KERNEL pipeline(__nv_bfloat16 *a, float *c, int n) {
  __shared__ __align__(32) __nv_bfloat16 tiles[3][2048];
  for (int j = 0; j < n; j++) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.commit_group; cp.async.wait_group 1;" ::"r"(shared_address(tiles[j % 3] + T * 8)), "l"(a + j * 2048 + T * 8), "r"(T < n ? 16 : 0) : "memory");
    __syncthreads(); product<__nv_bfloat16, float, 16, 16, 16>(tiles[(j + 2) % 3], c + j * 512, 2);
  }
}
#endif
#if __CUDA_ARCH__ >= 900
__device__ void fetch(void *to, const void *map, uint64_t *barrier, int j) {
  unsigned b = shared_address(barrier);
  if (T == 0) asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%2], 4096; cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%3, %4}], [%2];" ::"r"(shared_address(to)), "l"(map), "r"(b), "r"(j), "r"(blockIdx.x) : "memory");
  asm volatile("{.reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again;}" ::"r"(b), "r"(j & 1) : "memory");
}
KERNEL __cluster_dims__(2) tma(const void *map, float *o, int n) {
  __shared__ __align__(128) float tile[1024]; __shared__ uint64_t barrier;
  asm volatile("mbarrier.init.shared.b64 [%0], 1; barrier.cluster.arrive; barrier.cluster.wait;" ::"r"(shared_address(&barrier)) : "memory");
  for (int j = 0; j < n; j++) {
    fetch(tile, map, &barrier, j); tile[T] *= o[j];
    asm volatile("fence.proxy.async; cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 4096; cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::"l"(o + j * 1024), "r"(shared_address(tile)) : "memory");
  }
}
#endif
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define ACCUMULATOR(d) "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
KERNEL attention(const void *map, float *o, uint64_t descriptor, int n) {
  __shared__ __align__(128) float tile[1024]; __shared__ uint64_t barrier;
  float s[4] = {}, d[4] = {};
  for (int j = 0; j < n; j++) {
    fetch(tile, map, &barrier, j);
    asm volatile("wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0,%1,%2,%3}, %4, %5, 1, 1, 1, 0, 0; wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" : ACCUMULATOR(s) : "l"(descriptor), "l"(descriptor + j) : "memory");
    unsigned a[4];
    for (int k = 0; k < 4; k++) { __half2 h = __floats2half2_rn(__expf(s[k]), s[k]); a[k] = *(unsigned *)&h; }
    asm volatile("wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0,%1,%2,%3}, {%4,%5,%6,%7}, %8, 1, 1, 1, 0; wgmma.commit_group.sync.aligned;" : ACCUMULATOR(d) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(descriptor) : "memory");
  }
  asm volatile("wgmma.wait_group.sync.aligned 0;" : ACCUMULATOR(d)::"memory");
  for (int k = 0; k < 4; k++) o[I * 4 + k] = d[k] / s[k];
}
#endif
