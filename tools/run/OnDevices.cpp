// Compares each device's buffers with the expected and the emulated ones.

#include "tools/run/OnDevices.h"

#include "lowering/backends/Descriptor.h"
#include "tools/Devices.h"

using namespace llvm;

namespace lanefuzz {

static RunOutcome compareWithEmulator(const TypedLaunch &typed,
                                      ArrayRef<Argument> actual,
                                      ArrayRef<Argument> emulated,
                                      Tolerance tolerance) {
  tolerance.allowsRounding = true;
  for (auto [index, type] : enumerate(typed.types))
    if (type)
      if (std::optional<std::string> difference = findDifference(
              *type, actual[index].bytes, emulated[index].bytes, tolerance))
        return {RunStatus::Differs,
                formatv("against the emulator, argument {0} {1}", index,
                        *difference)};
  return {};
}

void runOnDevices(const KernelFile &file, const TypedLaunch &typed,
                  ArrayRef<Argument> emulated, const ExpectedBuffers &expected,
                  const Options &options, RunReport &report) {
  std::unique_ptr<device::DevicePool> pool = openDevices(options);
  if (!pool || pool->scan(*file.target).accepted.empty())
    return;
  std::string image;
  std::string problem = toString(
      descriptorOf(*file.target).linkForDevice(file.binary).moveInto(image));

  for (device::Device &device : pool->scan(*file.target).accepted) {
    const device::DeviceInfo &info = device.info();
    LaunchResult result = {LaunchResult::Status::Unsupported, problem};
    if (problem.empty()) {
      device.load(image);
      result = device.run(typed.launch);
    }
    device.stop();

    RunOutcome outcome = outcomeOf(result);
    if (outcome.status == RunStatus::Finished)
      if (std::optional<std::string> miss = expected.compare(result.arguments))
        outcome = {RunStatus::Differs, *miss};
    // The emulator's lanes reconverge, and a kernel may count on that.
    if (outcome.status <
            std::min(report.outcome.status, RunStatus::Unsupported) &&
        info.reconverges)
      report.outcome = {outcome.status,
                        "on " + info.name + ": " + outcome.reason};
    if (outcome.status == RunStatus::Finished)
      outcome = compareWithEmulator(typed, result.arguments, emulated,
                                    expected.tolerance);
    if (outcome.status < RunStatus::Unsupported && !info.reconverges)
      outcome.reason += " (the device lacks maximal reconvergence)";
    report.devices.push_back({info.name, std::move(outcome)});
  }
}

} // namespace lanefuzz
