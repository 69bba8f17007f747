// Checks our declarations of HIP's module API against AMD's.

#include "exec/device/HipApi.h"
#include "tests/device/SameAbi.h"

#include <gtest/gtest.h>

#if __has_include(<hip/hip_runtime_api.h>)
#include <hip/hip_runtime_api.h>

using namespace lanefuzz::device::hip;
using lanefuzz::test::sameAbi;

#define SAME_VALUE(name, theirs, value) static_assert((name) == int(theirs));
LANEFUZZ_HIP_CONSTANTS(SAME_VALUE)

#define SAME_ABI(name, symbol, type)                                           \
  static_assert(sameAbi<type, decltype(symbol)>);
LANEFUZZ_HIP_FUNCTIONS(SAME_ABI)

TEST(HipHeader, ThePropertiesLieWhereTheRunnerLooks) {
  EXPECT_LE(sizeof(hipDeviceProp_t), sizeof(Properties));
  EXPECT_LE(alignof(hipDeviceProp_t), alignof(Properties));
  EXPECT_EQ(offsetof(hipDeviceProp_t, name), offsetof(Properties, name));
  EXPECT_GE(offsetof(hipDeviceProp_t, gcnArchName), offsetof(Properties, rest));
}
#else
TEST(HipHeader, ThePropertiesLieWhereTheRunnerLooks) {
  GTEST_SKIP() << "HIP's headers are not installed";
}
#endif
