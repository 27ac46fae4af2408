// Loads of each kind in flight at once, across branches and a call.
__attribute__((noinline)) float far(float v, int *p) { return v * p[0] + p[9]; }

kernel void mixed(global float *data, constant float *table, local float *tile, global int *counts, int n) {
  int id = __builtin_amdgcn_workitem_id_x();
  float total = 0, stack[40];
  for (int i = 0; i < n; i++) {
    float a = data[id + i * 64], b = data[id * 3 + i], c = tile[id + i], d = tile[id * 5 + i];
    int old = __atomic_fetch_add(counts + id + i, 1, __ATOMIC_RELAXED);
    __atomic_fetch_or(counts + id * 7, i, __ATOMIC_RELAXED);
    stack[old % 40] = a;
    if (a > 0) data[id] = c * table[i]; else tile[id] = b;
    total += a * d + b * stack[i % 40];
  }
  data[id] = far(total, (int *)counts) + total;
}
