// Runs linked AMDGPU code objects through HIP's module API.

#include "exec/device/Arena.h"
#include "exec/device/Driver.h"
#include "exec/device/HipApi.h"

#include <utility>

namespace lanefuzz::device::hip {
namespace {

using Status = LaunchResult::Status;

struct Api {
#define LANEFUZZ_DECLARE(name, symbol, type) std::add_pointer_t<type> name;
  LANEFUZZ_HIP_FUNCTIONS(LANEFUZZ_DECLARE)
#undef LANEFUZZ_DECLARE
};

class HipDriver : public Driver {
public:
  explicit HipDriver(const Target &target);

  std::vector<DeviceInfo> list() override;
  void open(uint32_t index) override;
  void load(const std::string &image) override;
  std::vector<Argument> run(const Launch &launch) override;

private:
  std::string nameOf(Result result) const;
  void check(Result result, const std::string &doing,
             Status status = Status::Unsupported) const;

  const Target &target;
  Api api{};
  Handle module = nullptr;
  /// HIP may read the module's image as late as its first launch.
  std::string loadedImage;
  void *memory = nullptr;
  size_t capacity = 0;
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

std::string HipDriver::nameOf(Result result) const {
  const char *name = api.errorName(result);
  return name ? name : "error " + std::to_string(result);
}

void HipDriver::check(Result result, const std::string &doing,
                      Status status) const {
  if (result != success)
    throw DriverError(nameOf(result) + " in " + doing,
                      result == outOfMemory ? Status::Unsupported : status);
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
      devices.back().misfit = "its chip is " + chip;
  }
  return devices;
}

void HipDriver::open(uint32_t index) {
  check(api.setDevice(int(index)), "choosing the device");
}

void HipDriver::load(const std::string &image) {
  if (Handle old = std::exchange(module, nullptr))
    check(api.unloadModule(old), "unloading a module");
  loadedImage = image;
  Handle loaded = nullptr;
  Result result = api.loadModule(&loaded, loadedImage.data());
  if (result != success && result != outOfMemory && result != noBinaryForGpu)
    throw DriverError("the driver rejects the module: " + nameOf(result),
                      Status::Fault);
  check(result, "loading the module");
  module = loaded;
}

std::vector<Argument> HipDriver::run(const Launch &launch) {
  Handle kernel = nullptr;
  check(api.findKernel(&kernel, module, launch.kernel.c_str()),
        "looking for the kernel");

  Arena arena(launch.arguments);
  if (arena.size() > capacity) {
    if (std::exchange(capacity, 0))
      check(api.release(memory), "freeing memory");
    check(api.allocate(&memory, arena.size()), "allocating memory");
    capacity = arena.size();
  }
  check(api.upload(memory, arena.data(), arena.size()), "copying the inputs");
  std::vector<void *> parameters =
      arena.parametersAt(reinterpret_cast<uintptr_t>(memory));
  check(api.launch(kernel, 1, 1, 1, launch.threads, 1, 1, /*shared bytes=*/0,
                   /*stream=*/nullptr, parameters.data(), nullptr),
        "launching the kernel");
  Result result = api.synchronize();
  check(result, "the kernel",
        result == launchTimeout ? Status::Hang : Status::Fault);
  check(api.download(arena.data(), memory, arena.size()),
        "copying the results");
  return arena.unpack();
}

} // namespace lanefuzz::device::hip

std::unique_ptr<lanefuzz::device::Driver>
lanefuzz::device::createHipDriver(const Target &target) {
  return std::make_unique<hip::HipDriver>(target);
}
