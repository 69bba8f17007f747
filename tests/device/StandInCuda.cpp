// A libcuda.so.1 with one GPU of compute capability 8.6, which runs the PTX
// interpreter.

#include "exec/device/CudaApi.h"
#include "exec/ptx/Interpreter.h"
#include "tests/device/StandIn.h"

#include <cstring>
#include <filesystem>
#include <regex>

#include <fcntl.h>
#include <sys/file.h>

using namespace lanefuzz;
using namespace lanefuzz::device::cuda;
using namespace lanefuzz::test;

static constexpr Result invalidValue = 1, notInitialized = 3,
                        invalidContext = 201, notFound = 500,
                        illegalAddress = 700;

static StandInGpu gpu;
static bool initialized = false, inContext = false;

static void readKernels(const std::string &text, StandInModule &module) {
  static const std::regex entry(R"(\.entry\s+([\w$]+)\s*\(([^)]*)\))");
  static const std::regex parameter(R"(\.[busf](\d+)[^,\[]*(?:\[(\d+)\])?)");
  for (std::sregex_iterator kernel(text.begin(), text.end(), entry), end;
       kernel != end; ++kernel) {
    std::string name = (*kernel)[1], list = (*kernel)[2];
    std::vector<size_t> sizes;
    for (std::sregex_iterator each(list.begin(), list.end(), parameter);
         each != end; ++each)
      sizes.push_back(std::stoul((*each)[1]) / 8 *
                      ((*each)[2].matched ? std::stoul((*each)[2]) : 1));
    module.kernels[name] = {name, module.emulator.get(), sizes};
  }
}

/// The lock lasts as long as the process.
static bool takeGpu() {
  static unsigned tries = 0;
  if (misbehaves("busy") && ++tries <= 3)
    return false;
  static const char *marker = std::getenv("STAND_IN_FIRST");
  static const bool isFirst =
      marker && std::filesystem::create_directory(marker);
  if (isFirst)
    return false;
  const char *path = std::getenv("STAND_IN_LOCK");
  if (!path)
    return true;
  static const int lock = open(path, O_RDWR | O_CREAT, 0600);
  return flock(lock, LOCK_EX | LOCK_NB) == 0;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

Result cuInit(unsigned flags) {
  initialized = flags == 0 && !misbehaves("no-device");
  return initialized ? success : noDevice;
}

Result cuGetErrorName(Result result, const char **name) {
  *name = result == invalidPtx       ? "CUDA_ERROR_INVALID_PTX"
          : result == illegalAddress ? "CUDA_ERROR_ILLEGAL_ADDRESS"
                                     : nullptr;
  return *name ? success : invalidValue;
}

Result cuDeviceGetCount(int *count) {
  *count = 1;
  return initialized ? success : notInitialized;
}

Result cuDeviceGet(int *device, int index) {
  *device = index;
  return initialized && index == 0 ? success : invalidValue;
}

Result cuDeviceGetName(char *name, int size, int) {
  std::snprintf(name, size, "Stand-in");
  return success;
}

Result cuDeviceGetAttribute(int *value, int attribute, int) {
  const std::map<int, int> values = {
      {majorVersion, 8},
      {minorVersion, 6},
      {computeMode, std::getenv("STAND_IN_LOCK") ? exclusiveProcess : 0}};
  if (!values.contains(attribute))
    return invalidValue;
  *value = values.at(attribute);
  return success;
}

Result cuDevicePrimaryCtxRetain(Handle *context, int) {
  *context = &gpu;
  return takeGpu() ? success : deviceUnavailable;
}

Result cuCtxSetCurrent(Handle context) {
  inContext = context == &gpu;
  return inContext ? success : invalidContext;
}

Result cuModuleLoadDataEx(Handle *handle, const void *image, unsigned count,
                          int *options, void **values) {
  if (!inContext)
    return invalidContext;
  std::string text = static_cast<const char *>(image);
  auto module = std::make_unique<StandInModule>();
  std::string log = toString(ptx::createInterpreter(*findTarget("sm_80"), text)
                                 .moveInto(module->emulator));
  readKernels(text, *module);
  if (misbehaves("reject") && module->holdsVictim())
    log = "ptxas fatal: planted\nand a second line";
  if (log.empty()) {
    *handle = module.release();
    return success;
  }
  std::map<int, void *> given;
  for (unsigned index = 0; index < count; ++index)
    given[options[index]] = values[index];
  std::snprintf(static_cast<char *>(given[errorLog]),
                reinterpret_cast<size_t>(given[errorLogSize]), "%s",
                log.c_str());
  return invalidPtx;
}

Result cuModuleUnload(Handle module) {
  delete static_cast<StandInModule *>(module);
  return success;
}

Result cuModuleGetFunction(Handle *kernel, Handle module, const char *name) {
  *kernel = static_cast<StandInModule *>(module)->find(name);
  return *kernel ? success : notFound;
}

Result cuFuncSetAttribute(Handle kernel, int attribute, int value) {
  if (attribute != maxDynamicShared || value > 99 * 1024)
    return invalidValue;
  static_cast<StandInKernel *>(kernel)->maxDynamicShared = value;
  return success;
}

Result cuMemAlloc_v2(Address *address, size_t size) {
  *address = gpu.allocate(size);
  return inContext ? success : invalidContext;
}

Result cuMemFree_v2(Address address) {
  return gpu.release(address) ? success : invalidValue;
}

Result cuMemcpyHtoD_v2(Address to, const void *from, size_t size) {
  if (!gpu.at(to, size))
    return invalidValue;
  std::memcpy(gpu.at(to, size), from, size);
  return success;
}

Result cuMemcpyDtoH_v2(void *to, Address from, size_t size) {
  if (!gpu.at(from, size))
    return invalidValue;
  std::memcpy(to, gpu.at(from, size), size);
  return success;
}

Result cuLaunchKernel(Handle kernel, unsigned gridX, unsigned gridY,
                      unsigned gridZ, unsigned x, unsigned y, unsigned z,
                      unsigned sharedBytes, Handle, void **parameters,
                      void **extra) {
  const auto &function = *static_cast<StandInKernel *>(kernel);
  if (sharedBytes > function.maxDynamicShared || extra)
    return invalidValue;
  gpu.enqueue(function, {gridX, gridY, gridZ}, {x, y, z}, sharedBytes,
              parameters);
  return success;
}

Result cuCtxSynchronize() {
  return gpu.synchronize() ? success : illegalAddress;
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)

#define SAME_TYPE(name, theirs, symbol, type)                                  \
  static_assert(std::is_same_v<decltype(symbol), type>);
LANEFUZZ_CUDA_FUNCTIONS(SAME_TYPE)
