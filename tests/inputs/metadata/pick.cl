typedef struct { float a; double b; } Pair;
__constant float table[4] = {1,2,3,4};
static inline float inner(float x) { return x * x + 1.0f; }
static inline float outer(float x) { return inner(x) * inner(x + 3.0f); }
__attribute__((noinline)) float twice(float x) { volatile float t[6]; t[(int)x % 6] = x; return t[1] * 2; }
__kernel __attribute__((reqd_work_group_size(64,1,1))) void pick(__global float *out, int n, Pair p, char c) {
  __local float tile[64];
  int i = __builtin_amdgcn_workitem_id_x();
  tile[i] = out[i + __builtin_amdgcn_workgroup_size_x() * __builtin_amdgcn_workgroup_id_y()];
  __builtin_amdgcn_s_barrier();
  out[i] = twice(outer(tile[n])) + p.b + c + table[n];
}
__kernel void copy(__global float *out, __global const float *in) { *out = *in; }
