// Ordinary kernels to list, encode again and run. Each is deterministic; state.py describes the parameters.
#include <stdint.h>

constexpr int ROW = 80, THREADS = 128;
struct Constants { uint32_t word[64]; };

template <class T> __device__ T *row_of(uint32_t *rows) { return reinterpret_cast<T *>(rows + ROW * threadIdx.x); }

#define KERNEL(name) extern "C" __global__ void name(uint32_t *rows, uint64_t handle, Constants k)

// Never run as compiled: it reserves the registers and the room that harness.py fills.
KERNEL(harness) {
    volatile uint32_t *r = row_of<uint32_t>(rows);
    uint32_t held[ROW];
#pragma unroll
    for (int i = 0; i < ROW; i++) held[i] = r[i];
#pragma unroll
    for (int i = 0; i < ROW; i++) r[i] = held[ROW - 1 - i];
}

KERNEL(integers) {
    uint32_t *r = row_of<uint32_t>(rows), a = r[0], b = r[1], c = r[2];
    r[10] = a * b + c, r[11] = a / (b | 1), r[12] = int(a) % int(b >> 1 | 1), r[13] = __umulhi(a, k.word[0]);
    r[14] = min(int(a), max(int(b), int(c))), r[15] = abs(int(a | 1)), r[16] = __sad(a, b, c), r[17] = a / 1000;
    r[18] = __dp4a(a, b, c), r[19] = __vaddus4(a, b), r[20] = __vimax3_s16x2(a, b, c), r[21] = __vabsdiffu4(a, b);
}

KERNEL(long_integers) {
    uint64_t *r = row_of<uint64_t>(rows), a = r[0], b = r[1], c = r[2];
    r[10] = a * b + c, r[11] = a / (b | 1), r[12] = __umul64hi(a, b), r[13] = int64_t(a) >> (b & 63);
    r[14] = a < b ? c : a - b, r[15] = int64_t(a) % 1000003;
}

KERNEL(bit_fields) {
    uint32_t *r = row_of<uint32_t>(rows), a = r[0], b = r[1], c = r[2];
    r[10] = __popc(a), r[11] = __clz(a), r[12] = __brev(a), r[13] = __ffs(b), r[14] = __byte_perm(a, b, c);
    r[15] = __funnelshift_l(a, b, c), r[16] = (a & b) ^ (~a & k.word[1]), r[17] = int(a << 7) >> 19;
}

KERNEL(floats) {
    float *r = row_of<float>(rows), a = r[0], b = r[1], c = r[2];
    r[10] = fmaf(a, b, c), r[11] = a / b, r[12] = sqrtf(a), r[13] = fminf(a, -fabsf(b)), r[14] = __fadd_rz(a, c);
    r[15] = __saturatef(a * b), r[16] = floorf(c), r[17] = a > b ? c : 0.5f, r[18] = fmodf(a, b);
}

KERNEL(float_functions) {
    float *r = row_of<float>(rows), a = r[0], b = r[1];
    r[10] = sinf(a), r[11] = expf(a), r[12] = logf(a), r[13] = powf(a, b), r[14] = tanhf(a), r[15] = erff(b);
    r[16] = atan2f(a, b), r[17] = __cosf(a), r[18] = rsqrtf(b), r[19] = lgammaf(a);
}

KERNEL(doubles) {
    double *r = row_of<double>(rows), a = r[0], b = r[1], c = r[2];
    r[10] = fma(a, b, c), r[11] = a / b, r[12] = sqrt(a), r[13] = fmax(a, b), r[14] = __dmul_ru(a, c), r[15] = rint(c);
}

KERNEL(double_functions) {
    double *r = row_of<double>(rows), a = r[0], b = r[1];
    r[10] = cos(a), r[11] = exp(a), r[12] = log(a), r[13] = pow(a, b), r[14] = cbrt(b), r[15] = atan(a);
}

// CUDA's half-precision headers need a library that its compiler's wheel lacks.
#define PTX(result, text) asm("{.reg .b16 t; " text ";}" : "=r"(result) : "r"(r[0]), "r"(r[1]), "r"(r[2]))

KERNEL(halves) {
    uint32_t *r = row_of<uint32_t>(rows);
    PTX(r[10], "fma.rn.f16x2 %0, %1, %2, %3"); PTX(r[11], "add.sat.f16x2 %0, %1, %2");
    PTX(r[12], "mul.ftz.f16x2 %0, %1, %3"); PTX(r[13], "max.NaN.f16x2 %0, %1, %2");
    PTX(r[14], "set.gt.u32.f16x2 %0, %1, %2"); PTX(r[15], "fma.rn.relu.f16x2 %0, %3, %2, %1");
    PTX(r[16], "ex2.approx.f16x2 %0, %1"); PTX(r[17], "cvt.rn.f16x2.f32 %0, %1, %2");
}

KERNEL(bfloats) {
    uint32_t *r = row_of<uint32_t>(rows);
    PTX(r[10], "fma.rn.bf16x2 %0, %1, %2, %3"); PTX(r[11], "sub.bf16x2 %0, %1, %2");
    PTX(r[12], "min.bf16x2 %0, %1, %3"); PTX(r[13], "tanh.approx.bf16x2 %0, %1");
    PTX(r[14], "cvt.rn.bf16x2.f32 %0, %1, %2");
    PTX(r[15], "cvt.rn.satfinite.e4m3x2.f32 t, %1, %2; cvt.rn.f16x2.e4m3x2 %0, t");
}

KERNEL(conversions) {
    uint32_t *r = row_of<uint32_t>(rows), n = r[0];
    float x = __uint_as_float(r[1]), y = __uint_as_float(r[2]), *f = row_of<float>(rows);
    double d = row_of<double>(rows)[2];
    r[10] = __float2int_rn(x), r[11] = __float2uint_rd(x), r[12] = __double2int_rz(d), f[13] = int(n), f[14] = d;
    f[15] = __ull2float_rz(uint64_t(n) * n), f[16] = int8_t(n);
    row_of<double>(rows)[11] = x, row_of<double>(rows)[12] = n, row_of<int64_t>(rows)[13] = __float2ll_ru(y);
}

KERNEL(shared_sort) {
    __shared__ uint32_t keys[THREADS];
    int own = threadIdx.x;
    keys[own] = *row_of<uint32_t>(rows);
    for (int run = 2; run <= THREADS; run *= 2)
        for (int step = run / 2; step; step /= 2) {
            __syncthreads();
            uint32_t a = keys[own], b = keys[own ^ step];
            __syncthreads();
            keys[own] = !(own & run) == !(own & step) ? min(a, b) : max(a, b);
        }
    row_of<uint32_t>(rows)[10] = keys[own] + __syncthreads_count(keys[own] & 1);
}

KERNEL(atomics) {
    __shared__ uint32_t bins[THREADS];
    uint32_t *r = row_of<uint32_t>(rows), a = r[0];
    bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[a % 16], a), atomicMax(&bins[16 + a % 8], a), atomicXor(rows + 20, a), atomicMin(rows + 21, a);
    atomicAdd(reinterpret_cast<unsigned long long *>(rows + 22), a);
    r[11] = atomicCAS(r + 1, r[2], a), r[12] = atomicExch(r + 3, a), atomicAdd(row_of<float>(rows) + 4, 1.5f);
    __syncthreads();
    r[10] = bins[threadIdx.x];
}

KERNEL(lanes) {
    uint32_t *r = row_of<uint32_t>(rows), a = r[0], sum = a;
    for (int step = 16; step; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
    r[10] = sum, r[11] = __shfl_up_sync(~0u, a, 3), r[12] = __shfl_sync(~0u, a, r[1]), r[13] = __ballot_sync(~0u, a & 1);
    r[14] = __match_any_sync(~0u, a & 3), r[15] = __reduce_max_sync(~0u, a), r[16] = __any_sync(~0u, a == 31);
}

__device__ __noinline__ uint32_t gcd(uint32_t a, uint32_t b) { return b ? gcd(b, a % b) : a; }

KERNEL(loops) {
    uint32_t *r = row_of<uint32_t>(rows), n = r[0] % 1000 + 1, steps = 0, table[32];
    for (; n != 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
    for (int i = 0; i < 32; i++) table[i] = r[i] * k.word[i];
    for (uint32_t i = 0; i < (k.word[0] & 15); i++) table[r[i] & 31] += k.word[r[i + 1] & 63];
    r[40] = steps, r[41] = gcd(r[1], r[2]), r[42] = table[r[3] & 31];
}

KERNEL(matrices) {
    __shared__ uint4 tile[THREADS];
    uint32_t *r = row_of<uint32_t>(rows), a[4];
    float *f = row_of<float>(rows);
    double *d = row_of<double>(rows);
    tile[threadIdx.x] = *row_of<uint4>(rows);
    __syncthreads();
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
        : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "l"(__cvta_generic_to_shared(tile + threadIdx.x)));
    asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(f[12]), "+f"(f[13]), "+f"(f[14]), "+f"(f[15])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(r[4]), "r"(r[5]));
    asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.u8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+r"(r[16]), "+r"(r[17]) : "r"(r[6]), "r"(r[7]));
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+d"(d[10]), "+d"(d[11]) : "d"(d[4]), "d"(d[5]));
}
