// Kernels that change EXEC often, for amd_hazards. They are compiled, never run.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define ID __builtin_amdgcn_workitem_id_x()
#define SYNC __builtin_amdgcn_fence(5,"workgroup"); __builtin_amdgcn_s_barrier(); __builtin_amdgcn_fence(5,"workgroup")
#define K(T,N) \
kernel void sort_##N(global T*p,int n){local T t[256]; int i=ID; t[i]=p[i]; for(int k=2;k<n;k*=2) for(int j=k/2;j;j/=2){SYNC; T a=t[i],b=t[i^j]; SYNC; t[i]=((i&k)==0)==((i^j)>i)?(a<b?a:b):(a<b?b:a);} p[i]=t[i];} \
kernel void search_##N(global T*p,global long*o,long n,T x){long lo=ID,hi=n; while(lo<hi){long m=lo+(hi-lo)/3; T v=p[m]; if(v==x) break; if(v<x) lo=m+1; else hi=m; if(!__builtin_amdgcn_ballot_w64(v>1)) x+=1;} o[ID]=lo%n;} \
kernel void mandel_##N(global T*p,int n){T x=p[ID],y=p[ID+9],a=0,b=0; int k=0; for(;k<n&&a*a+b*b<4;k++){T t=a*a-b*b+x; b=k&1?2*a*b+y:b/t; a=t>y?t:(T)__builtin_amdgcn_exp2f(t);} p[ID]=k>3?a:(T)__builtin_amdgcn_sqrtf(b);} \
kernel void compact_##N(global T*p,global int*c,int n){for(int i=ID;i<n;i+=64){T v=p[i]; ulong m=__builtin_amdgcn_ballot_w64(v>0); int r=__builtin_amdgcn_mbcnt_hi(m>>32,__builtin_amdgcn_mbcnt_lo(m,0)),b=0; if(!r) b=__atomic_fetch_add(c,__builtin_popcountl(m),0); b=__builtin_amdgcn_readfirstlane(b); if(v>0) p[b+r]=v; else c[i]=__builtin_amdgcn_mov_dpp(r,0xb1,15,15,1);}} \
kernel void stencil_##N(global T##4*p,constant T*w,int n){int i=ID; T##4 s=0; _Pragma("unroll") for(int k=-4;k<5;k++) if(i+k>=0&&i+k<n) s+=p[i+k]*w[k+4]; switch((int)s.x){case 0:s=s.yzwx;break;case 1:s/=w[n];break;case 7:return;} p[i]=s;}
K(float,f) K(half,h) K(double,d) K(int,i) K(short,s) K(ulong,l)
