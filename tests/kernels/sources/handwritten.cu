// Kernels that use no library of primitives. The file is both HIP and CUDA.
// handwritten_answers.py has their launches and answers.

#ifdef __HIP__
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#define BALLOT(Condition) __ballot(Condition)
#define SHUFFLE_DOWN(Value, Step) __shfl_down(Value, Step)
#else
#include <cuda_fp16.h>
#define BALLOT(Condition) __ballot_sync(~0u, Condition)
#define SHUFFLE_DOWN(Value, Step) __shfl_down_sync(~0u, Value, Step)
#endif

#define KERNEL extern "C" __global__ void
#define CALLEE __device__ __attribute__((noinline))

using U64 = unsigned long long;

__device__ inline int globalThread() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

/// The sum over a workgroup, in all of its threads.
template <typename T>
__device__ T sumOfWorkgroup(T Value) {
  __shared__ T OfWave[32];
  for (int Step = warpSize / 2; Step; Step /= 2)
    Value += SHUFFLE_DOWN(Value, Step);
  if (threadIdx.x % warpSize == 0)
    OfWave[threadIdx.x / warpSize] = Value;
  __syncthreads();
  T Sum = 0;
  for (unsigned Wave = 0; Wave < blockDim.x / warpSize; ++Wave)
    Sum += OfWave[Wave];
  return Sum;
}

KERNEL pl_transpose(const float *In, float *Out, int Rows, int Columns) {
  __shared__ float Tile[32][33];
  int Left = blockIdx.x * 32, Top = blockIdx.y * 32, X = threadIdx.x;
  for (int Y = threadIdx.y; Y < 32; Y += blockDim.y)
    if (Top + Y < Rows && Left + X < Columns)
      Tile[Y][X] = In[(Top + Y) * Columns + Left + X];
  __syncthreads();
  for (int Y = threadIdx.y; Y < 32; Y += blockDim.y)
    if (Left + Y < Columns && Top + X < Rows)
      Out[(Left + Y) * Rows + Top + X] = Tile[X][Y];
}

KERNEL pl_stencil(const float *In, float *Out, float Weight) {
  int Width = gridDim.x * blockDim.x, Height = gridDim.y * blockDim.y,
      Depth = gridDim.z * blockDim.z;
  int X = globalThread(), Y = blockIdx.y * blockDim.y + threadIdx.y,
      Z = blockIdx.z * blockDim.z + threadIdx.z;
  auto At = [&](int DX, int DY, int DZ) {
    int Row = (Z + DZ + Depth) % Depth * Height + (Y + DY + Height) % Height;
    return Row * Width + (X + DX + Width) % Width;
  };
  float Around = 0;
  for (int D = -1; D <= 1; D += 2)
    Around += In[At(D, 0, 0)] + In[At(0, D, 0)] + In[At(0, 0, D)];
  Out[At(0, 0, 0)] = In[At(0, 0, 0)] + Weight * Around;
}

KERNEL pl_matmul(const float *A, const float *B, float *C, int Size) {
  __shared__ float TileA[16][16], TileB[16][16];
  int X = threadIdx.x, Y = threadIdx.y;
  int Row = blockIdx.y * 16 + Y, Column = blockIdx.x * 16 + X;
  float Sum = 0;
  for (int Start = 0; Start < Size; Start += 16) {
    TileA[Y][X] = A[Row * Size + Start + X];
    TileB[Y][X] = B[(Start + Y) * Size + Column];
    __syncthreads();
    for (int K = 0; K < 16; ++K)
      Sum += TileA[Y][K] * TileB[K][X];
    __syncthreads();
  }
  C[Row * Size + Column] = Sum;
}

KERNEL pl_rms_norm(const float4 *In, float4 *Out, float Epsilon) {
  float4 V = In[globalThread()];
  float Squares = sumOfWorkgroup(V.x * V.x + V.y * V.y + V.z * V.z + V.w * V.w);
  float Scale = rsqrtf(Squares / (4 * blockDim.x) + Epsilon);
  Out[globalThread()] =
      make_float4(V.x * Scale, V.y * Scale, V.z * Scale, V.w * Scale);
}

KERNEL pl_bitonic_sort(U64 *Keys) {
  extern __shared__ U64 Sorted[];
  unsigned Self = threadIdx.x;
  Sorted[Self] = Keys[globalThread()];
  __syncthreads();
  for (unsigned Run = 2; Run <= blockDim.x; Run *= 2)
    for (unsigned Step = Run / 2; Step; Step /= 2) {
      unsigned Other = Self ^ Step;
      if (Other > Self) {
        U64 Low = Sorted[Self], High = Sorted[Other];
        if ((Low > High) == !(Self & Run)) {
          Sorted[Self] = High;
          Sorted[Other] = Low;
        }
      }
      __syncthreads();
    }
  Keys[globalThread()] = Sorted[Self];
}

KERNEL pl_float_math(const float *In, float *Out) {
  float X = In[globalThread()];
  Out += 8 * globalThread();
  Out[0] = sinf(X);
  Out[1] = logf(X);
  Out[2] = powf(X, 1.5f);
  Out[3] = tanhf(X - 4);
  Out[4] = atan2f(X, 3);
  Out[5] = fmodf(X, 0.75f);
  Out[6] = sqrtf(X) / (X + 1);
  Out[7] = rintf(X) + int(X * 3);
}

KERNEL pl_double_math(const double *In, double *Out) {
  double X = In[globalThread()];
  Out += 6 * globalThread();
  Out[0] = sqrt(X) / (X + 1);
  Out[1] = exp(-X);
  Out[2] = log(X);
  Out[3] = cos(X);
  Out[4] = floor(X) + float(X);
  Out[5] = (long long)(X * 1e12);
}

KERNEL pl_half_math(const __half2 *A, const __half2 *B, __half2 *Packed,
                    float *Widened) {
  int I = globalThread();
  Packed[I] = __hfma2(A[I], B[I], __hsub2(A[I], B[I]));
  __half Low = __low2half(A[I]), High = __high2half(B[I]);
  Widened[I] = __half2float(__hgt(Low, High) ? __hmul(Low, High) : High);
}

KERNEL pl_divide(const long long *A, const long long *B, long long *Out) {
  long long X = A[globalThread()], Y = B[globalThread()];
  Out += 6 * globalThread();
  Out[0] = X / Y;
  Out[1] = U64(X) % U64(Y);
  Out[2] = int(X) / int(Y);
  Out[3] = unsigned(X) % unsigned(Y);
  Out[4] = short(X) / short(Y);
  Out[5] = X / 1000003;
}

KERNEL pl_bits(const uchar4 *In, unsigned *Out) {
  uchar4 B = In[globalThread()];
  unsigned Word = B.x << 24 | B.y << 16 | B.z << 8 | B.w;
  Out += 5 * globalThread();
  Out[0] = __popc(Word) + 64 * __clz(int(Word));
  Out[1] = __brev(Word);
  Out[2] = __umulhi(Word, 0x9e3779b9);
  Out[3] = __builtin_rotateleft32(Word, B.w);
  Out[4] = min(B.x * B.y + B.z * B.w, 30000) + abs(B.x - B.w);
}

/// Keeps the positive values of each workgroup, in their order.
KERNEL pl_compact(const int *In, int *Out) {
  __shared__ int OfWave[32];
  int Value = In[globalThread()];
  int Wave = threadIdx.x / warpSize, Lane = threadIdx.x % warpSize;
  U64 Kept = BALLOT(Value > 0);
  if (Lane == 0)
    OfWave[Wave] = __popcll(Kept);
  __syncthreads();
  int Place = __popcll(Kept & ((U64(1) << Lane) - 1));
  for (int Earlier = 0; Earlier < Wave; ++Earlier)
    Place += OfWave[Earlier];
  if (Value > 0)
    Out[blockIdx.x * blockDim.x + Place] = Value;
}

KERNEL pl_sparse_rows(const int *Starts, const unsigned short *Columns,
                      const float *Values, const float *X, float *Out,
                      int Rows) {
  int Row = globalThread();
  if (Row >= Rows)
    return;
  float Sum = 0;
  for (int I = Starts[Row]; I < Starts[Row + 1]; ++I)
    Sum += Values[I] * X[Columns[I]];
  Out[Row] = Sum;
}

KERNEL pl_atomics(const int *In, float *Sums, double *WideSums, int *Largest,
                  U64 *Seen) {
  __shared__ float OwnSums[8];
  int Value = In[globalThread()], Bin = Value & 7;
  if (threadIdx.x < 8)
    OwnSums[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(OwnSums + Bin, float(Value));
  atomicAdd(WideSums + Bin, double(Value));
  atomicMax(Largest + Bin, Value);
  atomicOr(Seen + Bin, U64(1) << (Value >> 3 & 63));
  __syncthreads();
  if (threadIdx.x < 8)
    atomicAdd(Sums + threadIdx.x, OwnSums[threadIdx.x]);
}

KERNEL pl_compare_and_swap(const unsigned *In, unsigned *Products) {
  unsigned Factor = In[globalThread()], Seen = 1, Assumed;
  do {
    Assumed = Seen;
    Seen = atomicCAS(Products + Factor / 2 % 16, Assumed, Assumed * Factor);
  } while (Seen != Assumed);
}

/// The workgroup that finishes last adds up what the others stored.
KERNEL pl_last_block(const int *In, int *Partial, unsigned *Finished,
                     int *Out) {
  __shared__ bool IsLast;
  int Sum = sumOfWorkgroup(In[globalThread()]);
  if (threadIdx.x == 0) {
    Partial[blockIdx.x] = Sum;
    __threadfence();
    IsLast = atomicAdd(Finished, 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!IsLast)
    return;
  Sum = sumOfWorkgroup(threadIdx.x < gridDim.x ? Partial[threadIdx.x] : 0);
  if (threadIdx.x == 0)
    *Out = Sum;
}

/// A scan of the tiles' sums in one pass, by decoupled look-back.
KERNEL pl_look_back(const int *In, int *Tickets, int *States, int *Sums,
                    int *Prefixes) {
  enum { Empty, HasSum, HasPrefix };
  __shared__ int Tile;
  if (threadIdx.x == 0)
    Tile = atomicAdd(Tickets, 1);
  __syncthreads();
  int Sum = sumOfWorkgroup(In[Tile * blockDim.x + threadIdx.x]);
  if (threadIdx.x != 0)
    return;
  Sums[Tile] = Sum;
  __atomic_store_n(States + Tile, HasSum, __ATOMIC_RELEASE);
  int State = Empty;
  for (int Earlier = Tile - 1; Earlier >= 0 && State != HasPrefix; --Earlier) {
    do
      State = __atomic_load_n(States + Earlier, __ATOMIC_ACQUIRE);
    while (State == Empty);
    Sum += State == HasPrefix ? Prefixes[Earlier] : Sums[Earlier];
  }
  Prefixes[Tile] = Sum;
  __atomic_store_n(States + Tile, HasPrefix, __ATOMIC_RELEASE);
}

CALLEE void insertionSort(int *Values, int Count) {
  for (int I = 1; I < Count; ++I) {
    int Value = Values[I], Place = I;
    for (; Place > 0 && Values[Place - 1] > Value; --Place)
      Values[Place] = Values[Place - 1];
    Values[Place] = Value;
  }
}

CALLEE int medianOfNine(const int *From) {
  int Values[9];
  for (int I = 0; I < 9; ++I)
    Values[I] = From[I];
  insertionSort(Values, 9);
  return Values[4];
}

KERNEL pl_calls(const int *In, int *Out) {
  Out[globalThread()] = medianOfNine(In + globalThread());
}

CALLEE int fibonacci(int N) {
  return N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2);
}
CALLEE int square(int N) { return N * N; }

KERNEL pl_indirect_calls(const int *In, int *Out) {
  int N = In[globalThread()];
  int (*volatile Function)(int) = N < 7 ? fibonacci : square;
  Out[globalThread()] = Function(N);
}

__constant__ int Primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
__device__ const unsigned char DaysOfMonth[12] = {31, 28, 31, 30, 31, 30,
                                                  31, 31, 30, 31, 30, 31};

KERNEL pl_tables(const unsigned *In, int *Out) {
  unsigned N = In[globalThread()];
  Out[globalThread()] =
      Primes[N % 8] * DaysOfMonth[N % 12] + Primes[blockIdx.x];
}
