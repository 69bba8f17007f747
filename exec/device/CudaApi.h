// The part of CUDA's driver API that lanefuzz calls. It is declared here so
// that building needs no CUDA; a test compares it with cuda.h.

#ifndef LANEFUZZ_EXEC_DEVICE_CUDAAPI_H
#define LANEFUZZ_EXEC_DEVICE_CUDAAPI_H

#include <cstddef>
#include <cstdint>

namespace lanefuzz::device::cuda {

using Result = int;
using Handle = void *;
using Address = uint64_t;

/// X(our name, the name in cuda.h, value)
#define LANEFUZZ_CUDA_CONSTANTS(X)                                             \
  X(success, CUDA_SUCCESS, 0)                                                  \
  X(outOfMemory, CUDA_ERROR_OUT_OF_MEMORY, 2)                                  \
  X(deviceUnavailable, CUDA_ERROR_DEVICE_UNAVAILABLE, 46)                      \
  X(noDevice, CUDA_ERROR_NO_DEVICE, 100)                                       \
  X(invalidDevice, CUDA_ERROR_INVALID_DEVICE, 101)                             \
  X(invalidImage, CUDA_ERROR_INVALID_IMAGE, 200)                               \
  X(invalidPtx, CUDA_ERROR_INVALID_PTX, 218)                                   \
  X(launchTimeout, CUDA_ERROR_LAUNCH_TIMEOUT, 702)                             \
  X(computeMode, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, 20)                         \
  X(exclusiveProcess, CU_COMPUTEMODE_EXCLUSIVE_PROCESS, 3)                     \
  X(majorVersion, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)            \
  X(minorVersion, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)            \
  X(maxDynamicShared, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)      \
  X(errorLog, CU_JIT_ERROR_LOG_BUFFER, 5)                                      \
  X(errorLogSize, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)

/// X(our name, the name in cuda.h, the library's symbol, type)
#define LANEFUZZ_CUDA_FUNCTIONS(X)                                             \
  X(init, cuInit, cuInit, Result(unsigned))                                    \
  X(errorName, cuGetErrorName, cuGetErrorName, Result(Result, const char **))  \
  X(deviceCount, cuDeviceGetCount, cuDeviceGetCount, Result(int *))            \
  X(deviceAt, cuDeviceGet, cuDeviceGet, Result(int *, int))                    \
  X(deviceName, cuDeviceGetName, cuDeviceGetName, Result(char *, int, int))    \
  X(deviceAttribute, cuDeviceGetAttribute, cuDeviceGetAttribute,               \
    Result(int *, int, int))                                                   \
  X(retainContext, cuDevicePrimaryCtxRetain, cuDevicePrimaryCtxRetain,         \
    Result(Handle *, int))                                                     \
  X(setContext, cuCtxSetCurrent, cuCtxSetCurrent, Result(Handle))              \
  X(loadModule, cuModuleLoadDataEx, cuModuleLoadDataEx,                        \
    Result(Handle *, const void *, unsigned, int *, void **))                  \
  X(unloadModule, cuModuleUnload, cuModuleUnload, Result(Handle))              \
  X(findKernel, cuModuleGetFunction, cuModuleGetFunction,                      \
    Result(Handle *, Handle, const char *))                                    \
  X(setKernelAttribute, cuFuncSetAttribute, cuFuncSetAttribute,                \
    Result(Handle, int, int))                                                  \
  X(allocate, cuMemAlloc, cuMemAlloc_v2, Result(Address *, size_t))            \
  X(release, cuMemFree, cuMemFree_v2, Result(Address))                         \
  X(upload, cuMemcpyHtoD, cuMemcpyHtoD_v2,                                     \
    Result(Address, const void *, size_t))                                     \
  X(download, cuMemcpyDtoH, cuMemcpyDtoH_v2, Result(void *, Address, size_t))  \
  X(launch, cuLaunchKernel, cuLaunchKernel,                                    \
    Result(Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
           unsigned, Handle, void **, void **))                                \
  X(synchronize, cuCtxSynchronize, cuCtxSynchronize, Result())

#define LANEFUZZ_DEFINE(name, theirs, value) inline constexpr int name = value;
LANEFUZZ_CUDA_CONSTANTS(LANEFUZZ_DEFINE)
#undef LANEFUZZ_DEFINE

} // namespace lanefuzz::device::cuda

#endif // LANEFUZZ_EXEC_DEVICE_CUDAAPI_H
