// With shared memory and a string, the cubin has a symbol that is all zeros but for its visibility.
extern "C" __device__ int printf(const char *, ...);

extern "C" __global__ void report(int *p) {
    __shared__ int seen[32];
    seen[threadIdx.x] = p[0];
    __syncthreads();
    printf("%d", seen[p[1]]);
}
