// A sum by a tree in each workgroup's shared memory. The file is HIP, CUDA and
// OpenCL C, so that lanefuzz and Oclgrind run the same algorithm.

#ifdef __OPENCL_VERSION__
#define KERNEL __kernel void
#define GLOBAL __global
#define SHARED __local
#define THREAD get_local_id(0)
#define WORKGROUP get_group_id(0)
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define ATOMIC_ADD atomic_add
#else
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
#define KERNEL extern "C" __global__ void
#define GLOBAL
#define SHARED __shared__
#define THREAD threadIdx.x
#define WORKGROUP blockIdx.x
#define BARRIER __syncthreads()
#define ATOMIC_ADD atomicAdd
#endif

KERNEL reduction(GLOBAL const unsigned *In, GLOBAL unsigned *Out) {
  SHARED unsigned Sums[256];
  unsigned Self = THREAD;
  Sums[Self] = In[WORKGROUP * 256 + Self];
  for (unsigned Half = 128; Half; Half /= 2) {
    BARRIER;
    if (Self < Half)
      Sums[Self] += Sums[Self + Half];
  }
  if (Self == 0)
    ATOMIC_ADD(Out, Sums[0]);
}
