// What the kernels of rocprim_blocks.hip and cub_blocks.cu share: the shape of
// a workgroup's tile, and how a thread reads and writes its part of one.

#ifndef LANEFUZZ_TESTS_KERNELS_SOURCES_TILES_H
#define LANEFUZZ_TESTS_KERNELS_SOURCES_TILES_H

constexpr int Threads = 128;
constexpr int Items = 4;
constexpr int Tile = Threads * Items;
constexpr int Bins = 64;

#define KERNEL extern "C" __global__ __launch_bounds__(Threads) void

__device__ inline unsigned globalThread() {
  return blockIdx.x * Threads + threadIdx.x;
}

template <typename T>
__device__ void readItems(const T *From, T (&To)[Items]) {
  for (int I = 0; I < Items; ++I)
    To[I] = From[globalThread() * Items + I];
}

template <typename T>
__device__ void writeItems(const T (&From)[Items], T *To) {
  for (int I = 0; I < Items; ++I)
    To[globalThread() * Items + I] = From[I];
}

struct Larger {
  template <typename T>
  __device__ T operator()(T A, T B) const {
    return A < B ? B : A;
  }
};

struct Before {
  template <typename T>
  __device__ bool operator()(T A, T B) const {
    return A < B;
  }
};

struct Differs {
  template <typename T>
  __device__ bool operator()(T A, T B) const {
    return A != B;
  }
};

struct Minus {
  template <typename T>
  __device__ T operator()(T A, T B) const {
    return A - B;
  }
};

/// Carries a scan's total from one tile to the next.
struct RunningTotal {
  long long Total = 0;

  __device__ long long operator()(long long OfTile) {
    long long Prefix = Total;
    Total += OfTile;
    return Prefix;
  }
};

#endif // LANEFUZZ_TESTS_KERNELS_SOURCES_TILES_H
