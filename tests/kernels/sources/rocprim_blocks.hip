// Kernels made of rocPRIM's block and warp primitives. cub_blocks.cu has a twin
// of each, and library_answers.py their launches and answers.

#include <hip/hip_runtime.h>
#include <rocprim/block/block_adjacent_difference.hpp>
#include <rocprim/block/block_discontinuity.hpp>
#include <rocprim/block/block_exchange.hpp>
#include <rocprim/block/block_histogram.hpp>
#include <rocprim/block/block_load.hpp>
#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/block/block_sort.hpp>
#include <rocprim/block/block_store.hpp>
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <rocprim/warp/warp_sort.hpp>

#include "Tiles.h"

using namespace rocprim;

KERNEL rp_reduce_sum(const float *In, float *Out) {
  using Reduce = block_reduce<float, Threads>;
  __shared__ Reduce::storage_type Storage;
  float Values[Items], Sum;
  readItems(In, Values);
  Reduce().reduce(Values, Sum, Storage);
  if (threadIdx.x == 0)
    Out[blockIdx.x] = Sum;
}

KERNEL rp_reduce_raking(const int *In, int *Out) {
  using Reduce =
      block_reduce<int, Threads, block_reduce_algorithm::raking_reduce>;
  __shared__ Reduce::storage_type Storage;
  int Largest;
  Reduce().reduce(In[globalThread()], Largest, Storage, Larger());
  if (threadIdx.x == 0)
    Out[blockIdx.x] = Largest;
}

KERNEL rp_warp_reduce(const double *In, double *Out) {
  using Reduce = warp_reduce<double, 32>;
  __shared__ Reduce::storage_type Storage[Threads / 32];
  double Sum;
  Reduce().reduce(In[globalThread()], Sum, Storage[threadIdx.x / 32]);
  if (threadIdx.x % 32 == 0)
    Out[globalThread() / 32] = Sum;
}

KERNEL rp_warp_segments(const int *In, const int *Heads, int *Out) {
  using Reduce = warp_reduce<int, 32>;
  __shared__ Reduce::storage_type Storage[Threads / 32];
  int Head = Heads[globalThread()], Sum;
  Reduce().head_segmented_reduce(In[globalThread()], Sum, Head,
                                 Storage[threadIdx.x / 32]);
  if (Head)
    Out[globalThread()] = Sum;
}

KERNEL rp_warp_scan(const short *In, short *Out) {
  using Scan = warp_scan<short, 16>;
  __shared__ Scan::storage_type Storage[Threads / 16];
  Scan().inclusive_scan(In[globalThread()], Out[globalThread()],
                        Storage[threadIdx.x / 16], Larger());
}

KERNEL rp_scan_tiles(const long long *In, long long *Out, int Count) {
  using Scan = block_scan<long long, Threads>;
  __shared__ Scan::storage_type Storage;
  RunningTotal Prefix;
  for (int I = threadIdx.x; I < Count; I += Threads) {
    Scan().exclusive_scan(In[I], Out[I], Storage, Prefix, plus<long long>());
    __syncthreads();
  }
}

KERNEL rp_scan_raking(const float *In, float *Out) {
  using Scan =
      block_scan<float, Threads, block_scan_algorithm::reduce_then_scan>;
  __shared__ Scan::storage_type Storage;
  float Values[Items];
  readItems(In, Values);
  Scan().inclusive_scan(Values, Values, Storage);
  writeItems(Values, Out);
}

KERNEL rp_radix_sort(const unsigned *In, unsigned *Out) {
  using Sort = block_radix_sort<unsigned, Threads, Items>;
  __shared__ Sort::storage_type Storage;
  unsigned Keys[Items];
  readItems(In, Keys);
  Sort().sort(Keys, Storage, 0, 10);
  writeItems(Keys, Out);
}

KERNEL rp_radix_pairs(signed char *Keys, float *Values) {
  using Sort = block_radix_sort<signed char, Threads, Items, float>;
  __shared__ Sort::storage_type Storage;
  signed char OwnKeys[Items];
  float OwnValues[Items];
  readItems(Keys, OwnKeys);
  readItems(Values, OwnValues);
  Sort().sort_desc(OwnKeys, OwnValues, Storage);
  writeItems(OwnKeys, Keys);
  writeItems(OwnValues, Values);
}

KERNEL rp_compare_sort(const float *In, float *Out) {
  using Sort = block_sort<float, Threads>;
  __shared__ Sort::storage_type Storage;
  float Key = In[globalThread()];
  Sort().sort(Key, Storage, Before());
  Out[globalThread()] = Key;
}

KERNEL rp_warp_sort(const int *In, int *Out) {
  int Key = In[globalThread()];
  warp_sort<int, 32>().sort(Key, Before());
  Out[globalThread()] = Key;
}

template <block_histogram_algorithm Algorithm>
__device__ void countBins(const unsigned char *In, unsigned *Out) {
  using Histogram =
      block_histogram<unsigned char, Threads, Items, Bins, Algorithm>;
  __shared__ typename Histogram::storage_type Storage;
  __shared__ unsigned Counts[Bins];
  unsigned char Samples[Items];
  readItems(In, Samples);
  Histogram().histogram(Samples, Counts, Storage);
  __syncthreads();
  if (threadIdx.x < Bins)
    atomicAdd(Out + threadIdx.x, Counts[threadIdx.x]);
}

KERNEL rp_histogram_atomic(const unsigned char *In, unsigned *Out) {
  countBins<block_histogram_algorithm::using_atomic>(In, Out);
}

KERNEL rp_histogram_sort(const unsigned char *In, unsigned *Out) {
  countBins<block_histogram_algorithm::using_sort>(In, Out);
}

KERNEL rp_exchange(const double *In, double *Out) {
  using Exchange = block_exchange<double, Threads, Items>;
  __shared__ Exchange::storage_type Storage;
  double Values[Items];
  readItems(In, Values);
  Exchange().blocked_to_striped(Values, Values, Storage);
  writeItems(Values, Out);
}

KERNEL rp_unique(const int *In, int *Out) {
  using Flag = block_discontinuity<int, Threads>;
  using Scan = block_scan<int, Threads>;
  __shared__ union {
    Flag::storage_type Flags;
    Scan::storage_type Sums;
  } Storage;
  int Values[Items], Heads[Items], Places[Items];
  readItems(In, Values);
  Flag().flag_heads(Heads, Values, Differs(), Storage.Flags);
  __syncthreads();
  Scan().exclusive_scan(Heads, Places, 0, Storage.Sums);
  for (int I = 0; I < Items; ++I)
    if (Heads[I])
      Out[blockIdx.x * Tile + Places[I]] = Values[I];
}

KERNEL rp_differences(short *In, short *Out, int Valid) {
  using Load = block_load<short, Threads, Items,
                          block_load_method::block_load_warp_transpose>;
  using Subtract = block_adjacent_difference<short, Threads>;
  using Store = block_store<short, Threads, Items,
                            block_store_method::block_store_transpose>;
  __shared__ union {
    Load::storage_type Loads;
    Subtract::storage_type Edges;
    Store::storage_type Stores;
  } Storage;
  short Values[Items], Steps[Items];
  Load().load(In + blockIdx.x * Tile, Values, Valid, short(0), Storage.Loads);
  __syncthreads();
  Subtract().subtract_left(Values, Steps, Minus(), Storage.Edges);
  __syncthreads();
  Store().store(Out + blockIdx.x * Tile, Steps, Valid, Storage.Stores);
}
