__device__ __noinline__ float twice(float x){ return x*2.0f+1.0f; }
template<typename T> __global__ void scale(T* p, int n){ int i=blockIdx.x*blockDim.x+threadIdx.x; if(i<n) p[i]=twice(p[i])/p[0]; }
template __global__ void scale<float>(float*,int);
extern "C" __global__ void fill(int* p, int n){ for(int i=threadIdx.x;i<n;i+=32) p[i]=i; }
