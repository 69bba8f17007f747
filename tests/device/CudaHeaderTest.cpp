// Checks our declarations of the CUDA driver API against NVIDIA's.

#include "exec/device/CudaApi.h"
#include "tests/device/SameAbi.h"

#include <gtest/gtest.h>

#if __has_include(<cuda.h>)
#include <cuda.h>

using namespace lanefuzz::device::cuda;
using lanefuzz::test::sameAbi;

#define SAME_VALUE(name, theirs, value) static_assert((name) == int(theirs));
LANEFUZZ_CUDA_CONSTANTS(SAME_VALUE)

#define SAME_ABI(name, theirs, symbol, type)                                   \
  static_assert(sameAbi<type, decltype(theirs)>);
LANEFUZZ_CUDA_FUNCTIONS(SAME_ABI)

// The header maps some names to later versions of their functions.
TEST(CudaHeader, NamesTheSymbolsThatTheRunnerLoads) {
#define TEXT(expanded) #expanded
#define SAME_SYMBOL(name, theirs, symbol, type)                                \
  EXPECT_STREQ(TEXT(theirs), #symbol);
  LANEFUZZ_CUDA_FUNCTIONS(SAME_SYMBOL)
}
#else
TEST(CudaHeader, NamesTheSymbolsThatTheRunnerLoads) {
  GTEST_SKIP() << "cuda.h is not installed";
}
#endif
