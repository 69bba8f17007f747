// What an exported host program needs of HIP's header, for a machine without
// ROCm.

#ifndef LANEFUZZ_TESTS_HIP_RUNTIME_H
#define LANEFUZZ_TESTS_HIP_RUNTIME_H

#include "exec/device/HipApi.h"

#include <type_traits>

using hipError_t = lanefuzz::device::hip::Result;
using hipModule_t = lanefuzz::device::hip::Handle;
using hipFunction_t = lanefuzz::device::hip::Handle;

namespace lanefuzz::device::hip {
#define LANEFUZZ_DECLARE(name, symbol, type)                                   \
  extern "C" std::type_identity_t<type> symbol;
LANEFUZZ_HIP_FUNCTIONS(LANEFUZZ_DECLARE)
} // namespace lanefuzz::device::hip
using namespace lanefuzz::device::hip;

#endif // LANEFUZZ_TESTS_HIP_RUNTIME_H
