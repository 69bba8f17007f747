// Runs PTX through CUDA's driver API. The driver compiles it for the device.

#include "exec/device/CudaApi.h"
#include "exec/device/ModuleDriver.h"
#include "launch/ComputeCapability.h"

namespace lanefuzz::device::cuda {
namespace {

struct Api {
  using Address = cuda::Address;
  static constexpr Result success = cuda::success,
                          outOfMemory = cuda::outOfMemory,
                          launchTimeout = cuda::launchTimeout;

#define LANEFUZZ_DECLARE(name, theirs, symbol, type)                           \
  std::add_pointer_t<type> name;
  LANEFUZZ_CUDA_FUNCTIONS(LANEFUZZ_DECLARE)
#undef LANEFUZZ_DECLARE
};

class CudaDriver : public ModuleDriver<Api> {
public:
  explicit CudaDriver(const Target &target);

  std::vector<DeviceInfo> list() override;
  void open(uint32_t index) override;

private:
  Handle loadModule(const std::string &image) override;
  /// Without this, static and dynamic shared memory have 48 KiB together.
  void allowDynamicShared(Handle kernel, uint32_t bytes) override {
    check(api.setKernelAttribute(kernel, maxDynamicShared, int(bytes)),
          "asking for " + std::to_string(bytes) +
              " bytes of dynamic shared memory");
  }
  const char *errorName(Result result) const override;
  int deviceAt(int index) const;
  int attributeOf(int index, int attribute) const;
  bool isExclusive(int index) const {
    return attributeOf(index, computeMode) == exclusiveProcess;
  }

  const Target &target;
};

} // namespace

CudaDriver::CudaDriver(const Target &target) : target(target) {
  Library library({"libcuda.so.1"}, "the CUDA driver",
                  "it comes with NVIDIA's GPU driver, not with the toolkit");
#define LANEFUZZ_BIND(name, theirs, symbol, type)                              \
  library.bind(api.name, #symbol);
  LANEFUZZ_CUDA_FUNCTIONS(LANEFUZZ_BIND)
#undef LANEFUZZ_BIND

  // No module is loaded twice, so a cache would only push out the user's own.
  setenv("CUDA_CACHE_DISABLE", "1", /*overwrite=*/0);
  Result result = api.init(0);
  if (result == noDevice)
    throw DriverError("the CUDA driver finds no device");
  check(result, "starting the CUDA driver");
}

const char *CudaDriver::errorName(Result result) const {
  const char *name = nullptr;
  api.errorName(result, &name);
  return name;
}

int CudaDriver::deviceAt(int index) const {
  int device = 0;
  check(api.deviceAt(&device, index), "finding the device");
  return device;
}

int CudaDriver::attributeOf(int index, int attribute) const {
  int value = 0;
  check(api.deviceAttribute(&value, attribute, deviceAt(index)),
        "describing a device");
  return value;
}

std::vector<DeviceInfo> CudaDriver::list() {
  int count = 0;
  check(api.deviceCount(&count), "counting devices");
  std::vector<DeviceInfo> devices;
  for (int index = 0; index < count; ++index) {
    char name[256] = {};
    check(api.deviceName(name, sizeof name - 1, deviceAt(index)),
          "naming a device");
    devices.push_back(
        {uint32_t(index), "cuda:" + std::to_string(index) + " " + name});
    devices.back().exclusive = isExclusive(index);
    int major = attributeOf(index, majorVersion);
    int minor = attributeOf(index, minorVersion);
    if (!ptxRunsOn(target.chip.name,
                   "sm_" + std::to_string(10 * major + minor)))
      devices.back().incompatibility = "its compute capability is " +
                                       std::to_string(major) + "." +
                                       std::to_string(minor);
  }
  return devices;
}

void CudaDriver::open(uint32_t index) {
  Handle context = nullptr;
  Result result = api.retainContext(&context, deviceAt(int(index)));
  // Older drivers report a device that is in use as invalid.
  if (result == deviceUnavailable || result == outOfMemory ||
      (result == invalidDevice && isExclusive(int(index))))
    throw DriverError(nameOf(result) + " in creating a context",
                      FailureCause::Busy);
  check(result, "creating a context");
  check(api.setContext(context), "entering the context");
}

Handle CudaDriver::loadModule(const std::string &image) {
  char log[1024] = {};
  int options[] = {errorLog, errorLogSize};
  void *values[] = {log, std::bit_cast<void *>(sizeof log - 1)};
  Handle loaded = nullptr;
  Result result = api.loadModule(&loaded, image.c_str(), std::size(options),
                                 options, values);
  if (result == invalidPtx || result == invalidImage)
    throw DriverError("the driver rejects the module: " + nameOf(result) +
                          ": " + std::string(log, std::strcspn(log, "\n")),
                      Status::Fault);
  check(result, "loading the module");
  return loaded;
}

} // namespace lanefuzz::device::cuda

std::unique_ptr<lanefuzz::device::Driver>
lanefuzz::device::createCudaDriver(const Target &target) {
  return std::make_unique<cuda::CudaDriver>(target);
}
