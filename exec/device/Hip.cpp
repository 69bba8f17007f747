// Runs linked AMDGPU code objects through HIP's module API.

#include "exec/device/HipApi.h"
#include "exec/device/ModuleDriver.h"

#include <elf.h>

namespace lanefuzz::device::hip {
namespace {

struct Api {
  using Address = void *;
  static constexpr Result success = hip::success,
                          outOfMemory = hip::outOfMemory,
                          launchTimeout = hip::launchTimeout;

#define LANEFUZZ_DECLARE(name, symbol, type) std::add_pointer_t<type> name;
  LANEFUZZ_HIP_FUNCTIONS(LANEFUZZ_DECLARE)
#undef LANEFUZZ_DECLARE
};

class HipDriver : public ModuleDriver<Api> {
public:
  explicit HipDriver(const Target &target);

  std::vector<DeviceInfo> list() override;
  void open(uint32_t index) override;

private:
  Handle loadModule(const std::string &image) override;
  void checkVersionOf(const std::string &image) const;
  const char *errorName(Result result) const override {
    return api.errorName(result);
  }

  const Target &target;
};

} // namespace

HipDriver::HipDriver(const Target &target) : target(target) {
  Library library({"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6",
                   "libamdhip64.so.5", "/opt/rocm/lib/libamdhip64.so"},
                  "the HIP runtime", "it comes with ROCm");
#define LANEFUZZ_BIND(name, symbol, type) library.bind(api.name, #symbol);
  LANEFUZZ_HIP_FUNCTIONS(LANEFUZZ_BIND)
#undef LANEFUZZ_BIND

  Result result = api.init(0);
  if (result == noDevice || result == invalidDevice)
    throw DriverError("the HIP runtime finds no device");
  check(result, "starting the HIP runtime");
}

/// The "gfx942" of "gfx942:sramecc+:xnack-".
static std::string chipOf(const Properties &properties) {
  std::string_view rest(properties.rest, sizeof properties.rest);
  size_t start = rest.find("gfx");
  if (start == std::string_view::npos)
    return "unknown";
  size_t end = rest.find_first_not_of("0123456789abcdef", start + 3);
  return std::string(rest.substr(start, end - start));
}

std::vector<DeviceInfo> HipDriver::list() {
  int count = 0;
  if (Result result = api.deviceCount(&count); result != noDevice)
    check(result, "counting devices");
  std::vector<DeviceInfo> devices;
  for (int index = 0; index < count; ++index) {
    Properties properties{};
    check(api.deviceProperties(&properties, index), "describing a device");
    devices.push_back({uint32_t(index),
                       "hip:" + std::to_string(index) + " " + properties.name});
    if (std::string chip = chipOf(properties); chip != target.chip.name)
      devices.back().incompatibility = "its chip is " + chip;
  }
  return devices;
}

void HipDriver::open(uint32_t index) {
  check(api.setDevice(int(index)), "choosing the device");
}

/// The ELF header's ABI version is 3 for version 5, 4 for version 6, and so on.
static bool isVersion6(const std::string &image) {
  return image.size() > EI_ABIVERSION && image[EI_ABIVERSION] == 4;
}

static constexpr const char *version6Advice =
    "code object version 6 needs ROCm 6.3 or later; "
    "--llc-arg=-amdhsa-code-object-version=5 gives version 5";

/// An older runtime's own error would not name the cause.
void HipDriver::checkVersionOf(const std::string &image) const {
  int version = 0;
  check(api.runtimeVersion(&version), "asking for HIP's version");
  int major = version / 10'000'000, minor = version / 100'000 % 100;
  if (isVersion6(image) && std::pair(major, minor) < std::pair(6, 3))
    throw DriverError("this is HIP " + std::to_string(major) + "." +
                          std::to_string(minor) + ", and " + version6Advice,
                      FailureCause::SetupError);
}

Handle HipDriver::loadModule(const std::string &image) {
  checkVersionOf(image);
  Handle loaded = nullptr;
  Result result = api.loadModule(&loaded, image.data());
  if (result == noBinaryForGpu) {
    std::string reason =
        nameOf(result) +
        ": the code's settings of XNACK and SRAM ECC may not be the device's";
    // The libraries below HIP may be older than it is.
    if (isVersion6(image))
      reason += std::string(", and ") + version6Advice;
    throw DriverError(reason, FailureCause::SetupError);
  }
  if (result != success && result != outOfMemory)
    throw DriverError("the driver rejects the module: " + nameOf(result),
                      Status::Fault);
  check(result, "loading the module");
  return loaded;
}

} // namespace lanefuzz::device::hip

std::unique_ptr<lanefuzz::device::Driver>
lanefuzz::device::createHipDriver(const Target &target) {
  return std::make_unique<hip::HipDriver>(target);
}
