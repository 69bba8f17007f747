// Finds lanefuzz-runner beside lanefuzz.

#include "tools/Devices.h"

#include "oracle/SelfTest.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

static void warnOfUnused(const Target &target, const device::DeviceScan &scan) {
  for (const auto &[name, reason] : scan.rejected)
    errs() << formatv("lanefuzz: warning: {0} is not used for {1}: {2}\n", name,
                      target.name, reason);
  for (const device::Device &device : scan.accepted)
    if (device.isBusy())
      errs() << formatv(
          "lanefuzz: warning: {0} is not used for {1} while it is busy\n",
          device.info().name, target.name);
}

std::unique_ptr<device::DevicePool> openDevices(const Options &options,
                                                bool quiet) {
  if (options.noDevices)
    return nullptr;
  std::string self = sys::fs::getMainExecutable("lanefuzz", nullptr);
  device::RunnerOptions runner = {
      (sys::path::parent_path(self) + "/lanefuzz-runner").str()};
  if (options.deviceTimeout)
    runner.timeoutSeconds = *options.deviceTimeout;
  if (!quiet && !sys::fs::can_execute(runner.program)) {
    errs() << formatv("lanefuzz: warning: no device is used, since {0} is "
                      "missing\n",
                      runner.program);
    return nullptr;
  }
  auto makeSelfTest = [llcArgs = options.flags.llcArgs.value_or(Strings())](
                          const Target &target, PackedModule &module) {
    return packSelfTest(target, llcArgs, module);
  };
  return std::make_unique<device::DevicePool>(runner, makeSelfTest,
                                              quiet ? nullptr : warnOfUnused);
}

} // namespace lanefuzz
