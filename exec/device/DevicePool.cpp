// Lists devices, and classifies them by the result of the self-test.

#include "exec/device/DevicePool.h"

namespace lanefuzz::device {

void DevicePool::examine(const Target &target, DeviceScan &found) const {
  // The targets of a backend share a driver, which may be slow to start.
  for (const auto &[other, known] : scans)
    if (other->backend() == target.backend() && known.whyNoDevice) {
      found.whyNoDevice = known.whyNoDevice;
      return;
    }

  Reply listing = Runner(options, target)
                      .ask({Request::Kind::List}, startupTimeoutOf(options));
  if (listing.devices.empty())
    found.whyNoDevice = listing.succeeded() ? "the driver finds no device"
                                            : listing.result.reason;

  std::optional<PackedModule> selfTest;
  MaybeError untestable;
  for (const DeviceInfo &info : listing.devices) {
    if (!info.incompatibility.empty()) {
      found.incompatible.push_back(info);
      continue;
    }
    if (!selfTest)
      untestable = makeSelfTest(target, selfTest.emplace());
    Device &device =
        found.accepted.emplace_back(options, target, info, *selfTest);
    MaybeError problem = untestable ? untestable : device.start();
    device.releaseIfExclusive();
    if (problem && !device.isBusy()) {
      found.rejected.push_back({info.name, *problem});
      found.accepted.pop_back();
    }
  }
}

DeviceScan &DevicePool::scan(const Target &target) {
  auto [entry, isNew] = scans.try_emplace(&target);
  if (isNew) {
    examine(target, entry->second);
    if (onScan)
      onScan(target, entry->second);
  }
  return entry->second;
}

void DevicePool::stopAll() {
  for (auto &[target, found] : scans)
    for (Device &device : found.accepted)
      device.stop();
}

std::vector<std::string> describeScan(const DeviceScan &scan) {
  std::vector<std::string> lines;
  if (scan.whyNoDevice)
    lines.push_back("no device: " + *scan.whyNoDevice);
  for (const Device &device : scan.accepted)
    lines.push_back(
        device.info().name +
        (device.isBusy() ? " is busy, so its self-test has not run yet"
                         : " passes the self-test") +
        (device.info().reconverges ? "" : "; it lacks maximal reconvergence"));
  for (const DeviceScan::Rejected &device : scan.rejected)
    lines.push_back(device.name + " is rejected: " + device.reason);
  for (const DeviceInfo &device : scan.incompatible)
    lines.push_back(device.name +
                    " cannot run this target: " + device.incompatibility);
  return lines;
}

} // namespace lanefuzz::device
