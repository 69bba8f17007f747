// The part of HIP's module API that lanefuzz calls. It is declared here so that
// building needs no ROCm; a test compares it with hip_runtime_api.h.

#ifndef LANEFUZZ_EXEC_DEVICE_HIPAPI_H
#define LANEFUZZ_EXEC_DEVICE_HIPAPI_H

#include <cstddef>

namespace lanefuzz::device::hip {

using Result = int;
using Handle = void *;

/// Room for a hipDeviceProp_t of any release. Their layouts differ, but each
/// starts with the product's name and holds the chip's name further on.
struct alignas(16) Properties {
  char name[256];
  char rest[7936];
};

/// X(our name, the name in the header, value)
#define LANEFUZZ_HIP_CONSTANTS(X)                                              \
  X(success, hipSuccess, 0)                                                    \
  X(outOfMemory, hipErrorOutOfMemory, 2)                                       \
  X(noDevice, hipErrorNoDevice, 100)                                           \
  X(invalidDevice, hipErrorInvalidDevice, 101)                                 \
  X(noBinaryForGpu, hipErrorNoBinaryForGpu, 209)                               \
  X(launchTimeout, hipErrorLaunchTimeOut, 702)

/// X(our name, the library's symbol, type)
#define LANEFUZZ_HIP_FUNCTIONS(X)                                              \
  X(init, hipInit, Result(unsigned))                                           \
  X(errorName, hipGetErrorName, const char *(Result))                          \
  X(runtimeVersion, hipRuntimeGetVersion, Result(int *))                       \
  X(deviceCount, hipGetDeviceCount, Result(int *))                             \
  X(deviceProperties, hipGetDeviceProperties, Result(void *, int))             \
  X(setDevice, hipSetDevice, Result(int))                                      \
  X(loadModule, hipModuleLoadData, Result(Handle *, const void *))             \
  X(unloadModule, hipModuleUnload, Result(Handle))                             \
  X(findKernel, hipModuleGetFunction, Result(Handle *, Handle, const char *))  \
  X(allocate, hipMalloc, Result(void **, size_t))                              \
  X(release, hipFree, Result(void *))                                          \
  X(upload, hipMemcpyHtoD, Result(void *, void *, size_t))                     \
  X(download, hipMemcpyDtoH, Result(void *, void *, size_t))                   \
  X(launch, hipModuleLaunchKernel,                                             \
    Result(Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
           unsigned, Handle, void **, void **))                                \
  X(synchronize, hipDeviceSynchronize, Result())

#define LANEFUZZ_DEFINE(name, theirs, value) inline constexpr int name = value;
LANEFUZZ_HIP_CONSTANTS(LANEFUZZ_DEFINE)
#undef LANEFUZZ_DEFINE

} // namespace lanefuzz::device::hip

#endif // LANEFUZZ_EXEC_DEVICE_HIPAPI_H
