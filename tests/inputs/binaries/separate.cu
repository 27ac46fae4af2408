extern "C" __global__ void separate(int* p){ p[threadIdx.x]=1; }
