// Kernels made of CUB's block and warp primitives. rocprim_blocks.hip has a
// twin of each, and library_answers.py their launches and answers.

#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "Tiles.h"

using namespace cub;

KERNEL cub_reduce_sum(const float *In, float *Out) {
  using Reduce = BlockReduce<float, Threads>;
  __shared__ Reduce::TempStorage Storage;
  float Values[Items];
  readItems(In, Values);
  float Sum = Reduce(Storage).Sum(Values);
  if (threadIdx.x == 0)
    Out[blockIdx.x] = Sum;
}

KERNEL cub_reduce_raking(const int *In, int *Out) {
  using Reduce = BlockReduce<int, Threads, BLOCK_REDUCE_RAKING>;
  __shared__ Reduce::TempStorage Storage;
  int Largest = Reduce(Storage).Reduce(In[globalThread()], Larger());
  if (threadIdx.x == 0)
    Out[blockIdx.x] = Largest;
}

KERNEL cub_warp_reduce(const double *In, double *Out) {
  using Reduce = WarpReduce<double>;
  __shared__ Reduce::TempStorage Storage[Threads / 32];
  double Sum = Reduce(Storage[threadIdx.x / 32]).Sum(In[globalThread()]);
  if (threadIdx.x % 32 == 0)
    Out[globalThread() / 32] = Sum;
}

KERNEL cub_warp_segments(const int *In, const int *Heads, int *Out) {
  using Reduce = WarpReduce<int>;
  __shared__ Reduce::TempStorage Storage[Threads / 32];
  int Head = Heads[globalThread()];
  int Sum = Reduce(Storage[threadIdx.x / 32])
                .HeadSegmentedSum(In[globalThread()], Head);
  if (Head)
    Out[globalThread()] = Sum;
}

KERNEL cub_warp_scan(const short *In, short *Out) {
  using Scan = WarpScan<short, 16>;
  __shared__ Scan::TempStorage Storage[Threads / 16];
  Scan(Storage[threadIdx.x / 16])
      .InclusiveScan(In[globalThread()], Out[globalThread()], Larger());
}

KERNEL cub_scan_tiles(const long long *In, long long *Out, int Count) {
  using Scan = BlockScan<long long, Threads, BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage Storage;
  RunningTotal Prefix;
  for (int I = threadIdx.x; I < Count; I += Threads) {
    Scan(Storage).ExclusiveSum(In[I], Out[I], Prefix);
    __syncthreads();
  }
}

KERNEL cub_scan_raking(const float *In, float *Out) {
  using Scan = BlockScan<float, Threads, BLOCK_SCAN_RAKING_MEMOIZE>;
  __shared__ Scan::TempStorage Storage;
  float Values[Items];
  readItems(In, Values);
  Scan(Storage).InclusiveSum(Values, Values);
  writeItems(Values, Out);
}

KERNEL cub_radix_sort(const unsigned *In, unsigned *Out) {
  using Sort = BlockRadixSort<unsigned, Threads, Items>;
  __shared__ Sort::TempStorage Storage;
  unsigned Keys[Items];
  readItems(In, Keys);
  Sort(Storage).Sort(Keys, 0, 10);
  writeItems(Keys, Out);
}

KERNEL cub_radix_pairs(signed char *Keys, float *Values) {
  using Sort = BlockRadixSort<signed char, Threads, Items, float>;
  __shared__ Sort::TempStorage Storage;
  signed char OwnKeys[Items];
  float OwnValues[Items];
  readItems(Keys, OwnKeys);
  readItems(Values, OwnValues);
  Sort(Storage).SortDescending(OwnKeys, OwnValues);
  writeItems(OwnKeys, Keys);
  writeItems(OwnValues, Values);
}

KERNEL cub_compare_sort(const float *In, float *Out) {
  using Sort = BlockMergeSort<float, Threads, 1>;
  __shared__ Sort::TempStorage Storage;
  float Key[] = {In[globalThread()]};
  Sort(Storage).Sort(Key, Before());
  Out[globalThread()] = Key[0];
}

KERNEL cub_warp_sort(const int *In, int *Out) {
  using Sort = WarpMergeSort<int, 1>;
  __shared__ Sort::TempStorage Storage[Threads / 32];
  int Key[] = {In[globalThread()]};
  Sort(Storage[threadIdx.x / 32]).Sort(Key, Before());
  Out[globalThread()] = Key[0];
}

template <BlockHistogramAlgorithm Algorithm>
__device__ void countBins(const unsigned char *In, unsigned *Out) {
  using Histogram =
      BlockHistogram<unsigned char, Threads, Items, Bins, Algorithm>;
  __shared__ typename Histogram::TempStorage Storage;
  __shared__ unsigned Counts[Bins];
  unsigned char Samples[Items];
  readItems(In, Samples);
  Histogram(Storage).Histogram(Samples, Counts);
  __syncthreads();
  if (threadIdx.x < Bins)
    atomicAdd(Out + threadIdx.x, Counts[threadIdx.x]);
}

KERNEL cub_histogram_atomic(const unsigned char *In, unsigned *Out) {
  countBins<BLOCK_HISTO_ATOMIC>(In, Out);
}

KERNEL cub_histogram_sort(const unsigned char *In, unsigned *Out) {
  countBins<BLOCK_HISTO_SORT>(In, Out);
}

KERNEL cub_exchange(const double *In, double *Out) {
  using Exchange = BlockExchange<double, Threads, Items>;
  __shared__ Exchange::TempStorage Storage;
  double Values[Items];
  readItems(In, Values);
  Exchange(Storage).BlockedToStriped(Values, Values);
  writeItems(Values, Out);
}

KERNEL cub_unique(const int *In, int *Out) {
  using Flag = BlockDiscontinuity<int, Threads>;
  using Scan = BlockScan<int, Threads>;
  __shared__ union {
    Flag::TempStorage Flags;
    Scan::TempStorage Sums;
  } Storage;
  int Values[Items], Heads[Items], Places[Items];
  readItems(In, Values);
  Flag(Storage.Flags).FlagHeads(Heads, Values, Differs());
  __syncthreads();
  Scan(Storage.Sums).ExclusiveSum(Heads, Places);
  for (int I = 0; I < Items; ++I)
    if (Heads[I])
      Out[blockIdx.x * Tile + Places[I]] = Values[I];
}

KERNEL cub_differences(short *In, short *Out, int Valid) {
  using Load = BlockLoad<short, Threads, Items, BLOCK_LOAD_WARP_TRANSPOSE>;
  using Subtract = BlockAdjacentDifference<short, Threads>;
  using Store = BlockStore<short, Threads, Items, BLOCK_STORE_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage Loads;
    Subtract::TempStorage Edges;
    Store::TempStorage Stores;
  } Storage;
  short Values[Items], Steps[Items];
  Load(Storage.Loads).Load(In + blockIdx.x * Tile, Values, Valid, short(0));
  __syncthreads();
  Subtract(Storage.Edges).SubtractLeft(Values, Steps, Minus());
  __syncthreads();
  Store(Storage.Stores).Store(Out + blockIdx.x * Tile, Steps, Valid);
}
